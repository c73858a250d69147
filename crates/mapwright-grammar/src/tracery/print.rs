//! Writing pieces in our own notation, so that they read back the same.

use crate::syntax::{Piece, Term};

/// An alternative without its actions. `spell` gives the reference that stands for a symbol.
pub(super) fn alternative(pieces: &[Piece], spell: &dyn Fn(&str) -> String) -> String {
    let is_shown =
        |piece: &&Piece| !matches!(piece, Piece::Push { .. } | Piece::Pop(_) | Piece::Discard(_));
    let shown: Vec<&Piece> = pieces.iter().filter(is_shown).collect();
    let mut written = String::new();
    for (index, piece) in shown.iter().enumerate() {
        let next = shown.get(index + 1);
        match piece {
            Piece::Text(text) => add_text(text, next.is_none(), &mut written),
            Piece::Reference(name) => {
                let reference = spell(&name.text);
                let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
                let would_run_on =
                    matches!(next, Some(Piece::Text(text)) if text.starts_with(is_in_name));
                if reference.starts_with('$') && would_run_on {
                    written += &format!("<{reference}>");
                } else {
                    written += &reference;
                }
            }
            Piece::Expression(expression) => {
                written +=
                    &format!("`{}`", calls(expression.terms.iter().map(|(term, _)| term), spell));
            }
            _ => {}
        }
    }
    if written.is_empty() { "''".into() } else { written }
}

fn add_text(text: &str, is_last: bool, written: &mut String) {
    for (at, letter) in text.char_indices() {
        let is_word_start = written.is_empty() || written.ends_with(char::is_whitespace);
        let needs_escape = match letter {
            '\\' | '|' | '`' | '<' | '$' | '[' | '#' => true,
            '\'' | '‘' => is_word_start,
            ' ' => is_word_start || (is_last && at + 1 == text.len()),
            // `=>` after a word would look like the start of a rule.
            '>' => written.ends_with('='),
            _ => letter.is_whitespace(),
        };
        match letter {
            '\n' => written.push_str("\\n"),
            // Our notation has no way to write one, and a line feed ends the line as well.
            '\r' if text[at + 1..].starts_with('\n') => {}
            '\r' => written.push_str("\\n"),
            _ if needs_escape => written.extend(['\\', letter]),
            _ => written.push(letter),
        }
    }
}

/// A symbol with its modifiers, as nested calls.
fn calls<'a>(terms: impl Iterator<Item = &'a Term>, spell: &dyn Fn(&str) -> String) -> String {
    let mut stack: Vec<String> = Vec::new();
    for term in terms {
        let written = match term {
            Term::Operand { name, .. } => spell(name),
            Term::Constant(value) => string(&value.to_string()),
            Term::Call { name, arguments } => {
                format!("{name}({})", stack.split_off(stack.len() - arguments).join(", "))
            }
            Term::Step(_) => continue,
        };
        stack.push(written);
    }
    stack.concat()
}

fn string(text: &str) -> String {
    let mut written = String::from('"');
    for letter in text.chars() {
        match letter {
            '\n' => written.push_str("\\n"),
            ' ' if !written.ends_with(' ') => written.push(letter),
            _ if letter.is_whitespace() || "\"\\".contains(letter) => {
                written.extend(['\\', letter])
            }
            _ => written.push(letter),
        }
    }
    written + "\""
}
