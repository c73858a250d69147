//! What to tell the user about a theme and a map together.

use mapwright_source::Diagnostic;

use super::options::Options;
use super::survey::Survey;
use crate::codes;
use crate::limits::MOST_SITES;
use crate::map::Map;
use crate::special::MagicPath;
use crate::terrain::{GameVersion, Terrain};
use crate::theme::{Feature, Theme};
use crate::themed::LeftAlone;

pub(super) fn of_run(
    map: &Map,
    theme: &Theme,
    options: &Options,
    survey: &Survey<'_>,
) -> Vec<Diagnostic> {
    [
        doubtful_version(map, options),
        planes_left_out(map, survey),
        nothing_changed(survey),
        no_start(theme, survey),
        changed_start(survey),
        glamour_too_early(survey),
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

/// A map of Dominions 6 that is read as an earlier one has its starts themed.
fn doubtful_version(map: &Map, options: &Options) -> Option<Diagnostic> {
    let version = map.game_version();
    if options.game_version.is_some() || version >= GameVersion::Dominions6 {
        return None;
    }
    let facts = &map.opened_plane().facts;
    let marks_start = |&mask: &u64| Terrain::new(mask, GameVersion::Dominions6).is_good_start();
    let sign = match facts.sign_of_dominions_6() {
        Some(sign) => format!("{sign} that only Dominions 6 knows"),
        // In Dominions 5 this bit is a bad place for a throne, so it decides nothing.
        None if facts.stated_version().is_none() && facts.terrain.iter().any(marks_start) => {
            "a terrain bit that marks a start in Dominions 6".to_owned()
        }
        None => return None,
    };
    let message = format!("the map is read as {version}, but has {sign}");
    Some(
        Diagnostic::warning(codes::DOUBTFUL_VERSION, message)
            .with_help("set the game version, so that the right provinces are spared as starts"),
    )
}

fn no_start(theme: &Theme, survey: &Survey<'_>) -> Option<Diagnostic> {
    if !survey.starts.is_empty() {
        return None;
    }
    let themed = || survey.provinces.iter().filter(|province| !province.is_empty());
    let asks_distance = theme.asks_about(Feature::StartDistance);
    if themed().next().is_none() && !asks_distance {
        return None;
    }
    let mut message =
        "the map has no known start, so any themed province may become a capital".to_owned();
    let mut help = "add `#start` commands to the map".to_owned();
    if themed().any(|province| province.clear) {
        message += "; `#land` kills the pretender there";
        help += ", or `#UseSetland` to the theme";
    }
    if themed().any(|province| province.fort.is_some()) {
        message += "; `#fort` replaces the nation's own";
    }
    if asks_distance {
        message += "; no rule with `StartDistance` applies";
    }
    Some(Diagnostic::warning(codes::NO_START, message).with_help(help))
}

/// Starts are themed only if the user asks for it, but these commands take away what a nation has.
fn changed_start(survey: &Survey<'_>) -> Option<Diagnostic> {
    survey.starts.iter().find_map(|&index| {
        let start = &survey.provinces[index];
        let (_, lost) = [
            (start.owner.is_some(), "owner"),
            (start.fort.is_some(), "fort"),
            (start.remove_sites, "sites"),
            (start.population.is_some(), "population"),
        ]
        .into_iter()
        .find(|&(is_replaced, _)| is_replaced)?;
        let message = format!(
            "province {} is a start, and the theme replaces the capital's {lost}",
            start.number()
        );
        Some(
            Diagnostic::warning(codes::START_CHANGED, message)
                .with_help("leave starts out, or keep the rule from them with `StartDistance`"),
        )
    })
}

fn glamour_too_early(survey: &Survey<'_>) -> Option<Diagnostic> {
    let mut commanders = survey.provinces.iter().flat_map(|province| &province.commanders);
    let is_too_early = survey.version < GameVersion::Dominions6
        && commanders.any(|commander| commander.magic.contains_key(&MagicPath::Glamour));
    is_too_early.then(|| {
        let message = format!("a commander gets glamour magic, which {} lacks", survey.version);
        Diagnostic::warning(codes::WRONG_GAME, message)
            .with_help("add `_GameVersion(6)` to the rules of `MagicGlamour`")
    })
}

fn too_many_sites(survey: &Survey<'_>) -> Option<Diagnostic> {
    let own = survey.area.tally(|plane| plane.facts.sites.clone());
    let mut crowded = survey.provinces.iter().zip(own).filter_map(|(province, own)| {
        let own = if province.remove_sites { 0 } else { own };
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
