//! Finding the rules that can never finish.

use mapwright_source::Diagnostic;

use crate::codes;
use crate::report::Report;
use crate::syntax::{Expression, Piece, Rule, Term, Weight};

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
pub(crate) fn warn(rules: &[&Rule], index: &dyn Fn(&str) -> Option<usize>, report: &mut Report) {
    // First the rules, then "any alternative" of each rule, then the alternatives.
    let mut goals = vec![Goal { waiting_for: 1, needed_by: Vec::new() }; 2 * rules.len()];
    let need = |goals: &mut Vec<Goal>, goal: usize, name: &str| {
        // An undefined rule has a warning of its own.
        if let Some(needed) = index(name).filter(|&needed| needed < rules.len()) {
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
                    for name in operands(weight) {
                        need(&mut goals, number, name);
                    }
                }
            }
            let goal = goals.len();
            goals.push(Goal { waiting_for: 0, needed_by: vec![any] });
            for name in references(&alternative.pieces) {
                need(&mut goals, goal, name);
            }
        }
    }
    let mut finished: Vec<usize> =
        (0..goals.len()).filter(|&goal| goals[goal].waiting_for == 0).collect();
    while let Some(goal) = finished.pop() {
        for next in std::mem::take(&mut goals[goal].needed_by) {
            if goals[next].waiting_for == 1 {
                finished.push(next);
            }
            goals[next].waiting_for = goals[next].waiting_for.saturating_sub(1);
        }
    }
    for (rule, _) in rules.iter().zip(&goals).filter(|(_, goal)| goal.waiting_for > 0) {
        let message = format!("{} can never finish", rule.name.text);
        let warning = Diagnostic::warning(codes::ENDLESS_RULE, message)
            .with_help("every alternative leads into a loop of rules; add one that does not");
        report.add(rule.name.span.clone(), warning);
    }
}

fn references(pieces: &[Piece]) -> Vec<&str> {
    let mut names = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Text(_) | Piece::Pop(_) => {}
            Piece::Push { options, .. } => {
                names.extend(options.iter().flat_map(|option| references(option)))
            }
            Piece::Discard(pieces) => names.extend(references(pieces)),
            Piece::Reference(name) | Piece::Unrepeated(name) => names.push(name.text.as_str()),
            Piece::Expression(expression) => names.extend(operands(expression)),
        }
    }
    names
}

fn operands(expression: &Expression) -> impl Iterator<Item = &str> {
    expression.terms.iter().filter_map(|(term, _)| match term {
        Term::Operand { name, certain: true, .. } => Some(name.as_str()),
        _ => None,
    })
}
