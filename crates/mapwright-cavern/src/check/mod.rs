//! The checker: structure, collapse, the script, and a playthrough that wins the level.

mod budget;
mod findings;
mod info;
mod play;
pub(crate) mod script;
mod terrain;
mod units;
pub(crate) mod verdict;

use mapwright_source::{Diagnostic, Error};

use crate::codes;
use crate::level::Level;
use crate::limits::Limits;
use findings::Findings;
use play::Playthrough;
use script::Script;
use verdict::Verdict;

/// What [`Level::check`] found.
///
/// An error is something that stops the level loading, standing or being won. All else is a
/// warning.
///
/// ```
/// use mapwright_cavern::{Cavern, Settings, Verdict};
///
/// let mut level = Cavern::generate(&Settings::default())?.into_level();
/// level.set_height((0, 0), 5)?;
/// let report = level.check();
/// assert!(report.passes() && report.verdict() == Verdict::Winnable);
/// assert_eq!(report.findings()[0].code(), "height");
/// assert!(report.allow("height").findings().is_empty());
/// # Ok::<(), mapwright_cavern::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    findings: Vec<Diagnostic>,
    verdict: Verdict,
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
        self.verdict == Verdict::Winnable
    }

    /// Whether the level can be won. Allowing a code does not change this.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Drops the findings with this code, errors and warnings alike.
    #[must_use]
    pub fn allow(mut self, code: &str) -> Self {
        self.findings.retain(|finding| finding.code() != code);
        self
    }

    /// The codes that findings can have.
    pub fn codes() -> &'static [&'static str] {
        &[
            codes::ARROW,
            codes::BEACHED,
            codes::BLANKS,
            codes::BLOCKS,
            codes::BORDER,
            codes::BRACE,
            codes::BUILDING,
            codes::COLLAPSE,
            codes::ENCODING,
            codes::ENTITY,
            codes::FERRIED,
            codes::FLUID_SLOPE,
            codes::FOUNDATION,
            codes::HAZARD,
            codes::HEIGHT,
            codes::IDLE_HAZARD,
            codes::INFO,
            codes::LEGACY,
            codes::LINE_ENDS,
            codes::NOT_SQUARE,
            codes::OBJECTIVE,
            codes::ODD_TILE,
            codes::OPEN_CAVE,
            codes::OVERLAP,
            codes::PLACEMENT,
            codes::RANGE,
            codes::SCRIPT_DUPLICATE,
            codes::SCRIPT_PLACE,
            codes::SCRIPT_RESERVED,
            codes::SCRIPT_SPACE,
            codes::SCRIPT_SYNTAX,
            codes::SCRIPT_TRIGGER,
            codes::SCRIPT_UNDEFINED,
            codes::SECTION,
            codes::SLOPE,
            codes::SUNK,
            codes::TEARING,
            codes::TILE_ID,
            codes::UNDOCUMENTED,
            codes::WIN_AIR,
            codes::WIN_BASE,
            codes::WIN_OBJECTIVE,
            codes::WIN_RESOURCES,
            codes::WIN_START,
        ]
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
        let verdict = verdict::judge(&mut play, limits, &mut findings);
        let (crystals, ore) = (play.budget.crystals as u64, play.budget.ore as u64);
        Report { findings: findings.finish(), verdict, crystals, ore }
    }
}
