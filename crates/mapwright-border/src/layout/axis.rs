//! Where a graticule's marks fall along the map's sides, and which of them are labelled.

use std::ops::RangeInclusive;

use super::contour::Area;
use super::lettering;
use crate::rounding::floor;
use crate::syntax::Graticule;

pub(crate) const LABEL_SIZE: f64 = 11.0;
/// The least room between two labels.
const LABEL_GAP: f64 = 10.0;

/// One coordinate, from the map's left or top edge to the opposite one. Mark n lies where the
/// coordinate is n steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    from: f64,
    to: f64,
    step: f64,
    /// The side of the map.
    pub length: f64,
    /// For degrees, the letters of the negative and the positive half.
    hemispheres: Option<[char; 2]>,
}

pub(crate) struct Label {
    pub text: String,
    pub width: f64,
    /// Where its mark is.
    pub mark: f64,
    /// Where its middle is, which next to a corner is a little off the mark.
    pub centre: f64,
}

impl Axis {
    /// The level axis and the upright one.
    pub(crate) fn both(graticule: &Graticule, map: Area) -> [Self; 2] {
        let &Graticule { west, south, mut east, north, mut step, .. } = graticule;
        let is_in_degrees = graticule.is_in_degrees();
        if is_in_degrees {
            while east <= west {
                east += 360.0;
            }
            // 0.1667 means ten minutes.
            let minutes = (step * 60.0).round();
            if minutes >= 1.0 && (step * 60.0 - minutes).abs() < 0.025 {
                step = minutes / 60.0;
            }
        }
        let axis = |from, to, length, letters| Self {
            from,
            to,
            step,
            length,
            hemispheres: is_in_degrees.then_some(letters),
        };
        [axis(west, east, map.width, ['W', 'E']), axis(north, south, map.height, ['S', 'N'])]
    }

    /// The length of a whole box.
    pub(crate) fn spacing(&self) -> f64 {
        self.length * self.step / (self.to - self.from).abs()
    }

    /// Whether a mark's number is small enough to be counted exactly.
    pub(super) fn is_countable(&self) -> bool {
        self.from.abs().max(self.to.abs()) / self.step < 1e12
    }

    /// The marks on the map, its edges included.
    pub(crate) fn marks(&self) -> RangeInclusive<i64> {
        let first = -floor(-self.from.min(self.to) / self.step);
        first as i64..=floor(self.from.max(self.to) / self.step) as i64
    }

    pub(crate) fn place(&self, mark: i64) -> f64 {
        (mark as f64 * self.step - self.from) / (self.to - self.from) * self.length
    }

    /// The labels that have room between `margin` from either end of the side.
    pub(crate) fn labels(&self, margin: f64) -> Vec<Label> {
        let (start, end) = (margin, self.length - margin);
        let stride = self.stride();
        let mut labels = Vec::new();
        for number in self.marks().filter(|number| number % stride == 0) {
            let text = self.text(number);
            let width = lettering::width(&text) * LABEL_SIZE;
            let mark = self.place(number);
            if (start..=end).contains(&mark) && width < end - start {
                let centre = mark.max(start + width / 2.0).min(end - width / 2.0);
                labels.push(Label { text, width, mark, centre });
            }
        }
        // One that has moved away from a corner gives way to its neighbour.
        let crowds = |label: &Label, other: &Label| {
            label.centre != label.mark
                && (label.centre - other.centre).abs()
                    < label.width.midpoint(other.width) + LABEL_GAP / 2.0
        };
        for _ in 0..2 {
            if matches!(labels.as_slice(), [.., other, last] if crowds(last, other)) {
                labels.pop();
            }
            labels.reverse();
        }
        labels
    }

    /// How many marks lie between labels: the fewest that leave room and make a round number.
    fn stride(&self) -> i64 {
        let needed = |stride: i64| {
            let labelled = self.marks().filter(|number| number % stride == 0);
            let widest =
                labelled.map(|number| lettering::width(&self.text(number))).fold(0.0, f64::max);
            ((widest * LABEL_SIZE + LABEL_GAP) / self.spacing()).ceil() as i64
        };
        let least = needed(1).max(1);
        if least == 1 {
            return 1;
        }
        // A shorter stride may do after all, since round numbers have short labels.
        (2..=3 * least)
            .find(|&stride| self.is_round(stride as f64 * self.step) && needed(stride) <= stride)
            .unwrap_or(least)
    }

    fn is_round(&self, distance: f64) -> bool {
        let is_among =
            |number: f64, round: &[f64]| round.iter().any(|round| (number - round).abs() < 1e-6);
        if self.hemispheres.is_some() && distance >= 1.0 / 60.0 {
            let parts = [1.0, 2.0, 5.0, 10.0, 15.0, 20.0, 30.0, 60.0, 90.0];
            return is_among(distance, &parts) || is_among(distance * 60.0, &parts[..8]);
        }
        let leading = distance / libm::pow(10.0, floor(libm::log10(distance)));
        is_among(leading, &[1.0, 2.0, 2.5, 5.0])
    }

    fn text(&self, mark: i64) -> String {
        let value = mark as f64 * self.step;
        match self.hemispheres {
            Some(letters) => in_degrees(value, letters),
            None => decimal(value, self.step).replace('-', "−"),
        }
    }
}

fn in_degrees(value: f64, [negative, positive]: [char; 2]) -> String {
    /// Minutes are shown to this many parts.
    const PARTS: f64 = 1e4;
    let value = (value + 180.0).rem_euclid(360.0) - 180.0;
    let parts = (value.abs() * 60.0 * PARTS).round();
    let degrees = (parts / (60.0 * PARTS)).floor();
    let minutes = parts % (60.0 * PARTS) / PARTS;
    let mut text = format!("{degrees}°");
    if minutes > 0.0 {
        text += &format!("{}{minutes}′", if minutes < 10.0 { "0" } else { "" });
    }
    if parts > 0.0 && degrees < 180.0 {
        text.push(if value < 0.0 { negative } else { positive });
    }
    text
}

/// `value` with no more decimals than `step` has, since the rest is the error of binary fractions.
fn decimal(value: f64, step: f64) -> String {
    const MOST_DECIMALS: usize = 9;
    let decimals =
        step.to_string().split_once('.').map_or(0, |(_, rest)| rest.len()).min(MOST_DECIMALS);
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}
