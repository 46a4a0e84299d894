//! What `domain = "pancakes"` means in a spec.

use search_spec::picture::{Board, Boards, Picture};
use search_spec::{Context, Domain, Error, Instance, path};

use crate::puzzle::Pancakes;

/// The keys of `[problem]`.
#[derive(serde::Deserialize)]
pub(crate) struct PancakeKeys {
    stack: Vec<u8>,
}

impl Domain for Pancakes {
    const NAME: &str = "pancakes";
    const SUMMARY: &str = "sort a stack of pancakes by turning over its top";
    const TEMPLATE: &str = include_str!("stack.toml");

    type Keys = PancakeKeys;

    fn load(PancakeKeys { stack }: PancakeKeys, _: &mut Context) -> Result<Instance, Error> {
        let count = stack.len();
        for (index, &size) in stack.iter().enumerate() {
            if !(1..=count).contains(&size.into()) || stack[..index].contains(&size) {
                return Err(Error::new(format!("a pancake of size {size} does not fit here"))
                    .at(path!["stack", index])
                    .help(format!("give each size from 1 to {count} once")));
            }
        }
        let column = |label: &str| Some(Board::new(label.split('-').map(|size| [size])));
        let picture = move || Picture::Boards(Boards::new(column));
        Ok(Instance::problem(Self(stack)).with_picture(picture))
    }
}
