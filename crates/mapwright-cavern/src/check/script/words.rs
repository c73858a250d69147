//! The vocabulary of the script language, in lower case.

use crate::level::catalog::{Building, Creature, Vehicle};

/// What a name is declared as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Number,
    Flag,
    Text,
    Array,
    Arrow,
    Timer,
    Building,
    Miner,
    Vehicle,
    Creature,
    Chain,
}

impl Kind {
    pub(super) fn declared_by(word: &str) -> Option<Self> {
        Some(match word {
            "int" | "float" => Self::Number,
            "bool" => Self::Flag,
            "string" => Self::Text,
            "intarray" => Self::Array,
            "arrow" => Self::Arrow,
            "timer" => Self::Timer,
            "building" => Self::Building,
            "miner" => Self::Miner,
            "vehicle" => Self::Vehicle,
            "creature" => Self::Creature,
            _ => return None,
        })
    }

    pub(super) fn is_unit(self) -> bool {
        matches!(self, Self::Building | Self::Miner | Self::Vehicle | Self::Creature)
    }

    pub(super) fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Flag | Self::Text) || self.is_unit()
    }
}

/// One argument of a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Argument {
    /// Two values: a row and a column.
    Tile,
    Number,
    Message,
    Arrow,
    Timer,
    Unit,
    Direction,
    Species,
    /// A creature, or a class of them.
    Beast,
    Switch,
    Anything,
}

pub(super) fn arguments(command: &str) -> Option<&'static [Argument]> {
    use Argument::*;
    Some(match command {
        "pause" | "unpause" | "reset" | "resetspeed" | "resume" => &[],
        "wait" | "truewait" | "shake" | "speed" | "drain" => &[Number],
        "msg" | "qmsg" | "win" | "lose" => &[Message],
        "drill" | "pan" => &[Tile],
        "place" => &[Tile, Number],
        "emerge" => &[Tile, Direction, Species, Number],
        "addrandomspawn" | "spawncap" | "spawnwave" => &[Species, Number, Number],
        "startrandomspawn" | "stoprandomspawn" | "randomspawn" => &[Species],
        "disable" | "enable" => &[Switch],
        "showarrow" | "highlight" | "highlightarrow" => &[Tile, Arrow],
        "hidearrow" => &[Arrow],
        "save" | "savebuilding" | "savevehicle" | "savecreature" | "kill" => &[Unit],
        "starttimer" | "stoptimer" => &[Timer],
        "heal" => &[Unit, Number],
        "flee" => &[Beast, Tile],
        "sound" => &[Anything],
        _ => return None,
    })
}

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The number that a word stands for.
pub(super) fn constant(word: &str) -> Option<f64> {
    Some(f64::from(match word {
        "false" => 0,
        "true" => 1,
        "lava" => 6,
        "water" => 11,
        "slug_hole" => 12,
        "progress_path" => 13,
        "building_path" => 14,
        "dirt" => 26,
        "loose_rock" => 30,
        "hard_rock" => 34,
        "solid_rock" => 38,
        "crystal_seam" => 42,
        "ore_seam" => 46,
        _ => return None,
    }))
}

pub(super) fn is_writable(word: &str) -> bool {
    matches!(word, "crystals" | "ore" | "studs" | "air" | "erosionscale")
}

/// The unit that last set off a trigger.
pub(super) fn is_last_unit(word: &str) -> bool {
    matches!(
        word,
        "lastbuilding" | "lastcreature" | "lastminer" | "lastvehicle" | "constructedbuilding"
    )
}

pub(super) fn is_class(word: &str) -> bool {
    Building::from_class(word).is_some()
        || Vehicle::from_class(word).is_some()
        || Creature::from_script(word).is_some()
        || word == "buildingpowerpath_c"
}

/// A value that the game provides.
pub(super) fn is_built_in(word: &str) -> bool {
    matches!(word, "time" | "clock" | "buildings" | "vehicles" | "miners")
        || matches!(word, "creatures" | "hostiles" | "monsters" | "slugs")
        || is_writable(word)
        || is_last_unit(word)
        || is_class(word)
        || constant(word).is_some()
        || Building::from_script(word).is_some()
        || Vehicle::from_script(word).is_some()
        || word.strip_suffix("_c").is_some_and(|stem| {
            among("barrier crystal dynamite ore powerpath stud rechargeseamgoal", stem)
                || among("eventerosion eventlandslide", stem)
                || stem
                    .strip_prefix("navmodifier")
                    .is_some_and(|ground| among("lava powerpath rubble water", ground))
        })
}

pub(super) fn is_field(word: &str) -> bool {
    matches!(word, "row" | "col" | "column" | "x" | "y" | "z" | "tile" | "tileid" | "id" | "level")
        || matches!(word, "hp" | "health" | "stamina" | "eaten" | "driver" | "driverid")
        || matches!(word, "power" | "powered" | "ispowered")
}

pub(super) fn is_signal(word: &str) -> bool {
    matches!(word, "new" | "built" | "dead" | "hurt" | "click" | "wake" | "driven" | "upgrade")
        || matches!(word, "levelup" | "poweron" | "poweroff")
}

pub(super) fn is_tile_trigger(word: &str) -> bool {
    matches!(word, "enter" | "walk" | "drive" | "drill" | "change" | "built" | "reinforce")
        || matches!(word, "laser" | "laserhit" | "click" | "hover")
}

pub(super) fn is_switch(word: &str) -> bool {
    matches!(word, "miners" | "buildings" | "vehicles" | "actionstations" | "light" | "lights")
        || matches!(word, "dynamite" | "dynamite_c" | "powerpath" | "powerpath_c")
        || is_class(word)
}

pub(super) fn is_colour(word: &str) -> bool {
    matches!(word, "black" | "blue" | "darkgreen" | "green" | "red" | "yellow" | "white")
}

pub(super) fn is_direction(word: &str) -> bool {
    matches!(word, "a" | "n" | "s" | "e" | "w")
}

pub(super) fn is_reserved(word: &str) -> bool {
    /// The game makes names that start with these from the editor's blocks.
    const PREFIXES: [&str; 8] = [
        "creatureemergeevent",
        "fleeto",
        "placeevent",
        "randomspawnsetup",
        "scriptblocktimertrigger",
        "startrandomspawn",
        "stoprandomspawn",
        "timertrigger",
    ];
    let tests =
        [is_built_in, is_field, is_signal, is_tile_trigger, is_switch, is_colour, is_direction];
    tests.iter().any(|test| test(word))
        || Kind::declared_by(word).is_some()
        || arguments(word).is_some()
        || matches!(word, "if" | "when" | "get" | "random" | "return" | "integer" | "landslide")
        || matches!(word, "upgraded" | "discovertile" | "findbuilding" | "resources" | "variable")
        || PREFIXES.iter().any(|prefix| word.starts_with(prefix))
}
