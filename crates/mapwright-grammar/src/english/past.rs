//! The simple past of verbs.

use super::{List, before_y, inflect, is_vowel, words};

static UNCHANGED: List = List::new(
    "beat beset bet bid broadcast burst cast cost cut fit forecast hit hurt let put quit read \
     rid set shed shut slit split spread thrust upset wed",
);

static IRREGULAR: List = List::new(
    "am:was are:were arise:arose awake:awoke be:was bear:bore become:became befall:befell \
     begin:began behold:beheld bend:bent bind:bound bite:bit bleed:bled blow:blew break:broke \
     breed:bred bring:brought build:built buy:bought can:could catch:caught choose:chose \
     cling:clung come:came creep:crept deal:dealt dig:dug do:did draw:drew drink:drank \
     drive:drove dwell:dwelt eat:ate fall:fell feed:fed feel:felt fight:fought find:found \
     flee:fled fling:flung fly:flew forbid:forbade forget:forgot forgive:forgave \
     forsake:forsook freeze:froze get:got give:gave go:went grind:ground grow:grew hang:hung \
     has:had have:had hear:heard hide:hid hold:held is:was keep:kept kneel:knelt know:knew \
     lay:laid lead:led leave:left lend:lent lie:lay light:lit lose:lost make:made mean:meant \
     meet:met partake:partook pay:paid rend:rent ride:rode ring:rang rise:rose run:ran \
     say:said see:saw seek:sought sell:sold send:sent shake:shook shine:shone shoot:shot \
     shrink:shrank sing:sang sink:sank sit:sat slay:slew sleep:slept slide:slid sling:slung \
     slink:slunk smite:smote speak:spoke speed:sped spend:spent spin:spun spit:spat \
     spring:sprang stand:stood steal:stole stick:stuck sting:stung stink:stank stride:strode \
     strike:struck string:strung strive:strove swear:swore sweep:swept swim:swam swing:swung \
     take:took teach:taught tear:tore tell:told think:thought throw:threw tread:trod \
     wake:woke wear:wore weave:wove weep:wept win:won wind:wound wring:wrung write:wrote",
);

/// A verb keeps its past after one of these: overcame, withstood, rebuilt.
const PREFIXES: [&str; 9] = ["fore", "inter", "mis", "out", "over", "re", "un", "under", "with"];

/// These double their last letter after a prefix too: unwrapped.
static DOUBLED_STEMS: List = List::new("lap map pin plan plug step stop strip wrap zip");

/// Verbs that only look like such compounds.
static REGULAR: List = List::new("relay");

/// Verbs of several syllables that double their last letter, mostly because the last is stressed.
static DOUBLED: List = List::new(
    "abet abhor acquit admit allot annul commit compel concur confer control defer deter \
     dispel embed emit enrol entrap equip excel expel format handicap impel incur infer \
     kidnap occur omit outwit patrol permit prefer program propel rebel recur refer regret \
     remit repel submit transfer transmit zigzag",
);

/// A verb, or a phrase with its first word in the past.
pub(crate) fn of_phrase(text: &str) -> String {
    let mut words = words(text);
    let Some(mut verb) = words.next() else { return text.into() };
    // A hyphenated verb changes at its end: phase-shifted.
    while text[verb.end..].starts_with('-')
        && let Some(next) = words.next()
    {
        verb = next;
    }
    inflect(text, verb, of_word)
}

fn of_word(word: &str) -> String {
    if let Some(past) = irregular(word) {
        return past.into();
    }
    for prefix in PREFIXES {
        // `re` and `am` do not make "ream".
        if let Some(stem) = word.strip_prefix(prefix)
            && !matches!(stem, "am" | "are" | "be" | "can" | "has" | "is")
            && !REGULAR.has(word)
        {
            if let Some(past) = irregular(stem) {
                return format!("{prefix}{past}");
            } else if DOUBLED_STEMS.has(stem) {
                return format!("{prefix}{}", regular(stem));
            }
        }
    }
    regular(word)
}

fn irregular(word: &str) -> Option<&str> {
    UNCHANGED.get(word).or_else(|| IRREGULAR.get(word))
}

fn regular(word: &str) -> String {
    match (before_y(word), word.chars().last()) {
        (Some(stem), _) => format!("{stem}ied"),
        (_, Some('e')) => format!("{word}d"),
        (_, Some('c')) if word.ends_with("ic") => format!("{word}ked"),
        (_, Some(last)) if is_short_and_closed(word) || DOUBLED.has(word) => {
            format!("{word}{last}ed")
        }
        _ => format!("{word}ed"),
    }
}

/// Whether the word is one syllable that ends in one vowel and one consonant, as "stop" does.
fn is_short_and_closed(word: &str) -> bool {
    // The u of "quiz" is no vowel.
    let word = word.replace("qu", "q");
    let from_vowel = word.trim_start_matches(|letter| !is_vowel(letter));
    matches!(from_vowel.as_bytes(), [_, last] if b"bdfgklmnprstvz".contains(last))
}
