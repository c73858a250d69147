//! The plurals of nouns.

use std::ops::Range;

use super::{List, before_y, inflect, words};

static UNCHANGED: List = List::new(
    "advice aircraft barracks bison buffalo carp cattle chassis children clothes cod corps \
     crossroads deer dice elk equipment feet furniture gallows geese grouse haddock \
     headquarters hovercraft information kin luggage mackerel means men mice moose music news \
     offspring oxen pants people police reindeer rice salmon samurai scissors series shrimp \
     spacecraft species squid swine teeth trousers trout tuna undead vermin watercraft women",
);

static IRREGULAR: List = List::new(
    "alga:algae alumnus:alumni antenna:antennae apex:apices appendix:appendices \
     automaton:automata axis:axes bacillus:bacilli bacterium:bacteria beau:beaux cactus:cacti \
     chateau:chateaux codex:codices corpus:corpora criterion:criteria curriculum:curricula \
     datum:data die:dice fez:fezzes focus:foci fungus:fungi genus:genera helix:helices \
     homunculus:homunculi incubus:incubi index:indices larva:larvae locus:loci louse:lice \
     magus:magi matrix:matrices medium:media millennium:millennia nebula:nebulae \
     nucleus:nuclei ovum:ova ox:oxen phenomenon:phenomena quiz:quizzes radius:radii \
     sarcophagus:sarcophagi spectrum:spectra stimulus:stimuli stratum:strata succubus:succubi \
     tableau:tableaux vertebra:vertebrae vertex:vertices vortex:vortices whiz:whizzes",
);

/// These hold at the end of a compound too: werewolves, dormice, fishermen.
static ENDINGS: List = List::new(
    "calf:calves child:children dwarf:dwarves elf:elves fish:fish folk:folk foot:feet \
     goose:geese half:halves hoof:hooves knife:knives leaf:leaves life:lives loaf:loaves \
     man:men mouse:mice person:people scarf:scarves sheaf:sheaves sheep:sheep sis:ses \
     thief:thieves tooth:teeth wharf:wharves wife:wives wolf:wolves woodlouse:woodlice \
     quarterstaff:quarterstaves",
);

/// Words that only look like such compounds.
static PLAIN_S: List = List::new(
    "brahman caiman cayman doberman german human inhuman lowlife mongoose norman ottoman \
     roman shaman subhuman superhuman talisman",
);

/// A final `ch` that sounds as k takes no `e`.
static HARD_CH: List =
    List::new("czech epoch eunuch loch matriarch mech monarch oligarch patriarch stomach tech");

static TAKE_OES: List = List::new(
    "antihero cargo do domino echo embargo go grotto hero mango mosquito potato superhero \
     tomato tornado torpedo veto volcano",
);

/// The noun that counts stands before one of these: cups of tea, men-at-arms.
static AFTER_THE_HEAD: List = List::new("at by for from in of on to under with without");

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
        if !is_adjective && AFTER_THE_HEAD.has(&text[link.clone()].to_lowercase()) {
            return Some(noun.clone());
        }
    }
    words.last().cloned()
}

fn of_word(word: &str) -> String {
    if UNCHANGED.has(word) {
        return word.into();
    } else if PLAIN_S.has(word) || HARD_CH.has(word) {
        return format!("{word}s");
    } else if let Some(plural) = IRREGULAR.get(word) {
        return plural.into();
    }
    for (at, _) in word.char_indices() {
        if let Some(plural) = ENDINGS.get(&word[at..]) {
            return [&word[..at], plural].concat();
        }
    }
    let hisses = word.ends_with(['s', 'x', 'z']) || word.ends_with("ch") || word.ends_with("sh");
    match before_y(word) {
        Some(stem) => format!("{stem}ies"),
        None if hisses || TAKE_OES.has(word) => format!("{word}es"),
        None => format!("{word}s"),
    }
}
