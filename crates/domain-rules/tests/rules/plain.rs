//! Expressions as trees, and what Python's manual says that they mean, with no thought of speed.

use std::fmt;

use itertools::Itertools;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Value {
    /// A boolean too, as 0 or 1.
    Number(i64),
    List(Vec<i64>),
}

#[derive(Clone, Debug)]
pub(crate) enum Tree {
    Number(i64),
    Name(String),
    List(Vec<Tree>),
    Prefix(&'static str, Box<Tree>),
    Infix(&'static str, Box<[Tree; 2]>),
    Chain(Box<Tree>, Vec<(&'static str, Tree)>),
    /// The value if true, the condition, the value if false.
    Conditional(Box<[Tree; 3]>),
    Index(Box<[Tree; 2]>),
    Slice(Box<[Tree; 3]>),
    Call(&'static str, Vec<Tree>),
    /// A function (or none, for a list), a name, and the element, the items and the condition.
    Loop(&'static str, String, Box<[Tree; 3]>),
}

/// The words that the error message must contain.
pub(crate) type Failure = &'static str;
pub(crate) type Names = Vec<(String, Value)>;

impl Tree {
    pub(crate) fn value(&self, names: &Names) -> Result<Value, Failure> {
        Ok(match self {
            Self::Number(number) => Value::Number(*number),
            Self::Name(name) => names.iter().find(|known| known.0 == *name).unwrap().1.clone(),
            Self::List(items) => Value::List(items.iter().map(|x| x.number(names)).try_collect()?),
            Self::Prefix("not ", operand) => Value::Number((operand.number(names)? == 0).into()),
            Self::Prefix(_, operand) => narrow(-i128::from(operand.number(names)?))?,
            Self::Infix(operator, pair) => match (*operator, pair[0].value(names)?) {
                ("and", left @ Value::Number(0)) => left,
                ("or", left) if left != Value::Number(0) => left,
                ("and" | "or", _) => pair[1].value(names)?,
                (_, Value::List(left)) => Value::List([left, pair[1].list(names)?].concat()),
                (_, Value::Number(left)) => arithmetic(operator, left, pair[1].number(names)?)?,
            },
            Self::Chain(first, rest) => {
                let mut left = first.value(names)?;
                for (relation, right) in rest {
                    let right = right.value(names)?;
                    if !holds(relation, &left, &right) {
                        return Ok(Value::Number(0));
                    }
                    left = right;
                }
                Value::Number(1)
            }
            Self::Conditional(parts) => {
                parts[if parts[1].number(names)? == 0 { 2 } else { 0 }].value(names)?
            }
            Self::Index(pair) => {
                let list = pair[0].list(names)?;
                let index = usize::try_from(pair[1].number(names)?).ok();
                Value::Number(*index.and_then(|index| list.get(index)).ok_or("out of range")?)
            }
            Self::Slice(parts) => {
                let list = parts[0].list(names)?;
                let len = i64::try_from(list.len()).unwrap();
                let bound =
                    |tree: &Self| tree.number(names).map(|n| if n < 0 { n + len } else { n });
                let kept = bound(&parts[1])?..bound(&parts[2])?;
                Value::List((0..).zip(list).filter(|x| kept.contains(&x.0)).map(|x| x.1).collect())
            }
            Self::Call(function, arguments) => match &arguments[..] {
                [one] if *function == "abs" => narrow(i128::from(one.number(names)?).abs())?,
                [one] => gather(function, one.list(names)?.into_iter().map(Ok))?,
                several => gather(function, several.iter().map(|x| x.number(names)))?,
            },
            Self::Loop(function, name, parts) => {
                let element = |item| {
                    let names = [names.clone(), vec![(name.clone(), Value::Number(item))]].concat();
                    (parts[2].number(&names)? != 0).then(|| parts[0].number(&names)).transpose()
                };
                let items = parts[1].list(names)?.into_iter();
                gather(function, items.filter_map(|item| element(item).transpose()))?
            }
        })
    }

    fn number(&self, names: &Names) -> Result<i64, Failure> {
        let Value::Number(number) = self.value(names)? else { panic!("{self} is no number") };
        Ok(number)
    }

    fn list(&self, names: &Names) -> Result<Vec<i64>, Failure> {
        let Value::List(list) = self.value(names)? else { panic!("{self} is no list") };
        Ok(list)
    }

    /// Its row in Python's table of precedence.
    fn level(&self) -> u8 {
        match self {
            Self::Conditional(_) => 0,
            Self::Infix("or", _) => 1,
            Self::Infix("and", _) => 2,
            Self::Prefix("not ", _) => 3,
            Self::Chain(..) => 4,
            Self::Infix("+" | "-", _) => 5,
            Self::Infix(..) => 6,
            Self::Prefix(..) | Self::Number(..0) => 7,
            _ => 8,
        }
    }

    /// As an operand at `level`: in brackets only if it must be.
    fn at(&self, level: u8) -> String {
        if self.level() < level { format!("({self})") } else { self.to_string() }
    }
}

fn narrow(exact: i128) -> Result<Value, Failure> {
    i64::try_from(exact).map(Value::Number).or(Err("overflow"))
}

fn arithmetic(operator: &str, left: i64, right: i64) -> Result<Value, Failure> {
    let (left, right) = (i128::from(left), i128::from(right));
    let floor = || (left * right.signum()).div_euclid(right.abs());
    narrow(match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        _ if right == 0 => return Err("division by zero"),
        "//" => floor(),
        _ => left - right * floor(),
    })
}

fn holds(relation: &str, left: &Value, right: &Value) -> bool {
    match (relation, left, right) {
        ("in", Value::Number(item), Value::List(list)) => list.contains(item),
        ("not in", Value::Number(item), Value::List(list)) => !list.contains(item),
        ("==", ..) => left == right,
        ("!=", ..) => left != right,
        ("<", ..) => left < right,
        ("<=", ..) => left <= right,
        (">", ..) => left > right,
        _ => left >= right,
    }
}

fn gather(
    function: &str,
    items: impl Iterator<Item = Result<i64, Failure>>,
) -> Result<Value, Failure> {
    let mut list = Vec::new();
    for item in items {
        list.push(item?);
        match (function, item?) {
            ("any", item) if item != 0 => return Ok(Value::Number(1)),
            ("all", 0) => return Ok(Value::Number(0)),
            ("sum", _) => drop(narrow(list.iter().copied().map(i128::from).sum())?),
            _ => {}
        }
    }
    Ok(match function {
        "any" => Value::Number(0),
        "all" => Value::Number(1),
        "sum" => Value::Number(list.iter().sum()),
        "len" => Value::Number(list.len().try_into().unwrap()),
        "min" => Value::Number(list.into_iter().min().ok_or("no items")?),
        "max" => Value::Number(list.into_iter().max().ok_or("no items")?),
        "range" if list[2] == 0 => return Err("step of zero"),
        "range" => {
            let numbers = (0..).map(|count| list[0] + count * list[2]);
            Value::List(numbers.take_while(|number| (list[1] - number) * list[2] > 0).collect())
        }
        "sorted" => Value::List(list.into_iter().sorted().collect()),
        _ => Value::List(list),
    })
}

impl fmt::Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = self.level();
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Name(name) => write!(out, "{name}"),
            Self::List(items) => write!(out, "[{}]", items.iter().format(", ")),
            Self::Prefix(operator, operand) => write!(out, "{operator}{}", operand.at(level)),
            Self::Infix(operator, pair) => {
                write!(out, "{} {operator} {}", pair[0].at(level), pair[1].at(level + 1))
            }
            Self::Chain(first, rest) => {
                let rest =
                    rest.iter().map(|(relation, right)| format!("{relation} {}", right.at(5)));
                write!(out, "{} {}", first.at(5), rest.format(" "))
            }
            Self::Conditional(parts) => {
                write!(out, "{} if {} else {}", parts[0].at(1), parts[1].at(1), parts[2])
            }
            Self::Index(pair) => write!(out, "{}[{}]", pair[0].at(8), pair[1]),
            Self::Slice(parts) => write!(out, "{}[{}:{}]", parts[0].at(8), parts[1], parts[2]),
            Self::Call(function, all) => write!(out, "{function}({})", all.iter().format(", ")),
            Self::Loop(function, name, parts) => {
                let body =
                    format!("{} for {name} in {} if {}", parts[0], parts[1].at(1), parts[2].at(1));
                if function.is_empty() {
                    write!(out, "[{body}]")
                } else {
                    write!(out, "{function}({body})")
                }
            }
        }
    }
}
