//! From syntax to a program. Every name is looked up here, so that expanding looks up none.

use std::collections::BTreeMap;
use std::sync::Arc;

use mapwright_source::__support::Guesser;
use mapwright_source::Diagnostic;

use crate::builtins::{BUILTINS, Builtin, TAKES_LIST};
use crate::host::{Function, Host};
use crate::odds::{Odds, check_sum};
use crate::program::{Body, Calculation, Choice, Literal, Op, Program, Rule};
use crate::report::{Report, Span, suggest_name};
use crate::syntax::{self, Alternative, Expression, Piece, Term, Weight};
use crate::value::Value;
use crate::{codes, endless};

pub(crate) fn compile(written: &[syntax::Rule], host: &Host, report: &mut Report) -> Program {
    let mut compiler =
        Compiler { program: Program::default(), function_by_name: BTreeMap::new(), host, report };
    let rules = compiler.latest_definitions(written);
    for (index, rule) in rules.iter().enumerate() {
        compiler.rule(index, rule);
    }
    compiler.supply_or_warn_of_undefined(rules.len());
    endless::warn(&rules, &compiler.program.rule_by_name, compiler.report);
    compiler.program
}

struct Compiler<'a, 'f> {
    program: Program,
    function_by_name: BTreeMap<String, usize>,
    host: &'a Host,
    report: &'a mut Report<'f>,
}

impl Compiler<'_, '_> {
    fn latest_definitions<'r>(&mut self, written: &'r [syntax::Rule]) -> Vec<&'r syntax::Rule> {
        let mut rules: Vec<&syntax::Rule> = Vec::new();
        for rule in written {
            let name = &rule.name;
            let index = self.rule_index(&name.text, &name.span);
            let Some(earlier) = rules.get_mut(index) else {
                rules.push(rule);
                continue;
            };
            let line = self.report.source.line_number(earlier.name.span.start);
            let message = format!("this replaces the {} of line {line}", name.text);
            let warning = Diagnostic::warning(codes::REDEFINED_RULE, message)
                .with_help("to keep both, join their alternatives with `|` in one rule");
            self.report.add(name.span.clone(), warning);
            *earlier = rule;
        }
        rules
    }

    fn rule_index(&mut self, name: &str, span: &Span) -> usize {
        let Program { rules, rule_by_name, .. } = &mut self.program;
        *rule_by_name.entry(name.into()).or_insert_with(|| {
            rules.push(Rule {
                name: name.into(),
                span: span.clone(),
                one_time: name.starts_with('$'),
                choice: Choice::Undefined,
                alternatives: Vec::new(),
            });
            rules.len() - 1
        })
    }

    fn rule(&mut self, index: usize, written: &syntax::Rule) {
        let span = &written.name.span;
        let mut weights = Vec::new();
        let mut bodies = Vec::new();
        for alternative in &written.alternatives {
            // One that is never chosen is compiled all the same, for its errors.
            let body = self.body(alternative, span);
            if !matches!(alternative.weight, Weight::Fixed(0.0)) {
                weights.push(&alternative.weight);
                bodies.push(body);
            }
        }
        let fixed = weights.iter().map(|weight| match weight {
            Weight::Fixed(weight) => Some(*weight),
            Weight::Computed(_) => None,
        });
        let choice = match fixed.collect::<Option<Vec<f64>>>() {
            None => self.computed_choice(index, &weights, span),
            // The rule's syntax error has been reported.
            Some(_) if written.alternatives.is_empty() => Choice::Fixed(Odds::new(&[])),
            Some(weights) => self.fixed_choice(&weights, &written.name),
        };
        let rule = &mut self.program.rules[index];
        rule.span = span.clone();
        rule.choice = choice;
        rule.alternatives = bodies;
    }

    fn fixed_choice(&mut self, weights: &[f64], name: &syntax::Name) -> Choice {
        if let Err(cause) = check_sum(&name.text, weights.iter().sum()) {
            self.report
                .add(name.span.clone(), Diagnostic::error(codes::BAD_WEIGHT, cause.to_string()));
        }
        Choice::Fixed(Odds::new(weights))
    }

    fn computed_choice(&mut self, rule: usize, weights: &[&Weight], span: &Span) -> Choice {
        let entry = self.program.code.len();
        for weight in weights {
            match weight {
                Weight::Fixed(weight) => self.constant(Value::Number(*weight), span),
                Weight::Computed(expression) => self.expression(expression, Calculation::Weigh),
            }
        }
        self.emit(Op::Choose { rule }, span);
        Choice::Computed(entry)
    }

    fn body(&mut self, alternative: &Alternative, rule_span: &Span) -> Body {
        let entry = self.program.code.len();
        let mut waiting_text = "";
        for piece in &alternative.pieces {
            let lead = std::mem::take(&mut waiting_text);
            match piece {
                // The parser joins text that touches, so none is waiting.
                Piece::Text(text) => waiting_text = text,
                Piece::Reference(name) => {
                    let rule = self.rule_index(&name.text, &name.span);
                    self.emit(Op::Fire { rule, lead: Literal::new(lead) }, &name.span);
                }
                Piece::Expression(expression) => {
                    if !lead.is_empty() {
                        self.emit(Op::Text(Literal::new(lead)), rule_span);
                    }
                    self.expression(expression, Calculation::Print);
                }
            }
        }
        if self.program.code.len() == entry {
            return Body::Text(Literal::new(waiting_text));
        }
        self.emit(Op::Return(Literal::new(waiting_text)), rule_span);
        Body::Code(entry)
    }

    /// Each term becomes exactly one operation, which keeps the counts of skips true.
    fn expression(&mut self, expression: &Expression, last: Calculation) {
        for (term, span) in &expression.terms {
            match term {
                Term::Constant(value) => self.constant(value.clone(), span),
                Term::Operand { name, .. } => {
                    let rule = self.rule_index(name, span);
                    self.emit(Op::Operand { rule }, span);
                }
                Term::Step(step) => self.emit(Op::Expression(Calculation::Step(*step)), span),
                Term::Call { name, arguments } => self.call(name, *arguments, span),
            }
        }
        self.emit(Op::Expression(last), &expression.span);
    }

    fn constant(&mut self, value: Value, span: &Span) {
        self.emit(Op::Expression(Calculation::Constant(self.program.constants.len())), span);
        self.program.constants.push(value);
    }

    fn call(&mut self, name: &str, arguments: usize, span: &Span) {
        let Some(body) = self.find_function(name, arguments, span) else { return };
        let functions = &mut self.program.functions;
        let function = *self.function_by_name.entry(name.into()).or_insert_with(|| {
            functions.push((name.into(), body));
            functions.len() - 1
        });
        self.emit(Op::Expression(Calculation::Call { function, arguments }), span);
    }

    fn find_function(&mut self, name: &str, arguments: usize, span: &Span) -> Option<Function> {
        let own = &self.host.functions;
        if let Some(function) = own.get(name) {
            return Some(function.clone());
        }
        match BUILTINS.iter().find(|builtin| builtin.name == name) {
            Some(builtin) if builtin.arguments.contains(&arguments) => {
                return Some(Function(Arc::new(|arguments, random| {
                    (builtin.body)(arguments, random).map_err(|cause| cause.to_string())
                })));
            }
            Some(builtin) => {
                let message = format!("{name} takes {}, not {arguments}", wanted(builtin));
                self.report.add(span.clone(), Diagnostic::error(codes::WRONG_ARGUMENTS, message));
            }
            None => {
                let builtins = BUILTINS.iter().map(|builtin| builtin.name);
                let known: Vec<&str> = own.keys().map(String::as_str).chain(builtins).collect();
                let message = format!("there is no function {name}");
                let error = Diagnostic::error(codes::UNKNOWN_FUNCTION, message)
                    .with_help(format!("the functions are {}", known.join(", ")));
                let error = suggest_name(error, name, &known, &self.report.guesser);
                self.report.add(span.start..span.start + name.len(), error);
            }
        }
        None
    }

    fn emit(&mut self, op: Op, span: &Span) {
        self.program.code.push(op);
        self.program.spans.push(span.clone());
    }

    fn supply_or_warn_of_undefined(&mut self, defined_count: usize) {
        let (defined, undefined) = self.program.rules.split_at_mut(defined_count);
        let defined: Vec<&str> = defined.iter().map(|rule| rule.name.as_str()).collect();
        for rule in undefined {
            if let Some(text) = self.host.values.get(&rule.name) {
                rule.choice = Choice::Fixed(Odds::new(&[1.0]));
                rule.alternatives.push(Body::Text(Literal::new(text)));
            } else {
                self.report.warn_with(rule.span.clone(), codes::UNDEFINED_RULE, |guesser| {
                    undefined_rule(&rule.name, &defined, guesser)
                });
            }
        }
    }
}

fn wanted(builtin: &Builtin) -> &'static str {
    match builtin.arguments.end() {
        _ if builtin.name == TAKES_LIST => "a list of one or more entries",
        1 => "one argument",
        2 => "one or two arguments",
        _ => "one or more arguments",
    }
}

pub(crate) fn undefined_rule(name: &str, defined: &[&str], guesser: &Guesser) -> Diagnostic {
    let help = if name.starts_with('$') {
        "add a rule for it or preset it, or write \\$ if this is plain text"
    } else {
        "add a rule for it, or write \\< if this is plain text"
    };
    let error = Diagnostic::error(codes::UNDEFINED_RULE, format!("{name} is not defined"));
    suggest_name(error.with_help(help), name, defined, guesser)
}
