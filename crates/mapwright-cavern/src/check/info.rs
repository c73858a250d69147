//! The `info` section, and the sections of text.

use std::collections::HashSet;

use mapwright_source::Diagnostic;

use super::findings::{Findings, Place};
use crate::codes;
use crate::level::Level;
use crate::level::catalog::Biome;
use crate::level::section::Section;
use crate::level::section::Text;
use crate::level::syntax::{Transform, pairs, unsigned, whole};

/// A test of a value, and what it expects.
type Form = (fn(&str) -> bool, &'static str);

const ANY: Form = (|_| true, "");
const WHOLE: Form = (|value| whole(value).is_some(), "a whole number");
const NUMBER: Form = (|value| unsigned(value).is_some(), "a number");

const KEYS: [(&str, Form); 19] = [
    ("rowcount", WHOLE),
    ("colcount", WHOLE),
    ("biome", (|value| Biome::from_name(value).is_some(), "rock, ice or lava")),
    ("camerapos", (|value| Transform::parse(value).is_some(), "a transform")),
    ("opencaves", (|value| pairs(value).is_some(), "`row,col/` for each cave")),
    ("oxygen", (is_air, "`initial/maximum`, with some air but no more than the maximum")),
    ("levelname", ANY),
    ("creator", ANY),
    ("version", (is_build, "a build of the game, such as 2023-08-14-1")),
    ("initialcrystals", WHOLE),
    ("initialore", WHOLE),
    ("spiderrate", NUMBER),
    ("spidermin", WHOLE),
    ("spidermax", WHOLE),
    ("erosioninitialwaittime", NUMBER),
    ("erosionscale", NUMBER),
    ("cameraangle", ANY),
    ("camerazoom", ANY),
    ("spiderchance", ANY),
];

fn is_air(value: &str) -> bool {
    let amounts = value.split_once('/').and_then(|(now, most)| unsigned(now).zip(unsigned(most)));
    amounts.is_some_and(|(now, most)| 0.0 < now && now <= most)
}

fn is_build(value: &str) -> bool {
    let digits: Option<Vec<usize>> =
        value.split('-').map(|part| whole(part).map(|_| part.len())).collect();
    matches!(digits.as_deref(), Some([4, 2, 2] | [4, 2, 2, _]))
}

pub(super) fn check(level: &Level, findings: &mut Findings) {
    keys(level, findings);
    if level.rows() != level.cols() {
        let message = format!("a map must be square, not {} by {}", level.rows(), level.cols());
        findings.error(codes::NOT_SQUARE, Place::info(level, "colcount"), &message);
    }
    if level.info("biome").is_none() {
        findings.error(codes::INFO, Place::Section(Section::Info), "info has no biome");
    }
    if let Some(camera) = level.info("camerapos").and_then(Transform::parse)
        && !level.tiles.contains(camera.tile())
    {
        let message = format!("the camera looks at {}, which is off the map", camera.tile());
        findings.error(codes::RANGE, Place::info(level, "camerapos"), &message);
    }
    for (index, (name, _)) in level.other_sections.iter().enumerate() {
        if !matches!(name.to_ascii_lowercase().as_str(), "monsters" | "monsterfrequency") {
            let problem =
                Diagnostic::warning(codes::SECTION, format!("the game has no section {name}"));
            let known = Section::NAMED.map(|(_, name)| name);
            findings.add_misspelt(Place::OtherSection(index), problem, name, &known);
        }
    }
    braces(level, findings);
}

fn keys(level: &Level, findings: &mut Findings) {
    let mut seen = HashSet::new();
    for (index, (key, value)) in level.info.iter().enumerate() {
        let place = Place::Record(Section::Info, index);
        match KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)) {
            None => {
                let problem =
                    Diagnostic::warning(codes::INFO, format!("the game has no key `{key}`"));
                findings.add_misspelt(place, problem, key, &KEYS.map(|(name, _)| name));
            }
            Some((name, _)) if !seen.insert(name) => {
                findings.warning(codes::INFO, place, &format!("{name} is given twice"));
            }
            Some((name, (fits, expected))) if !fits(value) => {
                findings.error(codes::INFO, place, &format!("{name} must be {expected}"));
            }
            Some((name, _)) if name != key => {
                findings.warning(
                    codes::LEGACY,
                    place,
                    &format!("the game now writes this key as {name}"),
                );
            }
            Some(_) => {}
        }
    }
}

fn braces(level: &Level, findings: &mut Findings) {
    let mut scan = |section, index, line: &str| {
        if let Some(at) = line.find(['{', '}']) {
            let place = Place::Within(section, index, at..at + 1);
            findings.error(
                codes::BRACE,
                place,
                "a curly brace inside a section can stop the level loading",
            );
        }
    };
    // A search for one letter is many times faster than one for either.
    let has_brace = |text: &str| text.contains('{') || text.contains('}');
    for text in Text::ALL.into_iter().filter(|&text| has_brace(level.text(text))) {
        for (index, line) in level.text(text).split('\n').enumerate() {
            scan(text.section(), index, line);
        }
    }
    for (index, (key, value)) in level.info.iter().enumerate() {
        scan(Section::Info, index, &format!("{key}:{value}"));
    }
    for (index, objective) in level.objectives.iter().enumerate() {
        scan(Section::Objectives, index, &objective.to_string());
    }
}
