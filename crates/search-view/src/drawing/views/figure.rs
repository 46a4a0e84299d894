//! The views of a run, and which of them an instance has.

use std::collections::BTreeMap;

use itertools::chain;
use search_core::Algorithm;
use search_core::internal::Kind;
use search_spec::internal::Recording;
use search_spec::picture::{Boards, Grid, Network, Picture};
use search_spec::{Error, Instance, Step};

use super::{game, grid, map, network, plot, tree};
use crate::drawing::canvas::geometry::Point;
use crate::drawing::canvas::scene::Scene;
use crate::drawing::history::explored::Explored;
use crate::drawing::history::game_tree::GameTree;
use crate::drawing::history::search_tree::SearchTree;
use crate::drawing::history::{mcts_tree, move_narration, moves, path_narration};
use crate::text::left_to_right;

/// The visits that are numbered on a graph.
pub(crate) const NUMBERED_STEPS: usize = 1000;

/// The visits whose jumps are drawn on a grid.
const STEPS_WITH_JUMPS: usize = 500;

/// What is to be drawn.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Grid(&'a Grid),
    Network(&'a Network),
    /// The tree, with whatever the domain offers for its nodes.
    Tree(Option<&'a Picture>),
    /// The part of the space that the search saw, as a graph.
    Explored(Option<&'a Picture>),
    Plot,
}

/// What a [`Drawing`](crate::Drawing) shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The domain's grid or graph, with the search upon it.
    Problem,
    /// The search tree or the game tree, which every domain has.
    Tree,
    /// The values of a local search, against its steps.
    Plot,
}

impl<'a> Subject<'a> {
    /// The subject, and a warning if it is not the usual one.
    pub(crate) fn choose(
        instance: &'a Instance,
        view: Option<View>,
    ) -> Result<(Self, Vec<String>), Error> {
        match Self::offered(instance, view)? {
            Self::Network(graph) if !network::fits(graph) && !map::fits(graph) => {
                let problem = format!(
                    "a graph of {} nodes and {} edges is too large to draw; the limit is {} nodes and {} \
                     edges, or {} of each if every node has a position",
                    graph.nodes().len(),
                    graph.edges().len(),
                    network::MOST_NODES,
                    network::MOST_EDGES,
                    map::MOST,
                );
                if view.is_some() {
                    return Err(
                        Error::new(problem).help("draw it to a .dot file, or set `view` to tree")
                    );
                }
                Ok((Self::Tree(None), vec![format!("{problem}; the search tree is drawn instead")]))
            }
            subject => Ok((subject, Vec::new())),
        }
    }

    /// What suits this algorithm, where it is not what suits a search for a path.
    pub(crate) fn for_algorithm(
        self,
        algorithm: Algorithm,
        view: Option<View>,
    ) -> Result<Self, Error> {
        Ok(match (self, algorithm.info().kind, view) {
            (_, Kind::Local, Some(View::Plot)) | (Self::Tree(_), Kind::Local, None) => Self::Plot,
            (.., Some(View::Plot)) => {
                return Err(Error::new(format!("{algorithm} has no values to plot")).help(
                    "leave out `view`; a plot is for hill-climbing, local-beam and annealing",
                ));
            }
            (Self::Tree(picture), Kind::AndOr, _) | (Self::Tree(picture), Kind::Online, None) => {
                Self::Explored(picture)
            }
            _ => self,
        })
    }

    /// DOT takes a graph of any size, and no grid.
    pub(crate) fn for_dot(instance: &'a Instance, view: Option<View>) -> Result<Self, Error> {
        match Self::offered(instance, view)? {
            _ if view == Some(View::Plot) => {
                Err(Error::new("a plot cannot be written as DOT").help("draw it to .svg or .png"))
            }
            Self::Grid(_) if view.is_some() => Err(Error::new("a grid cannot be written as DOT")
                .help("draw it to .svg or .png, or set `view` to tree to write its search tree")),
            Self::Grid(_) => Ok(Self::Tree(None)),
            subject => Ok(subject),
        }
    }

    fn offered(instance: &'a Instance, view: Option<View>) -> Result<Self, Error> {
        match (instance.picture(), view) {
            // A game's tree is the problem.
            (picture, _) if instance.is_game() => Ok(Self::Tree(picture)),
            (Some(Picture::Grid(grid)), None | Some(View::Problem)) => Ok(Self::Grid(grid)),
            (Some(Picture::Network(graph)), None | Some(View::Problem)) => Ok(Self::Network(graph)),
            (_, Some(View::Problem)) => {
                Err(Error::new("this domain has no picture of the whole problem")
                    .help("leave out `view` to draw the search tree"))
            }
            (picture, _) => Ok(Self::Tree(picture)),
        }
    }

    /// Refuses annotations where there is no place for them.
    pub(crate) fn check_annotations(self) -> Result<(), Error> {
        let problem = match self {
            Self::Grid(grid) if grid::ScaledGrid::new(grid).has_room_to_annotate() => return Ok(()),
            Self::Network(graph) if network::fits(graph) => return Ok(()),
            Self::Grid(_) | Self::Network(_) => "this problem is too large to show g, f or parents",
            _ => "g, f and parents are added only to a graph or a maze",
        };
        Err(Error::new(problem).help("leave out `annotate`; a search tree has them already"))
    }

    /// How many of the first steps a still picture reads.
    pub(crate) fn steps_needed(self, algorithm: Algorithm, most_nodes: usize) -> usize {
        match self {
            Self::Grid(_) if algorithm.info().needs_jumps => STEPS_WITH_JUMPS,
            Self::Network(graph) if network::fits(graph) => NUMBERED_STEPS,
            Self::Explored(_) => NUMBERED_STEPS,
            Self::Plot => plot::MOST_DOTS,
            Self::Grid(_) | Self::Network(_) => 1,
            Self::Tree(_) => most_nodes,
        }
    }

    /// How much of OPEN it needs at each step. A tree is cut before OPEN has more nodes than the tree.
    pub(crate) fn open_needed(self, most_nodes: usize) -> usize {
        if let Self::Tree(_) = self { most_nodes } else { usize::MAX }
    }
}

/// A subject, together with what the run did to it.
pub(crate) enum Figure<'a> {
    Grid(&'a Grid),
    Network(&'a Network),
    Tree(SearchTree, Option<&'a Boards>),
    Game(GameTree, Option<&'a Boards>),
    Explored(Explored, Option<&'a Boards>),
    /// With what it leaves out.
    Plot(Option<String>),
}

impl<'a> Figure<'a> {
    pub(crate) fn new(
        subject: Subject<'a>,
        recording: &Recording,
        most: usize,
        hide_dropped: bool,
    ) -> Self {
        let picture = match subject {
            Subject::Grid(grid) => return Self::Grid(grid),
            Subject::Network(graph) => return Self::Network(graph),
            Subject::Plot => return Self::Plot(plot::note(recording)),
            Subject::Tree(picture) | Subject::Explored(picture) => picture,
        };
        let boards = if let Some(Picture::Boards(boards)) = picture { Some(boards) } else { None };
        let whole = if let Some(Picture::Network(whole)) = picture { Some(whole) } else { None };
        if let Subject::Explored(_) = subject {
            let most = most.min(network::MOST_NODES);
            Self::Explored(Explored::new(recording, most, network::MOST_EDGES), boards)
        } else if recording.report.algorithm == Algorithm::Mcts {
            Self::Game(mcts_tree::new(recording, whole, most), boards)
        } else if recording.report.algorithm.is_for_games() {
            Self::Game(GameTree::new(recording, whole, most), boards)
        } else {
            Self::Tree(SearchTree::new(recording, most, hide_dropped), boards)
        }
    }

    /// Draws it, and gives the places that matter at each step. The first is that of the step's node.
    pub(crate) fn draw(
        &self,
        scene: &mut Scene,
        recording: &Recording,
    ) -> BTreeMap<usize, Vec<Point>> {
        let by_label = |place: &dyn Fn(&str) -> Option<Point>| {
            let steps = recording.steps.iter().chain(&recording.late);
            let places = |step: &Step| {
                let children = step.children.iter().map(|child| &child.state);
                chain([&step.node.state], children).filter_map(|label| place(label)).collect()
            };
            steps.map(|step| (step.number, places(step))).collect()
        };
        match self {
            Self::Grid(grid) => {
                let scaled = grid::ScaledGrid::new(grid);
                scaled.draw(scene, &moves::histories(recording, false));
                by_label(&|label| scaled.centre(label))
            }
            Self::Network(graph) => {
                let histories = moves::histories(recording, true);
                let places = if network::fits(graph) {
                    network::draw(scene, graph, None, &histories)
                } else {
                    map::draw(scene, graph, &histories)
                };
                by_label(&|label| places.get(label).copied())
            }
            Self::Explored(explored, boards) => {
                let histories = moves::histories(recording, true);
                let places = network::draw(scene, &explored.network, *boards, &histories);
                by_label(&|label| places.get(label).copied())
            }
            Self::Plot(_) => {
                let places = plot::draw(scene, recording, Point::default());
                places.into_iter().map(|(step, place)| (step, vec![place])).collect()
            }
            Self::Tree(nodes, boards) => {
                let places = tree::draw(scene, nodes, *boards, recording);
                (1..).zip(nodes.visits.iter().map(|&node| vec![places[node]])).collect()
            }
            Self::Game(tree, boards) => {
                let places = game::draw(scene, tree, *boards, recording.end);
                let mut steps: BTreeMap<_, Vec<_>> = BTreeMap::new();
                for (node, &place) in tree.nodes.iter().zip(&places) {
                    for &step in node.visit.iter().chain(&node.iterations) {
                        steps.insert(
                            step,
                            chain([place], node.parent.map(|it| places[it])).collect(),
                        );
                    }
                }
                for (node, &place) in tree.nodes.iter().zip(&places) {
                    let step = node.cut.and_then(|cut| steps.range_mut(..=cut).next_back());
                    if let Some((_, places)) = step {
                        places.push(place);
                    }
                }
                steps
            }
        }
    }

    /// How states are drawn as boards, if they are.
    pub(crate) fn boards(&self) -> Option<&'a Boards> {
        match self {
            Self::Tree(_, boards) | Self::Game(_, boards) | Self::Explored(_, boards) => *boards,
            Self::Grid(_) | Self::Network(_) | Self::Plot(_) => None,
        }
    }

    pub(crate) fn sentence(&self, recording: &Recording, moment: usize) -> String {
        let sentence = match self {
            Self::Game(..) if recording.report.algorithm == Algorithm::Mcts => {
                mcts_tree::sentence(recording, moment)
            }
            Self::Game(tree, _) => tree.sentence(recording, moment),
            _ => move_narration::sentence(recording, moment).unwrap_or_else(|| {
                path_narration::sentence(recording, moment, self.boards().is_some())
            }),
        };
        left_to_right(&sentence).into_owned()
    }

    /// What is left out at this moment, as the picture says it.
    pub(crate) fn note(&self, moment: usize) -> Option<String> {
        match self {
            Self::Plot(note) => note.clone(),
            Self::Tree(SearchTree { cut, .. }, _) | Self::Explored(Explored { cut, .. }, _) => {
                cut.clone().filter(|&(from, _)| from <= moment).map(|(_, note)| note)
            }
            Self::Game(tree, _) => tree.note.clone(),
            Self::Grid(_) | Self::Network(_) => None,
        }
    }

    /// The same note, as a warning.
    pub(crate) fn warning(&self, moment: usize) -> Option<String> {
        let note =
            self.note(moment).filter(|_| !matches!(self, Self::Plot(_)))?.replacen("The", "the", 1);
        Some(format!("{}; `max_nodes` sets the size", note.trim_end_matches('.')))
    }
}
