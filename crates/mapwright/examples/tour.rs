//! Uses each domain once, without touching a file.

use mapwright::automap::{Options, Rule, RuleSet, Stage};
use mapwright::metarule::prelude::*;
use mapwright::tmx::{Cell, LayerKind, Map, Tileset};
use mapwright::{border, cavern, grammar, ran};

fn main() -> Result<(), mapwright::source::Error> {
    let mut map = Map::new((8, 8), (16, 16));
    let grass =
        Cell::new(map.add_tileset(&Tileset::new("grass", (16, 16), "grass.png", (16, 16)))?, 0);
    map.add_layer(LayerKind::Tiles, "Ground");
    let sow =
        Rule::new().when("Ground", (0, 0), Cell::EMPTY).put("Ground", (0, 0), grass).chance(0.3);
    let outcome = RuleSet::from_stages([Stage::new("meadow").rule(sow)])?
        .apply(&mut map, &Options::default())?;
    println!("automap:  {} of 64 cells grew grass", outcome.match_count());

    println!("ran:      {}", ran::WeightedSet::parse("{1-5} U {3<x2>}")?);
    println!(
        "grammar:  {}",
        grammar::Grammar::parse("<start> => $tree Wood\n$tree => Ash | Elm")?.expand(7)?
    );
    println!("border:   {}", border::Border::generate(7)?);

    let level = cavern::Cavern::generate(&cavern::Settings::default().seed(7))?.into_level();
    println!("cavern:   a level of {} bytes", level.to_bytes().len());

    networks! { Dirtroad: symmetrical; Mis: asymmetrical }
    let mut tiles = TileTable::new();
    tiles.insert(meta!(Dirtroad~NS), (0x57000000, R0F0))?;
    tiles.insert(meta!(Mis~NS), (0x57020000, R0F0))?;
    print!("metarule:\n{}", meta!(Mis~WE | (Dirtroad ~> Mis)~WE).transduce(&tiles)?);
    Ok(())
}

#[test]
fn the_tour_runs_to_its_end() {
    assert!(main().is_ok());
}
