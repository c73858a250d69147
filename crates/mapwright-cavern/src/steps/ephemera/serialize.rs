//! Record how the level was made, and let it out only if the checker has nothing to say of it.

use crate::architect::Roster;
use crate::draft::Draft;
use crate::draft::retry::Retry;
use crate::level::section::Text;
use crate::settings::file::{OUTSIDERS_HEADING, RECORD_HEADING};

pub(crate) fn run(draft: &mut Draft, roster: &Roster) -> Result<(), Retry> {
    let pieces = draft.set_piece_names();
    let mut lines = vec![
        format!(
            "Made by Mapwright {} from seed {}.",
            env!("CARGO_PKG_VERSION"),
            draft.context.seed
        ),
        format!("Set pieces: {}.", pieces.join(", ")),
    ];
    let outsiders = roster.outsiders();
    if !outsiders.is_empty() {
        lines.push(format!("{OUTSIDERS_HEADING} {}.", outsiders.join(", ")));
    }
    if !draft.influences.is_empty() {
        lines.push(format!("Also shaped by: {}.", draft.influences.join(", ").replace('`', "")));
    }
    lines.push(RECORD_HEADING.into());
    let settings = draft.context.settings.to_string();
    lines.extend(settings.lines().filter(|line| !line.is_empty()).map(|line| format!("  {line}")));
    draft.level.texts[Text::Comments as usize] = lines.join("\n");
    draft.level.put_info("creator", &"Mapwright");
    check(draft)
}

pub(crate) fn check(draft: &Draft) -> Result<(), Retry> {
    match draft.level.check().findings().first() {
        Some(finding) => {
            Err(Retry::new("size", format!("the checker finds that {}", finding.message())))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::draft::step::Step;
    use crate::level::Level;
    use crate::settings::table::Settings;
    use crate::steps::testing::*;

    #[test]
    fn the_file_reads_back_passes_the_checker_and_records_its_settings() {
        after_with(Settings::default().hall_ore(0.25).ban("trove"), Step::Serialize, |draft| {
            let bytes = draft.level.to_bytes();
            assert!(bytes.is_ascii());
            let read = Level::parse(String::from_utf8(bytes).unwrap()).unwrap();
            assert_eq!(read, draft.level);
            assert_eq!(read.check().findings(), []);
            assert_eq!(Settings::recorded_in(&read).unwrap(), draft.context.settings);
        });
    }
}
