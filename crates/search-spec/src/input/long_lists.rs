//! Divides the long lists of a TOML document into pieces, so that they can be parsed one at a time.
//!
//! The parser holds all the tokens of its input at once, which for a list of edges takes 40 times the
//! size of the text. So it is given the document with spaces in place of the pieces, and then each
//! piece as a list of its own. No byte moves, and so every position stays right.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::lexer::TokenKind;

/// A piece ends at the first comma after this many bytes.
pub(super) const PIECE_BYTES: usize = 16 << 10;

/// Whole items of a list, each with its comma. The pieces of a list are its first items, with no gap.
pub(super) struct Piece {
    /// Where the list's opening bracket is.
    list: usize,
    pub(super) bytes: Range<usize>,
    tokens: usize,
    items: usize,
}

impl Piece {
    fn empty(list: usize, start: usize) -> Self {
        Self { list, bytes: start..start, tokens: 0, items: 0 }
    }
}

/// The pieces of a document, in order.
#[derive(Default)]
pub(super) struct Pieces(Vec<Piece>);

impl Pieces {
    /// Divides each list that is the value of a key, and is not inside another list.
    pub(super) fn of(text: &str, least_bytes: usize) -> Self {
        let (mut pieces, mut closings, mut follows_equals) = (Vec::new(), Vec::new(), false);
        // The piece that is not yet ended, and the number of brackets around its items.
        let mut open: Option<(Piece, usize)> = None;
        for token in toml_parser::Source::new(text).lex() {
            let (kind, span) = (token.kind(), token.span());
            match kind {
                TokenKind::LeftSquareBracket => closings.push(TokenKind::RightSquareBracket),
                TokenKind::LeftCurlyBracket => closings.push(TokenKind::RightCurlyBracket),
                _ => _ = closings.pop_if(|closing| *closing == kind),
            }
            match &mut open {
                None if follows_equals && kind == TokenKind::LeftSquareBracket => {
                    open = Some((Piece::empty(span.start(), span.end()), closings.len()));
                }
                None => {}
                Some((_, depth)) if closings.len() < *depth => open = None,
                Some((piece, depth)) => {
                    piece.tokens += 1;
                    if kind == TokenKind::Comma && closings.len() == *depth {
                        (piece.bytes.end, piece.items) = (span.end(), piece.items + 1);
                        if piece.bytes.len() >= least_bytes {
                            let next = Piece::empty(piece.list, span.end());
                            pieces.push(std::mem::replace(piece, next));
                        }
                    }
                }
            }
            if kind != TokenKind::Whitespace {
                follows_equals = kind == TokenKind::Equals;
            }
        }
        Self(pieces)
    }

    /// The document with spaces in place of the pieces.
    pub(super) fn blanked<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.0.is_empty() {
            return text.into();
        }
        let mut blanked = String::with_capacity(text.len());
        for Piece { bytes, .. } in &self.0 {
            blanked.push_str(&text[blanked.len()..bytes.start]);
            blanked.push_str(&" ".repeat(bytes.len()));
        }
        blanked.push_str(&text[blanked.len()..]);
        blanked.into()
    }

    /// The pieces of the list that begins at this byte.
    pub(super) fn of_list(&self, list: usize) -> impl Iterator<Item = &Piece> {
        let first = self.0.partition_point(|piece| piece.list < list);
        self.0[first..].iter().take_while(move |piece| piece.list == list)
    }
}

/// An estimate of the memory that parsing this text takes.
pub(crate) fn bytes_to_parse(text: &str) -> usize {
    const BYTES_PER_TOKEN: usize = 85;
    const BYTES_PER_ITEM: usize = 150;
    const COPIES_OF_TEXT: usize = 3;
    let Pieces(pieces) = Pieces::of(text, PIECE_BYTES);
    let in_pieces = pieces.iter().map(|piece| piece.tokens);
    let outside = toml_parser::Source::new(text).lex().count() - in_pieces.clone().sum::<usize>();
    let items: usize = pieces.iter().map(|piece| piece.items).sum();
    (outside + in_pieces.max().unwrap_or(0))
        .saturating_mul(BYTES_PER_TOKEN)
        .saturating_add(items.saturating_mul(BYTES_PER_ITEM))
        .saturating_add(text.len() * COPIES_OF_TEXT)
}
