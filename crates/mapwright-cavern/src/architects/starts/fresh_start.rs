//! The plain start. It needs nothing but a small, dry cave.

use crate::kit::*;

pub(super) struct FreshStart;

const RADIUS: usize = 4;

impl Architect for FreshStart {
    fn about(&self) -> About {
        let summary = "A Tool Store arrives in a small cave with a few crystals in its walls";
        About::new(Role::Start, "fresh-start", summary)
            .plain()
            .weight(35.0)
            .radius(RADIUS)
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        site.bid_for_home(RADIUS)
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::home()
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        cave.tool_store(dice)
    }
}

fn lore() -> Lore {
    Lore::default()
        .premises(&[
            "We can get one Tool Store down to you. Everything else you will have to build.",
            "A Tool Store is on its way to a small cave with a few crystals in its walls.",
            "You start with a Tool Store and a patch of level ground.",
            "The teleporter has found one clear spot, just large enough for a Tool Store.",
            "There is nothing down there yet but the Tool Store that we are sending ahead of \
             you.",
            "Your Tool Store will land in a quiet pocket of the rock. Work outward from there.",
        ])
        .triumphs(&["Not bad, for an operation that began with one Tool Store."])
}
