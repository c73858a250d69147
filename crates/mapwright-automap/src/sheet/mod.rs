//! Drawing compiled rules as a rule map that Tiled runs.
//!
//! **Invariant.** Reading the drawn map in Tiled's dialect gives rules that match at the same
//! positions, in the same order, and write the same with the same odds. What Tiled has no way to
//! say, such as noise, is left out; the caller warns of it.

mod layers;
mod packing;

use mapwright_source::{Error, MemoryFiles};
use mapwright_tmx::{Cell, LayerKind, Loader, Map, Object, Orientation, Rect, TilesetId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::compiled::accept::Accept;
use crate::compiled::policy::{Border, Policy};
use crate::compiled::stage::{Alternative, Choice, CompiledRule, CompiledStage};
use crate::engine::add_tileset_as;
use crate::geometry::{Geometry, Measure};
use crate::ids::TargetId;
use crate::random::CERTAIN;
use crate::references::retarget_object;
use crate::region::{Region, shift};
use crate::stagger::Stagger;
use crate::transform::Transform;
use layers::{InputKey, Layers, OutputIndex};
use packing::Placed;

const SPECIAL_TILES: &str = ":/automap-tiles.tsx";

/// Draws `stage`, whose cells and objects are those of `model`. The rule map gets the model's path
/// and layout, and those of its tilesets that `keeps` picks.
pub(crate) fn draw(
    stage: &CompiledStage,
    model: &Map,
    keeps: &dyn Fn(TilesetId) -> bool,
) -> Result<Map, Error> {
    let (rules, size) = packing::pack(stage, model)?;
    let mut map = Map::new(size, model.tile_size());
    map.set_path(model.path());
    if model.orientation() != Orientation::LevelIsometric {
        map.set_orientation(model.orientation());
    }
    for name in ["staggeraxis", "staggerindex", "hexsidelength"] {
        map.set_attribute(name, model.attribute(name).as_deref())?;
    }
    for (handle, tileset) in model.tilesets().filter(|&(handle, _)| keeps(handle)) {
        add_tileset_as(&mut map, handle, tileset);
    }
    let known = map.tilesets().find(|(_, tileset)| tileset.path() == Some(SPECIAL_TILES.as_ref()));
    let special = match known.map(|(handle, _)| handle) {
        Some(handle) => handle,
        None => map.add_tileset(&Loader::new(&MemoryFiles::new()).tileset(SPECIAL_TILES)?)?,
    };
    set_policy(&mut map, &stage.policy);

    let mut sheet = Sheet {
        stage,
        geometry: Geometry::of(&map, Measure::Pixels),
        layers: Layers::new(stage, map),
        ignore: Cell::new(special, 1),
        empty: Cell::new(special, 3),
    };
    // Without a regions layer, the output of a rule is the cells that are painted for it.
    let needs_regions = rules.iter().any(|placed| placed.output != painted_output(placed.rule));
    for placed in &rules {
        sheet.rule(placed, needs_regions);
    }
    Ok(sheet.layers.map)
}

fn painted_output(rule: &CompiledRule) -> Region {
    rule.outputs().flat_map(|output| output.claims.iter().copied()).collect()
}

fn set_policy(map: &mut Map, policy: &Policy) {
    let flags = [
        ("DeleteTiles", policy.erases),
        ("MatchInOrder", policy.in_order),
        ("MatchOutsideMap", policy.border == Border::Empty),
        ("OverflowBorder", policy.border == Border::Overflow),
        ("WrapBorder", policy.border == Border::Wrap),
    ];
    for (name, _) in flags.into_iter().filter(|&(_, is_set)| is_set) {
        map.properties_mut().set(name, true);
    }
    if policy.radius > 0 {
        map.properties_mut().set("AutomappingRadius", policy.radius);
    }
}

struct Sheet<'a> {
    stage: &'a CompiledStage,
    geometry: Geometry,
    layers: Layers<'a>,
    /// Tiled's special tiles.
    ignore: Cell,
    empty: Cell,
}

impl Sheet<'_> {
    fn rule(&mut self, placed: &Placed, needs_regions: bool) {
        let rule = placed.rule;
        for (index, alternative) in rule.alternatives.iter().enumerate() {
            if alternative.objects.is_empty() {
                self.alternative(placed, index, alternative);
            }
        }
        let shares = std::iter::once(0).chain(rule.choices.iter().map(|choice| choice.below));
        let shares: Vec<_> =
            shares.zip(&rule.choices).map(|(from, choice)| choice.below - from).collect();
        let smallest = shares.iter().copied().filter(|&share| share > 0).min().unwrap_or(1);
        for (number, (choice, &share)) in rule.choices.iter().zip(&shares).enumerate() {
            // Shares were rounded to whole draws, so this gives the author's own weights back.
            let weight = (share as f64 / smallest as f64 * 1e4).round() / 1e4;
            let index = (rule.choices.len() > 1).then(|| OutputIndex::new(number, weight));
            self.choice(placed, index, choice);
        }
        if needs_regions {
            let layer = self.layers.named(LayerKind::Tiles, "regions_output");
            for (x, y) in placed.output.cells() {
                self.layers.map.set_cell(layer, placed.x + x, placed.y + y, self.ignore);
            }
        }
        self.options(placed);
    }

    fn alternative(&mut self, placed: &Placed, index: usize, alternative: &Alternative) {
        for condition in &alternative.tiles {
            let test = &self.stage.tests[condition.test];
            let accept = if condition.negated {
                test.accept.clone().inverted()
            } else {
                test.accept.clone()
            };
            self.condition(
                index,
                test.target,
                &accept,
                (placed.x + condition.dx, placed.y + condition.dy),
            );
        }
        // Ignore tiles give the input its whole box, and hold its parts together.
        let Some((target, _)) = self
            .stage
            .targets
            .entries()
            .find(|(_, target)| target.is_input && target.kind == LayerKind::Tiles)
        else {
            return;
        };
        let tested: FxHashSet<_> =
            alternative.tiles.iter().map(|condition| (condition.dx, condition.dy)).collect();
        for (x, y) in placed.rule.input_box.cells().filter(|offset| !tested.contains(offset)) {
            self.layers.add_input(
                InputKey::plain(index, target, false),
                (placed.x + x, placed.y + y),
                self.ignore,
            );
        }
    }

    fn condition(&mut self, index: usize, target: TargetId, accept: &Accept, at: (i32, i32)) {
        let key = InputKey::plain(index, target, accept.is_exclusion());
        if accept.cells().is_empty() {
            // It accepts nothing: an empty cell is both wanted and forbidden.
            self.layers.add_input(key, at, self.empty);
            self.layers.add_input(InputKey { is_negative: true, ..key }, at, self.empty);
        }
        let is_listed = |cell: Cell| accept.cells().binary_search(&cell).is_ok();
        for &cell in accept.cells() {
            if cell.is_empty() {
                self.layers.add_input(key, at, self.empty);
            } else if !Transform::ALL.iter().all(|transform| is_listed(transform.flip_cell(cell))) {
                self.layers.add_input(key, at, cell);
            } else if Transform::of_flips(cell.flips()) == Transform::AsDrawn {
                self.layers.add_input(InputKey { ignores_flips: true, ..key }, at, cell);
            }
        }
    }

    fn choice(&mut self, placed: &Placed, index: Option<OutputIndex>, choice: &Choice) {
        // From the last output back, so that a cell keeps the tile that is written last.
        let mut written = FxHashSet::default();
        for output in choice.outputs.iter().rev().filter(|output| output.objects.is_empty()) {
            let layer = self.layers.output(index, output.target, output.properties);
            for tile in &output.tiles {
                if written.insert((output.target, tile.dx, tile.dy)) {
                    let cell = self.stage.palette[tile.cell];
                    let shown = if cell.is_empty() { self.empty } else { cell };
                    self.layers.map.set_cell(layer, placed.x + tile.dx, placed.y + tile.dy, shown);
                }
            }
            for (x, y) in
                output.claims.iter().flat_map(|&claim| shift(claim, placed.x, placed.y).cells())
            {
                if self.layers.map.cell(layer, x, y).is_empty() {
                    self.layers.map.set_cell(layer, x, y, self.ignore);
                }
            }
        }
        self.objects(placed, index, choice);
        // Tiled never draws a blank index, so one that does nothing needs a tile that does nothing.
        if choice.outputs.is_empty()
            && let Some(index) = index
            && let Some((x, y)) = placed.output.cells().next()
        {
            let layer = self.layers.idle_output(index);
            self.layers.map.set_cell(layer, placed.x + x, placed.y + y, self.ignore);
        }
    }

    fn objects(&mut self, placed: &Placed, index: Option<OutputIndex>, choice: &Choice) {
        let rule = placed.rule;
        let corner = rule.output_box;
        let from =
            self.geometry.origin(rule.origin.0 + corner.left(), rule.origin.1 + corner.top());
        let to = self.geometry.origin(placed.x + corner.left(), placed.y + corner.top());
        let mut file_ids = FxHashMap::default();
        let mut added = Vec::new();
        for output in choice.outputs.iter().filter(|output| !output.objects.is_empty()) {
            let layer = self.layers.output(index, output.target, output.properties);
            for prototype in output.objects.iter().map(|&id| &self.stage.prototypes[id]) {
                let mut object = prototype.clone();
                let (x, y) = object.position();
                object.set_position(x + to.0 - from.0, y + to.1 - from.1);
                let map = &mut self.layers.map;
                let Some(id) = map.add_object(layer, object) else { continue };
                file_ids.extend(
                    prototype.file_id().zip(map[layer].object(id).and_then(Object::file_id)),
                );
                added.push((layer, id));
            }
        }
        for (layer, id) in added {
            retarget_object(&mut self.layers.map, layer, id, &file_ids);
        }
    }

    fn options(&mut self, placed: &Placed) {
        let rule = placed.rule;
        let settings = &rule.settings;
        let mut step = settings.step;
        let mut offset = settings.offset;
        if let Some(Stagger { axis, .. }) = rule.image.lines {
            // With a step of 2, Tiled's phase does follow the map's own rows.
            let (_, line) = axis.upright(rule.origin);
            step = axis.upright((axis.upright(step).0, 2));
            offset = axis.upright((axis.upright(offset).0, line & 1));
        }
        let options: [(&str, Value, bool); 8] = [
            ("ModX", step.0.into(), step.0 != 1),
            ("ModY", step.1.into(), step.1 != 1),
            ("OffsetX", offset.0.into(), offset.0 != 0),
            ("OffsetY", offset.1.into(), offset.1 != 0),
            (
                "Probability",
                (settings.chance as f64 / CERTAIN as f64).into(),
                settings.chance < CERTAIN,
            ),
            ("Disabled", true.into(), settings.disabled),
            ("NoOverlappingOutput", true.into(), settings.no_overlap || settings.scatters),
            ("IgnoreLock", true.into(), settings.ignores_locks),
        ];
        let mut rectangle = self.rectangle(shift(placed.bounds, placed.x, placed.y));
        for (name, value, _) in options.into_iter().filter(|&(.., is_set)| is_set) {
            rectangle.properties_mut().set(name, value);
        }
        if !rectangle.properties().is_empty() {
            let layer = self.layers.named(LayerKind::Objects, "rule_options");
            self.layers.map.add_object(layer, rectangle);
        }
    }

    /// An object whose footprint is `cells`.
    fn rectangle(&self, cells: Rect) -> Object {
        // On a staggered map, a corner belongs to the cell whose middle is nearest.
        let inset = if Stagger::of(&self.layers.map).is_some() { 0.5 } else { 0.0 };
        let (left, top) = self.geometry.origin(cells.left(), cells.top());
        let (right, bottom) = self.geometry.origin(cells.right(), cells.bottom());
        let mut object =
            Object::new(left + inset * self.geometry.unit.0, top + inset * self.geometry.unit.1);
        object.set_size(right - left, bottom - top);
        object
    }
}
