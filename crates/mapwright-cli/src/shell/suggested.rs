//! Values for a shell to complete.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};

/// Offers `words` for completion, while `parser` alone judges the value. clap's own list of
/// possible values would refuse other spellings, such as `TileZed`, and hide the library's message.
#[derive(Clone)]
pub(crate) struct Suggested<P> {
    words: &'static [&'static str],
    parser: P,
}

impl<P> Suggested<P> {
    pub(crate) fn new(words: &'static [&'static str], parser: P) -> Self {
        Self { words, parser }
    }
}

impl<P: TypedValueParser> TypedValueParser for Suggested<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        text: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.parser.parse_ref(command, flag, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.words.iter().map(PossibleValue::new)))
    }
}
