//! What several architects have in common.

pub(super) mod base;
pub(super) mod carving;
pub(super) mod crew;
pub(super) mod shortcut;
pub(crate) mod waves;

use super::Architect;
use super::oyster::{Oyster, Stuff, band, recipe};
use crate::dice::Dice;
use crate::generate::{Aim, Draft, Goal, Plan, Setback};
use crate::level::tile::Class;
use crate::script::{Event, Int, Trigger};
use crate::{Pos, Tile};

/// The names that a set piece's file is sure to want.
pub(super) mod prelude {
    pub(in crate::architects) use super::super::oyster::{Oyster, Stuff, band, recipe};
    pub(in crate::architects) use super::super::{About, Architect, FluidIn, Lore, Need, Tag, kit};
    pub(in crate::architects) use crate::dice::Dice;
    pub(in crate::architects) use crate::generate::{Aim, Draft, Fluid, Goal, Plan, Setback};
    pub(in crate::architects) use crate::level::tile::Class;
    pub(in crate::architects) use crate::script::{Event, Switch, Trigger, Value};
    pub(in crate::architects) use crate::{Biome, Building, Pos, Tile, Unit, Vehicle};
}

/// A start's bid: a single cave that is about `radius` large, and dry along with its halls. Any
/// single cave will do at a pinch, since the anchor can drain and enlarge it.
pub(super) fn bid_for_home(draft: &Draft, plan: &Plan, radius: usize) -> f64 {
    let dry =
        plan.fluid.is_none() && plan.neighbours.iter().all(|&id| draft.plans[id].fluid.is_none());
    let misfit =
        radius.saturating_sub(plan.radius) as f64 + plan.radius.saturating_sub(radius) as f64 / 2.0;
    let shape = if plan.plates.len() == 1 { 1.0 } else { 0.001 };
    shape * if dry { 1.0 } else { 0.02 } / (1.0 + misfit * misfit * misfit)
}

/// Whether a cave is a dead end. When many layouts have had too few for the features that the user
/// forces, any cave will do.
pub(super) fn is_secluded(draft: &Draft, plan: &Plan) -> bool {
    const PATIENCE: u32 = 15;
    plan.is_dead_end() || plan.cave && draft.attempt >= PATIENCE
}

pub(super) fn is_dry_cave(plan: &Plan) -> bool {
    plan.cave && plan.fluid.is_none() && !plan.erodes
}

/// A plan's bare ground that the player can reach, nearest to its focus first.
pub(super) fn floor_near_focus(draft: &Draft, id: usize) -> Vec<Pos> {
    let plan = &draft.plans[id];
    let bare =
        |&at: &Pos| draft.level.tiles[at].with_hidden(false) == Tile::GROUND && draft.reachable[at];
    let mut floor: Vec<Pos> = plan.inner().filter(bare).collect();
    floor.sort_by(|one, two| one.distance(plan.focus).total_cmp(&two.distance(plan.focus)));
    floor
}

/// Fails unless a plan's focus is ground, with at least `tiles` of it that the player can reach.
pub(super) fn require_floor(draft: &Draft, id: usize, tiles: usize) -> Result<Vec<Pos>, Setback> {
    let (plan, floor) = (&draft.plans[id], floor_near_focus(draft, id));
    let enough = floor.len() >= tiles && floor.first() == Some(&plan.focus);
    if enough { Ok(floor) } else { Err(Setback::no_room(plan.architect.about().name)) }
}

/// Piles crystals on some tiles, most on the first.
pub(super) fn heap(draft: &mut Draft, tiles: &[Pos], crystals: u32, dice: &mut Dice) {
    for _ in 0..crystals {
        let index = dice.unit() * dice.unit().sqrt() * tiles.len() as f64;
        draft.level.crystals[tiles[index as usize]] += 1;
    }
}

/// The crystals that lie in and around a plan.
pub(super) fn crystals_in(draft: &Draft, id: usize) -> u32 {
    draft.plans[id].inner().map(|at| draft.level.crystal_yield(at)).sum()
}

/// Digs up to `count` slug holes in a plan's ground, and returns them.
pub(crate) fn dig_slug_holes(
    draft: &mut Draft,
    id: usize,
    count: usize,
    dice: &mut Dice,
) -> Vec<Pos> {
    let mut floor = floor_near_focus(draft, id);
    floor.retain(|&at| !draft.is_reserved_from(id, at));
    let mut holes: Vec<Pos> = Vec::new();
    for at in dice.some(floor, usize::MAX) {
        if holes.len() < count && holes.iter().all(|hole| hole.distance(at) > 1.5) {
            draft.level.tiles[at] = Tile::SLUG_HOLE;
            holes.push(at);
        }
    }
    holes
}

pub(super) fn in_fives(count: f64) -> u32 {
    (count / 5.0).round() as u32 * 5
}

/// The usual share of the crystals, and `more`. It is above what the player has at the start, and
/// leaves enough within reach to build with.
pub(crate) fn crystal_goal(draft: &Draft, more: u32) -> Goal {
    const FOR_BUILDING: u32 = 10;
    let (stock, in_reach) = (draft.level.info_count("initialcrystals"), draft.wealth().0);
    let wanted = in_fives(f64::from(in_reach) * draft.context.goal_share + f64::from(more));
    let most = (stock + in_reach).saturating_sub(FOR_BUILDING) / 5 * 5;
    let count = wanted.min(most).max((stock + 1).next_multiple_of(5));
    collect(Aim::Crystals(count), &format!("{count} Energy Crystals"))
}

pub(super) fn collect(aim: Aim, what: &str) -> Goal {
    Goal { aim, task: format!("collect {what}"), feat: format!("collected {what}") }
}

pub(super) fn goal(aim: Aim, task: impl Into<String>, feat: impl Into<String>) -> Goal {
    Goal { aim, task: task.into(), feat: feat.into() }
}

/// The counter of an architect's scripted goal.
pub(super) fn tally(draft: &Draft, architect: &dyn Architect) -> Option<Int> {
    draft.tallies.iter().find(|tally| tally.0 == architect.about().name).map(|tally| tally.1)
}

/// The trigger of a plan's discovery, or of the level's start if it is in view from then.
pub(super) fn discovery(draft: &Draft, at: Pos) -> Trigger {
    match draft.zones.of[at].filter(|_| draft.level.tiles[at].is_hidden()) {
        Some(zone) => Trigger::Change(draft.zones.tiles[zone as usize][0]),
        None => Trigger::Start,
    }
}

/// The camera move of a plan's discovery, if the plan has won it.
pub(super) fn cutscene(plan: &Plan) -> Option<Event> {
    plan.has_cutscene.then_some(Event::Pan(plan.focus))
}

/// Shows a plan when it is discovered, says `text` and does `events`.
pub(super) fn on_discovery(
    draft: &mut Draft,
    id: usize,
    text: &str,
    events: impl IntoIterator<Item = Event>,
) {
    let plan = &draft.plans[id];
    let (trigger, camera) = (discovery(draft, plan.focus), cutscene(plan));
    let news = draft.script.say("news", text);
    let all = camera.into_iter().chain([news]).chain(events);
    let found = draft.script.chain("found", "The cave has been discovered.", all);
    draft.script.once(trigger, found);
}

/// The tiles of a cave's rim that its halls pass through.
pub(super) fn tripwires(draft: &Draft, id: usize) -> Vec<Pos> {
    let plan = &draft.plans[id];
    let crossed = |&at: &Pos| {
        draft.class(at) != Class::Solid && draft.builders(at).any(|other| other.id != id)
    };
    let rim = plan.rings[..plan.radius].iter().rfind(|ring| !ring.is_empty());
    let wires: Vec<Pos> = rim.into_iter().flatten().copied().filter(crossed).collect();
    if wires.is_empty() { plan.core.clone() } else { wires }
}

/// A floor with a soft rind, for a player to begin in.
pub(super) const HOME: Oyster =
    recipe![band(Stuff::Ground, 2, 3), band(Stuff::Dirt, 1, 0), band(Stuff::Loose, 1, 1)];

/// A floor that is broad enough for several buildings.
pub(super) const YARD: Oyster =
    recipe![band(Stuff::Ground, 4, 3), band(Stuff::Soft, 1, 1), band(Stuff::Loose, 1, 0)];
