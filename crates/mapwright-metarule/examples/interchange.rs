//! Generates the RUL2 of `samples/interchange.meta` from Rust.
//!
//! Run it with `cargo run -p mapwright-metarule --example interchange`.

use mapwright_metarule::prelude::*;
use mapwright_metarule::{Build, Error};

networks! {
    Dirt, L1Dirt, L2Dirt: symmetrical;
    Ramp, L1Ramp, L2Ramp, Dual, L1Dual, L2Dual, Wide, L1Wide, L2Wide: asymmetrical;
    Street, Road, Rail, L1Road, L1Rail, L2Road, Monorail: symmetrical;
    Oneway: asymmetrical;
}

/// The highways by family and height.
const FAMILIES: [[Network; 3]; 4] = [
    [Dirt, L1Dirt, L2Dirt],
    [Ramp, L1Ramp, L2Ramp],
    [Dual, L1Dual, L2Dual],
    [Wide, L1Wide, L2Wide],
];

/// The networks that cross them, each with its height and code.
const CROSSERS: [(Network, u32, u32); 8] = [
    (Street, 0, 0x10),
    (Road, 0, 0x11),
    (Rail, 0, 0x15),
    (Oneway, 0, 0x12),
    (L1Road, 1, 0x11),
    (L1Rail, 1, 0x15),
    (L2Road, 2, 0x11),
    (Monorail, 2, 0x19),
];

#[derive(Clone, Copy)]
struct Highway {
    family: u32,
    height: u32,
}

impl Highway {
    fn all() -> impl Iterator<Item = Self> {
        (0..4).flat_map(|family| (0..3).map(move |height| Self { family, height }))
    }

    fn network(self) -> Network {
        FAMILIES[self.family as usize][self.height as usize]
    }

    fn base(self) -> u32 {
        0x5700_0000 | self.height << 20 | self.family << 16
    }

    fn may_cross(self, height: u32) -> bool {
        self.network() == Dirt || self.height != height || (height == 0 && self.family < 2)
    }

    fn above(self) -> impl Iterator<Item = Self> {
        (self.height + 1..3).map(move |height| Self { height, ..self })
    }

    fn as_dirt(self) -> Self {
        Self { family: 0, ..self }
    }

    /// The slope from here to `upper`, with its traffic going up and going down.
    fn slopes(self, upper: Self) -> [Tile; 2] {
        let [lower, upper] = [self, upper].map(Self::network);
        [meta!(lower~WC & upper~CE), meta!(lower~CW & upper~EC)]
    }
}

fn tiles() -> Result<TileTable, Error> {
    let mut tiles = TileTable::new();
    for highway in Highway::all() {
        let n = highway.network();
        let base = highway.base();
        tiles.insert(meta!(n~NS), (base, R0F0))?;
        tiles.insert(meta!(n~CS), (base + 0x100, R0F0))?;
        for (c, height, code) in CROSSERS {
            if highway.may_cross(height) {
                tiles.insert(meta!(n~NS & c~WE), (base | code << 8 | height << 4, R0F0))?;
            }
        }
        for upper in highway.above() {
            let [up, _] = highway.slopes(upper);
            let id = base + 0x8000 + (upper.height - highway.height) * 0x100;
            tiles.insert(up * R1F0, (id, R0F0))?;
        }
    }
    Ok(tiles)
}

fn through(n: Network, across: Segment) -> [Metarule; 2] {
    [meta!(n~WE | (Dirt ~> n)~WE & across), meta!(n~WE & across | (Dirt ~> n)~WE)]
}

fn climb(lower: Highway, upper: Highway) -> [Metarule; 4] {
    let [up, down] = lower.slopes(upper);
    let [drawn, _] = lower.as_dirt().slopes(upper.as_dirt());
    let [lower, upper] = [lower, upper].map(Highway::network);
    [
        meta!(lower~WE | drawn | % | up),
        meta!(lower~EW | drawn | % | down),
        meta!(up   | (Dirt ~> upper)~WE),
        meta!(down | (Dirt ~> upper)~EW),
    ]
}

pub(crate) fn build() -> Result<Build, Error> {
    let mut rules = Generator::new(tiles()?);
    for highway in Highway::all().filter(|highway| highway.network() != Dirt) {
        let n = highway.network();
        rules += meta!(n~WE | (Dirt ~> n)~WE);
        rules += meta!(n~WE | (Dirt ~> n)~WC);
        for (c, height, _) in CROSSERS {
            if !highway.may_cross(height) {
                rules += meta!(n~WE | Dirt~WE & c~NS | 0 | 0);
                continue;
            }
            rules.extend(through(n, meta!(c~NS)));
            if c.is_directed() {
                rules.extend(through(n, meta!(c~SN)));
            }
        }
        if highway.family != 0 {
            rules.extend(highway.above().flat_map(|upper| climb(highway, upper)));
        }
    }
    rules.finish()
}

fn main() -> Result<(), Error> {
    print!("{}", build()?);
    Ok(())
}
