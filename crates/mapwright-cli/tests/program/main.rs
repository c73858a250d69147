//! The program, run as a user runs it.

mod authoring;
mod automap;
mod batches;
mod border;
mod cavern;
mod completions;
mod grammar;
mod metarule;
mod ran;
mod sandbox;
mod saving;
mod terminal;
mod tmx;
mod worlds;

use sandbox::Sandbox;

#[test]
fn bad_usage_exits_with_2_and_help_shows_examples() {
    let sandbox = Sandbox::new();
    assert!(sandbox.fail(2, &["atomap"]).stderr.contains("automap"));
    assert!(sandbox.run(&["--help"]).stdout.contains("Examples:"));
}
