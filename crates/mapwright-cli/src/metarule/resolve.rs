//! `mapwright metarule resolve`.

use std::path::PathBuf;

use mapwright::metarule::{IdTile, Resolution, Tile};

use super::{give_up, load_metarules};
use crate::shell::{Disk, Outcome, print};

/// Show a tile's id, orientation and symmetry group, or the tiles that an id stands for
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The file with the networks and `tile` lines
    #[arg(value_name = "FILE.meta")]
    file: PathBuf,
    /// A tile in metarule syntax, an id, or an id with an orientation
    #[arg(value_name = "TILE-OR-ID")]
    query: String,
}

const EXAMPLES: &str = "\
Examples:
  mapwright metarule resolve roads.meta \"Mis~WE & Rail~NS\"
  mapwright metarule resolve roads.meta 0x57020000
  mapwright metarule resolve roads.meta 0x57020000,3,0";

impl Arguments {
    pub(crate) fn run(self, disk: &Disk) -> Outcome {
        let metarules = load_metarules(disk, &self.file).map_err(give_up)?;
        let describe = |(tile, found): &(Tile, IdTile)| {
            let piece = Resolution::from(*found);
            let group = found.symmetries();
            format!("{tile} = {piece}  // {group}: {}\n", group.members())
        };
        print(metarules.resolve(&self.query)?.iter().map(describe).collect::<String>())
    }
}
