//! Count as playable the solid rock that drilling or a script can bring down.

use crate::dig::Means;
use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::level::tile::Class;

pub(in crate::generate) struct Annex;

impl Transform for Annex {
    type After = super::Fine;
    const STEP: Step = Step::Annex;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let mut dig = draft.excavation.take().unwrap_or_else(|| draft.dig(Means::ALL));
        for &at in &draft.breaches {
            dig.fell(at, Class::Ground);
        }
        dig.explore([], Means::ALL);
        draft.playable = dig.class.map(|&class| class < Class::Solid);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    #[test]
    fn solid_rock_is_playable_just_where_nothing_would_hold_it_up() {
        let mut annexed = 0;
        after(Step::Annex, |draft| {
            assert!(draft.breaches.iter().all(|&at| draft.playable[at]));
            for at in draft.playable.positions() {
                let solid = draft.class(at) == Class::Solid;
                annexed +=
                    usize::from(solid && draft.playable[at] && !draft.breaches.contains(&at));
                assert!(solid || draft.playable[at]);
                assert!(draft.playable[at] || crate::dig::stands(at, &draft.reachable), "{at}");
            }
        });
        assert!(annexed > 0);
    }
}
