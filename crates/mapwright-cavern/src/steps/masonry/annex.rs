//! Count as playable the solid rock that drilling or a script can bring down.

use crate::dig::Abilities;
use crate::draft::Draft;
use crate::level::tile::Class;

pub(crate) fn run(draft: &mut Draft) {
    let mut dig = draft.excavation.take().unwrap_or_else(|| draft.dig(Abilities::ALL));
    for &at in &draft.breaches {
        dig.fell(at, Class::Ground);
    }
    dig.explore([], Abilities::ALL);
    draft.playable = dig.class.map(|&class| class < Class::Solid);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dig::stands;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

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
                assert!(draft.playable[at] || stands(at, &draft.reachable), "{at}");
            }
        });
        assert!(annexed > 0);
    }
}
