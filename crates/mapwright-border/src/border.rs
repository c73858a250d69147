//! A border, before it meets a map.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::limits::raised_by;
use crate::origin::Origin;
use crate::resolve::{Plan, resolve};
use crate::syntax::{Element, Spaced};
use crate::{
    Diagnostic, DiskFiles, Error, Files, Generator, Layout, Limits, Options, Source, parse,
};

/// A valid border. It displays as one line of MBDL, which parses to an equal border.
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
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// Reads MBDL. The limits also hold for the border's layouts.
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        let source = source.into();
        if source.text().len() as u64 > limits.max_file_bytes {
            let message =
                format!("the border is over the limit of {} bytes", limits.max_file_bytes);
            let problem = Diagnostic::error("limit", message).with_file(source.path());
            return Err(raised_by(problem, "max_file_bytes").into());
        }
        let mut warnings = Vec::new();
        let (elements, origin) = parse::parse(source, limits, &mut warnings)?;
        let plan = resolve(&elements, &origin, limits, &mut warnings)?;
        Ok(Self { elements, warnings, origin, plan, limits: limits.clone() })
    }

    /// Reads an MBDL file from the disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads an MBDL file from any store of files.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        match Source::read(files, path, limits.max_file_bytes) {
            Ok(source) => Self::parse_with(source, limits),
            Err(error) if error.code() == "limit" => {
                Err(error.map_diagnostics(|found| raised_by(found, "max_file_bytes")))
            }
            Err(error) => Err(error),
        }
    }

    /// A border built in Rust. It is held to the rules of the text form, and an error's place
    /// refers to that text.
    pub fn new(elements: impl Into<Vec<Element>>) -> Result<Self, Error> {
        Self::new_with(elements, &Limits::default())
    }

    /// A border built in Rust, within `limits`.
    pub fn new_with(elements: impl Into<Vec<Element>>, limits: &Limits) -> Result<Self, Error> {
        Self::parse_with(Spaced(&elements.into()).to_string(), limits)
    }

    /// A border from the built-in grammar, in colours of its choice. A [`Generator`] offers more.
    pub fn generate(seed: u64) -> Result<Self, Error> {
        Generator::built_in().generate(&Options::default().seed(seed))
    }

    /// The syntax tree.
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// What looked wrong, such as a save that is never recalled.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Fits the border around a map that reaches from (0, 0) to (`width`, `height`).
    ///
    /// The error's code is `does-not-fit` if the map is too small for a notch, a knot or a band
    /// that lies on the map.
    pub fn layout(&self, width: f64, height: f64) -> Result<Layout, Error> {
        self.layout_scaled(width, height, 1.0)
    }

    /// As [`layout`](Self::layout), with every size in the border multiplied by `scale`.
    ///
    /// [`suggested_scale`](crate::suggested_scale) gives one that suits the map.
    pub fn layout_scaled(&self, width: f64, height: f64, scale: f64) -> Result<Layout, Error> {
        Layout::new(self, width, height, scale)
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
