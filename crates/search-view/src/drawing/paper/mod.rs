//! Pages of A4 with text, a picture and room to write, as PDF, LaTeX or HTML.
//!
//! `layout.rs` measures a page and decides how large its text and its picture are. All three formats
//! follow that decision, so that they break pages alike.

mod html;
mod latex;
mod layout;
mod parts;
#[cfg(feature = "pdf")]
mod pdf;

use search_spec::internal::Statement;
use search_spec::{Error, Instance, SearchSpec};

use crate::drawing::formats::frame::{Frame, Framed};
use crate::drawing::views::problem;
pub use html::html;
pub use latex::latex;
pub use parts::{Blank, Page, Part};
#[cfg(feature = "pdf")]
pub use pdf::pdf;

/// The problem alone, if it has a picture. No search is run.
///
/// # Errors
///
/// It is too large for a page.
pub fn problem_picture(
    instance: &Instance,
    statement: &Statement,
    searches: &[SearchSpec],
) -> Result<Option<Framed>, Error> {
    Ok(problem::draw(instance, statement, searches)?.map(|scene| Frame::default().around(&scene)))
}
