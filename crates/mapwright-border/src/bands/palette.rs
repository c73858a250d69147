//! The colours that lettering takes from its border.

use super::band::{Band, BandKind};
use crate::colour::Colour;
use crate::syntax::Paint;
use crate::tone::Tone;

/// In Oklab lightness, the most that can be ink and the least that can be paper. Between any two
/// such colours the contrast is enough for small letters.
const LIGHTEST_INK: f64 = 0.42;
const DARKEST_PAPER: f64 = 0.85;
/// Oklab chroma that is seen as a colour, and not as a warm or cool grey.
const LEAST_CHROMA: f64 = 0.045;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    /// The darkest colour, or a dark tone of it if it is too light.
    pub ink: Colour,
    /// The lightest colour, or a pale tone of it if it is too dark.
    pub paper: Colour,
    /// The colour that covers most, among those that are neither grey nor dark.
    pub accent: Option<Colour>,
    /// The dark colour that most of the border is painted in, if there is one.
    pub dark_ground: Option<Colour>,
}

impl Default for Palette {
    fn default() -> Self {
        Self { ink: Colour::BLACK, paper: Colour::WHITE, accent: None, dark_ground: None }
    }
}

/// A colour, and about how wide a line it would fill.
struct Share {
    colour: Colour,
    tone: Tone,
    width: f64,
}

impl Palette {
    pub(crate) fn of(bands: &[Band]) -> Self {
        /// A dark line that is narrower than this is an edge, and not a ground.
        const LEAST_GROUND: f64 = 7.0;
        let shares = shares(bands);
        let lightness = |a: &&Share, b: &&Share| a.tone.lightness.total_cmp(&b.tone.lightness);
        let width = |a: &&Share, b: &&Share| a.width.total_cmp(&b.width);
        let (Some(darkest), Some(lightest)) =
            (shares.iter().min_by(lightness), shares.iter().max_by(lightness))
        else {
            return Self::default();
        };
        let is_dark = |share: &&Share| share.tone.lightness <= LIGHTEST_INK;
        let is_pale =
            lightest.tone.lightness >= DARKEST_PAPER && lightest.tone.chroma < LEAST_CHROMA;
        let accents =
            shares.iter().filter(|share| !is_dark(share) && share.tone.chroma >= LEAST_CHROMA);
        let widest = shares.iter().max_by(width).filter(|share| share.width >= LEAST_GROUND);
        Self {
            ink: if is_dark(&darkest) { darkest.colour } else { darkest.tone.at(0.28).colour() },
            paper: if is_pale { lightest.colour } else { lightest.tone.at(0.97).colour() },
            accent: accents.max_by(width).map(|share| share.colour),
            dark_ground: widest.filter(is_dark).map(|share| share.colour),
        }
    }
}

fn shares(bands: &[Band]) -> Vec<Share> {
    /// The first few stand for a border with a great many colours.
    const MOST: usize = 200;
    let mut shares: Vec<Share> = Vec::new();
    let mut add = |paint: &Paint, width: f64| {
        let colours = match paint {
            Paint::Colour(colour) => std::slice::from_ref(colour),
            Paint::Gradient(colours) => colours,
        };
        for &colour in colours {
            let width = width / colours.len() as f64;
            if let Some(known) = shares.iter_mut().find(|known| known.colour == colour) {
                known.width = known.width.max(width);
            } else if shares.len() < MOST
                && let Some(rgb) = colour.to_rgb()
            {
                shares.push(Share { colour, tone: Tone::of(rgb), width });
            }
        }
    };
    for band in bands {
        match &band.kind {
            BandKind::Line(paint) => add(paint, band.width),
            BandKind::Knot { colour, .. } => add(&(*colour).into(), band.width / 2.0),
            BandKind::Pattern(_) => {
                for placed in band.motif.iter().flat_map(|motif| motif.shapes.iter().take(MOST)) {
                    add(&placed.shape.fill, placed.shape.width / 2.0);
                    add(&placed.shape.outline.into(), placed.shape.outline_width);
                }
            }
            BandKind::Graticule => {}
        }
    }
    shares
}
