//! Kinds of problem, and the registry that finds one by name.

use serde::de::DeserializeOwned;

use super::context::Context;
use super::instance::Instance;
use crate::input::error::Error;
use crate::input::suggest::normalized_name;
use crate::input::value::Value;

/// A kind of problem that a spec can name in `domain = "…"`. The crate's front page has an example.
pub trait Domain {
    /// What a spec gives as its `domain`.
    const NAME: &'static str;

    /// One line on what it is, for lists of domains.
    const SUMMARY: &'static str;

    /// A whole spec, with comments, that runs as it is.
    const TEMPLATE: &'static str;

    /// File extensions, without the dot, that may stand for a spec: `x.txt` is read as a spec of
    /// this domain with `file = "x.txt"`.
    const EXTENSIONS: &'static [&'static str] = &[];

    /// The file formats that it reads, by their names in `statewalk list formats`, the usual one
    /// first. Such a file may stand for a spec too. [`Context::format`] says which format a file has.
    const FORMATS: &'static [&'static str] = &[];

    /// The JSON Schema of `[problem]`, as JSON text. By default any table is valid.
    const SCHEMA: &'static str = r#"{ "type": "object" }"#;

    /// The keys of `[problem]`, as plain serde.
    ///
    /// Errors get their place without help. A struct refuses unknown keys and suggests a known
    /// one; an enum's variants ignore letter case, and `_` equals `-`. Serde's `untagged` and
    /// `flatten` lose all that: prefer [`OrList`](crate::OrList), [`Name`](crate::Name) and
    /// [`Amount`](crate::Amount), or a visitor.
    type Keys: DeserializeOwned;

    /// Checks the keys and builds the problem.
    ///
    /// # Errors
    ///
    /// Whatever is wrong with the keys, placed with [`Error::at`].
    fn load(keys: Self::Keys, context: &mut Context) -> Result<Instance, Error>;
}

/// A [`Domain`] as a registry holds it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DomainInfo {
    /// [`Domain::NAME`].
    pub name: &'static str,
    /// [`Domain::SUMMARY`].
    pub summary: &'static str,
    /// [`Domain::TEMPLATE`].
    pub template: &'static str,
    /// [`Domain::EXTENSIONS`].
    pub extensions: &'static [&'static str],
    /// [`Domain::FORMATS`].
    pub formats: &'static [&'static str],
    pub(crate) schema: &'static str,
    pub(crate) load: fn(&Value, &mut Context) -> Result<Instance, Error>,
}

/// The domains that a program knows.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    domains: Vec<DomainInfo>,
}

impl Registry {
    /// A registry with no domain.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a domain, in place of any that has its name.
    #[must_use]
    pub fn with<D: Domain>(mut self) -> Self {
        self.domains.retain(|domain| normalized_name(domain.name) != normalized_name(D::NAME));
        self.domains.push(DomainInfo {
            name: D::NAME,
            summary: D::SUMMARY,
            template: D::TEMPLATE,
            extensions: D::EXTENSIONS,
            formats: D::FORMATS,
            schema: D::SCHEMA,
            load: |problem, context| D::load(problem.read()?, context),
        });
        self
    }

    /// The domains, in the order in which they were added.
    pub fn domains(&self) -> &[DomainInfo] {
        &self.domains
    }

    /// The domain of this name, in any letter case.
    ///
    /// # Errors
    ///
    /// There is none; the error suggests one.
    pub fn find(&self, name: &str) -> Result<&DomainInfo, Error> {
        let found = self
            .domains
            .iter()
            .find(|domain| normalized_name(domain.name) == normalized_name(name));
        found.ok_or_else(|| {
            Error::new(format!("unknown domain `{name}`")).suggest(name, self.names())
        })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.domains.iter().map(|domain| domain.name)
    }

    /// The domain that reads files with this extension. If there are several, it is the last one added.
    pub(crate) fn for_extension(&self, extension: &str) -> Option<&DomainInfo> {
        let claims = |domain: &&DomainInfo| {
            domain.extensions.iter().any(|it| it.eq_ignore_ascii_case(extension))
        };
        self.domains.iter().rfind(claims)
    }

    /// The domain that reads this format. If there are several, it is the last one added.
    pub(crate) fn for_format(&self, name: &str) -> Option<&DomainInfo> {
        self.domains.iter().rfind(|domain| domain.formats.contains(&name))
    }
}
