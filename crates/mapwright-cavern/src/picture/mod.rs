//! Top-down pictures of levels and of the generator's steps.

mod canvas;
mod font;
mod phases;
mod steps;

use crate::check::script::{Event, Script};
use crate::grid::Pos;
use crate::level::Level;
use crate::level::hazard::Hazard;
use crate::level::tile::Material;
use crate::level::unit::{Unit, UnitKind};
use canvas::{BACKGROUND, Canvas, Mark};

const WATER: &str = "#3b86e0";
const LAVA: &str = "#f4581c";
const GROUND: &str = "#e9dfc7";
const OPEN: &str = "#19e6f2";

const MATERIALS: [(Material, &str, &str); 16] = [
    (Material::SolidRock, "solid rock", BACKGROUND),
    (Material::HardRock, "hard rock", "#524c5e"),
    (Material::LooseRock, "loose rock", "#846850"),
    (Material::Dirt, "dirt", "#b38c56"),
    (Material::Ground, "ground", GROUND),
    (Material::Rubble, "rubble", "#b5ad9f"),
    (Material::Water, "water", WATER),
    (Material::Lava, "lava", LAVA),
    (Material::CrystalSeam, "crystal seam", "#7ee62a"),
    (Material::OreSeam, "ore seam", "#a53d1f"),
    (Material::RechargeSeam, "recharge seam", "#ffe81a"),
    (Material::SlugHole, "slug hole", "#9743c4"),
    (Material::Path, "power path", "#9fb7bd"),
    (Material::Foundation, "foundation", "#ffffff"),
    (Material::Decoration, "decoration", "#6f8a74"),
    (Material::Unknown, "unknown id", "#ff8ad8"),
];

impl Level {
    /// A top-down picture with a legend, as an SVG document of ten pixels to a tile. North is up.
    ///
    /// It shows hidden caves too. It holds only paths, so it looks the same without any font.
    pub fn to_svg(&self) -> String {
        let mut canvas = Canvas::new(self.rows(), self.cols());
        canvas.caption(self.name().unwrap_or("Unnamed level"));
        let biome = self.biome().map_or(String::new(), |biome| format!(", {biome}"));
        canvas.caption(&format!("{} x {}{biome}", self.rows(), self.cols()));
        terrain(self, &mut canvas);
        contents(self, &mut canvas);
        open_caves(self, &mut canvas);
        canvas.finish()
    }
}

fn terrain(level: &Level, canvas: &mut Canvas) {
    for (material, label, colour) in MATERIALS {
        canvas.marks(
            label,
            colour,
            Mark::Fill,
            level.tiles.find_all(|tile| tile.material() == material),
        );
    }
}

fn contents(level: &Level, canvas: &mut Canvas) {
    let listed =
        |lines: &[Hazard]| lines.iter().flat_map(|line| line.tiles.clone()).collect::<Vec<_>>();
    canvas.marks("landslide", "#2b2119", Mark::Corner, listed(&level.landslides));
    canvas.marks("erosion", LAVA, Mark::Corner, listed(&level.erosion));
    scripted(level, canvas);
    canvas.marks(
        "crystals",
        "#1fc93f",
        Mark::Dot,
        level.crystals.find_all(|count| (1..4).contains(count)),
    );
    canvas.marks("4 or more", "#1fc93f", Mark::Disc, level.crystals.find_all(|&count| count >= 4));

    let units = |test: fn(UnitKind) -> bool| level.units.iter().filter(move |unit| test(unit.kind));
    // A building's second tile is its porch, which is left bare to show the way it faces.
    let body = |unit: &Unit| {
        unit.footprint()
            .into_iter()
            .enumerate()
            .filter_map(|(index, at)| (index != 1).then_some(at))
    };
    canvas.marks(
        "building",
        "#087f8c",
        Mark::Square,
        units(|kind| matches!(kind, UnitKind::Building(_))).flat_map(body),
    );
    canvas.marks(
        "vehicle",
        "#5b2bd9",
        Mark::Square,
        units(|kind| matches!(kind, UnitKind::Vehicle(_))).map(Unit::pos),
    );
    canvas.marks(
        "miner",
        "#ff1fc7",
        Mark::Cross,
        units(|kind| kind == UnitKind::Miner).map(Unit::pos),
    );
    canvas.marks(
        "creature",
        "#d10f1f",
        Mark::Disc,
        units(|kind| matches!(kind, UnitKind::Creature(_))).map(Unit::pos),
    );
}

/// The tiles that the script opens, floods or points at.
fn scripted(level: &Level, canvas: &mut Canvas) {
    let script = Script::of(level);
    let events = script.events();
    let tiles = |pick: &dyn Fn(&Event) -> Option<Pos>| {
        let mut picked = level.tiles.like(false);
        for at in events.iter().filter_map(|&event| pick(event)) {
            picked[at] = true;
        }
        picked.marked()
    };
    let drilled = tiles(&|event| if let &Event::Drill(at) = event { Some(at) } else { None });
    canvas.marks("opens later", "#c9b8f0", Mark::Frame, drilled);
    for (fluid, label, colour) in
        [(Material::Water, "water later", WATER), (Material::Lava, "lava later", LAVA)]
    {
        let placed = tiles(&|event| match *event {
            Event::Place(at, tile) if tile.material() == fluid => Some(at),
            _ => None,
        });
        canvas.marks(label, colour, Mark::Frame, placed);
    }
    let marked = tiles(&|event| if let &Event::Arrow { at, .. } = event { Some(at) } else { None });
    canvas.marks("arrow", "#f2a900", Mark::Pointer, marked);
}

fn open_caves(level: &Level, canvas: &mut Canvas) {
    let open = level.tiles.map(|tile| tile.is_floor() && !tile.is_hidden());
    canvas.outline("open at start", OPEN, open.marked(), |at| open.has(at));
}
