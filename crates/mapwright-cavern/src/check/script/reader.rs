//! Reading a script line by line: names first, since they may be used before they are declared.

use std::collections::{HashMap, HashSet};

use mapwright_source::__support::{Fault, shorten, span_of};
use mapwright_source::{Diagnostic, Severity};

use super::declarations::{UnitEntry, UnitKey, unit_directory};
use super::grammar::{self, LineForm};
use super::lines::{code_of, punctuation};
use super::words::Kind;
use super::{Cause, Event, Script, Trigger};
use crate::check::findings::{Findings, Place};
use crate::codes;
use crate::grid::Pos;
use crate::level::Level;
use crate::level::objective::Objective;
use crate::level::section::{Section, Text};

/// The message of a fault follows its piece of the line: "`x` is not declared".
pub(super) type Parsed<'t, T> = Result<T, Fault<'t>>;

pub(super) fn fault<'t, T>(code: &'static str, piece: &'t str, message: &str) -> Parsed<'t, T> {
    Err(Fault::at(piece, Diagnostic::warning(code, message)))
}

/// Levels that people play have lines that the game cannot read, so a fault is only a warning. But
/// a misspelt variable that is set or tested can silently make a level impossible to win, and the
/// playthrough cannot follow it. This makes that an error.
pub(super) fn decisive<T>(outcome: Parsed<'_, T>) -> Parsed<'_, T> {
    outcome.map_err(|fault| match fault.diagnostic.code() {
        codes::SCRIPT_UNDEFINED => {
            Fault::at(fault.at, fault.diagnostic.with_severity(Severity::Error))
        }
        _ => fault,
    })
}

#[derive(Clone, Copy)]
pub(super) struct Name {
    pub kind: Kind,
    /// Its place among the script's variables or chains.
    pub index: usize,
    /// Where the unit that it names stands.
    pub unit: Option<Pos>,
}

/// A line in lower case, since the language ignores case, and as it was written.
#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    section: Section,
    pub index: usize,
    pub(super) folded: &'t str,
    pub(super) written: &'t str,
}

pub(super) struct Reader<'t, 'l> {
    pub level: &'t Level,
    findings: &'t mut Findings<'l>,
    pub script: Script,
    pub names: HashMap<&'t str, Name>,
    /// The names as they were written, for suggestions.
    pub(super) spellings: Vec<&'t str>,
    pub triggers_seen: HashSet<&'t str>,
    pub(super) units: HashMap<UnitKey, UnitEntry>,
    pub line: Line<'t>,
}

pub(super) fn read(level: &Level, findings: &mut Findings) -> Script {
    let written = level.text(Text::Script);
    let blocks = level.text(Text::Blocks).to_ascii_lowercase();
    let folded = written.to_ascii_lowercase();
    let objectives: Vec<String> = level.objectives.iter().map(Objective::to_string).collect();
    let folded_objectives: Vec<String> =
        objectives.iter().map(|line| line.to_ascii_lowercase()).collect();
    let lines = folded.split('\n').enumerate().map(|(index, line)| Line {
        section: Section::Script,
        index,
        folded: line,
        written: &written[span_of(&folded, line)],
    });
    let lines: Vec<Line> = lines.collect();
    let mut reader = Reader {
        level,
        findings,
        script: Script::default(),
        names: HashMap::new(),
        spellings: Vec::new(),
        triggers_seen: HashSet::new(),
        units: unit_directory(level),
        line: lines[0],
    };

    for block in blocks.lines().filter(|block| block.contains("/triggereventchain:")) {
        reader.add_name(block.rsplit(',').next().unwrap_or(block), Kind::Chain);
    }
    let forms: Vec<LineForm> =
        lines.iter().map(|line| grammar::line(code_of(line.folded).trim_start())).collect();
    for (&line, &form) in lines.iter().zip(&forms) {
        reader.line = line;
        let outcome = reader.declare(form);
        reader.report(outcome);
    }
    let mut chain = None;
    for (&line, &form) in lines.iter().zip(&forms) {
        // A comment leaves its chain open, unless it is indented.
        if !line.folded.starts_with('#') {
            reader.line = line;
            let outcome = reader.statement(form, &mut chain);
            reader.report(outcome);
        }
    }
    reader.entry_points(&blocks);

    for (index, (written, folded)) in objectives.iter().zip(&folded_objectives).enumerate() {
        reader.line = Line { section: Section::Objectives, index, folded, written };
        let condition = folded.strip_prefix("variable:").and_then(|rest| rest.split('/').next());
        let test = condition.map(|condition| reader.comparison(condition));
        let test = test.and_then(|outcome| reader.report(outcome));
        reader.script.conditions.push(test);
    }
    reader.script
}

impl<'t> Reader<'t, '_> {
    fn report<T>(&mut self, outcome: Parsed<'t, T>) -> Option<T> {
        outcome.map_err(|fault| self.note(fault)).ok()
    }

    pub(super) fn note(&mut self, fault: Fault<'t>) {
        // An objective that cannot be read cannot be met.
        let severity = if self.line.section == Section::Objectives {
            Severity::Error
        } else {
            fault.diagnostic.severity()
        };
        let span = span_of(self.line.folded, fault.at);
        let written = &self.line.written[span.clone()];
        let subject = if written.trim().is_empty() {
            "this".into()
        } else {
            format!("`{}`", shorten(written))
        };
        let code = fault.diagnostic.code();
        let message = format!("{subject} {}", fault.diagnostic.message());
        let finding = Diagnostic::error(code, message).with_severity(severity);
        let place = Place::Within(self.line.section, self.line.index, span);
        if code == codes::SCRIPT_UNDEFINED && !self.names.contains_key(fault.at) {
            self.findings.add_misspelt(place, finding, written, &self.spellings);
        } else {
            self.findings.add(place, finding);
        }
    }

    /// Reads one line. `chain` is the chain that is open before it, and then after it.
    fn statement(&mut self, form: LineForm<'t>, chain: &mut Option<usize>) -> Parsed<'t, ()> {
        let code = code_of(self.line.folded);
        let before = chain.take();
        let (open, body) = match form {
            LineForm::Blank => return Ok(()),
            LineForm::Declaration { kind, name, first } => {
                punctuation(code, Some(name), kind == Kind::Text)?;
                return first.map_or(Ok(()), |first| self.initialise(kind, name, first));
            }
            LineForm::Trigger { repeats, tail } => {
                punctuation(code, None, false)?;
                return self.trigger(repeats, tail);
            }
            LineForm::ChainHead { name, body } => (self.chain_named(name.trim()), body),
            LineForm::Event(body) => (before, body),
        };
        if body.ends_with(';') {
            *chain = open;
        }
        punctuation(code, None, false)?;
        if let (None, LineForm::Event(_)) = (open, form) {
            let message = "is outside any event chain: a blank line, a missing `;`, a \
                           declaration or a trigger ends a chain";
            return fault(codes::SCRIPT_SYNTAX, body, message);
        }
        let body = body.strip_suffix(';').unwrap_or(body);
        if let Some(open) = open
            && !body.is_empty()
        {
            let event = self.event(body.strip_prefix(['?', '~']).unwrap_or(body), 0)?;
            self.script.chains[open].events.push(event);
        }
        Ok(())
    }

    fn chain_named(&self, name: &str) -> Option<usize> {
        self.names.get(name).filter(|name| name.kind == Kind::Chain).map(|name| name.index)
    }

    /// The chains that the game calls by itself, and those that the editor's blocks may call.
    fn entry_points(&mut self, blocks: &str) {
        let in_blocks = blocks.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        for name in ["init", "tick"].into_iter().chain(in_blocks) {
            if let Some(chain) = self.chain_named(name) {
                let (cause, repeats) =
                    if name == "init" { (Cause::Start, false) } else { (Cause::Anything, true) };
                self.script.triggers.push(Trigger { cause, repeats, event: Event::Call(chain) });
            }
        }
    }
}
