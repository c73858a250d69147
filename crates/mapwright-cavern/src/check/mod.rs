//! The checker: structure, collapse, the script, and a playthrough that wins the level.

mod budget;
mod findings;
mod info;
mod play;
pub(crate) mod script;
mod terrain;
mod units;
mod verdict;

use mapwright_source::{Diagnostic, Error};

use crate::level::Level;
use crate::limits::Limits;
use findings::Findings;
use play::Playthrough;
use script::Script;

/// What [`Level::check`] found.
#[derive(Clone, Debug)]
pub struct Report {
    findings: Vec<Diagnostic>,
    winnable: bool,
    crystals: u64,
    ore: u64,
}

impl Report {
    /// Whether there is no error. There may be warnings.
    pub fn passes(&self) -> bool {
        !self.findings.iter().any(Diagnostic::is_error)
    }

    /// The errors and warnings, in the order of the file. Each has a line, and names its tile as
    /// `row,col` if it is about one.
    pub fn findings(&self) -> &[Diagnostic] {
        &self.findings
    }

    /// Whether the playthrough won.
    pub fn is_winnable(&self) -> bool {
        self.winnable
    }

    /// The crystals that the playthrough gathered.
    pub fn reachable_crystals(&self) -> u64 {
        self.crystals
    }

    /// The ore that the playthrough gathered, rubble included.
    pub fn reachable_ore(&self) -> u64 {
        self.ore
    }

    /// The warnings of a level that passes.
    ///
    /// # Errors
    ///
    /// One that holds every finding, if the level does not pass.
    pub fn into_result(self) -> Result<Vec<Diagnostic>, Error> {
        mapwright_source::__support::check(self.findings)
    }
}

impl Level {
    /// Looks for faults, and plays the level through to see whether it can be won.
    ///
    /// The playthrough is that of a perfect player who has unlimited time and is never attacked, so
    /// it says nothing of difficulty. Line numbers are those of the file that was read or, once the
    /// level has been edited, of the text that it would write.
    pub fn check(&self) -> Report {
        self.check_with(&Limits::default())
    }

    /// [`check`](Self::check), with a playthrough as long as `limits` allow.
    pub fn check_with(&self, limits: &Limits) -> Report {
        let mut findings = Findings::new(self);
        info::check(self, &mut findings);
        let visible = terrain::check(self, &mut findings);
        units::check(self, &mut findings);
        let script = Script::read(self, &mut findings);
        script.check_ticks(self, &visible, &mut findings);
        let mut play = Playthrough::new(self, &script, visible);
        let winnable = verdict::judge(&mut play, limits, &mut findings);
        let (crystals, ore) = (play.budget.crystals as u64, play.budget.ore as u64);
        Report { findings: findings.finish(), winnable, crystals, ore }
    }
}
