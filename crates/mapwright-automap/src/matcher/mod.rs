//! Finding where rules match, and writing what they say.
//!
//! For each test that rules make of a layer there is a bit plane, with one bit for each cell. A
//! rule's matches are the AND of its shifted planes. Runs of rules that cannot disturb each other
//! go through [`bulk`], band by band on all threads; the others go through [`ordered`], which
//! keeps the planes current as it writes. [`plain`] gives the same results cell by cell.

mod applier;
pub(crate) mod bits;
mod bulk;
mod ordered;
mod pass;
pub(crate) mod plain;
mod planes;
mod probes;
mod recipe;
mod sparse;

use std::ops::Range;

use mapwright_source::Error;

pub(crate) use applier::Tally;
pub(crate) use pass::{Pass, Positions};

use crate::bind::BoundStage;
use crate::explain::Watch;
use crate::run::Canvas;
use crate::{Border, Matcher};

/// Consecutive rules that share their planes.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    rules: Range<usize>,
    is_bulk: bool,
}

/// Cuts a stage into batches.
pub(crate) fn plan(stage: &BoundStage, slot_count: usize, is_infinite: bool) -> Vec<Batch> {
    // For fewer rules than this, building planes of their own costs more than threads gain.
    const WORTH_PLANES: usize = 4;
    let policy = &stage.program.policy;
    let wraps = policy.border == Border::Wrap && !is_infinite;
    let feeds_back = policy.in_order && stage.reads_own_output();
    let (mut batches, mut written) = (Vec::<Batch>::new(), vec![false; slot_count]);
    for (index, rule) in stage.program.rules.iter().enumerate() {
        let reads = |written: &[bool]| {
            feeds_back && rule.conditions().any(|one| written[stage.tests[one.test].0])
        };
        let is_disturbed = reads(&written);
        let mut is_bulk = !rule.is_stepwise && !wraps;
        if feeds_back {
            let mut own = vec![false; slot_count];
            rule.strokes.iter().for_each(|stroke| own[stage.slots[stroke.target]] = true);
            is_bulk &= !reads(&own);
            written
                .iter_mut()
                .zip(own)
                .for_each(|(all, own)| *all = is_bulk && (own || (*all && !is_disturbed)));
        }
        match batches.last_mut() {
            Some(last) if last.is_bulk == is_bulk && !is_disturbed => last.rules.end += 1,
            _ => batches.push(Batch { rules: index..index + 1, is_bulk }),
        }
    }
    if batches.len() > 1 {
        batches.iter_mut().for_each(|batch| batch.is_bulk &= batch.rules.len() >= WORTH_PLANES);
        batches.dedup_by(|next, last| {
            let joins = !next.is_bulk && !last.is_bulk;
            last.rules.end = if joins { next.rules.end } else { last.rules.end };
            joins
        });
    }
    batches
}

/// Runs every rule of a pass, and tells what each did.
pub(crate) fn run(
    pass: &Pass,
    canvas: &mut Canvas,
    matcher: Matcher,
    watch: Option<&mut Watch>,
) -> Result<Vec<Tally>, Error> {
    let count = pass.stage.program.rules.len();
    let mut tallies = vec![Tally::default(); count];
    pass.check_limit(canvas, matcher == Matcher::Plain && watch.is_none())?;
    if watch.is_some() {
        ordered::run_on_cells(pass, 0..count, canvas, &mut tallies, watch)?;
    } else if matcher == Matcher::Plain {
        plain::run(pass, canvas, &mut tallies)?;
    } else {
        for Batch { rules, is_bulk } in pass.stage.batches.iter().cloned() {
            if is_bulk {
                bulk::run(pass, rules, canvas, &mut tallies);
            } else {
                ordered::run(pass, rules, canvas, &mut tallies)?;
            }
        }
    }
    Ok(tallies)
}
