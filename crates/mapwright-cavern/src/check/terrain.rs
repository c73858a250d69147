//! Tiles, open caves, collapse, heights and hazards.

use std::collections::HashSet;

use mapwright_source::Diagnostic;

use super::findings::{Findings, Place};
use crate::codes;
use crate::dig::{open_floor, stands};
use crate::grid::Grid;
use crate::grid::Pos;
use crate::level::Level;
use crate::level::hazard::Hazard;
use crate::level::section::Section;
use crate::level::syntax::pairs;
use crate::level::tile::Class;
use crate::level::tile::{Material, Tile};

// The game documents no limits. These lie above all that its own levels use, though not above those
// of its players, so they only warn.
const MOST_HEIGHT: u32 = 6000;
const MOST_GROUND_SLOPE: u32 = 300;
const MOST_FOUNDATION_SLOPE: u32 = 100;

/// Returns the floor that is visible at the start.
pub(super) fn check(level: &Level, findings: &mut Findings) -> Grid<bool> {
    ids(level, findings);
    let visible = open_caves(level, findings);
    collapse(level, &visible, findings);
    heights(level, findings);
    slopes(level, findings);
    hazards(level, Section::Landslides, &level.landslides, findings);
    hazards(level, Section::Erosion, &level.erosion, findings);
    visible
}

fn ids(level: &Level, findings: &mut Findings) {
    let mut reported = HashSet::new();
    for (at, tile) in level.tiles() {
        let (id, material) = (tile.id(), tile.material());
        if material == Material::Unknown && reported.insert(id) {
            let message = format!("the game has no tile id {id}, which first stands at {at}");
            findings.error(codes::TILE_ID, Place::tile(at), &message);
        } else if material == Material::Decoration && reported.insert(id) {
            let message = format!("tile id {id}, first at {at}, is decorative or experimental");
            findings.warning(codes::ODD_TILE, Place::tile(at), &message);
        }
        if material != Material::SolidRock && !level.tiles.is_interior(at) {
            let message = format!("tile {at} is on the border, so it should be solid rock (38)");
            findings.warning(codes::BORDER, Place::tile(at), &message);
        }
    }
}

fn open_caves(level: &Level, findings: &mut Findings) -> Grid<bool> {
    let unmarked = level.tiles.map(|tile| tile.is_floor() && !tile.is_hidden());
    let place = Place::info(level, "opencaves");
    let Some(mut flags) = level.info("opencaves").and_then(pairs) else {
        if level.info("opencaves").is_none() {
            findings.warning(
                codes::LEGACY,
                place,
                "without opencaves the game guesses what is open",
            );
        }
        return unmarked;
    };
    flags.retain(|&at| {
        match level.tile(at) {
            Some(tile) if tile.is_floor() => return true,
            Some(_) => findings.warning(
                codes::OPEN_CAVE,
                place.clone(),
                &format!("the open-cave flag at {at} is on a wall"),
            ),
            None => findings.error(
                codes::RANGE,
                place.clone(),
                &format!("the open-cave flag at {at} is off the map"),
            ),
        }
        false
    });
    let visible = open_floor(&level.tiles, flags);
    if visible != unmarked {
        for (open, fault) in [
            (true, "in an open cave, yet marked hidden by 100 added to the id"),
            (false, "in no cave of opencaves, yet not marked hidden by 100 added to the id"),
        ] {
            let mut wrong =
                visible.positions().filter(|&at| visible[at] == open && unmarked[at] != open);
            if let Some(first) = wrong.next() {
                let message = format!("tile {first}{} is {fault}", and_more(wrong.count()));
                findings.warning(codes::OPEN_CAVE, Place::tile(first), &message);
            }
        }
    }
    visible
}

fn and_more(others: usize) -> String {
    if others == 0 { String::new() } else { format!(" (like {others} more)") }
}

fn collapse(level: &Level, visible: &Grid<bool>, findings: &mut Findings) {
    let mut exposed = visible.like(false);
    for at in visible.marked().into_iter().flat_map(Pos::around) {
        let can_fall = |tile: Tile| !tile.is_floor() && tile.class() != Class::Cliff;
        if level.tile(at).is_some_and(can_fall) && exposed.mark(at) && !stands(at, visible) {
            let problem = Diagnostic::error(
                codes::COLLAPSE,
                format!("the wall at {at} falls as the level starts"),
            );
            let help = "a wall stands only as part of a 2x2 block of wall or hidden floor";
            findings.add(Place::tile(at), problem.with_help(help));
        }
    }
}

fn heights(level: &Level, findings: &mut Findings) {
    for at in level.heights.positions() {
        let (height, place) = (level.heights[at], Place::Cell(Section::Height, at));
        if height != 0 && !level.heights.is_interior(at) {
            findings.warning(
                codes::HEIGHT,
                place,
                &format!("corner {at} is on the border, so it should be 0"),
            );
        } else if height.unsigned_abs() > MOST_HEIGHT {
            findings.warning(
                codes::HEIGHT,
                place,
                &format!("corner {at} is more than {MOST_HEIGHT} from 0"),
            );
        }
    }
}

fn slopes(level: &Level, findings: &mut Findings) {
    let rules = [
        ("water or lava", 0),
        (codes::FOUNDATION, MOST_FOUNDATION_SLOPE),
        ("ground", MOST_GROUND_SLOPE),
    ];
    let mut steep = [const { Vec::new() }; 3];
    for (at, tile) in level.tiles() {
        let rule = match tile.class() {
            Class::Water | Class::Lava => 0,
            Class::Ground if tile.material() == Material::Foundation => 1,
            // A drilled wall becomes ground.
            Class::Ground | Class::Soft | Class::Hard => 2,
            Class::Solid | Class::Cliff => continue,
        };
        if level.slope(at) > rules[rule].1 {
            steep[rule].push(at);
        }
    }
    for ((what, most), tiles) in rules.into_iter().zip(steep) {
        let Some(&worst) = tiles.iter().max_by_key(|&&at| level.slope(at)) else { continue };
        let (rise, more) = (level.slope(worst), and_more(tiles.len() - 1));
        let message =
            format!("the {what} at {worst}{more} is too steep: it rises {rise}, over {most}");
        let place = Place::Cell(Section::Height, worst);
        findings.warning(
            if most == 0 { codes::FLUID_SLOPE } else { codes::SLOPE },
            place,
            &message,
        );
    }
}

fn hazards(level: &Level, section: Section, lines: &[Hazard], findings: &mut Findings) {
    let erosion = section == Section::Erosion;
    let acts = |class: Class| {
        if erosion { !matches!(class, Class::Water | Class::Cliff) } else { class.is_drillable() }
    };
    let mut listed = level.tiles.like(false);
    let mut timings = HashSet::new();
    let mut total = 0;
    let mut idle = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let place = || Place::Record(section, index);
        if !timings.insert((line.interval.to_bits(), line.delay.map(f64::to_bits))) {
            findings.warning(
                codes::HAZARD,
                place(),
                "an earlier line has this timing, so the game ignores this one",
            );
        }
        if erosion && line.delay.is_none() {
            findings.warning(
                codes::LEGACY,
                place(),
                "the game now writes erosion as `SECONDS/DELAY:`",
            );
        }
        for &at in &line.tiles {
            total += 1;
            if !listed.contains(at) {
                findings.error(codes::RANGE, place(), &format!("tile {at} is off the map"));
            } else if !listed.mark(at) {
                findings.warning(codes::HAZARD, place(), &format!("tile {at} is listed twice"));
            } else if !acts(level.tiles[at].class()) {
                idle.push((index, at));
            }
        }
    }
    if let Some(&(index, at)) = idle.first() {
        let verb = if erosion { "erode" } else { "slide" };
        let message = format!("tile {at}{} can never {verb}", and_more(idle.len() - 1));
        let code = if idle.len() * 4 > total { codes::HAZARD } else { codes::IDLE_HAZARD };
        let problem = Diagnostic::warning(code, message);
        let help = "this section writes each tile with the column first";
        findings.add(Place::Record(section, index), problem.with_help(help));
    }
}
