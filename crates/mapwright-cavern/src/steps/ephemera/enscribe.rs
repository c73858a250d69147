//! Gather the level's facts, and write its name, briefing and endings from them.

use crate::draft::Draft;
use crate::level::catalog::Building;
use crate::level::section::Text;
use crate::level::tile::{Class, Material};
use crate::lore::Story;
use crate::lore::facts::{Fact, Facts};

pub(crate) fn run(draft: &mut Draft) {
    let story = Story::tell(&facts(draft), &mut draft.dice());
    let level = &mut draft.level;
    level.put_info("levelname", &story.name);
    level.texts[Text::Briefing as usize] = story.briefing;
    level.texts[Text::Success as usize] = story.success;
    level.texts[Text::Failure as usize] = story.failure;
}

/// A pool this large is worth a word.
const NOTABLE_TILES: usize = 20;

fn facts(draft: &Draft) -> Facts<'_> {
    let level = &draft.level;
    let count = |class| level.tiles.cells.iter().filter(|tile| tile.class() == class).count();
    let tests = [
        (Fact::Monsters, draft.plans.iter().any(|plan| plan.waves.is_some())),
        (Fact::Slugs, level.tiles.cells.iter().any(|tile| tile.material() == Material::SlugHole)),
        (Fact::LimitedAir, level.oxygen().is_some()),
        (Fact::AirSupplied, draft.starts_with(Building::SupportStation)),
        (Fact::Water, count(Class::Water) >= NOTABLE_TILES),
        (Fact::Lava, count(Class::Lava) >= NOTABLE_TILES),
        (
            Fact::Erosion,
            level.erosion.iter().map(|line| line.tiles.len()).sum::<usize>() >= NOTABLE_TILES,
        ),
        (Fact::Landslides, !level.landslides.is_empty()),
        (Fact::BuildingLocked, draft.awaited_base.is_some()),
    ];
    let mut repeated = draft.set_piece_names();
    repeated.retain(|&name| {
        draft.plans.iter().filter(|plan| plan.architect() == Some(name)).count() > 1
    });
    Facts {
        biome: draft.context.biome,
        holding: tests.into_iter().filter_map(|(fact, holds)| holds.then_some(fact)).collect(),
        set_pieces: draft
            .set_pieces()
            .iter()
            .map(|plan| draft.context.about(plan.assigned().id))
            .collect(),
        repeated,
        goals: draft.goals.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn the_text_names_every_objective_and_nothing_that_the_level_lacks() {
        after(Step::Enscribe, |draft| {
            let text = |which| draft.level.text(which).to_lowercase();
            for goal in &draft.goals {
                let words: Vec<&str> = goal.task.split(' ').collect();
                let object = words[1.max(words.len().saturating_sub(3))..].join(" ").to_lowercase();
                assert!(
                    [Text::Briefing, Text::Success, Text::Failure]
                        .iter()
                        .all(|&which| text(which).contains(&object))
                );
            }
            let all = [Text::Briefing, Text::Success, Text::Failure].map(text).join(" ");
            assert!(draft.context.monsters || !all.contains("monster"), "{all}");
            assert!(draft.context.slugs || !all.contains("slug"), "{all}");
            assert!(draft.context.limited_air || !all.contains(" air"), "{all}");
        });
    }
}
