//! From the keys of `[problem]` to a [`Puzzle`].

mod files;
mod game;
mod landscape;
mod moves;
mod state;
mod values;

use search_core::Decimal;
use search_spec::{Context, Error, KeyPath, OrList, Source};

pub(crate) use self::game::load_game;
use self::values::Strings;
use crate::check::{Checker, Meaning, Role};
use crate::code::{Code, Lifetime, Node};
use crate::keys::{Data, Keys, Table};
use crate::mistake::{Missing, Mistake, Result};
use crate::parts::Rule;
use crate::puzzle::Puzzle;
use crate::sources::Sources;

struct Loader<'a> {
    context: &'a mut Context,
    checker: Checker,
    sources: Sources,
    /// The size of all the code that has been folded.
    operations: u64,
    /// Whether the keys are those of a game, whose moves have weights instead of costs.
    is_game: bool,
}

pub(crate) fn load(keys: &Keys, context: &mut Context) -> Result<Puzzle, Error> {
    let files = files::read(&keys.constants, context)?;
    let mut loader = Loader::new(context);
    let result = loader.puzzle(keys, &files, |_| Ok(()));
    result.map(|(puzzle, ())| puzzle).map_err(|mistake| loader.sources.error(&mistake))
}

impl<'a> Loader<'a> {
    fn new(context: &'a mut Context) -> Self {
        let (checker, sources) = Default::default();
        Self { context, checker, sources, operations: 0, is_game: false }
    }
}

impl Loader<'_> {
    /// `more` loads further expressions, which may use the names that the puzzle declares.
    fn puzzle<T>(
        &mut self,
        keys: &Keys,
        files: &[Option<Source>],
        more: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Puzzle, T)> {
        let never = keys.value.as_ref().map(|_| &Data::Boolean(false));
        let goal = keys.goal.as_ref().or(never).ok_or_else(|| self.no_goal(keys))?;
        let has_outcomes = keys.moves.iter().any(|step| step.outcomes.is_some());
        self.warn_of_misplaced_keys(keys);
        let derive_heuristic =
            keys.derive_heuristic.then(|| self.sources.value(&"derive_heuristic".into(), ""));
        if let (Some(place), Some(_)) = (derive_heuristic, &keys.heuristic) {
            return Err(place.advise(
                "`derive_heuristic` and `heuristic` are both given",
                "a puzzle has one heuristic: remove one of the two keys",
            ));
        }
        if let Some(place) = derive_heuristic.filter(|_| has_outcomes || !keys.vary.is_empty()) {
            return Err(place.advise(
                "no heuristic can be derived for a puzzle with `outcomes` or `vary`",
                "remove `derive_heuristic`, and write a `heuristic`",
            ));
        }
        self.constants(&keys.constants, files)?;
        for name in keys.state.keys() {
            self.declare(&"state".into(), name, Meaning::pending())?;
        }
        let waiting = self.constant_lets(&keys.lets)?;
        let unordered = match &keys.unordered {
            Some(OrList::One(name)) => std::slice::from_ref(name),
            Some(OrList::List(names)) => names,
            None => &[],
        };
        let cells = self.state(&keys.state, unordered)?;
        for (name, data) in waiting {
            self.global_let(name, data)
                .map_err(|mistake| self.out_of_order(mistake, &keys.lets))?;
        }
        let goal = self.condition(goal, "goal")?;
        let legal = keys.legal.as_ref().map(|legal| self.condition(legal, "legal")).transpose()?;
        let (heuristic, path) = (keys.heuristic.as_ref(), "heuristic".into());
        let mut heuristic = self.quantity(heuristic, &path, Decimal::ZERO, Context::estimate)?;
        self.fold_quantity(&mut heuristic)?;
        let label = keys.label.as_ref().map(|label| {
            self.template(label, &"label".into()).and_then(|label| self.fold_template(&label))
        });
        let label = label.transpose()?;
        let landscape = self.landscape(keys, &cells)?;
        let more = more(self)?;
        let moves = self.moves(&keys.moves, &cells)?;
        let puzzle = Puzzle {
            cells,
            goal,
            legal,
            heuristic,
            derive_heuristic,
            label,
            landscape,
            has_outcomes,
            moves,
            slots: self.checker.scope.next_slot(),
            pool: std::mem::take(&mut self.checker.folder.memory.heap),
            sources: std::mem::take(&mut self.sources),
        };
        Ok((puzzle, more))
    }

    fn condition(&mut self, data: &Data, key: &str) -> Result<Rule> {
        let node = self.boolean(data, &key.into())?;
        self.rule(node)
    }

    fn no_goal(&mut self, keys: &Keys) -> Mistake {
        let message = "the key `goal` is missing";
        match table_containing(keys, "goal") {
            Some(table) => self.sources.key(&table.into(), "goal").advise(message, misplaced_key_message("goal", table)),
            None => self.sources.value(&"goal".into(), "").advise(
                message,
                "add a condition such as `goal = \"x == 2\"`, or `goal = false` to go through every state; a local search may have a `value` instead",
            ),
        }
    }

    fn warn_of_misplaced_keys(&mut self, keys: &Keys) {
        for (key, is_given) in [
            ("goal", keys.goal.is_some()),
            ("legal", keys.legal.is_some()),
            ("heuristic", keys.heuristic.is_some() || self.is_game),
            ("derive_heuristic", keys.derive_heuristic),
            ("label", keys.label.is_some()),
            ("unordered", keys.unordered.is_some()),
        ] {
            if let (false, Some(table)) = (is_given, table_containing(keys, key)) {
                self.context.warn(misplaced_key_message(key, table));
            }
        }
    }

    fn declare(&mut self, table: &KeyPath, name: &str, meaning: Meaning) -> Result<()> {
        let place = self.sources.key(table, name);
        self.checker.scope.declare(name, meaning, place)
    }

    fn constants(&mut self, constants: &Table, files: &[Option<Source>]) -> Result<()> {
        let table = KeyPath::from("constants");
        for ((name, data), file) in constants.iter().zip(files) {
            let constant = match file {
                Some(file) => self.lines(file, &table.join(name))?,
                None => self.value(data, &table.join(name), Strings::Text)?.0,
            };
            let value = self.constant(constant.node)?;
            let meaning = Meaning::new(Role::Constant, Code::Constant(value), constant.of);
            self.declare(&table, name, meaning)?;
        }
        Ok(())
    }

    /// Defines each `let` that a start value may use, and gives back those that read the state.
    fn constant_lets<'a>(&mut self, lets: &'a Table) -> Result<Vec<(&'a str, &'a Data)>> {
        let mut waiting = Vec::new();
        for (name, data) in lets {
            let meaning = match self.define(&"let".into(), name, data) {
                Ok((meaning, slot, body)) => {
                    self.fold_let(slot, Lifetime::State, body).map(|()| meaning)?
                }
                Err(mistake) if mistake.details().missing == Some(Missing::Pending) => {
                    waiting.push((name.as_str(), data));
                    Meaning::pending()
                }
                Err(mistake) => return Err(self.out_of_order(mistake, lets)),
            };
            self.declare(&"let".into(), name, meaning)?;
        }
        Ok(waiting)
    }

    fn global_let(&mut self, name: &str, data: &Data) -> Result<()> {
        let (meaning, slot, body) = self.define(&"let".into(), name, data)?;
        self.checker.scope.redefine(name, meaning);
        self.fold_let(slot, Lifetime::State, body)
    }

    /// Checks the value of a `let`, and gives it a slot.
    fn define(
        &mut self,
        table: &KeyPath,
        name: &str,
        data: &Data,
    ) -> Result<(Meaning, usize, Node)> {
        if name.contains('(') {
            return Err(self.sources.key(table, name).advise(
                "a `let` takes no arguments",
                "make it a list, and index that: `let = { double = \"[2 * x for x in range(9)]\" }`",
            ));
        }
        let (body, height) = self.value(data, &table.join(name), Strings::Expression)?;
        let slot = self.checker.scope.new_slot();
        let meaning = Meaning { role: Role::Let, code: Code::Slot(slot), of: body.of, height };
        Ok((meaning, slot, body.node))
    }

    /// Explains a mistake that comes from using a key of `table` before it is defined.
    fn out_of_order(&self, mistake: Mistake, table: &Table) -> Mistake {
        let name = self.sources.written(mistake.details().place);
        if mistake.details().missing.is_some() && table.contains_key(name) {
            return mistake.reworded(format!("`{name}` is not defined yet")).help("a `for` or a `let` may use only those before it, and each `for` comes before the move's `let`");
        }
        mistake
    }
}

/// The table of names that contains a key of `[problem]`, because the key was written below its header.
fn table_containing(keys: &Keys, key: &str) -> Option<&'static str> {
    let tables = [("constants", &keys.constants), ("state", &keys.state), ("let", &keys.lets)];
    tables.into_iter().find(|(_, table)| table.contains_key(key)).map(|(name, _)| name)
}

fn misplaced_key_message(key: &str, table: &str) -> String {
    format!(
        "`{key}` is only a name in `{table}`; if it is the puzzle's `{key}`, move it up, directly under `[problem]`"
    )
}
