//! Finding the rules that can never finish.

use std::collections::BTreeMap;

use crate::findings::{Fault, Findings};
use crate::syntax::{Alternative, Expression, Piece, Rule, Term, Weight};

/// A rule, or one of its alternatives, waiting to be shown to finish.
#[derive(Clone, Default)]
struct Goal {
    /// How many more of the goals that it needs must finish.
    waiting_for: usize,
    needed_by: Vec<usize>,
}

/// Warns of each such rule. `index` gives the place of a name in `rules`, or a later one.
///
/// A rule finishes if its weights do and any of its alternatives does; an alternative finishes if
/// all that it is certain to refer to does.
pub(crate) fn warn(rules: &[&Rule], index: &BTreeMap<String, usize>, findings: &mut Findings) {
    // First the rules, then "any alternative" of each rule, then the alternatives.
    let mut goals = vec![Goal { waiting_for: 1, needed_by: Vec::new() }; 2 * rules.len()];
    let need = |goals: &mut Vec<Goal>, goal: usize, name: &str| {
        // An undefined rule has a warning of its own.
        if let Some(&needed) = index.get(name).filter(|&&needed| needed < rules.len()) {
            goals[goal].waiting_for += 1;
            goals[needed].needed_by.push(goal);
        }
    };
    for (number, rule) in rules.iter().enumerate() {
        let any = rules.len() + number;
        goals[any].needed_by.push(number);
        for alternative in &rule.alternatives {
            match &alternative.weight {
                Weight::Fixed(0.0) => continue,
                Weight::Fixed(_) => {}
                Weight::Computed(weight) => {
                    operands(weight).for_each(|name| need(&mut goals, number, name));
                }
            }
            let goal = goals.len();
            goals.push(Goal { waiting_for: 0, needed_by: vec![any] });
            references(alternative).for_each(|name| need(&mut goals, goal, name));
        }
    }
    let mut finished: Vec<usize> =
        (0..goals.len()).filter(|&g| goals[g].waiting_for == 0).collect();
    while let Some(goal) = finished.pop() {
        for next in std::mem::take(&mut goals[goal].needed_by) {
            if goals[next].waiting_for == 1 {
                finished.push(next);
            }
            goals[next].waiting_for = goals[next].waiting_for.saturating_sub(1);
        }
    }
    for (rule, _) in rules.iter().zip(&goals).filter(|(_, goal)| goal.waiting_for > 0) {
        findings.warn(|| {
            let message = format!("{} can never finish", rule.name.text);
            Fault::new(rule.name.span.clone(), "endless-rule", message)
                .help("every alternative leads into a loop of rules; add one that does not")
        });
    }
}

fn references(alternative: &Alternative) -> impl Iterator<Item = &str> {
    alternative.pieces.iter().flat_map(|piece| {
        let (name, expression) = match piece {
            Piece::Text(_) => (None, None),
            Piece::Reference(name) => (Some(name.text.as_str()), None),
            Piece::Expression(expression) => (None, Some(expression)),
        };
        name.into_iter().chain(expression.into_iter().flat_map(operands))
    })
}

fn operands(expression: &Expression) -> impl Iterator<Item = &str> {
    expression.terms.iter().filter_map(|(term, _)| match term {
        Term::Operand { name, certain: true } => Some(name.as_str()),
        _ => None,
    })
}
