//! Going through a theme's lines in order.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use mapwright_source::{Diagnostic, Error, Source};

use super::drafts::{Draft, Drafts};
use super::names::{NameMaps, Names, match_keys_with_names};
use super::properties::Properties;
use super::rule::{Constraint, Feature, Rule};
use super::{lint, spelling, values};
use crate::limits::Limits;
use crate::special::{PerSet, SpecialSet};
use crate::syntax::{Definition, Evaluator, NamedSets, Statement, Switch, statements};

#[derive(Debug)]
pub(super) struct Compiled {
    pub properties: Properties,
    pub sets: NamedSets,
    /// Those with the most constraints first, and otherwise in the order of the file.
    pub rules: PerSet<Vec<Rule>>,
    pub names: Names,
    /// The first place of each name in quotes, by its stand-in.
    pub quoted: BTreeMap<u64, Range<usize>>,
    pub warnings: Vec<Diagnostic>,
}

pub(super) fn compile(source: &Source, limits: &Limits) -> Result<Compiled, Error> {
    let mut evaluator = Evaluator::new(source, limits);
    let statements = statements(source.text(), &mut evaluator.report);
    // Properties hold for the whole file, wherever they stand.
    let properties = Properties::gather(&statements, &mut evaluator.report);
    let with_extra = properties.switches.contains(&Switch::UseExtraSets);
    let mut compiler = Compiler {
        evaluator,
        with_extra,
        sets: NamedSets::new(),
        drafts: std::array::from_fn(|_| Drafts::default()),
    };
    for name in statements.iter().filter_map(plain_name) {
        compiler.evaluator.declared.entry(SpecialSet::canonical(name)).or_insert(name);
    }
    for statement in &statements {
        match statement {
            Statement::Set(definition) => compiler.define(definition),
            Statement::BrokenSet { name, constrained } => compiler.lose(name, *constrained),
            _ => {}
        }
    }

    let Compiler { mut evaluator, sets, mut drafts, .. } = compiler;
    let names = NameMaps::gather(&statements, limits, &mut evaluator.report);
    evaluator.check_room_for_names();
    match_keys_with_names(&mut drafts, &names.names, source, &mut evaluator);

    let Evaluator { mut report, declared, used, quoted, .. } = evaluator;
    values::check(&drafts, &names, limits, &mut report);
    spelling::set_names(declared.into_values(), &used, with_extra, &mut report);
    spelling::quoted_names(quoted.values().copied().collect(), &mut report);
    lint::rules(&drafts, &mut report);

    let rules = drafts.map(|drafts| {
        let mut rules: Vec<_> = drafts.rules.into_iter().map(|draft| draft.rule).collect();
        rules.sort_by_key(|rule| (Reverse(rule.constraints.len()), rule.span.start));
        rules
    });
    let quoted = quoted.into_iter().map(|(value, text)| (value, report.span(text))).collect();
    Ok(Compiled { properties, sets, rules, names: names.names, quoted, warnings: report.finish()? })
}

/// The name that a statement defines for later lines to use.
fn plain_name<'a>(statement: &Statement<'a>) -> Option<&'a str> {
    match statement {
        Statement::Set(set) if set.constraints.is_empty() => Some(set.name),
        Statement::BrokenSet { name, constrained: false } => Some(name),
        _ => None,
    }
}

struct Compiler<'s, 'a> {
    evaluator: Evaluator<'a>,
    /// Whether the theme has `#UseExtraSets`.
    with_extra: bool,
    sets: NamedSets,
    drafts: PerSet<Drafts<'s, 'a>>,
}

impl<'s, 'a> Compiler<'s, 'a> {
    fn define(&mut self, definition: &'s Definition<'a>) {
        let special = SpecialSet::named(definition.name, self.with_extra);
        let plain = definition.constraints.is_empty();
        if !plain && special.is_none() {
            let problem =
                spelling::not_special(definition.name, self.with_extra, &self.evaluator.report);
            self.evaluator.report.add(definition.name, problem);
        }
        let constraints = self.constraints(definition);
        let Some(values) = self.evaluator.evaluate(&definition.value, &self.sets) else {
            return self.lose(definition.name, !plain);
        };
        if plain {
            let name = SpecialSet::canonical(definition.name);
            self.evaluator.broken.remove(name);
            self.sets.insert(name.to_owned(), values.clone());
        }
        let Some(special) = special else { return };
        let span = self.evaluator.report.span(definition.text);
        let drafts = &mut self.drafts[special as usize];
        let Some(constraints) = constraints else {
            drafts.incomplete = true;
            return drafts.unusable.push((definition, values));
        };
        drafts.add(Draft { written: definition, rule: Rule { span, constraints, values } });
    }

    /// `None` if a constraint has an error, or can never hold because its feature is unknown.
    fn constraints(&mut self, definition: &Definition<'a>) -> Option<Vec<Constraint>> {
        let mut constraints = Vec::new();
        // A fault does not end the loop, since the next constraint may hold another.
        for written in &definition.constraints {
            let feature = Feature::named(written.feature, self.with_extra);
            if feature.is_none() {
                let problem = spelling::unknown_feature(
                    written.feature,
                    self.with_extra,
                    &self.evaluator.report,
                );
                self.evaluator.report.add(written.feature, problem);
            }
            let values = self.evaluator.evaluate(&written.values, &self.sets);
            if let (Some(feature), Some(values)) = (feature, values) {
                constraints.push(Constraint { feature, values: values.unweighted() });
            }
        }
        (constraints.len() == definition.constraints.len()).then_some(constraints)
    }

    fn lose(&mut self, name: &'a str, constrained: bool) {
        if !constrained {
            self.evaluator.broken.insert(SpecialSet::canonical(name));
        }
        if let Some(special) = SpecialSet::named(name, self.with_extra) {
            self.drafts[special as usize].incomplete = true;
        }
    }
}
