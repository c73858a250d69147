//! The cavern while it is being made.
//!
//! A [`Draft`] is plain data: it knows its architects only by their ids and by what they have said
//! of themselves, so it can be cloned at any step.

pub(crate) mod choices;
pub(crate) mod claims;
pub(crate) mod context;
mod paths;
pub(crate) mod plan;
mod refusal;
pub(crate) mod retry;
pub(crate) mod shapes;
pub(crate) mod step;

use crate::about::goal::{Aim, Goal};
use crate::about::{About, Role, Tag};
use crate::dice::{Dice, mix};
use crate::dig::{Abilities, Dig, Zones, open_floor};
use crate::draft::choices::{Area, RIM};
use crate::draft::claims::Claims;
use crate::draft::context::Context;
use crate::draft::plan::{ArchitectId, Assignment, Plan};
use crate::draft::shapes::{Baseplate, Path};
use crate::draft::step::Step;
use crate::grid::{Grid, Pos};
use crate::level::Level;
use crate::level::catalog::Building;
use crate::level::tile::{Class, Tile};
use crate::level::unit::UnitKind;
use crate::script::Script;
use crate::script::language::Int;
use crate::sorting::sort_by_key;

/// Room around the sliced area for pearls to bulge into.
pub(crate) const MARGIN: i32 = 14;

/// What a player can gather, without the starting stock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wealth {
    pub(crate) crystals: u32,
    pub(crate) ore: u32,
}

/// The rectangle that a map of an exact size must keep to.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) origin: Pos,
    pub(crate) rows: i32,
    pub(crate) cols: i32,
}

impl Frame {
    /// Whether a tile is in it, and not on its outer ring.
    pub(crate) fn encloses(self, at: Pos) -> bool {
        (self.origin.row + 1..self.origin.row + self.rows - 1).contains(&at.row)
            && (self.origin.col + 1..self.origin.col + self.cols - 1).contains(&at.col)
    }
}

/// The fields are grouped by the phase that fills them.
#[derive(Clone)]
pub(crate) struct Draft {
    pub context: Context,
    /// The seed of its random streams: the settings' own, unless it is a branch.
    pub seed: u64,
    pub attempt: u32,
    pub frame: Option<Frame>,
    /// What has shaped it besides its settings and architects, such as "a change after `fine`".
    pub influences: Vec<String>,
    pub step: Step,
    /// The first call of an architect that a view has refused.
    pub(crate) refusal: Option<String>,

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
    /// The walls that have a landslide.
    pub(crate) sliding: Grid<bool>,
    pub target_heights: Grid<Option<i32>>,

    /// The seconds that the simulated start takes to run a Support Station.
    pub seconds_to_air: u32,
    pub goals: Vec<Goal>,
    pub script: Script,
    /// The counter of each architect that has a scripted goal.
    pub tallies: Vec<(ArchitectId, Int)>,
    /// While this is above 0, no ordinary wave comes.
    pub hold: Option<Int>,
}

impl Draft {
    pub(crate) fn new(context: Context, attempt: u32) -> Self {
        let Area { rows, cols, is_framed, .. } = context.area;
        let frame = Frame {
            origin: Pos::new(MARGIN - RIM, MARGIN - RIM),
            rows: rows + 2 * RIM,
            cols: cols + 2 * RIM,
        };
        Self {
            level: Level::solid(0, 0),
            seed: context.seed,
            frame: is_framed.then_some(frame),
            influences: Vec::new(),
            context,
            attempt,
            step: Step::Partition,
            refusal: None,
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
            sliding: Grid::default(),
            target_heights: Grid::default(),
            seconds_to_air: 0,
            goals: Vec::new(),
            script: Script::new(),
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
        Dice::new(mix(self.seed, self.attempt.into()), self.step.key())
    }

    /// The random stream of one plan in the current step.
    pub(crate) fn dice_for(&self, plan: usize) -> Dice {
        let seed = mix(self.seed, self.attempt.into());
        Dice::new(mix(seed, plan as u64), self.step.key())
    }

    pub(crate) fn assign(&mut self, plan: usize, id: ArchitectId) {
        let About { name, role, .. } = *self.context.about(id);
        self.plans[plan].architect = Some(Assignment { id, name, role });
    }

    /// The anchor's architect, from Anchor on.
    pub(crate) fn theme(&self) -> ArchitectId {
        self.plans[self.anchor].assigned().id
    }

    pub(crate) fn has(&self, tag: Tag) -> bool {
        let theme = self.plans[self.anchor].architect;
        theme.is_some_and(|theme| self.context.about(theme.id).tags.contains(&tag))
    }

    /// The first plan of each set piece: the start, and then the features in the roster's order.
    pub(crate) fn set_pieces(&self) -> Vec<&Plan> {
        let mut pieces: Vec<&Plan> = self.plans.iter().filter(|plan| plan.is_set_piece()).collect();
        sort_by_key(&mut pieces, |plan| match plan.assigned() {
            Assignment { role: Role::Start, .. } => -1,
            Assignment { id, .. } => id.0 as i64,
        });
        pieces.dedup_by_key(|plan| plan.assigned().id);
        pieces
    }

    pub(crate) fn set_piece_names(&self) -> Vec<&'static str> {
        self.set_pieces().iter().map(|plan| plan.assigned().name).collect()
    }

    /// The plans on the way from one back to the start, without the first.
    pub(crate) fn way_home(&self, id: usize) -> impl Iterator<Item = &Plan> {
        let parent = |plan: &Plan| plan.parent.map(|id| &self.plans[id]);
        std::iter::successors(parent(&self.plans[id]), move |plan| parent(plan))
    }

    /// The plans that build on a tile.
    pub(crate) fn builders(&self, at: Pos) -> impl Iterator<Item = &Plan> {
        let claims = self.claims.on(at).map(|(plan, ring)| (&self.plans[plan], ring));
        claims.filter_map(|(plan, ring)| (ring < plan.radius).then_some(plan))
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

    /// Where the player begins.
    pub(crate) fn home(&self) -> Pos {
        self.plans[self.start].focus
    }

    /// One tile of each cave that starts open.
    pub(crate) fn open_flags(&self) -> impl Iterator<Item = Pos> {
        self.plans.iter().filter(|plan| plan.shown).map(|plan| plan.focus)
    }

    /// The map as it is after the player has dug wherever `abilities` allow.
    pub(crate) fn dig(&self, abilities: Abilities) -> Dig {
        let mut dig = Dig::new(&self.level.tiles, open_floor(&self.level.tiles, self.open_flags()));
        dig.explore([self.home()], abilities);
        dig
    }

    /// What the player can do before collecting a crystal.
    pub(crate) fn first_abilities(&self) -> Abilities {
        let afloat = self.has(Tag::Afloat);
        Abilities { sails: afloat, drills_afloat: afloat, ..Abilities::ON_FOOT }
    }

    /// What the player can do in the end.
    pub(crate) fn last_abilities(&self) -> Abilities {
        if self.has(Tag::NoCrossing) { Abilities::ON_FOOT } else { Abilities::ALL }
    }

    pub(crate) fn wealth(&self) -> Wealth {
        let rubble = !self.has(Tag::BarrenRubble);
        let mut wealth = Wealth::default();
        for at in self.reachable.marked() {
            if !self.class(at).is_fluid() {
                wealth.crystals += self.level.crystal_yield(at);
                wealth.ore += self.level.ore_yield(at, rubble);
            }
        }
        wealth
    }

    /// Writes the caves that start open into the level.
    pub(crate) fn flag_open_caves(&mut self) {
        let flags: String = self.open_flags().map(|at| format!("{at}/")).collect();
        self.level.put_info("opencaves", &flags);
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

impl std::fmt::Debug for Draft {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Draft").field("step", &self.step).finish_non_exhaustive()
    }
}
