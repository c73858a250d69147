//! What both dialects need while they read one rule map.

use mapwright_source::__support::did_you_mean;
use mapwright_source::Diagnostic;
use mapwright_tmx::{Cell, Layer, Map, Rect, TilesetId};

use super::conventions::Conventions;
use super::tiles::{Meaning, TilesetView};
use crate::codes;

pub(crate) struct RuleMapReader<'a> {
    pub(super) map: &'a Map,
    pub(super) conventions: &'static Conventions,
    /// By tileset handle.
    views: &'a [Option<TilesetView>],
    pub(super) max_rule_cells: u64,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl<'a> RuleMapReader<'a> {
    pub(crate) fn new(
        map: &'a Map,
        conventions: &'static Conventions,
        views: &'a [Option<TilesetView>],
        max_rule_cells: u64,
    ) -> Self {
        Self { map, conventions, views, max_rule_cells, diagnostics: Vec::new() }
    }

    fn view(&self, tileset: TilesetId) -> Option<&'a TilesetView> {
        self.views.get(tileset.index())?.as_ref()
    }

    /// A cell of a layer, in terms of the first of the tilesets that are the same.
    pub(super) fn cell(&self, layer: &Layer, (x, y): (i32, i32)) -> Cell {
        let cell = layer.tiles().map_or(Cell::EMPTY, |grid| grid.get(x, y));
        let aliased =
            cell.tile().and_then(|(tileset, id)| Cell::try_new(self.view(tileset)?.alias, id));
        aliased.map_or(cell, |aliased| aliased.with_flips(cell.flips()))
    }

    pub(super) fn meaning(&self, cell: Cell) -> Meaning {
        let Some((tileset, id)) = cell.tile() else { return Meaning::Blank };
        self.view(tileset).map_or(Meaning::Tile, |view| view.facts.meaning(id))
    }

    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic.with_file(self.map.path()));
    }

    pub(super) fn error(&mut self, code: &'static str, message: &str, help: &str) {
        self.report(Diagnostic::error(code, message).with_help(help));
    }

    pub(super) fn warn(&mut self, code: &'static str, message: &str, help: &str) {
        self.report(Diagnostic::warning(code, message).with_help(help));
    }

    pub(super) fn is_valid(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// One warning for all the rules, at `places`, that have the same fault.
    pub(super) fn warn_of_rules(
        &mut self,
        code: &'static str,
        places: &[Rect],
        fault: &str,
        help: &str,
    ) {
        let Some((first, others)) = places.split_first() else { return };
        let others = match others.len() {
            0 => String::new(),
            count => format!(" (and {count} more)"),
        };
        self.warn(
            code,
            &format!("the rule at {},{}{others} {fault}", first.left(), first.top()),
            help,
        );
    }

    pub(super) fn unknown_property(&mut self, owner: &str, name: &str, known: &[&str]) {
        let help = match did_you_mean(name, known.iter().copied()) {
            Some(near) => format!("did you mean {near}?"),
            None => format!("the properties here are {}", known.join(", ")),
        };
        self.warn(
            codes::UNKNOWN_PROPERTY,
            &format!("{owner} has the unknown property {name:?}"),
            &help,
        );
    }
}
