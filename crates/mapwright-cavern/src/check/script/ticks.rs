//! What a script may change between two waits.

use std::collections::HashSet;

use super::{Chain, Event, Script};
use crate::check::findings::{Findings, Place};
use crate::codes;
use crate::dig::Zones;
use crate::grid::Grid;
use crate::grid::Pos;
use crate::level::Level;
use crate::level::section::Section;
use crate::level::tile::Class;

/// The game drops changes past about 630.
const MOST_TILES: usize = 600;
const MOST_CALL_DEPTH: usize = 3;
/// Calls are followed until this many events have been looked at in the whole script.
const MOST_FOLLOWED: usize = 2_000_000;

/// Tile changes that take effect together.
#[derive(Default)]
struct Batch {
    tiles: usize,
    /// Whether it places water, lava, and anything else.
    kinds: [bool; 3],
    drilled: Vec<Pos>,
}

impl Script {
    pub(in crate::check) fn check_ticks(
        &self,
        level: &Level,
        visible: &Grid<bool>,
        findings: &mut Findings,
    ) {
        let mut zones = None;
        let mut followed = 0;
        for (index, chain) in self.chains.iter().enumerate() {
            let mut batches = vec![Batch::default()];
            self.gather(&mut vec![index], &mut batches, &mut followed);
            let Chain { name, line, .. } = chain;
            let place = || Place::Record(Section::Script, *line);
            for batch in batches.iter().filter(|batch| batch.tiles > 0) {
                if batch.kinds.iter().filter(|&&placed| placed).count() > 1 {
                    let message =
                        format!("{name} needs a wait between placing water, lava and other tiles");
                    findings.warning(codes::SCRIPT_PLACE, place(), &message);
                }
                if batch.tiles > MOST_TILES {
                    let message =
                        format!("{name} changes {} tiles at once, over {MOST_TILES}", batch.tiles);
                    findings.warning(codes::SCRIPT_PLACE, place(), &message);
                }
                let zones = zones.get_or_insert_with(|| Zones::find(&level.tiles));
                let beside = batch.drilled.iter().flat_map(|at| at.around());
                let hidden = beside.filter(|&at| visible.get(at) == Some(&false));
                let caves: HashSet<u32> = hidden.filter_map(|at| zones.of[at]).collect();
                // The player is presumably in one of them, and one more can be revealed safely.
                if caves.len() > 2 {
                    let message = format!(
                        "{name} opens {} hidden caves at once, which draws them wrongly",
                        caves.len()
                    );
                    findings.warning(codes::TEARING, place(), &message);
                }
            }
        }
    }

    fn gather(&self, calls: &mut Vec<usize>, batches: &mut Vec<Batch>, followed: &mut usize) {
        for event in &self.chains[calls[calls.len() - 1]].events {
            *followed += 1;
            let last = batches.len() - 1;
            let batch = &mut batches[last];
            match *event {
                Event::Call(chain)
                    if calls.len() <= MOST_CALL_DEPTH
                        && *followed < MOST_FOLLOWED
                        && !calls.contains(&chain) =>
                {
                    calls.push(chain);
                    self.gather(calls, batches, followed);
                    calls.pop();
                }
                Event::Drill(at) => {
                    batch.tiles += 1;
                    batch.kinds[2] = true;
                    batch.drilled.push(at);
                }
                Event::Place(_, tile) => {
                    let kind =
                        [Class::Water, Class::Lava].iter().position(|&fluid| fluid == tile.class());
                    batch.tiles += 1;
                    batch.kinds[kind.unwrap_or(2)] = true;
                }
                Event::Wait if batch.tiles > 0 => batches.push(Batch::default()),
                Event::Choose(_, ref branches) if matches!(branches[0], Event::Wait) => {
                    batches.push(Batch::default());
                }
                _ => {}
            }
        }
    }
}
