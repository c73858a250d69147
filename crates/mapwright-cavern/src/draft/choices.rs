//! The settings that depend on one another: choosing them, and refusing those that conflict.

use mapwright_source::Error;

use crate::codes;

use crate::about::{About, Fluid, Need};
use crate::dice::Dice;
use crate::level::catalog::Biome;
use crate::settings::table::Settings;
use crate::settings::value::Names;

/// The room that a map of an exact size leaves on each side, for caves to bulge into.
pub(crate) const RIM: i32 = 5;
const TILES_PER_CAVE: u32 = 175;
/// With less than this to each, the square cannot be sliced into enough baseplates.
const LEAST_TILES_PER_CAVE: u32 = 80;

/// How many plans a fluid takes, and in how many lakes.
#[derive(Clone, Copy)]
pub(crate) struct Lakes {
    pub plans: u32,
    pub count: u32,
}

pub(super) fn impossible<T>(message: String) -> Result<T, Error> {
    Err(Error::new(codes::IMPOSSIBLE_SETTINGS, message))
}

pub(super) fn lists(names: &Option<Names>, name: &str) -> bool {
    names.as_ref().is_some_and(|names| names.0.iter().any(|listed| listed == name))
}

/// Whether a set piece may bring its own water or lava: the user has not asked for none.
pub(super) fn permits_fluid(given: &Settings, about: &About, biome: Biome) -> bool {
    match about.fluids[biome as usize] {
        Some(Fluid::Water) => given.water_plans != Some(0),
        Some(Fluid::Lava) => given.lava_plans != Some(0),
        None => true,
    }
}

pub(super) fn forced<'a>(given: &Settings, abouts: &'a [About]) -> Result<Vec<&'a About>, Error> {
    let forced: Vec<&About> =
        abouts.iter().filter(|about| lists(&given.force, about.name)).collect();
    for about in &forced {
        if lists(&given.ban, about.name) {
            return impossible(format!("`force` and `ban` both name {}", about.name));
        } else if let Some(other) = forced.iter().find(|other| other.clashes_with(about)) {
            return impossible(format!(
                "`force` names {} and {}, which cannot share a level",
                about.name, other.name
            ));
        }
    }
    Ok(forced)
}

pub(super) fn biome(given: &Settings, forced: &[&About], dice: &mut Dice) -> Result<Biome, Error> {
    let mut biomes = given.biome.map_or(Biome::ALL.to_vec(), |biome| vec![biome]);
    for about in forced {
        let lacks = |wanted: &str| {
            impossible(format!("`force` names {}, which needs {wanted}", about.name))
        };
        biomes.retain(|biome| about.biomes.contains(biome));
        if biomes.is_empty() {
            let names: Vec<&str> = about.biomes.iter().map(|biome| biome.name()).collect();
            return lacks(&format!("`biome` to be {}", names.join(" or ")));
        }
        biomes.retain(|&biome| permits_fluid(given, about, biome));
        if biomes.is_empty() {
            return lacks("a fluid that `water_plans` or `lava_plans` rules out");
        }
    }
    Ok(dice.pick(&biomes).unwrap_or(Biome::Rock))
}

/// The rectangle that is sliced into baseplates, and how many of those become caves.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub(crate) rows: i32,
    pub(crate) cols: i32,
    pub(crate) caves: u32,
    /// Whether the map is to be exactly this and a [`RIM`] around it.
    pub(crate) is_framed: bool,
}

pub(super) fn area(given: &Settings, dice: &mut Dice) -> Result<Area, Error> {
    let rolled = dice.whole(50, 68);
    let to_hold = given.caves.map(|caves| (caves * TILES_PER_CAVE).isqrt().clamp(32, 400));
    let size = given.size.or(to_hold).unwrap_or(rolled);
    let [rows, cols] =
        [given.height, given.width].map(|side| side.map_or(size, |side| side - 2 * RIM as u32));
    let is_framed = given.width.or(given.height).is_some();
    let caves = given.caves.unwrap_or((rows * cols / TILES_PER_CAVE).max(3));
    let most = rows * cols / LEAST_TILES_PER_CAVE;
    if caves > most {
        let room = if is_framed {
            "this `width` and `height` hold".into()
        } else {
            format!("a `size` of {size} holds")
        };
        return impossible(format!("`caves` is {caves}, but {room} at most {most}"));
    }
    Ok(Area { rows: rows as i32, cols: cols as i32, caves, is_framed })
}

pub(super) fn landslide_interval(
    given: &Settings,
    usual_fastest: u32,
) -> Result<(u32, u32), Error> {
    let fastest = given
        .fastest_landslide
        .unwrap_or(usual_fastest.min(given.slowest_landslide.unwrap_or(u32::MAX)));
    let slowest = given.slowest_landslide.unwrap_or(fastest.max(150));
    if fastest > slowest {
        return impossible(format!(
            "`fastest_landslide` is {fastest}, above the `slowest_landslide` of {slowest}"
        ));
    }
    Ok((fastest, slowest))
}

pub(super) fn lakes(
    given: &Settings,
    forced: &[&About],
    biome: Biome,
    caves: u32,
    dice: &mut Dice,
) -> (Lakes, Lakes) {
    let mut lakes = |plans: Option<u32>, count: Option<u32>, (least, most): (f64, f64)| {
        let share = dice.real(least, most).max(0.0);
        let each = dice.real(3.0, 6.0);
        let plans = plans.unwrap_or((share * f64::from(caves)) as u32);
        Lakes { plans, count: count.unwrap_or((f64::from(plans) / each) as u32).max(1) }
    };
    // The plans that each fluid takes, as a share of the caves. Below 0 means none.
    let (water, lava) = match biome {
        Biome::Rock => ((0.0, 0.5), (-0.03, 0.32)),
        Biome::Ice => ((0.15, 0.9), (0.0, 0.0)),
        Biome::Lava => ((-0.3, 0.25), (0.25, 0.75)),
    };
    let flooded = forced.iter().any(|about| about.needs.contains(&Need::Lakes));
    let (water, lava) = match biome {
        Biome::Lava if flooded => (water, (0.5, lava.1)),
        _ if flooded => ((0.5, water.1), lava),
        _ => (water, lava),
    };
    let water = lakes(given.water_plans, given.water_lakes, water);
    let lava = lakes(given.lava_plans, given.lava_lakes, lava);
    (water, lava)
}
