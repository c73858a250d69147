//! What a caller chooses about a generated border.

use mapwright_grammar::{self as grammar, Grammar};

use super::accents;
use crate::colour::Colour;

/// The seed, colours and start rule for [`Generator::generate`](crate::Generator::generate).
///
/// ```
/// use mapwright_border::{Generator, Options};
///
/// let options = Options::default().seed(3).start("lines").preset("corners", "offset");
/// let border = Generator::built_in().generate(&options)?;
/// assert!(border.to_string().starts_with("O(CLIP"));
/// # Ok::<(), mapwright_border::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(super) seed: u64,
    land: Option<Colour>,
    sea: Option<Colour>,
    expansion: grammar::Options,
}

impl Options {
    /// The seed of the random choices. The default is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The colour `$land`, which the grammar chooses by default. The built-in grammar makes lighter and
    /// darker accents from it, and some of its borders use none.
    #[must_use]
    pub fn land(mut self, colour: Colour) -> Self {
        self.land = Some(colour);
        self
    }

    /// The colour `$sea`, which the grammar chooses by default. The built-in grammar makes lighter and
    /// darker accents from it, and some of its borders use none.
    #[must_use]
    pub fn sea(mut self, colour: Colour) -> Self {
        self.sea = Some(colour);
        self
    }

    /// Takes `$land` and `$sea` from a picture of the map, given as 8-bit RGBA pixels.
    ///
    /// The sea is the commonest blue and the land the commonest other hue, each toned down if it
    /// is vivid. A map with one of them only lends a darker tone of it for the other, and a map
    /// without colour gives greys. A thumbnail is enough.
    #[must_use]
    #[doc(alias = "colors_from")]
    pub fn colours_from(self, rgba: &[u8]) -> Self {
        let (land, sea) = accents::land_and_sea(rgba);
        self.land(land).sea(sea)
    }

    /// The rule to expand. The default is `<start>`. In the built-in grammar each family of
    /// borders is a rule: `lines`, `filled`, `frames`, `scale`, `pattern`, `neatline`, `lace` and
    /// `knot`.
    #[must_use]
    pub fn start(mut self, rule: &str) -> Self {
        self.expansion = self.expansion.start(rule);
        self
    }

    /// Fixes the text of the one-time rule `$name`. The built-in grammar lists its own at its
    /// top, and leaves the seed's other choices as they are.
    #[must_use]
    pub fn preset(mut self, name: &str, text: impl Into<String>) -> Self {
        match name.trim_start_matches('$') {
            "land" => self.land = None,
            "sea" => self.sea = None,
            _ => {}
        }
        self.expansion = self.expansion.preset(name, text);
        self
    }

    pub(super) fn for_grammar(&self, grammar: &Grammar) -> grammar::Options {
        let mut options = self.expansion.clone().seed(self.seed);
        for (name, colour) in [("$land", self.land), ("$sea", self.sea)] {
            // A grammar is free to ignore the map's colours.
            if let Some(colour) = colour
                && grammar.rule_names().any(|rule| rule == name)
            {
                options = options.preset(name, colour.to_string());
            }
        }
        options
    }
}
