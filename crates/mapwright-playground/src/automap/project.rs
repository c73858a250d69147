//! A map with its rules, and what the user has painted on it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use mapwright::automap::{
    Error, ExactLive, Explanation, LoadOptions, MemoryFiles, Options, RuleSet,
};
use mapwright::render::tmx::Renderer;
use mapwright::tmx::{Cell, Changes, LayerId, Loader, Map};

/// More would crowd the page.
const MOST_BRUSHES: usize = 40;

pub(super) struct Project {
    pub files: MemoryFiles,
    pub renderer: Renderer,
    pub live: ExactLive,
    pub paints: Vec<Paints>,
    /// The map that `live` was given.
    given: Map,
    /// What `live` made of that before any edit. It has every layer that the rules may write.
    unedited: Map,
    seed: u64,
    rebuild: bool,
}

/// A layer that the rules read, and what can be painted on it: its own tiles, and then nothing.
pub(super) struct Paints {
    pub layer: LayerId,
    pub cells: Vec<Cell>,
}

impl Project {
    pub(super) fn open(
        files: MemoryFiles,
        path: &str,
        seed: u64,
        rebuild: bool,
    ) -> Result<Self, Error> {
        let map = Loader::new(&files).allow_unused_missing(true).map(path);
        // Even if the map cannot be read its rules are, so that all missing files are named at once.
        let rules = match &map {
            Ok(map) => RuleSet::load_for_map(&files, map, &LoadOptions::default()),
            Err(_) => RuleSet::find(&files, path)
                .and_then(|manifest| RuleSet::load(&files, manifest, &LoadOptions::default())),
        };
        let (given, rules) = match (map, rules) {
            (Ok(map), Ok(rules)) => (map, rules),
            (Err(one), Err(other)) => return Err(one.merge(other)),
            (Err(error), _) | (_, Err(error)) => return Err(error),
        };
        let live = start(&given, rules, seed, rebuild)?;
        Ok(Self {
            files,
            renderer: Renderer::new(),
            paints: paints(&live),
            unedited: live.painted().clone(),
            live,
            given,
            seed,
            rebuild,
        })
    }

    /// What was painted stays. So do the undo steps, unless `rebuild` changes.
    pub(super) fn configure(&mut self, seed: u64, rebuild: bool) -> Result<(), Error> {
        if rebuild != self.rebuild {
            let sketch = self.sketch();
            self.live = start(&sketch, self.live.rules().clone(), seed, rebuild)?;
            self.paints = paints(&self.live);
            self.unedited = self.live.painted().clone();
            self.given = sketch;
        } else if seed != self.seed {
            self.live.set_seed(seed)?;
        }
        (self.seed, self.rebuild) = (seed, rebuild);
        Ok(())
    }

    /// The user's own map, with the cells that were painted and nothing else changed.
    pub(super) fn sketch(&self) -> Map {
        let mut sketch = self.given.clone();
        for change in Changes::between(&self.unedited, self.live.painted()).cells() {
            sketch.set_cell(change.layer, change.x, change.y, change.after);
        }
        sketch
    }

    /// A fresh run. Unlike the live result, it has no layer that stays empty, and numbers its
    /// objects as the program does.
    pub(super) fn result(&self) -> Result<Map, Error> {
        let mut map = self.sketch();
        self.live.rules().apply(&mut map, &options(self.seed).rebuild(self.rebuild))?;
        Ok(map)
    }

    pub(super) fn explain(&self, x: i32, y: i32) -> Result<Explanation, Error> {
        self.live.rules().explain(self.live.painted(), x, y, &options(self.seed))
    }

    pub(super) fn missing_images(&self) -> Vec<PathBuf> {
        let mut missing = BTreeSet::new();
        for (_, tileset) in self.live.map().tilesets() {
            let of_tiles =
                tileset.described_tiles().filter_map(|id| Some(tileset.tile_image(id)?.0));
            let images = tileset.image().into_iter().chain(of_tiles);
            missing
                .extend(images.filter(|image| image.is_missing()).filter_map(|image| image.path()));
        }
        missing.into_iter().map(PathBuf::from).collect()
    }
}

/// The program's options.
fn options(seed: u64) -> Options {
    Options::default().seed(seed).vary_by_file_name(true)
}

fn start(map: &Map, rules: RuleSet, seed: u64, rebuild: bool) -> Result<ExactLive, Error> {
    let mut options = options(seed);
    if !rebuild {
        // A plain run empties no layer, so every one counts as painted.
        for layer in
            map.layers().filter(|layer| layer.tiles().is_some() || !layer.objects().is_empty())
        {
            options = options.painted(layer.name());
        }
    }
    ExactLive::new(map.clone(), rules, &options)
}

fn paints(live: &ExactLive) -> Vec<Paints> {
    let rule_maps = live.rules().rule_maps().iter();
    let read = BTreeSet::from_iter(rule_maps.flat_map(|rule_map| rule_map.input_layers()));
    let mut paints = Vec::new();
    for layer in live.painted().layers().filter(|layer| read.contains(layer.name())) {
        let Some(tiles) = layer.tiles().filter(|tiles| !tiles.is_empty()) else { continue };
        let used = BTreeSet::from_iter(tiles.iter().filter_map(|(_, _, cell)| cell.tile()));
        let cells = used.into_iter().take(MOST_BRUSHES).map(|(tileset, id)| Cell::new(tileset, id));
        paints.push(Paints { layer: layer.id(), cells: cells.chain([Cell::EMPTY]).collect() });
    }
    paints
}
