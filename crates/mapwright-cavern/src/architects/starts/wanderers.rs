//! A crew with no buildings. Any cave will do: on a lake they camp on a spit, with a boat or flyer.

use crate::kit::*;

pub(super) struct Wanderers;

const RADIUS: usize = 4;
const SPIT_RADIUS: usize = 7;

fn is_roomy_lake(plan: &Plan) -> bool {
    !plan.is_dry() && plan.radius() + 2 >= SPIT_RADIUS
}

/// The vehicle that suits their camp, and where it stands.
fn ride(cave: &Populating<'_>, dice: &mut Dice) -> Option<(Vehicle, Pos)> {
    let site = cave.site();
    let on_land = cave.spots(1, dice).pop();
    if site.plan().holds(Fluid::Water) {
        let in_view = site.plan().tiles().find(|&at| site.tile(at) == Tile::WATER)?;
        Some((Vehicle::RapidRider, in_view))
    } else if site.plan().holds(Fluid::Lava) {
        Some((Vehicle::TunnelScout, on_land?))
    } else {
        let kind =
            dice.one_of([Vehicle::HoverScout, Vehicle::SmallDigger, Vehicle::SmallTransportTruck]);
        let at = on_land?;
        dice.chance(0.8).then_some((kind, at))
    }
}

impl Architect for Wanderers {
    fn about(&self) -> About {
        let summary = "A few miners, usually with a vehicle, and no buildings";
        About::new(Role::Start, "wanderers", summary)
            .weight(15.0)
            .radius(RADIUS)
            .tagged(Tag::NoBase)
            .with_goal()
            .holding_monsters()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        let plan = site.plan();
        if is_roomy_lake(plan) && plan.baseplates().len() == 1 {
            0.7
        } else {
            site.bid_for_home(RADIUS)
        }
    }

    fn modify(&self, cavern: &mut Founding<'_>, _: &mut Dice) {
        if is_roomy_lake(cavern.site().plan()) {
            cavern.widen(SPIT_RADIUS);
        } else {
            cavern.drain();
        }
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        if plan.is_dry() {
            Oyster::home()
        } else {
            Oyster::new(&[
                Band::new(BandMaterial::Fluid, 5, 1),
                Band::new(BandMaterial::Soft, 2, 0).keeping_fluid(),
            ])
        }
    }

    fn carve(&self, cave: &mut Carving<'_>, dice: &mut Dice) {
        if !cave.site().plan().is_dry() {
            cave.spit(dice);
        }
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, _: &mut Dice) -> Result<(), NoRoom> {
        cave.site().require_floor(8)?;
        Ok(())
    }

    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {
        if let Some((kind, at)) = ride(cave, dice) {
            cave.driven(kind, at, None, dice);
        }
        cave.miners(dice.whole(2, 4) as usize, dice);
    }

    fn goals(&self, site: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        // If there is a base to find, that is their way to settle.
        if site.building(Building::PowerStation).is_some() {
            return Vec::new();
        }
        let aim = Aim::Build(Building::SupportStation);
        vec![
            Goal::new(aim, "build a Support Station", "built a Support Station"),
            site.crystal_goal(0),
        ]
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        // Without a base they have no weapons.
        let settled = match cave.site().awaited_base() {
            Some(base) => cave.discovery(base.plan().focus()),
            None => Trigger::Built(Building::PowerStation),
        };
        cave.hold_waves_until(&[settled], 1200);
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Wanderers", "Long Walk", "Far Camp", "Drifters"])
        .premises(&[
            "A survey party has strayed far from any base, and has only what it could carry.",
            "The teleporter set your miners down, then failed before a single building could \
             follow.",
            "Your crew has been on the move for days, without a roof or a Tool Store to its \
             name.",
            "You have a handful of miners down there and not one building.",
        ])
        .triumphs(&[
            "Your crew walked in with nothing, and will ride home in style.",
            "The wanderers have earned a long rest.",
        ])
        .regrets(&["We are bringing the survey party home before they wander any further."])
}
