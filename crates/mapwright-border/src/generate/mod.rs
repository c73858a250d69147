//! Borders from a grammar.

mod accents;
pub(crate) mod options;

use std::path::Path;
use std::sync::LazyLock;

use mapwright_grammar::{Grammar, Host, Value};
use mapwright_source::{Diagnostic, DiskFiles, Error, Files, Source};

use crate::border::Border;
use crate::colour::{self, Colour};
use crate::limits::Limits;
use crate::tone::Tone;
use options::Options;

/// The text of the built-in grammar, to print and edit. Load an edited copy with
/// [`Generator::parse`].
pub const BUILT_IN_GRAMMAR: &str = include_str!("borders.grammar");

impl Border {
    /// A border from the built-in grammar, in colours of its choice. A [`Generator`] offers more.
    ///
    /// # Errors
    ///
    /// None is known: every seed gives a valid border.
    pub fn generate(seed: u64) -> Result<Self, Error> {
        Generator::built_in().generate(&Options::default().seed(seed))
    }
}

/// Makes borders from a grammar whose expansions are MBDL.
///
/// ```
/// use mapwright_border::{Colour, Generator, Options};
///
/// let options = Options::default().seed(7).start("knot").sea(Colour::rgb(90, 140, 180));
/// let border = Generator::built_in().generate(&options)?;
/// assert!(border.to_string().contains("K("));
/// # Ok::<(), mapwright_border::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    grammar: Grammar,
    limits: Limits,
}

impl Generator {
    /// The generator of [`BUILT_IN_GRAMMAR`].
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Generator> = LazyLock::new(|| {
            let source = Source::new("built-in grammar", BUILT_IN_GRAMMAR);
            Generator::parse(source).expect("the built-in grammar is valid")
        });
        &BUILT_IN
    }

    /// Compiles a border grammar.
    ///
    /// # Errors
    ///
    /// As [`Grammar::parse`].
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// Compiles a border grammar. `limits` hold for the borders made, and their
    /// [`grammar`](Limits::grammar) part for the grammar and its expansions.
    ///
    /// # Errors
    ///
    /// As [`Grammar::parse_with`].
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        Ok(Self::new(Grammar::compile(source, &Self::host(), &limits.grammar)?, limits))
    }

    /// Reads a border grammar from the disk.
    ///
    /// # Errors
    ///
    /// As [`Grammar::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a border grammar from any store of files. `limits` are as in
    /// [`parse_with`](Self::parse_with).
    ///
    /// # Errors
    ///
    /// As [`Grammar::load`].
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        Self::parse_with(limits.grammar.read(files, path)?, limits)
    }

    /// A generator for a grammar that you compiled, for instance with more functions or other
    /// limits. Start from [`host`](Self::host) to keep what border grammars expect.
    pub fn new(grammar: Grammar, limits: &Limits) -> Self {
        Self { grammar, limits: limits.clone() }
    }

    /// What a border grammar may use: `$land` and `$sea`, which are a tan and a blue unless it
    /// defines them or they are preset, and the function of [`functions`](Self::functions).
    pub fn host() -> Host {
        Self::functions().value("land", "#cdb078").value("sea", "#7ba7c2")
    }

    /// `Colour.tone(colour, lightness)`, which gives `#rrggbb` for a colour of the same hue with a
    /// lightness from 0 (black) to 1 (white), neither garish nor muddy.
    pub fn functions() -> Host {
        Host::default().function("Colour.tone", |arguments, _| tone(arguments))
    }

    /// The grammar.
    pub fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    /// What looked wrong in the grammar.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.grammar.warnings()
    }

    /// Expands the grammar and reads the result.
    ///
    /// A preset that the grammar does not use is among the border's [warnings](Border::warnings).
    ///
    /// # Errors
    ///
    /// As [`Grammar::expand`]. If the expansion is not valid MBDL, the error points into it, under
    /// the name `seed N`.
    pub fn generate(&self, options: &Options) -> Result<Border, Error> {
        let mut expander = self.grammar.expander(&options.for_grammar(&self.grammar))?;
        let source = Source::new(format!("seed {}", options.seed), expander.expand()?);
        let mut border = Border::parse_with(source, &self.limits)?;
        border.warnings.extend_from_slice(expander.warnings());
        Ok(border)
    }
}

/// `Colour.tone(colour, lightness)`.
fn tone(arguments: &[Value]) -> Result<Value, String> {
    let [Value::Text(text), Value::Number(lightness @ 0.0..=1.0)] = arguments else {
        return Err("it takes a colour, and a lightness from 0 to 1".into());
    };
    let text = text.trim_matches('"');
    let rgb = Colour::read(text)
        .and_then(Colour::to_rgb)
        .ok_or_else(|| colour::unknown(text).message().to_owned())?;
    Ok(Tone::of(rgb).at(*lightness).colour().to_string().into())
}
