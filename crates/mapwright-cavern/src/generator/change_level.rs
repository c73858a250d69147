//! Changes to the level.

use mapwright_source::Error;

use crate::about::Need;
use crate::dig::Abilities;
use crate::draft::Draft;
use crate::draft::plan::MOST_IN_A_PLAN;
use crate::draft::step::Step;
use crate::generator::change::Change;
use crate::grid::Pos;
use crate::level::Level;
use crate::level::section::Text;
use crate::level::tile::Tile;
use crate::level::unit::{Unit, UnitKind};
use crate::script::Script;
use crate::steps::masonry::brace::brace_start;

impl Change<'_> {
    /// Replaces a tile.
    ///
    /// Until Sand it can become ground, water, lava or one of the four kinds of rock, and walls
    /// that would then fall at the start are propped up, or cleared from the heart of a set piece.
    /// After Fine it can only become one of its own sort: a drillable wall a seam, say, or ground
    /// rubble.
    ///
    /// # Errors
    ///
    /// `bad-change` for any other tile, or one on the edge of the map. When the hook returns, the
    /// start must still be ground, and no cave may have been cut off.
    pub fn set_tile(&mut self, at: impl Into<Pos>, tile: Tile) -> Result<(), Error> {
        self.require("set_tile", Step::Rough..=Step::Annex, "cropped the map around its tiles")?;
        let at = self.inside(at.into())?;
        if self.step() >= Step::Fine {
            let old = self.draft.level.tiles[at];
            if !old.can_become(tile) || old == Tile::FOUNDATION {
                let need = format!(
                    "what can be reached and built on is settled, and tile {at} would change it"
                );
                return self.breaks(Step::Adjure, &need);
            }
        } else if !tile.is_rough() {
            return self.breaks(Step::Fine, "it takes only ground, water, lava and plain rock");
        } else if self.reach_before.is_none() {
            self.reach_before = Some(plans_in_reach(self.draft));
        }
        self.draft.retouch(at, tile);
        self.has_changed = true;
        Ok(())
    }

    pub(super) fn finish_tiles(&mut self) -> Result<(), Error> {
        let Some(before) = self.reach_before.take() else { return Ok(()) };
        if let Some(at) =
            self.draft.open_flags().find(|&at| !self.draft.level.tiles[at].is_walkable())
        {
            return self.breaks(
                Step::Fine,
                &format!("it needs ground at {at}, in a cave that starts open"),
            );
        }
        let now = plans_in_reach(self.draft);
        if let Some(plan) =
            self.draft.plans.iter().find(|plan| plan.cave && before[plan.id] && !now[plan.id])
        {
            return self.breaks(
                Step::Fine,
                &format!("the cave at {} is cut off, with its share of the crystals", plan.centre),
            );
        }
        if self.step() >= Step::Brace {
            brace_start(self.draft).or_else(|retry| self.breaks(Step::Serialize, &retry.reason))?;
        }
        Ok(())
    }

    /// Sets the crystals and the ore on or in a tile, up to 10,000 of each. Fine adds to them.
    ///
    /// # Errors
    ///
    /// `bad-change` for a tile on the edge of the map.
    pub fn set_resources(
        &mut self,
        at: impl Into<Pos>,
        crystals: u32,
        ore: u32,
    ) -> Result<(), Error> {
        self.require(
            "set_resources",
            Step::Foundation..=Step::Populate,
            "counted on them for the air",
        )?;
        let at = self.inside(at.into())?;
        let level = self.level();
        level.crystals[at] = crystals.min(MOST_IN_A_PLAN);
        level.ore[at] = ore.min(MOST_IN_A_PLAN);
        Ok(())
    }

    /// Sets the height of a corner, in world units.
    ///
    /// # Errors
    ///
    /// As [`Level::set_height`].
    pub fn set_height(&mut self, corner: impl Into<Pos>, height: i32) -> Result<(), Error> {
        self.require(
            "set_height",
            Step::Strataflux..=Step::Strataflux,
            "stood the units on the ground",
        )?;
        self.level().set_height(corner, height)
    }

    /// Adds a miner, vehicle or creature, and returns it with its id.
    ///
    /// # Errors
    ///
    /// `bad-change` for a building, which is an architect's to place; and as [`Level::add_unit`].
    pub fn add_unit(&mut self, unit: Unit) -> Result<&Unit, Error> {
        self.require("add_unit", Step::Discover..=Step::Preprogram, "named the units")?;
        if let UnitKind::Building(kind) = unit.kind {
            return self.breaks(
                Step::Aerate,
                &format!("the {kind} would change the tiles that it goes by"),
            );
        }
        self.level().add_unit(unit)
    }

    /// Makes a wall slide every so many seconds, or with `None` never.
    ///
    /// # Errors
    ///
    /// As [`Level::set_landslide`].
    pub fn set_landslide(&mut self, at: impl Into<Pos>, seconds: Option<f64>) -> Result<(), Error> {
        self.require("set_landslide", Step::Populate..=Step::Adjure, "told of the hazards")?;
        self.level().set_landslide(at, seconds)
    }

    /// Sets the air, or with `None` makes it unlimited.
    ///
    /// # Errors
    ///
    /// `bad-change` for unlimited air in a level whose start needs a limit.
    pub fn set_air(&mut self, air: Option<u32>) -> Result<(), Error> {
        self.require("set_air", Step::Aerate..=Step::Adjure, "told of the air")?;
        let theme = self.draft.context.about(self.draft.theme());
        if air.is_none() && theme.needs.contains(&Need::LimitedAir) {
            return self.breaks(Step::Enscribe, &format!("{} needs limited air", theme.name));
        }
        self.draft.context.limited_air = air.is_some();
        match air {
            Some(air) => self.level().set_info("oxygen", format_args!("{air}/{air}")),
            None => self.level().remove_info("oxygen"),
        }
    }

    /// Renames the level.
    ///
    /// # Errors
    ///
    /// As [`Level::set_info`].
    pub fn set_name(&mut self, name: &str) -> Result<(), Error> {
        self.require("set_name", Step::Enscribe..=Step::Serialize, "")?;
        self.level().set_info("levelname", name)
    }

    /// Replaces the briefing or an ending.
    ///
    /// # Errors
    ///
    /// `bad-change` for any other text, and as [`Level::set_text`].
    pub fn set_text(&mut self, which: Text, text: &str) -> Result<(), Error> {
        self.require("set_text", Step::Enscribe..=Step::Serialize, "")?;
        if !matches!(which, Text::Briefing | Text::Success | Text::Failure) {
            return self.refuse("only the briefing and the endings can be set; see `level_mut`");
        }
        self.level().set_text(which, text)
    }

    /// The script, to which Program will add the architects' parts.
    ///
    /// # Errors
    ///
    /// `bad-change` before positions are final, or once the script is written.
    pub fn script(&mut self) -> Result<&mut Script, Error> {
        self.require("script", Step::Fence..=Step::Preprogram, "written the script out")?;
        self.has_changed = true;
        self.draft.script.section("own", "Added between the generator's steps.");
        Ok(&mut self.draft.script)
    }

    /// The whole level, once nothing but the checker is left to depend on it. Serialize writes the
    /// comments and the creator.
    ///
    /// # Errors
    ///
    /// `bad-change` before Program.
    pub fn level_mut(&mut self) -> Result<&mut Level, Error> {
        self.require("level_mut", Step::Program..=Step::Serialize, "")?;
        Ok(self.level())
    }

    /// The level, which is about to be changed.
    fn level(&mut self) -> &mut Level {
        self.has_changed = true;
        &mut self.draft.level
    }

    fn inside(&self, at: Pos) -> Result<Pos, Error> {
        if self.draft.is_inside(at) {
            Ok(at)
        } else {
            self.refuse(&format!("tile {at} is off the map, or on its edge"))
        }
    }
}

/// For each plan, whether the player can get to any of its tiles.
fn plans_in_reach(draft: &Draft) -> Vec<bool> {
    let reached = draft.dig(Abilities::ALL).reached;
    draft.plans.iter().map(|plan| plan.tiles().any(|at| reached[at])).collect()
}
