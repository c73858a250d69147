//! Articles, plurals, past tenses and titles.

use mapwright_grammar::{Grammar, Host, Limits};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::expand;

fn apply(function: &str, text: &str) -> String {
    expand(&format!("`Text.{function}(\"{text}\")`"))
}

/// `pairs` is a list of `given > wanted`.
#[track_caller]
fn assert_gives(function: &str, pairs: &str) {
    for (given, wanted) in pairs.split(',').map(|pair| pair.trim().split_once('>').unwrap()) {
        assert_eq!(apply(function, given), wanted);
    }
}

#[test]
fn the_article_goes_by_sound() {
    let phrases = "an owl, a cat, an hour, an hourglass, an honest man, an heir, a house, a unicorn, \
        an uninvited guest, a uniform, an umbrella, a user, an usher, a ukulele, a euphonium, a ewe, \
        a European, a one-eyed cat, an onerous task, a unanimous vote, an unarmed man, an éclair, \
        an x-ray, a U-boat, an FBI agent, a UFO, a FROG, an OGRE, an 8, an 11th, an 18,000, a 110, \
        a 7, an Elf, a yew, an 'old' tale, an urn, a utopia";
    for phrase in phrases.split(", ") {
        assert_eq!(apply("a", phrase.split_once(' ').unwrap().1), phrase);
    }
}

#[test]
fn nouns_take_their_plurals() {
    assert_gives(
        "plural",
        "cat>cats, fox>foxes, church>churches, monarch>monarchs, city>cities, day>days, wolf>wolves,
        werewolf>werewolves, roof>roofs, chief>chiefs, knife>knives, shelf>shelves, sheep>sheep,
        deer>deer, goldfish>goldfish, child>children, woman>women, fisherman>fishermen, human>humans,
        shaman>shamans, mouse>mice, house>houses, blouse>blouses, goose>geese, mongoose>mongooses,
        ox>oxen, box>boxes, hero>heroes, piano>pianos, oasis>oases, cactus>cacti, bus>buses,
        quiz>quizzes, person>people, Wolf>Wolves, WOLF>WOLVES, NPC>NPCs, grey wolf>grey wolves,
        cup of tea>cups of tea, man-at-arms>men-at-arms, built-in oven>built-in ovens",
    );
}

#[test]
fn verbs_take_their_past() {
    assert_gives(
        "past",
        "walk>walked, love>loved, cry>cried, play>played, stop>stopped, rain>rained, fix>fixed,
        row>rowed, visit>visited, prefer>preferred, quiz>quizzed, panic>panicked, go>went, Go>Went,
        run>ran, slay>slew, put>put, overcome>overcame, understand>understood, ream>reamed,
        relay>relayed, unwrap>unwrapped, pick up>picked up, phase-shift>phase-shifted, die>died",
    );
}

#[test]
fn a_title_spares_small_words_within_it() {
    assert_gives(
        "title",
        "the lord of the rings>The Lord of the Rings, the king's men>The King's Men,
        what dreams are made of>What Dreams Are Made Of, ash: a tale of the NPC>Ash: A Tale of the NPC,
        the man-at-arms>The Man-at-Arms, 'élan' and more>'Élan' and More",
    );
}

#[test]
fn a_hosts_function_of_the_same_name_wins() {
    let host = Host::default().function("Text.plural", |_, _| Ok("many".into()));
    for text in ["<start> => `Text.plural(1, 2)`", r##"{"origin": "#x.s#", "x": "cat"}"##] {
        let grammar = Grammar::compile(text, &host, &Limits::default()).unwrap();
        assert_eq!(grammar.expand(0).unwrap(), "many");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_can_be_inflected_without_losing_its_digits(text in "[aeyUFİßé18'’. -]{0,8}") {
        let digits = |text: &str| text.matches(char::is_numeric).count();
        for function in ["a", "plural", "pluralFirst", "past", "title", "capAll"] {
            assert_eq!(digits(&apply(function, &text)), digits(&text));
        }
    }
}
