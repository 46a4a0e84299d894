//! Runs as pictures: SVG, PNG, DOT, and a page that steps through them.
//!
//! `search-spec` runs the search and returns a `Recording`. A `Figure` is one view of that recording.
//! It is drawn into a `Scene`, whose marks know at which steps they are visible. A format then turns
//! the scene into a file.

mod canvas;
mod formats;
mod history;
mod layout;
mod views;

use search_core::internal::Kind;
use search_spec::internal::{Budget, Recording};
use search_spec::picture::Picture;
use search_spec::{Error, Instance, SearchSpec, Status};

use canvas::geometry::Point;
use canvas::scene::{Scene, Span};
use formats::{dot, frame, page};
use history::narration;
pub use views::figure::View;
use views::figure::{Figure, Subject};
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
        let title = String::new();
        Self { instance, title, view: None, step: None, max_nodes: None, hide_dropped: false }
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

    /// An SVG document, with a caption and a legend.
    ///
    /// # Errors
    ///
    /// The search fails, the run has no such step, or the instance has no such view.
    pub fn svg(&self, search: &SearchSpec) -> Result<Drawn, Error> {
        self.still(search, SVG_GROWTH).map(|(drawn, _)| drawn)
    }

    /// The same picture as a PNG. Characters that are drawn as boxes are named among the warnings.
    ///
    /// # Errors
    ///
    /// As [`svg`](Self::svg).
    #[cfg(feature = "png")]
    pub fn png(&self, search: &SearchSpec) -> Result<Drawn, Error> {
        let (mut drawn, size) = self.still(search, PNG_GROWTH)?;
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

    fn still(&self, search: &SearchSpec, growth: usize) -> Result<(Drawn, Point), Error> {
        let (subject, mut warnings) = Subject::choose(self.instance, self.wanted_view())?;
        let subject = subject.for_algorithm(search.algorithm(), self.view)?;
        let (recording, figure, moment) = self.one_moment(search, subject, Some(growth))?;
        let mut scene = Scene::new(Span::at(moment));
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
        let (svg, size) = frame::framed(&scene, &self.title, &caption, &notes);
        Ok((Drawn::of(svg, [recording], warnings), size))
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
        let mut recording = Recording::new(self.instance, search, steps, open)?;
        let mut moment = recording.moment(self.step)?;
        if self.step.is_some() || !matches!(subject, Subject::Tree(_)) {
            moment = recording.add_step(self.instance, search, moment)?;
        }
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
