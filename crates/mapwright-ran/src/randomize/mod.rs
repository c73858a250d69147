//! Applying a theme: which provinces are open, and what is drawn for each.

mod choose;
mod explain;
mod fill;
mod options;
mod survey;
mod warnings;

use mapwright_source::{Diagnostic, Error};

use crate::{Map, Province, Random, Theme, ThemedMap};
use choose::Chooser;
pub use explain::{Draw, Explanation, RuleLine};
pub use options::Options;
use survey::Survey;

impl Theme {
    /// Draws the inhabitants of every open province of `map`.
    ///
    /// The same map, theme and options give the same result on every platform, within a release.
    /// This fails only if an option is out of range, one of the options' limits is passed, or the
    /// weights of tied rules add up to more than `u64::MAX`.
    pub fn apply(&self, map: &Map, options: &Options) -> Result<ThemedMap, Error> {
        let mut survey = Survey::new(map, self, options)?;
        let mut chooser = Chooser::new(self, options);
        for province in survey.provinces.iter_mut().filter(|province| province.spared.is_none()) {
            fill::province(province, &mut chooser)?;
        }
        let warnings = warnings::of_run(map, &survey);
        let Survey { version, planes, provinces, .. } = survey;
        Ok(ThemedMap {
            map: map.clone(),
            theme: self.clone(),
            version,
            planes,
            provinces,
            warnings,
        })
    }

    /// Shows each draw that [`apply`](Self::apply) makes for one province with the same options.
    ///
    /// `province` counts on through the planes. Fails with the code `no-such-province` if the map
    /// does not have it.
    pub fn explain(
        &self,
        map: &Map,
        province: u32,
        options: &Options,
    ) -> Result<Explanation, Error> {
        let Survey { provinces, .. } = Survey::new(map, self, options)?;
        let ends = provinces.first().zip(provinces.last()).map(|(a, z)| (a.number(), z.number()));
        let Some(mut found) = provinces.into_iter().find(|it| it.number() == province) else {
            let (first, last) = ends.unwrap_or_default();
            let message =
                format!("there is no province {province}: they run from {first} to {last}");
            let problem = Diagnostic::error("no-such-province", message);
            return Err(problem.with_file(map.opened_plane().path()).into());
        };
        let mut chooser = Chooser::new(self, options).recording();
        if found.spared.is_none() {
            fill::province(&mut found, &mut chooser)?;
        }
        let name = map.province_name(province).map(str::to_owned);
        Ok(Explanation { province: found, name, draws: chooser.into_draws() })
    }
}

/// What a province's random numbers are for.
#[derive(Clone, Copy)]
enum Purpose {
    Share,
    Draws,
}

/// Random numbers that depend on no other province, nor on which planes are at hand.
fn random_for(seed: u64, purpose: Purpose, province: &Province) -> Random {
    let place = u64::from(province.plane()) << 32 | u64::from(province.number_in_plane());
    Random::stream(seed, (purpose as u64) << 48 | place)
}
