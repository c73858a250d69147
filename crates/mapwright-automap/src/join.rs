//! Stages built in Rust, joined to loaded rules.

use mapwright_source::Error;

use crate::build::Stage;
use crate::rule_map::RuleMap;
use crate::rule_set::RuleSet;

impl RuleSet {
    /// These rules, and then `stages`. Their cells use the handles of the map or grid that they run
    /// on, as for [`from_stages`](Self::from_stages). A reload of the others keeps them.
    ///
    /// ```
    /// use mapwright_automap::tmx::{Cell, Map, Object};
    /// use mapwright_automap::{Options, Rule, RuleSet, Stage};
    ///
    /// let mut map = Map::open("samples/island/island.tmx")?;
    /// let land = Cell::new(map.find_tileset("sketch").unwrap(), 1);
    /// let spawn = Rule::new()
    ///     .when("Sketch", (0, 0), land)
    ///     .when("Details", (0, 0), Cell::EMPTY)
    ///     .place("Spawns", Object::new(8.0, 8.0));
    /// let rules = RuleSet::for_map(&map)?.followed_by([Stage::new("spawns").rule(spawn)])?;
    /// rules.apply(&mut map, &Options::default())?;
    /// assert!(map.find_layer("Spawns").is_some());
    /// # Ok::<(), mapwright_automap::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`from_stages`](Self::from_stages).
    pub fn followed_by(&self, stages: impl IntoIterator<Item = Stage>) -> Result<Self, Error> {
        Ok(self.between(&[], Self::from_stages(stages)?.rule_maps()))
    }

    /// `stages`, and then these rules. See [`followed_by`](Self::followed_by).
    ///
    /// # Errors
    ///
    /// As [`from_stages`](Self::from_stages).
    pub fn preceded_by(&self, stages: impl IntoIterator<Item = Stage>) -> Result<Self, Error> {
        Ok(self.between(Self::from_stages(stages)?.rule_maps(), &[]))
    }

    /// These rules, with the stages that were joined to `other`.
    pub(crate) fn joined_like(self, other: &Self) -> Self {
        let (before, after) = other.0.joined;
        if before + after == 0 {
            return self;
        }
        let all = other.rule_maps();
        self.between(&all[..before], &all[all.len() - after..])
    }

    fn between(&self, before: &[RuleMap], after: &[RuleMap]) -> Self {
        let mut joined = (*self.0).clone();
        joined.rule_maps = [before, self.rule_maps(), after].concat();
        joined.joined.0 += before.len();
        joined.joined.1 += after.len();
        joined.give_keys();
        Self(joined.into())
    }
}
