//! Symmetry, `KeepShape` and noise, for rules written in Rust.

use std::ops::Range;

use mapwright_tmx::{Map, Tileset, TilesetId};

use super::{Action, InvalidRule, Rule};
use crate::compiled::counterparts::TileTurn;
use crate::compiled::images::{Image, Surroundings, images};
use crate::compiled::motion::Frame;
use crate::compiled::plain::RuleSpec;
use crate::compiled::policy::Settings;
use crate::geometry::Measure;
use crate::stagger::{Stagger, StaggerAxis};

impl Rule {
    /// Lets the rule also stand for its image with left and right exchanged.
    ///
    /// With [`mirror_y`](Self::mirror_y) and [`rotate`](Self::rotate), it stands for every image
    /// that they lead to. Images with equal input become equally likely outputs of one rule.
    ///
    /// ```
    /// use mapwright_automap::{Options, Rule, RuleSet, Stage, tmx::*};
    ///
    /// let mut map = Map::new((3, 1), (16, 16));
    /// let tiles = map.add_tileset(&Tileset::new("tiles", (16, 16), "tiles.png", (64, 64)))?;
    /// let (floor, wall) = (Cell::new(tiles, 0), Cell::new(tiles, 1));
    /// let ground = map.add_layer(LayerKind::Tiles, "ground");
    /// map.set_cell(ground, 1, 0, floor);
    ///
    /// let sides = Rule::new()
    ///     .when("ground", (0, 0), floor)
    ///     .when("ground", (-1, 0), Cell::EMPTY)
    ///     .put("ground", (-1, 0), wall)
    ///     .mirror_x(true);
    /// RuleSet::from_stages([Stage::new("walls").rule(sides)])?.apply(&mut map, &Options::default())?;
    /// assert_eq!(map.cell(ground, 2, 0), wall.with_flips(Flips::HORIZONTAL));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn mirror_x(mut self, mirror: bool) -> Self {
        self.settings.symmetry.mirror_x = mirror;
        self
    }

    /// Lets the rule also stand for its image with top and bottom exchanged.
    #[must_use]
    pub fn mirror_y(mut self, mirror: bool) -> Self {
        self.settings.symmetry.mirror_y = mirror;
        self
    }

    /// Lets the rule also stand for its quarter turns.
    #[must_use]
    pub fn rotate(mut self, rotate: bool) -> Self {
        self.settings.symmetry.rotate = rotate;
        self
    }

    /// Whether an image flips the tiles that have no counterpart. By default it flips those that
    /// the rule writes, and not those that it reads.
    #[must_use]
    pub fn turn_tiles(mut self, inputs: bool, outputs: bool) -> Self {
        self.settings.turns_inputs = inputs;
        self.settings.turns_outputs = outputs;
        self
    }

    /// Lets images use the tiles that the properties `MirrorX`, `MirrorY` and `Rotate` name in
    /// `tileset`, for cells with this handle. Repeat it for more tilesets.
    #[must_use]
    pub fn counterparts(mut self, handle: TilesetId, tileset: &Tileset) -> Self {
        self.counterparts.add(handle, tileset);
        self
    }

    /// Keeps the rule's shape on both kinds of row, or column, of a staggered or hexagonal map.
    /// Its offsets are those from a cell in a line that is not shifted.
    ///
    /// On a map or grid that is not staggered itself, the odd lines count as shifted.
    #[must_use]
    pub fn keep_shape(mut self, axis: StaggerAxis) -> Self {
        self.settings.keeps_shape = true;
        self.stagger = Some(Stagger { axis, shifts_even: false });
        self
    }

    /// Applies a match only where smooth noise lies in `range`. Its values are spread evenly from 0
    /// to 1, and its patches are about `scale` cells across.
    #[must_use]
    pub fn noise(mut self, scale: f64, range: Range<f64>) -> Self {
        self.settings.noise.scale = scale;
        self.settings.noise.min = range.start;
        self.settings.noise.max = range.end;
        self
    }

    /// Picks the field of noise. Rules with the same scale and seed see the same one.
    #[must_use]
    pub fn noise_seed(mut self, seed: i32) -> Self {
        self.settings.noise.seed = seed.into();
        self
    }

    /// The rules that `spec`, which describes this one, runs as.
    pub(super) fn images(&self, spec: RuleSpec) -> Result<Vec<Image>, InvalidRule> {
        let Settings { symmetry, noise, turns_inputs, .. } = self.settings;
        if !(noise.scale > 0.0 && noise.scale.is_finite())
            || noise.min.is_nan()
            || noise.max.is_nan()
        {
            return Err(InvalidRule::Noise);
        }
        if symmetry.is_none() && self.stagger.is_none() {
            return Ok(vec![Image::as_drawn(spec)]);
        } else if !symmetry.is_none() && self.stagger.is_some() {
            return Err(InvalidRule::TurnedAndStaggered);
        }
        if let Some(error) = self.counterparts.diagnostics.iter().find(|found| found.is_error()) {
            return Err(InvalidRule::Counterparts(error.message().to_owned()));
        }
        let drawn_inputs = spec.inputs.clone();
        let inputs = |tiles: TileTurn| {
            let mut inputs = drawn_inputs.clone();
            for test in inputs.iter_mut().flat_map(|input| &mut input.cells) {
                test.accept = test.accept.translated(&|cell| Some(tiles.cell(cell, turns_inputs)));
            }
            inputs
        };
        let places_objects = self.writes().any(|write| matches!(write.value, Action::Place(_)));
        if places_objects && self.measured_on.is_none() {
            return Err(InvalidRule::Unmeasured);
        }
        let any_map = Map::new((1, 1), (1, 1));
        let frame =
            Frame { map: self.measured_on.as_ref().unwrap_or(&any_map), measure: Measure::Pixels };
        let around =
            Surroundings { frame, counterparts: &self.counterparts, stagger: self.stagger };
        let place = spec.place();
        Ok(images(spec, place, &around, &inputs))
    }
}
