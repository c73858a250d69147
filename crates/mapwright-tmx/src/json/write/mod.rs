//! Tree to JSON.

mod members;
mod merge;
mod old_forms;
mod print;

use std::borrow::Cow;

use print::Printer;

use crate::format::Format;
use crate::tree::{Element, Spelling};

/// A JSON value that is to be written.
#[derive(Clone, PartialEq)]
enum Value<'a> {
    /// A number or a flag, or anything that is copied from a file.
    Raw(Cow<'a, str>),
    Text(Cow<'a, str>),
    /// Layer data that is laid out already, to go between brackets.
    Gids(&'a str),
    /// The same with a bare line end after each row, which takes the file's indentation.
    Rows(&'a str),
    /// Layer data to go between quotes.
    Base64(&'a str),
    List(Vec<Self>),
    Object(Members<'a>),
    /// An object that may have a text of its own. Its members are worked out when it is written,
    /// so a layer's objects are never all in this form at once.
    Part(&'a Element),
}

type Members<'a> = Vec<(Cow<'a, str>, Value<'a>)>;

fn find<'m, 'a>(members: &'m Members<'a>, key: &str) -> Option<&'m Value<'a>> {
    members.iter().rfind(|(found, _)| found == key).map(|(_, value)| value)
}

/// The element's spelling, if that is JSON.
fn spelling(element: &Element) -> Option<&Spelling> {
    element.spelling().filter(|spelling| spelling.format() == Format::Json)
}

/// The text of a whole file.
pub(crate) fn file(root: &Element) -> String {
    let read = spelling(root).filter(|read| read.lead().is_some());
    let mut printer = Printer::like(read.map(Spelling::text));
    printer.out.push_str(read.map_or("", Spelling::prolog));
    printer.element(root, true, "");
    printer.out + read.map_or("\n", Spelling::epilog)
}
