//! One of Tracery's rules: text, `#tags#` and `[actions]`.

use mapwright_source::__support::{past_limit, shorten};
use mapwright_source::Diagnostic;

use super::json::Text;
use crate::codes;
use crate::host::Host;
use crate::limits::Limits;
use crate::report::{Report, suggest_name};
use crate::syntax::{Expression, Name, Piece, Term, push_text};
use crate::value::Value;

/// Each modifier, and the function that does its work.
const MODIFIERS: [(&str, &str); 11] = [
    ("a", "Text.a"),
    ("capitalize", "Text.upperFirst"),
    ("capitalizeAll", "Text.capAll"),
    ("comma", "Text.comma"),
    ("ed", "Text.past"),
    ("firstS", "Text.pluralFirst"),
    ("inQuotes", "Text.quote"),
    ("lowercase", "Text.lower"),
    ("replace", "Text.replace"),
    ("s", "Text.plural"),
    ("uppercase", "Text.upper"),
];

pub(super) fn parse(rule: &Text, host: &Host, limits: &Limits, report: &mut Report) -> Vec<Piece> {
    Reader { rule, host, report, levels_left: limits.max_nesting }.pieces(&rule.text)
}

/// Every `&str` that its methods take is a slice of the rule.
struct Reader<'a, 's> {
    rule: &'a Text,
    host: &'a Host,
    report: &'a mut Report<'s>,
    levels_left: u32,
}

impl Reader<'_, '_> {
    fn pieces(&mut self, text: &str) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut rest = text;
        // After one mark without a partner the rest is text, so that no search is made twice.
        let mut is_paired = true;
        while let Some(letter) = rest.chars().next() {
            let (mark, after) = rest.split_at(letter.len_utf8());
            rest = after;
            if letter == '\\' {
                let (escaped, after) = rest.split_at(rest.ceil_char_boundary(1));
                push_text(&mut pieces, escaped);
                rest = after;
                continue;
            }
            if is_paired && matches!(letter, '#' | '[') {
                let close = if letter == '#' { '#' } else { ']' };
                if let Some((inside, after)) = split_at_mark(rest, close, false) {
                    match letter {
                        '#' => self.tag(inside, &mut pieces),
                        _ => pieces.extend(self.action(inside)),
                    }
                    rest = after;
                    continue;
                }
                is_paired = false;
                self.warn(mark, format!("this `{mark}` is never closed, so it is text"));
            }
            push_text(&mut pieces, mark);
        }
        pieces
    }

    fn warn(&mut self, at: &str, message: String) {
        let warning = Diagnostic::warning(codes::STRAY_MARK, message)
            .with_help("in JSON, two backslashes before `#`, `[` or `]` make it plain text");
        self.report.add(self.rule.place(at), warning);
    }

    /// `#[actions]symbol.modifiers#`. What the actions push lasts until the tag ends.
    fn tag(&mut self, inside: &str, pieces: &mut Vec<Piece>) {
        let mut pops = Vec::new();
        let mut call = None;
        let mut rest = inside;
        while !rest.is_empty() {
            let action = rest.strip_prefix('[').and_then(|rest| split_at_mark(rest, ']', false));
            if let Some((action, after)) = action {
                let action = self.action(action);
                if let Some(Piece::Push { name, .. }) = &action {
                    pops.push(Piece::Pop(name.clone()));
                }
                pieces.extend(action);
                rest = after;
            } else {
                let end = rest.match_indices('[').find(|&(at, _)| at > 0);
                let (text, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
                call.get_or_insert(text);
                rest = after;
            }
        }
        match call {
            Some(call) => {
                pieces.push(self.call(call));
                pieces.append(&mut pops);
            }
            None if inside.is_empty() => {
                self.warn(inside, "`##` names no symbol, so it is text".into());
                push_text(pieces, "##");
            }
            // A tag of actions alone is written for their effect, so that stays.
            None => {}
        }
    }

    /// `symbol.modifier.modifier(a,b)`.
    fn call(&mut self, call: &str) -> Piece {
        let (symbol, mut rest) = call.split_at(call.find('.').unwrap_or(call.len()));
        let name = self.name(symbol);
        if rest.is_empty() {
            return Piece::Reference(name);
        }
        let operand = Term::Operand { name: name.text, certain: true, is_unrepeated: false };
        let mut terms = vec![(operand, name.span)];
        while let Some(next) = rest.strip_prefix('.') {
            let (modifier, after) = next.split_at(next.find(['.', '(']).unwrap_or(next.len()));
            let span = self.rule.place(modifier);
            let mut arguments = 1;
            rest = after;
            if let Some((list, after)) =
                after.strip_prefix('(').and_then(|list| list.split_once(')'))
            {
                rest = after;
                for argument in list.split_terminator(',').chain(list.ends_with(',').then_some(""))
                {
                    terms.push((Term::Constant(Value::Text(argument.into())), span.clone()));
                    arguments += 1;
                }
            }
            if let Some(name) = self.function(modifier) {
                terms.push((Term::Call { name, arguments }, span));
            }
        }
        if !rest.is_empty() {
            let message = "a modifier is written `.name` or `.name(a,b)`";
            self.report.add(self.rule.place(rest), Diagnostic::error(codes::BAD_TRACERY, message));
        }
        Piece::Expression(Expression { terms, span: self.rule.place(call) })
    }

    fn function(&mut self, modifier: &str) -> Option<String> {
        if self.host.functions.contains_key(modifier) {
            return Some(modifier.into());
        } else if let Some((_, function)) = MODIFIERS.iter().find(|(name, _)| *name == modifier) {
            return Some((*function).into());
        }
        let known = MODIFIERS.map(|(name, _)| name);
        let message = format!("there is no modifier .{}", shorten(modifier));
        let error = Diagnostic::error(codes::UNKNOWN_FUNCTION, message)
            .with_help(format!("the modifiers are {}", known.join(", ")));
        let error = suggest_name(error, modifier, &known, &self.report.guesser);
        self.report.add(self.rule.place(modifier), error);
        None
    }

    fn action(&mut self, inside: &str) -> Option<Piece> {
        if self.levels_left == 0 {
            let error = past_limit("Limits::max_nesting", "the actions nest too deeply here");
            self.report.add(self.rule.place(inside), error);
            return None;
        }
        self.levels_left -= 1;
        let action = match split_at_mark(inside, ':', true) {
            Some((symbol, "POP")) => Piece::Pop(self.name(symbol)),
            Some((symbol, list)) => {
                Piece::Push { name: self.name(symbol), options: self.options(list) }
            }
            None => {
                if !inside.contains(['#', '[']) {
                    self.warn(inside, "this action does nothing, and its text is left out".into());
                }
                Piece::Discard(self.pieces(inside))
            }
        };
        self.levels_left += 1;
        Some(action)
    }

    fn options(&mut self, mut list: &str) -> Vec<Vec<Piece>> {
        let mut options = Vec::new();
        while let Some((option, rest)) = split_at_mark(list, ',', true) {
            options.push(self.pieces(option));
            list = rest;
        }
        options.push(self.pieces(list));
        options
    }

    fn name(&self, symbol: &str) -> Name {
        Name { text: format!("<{symbol}>"), span: self.rule.place(symbol) }
    }
}

/// The text before and after the first `mark` that is not escaped, within brackets or, if
/// `skips_tags`, within a tag.
fn split_at_mark(text: &str, mark: char, skips_tags: bool) -> Option<(&str, &str)> {
    let mut depth = 0_usize;
    let mut is_in_tag = false;
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        match letter {
            _ if letter == mark && depth == 0 && !is_in_tag => {
                return Some((&text[..at], &text[at + 1..]));
            }
            '\\' => drop(letters.next()),
            '[' => depth += 1,
            ']' => depth = depth.saturating_sub(1),
            '#' if skips_tags && depth == 0 => is_in_tag = !is_in_tag,
            _ => {}
        }
    }
    None
}
