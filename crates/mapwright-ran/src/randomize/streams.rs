//! The random numbers of each province.

use crate::set::Random;
use crate::themed::Province;

/// What a province's random numbers are for. The values are part of what a seed means.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Share = 0,
    Draws = 1,
}

/// Random numbers that depend on no other province, nor on which planes are at hand.
pub(super) fn random_for(seed: u64, purpose: Purpose, province: &Province) -> Random {
    let place = u64::from(province.plane()) << 32 | u64::from(province.number_in_plane());
    Random::stream(seed, (purpose as u64) << 48 | place)
}
