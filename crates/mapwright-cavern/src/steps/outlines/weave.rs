//! Keep a few ambiguous paths as loops: those that save the most walking, then some at random.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::draft::Draft;
use crate::draft::shapes::{Baseplate, Path, PathKind};
use crate::geometry::Heading;

pub(crate) fn run(draft: &mut Draft) {
    let context = &draft.context;
    let mut dice = draft.dice();
    let mut web = Web {
        plates: &draft.plates,
        exits: vec![Vec::new(); context.caves],
        most_cosine: libm::cos(context.hall_angle.to_radians()),
    };
    let (mut kept, mut optional): (Vec<Path>, Vec<Path>) =
        draft.paths.drain(..).partition(|path| path.kind == PathKind::Spanning);
    for path in &kept {
        web.add(path);
    }
    dice.shuffle(&mut optional);

    // A saving only shrinks as loops are added, so an old figure need only be redone when it
    // leads.
    let mut savings: BinaryHeap<_> =
        optional.iter().enumerate().map(|(index, path)| (web.saving(path), index)).collect();
    let mut left = context.best_loops;
    while left > 0
        && let Some((saving, index)) = savings.pop()
    {
        let now = web.saving(&optional[index]);
        if now < saving {
            savings.push((now, index));
        } else if web.try_add(&mut optional[index]) {
            left -= 1;
        }
    }
    let mut left = context.random_loops;
    for path in optional.iter_mut().filter(|path| path.kind == PathKind::Ambiguous) {
        if left > 0 && web.saving(path) > LEAST_SAVING && web.try_add(path) {
            left -= 1;
        }
    }
    kept.extend(optional.into_iter().filter(|path| path.kind == PathKind::Auxiliary));
    draft.paths = kept;
}

/// In tiles. A loop that saves less would enclose no rock.
const LEAST_SAVING: i32 = 12;
/// Walks longer than this are all alike, which keeps each search local on a large map.
const LONGEST_WALK: i32 = 200;

#[derive(Clone)]
struct Exit {
    to: usize,
    length: i32,
    heading: Heading,
}

/// The paths that are kept so far.
struct Web<'a> {
    plates: &'a [Baseplate],
    exits: Vec<Vec<Exit>>,
    most_cosine: f64,
}

impl Web<'_> {
    /// The cave at each end of a path, and the way out of it.
    fn exits_of(&self, path: &Path) -> [(usize, Exit); 2] {
        let [first, last] = path.ends();
        let length = path.length(self.plates) as i32;
        [(first, last), (last, first)].map(|(from, to)| {
            (
                from,
                Exit {
                    to,
                    length,
                    heading: self.plates[from].centre().heading(self.plates[to].centre()),
                },
            )
        })
    }

    fn add(&mut self, path: &Path) {
        for (cave, exit) in self.exits_of(path) {
            self.exits[cave].push(exit);
        }
    }

    /// Makes a path auxiliary, unless it leaves a cave at a sharp angle to another.
    fn try_add(&mut self, path: &mut Path) -> bool {
        let fits = self.exits_of(path).iter().all(|(cave, Exit { heading: new, .. })| {
            self.exits[*cave].iter().all(|old| new.cosine(old.heading) <= self.most_cosine)
        });
        if fits {
            path.kind = PathKind::Auxiliary;
            self.add(path);
        }
        fits
    }

    /// The tiles of walking between its ends that a path would save.
    fn saving(&self, path: &Path) -> i32 {
        let [from, to] = path.ends();
        let mut queue = BinaryHeap::from([Reverse((0, from))]);
        let mut seen = vec![false; self.exits.len()];
        let mut walk = LONGEST_WALK;
        while let Some(Reverse((walked, cave))) = queue.pop()
            && walked < walk
        {
            if cave == to {
                walk = walked;
            } else if !std::mem::replace(&mut seen[cave], true) {
                for exit in &self.exits[cave] {
                    queue.push(Reverse((walked + exit.length, exit.to)));
                }
            }
        }
        walk - path.length(self.plates) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn a_few_loops_are_kept_and_none_at_a_sharp_angle() {
        after(Step::Weave, |draft| {
            let loops: Vec<_> =
                draft.paths.iter().filter(|path| path.kind != PathKind::Spanning).collect();
            assert!(
                (1..=(draft.context.best_loops + draft.context.random_loops) as usize)
                    .contains(&loops.len())
            );
            let heading = |path: &Path, from: usize| {
                let to = path.ends().iter().sum::<usize>() - from;
                draft.plates[from].centre().heading(draft.plates[to].centre())
            };
            for (path, end) in loops.iter().flat_map(|&path| path.ends().map(|end| (path, end))) {
                assert_eq!(path.kind, PathKind::Auxiliary);
                for other in
                    draft.paths.iter().filter(|&other| other != path && other.ends().contains(&end))
                {
                    assert!(heading(path, end).cosine(heading(other, end)) < 0.71);
                }
            }
        });
    }
}
