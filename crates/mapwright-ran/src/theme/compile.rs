//! Going through a theme's lines in order.

use std::cmp::Reverse;

use mapwright_source::{Error, Source};

use super::names::NameMaps;
use super::properties::Properties;
use super::rule::{Constraint, Feature, Rule};
use super::{Compiled, lint, values};
use crate::special::PerSet;
use crate::syntax::{Definition, Evaluator, NamedSets, Statement, statements};
use crate::{Limits, SpecialSet, WeightedSet};

/// The rules of one special set, beside their text, while the theme is being checked.
#[derive(Default)]
pub(super) struct Drafts<'s, 'a> {
    pub rules: Vec<(&'s Definition<'a>, Rule)>,
    /// The values of rules with a faulty constraint, which must be valid all the same.
    pub unusable: Vec<(&'s Definition<'a>, WeightedSet)>,
    /// Whether a rule was lost to a fault, so that conclusions from the rest would mislead.
    pub incomplete: bool,
    /// The index of the rule without constraints.
    plain: Option<usize>,
}

pub(super) fn compile(source: &Source, limits: &Limits) -> Result<Compiled, Error> {
    let mut compiler = Compiler {
        evaluator: Evaluator::new(source, limits),
        sets: NamedSets::new(),
        drafts: Default::default(),
    };
    let statements = statements(source.text(), &mut compiler.evaluator.findings);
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

    let Compiler { evaluator, sets, drafts } = compiler;
    let Evaluator { mut findings, declared, used, .. } = evaluator;
    let properties = Properties::gather(&statements, &mut findings);
    let names = NameMaps::gather(&statements, limits, &mut findings);
    values::check(&drafts, &names, limits, &mut findings);
    lint::set_names(declared.into_values(), &used, &mut findings);
    lint::rules(&drafts, &mut findings);

    let rules = drafts.map(|drafts| {
        let mut rules: Vec<_> = drafts.rules.into_iter().map(|(_, rule)| rule).collect();
        rules.sort_by_key(|rule| (Reverse(rule.constraints.len()), rule.span.start));
        rules
    });
    Ok(Compiled { properties, sets, rules, names: names.names, warnings: findings.finish()? })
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
    sets: NamedSets,
    drafts: PerSet<Drafts<'s, 'a>>,
}

impl<'s, 'a> Compiler<'s, 'a> {
    fn define(&mut self, definition: &'s Definition<'a>) {
        let special = SpecialSet::named(definition.name);
        let plain = definition.constraints.is_empty();
        if !plain && special.is_none() {
            let problem = lint::not_special(definition.name, &self.evaluator.findings);
            self.evaluator.findings.add(definition.name, problem);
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
        let span = self.evaluator.findings.span(definition.text);
        let drafts = &mut self.drafts[special as usize];
        let Some(constraints) = constraints else {
            drafts.incomplete = true;
            return drafts.unusable.push((definition, values));
        };
        let rule = (definition, Rule { span, constraints, values });
        match drafts.plain {
            Some(earlier) if plain => drafts.rules[earlier] = rule,
            _ => {
                if plain {
                    drafts.plain = Some(drafts.rules.len());
                }
                drafts.rules.push(rule);
            }
        }
    }

    /// `None` if a constraint has an error, or can never hold because its feature is unknown.
    fn constraints(&mut self, definition: &Definition<'a>) -> Option<Vec<Constraint>> {
        let each = definition.constraints.iter().map(|written| {
            let feature = Feature::named(written.feature);
            if feature.is_none() {
                let problem = lint::unknown_feature(written.feature, &self.evaluator.findings);
                self.evaluator.findings.add(written.feature, problem);
            }
            let values = self.evaluator.evaluate(&written.values, &self.sets)?.unweighted();
            Some(Constraint { feature: feature?, values })
        });
        // Collected in two steps, so that a fault does not hide the ones after it.
        each.collect::<Vec<_>>().into_iter().collect()
    }

    fn lose(&mut self, name: &'a str, constrained: bool) {
        if !constrained {
            self.evaluator.broken.insert(SpecialSet::canonical(name));
        }
        if let Some(special) = SpecialSet::named(name) {
            self.drafts[special as usize].incomplete = true;
        }
    }
}
