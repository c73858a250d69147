//! Gather the level's facts, and write its name, briefing and endings from them.

use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::level::tile::Class;
use crate::lore::{Fact, Facts, Story};
use crate::{Building, Material, Text};

pub(in crate::generate) struct Enscribe;

impl Transform for Enscribe {
    type After = super::Adjure;
    const STEP: Step = Step::Enscribe;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let story = Story::tell(&facts(draft), &mut draft.dice());
        let level = &mut draft.level;
        level.put_info("levelname", story.name);
        level.texts[Text::Briefing as usize] = story.briefing;
        level.texts[Text::Success as usize] = story.success;
        level.texts[Text::Failure as usize] = story.failure;
        Ok(())
    }
}

/// A pool this large is worth a word.
const NOTABLE_TILES: usize = 20;

fn facts(draft: &Draft) -> Facts {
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
    Facts {
        biome: draft.context.biome,
        holding: tests.into_iter().filter(|test| test.1).map(|test| test.0).collect(),
        set_pieces: draft.set_pieces().iter().map(|architect| architect.about()).collect(),
        goals: draft.goals.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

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
                        .all(|&it| text(it).contains(&object))
                );
            }
            let all = [Text::Briefing, Text::Success, Text::Failure].map(text).join(" ");
            assert!(draft.context.monsters || !all.contains("monster"), "{all}");
            assert!(draft.context.slugs || !all.contains("slug"), "{all}");
            assert!(draft.context.limited_air || !all.contains(" air"), "{all}");
        });
    }
}
