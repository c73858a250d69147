//! Decoding, positions and file access, through the public API.

use std::path::Path;

use mapwright_source::{
    Diagnostic, Encoding, Error, Files, MemoryFiles, Source, did_you_mean, relative_path,
};

#[test]
fn every_encoding_decodes_to_the_same_text_and_encodes_back() {
    let text = "café “au” lait\r\n€";
    for encoding in [
        Encoding::UTF_8,
        Encoding::UTF_8_BOM,
        Encoding::UTF_16_LE,
        Encoding::UTF_16_BE,
        Encoding::WINDOWS_1252,
    ] {
        let source = Source::decode("a", encoding.encode(text));
        assert_eq!((source.text(), source.encoding()), (text, encoding));
    }
}

#[test]
fn utf_16_without_a_mark_stays_without_one() {
    for bytes in [b"a\0b\0", b"\0a\0b"] {
        let source = Source::decode("a", bytes);
        assert_eq!(source.text(), "ab");
        assert_eq!(source.encoding().encode("ab"), bytes);
    }
}

#[test]
fn windows_1252_keeps_every_byte() {
    let bytes: Vec<u8> = (1..=255).collect();
    let source = Source::decode("a", bytes.clone());
    assert_eq!(source.encoding().encode(source.text()), bytes);
    assert!(!source.encoding().can_encode("Ω"));
}

#[test]
fn positions_count_characters_and_all_three_line_ends() {
    let source = Source::from("a\r\nb\rçç x\n");
    let at = source.location(10..11);
    assert_eq!((at.line(), at.column(), at.excerpt(), at.marked()), (3, 4, "çç x", 5..6));
}

#[test]
fn spans_outside_the_text_or_inside_a_character_are_trimmed() {
    let source = Source::from("é");
    assert_eq!(source.location(1..99).marked(), 0..2);
    assert_eq!(source.location(50..99).column(), 2);
}

#[test]
fn a_long_line_is_excerpted_around_the_mark() {
    let source = Source::from(format!("{0}X{0}", "-".repeat(10_000)));
    let at = source.location(10_000..10_001);
    assert_eq!((at.column(), &at.excerpt()[at.marked()]), (10_001, "X"));
    assert!(at.excerpt().len() < 1000);
}

#[test]
fn a_missing_file_is_listed_and_its_other_spelling_suggested() {
    let files = MemoryFiles::new().with("Rules/Walls.tmx", "");
    let error = Source::read(&files, "rules/walls.tmx", 10).unwrap_err();
    assert_eq!(error.missing_files(), [Path::new("rules/walls.tmx")]);
    assert!(error.primary().help().unwrap().contains("Walls.tmx exists: the letter case"));
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let files = MemoryFiles::new().with("a", "12345");
    assert_eq!(Source::read(&files, "a", 4).unwrap_err().code(), "limit");
    assert_eq!(Source::read(&files, "a", 5).unwrap().text(), "12345");
}

#[test]
fn references_resolve_with_either_slash() {
    let path = MemoryFiles::new().resolve(Path::new("maps/town.tmx"), r"..\art\./a.tsx");
    assert_eq!(path, Path::new("art/a.tsx"));
}

#[test]
fn relative_paths_climb_only_through_known_folders() {
    let way = |folder: &str, target: &str| relative_path(Path::new(folder), Path::new(target));
    assert_eq!(way("out/a", "art/x.png").as_deref(), Some("../../art/x.png"));
    assert_eq!(way("", "../x.png").as_deref(), Some("../x.png"));
    assert_eq!(way("../out", "x.png"), None);
    assert_eq!(way("out", "/x.png"), None);
}

#[test]
fn warnings_alone_pass_a_check() {
    let warning = Diagnostic::warning("odd", "odd");
    assert_eq!(Error::check(vec![warning.clone()]).unwrap().len(), 1);
    let error = Error::check(vec![warning, Diagnostic::error("bad", "bad")]).unwrap_err();
    assert_eq!((error.code(), error.diagnostics().len()), ("bad", 2));
}

#[test]
fn only_near_names_are_suggested() {
    assert_eq!(did_you_mean("gruond", ["Walls", "Ground"]), Some("Ground"));
    assert_eq!(did_you_mean("roof", ["Walls", "Ground"]), None);
}
