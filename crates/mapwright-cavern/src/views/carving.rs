//! The view of Rough, for shapes that are not rings.

use crate::dice::Dice;
use crate::draft::Draft;
use crate::geometry::{Point, line};
use crate::grid::Pos;
use crate::level::tile::Tile;
use crate::views::site::Site;

/// What an architect may change once its oyster is laid: any tile of its own rings, to ground,
/// water, lava or one of the four kinds of rock.
#[derive(Debug)]
pub struct Carving<'a> {
    pub(crate) draft: &'a mut Draft,
    pub(crate) id: usize,
}

impl Carving<'_> {
    /// The cave or hall.
    pub fn site(&self) -> Site<'_> {
        Site::at(self.draft, self.id)
    }

    /// Replaces a tile of its rings. Seams, paths and rubble have to wait for
    /// [`Furnishing`](crate::kit::Furnishing).
    pub fn set_tile(&mut self, at: Pos, tile: Tile) {
        if !tile.is_rough() {
            self.draft.refuse(self.id, format!("tile id {} is too fine for this step", tile.id()));
        } else if self.draft.check_own(self.id, at) {
            self.draft.level.tiles[at] = tile;
        }
    }

    /// Keeps tiles for a later hook, as [`Plan::marks`](crate::Plan::marks).
    pub fn set_marks(&mut self, tiles: Vec<Pos>) {
        self.draft.set_marks(self.id, tiles);
    }

    /// Moves the plan's focus to another tile of its rings.
    pub fn set_focus(&mut self, at: Pos) {
        self.draft.set_focus(self.id, at);
    }

    /// Stands 2x2 columns on its floor, with room to pass on every side.
    pub fn pillars(&mut self, dice: &mut Dice) {
        let plan = self.site().plan;
        let mut left = plan.radius - 1;
        let mut spots: Vec<Pos> = plan.tiles().collect();
        dice.shuffle(&mut spots);
        for at in spots {
            let site = self.site();
            let is_clear =
                |tile: &Pos| tile.around().iter().all(|&near| site.tile(near) == Tile::GROUND);
            if left > 0 && at.corners().iter().all(is_clear) {
                let rock = dice.one_of([Tile::SOLID_ROCK, Tile::HARD_ROCK, Tile::LOOSE_ROCK]);
                for tile in at.corners() {
                    self.draft.level.tiles[tile] = rock;
                }
                left -= 1;
            }
        }
    }

    /// Runs a tongue of ground from a lake's shore to its focus, where it swells to a head. It
    /// starts by a dry hall if there is one.
    pub fn spit(&mut self, dice: &mut Dice) {
        let site = self.site();
        let plan = site.plan;
        let is_by_dry_hall = |at: &Pos| {
            site.neighbours().any(|hall| hall.plan.is_dry() && hall.plan.core.contains(at))
        };
        let anywhere = dice.pick(site.rim());
        let Some(root) = site.rim().iter().copied().find(is_by_dry_hall).or(anywhere) else {
            return;
        };
        let halfway = Point::from(root).toward(plan.focus.into(), 0.5);
        let bend = halfway.moved(dice.heading(), 1.2).tile();
        let mut land = Vec::new();
        for at in [line(root, bend), line(bend, plan.focus)].concat() {
            land.extend(at.corners());
        }
        land.extend(plan.tiles().filter(|at| at.distance(plan.focus) < plan.radius as f64 * 0.33));
        land.retain(|&at| site.tile(at).class().is_fluid());
        for at in land {
            self.draft.level.tiles[at] = Tile::GROUND;
        }
    }
}
