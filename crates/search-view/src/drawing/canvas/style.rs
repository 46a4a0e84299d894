//! The palette. Meanings differ in lightness and in outline as well as in hue, so that they
//! survive colour blindness and a grey printer.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub [u8; 3]);

impl Colour {
    /// This colour with `percent` of `other` mixed in.
    pub(crate) fn mixed(self, other: Self, percent: u16) -> Self {
        Self([0, 1, 2].map(|channel| {
            let (own, added) = (u16::from(self.0[channel]), u16::from(other.0[channel]));
            u8::try_from((own * (100 - percent) + added * percent) / 100).unwrap_or(u8::MAX)
        }))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

pub(crate) const PAPER: Colour = Colour([0xff, 0xff, 0xff]);
pub(crate) const INK: Colour = Colour([0x1b, 0x1f, 0x27]);
pub(crate) const SOFT_INK: Colour = Colour([0x46, 0x4e, 0x5c]);
pub(crate) const FAINT_INK: Colour = Colour([0x76, 0x7c, 0x87]);
pub(crate) const RULE: Colour = Colour([0xb4, 0xba, 0xc4]);
pub(crate) const WALL: Colour = Colour([0x33, 0x3a, 0x47]);
pub(crate) const EARTH: Colour = Colour([0x4f, 0x5d, 0x1e]);
pub(crate) const SKY: Colour = Colour([0xa9, 0xd1, 0xef]);
pub(crate) const NAVY: Colour = Colour([0x14, 0x55, 0x85]);
pub(crate) const SAND: Colour = Colour([0xff, 0xf0, 0xa8]);
pub(crate) const OCHRE: Colour = Colour([0x85, 0x66, 0x00]);
pub(crate) const ORANGE: Colour = Colour([0xf2, 0x9a, 0x2e]);
pub(crate) const RUST: Colour = Colour([0xb8, 0x3a, 0x00]);
const MINT: Colour = Colour([0x7f, 0xcf, 0xa0]);
const PINE: Colour = Colour([0x0b, 0x52, 0x2e]);
pub(crate) const PLUM: Colour = Colour([0x6b, 0x2a, 0x8c]);
const MIST: Colour = Colour([0xf4, 0xf5, 0xf7]);

/// How a shape is filled and outlined.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paint {
    pub fill: Option<Colour>,
    pub stroke: Option<(Colour, f64)>,
    pub dashes: Option<&'static str>,
}

impl Paint {
    pub(crate) const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None, dashes: None }
    }

    pub(crate) const fn line(colour: Colour, width: f64) -> Self {
        Self { fill: None, stroke: Some((colour, width)), dashes: None }
    }

    pub(crate) const fn outlined(self, colour: Colour, width: f64) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    pub(crate) const fn dashed(self, dashes: &'static str) -> Self {
        Self { dashes: Some(dashes), ..self }
    }
}

pub(crate) const PLAIN_EDGE: Paint = Paint::line(FAINT_INK, 1.4);
pub(crate) const FAINT_EDGE: Paint = Paint::line(RULE, 1.2).dashed("3 4");
pub(crate) const MARKED_EDGE: Paint = Paint::line(NAVY, 3.0);
pub(crate) const PATH_EDGE: Paint = Paint::line(RUST, 4.0);

/// Where a node stands in the search at some moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Look {
    Unseen,
    /// Generated and not kept, or taken off OPEN without a visit.
    Dropped,
    Visited,
    /// In an AND-OR graph, it has a plan.
    Solved,
    Open,
    Current,
}

impl Look {
    pub(crate) const fn paint(self) -> Paint {
        match self {
            Self::Unseen => Paint::fill(PAPER).outlined(FAINT_INK, 1.2),
            Self::Dropped => Paint::fill(MIST).outlined(RULE, 1.0),
            Self::Visited => Paint::fill(SKY).outlined(NAVY, 1.4),
            Self::Solved => Paint::fill(MINT).outlined(PINE, 2.6),
            Self::Open => Paint::fill(SAND).outlined(OCHRE, 1.6).dashed("5 4"),
            Self::Current => Paint::fill(ORANGE).outlined(INK, 2.6),
        }
    }

    pub(crate) fn colour(self) -> Colour {
        self.paint().fill.unwrap_or(PAPER)
    }
}
