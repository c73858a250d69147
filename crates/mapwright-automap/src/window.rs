//! Rectangles of an endless world, each made on its own.

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{Changes, Grid, Layer, Map, Rect};

use crate::codes;
use crate::engine::{Transfer, add_tileset_as, copy_cells};
use crate::influence::Influence;
use crate::influence::objects::corner_cell;
use crate::options::Options;
use crate::reach::Unbounded;
use crate::region::dilate;
use crate::rule_set::RuleSet;
use crate::run::Prepared;
use crate::run::draft::Focus;
use crate::run::furnish::changes_structure;
use crate::run::place::Placer;
use crate::run::rebuild::emptied;

/// Makes any rectangle of an endless world exactly as one run over all of it would.
///
/// It keeps nothing from one window to the next, so they can be made in any order, again, and on
/// many threads at once.
///
/// ```
/// use mapwright_automap::tmx::{Cell, Map, Rect};
/// use mapwright_automap::{Options, RuleSet, Windows};
///
/// let model = Map::open("samples/island/island.tmx")?;
/// let rules = RuleSet::open("samples/island/rules/coast.tmx")?;
/// let windows = Windows::new(&rules, &model, &Options::default())?;
/// let sketch = windows.blank().find_layer("Sketch").unwrap();
/// let tiles = windows.blank().find_tileset("sketch").unwrap();
///
/// let chunk = windows.make(Rect::new(-64, 6400, 64, 64), |map, around| {
///     for (x, y) in around.cells() {
///         let is_land = (x.div_euclid(5) + y.div_euclid(3)) % 2 == 0;
///         map.set_cell(sketch, x, y, Cell::new(tiles, is_land.into()));
///     }
/// })?;
/// assert_eq!(chunk.bounds(), Rect::new(-64, 6400, 64, 64));
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Debug)]
pub struct Windows {
    rules: RuleSet,
    options: Options,
    blank: Map,
    prepared: Prepared,
    influence: Influence,
}

impl Windows {
    /// `model` gives the world its layout, tilesets and layers. Its size, tiles and objects are not
    /// used. Of the options, the seed, the origin and the matcher count.
    ///
    /// # Errors
    ///
    /// `unbounded-reach` if the rules have no bounded [reach](RuleSet::reach).
    pub fn new(rules: &RuleSet, model: &Map, options: &Options) -> Result<Self, Error> {
        let mut blank = with_layout_of(Map::infinite(model.tile_size()), model);
        for (id, tileset) in model.tilesets() {
            add_tileset_as(&mut blank, id, tileset);
        }
        let empty = emptied(model, &model.layers().map(Layer::id).collect::<Vec<_>>());
        for layer in empty.layers().filter(|layer| layer.parent().is_none()) {
            blank.copy_layer(&empty, layer.id())?;
        }
        let prepared = Prepared::furnishing(&rules.0, &mut blank)?;
        let influence = prepared.influence(&blank, 0).map_err(|runaway| {
            let message =
                format!("windows cannot be made, since {}", Unbounded::new(rules, runaway));
            Diagnostic::error(codes::UNBOUNDED_REACH, message)
                .with_help("a cell can then depend on input at any distance")
        })?;
        Ok(Self { rules: rules.clone(), options: options.whole(), blank, prepared, influence })
    }

    /// The empty, infinite map that each window starts from. It has the model's layers and tilesets,
    /// and all that the rules can write, so its handles are those of every window.
    pub fn blank(&self) -> &Map {
        &self.blank
    }

    /// Signs that the rules do not fit the model, such as an input layer that it lacks.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.prepared.binding.warnings
    }

    /// Gives an infinite map that holds the cells of `window`, at their positions in the world, and
    /// the objects whose corner is in it.
    ///
    /// `paint` gets the [blank](Self::blank) map and a rectangle around the window. It must put in
    /// the input of that rectangle: the tiles, and the objects that touch it. Whether `DeleteTiles`
    /// erases such an object is judged near the window alone.
    ///
    /// # Errors
    ///
    /// If the run passes a [limit](crate::Limits).
    pub fn make(&self, window: Rect, paint: impl FnOnce(&mut Map, Rect)) -> Result<Map, Error> {
        let mut painted = self.blank.clone();
        paint(&mut painted, dilate(window, self.influence.all_inputs()));
        self.run(window, &painted)
    }

    fn run(&self, window: Rect, painted: &Map) -> Result<Map, Error> {
        if !changes_structure(&Changes::between(&self.blank, painted)) {
            return cut_out(&self.prepared, &self.influence, &self.options, painted, window);
        }
        // The painter has added a layer or a tileset, which the rules may name.
        let mut painted = painted.clone();
        let prepared = Prepared::furnishing(&self.rules.0, &mut painted)?;
        let influence = prepared.influence(&painted, 0).map_err(|runaway| {
            Error::new(codes::UNBOUNDED_REACH, Unbounded::new(&self.rules, runaway).to_string())
        })?;
        cut_out(&prepared, &influence, &self.options, &painted, window)
    }
}

fn cut_out(
    prepared: &Prepared,
    influence: &Influence,
    options: &Options,
    painted: &Map,
    window: Rect,
) -> Result<Map, Error> {
    let focus = Focus { cells: window, influence, is_endless: true };
    let mut draft = prepared.draft(painted, options, focus.span(), Some(focus))?;
    let layers = prepared.binding.slots.map(|slot| slot.layer);
    let measure = prepared.measure();
    let is_inside = |object: &_| window.covers(corner_cell(painted, measure, object));

    let mut map = painted.clone();
    for layer in painted.layers() {
        if let Some(tiles) = map.tiles_mut(layer.id()) {
            let slot = layers.entries().find(|(_, id)| **id == Some(layer.id()));
            let made = slot.map_or(&*tiles, |(slot, _)| &draft.grids[slot]);
            let mut cut = Grid::new(made.extent());
            copy_cells(made, &mut cut, Transfer { area: window, shift: (0, 0) }, None);
            *tiles = cut;
        } else if !layer.objects().is_empty() {
            map[layer.id()].retain_objects(is_inside);
        }
    }
    draft.placed.retain(|placed| is_inside(&placed.object));
    let mut placer = Placer::new(prepared.rules.environment.conventions(), draft.erased, false);
    placer.add_all(&mut map, &draft.placed, &layers);
    placer.remove_erased(&mut map, &layers);
    Ok(map)
}

/// The attributes that say how the cells of a map lie, besides its orientation and tile size.
const LAYOUT: [&str; 6] =
    ["renderorder", "staggeraxis", "staggerindex", "hexsidelength", "skewx", "skewy"];

/// Gives an empty map the layout and the path of `model`.
pub(crate) fn with_layout_of(mut map: Map, model: &Map) -> Map {
    map.set_path(model.path());
    map.set_orientation(model.orientation());
    for name in LAYOUT {
        let copied = map.set_attribute(name, model.attribute(name).as_deref());
        debug_assert!(copied.is_ok());
    }
    map
}
