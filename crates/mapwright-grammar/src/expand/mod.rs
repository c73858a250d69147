//! Running a program.

mod calculate;
mod machine;
mod stop;

use crate::findings::suggestion;
use crate::{Diagnostic, Error, Grammar, Options, Random};
use machine::Machine;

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
    pub(crate) fn new(grammar: &'a Grammar, options: &Options) -> Result<Self, Error> {
        let program = &grammar.program;
        let mut machine = Machine::new(program, &grammar.limits, options.seed);
        let mut warnings = Vec::new();
        for (name, text) in &options.presets {
            if let Some(&rule) = program.rule_by_name.get(name) {
                machine.preset(rule, text);
            } else {
                let message = format!("{name} is preset, but the grammar does not use it");
                let names = program.rule_by_name.keys().map(String::as_str);
                let help = suggestion(name, names.filter(|name| name.starts_with('$')));
                let warning = Diagnostic::warning("unused-preset", message);
                warnings.push(help.into_iter().fold(warning, Diagnostic::with_help));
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
    pub fn expand(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        self.expand_into(&mut text).map(|()| text)
    }

    /// Replaces the contents of `buffer` with the next expansion.
    ///
    /// After an error the buffer is empty, and the expander can still be used.
    pub fn expand_into(&mut self, buffer: &mut String) -> Result<(), Error> {
        buffer.clear();
        match self.machine.run(self.start, buffer) {
            Ok(()) => {
                tidy_spaces(buffer);
                Ok(())
            }
            Err(stop) => {
                buffer.clear();
                Err(stop.explain(self.grammar, self.machine.span(self.start)).into())
            }
        }
    }
}

fn no_start_rule(grammar: &Grammar, start: &str) -> Diagnostic {
    const MOST_LISTED: usize = 8;
    let help = suggestion(start, grammar.rule_names()).unwrap_or_else(|| {
        match grammar.rule_names().take(MOST_LISTED).collect::<Vec<_>>().as_slice() {
            [] => format!("the grammar has no rules; write one as `{start} => text`"),
            names => format!("name the rule to start from, such as {}", names.join(", ")),
        }
    });
    Diagnostic::error("undefined-rule", format!("there is no rule {start} to start from"))
        .with_file(grammar.source.path())
        .with_help(help)
}

/// Runs of spaces become one, and those at the ends go.
fn tidy_spaces(text: &mut String) {
    if text.starts_with(' ') || text.contains("  ") {
        let mut after_space = true;
        text.retain(|letter| {
            !(std::mem::replace(&mut after_space, letter == ' ') && letter == ' ')
        });
    }
    if text.ends_with(' ') {
        text.pop();
    }
}
