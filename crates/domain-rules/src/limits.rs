//! What a puzzle may ask for. Specs come from anyone, so nothing here is unbounded.

/// How deep an expression may be, counting the `let` names that it goes through. The parser, the
/// checker and the machine recurse this far.
pub(crate) const NESTING: usize = 200;

/// How many lists and tuples may make up the type of one value.
pub(crate) const TYPE_SIZE: usize = 1_000;

/// How many integers and booleans a state may hold.
pub(crate) const CELLS: usize = 10_000;

/// How many moves there may be after every `for` is expanded.
pub(crate) const MOVES: usize = 100_000;

/// How many operations those moves may contain between them.
pub(crate) const OPERATIONS: u64 = 4_000_000;

/// How many steps one expression, or one move, may take in one state.
pub(crate) const STEPS: u64 = 10_000_000;

/// How many steps a `label` or a `name` may take. The limit on time and Ctrl-C are checked only
/// between two of them.
pub(crate) const TEXT_STEPS: u64 = 500_000;

/// How many steps the constant parts of all expressions may take while loading.
pub(crate) const LOADING_STEPS: u64 = 30_000_000;

/// How many bytes the constants may read from files. Reading that much is within [`STEPS`].
pub(crate) const FILE_BYTES: usize = 4_000_000;

/// A number as the messages print it: `10,000`.
pub(crate) fn grouped(number: &impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
