//! Which provinces a theme may fill.

use mapwright_source::Error;

use super::options::Options;
use super::streams::{Purpose, random_for};
use crate::codes;
use crate::map::{Area, Borders, Map};
use crate::terrain::{GameVersion, Terrain, TerrainFlag};
use crate::theme::Theme;
use crate::themed::{LeftAlone, Province};

pub(super) struct Survey<'a> {
    pub version: GameVersion,
    pub area: Area<'a>,
    /// The provinces of the area, still empty.
    pub provinces: Vec<Province>,
    /// The indexes of the starts, ascending.
    pub starts: Vec<usize>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(map: &'a Map, theme: &Theme, options: &Options) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&options.share) {
            let message = format!("a share lies between 0 and 1, but is {}", options.share);
            return Err(Error::new(codes::BAD_OPTION, message));
        }
        let version = options.game_version.unwrap_or_else(|| map.game_version());
        let area = Area::new(map, version);
        let mut provinces = empty_provinces(&area, version);
        let starts = find_starts(&area, &provinces);
        locate_provinces(&mut provinces, &Borders::of(&area), &starts);

        let scripts = area.tally(|plane| plane.facts.scripted.clone());
        for (index, province) in provinces.iter_mut().enumerate() {
            let distance = province.start_distance;
            let is_start = distance == Some(0);
            let is_scripted = scripts[index] > 0;
            province.spared = if province.terrain().is_cave_wall() {
                Some(LeftAlone::CaveWall)
            } else if is_start && !options.include_starts {
                Some(LeftAlone::Start)
            } else if is_scripted && !options.include_scripted {
                Some(LeftAlone::Scripted)
            } else if distance.is_some_and(|steps| (1..=options.spare_rings).contains(&steps)) {
                Some(LeftAlone::NearStart)
            } else {
                None
            };
            // `#land` would kill the pretender, or whoever the map's author put there.
            let keeps_inhabitants = theme.uses_setland() || is_start || is_scripted;
            province.clear = province.spared.is_none() && !keeps_inhabitants;
        }
        keep_share(&mut provinces, options);
        Ok(Self { version, area, provinces, starts })
    }
}

fn empty_provinces(area: &Area<'_>, version: GameVersion) -> Vec<Province> {
    let no_starts = area.tally(|plane| plane.facts.no_starts.clone());
    let mut provinces = Vec::with_capacity(area.count);
    for plane in area.planes {
        for (number, &mask) in plane.provinces().zip(&plane.facts.terrain) {
            let terrain =
                Terrain::new(mask, version).with_nostart_command(no_starts[provinces.len()] > 0);
            provinces.push(Province::new(plane, number, terrain));
        }
    }
    provinces
}

/// The provinces that a command or their terrain makes a start.
fn find_starts(area: &Area<'_>, provinces: &[Province]) -> Vec<usize> {
    let commands =
        area.tally(|plane| plane.facts.starts.iter().map(|start| start.province).collect());
    let is_start =
        |&index: &usize| commands[index] > 0 || provinces[index].terrain().is_good_start();
    (0..area.count).filter(is_start).collect()
}

/// Works out how far each province is from a start, and whether it is a coast.
fn locate_provinces(provinces: &mut [Province], borders: &Borders, starts: &[usize]) {
    for reached in borders.walk(starts, u32::MAX) {
        provinces[reached.index].start_distance = Some(reached.steps);
    }
    let is_sea: Vec<_> =
        provinces.iter().map(|province| province.terrain().has(TerrainFlag::Sea)).collect();
    for (index, province) in provinces.iter_mut().enumerate() {
        province.is_coast = !is_sea[index] && borders.neighbours(index).any(|next| is_sea[next]);
    }
}

/// Spares all open provinces but those with the lowest lots.
fn keep_share(provinces: &mut [Province], options: &Options) {
    let mut open: Vec<_> =
        provinces.iter_mut().filter(|province| province.spared.is_none()).collect();
    let kept = (open.len() as f64 * options.share + 0.5) as usize;
    if kept >= open.len() {
        return;
    }
    let lot = |province: &Province| random_for(options.seed, Purpose::Share, province).next();
    let mut lots: Vec<_> = open.iter().map(|province| lot(province)).zip(0_usize..).collect();
    lots.select_nth_unstable(kept);
    for &(_, index) in &lots[kept..] {
        open[index].spared = Some(LeftAlone::OutsideShare);
        open[index].clear = false;
    }
}
