//! `mapwright automap`.

mod apply;
mod coverage;
mod diff;
mod expand;
mod explain;
mod rebuild;
mod rules;
mod settings;
mod summary;
mod terrain;
mod watch;
mod world;

use mapwright::automap::RuleRef;
use mapwright::source::Diagnostic;
use serde_json::{Value, json};

use crate::shell::{Outcome, help};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Run the rules on maps; rule maps among them are left alone
    #[command(after_help = "\
Examples:
  mapwright automap apply town.tmx -o out.tmx
  mapwright automap apply maps --in-place
  mapwright automap apply maps --rebuild --check
  mapwright automap apply land.world --in-place
  mapwright automap apply town.tmx --diff
  mapwright automap apply town.tmx -o out.tmx --watch
  mapwright automap apply town.tmx --region=10,4,3,3 --edited Ground --in-place")]
    Apply(apply::Arguments),
    /// Show the rules that a map or a list of rule maps loads; for a map, also how often each matches
    #[command(
        after_help = "Examples:\n  mapwright automap rules town.tmx\n  mapwright automap rules rules.txt --json"
    )]
    Rules(rules::Arguments),
    /// Say which rule writes a cell, and why the others do not
    #[command(after_help = "Example:\n  mapwright automap explain town.tmx --at 12,7")]
    Explain(explain::Arguments),
    /// Write mirrored, turned and hexagonal rules out as plain rule maps for Tiled
    #[command(after_help = "Example:\n  mapwright automap expand rules.txt -o plain")]
    Expand(expand::Arguments),
    /// Make a rule map from a tileset's terrain set
    #[command(
        after_help = "Example:\n  mapwright automap terrain land.tsx --set coast --input Sketch --output Ground -o coast.tmx"
    )]
    Terrain(terrain::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Apply(arguments) => apply::run(&arguments),
            Self::Rules(arguments) => rules::run(&arguments),
            Self::Explain(arguments) => explain::run(&arguments),
            Self::Expand(arguments) => expand::run(&arguments),
            Self::Terrain(arguments) => terrain::run(&arguments),
        }
    }
}

fn diagnostics_json<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Value {
    let each = diagnostics.into_iter().map(|found| {
        json!({
            "severity": found.severity().to_string(),
            "code": found.code(),
            "message": found.message(),
            "file": found.file().map(|file| file.to_string_lossy()),
            "line": found.location().map(|at| at.line()),
            "help": help(found),
        })
    });
    each.collect()
}

fn rule_json(rule: &RuleRef) -> Value {
    json!({ "number": rule.index() + 1, "place": rect_json(rule.place()) })
}

fn rect_json(rect: mapwright::tmx::Rect) -> Value {
    json!({ "x": rect.left(), "y": rect.top(), "width": rect.width(), "height": rect.height() })
}
