//! A loaded grammar.

use std::path::Path;

use crate::findings::Findings;
use crate::program::Program;
use crate::{
    Diagnostic, DiskFiles, Error, Expander, Files, Host, Limits, Options, Source, compile, syntax,
};

/// A compiled grammar. It is `Send + Sync`: share one, and give each thread its own [`Expander`].
#[derive(Clone, Debug)]
pub struct Grammar {
    pub(crate) source: Source,
    pub(crate) program: Program,
    pub(crate) limits: Limits,
    warnings: Vec<Diagnostic>,
}

impl Grammar {
    /// Compiles the text of a grammar.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// Compiles the text of a grammar. The limits also hold for its expansions.
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        Self::compile(source, &Host::default(), limits)
    }

    /// Reads a grammar from the disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a grammar from any store of files.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        Self::parse_with(limits.read(files, path)?, limits)
    }

    /// Compiles a grammar that may use the functions and values of `host`.
    ///
    /// [`Limits::read`] gives the [`Source`] of a file.
    pub fn compile(source: impl Into<Source>, host: &Host, limits: &Limits) -> Result<Self, Error> {
        let source = source.into();
        limits.check_size(&source)?;
        let mut findings = Findings::new(&source);
        let rules = syntax::parse(source.text(), limits, &mut findings);
        let program = compile::compile(&rules, host, &mut findings);
        let warnings = findings.finish()?;
        Ok(Self { source, program, limits: limits.clone(), warnings })
    }

    /// What looked wrong on loading, such as an undefined reference or a rule that never finishes.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The names of the rules, as `<name>` or `$name`, in the order of their first definition.
    /// The [values of the host](Host::value) that the grammar uses come last.
    pub fn rule_names(&self) -> impl Iterator<Item = &str> {
        self.program.rules.iter().filter(|rule| rule.is_defined()).map(|rule| rule.name.as_str())
    }

    /// One expansion of `<start>`. For many, or for another rule, use [`expander`](Self::expander).
    pub fn expand(&self, seed: u64) -> Result<String, Error> {
        self.expander(&Options::default().seed(seed))?.expand()
    }

    /// A source of expansions. Fails if the start rule does not exist.
    pub fn expander(&self, options: &Options) -> Result<Expander<'_>, Error> {
        Expander::new(self, options)
    }
}
