//! The values of expressions.

mod operators;
mod tiles;

use mapwright_source::__support::{Fault, Guesser, shorten};

pub(super) use self::tiles::plain_tile;
use super::fault::{Checked, too_intricate};
use super::names::{Head, Meaning, Names};
use super::syntax::{Expr, Kind, Span};
use crate::codes;
use crate::limits::{Limits, exceeded};
use crate::tile::{Network, NetworkKind};
use crate::transduce::{Number, Value, name_values, reworded};

/// How deeply operators may nest, so that evaluating them fits on the stack.
const DEEPEST_OPERATORS: usize = 100;

/// What expressions are evaluated in.
pub(super) struct Context {
    pub names: Names,
    pub limits: Limits,
    pub guesser: Guesser,
    /// The work so far, which `max_loop_steps` limits.
    steps: u64,
}

impl Context {
    pub(super) fn new(names: Names, limits: Limits) -> Self {
        Self { names, limits, guesser: Guesser::default(), steps: 0 }
    }

    /// An evaluator for the expressions of one statement.
    pub(super) fn of<'t>(&mut self, statement: &'t str) -> Evaluator<'_, 't> {
        Evaluator { context: self, text: statement, depth: 0, operators: 0 }
    }

    /// Fails, at `at`, if there is no room for so many more steps.
    pub(super) fn afford<'t>(&self, steps: u64, at: &'t str) -> Checked<'t, ()> {
        let most = self.limits.max_loop_steps;
        if self.steps.saturating_add(steps) <= most {
            return Ok(());
        }
        let too_many = exceeded("steps in loops and calls", most, "Limits::max_loop_steps");
        Err(Fault::at(at.trim_ascii(), too_many))
    }

    #[inline]
    pub(super) fn spend<'t>(&mut self, steps: u64, at: &'t str) -> Checked<'t, ()> {
        self.afford(steps, at)?;
        self.steps = self.steps.saturating_add(steps);
        Ok(())
    }

    /// Fails, at `at`, if `depth` levels of `what` are too many.
    pub(super) fn limit_depth<'t>(&self, depth: usize, what: &str, at: &'t str) -> Checked<'t, ()> {
        if depth <= self.limits.max_depth {
            return Ok(());
        }
        let what = format!("levels of {what}");
        Err(Fault::at(at, exceeded(&what, self.limits.max_depth, "Limits::max_depth")))
    }

    pub(super) fn advise<'t>(&self, fault: Fault<'t>) -> Fault<'t> {
        self.names.advise(fault, &self.guesser)
    }
}

pub(super) struct Evaluator<'c, 't> {
    context: &'c mut Context,
    /// The statement that the spans refer to.
    text: &'t str,
    /// The brackets and calls around the expression, which the stack grows with.
    depth: usize,
    /// The chains of operators around it, those of the callers included.
    operators: usize,
}

impl<'t> Evaluator<'_, 't> {
    fn text_of(&self, expr: &Expr) -> &'t str {
        expr.span.of(self.text)
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Checked<'t, Value> {
        match &expr.kind {
            Kind::Name => self.named(self.text_of(expr)),
            Kind::Literal(value) => Ok(value.clone()),
            Kind::Segment(segment) => Ok(Value::Tile([self.term(segment)?].into())),
            Kind::Brackets(inner) => self.nested(|this| this.one_or_tuple(inner)),
            Kind::Call(name, arguments) => self.nested(|this| this.call(expr, *name, arguments)),
            Kind::IdTile(parts, restriction) => {
                self.nested(|this| this.id_tile(expr, parts, *restriction))
            }
            Kind::Fields(base, fields) => {
                let base = self.value(base)?;
                fields.iter().try_fold(base, |value, field| self.field(value, field.of(self.text)))
            }
            Kind::Negate(operand) => {
                let number = self.number(operand)?;
                Ok(Value::Number(Number { value: number.value.wrapping_neg(), ..number }))
            }
            Kind::Not(condition) => Ok(Value::from(!self.holds(condition)?)),
            Kind::Chain(first, others) => {
                if self.operators == DEEPEST_OPERATORS {
                    return Err(too_intricate("operators", DEEPEST_OPERATORS, self.text_of(expr)));
                }
                self.operators += 1;
                let value = self.chain(first, others);
                self.operators -= 1;
                value
            }
            Kind::Choice(cases, otherwise) => {
                for (condition, value) in cases {
                    if self.holds(condition)? {
                        return self.value(value);
                    }
                }
                self.value(otherwise)
            }
        }
    }

    fn nested(&mut self, work: impl FnOnce(&mut Self) -> Checked<'t, Value>) -> Checked<'t, Value> {
        self.depth += 1;
        let value = work(self);
        self.depth -= 1;
        value
    }

    fn named(&self, name: &'t str) -> Checked<'t, Value> {
        match (self.context.names.get(name), name) {
            (Some(Meaning::Value(value)), _) => Ok(value.clone()),
            (None, "true" | "false") => Ok(Value::from(name == "true")),
            (meaning, _) => Err(misnamed(name, meaning, "a value")),
        }
    }

    /// The error for an expression whose value is not of the `wanted` sort.
    fn mismatch(&self, expr: &Expr, value: &Value, wanted: &str) -> Fault<'t> {
        let text = self.text_of(expr);
        let code =
            if matches!(expr.kind, Kind::Name) { codes::UNKNOWN_NAME } else { codes::SYNTAX };
        Fault::new(text, code, format!("`{}` is {}, not {wanted}", shorten(text), value.sort()))
    }

    pub(super) fn one_or_tuple(&mut self, exprs: &[Expr]) -> Checked<'t, Value> {
        if let [only] = exprs {
            return self.value(only);
        }
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            match self.value(expr)? {
                list @ Value::List(_) => return Err(self.mismatch(expr, &list, "a single value")),
                value => values.push(value),
            }
        }
        Ok(Value::tuple(values))
    }

    /// As [`one_or_tuple`](Self::one_or_tuple), for a value that gets a name. Through names, tuples
    /// could nest without end.
    pub(super) fn value_for_name(&mut self, exprs: &[Expr]) -> Checked<'t, Value> {
        let value = self.one_or_tuple(exprs)?;
        self.context.limit_depth(value.depth(), "tuples", self.text_of(&exprs[0]))?;
        Ok(value)
    }

    /// One value for each expression. A list among them stands for its [items](Value::items).
    pub(super) fn values(&mut self, exprs: &[Expr]) -> Checked<'t, Vec<Value>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn number(&mut self, expr: &Expr) -> Checked<'t, Number> {
        match self.value(expr)? {
            Value::Number(number) => Ok(number),
            other => Err(self.mismatch(expr, &other, "a number")),
        }
    }

    pub(super) fn holds(&mut self, condition: &Expr) -> Checked<'t, bool> {
        match self.value(condition)? {
            Value::Number(number) => Ok(number.value != 0),
            other => Err(self.mismatch(condition, &other, "a condition")),
        }
    }

    pub(super) fn id(&mut self, expr: &Expr) -> Checked<'t, u32> {
        match self.value(expr)? {
            Value::Number(number) => number.id().ok_or_else(|| {
                let message = format!("an id is written in hex, but {} is decimal", number.value);
                Fault::new(self.text_of(expr), codes::SYNTAX, message)
                    .with_help("an id is `0x` and one to eight hex digits")
            }),
            other => Err(self.mismatch(expr, &other, "an id")),
        }
    }

    fn field(&mut self, base: Value, field: &'t str) -> Checked<'t, Value> {
        match (base, field) {
            (Value::Network(network), _) => self.attribute(network, field),
            (Value::Tile(terms), _) => self.modified(&terms, field),
            (Value::IdTile(tile), "symmetries") => Ok(Value::Symmetry(tile.symmetries())),
            (other, _) => {
                let message = format!("{other} is {}, which has no `{field}`", other.sort());
                Err(Fault::new(field, codes::SYNTAX, message))
            }
        }
    }

    fn attribute(&self, network: Network, name: &'t str) -> Checked<'t, Value> {
        let names = &self.context.names;
        let is_so = match name {
            "symmetrical" => network.kind() == NetworkKind::Symmetrical,
            "asymmetrical" => network.kind() == NetworkKind::Asymmetrical,
            "avenuelike" => network.kind() == NetworkKind::AvenueLike,
            "handed" => network.is_handed(),
            _ => {
                return names.attribute(network, name).cloned().ok_or_else(|| {
                    let help =
                        match self.context.guesser.guess(name, names.attribute_names(network)) {
                            Some(meant) => format!("did you mean `{meant}`?"),
                            None => format!(
                                "add `{name}=…` to its `network` line, or ask `… has {name}` first"
                            ),
                        };
                    let message = format!("{network} has no attribute `{name}`");
                    Fault::new(name, codes::UNKNOWN_NAME, message).with_help(help)
                });
            }
        };
        Ok(is_so.into())
    }

    /// The arguments of a call, at `at`, of a function or a group.
    pub(super) fn arguments(
        &mut self,
        at: &'t str,
        head: &Head,
        arguments: &[Expr],
    ) -> Checked<'t, Vec<Value>> {
        let callee = &head.callee;
        if arguments.len() != callee.parameters.len() {
            let signature = format!("{}({})", callee.name, callee.parameters.join(", "));
            let count = arguments.len();
            let plural = if count == 1 { "" } else { "s" };
            let message = format!("`{signature}` is called with {count} value{plural}");
            return Err(Fault::new(at, codes::SYNTAX, message));
        }
        arguments
            .iter()
            .map(|argument| self.value_for_name(std::slice::from_ref(argument)))
            .collect()
    }

    fn call(&mut self, call: &Expr, name: Span, arguments: &[Expr]) -> Checked<'t, Value> {
        let at = self.text_of(call);
        let name = name.of(self.text);
        let function = match self.context.names.get(name) {
            Some(Meaning::Function(function)) => function.clone(),
            other => return Err(misnamed(name, other, "a function")),
        };
        self.context.limit_depth(self.depth, "calls and brackets", at)?;
        self.context.spend(function.head.steps, at)?;
        let arguments = self.arguments(at, &function.head, arguments)?;

        let outer = self.context.names.enter(&function.head, &arguments);
        let mut inner = Evaluator {
            context: self.context,
            text: &function.text,
            depth: self.depth,
            operators: self.operators,
        };
        let result = inner.value(&function.body).map_err(|fault| {
            // The fault lies in another statement, so it is moved to the call.
            let found = self.context.advise(fault).diagnostic;
            let values = name_values(&function.head.callee.parameters, &arguments);
            let message = format!("{}, in {name}({values}) of {}", found.message(), function.place);
            let help = found.help().unwrap_or("the values of the call do not fit the function");
            let moved = reworded(&found, message).with_help(help);
            Fault::at(at, moved)
        });
        self.context.names.leave(outer);
        result
    }
}

/// The error for a name that means nothing, or something other than what is `wanted`.
pub(super) fn misnamed<'t>(name: &'t str, meaning: Option<&Meaning>, wanted: &str) -> Fault<'t> {
    let message = match meaning {
        Some(other) => format!("`{name}` is {}, not {wanted}", other.sort()),
        None => format!("`{name}` is not declared"),
    };
    Fault::new(name, codes::UNKNOWN_NAME, message)
}
