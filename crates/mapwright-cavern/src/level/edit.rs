//! Changing a level. An edit that the file could not hold is refused.

use mapwright_source::{Diagnostic, Encoding, Error};

use super::layout::lines;
use super::syntax::{LARGEST, TILE};
use super::{Level, hazard};
use crate::codes;
use crate::grid::Grid;
use crate::grid::Pos;
use crate::level::catalog::{Biome, Building};
use crate::level::objective::Objective;
use crate::level::section::Text;
use crate::level::tile::Tile;
use crate::level::unit::{Unit, UnitKind};
use crate::limits::Limits;

/// The newest build of the game whose files we have seen.
const GAME_VERSION: &str = "2023-08-14-1";

impl Level {
    /// A square of flat solid rock, from 3 to 1,024 tiles a side.
    ///
    /// # Errors
    ///
    /// `bad-value` for any other size.
    pub fn new(side: u32, biome: Biome) -> Result<Self, Error> {
        let most = Limits::default().max_side;
        if !(3..=most).contains(&side) {
            let message = format!("a level is 3 to {most} tiles a side, not {side}");
            return Err(Error::new(codes::BAD_VALUE, message));
        }
        Ok(Self::blank(side as i32, biome))
    }

    pub(crate) fn blank(side: i32, biome: Biome) -> Self {
        let mut level = Self::solid(side, side);
        level.put_info("rowcount", &side);
        level.put_info("colcount", &side);
        level.put_info("biome", &biome);
        level.put_info("version", &GAME_VERSION);
        level
    }

    /// Chooses the encoding of [`to_bytes`](Self::to_bytes).
    pub fn set_encoding(&mut self, encoding: Encoding) {
        self.edit().encoding = encoding;
    }

    /// Replaces a tile. Floor outside the caves that start open must be
    /// [hidden](Tile::with_hidden).
    ///
    /// # Errors
    ///
    /// `range` if the tile is off the map.
    pub fn set_tile(&mut self, at: impl Into<Pos>, tile: Tile) -> Result<(), Error> {
        set(&mut self.edit().tiles, at.into(), tile)
    }

    /// Sets the height of a corner, in world units.
    ///
    /// # Errors
    ///
    /// `range` if the corner is off the map, and `bad-value` for a number of more than nine digits.
    pub fn set_height(&mut self, corner: impl Into<Pos>, height: i32) -> Result<(), Error> {
        fits(height.unsigned_abs().into())?;
        set(&mut self.edit().heights, corner.into(), height)
    }

    /// Sets the crystals on or in a tile.
    ///
    /// # Errors
    ///
    /// `range` if the tile is off the map, and `bad-value` for a number of more than nine digits.
    pub fn set_crystals(&mut self, at: impl Into<Pos>, count: u32) -> Result<(), Error> {
        fits(count.into())?;
        set(&mut self.edit().crystals, at.into(), count)
    }

    /// Sets the ore on or in a tile.
    ///
    /// # Errors
    ///
    /// `range` if the tile is off the map, and `bad-value` for a number of more than nine digits.
    pub fn set_ore(&mut self, at: impl Into<Pos>, count: u32) -> Result<(), Error> {
        fits(count.into())?;
        set(&mut self.edit().ore, at.into(), count)
    }

    /// Sets a value of the `info` section, such as `levelname` or `oxygen`. The size is fixed.
    /// Whether the value makes sense is left to [`check`](Self::check).
    ///
    /// # Errors
    ///
    /// `bad-value` for the size, a key that is not letters and digits, or a line break; `brace` for
    /// a curly brace.
    pub fn set_info(&mut self, key: &str, value: impl std::fmt::Display) -> Result<(), Error> {
        if key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(Error::new(codes::BAD_VALUE, format!("`{key}` cannot be a key of info")));
        }
        not_the_size(key)?;
        let value = value.to_string();
        one_line(&value)?;
        self.edit().put_info(&key.to_ascii_lowercase(), &value.trim());
        Ok(())
    }

    /// Removes a value of the `info` section. Without `oxygen`, air is unlimited.
    ///
    /// # Errors
    ///
    /// `bad-value` for `rowcount` and `colcount`.
    pub fn remove_info(&mut self, key: &str) -> Result<(), Error> {
        not_the_size(key)?;
        self.edit().info.retain(|entry| !entry.0.eq_ignore_ascii_case(key));
        Ok(())
    }

    /// Replaces a section of text. The game allows no curly braces in it.
    ///
    /// # Errors
    ///
    /// `brace`, if it has one.
    pub fn set_text(&mut self, which: Text, text: &str) -> Result<(), Error> {
        no_braces(text)?;
        let prose = which.section().is_prose();
        let tidy = lines(text).map(|line| if prose { line } else { line.trim_end() });
        self.edit().texts[which as usize] = tidy.collect::<Vec<_>>().join("\n");
        Ok(())
    }

    /// Replaces the objectives.
    ///
    /// # Errors
    ///
    /// `bad-value` or `brace` for one whose line would not read back the same.
    pub fn set_objectives(
        &mut self,
        objectives: impl IntoIterator<Item = Objective>,
    ) -> Result<(), Error> {
        let read_back = |objective: Objective| {
            let line = objective.to_string();
            one_line(&line)?;
            let intact = Objective::parse(&line).as_ref() == Some(&objective);
            Objective::parse(line.trim_end()).filter(|_| intact).ok_or_else(|| {
                Error::new(
                    codes::BAD_VALUE,
                    format!("`{line}` would not read back as this objective"),
                )
            })
        };
        self.edit().objectives = objectives.into_iter().map(read_back).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// Stands a unit on the ground and returns it. A building gets its foundation tiles, and any
    /// other unit the next free [id](Unit::id).
    ///
    /// # Errors
    ///
    /// `range` if it is off the map, and `bad-value` or `brace` for a field or number that its
    /// record could not hold.
    pub fn add_unit(&mut self, unit: Unit) -> Result<&Unit, Error> {
        for at in unit.footprint() {
            on_map(&self.tiles, at)?;
        }
        for field in &unit.fields {
            one_line(field)?;
            if field.contains(',') || Unit::opens_record(unit.kind.section(), field) {
                return Err(Error::new(
                    codes::BAD_VALUE,
                    format!("`{field}` cannot be a field of a unit"),
                ));
            }
        }
        fits(unit.bearing())?;
        fits(unit.scale())?;
        Ok(self.edit().put_unit(unit))
    }

    /// Removes the units for which `keep` is false. Foundation tiles stay.
    pub fn retain_units(&mut self, keep: impl FnMut(&Unit) -> bool) {
        self.edit().units.retain(keep);
    }

    /// Makes a wall slide every `interval` seconds, or with `None` never.
    ///
    /// # Errors
    ///
    /// `range` if the tile is off the map, and `bad-value` for a time that is negative or too long.
    pub fn set_landslide(
        &mut self,
        at: impl Into<Pos>,
        interval: Option<f64>,
    ) -> Result<(), Error> {
        let at = on_map(&self.tiles, at.into())?;
        interval.map(fits).transpose()?;
        hazard::delist(&mut self.edit().landslides, at);
        if let Some(interval) = interval {
            hazard::enlist(&mut self.landslides, at, interval, None);
        }
        Ok(())
    }

    /// Makes a tile erode with a timing of `(interval, delay)` in seconds, or with `None` never.
    ///
    /// # Errors
    ///
    /// As [`set_landslide`](Self::set_landslide).
    pub fn set_erosion(
        &mut self,
        at: impl Into<Pos>,
        timing: Option<(f64, f64)>,
    ) -> Result<(), Error> {
        let at = on_map(&self.tiles, at.into())?;
        timing.map(|(interval, delay)| fits(interval).and(fits(delay))).transpose()?;
        hazard::delist(&mut self.edit().erosion, at);
        if let Some((interval, delay)) = timing {
            hazard::enlist(&mut self.erosion, at, interval, Some(delay));
        }
        Ok(())
    }

    /// Forgets the file, whose lines no longer describe the level.
    fn edit(&mut self) -> &mut Self {
        self.layout = None;
        self
    }

    pub(crate) fn put_info(&mut self, key: &str, value: &dyn std::fmt::Display) {
        match self.info_index(key) {
            Some(index) => self.info[index].1 = value.to_string(),
            None => self.info.push((key.into(), value.to_string())),
        }
    }

    pub(crate) fn put_unit(&mut self, mut unit: Unit) -> &Unit {
        let section = unit.kind.section();
        let last_id = self.units_in(section).iter().filter_map(Unit::id).max();
        unit.set_id(last_id.map_or(0, |id| id + 1));
        if matches!(unit.kind, UnitKind::Building(kind) if kind != Building::ElectricFence) {
            let hidden = self.tiles[unit.pos()].is_hidden();
            for at in unit.footprint() {
                self.tiles[at] = Tile::FOUNDATION.with_hidden(hidden);
            }
        }
        unit.transform.position[2] = self.resting_height(&unit);
        let index = self.units.partition_point(|other| other.kind.section() <= section);
        self.units.insert(index, unit);
        &self.units[index]
    }

    /// The Z at which a unit stands on the ground, to the three decimals that the file holds.
    pub(crate) fn resting_height(&self, unit: &Unit) -> f64 {
        let at = unit.pos();
        if let UnitKind::Building(_) = unit.kind {
            let (low, high) = self.height_span(at);
            return (low + high) / 2.0;
        }
        // A tile is two flat triangles, split from its north-east to its south-west corner.
        let [nw, ne, sw, se] = self.corner_heights(at).map(f64::from);
        let [east, south, _] = unit.transform.position.map(|units| (units / TILE).fract());
        let ground = if east + south <= 1.0 {
            nw + (ne - nw) * east + (sw - nw) * south
        } else {
            se + (sw - se) * (1.0 - east) + (ne - se) * (1.0 - south)
        };
        ((ground + unit.kind.lift()) * 1000.0).round() / 1000.0
    }
}

fn on_map<T>(grid: &Grid<T>, at: Pos) -> Result<Pos, Error> {
    let last = Pos::new(grid.rows - 1, grid.cols - 1);
    let off = || Error::new(codes::RANGE, format!("{at} is off the map, which ends at {last}"));
    grid.contains(at).then_some(at).ok_or_else(off)
}

fn set<T>(grid: &mut Grid<T>, at: Pos, value: T) -> Result<(), Error> {
    on_map(grid, at).map(|at| grid[at] = value)
}

fn fits(number: f64) -> Result<(), Error> {
    if (0.0..=f64::from(LARGEST)).contains(&number) {
        return Ok(());
    }
    Err(Error::new(codes::BAD_VALUE, format!("{number} is not a number from 0 to {LARGEST}")))
}

fn not_the_size(key: &str) -> Result<(), Error> {
    if key.eq_ignore_ascii_case("rowcount") || key.eq_ignore_ascii_case("colcount") {
        return Err(Error::new(
            codes::BAD_VALUE,
            format!("{key} follows the grids and cannot change"),
        ));
    }
    Ok(())
}

fn no_braces(text: &str) -> Result<(), Error> {
    if text.contains(['{', '}']) {
        let problem =
            Diagnostic::error(codes::BRACE, "the game cannot load a text with { or } in it");
        return Err(problem.with_help("use round or square brackets").into());
    }
    Ok(())
}

fn one_line(text: &str) -> Result<(), Error> {
    if text.contains(['\r', '\n']) {
        return Err(Error::new(codes::BAD_VALUE, format!("{text:?} has to fit on one line")));
    }
    no_braces(text)
}
