//! What to tell the user about a theme and a map together.

use mapwright_source::Diagnostic;

use super::survey::Survey;
use crate::codes;
use crate::limits::MOST_SITES;
use crate::map::Map;
use crate::themed::LeftAlone;

pub(super) fn of_run(map: &Map, survey: &Survey<'_>) -> Vec<Diagnostic> {
    [
        planes_left_out(map, survey),
        nothing_changed(survey),
        pretenders_at_risk(survey),
        too_many_sites(survey),
    ]
    .into_iter()
    .flatten()
    .map(|warning| warning.with_file(map.opened_plane().path()))
    .collect()
}

fn planes_left_out(map: &Map, survey: &Survey<'_>) -> Option<Diagnostic> {
    (survey.area.planes.len() < map.planes().len()).then(|| {
        let message = format!("the other planes are left out, since {} has none", survey.version);
        Diagnostic::warning(codes::PLANES_LEFT_OUT, message)
            .with_help("if this map is for Dominions 6, set the game version")
    })
}

fn nothing_changed(survey: &Survey<'_>) -> Option<Diagnostic> {
    if survey.provinces.iter().any(|province| !province.is_empty()) {
        return None;
    }
    let any =
        |reason| survey.provinces.iter().any(|province| province.left_alone() == Some(reason));
    let help = if any(LeftAlone::Scripted) {
        "if the map is themed already, start from the original, or include scripted provinces"
    } else if any(LeftAlone::NothingDrawn) {
        "the theme drew nothing for the provinces that are open"
    } else {
        "every province is spared"
    };
    Some(Diagnostic::warning(codes::NOTHING_CHANGED, "no province was changed").with_help(help))
}

fn pretenders_at_risk(survey: &Survey<'_>) -> Option<Diagnostic> {
    let clears = survey.provinces.iter().any(|province| province.clear && !province.is_empty());
    (clears && survey.starts.is_empty()).then(|| {
        let message = "the map has no known start, and `#land` kills any pretender that the game \
                       puts in a themed province";
        Diagnostic::warning(codes::NO_START, message)
            .with_help("add `#UseSetland` to the theme, or `#start` commands to the map")
    })
}

fn too_many_sites(survey: &Survey<'_>) -> Option<Diagnostic> {
    let own = survey.area.tally(|plane| plane.facts.sites.clone());
    let mut crowded = survey.provinces.iter().zip(own).filter_map(|(province, own)| {
        let added = province.known_sites.len() + province.unknown_sites.len();
        (added > 0 && added + own > MOST_SITES).then_some((province.number(), added + own))
    });
    let (number, sites) = crowded.next()?;
    let others = match crowded.count() {
        0 => String::new(),
        more => format!(" (too many in {more} more)"),
    };
    let message = format!(
        "province {number} has {sites} sites{others}, but the game holds at most {MOST_SITES}"
    );
    Some(Diagnostic::warning(codes::TOO_MANY_SITES, message))
}
