//! Painting a map while its rules run. Unlike the other views this one has state: the open map.

mod palette;
mod picture;
mod project;

use std::cell::RefCell;
use std::path::PathBuf;

use mapwright::automap::{LoadOptions, MapFinder, MemoryFiles, RuleCache, RuleSet};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::files::{FileData, Folder};
use crate::problems::{Answer, Failure, Problem};
pub use palette::Palette;
pub use picture::{Pixels, Spot, Viewport};
use project::Project;

thread_local! {
    static OPEN: RefCell<Option<Project>> = const { RefCell::new(None) };
}

fn with_project<T>(act: impl FnOnce(&mut Project) -> Result<T, Failure>) -> Result<T, Failure> {
    OPEN.with_borrow_mut(|open| match open {
        Some(project) => act(project),
        None => Err(Failure::Page("no map is open".to_owned())),
    })
}

/// What the page shows of the open map, besides its picture.
#[derive(Debug, Serialize, Tsify)]
pub struct Overview {
    /// The box around the map's picture: left, top, width and height.
    bounds: (f64, f64, f64, f64),
    /// The part of it to show first.
    opening: (f64, f64, f64, f64),
    summary: String,
    palettes: Vec<Palette>,
    problems: Vec<Problem>,
    /// Images that the rules can do without, and the picture cannot.
    missing: Vec<PathBuf>,
}

/// A straight piece of a drag, between two points of the map's picture.
#[derive(Debug, Deserialize, Tsify)]
pub struct Stroke {
    /// An index into the [`Overview`]'s palettes.
    palette: usize,
    /// An index into that palette's brushes.
    brush: usize,
    from: (f64, f64),
    to: (f64, f64),
}

/// The maps of a folder that are not rule maps. Those that have a list of rules come first.
#[wasm_bindgen(js_name = findMaps)]
pub fn find_maps(folder: Ts<Folder>) -> Result<Vec<String>, Failure> {
    let files = MemoryFiles::from(folder.to_rust()?);
    let mut finder = MapFinder::new(&files).include_json(true);
    finder.add_folder("");
    finder.leave_out_rule_maps(&RuleCache::new(&files, LoadOptions::default()));
    let mut maps = Vec::from_iter(finder.maps().iter().map(|map| map.path()));
    maps.sort_by_cached_key(|map| RuleSet::find(&files, map).is_err());
    Ok(maps.iter().map(|map| map.display().to_string()).collect())
}

/// Loads a map and its rules, and runs them.
#[wasm_bindgen(js_name = openMap)]
pub fn open_map(folder: Ts<Folder>, path: &str, seed: u64, rebuild: bool) -> Answer<Overview> {
    let files = MemoryFiles::from(folder.to_rust()?).expect_images();
    OPEN.set(Some(Project::open(files, path, seed, rebuild)?));
    with_project(|project| overview(project))
}

/// Runs the rules again with other settings.
#[wasm_bindgen]
pub fn configure(seed: u64, rebuild: bool) -> Answer<Overview> {
    with_project(|project| {
        project.configure(seed, rebuild)?;
        overview(project)
    })
}

fn overview(project: &Project) -> Answer<Overview> {
    let (map, rules) = (project.live.map(), project.live.rules());
    let (cells, dialect) = (map.bounds(), rules.dialect());
    let rule_count: usize = rules.rule_maps().iter().map(|rule_map| rule_map.rules().len()).sum();
    let summary = format!(
        "{} × {} cells. Rules: {rule_count}, in the {dialect} dialect because {}.",
        cells.width(),
        cells.height(),
        rules.dialect_reason(),
    );
    let warnings = [map.warnings(), rules.warnings(), project.live.warnings()];
    let overview = Overview {
        bounds: map.projection().bounds(cells).into(),
        opening: map.projection().bounds(picture::middle(cells)).into(),
        summary,
        palettes: project
            .paints
            .iter()
            .map(|paints| Palette::of(paints, project))
            .collect::<Result<_, _>>()?,
        problems: Problem::list(warnings.into_iter().flatten()),
        missing: project.missing_images(),
    };
    Ok(overview.into_ts()?)
}

/// Draws a part of the result or of the sketch.
#[wasm_bindgen]
pub fn draw(viewport: Ts<Viewport>) -> Answer<Pixels> {
    with_project(|project| Ok(viewport.to_rust()?.draw(project)?.into_ts()?))
}

/// The cell that lies some columns and rows from the one at a point of the picture.
#[wasm_bindgen]
pub fn locate(x: f64, y: f64, columns: i32, rows: i32) -> Answer<Spot> {
    with_project(|project| Ok(Spot::near(project.live.map(), (x, y), (columns, rows)).into_ts()?))
}

/// Starts an undo step, which lasts until the next one starts.
#[wasm_bindgen(js_name = beginStep)]
pub fn begin_step() -> Result<(), Failure> {
    with_project(|project| {
        project.live.end_step();
        project.live.begin_step();
        Ok(())
    })
}

/// Paints the cells along a stroke, and says whether the result has changed.
#[wasm_bindgen]
pub fn paint(stroke: Ts<Stroke>) -> Result<bool, Failure> {
    let stroke = stroke.to_rust()?;
    with_project(|project| {
        let paints = project.paints.get(stroke.palette);
        let paint =
            paints.and_then(|paints| Some((paints.layer, *paints.cells.get(stroke.brush)?)));
        let (layer, cell) = paint.ok_or_else(|| Failure::Page("no such brush".to_owned()))?;
        let places = picture::cells_along(project.live.map(), stroke.from, stroke.to);
        let outcome = project.live.edit(|painted| {
            for (x, y) in places {
                painted.set_cell(layer, x, y, cell);
            }
        })?;
        Ok(!outcome.changes().is_empty())
    })
}

/// Takes back a step, and says whether there was one.
#[wasm_bindgen]
pub fn undo() -> Result<bool, Failure> {
    with_project(|project| Ok(project.live.undo()?.is_some()))
}

/// Repeats a step that was taken back, and says whether there was one.
#[wasm_bindgen]
pub fn redo() -> Result<bool, Failure> {
    with_project(|project| Ok(project.live.redo()?.is_some()))
}

/// As `mapwright automap explain`.
#[wasm_bindgen(js_name = explainCell)]
pub fn explain_cell(x: i32, y: i32) -> Result<String, Failure> {
    with_project(|project| Ok(project.explain(x, y)?.to_string()))
}

/// The map's file: with what was painted alone, or as `mapwright automap apply` makes it from that.
#[wasm_bindgen(js_name = saveMap)]
pub fn save_map(is_sketch: bool) -> Answer<FileData> {
    with_project(|project| {
        let map = if is_sketch { project.sketch() } else { project.result()? };
        Ok(FileData { path: map.path().into(), bytes: map.to_bytes()? }.into_ts()?)
    })
}
