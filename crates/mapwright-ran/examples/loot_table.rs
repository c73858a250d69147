//! A loot table that has nothing to do with Dominions.
//!
//! `cargo run -p mapwright-ran --example loot_table`

use mapwright_ran::{Error, Random, WeightedSet};

const LOOT: [&str; 6] = ["copper", "bread", "rope", "silver", "cursed ring", "dragon's egg"];

fn main() -> Result<(), Error> {
    let common = WeightedSet::parse("{0<x3>, 1-2}")?;
    let rare = WeightedSet::from_weights([(3, 6), (4, 3), (5, 1)])?;
    let cursed = WeightedSet::from(4);
    let blessed_chest = ((common * 10) | rare) - cursed;

    for (item, _) in blessed_chest.iter() {
        println!("{:14}{:#}", LOOT[item as usize], blessed_chest.odds(item));
    }
    let mut random = Random::new(7);
    let found = std::iter::from_fn(|| blessed_chest.draw(&mut random)).take(5);
    println!("You find: {}", found.map(|item| LOOT[item as usize]).collect::<Vec<_>>().join(", "));
    Ok(())
}
