//! Generates the RUL2 of `samples/ramps.meta` from Rust, with an id scheme as the resolver.
//!
//! Run it with `cargo run -p mapwright-metarule --example ramps`.

use mapwright_metarule::Error;
use mapwright_metarule::prelude::*;

networks! {
    Dirtroad, Road, Rail: symmetrical;
    Mis, L1Mis: asymmetrical;
}

const HIGHWAYS: [(Network, u32); 3] =
    [(Dirtroad, 0x5700_0000), (Mis, 0x5702_0000), (L1Mis, 0x5712_0000)];
const CROSSINGS: [(Network, u32); 2] = [(Road, 0x1100), (Rail, 0x1500)];

/// An id is that of the highway, plus an offset for whatever crosses it.
fn id_scheme(tile: &Tile) -> Option<Resolution> {
    let is_on_tile = |(network, _): &(Network, u32)| {
        tile.segments().iter().any(|segment| segment.network() == *network)
    };
    let (highway, base) = HIGHWAYS.into_iter().find(is_on_tile)?;
    let (piece, id) = match CROSSINGS.into_iter().find(is_on_tile) {
        Some((crossing, offset)) => (meta!(highway~NS & crossing~WE), base + offset),
        None => (meta!(highway~NS).into(), base),
    };
    Some(Resolution::new(id, tile.orientation_from(piece)?))
}

fn main() -> Result<(), Error> {
    let mut rules = Generator::new(id_scheme);
    for n in [Mis, L1Mis] {
        rules += meta!(n~WE | (Dirtroad ~> n)~WE);
        for (c, _) in CROSSINGS {
            rules += meta!(n~WE        | (Dirtroad ~> n)~WE & c~NS);
            rules += meta!(n~WE & c~NS | (Dirtroad ~> n)~WE);
        }
    }
    let build = rules.finish()?.stabilise()?;
    for warning in build.warnings() {
        eprintln!("{warning}");
    }
    print!("{build}");
    Ok(())
}
