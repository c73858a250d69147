//! What is wrong with a `.meta` file, and where.

use mapwright_metarule::{Error, Limits, MemoryFiles, Metarules};

use crate::{HEAD, places, with_head};

const GOOD_RULE: &str = "Mis~WE | (Dirtroad ~> Mis)~WE";

#[track_caller]
fn failure(text: &str) -> Error {
    with_head(text).and_then(|file| file.build()).expect_err(text)
}

#[test]
fn each_fault_has_its_code_and_is_reported_at_its_last_line() {
    let faults = [
        ("syntax", "tile Rail~NS = 0x1,4,0"),
        ("syntax", "tile Rail~NS = 0x123456789,0,0"),
        ("syntax", "tile Rail~NS~WE = 0x1,0,0"),
        ("syntax", "tile (Rail ~> Mis)~NS = 0x1,0,0"),
        ("syntax", "Mis~WE | (Dirtroad ~> Mis)~(-2,0,2)"),
        ("syntax", "Mis~WE | (Dirtroad ~> Mis)~(-32768,0,2,0)"),
        ("syntax", "Mis~WE | (Dirtroad ~> Mis)~WE |"),
        ("syntax", "Mis~WE | Mis~WE | % | %\nMis~WE | Mis~WE | % & Mis~WE | %"),
        ("syntax", "Mis~WE | Mis~WE | % | %\nMis~WE | Mis~WE | % & % | %"),
        ("syntax", "Mis~WE | Mis~WE | % | %\nMis~WE | Mis~WE | % | Mis~WE &"),
        ("syntax", "Mis~WE | Mis~WE | % | %\nMis~WE\0 | Mis~WE | % | %"),
        ("syntax", "Mis~WE | (Mis~WE) | % | %"),
        ("syntax", "network tile : symmetrical"),
        ("syntax", "flags Dih4 = WE"),
        ("syntax", "orientations 0x1 ="),
        ("syntax", "end"),
        ("syntax", "for n in Mis"),
        ("unknown-name", "Mis~WE | (Dirtroad ~> Miss)~WE"),
        ("unknown-name", "WE~WE | (Dirtroad ~> Mis)~WE"),
        ("unknown-name", "tile Rail~NS = Mis,0,0"),
        ("unknown-name", "for n in Mis\nn~WE | Mis~WE | % | %\nend\nn~WE | Mis~WE | % | %"),
        ("redefined", "network Rail : asymmetrical"),
        ("redefined", "flags WE = (1,0,0,0)"),
        ("redefined", "tile Mis~SN = 0x57020000,0,0"),
        ("redefined", "tile Mis~NS = 0x57020000,0,0 mirroredOnly"),
        ("redefined", "exact Rail~NS = 0x1,0,0\nexact Rail~SN = 0x1,2,0"),
        ("redefined", "orientations 0x1 = R0F0\norientations 0x1 = R1F0"),
        ("redefined", "variants Mis~NS & Rail~WE\nvariants Rail~NS & Mis~WE"),
        ("bad-rule", "Mis~WE"),
        ("bad-rule", "Mis~WE | Dirtroad~WE"),
        ("bad-rule", "Mis~WE | Dirtroad~WE | %"),
        ("bad-rule", "Mis~WE | % | Mis~WE | Mis~WE"),
        ("bad-rule", "Mis~WE | (Dirtroad ~> Mis)~WE | % | Mis~WE"),
        ("bad-modifier", "Mis~WE | (Mis~WE).projectLeft.projectRight | % | %"),
        ("bad-modifier", "variants (Mis~WE).projectLeft"),
        ("bad-modifier", "network Ave : avenuelike\nMis~WE | (Ave~SharedDiagLeft).reverse | % | %"),
        (
            "bad-modifier",
            "network T : symmetrical handed\nMis~WE | (T~WE).projectLeft | % | Mis~WE",
        ),
        ("unresolved-tile", "Mis~WE~WE | Dirtroad~WE~WC | % | Mis~WE"),
        ("unreachable-rotation", "Dirtroad~WE | IdTile(0x1,1,1,Cyc2B) | % | Mis~WE"),
        ("include", "include \"elsewhere.meta\""),
    ];
    for (code, text) in faults {
        assert_eq!(places(&failure(text)), [(code, 5 + text.lines().count())], "{text}");
    }
}

#[test]
fn faults_of_a_loop_are_reported_once_and_leave_its_end_matched() {
    let faults = [
        ("syntax", 6, "for n in\nend"),
        ("syntax", 6, "for a, b in (Mis, 0x1), Rhw4\nend"),
        ("syntax", 7, "for n in Mis, Rhw4\nflags F = WE\nend"),
        ("redefined", 6, "for Mis in Rhw4\nend"),
        ("redefined", 7, "for n in Mis, Rhw4\nfor n in Mis\nend\nend"),
        ("unknown-name", 7, "for n in Mis, Rhw4\nn~XY | Mis~WE | % | %\nend"),
    ];
    for (code, line, text) in faults {
        assert_eq!(places(&failure(text)), [(code, line)], "{text}");
    }
}

#[test]
fn an_unresolved_tile_is_shown_in_metarule_syntax_with_the_loop_values() {
    let error = failure(
        "for n, id in (Mis, 0x1)\nfor f in NS\nn~WE | Dirtroad~WE & Rail~f | % | n~WE\nend\nend",
    );
    let found = error.primary();
    assert_eq!(
        found.message(),
        "no id is known for Dirtroad~WE & Rail~NS (with n = Mis, id = 0x00000001, f = NS)"
    );
    let at = found.location().unwrap();
    assert_eq!(&at.excerpt()[at.marked()], "Dirtroad~WE & Rail~f");
}

#[test]
fn an_unreachable_rotation_names_an_orientation_that_works() {
    let rule = |piece| format!("IdTile(0x1,0,0,Dih2A) | IdTile({piece},Dih2A) | % | Mis~WE");
    let error = failure(&rule("0x2,2,0"));
    assert!(error.to_string().contains("write 0x00000002,0,0 for 0x00000002,2,0"), "{error}");
    assert!(with_head(&rule("0x00000002,0,0")).unwrap().build().is_ok());
}

#[test]
fn one_run_reports_every_line() {
    let error = failure(&format!("{GOOD_RULE}\nMis~WE | Rail~WE | % | Mis~WE\n").repeat(30));
    let expected: Vec<_> = (0..30).map(|n| ("unresolved-tile", 7 + 2 * n)).collect();
    assert_eq!(places(&error), expected);
}

#[test]
fn advice_names_the_likely_cause() {
    let advice = [
        ("Mis~WE | (Dirtroad ~> mis)~WE", "did you mean `Mis`"),
        ("tiel Rail~NS = 0x1,0,0", "did you mean `tile`"),
        ("tile Mis~WE = 0x1,0,0", "line 4"),
        ("# a comment", "`//`"),
        ("Mis~WE | Dirtroad ~> Mis~WE", "needs brackets"),
    ];
    for (text, wanted) in advice {
        assert!(failure(text).to_string().contains(wanted), "{}", failure(text));
    }
}

#[test]
fn a_missing_include_is_named_and_causes_no_further_errors() {
    let files =
        MemoryFiles::new().with("a/main.meta", format!("include \"../lib.meta\"\n{GOOD_RULE}"));
    let error = Metarules::load(&files, "a/main.meta", &Limits::default()).unwrap_err();
    assert_eq!(places(&error), [("include", 1)]);
    assert_eq!(error.missing_files(), [std::path::Path::new("lib.meta")]);
    assert!(
        Metarules::load(&files.with("lib.meta", HEAD), "a/main.meta", &Limits::default()).is_ok()
    );
}

#[test]
fn an_include_cycle_is_reported_where_it_closes() {
    let files = MemoryFiles::new()
        .with("a.meta", "include \"b.meta\"")
        .with("b.meta", "\ninclude \"./a.meta\"");
    let error = Metarules::load(&files, "./a.meta", &Limits::default()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "b.meta:2:10: error: a file includes itself: a.meta → b.meta → a.meta"
    );
}

#[test]
fn a_file_is_included_once_however_its_store_lets_it_be_spelled() {
    use std::path::{Path, PathBuf};

    use mapwright_metarule::Files;

    struct AnyCase(MemoryFiles);

    impl Files for AnyCase {
        fn read(&self, path: &Path, max_bytes: u64) -> std::io::Result<Vec<u8>> {
            self.0.read(&self.identity(path), max_bytes)
        }

        fn identity(&self, path: &Path) -> PathBuf {
            path.to_string_lossy().to_lowercase().into()
        }
    }

    let files = MemoryFiles::new()
        .with("lib.meta", HEAD)
        .with("twice.meta", "include \"lib.meta\"\ninclude \"Lib.meta\"")
        .with("cycle.meta", "include \"CYCLE.meta\"");
    let load = |path| Metarules::load(&AnyCase(files.clone()), path, &Limits::default());
    assert!(load("twice.meta").is_ok());
    assert_eq!(load("cycle.meta").unwrap_err().code(), "include");
}
