//! From syntax to a program. Every name is looked up here, so that expanding looks up none.

mod functions;

use std::collections::{BTreeMap, BTreeSet};

use mapwright_source::__support::Guesser;
use mapwright_source::Diagnostic;

use crate::host::Host;
use crate::mode::Mode;
use crate::odds::{Odds, check_sum};
use crate::program::{Action, Body, Calculation, Choice, Kind, Literal, Op, Program, Rule, Usage};
use crate::report::{Report, Span, suggest_name};
use crate::syntax::{self, Alternative, Expression, Piece, Script, Term, Weight};
use crate::value::Value;
use crate::{codes, endless};

pub(crate) fn compile(script: &Script, host: &Host, report: &mut Report) -> Program {
    let mut compiler = Compiler {
        program: Program { mode: script.mode, ..Program::default() },
        function_by_name: BTreeMap::new(),
        pushed: BTreeSet::new(),
        unrepeated: BTreeSet::new(),
        host,
        report,
    };
    let rules = compiler.latest_definitions(&script.rules);
    for (index, rule) in rules.iter().enumerate() {
        compiler.rule(index, rule);
    }
    compiler.supply_or_warn_of_undefined(rules.len());
    let Compiler { mut program, pushed, unrepeated, .. } = compiler;
    for rule in unrepeated {
        program.rules[rule].first_alike = first_alike(&program.rules[rule].alternatives);
    }
    // A push can end a loop, by hiding the rules that go on with it.
    let index =
        |name: &str| program.rule_by_name.get(name).copied().filter(|rule| !pushed.contains(rule));
    endless::warn(&rules, &index, report);
    program
}

fn first_alike(alternatives: &[Body]) -> Vec<usize> {
    let mut by_text = BTreeMap::new();
    let mut firsts = Vec::new();
    for (index, body) in alternatives.iter().enumerate() {
        firsts.push(match body {
            Body::Text(text) => *by_text.entry(text.text()).or_insert(index),
            Body::Code(_) => index,
        });
    }
    firsts
}

struct Compiler<'a, 'f> {
    program: Program,
    function_by_name: BTreeMap<String, usize>,
    /// The symbols that an action pushes onto.
    pushed: BTreeSet<usize>,
    /// The rules that `<!name>` draws from.
    unrepeated: BTreeSet<usize>,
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
        let Program { rules, rule_by_name, mode, .. } = &mut self.program;
        *rule_by_name.entry(name.into()).or_insert_with(|| {
            rules.push(Rule {
                name: name.into(),
                span: span.clone(),
                kind: match name.starts_with('$') {
                    _ if mode.is_tracery => Kind::Symbol,
                    true => Kind::OneTime,
                    false => Kind::Ordinary,
                },
                choice: Choice::Undefined,
                alternatives: Vec::new(),
                weights: Vec::new(),
                first_alike: Vec::new(),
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
            Some(weights) => {
                let choice = self.fixed_choice(&weights, &written.name);
                self.program.rules[index].weights = weights;
                choice
            }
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
        fixed(weights, self.program.mode)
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
        let last_text = Literal::new(self.pieces(&alternative.pieces, rule_span));
        if self.program.code.len() == entry {
            return Body::Text(last_text);
        }
        self.emit(Op::Return(last_text), rule_span);
        Body::Code(entry)
    }

    /// Emits all but the text at the end, which it gives back.
    fn pieces<'p>(&mut self, pieces: &'p [Piece], rule_span: &Span) -> &'p str {
        let mut waiting_text = "";
        for piece in pieces {
            let lead = std::mem::take(&mut waiting_text);
            if !matches!(piece, Piece::Reference(_)) {
                self.text(lead, rule_span);
            }
            match piece {
                Piece::Text(text) => waiting_text = text,
                Piece::Reference(name) => {
                    let rule = self.rule_index(&name.text, &name.span);
                    self.emit(Op::Fire { rule, lead: Literal::new(lead) }, &name.span);
                }
                Piece::Unrepeated(name) => {
                    self.usage(
                        &name.text,
                        Usage { is_operand: false, is_unrepeated: true },
                        &name.span,
                    );
                }
                Piece::Expression(expression) => self.expression(expression, Calculation::Print),
                Piece::Push { name, options } => {
                    for option in options {
                        self.marked(option, &name.span);
                    }
                    let rule = self.rule_index(&name.text, &name.span);
                    self.pushed.insert(rule);
                    self.emit(
                        Op::Action(Action::Push { rule, options: options.len() }),
                        &name.span,
                    );
                }
                Piece::Pop(name) => {
                    let rule = self.rule_index(&name.text, &name.span);
                    self.emit(Op::Action(Action::Pop { rule }), &name.span);
                }
                Piece::Discard(pieces) => {
                    self.marked(pieces, rule_span);
                    self.emit(Op::Action(Action::Discard), rule_span);
                }
            }
        }
        waiting_text
    }

    /// Pieces whose text an action takes out of the output again.
    fn marked(&mut self, pieces: &[Piece], span: &Span) {
        self.emit(Op::Action(Action::Mark), span);
        let last_text = self.pieces(pieces, span);
        self.text(last_text, span);
    }

    fn text(&mut self, text: &str, span: &Span) {
        if !text.is_empty() {
            self.emit(Op::Text(Literal::new(text)), span);
        }
    }

    fn usage(&mut self, name: &str, usage: Usage, span: &Span) {
        let rule = self.rule_index(name, span);
        if usage.is_unrepeated {
            self.unrepeated.insert(rule);
        }
        self.emit(Op::Use { rule, usage }, span);
    }

    /// Each term becomes exactly one operation, which keeps the counts of skips true.
    fn expression(&mut self, expression: &Expression, last: Calculation) {
        for (term, span) in &expression.terms {
            match term {
                Term::Constant(value) => self.constant(value.clone(), span),
                &Term::Operand { ref name, is_unrepeated, .. } => {
                    self.usage(name, Usage { is_operand: true, is_unrepeated }, span);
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
        let Some(body) = functions::find(name, arguments, span, self.host, self.report) else {
            return;
        };
        let functions = &mut self.program.functions;
        let function = *self.function_by_name.entry(name.into()).or_insert_with(|| {
            functions.push((name.into(), body));
            functions.len() - 1
        });
        self.emit(Op::Expression(Calculation::Call { function, arguments }), span);
    }

    fn emit(&mut self, op: Op, span: &Span) {
        self.program.code.push(op);
        self.program.spans.push(span.clone());
    }

    fn supply_or_warn_of_undefined(&mut self, defined_count: usize) {
        let mode = self.program.mode;
        let values = self.host.values.iter().map(|(name, text)| (mode.preset_rule(name), text));
        let values: BTreeMap<String, &String> = values.collect();
        let (defined, undefined) = self.program.rules.split_at_mut(defined_count);
        let defined: Vec<&str> = defined.iter().map(|rule| rule.name.as_str()).collect();
        for (rule, index) in undefined.iter_mut().zip(defined_count..) {
            if let Some(text) = values.get(&rule.name) {
                rule.weights = vec![1.0];
                rule.choice = fixed(&rule.weights, mode);
                rule.alternatives.push(Body::Text(Literal::new(text)));
            } else if !self.pushed.contains(&index) {
                self.report.warn_with(rule.span.clone(), codes::UNDEFINED_RULE, |guesser| {
                    undefined_rule(&rule.name, &defined, mode, guesser)
                });
            }
        }
    }
}

fn fixed(weights: &[f64], mode: Mode) -> Choice {
    let odds = Odds::new(weights);
    if mode.draws_by_rule { Choice::Apart(odds) } else { Choice::Fixed(odds) }
}

pub(crate) fn undefined_rule(
    name: &str,
    defined: &[&str],
    mode: Mode,
    guesser: &Guesser,
) -> Diagnostic {
    let help = if mode.is_tracery {
        "add the symbol or push it first, or write \\\\# if this is plain text"
    } else if name.starts_with('$') {
        "add a rule for it or preset it, or write \\$ if this is plain text"
    } else {
        "add a rule for it, or write \\< if this is plain text"
    };
    let error = Diagnostic::error(codes::UNDEFINED_RULE, format!("{name} is not defined"));
    suggest_name(error.with_help(help), name, defined, guesser)
}
