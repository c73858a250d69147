//! Stabilising the orientation table, and the lines that a build drops.

use mapwright_metarule::Orientation::{R0F0, R1F0};
use mapwright_metarule::{Build, Limits, MemoryFiles, Metarules, OrientationSet, OrientationTable};

use crate::{HEAD, places, with_head};

/// Between two one-way tiles, nothing decides which way round the new road lies.
const TEACHES: &str = "Mis~WE | (Rhw4 ~> Dirtroad)~WE\n";

fn build(text: &str) -> Build {
    with_head(text).unwrap().build().unwrap()
}

#[test]
fn an_unstable_table_is_a_warning_that_one_call_removes() {
    let first = build(TEACHES);
    assert!(!first.is_stable());
    assert_eq!(first.warnings()[0].code(), "unstable-orientations");
    let stable = first.stabilise().unwrap();
    assert!(stable.is_stable() && stable.warnings().is_empty());
    assert_eq!(stable.orientations().get(0x57000000), Some(OrientationSet::UNMIRRORED));
    assert_eq!(build(&format!("{TEACHES}{}", stable.orientations())).rules(), stable.rules());
}

#[test]
fn builds_that_are_stabilised_together_learn_from_each_other() {
    let follows = "tile Rail~NS = 0xA00,0,0\nMis~WE | (Dirtroad ~> Rail)~WE\n";
    let (teacher, follower) = (build(TEACHES), build(follows));
    assert!(follower.is_stable());
    let together = OrientationTable::stable_for([&follower, &teacher]);
    assert_eq!(together.iter().map(|(id, _)| id).collect::<Vec<_>>(), [0xA00, 0x57000000]);
    assert_eq!(together, OrientationTable::stable_for([&build(&format!("{TEACHES}{follows}"))]));
    assert!(follower.with_orientations(together).unwrap().is_stable());
}

#[test]
fn a_long_chain_of_lessons_is_followed_to_its_end() {
    let link = |n: u32| {
        format!(
            "IdTile(0x0,1,0,Cyc2B) | IdTile({n:#x},1,0,Dih2A) | % | IdTile({:#x},1,0,Dih2A)\n",
            n + 1
        )
    };
    let text: String = (1..20_000).map(link).collect();
    let file = Metarules::parse(text + "orientations 0x1 = R0F0 R1F0 R2F0 R3F0").unwrap();
    assert_eq!(OrientationTable::stable_for([&file.build().unwrap()]).len(), 20_000);
}

#[test]
fn only_dropped_lines_with_another_result_are_listed() {
    let first = "Mis~WE | (Dirtroad ~> Mis)~WE\n";
    let repeated = build(&format!("{first}Mis~EW | (Dirtroad ~> Mis)~EW\n"));
    assert!(repeated.dropped().is_empty());

    let clashing = build(&format!("{first}for n in Rhw4\nMis~WE | (Dirtroad ~> n)~WE\nend"));
    assert_eq!(clashing.rules(), repeated.rules());
    let dropped = clashing.dropped();
    assert_eq!(dropped.iter().map(|line| line.kept()).collect::<Vec<_>>(), clashing.rules());
    assert!(dropped.iter().all(|line| line.rule().disagrees_with(line.kept())));
    let shown = dropped[0].to_string();
    assert!(
        shown.starts_with("line 8 (with n = Rhw4): ") && shown.ends_with("from line 6"),
        "{shown}"
    );
    assert_eq!(dropped[0].to_diagnostic().location().unwrap().line(), 8);
}

#[test]
fn a_warning_of_instability_marks_the_tile_that_causes_it() {
    let build = build(&format!("Mis~WE | (Dirtroad ~> Mis)~WE\n{TEACHES}"));
    let [warning] = build.warnings() else { panic!("{build:?}") };
    let at = warning.location().unwrap();
    assert_eq!((at.line(), &at.excerpt()[at.marked()]), (7, "(Rhw4 ~> Dirtroad)~WE"));
    assert!(warning.help().unwrap().contains("`orientations 0x57000000 = R0F0 R1F0 R2F0 R3F0`"));
}

#[test]
fn a_pinned_entry_is_never_extended_and_never_warns() {
    let pin = "orientations 0x57000000 = R0F0 R1F0 fixed\n";
    let pinned = build(&format!("{pin}{TEACHES}orientations 0x57000000 = R0F0 R1F0"));
    assert!(pinned.is_stable() && pinned.warnings().is_empty());
    let other = build(&format!("{TEACHES}orientations 0x57000000 = R0F0 R1F0 R2F0"));
    assert_eq!(OrientationTable::stable_for([&pinned, &other]).to_string(), pin);
    assert_eq!(OrientationTable::stable_for([&other, &pinned]).to_string(), pin);
}

#[test]
fn a_restriction_is_kept_by_the_advice_and_not_lifted_in_silence() {
    let text = include_str!("../released/unstable.meta");
    let build = |extra: &str| Metarules::parse(format!("{text}{extra}")).unwrap().build().unwrap();
    let first = build("");
    let about =
        |found: &&mapwright_metarule::Diagnostic| found.message().contains("nonMirroredOnly");
    let advice = first.warnings().iter().find(about).unwrap().help().unwrap();
    assert!(!advice.contains("stabilise"), "{advice}");
    let pin = advice.split('`').nth(1).unwrap();

    let lifted = build("").stabilise().unwrap();
    assert_eq!(
        lifted.warnings().iter().map(|found| found.code()).collect::<Vec<_>>(),
        ["restriction-lifted"]
    );
    let kept = build(pin).stabilise().unwrap();
    assert_eq!(kept.warnings(), []);
    assert_eq!(kept.orientations().get(0x1100), Some(OrientationSet::UNMIRRORED));
}

#[test]
fn a_prevent_leaves_no_piece_in_any_orientation() {
    let nothing = "IdTile(0x0,0,0,Dih4)";
    for result in ["0 | 0", &format!("{nothing} | {nothing}"), &format!("{nothing} | Dirtroad~WE")]
    {
        let build = build(&format!("Mis~WE | Rhw4~WE | {result}"));
        assert_eq!(build.warnings(), [], "{result}");
        assert!(OrientationTable::stable_for([&build]).is_empty());
    }
}

fn with_cache(
    cache: impl Into<Vec<u8>>,
    text: &str,
) -> Result<Metarules, mapwright_metarule::Error> {
    let main = format!("{HEAD}orientations \"cache.txt\"\n{text}");
    let files = MemoryFiles::new().with("cache.txt", cache).with("a.meta", main);
    Metarules::load(&files, "a.meta", &Limits::default())
}

#[test]
fn an_orientation_cache_gives_the_entries_that_the_file_does_not() {
    let cache = "; Größe\r\n0x57000000,(0,0)+(1,0)+(2,0)+(3,0)\r\n\r\n0xA00, (0,1) + (3,1) ; why";
    for encoding in crate::untidy::ENCODINGS {
        let file = with_cache(
            encoding.encode(cache),
            &format!("{TEACHES}orientations 0xA00 = R0F0 R1F0 fixed"),
        )
        .unwrap();
        assert!(file.build().unwrap().is_stable());
        assert_eq!(file.orientations().get(0xA00), Some([R0F0, R1F0].into()));
    }
}

#[test]
fn each_bad_line_of_a_cache_is_an_error_in_that_file() {
    let error = with_cache("0x1,(0,0)\n0x2,(4,0)\n0x3,(0,0)+\n3,(0,0)", "").unwrap_err();
    assert_eq!(places(&error), [2, 3, 4].map(|line| ("malformed-orientations", line)));
    assert!(error.to_string().starts_with("cache.txt:2:6: "), "{error}");
    let included = with_head("0x1,(0,0)+(1,0)").unwrap_err();
    assert!(included.to_string().contains("orientation cache"), "{included}");
}
