//! Files as people save them.

use mapwright_ran::Encoding;
use mapwright_ran::{Limits, Map, MemoryFiles, Options, Province, Theme};

use crate::places;

const THEME: &str = include_str!("../../samples/every-feature.ran");
const MAP: &str = include_str!("../../samples/isles.map");

/// `text` in each untidy form.
fn forms(text: &str) -> Vec<Vec<u8>> {
    let indented = |gap: &str| text.lines().map(|line| format!("{gap}{line}{gap}\n")).collect();
    let texts: [String; 8] = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace(" = ", "\t=\t").replace("#terrain ", "#terrain\t"),
        text.replace(" = ", "\u{A0}=\u{A0}").replace("#terrain ", "#terrain\u{A0}"),
        indented(" \t"),
        text.trim_end().to_owned(),
        format!("\n\n{text}\n\n"),
        text.to_owned(),
    ];
    let encodings =
        [Encoding::UTF_8_BOM, Encoding::UTF_16_LE, Encoding::UTF_16_BE, Encoding::WINDOWS_1252];
    texts.iter().flat_map(|text| encodings.map(|encoding| encoding.encode(text))).collect()
}

fn outcome(theme: &[u8], map: &[u8]) -> (Vec<Province>, String, Option<String>) {
    let files = MemoryFiles::new().with("my thèmes/a b.ran", theme).with("cartes/île 1.map", map);
    let theme = Theme::load(&files, "my thèmes/a b.ran", &Limits::default()).unwrap();
    let map = Map::load(&files, "cartes/île 1.map", &Limits::default()).unwrap();
    let themed = theme.apply(&map, &Options::default()).unwrap();
    assert!(themed.to_files().unwrap()[0].path().ends_with("île 1_Everything.map"));
    let description = theme.description().map(str::to_owned);
    (themed.provinces().to_vec(), themed.summary().to_string(), description)
}

#[test]
fn untidy_files_give_the_result_of_clean_ones() {
    let (theme, map) = (THEME.replace("Hidden", "Cachée"), MAP.replace("isles.tga", "îles.tga"));
    let clean = outcome(theme.as_bytes(), map.as_bytes());
    for untidy in forms(&theme) {
        assert_eq!(outcome(&untidy, map.as_bytes()), clean);
    }
    for untidy in forms(&map) {
        assert_eq!(outcome(theme.as_bytes(), &untidy), clean);
    }
}

#[test]
fn curly_quotes_in_a_theme_are_named_as_the_cause() {
    for theme in ["%M = {1 => “a”}", "%M = {1 => \"a”}", "#RandomizationName = “a”"] {
        assert_eq!(places(Theme::parse(theme).unwrap_err().diagnostics()), [(1, "curly-quotes")]);
    }
    let theme = Theme::parse("#DescriptionAddition = “a”").unwrap();
    assert_eq!(places(theme.warnings()), [(1, "curly-quotes")]);
}

#[test]
fn curly_quotes_in_a_map_are_named_as_the_cause() {
    for line in ["#description “a”", "#imagefile “a.tga”", "#description \"a”\n#landname 1 \"b\""]
    {
        let map = Map::parse(format!("{line}\n#terrain 1 0")).unwrap();
        assert!(map.warnings()[0].to_string().contains("curly"), "{line}");
    }
    assert!(Map::parse("#description \"a”").unwrap_err().to_string().contains("curly"));
}

#[test]
fn long_dashes_are_named_as_the_cause() {
    for theme in ["#Fort = {1–5}", "— A comment"] {
        assert!(Theme::parse(theme).unwrap_err().to_string().contains("long dashes"));
    }
}
