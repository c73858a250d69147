//! Updating tags changes tags alone.

use mapwright_metarule::{Limits, MemoryFiles, Rul2};
use mapwright_source::Encoding;

const FIRST: &str = "0x1,0,0,0x2,0,0=0x1,0,0,0x3,0,0";
const OTHER: &str = "0x1,0,0,0x2,0,0=0x1,0,0,0x4,0,0";
const TAG: &str = "conflicting-override";

fn update_once(bytes: &[u8]) -> Option<Vec<u8>> {
    let files = MemoryFiles::new().with("a.txt", bytes);
    let rul2 = Rul2::load(&files, "a.txt", &Limits::default()).unwrap();
    rul2.update_tags().first().map(|update| update.bytes().to_vec())
}

#[track_caller]
fn updated(bytes: &[u8]) -> Vec<u8> {
    let once = update_once(bytes).unwrap_or(bytes.to_vec());
    assert_eq!(update_once(&once), None, "a second update changes more");
    once
}

#[test]
fn tags_are_added_corrected_and_removed() {
    let lines = [
        ("OTHER", "OTHER; TAG"),
        ("\tOTHER ; why  ", "\tOTHER ; why  ; TAG"),
        ("OTHER ;TAG because", "OTHER ;TAG because"),
        ("OTHER; TAG_lhd; why", "OTHER; TAG; why"),
        ("OTHER; TAG; TAG", "OTHER; TAG"),
        (";###RHD###OTHER", ";###RHD###OTHER; TAG"),
        ("FIRST; TAG", "FIRST"),
        ("FIRST ; why; TAG_rhd ", "FIRST ; why "),
        ("FIRST; TAG; why", "FIRST; why"),
        ("FIRST; TAG because", "FIRST; because"),
        ("FIRST; TAG TAG", "FIRST;"),
        (";OTHER; TAG", ";OTHER"),
        ("; a TAG marks a known conflict", "; a TAG marks a known conflict"),
    ];
    let file = |line: &str| {
        format!("FIRST\n{line}\n")
            .replace("FIRST", FIRST)
            .replace("OTHER", OTHER)
            .replace("TAG", TAG)
    };
    for (before, after) in lines {
        assert_eq!(String::from_utf8(updated(file(before).as_bytes())).unwrap(), file(after));
    }
}

#[test]
fn a_conflict_on_one_side_gets_that_side_in_its_tag() {
    let before = format!(";###LHD###{FIRST}\n{OTHER}; {TAG}");
    assert_eq!(updated(before.as_bytes()), format!("{before}_lhd").as_bytes());
}

#[test]
fn encodings_and_mixed_line_ends_are_kept() {
    let text =
        |stale, added| format!("; Größe\r{FIRST}{stale}\r\n{OTHER} ; é{added}\r\n\n{OTHER}{added}");
    let tag = format!("; {TAG}");
    for encoding in crate::untidy::ENCODINGS {
        let after = updated(&encoding.encode(&text(tag.as_str(), "")));
        assert_eq!(after, encoding.encode(&text("", tag.as_str())), "{encoding}");
    }
}

#[test]
fn bytes_that_no_encoding_explains_are_kept() {
    let (rules, tag) = (format!("\n{FIRST}\n{OTHER}"), format!("; {TAG}"));
    let narrow = [b"\xEF\xBB\xBF; \xC3\xA9 \xE9\x81", rules.as_bytes()].concat();
    assert_eq!(updated(&narrow), [&narrow, tag.as_bytes()].concat());

    let wide = |text: &str| Encoding::UTF_16_LE.encode(text)[2..].to_vec();
    let lone_surrogate = [&b"\xFF\xFE;\0\0\xD8"[..], &wide(&rules)].concat();
    assert_eq!(updated(&lone_surrogate), [lone_surrogate, wide(&tag)].concat());
}
