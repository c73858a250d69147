//! Putting a [`CompiledStage`] together, and working out what the matcher needs to know of a rule.

use indexmap::IndexSet;
use mapwright_tmx::{Cell, LayerKind, Map, Property, Rect};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::identity::Digests;
use super::images::{Image, ImageOrigin};
use super::plain::{ChoiceSpec, InputSpec, OutputSpec, RuleSpec};
use super::policy::Policy;
use super::stage::{
    Alternative, Choice, CompiledRule, CompiledStage, Condition, DrawnRule, Output, Target, Test,
    TileWrite,
};
use crate::ids::{Id, PaletteId, PropertiesId, TargetId, TestId};
use crate::random::{CERTAIN, Digest, threshold};
use crate::region::{Region, enclosing, one_cell, shift, square};
use crate::sorting::{reading_order, sort_by_rank};
use crate::transform::Transform;

/// The longest side of one rule. The matcher looks this far around what it writes.
pub(crate) const MAX_SIDE: u32 = 1024;

/// How far from its position a rule can claim cells.
const MAX_CLAIM: i32 = 2048;

#[derive(Default)]
pub(crate) struct Assembler {
    stage: CompiledStage,
    target_ids: FxHashMap<(String, LayerKind), TargetId>,
    tests: IndexSet<Test, FxBuildHasher>,
    palette: IndexSet<Cell, FxBuildHasher>,
}

impl Assembler {
    pub(crate) fn new(policy: Policy) -> Self {
        Self { stage: CompiledStage { policy, ..CompiledStage::default() }, ..Self::default() }
    }

    fn target(&mut self, name: &str, kind: LayerKind) -> TargetId {
        let targets = &mut self.stage.targets;
        *self.target_ids.entry((name.to_owned(), kind)).or_insert_with(|| {
            targets.push(Target { name: name.to_owned(), kind, is_input: false, is_output: false })
        })
    }

    /// Declares a layer that the stage reads, whether or not any rule does.
    pub(crate) fn input(&mut self, name: &str, kind: LayerKind) -> TargetId {
        let target = self.target(name, kind);
        self.stage.targets[target].is_input = true;
        target
    }

    /// Declares a layer that the stage writes. New layers are made in this order.
    pub(crate) fn output(&mut self, name: &str, kind: LayerKind) -> TargetId {
        let target = self.target(name, kind);
        self.stage.targets[target].is_output = true;
        target
    }

    pub(crate) fn properties(&mut self, properties: Vec<Property>) -> PropertiesId {
        self.stage.properties.push(properties)
    }

    /// Adds a rule that was drawn at `place`, and that runs as `images`, in their order.
    pub(crate) fn push(&mut self, place: Rect, images: Vec<Image>) {
        let source = self.stage.drawn.len();
        self.stage.drawn.push(DrawnRule { place, identity: Digest::default() });
        let is_alone = images.len() == 1;
        for (sibling, Image { spec, origin, choice_transforms }) in images.into_iter().enumerate() {
            let mut rule = self.rule(spec, is_alone);
            for (choice, transform) in rule.choices.iter_mut().zip(choice_transforms) {
                choice.transform = transform;
            }
            self.stage.rules.push(CompiledRule { source, sibling, image: origin, place, ..rule });
        }
    }

    /// `map` is the rule map, if the rules come from one.
    pub(crate) fn finish(self, map: Option<&Map>) -> CompiledStage {
        let mut stage = self.stage;
        stage.tests = Vec::from_iter(self.tests).into();
        stage.palette = Vec::from_iter(self.palette).into();
        let digests = Digests::new(&stage, map);
        let mut drawn = stage.drawn.clone();
        for rule in stage.rules.iter().filter(|rule| rule.sibling == 0) {
            drawn[rule.source].identity = digests.of_rule(rule);
        }
        CompiledStage { drawn, ..stage }
    }

    fn rule(&mut self, spec: RuleSpec, is_alone: bool) -> CompiledRule {
        let place = spec.place();
        let RuleSpec { input_box, output_region, inputs, choices, mut settings } = spec;
        let origin = (input_box.left(), input_box.top());
        let relative = |rect| shift(rect, -origin.0, -origin.1);
        let alternatives: Vec<_> =
            inputs.into_iter().map(|input| self.alternative(input, input_box)).collect();
        let choices = self.choices(choices, origin);
        let outputs = || choices.iter().flat_map(|choice| &choice.outputs);

        // A rule is tried once at each position, so its claims of one and the same cell never meet.
        let claimed = enclosing(outputs().flat_map(|output| output.claims.iter().copied()));
        settings.no_overlap &= claimed.area() > 1 || !is_alone;
        // The matches that scattering leaves do not overlap.
        settings.no_overlap &= !settings.scatters;
        // Of several choices that give properties, the last to be taken wins.
        let is_stepwise = settings.no_overlap
            || settings.scatters
            || alternatives.iter().any(|alternative| !alternative.objects.is_empty())
            || outputs().any(|output| !output.objects.is_empty())
            || (choices.len() > 1 && outputs().any(|output| output.properties.is_some()));

        let mut writes: Vec<_> = outputs().flat_map(|output| &output.tiles).copied().collect();
        sort_by_rank(&mut writes, |write| reading_order(-write.dx, -write.dy));
        let write_box = enclosing(writes.iter().map(|write| one_cell(write.dx, write.dy)));
        let wants_tile = |input: &Alternative| input.tiles.iter().any(|tile| !tile.negated);
        CompiledRule {
            source: 0,
            sibling: 0,
            image: ImageOrigin::default(),
            place,
            origin,
            input_box: relative(input_box),
            needs_tile: alternatives.iter().all(wants_tile),
            alternatives,
            choices,
            output_region: output_region.rects().iter().copied().map(relative).collect(),
            output_box: relative(output_region.bounds()),
            write_box: if writes.is_empty() { one_cell(0, 0) } else { write_box },
            anchor: writes.first().map_or((0, 0), |write| (write.dx, write.dy)),
            writes,
            settings,
            is_stepwise,
        }
    }

    fn alternative(&mut self, input: InputSpec, input_box: Rect) -> Alternative {
        let InputSpec { cells, mut objects } = input;
        let mut tiles = Vec::with_capacity(cells.len());
        for cell in cells.into_iter().filter(|cell| !cell.accept.accepts_everything()) {
            let negated = cell.accept.contains(Cell::EMPTY);
            let accept = if negated { cell.accept.inverted() } else { cell.accept };
            let (index, _) = self.tests.insert_full(Test { target: cell.target, accept });
            tiles.push(Condition {
                test: TestId::new(index),
                negated,
                dx: cell.x - input_box.left(),
                dy: cell.y - input_box.top(),
            });
        }
        most_telling_first(&mut tiles, input_box);
        for pattern in objects.iter_mut().flat_map(|test| test.patterns_mut()) {
            pattern.position.0 -= f64::from(input_box.left());
            pattern.position.1 -= f64::from(input_box.top());
        }
        Alternative { tiles, objects }
    }

    fn choices(&mut self, mut specs: Vec<ChoiceSpec>, origin: (i32, i32)) -> Vec<Choice> {
        specs.retain(|spec| spec.weight > 0.0);
        if specs.is_empty() {
            return vec![Choice {
                below: CERTAIN,
                transform: Transform::AsDrawn,
                outputs: Vec::new(),
            }];
        }
        // Their sum must stay finite.
        let bounded = |weight: f64| weight.min(1e300 / f64::from(u32::MAX));
        let total: f64 = specs.iter().map(|spec| bounded(spec.weight)).sum();
        let mut sum = 0.0;
        let mut choices = Vec::new();
        for (number, spec) in specs.into_iter().enumerate() {
            sum += bounded(spec.weight);
            let outputs =
                spec.outputs.into_iter().map(|output| self.layer_output(output, number, origin));
            choices.push(Choice {
                below: threshold(sum / total),
                transform: Transform::AsDrawn,
                outputs: outputs.collect(),
            });
        }
        choices
    }

    fn layer_output(&mut self, spec: OutputSpec, choice: usize, (left, top): (i32, i32)) -> Output {
        let OutputSpec { target, tiles, objects, properties, claims, claim_target, family, .. } =
            spec;
        let tiles = tiles.iter().map(|tile| TileWrite {
            choice,
            target,
            dx: tile.x - left,
            dy: tile.y - top,
            cell: PaletteId::new(self.palette.insert_full(tile.cell).0),
        });
        let near = |claim| shift(claim, -left, -top).intersection(square(MAX_CLAIM));
        Output {
            target,
            tiles: tiles.collect(),
            objects: objects.into_iter().map(|object| self.stage.prototypes.push(object)).collect(),
            properties,
            claims: claims.into_iter().map(near).collect::<Region>().rects().to_vec(),
            claim_target,
            family,
        }
    }
}

/// Terrain comes in patches, so "this here, and something else next to it" rules out most of a map.
/// Conditions therefore take turns by what they ask, each kind from the middle outwards.
fn most_telling_first(conditions: &mut [Condition], input_box: Rect) {
    let from_middle =
        |offset: i32, length: u32| (2 * i64::from(offset) + 1 - i64::from(length)).abs();
    sort_by_rank(conditions, |condition| {
        let across = from_middle(condition.dx, input_box.width());
        (across + from_middle(condition.dy, input_box.height()), 0, 0)
    });
    let mut turns = FxHashMap::<_, i64>::default();
    sort_by_rank(conditions, |condition| {
        let turn = turns.entry((condition.test, condition.negated)).or_default();
        *turn += 1;
        (*turn, 0, 0)
    });
}
