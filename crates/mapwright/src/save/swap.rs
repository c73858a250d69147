//! Renaming staged files over their destinations, and undoing that if one of them fails.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use mapwright_source::Error;

use super::failure;
use super::inputs::Inputs;
use super::lock::lock_folder;
use super::scratch::Scratch;
use super::stage::{Replace, Staged};

/// How to take one rename back.
struct Undo<'a> {
    target: &'a Path,
    /// The old file under a hidden name. `None` if there was none.
    backup: Option<PathBuf>,
}

/// Puts each staged file in the place that is its key: all of them, or none.
pub(super) fn swap_all(
    files: &BTreeMap<PathBuf, Staged>,
    inputs: &Inputs,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    let mut done = Vec::new();
    let mut outcome = swap_each(files, inputs, scratch, &mut done);
    for undo in done {
        if let Err(error) = outcome {
            outcome = Err(match undo.restore(scratch) {
                Ok(()) => error,
                Err(worse) => error.merge(worse),
            });
        } else if let Some(backup) = &undo.backup {
            scratch.discard(backup);
        }
    }
    outcome
}

fn swap_each<'a>(
    files: &'a BTreeMap<PathBuf, Staged>,
    inputs: &Inputs,
    scratch: &mut Scratch,
    done: &mut Vec<Undo<'a>>,
) -> Result<(), Error> {
    // One folder is locked at a time, so few files are open and two processes cannot deadlock. Both
    // go in the order of the paths, so the first file that they share decides between them.
    let mut locked_folder = None;
    let mut lock = None;
    for (index, (target, staged)) in files.iter().enumerate() {
        if locked_folder != target.parent() {
            drop(lock);
            locked_folder = target.parent();
            lock = locked_folder.and_then(lock_folder);
        }
        inputs.check_unchanged(target)?;
        let exists = target.exists();
        if exists && staged.replace == Replace::No {
            return Err(failure::exists(&staged.path));
        }
        let failed = |cause| failure::cannot_write(&staged.path, cause);
        scratch.check_not_abandoned().map_err(failed)?;
        // Nothing can fail after the last rename, so that one needs no way back.
        let is_last = index + 1 == files.len();
        let backup =
            if exists && !is_last { Some(back_up(target, scratch).map_err(failed)?) } else { None };
        if let Err(cause) = fs::rename(&staged.temporary, target) {
            if let Some(backup) = &backup {
                scratch.discard(backup);
            }
            return Err(failed(cause));
        }
        scratch.release(&staged.temporary);
        if !is_last {
            done.push(Undo { target, backup });
        }
    }
    Ok(())
}

/// Gives `target` a second name, or a copy on a file system that has no hard links.
fn back_up(target: &Path, scratch: &mut Scratch) -> io::Result<PathBuf> {
    if let Ok((backup, ())) = scratch.create_beside(target, |name| fs::hard_link(target, name)) {
        return Ok(backup);
    }
    let (backup, _) = scratch.create_beside(target, |name| File::create_new(name))?;
    fs::copy(target, &backup).inspect_err(|_| scratch.discard(&backup))?;
    Ok(backup)
}

impl Undo<'_> {
    fn restore(&self, scratch: &mut Scratch) -> Result<(), Error> {
        let failed = |cause: io::Error, help: String| {
            let error = failure::cannot_write(self.target, cause);
            error.map_diagnostics(|found| found.with_help(&help))
        };
        let Some(backup) = &self.backup else {
            return match fs::remove_file(self.target) {
                Err(cause) if cause.kind() != ErrorKind::NotFound => {
                    Err(failed(cause, "this new file could not be removed again".to_owned()))
                }
                _ => Ok(()),
            };
        };
        scratch.release(backup);
        fs::rename(backup, self.target).map_err(|cause| {
            failed(
                cause,
                format!("its old content could not be put back from {}", backup.display()),
            )
        })
    }
}
