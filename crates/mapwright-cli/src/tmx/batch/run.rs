//! Working through the maps of a plan on several threads, and summing up.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use mapwright::source::{Diagnostic, Error};

use super::job::{Job, Shared, Status};
use super::plan::{Plan, Results};
use crate::codes;
use crate::shell::{Failure, Outcome, count, limits, note, progress, report};

/// What a command does with one map.
type Work<'a> = &'a (dyn Fn(&mut Job) -> Result<Status, Error> + Sync);

struct Finished {
    status: Status,
    summary: Vec<String>,
}

impl Plan<'_> {
    /// Does `work` for each map. One that fails does not stop the others.
    pub(crate) fn run(&self, work: Work) -> Outcome {
        report(self.finder.diagnostics());
        self.tell_of_json_maps();
        self.check_destinations()?;
        let maps = self.finder.maps();
        let destinations: Vec<_> = maps.iter().map(|map| self.destination(map)).collect();
        let shared = Shared {
            disk: self.disk,
            files: self.disk.batch(),
            tilesets: &self.tilesets,
            bar: progress(maps.len() as u64, "maps"),
            told: Mutex::default(),
        };
        let finished = on_threads(maps.len(), &|index| {
            let mut job = Job {
                shared: &shared,
                map: maps[index].path(),
                destination: destinations[index].as_ref(),
                summary: Vec::new(),
            };
            let status = work(&mut job).unwrap_or_else(|error| {
                job.report(error.diagnostics(), None);
                Status::Failed
            });
            shared.bar.inc(1);
            Finished { status, summary: job.summary }
        });
        drop(shared.bar);
        if self.results.are_saved() {
            shared.files.commit()?;
        }
        self.sum_up(&finished)
    }

    fn tell_of_json_maps(&self) {
        let maps = self.finder.json_maps_left_out();
        if !maps.is_empty() {
            let names: Vec<_> = maps.iter().map(|map| map.path().to_string_lossy()).collect();
            let maps = count(maps.len(), "JSON map");
            note(format_args!("left out {maps}, which --json-maps takes in: {}", names.join(", ")));
        }
    }

    fn sum_up(&self, finished: &[Finished]) -> Outcome {
        for line in finished.iter().flat_map(|job| &job.summary) {
            note(line);
        }
        let having = |status| finished.iter().filter(|job| job.status == status).count();
        let changed = having(Status::Changed);
        let unchanged = having(Status::Unchanged);
        let failed = having(Status::Failed);
        if changed + unchanged + failed == 0 {
            let message = "there is no map to work on: only rule maps, or no TMX file at all";
            return Err(Error::new(codes::NO_MAPS, message).into());
        }
        let is_check = matches!(self.results, Results::Checked);
        if self.is_many {
            let maps = count(changed + unchanged + failed, "map");
            let verb = if self.results.are_saved() { "changed" } else { "would change" };
            note(format_args!("{maps}: {changed} {verb}, {unchanged} unchanged, {failed} failed"));
            for (map, job) in self.finder.maps().iter().zip(finished) {
                if job.status == Status::Failed {
                    note(format_args!("failed: {}", map.path().display()));
                }
            }
        }
        let has_unread_folder = self.finder.diagnostics().iter().any(Diagnostic::is_error);
        if failed > 0 || has_unread_folder || (is_check && changed > 0) {
            return Err(Failure::Reported);
        }
        Ok(())
    }
}

/// The results of `job` for each index below `count`.
///
/// Maps get threads of their own, outside the pool that each of them spreads its work over. In the
/// pool, a thread that waits for part of one map would start on another, and memory would grow.
fn on_threads(count: usize, job: &(dyn Fn(usize) -> Finished + Sync)) -> Vec<Finished> {
    let next = AtomicUsize::new(0);
    let results: Vec<OnceLock<Finished>> = (0..count).map(|_| OnceLock::new()).collect();
    let work = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(result) = results.get(index) else { break };
            result.get_or_init(|| job(index));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(count) {
            let mut thread = std::thread::Builder::new();
            if let Some(bytes) = limits::stack_bytes() {
                thread = thread.stack_size(bytes);
            }
            // The other threads do the share of one that the system refuses.
            let _ = thread.spawn_scoped(scope, work);
        }
        work();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
