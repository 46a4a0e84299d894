//! A grid, with the search upon it.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;

use base64::Engine;
use itertools::{Itertools, chain};
use search_spec::internal::Recording;
use search_spec::picture::{Grid, Ground, Place};
use search_spec::{ChildFate, Step};

use super::annotations::{self, Annotations};
use super::sides;
use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, Rect, point, real};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Pen, Scene, Span, placed};
use crate::drawing::canvas::style::{
    Colour, EARTH, INK, Look, NAVY, PAPER, Paint, RULE, RUST, SOFT_INK, WALL,
};
use crate::drawing::canvas::symbols;
use crate::drawing::history::states::{Histories, path_key};

/// Cells smaller than this, in pixels, are only coloured.
const MARKED_SIDE: f64 = 9.0;
/// Cells smaller than this hold no text.
const LETTERED_SIDE: f64 = 22.0;
/// A grid of more cells than this is embedded as an image.
const MOST_VECTOR_CELLS: usize = 40_000;
/// More kinds of terrain than this share their shades.
const SHADES: usize = 5;

/// A grid and its scale.
pub(crate) struct ScaledGrid<'a> {
    grid: &'a Grid,
    side: f64,
    whole: Rect,
    /// The terrains' costs, cheapest first.
    costs: Vec<f64>,
}

impl<'a> ScaledGrid<'a> {
    pub(crate) fn new(grid: &'a Grid) -> Self {
        let fitting = (1100.0 / real(grid.columns())).min(760.0 / real(grid.rows()));
        let least = if grid.rows() * grid.columns() > 1_000_000 { 1.0 } else { 2.0 };
        let costs = grid.kinds().iter().filter_map(|cell| match cell.ground {
            Ground::Terrain(cost) => Some(cost),
            _ => None,
        });
        let costs = costs.sorted_by(f64::total_cmp).dedup().collect();
        let side = fitting.floor().clamp(least, 48.0);
        let extent = point(real(grid.columns()), real(grid.rows())) * side;
        Self { grid, side, whole: Rect::from_corner(Point::default(), extent), costs }
    }

    pub(crate) fn has_room_to_annotate(&self) -> bool {
        self.side >= annotations::LEAST_SIDE
    }

    pub(crate) fn centre(&self, label: &str) -> Option<Point> {
        self.grid.locate(label).map(|place| self.cell(place).centre)
    }

    fn cell(&self, (row, column): Place) -> Rect {
        Rect::from_corner(point(real(column), real(row)) * self.side, point(self.side, self.side))
    }

    fn places(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.grid.rows()).cartesian_product(0..self.grid.columns())
    }

    fn shade(&self, cost: f64) -> usize {
        let rank = self.costs.partition_point(|&cheaper| cheaper < cost);
        rank * self.costs.len().min(SHADES) / self.costs.len().max(1)
    }

    fn tinted(&self, colour: Colour, cost: f64) -> Colour {
        let percent = 8 + 40 * (self.shade(cost) + 1) / self.costs.len().clamp(1, SHADES);
        colour.mixed(EARTH, u16::try_from(percent).unwrap_or(0))
    }

    fn colour(&self, place: Place, look: Look) -> Colour {
        // Small cells have no ring to set OPEN apart, so they get a stronger colour.
        let is_faint = look == Look::Open && self.side < MARKED_SIDE;
        let colour = if is_faint { Look::Current.colour() } else { look.colour() };
        match self.grid.cell(place).map(|cell| cell.ground) {
            Some(Ground::Wall) => WALL,
            Some(Ground::Terrain(cost)) => self.tinted(colour, cost),
            _ => colour,
        }
    }

    fn key(&self, look: Look) -> Key {
        match look {
            Look::Open if self.side >= MARKED_SIDE => Key::OpenCell,
            Look::Open => Key::Ground(usize::MAX, Look::Current.colour(), "on OPEN".to_owned()),
            Look::Visited => Key::Ground(usize::MAX - 1, look.colour(), "visited".to_owned()),
            _ => Key::of(look),
        }
    }

    pub(crate) fn draw(&self, scene: &mut Scene, histories: &Histories) {
        let looks = [Look::Visited, Look::Open, Look::Current];
        let reach =
            (self.side / 11.0).max(self.whole.size.length() / 600.0) * 3.0 - self.side / 2.0;
        scene.reserve(self.whole.grown(reach.max(0.0)), looks.map(|look| self.key(look)));
        let late = histories.recording.late.as_ref();
        let early = Span::new(0, late.map_or(usize::MAX, |step| step.number));
        if early.meets(scene.moments) {
            self.draw_ground(&mut scene.during(early), |place| self.colour(place, Look::Unseen));
        }
        for (label, state) in &histories.states {
            let Some(place) = self.grid.locate(label) else { continue };
            for (span, &look) in state.looks.spans().filter(|(_, look)| **look >= Look::Visited) {
                let mut pen = scene.during(span.within(early));
                pen.rect(self.cell(place), 0.0, Paint::fill(self.colour(place, look)));
                self.mark(&mut pen, place, look);
            }
        }
        if let Some(step) = late {
            self.draw_step(
                &mut scene.during(Span::since(step.number)),
                step,
                histories.recording.end,
            );
        }
        let ring = |label: &str| Some(self.cell(self.grid.locate(label)?).grown(-self.side / 14.0));
        sides::draw_rings(scene, histories.recording, 0.0, ring);
        let is_for_page = scene.is_for_page();
        self.draw_ruling(&mut scene.always(), is_for_page);
        if histories.recording.report.algorithm.info().needs_jumps {
            self.draw_jumps(scene, histories.recording, early);
        }
        // A thin path leaves the annotations legible.
        let share = if scene.annotations.is_empty() { 0.2 } else { 0.04 };
        self.draw_path(
            &mut scene.during(Span::since(histories.recording.end)),
            histories.recording,
            share,
        );

        if self.has_room_to_annotate() {
            let pins = self.grid.goals().iter().chain(self.grid.starts());
            let pins = pins.map(|&place| self.cell(place)).collect_vec();
            let cell = |label: &str| self.grid.locate(label).map(|place| self.cell(place));
            Annotations::new(scene, histories.recording).draw_on_grid(scene, cell, &pins);
        }

        let radius = (self.side * 0.4).max(self.whole.size.length() / 120.0).max(7.0);
        sides::draw_meetings(scene, histories.recording, radius * 1.4, |label| self.centre(label));
        let goals = self.grid.goals().iter().map(|&goal| (goal, true));
        for (place, is_goal) in goals.chain(self.grid.starts().iter().map(|&start| (start, false)))
        {
            symbols::pin(&mut scene.always(), self.cell(place).centre, radius, is_goal);
        }
        for (label, state) in histories.states.iter().filter(|_| self.side >= LETTERED_SIDE) {
            let Some(place) = self.grid.locate(label) else { continue };
            let centre = self.cell(place).centre + point(0.0, self.side / 2.0 - 10.0);
            for (span, text) in state.estimate.spans() {
                symbols::estimate(&mut scene.during(span), centre, text.trim_start_matches("f="));
            }
        }
    }

    /// One step with its looks painted into the ground, since it may cover millions of cells.
    fn draw_step(&self, pen: &mut Pen, step: &Step, end: usize) {
        let closed = step.closed.iter().map(|label| (label, Look::Visited));
        let open = step.open.iter().map(|node| (&node.state, Look::Open));
        let current =
            (&step.node.state, if step.number == end { Look::Visited } else { Look::Current });
        let index = |(row, column): Place| row * self.grid.columns() + column;
        let mut looks = vec![Look::Unseen; index((self.grid.rows(), 0))];
        for (label, look) in closed.chain(open).chain([current]) {
            if let Some(place) = self.grid.locate(label) {
                looks[index(place)] = look;
            }
        }
        self.draw_ground(pen, |place| self.colour(place, looks[index(place)]));
        pen.explain(self.key(Look::Visited));
        for (place, &look) in self.places().zip(&looks).filter(|(_, look)| **look > Look::Visited) {
            self.mark(pen, place, look);
        }
    }

    fn mark(&self, pen: &mut Pen, place: Place, look: Look) {
        let cell = self.cell(place);
        if look == Look::Open && pen.is_annotated() {
            // A ring would cross the scores.
            let outline = Paint { fill: None, ..look.paint() };
            pen.explain(Key::of(look)).rect(cell.grown(-1.5), 3.0, outline);
            return;
        }
        pen.explain(self.key(look));
        if look == Look::Open && self.side >= MARKED_SIDE {
            symbols::open_ring(pen, cell.centre, self.side);
        } else if look == Look::Current {
            let width = (self.side / 11.0).max(self.whole.size.length() / 600.0);
            let size = cell.grown(-width / 2.0).size.x.max(width * 5.0);
            let paint = Paint::line(INK, width);
            let paint =
                if self.side < MARKED_SIDE { look.paint().outlined(INK, width) } else { paint };
            pen.rect(Rect::new(cell.centre, point(size, size)), 0.0, paint);
        }
    }

    fn draw_ground(&self, pen: &mut Pen, colour: impl Fn(Place) -> Colour) {
        if self.grid.kinds().iter().any(|cell| cell.ground == Ground::Wall) {
            pen.explain(Key::Ground(0, WALL, "wall".to_owned()));
        }
        for (shade, costs) in &self.costs.iter().chunk_by(|&&cost| self.shade(cost)) {
            let costs = costs.copied().collect_vec();
            let range = costs.first().into_iter().chain(costs.last()).dedup().join("–");
            pen.explain(Key::Ground(
                shade + 1,
                self.tinted(PAPER, costs[0]),
                format!("cost {range}"),
            ));
        }

        let (rows, columns, whole) = (self.grid.rows(), self.grid.columns(), self.whole);
        if rows * columns > MOST_VECTOR_CELLS {
            let image = png(rows, columns, colour).unwrap_or_default();
            let image = base64::prelude::BASE64_STANDARD.encode(image);
            let source = format!(r#"href="data:image/png;base64,{image}""#);
            pen.mark(whole, || {
                format!(r#"<image {} style="image-rendering:pixelated" {source}/>"#, placed(whole))
            });
            return;
        }
        // One path for each colour, and one rectangle in it for each run of cells.
        let mut paths: BTreeMap<_, String> = BTreeMap::new();
        for ((_, colour), mut run) in &self.places().chunk_by(|&place| (place.0, colour(place))) {
            if let Some(first) = run.next().filter(|_| colour != PAPER) {
                let (corner, width) =
                    (self.cell(first).top_left(), real(run.count() + 1) * self.side);
                let _ = write!(
                    paths.entry(colour).or_default(),
                    "M{corner}h{width}v{}h-{width}z",
                    self.side
                );
            }
        }
        for (colour, data) in paths {
            pen.path(whole, &data, Paint::fill(colour));
        }
    }

    /// The lines between cells, the numbers of rows and columns, and the terrain's costs. The
    /// page shrinks a grid to fit, so there the numbers are larger.
    fn draw_ruling(&self, pen: &mut Pen, is_for_page: bool) {
        let (rows, columns, whole) = (self.grid.rows(), self.grid.columns(), self.whole);
        if self.side >= MARKED_SIDE {
            let corner = |place| self.cell(place).top_left();
            let level = (1..rows).map(|row| format!("M{}h{}", corner((row, 0)), whole.size.x));
            let upright =
                (1..columns).map(|column| format!("M{}v{}", corner((0, column)), whole.size.y));
            let data = level.chain(upright).join("");
            pen.mark(whole, || {
                format!(r#"<path d="{data}" stroke="{WALL}" stroke-opacity="0.22"/>"#)
            });
        }
        let border = if rows * columns > 0 { WALL } else { RULE };
        pen.rect(whole.grown(0.5), 0.0, Paint::line(border, 1.0));

        let (lines_in_grid, share_of_cell) = if is_for_page { (30.0, 0.5) } else { (90.0, 0.3) };
        let font = Font::new((whole.size.x.max(whole.size.y) / lines_in_grid).max(12.0))
            .coloured(SOFT_INK);
        let room = font.width(&rows.max(columns).to_string()) + (font.size * 0.4).max(5.0);
        let mut strides =
            (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let is_sparse =
            |&stride: &usize| real(stride) * self.side >= room * if stride > 1 { 2.0 } else { 1.0 };
        let stride = strides.find(is_sparse).unwrap_or(usize::MAX);
        for column in (0..columns).step_by(stride) {
            pen.text(point(self.cell((0, column)).centre.x, -font.size), &column.to_string(), font);
        }
        for row in (0..rows).step_by(stride) {
            let text = row.to_string();
            pen.text(
                point(-(font.width(&text) + font.size) / 2.0, self.cell((row, 0)).centre.y),
                &text,
                font,
            );
        }

        if self.side >= LETTERED_SIDE {
            for place in self.places() {
                if let Some(Ground::Terrain(cost)) = self.grid.cell(place).map(|cell| cell.ground) {
                    let text = cost.to_string();
                    let fonts = [share_of_cell, 0.3].map(|it| Font::new((self.side * it).max(9.0)));
                    if let Some(&font) = fonts.iter().find(|it| it.width(&text) + 4.0 < self.side) {
                        let corner = self.cell(place).top_left();
                        pen.text_from(corner + point(2.0, font.size * 0.65), &text, font);
                    }
                }
            }
        }
    }

    /// A line from each visited jump point to those that it put on OPEN.
    fn draw_jumps(&self, scene: &mut Scene, recording: &Recording, shown: Span) {
        let paint = Paint::line(NAVY, (self.side / 24.0).max(0.7));
        for step in &recording.steps {
            let mut pen = scene.during(Span::since(step.number).within(shown));
            for child in &step.children {
                if matches!(child.fate, ChildFate::Generated(fate) if fate.is_added())
                    && let Some(ends) = self.centre(&step.node.state).zip(self.centre(&child.state))
                {
                    pen.explain(Key::Jump).line(&<[Point; 2]>::from(ends), paint);
                }
            }
        }
    }

    /// `share` is its width, in cells.
    fn draw_path(&self, pen: &mut Pen, recording: &Recording, share: f64) {
        let points = recording.path().iter().filter_map(|label| self.centre(label)).collect_vec();
        let turns = points.array_windows().filter(|&&[a, b, c]| b - a != c - b).map(|&[_, b, _]| b);
        if let [first, .., last] = points[..] {
            // A path that fills much of a large grid is kept thin, or it would hide the grid.
            let is_short = points.len() < 20 * (self.grid.rows() + self.grid.columns());
            let least = if is_short { self.whole.size.length() / 450.0 } else { 1.0 };
            let paint = Paint::line(RUST, (self.side * share).max(least));
            pen.long_line(
                &chain!([first], turns, [last]).collect_vec(),
                paint,
                &path_key(recording),
            );
        }
    }
}

/// One pixel for each cell. Only one row of them is held at a time.
fn png(rows: usize, columns: usize, colour: impl Fn(Place) -> Colour) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, columns.try_into().ok()?, rows.try_into().ok()?);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().ok()?;
    let mut stream = writer.stream_writer().ok()?;
    for row in 0..rows {
        let pixels = (0..columns).flat_map(|column| colour((row, column)).0).collect_vec();
        stream.write_all(&pixels).ok()?;
    }
    stream.finish().ok()?;
    writer.finish().ok()?;
    Some(bytes)
}
