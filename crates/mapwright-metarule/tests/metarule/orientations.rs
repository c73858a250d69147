//! Stabilising the orientation table, and the lines that a build drops.

use mapwright_metarule::{Build, Metarules, OrientationSet, OrientationTable};

use crate::with_head;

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
