//! The manual's tables of what the code has: commands, flags, themes, settings and names.

use std::collections::BTreeSet;

use mapwright::border::BUILT_IN_GRAMMAR;
use mapwright::cavern::{self, Role, Settings, Step};
use mapwright::metarule::{Metarules, OrientationSet, Symmetry};
use mapwright::ran::{SpecialSet, TerrainFlag, Theme};

use crate::pages::{Page, code_spans, pages};

/// `flags.rs` holds this list equal to the program's help.
const FORMS: &str = include_str!("flags.txt");

fn first_column<'a>(page: &'a Page, title: &str) -> BTreeSet<&'a str> {
    page.table(title).iter().flat_map(|row| code_spans(row[0])).collect()
}

fn long_flags(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-');
    words.filter(|word| word.starts_with("--") && !word.ends_with('-'))
}

#[test]
fn the_table_of_commands_has_them_all() {
    let mut listed = BTreeSet::from(["mapwright".to_owned()]);
    for row in Page::read("docs/command-line.md").table("The program") {
        let domain = format!("mapwright {}", code_spans(row[0])[0]);
        listed.extend(code_spans(row[1]).iter().map(|command| format!("{domain} {command}")));
        listed.insert(domain);
    }
    let commands = FORMS.lines().filter(|form| !form.contains(" -"));
    assert_eq!(listed, commands.map(str::to_owned).collect());
}

#[test]
fn every_flag_is_in_the_manual() {
    let pages = pages();
    let shown: BTreeSet<&str> = pages.iter().flat_map(|page| long_flags(&page.text)).collect();
    // `cavern settings` describes these.
    let is_setting = |flag: &str| {
        Settings::describe().iter().any(|setting| setting.name() == flag[2..].replace('-', "_"))
    };
    let missing: BTreeSet<&str> =
        long_flags(FORMS).filter(|flag| !shown.contains(flag) && !is_setting(flag)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_flag_in_a_table_of_options_exists() {
    let flags: BTreeSet<&str> = long_flags(FORMS).collect();
    for page in pages() {
        for row in page.prose().filter(|line| line.starts_with("| `-")) {
            for flag in long_flags(row) {
                assert!(flags.contains(flag), "{}: {flag}", page.path);
            }
        }
    }
}

#[test]
fn the_built_in_themes_are_listed() {
    let page = Page::read("docs/themes.md");
    assert_eq!(first_column(&page, "The built-in themes"), Theme::built_in_names().collect());
}

#[test]
fn the_special_sets_are_listed_in_the_order_of_drawing() {
    let page = Page::read("docs/themes.md");
    let extra = first_column(&page, "Extra sets");
    let names = SpecialSet::ALL.iter().map(|set| set.name());
    let (listed_extra, usual): (Vec<_>, Vec<_>) = names.partition(|name| extra.contains(name));
    let table = page.table("Special sets");
    assert_eq!(table.iter().flat_map(|row| code_spans(row[0])).collect::<Vec<_>>(), usual);
    assert_eq!(listed_extra.len(), extra.len());
}

#[test]
fn every_terrain_flag_is_among_the_features() {
    let page = Page::read("docs/themes.md");
    let listed = first_column(&page, "Features");
    for flag in TerrainFlag::ALL {
        assert!(listed.contains(flag.name()), "{}", flag.name());
    }
}

#[test]
fn the_families_of_borders_are_those_that_the_grammar_starts_from() {
    let (_, rest) = BUILT_IN_GRAMMAR.split_once("\n<start> =>").unwrap();
    let rule: String = rest.lines().take_while(|line| !line.is_empty()).collect();
    let families = rule.split(['<', '>']).skip(1).step_by(2);
    let page = Page::read("docs/borders.md");
    assert_eq!(first_column(&page, "The built-in grammar"), families.collect());
}

#[test]
fn the_steps_of_a_cavern_are_listed_by_number() {
    let page = Page::read("docs/caverns.md");
    let phases = ["Outlines", "Planning", "Masonry", "Plastic", "Ephemera"];
    let rows = phases.iter().flat_map(|phase| page.table(phase));
    let listed: Vec<String> = rows.map(|row| row[0].to_lowercase()).collect();
    let steps: Vec<String> =
        Step::ALL.iter().map(|step| format!("{} {step}", step.number())).collect();
    assert_eq!(listed, steps);
}

#[test]
fn the_groups_of_cavern_settings_are_listed() {
    let groups = Settings::describe().iter().map(|setting| setting.group());
    assert_eq!(first_column(&Page::read("docs/caverns.md"), "Settings"), groups.collect());
}

#[test]
fn the_defaults_of_each_difficulty_are_those_of_the_generator() {
    // No API gives them. The rows are in the order of the source, which has `graded([a, b, c])`.
    let source = Page::read("crates/mapwright-cavern/src/draft/context.rs").text;
    let in_source = source.split("graded([").skip(1).map(|rest| rest.split(']').next().unwrap());
    let in_source: Vec<Vec<f64>> = in_source
        .map(|list| list.split(',').map(|it| it.trim().parse().unwrap()).collect())
        .collect();

    let page = Page::read("docs/caverns.md");
    let table = page.table("Difficulty");
    let shown: Vec<Vec<f64>> =
        table.iter().map(|row| row[1..].iter().map(|it| it.parse().unwrap()).collect()).collect();
    assert_eq!(shown, in_source);
}

#[test]
fn each_architect_is_described_in_its_own_words() {
    let page = Page::read("docs/cavern-set-pieces.md");
    let terrain = page.table("Terrain");
    for architect in cavern::architects() {
        let name = architect.name();
        let described = if architect.role() == Role::Terrain {
            terrain.iter().find(|row| code_spans(row[0]) == [name]).expect(name)[1].to_owned()
        } else {
            page.section(name).join(" ")
        };
        let summary = architect.summary().trim_end_matches('.');
        assert!(described.trim().starts_with(summary), "{name}: {summary}");
    }
    let set_pieces = page.prose().filter(|line| line.starts_with("### ")).count();
    assert_eq!(set_pieces + terrain.len(), cavern::architects().count());
}

#[test]
fn each_name_for_flags_stands_for_the_numbers_beside_it() {
    let page = Page::read("docs/metarules.md");
    for pair in page.table("Flags").concat().chunks(2).filter(|pair| !pair[0].is_empty()) {
        let (name, numbers) = (code_spans(pair[0])[0], pair[1]);
        let text = format!(
            "network N : avenuelike\nif N~{name} != N~{numbers}\nlet wrong = undeclared\nend\n"
        );
        assert!(Metarules::parse(&text).is_ok(), "{name} is not {numbers}");
        assert!(Metarules::parse(text.replace("!=", "==")).is_err());
    }
}

#[test]
fn each_symmetry_group_has_its_members_and_stored_orientations() {
    let names = |set: OrientationSet| set.iter().map(|it| it.to_string()).collect::<BTreeSet<_>>();
    let page = Page::read("docs/metarules.md");
    let table = page.table("Orientations and symmetry groups");
    assert_eq!(table.len(), Symmetry::ALL.len());
    for (row, group) in table.iter().zip(Symmetry::ALL) {
        let listed = |cell: &str| match cell {
            "all eight" => names(OrientationSet::ALL),
            "the four turns" => names(OrientationSet::UNMIRRORED),
            _ => code_spans(cell).into_iter().map(str::to_owned).collect(),
        };
        assert_eq!(code_spans(row[0])[0], group.to_string());
        assert_eq!(listed(row[1]), names(group.members()), "{group}");
        assert_eq!(listed(row[2]), names(group.representatives()), "{group}");
    }
}
