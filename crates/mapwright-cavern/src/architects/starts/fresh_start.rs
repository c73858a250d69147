//! The plain start. It needs nothing but a small, dry cave.

use crate::architects::kit::prelude::*;

pub(super) struct FreshStart;

pub(super) static ARCHITECT: FreshStart = FreshStart;

static ABOUT: About = About {
    name: "fresh-start",
    summary: "A Tool Store arrives in a small cave with a few crystals in its walls",
    plain: true,
    weight: 35.0,
    radius: 4,
    lore: Lore {
        titles: &[],
        premises: &[
            "We can get one Tool Store down to you. Everything else you will have to build.",
            "A Tool Store is on its way to a small cave with a few crystals in its walls.",
            "You start with a Tool Store and a patch of level ground.",
            "The teleporter has found one clear spot, just large enough for a Tool Store.",
            "There is nothing down there yet but the Tool Store that we are sending ahead of you.",
            "Your Tool Store will land in a quiet pocket of the rock. Work outward from there.",
        ],
        triumphs: &["Not bad, for an operation that began with one Tool Store."],
        regrets: &[],
    },
    ..About::START
};

impl Architect for FreshStart {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        kit::bid_for_home(draft, plan, ABOUT.radius)
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        kit::HOME
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        kit::base::tool_store(draft, id, dice)
    }
}
