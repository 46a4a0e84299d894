//! The path of keys from `[problem]` to one of its values.

/// The keys and list positions that lead from `[problem]` to a value, for [`Error::at`].
///
/// A single key converts to one; [`path!`] writes a longer one.
///
/// [`Error::at`]: crate::Error::at
/// [`path!`]: crate::path
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyPath(pub(crate) Vec<Segment>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Segment {
    Key(String),
    Index(usize),
}

impl KeyPath {
    /// This path, followed by a key, a position in a list (from 0) or another path.
    #[must_use]
    pub fn join(&self, rest: impl Into<Self>) -> Self {
        Self([self.0.as_slice(), &rest.into().0].concat())
    }
}

impl From<&str> for KeyPath {
    fn from(key: &str) -> Self {
        Self(vec![Segment::Key(key.to_owned())])
    }
}

impl From<&String> for KeyPath {
    fn from(key: &String) -> Self {
        key.as_str().into()
    }
}

impl From<usize> for KeyPath {
    fn from(index: usize) -> Self {
        Self(vec![Segment::Index(index)])
    }
}

impl From<&KeyPath> for KeyPath {
    fn from(path: &KeyPath) -> Self {
        path.clone()
    }
}

/// Writes a [`KeyPath`] from keys and list positions.
///
/// ```
/// use search_spec::{KeyPath, path};
///
/// assert_eq!(path!["edges", 3, 2], KeyPath::from("edges").join(3).join(2));
/// ```
#[macro_export]
macro_rules! path {
    ($($segment:expr),* $(,)?) => {
        $crate::KeyPath::default()$(.join($segment))*
    };
}
