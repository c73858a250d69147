//! `mapwright metarule resolve`.

use std::path::PathBuf;

use mapwright::metarule::{IdTile, Resolution, Symmetry, Tile};

use super::{give_up, load_metarules};
use crate::shell::{Disk, Outcome, print};

/// Show a tile's id, orientation and symmetry group, or the tiles that an id stands for
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The file with the networks and `tile` lines
    #[arg(value_name = "FILE.meta")]
    file: PathBuf,
    /// A tile in metarule syntax, `(TILE).symmetries`, an id, or an id with an orientation
    #[arg(value_name = "TILE-OR-ID")]
    query: String,
}

const EXAMPLES: &str = "\
Examples:
  mapwright metarule resolve roads.meta \"Mis~WE & Rail~NS\"
  mapwright metarule resolve roads.meta \"(Road~(0,11,0,11)).symmetries\"
  mapwright metarule resolve roads.meta 0x57020000
  mapwright metarule resolve roads.meta 0x57020000,3,0";

impl Arguments {
    pub(crate) fn run(self, disk: &Disk) -> Outcome {
        let metarules = load_metarules(disk, &self.file).map_err(give_up)?;
        let query = self.query.trim();
        if query.ends_with("symmetries")
            && let Ok(group) = metarules.symmetries(query)
        {
            return print(format!("{}\n", describe(group)));
        }
        let found = match metarules.resolve(query) {
            Ok(found) => found,
            Err(error) => {
                // The group is what an `IdTile` in its place would need.
                if let Ok(tile) = metarules.parse_tile(query) {
                    print(format!("{tile} has no id  // {}\n", describe(tile.symmetries())))?;
                }
                return Err(error.into());
            }
        };
        let line = |(tile, found): &(Tile, IdTile)| {
            format!("{tile} = {}  // {}\n", Resolution::from(*found), describe(found.symmetries()))
        };
        print(found.iter().map(line).collect::<String>())
    }
}

fn describe(group: Symmetry) -> String {
    format!("{group}: {}", group.members())
}
