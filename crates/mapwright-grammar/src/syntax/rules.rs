//! Cutting the text into rules.

use mapwright_source::__support::span_of;
use mapwright_source::Diagnostic;
use nom::Parser;
use nom::bytes::complete::tag;
use nom::sequence::terminated;

use super::tokens::{Cursor, LINE_ENDS, blanks, rule_name};
use super::{Name, Rule, alternatives};
use crate::codes;
use crate::limits::Limits;
use crate::report::{Report, Span};

const HEAD_FORM: &str = "a rule starts with `<name> =>` or `$name =>`; a name has ASCII letters, \
                         digits and `_`, and between `<` and `>` also `-`";

/// A rule whose right side is yet to be read.
struct Head {
    name: Name,
    body: Span,
}

/// The rules of `text`, in order. One that has an error is left without alternatives.
pub(crate) fn parse(text: &str, limits: &Limits, report: &mut Report) -> Vec<Rule> {
    let text = &without_comments(text);
    let is_invisible = |letter: char| letter.is_control() && !letter.is_whitespace();
    if let Some(found) = text.matches(is_invisible).next() {
        let message = format!("the grammar holds the control character {found:?}");
        report.add(span_of(text, found), Diagnostic::warning(codes::CONTROL_CHARACTER, message));
    }
    let mut rules = Vec::new();
    for Head { name, body } in heads(text, report) {
        let cursor = Cursor { rest: &text[body], text };
        let alternatives = alternatives::parse(cursor, limits, report).unwrap_or_else(|fault| {
            report.add(span_of(text, fault.at), *fault.diagnostic);
            Vec::new()
        });
        rules.push(Rule { name, alternatives });
    }
    rules
}

fn heads(text: &str, report: &mut Report) -> Vec<Head> {
    let mut heads: Vec<Head> = Vec::new();
    let mut has_stray_text = false;
    for line in text.split_inclusive(LINE_ENDS) {
        let visible = line.trim();
        let line_end = span_of(text, line).end;
        if let Ok((rest, name)) = terminated(rule_name, (blanks, tag("=>"))).parse(visible) {
            let name = Name { text: name.into(), span: span_of(text, name) };
            heads.push(Head { name, body: span_of(text, rest).start..line_end });
        } else if let Some(Head { name, body }) = heads.last_mut() {
            body.end = line_end;
            if looks_like_a_head(visible) {
                let message = format!("this line starts no rule, so it is text of {}", name.text);
                let warning = Diagnostic::warning(codes::NOT_A_RULE, message).with_help(HEAD_FORM);
                report.add(span_of(text, visible), warning);
            }
        } else if !visible.is_empty() && !has_stray_text {
            has_stray_text = true;
            let error =
                Diagnostic::error(codes::TEXT_BEFORE_RULE, "there is text before the first rule");
            report.add(span_of(text, visible), error.with_help(HEAD_FORM));
        }
    }
    heads
}

/// Comment lines become spaces, byte for byte, so that offsets stay true.
fn without_comments(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for line in text.split_inclusive(LINE_ENDS) {
        let is_comment = line.trim_start().starts_with('#');
        let hidden = if is_comment { line.trim_end_matches(LINE_ENDS).len() } else { 0 };
        clean.extend(std::iter::repeat_n(' ', hidden));
        clean.push_str(&line[hidden..]);
    }
    clean
}

/// Whether the line is `word => …`, `<two words> => …` or `<name> -> …`.
fn looks_like_a_head(line: &str) -> bool {
    let wrong_arrow = rule_name(line).is_ok_and(|(_, name)| {
        let rest = line[name.len()..].trim_start();
        ["->", "::=", ":=", "=", "⇒", "→"].iter().any(|arrow| rest.starts_with(arrow))
    });
    let wrong_name = line.split_once("=>").is_some_and(|(name, _)| {
        let name = name.trim_end();
        let bracketed = name.rfind('<') == Some(0) && name.ends_with('>');
        !name.ends_with(['\\', '\'']) && (bracketed || !name.contains(char::is_whitespace))
    });
    wrong_arrow || wrong_name
}
