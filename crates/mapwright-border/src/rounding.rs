//! Rounding of counts that come from decimal sizes.

/// Rounds down, but not a number that is whole save for the rounding of decimal fractions.
pub(crate) fn floor(number: f64) -> f64 {
    (number + 1e-9).floor()
}
