//! The `mapwright` program: a thin client of the libraries.

mod automap;
mod border;
mod cavern;
mod codes;
mod completions;
mod grammar;
mod metarule;
mod ran;
mod shell;
mod tmx;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use shell::{Globals, Outcome, limits};

/// Make game maps from rules.
#[derive(Parser)]
#[command(name = "mapwright", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    domain: Domain,
    #[command(flatten)]
    globals: Globals,
}

const EXAMPLES: &str = "\
Examples:
  mapwright automap apply town.tmx -o out.tmx
  mapwright ran apply world.map dragons.ran
  mapwright border generate --around map.png -o framed.png
  mapwright cavern generate --seed 7 -o level.dat
  mapwright metarule build roads.meta -o roads.txt

Exit status: 0 for success, 1 for bad input or a failed check, 2 for bad usage.";

#[derive(Subcommand)]
enum Domain {
    /// Apply Tiled's or TileZed's automapping rules to TMX maps
    #[command(subcommand)]
    Automap(automap::Command),
    /// Convert and draw TMX maps
    #[command(subcommand)]
    Tmx(tmx::Command),
    /// Randomize Dominions maps with .ran themes
    #[command(subcommand)]
    Ran(ran::Command),
    /// Generate text from a grammar
    #[command(subcommand)]
    Grammar(grammar::Command),
    /// Draw and generate map borders
    #[command(subcommand)]
    Border(border::Command),
    /// Generate, check and draw Manic Miners levels
    #[command(subcommand)]
    Cavern(cavern::Command),
    /// Turn metarules into SimCity 4 RUL2, and check RUL2
    #[command(subcommand)]
    Metarule(metarule::Command),
    /// Print a script that makes Tab complete commands and options in a shell
    Completions(completions::Arguments),
}

fn run() -> Outcome {
    let command = || limits::with_flag(Arguments::command());
    let mut words = std::env::args_os().collect();
    if cfg!(windows) {
        words = shell::wildcards::expand(command(), words)?;
    }
    let parsed = command().get_matches_from(words);
    limits::choose(&parsed);
    let Arguments { domain, globals } = Arguments::from_arg_matches(&parsed)
        .unwrap_or_else(|error| error.format(&mut command()).exit());
    globals.run(|| match domain {
        Domain::Automap(command) => command.run(),
        Domain::Tmx(command) => command.run(),
        Domain::Ran(command) => command.run(),
        Domain::Grammar(command) => command.run(),
        Domain::Border(command) => command.run(),
        Domain::Cavern(command) => command.run(),
        Domain::Metarule(command) => command.run(),
        Domain::Completions(arguments) => arguments.run(command()),
    })
}

fn main() -> ExitCode {
    shell::exit_code(run())
}
