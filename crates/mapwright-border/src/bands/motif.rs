//! One repeat of a pattern, and how repeats are fitted to a leg.

use crate::rounding::floor;
use crate::syntax::{Item, Shape, ShapeKind};

/// The shapes of a pattern, placed so that the first item is centred on 0.
#[derive(Clone, Debug)]
pub(crate) struct Motif {
    /// In painting order.
    pub shapes: Vec<Placed>,
    pub width: f64,
    pub period: f64,
    /// Whether filled bars cover the whole band, as in a scale.
    pub is_solid: bool,
    /// Where the first item starts.
    start: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub centre: f64,
    pub shape: Shape,
}

/// The repeats along one leg. Counts are floats until they have been held against the limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    /// The factor on every length.
    pub stretch: f64,
    /// The number of the first repeat that can be seen. Repeat 0 is on the leg's start.
    pub first: f64,
    pub count: f64,
}

/// Whether a pattern is a row of boxes: two or more items of one length, which hold only bars.
pub(crate) fn is_scale(items: &[Item]) -> bool {
    let is_box = |item: &Item| {
        item.length() == items[0].length()
            && item.shapes().iter().all(|shape| shape.kind == ShapeKind::Bar)
    };
    items.len() >= 2 && items.iter().all(is_box)
}

impl Motif {
    pub(crate) fn new(items: &[Item]) -> Self {
        let mut shapes = Vec::new();
        let mut period = 0.0;
        let mut start = None;
        for item in items {
            let length = item.length();
            let centre = *start.get_or_insert(-length / 2.0) + period + length / 2.0;
            shapes
                .extend(item.shapes().iter().map(|shape| Placed { centre, shape: shape.clone() }));
            period += length;
        }
        let width = shapes.iter().map(|placed| placed.shape.width).fold(0.0, f64::max);
        let covers = |shape: &Shape| {
            shape.kind == ShapeKind::Bar && shape.width == width && !shape.fill.is_none()
        };
        let is_solid = items.iter().all(|item| match item {
            Item::Shape(shape) => covers(shape),
            Item::Stack(stack) => {
                let longest = stack.iter().map(Shape::length).fold(0.0, f64::max);
                stack.iter().any(|shape| covers(shape) && shape.length == longest)
            }
            Item::Space(length) => *length == 0.0,
        });
        Self { shapes, width, period, is_solid, start: start.unwrap_or(0.0) }
    }

    /// Fits the pattern to a leg whose middle is `length` long.
    pub(crate) fn fit(&self, length: f64) -> Run {
        let periods = length / self.period;
        let stretch = if floor(periods) >= 1.0 { periods / floor(periods + 0.5) } else { 1.0 };
        // The mitres reach half the band's width past the ends of the middle.
        let repeat_at = |along: f64| ((along / stretch - self.start) / self.period).floor();
        let first = repeat_at(-self.width / 2.0);
        let last = repeat_at(length + self.width / 2.0);
        Run { stretch, first, count: last - first + 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::colour::Colour;

    fn bars(lengths: &[f64]) -> Motif {
        let bar = |&length: &f64| Shape::bar(6.0, length, Colour::BLACK).into();
        Motif::new(&lengths.iter().map(bar).collect::<Vec<_>>())
    }

    #[test]
    fn a_leg_gets_the_nearest_whole_number_of_repeats() {
        let scale = bars(&[40.0, 40.0]);
        assert!((scale.fit(408.0).stretch - 1.02).abs() < 1e-12);
        assert!((scale.fit(308.0).stretch - 0.9625).abs() < 1e-12);
        assert_eq!(scale.fit(120.0).stretch, 0.75);
    }

    #[test]
    fn a_leg_shorter_than_one_repeat_is_not_stretched() {
        assert_eq!(bars(&[16.0, 38.0]).fit(40.0), Run { stretch: 1.0, first: 0.0, count: 1.0 });
    }

    #[test]
    fn rounding_in_the_period_does_not_cost_a_repeat() {
        assert!((bars(&[0.1, 0.2]).fit(0.45).stretch - 0.75).abs() < 1e-12);
    }
}
