//! Finding and reading the lists of rule maps.

use std::path::Path;

use mapwright_automap::tmx::{Limits, Map};
use mapwright_automap::{Dialect, Error, LoadOptions, MemoryFiles, RuleSet};
use mapwright_source::Encoding;

use crate::codes;
use crate::sketch::{applied, map, picture, run};

pub(crate) fn file(layers: &[(&str, &str)]) -> Vec<u8> {
    let mut map = map(layers);
    map.remove_tileset(map.find_tileset("AutoMap Rules").unwrap()).unwrap();
    map.to_bytes().unwrap()
}

/// A rule map that both editors read.
pub(crate) fn rule_map() -> Vec<u8> {
    file(&[("Regions", "a"), ("Input_A", "a"), ("Output_B", "x")])
}

fn project(lists: &[(&str, &str)]) -> MemoryFiles {
    let maps = ["a.tmx", "b.tmx", "my rules/été.tmx"]
        .iter()
        .fold(MemoryFiles::new(), |files, name| files.with(name, rule_map()));
    lists.iter().fold(maps, |files, (name, text)| files.with(name, *text))
}

fn load(files: &MemoryFiles, dialect: Dialect) -> Result<RuleSet, Error> {
    RuleSet::load(files, "rules.txt", &LoadOptions::default().dialect(dialect))
}

fn paths(rules: &RuleSet) -> Vec<&Path> {
    rules.rule_maps().iter().map(|one| one.path()).collect()
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let clean = "# comment\nb.tmx\n// another\n\nmy rules/été.tmx\n";
    let forms = [
        clean.to_owned(),
        clean.replace('\n', " \t\r\n"),
        clean.replace("s/", "s\\"),
        format!("\t{}", clean.trim_end()),
    ];
    for encoding in [
        Encoding::UTF_8,
        Encoding::UTF_8_BOM,
        Encoding::UTF_16_LE,
        Encoding::UTF_16_BE,
        Encoding::WINDOWS_1252,
    ] {
        for (form, dialect) in
            forms.iter().flat_map(|form| [(form, Dialect::Tiled), (form, Dialect::TileZed)])
        {
            let rules =
                load(&project(&[]).with("rules.txt", encoding.encode(form)), dialect).unwrap();
            assert_eq!(paths(&rules), ["b.tmx", "my rules/été.tmx"].map(Path::new));
        }
    }
}

#[test]
fn a_missing_file_is_an_error_with_its_line_and_likely_cause() {
    for (line, cause) in [
        ("A.tmx", "letter case"),
        ("“a.tmx”", "curly quotes"),
        ("\"a.tmx\"", "without quotes"),
        ("a.tmx # x", "line of its own"),
    ] {
        let options = LoadOptions::default().keep_going(true);
        let error = RuleSet::load(
            &project(&[("rules.txt", &format!("b.tmx\n{line}\nmore.txt"))]),
            "rules.txt",
            &options,
        )
        .unwrap_err();
        assert!(
            error.to_string().contains("rules.txt:2:1") && error.to_string().contains(cause),
            "{error}"
        );
        assert_eq!(error.missing_files().len(), 2);
    }
}

#[test]
fn repeats_and_cycles_warn_in_tilezed_while_tiled_repeats_and_refuses() {
    let repeats = project(&[("rules.txt", "a.tmx\n./a.tmx")]);
    assert_eq!(load(&repeats, Dialect::Tiled).unwrap().rule_maps().len(), 2);
    assert_eq!(codes(load(&repeats, Dialect::TileZed).unwrap().warnings()), ["rule-map-repeated"]);
    let cycle = project(&[("rules.txt", "a.tmx\nsub/more.txt"), ("sub/more.txt", "../rules.txt")]);
    assert_eq!(load(&cycle, Dialect::Tiled).unwrap_err().code(), "list-cycle");
    assert_eq!(codes(load(&cycle, Dialect::TileZed).unwrap().warnings()), ["list-repeated"]);
}

#[test]
fn filters_hold_until_the_end_of_their_list() {
    let files =
        project(&[("rules.txt", "[TOWN*]\nmore.txt\na.tmx"), ("more.txt", "[cave?.tmx]\nb.tmx")]);
    let rules = load(&files, Dialect::Tiled).unwrap();
    for (name, expected) in
        [("x/town1.tmx", &["a.tmx"][..]), ("cave1.tmx", &["b.tmx"]), ("cave10.tmx", &[])]
    {
        let mut target = map(&[("A", "a")]);
        target.set_path(name);
        let outcome = run(&rules, target);
        assert_eq!(
            outcome
                .matches()
                .map(|(rule, _)| rule.path().display().to_string())
                .collect::<Vec<_>>(),
            expected
        );
        assert_eq!(codes(outcome.warnings()) == ["filtered-out"], expected.is_empty());
    }
}

#[test]
fn the_manifest_is_found_by_name_and_then_through_the_project() {
    let find = |lists: &[(&str, &str)]| RuleSet::find(&project(lists), "maps/town.tmx");
    let (tilezed, common) = (("maps/automapping-rules.txt", ""), ("maps/rules.txt", ""));
    let project = ("game.tiled-project", r#"{"automappingRulesFile": "shared/all.txt"}"#);
    assert_eq!(find(&[tilezed, common, project]).unwrap(), Path::new(tilezed.0));
    assert_eq!(find(&[common, project]).unwrap(), Path::new(common.0));
    assert_eq!(find(&[project]).unwrap(), Path::new("shared/all.txt"));
    for name in ["maps/rules.txt", "maps/Rules.txt"] {
        let error = find(&[(name, "version = 1\nalias\n{\n}")]).unwrap_err();
        assert!(error.code() == "no-manifest" && error.to_string().contains("WorldEd"), "{error}");
    }
}

#[test]
fn a_class_in_the_project_can_make_a_tile_special() {
    let text = String::from_utf8(file(&[("input_A", "z"), ("output_B", "x")])).unwrap();
    let classed = text.replace(" </tileset>", "<tile id=\"25\" type=\"Anything\"/></tileset>");
    let tileset = &classed[classed.find("<tileset").unwrap()..classed.find("<layer").unwrap()];
    let external = classed.replace(tileset, "<tileset firstgid=\"1\" source=\"letters.tsx\"/>");
    let files = MemoryFiles::new().with("rules/r.tmx", external).with("rules/letters.tsx", tileset);
    let json = r#"{"propertyTypes": [{"type": "class", "name": "Anything", "members": [{"name": "MatchType", "value": "NonEmpty"}]}]}"#;
    let matches = |files: &MemoryFiles| {
        run(
            &RuleSet::load(files, "rules/r.tmx", &LoadOptions::default()).unwrap(),
            map(&[("A", "ab.")]),
        )
        .match_count()
    };
    assert_eq!((matches(&files), matches(&files.clone().with("game.tiled-project", json))), (0, 2));
}

#[test]
fn the_dialect_is_told_from_the_files_and_the_reason_given() {
    let isometric = Map::parse(r#"<map orientation="levelisometric" width="1" height="1" tilewidth="64" tileheight="32"/>"#).unwrap();
    let files = project(&[
        ("rules.txt", "a.tmx"),
        ("automapping-rules.txt", "a.tmx"),
        ("filters.txt", "[*]\na.tmx"),
    ]);
    let meant = LoadOptions::default().meant_for(&isometric);
    for (manifest, options, dialect, reason) in [
        ("rules.txt", &LoadOptions::default(), Dialect::Tiled, "nothing points"),
        ("automapping-rules.txt", &LoadOptions::default(), Dialect::TileZed, "named"),
        ("rules.txt", &meant, Dialect::TileZed, "levelisometric"),
        ("filters.txt", &meant, Dialect::Tiled, "[filter]"),
    ] {
        let rules = RuleSet::load(&files, manifest, options).unwrap();
        assert!(
            rules.dialect() == dialect && rules.dialect_reason().contains(reason),
            "{manifest}: {}",
            rules.dialect_reason()
        );
    }
}

#[test]
fn a_broken_rule_map_stops_the_load_unless_told_to_keep_going() {
    let files = project(&[("rules.txt", "bad.tmx\ncut.tmx\na.tmx"), ("cut.tmx", "<map")])
        .with("bad.tmx", file(&[("inputA", "a")]));
    let error = load(&files, Dialect::Tiled).unwrap_err();
    assert_eq!(
        codes(error.diagnostics()),
        ["no-underscore", "no-input-layer", "no-output-layer", "malformed-xml"]
    );
    let rules =
        RuleSet::load(&files, "rules.txt", &LoadOptions::default().keep_going(true)).unwrap();
    assert_eq!(
        (rules.warnings().len(), picture(&applied(&rules, map(&[("A", "a")])), "B")),
        (4, "x".to_owned())
    );
    assert_eq!(rules.forgiven(), Some(&error));
    assert!(rules.diagnostics().iter().all(|found| found.is_error()));
    assert!(!rules.warnings().iter().any(|found| found.is_error()));
    let tilezed = LoadOptions::default().keep_going(true).dialect(Dialect::TileZed);
    assert_eq!(RuleSet::load(&files, "rules.txt", &tilezed).unwrap_err().code(), "malformed-xml");
}

#[test]
fn a_failed_load_names_the_files_to_fetch_next() {
    let island = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/island");
    let (mut files, mut rounds) = (MemoryFiles::new(), 0);
    while let Err(error) = RuleSet::load(&files, "rules.txt", &LoadOptions::default()) {
        assert!(!error.missing_files().is_empty(), "{error}");
        error
            .missing_files()
            .iter()
            .for_each(|path| files.insert(path, std::fs::read(island.join(path)).unwrap()));
        rounds += 1;
    }
    assert_eq!(rounds, 3, "the manifest, the rule maps, the tilesets");
    assert!(Map::load(&files, "rules/sea.tmx", &Limits::default()).is_ok());
}

#[test]
fn a_broken_rule_map_bears_only_on_the_maps_that_its_filter_lets_through() {
    let files = project(&[("rules.txt", "a.tmx\n[cave*]\ncut.tmx"), ("cut.tmx", "<map")]);
    let rules =
        RuleSet::load(&files, "rules.txt", &LoadOptions::default().keep_going(true)).unwrap();
    let mut target = map(&[("A", "a")]);
    target.set_path("town.tmx");
    assert_eq!(rules.forgiven_for(&target), None);
    target.set_path("cave.tmx");
    assert_eq!(rules.forgiven_for(&target).as_ref(), rules.forgiven());
}

#[cfg(unix)]
#[test]
fn a_project_gives_the_same_map_through_links() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("linked-island");
    let island = std::fs::canonicalize("samples/island").unwrap();
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    std::os::unix::fs::symlink(&island, folder.join("link")).unwrap();
    let result = |rules: &Path| {
        let mut map = Map::open(island.join("island.tmx")).unwrap();
        let options = mapwright_automap::Options::default().vary_by_file_name(true);
        RuleSet::open(rules.join("rules.txt")).unwrap().apply(&mut map, &options).unwrap();
        map.to_bytes().unwrap()
    };
    assert!(result(&island) == result(&folder.join("link")));
}

#[test]
fn a_rule_set_tells_its_files() {
    let files = project(&[
        ("rules.txt", "a.tmx\nmore.txt"),
        ("more.txt", "a.tmx\nb.tmx"),
        ("game.tiled-project", "{}"),
    ]);
    let expected = ["game.tiled-project", "rules.txt", "more.txt", "a.tmx", "letters.png", "b.tmx"];
    assert_eq!(load(&files, Dialect::Tiled).unwrap().files(), expected.map(Path::new));
}
