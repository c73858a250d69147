//! Tests of the words that the built-in set pieces give a level.

use crate::about::goal::{Aim, Goal};
use crate::about::{About, Fluid, Need, Role};
use crate::architect::Roster;
use crate::dice::Dice;
use crate::level::catalog::Biome;
use crate::lore::Story;
use crate::lore::facts::{Fact, Facts};

const FACTS: [Fact; 9] = [
    Fact::Monsters,
    Fact::Slugs,
    Fact::LimitedAir,
    Fact::AirSupplied,
    Fact::Water,
    Fact::Lava,
    Fact::Erosion,
    Fact::Landslides,
    Fact::BuildingLocked,
];

fn subset<T: Copy>(items: &[T], bits: usize) -> Vec<T> {
    items
        .iter()
        .enumerate()
        .filter(|(index, _)| bits >> index & 1 == 1)
        .map(|(_, &item)| item)
        .collect()
}

fn of_role(role: Role) -> Vec<&'static About> {
    Roster::built_in().abouts.iter().filter(|about| about.role == role).collect()
}

/// Tells the story of a level with these facts, and those that its set pieces bring with them.
fn assert_complete(
    biome: Biome,
    mut holding: Vec<Fact>,
    set_pieces: Vec<&'static About>,
    seed: usize,
) {
    for need in set_pieces.iter().flat_map(|about| &about.needs) {
        holding.extend(match need {
            Need::Monsters => Some(Fact::Monsters),
            Need::Slugs => Some(Fact::Slugs),
            Need::LimitedAir => Some(Fact::LimitedAir),
            Need::Lakes => None,
        });
    }
    for &fluid in set_pieces.iter().flat_map(|about| about.fluids.iter().flatten()) {
        holding.push(if fluid == Fluid::Water { Fact::Water } else { Fact::Lava });
    }
    let names = set_pieces
        .iter()
        .filter(|about| about.has_goal)
        .map(|about| about.name)
        .chain(["crystals"]);
    let goal = |name| Goal {
        aim: Aim::Crystals(5),
        task: format!("do <{name}>"),
        feat: format!("did <{name}>"),
    };
    let facts = Facts {
        biome,
        repeated: if seed.is_multiple_of(2) { Roster::built_in().names() } else { Vec::new() },
        holding,
        goals: names.map(goal).collect(),
        set_pieces,
    };
    let story = Story::tell(&facts, &mut Dice::new(seed as u64, "story"));

    assert!((2..=7).contains(&story.name.split(' ').count()), "{}", story.name);
    for text in [&story.briefing, &story.success, &story.failure] {
        let tidy = text.is_ascii() && !text.contains(['{', '}']) && !text.contains("  ");
        assert!(tidy && text.contains("CADET") && text.ends_with(['.', '!']), "{text}");
        assert!(facts.goals.iter().all(|goal| text.contains(&goal.task[3..])), "{text}");
    }
    let all = [story.name, story.briefing, story.success, story.failure]
        .join(" ")
        .replace("Lava Monster", "monster");
    let all = all.to_lowercase();
    let words = [
        (Fact::Monsters, "monster"),
        (Fact::Slugs, "slug"),
        (Fact::LimitedAir, " air"),
        (Fact::Water, "water"),
        (Fact::Lava, "lava"),
        (Fact::Landslides, "landslide"),
    ];
    for (fact, word) in words {
        assert!(facts.has(fact) || !all.contains(word), "{fact:?}: {all}");
    }
}

/// The set pieces' sentences and the world's are chosen apart, so each side is tried against a
/// rotation of the other. A stride of 7 meets every pair of facts.
#[test]
fn any_facts_have_a_name_a_briefing_and_both_endings() {
    let (features, mut seed) = (of_role(Role::Feature), 0);
    for start in of_role(Role::Start) {
        let pieces = |bits| [vec![start], subset(&features, bits)].concat();
        for bits in (0..1 << features.len()).step_by(7) {
            seed += 1;
            assert_complete(Biome::ALL[seed % 3], subset(&FACTS, seed * 37), pieces(bits), seed);
        }
        for (biome, bits) in Biome::ALL
            .into_iter()
            .flat_map(|biome| (0..1 << FACTS.len()).step_by(7).map(move |bits| (biome, bits)))
        {
            seed += 1;
            assert_complete(
                biome,
                subset(&FACTS, bits),
                pieces(1 << (seed % (features.len() + 1))),
                seed,
            );
        }
    }
}

#[test]
fn no_sentence_opens_more_than_one_briefing_in_twenty() {
    const STORIES: u64 = 2000;
    let facts = Facts {
        biome: Biome::Rock,
        holding: Vec::new(),
        set_pieces: Vec::new(),
        repeated: Vec::new(),
        goals: Vec::new(),
    };
    let mut counts = std::collections::HashMap::new();
    for seed in 0..STORIES {
        let briefing = Story::tell(&facts, &mut Dice::new(seed, "story")).briefing;
        // Two words, so that sentences which differ only in the cavern's name count as one.
        let opening: Vec<String> = briefing.split(' ').take(2).map(String::from).collect();
        *counts.entry(opening).or_insert(0) += 1;
    }
    let we_have = counts.remove(&vec!["We".to_owned(), "have".to_owned()]).unwrap();
    assert!(we_have <= 3 * STORIES / 20, "three sentences begin so");
    assert!(counts.values().all(|&count| count <= STORIES / 20), "{counts:?}");
}

#[test]
fn every_set_piece_has_words_of_its_own() {
    for about in [of_role(Role::Start), of_role(Role::Feature)].concat() {
        assert!(
            about.lore.premises.len() >= 3 && (about.plain || !about.lore.titles.is_empty()),
            "{}",
            about.name
        );
        assert!(
            !about.has_goal || !about.lore.triumphs.is_empty() && !about.lore.regrets.is_empty(),
            "{}",
            about.name
        );
    }
}
