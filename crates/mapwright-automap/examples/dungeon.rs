//! Dresses a generated dungeon at run time: a game's own grid, and rules built in Rust.
//!
//! `cargo run -p mapwright-automap --example dungeon [SEED]`

use mapwright_automap::tmx::{Cell, TilesetId};
use mapwright_automap::{Accept, Border, Error, Options, Rule, RuleSet, Stage, TileGrid};

const WIDTH: usize = 60;
const HEIGHT: usize = 17;

/// The game's level: one character for each square, and a space for rock.
struct Dungeon([[u8; WIDTH]; HEIGHT]);

/// The game has one tileset, in which a tile's id is its character.
fn tile(symbol: u8) -> Cell {
    const TILES: TilesetId = TilesetId::new(0).unwrap();
    if symbol == b' ' { Cell::EMPTY } else { Cell::new(TILES, symbol.into()) }
}

impl TileGrid for Dungeon {
    fn size(&self) -> (u32, u32) {
        (WIDTH as u32, HEIGHT as u32)
    }

    fn cell(&self, _layer: &str, x: i32, y: i32) -> Cell {
        tile(self.0[y as usize][x as usize])
    }

    fn set_cell(&mut self, _layer: &str, x: i32, y: i32, cell: Cell) {
        self.0[y as usize][x as usize] = cell.tile().map_or(b' ', |(_, id)| id as u8);
    }
}

/// Four rooms of bare floor along one corridor.
fn dig(seed: u64) -> Dungeon {
    let mut level = [[b' '; WIDTH]; HEIGHT];
    level[HEIGHT / 2][4..WIDTH - 6].fill(b'.');
    for room in 0..4 {
        let roll =
            (seed.wrapping_add(room as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize;
        for row in &mut level[1 + roll % 5..HEIGHT - 1 - roll / 5 % 5] {
            row[1 + room * 15..][..8 + roll / 25 % 4].fill(b'.');
        }
    }
    Dungeon(level)
}

fn rules() -> Result<RuleSet, Error> {
    let matching = |cells: &[((i32, i32), u8)]| {
        cells
            .iter()
            .fold(Rule::new(), |rule, &(offset, symbol)| rule.when("level", offset, tile(symbol)))
    };
    let put = |rule: Rule, symbol| rule.put("level", (0, 0), tile(symbol));

    let around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
    let walls = around
        .filter(|&offset| offset != (0, 0))
        .map(|offset| put(matching(&[((0, 0), b' '), (offset, b'.')]), b'#'));
    let doors = [-1, 1].map(|side| {
        put(matching(&[((0, 0), b'.'), ((0, -1), b'#'), ((0, 1), b'#'), ((side, -1), b'.')]), b'+')
    });
    let corner = matching(&[((0, 0), b'.'), ((-1, 0), b'#'), ((0, -1), b'#')]).when(
        "level",
        (0, 1),
        Accept::none_of([tile(b'#')]),
    );
    let litter = matching(&[((0, 0), b'.')]).chance(0.05);
    let litter = put(put(litter.variant(3.0), b',').variant(1.0), b'%');
    RuleSet::from_stages([
        Stage::new("walls").border(Border::Empty).rules(walls),
        Stage::new("furniture").rule(litter).rules(doors).rule(put(corner.chance(0.7), b'$')),
    ])
}

fn main() -> Result<(), Error> {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok()).unwrap_or(1);
    let mut dungeon = dig(seed);
    let outcome = rules()?.apply_to_grid(&mut dungeon, &Options::default().seed(seed))?;
    for row in &dungeon.0 {
        println!("{}", String::from_utf8_lossy(row).trim_end());
    }
    println!("{} squares were dressed", outcome.changes().cell_count());
    Ok(())
}
