//! The eight ways to mirror and turn a square grid.

use std::fmt;

use mapwright_tmx::{Cell, Flips};

/// One way to mirror or turn a rule. The images of a rule run in the order of these variants.
///
/// ```
/// use mapwright_automap::Transform;
///
/// assert_eq!(Transform::Clockwise.apply((1, 0)), (0, 1));
/// assert_eq!(Transform::MirrorX.then(Transform::MirrorY), Transform::HalfTurn);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Transform {
    /// No change.
    #[default]
    AsDrawn,
    /// Left for right.
    MirrorX,
    /// Top for bottom.
    MirrorY,
    /// Two quarter turns.
    HalfTurn,
    /// A quarter turn to the right.
    Clockwise,
    /// A quarter turn to the left.
    Anticlockwise,
    /// x for y.
    Diagonal,
    /// Mirrored in the diagonal from the bottom left to the top right.
    OtherDiagonal,
}

/// A transform in the steps that a cell's flags stand for: first the swap, then the mirrors.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Steps {
    swaps: bool,
    mirrors_x: bool,
    mirrors_y: bool,
}

impl Transform {
    /// All eight, in order.
    pub const ALL: [Self; 8] = [
        Self::AsDrawn,
        Self::MirrorX,
        Self::MirrorY,
        Self::HalfTurn,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::Diagonal,
        Self::OtherDiagonal,
    ];

    fn steps(self) -> Steps {
        use Transform::*;
        Steps {
            swaps: matches!(self, Clockwise | Anticlockwise | Diagonal | OtherDiagonal),
            mirrors_x: matches!(self, MirrorX | HalfTurn | Clockwise | OtherDiagonal),
            mirrors_y: matches!(self, MirrorY | HalfTurn | Anticlockwise | OtherDiagonal),
        }
    }

    fn of_steps(steps: Steps) -> Self {
        Self::ALL.into_iter().find(|transform| transform.steps() == steps).unwrap_or_default()
    }

    pub(crate) fn of_flips(flips: Flips) -> Self {
        Self::of_steps(Steps {
            swaps: flips.contains(Flips::DIAGONAL),
            mirrors_x: flips.contains(Flips::HORIZONTAL),
            mirrors_y: flips.contains(Flips::VERTICAL),
        })
    }

    pub(crate) fn flips(self) -> Flips {
        let Steps { swaps, mirrors_x, mirrors_y } = self.steps();
        let flag = |is_set, flip| if is_set { flip } else { Flips::NONE };
        flag(swaps, Flips::DIAGONAL)
            | flag(mirrors_x, Flips::HORIZONTAL)
            | flag(mirrors_y, Flips::VERTICAL)
    }

    pub(crate) fn swaps_axes(self) -> bool {
        self.steps().swaps
    }

    /// Whether it makes a left hand a right one.
    pub(crate) fn is_reflection(self) -> bool {
        let Steps { swaps, mirrors_x, mirrors_y } = self.steps();
        swaps ^ mirrors_x ^ mirrors_y
    }

    /// This, followed by `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let first = self.steps();
        let second = next.steps();
        // A mirror before a swap is the other mirror after it.
        let (mirrors_x, mirrors_y) = next.swap((first.mirrors_x, first.mirrors_y));
        Self::of_steps(Steps {
            swaps: first.swaps ^ second.swaps,
            mirrors_x: mirrors_x ^ second.mirrors_x,
            mirrors_y: mirrors_y ^ second.mirrors_y,
        })
    }

    /// What undoes it.
    #[must_use]
    pub fn inverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            other => other,
        }
    }

    /// Where an offset ends up. y grows downwards.
    pub fn apply(self, offset: (i32, i32)) -> (i32, i32) {
        let Steps { mirrors_x, mirrors_y, .. } = self.steps();
        let (x, y) = self.swap(offset);
        (if mirrors_x { x.wrapping_neg() } else { x }, if mirrors_y { y.wrapping_neg() } else { y })
    }

    pub(crate) fn apply_to_vector(self, vector: (f64, f64)) -> (f64, f64) {
        let Steps { mirrors_x, mirrors_y, .. } = self.steps();
        let (x, y) = self.swap(vector);
        // Subtracting never gives -0, which would be written as such.
        (if mirrors_x { 0.0 - x } else { x }, if mirrors_y { 0.0 - y } else { y })
    }

    /// A pair of things that belong to the two axes, such as a size.
    pub(crate) fn swap<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.swaps_axes() { (y, x) } else { (x, y) }
    }

    /// The cell with the flips that show its picture so transformed.
    pub fn flip_cell(self, cell: Cell) -> Cell {
        let kept = cell.flips().without(Self::OtherDiagonal.flips());
        cell.with_flips(kept | Self::of_flips(cell.flips()).then(self).flips())
    }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::AsDrawn => "as drawn",
            Self::MirrorX => "mirrored left for right",
            Self::MirrorY => "mirrored top for bottom",
            Self::HalfTurn => "turned by half",
            Self::Clockwise => "turned clockwise",
            Self::Anticlockwise => "turned anticlockwise",
            Self::Diagonal => "mirrored in the main diagonal",
            Self::OtherDiagonal => "mirrored in the other diagonal",
        })
    }
}

/// The transforms that something asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub mirror_x: bool,
    pub mirror_y: bool,
    pub rotate: bool,
}

impl Symmetry {
    pub(crate) fn is_none(self) -> bool {
        self == Self::default()
    }

    /// The group that they generate, in order.
    pub(crate) fn transforms(self) -> impl Iterator<Item = Transform> {
        let mirrors = self.mirror_x || self.mirror_y;
        Transform::ALL.into_iter().filter(move |transform| match transform {
            Transform::AsDrawn => true,
            _ if self.rotate => mirrors || !transform.is_reflection(),
            Transform::MirrorX => self.mirror_x,
            Transform::MirrorY => self.mirror_y,
            Transform::HalfTurn => self.mirror_x && self.mirror_y,
            _ => false,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn composing_is_applying_in_turn() {
        for first in Transform::ALL {
            assert_eq!(first.then(first.inverse()), Transform::AsDrawn);
            assert_eq!(Transform::of_flips(first.flips()), first);
            for second in Transform::ALL {
                assert_eq!(first.then(second).apply((1, 2)), second.apply(first.apply((1, 2))));
            }
        }
    }
}
