//! Points and rectangles, in pixels, with y downward.

use std::fmt;
use std::ops::{Add, Mul, Sub};

/// A count as a length.
#[expect(clippy::cast_precision_loss, reason = "what is drawn is counted far below 2^53")]
pub(crate) fn real(count: usize) -> f64 {
    count as f64
}

/// A length as SVG shows it: to a tenth of a pixel, and never `-0`.
pub(crate) fn rounded(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

/// A position, a direction or a size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(crate) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Uses `sqrt`, which unlike `hypot` gives the same bits on every platform.
    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction at length 1; to the right if there is none.
    pub(crate) fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-9 { self * (1.0 / length) } else { point(1.0, 0.0) }
    }

    /// Turned by a right angle.
    pub(crate) fn across(self) -> Self {
        point(-self.y, self.x)
    }

    pub(crate) fn transposed(self) -> Self {
        point(self.y, self.x)
    }

    /// The point that is `share` of the way to `other`.
    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", rounded(self.x), rounded(self.y))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub centre: Point,
    pub size: Point,
}

impl Rect {
    pub(crate) fn new(centre: Point, size: Point) -> Self {
        Self { centre, size }
    }

    pub(crate) fn from_corner(top_left: Point, size: Point) -> Self {
        Self::new(top_left + size * 0.5, size)
    }

    /// The smallest rectangle around all of `rects`.
    pub(crate) fn around(rects: impl IntoIterator<Item = Self>) -> Self {
        rects.into_iter().reduce(Self::union).unwrap_or_default()
    }

    pub(crate) fn around_points(points: &[Point]) -> Self {
        Self::around(points.iter().map(|&at| Self::new(at, Point::default())))
    }

    pub(crate) fn top_left(self) -> Point {
        self.centre - self.size * 0.5
    }

    pub(crate) fn bottom_right(self) -> Point {
        self.centre + self.size * 0.5
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self::new(self.centre, self.size + point(margin, margin) * 2.0)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (a, b) = (self.top_left(), other.top_left());
        let (c, d) = (self.bottom_right(), other.bottom_right());
        let top_left = point(a.x.min(b.x), a.y.min(b.y));
        Self::from_corner(top_left, point(c.x.max(d.x), c.y.max(d.y)) - top_left)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let (apart, reach) = (self.centre - other.centre, (self.size + other.size) * 0.5);
        apart.x.abs() < reach.x && apart.y.abs() < reach.y
    }

    /// Whether `at` is inside, once the corners are rounded by `radius`.
    pub(crate) fn contains(self, at: Point, radius: f64) -> bool {
        let apart = at - self.centre;
        let beyond = |apart: f64, size: f64| (apart.abs() - size / 2.0 + radius).max(0.0);
        point(beyond(apart.x, self.size.x), beyond(apart.y, self.size.y)).length() <= radius
    }
}

/// The points, scaled so that no coordinate is beyond 1 and sums of them cannot overflow.
pub(crate) fn normalised(points: &[Point]) -> Vec<Point> {
    let largest = points.iter().map(|at| at.x.abs().max(at.y.abs())).fold(1e-300, f64::max);
    points.iter().map(|&at| at * (1.0 / largest)).collect()
}

/// How far a size is from the shape of a slide: 1 when it is that shape, more otherwise.
pub(crate) fn shape_penalty(size: Point) -> f64 {
    let ratio = size.x.max(1.0) / size.y.max(1.0) / 1.5;
    ratio.max(1.0 / ratio)
}
