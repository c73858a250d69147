//! A border, before it meets a map.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use mapwright_source::__support::Findings;
use mapwright_source::{Diagnostic, DiskFiles, Error, Files, Source};

use crate::bands::plan::Plan;
use crate::bands::resolve::resolve;
use crate::limits::{Limits, MOST_WARNINGS};
use crate::origin::Origin;
use crate::parse::parse;
use crate::syntax::Element;
use crate::syntax::print::Spaced;

/// A valid border. It displays as one line of MBDL, which parses to an equal border.
///
/// ```
/// use mapwright_border::Border;
///
/// let border = Border::parse("(L(1 black) VS(3)) L(4 gold) $")?;
/// assert_eq!(border.to_string(), r#"(L(1,"black") VS(3)) L(4,"gold") $"#);
/// assert_eq!(border.layout(800.0, 600.0)?.extent(), 12.0);
/// # Ok::<(), mapwright_border::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Border {
    elements: Vec<Element>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) origin: Origin,
    pub(crate) plan: Plan,
    pub(crate) limits: Limits,
}

impl Border {
    /// Reads MBDL.
    ///
    /// # Errors
    ///
    /// The first fault in the text, with its line and column.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// Reads MBDL. The limits also hold for the border's layouts.
    ///
    /// # Errors
    ///
    /// As [`parse`](Self::parse), or `limit` if the text is too large, nests too deeply or has too
    /// many bands.
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        Self::read(source.into(), limits)
    }

    fn read(source: Source, limits: &Limits) -> Result<Self, Error> {
        limits.file_bytes().check(&source)?;
        let mut findings = Findings::per_code(MOST_WARNINGS);
        let (elements, origin) = parse(source, limits, &mut findings)?;
        let plan = resolve(&elements, &origin, limits, &mut findings)?;
        let warnings = findings.into_diagnostics();
        Ok(Self { elements, warnings, origin, plan, limits: limits.clone() })
    }

    /// Reads an MBDL file from the disk.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads an MBDL file from any store of files.
    ///
    /// # Errors
    ///
    /// `missing-file` or `unreadable-file`, or as [`parse_with`](Self::parse_with).
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        Self::read(limits.file_bytes().read(files, path.as_ref())?, limits)
    }

    /// A border built in Rust.
    ///
    /// # Errors
    ///
    /// The elements are held to the rules of the text form, and an error's place refers to that text.
    pub fn new(elements: impl Into<Vec<Element>>) -> Result<Self, Error> {
        Self::new_with(elements, &Limits::default())
    }

    /// A border built in Rust, within `limits`.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), or `limit`.
    pub fn new_with(elements: impl Into<Vec<Element>>, limits: &Limits) -> Result<Self, Error> {
        Self::parse_with(Spaced(&elements.into()).to_string(), limits)
    }

    /// The syntax tree.
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// What looked wrong, such as a save that is never recalled.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl PartialEq for Border {
    fn eq(&self, other: &Self) -> bool {
        self.elements == other.elements
    }
}

impl FromStr for Border {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}

impl fmt::Display for Border {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Spaced(&self.elements).fmt(f)
    }
}
