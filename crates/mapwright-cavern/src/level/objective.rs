//! What the player must do.

use std::fmt;

use super::syntax::{pair, whole};
use crate::grid::Pos;
use crate::level::catalog::Building;

/// One line of the `objectives` section. The level is won when all are done.
///
/// It displays as the file writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// Collect resources. A count of 0 asks for none.
    Resources {
        /// Energy crystals.
        crystals: u32,
        /// Ore.
        ore: u32,
        /// Building studs.
        studs: u32,
    },
    /// Put up buildings.
    Build {
        /// Which building.
        building: Building,
        /// How many.
        count: u32,
    },
    /// Bring a tile into view.
    Discover {
        /// The tile.
        at: Pos,
        /// What the player reads.
        text: String,
    },
    /// Find the building on this tile.
    FindBuilding(Pos),
    /// Find the miner with this id.
    FindMiner(u32),
    /// Make a comparison of the script true.
    Variable {
        /// The comparison, such as `rescued>0`.
        condition: String,
        /// What the player reads.
        text: String,
    },
}

impl Objective {
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let (kind, rest) = line.split_once(':')?;
        Some(match kind {
            "resources" => {
                let counts: Option<Vec<u32>> = rest.trim_start().split(',').map(whole).collect();
                let [crystals, ore, studs] = counts?.try_into().ok()?;
                Self::Resources { crystals, ore, studs }
            }
            "building" => {
                let (class, count) = rest.split_once([' ', '\t']).unwrap_or((rest, "1"));
                Self::Build { building: Building::from_class(class)?, count: whole(count)? }
            }
            "discovertile" => {
                let (at, text) = rest.split_once('/')?;
                Self::Discover { at: pair(at)?, text: text.into() }
            }
            "findbuilding" => Self::FindBuilding(pair(rest)?),
            "findminer" => Self::FindMiner(whole(rest)?),
            "variable" => {
                let (condition, text) = rest.split_once('/')?;
                Self::Variable { condition: condition.into(), text: text.into() }
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Resources { crystals, ore, studs } => {
                write!(f, "resources: {crystals},{ore},{studs}")
            }
            Self::Build { building, count: 1 } => write!(f, "building:{}", building.class_name()),
            Self::Build { building, count } => {
                write!(f, "building:{} {count}", building.class_name())
            }
            Self::Discover { at, text } => write!(f, "discovertile:{at}/{text}"),
            Self::FindBuilding(at) => write!(f, "findbuilding:{at}"),
            Self::FindMiner(id) => write!(f, "findminer:{id}"),
            Self::Variable { condition, text } => write!(f, "variable:{condition}/{text}"),
        }
    }
}
