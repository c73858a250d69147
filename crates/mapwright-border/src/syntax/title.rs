//! A title, and how its cartouche looks.

use crate::colour::Colour;

/// `TITLE("text")`, `TITLE("text", size)` or `TITLE("text", size, ink, ground)`.
///
/// ```
/// use mapwright_border::Border;
/// use mapwright_border::syntax::Title;
///
/// let border = Border::parse("L(6, navy)")?.with_title(Title::new("The Lost Coast").sized(24.0))?;
/// assert_eq!(border.to_string(), r#"L(6,"navy") TITLE("The Lost Coast",24)"#);
/// # Ok::<(), mapwright_border::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Title {
    pub(crate) text: String,
    pub(crate) size: f64,
    /// Ink and ground. They are boxed because the size of an element decides how much of the stack
    /// each level of the parser takes.
    colours: Option<Box<(Colour, Colour)>>,
}

impl Title {
    pub(crate) const USUAL_SIZE: f64 = 18.0;

    /// A title in the border's own colours. A line feed in `text` starts a new line.
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into().replace("\r\n", "\n").replace('\t', " ");
        Self { text, size: Self::USUAL_SIZE, colours: None }
    }

    /// Sets the size of the letters, which is 18 by default. A title that is too long for its map
    /// is made smaller, or broken into lines.
    #[must_use]
    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// Sets the colours of the letters and of the cartouche behind them.
    #[doc(alias = "colored")]
    #[must_use]
    pub fn coloured(self, ink: Colour, ground: Colour) -> Self {
        Self { colours: Some(Box::new((ink, ground))), ..self }
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The size of the letters.
    pub fn size(&self) -> f64 {
        self.size
    }

    /// The ink and the ground, unless they are the border's own.
    #[doc(alias = "colors")]
    pub fn colours(&self) -> Option<(Colour, Colour)> {
        self.colours.as_deref().copied()
    }
}
