//! Settings from Rust, from text and from files.

use mapwright_cavern::{Biome, Cavern, Encoding, Limits, Settings, Source};

const EVERY_SETTING: &str = include_str!("../../samples/every-setting.toml");

#[test]
fn the_sample_sets_everything_and_its_level_records_it() {
    let settings = Settings::parse(EVERY_SETTING).unwrap();
    assert!(Settings::describe().iter().all(|setting| settings.get(setting.name()).is_some()));
    let level = Cavern::generate(&settings).unwrap().into_level();
    assert_eq!(Settings::recorded_in(&level).unwrap(), settings);
}

#[test]
fn setters_text_and_toml_agree() {
    let typed =
        Settings::default().seed(u64::MAX).biome(Biome::Ice).hall_ore(0.5).ban("plug").ban("trove");
    let pairs = [
        ("seed", "18446744073709551615"),
        ("biome", "Ice"),
        ("hall-ore", ".5"),
        ("ban", "plug, trove"),
    ];
    let named =
        pairs.iter().try_fold(Settings::default(), |all, (name, value)| all.set(name, value));
    assert_eq!(named.unwrap(), typed);
    assert_eq!(Settings::default().ban("Plug, trove").get("ban"), typed.get("ban"));
    assert_eq!(Settings::parse(typed.to_string()).unwrap(), typed);
}

#[test]
fn untidy_files_give_the_clean_settings() {
    let clean = Settings::parse(EVERY_SETTING).unwrap();
    let text = format!("# Caf\u{e9}\n{EVERY_SETTING}");
    for encoding in
        [Encoding::UTF_8_BOM, Encoding::UTF_16_LE, Encoding::UTF_16_BE, Encoding::WINDOWS_1252]
    {
        for end in ["\r\n", "\r", " \t\n"] {
            let bytes = encoding.encode(text.replace('\n', end).replace(" = ", "\t=\t").trim_end());
            assert_eq!(Settings::parse(Source::decode("a.toml", bytes)).unwrap(), clean);
        }
    }
}

#[test]
fn a_fault_in_a_file_is_explained_at_its_line() {
    for (line, words) in [
        ("sise = 60", "did you mean `size`?"),
        ("size = 5", "`size` takes a whole number from 32 to 400, not `5`"),
        ("size = 60.5", "whole number"),
        ("hall_ore = nan", "`hall_ore` takes a number"),
        ("biome = \u{201C}ice\u{201D}", "curly quotes"),
        ("force = ['castway']", "did you mean `castaway`?"),
        ("[wealth]\nsize = 60", "belongs under [world]"),
        ("[world]\nseed = 2", "set twice"),
        ("size\u{A0}= 60", "U+00A0"),
        ("[dangr]", "did you mean `danger`?"),
    ] {
        let error = Settings::parse(format!("seed = 1\n{line}")).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(error.primary().location().unwrap().line(), 1 + line.lines().count());
    }
    let error =
        Settings::parse_with(EVERY_SETTING, &Limits::default().max_settings_bytes(9)).unwrap_err();
    assert!(error.code() == "limit" && error.to_string().contains("max_settings_bytes"));
}

#[test]
fn impossible_settings_are_named() {
    let any = Settings::default;
    for (settings, name) in [
        (any().size(0), "size"),
        (any().goal_share(f64::NAN), "goal_share"),
        (any().favour("dragons"), "favour"),
        (any().size(40).caves(100), "caves"),
        (any().fastest_landslide(90).slowest_landslide(30), "fastest_landslide"),
        (any().force("trove").ban("trove"), "ban"),
        (any().force("outpost").force("castaway"), "force"),
        (any().force("outpost").force("ghost-base"), "force"),
        (any().force("bad-air").biome(Biome::Ice), "biome"),
        (any().force("sleeping-giant").monsters(false), "monsters"),
        (any().force("castaway").water_plans(0), "water_plans"),
        (any().force("back-door").best_loops(0).random_loops(0), "force"),
        (any().ban("fresh-start").unusual_starts(0.0), "ban"),
        (any().water_plans(20).ban("river"), "ban"),
    ] {
        let error = Cavern::generate(&settings).unwrap_err();
        assert!(error.primary().message().contains(&format!("`{name}`")), "{error}");
    }
}
