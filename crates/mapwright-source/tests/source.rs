//! Decoding, positions and file access, through the public API.

use std::path::Path;

use mapwright_source::__support::{
    ByteLimit, Fault, Findings, Guesser, check, did_you_mean, relative_path,
};
use mapwright_source::{Diagnostic, DiskFiles, Encoding, Files, MemoryFiles, Severity, Source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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
    assert_eq!(check(vec![warning.clone()]).unwrap().len(), 1);
    let error = check(vec![warning, Diagnostic::error("bad", "bad")]).unwrap_err();
    assert_eq!((error.code(), error.diagnostics().len()), ("bad", 2));
}

#[test]
fn only_near_names_are_suggested() {
    assert_eq!(did_you_mean("gruond", ["Walls", "Ground"]), Some("Ground"));
    assert_eq!(did_you_mean("roof", ["Walls", "Ground"]), None);
}

#[test]
fn guessing_ends_when_its_budget_is_spent() {
    let guesser = Guesser::default();
    assert_eq!(guesser.guess("gruond", ["Ground"]), Some("Ground"));
    // A name is not compared with itself, so this spends the budget quickly.
    assert_eq!(guesser.guess("roof", std::iter::repeat("roof")), None);
    assert_eq!(guesser.guess("gruond", ["Ground"]), None);
}

#[test]
fn a_failed_read_keeps_the_error_of_the_system() {
    let error = Source::read(&MemoryFiles::new(), "a", 4).unwrap_err();
    let cause = std::error::Error::source(&error).unwrap().downcast_ref::<std::io::Error>();
    assert_eq!(cause.unwrap().kind(), std::io::ErrorKind::NotFound);
}

#[test]
fn a_limit_names_what_raises_it() {
    let limit = ByteLimit { bytes: 4, setter: "Limits::max_file_bytes" };
    let on_reading =
        limit.read(&MemoryFiles::new().with("a", "12345"), Path::new("a")).unwrap_err();
    let in_memory = limit.check(&Source::from("12345")).unwrap_err();
    for error in [on_reading, in_memory] {
        assert_eq!(error.primary().limit(), Some("Limits::max_file_bytes"));
        assert_eq!(error.primary().help(), Some("`Limits::max_file_bytes` raises this limit"));
    }
    assert!(limit.check(&Source::from("1234")).is_ok());
}

#[test]
fn findings_past_the_cap_are_counted_and_never_worded() {
    let mut findings = Findings::new(1);
    findings.add(Diagnostic::warning("odd", "first"));
    findings.add_with(Severity::Warning, "other", || unreachable!());
    findings.add(Diagnostic::error("bad", "an error still has room"));
    let all = findings.into_diagnostics();
    let messages: Vec<&str> = all.iter().map(Diagnostic::message).collect();
    assert_eq!(messages, ["first", "an error still has room", "not listed: 1 more warning"]);
    assert_eq!((all[2].code(), all[2].severity()), ("limit", Severity::Warning));
}

#[test]
fn a_cap_for_each_code_lets_rare_findings_through() {
    let mut findings = Findings::per_code(1);
    for code in ["common", "common", "common", "rare"] {
        findings.add(Diagnostic::warning(code, code));
    }
    let all = findings.finish().unwrap();
    let messages: Vec<&str> = all.iter().map(Diagnostic::message).collect();
    assert_eq!(messages, ["common", "rare", "not listed: 2 more `common` warnings"]);
}

#[test]
fn an_unexpected_token_is_marked_and_named() {
    let source = Source::new("a.txt", "set\nsome_word\u{A0}");
    let said = |from: usize| {
        let fault = Fault::expected(&source.text()[from..], "syntax", "`=`", "the end");
        fault.locate(&source).to_string()
    };
    assert_eq!(said(4), "a.txt:2:1: error: expected `=`, found `some_word`");
    assert_eq!(said(13), "a.txt:2:10: error: expected `=`, found U+00A0");
    assert_eq!(said(15), "a.txt:2:11: error: expected `=`, found the end");
}

#[test]
fn files_in_memory_know_no_working_folder() {
    assert_eq!(MemoryFiles::new().identity(Path::new("a/./../b.tmx")), Path::new("b.tmx"));
    assert_eq!(DiskFiles.absolute(Path::new("")), std::env::current_dir().unwrap());
}

#[cfg(unix)]
#[test]
fn a_link_does_not_change_the_identity_of_a_file_that_is_yet_to_be_written() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("real")).unwrap();
    std::os::unix::fs::symlink("real", folder.path().join("link")).unwrap();
    let identity = |path: &str| DiskFiles.identity(&folder.path().join(path));
    assert_eq!(identity("link/new/a.tmx"), identity("real/./new/a.tmx"));
    assert_ne!(identity("link/new/a.tmx"), identity("real/a.tmx"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_survives_the_encodings_that_have_a_mark(text in "[^\u{FEFF}]{0,40}") {
        for encoding in [Encoding::UTF_8_BOM, Encoding::UTF_16_LE, Encoding::UTF_16_BE] {
            let source = Source::decode("a", encoding.encode(&text));
            prop_assert_eq!((source.text(), source.encoding()), (text.as_str(), encoding));
        }
    }

    #[test]
    fn a_location_leads_back_to_its_word(before in "[aé€\n]{0,600}", after in "[aé€\n]{0,600}") {
        let source = Source::from(format!("{before}WORD{after}"));
        let at = source.location(before.len()..before.len() + 4);
        let line_so_far = before.rsplit('\n').next().unwrap();
        prop_assert_eq!(at.line(), before.matches('\n').count() + 1);
        prop_assert_eq!(at.column(), line_so_far.chars().count() + 1);
        prop_assert_eq!(&at.excerpt()[at.marked()], "WORD");
    }
}

#[test]
fn a_file_is_found_in_another_letter_case_through_any_folder() {
    let files = MemoryFiles::new().with("Art/Sets/Été.png", "").with("Art/sets/other.png", "");
    let twin = |path: &str| files.in_other_case(Path::new(path));
    for path in ["Art/Sets/été.PNG", "ART/SETS/ÉTÉ.png"] {
        assert_eq!(twin(path).as_deref(), Some(Path::new("Art/Sets/Été.png")));
    }
    assert_eq!(twin("art/sets/Other.png").as_deref(), Some(Path::new("Art/sets/other.png")));
    for path in ["Art/Sets/Été.png", "Art/none.png", "none/none.png", "..", ""] {
        assert_eq!(twin(path), None, "{path}");
    }
}

#[test]
fn a_path_with_a_drive_is_not_joined_to_the_folder() {
    let resolve = |reference| MemoryFiles::new().resolve(Path::new("maps/town.tmx"), reference);
    assert_eq!(resolve(r"D:\art\old\..\tiles.tsx"), Path::new("D:/art/tiles.tsx"));
    assert_eq!(resolve("art/D.tsx"), Path::new("maps/art/D.tsx"));
}
