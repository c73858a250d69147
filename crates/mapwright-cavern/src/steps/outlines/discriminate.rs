//! Make caves of the largest baseplates.

use crate::draft::Draft;
use crate::draft::retry::Retry;
use crate::sorting::sort_by_key;

pub(crate) fn run(draft: &mut Draft) -> Result<(), Retry> {
    let wanted = draft.context.caves;
    if draft.plates.len() < wanted {
        let reason =
            format!("the area slices into {} baseplates, not {wanted}", draft.plates.len());
        return Err(Retry::new("caves", reason));
    }
    // Shuffled first, so that ties do not all fall on one side of the map.
    draft.dice().shuffle(&mut draft.plates);
    sort_by_key(&mut draft.plates, |plate| -i64::from(plate.area()));
    for plate in &mut draft.plates[..wanted] {
        plate.cave = true;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::draft::step::Step;
    use crate::steps::testing::*;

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
