//! Cutting the text into rules.

use mapwright_source::__support::span_of;
use mapwright_source::Diagnostic;
use nom::Parser;
use nom::bytes::complete::tag;
use nom::sequence::terminated;

use super::hints::{self, Names, looks_like_a_head};
use super::tokens::{Cursor, LINE_ENDS, blanks, rule_name};
use super::{Name, Rule, Script, alternatives};
use crate::codes;
use crate::host::Host;
use crate::limits::Limits;
use crate::mode::Mode;
use crate::report::{Report, Span};

const HEAD_FORM: &str = "a rule starts with `<name> =>` or `$name =>`; a name has ASCII letters, \
                         digits and `_`, and between `<` and `>` also `-`";

/// A rule whose right side is yet to be read.
struct Head {
    name: Name,
    body: Span,
}

/// The rules, in order. One that has an error is left without alternatives.
pub(crate) fn parse(host: &Host, limits: &Limits, report: &mut Report) -> Script {
    let written = report.source.text();
    let text = &without_comments(written);
    let is_invisible = |letter: char| letter.is_control() && !letter.is_whitespace();
    if let Some(found) = text.matches(is_invisible).next() {
        let message = format!("the grammar holds the control character {found:?}");
        report.add(span_of(text, found), Diagnostic::warning(codes::CONTROL_CHARACTER, message));
    }
    let mut mode = Mode::default();
    let heads = heads(text, &mut mode, report);
    let own_names = heads.iter().map(|head| &text[head.name.span.clone()]);
    let names: Names = own_names.chain(host.values.keys().map(String::as_str)).collect();
    // A line that starts with a pasted tag is lost as a comment.
    for line in written.split(LINE_ENDS) {
        if let Some(hint) = hints::tracery_tag(line.trim_start(), &names) {
            report.add(span_of(written, hint.at), *hint.diagnostic);
        }
    }
    let mut rules = Vec::new();
    for Head { name, body } in heads {
        let cursor = Cursor { rest: &text[body], text };
        let alternatives =
            alternatives::parse(cursor, &names, limits, report).unwrap_or_else(|fault| {
                report.add(span_of(text, fault.at), *fault.diagnostic);
                Vec::new()
            });
        rules.push(Rule { name, alternatives });
    }
    Script { rules, mode }
}

fn heads(text: &str, mode: &mut Mode, report: &mut Report) -> Vec<Head> {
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
        } else if visible == "@verbatim" {
            mode.is_verbatim = true;
        } else if visible == "@draws-by-rule" {
            mode.draws_by_rule = true;
        } else if !visible.is_empty() && !has_stray_text {
            has_stray_text = true;
            let error =
                Diagnostic::error(codes::TEXT_BEFORE_RULE, "there is text before the first rule");
            let help = match visible.chars().next() {
                Some('@') => {
                    "the switches are `@verbatim` and `@draws-by-rule`, each on its own line"
                }
                _ if text.contains("\":") && !text.contains("=>") => {
                    "a Tracery grammar is JSON, with nothing before its `{` or after its `}`"
                }
                _ => HEAD_FORM,
            };
            report.add(span_of(text, visible), error.with_help(help));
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
