//! Make caves of the largest baseplates.

use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use std::cmp::Reverse;

pub(in crate::generate) struct Discriminate;

impl Transform for Discriminate {
    type After = super::Partition;
    const STEP: Step = Step::Discriminate;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let wanted = draft.context.caves;
        if draft.plates.len() < wanted {
            let reason =
                format!("the square slices into {} baseplates, not {wanted}", draft.plates.len());
            return Err(Setback::new("caves", reason));
        }
        // Shuffled first, so that ties do not all fall on one side of the map.
        draft.dice().shuffle(&mut draft.plates);
        draft.plates.sort_by_key(|plate| Reverse(plate.area()));
        draft.plates[..wanted].iter_mut().for_each(|plate| plate.cave = true);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    #[test]
    fn the_largest_baseplates_are_the_caves_and_come_first() {
        after(Step::Discriminate, |draft| {
            let (caves, spare) = draft.plates.split_at(draft.context.caves);
            let smallest = caves.iter().map(|plate| plate.area()).min().unwrap();
            assert!(caves.iter().all(|plate| plate.cave));
            assert!(spare.iter().all(|plate| !plate.cave && plate.area() <= smallest));
        });
    }
}
