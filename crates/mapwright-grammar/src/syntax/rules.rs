//! Cutting the text into rules.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::sequence::terminated;

use super::tokens::{Cursor, LINE_ENDS, blanks, rule_name};
use super::{Name, Rule, Span, alternatives};
use crate::Limits;
use crate::findings::{Fault, Findings};

const HEAD_FORM: &str = "a rule starts with `<name> =>` or `$name =>`; a name has ASCII letters, \
                         digits and `_`, and between `<` and `>` also `-`";

/// The rules of `text`, in order. One that has an error is left without alternatives.
pub(crate) fn parse(text: &str, limits: &Limits, findings: &mut Findings) -> Vec<Rule> {
    let text = without_comments(text);
    if let Some((at, found)) =
        text.match_indices(|c: char| c.is_control() && !c.is_whitespace()).next()
    {
        let message = format!("the grammar holds the control character {found:?}");
        findings.warn(|| Fault::new(at..at + found.len(), "control-character", message));
    }
    let mut heads: Vec<(Name, Span)> = Vec::new();
    let mut stray_text_seen = false;
    let mut offset = 0;
    for line in text.split_inclusive(LINE_ENDS) {
        let start = offset + line.len() - line.trim_start().len();
        let visible = line.trim();
        let span = start..start + visible.len();
        offset += line.len();
        if let Ok((rest, name)) = terminated(rule_name, (blanks, tag("=>"))).parse(visible) {
            let name = Name { text: name.into(), span: start..start + name.len() };
            heads.push((name, span.end - rest.len()..offset));
        } else if let Some((name, body)) = heads.last_mut() {
            body.end = offset;
            if looks_like_a_head(visible) {
                let message = format!("this line starts no rule, so it is text of {}", name.text);
                findings.warn(|| Fault::new(span, "not-a-rule", message).help(HEAD_FORM));
            }
        } else if !visible.is_empty() && !std::mem::replace(&mut stray_text_seen, true) {
            let message = "there is text before the first rule";
            findings.error(|| Fault::new(span, "text-before-rule", message).help(HEAD_FORM));
        }
    }
    let read_body = |(name, body): (Name, Span)| {
        let cursor = Cursor::new(&text[body.clone()], body.start);
        let alternatives = alternatives::parse(cursor, limits, findings).unwrap_or_else(|fault| {
            findings.error(|| fault);
            Vec::new()
        });
        Rule { name, alternatives }
    };
    heads.into_iter().map(read_body).collect()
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
