//! Applying a theme: which provinces are open, and what is drawn for each.
//!
//! `survey` decides which provinces are open, `fill` goes through the special sets in order, and
//! `choose` makes one draw. A theme keeps its result for a seed in every version, so a draw that
//! is added here must take no random number unless the theme asks for it.

mod choose;
mod explain;
mod fill;
mod options;
mod streams;
mod survey;
mod warnings;

use mapwright_source::{Diagnostic, Error};

use crate::codes;
use crate::map::Map;
use crate::theme::Theme;
use crate::themed::{Province, ThemedMap};
use choose::Chooser;
pub use explain::{Draw, Explanation, RuleLine};
pub use options::Options;
use survey::Survey;

impl Theme {
    /// Draws the inhabitants of every open province of `map`.
    ///
    /// The same map, theme and options give the same result on every platform.
    ///
    /// # Errors
    ///
    /// `bad-option` for an option out of range, `limit` if the run takes too many draws or tests,
    /// and `weight-overflow` if the weights of tied rules add up to more than `u64::MAX`.
    pub fn apply(&self, map: &Map, options: &Options) -> Result<ThemedMap, Error> {
        let mut survey = Survey::new(map, self, options)?;
        let mut chooser = Chooser::new(self, options);
        for province in survey.provinces.iter_mut().filter(|province| province.spared.is_none()) {
            fill::province(province, &mut chooser)?;
        }
        let warnings = warnings::of_run(map, self, options, &survey);
        let Survey { version, provinces, starts, .. } = survey;
        Ok(ThemedMap {
            map: map.clone(),
            theme: self.clone(),
            version,
            provinces,
            starts,
            warnings,
        })
    }

    /// Shows each draw that [`apply`](Self::apply) makes for one province with the same options.
    ///
    /// `province` counts on through the planes.
    ///
    /// # Errors
    ///
    /// `no-such-province` if the map does not have it, and those of [`apply`](Self::apply).
    pub fn explain(
        &self,
        map: &Map,
        province: u32,
        options: &Options,
    ) -> Result<Explanation, Error> {
        let Survey { mut provinces, .. } = Survey::new(map, self, options)?;
        let Some(index) = provinces.iter().position(|found| found.number() == province) else {
            let first = provinces.first().map_or(0, Province::number);
            let last = provinces.last().map_or(0, Province::number);
            let message =
                format!("there is no province {province}: they run from {first} to {last}");
            let problem = Diagnostic::error(codes::NO_SUCH_PROVINCE, message);
            return Err(problem.with_file(map.opened_plane().path()).into());
        };
        let mut found = provinces.swap_remove(index);
        let mut chooser = Chooser::new(self, options).recording();
        if found.spared.is_none() {
            fill::province(&mut found, &mut chooser)?;
        }
        let name = map.province_name(province).map(str::to_owned);
        Ok(Explanation { province: found, name, draws: chooser.into_draws(), names_from: None })
    }
}
