//! Asking about tiles and pairs by name.

use mapwright_metarule::{Drive, Pair, Rul2, Symmetry};

use crate::with_head;

#[test]
fn a_tile_needs_no_id_to_have_symmetries() {
    let file = with_head("").unwrap();
    assert_eq!(file.symmetries("Rail~(0,11,0,11)"), Ok(Symmetry::Cyc2A));
    assert_eq!(file.symmetries("(Rail~NS & Rail~WE).symmetries"), Ok(Symmetry::Dih4));
    assert_eq!(file.symmetries("Rail").unwrap_err().code(), "syntax");
}

#[test]
fn a_query_can_use_the_names_and_functions_of_the_file() {
    let file = with_head("let ramp = 0x57020000\nlet east(n) = n~WE").unwrap();
    assert_eq!(file.resolve("ramp,3,0"), file.resolve("east(Mis)"));
    assert_eq!(file.resolve("ramp").unwrap().len(), 4);
}

#[test]
fn the_pairs_of_two_tiles_are_those_that_their_rule_matches() {
    let rule = "Mis~WE | (Dirtroad ~> Mis)~WE";
    let file = with_head(rule).unwrap();
    let build = file.build().unwrap();
    let pairs = file.pairs("Mis~WE | Dirtroad~WE").unwrap();
    assert_eq!(pairs.len(), build.rules().len());
    for (pair, line) in pairs.iter().zip(build.rules()) {
        assert!(pair.is_equivalent(line.before()));
        assert_eq!(file.tiles_like(pair.west())[0].to_string(), "Mis~WE");
    }
    assert_eq!(file.pairs(rule).unwrap(), pairs);

    let rul2 = Rul2::parse(build.to_string()).unwrap();
    let result = rul2.lookup(pairs[0], Drive::Right).unwrap().result();
    assert_eq!(file.tiles_like(result.east()), [file.parse_tile("Mis~WE").unwrap()]);
}

#[test]
fn a_bad_pair_is_marked_in_the_query() {
    let file = with_head("").unwrap();
    let error = file.pairs("Mis~WE | Rail~WC").unwrap_err();
    let at = error.primary().location().unwrap();
    assert_eq!((error.diagnostics().len(), &at.excerpt()[at.marked()]), (1, "Rail~WC"));
    for query in ["Mis~WE", "% | Mis~WE", "0 | Mis~WE"] {
        assert_eq!(file.pairs(query).unwrap_err().code(), "bad-rule", "{query}");
    }
}

#[test]
fn a_pair_is_read_from_any_line_that_holds_it() {
    let pair = "0x1,0,0,0x2,3,1";
    for line in
        ["@", " @=0,0,0,0,0,0\r", "@=0x1,0,0,0x3,0,0; né", ";###LHD### @=0,0,0,0,0,0", "; @ ;"]
    {
        assert_eq!(Pair::from_line(&line.replace('@', pair)), pair.parse(), "{line}");
    }
    assert_eq!(Pair::from_line(&format!("{pair}=0x1")).unwrap_err().code(), "malformed-rule");
}
