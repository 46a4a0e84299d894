//! Errors in a puzzle, and their locations.

/// A range of bytes in one of the puzzle's texts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// Which text: an index into the puzzle's `Sources`.
    pub(crate) source: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Place {
    pub(crate) fn new(source: u32, range: std::ops::Range<usize>) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { source, start: narrow(range.start), end: narrow(range.end) }
    }

    /// From the start of this place to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    #[cold]
    pub(crate) fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake(Box::new(Details {
            place: self,
            message: message.into(),
            help: None,
            names: Vec::new(),
            missing: None,
        }))
    }

    /// A mistake together with advice on how to fix it.
    #[cold]
    pub(crate) fn advise(self, message: impl Into<String>, help: impl Into<String>) -> Mistake {
        self.mistake(message).help(help.into().as_str())
    }
}

/// Boxed, so that the machine returns its results in registers.
#[derive(Debug)]
pub(crate) struct Mistake(Box<Details>);

#[derive(Debug)]
pub(crate) struct Details {
    pub(crate) place: Place,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    /// If the place holds an unknown name, the names that would be valid there.
    pub(crate) names: Vec<String>,
    pub(crate) missing: Option<Missing>,
}

/// Why a name could not be looked up. The loader knows more of the cause than the checker does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Missing {
    Unknown,
    /// It needs the state, which is not yet laid out.
    Pending,
}

impl Mistake {
    pub(crate) fn details(&self) -> &Details {
        &self.0
    }

    pub(crate) fn help<'a>(mut self, help: impl Into<Option<&'a str>>) -> Self {
        self.0.help = help.into().map(str::to_owned);
        self
    }

    pub(crate) fn reworded(mut self, message: String) -> Self {
        self.0.message = message;
        self
    }

    pub(crate) fn because(mut self, missing: Missing) -> Self {
        self.0.missing = Some(missing);
        self
    }

    pub(crate) fn among(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.0.names = names.into_iter().map(Into::into).collect();
        self
    }
}

pub(crate) type Result<T, E = Mistake> = std::result::Result<T, E>;
