//! The options that all three commands share.

use std::path::{Path, PathBuf};

use clap::builder::TypedValueParser;
use mapwright::automap::{Dialect, LoadOptions, Options, RuleCache, RuleSet};
use mapwright::source::Error;
use mapwright::tmx::{Loader, Map, Rect};

use crate::shell::{Disk, Suggested, limits};
use crate::tmx::values::{parse_numbers, parse_region, parse_with_error};

#[derive(clap::Args)]
pub(super) struct Settings {
    /// The list of rule maps, or one rule map [default: automapping-rules.txt or rules.txt beside the map]
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Read the rules as tiled or tilezed does [default: told from the files]
    #[arg(long, value_parser = dialect(), hide_possible_values = true)]
    dialect: Option<Dialect>,
    /// Carry on after a broken rule map or a missing image or tileset, as the editors do
    #[arg(long)]
    pub keep_going: bool,
    /// Picks among random results, together with each map's file name
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Where the map lies in a larger world; random results then ignore the file name
    #[arg(long, value_name = "X,Y", value_parser = parse_numbers::<2>, allow_hyphen_values = true)]
    origin: Option<[i32; 2]>,
    /// Run the rules only where they touch these cells; may be repeated
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region, allow_hyphen_values = true)]
    region: Vec<Rect>,
    /// Leave existing tile layers unchanged outside the region, as with a selection in Tiled
    #[arg(long, requires = "region")]
    selection: bool,
    /// Run only the rule maps that an edit of this layer triggers; may be repeated
    #[arg(long, value_name = "LAYER")]
    edited: Vec<String>,
    /// Do not add an object where an equal one is already
    #[arg(long)]
    skip_existing_objects: bool,
}

pub(super) fn dialect() -> impl TypedValueParser<Value = Dialect> {
    Suggested::new(&["tiled", "tilezed"], parse_with_error::<Dialect>)
}

impl Settings {
    pub(super) fn open(&self, disk: &Disk, path: &Path) -> Result<Map, Error> {
        self.read(Loader::new(disk).limits(limits::tmx()), path)
    }

    pub(super) fn read(&self, loader: Loader, path: &Path) -> Result<Map, Error> {
        loader.allow_missing(self.keep_going).allow_unused_missing(true).map(path)
    }

    pub(super) fn manifest(&self, disk: &Disk, map: &Path) -> Result<PathBuf, Error> {
        match &self.rules {
            Some(path) => Ok(path.clone()),
            None => RuleSet::find(disk, map),
        }
    }

    /// A cache that always keeps going, so that its rule sets can tell whether that would help.
    pub(crate) fn forgiving_cache<'a>(&self, disk: &'a Disk) -> RuleCache<'a> {
        let cache = RuleCache::new(disk, self.load_options(None).keep_going(true));
        match &self.rules {
            Some(path) => cache.manifest(path),
            None => cache,
        }
    }

    pub(super) fn load_options(&self, map: Option<&Map>) -> LoadOptions {
        let options = LoadOptions::default().limits(limits::automap()).keep_going(self.keep_going);
        match (self.dialect, map) {
            (Some(dialect), _) => options.dialect(dialect),
            (None, Some(map)) => options.meant_for(map),
            (None, None) => options,
        }
    }

    /// Whether only a part of the rules, or of the map, is to be run.
    pub(super) fn is_partial(&self) -> bool {
        !self.region.is_empty() || !self.edited.is_empty()
    }

    pub(super) fn options(&self) -> Options {
        let [x, y] = self.origin.unwrap_or_default();
        let mut options = Options::default()
            .seed(self.seed)
            .origin(x, y)
            .vary_by_file_name(self.origin.is_none())
            .selection(self.selection);
        for &cells in &self.region {
            options = options.region(cells);
        }
        for layer in &self.edited {
            options = options.edited(layer);
        }
        if self.skip_existing_objects {
            options = options.skip_existing_objects(true);
        }
        options
    }
}
