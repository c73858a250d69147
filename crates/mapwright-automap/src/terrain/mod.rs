//! Rules from a tileset's terrain set, which Tiled's files call a Wang set.

mod cases;
mod rules;

use std::fmt;

use indexmap::IndexMap;
use mapwright_source::__support::{did_you_mean, suggest};
use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{Cell, Flips, Map, Tileset, TilesetId, WangSet};

use crate::build::{Rule, Stage};
use crate::codes;
use crate::compiled::policy::Border;
use crate::sheet;
use crate::transform::{Symmetry, Transform};
use cases::{Cases, WangId, places};
use rules::{DIRECTIONS, Input, Mark};

/// A terrain set of a tileset, from which rules are made.
///
/// A cell of the input layer has a colour if it holds a tile of the set that has this colour all
/// over, or a tile that is [marked](Self::mark) with it. In an edge or mixed set, each edge and
/// corner of a cell takes the lowest colour of the cells that touch it. In a corner set, each input
/// cell is the top left corner of the cell at its place.
///
/// ```
/// use mapwright_automap::{Options, RuleSet, Terrain, tmx::*};
///
/// let mut road = WangSet::new("road", WangKind::Edge);
/// road.colors.push(WangColor::new("gravel", [128, 128, 128]));
/// road.tiles.push(WangTile::new(0, [1, 0, 1, 0, 1, 0, 1, 0])); // a crossing
/// road.tiles.push(WangTile::new(1, [0, 0, 1, 0, 0, 0, 0, 0])); // an end, open to the right
/// let mut tileset = Tileset::new("roads", (16, 16), "roads.png", (64, 64));
/// tileset.set_wang_sets(&[road]);
///
/// let mut map = Map::new((4, 3), (16, 16));
/// let roads = map.add_tileset(&tileset)?;
/// let sketch = map.add_layer(LayerKind::Tiles, "Sketch");
/// map.set_cell(sketch, 1, 1, Cell::new(roads, 0));
/// map.set_cell(sketch, 2, 1, Cell::new(roads, 0));
///
/// let stage = Terrain::new(&map, roads, "road")?.to_stage("Sketch", "Roads")?;
/// RuleSet::from_stages([stage])?.apply(&mut map, &Options::default())?;
/// assert_eq!(map.cell(map.find_layer("Roads").unwrap(), 1, 1), Cell::new(roads, 1));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "WangSet")]
pub struct Terrain {
    /// Has the tilesets.
    map: Map,
    set: WangSet,
    tiles: IndexMap<WangId, Vec<Variant>>,
    marks: Vec<Mark>,
}

/// One of the tiles that have the same Wang id.
#[derive(Clone, Copy, Debug)]
struct Variant {
    cell: Cell,
    weight: f64,
}

/// Surroundings for which a terrain set has no tile. It displays as the Wang id that is lacking,
/// and the tile that is used in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissingCase {
    /// Clockwise from the top edge, as in [`WangTile`](mapwright_tmx::WangTile).
    pub wang_id: [u8; 8],
    /// A tile that differs in the fewest edges, and then in the fewest corners.
    pub nearest: Cell,
}

impl Terrain {
    /// The set with this name, in a tileset of `map`. Its rules use that map's handles.
    ///
    /// # Errors
    ///
    /// `unknown-tileset` or `unknown-terrain` if there is no such tileset or set, and
    /// `empty-terrain` if the set has no tiles.
    pub fn new(map: &Map, tileset: TilesetId, name: &str) -> Result<Self, Error> {
        let handle = tileset;
        let tileset = map.tileset(handle).ok_or_else(|| no_tileset(handle))?;
        let sets = tileset.wang_sets();
        let Some(set) = sets.iter().find(|set| set.name == name).cloned() else {
            let names: Vec<_> = sets.iter().map(|set| &*set.name).collect();
            return Err(unknown(
                &format!("the tileset {:?} has no terrain set", tileset.name()),
                name,
                &names,
            ));
        };
        let mut terrain = Self { map: map.clone(), set, tiles: IndexMap::new(), marks: Vec::new() };
        terrain.read_tiles(handle, tileset);
        if terrain.tiles.is_empty() {
            let problem = Diagnostic::error(
                codes::EMPTY_TERRAIN,
                format!("the terrain set {name:?} has no tiles"),
            );
            return Err(problem
                .with_help("mark the colours of its tiles in Tiled's tileset editor")
                .into());
        }
        Ok(terrain)
    }

    fn read_tiles(&mut self, handle: TilesetId, tileset: &Tileset) {
        let places = places(self.set.kind);
        for tile in &self.set.tiles {
            let Some(cell) = Cell::try_new(handle, tile.tile_id) else { continue };
            let id: WangId =
                std::array::from_fn(
                    |place| if places.contains(&place) { tile.wang_id[place] } else { 0 },
                );
            let colour = id[places[0]];
            if colour > 0 && places.iter().all(|&place| id[place] == colour) {
                self.marks.push(Mark { cell, colour });
            }
            self.tiles
                .entry(id)
                .or_default()
                .push(Variant { cell, weight: tileset.tile_probability(tile.tile_id) });
        }
        // Transformed tiles only fill what is missing.
        let allowed = tileset.transformations();
        let symmetry = Symmetry {
            mirror_x: allowed.flip_horizontally,
            mirror_y: allowed.flip_vertically,
            rotate: allowed.rotate,
        };
        let drawn = self.tiles.clone();
        for transform in symmetry.transforms() {
            for (id, variants) in &drawn {
                let turned = transformed(id, transform);
                if !drawn.contains_key(&turned) {
                    let flipped = variants.iter().map(|variant| Variant {
                        cell: transform.flip_cell(variant.cell),
                        ..*variant
                    });
                    self.tiles.entry(turned).or_default().extend(flipped);
                }
            }
        }
    }

    /// Lets `cell`, which may be of any tileset of the map, stand for a colour on the input layer.
    /// The colour is given by its name, or by its number from 1.
    ///
    /// # Errors
    ///
    /// `unknown-terrain` if the set has no such colour, and `unknown-tileset` if the cell is empty
    /// or not of the map.
    pub fn mark(mut self, colour: &str, cell: Cell) -> Result<Self, Error> {
        let names: Vec<_> = self.set.colors.iter().map(|colour| &*colour.name).collect();
        let by_name = names.iter().position(|&name| name == colour).map(|index| index + 1);
        let number = by_name
            .or_else(|| colour.parse().ok().filter(|number| (1..=names.len()).contains(number)));
        let Some(number) = number.and_then(|number| u8::try_from(number).ok()) else {
            return Err(unknown(
                &format!("the terrain set {:?} has no colour", self.set.name),
                colour,
                &names,
            ));
        };
        match cell.tile() {
            Some((handle, _)) if self.map.tileset(handle).is_none() => {
                return Err(no_tileset(handle));
            }
            None => {
                return Err(Error::new(
                    codes::UNKNOWN_TILESET,
                    "an empty cell cannot stand for a colour",
                ));
            }
            Some(_) => {}
        }
        let cell = cell.with_flips(Flips::NONE);
        self.marks.retain(|mark| mark.cell != cell);
        self.marks.push(Mark { cell, colour: number });
        Ok(self)
    }

    /// The names of the colours that no tile stands for, and that can therefore not be painted.
    pub fn unmarked_colours(&self) -> impl Iterator<Item = &str> {
        let numbered = (1..).zip(&self.set.colors);
        let unmarked = numbered.filter(|(number, _)| {
            !self.marks.iter().any(|mark| usize::from(mark.colour) == *number)
        });
        unmarked.map(|(_, colour)| &*colour.name)
    }

    fn cases(&self) -> Cases {
        let is_marked =
            |colour: &u8| *colour == 0 || self.marks.iter().any(|mark| mark.colour == *colour);
        Cases { kind: self.set.kind, colours: (0..=u8::MAX).filter(is_marked).collect() }
    }

    fn ids(&self) -> Vec<WangId> {
        self.tiles.keys().copied().collect()
    }

    /// At most `most` of the cases that have no tile, the likeliest first.
    pub fn missing(&self, most: usize) -> Vec<MissingCase> {
        let cases = self.cases();
        let solution = cases.solve(&self.ids());
        let describe = |wang_id: WangId| {
            let nearest = solution.nearest(&wang_id.map(Some))?;
            Some(MissingCase { wang_id, nearest: self.tiles[&nearest][0].cell })
        };
        cases.missing(&self.ids(), most).into_iter().filter_map(describe).collect()
    }

    /// The rules that read colours on the layer `input`, and put tiles on `output`.
    ///
    /// # Errors
    ///
    /// `empty-terrain` if no colour can be painted.
    pub fn to_stage(&self, input: &str, output: &str) -> Result<Stage, Error> {
        if self.marks.is_empty() {
            let message =
                format!("no tile of the terrain set {:?} has one colour all over", self.set.name);
            let help = "name the tile that stands for each colour on the input layer";
            return Err(Diagnostic::error(codes::EMPTY_TERRAIN, message).with_help(help).into());
        }
        let input = Input { layer: input, marks: &self.marks };
        let solution = self.cases().solve(&self.ids());
        let mut stage = Stage::new(&self.set.name).border(Border::Overflow);
        for pattern in &solution.order {
            let variants = &self.tiles[&solution.ids[pattern]];
            let rules = input.rules(self.set.kind, pattern);
            stage = stage.rules(rules.into_iter().map(|rule| with_output(rule, output, variants)));
        }
        Ok(stage)
    }

    /// The same rules as an ordinary rule map, which Tiled can run too. It has the path of the map
    /// that the terrain was made with.
    ///
    /// # Errors
    ///
    /// As [`to_stage`](Self::to_stage).
    pub fn to_rule_map(&self, input: &str, output: &str) -> Result<Map, Error> {
        let compiled = self.to_stage(input, output)?.compile()?;
        let cells = self.marks.iter().map(|mark| mark.cell).chain([self.tiles[0][0].cell]);
        let used: Vec<_> = cells.filter_map(|cell| cell.tile()).map(|(handle, _)| handle).collect();
        sheet::draw(&compiled.stage, &self.map, &|handle| used.contains(&handle))
    }
}

fn with_output(mut rule: Rule, layer: &str, variants: &[Variant]) -> Rule {
    // A tile with probability 0 is still better than none.
    let are_all_unlikely = !variants.iter().any(|variant| variant.weight > 0.0);
    for variant in variants {
        rule = rule.variant(if are_all_unlikely { 1.0 } else { variant.weight }).put(
            layer,
            (0, 0),
            variant.cell,
        );
    }
    rule
}

/// The id of a tile that is mirrored or turned.
fn transformed(id: &WangId, transform: Transform) -> WangId {
    DIRECTIONS.map(|direction| {
        let source = transform.inverse().apply(direction);
        DIRECTIONS.iter().position(|&other| other == source).map_or(0, |place| id[place])
    })
}

fn no_tileset(handle: TilesetId) -> Error {
    Error::new(codes::UNKNOWN_TILESET, format!("the map has no tileset {}", handle.index()))
}

fn unknown(lack: &str, name: &str, names: &[&str]) -> Error {
    let help = if names.is_empty() {
        "it has none at all".to_owned()
    } else {
        format!("it has {names:?}")
    };
    let problem =
        Diagnostic::error(codes::UNKNOWN_TERRAIN, format!("{lack} {name:?}")).with_help(help);
    suggest(problem, did_you_mean(name, names.iter().copied())).into()
}

impl fmt::Display for MissingCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colours = self.wang_id.map(|colour| colour.to_string()).join(",");
        let id = self.nearest.tile().map_or(0, |(_, id)| id);
        match Transform::of_flips(self.nearest.flips()) {
            Transform::AsDrawn => write!(f, "{colours} takes tile {id}"),
            transform => write!(f, "{colours} takes tile {id}, {transform}"),
        }
    }
}
