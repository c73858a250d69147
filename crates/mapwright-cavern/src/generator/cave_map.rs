//! A cavern with nothing of Manic Miners' file in it, for any game.

use crate::draft::Draft;
use crate::grid::{Grid, Pos, bounds};
use crate::level::Level;
use crate::level::tile::{Material, Tile};

/// A cavern as a rectangle of materials and a list of objects. `x` runs east and `y` south.
///
/// ```
/// use mapwright_cavern::{Cavern, Material, MapObjectKind, Settings};
///
/// let map = Cavern::generate(&Settings::default().width(80).height(40))?.map();
/// assert_eq!((map.width(), map.height()), (80, 40));
/// assert_eq!(map.material(0, 0), Some(Material::SolidRock));
/// assert_eq!(map.objects()[0].kind(), MapObjectKind::Start);
/// # Ok::<(), mapwright_cavern::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaveMap {
    materials: Grid<Material>,
    objects: Vec<MapObject>,
}

/// What a [`MapObject`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapObjectKind {
    /// The tile where the player begins.
    Start,
    /// The rectangle around a cave, with the name of its architect.
    Cave(&'static str),
    /// So many crystals on or in a tile, besides a seam's own four.
    Crystals(u32),
    /// So much ore on or in a tile, besides a seam's own four.
    Ore(u32),
}

/// Something that covers a rectangle of a [`CaveMap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapObject {
    kind: MapObjectKind,
    first: Pos,
    last: Pos,
}

impl MapObject {
    fn on(at: Pos, kind: MapObjectKind) -> Self {
        Self { kind, first: at, last: at }
    }

    /// What it is.
    pub fn kind(&self) -> MapObjectKind {
        self.kind
    }

    /// The `x` and `y` of its north-west tile.
    pub fn position(&self) -> (u32, u32) {
        (self.first.col as u32, self.first.row as u32)
    }

    /// Its width and height in tiles.
    pub fn size(&self) -> (u32, u32) {
        (self.last.col.abs_diff(self.first.col) + 1, self.last.row.abs_diff(self.first.row) + 1)
    }
}

/// What a map needs of a fenced draft besides its level.
#[derive(Clone, Debug)]
pub(super) struct Landmarks {
    rows: i32,
    cols: i32,
    objects: Vec<MapObject>,
}

impl Landmarks {
    pub(super) fn of(draft: &Draft) -> Self {
        let mut objects = vec![MapObject::on(draft.home(), MapObjectKind::Start)];
        for plan in draft.order.iter().map(|&id| &draft.plans[id]).filter(|plan| plan.cave) {
            let (first, last) = bounds(&plan.tiles().collect::<Vec<_>>());
            objects.push(MapObject {
                kind: MapObjectKind::Cave(plan.assigned().name),
                first,
                last,
            });
        }
        let (rows, cols) = match draft.frame {
            Some(frame) => (frame.rows, frame.cols),
            None => (draft.level.rows(), draft.level.cols()),
        };
        Self { rows, cols, objects }
    }
}

impl CaveMap {
    pub(super) fn new(level: &Level, landmarks: &Landmarks) -> Self {
        let mut materials = Grid::new(landmarks.rows, landmarks.cols, Material::SolidRock);
        let mut objects = landmarks.objects.clone();
        for at in materials.positions() {
            materials[at] = level.tile(at).map_or(Material::SolidRock, Tile::material);
            if let count @ 1.. = level.crystals(at) {
                objects.push(MapObject::on(at, MapObjectKind::Crystals(count)));
            }
            if let count @ 1.. = level.ore(at) {
                objects.push(MapObject::on(at, MapObjectKind::Ore(count)));
            }
        }
        Self { materials, objects }
    }

    /// Its columns.
    pub fn width(&self) -> u32 {
        self.materials.cols as u32
    }

    /// Its rows.
    pub fn height(&self) -> u32 {
        self.materials.rows as u32
    }

    /// What a tile is made of, unless it is off the map.
    pub fn material(&self, x: u32, y: u32) -> Option<Material> {
        self.materials.get(Pos::new(y as i32, x as i32)).copied()
    }

    /// The start, the caves from the nearest to the farthest, and then the resources row by row.
    pub fn objects(&self) -> &[MapObject] {
        &self.objects
    }
}
