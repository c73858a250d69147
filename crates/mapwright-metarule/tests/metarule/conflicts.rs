//! Which rules conflict, and which one takes effect.

use mapwright_metarule::{Drive, Rul2};

/// Rules for one pair, each a side (`R`, `L` or `B` for both) and the id that it produces.
fn rules(short: &str) -> Rul2 {
    let line = |rule: &str| {
        let (side, id) = rule.split_at(1);
        let marker = if side == "B" { String::new() } else { format!(";###{side}HD###") };
        format!("{marker}0x1,0,0,0x2,0,0=0x1,0,0,0x{id},0,0\n")
    };
    Rul2::parse(short.split(' ').map(line).collect::<String>()).unwrap()
}

#[test]
fn sides_decide_what_conflicts_and_with_which_tag() {
    let table: [(_, &[_]); 12] = [
        ("B3 B3", &[]),
        ("B3 B4 B4", &[(2, 1, ""), (3, 1, "")]),
        ("R3 L4", &[]),
        ("R3 L4 R4 L4", &[(3, 1, "")]),
        ("B3 L4", &[(2, 1, "")]),
        ("R3 B4", &[(2, 1, "_rhd")]),
        ("R3 L4 B3", &[(3, 2, "_lhd")]),
        ("L4 R3 B5", &[(3, 2, "")]),
        ("R3 R3 R4", &[(3, 1, "")]),
        ("R3 B3 R4", &[(3, 2, "")]),
        ("R3 B4 L5", &[(2, 1, "_rhd")]),
        ("B0 B3", &[(2, 1, "")]),
    ];
    for (short, expected) in table {
        let rul2 = rules(short);
        let found = rul2.conflicts().into_iter().map(|conflict| {
            let suffix = conflict.tag().strip_prefix("conflicting-override").unwrap();
            (conflict.later().line(), conflict.earlier().line(), suffix)
        });
        assert_eq!(found.collect::<Vec<_>>(), expected, "{short}");
    }
}

#[test]
fn prevents_and_equivalent_forms_do_not_conflict() {
    let text = "0x1,0,0,0x2,0,0=0,0,0,0,0,0\n0x2,2,0,0x1,2,0=0x5,1,0,0,0,0\n\
                0x1,1,0,0x2,0,0=0x3,1,0,0x4,0,0\n0x2,0,1,0x1,1,1=0x4,0,1,0x3,1,1";
    let rul2 = Rul2::parse(text).unwrap();
    assert_eq!((rul2.rule_count(), rul2.conflicts().len()), (4, 0));
}

#[test]
fn the_sample_has_one_new_conflict_and_one_known() {
    let rul2 = Rul2::open("samples/rul2").unwrap();
    let found = rul2.conflicts().into_iter().map(|c| (c.is_known(), c.to_diagnostic().is_error()));
    assert_eq!(found.collect::<Vec<_>>(), [(false, true), (true, false)]);
}

#[test]
fn a_lookup_gives_the_first_rule_for_the_side_in_the_form_asked_for() {
    let rul2 = rules("L3 B4 R5 B4");
    let turned = "0x2,2,0,0x1,2,0".parse().unwrap();
    let look = |side| {
        let found = rul2.lookup(turned, side).unwrap();
        let shadowed: Vec<_> = found.shadowed().iter().map(|line| line.line()).collect();
        (found.effective().line(), found.result(), shadowed)
    };
    assert_eq!(look(Drive::Right), (2, "0x4,2,0,0x1,2,0".parse().unwrap(), vec![3, 4]));
    assert_eq!(look(Drive::Left), (1, "0x3,2,0,0x1,2,0".parse().unwrap(), vec![2, 4]));
    assert!(rul2.lookup("0x2,0,0,0x1,0,0".parse().unwrap(), Drive::Right).is_none());
}
