//! A vault in plain view, far from the player. The anchor is the vault, and it picks the start.
//! It needs monsters and a broad cave, best of all a dead end.

use crate::architects::kit::prelude::*;

pub(super) struct Temptation;

pub(super) static ARCHITECT: Temptation = Temptation;

static ABOUT: About = About {
    name: "temptation",
    summary: "A vast walled hoard is in view, far away; mining seams and fighting call up more \
              monsters",
    weight: 7.0,
    radius: 4,
    needs: &[Need::Monsters],
    has_goal: true,
    holds_monsters: true,
    lore: Lore {
        titles: &["Temptation", "Vault", "Bait", "Fool's Fortune"],
        premises: &[
            "The scanner shows a walled vault heaped with crystals, far from your Tool Store. The \
             {monster}s are asleep, but each seam you mine and each fight you pick will wake more.",
            "There is a fortune behind a wall of hard rock on the far side of the cavern. Tread \
             softly: mining seams and fighting both draw {monster}s.",
            "Somebody walled up more crystals than we have ever seen in one place. We think it \
             was the {monster}s, and that every seam you break or shot you fire will bring more \
             of them.",
        ],
        triumphs: &[
            "Whoever built that vault will be furious.",
            "That was either brave or greedy, and it paid.",
        ],
        regrets: &["Perhaps that vault was sealed for a reason."],
    },
    ..About::START
};

const VAULT_RADIUS: usize = 6;
const HOARD: u32 = 160;
/// The seams and fights that it takes to wake the cavern.
const WAKING: u32 = 3;

impl Architect for Temptation {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        kit::bid_for_home(draft, plan, VAULT_RADIUS) * if plan.is_dead_end() { 1.0 } else { 0.02 }
    }

    fn modify(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        let vault = draft.plans[id].centre;
        let appeal = |plan: &Plan| {
            plan.centre.distance(vault) + 15.0 * kit::bid_for_home(draft, plan, ABOUT.radius)
        };
        let others = draft.plans.iter().filter(|plan| plan.cave && plan.id != id);
        draft.start = others
            .max_by(|one, two| appeal(one).total_cmp(&appeal(two)))
            .map_or(id, |plan| plan.id);
        draft.plans[draft.start].drain();
        let vault = &mut draft.plans[id];
        vault.drain();
        (vault.shown, vault.radius) = (true, vault.radius.max(VAULT_RADIUS));
        draft.context.seam_chance = draft.context.seam_chance.max(0.3);
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        if plan.hops == 0 {
            kit::HOME
        } else {
            recipe![band(Stuff::Ground, 3, 1), band(Stuff::Hard, 3, 0)]
        }
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        if id == draft.start {
            return kit::base::tool_store(draft, id, dice);
        }
        let floor = kit::require_floor(draft, id, 12)?;
        kit::heap(draft, &floor, HOARD, dice);
        Ok(())
    }

    fn populate(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        if id != draft.start {
            kit::crew::sleepers(draft, id, 3, dice);
        }
    }

    fn goals(&self, draft: &Draft, _: &mut Dice) -> Vec<Goal> {
        vec![kit::crystal_goal(draft, HOARD / 2)]
    }

    fn program(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        if id == draft.start {
            return;
        }
        let look = draft.script.say(
            "look",
            "There it is. Remember: the more noise you make, the more company you will have.",
        );
        let tour =
            [Event::Pan(draft.plans[id].focus), look, Event::Wait(6.0), Event::Pan(draft.home())];
        let tour = draft.script.chain("tour", "Shows the vault, then the start.", tour);
        let tour = draft.script.after("tour", 3, tour);
        draft.script.once(Trigger::Start, tour);

        let (anger, calm) = (draft.script.int("anger", 0), draft.script.int("calm_until", 0));
        let warning =
            draft.script.say("stirring", "They have heard us. The whole cavern is waking up.");
        draft.script.once(Trigger::Holds(anger.at_least(WAKING)), warning);
        kit::waves::hold_until(draft, &[Trigger::Holds(anger.at_least(WAKING))], 1800);
        let monster = draft.context.biome.monster();
        for seam in draft.level.tiles.find_all(|&tile| tile == Tile::CRYSTAL_SEAM) {
            let events = [
                anger.add(1),
                Value::Monsters
                    .below(draft.context.most_monsters)
                    .then(Event::Emerge(monster, seam, 5)),
            ];
            let mined = draft.script.chain("seam", "Mining this seam calls up a monster.", events);
            draft.script.once(Trigger::Drill(seam), mined);
        }
        // The rest matters: a monster that fails to emerge also counts as dead.
        let mut revenge = vec![
            Value::Time.below(calm).stops(),
            calm.set_in(60),
            anger.add(1),
            anger.below(WAKING).stops(),
        ];
        revenge.extend(kit::waves::burst(draft, draft.start, 2, dice));
        let revenge = draft.script.chain(
            "revenge",
            "Each fight brings two more to the base, at most once a minute.",
            revenge,
        );
        draft.script.whenever(Trigger::AnyDead(monster), revenge);
    }
}
