//! What a caller chooses for a run of expansions.

use std::collections::BTreeMap;

/// The seed, start rule and preset values of an [`Expander`](crate::Expander).
///
/// ```
/// use mapwright_grammar::{Grammar, Options};
///
/// let grammar = Grammar::parse("<mill> => $town Mill\n$town => Ashby | Thornwick")?;
/// let options = Options::default().seed(7).start("mill").preset("town", "Fenmouth");
/// assert_eq!(grammar.expander(&options)?.expand()?, "Fenmouth Mill");
/// # Ok::<(), mapwright_grammar::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(crate) seed: u64,
    pub(crate) start: Option<String>,
    pub(crate) presets: BTreeMap<String, String>,
}

impl Options {
    /// The seed of the random choices. The default is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The rule to expand, as `name`, `<name>` or `$name`. The default is `<start>`, or
    /// `origin` in a Tracery grammar.
    #[must_use]
    pub fn start(mut self, rule: &str) -> Self {
        self.start = Some(match rule.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
            Some(inner) if inner.starts_with('$') => inner.into(),
            Some(_) => rule.into(),
            None if rule.starts_with('$') => rule.into(),
            None => format!("<{rule}>"),
        });
        self
    }

    /// Fixes the text of the one-time rule `$name` in every expansion. The `$` is optional.
    ///
    /// The text is used as it is, and never searched for references. In a Tracery grammar it fixes
    /// the symbol `name`, whatever is pushed onto it.
    #[must_use]
    pub fn preset(mut self, name: &str, text: impl Into<String>) -> Self {
        self.presets.insert(one_time_name(name), text.into());
        self
    }
}

pub(crate) fn one_time_name(name: &str) -> String {
    format!("${}", name.strip_prefix('$').unwrap_or(name))
}
