//! `mapwright ran`.
