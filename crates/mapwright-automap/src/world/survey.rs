//! Where each map of a world lies, and what the joined map must have to stand for them all.

use std::path::PathBuf;

use mapwright_source::__support::check;
use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{Layer, LayerKind, Map, Orientation, Rect, World, WorldMap};

use super::{BATCH, Load};
use crate::bind::layers::{LevelName, SlotFinder};
use crate::codes;
use crate::engine::{add_tileset_as, map_each};
use crate::geometry::Measure;
use crate::influence::objects::involved_cells;
use crate::loaded::LoadedRules;
use crate::region::{enclosing, shift};
use crate::tileset_pool::TilesetPool;
use crate::window::with_layout_of;

/// After this many misplaced maps, more would tell nothing new.
const MOST_FAULTS: usize = 20;

/// One map's part of the joined map.
pub(super) struct Tract {
    pub path: PathBuf,
    /// Where its cell (0, 0) lies.
    pub offset: (i32, i32),
    pub cells: Rect,
    /// Encloses its objects too.
    pub bounds: Rect,
    /// For each rule map, whether its filter lets this map through.
    pub admitted: Vec<bool>,
}

pub(super) struct Survey {
    /// Row by row.
    pub tracts: Vec<Tract>,
    /// It is as large as the world, and has its tilesets and the layers that rules name.
    pub joined: Map,
    /// Where the joined map's cell (0, 0) lies in the world.
    pub corner: (i32, i32),
    /// How many cells across the largest object on a layer that rules write is.
    pub largest_object: u32,
    /// One of those objects has a length but no breadth. Whether Tiled erases such a line depends on
    /// the whole row of cells.
    pub has_lines: bool,
}

impl Survey {
    /// `None` for a world with no maps.
    pub(super) fn of(
        world: &World,
        rules: &LoadedRules,
        load: Load,
    ) -> Result<Option<Self>, Error> {
        let Some(first) = world.maps().first() else { return Ok(None) };
        let lattice = Lattice::of(load(&first.path)?, first);
        let joined = with_layout_of(Map::infinite(lattice.first.tile_size()), &lattice.first);
        let mut survey = Self {
            tracts: Vec::new(),
            joined,
            corner: (0, 0),
            largest_object: 0,
            has_lines: false,
        };
        let mut faults = Vec::new();
        for batch in world.maps().chunks(BATCH) {
            for (entry, map) in
                batch.iter().zip(map_each(batch.iter().collect(), |entry| load(&entry.path)))
            {
                let map = map?;
                match lattice.offset(&map, entry) {
                    Ok(offset) => survey.add(rules, &map, entry, offset),
                    Err(fault) => faults.push(Diagnostic::error(codes::MAP_OFF_GRID, fault)),
                }
            }
        }
        survey.tracts.sort_by_key(|tract| (tract.cells.top(), tract.cells.left()));
        faults.extend(overlaps(&survey.tracts).take(MOST_FAULTS));
        faults.truncate(MOST_FAULTS);
        check(faults.into_iter().map(|fault| fault.with_file(world.path())).collect())?;
        survey.close()?;
        Ok(Some(survey))
    }

    fn add(&mut self, rules: &LoadedRules, map: &Map, entry: &WorldMap, offset: (i32, i32)) {
        let mut pool = TilesetPool::new(&rules.environment, Some(&self.joined));
        pool.adopt(map);
        let new = pool.members.iter().filter(|member| member.is_new);
        let new: Vec<_> =
            new.filter_map(|member| Some((member.id?, member.tileset.clone()))).collect();
        drop(pool);
        for (id, tileset) in new {
            add_tileset_as(&mut self.joined, id, &tileset);
        }

        let has_levels = rules.environment.conventions().has_levels;
        let mut finder = SlotFinder::new(map, has_levels);
        let mut measure = Measure::Pixels;
        for stage in rules.rule_maps.iter().map(|rule_map| &rule_map.stage) {
            for target in stage.targets.iter() {
                finder.resolve(&target.name, target.kind, target.is_output);
            }
            if stage.policy.measure == Measure::Cells {
                measure = Measure::Cells;
            }
        }
        let mut bounds = map.bounds();
        for slot in finder.slots.iter() {
            let Some(layer) = slot.layer else { continue };
            let name = match &slot.level {
                Some(LevelName { level, bare }) => format!("{level}_{bare}"),
                None => slot.name.clone(),
            };
            self.join_layer(&name, slot.kind, slot.is_locked);
            for object in map[layer].objects() {
                let cells = involved_cells(map, measure, object);
                bounds = bounds.enclosing(cells);
                if slot.is_output {
                    let [_, _, width, height] = map.object_bounds(object);
                    self.largest_object =
                        self.largest_object.max(cells.width()).max(cells.height());
                    self.has_lines |=
                        measure == Measure::Pixels && (width == 0.0) != (height == 0.0);
                }
            }
        }
        let filters = rules.rule_maps.iter().map(|rule_map| rule_map.filter.as_ref());
        self.tracts.push(Tract {
            path: entry.path.clone(),
            offset,
            cells: shift(map.bounds(), offset.0, offset.1),
            bounds: shift(bounds, offset.0, offset.1),
            admitted: filters
                .map(|filter| filter.is_none_or(|filter| filter.admits(map.path())))
                .collect(),
        });
    }

    /// A joined layer is locked only if it is so in every map.
    fn join_layer(&mut self, name: &str, kind: LayerKind, is_locked: bool) {
        let known = self.joined.layers().find(|layer| layer.name() == name && layer.kind() == kind);
        let stays_locked = is_locked && known.is_none_or(Layer::is_locked);
        let layer = known.map(Layer::id).unwrap_or_else(|| self.joined.add_layer(kind, name));
        let marked = self.joined[layer].set_attribute("locked", stays_locked.then_some("1"));
        debug_assert!(marked.is_ok());
    }

    /// Gives the joined map its edges, and moves the tracts into it.
    fn close(&mut self) -> Result<(), Error> {
        let all = enclosing(self.tracts.iter().map(|tract| tract.cells));
        self.corner = (all.left(), all.top());
        for tract in &mut self.tracts {
            tract.offset = (tract.offset.0 - all.left(), tract.offset.1 - all.top());
            tract.cells = shift(tract.cells, -all.left(), -all.top());
            tract.bounds = shift(tract.bounds, -all.left(), -all.top());
        }
        let open = &self.joined;
        let mut closed =
            with_layout_of(Map::new((all.width(), all.height()), open.tile_size()), open);
        for (id, tileset) in open.tilesets() {
            add_tileset_as(&mut closed, id, tileset);
        }
        for layer in open.layers() {
            closed.copy_layer(open, layer.id())?;
        }
        self.joined = closed;
        Ok(())
    }
}

/// `tracts` are sorted by their top.
fn overlaps(tracts: &[Tract]) -> impl Iterator<Item = Diagnostic> {
    tracts.iter().enumerate().flat_map(|(index, a)| {
        let later = tracts[index + 1..].iter().take_while(|b| b.cells.top() < a.cells.bottom());
        later.filter(|b| !a.cells.intersection(b.cells).is_empty()).map(|b| {
            let shared = a.cells.intersection(b.cells);
            let message = format!(
                "{} and {} overlap by {}x{} cells",
                a.path.display(),
                b.path.display(),
                shared.width(),
                shared.height()
            );
            Diagnostic::error(codes::MAPS_OVERLAP, message)
                .with_help("move one of them in the world")
        })
    })
}

/// The grid that all maps must lie on.
struct Lattice {
    first: Map,
    /// The pixel of the world at which its projection starts.
    zero: (f64, f64),
}

impl Lattice {
    /// A square grid starts at the world's pixel (0, 0). The pictures of other maps have ragged
    /// edges, so there the first map decides.
    fn of(first: Map, entry: &WorldMap) -> Self {
        let is_square = first.orientation() == Orientation::Orthogonal;
        Self { zero: if is_square { (0.0, 0.0) } else { zero_of(&first, entry) }, first }
    }

    /// The cell of the world at which a map starts, or else what is wrong with it.
    fn offset(&self, map: &Map, entry: &WorldMap) -> Result<(i32, i32), String> {
        let name = entry.path.display();
        let grid = self.first.projection();
        let own = map.projection();
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
        let (width, height) = self.first.tile_size();
        if map.tile_size() != (width, height)
            || map.orientation() != self.first.orientation()
            || corners.iter().any(|&(x, y)| own.cell_origin(x, y) != grid.cell_origin(x, y))
        {
            return Err(format!(
                "{name} has another tile size or layout than {}",
                self.first.path().display()
            ));
        }
        let zero = zero_of(map, entry);
        let moved = |(x, y): (f64, f64)| (x + zero.0 - self.zero.0, y + zero.1 - self.zero.1);
        let (column, row) = grid.cell_at(moved(own.cell_centre(0, 0)));
        // Four cells, since a staggered map must also start on the right kind of row.
        if corners
            .iter()
            .any(|&(x, y)| moved(own.cell_origin(x, y)) != grid.cell_origin(column + x, row + y))
        {
            let (x, y) = entry.position;
            return Err(format!(
                "{name} is at pixel {x},{y}, which is off the grid of {width}x{height} tiles"
            ));
        }
        Ok((column, row))
    }
}

/// A world gives the top left corner of a map's picture.
fn zero_of(map: &Map, entry: &WorldMap) -> (f64, f64) {
    let (width, height) = map.size();
    let [left, top, ..] = map.projection().bounds(Rect::new(0, 0, width, height));
    (f64::from(entry.position.0) - left, f64::from(entry.position.1) - top)
}
