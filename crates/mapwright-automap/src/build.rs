//! Rules written in Rust.

use std::path::Path;

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{Cell, LayerKind, Rect};

use crate::compiled::{Alternative, Assembler, Draft, Output, Policy, Settings};
use crate::dialect::MAX_SIDE;
use crate::random::cases;
use crate::region::{enclosing, one_cell};
use crate::rule_set::Shared;
use crate::{Accept, Border, Dialect, LoadOptions, RuleMap, RuleSet};

/// A cell of a layer, at an offset.
type At = (String, (i32, i32));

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
    conditions: Vec<(At, Accept)>,
    always: Vec<(At, Cell)>,
    variants: Vec<(f64, Vec<(At, Cell)>)>,
    settings: Settings,
}

impl Rule {
    /// A rule with no conditions and no output yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Requires the cell of `layer` at `offset` to be a given [`Cell`], or one of an [`Accept`].
    #[must_use]
    pub fn when(mut self, layer: &str, offset: (i32, i32), accept: impl Into<Accept>) -> Self {
        self.conditions.push(((layer.to_owned(), offset), accept.into()));
        self
    }

    /// Writes a cell; [`Cell::EMPTY`] erases. After [`variant`](Self::variant), it belongs to that
    /// variant.
    #[must_use]
    pub fn put(mut self, layer: &str, offset: (i32, i32), cell: Cell) -> Self {
        let writes = self.variants.last_mut().map_or(&mut self.always, |variant| &mut variant.1);
        writes.push(((layer.to_owned(), offset), cell));
        self
    }

    /// Starts a variant of the output. Each match draws one by weight, and writes it after what
    /// was put before the first.
    #[must_use]
    pub fn variant(mut self, weight: f64) -> Self {
        self.variants.push((weight, Vec::new()));
        self
    }

    /// Applies each match only with this probability, from 0 to 1.
    #[must_use]
    pub fn chance(mut self, probability: f64) -> Self {
        self.settings.chance = cases(probability);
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

    fn assemble(self, assembler: &mut Assembler) -> Result<(), String> {
        let cells = |at: &At| one_cell(at.1.0, at.1.1);
        let writes =
            || self.always.iter().chain(self.variants.iter().flat_map(|variant| &variant.1));
        let offsets = self.conditions.iter().map(|one| &one.0).chain(writes().map(|one| &one.0));
        if self.conditions.is_empty() {
            return Err("has no condition".to_owned());
        } else if offsets
            .flat_map(|(_, (dx, dy))| [dx, dy])
            .any(|offset| offset.unsigned_abs() >= MAX_SIDE / 2)
        {
            return Err(format!("has an offset of {} or more", MAX_SIDE / 2));
        }
        let input_box = enclosing(self.conditions.iter().map(|one| cells(&one.0)));
        let relative = |(x, y): (i32, i32)| (x - input_box.left(), y - input_box.top());
        let tiles = self.conditions.iter().filter_map(|((layer, offset), accept)| {
            let target = assembler.input(layer, LayerKind::Tiles);
            assembler.condition(target, relative(*offset), accept.clone())
        });
        let alternatives = vec![Alternative { tiles: tiles.collect(), objects: Vec::new() }];
        let mut output = |((layer, offset), cell): &(At, Cell)| {
            let (target, (dx, dy)) = (assembler.output(layer, LayerKind::Tiles), relative(*offset));
            let (tiles, claims) = (vec![(dx, dy, assembler.tile(*cell))], vec![one_cell(dx, dy)]);
            Output { target, tiles, claims, claim_target: target, ..Output::default() }
        };
        let mut variants: Vec<_> =
            self.variants.iter().filter(|one| one.0 > 0.0).map(|one| (one.0, &one.1[..])).collect();
        if variants.is_empty() {
            variants.push((1.0, &[]));
        }
        let choices = variants.into_iter().map(|(weight, own)| {
            (weight, self.always.iter().chain(own).map(&mut output).collect())
        });
        let (choices, output_region) =
            (choices.collect(), writes().map(|one| cells(&one.0)).collect());
        assembler.push(Draft {
            input_box,
            output_region,
            alternatives,
            choices,
            settings: self.settings,
        });
        Ok(())
    }
}

/// Rules that run together, as those of one rule map do in Tiled.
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
}

impl RuleSet {
    /// Compiles rules written in Rust. Their cells are taken as they are, so they must use the
    /// tileset handles of the map or grid that they run on.
    ///
    /// Fails for a rule with no condition, or with an offset of 512 or more.
    pub fn from_stages(stages: impl IntoIterator<Item = Stage>) -> Result<Self, Error> {
        let mut shared =
            Shared::new(Dialect::Tiled, "the rules were built in Rust", LoadOptions::default());
        for Stage { name, policy, rules } in stages {
            let mut assembler = Assembler::new(policy, None);
            for (number, rule) in (1..).zip(rules) {
                let invalid = |why| {
                    Diagnostic::error(
                        "invalid-rule",
                        format!("rule {number} of the stage {name:?} {why}"),
                    )
                };
                rule.assemble(&mut assembler).map_err(invalid)?;
            }
            shared.rule_maps.push(RuleMap::built(Path::new(&name), assembler.finish()));
        }
        Ok(shared.finish())
    }
}
