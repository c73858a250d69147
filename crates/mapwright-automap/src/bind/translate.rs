//! Putting a stage's cells, objects and paths into the terms of the map.

use std::sync::Arc;

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{Cell, Map, TilesetId};

use super::layers::SlotFinder;
use super::stage::{BoundStage, BoundTest, TileProperty};
use crate::codes;
use crate::compiled::stage::CompiledStage;
use crate::geometry::{Geometry, Measure, reshape};
use crate::ids::Table;
use crate::loaded::LoadedRules;
use crate::rule_map::RuleMap;
use crate::tileset_pool::{Member, TilesetPool};

/// Binds the rule map `index`.
pub(super) fn translate<'a>(
    rules: &'a LoadedRules,
    index: usize,
    map: &Map,
    pool: &mut TilesetPool<'a>,
    finder: &mut SlotFinder,
) -> Result<BoundStage, Error> {
    let rule_map = &rules.rule_maps[index];
    let Some(source) = &rule_map.map else {
        // Rules built in Rust are in the map's terms already.
        return bind_tables(rule_map, index, rule_map.stage.clone(), finder, &Some);
    };
    let members = pool.adopt(source);
    // A tileset of the map that replaces one of the rule map may give its tiles other meanings.
    let views = pool.views(source, &members, &rule_map.views);
    let compiled = if views[..] == rule_map.views[..] {
        rule_map.stage.clone()
    } else {
        Arc::new(rules.environment.compile(source, &views).0)
    };
    let member = |tileset: TilesetId| Some(&pool.members[(*members.get(tileset.index())?)?]);
    let translate_cell = |cell: Cell| match cell.tile() {
        Some((tileset, id)) => {
            Some(Cell::try_new(member(tileset)?.id?, id)?.with_flips(cell.flips()))
        }
        None => Some(cell),
    };
    let mut stage = bind_tables(rule_map, index, compiled, finder, &translate_cell)?;

    let compiled = stage.compiled.clone();
    let from = Geometry::of(source, Measure::Cells);
    let to = Geometry::of(map, Measure::Cells);
    let mut prototypes = Table::default();
    for object in compiled.prototypes.iter() {
        let cell = translate_cell(object.cell()).ok_or_else(|| no_room(rule_map))?;
        let mut copy = map.adopt_object(object, source, cell);
        if compiled.policy.measure == Measure::Cells {
            reshape(&mut copy, &|pixels| {
                let (x, y) = from.in_cells(pixels);
                (x * to.unit.0, y * to.unit.1)
            });
        }
        prototypes.push(copy);
    }
    stage.prototypes = prototypes;
    stage.properties = compiled
        .properties
        .map(|list| list.iter().map(|property| map.adopt_property(property, source)).collect());
    // An invalid rule map has no targets, and merges nothing.
    if rules.environment.conventions().merges_tile_properties && compiled.targets.len() > 0 {
        stage.tile_properties = merged_tile_properties(source, &member);
    }
    Ok(stage)
}

fn bind_tables(
    rule_map: &RuleMap,
    index: usize,
    compiled: Arc<CompiledStage>,
    finder: &mut SlotFinder,
    translate_cell: &dyn Fn(Cell) -> Option<Cell>,
) -> Result<BoundStage, Error> {
    let slots = compiled.targets.map(|target| finder.resolve(&target.name, target.kind, false));
    let mut palette = Table::default();
    for &cell in compiled.palette.iter() {
        palette.push(translate_cell(cell).ok_or_else(|| no_room(rule_map))?);
    }
    // Compiling again finds the same drawn rules, so their keys still hold.
    let keys = compiled.rules.iter().map(|rule| {
        let key = rule_map.keys.get(rule.source).copied().unwrap_or_default();
        if rule.sibling == 0 { key } else { key.with(rule.sibling as u64) }
    });
    Ok(BoundStage {
        rule_map: index,
        keys: keys.collect(),
        stagger: None,
        tests: compiled.tests.map(|test| BoundTest {
            slot: slots[test.target],
            accept: test.accept.translated(translate_cell),
        }),
        slots,
        palette,
        prototypes: compiled.prototypes.clone(),
        properties: compiled.properties.clone(),
        tile_properties: Vec::new(),
        compiled,
    })
}

/// The tile properties of the rule map's tilesets that another, embedded one stands for.
fn merged_tile_properties<'a>(
    source: &Map,
    member: &dyn Fn(TilesetId) -> Option<&'a Member<'a>>,
) -> Vec<TileProperty> {
    let mut merged = Vec::new();
    for (handle, own) in source.tilesets() {
        let Some(&Member { tileset: other, id: Some(tileset), .. }) = member(handle) else {
            continue;
        };
        if other.path().is_some() || std::ptr::eq(other, own) {
            continue;
        }
        for tile in own.described_tiles() {
            merged.extend(own.tile_properties(tile).iter().map(|property| TileProperty {
                tileset,
                tile,
                property,
            }));
        }
    }
    merged
}

fn no_room(rule_map: &RuleMap) -> Error {
    let message = "the map has too many tilesets to take the tiles of this rule map";
    Diagnostic::error(codes::LIMIT, message).with_file(rule_map.path()).into()
}
