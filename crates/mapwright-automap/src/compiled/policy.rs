//! How the rules of a stage, and each of them, are run.

use mapwright_tmx::Rect;

use crate::geometry::Measure;
use crate::noise::Noise;
use crate::random::CERTAIN;
use crate::stagger::StaggerAxis;
use crate::transform::Symmetry;

/// What rules see beyond the edge of a finite map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Border {
    /// Nothing: a rule's input must lie wholly inside the map.
    #[default]
    Closed,
    /// Empty cells. Tiled calls it `MatchOutsideMap`.
    Empty,
    /// The nearest cell of the map. Tiled calls it `OverflowBorder`.
    Overflow,
    /// The other side of the map, where writes go too. Tiled calls it `WrapBorder`.
    Wrap,
}

/// The order in which a stage covers its area, and how the area grows for the next stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sweep {
    /// Each rule covers the whole area. The area gains what was written.
    #[default]
    RuleByRule,
    /// All rules cover one rectangle after another. The area keeps the radius, and gains the box
    /// around each rule's matches.
    RectangleByRectangle,
}

/// How the rules of one stage are run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    pub border: Border,
    /// Matching sees the stage's own writes.
    pub in_order: bool,
    /// How many cells the area is widened by.
    pub radius: i32,
    /// The output layers are first cleared wherever an input layer holds something.
    pub erases: bool,
    pub sweep: Sweep,
    pub measure: Measure,
    /// Erasing also removes the objects that this run has placed.
    pub erases_new_objects: bool,
    /// After an edit, a layer that the stage writes counts as edited for later stages.
    pub passes_edits_on: bool,
}

/// The options of one rule.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    /// Only every n-th column and row is tried.
    pub step: (i32, i32),
    /// The phase of `step`.
    pub offset: (i32, i32),
    /// Out of [`CERTAIN`].
    pub chance: u64,
    pub disabled: bool,
    /// Of matches whose outputs overlap, only one that outranks all the others is applied.
    pub scatters: bool,
    pub no_overlap: bool,
    pub ignores_locks: bool,
    pub symmetry: Symmetry,
    /// Images flip the tiles of input layers that do not say otherwise.
    pub turns_inputs: bool,
    /// The same for output layers.
    pub turns_outputs: bool,
    pub keeps_shape: bool,
    pub noise: Noise,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            step: (1, 1),
            offset: (0, 0),
            chance: CERTAIN,
            disabled: false,
            scatters: false,
            no_overlap: false,
            ignores_locks: false,
            symmetry: Symmetry::default(),
            turns_inputs: false,
            turns_outputs: true,
            keeps_shape: false,
            noise: Noise::default(),
        }
    }
}

impl Settings {
    /// Whether the rule at `place` means two shapes on a map with this stagger axis.
    pub(crate) fn changes_shape(&self, place: Rect, axis: StaggerAxis) -> bool {
        let (_, lines) = axis.upright((place.width(), place.height()));
        let (_, step) = axis.upright(self.step);
        lines > 1 && step % 2 == 1 && !self.keeps_shape && !self.disabled
    }
}
