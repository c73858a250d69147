//! `mapwright grammar`.

use std::path::PathBuf;

use mapwright::border::Generator;
use mapwright::grammar::{Grammar, Options, convert_tracery};

use crate::shell::{self, Disk, Outcome, Replace};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print expansions of a grammar, one a line
    #[command(after_help = EXAMPLES)]
    Expand(Expand),
    /// Rewrite a Tracery grammar as a .grammar file
    #[command(after_help = CONVERT_EXAMPLES)]
    Convert(Convert),
}

const EXAMPLES: &str = "\
Examples:
  mapwright grammar expand names.grammar --count 20
  mapwright grammar expand names.grammar --start inn --set town=Ashby --seed 7
  mapwright grammar expand tracery.json --count 20 --distinct

A grammar file:
  <start> => The <mood> <coast> | $town Harbour, by $town Mill [2]
  <mood>  => Lost | Weeping
  <coast> => Coast | Strand
  $town   => Ashby | Thornwick";

const CONVERT_EXAMPLES: &str = "\
Examples:
  mapwright grammar convert tale.json -o tale.grammar";

#[derive(clap::Args)]
pub(crate) struct Convert {
    /// Tracery's JSON
    file: PathBuf,
    /// The file to write [default: print the grammar]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct Expand {
    /// The grammar: a .grammar file, or Tracery's JSON
    file: PathBuf,
    /// The rule to expand [default: start, or origin for Tracery]
    #[arg(long, value_name = "NAME")]
    start: Option<String>,
    /// Fix the text of the one-time rule $NAME, or of a Tracery symbol
    #[arg(long, value_name = "NAME=VALUE", value_parser = preset)]
    set: Vec<(String, String)>,
    /// How many expansions to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Print no expansion twice, and fail if the grammar has too few
    #[arg(long)]
    distinct: bool,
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
            Self::Convert(convert) => convert.run(),
        }
    }
}

impl Expand {
    fn run(self) -> Outcome {
        const BATCH_BYTES: usize = 1 << 16;
        let grammar = self.load()?;
        let mut expander = grammar.expander(&self.options())?;
        shell::report(expander.warnings());
        let mut text = String::new();
        let mut batch = String::new();
        for _ in 0..self.count {
            let made = if self.distinct {
                expander.expand_distinct().map(|new| text = new)
            } else {
                expander.expand_into(&mut text)
            };
            if let Err(error) = made {
                return shell::print_data(batch).and(Err(error.into()));
            }
            if self.json {
                batch += &serde_json::Value::from(text.as_str()).to_string();
            } else {
                batch += &text;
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
        let mut host = Generator::functions();
        for (name, text) in &self.set {
            host = host.value(name, text);
        }
        let grammar = Grammar::compile(limits.read(&Disk::default(), &self.file)?, &host, &limits)?;
        shell::report(grammar.warnings());
        Ok(grammar)
    }

    fn options(&self) -> Options {
        let mut options = Options::default().seed(shell::seed_or_pick(self.seed));
        if let Some(rule) = &self.start {
            options = options.start(rule);
        }
        for (name, text) in &self.set {
            options = options.preset(name, text);
        }
        options
    }
}

impl Convert {
    fn run(self) -> Outcome {
        let disk = Disk::default();
        let limits = shell::limits::grammar();
        let source = limits.read(&disk, &self.file)?;
        let converted = convert_tracery(source.clone(), &limits)?;
        shell::report(Grammar::parse_with(source, &limits)?.warnings());
        match &self.output {
            Some(path) => disk.save(path, converted.as_bytes(), Replace::Yes).map(drop)?,
            None => shell::print_data(converted)?,
        }
        Ok(())
    }
}
