//! Sheets of paper.

use std::str::FromStr;

use mapwright_border::Border;
use mapwright_source::{Diagnostic, Error};

use crate::codes;

pub(super) const MM_AN_INCH: f64 = 25.4;

const UNITS: [(&str, f64); 4] =
    [("mm", 1.0), ("cm", 10.0), ("in", MM_AN_INCH), ("pt", MM_AN_INCH / 72.0)];

const AMERICAN_SIZES: [(&str, (f64, f64)); 3] =
    [("letter", (215.9, 279.4)), ("legal", (215.9, 355.6)), ("tabloid", (279.4, 431.8))];

/// A sheet of paper, with the margin that stays blank.
///
/// It parses from a name (`A0` to `A10`, `B0` to `B10`, `letter`, `legal`, `tabloid`) or from a size
/// such as `240x180mm` or `11x8.5in`. A name is turned to suit the map, unless `-portrait` or
/// `-landscape` follows it.
///
/// ```
/// use mapwright_render::border::Page;
///
/// let page = "A4-landscape".parse::<Page>()?.margin(Page::millimetres("0.5in")?);
/// assert_eq!(page, Page::new(297.0, 210.0).margin(12.7));
/// # Ok::<(), mapwright_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Page {
    width: f64,
    height: f64,
    margin: f64,
    may_turn: bool,
}

impl Page {
    /// A sheet of this width and height in millimetres, with a margin of 10.
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, margin: 10.0, may_turn: false }
    }

    /// Sets the least margin on each side, in millimetres.
    #[must_use]
    pub fn margin(self, millimetres: f64) -> Self {
        Self { margin: millimetres, ..self }
    }

    /// The width and height in millimetres, before the sheet is turned to suit a map.
    pub fn size(&self) -> (f64, f64) {
        (self.width, self.height)
    }

    /// Reads a length in `mm`, `cm`, `in` or `pt`. Without a unit it is in millimetres.
    ///
    /// # Errors
    ///
    /// `bad-page`, if it is no such length or is negative.
    pub fn millimetres(text: &str) -> Result<f64, Error> {
        let text = text.trim().to_ascii_lowercase();
        let (number, unit) = split_unit(&text);
        length(number, unit.unwrap_or(1.0)).ok_or_else(|| {
            refusal(format!("{text:?} is not a length"), "write it as 10mm, 1.5cm, 0.5in or 36pt")
        })
    }

    /// The size of the [blank map](super::MapImage::blank) that fills the sheet with `border`, at
    /// 96 units an inch.
    ///
    /// # Errors
    ///
    /// `bad-page` if the margins leave no room, and those of [`Border::layout_scaled`].
    pub fn map_size(&self, border: &Border, thickness: f64) -> Result<(f64, f64), Error> {
        let (width, height) = self.room()?;
        let [width, height] = [width, height].map(|mm| mm / MM_AN_INCH * 96.0);
        let layout = border.layout_scaled(width, height, thickness)?;
        let sides = layout.side_extent();
        Ok((width - 2.0 * sides, height - sides - layout.extent()))
    }

    pub(super) fn turned_for(self, (map_width, map_height): (f64, f64)) -> Self {
        if self.may_turn && map_width > map_height { self.turned() } else { self }
    }

    fn turned(self) -> Self {
        Self { width: self.height, height: self.width, ..self }
    }

    /// The width and height within the margins.
    pub(super) fn room(&self) -> Result<(f64, f64), Error> {
        let Self { width, height, margin, .. } = *self;
        let room = [width, height].map(|side| side - 2.0 * margin);
        if margin >= 0.0 && room.iter().all(|side| (1.0..=1e6).contains(side)) {
            return Ok(room.into());
        }
        let message = format!("cannot print on {width}x{height} mm with margins of {margin} mm");
        Err(refusal(message, "from 1 mm to 1 km must be left between the margins"))
    }
}

impl FromStr for Page {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.trim().to_ascii_lowercase();
        let (size, is_landscape) = match lower.rsplit_once(['-', ' ', ',', ':']) {
            Some((size, "landscape")) => (size.trim(), Some(true)),
            Some((size, "portrait")) => (size.trim(), Some(false)),
            _ => (lower.as_str(), None),
        };
        let page = match (named(size), measured(size)) {
            (Some((width, height)), _) => {
                Self { may_turn: is_landscape.is_none(), ..Self::new(width, height) }
            }
            (_, Some((width, height))) => Self::new(width, height),
            _ => {
                let help = "write a name such as A4, A3-landscape or letter, or a size with its unit, such as 240x180mm";
                return Err(refusal(format!("{text:?} is not a size of paper"), help));
            }
        };
        let is_wrong_way_up =
            is_landscape.is_some_and(|wanted| wanted != (page.width > page.height));
        Ok(if is_wrong_way_up { page.turned() } else { page })
    }
}

/// Upright. Each ISO size is half the one before, rounded down to a millimetre.
fn named(name: &str) -> Option<(f64, f64)> {
    if let Some(&(_, size)) = AMERICAN_SIZES.iter().find(|(known, _)| *known == name) {
        return Some(size);
    }
    let (largest, number): ((u32, u32), _) = match name.split_at_checked(1)? {
        ("a", number) => ((841, 1189), number),
        ("b", number) => ((1000, 1414), number),
        _ => return None,
    };
    let halvings = number.parse::<u8>().ok().filter(|&number| number <= 10)?;
    let (width, height) = (0..halvings).fold(largest, |(width, height), _| (height / 2, width));
    Some((width.into(), height.into()))
}

/// `240x180mm` or `24cm x 180mm`.
fn measured(size: &str) -> Option<(f64, f64)> {
    let (width, height) = size.split_once(['x', '×'])?;
    let (width, width_unit) = split_unit(width.trim());
    let (height, unit) = split_unit(height.trim());
    Some((length(width, width_unit.or(unit)?)?, length(height, unit?)?))
}

/// The number, and the millimetres of its unit if it has one.
fn split_unit(text: &str) -> (&str, Option<f64>) {
    let with_unit = UNITS.iter().find_map(|&(name, mm)| Some((text.strip_suffix(name)?, Some(mm))));
    with_unit.unwrap_or((text, None))
}

fn length(number: &str, unit: f64) -> Option<f64> {
    let number: f64 = number.trim().parse().ok()?;
    // Rounded, so that 8.5 inches print as 215.9 mm.
    (number >= 0.0 && number.is_finite()).then(|| (number * unit * 1e4).round() / 1e4)
}

fn refusal(message: String, help: &str) -> Error {
    Diagnostic::error(codes::BAD_PAGE, message).with_help(help).into()
}
