//! Holding the objectives against the playthrough.

use std::collections::{HashMap, HashSet};

use mapwright_source::__support::past_limit;

use super::findings::{Findings, Place};
use super::play::Playthrough;
use super::script::Test;
use crate::codes;
use crate::level::section::Section;

use crate::grid::Pos;
use crate::level::catalog::Building;
use crate::level::objective::Objective;
use crate::level::section::Text;
use crate::level::unit::Unit;
use crate::limits::Limits;

/// An objective, with its target looked up.
#[derive(Clone, Copy)]
enum Aim {
    Collect([u32; 3]),
    Build(Building, u32),
    See(Pos),
    Make(Test),
}

/// Whether a level can be won, as far as the checker's playthrough can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The playthrough won.
    Winnable,
    /// Even a perfect player is stuck.
    Unwinnable,
    /// The playthrough was stuck where the editor's blocks might open the way, or ran past its
    /// limit.
    Undecided,
}

/// `can be won`, `cannot be won` or `may be winnable`.
impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Winnable => "can be won",
            Self::Unwinnable => "cannot be won",
            Self::Undecided => "may be winnable",
        })
    }
}

/// Plays the level.
pub(super) fn judge(play: &mut Playthrough, limits: &Limits, findings: &mut Findings) -> Verdict {
    let level = play.level;
    let aims = aims(play, findings);
    let whole = Place::Section(Section::Objectives);
    if !aims.is_empty() && aims.iter().all(|&(_, aim)| is_met_at_once(play, aim)) {
        findings.warning(
            codes::OBJECTIVE,
            whole.clone(),
            "every objective is met as the level starts",
        );
    }
    let mut obstacles = Vec::new();
    if play.sources().next().is_none() {
        let message = "no open cave has a miner, or a Tool Store to teleport one";
        obstacles.push((codes::WIN_START, Place::info(level, "opencaves"), message.into()));
    } else if play.play(limits.max_play_steps) {
        obstacles = shortfalls(play, &aims, findings);
    } else {
        let message = format!("the playthrough takes over {} steps", limits.max_play_steps);
        let problem = past_limit("Limits::max_play_steps", message);
        findings.add(Place::Section(Section::Script), problem);
        return Verdict::Undecided;
    }
    if level.objectives.is_empty() && !play.won {
        findings.error(codes::OBJECTIVE, whole, "there is no objective, and the script never wins");
    }
    let has_end = play.won || !aims.is_empty() && aims.len() == level.objectives.len();
    let won = has_end && obstacles.is_empty();
    let blocks_dig =
        ["/EventDrill", "/EventPlace"].iter().any(|block| level.text(Text::Blocks).contains(block));
    for (code, place, message) in obstacles {
        if blocks_dig {
            findings.warning(
                codes::BLOCKS,
                place,
                &format!("{message}, unless the editor's blocks open the way"),
            );
        } else {
            findings.error(code, place, &message);
        }
    }
    match (won, blocks_dig && has_end) {
        (true, _) => Verdict::Winnable,
        (false, true) => Verdict::Undecided,
        (false, false) => Verdict::Unwinnable,
    }
}

fn aims(play: &Playthrough, findings: &mut Findings) -> Vec<(Place, Aim)> {
    let level = play.level;
    let miners =
        level.units_in(Section::Miners).iter().filter_map(|miner| Some((miner.id()?, miner.pos())));
    let miners: HashMap<u32, Pos> = miners.collect();
    let built_on: HashSet<Pos> =
        level.units_in(Section::Buildings).iter().flat_map(Unit::footprint).collect();

    let mut aims = Vec::new();
    let mut collects = false;
    for (index, objective) in level.objectives.iter().enumerate() {
        let place = Place::Record(Section::Objectives, index);
        let aim = match *objective {
            Objective::Resources { .. } if std::mem::replace(&mut collects, true) => {
                Err("a level can have only one resources objective".into())
            }
            Objective::Resources { crystals, ore, studs } => {
                Ok(Aim::Collect([crystals, ore, studs]))
            }
            Objective::Build { building, count } => Ok(Aim::Build(building, count)),
            Objective::FindBuilding(at) if !built_on.contains(&at) => {
                Err(format!("there is no building at {at}"))
            }
            Objective::Discover { at, .. } | Objective::FindBuilding(at) => Ok(Aim::See(at)),
            Objective::FindMiner(id) => {
                miners.get(&id).map(|&at| Aim::See(at)).ok_or(format!("there is no miner {id}"))
            }
            // A condition that does not parse has been reported with the script.
            Objective::Variable { .. } => match play.script.conditions[index] {
                Some(test) => Ok(Aim::Make(test)),
                None => continue,
            },
        };
        match aim {
            Ok(Aim::See(at)) if !level.tiles.contains(at) => {
                findings.error(codes::RANGE, place, &format!("tile {at} is off the map"));
            }
            Ok(aim) => aims.push((place, aim)),
            Err(message) => findings.error(codes::OBJECTIVE, place, &message),
        }
    }
    aims
}

fn is_met_at_once(play: &Playthrough, aim: Aim) -> bool {
    match aim {
        Aim::Collect([crystals, ore, studs]) => {
            f64::from(crystals) <= play.budget.crystals
                && f64::from(ore) <= play.budget.ore
                && studs == 0
        }
        Aim::Build(..) => false,
        Aim::See(at) => play.dig.sees(at),
        Aim::Make(test) => !play.may_hold(test.negated()),
    }
}

/// All that stands between the player and a win. Lesser matters go straight to `findings`.
fn shortfalls(
    play: &Playthrough,
    aims: &[(Place, Aim)],
    findings: &mut Findings,
) -> Vec<(&'static str, Place, String)> {
    let Playthrough { level, budget, .. } = play;
    let mut found = Vec::new();
    let stock =
        || format!("with the {} crystals and {} ore within reach", budget.crystals, budget.ore);
    let needs_base = aims.iter().any(|(_, aim)| matches!(aim, Aim::Collect(_) | Aim::Build(..)));
    if !budget.has_store() && (needs_base || !budget.owns(Building::PowerStation)) {
        let message = "no Tool Store can be reached or built".into();
        found.push((codes::WIN_BASE, Place::Section(Section::Buildings), message));
    }
    if level.oxygen().is_some() && !budget.can_run(&[Building::SupportStation]) {
        let message = format!("air is limited, and no Support Station can run {}", stock());
        found.push((codes::WIN_AIR, Place::info(level, "oxygen"), message));
    }
    if play.won {
        return found;
    }
    for (place, aim) in aims {
        let mut short = |code, message| found.push((code, place.clone(), message));
        match *aim {
            Aim::Collect(wanted) => {
                let have = [
                    ("crystals", budget.crystals + play.ferried),
                    ("ore", budget.ore),
                    ("studs", play.studs()),
                ];
                for (need, (what, have)) in wanted.into_iter().map(f64::from).zip(have) {
                    if have < need {
                        short(
                            codes::WIN_RESOURCES,
                            format!("{need} {what} are wanted, but {have} are within reach"),
                        );
                    } else if what == "crystals" && budget.crystals < need {
                        let message = format!(
                            "only {} crystals are in reach until monsters carry more ashore",
                            budget.crystals
                        );
                        findings.warning(codes::FERRIED, place.clone(), &message);
                    }
                }
            }
            Aim::Build(building, count) if !budget.can_build(building, count) => {
                short(
                    codes::WIN_OBJECTIVE,
                    format!("{count} {building} cannot be built {}", stock()),
                );
            }
            Aim::See(at) if !play.dig.sees(at) => {
                short(codes::WIN_OBJECTIVE, format!("tile {at} is never discovered"))
            }
            Aim::Make(test) if !play.may_hold(test) => {
                short(
                    codes::WIN_OBJECTIVE,
                    format!("this condition never becomes true {}", stock()),
                );
            }
            _ => {}
        }
    }
    for (&at, &line) in play.arrows.iter().filter(|&(&at, _)| !play.dig.touches(at)) {
        let message = format!("the arrow points at {at}, which is out of reach");
        findings.warning(codes::ARROW, Place::Record(Section::Script, line), &message);
    }
    found
}
