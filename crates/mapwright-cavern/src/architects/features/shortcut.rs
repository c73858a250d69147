//! What the two shortcuts share: a hall that is left as solid rock for a script to open. Its marks
//! are that rock, with the open tile at each end.

use crate::kit::*;

/// Any optional dry hall will do, if there is rock between its caves.
pub(super) fn bid(plan: &Plan) -> f64 {
    f64::from(plan.is_optional() && plan.is_dry() && plan.perimeter() >= 6.0)
}

/// Nothing is hidden in rock that the player cannot drill.
pub(super) fn prime(plan: &mut Priming<'_>) {
    plan.set_budget(0, 0);
    plan.set_erodes(false);
}

pub(super) fn survey(hall: &mut Furnishing<'_>) -> Result<(), NoRoom> {
    let stretch = hall.site().sealed_stretch().ok_or_else(|| NoRoom::new("a shortcut"))?;
    hall.will_open(rock_of(&stretch));
    hall.set_focus(stretch[stretch.len() / 2]);
    hall.set_marks(stretch);
    Ok(())
}

fn rock_of(stretch: &[Pos]) -> &[Pos] {
    match stretch {
        [_, rock @ .., _] => rock,
        _ => &[],
    }
}

/// Shows the rock and splits it a tile at a time: two caves revealed in one tick are drawn wrongly.
pub(super) fn opening(plan: &Plan) -> Vec<Event> {
    let mut events = vec![Event::Pan(plan.focus()), Event::Shake(3)];
    for &at in rock_of(plan.marks()) {
        events.extend([Event::Drill(at), Event::Wait(0.25)]);
    }
    events
}
