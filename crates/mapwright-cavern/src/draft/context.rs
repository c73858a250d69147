//! The settings with every blank filled in.

use std::sync::Arc;

use mapwright_source::Error;

use crate::about::{About, Need, Role};
use crate::dice::Dice;
use crate::draft::choices;
use crate::draft::choices::{Area, Lakes, lists};
use crate::draft::plan::ArchitectId;
use crate::geometry::blend;
use crate::level::catalog::Biome;
use crate::settings::table::Settings;

const FAVOUR: f64 = 8.0;

/// A value at the start, and in the farthest plan.
#[derive(Clone, Copy)]
pub(crate) struct Curve {
    pub(crate) near: f64,
    pub(crate) far: f64,
}

impl Curve {
    fn new(near: f64, far: f64) -> Self {
        Self { near, far }
    }

    pub(crate) fn at(self, remoteness: f64) -> f64 {
        blend(self.near, self.far, remoteness)
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self::new(self.near * factor, self.far * factor)
    }
}

/// The fields mean what the settings of the same names do.
#[derive(Clone)]
pub(crate) struct Context {
    pub settings: Settings,
    pub seed: u64,
    pub biome: Biome,
    pub area: Area,
    /// The longer side of the area.
    pub size: i32,
    pub monsters: bool,
    pub slugs: bool,
    pub limited_air: bool,

    pub caves: usize,
    pub largest_cave: i32,
    pub oblongness: i32,
    pub best_loops: u32,
    pub random_loops: u32,
    pub hall_angle: f64,
    pub cave_lumpiness: f64,
    pub hall_lumpiness: f64,

    pub water: Lakes,
    pub lava: Lakes,
    pub erosion_plans: u32,

    pub centrality: f64,
    pub abouts: Arc<[About]>,
    pub(crate) forced: Vec<ArchitectId>,

    pub cave_crystals: Curve,
    pub cave_ore: Curve,
    pub hall_crystals: f64,
    pub hall_ore: f64,
    pub seam_chance: f64,
    pub recharge_chance: f64,
    pub goal_share: f64,

    pub monster_rate: Curve,
    pub wave_size: Curve,
    pub most_monsters: u32,
    pub wave_pause: u32,
    pub slug_hole_chance: f64,
    pub cave_landslides: f64,
    pub hall_landslides: f64,
    pub landslide_interval: (u32, u32),
    pub air_margin: f64,

    pub height_spread: i32,
    pub height_fidelity: f64,
    pub cave_slope: i32,
    pub hall_slope: i32,
    pub void_slope: i32,
}

impl Context {
    /// With an `area`, the settings for the size and the number of caves are passed over.
    pub(crate) fn resolve(
        area: Option<Area>,
        given: &Settings,
        abouts: &Arc<[About]>,
    ) -> Result<Self, Error> {
        let seed = given.seed.unwrap_or(0);
        let forced = choices::forced(given, abouts)?;
        // Every roll is made whether or not it is used, so that one setting does not shift the
        // rest.
        let mut dice = Dice::new(seed, "settings");
        let biome = choices::biome(given, &forced, &mut dice)?;
        let graded = |values: [f64; 3]| values[given.difficulty.unwrap_or_default() as usize];
        let mut switch = |name: &str, value: Option<bool>, need: Need, chance: f64| {
            let rolled = dice.chance(chance);
            match (value, forced.iter().find(|about| about.needs.contains(&need))) {
                (Some(false), Some(about)) => choices::impossible(format!(
                    "`{name}` is false, but `force` names {}, which needs it",
                    about.name
                )),
                (_, needed) => Ok(value.unwrap_or(rolled || needed.is_some())),
            }
        };
        let monsters =
            switch("monsters", given.monsters, Need::Monsters, graded([0.5, 0.75, 0.95]))?;
        let slugs = switch("slugs", given.slugs, Need::Slugs, graded([0.06, 0.15, 0.3]))?;
        let limited_air =
            switch("limited_air", given.limited_air, Need::LimitedAir, graded([0.5, 0.75, 0.9]))?;

        let area = area.map_or_else(|| choices::area(given, &mut dice), Ok)?;
        let caves = area.caves;
        let shorter_side = area.rows.min(area.cols) as u32;
        let (water, lava) = choices::lakes(given, &forced, biome, caves, &mut dice);
        let erosion = f64::from(lava.plans) * dice.real(0.3, 1.1) * graded([0.4, 1.0, 1.6]);
        let spread = dice.whole(150, 500);

        let curve = |near: Option<f64>, far: Option<f64>, usual: Curve| {
            Curve::new(near.unwrap_or(usual.near), far.unwrap_or(usual.far))
        };
        let slope = |value: Option<u32>, usual: u32| {
            value.unwrap_or(if biome == Biome::Ice { usual / 2 } else { usual }) as i32
        };
        Ok(Self {
            settings: given.clone().seed(seed),
            seed,
            biome,
            area,
            size: area.rows.max(area.cols),
            monsters,
            slugs,
            limited_air,
            caves: caves as usize,
            largest_cave: given.largest_cave.unwrap_or((shorter_side / 3).min(22)) as i32,
            oblongness: given.oblongness.unwrap_or(3) as i32,
            best_loops: given.best_loops.unwrap_or((caves + 3) / 7),
            random_loops: given.random_loops.unwrap_or((caves + 3) / 7),
            hall_angle: given.hall_angle.unwrap_or(45.0),
            cave_lumpiness: given.cave_lumpiness.unwrap_or(0.5),
            hall_lumpiness: given.hall_lumpiness.unwrap_or(0.5),
            water,
            lava,
            erosion_plans: given.erosion_plans.unwrap_or(erosion.round() as u32),
            centrality: given.centrality.unwrap_or(0.0),
            abouts: Arc::clone(abouts),
            forced: (0..abouts.len())
                .filter(|&index| lists(&given.force, abouts[index].name))
                .map(ArchitectId)
                .collect(),
            cave_crystals: curve(
                given.cave_crystals,
                given.far_cave_crystals,
                Curve::new(0.16, 0.65),
            ),
            cave_ore: curve(given.cave_ore, given.far_cave_ore, Curve::new(1.1, 0.85)),
            hall_crystals: given.hall_crystals.unwrap_or(0.07),
            hall_ore: given.hall_ore.unwrap_or(0.12),
            seam_chance: given.seam_chance.unwrap_or(0.05),
            recharge_chance: given.recharge_chance.unwrap_or(0.1),
            goal_share: given.goal_share.unwrap_or(graded([0.12, 0.2, 0.32])),
            monster_rate: curve(
                given.monster_rate,
                given.far_monster_rate,
                Curve::new(0.3, 1.5).scaled(graded([0.5, 1.0, 1.8])),
            ),
            wave_size: curve(
                given.wave_size.map(f64::from),
                given.far_wave_size.map(f64::from),
                Curve::new(2.0, 5.0).scaled(graded([0.5, 1.0, 1.5])),
            ),
            most_monsters: given.most_monsters.unwrap_or(graded([8.0, 15.0, 24.0]) as u32),
            wave_pause: given.wave_pause.unwrap_or(graded([60.0, 20.0, 0.0]) as u32),
            slug_hole_chance: given.slug_hole_chance.unwrap_or(0.2),
            cave_landslides: given.cave_landslides.unwrap_or(graded([0.2, 0.4, 0.65])),
            hall_landslides: given.hall_landslides.unwrap_or(graded([0.4, 0.8, 0.95])),
            landslide_interval: choices::landslide_interval(
                given,
                graded([40.0, 20.0, 12.0]) as u32,
            )?,
            air_margin: given.air_margin.unwrap_or(graded([3.0, 2.0, 1.4])),
            height_spread: given.height_spread.unwrap_or(spread) as i32,
            height_fidelity: given.height_fidelity.unwrap_or(0.7),
            cave_slope: slope(given.cave_slope, 60),
            hall_slope: slope(given.hall_slope, 90),
            void_slope: given.void_slope.unwrap_or(150) as i32,
        })
    }

    pub(crate) fn about(&self, id: ArchitectId) -> &About {
        &self.abouts[id.0]
    }

    pub(crate) fn architects(&self) -> impl Iterator<Item = ArchitectId> {
        (0..self.abouts.len()).map(ArchitectId)
    }

    /// How likely an architect is in this world, before it bids for any plan.
    pub(crate) fn weight(&self, id: ArchitectId) -> f64 {
        let about = self.about(id);
        let is_met = |need: &Need| match need {
            Need::Lakes => true,
            Need::Monsters => self.monsters,
            Need::Slugs => self.slugs,
            Need::LimitedAir => self.limited_air,
        };
        if !about.needs.iter().all(is_met)
            || !about.biomes.contains(&self.biome)
            || !choices::permits_fluid(&self.settings, about, self.biome)
            || lists(&self.settings.ban, about.name)
            || self.forced.iter().any(|&forced| self.about(forced).clashes_with(about))
        {
            return 0.0;
        }
        let unusual = match about.role {
            Role::Start if !about.plain => self.settings.unusual_starts,
            Role::Feature => self.settings.unusual_caves,
            _ => None,
        };
        let favour = if lists(&self.settings.favour, about.name) { FAVOUR } else { 1.0 };
        about.weight * unusual.unwrap_or(1.0) * favour
    }
}
