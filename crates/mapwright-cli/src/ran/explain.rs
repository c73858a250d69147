//! `mapwright ran explain`.

use std::path::PathBuf;

use super::inputs::{Inputs, load_data};
use crate::shell::{Disk, Outcome, print};

const EXAMPLES: &str = "\
With the seed and options of `apply`, this shows the very draws that it made.

Examples:
  mapwright ran explain world.map dragons --province 12 --seed 7
  mapwright ran explain world_plane2.map mine.ran --province 3 --seed 7";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The province's number in BASE.map. Higher numbers count on through the later planes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    province: u32,
    #[command(flatten)]
    inputs: Inputs,
    /// Show the names of units, from a copy of dom5inspector or dom6inspector
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let (map, theme, options) = self.inputs.load(&Disk::default())?;
        let province = map.opened_plane().provinces().start().saturating_add(self.province - 1);
        let mut explanation = theme.explain(&map, province, &options)?;
        if let Some(data) = load_data(self.data.as_deref())? {
            explanation = explanation.with_names(&data);
        }
        print(explanation.to_string())
    }
}
