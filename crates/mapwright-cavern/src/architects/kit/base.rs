//! Laying out buildings that are joined by power paths.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::floor_near_focus;
use crate::dice::Dice;
use crate::generate::{Draft, Setback};
use crate::level::tile::Class;
use crate::level::unit::footprint;
use crate::{Building, Pos, Tile, Unit};

/// Tool Store, Teleport Pad, Power Station and Support Station, each ready for the next.
pub(in crate::architects) const CORE: [(Building, u32); 4] = [
    (Building::ToolStore, 2),
    (Building::TeleportPad, 2),
    (Building::PowerStation, 2),
    (Building::SupportStation, 1),
];

/// A base that fits its cave, but is not yet in the level.
#[derive(Default)]
pub(in crate::architects) struct Base {
    pub buildings: Vec<Unit>,
    pub paths: Vec<Pos>,
    /// The tiles under the buildings, but for their porches.
    bodies: BTreeSet<Pos>,
    /// The porches and paths, which all join by their sides.
    network: BTreeSet<Pos>,
}

impl Base {
    /// Fits each building, at its level, into a plan's floor. Docks are left out if no shore suits.
    pub(crate) fn plan(
        draft: &Draft,
        id: usize,
        wanted: &[(Building, u32)],
        dice: &mut Dice,
    ) -> Result<Self, Setback> {
        let floor = floor_near_focus(draft, id);
        let ground: BTreeSet<Pos> = floor.iter().copied().collect();
        let mut attempt = |roomy: bool| {
            let mut base = Self::default();
            for &(kind, level) in wanted {
                let turn = dice.whole(0, 3) as usize;
                let mut sites = floor
                    .iter()
                    .flat_map(|&at| (turn..turn + 4).map(move |quarters| (at, quarters % 4)));
                let fits = |&(at, quarters): &(Pos, usize)| {
                    let behind = at.sides()[(quarters + 2) % 4];
                    (kind != Building::Docks || draft.class(behind) == Class::Water)
                        && base.claim(
                            &footprint(kind, at, quarters).collect::<Vec<_>>(),
                            &ground,
                            roomy,
                        )
                };
                match sites.find(fits) {
                    Some((at, quarters)) => {
                        let unit = Unit::building(kind, at).facing(90.0 * quarters as f64);
                        base.buildings.push(if level > 1 {
                            unit.with_field("Level", level)
                        } else {
                            unit
                        });
                    }
                    None if kind == Building::Docks => {}
                    None => return None,
                }
            }
            Some(base)
        };
        attempt(true).or_else(|| attempt(false)).ok_or_else(|| Setback::no_room("a base"))
    }

    /// Takes a footprint if it is free and its porch can be joined to the others. A `roomy` base
    /// leaves a tile between buildings.
    fn claim(&mut self, tiles: &[Pos], ground: &BTreeSet<Pos>, roomy: bool) -> bool {
        let porch = tiles[1];
        let body = || tiles.iter().copied().filter(|&at| at != porch);
        let free = |at: &Pos| ground.contains(at) && !self.bodies.contains(at);
        let crowded = |at: Pos| at.around().iter().any(|near| self.bodies.contains(near));
        if !tiles.iter().all(|at| free(at) && !self.network.contains(at))
            || roomy && body().any(crowded)
        {
            return false;
        }
        let open = |at: &Pos| free(at) && !tiles.contains(at);
        // Miners must be able to step off the porch.
        if porch.sides().iter().filter(|side| open(side)).count() < 2 {
            return false;
        }
        let (mut queue, mut came_from) = (VecDeque::from([porch]), BTreeMap::new());
        let mut joint = self.network.is_empty().then_some(porch);
        while joint.is_none()
            && let Some(at) = queue.pop_front()
        {
            joint = at.sides().iter().any(|side| self.network.contains(side)).then_some(at);
            for side in at.sides().into_iter().filter(open) {
                came_from.entry(side).or_insert_with(|| {
                    queue.push_back(side);
                    at
                });
            }
        }
        let route: Vec<Pos> =
            std::iter::successors(joint, |at| came_from.get(at).copied()).collect();
        if route.is_empty() {
            return false;
        }
        self.bodies.extend(body());
        self.paths.extend(route.iter().filter(|&&at| at != porch));
        self.network.extend(route);
        true
    }

    /// Marks these buildings as ones whose loss loses the level.
    pub(crate) fn essential(mut self, kinds: &[Building]) -> Self {
        let vital =
            |unit: &Unit| kinds.iter().any(|&kind| unit.kind == crate::UnitKind::Building(kind));
        let mark =
            |unit: Unit| if vital(&unit) { unit.with_field("Essential", true) } else { unit };
        self.buildings = self.buildings.into_iter().map(mark).collect();
        self
    }

    pub(crate) fn build(self, draft: &mut Draft) {
        self.paths.into_iter().for_each(|at| draft.level.tiles[at] = Tile::PATH);
        for unit in self.buildings {
            draft.level.put_unit(unit);
        }
    }
}

/// A lone Tool Store that teleports in as the level begins.
pub(in crate::architects) fn tool_store(
    draft: &mut Draft,
    id: usize,
    dice: &mut Dice,
) -> Result<(), Setback> {
    let mut base = Base::plan(draft, id, &[(Building::ToolStore, 1)], dice)?;
    base.buildings =
        base.buildings.into_iter().map(|unit| unit.with_field("Teleport", "True")).collect();
    base.build(draft);
    Ok(())
}

/// Gives the player crystals enough to keep the buildings running, and a little ore.
pub(in crate::architects) fn stock(draft: &mut Draft, crystals: u32) {
    draft.level.put_info("initialcrystals", crystals);
    draft.level.put_info("initialore", 10);
}

/// Where a building of this kind stands.
pub(in crate::architects) fn site_of(draft: &Draft, kind: Building) -> Option<Pos> {
    draft
        .level
        .units
        .iter()
        .find(|unit| unit.kind == crate::UnitKind::Building(kind))
        .map(Unit::pos)
}
