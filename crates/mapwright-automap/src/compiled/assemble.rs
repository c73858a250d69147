//! Putting a [`Program`] together, and working out what the matcher needs to know of each rule.

use indexmap::IndexSet;
use mapwright_tmx::{Cell, Flips, LayerKind, Map, Object, Property, Rect};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    Accept, Alternative, Choice, Condition, Output, Policy, Program, Rule, Settings, Stroke,
    Target, Test,
};
use crate::random::{CERTAIN, Digest, cases};
use crate::region::{Region, enclosing, one_cell, spread, within};

/// How far from its position a rule can claim cells.
const MAX_CLAIM: i32 = 2048;

/// A rule as a dialect hands it over. Regions are in the rule map's cells.
pub(crate) struct Draft {
    pub input_box: Rect,
    pub output_region: Region,
    pub alternatives: Vec<Alternative>,
    /// Each with its weight. One whose weight is not positive is never taken.
    pub choices: Vec<(f64, Vec<Output>)>,
    pub settings: Settings,
}

#[derive(Default)]
pub(crate) struct Assembler<'a> {
    program: Program,
    target_numbers: FxHashMap<(String, LayerKind), usize>,
    tests: IndexSet<Test, FxBuildHasher>,
    test_digests: Vec<Digest>,
    palette: IndexSet<Cell, FxBuildHasher>,
    /// Names the tilesets, so that a rule's identity does not depend on their order.
    map: Option<&'a Map>,
}

impl<'a> Assembler<'a> {
    pub(crate) fn new(policy: Policy, map: Option<&'a Map>) -> Self {
        Self { program: Program { policy, ..Program::default() }, map, ..Self::default() }
    }

    fn target(&mut self, name: &str, kind: LayerKind) -> usize {
        let targets = &mut self.program.targets;
        *self.target_numbers.entry((name.to_owned(), kind)).or_insert_with(|| {
            targets.push(Target { name: name.to_owned(), kind, is_input: false, is_output: false });
            targets.len() - 1
        })
    }

    pub(crate) fn input(&mut self, name: &str, kind: LayerKind) -> usize {
        let target = self.target(name, kind);
        self.program.targets[target].is_input = true;
        target
    }

    pub(crate) fn output(&mut self, name: &str, kind: LayerKind) -> usize {
        let target = self.target(name, kind);
        self.program.targets[target].is_output = true;
        target
    }

    /// `None` if it accepts everything.
    pub(crate) fn condition(
        &mut self,
        target: usize,
        (dx, dy): (i32, i32),
        accept: Accept,
    ) -> Option<Condition> {
        if accept.is_exclusion() && accept.cells().is_empty() {
            return None;
        }
        let negated = accept.contains(Cell::EMPTY);
        let accept = if negated { accept.inverted() } else { accept };
        let (test, is_new) = self.tests.insert_full(Test { target, accept });
        if is_new {
            let accept = &self.tests[test].accept;
            let cells = accept.cells().iter().map(|&cell| self.cell_digest(cell));
            self.test_digests.push(
                self.target_digest(target).with(accept.is_exclusion().into()).with_set(cells),
            );
        }
        Some(Condition { test, negated, dx, dy })
    }

    pub(crate) fn tile(&mut self, cell: Cell) -> usize {
        self.palette.insert_full(cell).0
    }

    pub(crate) fn object(&mut self, object: &Object) -> usize {
        self.program.objects.push(object.clone());
        self.program.objects.len() - 1
    }

    pub(crate) fn properties(&mut self, properties: Vec<Property>) -> usize {
        self.program.properties.push(properties);
        self.program.properties.len() - 1
    }

    pub(crate) fn push(&mut self, draft: Draft) {
        let Draft { input_box, output_region, mut alternatives, choices, mut settings } = draft;
        let origin = (input_box.left(), input_box.top());
        let relative = |rect| spread(rect, one_cell(-origin.0, -origin.1));
        let mut choices = weigh(choices);
        for output in choices.iter_mut().flat_map(|choice| &mut choice.outputs) {
            let near = output.claims.iter().map(|claim| claim.intersection(within(MAX_CLAIM)));
            output.claims = near.collect::<Region>().rects().to_vec();
        }
        let outputs = || choices.iter().flat_map(|choice| &choice.outputs);
        settings.no_overlap &= claims_can_collide(outputs());
        let is_stepwise = settings.no_overlap
            || alternatives.iter().any(|alternative| !alternative.objects.is_empty())
            || outputs().any(|output| !output.objects.is_empty())
            || (choices.len() > 1 && outputs().any(|output| output.properties.is_some()));
        alternatives
            .iter_mut()
            .for_each(|alternative| most_telling_first(&mut alternative.tiles, input_box));
        let strokes = strokes(&choices);
        let stroke_box = enclosing(strokes.iter().map(|stroke| one_cell(stroke.dx, stroke.dy)));
        let mut rule = Rule {
            place: input_box.enclosing(output_region.bounds()),
            origin,
            input_box: relative(input_box),
            needs_tile: alternatives
                .iter()
                .all(|one| one.tiles.iter().any(|condition| !condition.negated)),
            alternatives,
            choices,
            output_region: output_region.rects().iter().copied().map(relative).collect(),
            output_box: relative(output_region.bounds()),
            stroke_box: if strokes.is_empty() { one_cell(0, 0) } else { stroke_box },
            anchor: strokes.first().map_or((0, 0), |stroke| (stroke.dx, stroke.dy)),
            strokes,
            settings,
            is_stepwise,
            identity: Digest::default(),
        };
        rule.identity = self.identity(&rule);
        self.program.rules.push(rule);
    }

    pub(crate) fn finish(self) -> Program {
        let (tests, palette) =
            (self.tests.into_iter().collect(), self.palette.into_iter().collect());
        Program { tests, palette, ..self.program }
    }

    fn target_digest(&self, target: usize) -> Digest {
        Digest::default().with_text(&self.program.targets[target].name)
    }

    fn cell_digest(&self, cell: Cell) -> Digest {
        let Some((tileset, id)) = cell.tile() else { return Digest::default() };
        let owner = match self.map {
            Some(map) => Digest::default().with_text(map[tileset].name()),
            None => Digest(tileset.index() as u64),
        };
        let flips = [Flips::HORIZONTAL, Flips::VERTICAL, Flips::DIAGONAL, Flips::HEX_120];
        flips.iter().fold(owner.with(id.into()), |digest, &flip| {
            digest.with(cell.flips().contains(flip).into())
        })
    }

    fn identity(&self, rule: &Rule) -> Digest {
        let alternatives = rule.alternatives.iter().map(|alternative| {
            let tiles = alternative.tiles.iter().map(|one| {
                self.test_digests[one.test].with(one.negated.into()).with_pair((one.dx, one.dy))
            });
            let objects = alternative.objects.iter().flat_map(|test| {
                let sought = test.wanted.iter().chain(&test.forbidden).flatten();
                sought.map(|one| {
                    self.target_digest(test.target).with_text(&one.name).with_text(&one.class)
                })
            });
            Digest::default().with_set(tiles.chain(objects))
        });
        let choices = rule.choices.iter().map(|choice| {
            let writes = choice.outputs.iter().flat_map(|output| {
                let target = self.target_digest(output.target);
                let tiles = output.tiles.iter().map(move |&(dx, dy, cell)| {
                    target.with_pair((dx, dy)).with(self.cell_digest(self.palette[cell]).0)
                });
                let objects = output.objects.iter().map(|&object| &self.program.objects[object]);
                tiles.chain(
                    objects.map(move |object| {
                        target.with_text(&object.name()).with_text(&object.class())
                    }),
                )
            });
            Digest(choice.below).with_set(writes)
        });
        let Settings { step, offset, chance, .. } = rule.settings;
        Digest(chance).with_pair(step).with_pair(offset).with_set(alternatives).with_set(choices)
    }
}

/// Whether some alternative asks for nothing impossible.
pub(crate) fn can_match(program: &Program, rule: &Rule) -> bool {
    let possible = |condition: &Condition| {
        condition.negated || !program.tests[condition.test].accept.cells().is_empty()
    };
    rule.alternatives.iter().any(|alternative| alternative.tiles.iter().all(possible))
}

fn weigh(mut weighted: Vec<(f64, Vec<Output>)>) -> Vec<Choice> {
    weighted.retain(|(weight, _)| *weight > 0.0);
    if weighted.is_empty() {
        return vec![Choice { below: CERTAIN, outputs: Vec::new() }];
    }
    let bounded = |weight: f64| weight.min(1e300 / f64::from(u32::MAX));
    let (total, mut sum) = (weighted.iter().map(|choice| bounded(choice.0)).sum::<f64>(), 0.0);
    let choices = weighted.into_iter().map(|(weight, outputs)| {
        sum += bounded(weight);
        Choice { below: cases(sum / total), outputs }
    });
    choices.collect()
}

/// A rule is tried once at each position, so claims of one and the same cell never meet.
fn claims_can_collide<'a>(outputs: impl Iterator<Item = &'a Output>) -> bool {
    enclosing(outputs.flat_map(|output| output.claims.iter().copied())).area() > 1
}

fn strokes(choices: &[Choice]) -> Vec<Stroke> {
    let mut strokes = Vec::new();
    for (choice, outputs) in choices.iter().map(|choice| &choice.outputs).enumerate() {
        for &Output { target, ref tiles, .. } in outputs {
            strokes.extend(tiles.iter().map(|&(dx, dy, cell)| Stroke {
                choice,
                target,
                dx,
                dy,
                cell,
            }));
        }
    }
    strokes.sort_by_key(|stroke| std::cmp::Reverse((stroke.dy, stroke.dx)));
    strokes
}

/// Terrain comes in patches, so "this here, and something else next to it" rules out most of a map.
/// Conditions therefore take turns by what they ask, each kind from the middle outwards.
fn most_telling_first(conditions: &mut Vec<Condition>, input_box: Rect) {
    let (width, height) = (input_box.width() as i32, input_box.height() as i32);
    conditions.sort_by_key(|one| (2 * one.dx + 1 - width).abs() + (2 * one.dy + 1 - height).abs());
    let mut seen = FxHashMap::<_, usize>::default();
    let mut ranked: Vec<_> = conditions
        .drain(..)
        .map(|one| {
            let turn = seen.entry((one.test, one.negated)).or_default();
            *turn += 1;
            (*turn, one)
        })
        .collect();
    ranked.sort_by_key(|&(turn, _)| turn);
    conditions.extend(ranked.into_iter().map(|(_, one)| one));
}
