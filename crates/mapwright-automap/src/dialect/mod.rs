//! From rule maps to compiled rules, as each editor reads them.

mod names;
mod patterns;
mod signs;
mod tiled;
mod tilezed;

use std::fmt;
use std::str::FromStr;

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{Cell, Layer, Map, Rect, TilesetId};

pub(crate) use names::{Leveled, has_rule_layers, split_level};
pub(crate) use patterns::MAX_SIDE;
pub(crate) use signs::Signs;
pub(crate) use tiled::{ClassMatchTypes, TileFacts};

use crate::compiled::{Program, can_match};

/// Whose reading of rule maps to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Tiled 1.12, which also reads the rule maps of older versions.
    Tiled,
    /// TileZed, the map editor for Project Zomboid.
    TileZed,
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tiled => "Tiled",
            Self::TileZed => "TileZed",
        })
    }
}

impl FromStr for Dialect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = |dialect: &Self| dialect.to_string().eq_ignore_ascii_case(name);
        let unknown = || Error::new("unknown-dialect", format!("{name:?} is not tiled or tilezed"));
        [Self::Tiled, Self::TileZed].into_iter().find(named).ok_or_else(unknown)
    }
}

/// How one tileset of a rule map is read. It can depend on the target, whose tilesets replace
/// those that are like them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TilesetView {
    /// The first tileset of the rule map that stands for the same one.
    pub alias: TilesetId,
    pub facts: TileFacts,
}

/// One rule map being read.
pub(crate) struct Reading<'a> {
    map: &'a Map,
    /// By tileset handle.
    views: &'a [Option<TilesetView>],
    max_rule_cells: u64,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(map: &'a Map, views: &'a [Option<TilesetView>], max_rule_cells: u64) -> Self {
        Self { map, views, max_rule_cells, diagnostics: Vec::new() }
    }

    /// The rules, of which an invalid rule map has none, and all that is wrong with it.
    pub(crate) fn compile(mut self, dialect: Dialect) -> (Program, Vec<Diagnostic>) {
        let program = match dialect {
            Dialect::Tiled => tiled::compile(&mut self),
            Dialect::TileZed => tilezed::compile(&mut self),
        };
        let program = program.unwrap_or_default();
        let hopeless = program.rules.iter().filter(|rule| !can_match(&program, rule));
        self.warn_of_rules(
            "never-matches",
            hopeless.map(|rule| rule.place),
            "can never match",
            "one of its cells both wants and forbids the same tiles, or its input says nothing",
        );
        (program, self.diagnostics)
    }

    fn view(&self, tileset: TilesetId) -> Option<&'a TilesetView> {
        self.views.get(tileset.index())?.as_ref()
    }

    /// A cell of a layer, in terms of the first of the tilesets that are the same.
    fn cell(&self, layer: &Layer, (x, y): (i32, i32)) -> Cell {
        let cell = layer.tiles().map_or(Cell::EMPTY, |grid| grid.get(x, y));
        let aliased =
            cell.tile().and_then(|(tileset, id)| Cell::try_new(self.view(tileset)?.alias, id));
        aliased.map_or(cell, |aliased| aliased.with_flips(cell.flips()))
    }

    fn error(&mut self, code: &'static str, message: impl Into<String>, help: impl Into<String>) {
        self.diagnostics
            .push(Diagnostic::error(code, message).with_file(self.map.path()).with_help(help));
    }

    fn warn(&mut self, code: &'static str, message: impl Into<String>, help: impl Into<String>) {
        self.diagnostics
            .push(Diagnostic::warning(code, message).with_file(self.map.path()).with_help(help));
    }

    fn is_valid(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// One warning for all the rules that have the same fault.
    fn warn_of_rules(
        &mut self,
        code: &'static str,
        mut places: impl Iterator<Item = Rect>,
        fault: &str,
        help: &str,
    ) {
        let Some(first) = places.next() else { return };
        let others = match places.count() {
            0 => String::new(),
            count => format!(" (and {count} more)"),
        };
        self.warn(
            code,
            format!("the rule at {},{}{others} {fault}", first.left(), first.top()),
            help,
        );
    }

    fn unknown_property(&mut self, owner: &str, name: &str, known: &[&str]) {
        let help = match mapwright_source::did_you_mean(name, known.iter().copied()) {
            Some(near) => format!("did you mean {near}?"),
            None => format!("the properties here are {}", known.join(", ")),
        };
        self.warn("unknown-property", format!("{owner} has the unknown property {name:?}"), help);
    }

    /// Warns of the commonest surprises: wiped input, and outputs that were meant to go together.
    fn check_intent(&mut self, program: &Program) {
        if let Some(both) = program
            .targets
            .iter()
            .find(|one| program.policy.erases && one.is_input && one.is_output)
        {
            let message =
                format!("DeleteTiles wipes the layer {:?} before its rules read it", both.name);
            self.warn(
                "erases-own-input",
                message,
                "move the rules that read this layer to another rule map",
            );
        }
        let splits = program.rules.iter().filter(|rule| {
            let written =
                |choice: usize| rule.choices[choice].outputs.iter().map(|output| output.target);
            let apart = |choice| {
                written(choice).count() > 0
                    && written(choice).all(|one| written(1 - choice).all(|other| other != one))
            };
            rule.choices.len() == 2 && apart(0) && apart(1)
        });
        self.warn_of_rules(
            "random-output",
            splits.map(|rule| rule.place),
            "picks at random between outputs to different layers",
            "output layers with different indexes are alternatives; give them one index to apply them together",
        );
    }
}
