//! A brush with undo: each stroke reruns the rules near it, and says what a scene must redraw.
//!
//! `cargo run -p mapwright-automap --example brush`

use mapwright_automap::tmx::{Cell, Changes, Map};
use mapwright_automap::{Live, RuleSet};

fn redraw(what: &str, changes: &Changes) {
    println!("{what}: {} cells", changes.cell_count());
    for change in changes.cells() {
        // An undo can remove a layer, which then exists only in the state before.
        let layer =
            changes.after().layer(change.layer).unwrap_or_else(|| &changes.before()[change.layer]);
        println!(
            "  {} {},{}: {:?} -> {:?}",
            layer.name(),
            change.x,
            change.y,
            change.before,
            change.after
        );
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map = Map::open(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/island/island.tmx"))?;
    let sketch = map.find_layer("Sketch").ok_or("the map has no Sketch layer")?;
    let land = Cell::new(map.find_tileset("sketch").ok_or("the map has no sketch tileset")?, 1);
    let rules = RuleSet::for_map(&map)?;

    let mut live = Live::new(map, rules);
    live.apply_all()?;
    let finished = live.map().to_bytes()?;

    let stroke = live.edit(|map| (14..16).for_each(|x| map.set_cell(sketch, x, 10, land)))?;
    redraw("filling part of the lake", stroke.changes());
    redraw("undo", &live.undo().ok_or("nothing to undo")?);
    println!("the file is as before: {}", live.map().to_bytes()? == finished);
    Ok(())
}
