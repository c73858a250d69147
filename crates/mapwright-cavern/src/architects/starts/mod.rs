//! The ways in which a level can begin. To add one, give it a file and a line in the list.

mod bad_air;
mod barren_ground;
mod castaway;
mod ferrymen;
mod flicker;
mod fresh_start;
mod last_stand;
mod outpost;
mod temptation;
mod wanderers;
mod wreckage;

use std::sync::Arc;

use crate::kit::Architect;

pub(crate) fn all() -> Vec<Arc<dyn Architect>> {
    vec![
        Arc::new(fresh_start::FreshStart),
        Arc::new(wanderers::Wanderers),
        Arc::new(outpost::Outpost),
        Arc::new(wreckage::Wreckage),
        Arc::new(temptation::Temptation),
        Arc::new(barren_ground::BarrenGround),
        Arc::new(flicker::Flicker),
        Arc::new(last_stand::LastStand),
        Arc::new(bad_air::BadAir),
        Arc::new(ferrymen::Ferrymen),
        Arc::new(castaway::Castaway),
    ]
}
