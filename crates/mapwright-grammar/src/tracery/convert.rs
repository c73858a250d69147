//! From Tracery's JSON to our own notation.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_source::__support::locate;
use mapwright_source::{Diagnostic, Error, Source};

use super::print;
use super::pushes::{self, Pushed, Rules};
use crate::host::Host;
use crate::limits::Limits;
use crate::mode::Mode;
use crate::report::{Report, bare};
use crate::syntax::{self, Piece, Rule};
use crate::{codes, compile};

const LINE_WIDTH: usize = 100;

/// Rewrites a Tracery grammar as a `.grammar` that gives the same texts with the same odds, though
/// not for the same seeds. Modifiers become functions, and pushed symbols one-time rules.
///
/// ```
/// use mapwright_grammar::{Grammar, Limits, convert_tracery};
///
/// let json = r##"{"origin": "#[pet:#beast#]tale#", "tale": "#pet.a#, my #pet#", "beast": "owl"}"##;
/// let converted = convert_tracery(json, &Limits::default())?;
/// assert!(converted.contains("<tale> => `Text.a($pet)`, my $pet"));
/// assert_eq!(Grammar::parse(converted)?.expand(0)?, "an owl, my owl");
/// # Ok::<(), mapwright_grammar::Error>(())
/// ```
///
/// # Errors
///
/// As [`Grammar::parse_with`](crate::Grammar::parse_with), and `cannot-convert` at a push that a
/// one-time rule cannot stand for, because the symbol may have two values in one expansion.
pub fn convert_tracery(source: impl Into<Source>, limits: &Limits) -> Result<String, Error> {
    convert(&source.into(), limits)
}

fn convert(source: &Source, limits: &Limits) -> Result<String, Error> {
    limits.file_bytes().check(source)?;
    if !super::is_tracery(source.text()) {
        let message = "this is not a Tracery grammar, which is a JSON object";
        return Err(locate(Diagnostic::error(codes::BAD_TRACERY, message), source, 0..0).into());
    }
    let mut report = Report::new(source);
    let script = super::parse(&Host::default(), limits, &mut report);
    let program = compile::compile(&script, &Host::default(), &mut report);
    report.finish()?;

    let rules: Rules = script.rules.iter().map(|rule| (rule.name.text.as_str(), rule)).collect();
    let pushed = pushes::find(&rules, limits.max_steps)
        .map_err(|refusal| locate(*refusal.diagnostic, source, refusal.span))?;
    let mut writer = Writer {
        text: "# Converted from Tracery, which keeps spaces as they are.\n@verbatim\n\n".into(),
        taken: BTreeSet::from(["start".to_owned()]),
        own_names: BTreeMap::new(),
        references: BTreeMap::new(),
    };
    for rule in &program.rules {
        writer.choose_names(
            &rule.name,
            rules.contains_key(rule.name.as_str()),
            pushed.get(rule.name.as_str()),
        );
    }
    // The program has its rules in the order of the file.
    for rule in program.rules.iter().filter_map(|rule| rules.get(rule.name.as_str())) {
        writer.rule(rule, &pushed);
    }
    check_readable(&writer.text, limits).map_err(|error| {
        let message =
            format!("the converted grammar could not be read: {}", error.primary().message());
        Diagnostic::error(codes::CANNOT_CONVERT, message).with_file(source.path())
    })?;
    Ok(writer.text)
}

/// A backtick in a modifier's argument cannot be written, and the text may have outgrown a limit.
fn check_readable(text: &str, limits: &Limits) -> Result<(), Error> {
    let source = Source::from(text);
    limits.file_bytes().check(&source)?;
    let mut report = Report::new(&source);
    syntax::rules::parse(&Host::default(), limits, &mut report);
    report.finish().map(drop)
}

struct Writer<'a> {
    text: String,
    taken: BTreeSet<String>,
    /// What each symbol's own rules are called.
    own_names: BTreeMap<&'a str, String>,
    /// What stands for each symbol where it is used.
    references: BTreeMap<&'a str, String>,
}

impl<'a> Writer<'a> {
    /// A name like `wanted` that our notation allows, and that no other rule has.
    fn unused_name(&mut self, wanted: &str) -> String {
        let mut name = wanted.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        if !name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            name.insert(0, '_');
        }
        while !self.taken.insert(name.clone()) {
            name += &format!("_{}", self.taken.len());
        }
        name
    }

    fn choose_names(&mut self, symbol: &'a str, has_rules: bool, pushed: Option<&Pushed>) {
        let is_origin = symbol == Mode::TRACERY.usual_start();
        let name = if is_origin { "start".into() } else { self.unused_name(bare(symbol)) };
        let reference = match pushed {
            None => format!("<{name}>"),
            Some(pushed) if pushed.options.values().all(|options| options.len() == 1) => {
                format!("${name}")
            }
            // A push of several options is chosen from afresh at each use.
            Some(_) if has_rules => format!("<{}>", self.unused_name(&format!("{name}_pushed"))),
            Some(_) => format!("<{name}>"),
        };
        self.own_names.insert(symbol, format!("<{name}>"));
        self.references.insert(symbol, reference);
    }

    /// `pushed_symbol` is the one whose value this is: there it still means its own rules.
    fn alternative(&self, pieces: &[Piece], pushed_symbol: Option<&str>) -> String {
        print::alternative(pieces, &|symbol| {
            let names =
                if pushed_symbol == Some(symbol) { &self.own_names } else { &self.references };
            names[symbol].clone()
        })
    }

    fn rule(&mut self, rule: &Rule, pushed: &BTreeMap<&str, Pushed>) {
        let name = self.own_names[rule.name.text.as_str()].clone();
        let held: Vec<_> =
            pushed.iter().filter(|(_, pushes)| pushes.holder.name.text == rule.name.text).collect();
        // What a rule pushes depends on its choice, which must therefore be remembered.
        let count = rule.alternatives.len();
        let mut choice = None;
        if count > 1 && !held.is_empty() {
            let remembered = format!("${}", self.unused_name(&format!("{}_choice", bare(&name))));
            self.add(&remembered, (1..=count).map(|number| number.to_string()).collect());
            choice = Some(remembered);
        }
        let only_if_chosen = |text: String, number: usize| match &choice {
            Some(choice) => format!("{text} [`{choice} == {}`]", number + 1),
            None => text,
        };
        let alternatives = rule.alternatives.iter().enumerate().map(|(number, alternative)| {
            only_if_chosen(self.alternative(&alternative.pieces, None), number)
        });
        self.add(&name, alternatives.collect());
        for (&symbol, pushes) in held {
            let reference = self.references[symbol].clone();
            let mut alternatives = Vec::new();
            for (&number, options) in &pushes.options {
                for option in *options {
                    let mut text = self.alternative(option, Some(symbol));
                    // Tracery expands each option once, when it is pushed.
                    let is_plain = option.iter().all(|piece| matches!(piece, Piece::Text(_)));
                    if !is_plain && !reference.starts_with('$') {
                        let fixed = format!("${}", self.unused_name(bare(&reference)));
                        self.add(&fixed, vec![std::mem::replace(&mut text, fixed.clone())]);
                    }
                    alternatives.push(only_if_chosen(text, number));
                }
            }
            self.add(&reference, alternatives);
        }
    }

    fn add(&mut self, name: &str, alternatives: Vec<String>) {
        let mut line = format!("{name} =>");
        for (index, alternative) in alternatives.iter().enumerate() {
            if index > 0 {
                line += " |";
                if line.len() + alternative.len() + 3 > LINE_WIDTH {
                    self.text += &format!("{line}\n");
                    line = "   ".into();
                }
            }
            line += &format!(" {alternative}");
        }
        self.text += &format!("{line}\n");
    }
}
