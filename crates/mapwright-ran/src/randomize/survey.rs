//! Which provinces a theme may fill.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use mapwright_source::Error;

use super::{Options, Purpose, random_for};
use crate::{GameVersion, LeftAlone, Map, Plane, Province, Terrain, Theme};

pub(super) struct Survey {
    pub version: GameVersion,
    /// The indexes of the planes that are themed.
    pub planes: Range<usize>,
    /// The provinces of those planes, still empty.
    pub provinces: Vec<Province>,
    pub has_start: bool,
}

impl Survey {
    pub(super) fn new(map: &Map, theme: &Theme, options: &Options) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&options.share) {
            let message = format!("a share lies between 0 and 1, but is {}", options.share);
            return Err(Error::new("bad-option", message));
        }
        let version = options.game_version.unwrap_or_else(|| map.game_version());
        // Before Dominions 6, a file that is named like a plane is just another map.
        let planes = if version >= GameVersion::Dominions6 {
            0..map.planes().len()
        } else {
            let opened =
                map.planes().partition_point(|it| it.number() < map.opened_plane().number());
            opened..opened + 1
        };
        let area = Area::new(map, &map.planes()[planes.clone()]);
        let mut provinces = area.provinces(version);

        let mut start = area.marks(|plane| plane.facts.starts.iter().map(|(number, _)| *number));
        for (start, province) in start.iter_mut().zip(&provinces) {
            *start |= province.terrain().is_good_start();
        }
        let scripted = area.marks(|plane| plane.facts.scripted.iter().copied());
        let near = area.near(&start, options.spare_rings);
        for (index, province) in provinces.iter_mut().enumerate() {
            let reasons = [
                (province.terrain().is_cave_wall(), LeftAlone::CaveWall),
                (start[index] && !options.include_starts, LeftAlone::Start),
                (scripted[index] && !options.include_scripted, LeftAlone::Scripted),
                (near[index], LeftAlone::NearStart),
            ];
            province.spared = reasons.into_iter().find_map(|(holds, why)| holds.then_some(why));
            province.clear = !(theme.uses_setland() || start[index] || scripted[index])
                && province.spared.is_none();
        }
        keep_share(&mut provinces, options);
        Ok(Self { version, planes, provinces, has_start: start.contains(&true) })
    }
}

/// Spares all open provinces but those with the lowest lots.
fn keep_share(provinces: &mut [Province], options: &Options) {
    let mut open: Vec<_> = provinces.iter_mut().filter(|it| it.spared.is_none()).collect();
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

/// The planes that are themed, with their provinces indexed from 0.
pub(super) struct Area<'a> {
    map: &'a Map,
    planes: &'a [Plane],
    count: usize,
}

impl<'a> Area<'a> {
    pub(super) fn new(map: &'a Map, planes: &'a [Plane]) -> Self {
        Self { map, planes, count: planes.iter().map(|plane| plane.facts.terrain.len()).sum() }
    }

    /// The indexes of the provinces that `numbers` finds in each plane's file.
    pub(super) fn indexes<I: Iterator<Item = u64>>(
        &self,
        numbers: impl Fn(&'a Plane) -> I,
    ) -> impl Iterator<Item = usize> {
        self.planes
            .iter()
            .flat_map(move |plane| numbers(plane).filter_map(|it| self.index(plane, it)))
    }

    fn index(&self, plane: &Plane, number: u64) -> Option<usize> {
        let index = self.map.index(plane, number)? - self.planes[0].offset as usize;
        (index < self.count).then_some(index)
    }

    fn provinces(&self, version: GameVersion) -> Vec<Province> {
        let mut provinces = Vec::with_capacity(self.count);
        for plane in self.planes {
            let masks = plane.provinces().zip(&plane.facts.terrain);
            provinces.extend(
                masks.map(|(n, &mask)| Province::new(plane, n, Terrain::new(mask, version))),
            );
        }
        provinces
    }

    fn marks<I: Iterator<Item = u64>>(&self, numbers: impl Fn(&'a Plane) -> I) -> Vec<bool> {
        let mut marks = vec![false; self.count];
        self.indexes(numbers).for_each(|index| marks[index] = true);
        marks
    }

    /// Marks the provinces that are 1 to `rings` steps from the nearest start.
    fn near(&self, start: &[bool], rings: u32) -> Vec<bool> {
        let mut near = vec![false; self.count];
        if rings == 0 {
            return near;
        }
        let mut neighbours = vec![Vec::new(); self.count];
        let mut gates_of = vec![Vec::new(); self.count];
        let mut behind_gate: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for plane in self.planes {
            for pair in &plane.facts.neighbours {
                if let [Some(one), Some(other)] = pair.map(|it| self.index(plane, it.into())) {
                    neighbours[one].push(other);
                    neighbours[other].push(one);
                }
            }
            for &[province, gate] in &plane.facts.gates {
                if let Some(index) = self.index(plane, province) {
                    gates_of[index].push(gate);
                    behind_gate.entry(gate).or_default().push(index);
                }
            }
        }
        let mut queue: VecDeque<_> =
            (0..self.count).filter(|&it| start[it]).map(|it| (it, 0)).collect();
        while let Some((index, steps)) = queue.pop_front().filter(|&(_, steps)| steps < rings) {
            // A gate is first reached by the shortest way, so it is not needed again.
            let gated =
                gates_of[index].iter().filter_map(|gate| behind_gate.remove(gate)).flatten();
            for next in neighbours[index].iter().copied().chain(gated) {
                if !start[next] && !near[next] {
                    near[next] = true;
                    queue.push_back((next, steps + 1));
                }
            }
        }
        near
    }
}
