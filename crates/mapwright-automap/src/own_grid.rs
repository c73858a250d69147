//! Automapping a grid that is not a TMX map.

use mapwright_source::Error;
use mapwright_tmx::{Cell, LayerKind, Map, Rect, Tileset, TilesetId};

use crate::bind::Pool;
use crate::region::{enclosing, spread, within};
use crate::{Border, Options, Outcome, RuleSet};

/// A game's own layers of tiles.
///
/// For loaded rules, cells use the handles of [`RuleSet::tileset`]. For rules built in Rust, they
/// use whichever handles the rules do.
pub trait TileGrid {
    /// Width and height in cells.
    fn size(&self) -> (u32, u32);

    /// The cell at (`x`, `y`), which is inside the grid. Empty for a layer that the grid lacks.
    fn cell(&self, layer: &str, x: i32, y: i32) -> Cell;

    /// Called once for each cell that the rules have changed.
    fn set_cell(&mut self, layer: &str, x: i32, y: i32, cell: Cell);
}

impl RuleSet {
    /// The handle by which a [`TileGrid`] names the rule maps' tileset with this name.
    pub fn tileset(&self, name: &str) -> Option<TilesetId> {
        self.tilesets().iter().position(|tileset| tileset.name() == name).and_then(TilesetId::new)
    }

    fn tilesets(&self) -> &[Tileset] {
        self.0.tilesets.get_or_init(|| {
            let mut pool = Pool::new(&self.0, None);
            self.rule_maps()
                .iter()
                .filter_map(|one| one.map.as_ref())
                .for_each(|map| drop(pool.adopt(map)));
            pool.members.iter().map(|member| member.tileset.clone()).collect()
        })
    }

    /// Runs the rules on a game's own grid. With a [region](Options::region), only the cells near
    /// it are read.
    ///
    /// Objects that the rules place are in the outcome's changes. After an error the grid is
    /// unchanged.
    pub fn apply_to_grid(
        &self,
        grid: &mut impl TileGrid,
        options: &Options,
    ) -> Result<Outcome, Error> {
        let tile_size =
            self.rule_maps().iter().find_map(|one| one.map.as_ref()).map_or((1, 1), Map::tile_size);
        let mut map = Map::new(grid.size(), tile_size);
        for tileset in self.tilesets() {
            map.add_tileset(tileset)?;
        }
        let window = self.reach(options).intersection(map.extent());
        for target in self.rule_maps().iter().flat_map(|one| &one.program.targets) {
            if target.kind == LayerKind::Tiles && map.find_layer(&target.name).is_none() {
                let layer = map.add_layer(LayerKind::Tiles, &target.name);
                if let Some(tiles) = map.tiles_mut(layer) {
                    window
                        .cells()
                        .for_each(|(x, y)| tiles.set(x, y, grid.cell(&target.name, x, y)));
                }
            }
        }
        let outcome = self.apply(&mut map, options)?;
        for change in outcome.changes().cells() {
            grid.set_cell(map[change.layer].name(), change.x, change.y, change.after);
        }
        Ok(outcome)
    }

    /// All that a run can read or write: each stage reaches its radius and a rule further.
    fn reach(&self, options: &Options) -> Rect {
        let programs = || self.rule_maps().iter().map(|one| &one.program);
        if options.region.is_empty()
            || programs().any(|program| program.policy.border == Border::Wrap)
        {
            return Rect::EVERYWHERE;
        }
        programs().fold(enclosing(options.region.iter().copied()), |area, program| {
            let sides =
                program.rules.iter().map(|rule| rule.place.width().max(rule.place.height()));
            spread(
                spread(area, within(program.policy.radius)),
                within(2 * sides.max().unwrap_or(0) as i32),
            )
        })
    }
}
