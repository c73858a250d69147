//! Which maps the arguments name, and where each result goes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use mapwright::automap::{FoundMap, MapFinder};
use mapwright::source::{Diagnostic, DiskFiles, Error, Files};
use mapwright::tmx::Cache;

use crate::codes;
use crate::shell::{Disk, Failure, Outcome, Replace, is_stream};

/// The arguments that name the maps.
#[derive(clap::Args)]
pub(crate) struct Maps {
    /// Maps, or folders of them
    #[arg(required = true, value_name = "MAP")]
    pub(crate) paths: Vec<PathBuf>,
    /// In folders, take the JSON maps too: .tmj files, and .json files that hold a map
    #[arg(long)]
    json_maps: bool,
}

/// What becomes of the results.
#[derive(Clone, Copy)]
pub(crate) enum Results<'a> {
    /// They are only compared with the maps.
    Checked,
    /// The same, but a difference is no failure.
    Previewed,
    InPlace,
    /// They go where `-o` says: to a file, or to a folder if there are several or it names one.
    Output {
        path: &'a Path,
        /// Whether files in the folder may be replaced.
        force: bool,
        /// The ending of the files in the folder, if it is not the map's own.
        extension: Option<&'a str>,
    },
}

impl Results<'_> {
    pub(super) fn are_saved(self) -> bool {
        !matches!(self, Self::Checked | Self::Previewed)
    }
}

pub(crate) struct Plan<'a> {
    pub(super) disk: &'a Disk,
    pub(super) results: Results<'a>,
    pub(crate) tilesets: Cache,
    pub(crate) finder: MapFinder<'a>,
    /// The arguments could stand for several maps, whether or not they do.
    pub(crate) is_many: bool,
    pub(crate) output_folder: Option<&'a Path>,
}

/// Where one result goes.
pub(super) struct Destination {
    pub(super) path: PathBuf,
    /// It is in a folder of results, under a name that we chose.
    pub(super) is_in_folder: bool,
    pub(super) replace: Replace,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(disk: &'a Disk, maps: &Maps, results: Results<'a>) -> Outcome<Self> {
        let paths = &maps.paths;
        let is_many = paths.len() > 1 || paths.iter().any(|path| path.is_dir());
        let output_folder = match results {
            Results::Output { path, .. } if names_folder(path) => Some(path),
            Results::Output { path, .. } if is_many && names_file(path) => {
                return Err(Failure::Usage("with several maps, -o must name a folder".to_owned()));
            }
            Results::Output { path, .. } if is_many => Some(path),
            _ => None,
        };
        // It looks into JSON files that turn out to be no inputs, so it does not read through `disk`.
        let mut finder = MapFinder::new(&DiskFiles).include_json(maps.json_maps);
        if let Some(folder) = output_folder {
            finder = finder.skip_folder(folder);
        }
        for path in paths {
            if path.is_dir() {
                finder.add_folder(path);
            } else {
                finder.add_map(path);
            }
        }
        Ok(Self { disk, results, tilesets: Cache::new(), finder, is_many, output_folder })
    }

    /// `None` if the result is not saved.
    pub(super) fn destination(&self, map: &FoundMap) -> Option<Destination> {
        let named = |path: &Path| Destination {
            path: path.to_owned(),
            is_in_folder: false,
            replace: Replace::Yes,
        };
        match self.results {
            Results::Checked | Results::Previewed => None,
            Results::InPlace => Some(named(map.path())),
            Results::Output { path, .. } if self.output_folder.is_none() => Some(named(path)),
            Results::Output { path, force, extension } => {
                let mut path = path.join(map.name());
                if let Some(extension) = extension {
                    path.set_extension(extension);
                }
                Some(Destination { path, is_in_folder: true, replace: Replace::when(force) })
            }
        }
    }

    /// Refuses results that would land on each other, or on another of the maps.
    pub(super) fn check_destinations(&self) -> Result<(), Error> {
        if self.output_folder.is_none() {
            return Ok(());
        }
        // Letter case does not tell files apart on Windows or macOS.
        let key = |path: &Path| self.disk.identity(path).to_string_lossy().to_lowercase();
        let maps = self.finder.maps();
        let mut owners: HashMap<String, &Path> =
            maps.iter().map(|map| (key(map.path()), map.path())).collect();
        for map in maps {
            if let Some(Destination { path, .. }) = self.destination(map)
                && let Some(other) = owners.insert(key(&path), map.path())
                && other != map.path()
            {
                let [other, map, path] = [other, map.path(), &path].map(Path::display);
                let message = format!("{other} and {map} would both be {path}");
                let help =
                    "name the folder that holds both, so that the results keep their subfolders";
                return Err(Diagnostic::error(codes::COLLIDING_OUTPUTS, message)
                    .with_help(help)
                    .into());
            }
        }
        Ok(())
    }
}

fn names_folder(path: &Path) -> bool {
    (path.is_dir() && !is_stream(path)) || path.to_string_lossy().ends_with(std::path::is_separator)
}

fn names_file(path: &Path) -> bool {
    let ends_in = |known| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(known));
    path.exists() || is_stream(path) || ["tmx", "tmj", "json", "png"].into_iter().any(ends_in)
}
