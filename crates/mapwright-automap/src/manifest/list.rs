//! Expanding a manifest and its nested lists into the rule maps that run.

use std::ops::Range;
use std::path::{Path, PathBuf};

use mapwright_source::__support::{is_curly_quote, normalize_path, past_limit};
use mapwright_source::{Diagnostic, Error, Files, Location, Source};
use rustc_hash::FxHashSet;

use super::filter::Filter;
use super::{MAX_BYTES, has_extension, is_comment, is_worlded};
use crate::codes;
use crate::dialect::TILEZED_MANIFEST;
use crate::dialect::conventions::ListSyntax;
use crate::limits::Limits;

/// A rule map, and the line that names it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub path: PathBuf,
    pub filter: Option<Filter>,
    line: Option<(PathBuf, Location)>,
}

impl Entry {
    /// Points an error that has no place of its own at the line.
    pub(crate) fn blame(&self, error: Error) -> Error {
        let Some((list, at)) = &self.line else { return error };
        let text = at.excerpt().trim();
        let help = match text {
            _ if text.starts_with(['"', '\'']) => Some("write the path without quotes"),
            _ if text.starts_with(is_curly_quote) => {
                Some("remove the curly quotes around the path")
            }
            _ if text.contains(" #") || text.contains(" //") => {
                Some("a comment needs a line of its own")
            }
            _ if text.starts_with('[') => Some("only the Tiled dialect has [filter] lines"),
            _ if text.contains('*') => Some("name each file: wildcards are not expanded"),
            _ => None,
        };
        error.map_diagnostics(|found| match (found.file(), help) {
            (Some(_), _) => found,
            (None, Some(help)) => found.with_file(list).with_location(at.clone()).with_help(help),
            (None, None) => found.with_file(list).with_location(at.clone()),
        })
    }
}

#[derive(Default)]
pub(crate) struct Listing {
    pub entries: Vec<Entry>,
    pub warnings: Vec<Diagnostic>,
    pub errors: Vec<Error>,
    pub has_filters: bool,
    /// The lists that were named.
    pub lists: Vec<PathBuf>,
}

struct Walk<'a> {
    files: &'a dyn Files,
    syntax: ListSyntax,
    limits: &'a Limits,
    listing: Listing,
    /// The identities of the lists being read, outermost first.
    open: Vec<PathBuf>,
    /// The identities of the files so far.
    seen: FxHashSet<PathBuf>,
    lines: usize,
}

impl Listing {
    /// `path` is a list, or a single rule map. Fails only past a limit.
    pub(crate) fn read(
        files: &dyn Files,
        path: &Path,
        syntax: ListSyntax,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut walk = Walk {
            files,
            syntax,
            limits,
            listing: Self::default(),
            open: Vec::new(),
            seen: FxHashSet::default(),
            lines: 0,
        };
        walk.visit(Entry { path: normalize_path(path), filter: None, line: None })?;
        Ok(walk.listing)
    }
}

impl Walk<'_> {
    fn visit(&mut self, entry: Entry) -> Result<(), Error> {
        self.lines += 1;
        if self.lines > self.limits.entries {
            let message = format!("the lists name more than {} files", self.limits.entries);
            return Err(entry.blame(past_limit("Limits::max_entries", message).into()));
        }
        if self.open.len() > self.limits.depth {
            let message = format!("the lists nest more than {} deep", self.limits.depth);
            return Err(entry.blame(past_limit("Limits::max_list_depth", message).into()));
        }
        let name = entry.path.display();
        let is_list = has_extension(&entry.path, "txt");
        let identity = self.files.identity(&entry.path);
        if self.syntax.skips_repeats && !self.seen.insert(identity.clone()) {
            let code = if is_list { codes::LIST_REPEATED } else { codes::RULE_MAP_REPEATED };
            self.warn(
                &entry,
                Diagnostic::warning(code, format!("{name} has been listed before, and is skipped")),
            );
        } else if self.open.contains(&identity) {
            let cycle = Diagnostic::error(codes::LIST_CYCLE, format!("{name} includes itself"));
            // Going on would meet the same cycle along every other path.
            return Err(entry.blame(cycle.with_help("remove this line").into()));
        } else if is_list {
            self.listing.lists.push(entry.path.clone());
            self.open.push(identity);
            self.expand(&entry)?;
            self.open.pop();
        } else if !self.may_be_rule_map(&entry.path) {
            match mapwright_source::read_bytes(self.files, &entry.path, 0) {
                Err(error) if !error.missing_files().is_empty() => {
                    self.listing.errors.push(entry.blame(error))
                }
                _ => self.warn(
                    &entry,
                    Diagnostic::warning(
                        codes::UNSUPPORTED_EXTENSION,
                        format!("{name} is not a .tmx or .txt file, and is skipped"),
                    ),
                ),
            }
        } else {
            self.listing.entries.push(entry);
        }
        Ok(())
    }

    fn may_be_rule_map(&self, path: &Path) -> bool {
        let extensions = self.syntax.extensions;
        extensions.is_empty() || extensions.iter().any(|extension| has_extension(path, extension))
    }

    fn warn(&mut self, entry: &Entry, warning: Diagnostic) {
        self.listing.warnings.extend_from_slice(entry.blame(warning.into()).diagnostics());
    }

    fn expand(&mut self, list: &Entry) -> Result<(), Error> {
        let source = Source::read(self.files, &list.path, MAX_BYTES).and_then(|source| {
            if !is_worlded(source.text()) {
                return Ok(source);
            }
            let message = format!(
                "{} holds WorldEd's terrain rules, and is no list of rule maps",
                list.path.display()
            );
            Err(Diagnostic::error(codes::WORLDED_RULES, message)
                .with_help(format!("list your rule maps in {TILEZED_MANIFEST}"))
                .into())
        });
        let source = match source {
            Ok(source) => source,
            Err(error) => {
                self.listing.errors.push(list.blame(error));
                return Ok(());
            }
        };
        let mut filter = list.filter.clone();
        for (line, span) in lines(source.text()) {
            let pattern = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            self.listing.has_filters |= pattern.is_some();
            if self.syntax.has_filters
                && let Some(pattern) = pattern
            {
                if filter.insert(Filter::new(pattern)).is_malformed() {
                    let message = "this filter is malformed, and lets every map through";
                    self.listing.warnings.push(source.warning(
                        span,
                        codes::MALFORMED_FILTER,
                        message,
                    ));
                }
                continue;
            }
            let path = normalize_path(&self.files.resolve(&list.path, line));
            self.visit(Entry {
                path,
                filter: filter.clone(),
                line: Some((list.path.clone(), source.location(span))),
            })?;
        }
        Ok(())
    }
}

/// The trimmed lines that say something, each with its bytes in `text`.
fn lines(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !is_comment(line));
    lines.map(move |line| {
        let start = line.as_ptr() as usize - text.as_ptr() as usize;
        (line, start..start + line.len())
    })
}
