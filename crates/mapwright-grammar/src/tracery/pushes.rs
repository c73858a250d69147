//! Finding the pushes that a one-time rule can stand for.
//!
//! A one-time rule has one value in an expansion. So does a pushed symbol, if all its pushes lie in
//! one rule, one at most in each alternative, and that rule fires at most once. In
//! `"origin": "#[hero:#name#]story#"`, `#hero#` can thus become `$hero`.
//!
//! A symbol that also has rules of its own gives those before the push and after the pop. It can be
//! replaced only if it is pushed in every alternative of `origin`, and used only while it is.
//!
//! What cannot be said is a symbol that changes: `[count:1]#line#[count:2]#line#`.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_source::__support::past_limit;
use mapwright_source::Diagnostic;

use crate::codes;
use crate::mode::Mode;
use crate::report::{Span, bare};
use crate::syntax::{Name, Piece, Rule, Term};

pub(super) type Rules<'a> = BTreeMap<&'a str, &'a Rule>;

/// All the pushes of one symbol.
pub(super) struct Pushed<'a> {
    /// The rule that holds them.
    pub holder: &'a Rule,
    /// What is pushed, by the number of the holder's alternative.
    pub options: BTreeMap<usize, &'a [Vec<Piece>]>,
    span: &'a Span,
}

pub(super) struct Refusal {
    pub span: Span,
    pub diagnostic: Box<Diagnostic>,
}

/// What an alternative does with symbols.
#[derive(Clone, Copy)]
enum Event<'a> {
    Use(&'a str),
    /// It follows the uses in its options, which number `uses`.
    Push {
        name: &'a Name,
        options: &'a [Vec<Piece>],
        uses: usize,
    },
    Pop(&'a str),
}

fn add_events<'a>(pieces: &'a [Piece], events: &mut Vec<Event<'a>>) {
    for piece in pieces {
        match piece {
            Piece::Text(_) => {}
            Piece::Reference(name) | Piece::Unrepeated(name) => events.push(Event::Use(&name.text)),
            Piece::Expression(expression) => {
                if let Some((Term::Operand { name, .. }, _)) = expression.terms.first() {
                    events.push(Event::Use(name));
                }
            }
            Piece::Push { name, options } => {
                let before = events.len();
                for option in options {
                    add_events(option, events);
                }
                events.push(Event::Push { name, options, uses: events.len() - before });
            }
            Piece::Pop(name) => events.push(Event::Pop(&name.text)),
            Piece::Discard(pieces) => add_events(pieces, events),
        }
    }
}

pub(super) fn find<'a>(
    rules: &Rules<'a>,
    max_steps: u64,
) -> Result<BTreeMap<&'a str, Pushed<'a>>, Refusal> {
    let mut survey = Survey { events: BTreeMap::new(), steps_left: max_steps };
    let mut pushed: BTreeMap<&str, Pushed> = BTreeMap::new();
    for (&rule_name, &holder) in rules {
        for (number, alternative) in holder.alternatives.iter().enumerate() {
            let mut events = Vec::new();
            add_events(&alternative.pieces, &mut events);
            for &event in &events {
                let Event::Push { name, options, .. } = event else { continue };
                let first = || Pushed { holder, options: BTreeMap::new(), span: &name.span };
                let known = pushed.entry(&name.text).or_insert_with(first);
                if known.holder.name.text != rule_name
                    || known.options.insert(number, options).is_some()
                {
                    return Err(refuse(&name.text, &name.span, "is pushed in more than one place"));
                }
            }
            survey.events.entry(rule_name).or_default().push(events);
        }
    }
    let origin = Mode::TRACERY.usual_start();
    for (&name, pushes) in &pushed {
        let holder = pushes.holder.name.text.as_str();
        let firings = survey.most_firings(holder, pushes.span)?;
        if firings.get(origin).is_none_or(|&most| most > 1) {
            return Err(refuse(name, pushes.span, "may be pushed more than once in an expansion"));
        }
        if rules.contains_key(name)
            && (holder != origin || !survey.hides_own_rules(name, pushes.span)?)
        {
            return Err(refuse(name, pushes.span, "may give its own rules or what is pushed"));
        }
    }
    Ok(pushed)
}

fn refuse(name: &str, span: &Span, reason: &str) -> Refusal {
    let message = format!("#{}# {reason}, which a one-time rule cannot say", bare(name));
    let error = Diagnostic::error(codes::CANNOT_CONVERT, message)
        .with_help("push each value under a name of its own, or run the JSON as it is");
    Refusal { span: span.clone(), diagnostic: Box::new(error) }
}

struct Survey<'a> {
    /// Of each alternative of each rule.
    events: BTreeMap<&'a str, Vec<Vec<Event<'a>>>>,
    steps_left: u64,
}

impl<'a> Survey<'a> {
    /// How often one firing of each rule can fire `target`: 0, 1, or 2 for more than once.
    fn most_firings(
        &mut self,
        target: &str,
        span: &Span,
    ) -> Result<BTreeMap<&'a str, usize>, Refusal> {
        let mut most: BTreeMap<&str, usize> = self.events.keys().map(|&rule| (rule, 0)).collect();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (&rule, alternatives) in &self.events {
                let steps: usize = alternatives.iter().map(|events| events.len() + 1).sum();
                self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or_else(|| {
                    let error =
                        past_limit("Limits::max_steps", "the pushes take too long to follow");
                    Refusal { span: span.clone(), diagnostic: Box::new(error) }
                })?;
                let of_event = |event: &Event| match event {
                    Event::Use(name) => most.get(name).copied().unwrap_or(0),
                    Event::Push { .. } | Event::Pop(_) => 0,
                };
                let within = alternatives.iter().map(|events| events.iter().map(of_event).sum());
                let count = (within.max().unwrap_or(0) + usize::from(rule == target)).min(2);
                has_grown |= most.insert(rule, count) != Some(count);
            }
        }
        Ok(most)
    }

    /// Whether every use of `symbol`, but those written in its own push, gives what is pushed.
    fn hides_own_rules(&mut self, symbol: &str, span: &Span) -> Result<bool, Refusal> {
        let firings = self.most_firings(symbol, span)?;
        let leads_to_it: BTreeSet<&str> =
            firings.iter().filter(|&(_, &most)| most > 0).map(|(&rule, _)| rule).collect();
        let is_its_pop = |event: &Event| matches!(event, Event::Pop(name) if *name == symbol);
        let may_use_it =
            |event: &Event| matches!(event, Event::Use(name) if leads_to_it.contains(name));
        let origin = Mode::TRACERY.usual_start();
        let mut others = self.events.iter().filter(|&(&rule, _)| rule != origin);
        if firings[symbol] > 1 || others.any(|(_, rule)| rule.iter().flatten().any(is_its_pop)) {
            return Ok(false);
        }
        Ok(self.events[origin].iter().all(|events| {
            let push = events.iter().enumerate().find_map(|(at, event)| match event {
                Event::Push { name, uses, .. } if name.text == symbol => Some((at - uses, at)),
                _ => None,
            });
            let Some((value_start, push)) = push else { return false };
            let is_direct = |event: &&Event| matches!(event, Event::Use(name) if *name == symbol);
            let in_value = events[value_start..push].iter().filter(|event| !is_direct(event));
            let after_pop = events[push..].iter().skip_while(|event| !is_its_pop(event));
            !events[..value_start].iter().chain(in_value).chain(after_pop).any(may_use_it)
        }))
    }
}
