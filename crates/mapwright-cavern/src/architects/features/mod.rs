//! The set pieces that lie further on. To add one, give it a file and a line in the list.

mod back_door;
mod compass;
mod fault_line;
mod fissure;
mod ghost_base;
mod mother_lode;
mod relay;
mod shortcut;
mod sleeping_giant;
mod slug_warren;
mod strays;
mod trove;

use std::sync::Arc;

use crate::kit::Architect;

pub(crate) fn all() -> Vec<Arc<dyn Architect>> {
    vec![
        Arc::new(fault_line::FaultLine),
        Arc::new(back_door::BackDoor),
        Arc::new(mother_lode::MotherLode),
        Arc::new(trove::Trove),
        Arc::new(strays::Strays),
        Arc::new(slug_warren::SlugWarren),
        Arc::new(ghost_base::GhostBase),
        Arc::new(sleeping_giant::SleepingGiant),
        Arc::new(relay::Relay),
        Arc::new(fissure::Fissure),
    ]
}
