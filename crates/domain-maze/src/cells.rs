//! The cells of a written maze, before their meaning is known.

use std::collections::HashMap;

use search_core::Decimal;

use crate::watch::Watch;
use crate::{Error, Position};

/// What is written in one or more cells: a character, a number or a word.
pub(crate) struct Symbol {
    pub(crate) name: String,
    /// The number of cells that have it.
    pub(crate) count: usize,
    /// The first of those cells.
    pub(crate) first: Position,
}

/// Rows of symbols, which may differ in length.
#[derive(Default)]
pub(crate) struct Cells {
    /// In order of first appearance.
    pub(crate) symbols: Vec<Symbol>,
    /// The length of the longest row.
    pub(crate) columns: usize,
    /// The index in `symbols` of each cell, row by row.
    indices: Vec<u16>,
    row_ends: Vec<usize>,
}

impl Cells {
    pub(crate) fn read<'a>(
        rows: impl Iterator<Item = impl Iterator<Item = &'a str>>,
        watch: &Watch<'_>,
    ) -> Result<Self, Error> {
        let mut cells = Self::default();
        let mut by_name = HashMap::new();
        let mut by_text = HashMap::new();
        // Nearly all cells are one byte long, and this is much faster than hashing them.
        let mut by_byte = [None; 256];
        for (row, texts) in rows.take_while(|_| watch.allows(1)).enumerate() {
            for (column, text) in texts.take_while(|_| watch.allows(1)).enumerate() {
                let known = match *text.as_bytes() {
                    [byte] => &mut by_byte[usize::from(byte)],
                    _ => by_text.entry(text).or_insert(None),
                };
                let index = if let Some(index) = *known {
                    index
                } else {
                    let name = symbol_name(text);
                    let index = *by_name.entry(name.clone()).or_insert_with(|| {
                        cells.symbols.push(Symbol { name, count: 0, first: (row, column) });
                        cells.symbols.len() - 1
                    });
                    *known.insert(u16::try_from(index).map_err(|_| Error::TooManyTerrains)?)
                };
                cells.symbols[usize::from(index)].count += 1;
                cells.indices.push(index);
                cells.columns = cells.columns.max(column + 1);
            }
            cells.row_ends.push(cells.indices.len());
        }
        Ok(cells)
    }

    #[cfg(feature = "spec")]
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.indices[..]) + size_of_val(&self.row_ends[..])
    }

    pub(crate) fn rows(&self) -> usize {
        self.row_ends.len()
    }

    /// The index in `symbols` of each cell of a row. It is empty below the last row.
    pub(crate) fn row(&self, row: usize) -> &[u16] {
        let Some(&end) = self.row_ends.get(row) else { return &[] };
        &self.indices[row.checked_sub(1).map_or(0, |above| self.row_ends[above])..end]
    }

    /// The name of the symbol in a cell, unless the cell is missing.
    #[cfg(feature = "spec")]
    pub(crate) fn get(&self, (row, column): Position) -> Option<&str> {
        self.row(row).get(column).map(|&index| self.symbols[usize::from(index)].name.as_str())
    }

    /// The cells that have any of these characters, row by row.
    pub(crate) fn find(&self, characters: &[char]) -> impl Iterator<Item = Position> + use<'_> {
        let is_wanted =
            |symbol: &Symbol| symbol.name.parse().is_ok_and(|it| characters.contains(&it));
        let wanted = self.symbols.iter().filter(|symbol| is_wanted(symbol));
        let count = wanted.clone().map(|symbol| symbol.count).sum();
        let top = wanted.map(|symbol| symbol.first.0).min().unwrap_or(0);
        let is_wanted: Vec<bool> = self.symbols.iter().map(is_wanted).collect();
        (top..self.rows())
            .flat_map(|row| self.row(row).iter().enumerate().map(move |(at, &it)| ((row, at), it)))
            .filter(move |&(_, index)| is_wanted[usize::from(index)])
            .map(|(position, _)| position)
            .take(count)
    }
}

/// One name for all ways to write the same thing, such as `1`, `1.0`, `'1'` and `True`.
pub(crate) fn symbol_name(text: &str) -> String {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = inside('"').or_else(|| inside('\'')).unwrap_or(text);
    match text.to_ascii_lowercase().as_str() {
        "" => " ".to_owned(),
        "false" => "0".to_owned(),
        "true" => "1".to_owned(),
        "inf" | "infinity" | "np.inf" | "math.inf" | "float('inf')" | "float(\"inf\")" => {
            "inf".to_owned()
        }
        _ => text.parse::<Decimal>().map_or_else(|_| text.to_owned(), |number| number.to_string()),
    }
}
