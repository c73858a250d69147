//! Automapping a grid that is not a TMX map.

use mapwright_source::Error;
use mapwright_tmx::{Cell, LayerKind, Map, Rect, Tileset, TilesetId};

use crate::codes;
use crate::compiled::policy::Border;
use crate::options::Options;
use crate::outcome::Outcome;
use crate::region::{dilate, enclosing, square};
use crate::rule_set::RuleSet;

/// A game's own layers of tiles.
///
/// For loaded rules, cells use the handles of [`RuleSet::tileset`], and [`RuleSet::tileset_of`]
/// leads back from a cell. For rules built in Rust, they use whichever handles the rules do.
///
/// ```
/// use mapwright_automap::tmx::{Cell, TilesetId};
/// use mapwright_automap::{Options, Rule, RuleSet, Stage, TileGrid};
///
/// struct Corridor([Cell; 3]);
///
/// impl TileGrid for Corridor {
///     fn size(&self) -> (u32, u32) {
///         (3, 1)
///     }
///     fn cell(&self, _layer: &str, x: i32, _y: i32) -> Cell {
///         self.0[x as usize]
///     }
///     fn set_cell(&mut self, _layer: &str, x: i32, _y: i32, cell: Cell) {
///         self.0[x as usize] = cell;
///     }
/// }
///
/// let floor = Cell::new(TilesetId::new(0).unwrap(), 0);
/// let pave = Rule::new().when("tiles", (0, 0), Cell::EMPTY).put("tiles", (0, 0), floor);
/// let rules = RuleSet::from_stages([Stage::new("floor").rule(pave)])?;
/// let mut corridor = Corridor([Cell::EMPTY; 3]);
/// rules.apply_to_grid(&mut corridor, &Options::default())?;
/// assert_eq!(corridor.0, [floor; 3]);
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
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
        self.0.tilesets().iter().position(|tileset| tileset.name() == name).and_then(TilesetId::new)
    }

    /// The tileset of a cell that a [`TileGrid`] was given, with its name and image.
    ///
    /// ```
    /// use mapwright_automap::{RuleSet, tmx::Cell};
    ///
    /// let rules = RuleSet::open("samples/island/rules.txt")?;
    /// let cell = Cell::new(rules.tileset("sketch").unwrap(), 1);
    /// assert_eq!(rules.tileset_of(cell).unwrap().name(), "sketch");
    /// # Ok::<(), mapwright_automap::Error>(())
    /// ```
    pub fn tileset_of(&self, cell: Cell) -> Option<&Tileset> {
        let (handle, _) = cell.tile()?;
        self.0.tilesets().get(handle.index())
    }

    /// Runs the rules on a game's own grid. With a [region](Options::region), only the cells near
    /// it are read.
    ///
    /// Objects that the rules place are in the outcome's changes.
    ///
    /// # Errors
    ///
    /// As [`apply`](Self::apply). The grid is then unchanged.
    pub fn apply_to_grid(
        &self,
        grid: &mut impl TileGrid,
        options: &Options,
    ) -> Result<Outcome, Error> {
        let first_map = self.rule_maps().iter().find_map(|rule_map| rule_map.map.as_ref());
        let mut map = Map::new(grid.size(), first_map.map_or((1, 1), Map::tile_size));
        for tileset in self.0.tilesets() {
            map.add_tileset(tileset)?;
        }
        let window = self.cells_involved(options).intersection(map.extent());
        for target in self.rule_maps().iter().flat_map(|rule_map| rule_map.stage.targets.iter()) {
            if target.kind == LayerKind::Tiles && map.find_layer(&target.name).is_none() {
                let layer = map.add_layer(LayerKind::Tiles, &target.name);
                if let Some(tiles) = map.tiles_mut(layer) {
                    for (x, y) in window.cells() {
                        tiles.set(x, y, grid.cell(&target.name, x, y));
                    }
                }
            }
        }
        let mut outcome = self.apply(&mut map, options)?;
        // A grid keeps no list of tilesets, so it can lack none.
        outcome.warnings.retain(|warning| warning.code() != codes::UNKNOWN_TILESET);
        for change in outcome.changes().cells() {
            grid.set_cell(map[change.layer].name(), change.x, change.y, change.after);
        }
        Ok(outcome)
    }

    /// All that a run can read or write: each stage reaches its radius and a rule further.
    fn cells_involved(&self, options: &Options) -> Rect {
        let stages = || self.rule_maps().iter().map(|rule_map| &rule_map.stage);
        if options.region.is_empty()
            || options.rebuild
            || stages().any(|stage| stage.policy.border == Border::Wrap)
        {
            return Rect::EVERYWHERE;
        }
        let mut area = enclosing(options.region.iter().copied());
        for stage in stages() {
            let sides = stage.rules.iter().map(|rule| rule.place.width().max(rule.place.height()));
            area = dilate(area, square(stage.policy.radius));
            area = dilate(area, square(2 * sides.max().unwrap_or(0) as i32));
        }
        area
    }
}
