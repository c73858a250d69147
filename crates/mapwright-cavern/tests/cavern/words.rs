//! Briefings agree with their levels, and scripts keep to forms that other levels show.

use mapwright_cavern::{Cavern, Level, Settings, Text};

fn levels(settings: Settings, seeds: u64) -> impl Iterator<Item = Level> {
    (1..=seeds)
        .map(move |seed| Cavern::generate(&settings.clone().seed(seed)).unwrap().into_level())
}

#[test]
fn a_crew_that_may_not_build_is_not_told_to() {
    let locked = Settings::default().force("wanderers").force("ghost-base").limited_air(true);
    for level in levels(locked.size(50).water_plans(4), 8) {
        let briefing = level.text(Text::Briefing);
        assert!(level.text(Text::Script).contains("disable:buildings"));
        assert!(
            !briefing.replace("only Support Station", "").contains("Support Station"),
            "{briefing}"
        );
        assert!(!briefing.contains("Docks") && !briefing.contains("boat"), "{briefing}");
    }
}

#[test]
fn a_briefing_counts_the_relay_sites_rightly() {
    let mut counts = Vec::new();
    for level in levels(Settings::default().force("relay").favour("relay").size(50), 8) {
        let sites = level.text(Text::Script).matches("showarrow").count();
        let briefing = level.text(Text::Briefing);
        let says_two = ["two permanent", "two footholds", "two building"]
            .iter()
            .any(|words| briefing.contains(words));
        assert_eq!([says_two, briefing.contains("each marked")], [sites == 2; 2], "{briefing}");
        counts.push(sites);
    }
    assert!(counts.contains(&1) && counts.contains(&2), "{counts:?}");
}

#[test]
fn no_script_reads_the_clock_or_a_head_count_has_a_timer_or_repeats_a_chain() {
    for start in ["temptation", "flicker", "bad-air", "ferrymen", "wanderers"] {
        for level in levels(Settings::default().force(start).monsters(true).slugs(true), 2) {
            let script = level.text(Text::Script);
            for line in script.lines().filter(|line| !line.starts_with(['#', 's'])) {
                let line = line.replace("if(time:", "");
                let mut words =
                    line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
                assert!(
                    !words.any(|word| ["time", "timer", "monsters", "slugs"].contains(&word)),
                    "{line}"
                );
            }
            let bodies: Vec<&str> = script
                .split("::;\n")
                .skip(1)
                .filter_map(|rest| rest.split("\n\n").next())
                .collect();
            assert!(bodies.len() > 10);
            for (index, body) in bodies.iter().enumerate() {
                assert!(!bodies[..index].contains(body), "{body}");
            }
        }
    }
}
