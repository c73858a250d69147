//! An outline of caves and halls that a caller supplies.

use mapwright_source::Error;

use crate::codes;

use crate::draft::choices::{Area, RIM};
use crate::draft::shapes::{Baseplate, PathKind};
use crate::draft::step::Step;
use crate::draft::{Draft, Frame, MARGIN};
use crate::grid::Pos;

/// Your own caves and halls, for [`Generator::outlines_from`](crate::Generator::outlines_from).
///
/// A cave grows to about one tile beyond its rectangle, and a set piece may enlarge it. Positions
/// are those of the finished map.
///
/// ```
/// use mapwright_cavern::{Generator, Outline, Settings};
///
/// let mut outline = Outline::new(70, 32);
/// let caves = [6, 22, 38, 54].map(|col| outline.cave((11, col), 10, 10));
/// for pair in caves.windows(2) {
///     outline.hall(pair[0], pair[1]);
/// }
/// let outlines = Generator::new().outlines_from(&outline, &Settings::default())?;
/// assert_eq!(outlines.planning()?.masonry()?.map().width(), 70);
/// # Ok::<(), mapwright_cavern::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    width: u32,
    height: u32,
    caves: Vec<Baseplate>,
    halls: Vec<[usize; 2]>,
}

const SIDES: std::ops::RangeInclusive<u32> = 32..=400;
const CAVE_SIDES: std::ops::RangeInclusive<i32> = 3..=36;
const CAVES: std::ops::RangeInclusive<usize> = 2..=1500;
const MOST_HALLS: usize = 5000;

fn bad<T>(message: String) -> Result<T, Error> {
    Err(Error::new(codes::BAD_OUTLINE, message))
}

impl Outline {
    /// A map of exactly so many columns and rows, each from 32 to 400, with no cave yet.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, caves: Vec::new(), halls: Vec::new() }
    }

    /// Adds a cave of 3 to 36 tiles a side, by its north-west tile, and returns its number. It may
    /// not overlap another, nor touch the edge of the map.
    pub fn cave(&mut self, origin: impl Into<Pos>, rows: i32, cols: i32) -> usize {
        self.caves.push(Baseplate { origin: origin.into(), rows, cols, cave: true });
        self.caves.len() - 1
    }

    /// Joins two caves. A hall between caves that earlier halls connect already is a loop, which a
    /// set piece may leave for its script to open.
    pub fn hall(&mut self, from: usize, to: usize) {
        self.halls.push([from, to]);
    }

    pub(super) fn area(&self) -> Result<Area, Error> {
        if !SIDES.contains(&self.width) || !SIDES.contains(&self.height) {
            return bad(format!(
                "a map is 32 to 400 tiles a side, not {} by {}",
                self.width, self.height
            ));
        } else if !CAVES.contains(&self.caves.len()) || self.halls.len() > MOST_HALLS {
            return bad(format!("an outline has 2 to 1500 caves, and at most {MOST_HALLS} halls"));
        }
        Ok(Area {
            rows: self.height as i32 - 2 * RIM,
            cols: self.width as i32 - 2 * RIM,
            caves: self.caves.len() as u32,
            is_framed: true,
        })
    }

    /// Leaves a blank draft as the first phase would have.
    pub(super) fn draw(&self, draft: &mut Draft) -> Result<(), Error> {
        let map =
            Frame { origin: Pos::new(0, 0), rows: self.height as i32, cols: self.width as i32 };
        for (number, cave) in self.caves.iter().enumerate() {
            if !CAVE_SIDES.contains(&cave.rows) || !CAVE_SIDES.contains(&cave.cols) {
                return bad(format!("cave {number} is not 3 to 36 tiles a side"));
            } else if !map.encloses(cave.origin)
                || !map.encloses(cave.origin.offset(cave.rows - 1, cave.cols - 1))
            {
                return bad(format!("cave {number} is off the map, or touches its edge"));
            }
            let overlaps = |other: &Baseplate| matches!(cave.overlap(other), (1.., 1..));
            if let Some(other) = self.caves[..number].iter().position(overlaps) {
                return bad(format!("cave {number} overlaps cave {other}"));
            }
            draft.plates.push(Baseplate {
                origin: cave.origin.offset(MARGIN - RIM, MARGIN - RIM),
                ..*cave
            });
        }
        for &ends in &self.halls {
            draft.add_path(ends, PathKind::Auxiliary).or_else(|fault| bad(fault.to_string()))?;
        }
        if let Some(cave) = draft.mend_spanning_tree() {
            return bad(format!(
                "`establish` needs every cave to be connected, and cave {cave} is cut off from \
                 cave 0"
            ));
        }
        draft.step = Step::Weave;
        draft.influences.push("a supplied outline".into());
        Ok(())
    }
}
