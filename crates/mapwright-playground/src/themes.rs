//! Theming Dominions maps.

use mapwright::ran::{Error, Limits, Map, MemoryFiles, Options, Province, Source, Theme};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::files::{FileData, Folder};
use crate::problems::{Answer, Failure, Problem};

/// A map, a theme and the options of `mapwright ran apply`.
#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ThemeJob {
    /// The map and its planes.
    folder: Folder,
    map: String,
    theme: FileData,
    #[tsify(type = "bigint")]
    seed: u64,
    share: f64,
    spare_rings: u32,
    include_starts: bool,
}

/// One row of the table of provinces.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ProvinceRow {
    number: u32,
    name: String,
    terrain: String,
    is_themed: bool,
    /// What it gets, or why it gets nothing.
    contents: String,
}

/// A themed map.
#[derive(Debug, Serialize, Tsify)]
pub struct Themed {
    summary: String,
    provinces: Vec<ProvinceRow>,
    /// One for each plane.
    files: Vec<FileData>,
    problems: Vec<Problem>,
}

struct Inputs {
    map: Map,
    theme: Theme,
    options: Options,
}

impl ThemeJob {
    /// Reads both files, so that the faults of both are shown.
    fn load(self) -> Result<Inputs, Error> {
        let map = Map::load(&MemoryFiles::from(self.folder), self.map, &Limits::default());
        let theme = Theme::parse(Source::decode(self.theme.path, self.theme.bytes));
        let options = Options::default()
            .seed(self.seed)
            .share(self.share)
            .spare_rings(self.spare_rings)
            .include_starts(self.include_starts);
        match (map, theme) {
            (Ok(map), Ok(theme)) => Ok(Inputs { map, theme, options }),
            (Err(one), Err(other)) => Err(one.merge(other)),
            (Err(error), _) | (_, Err(error)) => Err(error),
        }
    }
}

/// The built-in themes, each as a `.ran` file.
#[wasm_bindgen(js_name = builtInThemes)]
pub fn built_in_themes() -> Result<Vec<Ts<FileData>>, Failure> {
    let file = |name| -> Answer<FileData> {
        let bytes = Theme::built_in(name)?.source().text().into();
        Ok(FileData { path: format!("{name}.ran").into(), bytes }.into_ts()?)
    };
    Theme::built_in_names().map(file).collect()
}

/// As `mapwright ran apply`.
#[wasm_bindgen(js_name = applyTheme)]
pub fn apply_theme(job: Ts<ThemeJob>) -> Answer<Themed> {
    let Inputs { map, theme, options } = job.to_rust()?.load()?;
    let themed = theme.apply(&map, &options)?;
    let rows = themed.provinces().iter().map(|province| ProvinceRow {
        number: province.number(),
        name: map.province_name(province.number()).unwrap_or_default().to_owned(),
        terrain: terrain(province),
        is_themed: !province.is_empty(),
        contents: contents(province),
    });
    let files = themed.to_files()?.into_iter();
    let files = files.map(|file| FileData { path: file.path().into(), bytes: file.bytes().into() });
    let warnings = [map.warnings(), theme.warnings(), themed.warnings()];
    let themed = Themed {
        summary: themed.summary().to_string(),
        provinces: rows.collect(),
        files: files.collect(),
        problems: Problem::list(warnings.into_iter().flatten()),
    };
    Ok(themed.into_ts()?)
}

/// As `mapwright ran explain`, for a province's number in the whole map.
#[wasm_bindgen(js_name = explainProvince)]
pub fn explain_province(job: Ts<ThemeJob>, province: u32) -> Result<String, Failure> {
    let Inputs { map, theme, options } = job.to_rust()?.load()?;
    Ok(theme.explain(&map, province, &options)?.to_string())
}

fn terrain(province: &Province) -> String {
    let names = province.terrain().flags().map(|flag| flag.name().trim_start_matches("Terrain"));
    Vec::from_iter(names).join(", ")
}

fn contents(province: &Province) -> String {
    if let Some(reason) = province.left_alone() {
        return format!("left alone: {reason}");
    }
    let mut parts = Vec::new();
    match province.commanders.len() {
        0 => {}
        1 => parts.push("a commander".to_owned()),
        count => parts.push(format!("{count} commanders")),
    }
    for (is_there, what) in [
        (province.population_type.is_some(), "a people"),
        (province.fort.is_some(), "a fort"),
        (province.lab, "a lab"),
        (province.temple, "a temple"),
    ] {
        if is_there {
            parts.push(what.to_owned());
        }
    }
    parts.extend(province.known_sites.iter().chain(&province.unknown_sites).cloned());
    if parts.is_empty() { "other changes".to_owned() } else { parts.join(", ") }
}
