//! Running a program.

mod calculate;
mod machine;
mod stop;

use mapwright_source::__support::{Guesser, locate};
use mapwright_source::{Diagnostic, Error};

use crate::codes;
use crate::grammar::Grammar;
use crate::options::Options;
use crate::random::Random;
use crate::report::suggest_name;
use machine::Machine;

impl Grammar {
    /// One expansion of `<start>`. For many, or for another rule, use [`expander`](Self::expander).
    ///
    /// # Errors
    ///
    /// As [`expander`](Self::expander) and [`Expander::expand`].
    pub fn expand(&self, seed: u64) -> Result<String, Error> {
        self.expander(&Options::default().seed(seed))?.expand()
    }

    /// A source of expansions.
    ///
    /// # Errors
    ///
    /// `undefined-rule` if the start rule does not exist.
    pub fn expander(&self, options: &Options) -> Result<Expander<'_>, Error> {
        Expander::new(self, options)
    }
}

/// Makes one text after another from a [`Grammar`].
///
/// Each expansion continues the same random sequence and starts with no one-time values but the
/// presets. The expander keeps its working memory, so once that has grown, a grammar without
/// expressions is expanded without allocating.
///
/// ```
/// use mapwright_grammar::{Grammar, Options};
///
/// let grammar = Grammar::parse("<inn> => The <beast> of $town\n<beast> => Boar | Swan")?;
/// let options = Options::default().start("inn").preset("town", "Ashby").seed(3);
/// let mut inns = grammar.expander(&options)?;
/// let mut name = String::new();
/// for _ in 0..100 {
///     inns.expand_into(&mut name)?;
///     assert!(name.ends_with(" of Ashby"));
/// }
/// # Ok::<(), mapwright_grammar::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expander<'a> {
    grammar: &'a Grammar,
    start: usize,
    machine: Machine<'a>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Expander<'a> {
    fn new(grammar: &'a Grammar, options: &Options) -> Result<Self, Error> {
        let program = &grammar.program;
        let mut machine = Machine::new(program, &grammar.limits, options.seed);
        let mut warnings = Vec::new();
        for (name, text) in &options.presets {
            if let Some(&rule) = program.rule_by_name.get(name) {
                machine.preset(rule, text);
            } else {
                warnings.push(unused_preset(grammar, name));
            }
        }
        match program.rule_by_name.get(&options.start) {
            Some(&start) => Ok(Self { grammar, start, machine, warnings }),
            None => Err(no_start_rule(grammar, &options.start).into()),
        }
    }

    /// Presets whose name the grammar never mentions.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Starts the random sequence again, as if the expander had been made with `seed`.
    pub fn reseed(&mut self, seed: u64) {
        self.machine.random = Random::new(seed);
    }

    /// The next expansion.
    ///
    /// # Errors
    ///
    /// `undefined-rule`, `circular-rule`, `bad-weight`, `bad-value` or `limit`, at the place that the
    /// expansion had reached.
    pub fn expand(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        self.expand_into(&mut text)?;
        Ok(text)
    }

    /// Replaces the contents of `buffer` with the next expansion.
    ///
    /// # Errors
    ///
    /// As [`expand`](Self::expand). The buffer is then empty, and the expander can still be used.
    pub fn expand_into(&mut self, buffer: &mut String) -> Result<(), Error> {
        buffer.clear();
        match self.machine.run(self.start, buffer) {
            Ok(()) => {
                tidy_spaces(buffer);
                Ok(())
            }
            Err(stop) => {
                buffer.clear();
                let error = stop.explain(&self.grammar.program);
                Err(locate(error, &self.grammar.source, self.machine.span(self.start)).into())
            }
        }
    }
}

fn unused_preset(grammar: &Grammar, name: &str) -> Diagnostic {
    let message = format!("{name} is preset, but the grammar does not use it");
    let names = grammar.program.rule_by_name.keys().map(String::as_str);
    let one_time: Vec<&str> = names.filter(|name| name.starts_with('$')).collect();
    suggest_name(
        Diagnostic::warning(codes::UNUSED_PRESET, message),
        name,
        &one_time,
        &Guesser::default(),
    )
}

fn no_start_rule(grammar: &Grammar, start: &str) -> Diagnostic {
    const MOST_LISTED: usize = 8;
    let names: Vec<&str> = grammar.rule_names().collect();
    let help = match &names[..names.len().min(MOST_LISTED)] {
        [] => format!("the grammar has no rules; write one as `{start} => text`"),
        some => format!("name the rule to start from, such as {}", some.join(", ")),
    };
    let error =
        Diagnostic::error(codes::UNDEFINED_RULE, format!("there is no rule {start} to start from"))
            .with_file(grammar.source.path())
            .with_help(help);
    suggest_name(error, start, &names, &Guesser::default())
}

/// Runs of spaces become one, and those at the ends go.
fn tidy_spaces(text: &mut String) {
    if text.starts_with(' ') || text.contains("  ") {
        let mut after_space = true;
        text.retain(|letter| {
            let is_spare = after_space && letter == ' ';
            after_space = letter == ' ';
            !is_spare
        });
    }
    if text.ends_with(' ') {
        text.pop();
    }
}
