//! `mapwright automap apply --watch`.
//!
//! The files are polled. Editors save in many ways (in place, by renaming, in two steps), and a look
//! at sizes and times sees them all alike, also on a network drive.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use mapwright::source::{Diagnostic, Error};
use mapwright::tmx::{Changes, Map};

use crate::shell::{Failure, Outcome, count, note, report};

const INTERVAL: Duration = Duration::from_millis(150);

/// What one run has depended on.
#[derive(Default)]
pub(super) struct Inputs {
    files: Mutex<HashSet<PathBuf>>,
    /// The maps that the run replaced, with what it put in their place.
    replaced: Mutex<HashMap<PathBuf, Vec<u8>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Inputs {
    pub(super) fn add(&self, files: Vec<PathBuf>) {
        locked(&self.files).extend(files);
    }

    /// The files whose mending would cure `error`.
    pub(super) fn add_causes(&self, error: &Error) {
        let faulty = error.diagnostics().iter().filter_map(Diagnostic::file).map(Path::to_owned);
        self.add(faulty.chain(error.missing_files().iter().cloned()).collect());
    }

    /// Notes a map that is about to be saved, in case that is over itself.
    pub(super) fn add_result(&self, changes: &Changes) {
        let map: &Map = changes.after();
        if !changes.is_empty()
            && let Ok(bytes) = map.to_bytes()
        {
            locked(&self.replaced).insert(map.path().to_owned(), bytes);
        }
    }

    fn is_own_output(&self, path: &Path) -> bool {
        locked(&self.replaced)
            .get(path)
            .is_some_and(|bytes| std::fs::read(path).is_ok_and(|now| now == *bytes))
    }
}

/// The time and size of each file, or `None` where there is none.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

fn stamps(files: &HashSet<PathBuf>, maps: &[PathBuf]) -> Stamps {
    let mut stamps = Stamps::new();
    for path in files.iter().chain(maps) {
        let stamp = std::fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len())));
        stamps.insert(path.clone(), stamp.ok());
    }
    stamps
}

/// Calls `run` now, and again whenever one of its inputs or of the `maps` is saved. It ends only
/// for bad usage, or with the process.
pub(super) fn watch(run: &dyn Fn(&Inputs) -> Outcome, maps: &dyn Fn() -> Vec<PathBuf>) -> Outcome {
    // A run that fails early does not get to all its inputs, so those of earlier runs stay.
    let mut files = HashSet::new();
    loop {
        let inputs = Inputs::default();
        let start = SystemTime::now();
        let maps_before = maps();
        match run(&inputs) {
            Ok(()) | Err(Failure::Reported) => {}
            Err(Failure::Input(error)) => {
                report(error.diagnostics());
                inputs.add_causes(&error);
            }
            Err(other) => return Err(other),
        }
        files.extend(locked(&inputs.files).drain());
        let mut seen = stamps(&files, &maps_before);
        let during_run = start..=SystemTime::now();
        let mut is_stale = seen.iter().any(|(path, stamp)| {
            stamp.is_some_and(|(time, _)| during_run.contains(&time)) && !inputs.is_own_output(path)
        });
        drop(inputs);
        note(format_args!(
            "watching {}; Ctrl-C stops",
            count(seen.values().flatten().count(), "file")
        ));
        // Wait for a change, and then until the saving has come to rest.
        loop {
            std::thread::sleep(INTERVAL);
            let now = stamps(&files, &maps());
            if now != seen {
                is_stale = true;
                seen = now;
            } else if is_stale {
                break;
            }
        }
    }
}
