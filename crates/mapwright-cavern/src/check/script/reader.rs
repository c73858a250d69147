//! Reading a script line by line: names first, since they may be used before they are declared.

use std::collections::{BTreeMap, HashMap, HashSet};

use mapwright_source::{Diagnostic, Severity};

use super::lines::{chain_head, code_of, declaration, punctuation};
use super::words::{self, Kind};
use super::{Cause, Chain, Event, Script, Trigger};
use crate::check::findings::{Findings, Place};
use crate::grid::Pos;
use crate::level::Level;
use crate::level::objective::Objective;
use crate::level::section::Section;
use crate::level::section::Text;
use crate::level::syntax::{unsigned, whole};
use crate::level::unit::Unit;
use mapwright_source::__support::span_of;

/// The names that a misspelt one is compared with. Real scripts have a few hundred.
const MOST_SUGGESTIONS: usize = 5000;

/// Something wrong with a piece of a line. The message follows the piece: "`x` is not declared".
pub(super) struct Fault<'t> {
    pub code: &'static str,
    pub piece: &'t str,
    pub message: String,
}

pub(super) type Parsed<'t, T> = Result<T, Fault<'t>>;

pub(super) fn fault<'t, T>(
    code: &'static str,
    piece: &'t str,
    message: impl Into<String>,
) -> Parsed<'t, T> {
    Err(Fault { code, piece, message: message.into() })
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
    folded: &'t str,
    written: &'t str,
}

pub(super) struct Reader<'t> {
    pub level: &'t Level,
    findings: &'t mut Findings,
    pub script: Script,
    pub names: HashMap<&'t str, Name>,
    /// The names as they were written, for suggestions.
    spellings: Vec<&'t str>,
    pub triggers_seen: HashSet<&'t str>,
    /// The units by what a declaration calls them, each with whether it has a name yet.
    units: BTreeMap<(Section, Pos), (Pos, bool)>,
    pub line: Line<'t>,
}

pub(super) fn read(level: &Level, findings: &mut Findings) -> Script {
    let (written, blocks) =
        (level.text(Text::Script), level.text(Text::Blocks).to_ascii_lowercase());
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
    for &line in &lines {
        reader.line = line;
        let outcome = reader.declare(code_of(line.folded).trim_start());
        reader.report(outcome);
    }
    let mut chain = None;
    for &line in lines.iter().filter(|line| !line.folded.starts_with('#')) {
        reader.line = line;
        let outcome = reader.statement(code_of(line.folded), &mut chain);
        reader.report(outcome);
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

/// A building goes by any of its tiles, and another unit by its id, kept here as a row.
fn unit_directory(level: &Level) -> BTreeMap<(Section, Pos), (Pos, bool)> {
    let entries = |unit: &Unit| {
        let keys = unit.id().map_or_else(|| unit.footprint(), |id| vec![Pos::new(id as i32, 0)]);
        let (section, at) = (unit.kind.section(), unit.pos());
        keys.into_iter().map(move |key| ((section, key), (at, false)))
    };
    level.units.iter().filter(|unit| level.tiles.contains(unit.pos())).flat_map(entries).collect()
}

impl<'t> Reader<'t> {
    fn report<T>(&mut self, outcome: Parsed<'t, T>) -> Option<T> {
        outcome.map_err(|fault| self.note(fault, Severity::Error)).ok()
    }

    pub(super) fn note(&mut self, Fault { code, piece, message }: Fault<'t>, severity: Severity) {
        let span = span_of(self.line.folded, piece);
        let written = &self.line.written[span.clone()];
        let shown = &written[..written.floor_char_boundary(60)];
        let subject = if shown.trim().is_empty() { "this".into() } else { format!("`{shown}`") };
        let finding =
            Diagnostic::error(code, format!("{subject} {message}")).with_severity(severity);
        let place = Place::Within(self.line.section, self.line.index, span);
        if code == "script-undefined" && !self.names.contains_key(piece) {
            let known = self.spellings.iter().copied().take(MOST_SUGGESTIONS);
            self.findings.add_misspelt(place, finding, written, known);
        } else {
            self.findings.add(place, finding);
        }
    }

    fn declare(&mut self, code: &'t str) -> Parsed<'t, ()> {
        let (kind, name) = match (declaration(code), chain_head(code)) {
            (Some((kind, name, _)), _) => (kind, name.trim()),
            (None, Some((name, _))) => (Kind::Chain, name.trim()),
            (None, None) => return Ok(()),
        };
        if self.names.contains_key(name) {
            return fault("script-duplicate", name, "is declared twice; letter case is ignored");
        }
        self.add_name(name, kind);
        self.spellings.push(&self.line.written[span_of(self.line.folded, name)]);
        if !words::is_name(name) {
            fault("script-syntax", name, "is not a name of letters, digits and underscores")
        } else if words::is_reserved(name) || kind != Kind::Chain && matches!(name, "init" | "tick")
        {
            fault(
                "script-reserved",
                name,
                "is a word of the script language, so it cannot be a name",
            )
        } else {
            Ok(())
        }
    }

    fn add_name(&mut self, name: &'t str, kind: Kind) {
        let Script { chains, variables, .. } = &mut self.script;
        let index = if kind == Kind::Chain {
            chains.push(Chain { name: name.into(), line: self.line.index, events: Vec::new() });
            chains.len() - 1
        } else {
            variables.push(0.0);
            variables.len() - 1
        };
        self.names.insert(name, Name { kind, index, unit: None });
    }

    /// Reads one line. `chain` is the chain that is open before it, and then after it.
    fn statement(&mut self, code: &'t str, chain: &mut Option<usize>) -> Parsed<'t, ()> {
        let open = chain.take();
        let bare = code.trim_start();
        if let Some((kind, name, value)) = declaration(bare) {
            punctuation(code, Some(name), kind == Kind::Text)?;
            return value.map_or(Ok(()), |value| self.initialise(kind, name, value));
        }
        if bare.is_empty() {
            return Ok(());
        }
        if bare.starts_with("if(") || bare.starts_with("when(") {
            punctuation(code, None, false)?;
            return self.trigger(code);
        }
        let (open, body) = match chain_head(bare) {
            Some((name, body)) => (self.chain_named(name.trim()), body),
            None => (open, bare),
        };
        *chain = open.filter(|_| body.ends_with(';'));
        punctuation(code, None, false)?;
        let body = body.strip_suffix(';').unwrap_or(body);
        if open.is_none() && chain_head(bare).is_none() {
            let causes = "a blank line, a missing `;`, a declaration or a trigger ends a chain";
            return fault("script-syntax", bare, format!("is outside any event chain: {causes}"));
        }
        if let Some(open) = open.filter(|_| !body.is_empty()) {
            let event = self.event(body.strip_prefix(['?', '~']).unwrap_or(body), 0)?;
            self.script.chains[open].events.push(event);
        }
        Ok(())
    }

    fn initialise(&mut self, kind: Kind, name: &'t str, value: &'t str) -> Parsed<'t, ()> {
        let number = match kind {
            Kind::Number => unsigned(value),
            Kind::Flag => words::constant(value).filter(|&flag| flag <= 1.0),
            Kind::Text => {
                let inner = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                (!inner.unwrap_or(value).contains('"')).then_some(0.0)
            }
            Kind::Arrow => words::is_colour(value).then_some(0.0),
            Kind::Timer => match value.split(',').collect::<Vec<_>>()[..] {
                [delay, least, most, chain]
                    if [delay, least, most].iter().all(|it| unsigned(it).is_some()) =>
                {
                    let event = self.event(chain, 0)?;
                    self.script.triggers.push(Trigger {
                        cause: Cause::Anything,
                        repeats: true,
                        event,
                    });
                    Some(0.0)
                }
                _ => None,
            },
            Kind::Array | Kind::Chain => None,
            _ => return self.bind(kind, name, value),
        };
        match (number, self.names.get(name)) {
            (None, _) => {
                return fault("script-syntax", value, "is not a first value for this type");
            }
            (Some(number), Some(name)) if name.kind == kind => {
                self.script.variables[name.index] = number
            }
            _ => {}
        }
        Ok(())
    }

    fn bind(&mut self, kind: Kind, name: &'t str, value: &'t str) -> Parsed<'t, ()> {
        let by_id = |section| whole(value).map(|id| (section, Pos::new(id as i32, 0)));
        let key = match kind {
            Kind::Building => crate::level::syntax::pair(value).map(|at| (Section::Buildings, at)),
            Kind::Miner => by_id(Section::Miners),
            Kind::Vehicle => by_id(Section::Vehicles),
            _ => by_id(Section::Creatures),
        };
        let Some((at, named)) = key.and_then(|key| self.units.get_mut(&key)) else {
            return fault("script-undefined", value, "is no such unit of this level");
        };
        if std::mem::replace(named, true) {
            return fault(
                "script-duplicate",
                value,
                "already has a name, and a unit can have only one",
            );
        }
        self.names.entry(name).and_modify(|name| name.unit = Some(*at));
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
