//! The values of a local search, against its steps.

use std::collections::BTreeMap;

use itertools::Itertools;
use search_core::{Algorithm, Number, Objective};
use search_spec::internal::Recording;

use super::card;
use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, Rect, point, real};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Pen, Scene, Span};
use crate::drawing::canvas::style::{FAINT_EDGE, INK, NAVY, ORANGE, Paint, RULE, RUST, SOFT_INK};
use crate::drawing::canvas::symbols;
use crate::drawing::history::narration;
use crate::text::rounded;

const SIZE: Point = point(620.0, 280.0);
/// On the page, a plot has to fit a phone.
const SIZE_ON_THE_PAGE: Point = point(320.0, 230.0);
const AXIS: Font = Font::new(12.0).coloured(SOFT_INK);
const TITLE: Font = Font::new(13.0).bold().coloured(SOFT_INK);

/// With more visits than this there is no room for dots, or for the proposals that were refused.
pub(crate) const MOST_DOTS: usize = 150;
/// The line is drawn in at most this many pieces, each of which appears as a whole.
const MOST_PIECES: usize = 1000;

/// From steps and values to the picture.
struct Scale {
    area: Rect,
    steps: f64,
    lowest: f64,
    highest: f64,
}

impl Scale {
    /// An infinite value lies on the border.
    fn at(&self, step: f64, value: f64) -> Point {
        let share = ((value - self.lowest) / (self.highest - self.lowest)).clamp(0.0, 1.0);
        let size = self.area.size;
        self.area.top_left() + point((step - 0.5) / self.steps * size.x, (1.0 - share) * size.y)
    }
}

/// What a plot leaves out, if the run is longer than what was recorded.
pub(crate) fn note(recording: &Recording) -> Option<String> {
    let shown = recording.notes.values.len();
    (shown < recording.end)
        .then(|| format!("The plot ends at step {shown}{}.", narration::of_all(recording)))
}

/// Draws the plot under all that the scene has so far.
pub(crate) fn draw_below(scene: &mut Scene, recording: &Recording) {
    let above = scene.bounds();
    draw(scene, recording, point(above.centre.x - SIZE.x / 2.0, above.bottom_right().y + 64.0));
}

/// Draws the plot with its top left corner at `corner`, and gives the place of each of the first steps.
pub(crate) fn draw(
    scene: &mut Scene,
    recording: &Recording,
    corner: Point,
) -> BTreeMap<usize, Point> {
    let notes = &recording.notes;
    let values = notes.values.iter().map(|value| value.to_f64()).collect_vec();
    let has_dots = values.len() <= MOST_DOTS;
    let refused = notes.proposals.iter().filter(|(_, proposal)| has_dots && !proposal.is_accepted);
    let refused = refused.map(|(visit, proposal)| (*visit, proposal.value.to_f64())).collect_vec();
    let all = values.iter().chain(refused.iter().map(|(_, value)| value)).copied();
    let (lowest, highest) =
        all.filter(|it| it.is_finite()).minmax().into_option().unwrap_or_default();
    let marks = ticks(lowest, highest, notes.values.iter().all(|it| it.to_f64().fract() == 0.0));
    let scale = Scale {
        area: Rect::from_corner(corner, if scene.is_for_page() { SIZE_ON_THE_PAGE } else { SIZE }),
        steps: real(values.len().max(1)) + if refused.is_empty() { 0.0 } else { 0.5 },
        lowest: marks[0],
        highest: marks[marks.len() - 1],
    };
    draw_axes(&mut scene.always(), &scale, &marks, recording);

    let place = |step: usize| scale.at(real(step), values[step - 1]);
    let joined = joined_steps(recording, &values);
    let piece = values.len().div_ceil(MOST_PIECES).max(1);
    for climb in joined.chunk_by(|a, b| notes.climb_of(*a) == notes.climb_of(*b)) {
        for first in (0..climb.len()).step_by(piece) {
            let steps = &climb[first..climb.len().min(first + piece + 1)];
            let mut pen = scene.during(Span::since(steps[steps.len() - 1]));
            let points = steps.iter().map(|&step| place(step)).collect_vec();
            match points[..] {
                [only] if climb.len() == 1 => _ = pen.disc(only, 1.2, Paint::fill(NAVY)),
                [_] => {}
                _ => _ = pen.line(&points, Paint::line(NAVY, if has_dots { 2.0 } else { 1.2 })),
            }
        }
    }
    for &before in
        notes.climbs.iter().filter(|&&before| has_dots && before > 0 && before < values.len())
    {
        let ends = [scale.lowest, scale.highest].map(|value| scale.at(real(before) + 0.5, value));
        scene.during(Span::since(before + 1)).explain(Key::Restart).line(&ends, FAINT_EDGE);
    }
    for (visit, value) in refused.into_iter().unique_by(|(visit, value)| (*visit, value.to_bits()))
    {
        let mut pen = scene.during(Span::since(visit));
        symbols::cross(pen.explain(Key::Refused), scale.at(real(visit) + 0.5, value), 3.0);
    }
    for step in (1..=values.len()).filter(|_| has_dots) {
        scene.during(Span::since(step)).disc(place(step), 3.4, Paint::fill(NAVY));
    }
    let recorded = recording.steps.iter().chain(&recording.late).map(|step| step.number);
    let places: BTreeMap<_, _> =
        recorded.filter(|&step| step <= values.len()).map(|step| (step, place(step))).collect();
    for (&step, &at) in places.iter().filter(|(step, _)| **step != recording.end) {
        scene.during(Span::at(step)).disc(at, 6.5, Paint::fill(ORANGE).outlined(INK, 2.0));
    }
    draw_best(scene, recording, &scale);
    places
}

/// The steps that the line goes through: all, or the best of each beam.
fn joined_steps(recording: &Recording, values: &[f64]) -> Vec<usize> {
    if recording.report.algorithm != Algorithm::LocalBeam {
        return (1..=values.len()).collect();
    }
    let sign =
        if recording.report.findings.objective() == Some(Objective::Max) { -1.0 } else { 1.0 };
    let (notes, mut joined, mut first) = (&recording.notes, Vec::new(), 1);
    for beam in &notes.beams {
        // A goal ends a round early.
        let climb = notes.climb_of(first);
        let steps = (first..first + beam.len())
            .take_while(|&it| it <= values.len() && notes.climb_of(it) == climb);
        joined.extend(
            steps.clone().min_by(|a, b| (sign * values[a - 1]).total_cmp(&(sign * values[b - 1]))),
        );
        first += steps.count();
    }
    joined
}

/// At the end, rings the first step of best value and names its state.
fn draw_best(scene: &mut Scene, recording: &Recording, scale: &Scale) {
    let Some((state, value)) = recording.report.findings.best() else { return };
    let Some(index) = recording.notes.values.iter().position(|own: &Number| *own == value) else {
        return;
    };
    let at = scale.at(real(index + 1), value.to_f64());
    let mut pen = scene.during(Span::since(recording.end));
    pen.explain(Key::Best).disc(at, 8.0, Paint::line(RUST, 2.6));
    let font = Font::new(13.0).bold().coloured(RUST);
    let text = format!("{}: {}", font.shorten(state, 260.0), narration::number(value));
    let (half, area) = (card::tag_size(&text, font).x / 2.0, scale.area);
    let x = at.x.min(area.bottom_right().x - half).max(area.top_left().x + half);
    card::tag(&mut pen, point(x, at.y - 21.0), &text, font);
}

fn draw_axes(pen: &mut Pen, scale: &Scale, marks: &[f64], recording: &Recording) {
    let (left, bottom) = (scale.area.top_left().x, scale.area.bottom_right().y);
    for &value in marks {
        let (y, text) = (scale.at(0.0, value).y, rounded(value).replace('-', "−"));
        pen.line(&[point(left, y), point(left + scale.area.size.x, y)], Paint::line(RULE, 0.6));
        pen.text(point(left - 8.0 - AXIS.width(&text) / 2.0, y), &text, AXIS);
    }
    let steps = ticks(0.0, scale.steps, true).into_iter().chain([1.0]);
    for step in
        steps.filter(|step| (1.0..=scale.steps).contains(step)).unique_by(|step| step.to_bits())
    {
        let x = scale.at(step, 0.0).x;
        pen.line(&[point(x, bottom), point(x, bottom + 5.0)], Paint::line(SOFT_INK, 1.0));
        pen.text(point(x, bottom + 15.0), &rounded(step), AXIS);
    }
    let corners = [scale.area.top_left(), point(left, bottom), scale.area.bottom_right()];
    pen.line(&corners, Paint::line(SOFT_INK, 1.2));
    let name = if recording.report.findings.has_value() { "value" } else { "h" };
    pen.text(scale.area.top_left() - point(20.0, 24.0), name, TITLE);
    pen.text(point(scale.area.centre.x, bottom + 35.0), "step", TITLE);
}

/// At least two round numbers, which reach from `lowest` or below to `highest` or above.
fn ticks(lowest: f64, highest: f64, are_whole: bool) -> Vec<f64> {
    let range = (highest - lowest).max(highest.abs() * 1e-9);
    let least = if are_whole || range <= 0.0 { (range / 8.0).max(1.0) } else { range / 8.0 };
    let power = format!("1e{}", least.log10().floor()).parse().unwrap_or(1.0);
    let gap = [1.0, 2.0, 5.0]
        .map(|it| it * power)
        .into_iter()
        .find(|&gap| gap >= least)
        .unwrap_or(10.0 * power);
    let first = (lowest / gap).floor();
    let marks = (0..20).map(|index| (first + f64::from(index)) * gap).enumerate();
    marks
        .take_while_inclusive(|&(index, mark)| index == 0 || mark < highest)
        .map(|it| it.1)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::ticks;

    #[test]
    fn the_ticks_are_round_and_cover_the_values() {
        assert_eq!(ticks(343.0, 2100.0, true), [0.0, 500.0, 1000.0, 1500.0, 2000.0, 2500.0]);
        assert_eq!(ticks(-2.0, 1.0, true), [-2.0, -1.0, 0.0, 1.0]);
        assert_eq!(ticks(4.0, 4.0, true), [4.0, 5.0]);
        assert_eq!(ticks(0.0, 0.0, false), [0.0, 1.0]);
    }
}
