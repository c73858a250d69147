//! What every command shares: files, messages, pictures, seeds and threads.

mod disk;
mod messages;
mod picture;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use mapwright::source::{Diagnostic, Error};

pub(crate) use disk::{Disk, Replace};
pub(crate) use messages::{count, note, print, print_line, progress, report};
pub(crate) use picture::{advise_on_size, svg_to_png};

/// How a command ends.
pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad input, still to be shown: exit 1.
    Input(Error),
    /// A failed check, or errors that have been shown already: exit 1.
    Reported,
    /// Arguments that do not go together: exit 2.
    Usage(String),
    /// Whoever read our output has stopped: exit 0, quietly.
    ClosedPipe,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic.into())
    }
}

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
            report([&Diagnostic::error("usage", message)]);
            ExitCode::from(2)
        }
    }
}

pub(crate) fn limit_threads(jobs: NonZeroUsize) -> Outcome {
    // More threads than this only cost memory and start-up time.
    const MOST: usize = 256;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.get().min(MOST));
    pool.build_global()
        .map_err(|cause| Error::new("threads", format!("cannot start threads: {cause}")).into())
}

/// The user's seed, or a fresh one, which is shown so that the run can be repeated.
pub(crate) fn seed_or_pick(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(0) % 1_000_000_000;
        note(format_args!("seed {seed}"));
        seed
    })
}
