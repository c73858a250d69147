//! `where`, `if`, `let` and groups of lines.

use mapwright_metarule::{Limits, MemoryFiles, Metarules};

use crate::{HEAD, places, unrolled, with_head};

#[test]
fn where_and_if_choose_the_lines_that_run() {
    let text = "
        for n in Dirtroad, Mis, Rail, Rhw4 where n != Rail
          if n.symmetrical
            n~WE | n~WE | % | %
          else if n == Mis
            n~NS | n~NS | % | %
          else
            n~ES | n~ES | % | %
          end
        end
        if false
          Rail~WE | Rail~WE | % | %
        end";
    assert_eq!(
        unrolled(text),
        "Dirtroad~WE | Dirtroad~WE | % | %\nMis~NS | Mis~NS | % | %\nRhw4~ES | Rhw4~ES | % | %\n"
    );
}

#[test]
fn a_name_in_a_block_ends_with_it() {
    let rule = "n~WE | n~WE | % | %";
    let text = format!(
        "if 1\nlet n = Mis\n{rule}\nend\nif 1\nlet n = Rhw4\n{rule}\nend\nlet n = Rail\n{rule}"
    );
    let expected = ["Mis", "Rhw4", "Rail"].map(|n| format!("{n}~WE | {n}~WE | % | %\n"));
    assert_eq!(unrolled(&text), expected.concat());
}

#[test]
fn a_group_takes_lists_and_tiles_and_keeps_its_names_apart() {
    let text = "
        define cross(n, others, first)
          for c in others
            first | n~WE & c~NS | % | %
          end
        end
        list Others = Rail, Dirtroad
        let first = Rhw4~WE
        for c in Mis
          for n in Rhw4
            cross(c, Others, first * R2F0)
            n~WE | c~WE | % | %
          end
        end";
    assert_eq!(
        unrolled(text),
        "Rhw4~EW | Mis~WE & Rail~NS | % | %\nRhw4~EW | Mis~WE & Dirtroad~NS | % | %\n\
         Rhw4~WE | Mis~WE | % | %\n"
    );
}

#[test]
fn an_error_in_a_group_of_another_file_shows_the_way_there() {
    let library = "define cross(n)\nlet k = 1 + 1\nif k\nn~WE | n~WC | % | %\nend\nend";
    let main = format!("{HEAD}include \"lib.meta\"\nfor m in Mis\ncross(m)\nend");
    let files = MemoryFiles::new().with("lib.meta", library).with("a.meta", main);
    let error = Metarules::load(&files, "a.meta", &Limits::default()).unwrap().build().unwrap_err();
    assert_eq!(
        error.to_string().lines().next().unwrap(),
        "lib.meta:4:8: error: no id is known for Mis~WC \
         (with m = Mis; in cross, called at a.meta:8, with n = Mis, k = 2)"
    );
}

#[test]
fn an_error_in_a_condition_shows_the_turn() {
    let error = with_head("for n in Mis, Rhw4 where n.height > 0\nend").unwrap_err();
    assert_eq!(error.diagnostics().len(), 1);
    assert_eq!(error.primary().message(), "Mis has no attribute `height` (with n = Mis)");
}

#[test]
fn a_fault_of_a_block_is_reported_once_and_leaves_its_end_matched() {
    let faults = [
        ("syntax", 6, "if 1"),
        ("syntax", 6, "if 1 = 1\nelse\nend"),
        ("syntax", 6, "else"),
        ("syntax", 7, "for n in Mis\nelse\nend"),
        ("syntax", 7, "if 1\nelse if\nend"),
        ("syntax", 8, "if 1\nelse\nelse\nend"),
        ("syntax", 6, "define g\nend\ng()"),
        ("syntax", 6, "define if(a)\nend"),
        ("syntax", 7, "if 1\ndefine g()\nend\nend"),
        ("syntax", 7, "define g()\nlist L = Mis\nend"),
        ("syntax", 8, "define g(a)\nend\ng()"),
        ("unknown-name", 7, "define g()\ng()\nend\ng()"),
        ("unknown-name", 7, "define g()\nn~WE | Mis~WE | % | %\nend\nfor n in Mis\ng()\nend"),
        ("unknown-name", 7, "for n in Mis, Rhw4\nlet t = n~XY\nt | t | % | %\nend"),
        ("redefined", 8, "for n in Mis\nlet k = 1\nlet k = 2\nend"),
        ("redefined", 6, "define g(a, a)\nend"),
    ];
    for (code, line, text) in faults {
        assert_eq!(places(&with_head(text).expect_err(text)), [(code, line)], "{text}");
    }
}

#[test]
fn a_keyword_can_be_a_name_in_the_lines_that_use_it() {
    let text = "
        let let, where = Mis~WE, Rhw4
        let if = let
        for else in where where else != Mis
          if | else~WE | let | %
        end";
    assert_eq!(unrolled(text), "Mis~WE | Rhw4~WE | Mis~WE | %\n");
}

#[path = "../../examples/interchange.rs"]
#[expect(dead_code, reason = "the example's `main` is not run")]
mod twin;

#[test]
fn the_interchange_sample_is_short_clean_and_equal_to_its_rust_twin() {
    let text = include_str!("../../samples/interchange.meta");
    assert!(text.lines().count() < 120 && text.lines().all(|line| line.len() < 100));
    let report = Metarules::parse(text).unwrap().check().unwrap();
    assert_eq!(report.findings(), []);
    assert_eq!(report.build().warnings(), []);
    assert_eq!(report.build().rules().len(), 700);
    assert_eq!(report.build().rules(), twin::build().unwrap().rules());
}
