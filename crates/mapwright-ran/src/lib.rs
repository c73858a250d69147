//! Weighted sets and .ran themes that randomize Dominions maps.
