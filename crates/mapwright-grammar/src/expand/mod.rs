//! Running a program.

mod calculate;
mod choose;
mod machine;
mod stacks;
mod stop;
mod streams;

use std::collections::BTreeSet;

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
    /// What `expand_distinct` has given.
    given: BTreeSet<String>,
}

impl<'a> Expander<'a> {
    fn new(grammar: &'a Grammar, options: &Options) -> Result<Self, Error> {
        let program = &grammar.program;
        let mut machine = Machine::new(program, &grammar.limits, options.seed);
        let mut warnings = Vec::new();
        for (name, text) in &options.presets {
            if let Some(&rule) = program.rule_by_name.get(&program.mode.preset_rule(name)) {
                machine.preset(rule, text);
            } else {
                warnings.push(unused_preset(grammar, name));
            }
        }
        let start = options.start.as_deref().unwrap_or(program.mode.usual_start());
        match program.rule_by_name.get(start) {
            Some(&start) => Ok(Self { grammar, start, machine, warnings, given: BTreeSet::new() }),
            None => Err(no_start_rule(grammar, start).into()),
        }
    }

    /// Presets whose name the grammar never mentions.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Starts the random sequence again, as if the expander had been made with `seed`.
    pub fn reseed(&mut self, seed: u64) {
        self.machine.streams.shared = Random::new(seed);
        self.given.clear();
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

    /// The next expansion that this method has not given since the expander was made or reseeded.
    ///
    /// ```
    /// use mapwright_grammar::{Grammar, Options};
    ///
    /// let grammar = Grammar::parse("<start> => Ash [9] | Elm")?;
    /// let mut trees = grammar.expander(&Options::default())?;
    /// assert_ne!(trees.expand_distinct()?, trees.expand_distinct()?);
    /// assert_eq!(trees.expand_distinct().unwrap_err().code(), "too-few-results");
    /// # Ok::<(), mapwright_grammar::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`expand`](Self::expand), and `too-few-results` after many tries in a row have given
    /// nothing new. A text that is rarer than about 1 in 100,000 may then have been missed.
    pub fn expand_distinct(&mut self) -> Result<String, Error> {
        // The last of n equally likely texts takes n tries on average, so patience grows with what
        // was found. A costly grammar gets fewer spare tries, counted in firings and steps.
        const TRIES_FOR_EACH_FOUND: u64 = 20;
        const SPARE_TRIES: u64 = 200_000;
        const SPARE_WORK: u64 = 10_000_000;
        let found = self.given.len() as u64;
        let least_tries = TRIES_FOR_EACH_FOUND * (found + 1);
        let mut text = String::new();
        let mut tries = 0;
        let mut work = 0;
        while tries < least_tries || (tries < SPARE_TRIES && work < SPARE_WORK) {
            self.expand_into(&mut text)?;
            if !self.given.contains(&text) {
                self.given.insert(text.clone());
                return Ok(text);
            }
            tries += 1;
            work += self.machine.work();
        }
        let message = format!(
            "too few distinct results: the grammar gave only {found}, and nothing new in {tries} more tries"
        );
        Err(Diagnostic::error(codes::TOO_FEW_RESULTS, message)
            .with_file(self.grammar.source.path())
            .with_help("ask for fewer, or add alternatives")
            .into())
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
                if !self.grammar.program.mode.is_verbatim {
                    tidy_spaces(buffer);
                }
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
    let one_time: Vec<&str> =
        names.filter(|name| grammar.program.mode.is_tracery || name.starts_with('$')).collect();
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
