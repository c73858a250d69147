//! `mapwright cavern architects` and `mapwright cavern settings`.

use mapwright::cavern::{self, Role, Settings};

use crate::shell::{Outcome, print};

pub(super) const ARCHITECTS_EXAMPLES: &str = "\
Examples:
  mapwright cavern architects
  mapwright cavern generate --require wanderers,ghost-base --ban plug";

pub(super) const SETTINGS_EXAMPLES: &str = "\
Examples:
  mapwright cavern settings > mine.toml
  mapwright cavern generate --settings mine.toml";

pub(super) fn architects() -> Outcome {
    let mut sections = Vec::new();
    for (role, heading) in [
        (Role::Start, "Starts, one to a level"),
        (Role::Feature, "Features"),
        (Role::Terrain, "Terrain"),
    ] {
        let listed = cavern::architects().filter(|architect| architect.role() == role);
        let lines: String =
            listed.map(|info| format!("  {:16}{}\n", info.name(), info.summary())).collect();
        sections.push(format!("{heading}:\n{lines}"));
    }
    print(sections.join("\n"))
}

pub(super) fn settings() -> Outcome {
    print(Settings::template())
}
