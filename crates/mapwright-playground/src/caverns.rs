//! Generating and checking Manic Miners levels.

use mapwright::cavern::{self, Cavern, Level, Report, Role, Settings, Source, Text};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::files::FileData;
use crate::problems::{Answer, Problem};

/// A start or a feature that a level can be asked to have.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SetPiece {
    name: &'static str,
    summary: &'static str,
    is_start: bool,
}

/// Every set piece.
#[derive(Debug, Serialize, Tsify)]
pub struct SetPieces(Vec<SetPiece>);

/// Names of settings, each with its value as the command line takes it.
#[derive(Debug, Deserialize, Tsify)]
pub struct Choices(Vec<(String, String)>);

/// What the page shows of any level.
#[derive(Debug, Serialize, Tsify)]
pub struct Inspection {
    name: String,
    briefing: String,
    svg: String,
    passes: bool,
    /// Whether it can be won, and with what.
    verdict: String,
    problems: Vec<Problem>,
}

/// The cavern after one step of the generator.
#[derive(Debug, Serialize, Tsify)]
pub struct StepPicture {
    name: String,
    phase: &'static str,
    summary: &'static str,
    svg: String,
}

/// A new level, and how it came about.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Generated {
    level: Inspection,
    set_pieces: Vec<&'static str>,
    steps: Vec<StepPicture>,
    file: FileData,
}

/// The starts and features of `mapwright cavern architects`.
#[wasm_bindgen(js_name = setPieces)]
pub fn set_pieces() -> Answer<SetPieces> {
    let pieces = cavern::architects().filter(|architect| architect.role() != Role::Terrain);
    let pieces = pieces.map(|architect| SetPiece {
        name: architect.name(),
        summary: architect.summary(),
        is_start: architect.role() == Role::Start,
    });
    Ok(SetPieces(pieces.collect()).into_ts()?)
}

/// As `mapwright cavern generate --steps`.
#[wasm_bindgen(js_name = generateCavern)]
pub fn generate_cavern(seed: u64, choices: Ts<Choices>) -> Answer<Generated> {
    let mut settings = Settings::default().seed(seed);
    for (name, value) in choices.to_rust()?.0 {
        settings = settings.set(&name, &value)?;
    }
    let mut steps = Vec::new();
    let cavern = Cavern::generate_watched(&settings, |now| {
        let step = now.step();
        // A layout that is given up leaves no pictures.
        steps.truncate(step.number() - 1);
        steps.push(StepPicture {
            name: step.to_string(),
            phase: step.phase(),
            summary: step.summary(),
            svg: now.to_svg(),
        });
    })?;
    let generated = Generated {
        level: inspect(cavern.level()),
        set_pieces: cavern.set_pieces().to_vec(),
        steps,
        file: FileData { path: format!("{seed}.dat").into(), bytes: cavern.level().to_bytes() },
    };
    Ok(generated.into_ts()?)
}

/// As `mapwright cavern check`.
#[wasm_bindgen(js_name = checkLevel)]
pub fn check_level(file: Ts<FileData>) -> Answer<Inspection> {
    let file = file.to_rust()?;
    Ok(inspect(&Level::parse(Source::decode(file.path, file.bytes))?).into_ts()?)
}

fn inspect(level: &Level) -> Inspection {
    let report = level.check();
    Inspection {
        name: level.name().unwrap_or("A level without a name").to_owned(),
        briefing: level.text(Text::Briefing).to_owned(),
        svg: level.to_svg(),
        passes: report.passes(),
        verdict: verdict(&report),
        problems: Problem::list(report.findings()),
    }
}

fn verdict(report: &Report) -> String {
    let (crystals, ore) = (report.reachable_crystals(), report.reachable_ore());
    format!("It {}. Crystals within reach: {crystals}. Ore: {ore}.", report.verdict())
}
