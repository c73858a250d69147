use mapwright_cavern::{Biome, Encoding, Limits, MemoryFiles, Objective, Pos, Source, Text, Tile};

use super::*;

#[test]
fn the_sample_reads_and_writes_back_byte_for_byte() {
    let level = small();
    assert_eq!(level.to_bytes(), SMALL.as_bytes());
    assert_eq!((level.name(), level.biome()), (Some("The Small Sample"), Some(Biome::Lava)));
    assert_eq!(
        (level.tile((5, 1)), level.crystals((2, 9)), level.ore((1, 5))),
        (Some(Tile::CRYSTAL_SEAM), 6, 60)
    );
    assert_eq!((level.height((4, 2)), level.oxygen()), (Some(20), Some((2000.0, 3000.0))));
    assert_eq!(level.objectives()[3], Objective::FindMiner(1));
    assert_eq!(level.text(Text::Briefing), "Dig south, CADET.\n\nThen cross the pool.");
    let units: Vec<String> = level
        .units()
        .iter()
        .map(|it| format!("{} {} {}", it.kind(), it.pos(), it.bearing()))
        .collect();
    assert_eq!(
        units,
        [
            "Tool Store 1,1 90",
            "miner 2,3 90",
            "miner 8,2 90",
            "Small Digger 2,3 90",
            "Lava Monster 9,3 90"
        ]
    );
}

#[test]
fn hazards_are_written_with_the_column_first() {
    assert_eq!(small().landslides()[0].tiles(), [Pos::new(1, 5), Pos::new(2, 5)]);
    assert_eq!(small().erosion()[0].tiles(), [Pos::new(8, 4), Pos::new(9, 4)]);
}

#[test]
fn every_encoding_reads_alike_and_is_written_again() {
    let text = altered(&[("The Small Sample", "Caf\u{e9} \u{2019}")]);
    let clean = Level::parse(&text).unwrap();
    for encoding in
        [Encoding::UTF_8_BOM, Encoding::UTF_16_LE, Encoding::UTF_16_BE, Encoding::WINDOWS_1252]
    {
        let files = MemoryFiles::new().with("mes niveaux/caf\u{e9}.dat", encoding.encode(&text));
        let level = Level::load(&files, "mes niveaux/caf\u{e9}.dat", &Limits::default()).unwrap();
        assert_eq!((&level, level.to_bytes()), (&clean, encoding.encode(&text)));
        assert!(level.check().passes());
    }
    assert_eq!(clean.warnings()[0].code(), "encoding");
    assert!(clean.to_bytes().starts_with(b"\xEF\xBB\xBF"));
}

#[test]
fn encodings_that_the_game_refuses_are_named() {
    let unmarked = Source::decode("a.dat", &Encoding::UTF_16_LE.encode(SMALL)[2..]);
    assert_eq!(
        Level::parse(unmarked).unwrap().check().into_result().unwrap_err().code(),
        "encoding"
    );
    let utf_32: Vec<u8> =
        "\u{FEFF}".chars().chain(SMALL.chars()).flat_map(|it| (it as u32).to_le_bytes()).collect();
    assert_eq!(Level::parse(Source::decode("a.dat", utf_32)).unwrap_err().code(), "encoding");
}

#[test]
fn untidy_files_give_the_clean_level() {
    let prose = |line: &str| line.ends_with('.') || line.is_empty();
    let padded = |pad: &str| {
        SMALL
            .lines()
            .map(|line| format!("{line}{}\r\n", if prose(line) { "" } else { pad }))
            .collect()
    };
    for text in [
        SMALL.replace("\r\n", "\n"),
        SMALL.replace("\r\n", "\r"),
        SMALL.trim_end().to_owned(),
        format!("\u{FEFF}\r\n{SMALL}\r\n\x1a"),
        altered(&[("biome:", "\n\tbiome:")]),
        padded("  "),
        padded("\t"),
    ] {
        assert_eq!(Level::parse(text).unwrap().to_string(), SMALL);
    }
}

#[test]
fn old_forms_and_unused_sections_survive_writing() {
    let old = altered(&[
        ("rowcount", "Rowcount"),
        ("ToolStore_C,", "ToolStore_C\n"),
        (",Level=2,Essential=true", "\nLevel=2\nHealth=MAX\nPowerpaths=X=1 Y=1 Z=5/"),
        ("ID=0/Jet,", "ID=0/Jet\n"),
        (",Drill/JobPilot", "\nDrill/JobPilot"),
        ("30.0/10.0:", "30.25:"),
    ]) + "monsters{\r\nanything\r\n}\r\n";
    let level = Level::parse(&old).unwrap();
    assert_eq!(level.to_string(), old);
    assert_eq!(codes(&level), ["legacy"; 4]);
}

#[test]
fn an_unreadable_part_is_reported_at_its_line() {
    for (old, new, code) in [
        ("tiles{", "tiles {", "section"),
        ("blocks{", "briefing{", "section"),
        ("rowcount:12", "rowcount:twelve", "info"),
        ("38,14,14,", "38,14,x,", "grid"),
        ("38,14,14,", "38,14,", "grid"),
        ("findminer:1", "findminer:one", "objective"),
        ("BuildingToolStore_C,", "BuildingShed_C,", "building"),
        ("ID=1,Translation", "ID=1,Trans", "entity"),
        ("45.0:5,1/5,2/", "45.0:5,1/5,2", "hazard"),
    ] {
        let error = Level::parse(altered(&[(old, new)])).unwrap_err();
        let line = SMALL.lines().position(|line| line.contains(old)).unwrap() + 1;
        assert_eq!(
            (error.code(), error.primary().location().unwrap().line()),
            (code, line),
            "{error}"
        );
    }
}

#[test]
fn each_limit_names_its_setter() {
    let any = Limits::default;
    for (limits, setter) in [
        (any().max_file_bytes(99), "max_file_bytes"),
        (any().max_side(11), "max_side"),
        (any().max_lines(9), "max_lines"),
    ] {
        let error = Level::load(&MemoryFiles::new().with("a", SMALL), "a", &limits).unwrap_err();
        assert!(error.code() == "limit" && error.to_string().contains(setter), "{error}");
    }
    let error = small().check_with(&any().max_play_steps(5)).into_result().unwrap_err();
    assert!(error.code() == "limit" && error.to_string().contains("max_play_steps"));
}
