//! Fitting a rule set to one map: its layers, its tilesets and its folder.

mod advice;
mod layers;
mod tilesets;

use std::sync::Arc;

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{Cell, LayerKind, Map, Object, Property, Shape, Tileset, TilesetId};

pub(crate) use layers::Slot;
pub(crate) use tilesets::Pool;

use crate::compiled::{Accept, Program};
use crate::dialect::Reading;
use crate::geometry::{Geometry, Measure};
use crate::matcher::{Batch, plan};
use crate::rule_set::Shared;
use crate::{Dialect, RuleMap};
use layers::Slots;

/// A rule set in the terms of one map. It holds until the map's layers or tilesets change.
#[derive(Debug)]
pub(crate) struct Binding {
    pub slots: Vec<Slot>,
    pub stages: Vec<BoundStage>,
    /// The tilesets that the map lacks, with the handles that they would get.
    pub new_tilesets: Vec<(TilesetId, Tileset)>,
    pub warnings: Vec<Diagnostic>,
}

/// The tables of a [`Program`], translated. The rules themselves need no change.
#[derive(Debug)]
pub(crate) struct BoundStage {
    pub rule_map: usize,
    pub program: Arc<Program>,
    /// By target.
    pub slots: Vec<usize>,
    /// By test: its slot and cells.
    pub tests: Vec<(usize, Accept)>,
    pub palette: Vec<Cell>,
    pub objects: Vec<Object>,
    pub properties: Vec<Vec<Property>>,
    /// Tile properties that the rule map gives to the target's tilesets.
    pub tile_properties: Vec<(TilesetId, u32, Property)>,
    pub batches: Vec<Batch>,
}

impl BoundStage {
    pub(crate) fn input_slots(&self) -> impl Iterator<Item = usize> {
        self.program
            .targets
            .iter()
            .zip(&self.slots)
            .filter(|(target, _)| target.is_input)
            .map(|(_, &slot)| slot)
    }

    pub(crate) fn output_slots(&self) -> impl Iterator<Item = usize> {
        self.program
            .targets
            .iter()
            .zip(&self.slots)
            .filter(|(target, _)| target.is_output)
            .map(|(_, &slot)| slot)
    }

    pub(crate) fn reads_own_output(&self) -> bool {
        self.input_slots().any(|input| self.output_slots().any(|output| output == input))
    }
}

impl Binding {
    pub(crate) fn new(shared: &Shared, map: &Map) -> Result<Self, Error> {
        let admitted = |(_, one): &(usize, &RuleMap)| {
            one.filter.as_ref().is_none_or(|filter| filter.admits(map.path()))
        };
        let rule_maps: Vec<_> = shared.rule_maps.iter().enumerate().filter(admitted).collect();
        // New layers come in the order of these slots.
        let mut slots = Slots::new(map, shared.dialect);
        for (_, rule_map) in &rule_maps {
            for kind in [LayerKind::Tiles, LayerKind::Objects] {
                for target in rule_map
                    .program
                    .targets
                    .iter()
                    .filter(|target| target.is_output && target.kind == kind)
                {
                    slots.resolve(&target.name, kind, true);
                }
            }
        }
        let mut pool = Pool::new(shared, Some(map));
        let mut stages = Vec::new();
        for (index, rule_map) in rule_maps {
            let mut stage = translate(shared, index, rule_map, map, &mut pool)?;
            let targets = stage.program.targets.iter();
            stage.slots =
                targets.map(|target| slots.resolve(&target.name, target.kind, false)).collect();
            stage.tests.iter_mut().for_each(|test| test.0 = stage.slots[test.0]);
            stage.batches = plan(&stage, slots.slots.len(), map.is_infinite());
            stages.push(stage);
        }
        let new = pool.members.iter().filter(|member| member.is_new);
        let new_tilesets =
            new.filter_map(|member| Some((member.id?, member.tileset.clone()))).collect();
        let mut binding = Self { slots: slots.slots, stages, new_tilesets, warnings: Vec::new() };
        binding.warnings = advice::check(&binding, shared, map);
        Ok(binding)
    }
}

/// The stage with its cells, objects and paths in the target's terms, but without slots.
fn translate<'a>(
    shared: &Shared,
    index: usize,
    rule_map: &'a RuleMap,
    map: &Map,
    pool: &mut Pool<'a>,
) -> Result<BoundStage, Error> {
    let mut program = rule_map.program.clone();
    let source = rule_map.map.as_ref();
    let members = source.map(|source| pool.adopt(source));
    if let Some((source, members)) = source.zip(members.as_ref()) {
        let views = pool.views(source, members, &rule_map.views);
        if views[..] != rule_map.views[..] {
            program = Arc::new(
                Reading::new(source, &views, shared.options.limits.rule_cells)
                    .compile(shared.dialect)
                    .0,
            );
        }
    }
    let member =
        |tileset: TilesetId| Some(&pool.members[(*members.as_ref()?.get(tileset.index())?)?]);
    let cell = |cell: Cell| match cell.tile().filter(|_| source.is_some()) {
        Some((tileset, id)) => {
            Some(Cell::try_new(member(tileset)?.id?, id)?.with_flips(cell.flips()))
        }
        None => Some(cell),
    };
    let written = |one: Cell| {
        let message = "the map has too many tilesets to take the tiles of this rule map";
        cell(one).ok_or_else(|| {
            Error::from(Diagnostic::error("limit", message).with_file(rule_map.path()))
        })
    };
    let mut stage = BoundStage {
        rule_map: index,
        slots: Vec::new(),
        tests: program
            .tests
            .iter()
            .map(|test| (test.target, test.accept.translated(cell)))
            .collect(),
        palette: program.palette.iter().copied().map(written).collect::<Result<_, _>>()?,
        objects: Vec::new(),
        properties: Vec::new(),
        tile_properties: Vec::new(),
        batches: Vec::new(),
        program: program.clone(),
    };
    let Some(source) = source else { return Ok(stage) };
    for object in &program.objects {
        let mut copy = map.adopt_object(object, source, written(object.cell())?);
        if program.policy.measure == Measure::Cells {
            let [from, to] = [source, map].map(|one| Geometry::of(one, Measure::Cells).unit);
            reshape(&mut copy, |(x, y)| (x / from.0 * to.0, y / from.1 * to.1));
        }
        stage.objects.push(copy);
    }
    let adopted = |list: &Vec<Property>| {
        list.iter().map(|property| map.adopt_property(property, source)).collect()
    };
    stage.properties = program.properties.iter().map(adopted).collect();
    if shared.dialect == Dialect::TileZed && !program.targets.is_empty() {
        for (own, tileset) in source.tilesets() {
            let merged = member(own).filter(|member| {
                member.tileset.path().is_none() && !std::ptr::eq(member.tileset, tileset)
            });
            let Some(id) = merged.and_then(|member| member.id) else { continue };
            for tile in tileset.described_tiles() {
                stage.tile_properties.extend(
                    tileset.tile_properties(tile).iter().map(|property| (id, tile, property)),
                );
            }
        }
    }
    Ok(stage)
}

/// Passes an object's position, size and points through `change`.
pub(crate) fn reshape(object: &mut Object, change: impl Fn((f64, f64)) -> (f64, f64)) {
    let (position, size) = (change(object.position()), change(object.size()));
    object.set_position(position.0, position.1);
    object.set_size(size.0, size.1);
    let mut shape = object.shape();
    if let Shape::Polygon(points) | Shape::Polyline(points) = &mut shape {
        points.iter_mut().for_each(|point| *point = change(*point));
        object.set_shape(&shape);
    }
}
