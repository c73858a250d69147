//! The map, theme and options that `apply` and `explain` share.

use std::path::{Path, PathBuf};

use mapwright::ran::{Error, GameData, GameVersion, Map, Options, Theme};

use crate::shell::{Disk, Outcome, limits, report, seed_or_pick};

#[derive(clap::Args)]
pub(super) struct Inputs {
    /// The base map. Its other planes are found beside it
    #[arg(value_name = "BASE.map")]
    map: PathBuf,
    /// A .ran file, or the name of a built-in theme
    theme: PathBuf,
    /// The seed of the draws [default: pick one and show it]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Read the terrain as Dominions 3, 4, 5 or 6 does [default: as the map says]
    #[arg(long, value_name = "N", value_parser = game_version)]
    game_version: Option<GameVersion>,
    /// Theme start provinces too
    #[arg(long)]
    include_starts: bool,
    /// Theme provinces that the map scripts too
    #[arg(long)]
    include_scripted: bool,
    /// Also spare N rings of neighbours around each start
    #[arg(long, value_name = "N", default_value_t = 0)]
    spare_rings: u32,
    /// Theme only this share of the open provinces, such as 0.25 or 25%
    #[arg(long, default_value = "100%", value_parser = share)]
    share: f64,
}

impl Inputs {
    /// Reads both files, so that one run shows the faults of both.
    pub(super) fn load(&self, disk: &Disk) -> Outcome<(Map, Theme, Options)> {
        let map = Map::load(disk, &self.map, &limits::ran());
        let theme = load_theme(disk, &self.theme);
        report(map.iter().flat_map(Map::warnings).chain(theme.iter().flat_map(Theme::warnings)));
        let (map, theme) = match (map, theme) {
            (Ok(map), Ok(theme)) => (map, theme),
            (Err(one), Err(other)) => return Err(one.merge(other).into()),
            (Err(error), _) | (_, Err(error)) => return Err(error.into()),
        };
        let options = Options::default()
            .seed(seed_or_pick(self.seed))
            .game_version(self.game_version)
            .include_starts(self.include_starts)
            .include_scripted(self.include_scripted)
            .spare_rings(self.spare_rings)
            .share(self.share);
        Ok((map, theme, options))
    }
}

/// The theme in the file `path` or, if there is no such file, the built-in one of that name.
pub(super) fn load_theme(disk: &Disk, path: &Path) -> Result<Theme, Error> {
    Theme::find(disk, path, &limits::ran())
}

/// The game's data, if the user named its folder.
pub(super) fn load_data(folder: Option<&Path>) -> Result<Option<GameData>, Error> {
    folder.map(|folder| GameData::load(&Disk::default(), folder, &limits::ran())).transpose()
}

fn game_version(text: &str) -> Result<GameVersion, &'static str> {
    text.parse().ok().and_then(GameVersion::from_number).ok_or("expected 3, 4, 5 or 6")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("expected 0 to 1, or 0% to 100%")
}
