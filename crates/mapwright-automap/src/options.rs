//! The settings of one run.

use mapwright_tmx::Rect;

/// Which of the two matchers to use. They give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Matcher {
    /// Tests 64 positions a word on bit planes, with vectors and threads.
    #[default]
    Fast,
    /// Tests one cell at a time. It is the reference for tests and benchmarks.
    Plain,
}

/// How rules are applied. By default: to the whole map, with seed 0.
///
/// ```
/// use mapwright_automap::{Options, RuleSet, tmx::{Map, Rect}};
///
/// let mut map = Map::open("samples/island/island.tmx")?;
/// let corner = Options::default().seed(7).region(Rect::new(0, 0, 4, 4));
/// let outcome = RuleSet::for_map(&map)?.apply(&mut map, &corner)?;
/// assert!(outcome.changes().cells().all(|change| change.y < 10));
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(crate) seed: u64,
    pub(crate) vary_by_name: bool,
    pub(crate) origin: (i32, i32),
    pub(crate) region: Vec<Rect>,
    pub(crate) selection: bool,
    pub(crate) edited: Vec<String>,
    pub(crate) skip_existing_objects: Option<bool>,
    pub(crate) matcher: Matcher,
    pub(crate) rebuild: bool,
    /// The layers that the caller calls generated (true) or painted. The last word counts.
    pub(crate) roles: Vec<(String, bool)>,
}

impl Options {
    /// Picks among the random results. A choice depends only on the seed, the rule's content and
    /// the position, so editing one corner of a map leaves the rest as it was.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Mixes the map's file name into the seed, so that maps with equal content differ. The
    /// `mapwright` program does.
    #[must_use]
    pub fn vary_by_file_name(mut self, vary: bool) -> Self {
        self.vary_by_name = vary;
        self
    }

    /// Says where the map's cell (0, 0) lies in a larger world. Random choices, noise, `ModX` and
    /// `ModY` then follow the world's positions, as in one large map.
    #[must_use]
    pub fn origin(mut self, x: i32, y: i32) -> Self {
        self.origin = (x, y);
        self
    }

    /// Runs the rules only where they touch these cells. Repeat it to add more. Output may land
    /// outside, unless [`selection`](Self::selection) is set.
    #[must_use]
    pub fn region(mut self, cells: Rect) -> Self {
        self.region.push(cells);
        self
    }

    /// Treats the region as Tiled treats a selection: tile layers that the map already had stay
    /// unchanged outside it.
    #[must_use]
    pub fn selection(mut self, confine: bool) -> Self {
        self.selection = confine;
        self
    }

    /// Runs only the rule maps that an edit of this layer triggers. Repeat it to add more.
    #[must_use]
    pub fn edited(mut self, layer: impl Into<String>) -> Self {
        self.edited.push(layer.into());
        self
    }

    /// Leaves out an object if an equal one is already at its place. The editors add it again on
    /// every run, so this is off by default, except in [`Live`](crate::Live).
    #[must_use]
    pub fn skip_existing_objects(mut self, skip: bool) -> Self {
        self.skip_existing_objects = Some(skip);
        self
    }

    /// First empties the *generated* layers: those that the first rule map to name them writes and
    /// does not read. A layer that is locked against the rules is spared.
    ///
    /// An object that the rules place again keeps its id, so a second rebuild changes nothing,
    /// unless the rules go on changing a painted layer. A rebuild covers the whole map: a region
    /// or an edited layer is ignored.
    ///
    /// ```
    /// use mapwright_automap::{Options, RuleSet, tmx::Map};
    ///
    /// let mut map = Map::open("samples/island/island.tmx")?;
    /// let rules = RuleSet::for_map(&map)?;
    /// let rebuild = Options::default().rebuild(true);
    /// rules.apply(&mut map, &rebuild)?;
    /// let again = rules.apply(&mut map, &rebuild)?;
    /// assert!(again.changes().is_empty());
    /// assert!(again.generated_layers().any(|name| name == "Ground"));
    /// # Ok::<(), mapwright_automap::Error>(())
    /// ```
    #[must_use]
    pub fn rebuild(mut self, rebuild: bool) -> Self {
        self.rebuild = rebuild;
        self
    }

    /// Counts this layer as [generated](Self::rebuild). Repeat it to add more.
    #[must_use]
    pub fn generated(mut self, layer: impl Into<String>) -> Self {
        self.roles.push((layer.into(), true));
        self
    }

    /// Counts this layer as painted, so that no [rebuild](Self::rebuild) empties it. Repeat it to
    /// add more.
    #[must_use]
    pub fn painted(mut self, layer: impl Into<String>) -> Self {
        self.roles.push((layer.into(), false));
        self
    }

    /// The same, for a run that covers the whole map and empties nothing.
    pub(crate) fn whole(&self) -> Self {
        Self {
            region: Vec::new(),
            edited: Vec::new(),
            selection: false,
            rebuild: false,
            ..self.clone()
        }
    }

    /// Chooses the matcher.
    #[must_use]
    pub fn matcher(mut self, matcher: Matcher) -> Self {
        self.matcher = matcher;
        self
    }
}
