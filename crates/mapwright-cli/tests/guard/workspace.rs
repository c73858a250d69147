//! The crates' source files.

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) struct Crate {
    pub name: String,
    pub files: Vec<SourceFile>,
}

pub(crate) struct SourceFile {
    /// From the crate's `src` folder.
    pub path: PathBuf,
    pub text: String,
}

impl SourceFile {
    /// The text without its comment lines and unit tests.
    pub(crate) fn code(&self) -> String {
        if self.path.file_stem().is_some_and(|stem| stem == "tests" || stem == "testing") {
            return String::new();
        }
        let before_tests = self.text.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
        let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// Every crate in `crates/`, by name.
pub(crate) fn crates() -> Vec<Crate> {
    let mut crates = Vec::new();
    for folder in entries(&root().join("crates")) {
        let source = folder.join("src");
        let mut files = Vec::new();
        let mut waiting = entries(&source);
        while let Some(path) = waiting.pop() {
            if path.is_dir() {
                waiting.extend(entries(&path));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text = fs::read_to_string(&path).unwrap();
                files.push(SourceFile { path: path.strip_prefix(&source).unwrap().into(), text });
            }
        }
        crates.push(Crate { name: folder.file_name().unwrap().to_string_lossy().into(), files });
    }
    crates
}

pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}
