//! Moves. Each is checked once, then instantiated and folded for every choice of its `for`.

use search_core::Decimal;
use search_spec::{Amount, Context, Error, KeyPath};

use super::Loader;
use super::values::Strings;
use crate::check::{Typed, require_assignable};
use crate::code::{Binding, Code, Lifetime, List, Node};
use crate::keys::{Changes, Data, MoveKeys};
use crate::limits::{MOVES, NESTING, OPERATIONS, grouped};
use crate::mistake::{Place, Result};
use crate::parts::{Assignment, Cells, Move, Piece, Quantity, Rule, wrong_length};
use crate::syntax::{parse, parse_pattern, too_deep};

/// A move as it was written.
struct Schema {
    place: Place,
    choices: Vec<(Binding, Node)>,
    lets: Vec<(usize, Node)>,
    when: Node,
    /// Each is a `set`. There is at least one.
    outcomes: Vec<Vec<Assignment>>,
    cost: Quantity,
    name: Vec<Piece>,
    /// Whether it sets any part of an `unordered` list.
    needs_sorting: bool,
}

#[derive(Default)]
struct ExpandedMoves {
    moves: Vec<Move>,
    /// The choices tried, with those whose `when` can never hold.
    tried: usize,
}

impl Loader<'_> {
    pub(super) fn moves(&mut self, moves: &[MoveKeys], cells: &Cells) -> Result<Vec<Move>> {
        let mut expanded = ExpandedMoves::default();
        self.operations = 0;
        for (index, keys) in moves.iter().enumerate() {
            let mark = self.checker.scope.mark();
            let schema = self.schema(keys, index, cells)?;
            self.checker.scope.restore(mark);
            let before = expanded.moves.len();
            self.write_out(&schema, &schema.choices, &mut expanded)?;
            if expanded.moves.len() == before {
                self.context.warn(format!(
                    "move {} can never be made: its `for` has no values, or its `when` is always false",
                    index + 1
                ));
            }
        }
        Ok(expanded.moves)
    }

    fn schema(&mut self, keys: &MoveKeys, index: usize, cells: &Cells) -> Result<Schema> {
        let path = KeyPath::from("moves").join(index);
        let place = self.sources.value(&path.join("for"), "");
        let mut name = vec![Piece::Text(format!("move {}", index + 1).into())];
        let mut choices = Vec::new();
        if keys.choices.len() > NESTING {
            return Err(too_deep(place));
        }
        for (names, data) in &keys.choices {
            let choice = self.choice(names, data, &path.join("for"), &mut name);
            choices.push(choice.map_err(|mistake| {
                self.out_of_order(self.out_of_order(mistake, &keys.choices), &keys.lets)
            })?);
        }
        let mut lets = Vec::new();
        for (name, data) in &keys.lets {
            let defined = self.define(&path.join("let"), name, data);
            let (meaning, slot, body) =
                defined.map_err(|mistake| self.out_of_order(mistake, &keys.lets))?;
            self.declare(&path.join("let"), name, meaning)?;
            lets.push((slot, body));
        }
        let when = keys.when.as_ref().map(|when| self.boolean(when, &path.join("when")));
        let when = when.unwrap_or(Ok(Node::number(1, place)))?;
        let (mut outcomes, mut needs_sorting) = (Vec::new(), false);
        for (Changes(changes), table) in self.outcomes(keys, &path)? {
            let mut set = Vec::new();
            for (target, data) in changes {
                let (assignment, variable) = self.assignment(target, data, &table)?;
                needs_sorting |= cells.is_unordered(&variable);
                set.push(assignment);
            }
            outcomes.push(set);
        }
        let cost = if self.is_game {
            self.quantity(keys.cost.as_ref(), &path.join("weight"), Decimal::ONE, weight)?
        } else {
            self.quantity(keys.cost.as_ref(), &path.join("cost"), Decimal::ONE, Context::cost)?
        };
        if let Some(written) = &keys.name {
            name = self.template(written, &path.join("name"))?;
        }
        Ok(Schema { place, choices, lets, when, outcomes, cost, name, needs_sorting })
    }

    /// The move's `set`, or each of its `outcomes`, with the place where it is written.
    fn outcomes<'k>(
        &mut self,
        keys: &'k MoveKeys,
        path: &KeyPath,
    ) -> Result<Vec<(&'k Changes, KeyPath)>> {
        let (message, help, key) = match (&keys.set, keys.outcomes.as_deref()) {
            (Some(set), None) => return Ok(vec![(set, path.join("set"))]),
            (None, Some(all @ [_, ..])) => {
                let places = (0..all.len()).map(|index| path.join("outcomes").join(index));
                return Ok(all.iter().zip(places).collect());
            }
            (None, None) => (
                "the key `set` is missing",
                "say what the move changes, as in `set = { x = \"x + 1\" }`",
                "set",
            ),
            (None, Some(_)) => {
                ("this move has no outcome", "give at least one; `{}` changes nothing", "outcomes")
            }
            (Some(_), Some(_)) => (
                "a move has both `set` and `outcomes`",
                "remove `set`, and write all that changes in each of the outcomes",
                "outcomes",
            ),
        };
        Err(self.sources.value(&path.join(key), "").advise(message, help))
    }

    /// One key of `for`. Its values are added to `name`, which serves if the move is given none.
    fn choice(
        &mut self,
        names: &str,
        data: &Data,
        table: &KeyPath,
        name: &mut Vec<Piece>,
    ) -> Result<(Binding, Node)> {
        let strings =
            if matches!(data, Data::String(_)) { Strings::Expression } else { Strings::Text };
        let items = self.value(data, &table.join(names), strings)?.0.into_choices()?;
        let place = self.sources.key(table, names);
        let binding = self.checker.bind(&parse_pattern(place.source, names)?, items.of.at(0))?;
        let shown = match binding {
            Binding::Slot(slot) => Ok(Typed::new(Code::Slot(slot), items.of.at(0).clone(), place)?),
            Binding::Unpack(..) => {
                parse(place.source, &format!("({names})")).and_then(|all| self.checker.check(&all))
            }
        };
        // Names that are discarded with `_` cannot be shown.
        if let Ok(shown) = shown {
            name.extend([Piece::Text(format!(" {names}=").into()), Piece::Value(shown, None)]);
        }
        Ok((binding, items.node))
    }

    /// One key of `set`, and the name of its variable.
    fn assignment(
        &mut self,
        target: &str,
        data: &Data,
        table: &KeyPath,
    ) -> Result<(Assignment, String)> {
        let place = self.sources.key(table, target);
        let parsed = parse(place.source, target).map_err(|mistake| {
            match self.sources.written(mistake.details().place) {
                "," if !target.contains('[') => mistake
                    .help("give each its own key; `set = { a = \"b\", b = \"a\" }` swaps the two"),
                _ => mistake,
            }
        })?;
        let (checked, variable) = self.checker.target(&parsed)?;
        let (value, _) = self.value(data, &table.join(target), Strings::Expression)?;
        require_assignable(&checked.of, &value)?;
        Ok((Assignment { target: checked.node, value: value.node }, variable))
    }

    fn write_out(
        &mut self,
        schema: &Schema,
        choices: &[(Binding, Node)],
        expanded: &mut ExpandedMoves,
    ) -> Result<()> {
        let Some(((binding, items), inner)) = choices.split_first() else {
            self.count(1, schema, expanded)?;
            expanded.moves.extend(self.instantiate_move(schema)?);
            return Ok(());
        };
        let items = List::from(self.constant(items.clone())?);
        self.count(usize::from(items.len == 0), schema, expanded)?;
        if expanded.tried + items.len > MOVES {
            return self.count(items.len, schema, expanded);
        }
        for index in 0..items.len {
            self.checker.folder.choose(binding, items, index, schema.place)?;
            self.write_out(schema, inner, expanded)?;
        }
        Ok(())
    }

    fn count(&self, more: usize, schema: &Schema, expanded: &mut ExpandedMoves) -> Result<()> {
        expanded.tried += more;
        let message = if expanded.tried > MOVES {
            format!("there are more moves than the limit of {}", grouped(&MOVES))
        } else if self.operations > OPERATIONS {
            format!("the moves have more operations than the limit of {}", grouped(&OPERATIONS))
        } else {
            return Ok(());
        };
        Err(schema.place.advise(
            message,
            "every combination in `for` is a move: narrow the ranges, or compute a value in `let`",
        ))
    }

    /// The move for the current choices, unless its `when` can never hold.
    fn instantiate_move(&mut self, schema: &Schema) -> Result<Option<Move>> {
        let before = self.operations;
        for (slot, body) in &schema.lets {
            self.fold_let(*slot, Lifetime::Move, body.clone())?;
        }
        let when = self.rule(schema.when.clone())?.node;
        if when.constant() == Some(0) {
            return Ok(None);
        }
        let mut outcomes = schema.outcomes.clone();
        for Assignment { target, value, .. } in outcomes.iter_mut().flatten() {
            self.fold(target)?;
            let facts = self.fold(value)?;
            self.checker.folder.tabulate(value, facts);
            if let (Some(room), Some(given)) = (known_length(target), known_length(value))
                && room != given
            {
                return Err(wrong_length(room, given, value.place));
            }
        }
        let mut cost = schema.cost.clone();
        self.fold_quantity(&mut cost)?;
        let name = self.fold_template(&schema.name)?;
        let when = Rule { node: when, weight: self.operations - before };
        let mut outcomes = outcomes.into_iter().map(Vec::into_boxed_slice);
        let (set, other_outcomes) = (outcomes.next().unwrap_or_default(), outcomes.collect());
        Ok(Some(Move {
            when,
            set,
            other_outcomes,
            cost,
            name,
            needs_sorting: schema.needs_sorting,
        }))
    }
}

fn known_length(node: &Node) -> Option<usize> {
    match &node.code {
        Code::Constant(list) | Code::View(list) if node.is_list => Some(List::from(*list).len),
        Code::List(items) => Some(items.len()),
        _ => None,
    }
}

/// The value of a weight that is a plain number.
fn weight(context: &mut Context, amount: Amount) -> Result<Decimal, Error> {
    match context.number(amount) {
        weight if weight > Decimal::ZERO && weight < Decimal::INFINITY => Ok(weight),
        _ => Err(Error::new("a weight must be finite and above 0")),
    }
}
