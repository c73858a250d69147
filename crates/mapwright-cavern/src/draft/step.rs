//! The 32 steps.

use std::fmt;

macro_rules! steps {
    ($($phase:literal { $($step:ident $summary:literal,)* })*) => {
        /// A step of the generator. Steps compare in the order in which they run.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Step {
            $($(#[doc = concat!($summary, ".")] $step,)*)*
        }

        impl Step {
            /// Every step, in order.
            pub const ALL: &[Self] = &[$($(Self::$step,)*)*];

            /// Its phase: `outlines`, `planning`, `masonry`, `plastic` or `ephemera`.
            pub fn phase(self) -> &'static str {
                match self {
                    $($(Self::$step)|* => $phase,)*
                }
            }

            /// The key of its random streams.
            pub(crate) fn key(self) -> &'static str {
                match self {
                    $($(Self::$step => stringify!($step),)*)*
                }
            }

            /// What it does, in a line.
            pub fn summary(self) -> &'static str {
                match self {
                    $($(Self::$step => $summary,)*)*
                }
            }
        }
    };
}

steps! {
    "outlines" {
        Partition "Slices a square into baseplates",
        Discriminate "Makes caves of the largest baseplates",
        Triangulate "Joins the caves by a mesh of paths",
        Span "Picks the shortest paths that connect every cave",
        Clip "Drops the optional paths that would be long and straight",
        Bore "Bends paths through the spare baseplates that they cross",
        Weave "Keeps a few optional paths as loops",
    }
    "planning" {
        Negotiate "Turns baseplates and paths into plans, merging caves that abut",
        Measure "Finds each plan's radius, perimeter and neighbours",
        Flood "Chooses the plans with water, lava and erosion",
        Anchor "Chooses the level's theme and the plan that carries it",
        Mod "Lets the anchor change the cavern's rules",
        Establish "Gives every plan an architect and a budget",
        Pearl "Grows each plan's rings of tiles",
    }
    "masonry" {
        Foundation "Tells each tile which plans and rings hold it",
        Rough "Lays floor, fluid and rock",
        Brace "Props up the walls that would fall",
        Grout "Fills one-tile caves and puddles",
        Sand "Softens lone specks of hard rock",
        Fine "Adds buildings, crystals, ore and seams",
        Annex "Counts solid rock that can fall as playable",
    }
    "plastic" {
        Fence "Crops the map to a square",
        Discover "Finds the sealed caves and hides them",
        Strataform "Gives each plan a height",
        Strataflux "Smooths the heights within the slope limits",
        Populate "Adds units, landslides and erosion",
    }
    "ephemera" {
        Aerate "Sets the air from a simulated start",
        Adjure "Sets objectives that match the map",
        Enscribe "Writes the name, briefing and endings",
        Preprogram "Awards the cutscenes and the hold over monsters",
        Program "Writes the script",
        Serialize "Completes the file and checks it",
    }
}

impl Step {
    /// Its place in the order, from 1.
    pub fn number(self) -> usize {
        self as usize + 1
    }
}

/// Its name in lower case, such as `partition`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.key().to_lowercase())
    }
}
