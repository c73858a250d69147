//! Reading RUL2 lines, files and folders.

use mapwright_metarule::Orientation::*;
use mapwright_metarule::{
    Drive, Limits, MemoryFiles, Orientation, Pair, Piece, Rul2, Rule, Source,
};
use proptest::prelude::*;

const RULE: &str = "0x0000000A,1,0,0x0000000B,3,1=0x0000000C,2,0,0x0000000D,0,1";

fn load(files: &MemoryFiles, path: &str) -> Rul2 {
    Rul2::load(files, path, &Limits::default()).unwrap()
}

#[test]
fn ids_comments_and_line_ends_may_take_every_form() {
    let text = format!(
        "[RuleOverrides]\r\t{RULE} ; é\r\n\n;{RULE}\n0Xa,1,0,0xb,3,1=0xC,2,0,0x0d,0,1[x\r{RULE}\x1A"
    );
    let rul2 = Rul2::parse(text).unwrap();
    let read: Vec<_> = rul2.lines().map(|line| (line.line(), line.rule().to_string())).collect();
    assert_eq!(read, [2, 5, 6].map(|line| (line, RULE.to_owned())));
    assert_eq!(rul2.warnings(), []);
}

#[test]
fn malformed_lines_are_reported_at_the_fault_and_skipped() {
    let faults = [
        (RULE.replace(",3,", ",4,"), 27),
        (RULE.replace(",1=", ",2="), 29),
        (RULE.replace("0x0000000B", "0x00000000B"), 26),
        (RULE.replace("0x0000000B", "0x0000000G"), 25),
        (RULE.replace("0x0000000B", "11"), 16),
        (RULE.replace("0x0000000B", "0x"), 18),
        (RULE.replace('=', ","), 30),
        (RULE.replace('=', " = "), 30),
        (format!("{RULE},0"), 60),
        (format!("{RULE} // note"), 61),
        (format!(";###RHD###{}", &RULE[..29]), 40),
    ];
    for (line, column) in faults {
        let rul2 = Rul2::parse(format!("{RULE}\n{line}\n{RULE}")).unwrap();
        let [found] = rul2.warnings() else { panic!("{line}: {:?}", rul2.warnings()) };
        let at = found.location().unwrap();
        assert_eq!((found.code(), at.line(), at.column()), ("malformed-rule", 2, column), "{line}");
        assert_eq!(rul2.rule_count(), 2);
    }
}

#[test]
fn markers_and_file_names_limit_rules_to_one_side() {
    let text = format!("{RULE}\n;###RHD###{RULE}\n  ;###LHD### {RULE}; note");
    let sides = |name| {
        let rul2 = Rul2::parse(Source::new(name, text.as_str())).unwrap();
        rul2.lines().map(|line| line.drive()).collect::<Vec<_>>()
    };
    assert_eq!(sides("rhd.d/rhd_not.txt"), [None, Some(Drive::Right), Some(Drive::Left)]);
    assert_eq!(sides("ramps_Rhd.txt"), [Some(Drive::Right); 2]);
    assert_eq!(sides("lhd.ramps.rul"), [Some(Drive::Left); 2]);
}

#[test]
fn folders_are_read_depth_first_in_byte_order() {
    let names = ["a.txt", "a/2.rul", "B.txt", "a/10.txt", "notes.ini", "a/LOUD.TXT"];
    let files =
        names.iter().fold(MemoryFiles::new(), |all, name| all.with(format!("in/{name}"), RULE));
    let rul2 = load(&files, "in");
    let read: Vec<_> = rul2.files().iter().map(|file| file.name()).collect();
    assert_eq!(read, ["B.txt", "a/10.txt", "a/2.rul", "a.txt"]);
    assert_eq!(
        rul2.warnings().iter().map(|found| found.code()).collect::<Vec<_>>(),
        ["skipped-file"]
    );

    assert_eq!(load(&files, "in/notes.ini").rule_count(), 1);
    let twice = Rul2::load_all(&files, ["in/a.txt", "in"], &Limits::default()).unwrap();
    assert_eq!(twice.rule_count(), 4);
    assert_eq!(Rul2::load(&files, "out", &Limits::default()).unwrap_err().code(), "missing-file");
}

#[test]
fn lines_are_numbered_across_a_file_of_several_megabytes() {
    let rul2 = Rul2::parse(format!("{RULE}\r\n;\r").repeat(50_000) + "oops").unwrap();
    assert!(rul2.lines().map(|line| line.line()).eq((1..100_000).step_by(2)));
    assert_eq!(rul2.warnings()[0].location().unwrap().line(), 100_001);
}

#[test]
fn pairs_are_equivalent_exactly_when_one_is_a_form_of_the_other() {
    let pieces = || [1, 2].into_iter().flat_map(|id| Orientation::ALL.map(|g| Piece::new(id, g)));
    let pairs = || pieces().flat_map(|west| pieces().map(move |east| Pair::new(west, east)));
    for pair in pairs() {
        let (a, b) = (pair.west(), pair.east());
        let forms = [(a, b), (a * R2F1, b * R2F1), (b * R2F0, a * R2F0), (b * R0F1, a * R0F1)];
        let forms = forms.map(|(west, east)| Pair::new(west, east));
        assert_eq!(Rule::new(pair, pair).forms().map(Rule::before), forms);
        assert!(pairs().all(|other| pair.is_equivalent(other) == forms.contains(&other)));
    }
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn a_rule_reads_back_from_its_text(ids: [u32; 4], lying in [0..8_usize, 0..8, 0..8, 0..8]) {
        let piece = |at: usize| Piece::new(ids[at], Orientation::ALL[lying[at]]);
        let rule = Rule::new(Pair::new(piece(0), piece(1)), Pair::new(piece(2), piece(3)));
        prop_assert_eq!(rule.to_string(), format!("{}={}", rule.before(), rule.after()));
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
        prop_assert_eq!(rule.to_string().replace("0x", "0X").parse(), Ok(rule));
    }
}
