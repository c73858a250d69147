//! What a set piece gives the level's texts to say.

/// A set piece's words, from which the level's texts take one of each kind.
///
/// `{monster}` stands for the biome's monster, and `{place}` for the cavern. The game allows no
/// other curly brace, and a title can have neither.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lore {
    pub(crate) titles: Vec<String>,
    pub(crate) premises: Vec<String>,
    pub(crate) triumphs: Vec<String>,
    pub(crate) regrets: Vec<String>,
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

impl Lore {
    /// Nouns for the level's name, such as "Vault".
    #[must_use]
    pub fn titles(self, titles: &[&str]) -> Self {
        Self { titles: owned(titles), ..self }
    }

    /// Ways for the briefing to tell of it, in whole sentences.
    #[must_use]
    pub fn premises(self, premises: &[&str]) -> Self {
        Self { premises: owned(premises), ..self }
    }

    /// Remarks after a win.
    #[must_use]
    pub fn triumphs(self, triumphs: &[&str]) -> Self {
        Self { triumphs: owned(triumphs), ..self }
    }

    /// Remarks after a loss.
    #[must_use]
    pub fn regrets(self, regrets: &[&str]) -> Self {
        Self { regrets: owned(regrets), ..self }
    }

    pub(crate) fn fits_a_level(&self) -> bool {
        let fits = |text: &str| !text.contains(['{', '}', '\r', '\n']);
        let mut sentences = self.premises.iter().chain(&self.triumphs).chain(&self.regrets);
        self.titles.iter().all(|title| fits(title))
            && sentences.all(|text| fits(&text.replace("{monster}", "").replace("{place}", "")))
    }
}
