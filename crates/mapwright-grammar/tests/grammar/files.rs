//! Files as people save them.

use mapwright_grammar::{Grammar, Limits, MemoryFiles};
use mapwright_source::Encoding;

use crate::EVERY_FEATURE;

#[test]
fn untidy_files_mean_what_the_clean_one_does() {
    let clean = Grammar::parse(EVERY_FEATURE).unwrap().expand(1).unwrap();
    let texts = [
        EVERY_FEATURE.to_owned(),
        EVERY_FEATURE.replace('\n', "\r\n"),
        EVERY_FEATURE.replace('\n', "\r"),
        EVERY_FEATURE.replace('\n', " \t\n"),
        EVERY_FEATURE.replace("    ", "\t").replace(" => ", "\t=>\u{A0}"),
        EVERY_FEATURE.trim_end().to_owned(),
    ];
    let encodings = [
        Encoding::UTF_8,
        Encoding::UTF_8_BOM,
        Encoding::UTF_16_LE,
        Encoding::UTF_16_BE,
        Encoding::WINDOWS_1252,
    ];
    for text in &texts {
        for encoding in encodings {
            let path = "mes cartes/forêt.grammar";
            let files = MemoryFiles::new().with(path, encoding.encode(text));
            let grammar = Grammar::load(&files, path, &Limits::default()).unwrap();
            assert_eq!(grammar.warnings(), []);
            assert_eq!(grammar.expand(1).unwrap(), clean, "{encoding}: {text:?}");
        }
    }
}

#[test]
fn errors_name_the_file() {
    let files = MemoryFiles::new().with("a.grammar", "<start> =>\r\n  `1 +`");
    let error = Grammar::load(&files, "a.grammar", &Limits::default()).unwrap_err();
    assert!(error.to_string().starts_with("a.grammar:2:7: error: "), "{error}");
    assert_eq!(Grammar::open("no such file").unwrap_err().code(), "missing-file");
}
