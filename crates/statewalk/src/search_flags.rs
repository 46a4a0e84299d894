//! The keys of `[search]` as flags. Their values are read where a spec's are, with the same errors.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use search_core::{Algorithm, BeamCut, Children, GoalTest, OnCheaper, PruneChild, PrunePop};
use search_spec::Preset;

/// Each key, with what its value is called and its help.
const FLAGS: [(&str, &str, &str); 20] = [
    ("algorithm", "NAME", "Run this algorithm instead of the spec's searches"),
    ("preset", "NAME", "Follow a book's conventions; `list` names the books"),
    ("name", "TEXT", "Name the search in its report"),
    ("goal_test", "WHEN", "When a node is tested for being a goal"),
    ("prune_child", "WHICH", "Which children are dropped"),
    ("prune_pop", "WHICH", "Which popped nodes are discarded"),
    ("on_cheaper", "WHAT", "What a cheaper path to a known state does"),
    ("children", "ORDER", "The order of children"),
    ("ties", "LIST", "Break ties by any of h, g, name, then one of fifo, lifo, heapq"),
    ("close_goal", "BOOL", "List the goal in CLOSED"),
    ("first_limit", "N", "iddfs: the first depth limit, 0 or 1"),
    ("beam_cut", "WHEN", "beam: when it is cut to its width"),
    ("prune_equal", "BOOL", "alphabeta: cut at α = β as well as at α > β"),
    ("depth_limit", "N", "Expand no node at this depth; the start has depth 0"),
    ("beam_width", "N", "beam: the number of nodes kept"),
    ("weight", "W", "astar: order by g + W × h"),
    ("solutions", "N|all", "Go on after a goal, until so many are found"),
    ("max_visits", "N", "Stop after so many visits"),
    ("max_seconds", "SECONDS", "Stop after so long"),
    ("max_memory", "SIZE", "Stop at this much memory, such as 512MiB [default: 4GiB]"),
];

/// The flags that were given, as keys and values.
#[derive(Clone, Debug, Default)]
pub(crate) struct SearchFlags(pub(crate) Vec<(&'static str, String)>);

impl Args for SearchFlags {
    fn augment_args(command: Command) -> Command {
        command.args(FLAGS.map(|(key, value, help)| flag(key, value, help)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SearchFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |key| Some((key, matches.get_one::<String>(key)?.clone()));
        Ok(Self(FLAGS.iter().filter_map(|&(key, ..)| given(key)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn flag(key: &'static str, value: &'static str, help: &'static str) -> Arg {
    let is_limit = key.starts_with("max_");
    let flag = Arg::new(key)
        .long(key.replace('_', "-"))
        .value_name(value)
        .value_parser(Offering(choices(key)))
        .allow_negative_numbers(true)
        .help(help)
        .help_heading(if is_limit { "Limits" } else { "Search keys" });
    let flag = if key.contains('_') { flag.alias(key) } else { flag };
    match (key, value) {
        ("algorithm", _) => flag.short('a'),
        ("preset", _) => flag.hide_possible_values(true),
        (_, "BOOL") => flag.num_args(0..=1).default_missing_value("true"),
        _ => flag,
    }
}

fn choices(key: &str) -> Vec<String> {
    fn names(all: &[impl ToString]) -> Vec<String> {
        all.iter().map(ToString::to_string).collect()
    }
    match key {
        "algorithm" => names(Algorithm::ALL),
        "preset" => Preset::all().iter().map(|preset| preset.name().to_owned()).collect(),
        "goal_test" => names(GoalTest::ALL),
        "prune_child" => names(PruneChild::ALL),
        "prune_pop" => names(PrunePop::ALL),
        "on_cheaper" => names(OnCheaper::ALL),
        "children" => names(Children::ALL),
        "beam_cut" => names(BeamCut::ALL),
        "close_goal" | "prune_equal" => names(&[true, false]),
        _ => Vec::new(),
    }
}

/// Takes any text, and offers these values to the help and to a shell's completion.
#[derive(Clone)]
pub(crate) struct Offering(pub(crate) Vec<String>);

impl TypedValueParser for Offering {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().map(PossibleValue::new)) as _)
    }
}

#[cfg(test)]
mod tests {
    use search_spec::SearchSpec;

    #[test]
    fn every_search_key_but_expect_is_a_flag() {
        let keys = super::FLAGS.iter().map(|(key, ..)| *key).chain(["expect"]);
        assert_eq!(keys.collect::<Vec<_>>(), SearchSpec::KEYS);
    }
}
