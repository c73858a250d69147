//! Runs the Rust snippets of the README and the manual as tests. `build.rs` gathers them.

use std::path::Path;
use std::{env, fs, io};

use tempfile::TempDir;

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));

/// Goes to a scratch folder that has the samples where the repository's root has them, so that a
/// snippet can write files. The folder lasts as long as the result.
///
/// # Errors
///
/// The samples cannot be copied.
pub fn enter_scratch_root() -> io::Result<TempDir> {
    let root = tempfile::tempdir()?;
    for member in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))? {
        let member = member?;
        let samples = member.path().join("samples");
        if samples.is_dir() {
            copy(&samples, &root.path().join("crates").join(member.file_name()).join("samples"))?;
        }
    }
    env::set_current_dir(&root)?;
    Ok(root)
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
