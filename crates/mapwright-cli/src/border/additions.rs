//! The options that add elements to a border, whether it was written or generated.

use mapwright::border::syntax::{Graticule, Title};
use mapwright::border::{Border, Error};

#[derive(clap::Args)]
pub(super) struct Additions {
    /// Set a cartouche with this text into the top of the border
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Label the map's coordinates, which run linearly between its edges; add ",units" if they are
    /// not degrees
    #[arg(long, value_name = "W,S,E,N,STEP", value_parser = graticule, allow_hyphen_values = true)]
    graticule: Option<Graticule>,
    /// Lay the border over the map's edge, so that the picture keeps its size
    #[arg(long)]
    inside: bool,
}

impl Additions {
    pub(super) fn add_to(&self, mut border: Border) -> Result<Border, Error> {
        if let Some(graticule) = self.graticule {
            border = border.with_graticule(graticule)?;
        }
        if let Some(text) = &self.title {
            border = border.with_title(Title::new(text))?;
        }
        if self.inside { border.inside() } else { Ok(border) }
    }
}

fn graticule(argument: &str) -> Result<Graticule, String> {
    argument.parse().map_err(|error: Error| {
        format!(
            "{}; write WEST,SOUTH,EAST,NORTH,STEP, as in -11,49.5,2,59,0.5",
            error.primary().message()
        )
    })
}
