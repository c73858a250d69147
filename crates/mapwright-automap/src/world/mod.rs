//! The maps of a Tiled world, automapped as one.
//!
//! A first reading of each map finds its place, and the layers and tilesets of the *joined* map
//! ([`survey`]). That map is never filled. For each map, a clone of it gets just the input that can
//! reach this map ([`gather`]), and the rules' result is handed back ([`share`]). Maps are taken in
//! small batches of neighbours, and dropped when no map of the batch needs them.

mod gather;
mod share;
mod survey;

use std::path::Path;

use mapwright_source::Error;
use mapwright_tmx::{Map, Rect, World};
use rustc_hash::FxHashMap;

use crate::engine::map_each;
use crate::influence::Influence;
use crate::options::Options;
use crate::outcome::Outcome;
use crate::region::dilate;
use crate::rule_set::RuleSet;
use crate::run::Prepared;
use crate::run::draft::Focus;
use crate::run::furnish::add_tilesets;
use gather::{Gathered, Member};
use survey::{Survey, Tract};

/// How many maps are worked on at one time.
const BATCH: usize = 32;

type Load<'a> = &'a (dyn Fn(&Path) -> Result<Map, Error> + Sync);
type Deliver<'a> = &'a (dyn Fn(Outcome) -> Result<(), Error> + Sync);

impl RuleSet {
    /// Runs the rules on the maps of a world as if they were one map, with no seams.
    ///
    /// Layers are joined by name, and tilesets by identity. Each map gets back its own cells, and the
    /// objects whose corner is in it. Gaps between maps start empty, and what lands there is lost.
    /// Random choices follow the position in the world. A region or edited layer in `options` is ignored.
    ///
    /// `load` reads a map. It is called several times for each, and must give the same map each time,
    /// so put no result in place before this returns. `deliver` gets the outcome of each map once,
    /// whose changes end in the new map. It counts no matches. Both are called on many threads.
    ///
    /// If the rules have a bounded [reach](Self::reach), only some tens of maps and their
    /// neighbours are held at a time. Otherwise all are.
    ///
    /// ```
    /// use mapwright_automap::tmx::{Map, World};
    /// use mapwright_automap::{Options, RuleSet};
    ///
    /// let mut world = World::new();
    /// world.place_map("samples/island/island.tmx", (-160, 0), None);
    /// let rules = RuleSet::open("samples/island/rules.txt")?;
    /// rules.apply_to_world(&world, &Options::default(), &|path| Map::open(path), &|outcome| {
    ///     assert!(outcome.changes().after().find_layer("Ground").is_some());
    ///     Ok(())
    /// })?;
    /// # Ok::<(), mapwright_automap::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `maps-overlap` or `map-off-grid`, before anything is delivered; an error of `load` or
    /// `deliver`; or if the run passes a [limit](crate::Limits).
    pub fn apply_to_world(
        &self,
        world: &World,
        options: &Options,
        load: &(dyn Fn(&Path) -> Result<Map, Error> + Sync),
        deliver: &(dyn Fn(Outcome) -> Result<(), Error> + Sync),
    ) -> Result<(), Error> {
        let Some(survey) = Survey::of(world, &self.0, load)? else { return Ok(()) };
        // Each map is cut from a world that was made with the rule maps which its name lets through.
        let mut groups = Vec::<Vec<usize>>::new();
        for (index, tract) in survey.tracts.iter().enumerate() {
            match groups.iter_mut().find(|group| survey.tracts[group[0]].admitted == tract.admitted)
            {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        for group in groups {
            WorldRun::new(self, &survey, &survey.tracts[group[0]], options)?
                .run(&group, load, deliver)?;
        }
        Ok(())
    }
}

/// What all maps with the same rule maps share.
struct WorldRun<'a> {
    tracts: &'a [Tract],
    /// All of the world, with no tiles or objects.
    joined: Map,
    prepared: Prepared,
    /// `None` if the world must be run in one piece.
    influence: Option<Influence>,
    options: Options,
    rebuilds: bool,
}

impl<'a> WorldRun<'a> {
    fn new(
        rules: &RuleSet,
        survey: &'a Survey,
        first: &Tract,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut joined = survey.joined.clone();
        joined.set_path(&first.path);
        let prepared = Prepared::new(&rules.0, &joined)?;
        add_tilesets(&prepared.binding, &mut joined);

        let mut largest = 0;
        let mut is_divisible = prepared.has_fixed_areas();
        if prepared.erased_object_slots().next().is_some() {
            largest = survey.largest_object;
            is_divisible &= !survey.has_lines;
        }
        let influence = if is_divisible { prepared.influence(&joined, largest).ok() } else { None };
        let (x, y) = options.origin;
        let in_world = options
            .whole()
            .vary_by_file_name(false)
            .origin(x.wrapping_add(survey.corner.0), y.wrapping_add(survey.corner.1));
        Ok(Self {
            tracts: &survey.tracts,
            joined,
            prepared,
            influence,
            options: in_world,
            rebuilds: options.rebuild,
        })
    }

    /// Delivers the maps with these indexes.
    fn run(&self, group: &[usize], load: Load, deliver: Deliver) -> Result<(), Error> {
        let Some(influence) = &self.influence else {
            return self.run_in_one_piece(group, load, deliver);
        };
        let mut held = FxHashMap::default();
        let input_of = |index: usize| dilate(self.tracts[index].bounds, influence.all_inputs());
        for batch in group.chunks(BATCH) {
            let mut needed: Vec<_> = batch
                .iter()
                .flat_map(|&index| self.tracts_in(input_of(index)))
                .chain(batch.iter().copied())
                .collect();
            needed.sort_unstable();
            needed.dedup();
            held.retain(|index, _| needed.binary_search(index).is_ok());
            needed.retain(|index| !held.contains_key(index));
            held.extend(needed.iter().copied().zip(self.load_all(&needed, load)?));

            let delivered = map_each(batch.to_vec(), |index| {
                let cells = input_of(index);
                let mut near = self.tracts_in(cells).map(|other| &held[&other]);
                let gathered = Gathered::new(self, &mut near, cells);
                let focus =
                    Focus { cells: self.tracts[index].bounds, influence, is_endless: false };
                let draft = self.prepared.draft(
                    &gathered.map,
                    &self.options,
                    self.joined.extent(),
                    Some(focus),
                )?;
                deliver(self.share(&held[&index], &gathered, &draft)?)
            });
            delivered.into_iter().collect::<Result<(), _>>()?;
        }
        Ok(())
    }

    fn run_in_one_piece(&self, group: &[usize], load: Load, deliver: Deliver) -> Result<(), Error> {
        let members = self.load_all(&Vec::from_iter(0..self.tracts.len()), load)?;
        let gathered = Gathered::new(self, &mut members.iter(), Rect::EVERYWHERE);
        let draft =
            self.prepared.draft(&gathered.map, &self.options, self.joined.extent(), None)?;
        map_each(group.to_vec(), |index| deliver(self.share(&members[index], &gathered, &draft)?))
            .into_iter()
            .collect()
    }

    /// The maps that have cells or objects in a rectangle.
    fn tracts_in(&self, cells: Rect) -> impl Iterator<Item = usize> {
        (0..self.tracts.len())
            .filter(move |&index| !self.tracts[index].bounds.intersection(cells).is_empty())
    }

    fn load_all(&self, indexes: &[usize], load: Load) -> Result<Vec<Member>, Error> {
        let loaded = map_each(indexes.to_vec(), |index| {
            Ok(Member::new(self, index, load(&self.tracts[index].path)?))
        });
        loaded.into_iter().collect()
    }
}
