//! The pages of the manual, read as far as the guards need: blocks, headings and tables.

use std::fs;

use crate::workspace::{entries, root};

pub(crate) struct Page {
    /// From the repository's root.
    pub path: String,
    pub text: String,
}

/// A fenced block.
pub(crate) struct Block<'a> {
    /// The text since the block before.
    pub introduction: &'a str,
    /// What follows the opening fence.
    pub language: &'a str,
    pub text: &'a str,
}

/// The README and every page in `docs`.
pub(crate) fn pages() -> Vec<Page> {
    let mut pages = vec![Page::read("README.md")];
    for path in entries(&root().join("docs")) {
        if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(Page::read(&format!("docs/{}", path.file_name().unwrap().display())));
        }
    }
    pages
}

impl Page {
    pub(crate) fn read(path: &str) -> Self {
        let text = fs::read_to_string(root().join(path)).unwrap().replace("\r\n", "\n");
        Self { path: path.to_owned(), text }
    }

    pub(crate) fn blocks(&self) -> Vec<Block<'_>> {
        let pieces: Vec<&str> = self.text.split("```").collect();
        let mut blocks = Vec::new();
        for pair in pieces.chunks_exact(2) {
            let (language, text) = pair[1].split_once('\n').unwrap();
            blocks.push(Block { introduction: pair[0], language, text });
        }
        blocks
    }

    /// The lines outside blocks.
    pub(crate) fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("```").step_by(2).flat_map(str::lines)
    }

    pub(crate) fn headings(&self) -> impl Iterator<Item = &str> {
        self.prose().filter_map(heading)
    }

    /// The lines between the heading `title` and the next of any level.
    pub(crate) fn section(&self, title: &str) -> Vec<&str> {
        let mut lines = self.prose().skip_while(|line| heading(line) != Some(title));
        assert!(lines.next().is_some(), "{} has no heading {title:?}", self.path);
        lines.take_while(|line| heading(line).is_none()).collect()
    }

    /// The cells of the first table under the heading `title`, without its head.
    pub(crate) fn table(&self, title: &str) -> Vec<Vec<&str>> {
        let lines = self.section(title).into_iter().skip_while(|line| !line.starts_with('|'));
        let rows = lines.take_while(|line| line.starts_with('|')).skip(2);
        let table: Vec<Vec<&str>> =
            rows.map(|row| row.trim_matches('|').split('|').map(str::trim).collect()).collect();
        assert!(!table.is_empty(), "{} has no table under {title:?}", self.path);
        table
    }
}

fn heading(line: &str) -> Option<&str> {
    line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')
}

/// What `text` has between backticks.
pub(crate) fn code_spans(text: &str) -> Vec<&str> {
    text.split('`').skip(1).step_by(2).collect()
}
