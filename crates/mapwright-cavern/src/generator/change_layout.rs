//! Changes to the baseplates, paths and plans.

use mapwright_source::Error;

use crate::about::{Fluid, MOST_RINGS};
use crate::draft::plan::Plan;
use crate::draft::shapes::{Baseplate, PathKind};
use crate::draft::step::Step;
use crate::generator::change::Change;

impl Change<'_> {
    /// Takes a baseplate out. Those after it move up by one.
    ///
    /// # Errors
    ///
    /// `bad-change` if there is no such baseplate, or too few would be left for the caves.
    pub fn remove_baseplate(&mut self, index: usize) -> Result<(), Error> {
        self.require("remove_baseplate", Step::Partition..=Step::Partition, "chosen the caves")?;
        let caves = self.draft.context.caves;
        if index >= self.draft.plates.len() {
            return self.refuse(&format!("there is no baseplate {index}"));
        } else if self.draft.plates.len() <= caves {
            return self.breaks(Step::Discriminate, &format!("it needs {caves} baseplates"));
        }
        self.draft.plates.remove(index);
        self.has_changed = true;
        Ok(())
    }

    /// Makes a spare baseplate a cave in place of one that is. The two swap their indexes.
    ///
    /// # Errors
    ///
    /// `bad-change` unless the first is a cave and the second is not.
    pub fn move_cave(&mut self, cave: usize, spare: usize) -> Result<(), Error> {
        self.require("move_cave", Step::Discriminate..=Step::Discriminate, "joined the caves")?;
        let plates = &mut self.draft.plates;
        if [cave, spare].map(|index| plates.get(index).map(Baseplate::is_cave))
            != [Some(true), Some(false)]
        {
            return self.refuse(&format!("{cave} is not a cave, or {spare} not a spare baseplate"));
        }
        plates.swap(cave, spare);
        plates[cave].cave = true;
        plates[spare].cave = false;
        self.has_changed = true;
        Ok(())
    }

    /// Joins two caves, by the indexes of their baseplates. After Span the path is sure to become a
    /// hall, and it connects the caves if no other does.
    ///
    /// # Errors
    ///
    /// `bad-change` unless they are two caves with no path between them.
    pub fn add_path(&mut self, from: usize, to: usize) -> Result<(), Error> {
        self.require("add_path", Step::Triangulate..=Step::Weave, "made halls of the paths")?;
        let kind = if self.step() < Step::Span { PathKind::Ambiguous } else { PathKind::Auxiliary };
        self.draft.add_path([from, to], kind).or_else(|fault| self.refuse(&fault.to_string()))?;
        self.has_changed = true;
        Ok(())
    }

    /// Takes a path out. Those after it move up by one. Every cave must still be connected when the
    /// hook returns.
    ///
    /// # Errors
    ///
    /// `bad-change` if there is no such path.
    pub fn remove_path(&mut self, index: usize) -> Result<(), Error> {
        self.require("remove_path", Step::Triangulate..=Step::Weave, "made halls of the paths")?;
        if index >= self.draft.paths.len() {
            return self.refuse(&format!("there is no path {index}"));
        }
        self.draft.paths.remove(index);
        self.has_changed = true;
        Ok(())
    }

    /// Floods a plan, or drains it. Mod may still drain the start and its halls.
    ///
    /// # Errors
    ///
    /// `bad-change` if there is no such plan, or if it has its architect already.
    pub fn set_fluid(&mut self, plan: usize, fluid: Option<Fluid>) -> Result<(), Error> {
        self.require(
            "set_fluid",
            Step::Negotiate..=Step::Mod,
            "chosen architects by their fluids",
        )?;
        let is_start =
            self.step() >= Step::Anchor && [self.draft.anchor, self.draft.start].contains(&plan);
        if is_start {
            return self.breaks(Step::Rough, "the start was chosen for the fluid that it has");
        }
        let plan = self.plan(plan)?;
        plan.fluid = fluid;
        plan.erodes &= fluid == Some(Fluid::Lava);
        Ok(())
    }

    /// Sets how many rings a plan builds on, from 2 to 20.
    ///
    /// # Errors
    ///
    /// `bad-change` if there is no such plan, for any other number, and for a set piece that would
    /// shrink.
    pub fn set_radius(&mut self, plan: usize, rings: usize) -> Result<(), Error> {
        self.require("set_radius", Step::Measure..=Step::Establish, "grown the rings")?;
        if !(2..=MOST_RINGS).contains(&rings) {
            return self.refuse(&format!("a plan has 2 to {MOST_RINGS} rings, not {rings}"));
        }
        if let Some(old) = self.draft.plans.get(plan)
            && old.is_set_piece()
            && rings < old.radius
        {
            let need = format!("{} needs its {} rings", old.assigned().name, old.radius);
            return self.breaks(Step::Rough, &need);
        }
        self.plan(plan)?.radius = rings;
        Ok(())
    }

    /// Sets the crystals and the ore that go in a plan's walls, up to 10,000 of each.
    ///
    /// # Errors
    ///
    /// `bad-change` if there is no such plan.
    pub fn set_budget(&mut self, plan: usize, crystals: u32, ore: u32) -> Result<(), Error> {
        self.require("set_budget", Step::Establish..=Step::Sand, "placed the budgets")?;
        self.plan(plan)?.set_budget(crystals, ore);
        Ok(())
    }

    /// A plan that is about to be changed.
    fn plan(&mut self, index: usize) -> Result<&mut Plan, Error> {
        if index >= self.draft.plans.len() {
            return self.refuse(&format!("there is no plan {index}"));
        }
        self.has_changed = true;
        Ok(&mut self.draft.plans[index])
    }
}
