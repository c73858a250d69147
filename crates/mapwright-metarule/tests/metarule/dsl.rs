//! Metarules written in Rust.

use std::collections::HashMap;

use mapwright_metarule::prelude::*;
use mapwright_metarule::{Error, NetworkKind};

use crate::with_head;

networks! { Dirtroad, Rail: symmetrical; Mis, Rhw4: asymmetrical }

fn tiles() -> TileTable {
    let crossings = "
        tile Dirtroad~NS & Rail~WE = 0x57001500,0,0
        tile Mis~NS & Rail~WE = 0x57021500,0,0
        tile Mis~ES = 0x57020200,0,0
        tile Mis~SE = 0x57020900,0,0
        tile Dirtroad~ES = 0x57000200,0,0";
    with_head(crossings).unwrap().tiles().clone()
}

fn output(rules: impl IntoIterator<Item = Metarule>) -> String {
    let mut generator = Generator::new(tiles());
    generator.extend(rules);
    generator.finish().unwrap().to_string()
}

#[test]
fn the_shorthands_stand_for_the_long_forms() {
    let long = output([meta!(Mis~WE | Dirtroad~WE & Rail~NS | Mis~WE | Mis~WE & Rail~NS)]);
    assert_eq!(long.lines().count(), 4);
    assert_eq!(output([meta!(Mis~WE | Dirtroad~WE & Rail~NS | % | Mis~WE & Rail~NS)]), long);
    assert_eq!(output([meta!(Mis~WE | (Dirtroad ~> Mis)~WE & Rail~NS)]), long);
    assert_eq!(
        output([meta!(Mis~SE~ES | (Dirtroad ~> Mis)~WN~NW)]),
        output([meta!(Mis~SE | (Dirtroad ~> Mis)~WN), meta!(Mis~ES | (Dirtroad ~> Mis)~NW)]),
    );
}

#[test]
fn a_file_and_its_rules_as_rust_values_give_the_same_lines() {
    let file = Metarules::open("samples/every-feature/rules.meta").unwrap();
    let mut generator = Generator::new(file.tiles())
        .variants(file.variants().clone())
        .orientations(file.orientations().clone());
    let mut flushed = Vec::new();
    for rule in file.rules() {
        generator += rule;
        flushed.extend_from_slice(generator.flush().unwrap());
    }
    assert_eq!(flushed, file.build().unwrap().rules());
    assert_eq!(generator.finish().unwrap().rules(), flushed);
}

#[test]
fn a_rule_displays_as_text_that_reads_back_as_the_same_rule() -> Result<(), Error> {
    let rules = [
        meta!(Mis~SE~ES | (Dirtroad ~> Mis)~WN~(1,-13,0,0) & Rail~NS),
        meta!((Mis~WE).project_right()? | IdTile(0xA00, 3, 1, Cyc2B).restricted(MirroredOnly) | % | %),
        meta!(Rail~ES & Rail~SW & Mis~NS | Dirtroad~(0,0,0,0) | Mis~EW | %),
    ];
    let text: String = rules.iter().map(|rule| format!("{rule}\n")).collect();
    assert_eq!(
        with_head(&text.repeat(2))?.rules().collect::<Vec<_>>(),
        [rules.clone(), rules].concat()
    );
    Ok(())
}

#[test]
fn functions_and_run_time_networks_fit_into_the_macro() {
    fn crossed(segment: impl Into<Pattern>) -> Pattern {
        segment.into() & meta!(Rail~NS)
    }
    let named = Network::new(&String::from("Mis"), NetworkKind::Asymmetrical);
    assert_eq!(with_head("").unwrap().network("Mis"), Some(named));
    let expected = meta!(Mis~WE | (Dirtroad ~> Mis)~WE & Rail~NS);
    let (network, flags) = (&named, &WE);
    assert_eq!(meta!(network~flags | crossed((Dirtroad ~> network)~flags)), expected);
    let (both, sets) = ((Dirtroad, [Mis]), [WE]);
    assert_eq!(meta!(both.1[0]~{sets[0]} | ({both.0} ~> both.1[0])~WE & {Rail}~NS), expected);
}

#[test]
fn closures_and_maps_are_resolvers() {
    let rule = meta!(Mis~WE | (Dirtroad ~> Mis)~WE);
    let expected = output([rule.clone()]);
    let map = HashMap::from([
        (meta!(Mis~WE).into(), Resolution::new(0x57020000, R3F0)),
        (meta!(Dirtroad~WE).into(), Resolution::new(0x57000000, R1F0)),
    ]);
    assert_eq!(rule.transduce(&map).unwrap().to_string(), expected);
    let closure = |tile: &Tile| map.get(tile).copied();
    let file = Metarules::parse(format!(
        "network Dirtroad : symmetrical\nnetwork Mis : asymmetrical\n{rule}"
    ));
    assert_eq!(file.unwrap().build_with(&closure).unwrap().to_string(), expected);
}

#[test]
fn errors_name_the_rust_line_and_the_rule() {
    let mut generator = Generator::new(tiles());
    let first = line!() as usize + 1;
    generator += meta!(Mis~WE | Dirtroad~WE | %);
    generator += meta!(Rhw4~WE | (Dirtroad ~> Rhw4)~WC);
    assert!(generator.flush().is_err());
    let error = generator.finish().unwrap_err();
    let unresolved = ("unresolved-tile", first + 1);
    assert_eq!(crate::places(&error), [("bad-rule", first), unresolved, unresolved]);
    assert!(error.primary().file().unwrap().ends_with("dsl.rs"));
    assert!(error.to_string().contains("Rhw4~WC (in Rhw4~WE | (Dirtroad ~> Rhw4)~WC)"), "{error}");
}

#[test]
fn exact_entries_take_precedence_and_ids_lead_back_to_tiles() {
    let mut table = tiles();
    table.insert_exact(meta!(Mis~SN), (0xA00, R1F1)).unwrap();
    assert_eq!(table.get(meta!(Mis~SN)), Some(Resolution::new(0xA00, R1F1)));
    let tiles_of = |id| table.tiles_of(id).into_iter().map(|(tile, _)| tile).collect::<Vec<_>>();
    assert_eq!(tiles_of(0x57020000), [meta!(Mis~NS), meta!(Mis~EW), meta!(Mis~WE)]);
    assert_eq!(tiles_of(0xA00), [meta!(Mis~SN)]);
    assert!(table.insert(meta!(Mis~EW), (0x57020000, R1F0)).is_ok());
    assert_eq!(table.insert(meta!(Mis~EW), (0x57020000, R0F0)).unwrap_err().code(), "redefined");
}

#[test]
fn the_macro_leaves_its_variables_usable() {
    struct Slope {
        tiles: [Tile; 1],
    }
    let tile = meta!(Mis~WE & Rail~NS);
    let pattern = meta!((Dirtroad ~> Mis)~WE);
    let slope = Slope { tiles: [tile.clone()] };
    let start = meta!(tile | tile);
    for _ in 0..2 {
        assert_eq!(meta!(tile | pattern & tile), &tile | &pattern & &tile);
        assert_eq!(meta!(start | slope.tiles[0] | tile), &tile | &tile | &tile | &tile);
        assert_eq!(meta!((tile & tile) * R1F0 & tile * R1F0), &tile * R1F0);
    }
}

#[test]
fn the_macro_still_takes_constants_references_and_values_that_can_only_move() {
    const GROUPS: [Symmetry; 1] = [Dih4];
    const BLANK: IdTile = meta!(IdTile(0xF00, 0, 0, GROUPS[0]));
    const COPY: Place = meta!(%);
    fn after_ramp(place: impl Into<Place>) -> Metarule {
        meta!(Mis~WE | place | COPY | %)
    }
    let expected = meta!(Mis~WE | BLANK | % | %);
    assert_eq!(after_ramp(BLANK), expected);
    let inferred = |place| meta!(Mis~WE | place | % | %);
    assert_eq!(inferred(BLANK), expected);

    let tile = meta!(Mis~WE & Rail~NS);
    let borrowed = &tile;
    assert_eq!(
        meta!(&tile | borrowed & &tile | tile.clone() | &tile),
        meta!(tile | tile | tile | tile)
    );
    let mut indexes = 0..2;
    let both = [Place::from(BLANK), Place::SAME];
    assert_eq!(
        meta!(Mis~WE | both[indexes.next().unwrap()] | both[indexes.next().unwrap()] | %),
        expected
    );
}

#[test]
fn a_rule_gives_its_places_its_long_forms_and_its_tiles() {
    let rule = meta!(Mis~SE~ES | (Dirtroad ~> Mis)~WN~NW);
    let long = [
        meta!(Mis~SE | Dirtroad~WN | Mis~SE | Mis~WN),
        meta!(Mis~ES | Dirtroad~NW | Mis~ES | Mis~NW),
    ];
    assert_eq!(rule.long_forms(), long);
    assert_eq!(output(long), output([rule.clone()]));
    assert_eq!(format!("{:?}", rule.tiles()), "[Mis~SE, Dirtroad~WN, Mis~WN, Mis~ES, Mis~NW]");
    assert_eq!(rule.places().iter().cloned().collect::<Metarule>(), rule);
    assert_eq!(rule.places()[1].tile(), None);

    let prevent = meta!(Mis~WE | IdTile(0x1, 0, 0, Cyc1) | 0 | 0);
    assert_eq!(prevent.places()[1].id_tile(), Some(IdTile::new(0x1, R0F0, Cyc1)));
    assert_eq!(
        prevent.map_tiles(|tile| tile * R2F0),
        [meta!(Mis~EW | IdTile(0x1, 0, 0, Cyc1) | 0 | 0)]
    );
    let misshapen = meta!(Mis~WE | Mis~WE | %);
    assert_eq!(misshapen.long_forms(), [misshapen]);
}

#[test]
fn help_is_in_the_language_of_the_rules_and_their_resolver() -> Result<(), Error> {
    let marked = meta!((Mis~WE).project_left()? | Mis~WE | % | %).transduce(&tiles()).unwrap_err();
    let help = marked.primary().help().unwrap();
    assert!(
        help.contains("`tiles.insert(meta!((Mis~WE).project_left()?), (0x…, R0F0))`"),
        "{help}"
    );
    assert!(!marked.to_string().contains("projectLeft"), "{marked}");

    let file = with_head("Mis~WE | Mis~WC | % | %")?;
    assert!(file.build().unwrap_err().to_string().contains("`tile Mis~WC = "));
    assert!(file.build_with(&tiles()).unwrap_err().to_string().contains("`tiles.insert("));

    let unstable = meta!(Mis~WE | (Rhw4 ~> Dirtroad)~WE).transduce(&tiles())?;
    let help = unstable.warnings()[0].help().unwrap();
    assert!(help.contains("`table.insert(0x57000000, [R0F0, R1F0, R2F0, R3F0])`"), "{help}");
    Ok(())
}
