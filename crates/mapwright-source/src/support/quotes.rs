//! The quotation marks that word processors put in place of straight ones.

/// The help for a fault that a curly quote has caused.
pub const USE_STRAIGHT_QUOTES: &str =
    "word processors put in curly quotes; replace them with straight ones";

/// Whether `letter` is a typographic quotation mark, in the style of any European language.
pub fn is_curly_quote(letter: char) -> bool {
    matches!(letter, '“' | '”' | '„' | '‟' | '‘' | '’' | '‚' | '‛' | '«' | '»' | '‹' | '›')
}
