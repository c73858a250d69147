//! The language between backticks, read into postfix terms.
//!
//! `a ? b : c` becomes `a SkipUnless(2) b Skip(1) c`, so the side that is not needed is never run.

use mapwright_source::__support::{Fault, is_curly_quote, past_limit};
use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;

use super::tokens::{Cursor, any_reference, blanks, escaped, word};
use super::{Step, Term};
use crate::builtins::TAKES_LIST;
use crate::codes;
use crate::number::decimal;
use crate::operators::Operator;
use crate::report::Span;
use crate::value::Value;

#[derive(Clone, Copy)]
enum Infix {
    /// `||` or `&&`, with the truth of a left side that settles the result.
    Lazy(bool),
    Eager(Operator),
}

/// Each operator with how tightly it binds. `<=` comes before `<`, which would match it too.
const INFIXES: [(&str, u8, Infix); 13] = [
    ("||", 1, Infix::Lazy(true)),
    ("&&", 2, Infix::Lazy(false)),
    ("==", 3, Infix::Eager(Operator::Equal)),
    ("!=", 3, Infix::Eager(Operator::Unequal)),
    ("<=", 4, Infix::Eager(Operator::AtMost)),
    ("<", 4, Infix::Eager(Operator::Less)),
    (">=", 4, Infix::Eager(Operator::AtLeast)),
    (">", 4, Infix::Eager(Operator::Greater)),
    ("+", 5, Infix::Eager(Operator::Add)),
    ("-", 5, Infix::Eager(Operator::Subtract)),
    ("*", 6, Infix::Eager(Operator::Multiply)),
    ("/", 6, Infix::Eager(Operator::Divide)),
    ("%", 6, Infix::Eager(Operator::Remainder)),
];

pub(super) fn parse(cursor: Cursor<'_>, max_nesting: u32) -> Read<'_, Vec<(Term, Span)>> {
    let mut reader = Reader { cursor, terms: Vec::new(), nesting: 0, max_nesting, skippable: 0 };
    reader.conditional()?;
    reader.cursor.take(blanks);
    match reader.cursor.peek() {
        None => Ok(reader.terms),
        Some(_) => Err(reader.unexpected("an operator or the closing backtick")),
    }
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    terms: Vec<(Term, Span)>,
    nesting: u32,
    max_nesting: u32,
    /// How many enclosing operators may skip the current place.
    skippable: u32,
}

type Read<'a, T = ()> = Result<T, Fault<'a>>;

impl<'a> Reader<'a> {
    fn conditional(&mut self) -> Read<'a> {
        self.binary(1)?;
        let Some(span) = self.symbol("?") else { return Ok(()) };
        let branch = |reader: &mut Self| reader.nested(Self::conditional);
        self.skipped_by(Step::SkipUnless, &span, branch, 1)?;
        self.expect(":")?;
        self.skipped_by(Step::Skip, &span, branch, 0)
    }

    fn binary(&mut self, loosest: u8) -> Read<'a> {
        self.unary()?;
        loop {
            let mut allowed = INFIXES.iter().filter(|&&(_, binding, _)| binding >= loosest);
            let found = allowed.find_map(|&(text, binding, infix)| {
                self.symbol(text).map(|span| (span, binding, infix))
            });
            let Some((span, binding, infix)) = found else { return Ok(()) };
            let right = |reader: &mut Self| reader.binary(binding + 1);
            let last = match infix {
                Infix::Eager(operator) => {
                    right(self)?;
                    Step::Binary(operator)
                }
                Infix::Lazy(truth) => {
                    self.skipped_by(|terms| Step::Settle(truth, terms), &span, right, 1)?;
                    Step::Truth
                }
            };
            self.terms.push((Term::Step(last), span));
        }
    }

    /// Reads `part` behind a step that can pass over it and `beyond` terms more.
    fn skipped_by(
        &mut self,
        skip: impl Fn(usize) -> Step,
        span: &Span,
        part: impl FnOnce(&mut Self) -> Read<'a>,
        beyond: usize,
    ) -> Read<'a> {
        let at = self.terms.len();
        self.terms.push((Term::Step(skip(0)), span.clone()));
        self.skippable += 1;
        part(self)?;
        self.skippable -= 1;
        self.terms[at].0 = Term::Step(skip(self.terms.len() - at - 1 + beyond));
        Ok(())
    }

    fn unary(&mut self) -> Read<'a> {
        for (text, step) in [("-", Step::Negate), ("!", Step::Not)] {
            if let Some(span) = self.symbol(text) {
                self.nested(Self::unary)?;
                self.terms.push((Term::Step(step), span));
                return Ok(());
            }
        }
        if self.symbol("(").is_some() {
            self.nested(Self::conditional)?;
            return self.expect(")");
        }
        self.operand()
    }

    fn operand(&mut self) -> Read<'a> {
        self.cursor.take(blanks);
        let start = self.cursor.offset();
        let exponent = (one_of("eE"), opt(one_of("+-")), digit1);
        let number = recognize((decimal, opt(exponent))).map_res(str::parse);
        let dotted = recognize((word, many0_count((char('.'), word))));
        let term = if let Some(number) = self.cursor.take(number) {
            Term::Constant(Value::Number(number))
        } else if let Some(reference) = self.cursor.take(any_reference) {
            Term::Operand {
                name: reference.name.into(),
                certain: self.skippable == 0,
                is_unrepeated: reference.is_unrepeated,
            }
        } else if let Some(name) = self.cursor.take(dotted) {
            self.named(name)?
        } else if self.cursor.peek() == Some('"') {
            Term::Constant(Value::Text(self.string()?))
        } else {
            return Err(self.unexpected("a number, a string, a rule or a function"));
        };
        self.terms.push((term, start..self.cursor.offset()));
        Ok(())
    }

    fn named(&mut self, name: &'a str) -> Read<'a, Term> {
        if name == "Math.PI" {
            return Ok(Term::Constant(Value::Number(std::f64::consts::PI)));
        } else if self.symbol("(").is_none() {
            return Err(Fault::new(
                name,
                codes::BAD_EXPRESSION,
                format!("`{name}` is not a value"),
            )
            .with_help(format!("write \"{name}\" for a string, ${name} or <{name}> for a rule")));
        }
        let arguments = if name == TAKES_LIST {
            self.expect("[")?;
            let entries = self.list("]")?;
            self.expect(")")?;
            entries
        } else {
            self.list(")")?
        };
        Ok(Term::Call { name: name.into(), arguments })
    }

    fn list(&mut self, close: &str) -> Read<'a, usize> {
        let mut entries = 0;
        while self.symbol(close).is_none() {
            if entries > 0 && self.symbol(",").is_none() {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
            self.nested(Self::conditional)?;
            entries += 1;
        }
        Ok(entries)
    }

    fn string(&mut self) -> Read<'a, String> {
        let start = self.cursor.offset();
        self.cursor.take_char();
        let mut text = String::new();
        loop {
            match self.cursor.take_char() {
                Some('"') => return Ok(text),
                Some('\\') => text.extend(self.cursor.take_char().map(escaped)),
                Some(blank) if blank.is_whitespace() => {
                    self.cursor.take(blanks);
                    text.push(' ');
                }
                Some(letter) => text.push(letter),
                None => {
                    let quote = &self.cursor.text[start..=start];
                    return Err(if text.contains(['“', '”']) {
                        let message = "this string is closed by a curly quote, not `\"`";
                        Fault::new(quote, codes::CURLY_QUOTE, message)
                    } else {
                        Fault::new(quote, codes::BAD_EXPRESSION, "this string is never closed")
                    });
                }
            }
        }
    }

    fn nested(&mut self, part: fn(&mut Self) -> Read<'a>) -> Read<'a> {
        if self.nesting == self.max_nesting {
            // Every symbol that opens a level is one byte long.
            let opener = self.cursor.since(self.cursor.offset() - 1);
            let message = format!("this expression nests deeper than {}", self.max_nesting);
            return Err(Fault::at(opener, past_limit("Limits::max_nesting", message)));
        }
        self.nesting += 1;
        part(self)?;
        self.nesting -= 1;
        Ok(())
    }

    fn symbol(&mut self, text: &str) -> Option<Span> {
        self.cursor.take(blanks);
        let start = self.cursor.offset();
        self.cursor.take(tag(text)).map(|_| start..start + text.len())
    }

    fn expect(&mut self, text: &str) -> Read<'a> {
        self.symbol(text).map(drop).ok_or_else(|| self.unexpected(&format!("`{text}`")))
    }

    fn unexpected(&self, wanted: &str) -> Fault<'a> {
        let fault = Fault::expected(
            self.cursor.rest,
            codes::BAD_EXPRESSION,
            wanted,
            "the expression's end",
        );
        match self.cursor.peek() {
            Some(quote) if is_curly_quote(quote) => {
                Fault::new(fault.at, codes::CURLY_QUOTE, format!("`{quote}` is a curly quote"))
                    .with_help("a string goes in straight double quotes (\")")
            }
            Some('\'') => fault.with_help("a string goes in double quotes"),
            Some('[') => fault.with_help(format!("only {TAKES_LIST} takes a list")),
            Some('=') => fault.with_help("`==` compares; nothing assigns"),
            _ => fault,
        }
    }
}
