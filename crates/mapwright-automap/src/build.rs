//! Rules written in Rust.

mod images;

use std::path::Path;

use mapwright_source::{Diagnostic, DiskFiles, Error};
use mapwright_tmx::{Cell, LayerKind, Map, Object, Rect};

use crate::codes;
use crate::compiled::accept::Accept;
use crate::compiled::assemble::{Assembler, MAX_SIDE};
use crate::compiled::counterparts::Counterparts;
use crate::compiled::plain::{CellSpec, ChoiceSpec, InputSpec, OutputSpec, RuleSpec, TileSpec};
use crate::compiled::policy::{Border, Policy, Settings};
use crate::dialect::Verdict;
use crate::geometry::FLIPS;
use crate::load_options::LoadOptions;
use crate::loaded::LoadedRules;
use crate::random::threshold;
use crate::region::{enclosing, one_cell};
use crate::rule_map::RuleMap;
use crate::rule_set::RuleSet;
use crate::stagger::Stagger;

/// Something about the cell of a layer at an offset.
#[derive(Clone, Debug)]
struct At<T> {
    layer: String,
    offset: (i32, i32),
    value: T,
}

impl<T> At<T> {
    fn cell(&self) -> Rect {
        one_cell(self.offset.0, self.offset.1)
    }
}

#[derive(Clone, Debug)]
enum Action {
    Put(Cell),
    Place(Object),
}

#[derive(Clone, Debug)]
struct Variant {
    weight: f64,
    writes: Vec<At<Action>>,
}

#[derive(Debug, thiserror::Error)]
enum InvalidRule {
    #[error("has no condition")]
    NoCondition,
    #[error("has an offset of {} or more", MAX_SIDE / 2)]
    TooLarge,
    #[error("has a noise scale that is not above 0, or a range that is no number")]
    Noise,
    #[error(
        "is mirrored or turned, which a staggered map does not allow, and also keeps its shape on one"
    )]
    TurnedAndStaggered,
    #[error("cannot be turned: {0}")]
    Counterparts(String),
    #[error("must move its objects between images, and needs `Rule::measured_on` for that")]
    Unmeasured,
}

/// A pattern, and what to write where it is found. Offsets are from any one cell of the pattern.
///
/// ```
/// use mapwright_automap::{Accept, Options, Rule, RuleSet, Stage, tmx::*};
///
/// let mut map = Map::new((8, 8), (16, 16));
/// let tiles = map.add_tileset(&Tileset::new("tiles", (16, 16), "tiles.png", (64, 64)))?;
/// let (floor, wall) = (Cell::new(tiles, 0), Cell::new(tiles, 1));
/// let ground = map.add_layer(LayerKind::Tiles, "ground");
/// map.set_cell(ground, 3, 3, floor);
///
/// let north_wall = Rule::new()
///     .when("ground", (0, 0), floor)
///     .when("ground", (0, -1), Accept::none_of([floor]))
///     .put("ground", (0, -1), wall);
/// let rules = RuleSet::from_stages([Stage::new("walls").rule(north_wall)])?;
/// rules.apply(&mut map, &Options::default())?;
/// assert_eq!(map.cell(ground, 3, 2), wall);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rule {
    conditions: Vec<At<Accept>>,
    always: Vec<At<Action>>,
    variants: Vec<Variant>,
    settings: Settings,
    counterparts: Counterparts,
    /// The layout that its offsets are meant in, if it keeps its shape.
    stagger: Option<Stagger>,
    /// The map in whose pixels its objects are measured.
    measured_on: Option<Map>,
}

impl Rule {
    /// A rule with no conditions and no output yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Requires the cell of `layer` at `offset` to be a given [`Cell`], or one of an [`Accept`].
    #[must_use]
    pub fn when(mut self, layer: &str, offset: (i32, i32), accept: impl Into<Accept>) -> Self {
        self.conditions.push(At { layer: layer.to_owned(), offset, value: accept.into() });
        self
    }

    /// Writes a cell; [`Cell::EMPTY`] erases. After [`variant`](Self::variant), it belongs to that
    /// variant.
    #[must_use]
    pub fn put(self, layer: &str, offset: (i32, i32), cell: Cell) -> Self {
        self.act(layer, offset, Action::Put(cell))
    }

    /// Adds a copy of `object` to an object layer. Its position is in pixels from the cell at offset
    /// (0, 0), which is the cell that it takes up for [`no_overlap`](Self::no_overlap) and
    /// [`scatter`](Self::scatter). After [`variant`](Self::variant), it belongs to that variant.
    #[must_use]
    pub fn place(self, layer: &str, object: Object) -> Self {
        self.act(layer, (0, 0), Action::Place(object))
    }

    /// Says whose pixels the rule's objects are measured in. A rule that places objects needs it if
    /// it is mirrored or turned, or keeps its shape.
    #[must_use]
    pub fn measured_on(mut self, map: &Map) -> Self {
        self.measured_on = Some(map.clone());
        self
    }

    fn act(mut self, layer: &str, offset: (i32, i32), action: Action) -> Self {
        let writes =
            self.variants.last_mut().map_or(&mut self.always, |variant| &mut variant.writes);
        writes.push(At { layer: layer.to_owned(), offset, value: action });
        self
    }

    /// Starts a variant of the output. Each match draws one by weight, and writes it after what
    /// was put before the first.
    #[must_use]
    pub fn variant(mut self, weight: f64) -> Self {
        self.variants.push(Variant { weight, writes: Vec::new() });
        self
    }

    /// Applies each match only with this probability, from 0 to 1.
    #[must_use]
    pub fn chance(mut self, probability: f64) -> Self {
        self.settings.chance = threshold(probability);
        self
    }

    /// Tries only every n-th column and row, from `offset` on, as Tiled's `ModX` and `ModY` do.
    #[must_use]
    pub fn every(mut self, step: (u16, u16), offset: (u16, u16)) -> Self {
        self.settings.step = (step.0.max(1).into(), step.1.max(1).into());
        self.settings.offset = (offset.0.into(), offset.1.into());
        self
    }

    /// Skips a match that would write where an earlier match of this rule has.
    #[must_use]
    pub fn no_overlap(mut self, apart: bool) -> Self {
        self.settings.no_overlap = apart;
        self
    }

    /// Gives each match a random rank, and skips it if it would write where one of higher rank
    /// would. Unlike [`no_overlap`](Self::no_overlap), this keeps the [reach](RuleSet::reach) bounded.
    #[must_use]
    pub fn scatter(mut self, scatter: bool) -> Self {
        self.settings.scatters = scatter;
        self
    }

    fn writes(&self) -> impl Iterator<Item = &At<Action>> {
        self.always.iter().chain(self.variants.iter().flat_map(|variant| &variant.writes))
    }

    fn check(&self) -> Result<(), InvalidRule> {
        if self.conditions.is_empty() {
            return Err(InvalidRule::NoCondition);
        }
        let read = self.conditions.iter().map(|condition| condition.offset);
        let mut offsets = read.chain(self.writes().map(|write| write.offset));
        if offsets.any(|(dx, dy)| dx.unsigned_abs().max(dy.unsigned_abs()) >= MAX_SIDE / 2) {
            return Err(InvalidRule::TooLarge);
        }
        Ok(())
    }

    /// Declares the rule's layers to `assembler`, and describes the rule in their ids.
    fn spec(&self, assembler: &mut Assembler) -> RuleSpec {
        let mut input = InputSpec::default();
        for At { layer, offset: (x, y), value } in &self.conditions {
            let target = assembler.input(layer, LayerKind::Tiles);
            input.cells.push(CellSpec { target, x: *x, y: *y, accept: value.clone() });
        }
        let mut choice = |weight, own: &[At<Action>]| {
            let outputs = self.always.iter().chain(own).map(|write| {
                let (x, y) = write.offset;
                let output = match &write.value {
                    Action::Put(cell) => OutputSpec {
                        tiles: vec![TileSpec { x, y, cell: *cell }],
                        ..OutputSpec::to(assembler.output(&write.layer, LayerKind::Tiles))
                    },
                    Action::Place(object) => OutputSpec {
                        objects: vec![object.clone()],
                        ..OutputSpec::to(assembler.output(&write.layer, LayerKind::Objects))
                    },
                };
                OutputSpec { claims: vec![write.cell()], ..output }
            });
            ChoiceSpec { weight, outputs: outputs.collect() }
        };
        let possible = self.variants.iter().filter(|variant| variant.weight > 0.0);
        let mut choices: Vec<_> =
            possible.map(|variant| choice(variant.weight, &variant.writes)).collect();
        if choices.is_empty() {
            choices.push(choice(1.0, &[]));
        }
        RuleSpec {
            input_box: enclosing(self.conditions.iter().map(At::cell)),
            output_region: self.writes().map(At::cell).collect(),
            inputs: vec![input],
            choices,
            settings: self.settings.clone(),
        }
    }
}

impl Accept {
    /// The same, with each listed tile standing for itself however it is flipped.
    ///
    /// ```
    /// use mapwright_automap::{Accept, tmx::{Cell, Flips, TilesetId}};
    ///
    /// let wall = Cell::new(TilesetId::new(0).unwrap(), 3);
    /// assert!(Accept::from(wall).ignoring_flips().contains(wall.with_flips(Flips::VERTICAL)));
    /// ```
    #[must_use]
    pub fn ignoring_flips(self) -> Self {
        let mut cells = self.cells().to_vec();
        for flip in FLIPS {
            let both = |cell: Cell| {
                [cell.with_flips(cell.flips() | flip), cell.with_flips(cell.flips().without(flip))]
            };
            cells = cells.into_iter().flat_map(both).collect();
        }
        if self.is_exclusion() { Self::none_of(cells) } else { Self::any_of(cells) }
    }
}

/// Rules that run together, as those of one rule map do in Tiled.
///
/// ```
/// use mapwright_automap::{Border, Rule, RuleSet, Stage, tmx::Cell};
///
/// let clear = Rule::new().when("floor", (0, 0), Cell::EMPTY).put("walls", (0, 0), Cell::EMPTY);
/// let rules = RuleSet::from_stages([Stage::new("tidy").border(Border::Empty).rule(clear)])?;
/// assert_eq!(rules.rule_maps()[0].output_layers().collect::<Vec<_>>(), ["walls"]);
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stage {
    name: String,
    policy: Policy,
    rules: Vec<Rule>,
}

impl Stage {
    /// A stage with no rules. The name appears in reports.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            policy: Policy { passes_edits_on: true, ..Policy::default() },
            rules: Vec::new(),
        }
    }

    /// Adds a rule. Where two write the same cell, the later wins.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        self.rules([rule])
    }

    /// Adds several rules.
    #[must_use]
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        self.rules.extend(rules);
        self
    }

    /// Lets matching see the stage's own writes. By default it sees the map as the stage found it.
    #[must_use]
    pub fn match_in_order(mut self, in_order: bool) -> Self {
        self.policy.in_order = in_order;
        self
    }

    /// What the rules see beyond the edge of the map.
    #[must_use]
    pub fn border(mut self, border: Border) -> Self {
        self.policy.border = border;
        self
    }

    /// Widens a region or edit by this many cells on each side.
    #[must_use]
    pub fn radius(mut self, cells: u32) -> Self {
        self.policy.radius = cells.min(Rect::EVERYWHERE.right() as u32) as i32;
        self
    }

    /// First clears the output layers wherever an input layer has a tile.
    #[must_use]
    pub fn delete_tiles(mut self, delete: bool) -> Self {
        self.policy.erases = delete;
        self
    }

    pub(crate) fn compile(self) -> Result<RuleMap, Error> {
        let Self { name, policy, rules } = self;
        let mut assembler = Assembler::new(policy);
        for (number, rule) in (1..).zip(rules) {
            let invalid = |fault: InvalidRule| {
                Diagnostic::error(
                    codes::INVALID_RULE,
                    format!("rule {number} of the stage {name:?} {fault}"),
                )
            };
            rule.check().map_err(invalid)?;
            let spec = rule.spec(&mut assembler);
            assembler.push(spec.place(), rule.images(spec).map_err(invalid)?);
        }
        Ok(RuleMap::built(Path::new(&name), assembler.finish(None)))
    }
}

impl RuleSet {
    /// Compiles rules written in Rust. Their cells are taken as they are, so they must use the
    /// tileset handles of the map or grid that they run on.
    ///
    /// # Errors
    ///
    /// `invalid-rule` for a rule with no condition, an offset of 512 or more, or settings that
    /// cannot work.
    pub fn from_stages(stages: impl IntoIterator<Item = Stage>) -> Result<Self, Error> {
        let mut loaded =
            LoadedRules::new(Verdict::BUILT_IN_RUST, LoadOptions::default(), &DiskFiles);
        loaded.rule_maps = stages.into_iter().map(Stage::compile).collect::<Result<_, _>>()?;
        Ok(Self(loaded.finish()))
    }
}
