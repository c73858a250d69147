//! A vault in plain view, far from the player. The anchor is the vault, and it picks the start.
//! It needs monsters and a broad cave, best of all a dead end.

use crate::kit::*;

pub(super) struct Temptation;

const RADIUS: usize = 4;
const VAULT_RADIUS: usize = 6;
const HOARD: u32 = 160;
/// The seams and fights that it takes to wake the cavern.
const WAKING: u32 = 3;

fn show_vault(vault: Site<'_>, script: &mut Script) {
    let look = script.say(
        "look",
        "There it is. Remember: the more noise you make, the more company you will have.",
    );
    let home = vault.start().plan().focus();
    let events = [Event::Pan(vault.plan().focus()), look, Event::Wait(6.0), Event::Pan(home)];
    let tour = script.chain("tour", "Shows the vault, then the start.", &events);
    script.once(Trigger::Time(3), tour);
}

impl Architect for Temptation {
    fn about(&self) -> About {
        let summary = "A vast walled hoard is in view, far away; mining seams and fighting call \
                       up more monsters";
        About::new(Role::Start, "temptation", summary)
            .weight(7.0)
            .radius(RADIUS)
            .needs(Need::Monsters)
            .with_goal()
            .holding_monsters()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        site.bid_for_home(VAULT_RADIUS) * if site.plan().is_dead_end() { 1.0 } else { 0.02 }
    }

    fn modify(&self, cavern: &mut Founding<'_>, _: &mut Dice) {
        let vault = cavern.site().plan();
        let appeal = |cave: &Site<'_>| {
            cave.plan().centre().distance(vault.centre()) + 15.0 * cave.bid_for_home(RADIUS)
        };
        let is_other_cave = |plan: &Plan| plan.is_cave() && plan.index() != vault.index();
        let others = cavern.site().all().filter(|other| is_other_cave(other.plan()));
        if let Some(home) = others.max_by(|a, b| appeal(a).total_cmp(&appeal(b))) {
            cavern.begin_in(home.plan().index());
        }
        cavern.drain();
        cavern.show();
        cavern.widen(VAULT_RADIUS);
        cavern.raise_seam_chance(0.3);
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        if plan.hops() == 0 {
            Oyster::home()
        } else {
            Oyster::new(&[
                Band::new(BandMaterial::Ground, 3, 1),
                Band::new(BandMaterial::Hard, 3, 0),
            ])
        }
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        if cave.site().is_start() {
            return cave.tool_store(dice);
        }
        cave.heap(&cave.site().require_floor(12)?, HOARD, dice);
        Ok(())
    }

    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {
        if !cave.site().is_start() {
            cave.sleepers(3, dice);
        }
    }

    fn goals(&self, site: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        vec![site.crystal_goal(HOARD / 2)]
    }

    fn program(&self, cave: &mut Scripting<'_>, dice: &mut Dice) {
        let site = cave.site();
        if site.is_start() {
            return;
        }
        let script = cave.script();
        show_vault(site, script);
        let anger = script.int("anger", 0);
        let calm = script.int("resting", 0);
        let awake = Trigger::Holds(anger.at_least(WAKING));
        let warning = script.say("stirring", "They have heard us. The whole cavern is waking up.");
        script.once(awake, warning);
        cave.hold_waves_until(&[awake], 1800);

        let monster = site.biome().monster();
        for seam in site.find_tiles(|tile| tile == Tile::CRYSTAL_SEAM) {
            let mut events = vec![anger.add(1)];
            events.extend(cave.script().summon(monster, &[seam], 5, site.most_monsters()));
            let mined =
                cave.script().chain("seam", "Mining this seam calls up a monster.", &events);
            cave.script().once(Trigger::Drill(seam), mined);
        }
        // The rest matters: a monster that fails to emerge also counts as dead.
        let raid = cave.burst(site.start(), 2, dice);
        let raid = cave.script().chain("raid", "Two monsters make for the base.", &raid);
        let events = [
            calm.at_least(1).stops(),
            calm.set(1),
            anger.add(1),
            anger.at_least(WAKING).then(raid),
            Event::Wait(60.0),
            calm.set(0),
        ];
        let note = "Each fight brings two more to the base, at most once a minute.";
        let revenge = cave.script().chain("revenge", note, &events);
        cave.script().whenever(Trigger::AnyDead(monster), revenge);
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Temptation", "Vault", "Bait", "Fool's Fortune"])
        .premises(&[
            "The scanner shows a walled vault heaped with crystals, far from your Tool Store. The \
             {monster}s are asleep, but each seam you mine and each fight you pick will wake \
             more.",
            "There is a fortune behind a wall of hard rock on the far side of the cavern. Tread \
             softly: mining seams and fighting both draw {monster}s.",
            "Somebody walled up more crystals than we have ever seen in one place. We think it \
             was the {monster}s, and that every seam you break or shot you fire will bring more of \
             them.",
        ])
        .triumphs(&[
            "Whoever built that vault will be furious.",
            "That was either brave or greedy, and it paid.",
        ])
        .regrets(&["Perhaps that vault was sealed for a reason."])
}
