//! `mapwright grammar`.

use std::path::PathBuf;

use mapwright::border::Generator;
use mapwright::grammar::{Grammar, Options};

use crate::shell::{self, Disk, Outcome};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print expansions of a grammar, one a line
    #[command(after_help = EXAMPLES)]
    Expand(Expand),
}

const EXAMPLES: &str = "\
Examples:
  mapwright grammar expand names.grammar --count 20
  mapwright grammar expand names.grammar --start inn --set town=Ashby --seed 7

A grammar file:
  <start> => The <mood> <coast> | $town Harbour, by $town Mill [2]
  <mood>  => Lost | Weeping
  <coast> => Coast | Strand
  $town   => Ashby | Thornwick";

#[derive(clap::Args)]
pub(crate) struct Expand {
    /// The grammar
    file: PathBuf,
    /// The rule to expand
    #[arg(long, value_name = "NAME", default_value = "start")]
    start: String,
    /// Fix the text of the one-time rule $NAME
    #[arg(long, value_name = "NAME=VALUE", value_parser = preset)]
    set: Vec<(String, String)>,
    /// How many expansions to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The seed [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print each expansion as a JSON string, so that one with line breaks stays on its line
    #[arg(long)]
    json: bool,
}

/// Reads the argument of `--set`.
pub(crate) fn preset(argument: &str) -> Result<(String, String), String> {
    match argument.split_once('=').map(|(name, text)| (name.trim(), text)) {
        Some(("", _)) => {
            Err("the name is empty; a shell swallows `$name`, so leave out `$`".into())
        }
        Some((name, text)) => Ok((name.into(), text.into())),
        None => Err("write it as NAME=VALUE".into()),
    }
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Expand(expand) => expand.run(),
        }
    }
}

impl Expand {
    fn run(self) -> Outcome {
        const BATCH_BYTES: usize = 1 << 16;
        let grammar = self.load()?;
        let mut options =
            Options::default().start(&self.start).seed(shell::seed_or_pick(self.seed));
        for (name, text) in &self.set {
            options = options.preset(name, text);
        }
        let mut expander = grammar.expander(&options)?;
        shell::report(expander.warnings());
        let (mut text, mut batch) = (String::new(), String::new());
        for _ in 0..self.count {
            if let Err(error) = expander.expand_into(&mut text) {
                return shell::print_data(batch).and(Err(error.into()));
            }
            match self.json {
                true => batch += &serde_json::Value::from(text.as_str()).to_string(),
                false => batch += &text,
            }
            batch.push('\n');
            if batch.len() >= BATCH_BYTES {
                shell::print_data(&batch)?;
                batch.clear();
            }
        }
        shell::print_data(batch)
    }

    fn load(&self) -> Outcome<Grammar> {
        let limits = shell::limits::grammar();
        // The colour function lets border grammars be tried here too.
        let host = self
            .set
            .iter()
            .fold(Generator::functions(), |host, (name, text)| host.value(name, text));
        let grammar = Grammar::compile(limits.read(&Disk::default(), &self.file)?, &host, &limits)?;
        shell::report(grammar.warnings());
        Ok(grammar)
    }
}
