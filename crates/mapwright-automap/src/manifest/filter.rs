//! The `[pattern]` lines that tie rule maps to some maps only.

use std::path::Path;

/// A wildcard pattern for the file names of maps.
#[derive(Clone, Debug)]
pub(crate) struct Filter {
    pub text: String,
    /// `None` if it is malformed, in which case Tiled lets every map through.
    pattern: Option<glob::Pattern>,
}

impl Filter {
    pub(crate) fn new(text: &str) -> Self {
        let mut plain: Vec<_> = text.to_lowercase().chars().collect();
        // To `glob`, two stars would mean folders.
        plain.dedup_by(|a, b| (*a, *b) == ('*', '*'));
        Self { text: text.to_owned(), pattern: glob::Pattern::new(&String::from_iter(plain)).ok() }
    }

    pub(crate) fn is_malformed(&self) -> bool {
        self.pattern.is_none()
    }

    pub(crate) fn admits(&self, map: &Path) -> bool {
        let name = map.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        self.pattern.as_ref().is_none_or(|pattern| pattern.matches(&name))
    }
}
