//! Names for caverns and levels.

use crate::about::Role;
use crate::dice::Dice;
use crate::level::catalog::Biome;
use crate::lore::facts::{Fact, Facts};

const STEMS: &str = "Amber Anvil Bell Black Bleak Brass Candle Copper Crook Dim Dun Echo Far \
                     Flint Gloam Grey Hammer High Iron Lantern Lode Long Mur Nether Old Pick \
                     Quarry Raven Rust Shadow Silver Tin Under Whistle Wind";
const ENDINGS: &str = "barrow combe crag dale delve fell ford gate hallow haven hold holm low \
                       mere moor mouth reach ridge scar shaw stead stow vale wick";
const HOLLOWS: &str = "Abyss Basin Cavern Caves Cellars Chambers Chasm Cleft Deep Deeps Depths \
                       Descent Diggings Drift Galleries Gap Gorge Grotto Gulch Halls Hollow \
                       Labyrinth Maze Mine Narrows Passage Pit Reaches Shaft Sink Tunnels \
                       Undercroft Vaults Workings";
const MOODS: &str = "Ancient Bottomless Buried Crooked Distant Echoing Endless Forgotten Gleaming \
                     Glittering Hidden Hushed Lonely Murmuring Restless Secret Shimmering Silent \
                     Sunken Tangled Twisting Uncharted Whispering Winding";

fn stems(biome: Biome) -> &'static str {
    match biome {
        Biome::Rock => {
            "Basalt Boulder Chalk Clay Granite Gravel Grit Marl Moss Pebble Quartz Shale Slate \
             Stone"
        }
        Biome::Ice => {
            "Bitter Chill Cold Frost Glass Hail Hoar Ice Pale Rime Sleet Snow White Winter"
        }
        Biome::Lava => {
            "Ash Blaze Brand Char Cinder Coal Ember Fire Forge Kiln Red Scorch Smoke Soot"
        }
    }
}

fn moods(biome: Biome) -> &'static str {
    match biome {
        Biome::Rock => "Craggy Dusty Flinty Granite Jagged Marbled Rugged Stony",
        Biome::Ice => "Arctic Frosted Frozen Glacial Icebound Numbing Shivering Wintry",
        Biome::Lava => "Ashen Blistering Charred Scorched Searing Smoking Smouldering Sweltering",
    }
}

fn moods_of(fact: Fact) -> &'static str {
    match fact {
        Fact::Monsters => "Growling Haunted Prowling",
        Fact::Slugs => "Slimy Slithering",
        Fact::LimitedAir => "Airless Breathless Stifling",
        Fact::Water => "Dripping Drowned Flooded",
        Fact::Lava => "Burning Molten",
        Fact::Erosion => "Melting",
        Fact::Landslides => "Crumbling Shifting",
        Fact::AirSupplied | Fact::BuildingLocked => "",
    }
}

fn word(lists: &[&'static str], dice: &mut Dice) -> &'static str {
    let words: Vec<&str> = lists.iter().flat_map(|list| list.split_whitespace()).collect();
    dice.pick(&words).unwrap_or_default()
}

/// The level's name, and what the briefing calls the cavern.
pub(super) fn choose(facts: &Facts, dice: &mut Dice) -> (String, String) {
    let stem = word(&[STEMS, stems(facts.biome), stems(facts.biome)], dice);
    let ending = word(&[ENDINGS], dice);
    // "Bell" and "low" make "Bellow".
    let doubled = ending.starts_with(|first| stem.ends_with(first));
    let place = format!("{stem}{}", &ending[usize::from(doubled)..]);
    let hollow = word(&[HOLLOWS], dice);
    let mut lists = vec![MOODS, moods(facts.biome)];
    lists.extend(facts.holding.iter().map(|&fact| moods_of(fact)));
    let mood = word(&lists, dice);
    // What the player has to do makes a better title than what may be passed on the way.
    let titles = facts.set_pieces.iter().flat_map(|about| {
        let weight = if about.has_goal || about.role == Role::Start { 4.0 } else { 1.0 };
        facts.lore_of(about).titles.iter().map(move |title| (title, weight))
    });
    match (dice.whole(0, 9), dice.weighted(titles.collect())) {
        (0..=2, Some(title)) => (format!("The {title} of {place}"), place),
        (3, Some(title)) => (format!("{title} at {place}"), place),
        (0 | 4 | 5, _) => (format!("The {mood} {hollow} of {place}"), place),
        // The briefing calls the place "it", which a plural could not be.
        (6, _) if !hollow.ends_with('s') => {
            (format!("The {mood} {hollow}"), format!("the {mood} {hollow}"))
        }
        _ => (format!("{place} {hollow}"), place),
    }
}
