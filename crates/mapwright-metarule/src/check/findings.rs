//! Collecting findings: one for each line, less those that are allowed.

use mapwright_source::{Diagnostic, Severity};

use crate::dsl::Check;
use crate::limits::Limits;
use crate::lines::split_comment;
use crate::maps::{IndexMap, Set};
use crate::transduce::{Language, Origin, RuleList};

/// Where a finding is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Site {
    /// A metarule by its number, or one of its four tiles.
    Rule(usize, Option<usize>),
    /// A `tile` or `exact` line.
    Entry(Origin),
}

/// What makes findings the same mistake: the line, the tile in it, and the line that it clashes with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mistake {
    check: Check,
    line: Origin,
    position: Option<usize>,
    other_line: Option<Origin>,
}

struct Finding {
    site: Site,
    message: String,
    help: String,
    repeats: usize,
}

pub(super) struct Collector<'a> {
    pub list: &'a RuleList,
    allowed_everywhere: &'a [Check],
    found: IndexMap<Mistake, Finding>,
    allowed: Set<Mistake>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(list: &'a RuleList, allowed_everywhere: &'a [Check]) -> Self {
        Self { list, allowed_everywhere, found: IndexMap::default(), allowed: Set::default() }
    }

    pub(super) fn origin(&self, site: Site) -> Origin {
        match site {
            Site::Rule(metarule, _) => self.list.origin(metarule),
            Site::Entry(origin) => origin,
        }
    }

    pub(super) fn is_allowed(&self, check: Check, site: Site) -> bool {
        self.allowed_everywhere.contains(&check)
            || self.list.frames.allows(self.origin(site), check)
    }

    /// Adds a finding at `site`, unless that or the `other` site that it clashes with allows it.
    /// `describe` gives its message and help.
    pub(super) fn add(
        &mut self,
        check: Check,
        site: Site,
        other: Option<Site>,
        describe: impl FnOnce() -> (String, String),
    ) {
        let line_of = |site| self.list.frames.line_of(self.origin(site));
        let position = match site {
            Site::Rule(_, position) => position,
            Site::Entry(_) => None,
        };
        let mistake =
            Mistake { check, line: line_of(site), position, other_line: other.map(line_of) };
        if self.is_allowed(check, site) || other.is_some_and(|other| self.is_allowed(check, other))
        {
            self.allowed.insert(mistake);
        } else if let Some(known) = self.found.get_mut(&mistake) {
            known.repeats += 1;
        } else {
            let (message, help) = describe();
            self.found.insert(mistake, Finding { site, message, help, repeats: 0 });
        }
    }

    /// The findings, and the number that were allowed.
    pub(super) fn finish(self, limits: &Limits) -> (Vec<Diagnostic>, usize) {
        let mut findings = limits.findings();
        for (mistake, finding) in &self.found {
            findings.add_with(Severity::Warning, mistake.check.code(), || {
                self.describe(mistake.check, finding)
            });
        }
        (limits.listed(&findings), self.allowed.len())
    }

    fn describe(&self, check: Check, finding: &Finding) -> Diagnostic {
        let frames = &self.list.frames;
        let origin = self.origin(finding.site);
        let language = frames.language(origin);
        let way_out = match language {
            Language::Meta => format!("end the line with `// allow: {check}`"),
            Language::Rust => format!("add `.allow(Check::{check:?})` to the rule"),
        };
        let help = format!("{}; if it is meant, {way_out}", language.spell(&finding.help));
        let message = match finding.repeats {
            0 => finding.message.clone(),
            repeats => format!("{}, and this line has {repeats} more like it", finding.message),
        };
        let warning = Diagnostic::warning(check.code(), message).with_help(help);
        match finding.site {
            Site::Rule(metarule, position) => self.list.locate(&warning, metarule, position),
            Site::Entry(origin) => {
                let text = frames.statement(origin).unwrap_or_default();
                let code = split_comment(text).0.trim_ascii_end();
                frames.locate(
                    &warning,
                    origin,
                    text,
                    code.len() - code.trim_ascii_start().len()..code.len(),
                )
            }
        }
    }
}
