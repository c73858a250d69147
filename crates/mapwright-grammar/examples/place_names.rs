//! Prints ten place names, or ten expansions of the grammar file that is named on the command line.

use mapwright_grammar::{Error, Grammar, Options};

fn main() -> Result<(), Error> {
    let grammar = match std::env::args_os().nth(1) {
        Some(path) => Grammar::open(path)?,
        None => Grammar::parse(include_str!("../samples/places.grammar"))?,
    };
    for warning in grammar.warnings() {
        eprintln!("{warning}");
    }
    let mut names = grammar.expander(&Options::default().seed(1))?;
    let mut name = String::new();
    for _ in 0..10 {
        names.expand_into(&mut name)?;
        println!("{name}");
    }
    Ok(())
}
