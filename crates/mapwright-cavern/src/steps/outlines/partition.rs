//! Slice the area into roughly square baseplates of mixed size.

use crate::dice::Dice;
use crate::draft::shapes::Baseplate;
use crate::draft::{Draft, MARGIN};
use crate::geometry::{Point, blend};
use crate::grid::Pos;

pub(crate) fn run(draft: &mut Draft) {
    let context = &draft.context;
    let mut dice = draft.dice();
    let whole = Baseplate {
        origin: Pos::new(MARGIN, MARGIN),
        rows: context.area.rows,
        cols: context.area.cols,
        cave: false,
    };
    let side = f64::from(context.size);
    let coast = dice.noise(side / 3.0);
    let mut pending = vec![whole];
    while let Some(mut plate) = pending.pop() {
        let (long, short) = (plate.rows.max(plate.cols), plate.rows.min(plate.cols));
        // Most pieces are sliced small; a few are left large.
        let roll = dice.unit();
        let spared = f64::from(long) <= blend(5.0, context.largest_cave.into(), roll * roll);
        if long > 2 * LEAST_SIDE && !(spared && long - short <= context.oblongness) {
            pending.extend(slice(plate, &mut dice));
            continue;
        }
        plate.rows = plate.rows.min(short + context.oblongness);
        plate.cols = plate.cols.min(short + context.oblongness);
        // Trimming the corners keeps the cavern from filling a square.
        if outwardness(plate, whole) < side * (0.6 + 0.1 * coast.at(plate.origin)) {
            draft.plates.push(plate);
        }
    }
}

const LEAST_SIDE: i32 = 3;

/// How far a baseplate is from the middle, as if the area were stretched to a square.
fn outwardness(plate: Baseplate, area: Baseplate) -> f64 {
    let side = f64::from(area.rows.max(area.cols));
    let stretched = |Point { row, col }| Point {
        row: row * (side / f64::from(area.rows)),
        col: col * (side / f64::from(area.cols)),
    };
    stretched(plate.centre()).distance(stretched(area.centre()))
}

/// Cuts across the longer side, losing one row or column between the halves.
fn slice(plate: Baseplate, dice: &mut Dice) -> [Baseplate; 2] {
    let long = plate.rows.max(plate.cols);
    let mut cut = || dice.signed(LEAST_SIDE, long - LEAST_SIDE - 1);
    let first = (cut() + cut()) / 2;
    let second = long - first - 1;
    if plate.rows == long {
        [
            Baseplate { rows: first, ..plate },
            Baseplate { origin: plate.origin.offset(first + 1, 0), rows: second, ..plate },
        ]
    } else {
        [
            Baseplate { cols: first, ..plate },
            Baseplate { origin: plate.origin.offset(0, first + 1), cols: second, ..plate },
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn baseplates_are_disjoint_roughly_square_and_mixed() {
        after(Step::Partition, |draft| {
            for (index, plate) in draft.plates.iter().enumerate() {
                assert!(plate.rows.min(plate.cols) >= 3 && (plate.rows - plate.cols).abs() <= 3);
                assert!(plate.rows.max(plate.cols) <= draft.context.largest_cave);
                assert!(
                    draft.plates[..index]
                        .iter()
                        .map(|other| plate.overlap(other))
                        .all(|(rows, cols)| rows.min(cols) <= 0)
                );
            }
            let areas = || draft.plates.iter().map(Baseplate::area);
            assert!(areas().max().unwrap() >= 4 * areas().min().unwrap());
        });
    }
}
