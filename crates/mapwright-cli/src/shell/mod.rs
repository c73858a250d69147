//! What every command shares: files, messages, pictures, seeds and threads.

mod disk;
mod format;
#[allow(dead_code, reason = "each domain takes its own")]
pub(crate) mod limits;
mod messages;
mod outcome;
mod picture;
#[allow(dead_code, reason = "only tables need `column`")]
mod text;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use mapwright::source::{Diagnostic, Error};

pub(crate) use disk::Disk;
pub(crate) use format::Format;
pub(crate) use mapwright::save::Replace;
#[allow(unused_imports, reason = "each domain takes its own")]
pub(crate) use messages::{note, print, print_data, print_line, progress, report};
pub(crate) use outcome::{Failure, Outcome};
pub(crate) use picture::{advise_on_size, svg_to_png};
#[allow(unused_imports, reason = "only tables need `column`")]
pub(crate) use text::{column, count};

use crate::codes;

/// Shows what is left to show of a failure.
pub(crate) fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Input(error)) => {
            report(error.diagnostics());
            ExitCode::FAILURE
        }
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Usage(message)) => {
            report([&Diagnostic::error(codes::USAGE, message)]);
            ExitCode::from(2)
        }
    }
}

pub(crate) fn limit_threads(jobs: NonZeroUsize) -> Outcome {
    // More threads than this only cost memory and start-up time.
    const MOST: usize = 256;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.get().min(MOST));
    pool.build_global().map_err(|cause| {
        Error::new(codes::THREADS, format!("cannot start threads: {cause}")).into()
    })
}

/// The user's seed, or a fresh one, which is shown so that the run can be repeated.
pub(crate) fn seed_or_pick(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(0) % 1_000_000_000;
        note(format_args!("seed {seed}"));
        seed
    })
}
