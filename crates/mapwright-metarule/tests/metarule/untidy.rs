//! Files as people's editors save them give the result of the clean file.

use mapwright_metarule::{Limits, MemoryFiles, Metarules, Rul2};
use mapwright_source::Encoding;

use crate::{HEAD, with_head};

pub(crate) const ENCODINGS: [Encoding; 5] = [
    Encoding::UTF_8,
    Encoding::UTF_8_BOM,
    Encoding::UTF_16_LE,
    Encoding::UTF_16_BE,
    Encoding::WINDOWS_1252,
];

/// `clean` in each encoding, with each kind of line end and of stray blanks.
fn saved_forms(clean: &str) -> impl Iterator<Item = Vec<u8>> {
    let layouts = [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\t"),
        clean.replace('\n', " \t\n  "),
        clean.trim_end().to_owned(),
    ];
    layouts.into_iter().flat_map(|text| ENCODINGS.map(|encoding| encoding.encode(&text)))
}

#[test]
fn metarules_read_alike_however_they_are_saved() {
    let clean = format!("// Größe\n{}", include_str!("../../samples/ramps.meta"));
    let expected = Metarules::parse(&clean).unwrap().build().unwrap().to_string();
    for bytes in saved_forms(&clean) {
        let files = MemoryFiles::new().with("a.meta", bytes);
        let file = Metarules::load(&files, "a.meta", &Limits::default()).unwrap();
        assert_eq!(file.build().unwrap().to_string(), expected);
    }
}

#[test]
fn rul2_reads_alike_however_it_is_saved() {
    let clean = format!("; Größe\n{}", include_str!("../../samples/rul2/1_lanes.txt"));
    let summary = |rul2: Rul2| {
        assert_eq!(rul2.warnings(), []);
        rul2.lines().map(|line| (line.line(), line.rule(), line.drive())).collect::<Vec<_>>()
    };
    let expected = summary(Rul2::parse(&clean).unwrap());
    assert_eq!(expected.len(), 4);
    for bytes in saved_forms(&clean) {
        let files = MemoryFiles::new().with("mes règles/a b.txt", bytes);
        assert_eq!(
            summary(Rul2::load(&files, "mes règles", &Limits::default()).unwrap()),
            expected
        );
    }
}

#[test]
fn include_paths_may_have_spaces_accents_and_backslashes() {
    for encoding in ENCODINGS {
        let main = encoding.encode("include \"mes pièces\\de base.meta\" // a \"comment\"");
        let files = MemoryFiles::new().with("a.meta", main).with("mes pièces/de base.meta", HEAD);
        let file = Metarules::load(&files, "a.meta", &Limits::default()).unwrap();
        assert!(file.network("Mis").is_some());
    }
}

#[test]
fn ambiguous_forms_are_named_as_the_cause() {
    let causes = [
        ("include “a.meta”", "curly quotes"),
        ("include \"a.meta”", "curly quotes"),
        ("flags F = (−2,0,2,0)", "dash"),
        ("flags F =\u{A0}WE", "no-break space"),
        ("network Straße : symmetrical", "letters A to Z"),
    ];
    for (text, cause) in causes {
        assert!(with_head(text).unwrap_err().to_string().contains(cause), "{text}");
    }
    let files = MemoryFiles::new().with("a.meta", "include \"Lib.meta\"").with("lib.meta", "");
    let error = Metarules::load(&files, "a.meta", &Limits::default()).unwrap_err();
    assert!(error.to_string().contains("letter case"), "{error}");
}
