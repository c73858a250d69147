//! Making up borders, and drawing them around a map.

use mapwright::border::syntax::Title;
use mapwright::border::{self, BUILT_IN_GRAMMAR, Border, Error, Generator, Source};
use mapwright::render::border::{Format, MapImage, Options, ReadOptions, contact_sheet, frame};
use mapwright::source::MemoryFiles;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::files::{FileData, Folder};
use crate::problems::{Answer, Problem};

/// The longer side of the map on a sheet, in pixels. The ornament keeps its size around it.
const SMALL_MAP_SIDE: f64 = 200.0;

/// The map to frame.
#[derive(Debug, Deserialize, Tsify)]
pub struct Around {
    /// The map, and any images that it links to.
    folder: Folder,
    path: String,
    /// For the text in a PNG, since a page cannot read the computer's fonts.
    fonts: Vec<FileData>,
}

/// The options of `mapwright border generate`.
#[derive(Debug, Deserialize, Tsify)]
pub struct SheetJob {
    grammar: FileData,
    family: String,
    #[tsify(type = "bigint[]")]
    seeds: Vec<u64>,
}

/// A border on the sheet.
#[derive(Debug, Serialize, Tsify)]
pub struct Candidate {
    seed: String,
    /// With an element on each line, so that an error marks only that.
    mbdl: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    svg: Vec<u8>,
}

/// Borders to pick from.
#[derive(Debug, Serialize, Tsify)]
pub struct Sheet {
    candidates: Vec<Candidate>,
    problems: Vec<Problem>,
}

/// The options of `mapwright border render`.
#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FrameJob {
    mbdl: FileData,
    /// None if it is empty.
    title: String,
    inside: bool,
    as_png: bool,
}

/// A framed map.
#[derive(Debug, Serialize, Tsify)]
pub struct Framed {
    file: FileData,
    problems: Vec<Problem>,
}

struct Loaded {
    map: MapImage,
    fonts: ReadOptions,
}

impl Around {
    fn load(self) -> Result<Loaded, Error> {
        let mut fonts = ReadOptions::default();
        for file in self.fonts {
            fonts = fonts.font(file.bytes);
        }
        let map = MapImage::load(&MemoryFiles::from(self.folder), self.path, &fonts)?;
        Ok(Loaded { map, fonts })
    }
}

/// As `mapwright border grammar`.
#[wasm_bindgen(js_name = builtInGrammar)]
pub fn built_in_grammar() -> String {
    BUILT_IN_GRAMMAR.to_owned()
}

/// As `mapwright border generate --count`, but with a picture for each border.
#[wasm_bindgen(js_name = makeSheet)]
pub fn make_sheet(around: Ts<Around>, job: Ts<SheetJob>) -> Answer<Sheet> {
    let job = job.to_rust()?;
    let generator = Generator::parse(Source::decode(job.grammar.path, job.grammar.bytes))?;
    let Loaded { map, .. } = around.to_rust()?.load()?;
    let options = map.lend_colours(border::Options::default().start(&job.family))?;
    let small_map = shrunk(&map)?;
    let (width, height) = small_map.size();
    let drawing = Options::default().format(Format::Svg).sheet_map_size(width, height);
    let mut candidates = Vec::new();
    for seed in job.seeds {
        let border = generator.generate(&options.clone().seed(seed))?;
        let mbdl = border.elements().iter().map(|element| format!("{element}\n")).collect();
        let svg = contact_sheet(&[(seed, border)], &small_map, &drawing)?.into_bytes();
        candidates.push(Candidate { seed: seed.to_string(), mbdl, svg });
    }
    Ok(Sheet { candidates, problems: Problem::list(generator.warnings()) }.into_ts()?)
}

/// A copy that spares each picture of the sheet from scaling the whole map down.
fn shrunk(map: &MapImage) -> Result<MapImage, Error> {
    let (width, height) = map.size();
    let picture = map.draw(SMALL_MAP_SIDE / width.max(height), &Default::default())?;
    MapImage::from_bytes(picture.to_png()?, &ReadOptions::default())
}

/// As `mapwright border render`.
#[wasm_bindgen(js_name = frameMap)]
pub fn frame_map(around: Ts<Around>, job: Ts<FrameJob>) -> Answer<Framed> {
    let job = job.to_rust()?;
    let mut border = Border::parse(Source::decode(job.mbdl.path, job.mbdl.bytes))?;
    let mut problems = Problem::list(border.warnings());
    if !job.title.is_empty() {
        border = border.with_title(Title::new(&job.title))?;
    }
    if job.inside {
        border = border.inside()?;
    }
    let Loaded { map, fonts } = around.to_rust()?.load()?;
    let (format, extension) = if job.as_png { (Format::Png, "png") } else { (Format::Svg, "svg") };
    let framed = frame(&border, &map, &Options::default().format(format).fonts(fonts))?;
    problems.extend(Problem::list(map.warnings().iter().chain(framed.warnings())));
    let name = map.path().file_stem().unwrap_or_default().display();
    let path = format!("{name}-framed.{extension}").into();
    Ok(Framed { file: FileData { path, bytes: framed.into_bytes() }, problems }.into_ts()?)
}
