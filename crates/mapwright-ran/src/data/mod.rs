//! The game's units, sites and items, from the tables of larzm42's Dominions inspectors.

mod table;
mod traits;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use mapwright_source::{DiskFiles, Error, Files};

use crate::limits::Limits;
use crate::terrain::GameVersion;
use table::{Table, has_column};
pub(crate) use traits::{Body, Fit, Item, Misfit, Unit};

const UNITS: &str = "BaseU.csv";
const ITEMS: &str = "BaseI.csv";
const SITES: &str = "MagicSites.csv";

/// The units, sites and items of Dominions 5 or 6, for [`Theme::check`](crate::Theme::check) and
/// [`Explanation::with_names`](crate::Explanation::with_names). It is cheap to clone.
///
/// The data does not come with this crate. It is read from a copy of larzm42's `dom5inspector` or
/// `dom6inspector`.
///
/// ```no_run
/// use mapwright_ran::{GameData, Theme};
///
/// let data = GameData::open("dom6inspector")?;
/// for warning in Theme::open("mine.ran")?.check(&data) {
///     println!("{warning}");
/// }
/// # Ok::<(), mapwright_ran::Error>(())
/// ```
#[derive(Clone)]
pub struct GameData {
    version: GameVersion,
    pub(crate) units: Arc<Table<Unit>>,
    pub(crate) items: Arc<Table<Item>>,
    pub(crate) sites: Arc<Table<()>>,
}

impl GameData {
    /// Reads the data from the disk, as [`load`](Self::load) describes.
    ///
    /// # Errors
    ///
    /// Those of [`load`](Self::load).
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, folder, &Limits::default())
    }

    /// Reads `BaseU.csv`, `BaseI.csv` and `MagicSites.csv` from `folder`, or from the folder
    /// `gamedata` inside it.
    ///
    /// # Errors
    ///
    /// `missing-file`, `unreadable-file`, `limit`, or `bad-data` for a table of another form.
    pub fn load(
        files: &dyn Files,
        folder: impl AsRef<Path>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        Self::load_folder(files, folder.as_ref(), limits).map_err(|error| {
            if error.missing_files().is_empty() || error.primary().help().is_some() {
                return error;
            }
            let help = format!("name a copy of larzm42's dom5inspector or dom6inspector, or a folder with its {UNITS}, {ITEMS} and {SITES}");
            error.map_diagnostics(|found| found.with_help(&help))
        })
    }

    fn load_folder(files: &dyn Files, folder: &Path, limits: &Limits) -> Result<Self, Error> {
        let read = |folder: &Path, table| limits.data_size.read(files, &folder.join(table));
        let inner = folder.join("gamedata");
        let (folder, units) = match read(&inner, UNITS) {
            Err(error) if !error.missing_files().is_empty() => (folder, read(folder, UNITS)?),
            units => (inner.as_path(), units?),
        };
        // Glamour magic came with Dominions 6.
        let version =
            if has_column(&units, "G") { GameVersion::Dominions6 } else { GameVersion::Dominions5 };
        Ok(Self {
            version,
            units: Table::read(&units, &traits::UNIT_COLUMNS, traits::unit)?.into(),
            items: Table::read(&read(folder, ITEMS)?, &traits::ITEM_COLUMNS, traits::item)?.into(),
            sites: Table::read(&read(folder, SITES)?, &[], |_| Ok(()))?.into(),
        })
    }

    /// The game that the tables are of.
    pub fn game_version(&self) -> GameVersion {
        self.version
    }

    /// The name of the unit with this number.
    pub fn unit_name(&self, unit: u64) -> Option<&str> {
        Some(&self.units.get(unit)?.name)
    }
}

impl fmt::Debug for GameData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameData").field("version", &self.version).finish_non_exhaustive()
    }
}
