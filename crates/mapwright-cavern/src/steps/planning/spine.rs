//! The curve that a pearl grows around, with the pearl's thickness along it.

use std::f64::consts::PI;

use crate::dice::Dice;
use crate::draft::plan::Plan;
use crate::geometry::{Heading, Point, blend};

#[derive(Clone, Copy)]
pub(super) struct Vertebra {
    pub at: Point,
    /// The tiles that one ring takes up here.
    pub girth: f64,
}

/// A short arc along the baseplate, or from one of two baseplates to the other, fatter at one end.
pub(super) fn of_cave(plan: &Plan, lumpiness: f64, dice: &mut Dice) -> Vec<Vertebra> {
    let radius = plan.radius as f64;
    let (first, last) = (plan.plates[0], plan.plates[plan.plates.len() - 1]);
    let heading = dice.heading();
    let stretch = dice.unit();
    let taper = dice.real(-0.5, 0.5) * lumpiness;
    let (ends, girth) = if plan.is_reserved() {
        // A set piece counts on having the room of a full circle.
        let reach = 0.6 + radius * lumpiness * (0.1 + 0.45 * stretch);
        ([-reach, reach].map(|side| Point::from(plan.centre).moved(heading, side)), 0.98)
    } else if plan.plates.len() > 1 {
        ([first.centre(), last.centre()], 0.92)
    } else {
        let reach = radius * stretch * (0.2 + 0.7 * lumpiness);
        let along = match first.rows - first.cols {
            2.. => Heading { rows: 1.0, cols: heading.cols / 2.0 },
            ..=-2 => Heading { rows: heading.rows / 2.0, cols: 1.0 },
            _ => heading,
        };
        // What the cave gains in length it loses in girth.
        ([-reach, reach].map(|side| first.centre().moved(along, side)), 1.0 - 0.5 * reach / radius)
    };
    let length = ends[0].distance(ends[1]);
    let sideways = ends[0].heading(ends[1]).turned();
    let bow = dice.real(-0.7, 0.7) * lumpiness * length;
    let steps = length as usize + 1;
    let vertebra = |step| {
        let share = step as f64 / steps as f64;
        let at =
            ends[0].toward(ends[1], share).moved(sideways, bow * (libm::sin(share * PI) - 0.6));
        let taper = if plan.is_reserved() { 0.0 } else { taper };
        Vertebra { at, girth: girth * blend(1.0 - taper, 1.0 + taper, share) }
    };
    (0..=steps).map(vertebra).collect()
}

/// A curve from one cave to the other through the hall's baseplates, which winds and swells.
pub(super) fn of_hall(
    plan: &Plan,
    ends: [Point; 2],
    lumpiness: f64,
    dice: &mut Dice,
) -> Vec<Vertebra> {
    let mut route: Vec<Point> = plan.plates.iter().map(|plate| plate.centre()).collect();
    let last = route.len() - 1;
    [route[0], route[last]] = ends;
    let route = evenly(&rounded(&rounded(&route)));
    let length = (route.len() - 1) as f64;
    let wavelength = dice.real(11.0, 20.0);
    let phase = dice.real(0.0, 2.0 * PI);
    let swell = dice.noise(3.5);
    let sway = (length / 3.0).min(4.5) * lumpiness * dice.real(0.7, 1.3);
    let vertebra = |(step, &at): (usize, &Point)| {
        let walked = step as f64;
        let heading = route[step.saturating_sub(2)].heading(route[(step + 2).min(route.len() - 1)]);
        // The winding dies away at the ends, so that the hall still meets its caves.
        let freedom = (walked.min(length - walked) / 4.0).min(1.0);
        let at = at.moved(
            heading.turned(),
            sway * freedom * libm::sin(phase + 2.0 * PI * walked / wavelength),
        );
        Vertebra { at, girth: 0.95 + 0.8 * lumpiness * swell.along(walked) }
    };
    route.iter().enumerate().map(vertebra).collect()
}

/// One round of Chaikin's corner cutting.
fn rounded(route: &[Point]) -> Vec<Point> {
    let cuts =
        route.windows(2).flat_map(|pair| [0.25, 0.75].map(|share| pair[0].toward(pair[1], share)));
    route.first().copied().into_iter().chain(cuts).chain(route.last().copied()).collect()
}

/// Points a tile apart along a route, and its end.
fn evenly(route: &[Point]) -> Vec<Point> {
    let mut points = Vec::new();
    let mut ahead = 0.0;
    for pair in route.windows(2) {
        let length = pair[0].distance(pair[1]);
        while ahead < length {
            points.push(pair[0].toward(pair[1], ahead / length));
            ahead += 1.0;
        }
        ahead -= length;
    }
    points.extend(route.last());
    points
}
