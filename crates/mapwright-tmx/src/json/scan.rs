//! Finding where each value of a JSON text lies.
//!
//! `serde_json` gives the place of a value only by skipping it, so each level of nesting would
//! read a layer's cells again. This reads them once. Escapes and messages are left to `serde_json`.

use std::borrow::Cow;
use std::ops::Range;

use mapwright_source::__support::{USE_STRAIGHT_QUOTES, is_curly_quote};
use mapwright_source::{Diagnostic, Error, Location, Source};

use crate::codes;
use crate::limits::{Limits, located};
use crate::tree::json_string;

/// A key or a value. The tokens of a list or an object follow its own.
#[derive(Clone, Copy)]
struct Token {
    start: u32,
    end: u32,
    /// The index of the first token that is not inside this one.
    next: u32,
}

/// A JSON text with the places of its values.
pub(crate) struct Tape<'t> {
    text: &'t str,
    tokens: Vec<Token>,
}

/// One value of a [`Tape`].
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    tape: &'a Tape<'a>,
    index: usize,
}

enum Stop {
    Malformed,
    Limit(Error),
}

impl<'t> Tape<'t> {
    /// Every value of a file, which must be shorter than 4 GiB.
    pub(crate) fn of(source: &'t Source, limits: &Limits) -> Result<Self, Error> {
        let mut scanner = Scanner::new(source.text(), limits, usize::MAX);
        match scanner.whole() {
            Ok(()) => Ok(Self { text: source.text(), tokens: scanner.tokens }),
            Err(Stop::Limit(error)) => Err(located(error, source, scanner.at..scanner.at + 1)),
            Err(Stop::Malformed) => Err(explain(source, scanner.at)),
        }
    }

    /// Only the outermost value of `text`, and those directly inside it.
    pub(crate) fn shallow(text: &'t str, limits: &Limits) -> Option<Self> {
        let mut scanner = Scanner::new(text, limits, 1);
        scanner.whole().ok()?;
        Some(Self { text, tokens: scanner.tokens })
    }

    /// The same for a text that has been read before, and so needs no limits.
    pub(crate) fn reread(text: &'t str) -> Option<Self> {
        Self::shallow(text, &Limits::default().max_elements(usize::MAX).max_depth(usize::MAX))
    }

    pub(crate) fn root(&self) -> Json<'_> {
        Json { tape: self, index: 0 }
    }
}

/// Refuses a text that [`Tape::of`] would find too large.
pub(crate) fn check_limits(text: &str, limits: &Limits) -> Result<(), Error> {
    match Scanner::new(text, limits, 0).whole() {
        Err(Stop::Limit(error)) => Err(error),
        _ => Ok(()),
    }
}

fn explain(source: &Source, at: usize) -> Error {
    // This skips values without building them, and without recursion.
    match serde_json::from_str::<serde_core::de::IgnoredAny>(source.text()) {
        Err(cause) => syntax_error(source, &cause),
        Ok(_) => source.error(at..at + 1, codes::MALFORMED_JSON, "malformed JSON").into(),
    }
}

/// The error for a file that `serde_json` has refused, with its line marked.
pub fn syntax_error(source: &Source, cause: &serde_json::Error) -> Error {
    let line = source.text().lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
    let column = cause.column().saturating_sub(1);
    let at = Location::new(cause.line().max(1), line, column..cause.column());
    let mut problem = Diagnostic::error(codes::MALFORMED_JSON, format!("malformed JSON: {cause}"));
    if let Some(help) = help_for(source.text(), cause) {
        problem = problem.with_help(help);
    }
    problem.with_file(source.path()).with_location(at).into()
}

/// The fix for a usual slip. `serde_json` only says what it expected, such as "key must be a
/// string" after a last comma.
fn help_for(text: &str, cause: &serde_json::Error) -> Option<&'static str> {
    if cause.is_eof() {
        return Some("the file is probably cut short: restore it from a backup");
    }
    let earlier_lines = text.split_inclusive('\n').take(cause.line().saturating_sub(1));
    let offset = earlier_lines.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
    let (before, rest) = text.split_at_checked(offset)?;
    if rest.starts_with(is_curly_quote) {
        Some(USE_STRAIGHT_QUOTES)
    } else if rest.starts_with([']', '}']) && before.trim_end().ends_with(',') {
        Some("remove the comma before this bracket")
    } else if rest.starts_with("//") || rest.starts_with("/*") {
        Some("JSON has no comments: remove this one")
    } else {
        None
    }
}

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
    limits: &'a Limits,
    /// Deeper values are checked, but get no token.
    deepest_kept: usize,
    tokens: Vec<Token>,
    values: usize,
    objects: usize,
}

/// How many keys and values count as one element, so that the limit bounds their memory too.
const VALUES_PER_ELEMENT: usize = 32;

impl<'a> Scanner<'a> {
    fn new(text: &'a str, limits: &'a Limits, deepest_kept: usize) -> Self {
        Self {
            bytes: text.as_bytes(),
            at: 0,
            limits,
            deepest_kept,
            tokens: Vec::new(),
            values: 0,
            objects: 0,
        }
    }

    fn whole(&mut self) -> Result<(), Stop> {
        self.value(0, false)?;
        if self.peek().is_none() { Ok(()) } else { Err(Stop::Malformed) }
    }

    /// The next byte that is not white space.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.bytes.get(self.at) {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.at += 1,
                other => return other.copied(),
            }
        }
    }

    fn value(&mut self, depth: usize, may_be_cells: bool) -> Result<(), Stop> {
        let first = self.peek().ok_or(Stop::Malformed)?;
        let index = self.tokens.len();
        let is_kept = depth <= self.deepest_kept;
        if is_kept {
            self.tokens.push(Token { start: self.at as u32, end: 0, next: 0 });
        }
        self.values += 1;
        match first {
            b'"' => self.string()?,
            b'[' if may_be_cells && self.cells() => {}
            b'[' | b'{' => self.container(first, depth + 1)?,
            _ => self.word()?,
        }
        if is_kept {
            self.tokens[index].end = self.at as u32;
            self.tokens[index].next = self.tokens.len() as u32;
        }
        Ok(())
    }

    fn container(&mut self, open: u8, depth: usize) -> Result<(), Stop> {
        let close = if open == b'{' { b'}' } else { b']' };
        self.objects += usize::from(open == b'{');
        self.at += 1;
        let mut is_first = true;
        loop {
            // A layer in a group is an object in a list: two levels here, and one in XML.
            let elements = self.objects.max(self.values / VALUES_PER_ELEMENT);
            self.limits.check_tree(elements, depth.div_ceil(2)).map_err(Stop::Limit)?;
            match self.peek() {
                Some(next) if next == close => break,
                Some(b',') if !is_first => self.at += 1,
                _ if is_first => {}
                _ => return Err(Stop::Malformed),
            }
            is_first = false;
            let is_data = open == b'{' && self.key(depth)? == b"\"data\"";
            self.value(depth, is_data)?;
        }
        self.at += 1;
        Ok(())
    }

    /// Reads a key and its colon, and gives the key in its quotes.
    fn key(&mut self, depth: usize) -> Result<&'a [u8], Stop> {
        if self.peek() != Some(b'"') {
            return Err(Stop::Malformed);
        }
        let start = self.at;
        self.value(depth, false)?;
        let key = &self.bytes[start..self.at];
        if self.peek() != Some(b':') {
            return Err(Stop::Malformed);
        }
        self.at += 1;
        Ok(key)
    }

    /// Passes over a list of plain numbers, if this is one. Decoding the layer checks its commas.
    fn cells(&mut self) -> bool {
        let rest = &self.bytes[self.at + 1..];
        let Some(length) = memchr::memchr(b']', rest) else { return false };
        let is_plain =
            |byte: u8| byte.is_ascii_digit() | matches!(byte, b',' | b' ' | b'\n' | b'\r' | b'\t');
        // Without an early exit inside a block, it compiles to vector code.
        let is_plain = |block: &[u8]| block.iter().fold(true, |all, &byte| all & is_plain(byte));
        let is_cells = rest[..length].chunks(256).all(is_plain);
        if is_cells {
            self.at += length + 2;
        }
        is_cells
    }

    fn string(&mut self) -> Result<(), Stop> {
        self.at += 1;
        loop {
            let rest = &self.bytes[self.at..];
            self.at += plain_length(rest).ok_or(Stop::Malformed)?;
            self.at += match &self.bytes[self.at..] {
                [b'"', ..] => break,
                [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
                [b'\\', b'u', a, b, c, d, ..]
                    if [a, b, c, d].into_iter().all(u8::is_ascii_hexdigit) =>
                {
                    6
                }
                _ => return Err(Stop::Malformed),
            };
        }
        self.at += 1;
        Ok(())
    }

    /// A number, `true`, `false` or `null`.
    fn word(&mut self) -> Result<(), Stop> {
        let rest = &self.bytes[self.at..];
        let length = match rest {
            [b't', b'r', b'u', b'e', ..] | [b'n', b'u', b'l', b'l', ..] => 4,
            [b'f', b'a', b'l', b's', b'e', ..] => 5,
            _ => number_length(rest).ok_or(Stop::Malformed)?,
        };
        self.at += length;
        Ok(())
    }
}

/// How far it is to the first quote, backslash or control character.
#[inline]
fn plain_length(bytes: &[u8]) -> Option<usize> {
    const BLOCK: usize = 32;
    let is_special = |byte: u8| (byte == b'"') | (byte == b'\\') | (byte < b' ');
    let find = |start: usize| {
        let found = bytes[start..].iter().take(BLOCK).position(|&byte| is_special(byte))?;
        Some(start + found)
    };
    // Keys are short, but layer data in base64 is long enough for vector code.
    find(0).or_else(|| {
        let is_plain =
            |block: &&[u8; BLOCK]| block.iter().fold(true, |all, &byte| all & !is_special(byte));
        find(bytes.as_chunks().0.iter().take_while(is_plain).count() * BLOCK)
    })
}

/// The length of the JSON number that `bytes` start with.
pub(super) fn number_length(bytes: &[u8]) -> Option<usize> {
    let after_digits = |start: usize| {
        let count = bytes.get(start..)?.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(start + count)
    };
    let mut end = usize::from(bytes.first() == Some(&b'-'));
    end = if bytes.get(end) == Some(&b'0') { end + 1 } else { after_digits(end)? };
    if bytes.get(end) == Some(&b'.') {
        end = after_digits(end + 1)?;
    }
    if let Some(b'e' | b'E') = bytes.get(end) {
        let has_sign = matches!(bytes.get(end + 1), Some(b'+' | b'-'));
        end = after_digits(end + 1 + usize::from(has_sign))?;
    }
    Some(end)
}

impl<'a> Json<'a> {
    pub(crate) fn span(self) -> Range<usize> {
        let token = self.tape.tokens[self.index];
        token.start as usize..token.end as usize
    }

    /// The value as it is written.
    pub(crate) fn raw(self) -> &'a str {
        &self.tape.text[self.span()]
    }

    pub(crate) fn is_object(self) -> bool {
        self.raw().starts_with('{')
    }

    pub(crate) fn is_list(self) -> bool {
        self.raw().starts_with('[')
    }

    pub(crate) fn is_string(self) -> bool {
        self.raw().starts_with('"')
    }

    /// A string's text, or a number or flag as it is written.
    pub(crate) fn scalar(self) -> Option<Cow<'a, str>> {
        let raw = self.raw();
        match raw.as_bytes()[0] {
            b'"' => Some(json_string(&raw[1..raw.len() - 1])),
            b'{' | b'[' | b'n' => None,
            _ => Some(raw.into()),
        }
    }

    fn inner(self) -> impl Iterator<Item = Self> {
        let tokens = &self.tape.tokens;
        let end = tokens[self.index].next as usize;
        let mut index = self.index + 1;
        std::iter::from_fn(move || {
            let value = (index < end).then_some(Self { tape: self.tape, index })?;
            index = tokens[index].next as usize;
            Some(value)
        })
    }

    /// The items of a list. Anything else has none.
    pub(crate) fn items(self) -> impl Iterator<Item = Self> {
        self.inner().take(if self.is_list() { usize::MAX } else { 0 })
    }

    /// The members of an object. Anything else has none.
    pub(crate) fn members(self) -> impl Iterator<Item = Member<'a>> {
        let mut inner = self.inner().take(if self.is_object() { usize::MAX } else { 0 });
        std::iter::from_fn(move || {
            let key = inner.next()?;
            Some(Member { start: key.span().start, key: key.scalar()?, value: inner.next()? })
        })
    }

    /// The value of the last member with this key, which is the one that counts.
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        self.members().filter(|member| member.key == key).last().map(|member| member.value)
    }

    /// The [`scalar`](Self::scalar) of a member.
    pub(crate) fn text(self, key: &str) -> Option<Cow<'a, str>> {
        self.get(key)?.scalar()
    }
}

pub(crate) struct Member<'a> {
    /// Where the key is in the text.
    pub start: usize,
    pub key: Cow<'a, str>,
    pub value: Json<'a>,
}
