//! The cavern while it is being made.

use super::claims::Claims;
use super::{Baseplate, Context, Path, Plan, Step};
use crate::architects::{self, Architect, Tag};
use crate::dice::{Dice, mix};
use crate::dig::{Dig, Means, Zones, open_floor};
use crate::grid::Grid;
use crate::level::tile::Class;
use crate::script::{Int, Script};
use crate::{Building, Level, Pos, Tile, UnitKind};

/// Room around the sliced square for pearls to bulge into.
pub(super) const MARGIN: i32 = 14;

/// Why a layout was given up, and the setting that is most likely to blame.
#[derive(Debug)]
pub(crate) struct Setback {
    pub setting: &'static str,
    pub reason: String,
}

impl Setback {
    pub(crate) fn new(setting: &'static str, reason: impl Into<String>) -> Self {
        Self { setting, reason: reason.into() }
    }

    pub(crate) fn no_room(what: &str) -> Self {
        Self::new("size", format!("there is no room for {what}"))
    }
}

/// One thing that the player must do.
#[derive(Clone)]
pub(crate) struct Goal {
    pub aim: Aim,
    /// As an order: "find the missing crew".
    pub task: String,
    /// As it is done: "found the missing crew".
    pub feat: String,
}

#[derive(Clone)]
pub(crate) enum Aim {
    Crystals(u32),
    Ore(u32),
    Studs(u32),
    Build(Building),
    /// The script counts up to `target`.
    Tally {
        target: u32,
    },
}

/// The fields are grouped by the phase that fills them.
pub(crate) struct Draft {
    pub context: Context,
    pub attempt: u32,
    pub step: Step,

    pub plates: Vec<Baseplate>,
    pub paths: Vec<Path>,

    pub plans: Vec<Plan>,
    pub anchor: usize,
    pub start: usize,
    /// Every plan, nearest to the start first.
    pub order: Vec<usize>,

    pub level: Level,
    pub claims: Claims,
    /// The tiles that the current step has corrected, for its picture.
    pub retouched: Vec<Pos>,
    /// Solid rock that a script will bring down.
    pub breaches: Vec<Pos>,
    /// Tiles that a script will turn to water or lava.
    pub floods: Vec<Pos>,
    /// A base that must be found before the player may build.
    pub awaited_base: Option<usize>,
    /// The map as a player can dig it out, from Fine until Annex.
    pub excavation: Option<Dig>,
    /// The tiles that a player can come to stand on.
    pub reachable: Grid<bool>,
    /// Those, and all else that is or can become floor.
    pub playable: Grid<bool>,

    pub zones: Zones,
    pub erodible: Grid<bool>,
    pub target_heights: Grid<Option<i32>>,

    /// The seconds that the simulated start takes to run a Support Station.
    pub seconds_to_air: u32,
    pub goals: Vec<Goal>,
    pub script: Script,
    /// The counter of each architect that has a scripted goal.
    pub tallies: Vec<(&'static str, Int)>,
    /// While this is above 0, no ordinary wave comes.
    pub hold: Option<Int>,
}

impl Draft {
    pub(crate) fn new(context: Context, attempt: u32) -> Self {
        Self {
            level: Level::solid(0, 0),
            context,
            attempt,
            step: Step::Partition,
            plates: Vec::new(),
            paths: Vec::new(),
            plans: Vec::new(),
            anchor: 0,
            start: 0,
            order: Vec::new(),
            claims: Claims::default(),
            retouched: Vec::new(),
            breaches: Vec::new(),
            floods: Vec::new(),
            awaited_base: None,
            excavation: None,
            reachable: Grid::default(),
            playable: Grid::default(),
            zones: Zones::default(),
            erodible: Grid::default(),
            target_heights: Grid::default(),
            seconds_to_air: 0,
            goals: Vec::new(),
            script: Script::default(),
            tallies: Vec::new(),
            hold: None,
        }
    }

    /// The side of the map until it is fenced.
    pub(crate) fn canvas(&self) -> i32 {
        self.context.size + 2 * MARGIN
    }

    /// The random stream of the current step.
    pub(crate) fn dice(&self) -> Dice {
        Dice::new(mix(self.context.seed, self.attempt.into()), self.step as u64)
    }

    /// The random stream of one plan in the current step.
    pub(crate) fn dice_for(&self, plan: usize) -> Dice {
        Dice::new(
            mix(self.context.seed, self.attempt.into()),
            (plan as u64 + 1) << 8 | self.step as u64,
        )
    }

    /// Lets each plan's architect do its part of the current step, nearest to the start first.
    pub(crate) fn consult(
        &mut self,
        part: impl Fn(&'static dyn Architect, &mut Self, usize, &mut Dice),
    ) {
        for id in self.order.clone() {
            part(self.plans[id].architect, self, id, &mut self.dice_for(id));
        }
    }

    pub(crate) fn theme(&self) -> &'static dyn Architect {
        self.plans[self.anchor].architect
    }

    pub(crate) fn has(&self, tag: Tag) -> bool {
        self.theme().about().tags.contains(&tag)
    }

    /// The start, and then the features.
    pub(crate) fn set_pieces(&self) -> Vec<&'static dyn Architect> {
        let present = |&it: &&dyn Architect| {
            self.plans.iter().any(|plan| plan.is_set_piece() && plan.is_by(it))
        };
        architects::all().filter(present).collect()
    }

    pub(crate) fn plans_by(&self, architect: &dyn Architect) -> impl Iterator<Item = &Plan> {
        self.plans.iter().filter(move |plan| plan.is_by(architect))
    }

    /// The plans on the way from one back to the start, without the first.
    pub(crate) fn way_home(&self, id: usize) -> impl Iterator<Item = &Plan> {
        let parent = |plan: &Plan| plan.parent.map(|id| &self.plans[id]);
        std::iter::successors(parent(&self.plans[id]), move |plan| parent(plan))
    }

    /// The plans that build on a tile.
    pub(crate) fn builders(&self, at: Pos) -> impl Iterator<Item = &Plan> {
        let claims = self.claims.on(at).map(|(plan, ring)| (&self.plans[plan], ring));
        claims.filter(|(plan, ring)| *ring < plan.radius).map(|claim| claim.0)
    }

    /// Whether a set piece's cave other than plan `id` builds on a tile.
    pub(crate) fn is_reserved_from(&self, id: usize, at: Pos) -> bool {
        self.builders(at).any(|plan| plan.id != id && plan.is_reserved())
    }

    pub(crate) fn class(&self, at: Pos) -> Class {
        self.level.tiles[at].class()
    }

    pub(crate) fn retouch(&mut self, at: Pos, tile: Tile) {
        self.level.tiles[at] = tile;
        self.retouched.push(at);
    }

    /// A plan's tiles of one class, from the core outward.
    pub(crate) fn tiles_of(&self, id: usize, class: Class) -> Vec<Pos> {
        self.plans[id].inner().filter(|&at| self.class(at) == class).collect()
    }

    /// Where the player begins.
    pub(crate) fn home(&self) -> Pos {
        self.plans[self.start].focus
    }

    /// One tile of each cave that starts open.
    pub(crate) fn open_flags(&self) -> impl Iterator<Item = Pos> {
        self.plans.iter().filter(|plan| plan.shown).map(|plan| plan.focus)
    }

    /// The map as it is after the player has dug wherever `means` allow.
    pub(crate) fn dig(&self, means: Means) -> Dig {
        let mut dig = Dig::new(&self.level.tiles, open_floor(&self.level.tiles, self.open_flags()));
        dig.explore([self.home()], means);
        dig
    }

    /// What the player can do before collecting a crystal.
    pub(crate) fn first_means(&self) -> Means {
        let afloat = self.has(Tag::Afloat);
        Means { sails: afloat, drills_afloat: afloat, ..Means::ON_FOOT }
    }

    /// What the player can do in the end.
    pub(crate) fn last_means(&self) -> Means {
        if self.has(Tag::NoCrossing) { Means::ON_FOOT } else { Means::ALL }
    }

    /// The crystals and ore that a player can gather, without the starting stock.
    pub(crate) fn wealth(&self) -> (u32, u32) {
        let rubble = !self.has(Tag::BarrenRubble);
        let dry =
            self.reachable.find_all(|&it| it).into_iter().filter(|&at| !self.class(at).is_fluid());
        dry.fold((0, 0), |sum, at| {
            (sum.0 + self.level.crystal_yield(at), sum.1 + self.level.ore_yield(at, rubble))
        })
    }

    /// Whether the player has such a building from the start. Meaningful after Discover.
    pub(crate) fn starts_with(&self, kind: Building) -> bool {
        let mut built =
            self.level.units.iter().filter(|unit| unit.kind == UnitKind::Building(kind));
        built.any(|unit| !self.level.tiles[unit.pos()].is_hidden())
    }

    pub(crate) fn crystal_goal(&self) -> Option<u32> {
        self.goals
            .iter()
            .find_map(|goal| if let Aim::Crystals(count) = goal.aim { Some(count) } else { None })
    }
}
