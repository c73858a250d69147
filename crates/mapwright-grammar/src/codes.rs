//! The codes of this crate's errors and warnings.

/// The text between two backticks is not an expression.
pub(crate) const BAD_EXPRESSION: &str = "bad-expression";
/// A Tracery grammar is not a JSON object of strings and lists of strings, or has a malformed
/// modifier.
pub(crate) const BAD_TRACERY: &str = "bad-tracery";
/// An expression has no value: a type is wrong, a range is empty, a result is not finite, or a
/// function has failed.
pub(crate) const BAD_VALUE: &str = "bad-value";
/// A weight is negative or no number, or a rule's weights add up to 0 or to too much.
pub(crate) const BAD_WEIGHT: &str = "bad-weight";
/// A Tracery grammar does something that a `.grammar` cannot say, such as pushing two values onto
/// one symbol.
pub(crate) const CANNOT_CONVERT: &str = "cannot-convert";
/// A one-time rule needs its own value.
pub(crate) const CIRCULAR_RULE: &str = "circular-rule";
/// The grammar holds an invisible control character.
pub(crate) const CONTROL_CHARACTER: &str = "control-character";
/// A curly quote stands where a straight one would quote.
pub(crate) const CURLY_QUOTE: &str = "curly-quote";
/// An alternative has nothing in it; `''` says that this is meant.
pub(crate) const EMPTY_ALTERNATIVE: &str = "empty-alternative";
/// Every alternative of a rule leads into a loop, so it can never finish.
pub(crate) const ENDLESS_RULE: &str = "endless-rule";
/// A remark at the end of a line is text, and keeps a weight before it from counting.
pub(crate) const LATE_COMMENT: &str = "late-comment";
/// In a list of one alternative a line, a line lacks its bar, so two lines form one alternative.
pub(crate) const MISSING_BAR: &str = "missing-bar";
/// `<!name>` is text, because there is no such rule.
pub(crate) const NOT_A_REFERENCE: &str = "not-a-reference";
/// A line looks like the start of a rule, but its name or arrow is wrong, so it is text of the rule
/// above.
pub(crate) const NOT_A_RULE: &str = "not-a-rule";
/// A reference stands between single quotes, where it is not expanded.
pub(crate) const QUOTED_REFERENCE: &str = "quoted-reference";
/// A rule replaces an earlier one of the same name.
pub(crate) const REDEFINED_RULE: &str = "redefined-rule";
/// In a Tracery rule, a `#` or `[` has no partner, or brackets hold no action.
pub(crate) const STRAY_MARK: &str = "stray-mark";
/// There is text before the first rule.
pub(crate) const TEXT_BEFORE_RULE: &str = "text-before-rule";
/// More distinct results were asked for than the grammar gave.
pub(crate) const TOO_FEW_RESULTS: &str = "too-few-results";
/// Tracery's `#symbol#` stands in a `.grammar`, where it refers to nothing.
pub(crate) const TRACERY_SYNTAX: &str = "tracery-syntax";
/// A backtick opens an expression that is never closed.
pub(crate) const UNCLOSED_BACKTICK: &str = "unclosed-backtick";
/// A reference or the start has no rule: a warning on loading, and an error when it is reached.
pub(crate) const UNDEFINED_RULE: &str = "undefined-rule";
/// An expression or a Tracery modifier names a function that is neither built in nor lent by the
/// host.
pub(crate) const UNKNOWN_FUNCTION: &str = "unknown-function";
/// A value is preset, but the grammar never mentions it.
pub(crate) const UNUSED_PRESET: &str = "unused-preset";
/// A built-in function is called with too few or too many arguments.
pub(crate) const WRONG_ARGUMENTS: &str = "wrong-arguments";
