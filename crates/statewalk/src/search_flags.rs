//! The keys of `[search]` as flags. Their values are read where a spec's are, with the same errors.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use search_spec::internal::KeyHelp;

/// The flags that were given, as keys and values.
#[derive(Clone, Debug, Default)]
pub(crate) struct SearchFlags(Vec<(&'static str, String)>);

impl SearchFlags {
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(key, value)| (*key, value.as_str()))
    }

    /// The value of `--algorithm`.
    pub(crate) fn algorithm(&self) -> Option<&str> {
        self.pairs().find(|(key, _)| *key == "algorithm").map(|(_, value)| value)
    }

    /// Takes out the flag for `key`, and gives its value.
    pub(crate) fn remove(&mut self, key: &str) -> Option<String> {
        let place = self.0.iter().position(|(own, _)| *own == key)?;
        Some(self.0.remove(place).1)
    }

    /// Whether any flag is given besides `--algorithm` and the limits.
    pub(crate) fn has_other_keys(&self) -> bool {
        self.pairs().any(|(key, _)| key != "algorithm" && !key.starts_with("max_"))
    }
}

impl Args for SearchFlags {
    fn augment_args(command: Command) -> Command {
        command.args(KeyHelp::all().into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SearchFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |key| Some((key, matches.get_one::<String>(key)?.clone()));
        Ok(Self(KeyHelp::all().iter().filter_map(|flag| given(flag.key)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn flag(KeyHelp { key, value_name, help, choices, .. }: KeyHelp) -> Arg {
    let is_limit = key.starts_with("max_");
    let flag = Arg::new(key)
        .long(key.replace('_', "-"))
        .value_name(value_name)
        .value_parser(Suggestions(choices))
        .allow_negative_numbers(true)
        .help(help.trim_end_matches('.'))
        .help_heading(if is_limit { "Limits" } else { "Search keys" });
    let flag = if key.contains('_') { flag.alias(key) } else { flag };
    match (key, value_name) {
        ("algorithm", _) => {
            flag.short('a').help("Run this algorithm instead of the spec's searches")
        }
        ("preset", _) => flag.hide_possible_values(true),
        // Such a list may begin with a negative number.
        ("value_range" | "playouts", _) => flag.allow_hyphen_values(true),
        (_, "BOOL") => flag.num_args(0..=1).default_missing_value("true"),
        _ => flag,
    }
}

/// Takes any text, and offers these values to the help and to a shell's completion.
#[derive(Clone)]
pub(crate) struct Suggestions(pub(crate) Vec<&'static str>);

impl TypedValueParser for Suggestions {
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
    fn every_key_that_changes_a_search_is_a_flag() {
        let others = ["question", "points", "expect"];
        let keys = super::KeyHelp::all().into_iter().map(|flag| flag.key).chain(others);
        assert_eq!(keys.collect::<Vec<_>>(), SearchSpec::KEYS);
    }
}
