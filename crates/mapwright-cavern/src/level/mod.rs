//! The level file: its content, and reading, editing and writing it.

pub(crate) mod catalog;
mod edit;
pub(crate) mod hazard;
pub(crate) mod layout;
pub(crate) mod objective;
mod read;
pub(crate) mod section;
pub(crate) mod syntax;
pub(crate) mod tile;
pub(crate) mod unit;
mod write;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use mapwright_source::{Diagnostic, DiskFiles, Encoding, Error, Files, Source};

use crate::grid::Grid;
use crate::grid::Pos;
use crate::level::catalog::Biome;
use crate::level::hazard::Hazard;
use crate::level::objective::Objective;
use crate::level::section::Text;
use crate::level::tile::Tile;
use crate::level::unit::Unit;
use crate::limits::Limits;
use layout::Layout;
use section::Section;

/// A Manic Miners level.
///
/// Reading forgives untidy files and keeps what it does not understand, so a level can be read
/// though it has faults: [`check`](Self::check) finds those. Two levels are equal if their content
/// is, however their files were encoded.
///
/// ```
/// use mapwright_cavern::{Biome, Building, Level, Objective, Tile, Unit};
///
/// let mut level = Level::new(8, Biome::Ice)?;
/// for col in 2..6 {
///     level.set_tile((3, col), Tile::GROUND)?;
/// }
/// level.set_info("opencaves", "3,2/")?;
/// level.add_unit(Unit::building(Building::ToolStore, (3, 2)).facing(90.0))?;
/// level.set_crystals((3, 5), 10)?;
/// level.set_objectives([Objective::Resources { crystals: 10, ore: 0, studs: 0 }])?;
/// assert!(level.check().passes());
/// assert_eq!(Level::parse(level.to_string())?, level);
/// # Ok::<(), mapwright_cavern::Error>(())
/// ```
#[derive(Clone)]
pub struct Level {
    pub(crate) info: Vec<(String, String)>,
    pub(crate) tiles: Grid<Tile>,
    pub(crate) heights: Grid<i32>,
    pub(crate) crystals: Grid<u32>,
    pub(crate) ore: Grid<u32>,
    pub(crate) objectives: Vec<Objective>,
    /// In the order of their sections.
    pub(crate) units: Vec<Unit>,
    pub(crate) landslides: Vec<Hazard>,
    pub(crate) erosion: Vec<Hazard>,
    pub(crate) texts: [String; Text::ALL.len()],
    /// The name and text of each section that the game does not use.
    pub(crate) other_sections: Vec<(String, String)>,
    encoding: Encoding,
    warnings: Vec<Diagnostic>,
    /// Where everything stood in the file, until the first edit.
    pub(crate) layout: Option<Arc<Layout>>,
}

impl Level {
    /// Reads a level from text.
    ///
    /// # Errors
    ///
    /// If a section, grid, unit, objective or hazard cannot be understood, at its line.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// Reads a level from text, within `limits`.
    ///
    /// # Errors
    ///
    /// As [`parse`](Self::parse), and `limit` for a level that is too large.
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        read::read(source.into(), limits)
    }

    /// Reads a level from the disk.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a level from `files`, within `limits`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, and as [`parse_with`](Self::parse_with).
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let source = limits.file_bytes().read(files, path.as_ref())?;
        Self::parse_with(source, limits)
    }

    /// What reading forgave, though the game may not. Writing the level mends these.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The encoding that the level was read in, or was given by
    /// [`set_encoding`](Self::set_encoding).
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The number of rows, border included.
    pub fn rows(&self) -> i32 {
        self.tiles.rows
    }

    /// The number of columns, border included.
    pub fn cols(&self) -> i32 {
        self.tiles.cols
    }

    /// Every tile with its position, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Pos, Tile)> {
        self.tiles.positions().map(|at| (at, self.tiles[at]))
    }

    /// The tile at a position, unless that is off the map.
    pub fn tile(&self, at: impl Into<Pos>) -> Option<Tile> {
        self.tiles.get(at.into()).copied()
    }

    /// The height of a corner, in world units. There is one more row and column of corners than
    /// of tiles.
    pub fn height(&self, corner: impl Into<Pos>) -> Option<i32> {
        self.heights.get(corner.into()).copied()
    }

    /// The crystals on or in a tile, not counting a seam's own four. Off the map there are none.
    pub fn crystals(&self, at: impl Into<Pos>) -> u32 {
        self.crystals.get(at.into()).copied().unwrap_or(0)
    }

    /// The ore on or in a tile, not counting rubble or a seam's own four.
    pub fn ore(&self, at: impl Into<Pos>) -> u32 {
        self.ore.get(at.into()).copied().unwrap_or(0)
    }

    /// A value of the `info` section, by a key in any letter case, such as `initialcrystals`.
    pub fn info(&self, key: &str) -> Option<&str> {
        self.info_index(key).map(|index| self.info[index].1.as_str())
    }

    /// The level's name, which is the `info` value `levelname`.
    pub fn name(&self) -> Option<&str> {
        self.info("levelname")
    }

    /// The biome, if the level names a valid one.
    pub fn biome(&self) -> Option<Biome> {
        Biome::from_name(self.info("biome")?)
    }

    /// The air at the start and the most that the cavern holds, unless air is unlimited.
    pub fn oxygen(&self) -> Option<(f64, f64)> {
        let (initial, most) = self.info("oxygen")?.split_once('/')?;
        Some((syntax::unsigned(initial)?, syntax::unsigned(most)?))
    }

    /// The script, a briefing or another section of text. Its lines end with `\n`.
    pub fn text(&self, which: Text) -> &str {
        &self.texts[which as usize]
    }

    /// What the player must do.
    pub fn objectives(&self) -> &[Objective] {
        &self.objectives
    }

    /// The buildings, miners, vehicles and creatures, in that order.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The walls that shed landslides, grouped by timing.
    pub fn landslides(&self) -> &[Hazard] {
        &self.landslides
    }

    /// The tiles that lava can erode, grouped by timing.
    pub fn erosion(&self) -> &[Hazard] {
        &self.erosion
    }

    /// Solid rock, with nothing in `info`.
    pub(crate) fn solid(rows: i32, cols: i32) -> Self {
        let tiles = Grid::new(rows, cols, Tile::SOLID_ROCK);
        Self {
            info: Vec::new(),
            heights: Grid::new(rows + 1, cols + 1, 0),
            crystals: tiles.like(0),
            ore: tiles.like(0),
            tiles,
            objectives: Vec::new(),
            units: Vec::new(),
            landslides: Vec::new(),
            erosion: Vec::new(),
            texts: Default::default(),
            other_sections: Vec::new(),
            encoding: Encoding::UTF_8,
            warnings: Vec::new(),
            layout: None,
        }
    }

    pub(crate) fn info_index(&self, key: &str) -> Option<usize> {
        self.info.iter().position(|entry| entry.0.eq_ignore_ascii_case(key))
    }

    /// A whole number of the `info` section, or 0.
    pub(crate) fn info_count(&self, key: &str) -> u32 {
        self.info(key).and_then(syntax::whole).unwrap_or(0)
    }

    pub(crate) fn units_in(&self, section: Section) -> &[Unit] {
        let start = self.units.partition_point(|unit| unit.kind.section() < section);
        &self.units[start..self.units.partition_point(|unit| unit.kind.section() <= section)]
    }

    /// The heights at a tile's north-west, north-east, south-west and south-east corners.
    pub(crate) fn corner_heights(&self, at: Pos) -> [i32; 4] {
        at.corners().map(|corner| self.heights[corner])
    }

    /// The lowest and the highest corner of a tile.
    pub(crate) fn height_span(&self, at: Pos) -> (f64, f64) {
        let [a, b, c, d] = self.corner_heights(at);
        (a.min(b).min(c).min(d).into(), a.max(b).max(c).max(d).into())
    }

    /// The largest rise along an edge of a tile.
    pub(crate) fn slope(&self, at: Pos) -> u32 {
        let [nw, ne, sw, se] = self.corner_heights(at);
        nw.abs_diff(ne).max(sw.abs_diff(se)).max(nw.abs_diff(sw)).max(ne.abs_diff(se))
    }

    /// All the crystals that a tile gives.
    pub(crate) fn crystal_yield(&self, at: Pos) -> u32 {
        self.crystals[at] + self.tiles[at].own_crystals()
    }

    /// All the ore that a tile gives, with that of a fallen wall if `rubble` holds any.
    pub(crate) fn ore_yield(&self, at: Pos, rubble: bool) -> u32 {
        self.ore[at] + self.tiles[at].own_ore(rubble)
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.info == other.info
            && self.tiles == other.tiles
            && self.heights == other.heights
            && self.crystals == other.crystals
            && self.ore == other.ore
            && self.objectives == other.objectives
            && self.units == other.units
            && self.landslides == other.landslides
            && self.erosion == other.erosion
            && self.texts == other.texts
            && self.other_sections == other.other_sections
    }
}

/// A summary: the grids would run to thousands of numbers.
impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("info", &self.info)
            .field("objectives", &self.objectives)
            .field("units", &self.units.len())
            .finish_non_exhaustive()
    }
}
