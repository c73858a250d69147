//! The options that every command takes, and starting and ending a run.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use mapwright::source::{Diagnostic, Error};

use super::disk::IGNORES_CASE;
use super::limits;
use super::messages::{note, report};
use super::outcome::{Failure, Outcome};
use crate::codes;

#[derive(clap::Args)]
pub(crate) struct Globals {
    /// Use at most N threads [default: one per core]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Find the files that other files name in any letter case, as Windows does
    #[arg(long, global = true)]
    ignore_case: bool,
}

impl Globals {
    /// Runs a command under these options.
    pub(crate) fn run(self, command: impl FnOnce() -> Outcome + Send) -> Outcome {
        // More threads than this only cost memory and start-up time.
        const MOST_THREADS: usize = 256;
        // Windows gives the first thread 1 MiB, too little for the nesting that readers allow.
        const WINDOWS_STACK_BYTES: usize = 8 << 20;

        IGNORES_CASE.store(self.ignore_case, Ordering::Relaxed);
        let stack_bytes = limits::stack_bytes();
        if self.jobs.is_some() || stack_bytes.is_some() {
            let mut pool = rayon::ThreadPoolBuilder::new();
            if let Some(jobs) = self.jobs {
                pool = pool.num_threads(jobs.get().min(MOST_THREADS));
            }
            if let Some(bytes) = stack_bytes {
                pool = pool.stack_size(bytes);
            }
            pool.build_global().map_err(|cause| no_threads(&cause))?;
        }
        let Some(bytes) = stack_bytes.or(cfg!(windows).then_some(WINDOWS_STACK_BYTES)) else {
            return command();
        };
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(bytes).spawn_scoped(scope, command);
            let thread = thread.map_err(|cause| no_threads(&cause))?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

fn no_threads(cause: &dyn std::error::Error) -> Error {
    Error::new(codes::THREADS, format!("cannot start threads: {cause}"))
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
            report([&Diagnostic::error(codes::USAGE, message)]);
            ExitCode::from(2)
        }
    }
}

/// The user's seed, or a fresh one, which is shown so that the run can be repeated.
pub(crate) fn seed_or_pick(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(0) % 1_000_000_000;
        note(format_args!("seed {seed}"));
        seed
    })
}
