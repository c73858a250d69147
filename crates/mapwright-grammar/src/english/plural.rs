//! The plurals of nouns.

use std::ops::Range;

use super::{before_y, inflect, is_in, look_up, words};

const UNCHANGED: &str = "advice aircraft barracks bison buffalo carp cattle chassis children clothes \
    cod corps crossroads deer dice elk equipment feet furniture gallows geese grouse haddock \
    headquarters hovercraft information kin luggage mackerel means men mice moose music news \
    offspring oxen pants people police reindeer rice salmon samurai scissors series shrimp spacecraft \
    species squid swine teeth trousers trout tuna undead vermin watercraft women";

const IRREGULAR: &str = "alga:algae alumnus:alumni antenna:antennae apex:apices appendix:appendices \
    automaton:automata axis:axes bacillus:bacilli bacterium:bacteria beau:beaux cactus:cacti \
    chateau:chateaux codex:codices corpus:corpora criterion:criteria curriculum:curricula \
    datum:data die:dice fez:fezzes focus:foci fungus:fungi genus:genera helix:helices \
    homunculus:homunculi incubus:incubi index:indices larva:larvae locus:loci louse:lice magus:magi \
    matrix:matrices medium:media millennium:millennia nebula:nebulae nucleus:nuclei ovum:ova \
    ox:oxen phenomenon:phenomena quiz:quizzes radius:radii sarcophagus:sarcophagi \
    spectrum:spectra stimulus:stimuli stratum:strata succubus:succubi tableau:tableaux \
    vertebra:vertebrae vertex:vertices vortex:vortices whiz:whizzes";

/// These hold at the end of a compound too: werewolves, dormice, fishermen.
const ENDINGS: &str = "calf:calves child:children dwarf:dwarves elf:elves fish:fish folk:folk \
    foot:feet goose:geese half:halves hoof:hooves knife:knives leaf:leaves life:lives loaf:loaves \
    man:men mouse:mice person:people scarf:scarves sheaf:sheaves sheep:sheep sis:ses thief:thieves \
    tooth:teeth wharf:wharves wife:wives wolf:wolves woodlouse:woodlice quarterstaff:quarterstaves";

/// Words that only look like such compounds.
const PLAIN_S: &str = "brahman caiman cayman doberman german human inhuman lowlife mongoose norman \
    ottoman roman shaman subhuman superhuman talisman";

/// A final `ch` that sounds as k takes no `e`.
const HARD_CH: &str =
    "czech epoch eunuch loch matriarch mech monarch oligarch patriarch stomach tech";

const TAKE_OES: &str = "antihero cargo do domino echo embargo go grotto hero mango mosquito potato \
    superhero tomato tornado torpedo veto volcano";

/// The noun that counts stands before one of these: cups of tea, men-at-arms.
const AFTER_THE_HEAD: &str = "at by for from in of on to under with without";

/// A noun, or a phrase with its main noun in the plural.
pub(crate) fn of_phrase(text: &str) -> String {
    match head(text) {
        Some(noun) => inflect(text, noun, of_word),
        None => text.into(),
    }
}

/// A phrase with its first word in the plural.
pub(crate) fn of_first_word(text: &str) -> String {
    match words(text).next() {
        Some(noun) => inflect(text, noun, of_word),
        None => text.into(),
    }
}

fn head(text: &str) -> Option<Range<usize>> {
    let words: Vec<Range<usize>> = words(text).collect();
    for [noun, link, _] in words.array_windows() {
        // In "built-in oven" and "out-of-work actor" the link belongs to an adjective.
        let is_hyphenated = text[noun.end..].starts_with('-');
        let is_adjective = is_hyphenated && text[link.end..].trim_end().contains(' ');
        if !is_adjective && is_in(AFTER_THE_HEAD, &text[link.clone()].to_lowercase()) {
            return Some(noun.clone());
        }
    }
    words.last().cloned()
}

fn of_word(word: &str) -> String {
    if is_in(UNCHANGED, word) {
        return word.into();
    } else if is_in(PLAIN_S, word) || is_in(HARD_CH, word) {
        return format!("{word}s");
    } else if let Some(plural) = look_up(IRREGULAR, word) {
        return plural.into();
    }
    for (ending, plural) in ENDINGS.split(' ').filter_map(|pair| pair.split_once(':')) {
        if let Some(start) = word.strip_suffix(ending) {
            return format!("{start}{plural}");
        }
    }
    let hisses = word.ends_with(['s', 'x', 'z']) || word.ends_with("ch") || word.ends_with("sh");
    match before_y(word) {
        Some(stem) => format!("{stem}ies"),
        None if hisses || is_in(TAKE_OES, word) => format!("{word}es"),
        None => format!("{word}s"),
    }
}
