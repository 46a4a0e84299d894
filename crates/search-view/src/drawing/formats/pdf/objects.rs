//! Numbering, naming and compressing the objects of a PDF.

use pdf_writer::{Pdf, Ref};
use search_spec::Error;

/// A file, and the last number that it gave to an object.
pub(super) struct Writer {
    pub(super) pdf: Pdf,
    pub(super) last: Ref,
}

impl Writer {
    pub(super) fn next_id(&mut self) -> Ref {
        self.last = self.last.next();
        self.last
    }
}

/// What a page calls an object among its resources.
pub(super) fn name(id: Ref) -> String {
    format!("R{}", id.get())
}

pub(super) fn compressed(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 4)
}

pub(super) fn failed(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the PDF cannot be made: {why}")).help("choose another format")
}
