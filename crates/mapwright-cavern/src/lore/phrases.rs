//! The sentences that do not belong to any one set piece. The game turns `CADET` into the player's
//! name.

use crate::level::catalog::Biome;
use crate::lore::facts::Fact;

type Options = &'static [&'static str];

/// There are enough of these that none opens one briefing in twenty.
pub(super) const GREETINGS: Options = &[
    "Welcome to {place}, CADET.",
    "CADET, your next posting is {place}.",
    "Boots on, CADET: we are over {place}.",
    "The charts call this one {place}, CADET.",
    "Good morning, CADET. Today it is {place}.",
    "We have a job for you in {place}, CADET.",
    "Take a good look at {place}, CADET.",
    "Nobody else volunteered for {place}, CADET, so it is yours.",
    "CADET, the survey of {place} has just come in.",
    "Here is what we know about {place}, CADET.",
    "Your shift in {place} starts now, CADET.",
    "Lamps lit, CADET: {place} is right below us.",
    "There is work to be done in {place}, CADET.",
    "Finish your coffee, CADET, and meet {place}.",
    "Next on the list is {place}, CADET.",
    "You asked for a challenge, CADET, so here is {place}.",
    "Our scanner has picked out {place} for you, CADET.",
    "Pay attention, CADET, because this is {place}.",
    "We have dropped anchor above {place}, CADET.",
    "I hope that you slept well, CADET, because you are bound for {place}.",
    "The teleporter is aimed at {place}, CADET.",
    "Few have heard of {place}, CADET, and fewer have been there.",
    "Gather your crew, CADET: we are going into {place}.",
    "Today we break ground in {place}, CADET.",
    "Your name came up for {place}, CADET.",
    "Let me tell you about {place}, CADET.",
    "That shadow on the screen is {place}, CADET.",
    "Headquarters has its eye on {place}, CADET.",
    "Get your helmet, CADET, and report to {place}.",
    "The drills are sharp and {place} is waiting, CADET.",
    "It is time that you saw {place}, CADET.",
    "Our last probe has just called in from {place}, CADET.",
    "You will be spending the day in {place}, CADET.",
    "All hands are wanted in {place}, CADET.",
    "We have been saving {place} for you, CADET.",
    "Open your map at {place}, CADET.",
    "Fresh orders have come in, CADET, and they concern {place}.",
    "Straight under this ship lies {place}, CADET.",
    "Somebody has to dig out {place}, CADET, and it is your turn.",
    "The morning report is all about {place}, CADET.",
    "Stand by for {place}, CADET.",
    "Before you go down to {place}, CADET, hear this.",
];

pub(super) fn settings(biome: Biome) -> Options {
    match biome {
        Biome::Rock => &[
            "It is old, honest stone, and most of it has never heard a drill.",
            "The rock is folded like a blanket, with caves in every crease.",
            "It is a knot of grey caves, a long way under the surface.",
            "The first core samples came up glittering.",
            "It looks dull from orbit, but the scanner disagrees.",
            "Expect dust, echoes and a great deal of rock.",
            "The caves branch in every direction, and few of them are on our maps.",
        ],
        Biome::Ice => &[
            "It lies under a glacier, and it is every bit as cold as that sounds.",
            "The walls are blue ice, clear enough in places to see what is inside.",
            "Pack something warm: the drills freeze if they stop.",
            "It has been frozen for longer than we can measure.",
            "The frost down there is as thick as carpet.",
            "You will hear the ice creak. You get used to it.",
            "It is the coldest spot that we have ever sent anyone.",
        ],
        Biome::Lava => &[
            "It sits in the roots of a volcano, and the walls are warm to the touch.",
            "The rock is black, sharp and far too hot.",
            "Our first probe came back with its paint blistered.",
            "It was a magma chamber not so long ago.",
            "Everything down there smells of sulphur.",
            "The heat is fierce, but heat is what makes good crystals.",
            "You will not need your coat.",
        ],
    }
}

pub(super) const BUILDING_LOCKED: Options = &[
    "Until you reach the old base, we have nothing to aim the teleporter at, and you cannot build.",
    "We cannot send you any buildings before you have found the old base.",
];

/// For a player who may not build a Support Station yet.
pub(super) const AIR_AT_THE_OLD_BASE: Options = &[
    "The air will not last, so do not be long in finding the old base.",
    "Air is short, and the only Support Station down there is the one at the old base.",
];

/// Words which show that a set piece has already spoken of a fact.
pub(super) fn keywords(fact: Fact) -> Options {
    match fact {
        Fact::Monsters => &["{monster}s"],
        Fact::Slugs => &["slug", "Slug"],
        Fact::LimitedAir | Fact::AirSupplied => &["gas", "fumes"],
        Fact::Water => &["lake", "boat"],
        Fact::Landslides => &["cave-in", "rubble"],
        Fact::Lava | Fact::Erosion | Fact::BuildingLocked => &[],
    }
}

pub(super) fn warnings(fact: Fact) -> Options {
    match fact {
        Fact::Monsters => &[
            "{monster}s live in these walls, and they get bolder the further you go.",
            "Keep a weapon handy, because this is {monster} country.",
            "The deeper caves belong to the {monster}s.",
            "You will have {monster}s for neighbours, and they eat crystals.",
            "The last survey drone was eaten by {monster}s.",
            "Expect {monster}s wherever your miners make a noise.",
            "Do not leave crystals lying about, or the {monster}s will have them.",
        ],
        Fact::Slugs => &[
            "Slimy Slugs will drain your crystals if they get the chance.",
            "Those holes in the floor were made by Slimy Slugs.",
            "We have also seen slug trails, so guard your power supply.",
            "Once you have crystals in store, watch for Slimy Slugs.",
        ],
        Fact::LimitedAir => &[
            "The air will not last unless a Support Station is running.",
            "Air is short, so make a working Support Station your first concern.",
            "Keep one eye on the air gauge: only a powered Support Station will hold it up.",
            "The cavern is sealed, and without a Support Station the air will run out.",
            "There is only so much air down there until a Support Station makes more.",
            "Your miners will need a Support Station if they are to go on having air.",
        ],
        Fact::AirSupplied => &[
            "The Support Station is your only source of air, so keep it powered.",
            "Your air comes from the Support Station, and stops when it does.",
            "Look after the Support Station: the cavern has little air of its own.",
            "So long as the Support Station runs, you will have air.",
        ],
        Fact::Water => &[
            "Bring a boat if you can. Several passages are under water.",
            "The scans show more water than we would like.",
            "Some of the caves are flooded, so a boat may earn its keep.",
            "There is open water down there, and miners do not swim.",
            "You may want Docks: water runs through a good part of the cavern.",
            "Underground lakes lie between you and some of the crystals.",
        ],
        Fact::Lava => &[
            "Lava blocks some of the passages, and only a flyer can cross it.",
            "There are pools of lava, which you must fly over or dig around.",
            "Mind the lava. It is not going anywhere, but nor is anyone who steps in it.",
        ],
        Fact::Erosion => &[
            "The lava is eating into the ground around it, so build well back.",
            "Where you meet lava, the ground beside it will not stay ground for long.",
            "Think before you open a cave with lava in it, because it spreads.",
            "There is lava in some of the caves, and it is on the move.",
        ],
        Fact::Landslides => &[
            "Many of the walls are loose, so reinforce any that you work beside.",
            "Landslides are common in the narrow passages.",
            "Keep a shovel ready, since the tunnels shed rock without warning.",
            "Hard hats, please: the walls have a habit of sliding.",
        ],
        Fact::BuildingLocked => BUILDING_LOCKED,
    }
}

pub(super) const ORDERS: Options = &[
    "Your orders are to {tasks}.",
    "{Tasks}. Then we will bring you home.",
    "We need you to {tasks}. Good luck.",
    "The job is to {tasks}.",
    "{Tasks}. We are counting on you.",
    "To finish here, {tasks}.",
    "All you have to do is {tasks}.",
    "Your mission: {tasks}.",
];

pub(super) const PRAISE: Options = &[
    "Fine work, CADET!",
    "That is how it is done, CADET.",
    "Outstanding, CADET!",
    "Well dug, CADET.",
    "CADET, the whole bridge is cheering.",
    "We never doubted you, CADET. Well, hardly ever.",
    "A textbook operation, CADET.",
];

pub(super) const FEATS: Options = &[
    "You {feats}.",
    "Word has come up from {place} that you {feats}.",
    "The log will show that you {feats}.",
    "You {feats}, just as we asked.",
    "It took some doing, but you {feats}.",
];

pub(super) const HOMECOMINGS: Options = &[
    "Stand by for teleport.",
    "Bring your crew up. Supper is waiting.",
    "We can cross {place} off the list.",
    "Take the rest of the shift off.",
    "Pack up the drills: there is another cavern waiting.",
    "Come home and get some sleep.",
];

pub(super) const RECALLS: Options = &[
    "We are pulling you out, CADET.",
    "That is enough, CADET. Everyone to the teleporter.",
    "It is over, CADET.",
    "Sorry, CADET, but we have to call this one off.",
    "Down tools, CADET.",
    "This has not gone to plan, CADET.",
];

pub(super) const SHORTFALLS: Options = &[
    "We needed you to {tasks}. The job is not finished.",
    "Your orders were to {tasks}, but {place} had other ideas.",
    "You were sent to {tasks}, which proved too much.",
    "We had hoped that you could {tasks}.",
];

pub(super) const CONSOLATIONS: Options = &[
    "Get some rest, and we will try again.",
    "The cavern will still be there tomorrow.",
    "Every miner has a day like this.",
    "Think it over, and tell us when you are ready for another go.",
    "At least you know the way now.",
];
