//! `mapwright cavern architects` and `mapwright cavern settings`.

use mapwright::cavern::{self, Role, Settings};

use crate::shell::{Outcome, print};

pub(super) const ARCHITECTS_EXAMPLES: &str = "\
Examples:
  mapwright cavern architects
  mapwright cavern generate --force wanderers,ghost-base --ban plug";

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
            listed.map(|it| format!("  {:16}{}\n", it.name(), it.summary())).collect();
        sections.push(format!("{heading}:\n{lines}"));
    }
    print(sections.join("\n"))
}

pub(super) fn settings() -> Outcome {
    let mut text =
        "# To use a setting, remove the # before its name and give it a value.\n".to_owned();
    for group in Settings::describe().chunk_by(|one, two| one.group() == two.group()) {
        text += &format!("\n[{}]\n", group[0].group());
        for setting in group {
            let (help, expects, default) =
                (setting.help(), setting.expects(), setting.default_text());
            text += &format!(
                "\n# {help}.\n# Takes {expects}. Default: {default}.\n# {} =\n",
                setting.name()
            );
        }
    }
    print(text)
}
