//! Which maps the arguments name, and where each result goes.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use mapwright::automap::RuleSet;
use mapwright::source::{Diagnostic, Error, Files, normalize_path};

use super::settings::Settings;
use crate::shell::Disk;

pub(super) struct Target {
    pub map: PathBuf,
    /// Where it goes, within an output folder.
    pub name: PathBuf,
}

/// One spelling for each file, as far as it exists.
pub(super) fn identity(path: &Path) -> PathBuf {
    std::fs::canonicalize(path).unwrap_or_else(|_| {
        normalize_path(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
    })
}

/// The maps that are named, and those in or below the folders that are, each once.
pub(super) fn gather(
    disk: &Disk,
    paths: &[PathBuf],
    output_folder: Option<&Path>,
) -> Result<Vec<Target>, Error> {
    let (mut targets, output_folder) = (Vec::new(), output_folder.map(identity));
    for path in paths {
        if !path.is_dir() {
            targets.push(Target {
                map: path.clone(),
                name: path.file_name().unwrap_or_default().into(),
            });
            continue;
        }
        let mut folders = vec![path.clone()];
        while let Some(folder) = folders.pop() {
            let entries = disk.list(&folder).map_err(|cause| {
                Error::new("unreadable-file", format!("cannot read {}: {cause}", folder.display()))
            })?;
            for entry in entries.into_iter().filter(|entry| {
                !entry.file_name().unwrap_or_default().to_string_lossy().starts_with('.')
            }) {
                if entry.is_dir() {
                    folders.extend(
                        (!entry.is_symlink() && Some(identity(&entry)) != output_folder)
                            .then_some(entry),
                    );
                } else if entry
                    .extension()
                    .is_some_and(|extension| extension.eq_ignore_ascii_case("tmx"))
                {
                    targets.push(Target {
                        name: entry.strip_prefix(path).unwrap_or(&entry).to_owned(),
                        map: entry,
                    });
                }
            }
        }
    }
    let mut seen = HashSet::new();
    targets.retain(|target| seen.insert(identity(&target.map)));
    Ok(targets)
}

/// Drops the maps that the manifest of any of them lists as rule maps.
pub(super) fn drop_rule_maps(disk: &Disk, settings: &Settings, targets: &mut Vec<Target>) {
    let folders: HashMap<_, _> =
        targets.iter().map(|target| (target.map.parent(), &target.map)).collect();
    let manifests: HashSet<_> =
        folders.into_values().filter_map(|map| settings.manifest(disk, map).ok()).collect();
    let listed =
        manifests.iter().flat_map(|manifest| RuleSet::list(disk, manifest).unwrap_or_default());
    let rule_maps: HashSet<_> = listed.map(|path| identity(&path)).collect();
    targets.retain(|target| !rule_maps.contains(&identity(&target.map)));
}

/// Refuses results that would land on each other, or on another of the maps.
pub(super) fn check_outputs(targets: &[Target], folder: &Path) -> Result<(), Error> {
    // Letter case does not tell files apart on Windows or macOS.
    let key = |path: &Path| identity(path).to_string_lossy().to_lowercase();
    let mut owners: HashMap<_, _> =
        targets.iter().map(|target| (key(&target.map), &target.map)).collect();
    for target in targets {
        let output = folder.join(&target.name);
        if let Some(other) =
            owners.insert(key(&output), &target.map).filter(|&other| *other != target.map)
        {
            let message = format!(
                "{} and {} would both be {}",
                other.display(),
                target.map.display(),
                output.display()
            );
            let help = "name the folder that holds both, so that the results keep their subfolders";
            return Err(Diagnostic::error("colliding-outputs", message).with_help(help).into());
        }
    }
    Ok(())
}
