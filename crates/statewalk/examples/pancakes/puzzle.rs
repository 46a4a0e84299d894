//! Sorting a stack of pancakes with a spatula.

use search_core::Problem;

/// The sizes of the pancakes from the top down: each of 1 to n, once.
pub(crate) struct Pancakes(pub(crate) Vec<u8>);

impl Problem for Pancakes {
    type State = Vec<u8>;
    /// How many pancakes are turned over.
    type Action = usize;
    type Cost = usize;

    fn start(&self) -> Vec<u8> {
        self.0.clone()
    }

    fn is_goal(&self, stack: &Vec<u8>) -> bool {
        stack.is_sorted()
    }

    fn successors(&self, stack: &Vec<u8>, mut emit: impl FnMut(usize, Vec<u8>, usize)) {
        for count in 2..=stack.len() {
            let mut flipped = stack.clone();
            flipped[..count].reverse();
            emit(count, flipped, 1);
        }
    }

    // The rest is optional.

    /// Neighbours whose sizes are not adjacent must be separated. A flip separates only one pair.
    fn heuristic(&self, stack: &Vec<u8>) -> usize {
        stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count()
    }

    fn label(&self, stack: &Vec<u8>) -> String {
        stack.iter().map(u8::to_string).collect::<Vec<_>>().join("-")
    }

    fn action_label(&self, _: &Vec<u8>, count: &usize) -> String {
        format!("flip {count}")
    }

    fn heap_bytes(&self, stack: &Vec<u8>) -> usize {
        stack.capacity()
    }
}

#[test]
fn the_puzzle_keeps_its_promises() {
    // Five pancakes can lie in 5! = 120 ways.
    assert_eq!(search_core::check(&Pancakes(vec![3, 1, 5, 2, 4]), 1000), Ok(120));
}
