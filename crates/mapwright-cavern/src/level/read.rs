//! Turning the lines of each section into a level's content.

use std::sync::Arc;

use mapwright_source::{Diagnostic, Encoding, Error, Severity, Source};

use super::Level;
use crate::codes;
use mapwright_source::__support::{Findings, span_of};

use super::layout::{Layout, Span};
use super::section::Section;
use super::syntax::whole;
use crate::grid::Grid;

use crate::level::hazard::Hazard;
use crate::level::objective::Objective;
use crate::level::section::Text;
use crate::level::tile::Tile;
use crate::level::unit::Unit;
use crate::limits::Limits;

/// More faulty records than this would only bury the first.
const MOST_ERRORS: usize = 20;

pub(super) fn read(source: Source, limits: &Limits) -> Result<Level, Error> {
    limits.admit(&source)?;
    let mut layout = Layout::split(source)?;
    let mut level = Level::solid(0, 0);
    level.info = info(&layout)?;
    let rows = side(&level, &layout, "rowcount", limits)?;
    let cols = side(&level, &layout, "colcount", limits)?;
    grids(&mut level, &layout, rows, cols)?;
    records(&mut level, &mut layout)?;

    let join =
        |spans: &[Span]| spans.iter().map(|span| layout.text(span)).collect::<Vec<_>>().join("\n");
    level.texts = Text::ALL.map(|text| join(layout.records(text.section())));
    level.other_sections = layout
        .others
        .iter()
        .map(|block| (layout.name(block).into(), join(&block.records)))
        .collect();
    level.encoding = layout.source.encoding();
    level.warnings =
        layout.untidiness.iter().cloned().chain(encoding_risk(&layout.source)).collect();
    level.layout = Some(Arc::new(layout));
    Ok(level)
}

fn info(layout: &Layout) -> Result<Vec<(String, String)>, Error> {
    let entry = |span: &Span| match layout.text(span).split_once(':') {
        Some((key, value)) => Ok((key.into(), value.into())),
        None => Err(layout.source.error(span.clone(), codes::INFO, "expected `key:value`").into()),
    };
    layout.required(Section::Info)?.records.iter().map(entry).collect()
}

fn side(level: &Level, layout: &Layout, key: &str, limits: &Limits) -> Result<i32, Error> {
    let block = layout.required(Section::Info)?;
    let Some(index) = level.info_index(key) else {
        return Err(layout
            .source
            .error(block.head.clone(), codes::INFO, format!("info has no {key}"))
            .into());
    };
    let problem = |code, message| layout.source.error(block.records[index].clone(), code, message);
    match whole(level.info[index].1.trim()) {
        Some(side) if side > limits.max_side => {
            let message = format!("{key} is over the limit of {}", limits.max_side);
            Err(problem(codes::LIMIT, message).with_limit("Limits::max_side").into())
        }
        Some(side @ 3..) => Ok(side as i32),
        _ => Err(problem(codes::INFO, format!("{key} must be a whole number, 3 or more")).into()),
    }
}

fn grids(level: &mut Level, layout: &Layout, rows: i32, cols: i32) -> Result<(), Error> {
    let block = layout.required(Section::Tiles)?;
    let tile = |text: &str| Some(Tile::from_id(whole(text)?.try_into().ok()?));
    level.tiles = grid(layout, &block.head, &block.records, (rows, cols), "a tile id", tile)?;

    let block = layout.required(Section::Height)?;
    let height = |text: &str| match text.strip_prefix('-') {
        Some(depth) => whole(depth).map(|depth| -(depth as i32)),
        None => whole(text).map(|height| height as i32),
    };
    let corners = (rows + 1, cols + 1);
    level.heights = grid(layout, &block.head, &block.records, corners, "a whole number", height)?;

    let block = layout.required(Section::Resources)?;
    let is_title = |span: &Span| layout.text(span).ends_with(':');
    let mut parts = block.records.chunk_by(|_, next| !is_title(next));
    let (mut crystals, mut ore) = (None, None);
    let misplaced = |span: &Span| {
        let message = "resources holds `crystals:` and `ore:` once each, with a grid under each";
        Error::from(layout.source.error(span.clone(), codes::GRID, message))
    };
    while let Some([title, lines @ ..]) = parts.next() {
        let slot = match layout.text(title) {
            "crystals:" if crystals.is_none() => &mut crystals,
            "ore:" if ore.is_none() => &mut ore,
            _ => return Err(misplaced(title)),
        };
        *slot = Some(grid(layout, title, lines, (rows, cols), "a count", whole)?);
    }
    (level.crystals, level.ore) = crystals.zip(ore).ok_or_else(|| misplaced(&block.head))?;
    Ok(())
}

fn grid<T>(
    layout: &Layout,
    head: &Span,
    lines: &[Span],
    (rows, cols): (i32, i32),
    expected: &str,
    value: impl Fn(&str) -> Option<T>,
) -> Result<Grid<T>, Error> {
    let fault = |span: Span, message| Err(layout.source.error(span, codes::GRID, message).into());
    if lines.len() != rows as usize {
        return fault(head.clone(), format!("this grid has {} rows, not {rows}", lines.len()));
    }
    let mut cells = Vec::new();
    for span in lines {
        let Some(line) = layout.text(span).strip_suffix(',') else {
            return fault(span.end - 1..span.end, "every value needs a comma after it".into());
        };
        let found = line.bytes().filter(|&byte| byte == b',').count() + 1;
        if found != cols as usize {
            return fault(span.clone(), format!("this row has {found} values, not {cols}"));
        }
        for text in line.split(',') {
            match value(text) {
                Some(value) => cells.push(value),
                None => {
                    return fault(
                        span_of(layout.source.text(), text),
                        format!("expected {expected}"),
                    );
                }
            }
        }
    }
    Ok(Grid { rows, cols, cells })
}

fn records(level: &mut Level, layout: &mut Layout) -> Result<(), Error> {
    let mut faults = Findings::new(MOST_ERRORS);
    let mut fault = |span: &Span, code, message: &str| {
        faults.add_with(Severity::Error, code, || layout.source.error(span.clone(), code, message));
    };
    for span in layout.records(Section::Objectives) {
        match Objective::parse(layout.text(span)) {
            Some(objective) => level.objectives.push(objective),
            None => {
                fault(span, codes::OBJECTIVE, "expected an objective, such as `resources: 50,0,0`")
            }
        }
    }
    for (section, lines, form) in [
        (Section::Landslides, &mut level.landslides, "expected `SECONDS:COL,ROW/COL,ROW/`"),
        (Section::Erosion, &mut level.erosion, "expected `SECONDS/DELAY:COL,ROW/COL,ROW/`"),
    ] {
        for span in layout.records(section) {
            match Hazard::parse(layout.text(span), section == Section::Erosion) {
                Some(hazard) => lines.push(hazard),
                None => fault(span, codes::HAZARD, form),
            }
        }
    }
    for section in Section::UNITS {
        let code = if section == Section::Buildings { codes::BUILDING } else { codes::ENTITY };
        let opens = |span: &Span| Unit::opens_record(section, layout.text(span));
        let mut first_lines = Vec::new();
        for record in layout.records(section).chunk_by(|_, next| !opens(next)) {
            let lines: Vec<&str> = record.iter().map(|span| layout.text(span)).collect();
            match Unit::parse(section, &lines) {
                Ok(unit) => level.units.push(unit),
                Err(cause) => fault(&record[0], code, &cause.to_string()),
            }
            first_lines.push(record[0].clone());
        }
        if let Some(block) = &mut layout.blocks[section as usize] {
            block.records = first_lines;
        }
    }
    faults.finish().map(drop)
}

/// The game reads a file with no byte order mark in the player's own Windows code page.
fn encoding_risk(source: &Source) -> Option<Diagnostic> {
    let (span, message) = match source.encoding() {
        Encoding::UTF_8_BOM | Encoding::UTF_16_LE | Encoding::UTF_16_BE => return None,
        Encoding::UTF_8 | Encoding::WINDOWS_1252 => {
            let (at, letter) = source.text().char_indices().find(|found| !found.1.is_ascii())?;
            (
                at..at + letter.len_utf8(),
                "without a byte order mark, the game may garble this letter",
            )
        }
        _ => (0..0, "the game cannot read UTF-16 that has no byte order mark"),
    };
    let risk = source.warning(span, codes::ENCODING, message);
    Some(risk.with_help("save the level as UTF-8 with a byte order mark"))
}
