//! Runs as pictures: SVG, PNG, PDF, `TikZ`, DOT, and a page that steps through them.
//!
//! `search-spec` runs the search and returns a `Recording`. A `Figure` is one view of that recording.
//! It is drawn into a `Scene`, whose marks know at which steps they are visible. A format then turns
//! the scene into a file.

mod canvas;
mod formats;
mod history;
mod layout;
pub mod paper;
mod views;

use search_core::internal::Kind;
use search_spec::internal::{Budget, Recording};
use search_spec::picture::Picture;
use search_spec::{Error, Instance, SearchSpec, Status};

pub use canvas::annotation::Annotation;
use canvas::scene::{Scene, Span};
use formats::frame::Frame;
pub use formats::frame::Framed;
use formats::{dot, page, tikz};
use history::{narration, states};
pub use layout::positions::node_positions;
pub use views::figure::View;
use views::figure::{Figure, NUMBERED_STEPS, Subject};
use views::plot;

/// The nodes at which a tree is cut, unless the caller says otherwise. A page scrolls, so it takes more.
const NODES_IN_A_PICTURE: usize = 100;
const GAME_BOARDS_IN_A_PICTURE: usize = 40;
const NODES_ON_A_PAGE: usize = 400;
const MOST_NODES: usize = 5000;

/// The memory that a format needs for each byte of its marks, with the recording that they come from.
const SVG_GROWTH: usize = 10;
const PAGE_GROWTH: usize = 16;
#[cfg(feature = "png")]
const PNG_GROWTH: usize = 50;
#[cfg(feature = "pdf")]
const PDF_GROWTH: usize = 60;
const TIKZ_GROWTH: usize = 24;

/// The lines that every step keeps for its sentence and for OPEN.
const STEP_LINES: usize = 3;

/// Draws searches on an instance.
///
/// ```
/// use search_core::{Algorithm, problem};
/// use search_spec::{Instance, SearchSpec};
/// use search_view::Drawing;
///
/// let doubling = Instance::problem(problem(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10));
/// let drawn = Drawing::new(&doubling).title("Ten").step(3).svg(&SearchSpec::new(Algorithm::Bfs))?;
/// assert!(drawn.bytes.starts_with(b"<svg"));
/// # Ok::<(), search_spec::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Drawing<'a> {
    instance: &'a Instance,
    title: String,
    view: Option<View>,
    step: Option<usize>,
    max_nodes: Option<usize>,
    hide_dropped: bool,
    hide_title: bool,
    hide_legend: bool,
    annotations: Vec<Annotation>,
}

/// A finished [`Drawing`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawn {
    /// The content of the file.
    pub bytes: Vec<u8>,
    /// How each search ended.
    pub statuses: Vec<Status>,
    /// The warnings of the runs, and notes on what the picture had to leave out.
    pub warnings: Vec<String>,
}

impl<'a> Drawing<'a> {
    /// The end of a run: on the domain's grid or graph if it has one, and else as a tree. A local
    /// search has a plot of its values, and an AND-OR or online search a graph, in place of that tree.
    pub fn new(instance: &'a Instance) -> Self {
        let (title, view, step, max_nodes, annotations) = Default::default();
        let (hide_dropped, hide_title, hide_legend) = Default::default();
        Self {
            instance,
            title,
            view,
            step,
            max_nodes,
            hide_dropped,
            hide_title,
            hide_legend,
            annotations,
        }
    }

    /// The heading.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Chooses the view. A page otherwise shows both.
    pub fn view(self, view: View) -> Self {
        Self { view: Some(view), ..self }
    }

    /// The moment after this many visits. A page opens there.
    pub fn step(self, step: usize) -> Self {
        Self { step: Some(step), ..self }
    }

    /// The size at which a tree is cut, from 1 to 5,000. By default it is 100, or 40 for a game of
    /// boards, and 400 on a page.
    pub fn max_nodes(self, nodes: usize) -> Self {
        Self { max_nodes: Some(nodes), ..self }
    }

    /// Whether to leave out of a search tree the children that were dropped or are illegal.
    pub fn hide_dropped(self, hide_dropped: bool) -> Self {
        Self { hide_dropped, ..self }
    }

    /// Whether to leave out the title and the caption above a still picture.
    pub fn hide_title(self, hide_title: bool) -> Self {
        Self { hide_title, ..self }
    }

    /// Whether to leave out the legend and the sentences below a still picture.
    pub fn hide_legend(self, hide_legend: bool) -> Self {
        Self { hide_legend, ..self }
    }

    /// Adds this to a still picture of a graph or a grid. A tree cannot be annotated.
    pub fn annotate(mut self, annotation: Annotation) -> Self {
        self.annotations.push(annotation);
        self
    }

    /// An SVG document, with a caption and a legend. All steps of one search have the same size.
    ///
    /// # Errors
    ///
    /// The search fails, the run has no such step, or the instance has no such view.
    pub fn svg(&self, search: &SearchSpec) -> Result<Drawn, Error> {
        self.still(search, SVG_GROWTH).map(|(drawn, _)| drawn)
    }

    /// For the crates of this workspace: the same picture, to be put on a page.
    #[doc(hidden)]
    pub fn framed(&self, search: &SearchSpec) -> Result<Framed, Error> {
        self.still(search, SVG_GROWTH).map(|(_, framed)| framed)
    }

    /// The same picture as a PDF of one page, whose text can be searched and copied. Characters that
    /// are drawn as boxes are named among the warnings.
    ///
    /// # Errors
    ///
    /// As [`svg`](Self::svg).
    #[cfg(feature = "pdf")]
    pub fn pdf(&self, search: &SearchSpec) -> Result<Drawn, Error> {
        let (mut drawn, framed) = self.still(search, PDF_GROWTH)?;
        let title = if self.hide_title { "" } else { &self.title };
        let (bytes, warning) = formats::pdf::render(&[framed.svg()], title)?;
        drawn.warnings.extend(warning);
        Ok(Drawn { bytes, ..drawn })
    }

    /// The same picture as a `tikzpicture`, to be included in a LaTeX document.
    ///
    /// # Errors
    ///
    /// As [`svg`](Self::svg), or it has more shapes than LaTeX has memory for.
    pub fn tikz(&self, search: &SearchSpec) -> Result<Drawn, Error> {
        let (drawn, framed) = self.still(search, TIKZ_GROWTH)?;
        Ok(Drawn { bytes: tikz::fragment(&framed.svg(), framed.size)?.into_bytes(), ..drawn })
    }

    /// That `tikzpicture` in a whole LaTeX file, whose one page has the size of the picture.
    ///
    /// # Errors
    ///
    /// As [`tikz`](Self::tikz).
    pub fn latex(&self, search: &SearchSpec) -> Result<Drawn, Error> {
        let (drawn, framed) = self.still(search, TIKZ_GROWTH)?;
        Ok(Drawn { bytes: tikz::document(&framed.svg(), framed.size)?.into_bytes(), ..drawn })
    }

    /// The same picture as a PNG. Characters that are drawn as boxes are named among the warnings.
    ///
    /// # Errors
    ///
    /// As [`svg`](Self::svg).
    #[cfg(feature = "png")]
    pub fn png(&self, search: &SearchSpec) -> Result<Drawn, Error> {
        let (mut drawn, Framed { size, .. }) = self.still(search, PNG_GROWTH)?;
        let room = Budget::of(search.limits()).beside_search();
        // The marks stay in memory beside the pixels.
        let room = room.saturating_sub(drawn.bytes.len() * PNG_GROWTH).max(room / 4);
        let (scale, shrunk) = formats::png::scale(size, room);
        let (bytes, warning) =
            formats::png::render(&String::from_utf8_lossy(&drawn.bytes), size, scale)?;
        drawn.warnings.extend(shrunk.into_iter().chain(warning));
        Ok(Drawn { bytes, ..drawn })
    }

    /// The graph or the tree in Graphviz's language.
    ///
    /// # Errors
    ///
    /// As [`svg`](Self::svg). A grid has no such form, but its search tree has.
    pub fn dot(&self, search: &SearchSpec) -> Result<Drawn, Error> {
        let subject = match Subject::for_dot(self.instance, self.wanted_view())? {
            subject if search.algorithm().info().kind == Kind::Local => subject,
            subject => subject.for_algorithm(search.algorithm(), self.view)?,
        };
        let (recording, figure, moment) = self.one_moment(search, subject, None)?;
        let text = dot::write(&figure, &recording, &self.title, moment);
        Ok(Drawn::of(text, [recording], figure.warning(moment).into_iter().collect()))
    }

    /// One HTML page, which needs no other file, that steps through each of the searches.
    ///
    /// # Errors
    ///
    /// As [`svg`](Self::svg), or there is no search.
    pub fn html(&self, searches: &[SearchSpec]) -> Result<Drawn, Error> {
        let (subject, warnings) = Subject::choose(self.instance, self.wanted_view())?;
        let most = self.most_nodes(NODES_ON_A_PAGE)?;
        let (mut recordings, mut sections) = (Vec::new(), Vec::new());
        for search in searches {
            let (first, kind) = (
                subject.for_algorithm(search.algorithm(), self.view)?,
                search.algorithm().info().kind,
            );
            let subjects = match (first, kind) {
                _ if self.view.is_some() => [Some(first), None],
                (_, Kind::Local) => [Some(subject), Some(Subject::Plot)],
                (Subject::Tree(_), _) | (_, Kind::AndOr | Kind::Online) => [Some(first), None],
                _ => [Some(first), Some(Subject::Tree(None))],
            };
            let subject = first;
            let open = subject.open_needed(most).max(page::LISTED);
            let mut recording = Recording::new(self.instance, search, most.max(page::STEPS), open)?;
            if !matches!(subject, Subject::Tree(_)) {
                recording.add_step(self.instance, search, recording.last())?;
            }
            states::discard_after_last_visit(&mut recording);
            let room = Budget::of(search.limits()).beside_search() / PAGE_GROWTH / searches.len();
            let figure = |&subject| self.fitting(subject, &mut recording, most, Span::ALWAYS, room);
            let figures: Vec<_> = subjects.iter().flatten().map(figure).collect();
            sections.push(page::section(&recording, &figures));
            recordings.push(recording.without_steps());
        }
        let first = recordings.first().ok_or_else(|| Error::new("there is no search to draw"))?;
        let step = first.moment(self.step.or(Some(0)))?;
        Ok(Drawn::of(page::write(&self.title, step, &sections), recordings, warnings))
    }

    /// For the crates of this workspace: an SVG without the caption and the notes, which would
    /// give away the next step.
    #[doc(hidden)]
    pub fn svg_without_text(&self, search: &SearchSpec) -> Result<Drawn, Error> {
        let (subject, warnings) = Subject::choose(self.instance, self.wanted_view())?;
        let subject = subject.for_algorithm(search.algorithm(), self.view)?;
        let (recording, figure, moment) = self.one_moment(search, subject, Some(SVG_GROWTH))?;
        let mut scene = Scene::new(Span::at(moment));
        figure.draw(&mut scene, &recording);
        let frame = Frame { heading: None, has_legend: true, notes: &[], note_lines: None };
        Ok(Drawn::of(frame.around(&scene).svg(), [recording], warnings))
    }

    fn still(&self, search: &SearchSpec, growth: usize) -> Result<(Drawn, Framed), Error> {
        let (subject, mut warnings) = Subject::choose(self.instance, self.wanted_view())?;
        let subject = subject.for_algorithm(search.algorithm(), self.view)?;
        if !self.annotations.is_empty() {
            subject.check_annotations()?;
        }
        let (recording, figure, moment) = self.one_moment(search, subject, Some(growth))?;
        let mut scene = Scene::new(Span::at(moment));
        scene.annotations.clone_from(&self.annotations);
        figure.draw(&mut scene, &recording);
        let mut notes = Vec::new();
        let is_local = search.algorithm().info().kind == Kind::Local;
        if is_local && self.view.is_none() && !matches!(subject, Subject::Plot) {
            plot::draw_below(&mut scene, &recording);
            notes.extend(plot::note(&recording));
        }
        if self.step.is_some() {
            notes.push(figure.sentence(&recording, moment));
            notes.extend(narration::open_line(&recording, moment));
        }
        notes.extend(figure.note(moment));
        warnings.extend(figure.warning(moment));
        let caption = narration::caption(&recording, moment);
        let frame = Frame {
            heading: (!self.hide_title).then_some((&self.title, &caption)),
            has_legend: !self.hide_legend,
            notes: &notes,
            note_lines: self.step.map(|_| STEP_LINES + figure.note(usize::MAX).iter().len()),
        };
        let framed = frame.around(&scene);
        Ok((Drawn::of(framed.svg(), [recording], warnings), framed))
    }

    /// `growth` is that of the format, if it draws marks.
    fn one_moment(
        &self,
        search: &SearchSpec,
        subject: Subject<'a>,
        growth: Option<usize>,
    ) -> Result<(Recording, Figure<'a>, usize), Error> {
        let has_boards = matches!(subject, Subject::Tree(Some(Picture::Boards(_))));
        let is_bulky = has_boards && self.instance.is_game();
        let most =
            self.most_nodes(if is_bulky { GAME_BOARDS_IN_A_PICTURE } else { NODES_IN_A_PICTURE })?;
        let (steps, open) = (
            subject.steps_needed(search.algorithm(), most),
            subject.open_needed(most).max(page::LISTED),
        );
        let steps = if self.annotations.is_empty() { steps } else { NUMBERED_STEPS };
        let mut recording = Recording::new(self.instance, search, steps, open)?;
        let mut moment = recording.moment(self.step)?;
        if self.step.is_some() || !matches!(subject, Subject::Tree(_)) {
            moment = recording.add_step(self.instance, search, moment)?;
        }
        states::discard_after_last_visit(&mut recording);
        let room = Budget::of(search.limits()).beside_search();
        let room = growth.map_or(usize::MAX, |growth| room / growth);
        let figure = self.fitting(subject, &mut recording, most, Span::at(moment), room);
        Ok((recording, figure, moment))
    }

    /// The figure with `most` nodes, or with fewer and a warning if its marks take over `room` bytes.
    fn fitting(
        &self,
        subject: Subject<'a>,
        recording: &mut Recording,
        most: usize,
        moments: Span,
        room: usize,
    ) -> Figure<'a> {
        /// No node has this many bytes of marks, so a tree with this much room is not measured.
        const AMPLE_BYTES_PER_NODE: usize = 16 << 10;
        let mut nodes = most;
        let mut figure = Figure::new(subject, recording, nodes, self.hide_dropped);
        while matches!(subject, Subject::Tree(_)) && nodes > (room / AMPLE_BYTES_PER_NODE).max(1) {
            let mut scene = Scene::new(moments);
            figure.draw(&mut scene, recording);
            if scene.bytes() <= room {
                break;
            }
            nodes = (nodes * 2 / 3).max(1);
            figure = Figure::new(subject, recording, nodes, self.hide_dropped);
        }
        if nodes < most {
            let warning = "the tree has fewer nodes to fit in max_memory; raise it to draw more";
            recording.report.warnings.push(warning.to_owned());
        }
        figure
    }

    /// A set of queries cannot be drawn in any view, and recording it gives that error.
    fn wanted_view(&self) -> Option<View> {
        self.view.filter(|_| self.instance.queries().is_none())
    }

    fn most_nodes(&self, otherwise: usize) -> Result<usize, Error> {
        match self.max_nodes.unwrap_or(otherwise) {
            nodes @ 1..=MOST_NODES => Ok(nodes),
            nodes => Err(Error::new(format!("a tree cannot be drawn with {nodes} nodes")).help(
                format!("set `max_nodes` to a number from 1 to the limit, which is {MOST_NODES}"),
            )),
        }
    }
}

impl Drawn {
    fn of(text: String, runs: impl IntoIterator<Item = Recording>, own: Vec<String>) -> Self {
        let (mut statuses, mut warnings) = (Vec::new(), Vec::new());
        for run in runs {
            statuses.push(run.report.status);
            warnings.extend(run.report.warnings);
        }
        warnings.extend(own);
        Self { bytes: text.into_bytes(), statuses, warnings }
    }
}
