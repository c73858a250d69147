//! Runs only the first three phases, and prints the caves as a roguelike would.
//!
//! `cargo run -p mapwright-cavern --example caves_for_any_game`

use mapwright_cavern::{Error, Generator, MapObjectKind, Material, Settings};

fn main() -> Result<(), Error> {
    let settings = Settings::default().seed(3).width(96).height(40).force("fresh-start");
    let map = Generator::new().outlines(&settings)?.planning()?.masonry()?.map();

    let letter = |x, y| match map.material(x, y) {
        Some(Material::SolidRock) | None => ' ',
        Some(Material::Water | Material::Lava) => '~',
        Some(Material::Dirt | Material::LooseRock) => '+',
        Some(Material::HardRock) => '#',
        Some(Material::CrystalSeam | Material::OreSeam | Material::RechargeSeam) => '*',
        Some(_) => '.',
    };
    let mut rows: Vec<Vec<char>> =
        (0..map.height()).map(|y| (0..map.width()).map(|x| letter(x, y)).collect()).collect();
    for object in map.objects().iter().filter(|object| object.kind() == MapObjectKind::Start) {
        let (x, y) = object.position();
        rows[y as usize][x as usize] = '@';
    }
    for row in rows {
        println!("{}", String::from_iter(row));
    }
    Ok(())
}
