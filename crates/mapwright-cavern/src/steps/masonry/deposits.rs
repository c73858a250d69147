//! Putting crystals and ore in the rock.

use crate::about::Tag;
use crate::dice::Dice;
use crate::draft::Draft;
use crate::draft::plan::Plan;
use crate::draft::retry::Retry;
use crate::grid::Pos;
use crate::level::tile::{Class, Tile};

const SEAM: u32 = 4;
/// Enough for the dearest rung of the ladder, a flyer with a drill (12), and a few to spare.
const FIRST_CRYSTALS: u32 = 15;
/// Enough for every building on the way to it (83), likewise.
const FIRST_ORE: u32 = 110;
/// Those buildings, with paths between them.
const FIRST_GROUND: usize = 24;

/// Places a plan's whole budget in its walls, where the player can get at it.
pub(super) fn place_budget(draft: &mut Draft, id: usize, dice: &mut Dice) {
    let usable = |draft: &Draft, at: Pos| draft.reachable[at] && !draft.class(at).is_fluid();
    let mut spots: Vec<Pos> = Vec::new();
    // A plan whose walls were all overrun leaves its share with the next on the way home.
    for plan in std::iter::once(&draft.plans[id]).chain(draft.way_home(id)) {
        spots
            .extend(plan.tiles().filter(|&at| usable(draft, at) && draft.class(at).is_drillable()));
        if !spots.is_empty() {
            break;
        }
    }
    if spots.is_empty() {
        spots.push(draft.home());
    }
    let Plan { crystals, ore, .. } = draft.plans[id];
    let chance = draft.context.seam_chance;
    scatter(draft, &spots, Tile::CRYSTAL_SEAM, crystals, chance, dice);
    scatter(draft, &spots, Tile::ORE_SEAM, ore, ore_seam_chance(draft), dice);
}

fn ore_seam_chance(draft: &Draft) -> f64 {
    if draft.has(Tag::BarrenRubble) { 1.0 } else { draft.context.seam_chance }
}

/// Spreads `amount` of what `seam` holds over `spots`, as seams with the given chance.
fn scatter(
    draft: &mut Draft,
    spots: &[Pos],
    seam: Tile,
    mut amount: u32,
    chance: f64,
    dice: &mut Dice,
) {
    let level = &mut draft.level;
    let loose = if seam == Tile::ORE_SEAM { &mut level.ore } else { &mut level.crystals };
    while amount > 0
        && let Some(at) = dice.pick(spots)
    {
        let soft = matches!(level.tiles[at], Tile::DIRT | Tile::LOOSE_ROCK);
        if soft && amount >= SEAM && dice.chance(chance) {
            level.tiles[at] = seam;
            amount -= SEAM;
        } else {
            loose[at] += 1;
            amount -= 1;
        }
    }
}

/// Tops up the rock near the start, so that the player can afford whatever crosses the first
/// barrier before meeting it.
pub(super) fn fund_the_start(draft: &mut Draft, dice: &mut Dice) -> Result<(), Retry> {
    /// The reach of the first minutes of play, in tiles.
    const NEAR: usize = 400;
    let abilities = draft.first_abilities();
    let mut dry = 0;
    let mut near = draft.reachable.like(false).flood([draft.home()], Pos::sides, |from, to| {
        let (from, to) = (draft.class(from), draft.class(to));
        let passes = dry < NEAR && (abilities.breaks(from, to) || abilities.enters(from, to));
        dry += usize::from(passes && !to.is_fluid());
        passes
    });
    near.retain(|&at| !draft.class(at).is_fluid());
    let walls: Vec<Pos> =
        near.iter().copied().filter(|&at| draft.class(at) == Class::Soft).collect();
    if near.len() < FIRST_GROUND || walls.is_empty() {
        return Err(Retry::no_room("a base at the start"));
    }
    let rubble = !draft.has(Tag::BarrenRubble);
    let crystals: u32 = near.iter().map(|&at| draft.level.crystal_yield(at)).sum();
    scatter(draft, &walls, Tile::CRYSTAL_SEAM, FIRST_CRYSTALS.saturating_sub(crystals), 0.0, dice);
    let ore: u32 = near.iter().map(|&at| draft.level.ore_yield(at, rubble)).sum();
    scatter(
        draft,
        &walls,
        Tile::ORE_SEAM,
        FIRST_ORE.saturating_sub(ore),
        ore_seam_chance(draft),
        dice,
    );
    Ok(())
}
