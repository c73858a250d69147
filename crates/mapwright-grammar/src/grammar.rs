//! A loaded grammar.

use std::path::Path;

use mapwright_source::{Diagnostic, DiskFiles, Error, Files, Source};

use crate::host::Host;
use crate::limits::Limits;
use crate::program::Program;
use crate::report::Report;
use crate::{compile, syntax, tracery};

/// A compiled grammar. It is `Send + Sync`: share one, and give each thread its own
/// [`Expander`](crate::Expander).
///
/// ```
/// use mapwright_grammar::Grammar;
///
/// let grammar = Grammar::parse("<start> => <tree> Wood\n<tree> => Ash | <elm>")?;
/// assert_eq!(grammar.rule_names().collect::<Vec<_>>(), ["<start>", "<tree>"]);
/// assert_eq!(grammar.warnings()[0].message(), "<elm> is not defined");
/// # Ok::<(), mapwright_grammar::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grammar {
    pub(crate) source: Source,
    pub(crate) program: Program,
    pub(crate) limits: Limits,
    warnings: Vec<Diagnostic>,
}

impl Grammar {
    /// Compiles the text of a grammar, in our own notation or as Tracery's JSON.
    ///
    /// # Errors
    ///
    /// Each rule that cannot be read, bad weight and unknown function, with its line and column.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// Compiles the text of a grammar. The limits also hold for its expansions.
    ///
    /// # Errors
    ///
    /// As [`parse`](Self::parse), or `limit` if the text is too large or nests too deeply.
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        Self::compile(source, &Host::default(), limits)
    }

    /// Reads a grammar from the disk.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a grammar from any store of files.
    ///
    /// # Errors
    ///
    /// `missing-file` or `unreadable-file`, or as [`parse_with`](Self::parse_with).
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        Self::parse_with(limits.read(files, path)?, limits)
    }

    /// Compiles a grammar that may use the functions and values of `host`.
    ///
    /// [`Limits::read`] gives the [`Source`] of a file.
    ///
    /// # Errors
    ///
    /// As [`parse_with`](Self::parse_with).
    pub fn compile(source: impl Into<Source>, host: &Host, limits: &Limits) -> Result<Self, Error> {
        Self::compile_source(source.into(), host, limits)
    }

    fn compile_source(source: Source, host: &Host, limits: &Limits) -> Result<Self, Error> {
        limits.file_bytes().check(&source)?;
        let mut report = Report::new(&source);
        let script = if tracery::is_tracery(source.text()) {
            tracery::parse(host, limits, &mut report)
        } else {
            syntax::rules::parse(host, limits, &mut report)
        };
        let program = compile::compile(&script, host, &mut report);
        let warnings = report.finish()?;
        Ok(Self { source, program, limits: limits.clone(), warnings })
    }

    /// What looked wrong on loading, such as an undefined reference or a rule that never finishes.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The names of the rules, as `<name>` or `$name`, in the order of their first definition.
    /// The [values of the host](Host::value) that the grammar uses come last.
    pub fn rule_names(&self) -> impl Iterator<Item = &str> {
        self.program.defined_names()
    }
}
