//! From a drawn rule to the rules that it stands for.
//!
//! **Invariant.** No two images of a rule have the same input. Otherwise a symmetrical pattern
//! would match twice at one place, and get two chances at its `Probability`.
//!
//! With `Rotate`, a flower on one cell of grass has four images, whose inputs are equal. They
//! become one rule with four equally likely outputs. A rule for a straight coast has four different
//! inputs, and stays four rules. Inputs count as equal only if their boxes are, and a pattern that
//! is symmetrical only through the special tiles' logic is not found to be so.

use mapwright_tmx::{Cell, Rect, Shape};

use super::counterparts::{Counterparts, TileTurn};
use super::motion::{Frame, Turn, to_next_line};
use super::plain::{ChoiceSpec, InputSpec, ObjectPattern, RuleSpec};
use crate::engine::bits;
use crate::geometry::Geometry;
use crate::ids::Id;
use crate::random::Digest;
use crate::region::shift;
use crate::stagger::Stagger;
use crate::transform::Transform;

/// One of the rules that a drawn rule runs as.
pub(crate) struct Image {
    pub spec: RuleSpec,
    pub origin: ImageOrigin,
    /// The transform of each choice. Equal inputs bring several together.
    pub choice_transforms: Vec<Transform>,
}

/// How a compiled rule follows from the drawn one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ImageOrigin {
    pub transform: Transform,
    /// With `KeepShape`, the rule is tried only on the kind of line on which it lies here.
    pub lines: Option<Stagger>,
    /// It has been moved to the next line.
    pub is_moved: bool,
}

impl ImageOrigin {
    /// The cell of the rule that was drawn at `place` which is `cell` in this image.
    pub(crate) fn drawn_cell(self, place: Rect, cell: (i32, i32)) -> (i32, i32) {
        match self.lines {
            Some(stagger) if self.is_moved => stagger.previous(cell),
            _ => Turn { transform: self.transform, place }.source_of(cell),
        }
    }
}

impl Image {
    pub(crate) fn as_drawn(spec: RuleSpec) -> Self {
        Self { spec, origin: ImageOrigin::default(), choice_transforms: Vec::new() }
    }
}

/// What a rule's images depend on, besides the rule.
pub(crate) struct Surroundings<'a> {
    pub frame: Frame<'a>,
    pub counterparts: &'a Counterparts,
    /// Of the cells that the rule is drawn in.
    pub stagger: Option<Stagger>,
}

/// The images of the rule at `place`. `inputs` gives its inputs where they are drawn, with their
/// tiles turned: only the author of `drawn` knows which layer each tile came from.
pub(crate) fn images(
    drawn: RuleSpec,
    place: Rect,
    around: &Surroundings,
    inputs: &dyn Fn(TileTurn) -> Vec<InputSpec>,
) -> Vec<Image> {
    match around.stagger {
        Some(stagger) if drawn.settings.keeps_shape => on_both_lines(drawn, stagger, around.frame),
        None if !drawn.settings.symmetry.is_none() => turned(&drawn, place, around, inputs),
        _ => vec![Image::as_drawn(drawn)],
    }
}

fn on_both_lines(drawn: RuleSpec, stagger: Stagger, frame: Frame) -> Vec<Image> {
    let place = drawn.place();
    let (_, lines) = stagger.axis.upright((place.width(), place.height()));
    if lines <= 1 {
        return vec![Image::as_drawn(drawn)];
    }
    let mut moved = drawn.clone();
    to_next_line(&mut moved, stagger, frame);
    let image = |spec, is_moved| Image {
        origin: ImageOrigin { transform: Transform::AsDrawn, lines: Some(stagger), is_moved },
        ..Image::as_drawn(spec)
    };
    vec![image(drawn, false), image(moved, true)]
}

fn turned(
    drawn: &RuleSpec,
    place: Rect,
    around: &Surroundings,
    inputs: &dyn Fn(TileTurn) -> Vec<InputSpec>,
) -> Vec<Image> {
    let mut images = Vec::<Image>::new();
    let mut input_keys = Vec::new();
    let mut whole_keys = Vec::new();
    for transform in drawn.settings.symmetry.transforms() {
        let mut spec = drawn.clone();
        if transform != Transform::AsDrawn {
            let tiles = TileTurn { transform, counterparts: around.counterparts };
            spec.inputs = inputs(tiles);
            Turn { transform, place }.rule(&mut spec, tiles, around.frame);
        }
        spec.choices.retain(|choice| choice.weight > 0.0);
        let input_key = input_key(&spec);
        let whole_key = input_key
            .with_set(spec.choices.iter().map(|choice| choice_key(&spec, choice, around.frame)));
        if whole_keys.contains(&whole_key) {
            continue;
        }
        whole_keys.push(whole_key);
        let choice_transforms = vec![transform; spec.choices.len()];
        if let Some(index) = input_keys.iter().position(|&key| key == input_key) {
            merge(&mut images[index], spec, around.frame);
            images[index].choice_transforms.extend(choice_transforms);
        } else {
            input_keys.push(input_key);
            images.push(Image {
                spec,
                origin: ImageOrigin { transform, ..ImageOrigin::default() },
                choice_transforms,
            });
        }
    }
    images
}

/// Adds the choices of `other`, whose input is the same but may lie elsewhere in the rule's box.
fn merge(image: &mut Image, mut other: RuleSpec, frame: Frame) {
    let dx = image.spec.input_box.left() - other.input_box.left();
    let dy = image.spec.input_box.top() - other.input_box.top();
    let unit = Geometry::of(frame.map, frame.measure).unit;
    for output in other.outputs_mut() {
        for tile in &mut output.tiles {
            tile.x += dx;
            tile.y += dy;
        }
        for claim in &mut output.claims {
            *claim = shift(*claim, dx, dy);
        }
        for object in &mut output.objects {
            let (x, y) = object.position();
            object.set_position(x + f64::from(dx) * unit.0, y + f64::from(dy) * unit.1);
        }
    }
    let more = other.output_region.rects().iter().map(|&rect| shift(rect, dx, dy));
    image.spec.output_region = image.spec.output_region.union(more);
    image.spec.choices.append(&mut other.choices);
}

/// A hash of where a rule matches. It is only compared within one load.
fn input_key(spec: &RuleSpec) -> Digest {
    let input_box = spec.input_box;
    let of_input = |input: &InputSpec| {
        let tested = input.cells.iter().filter(|cell| !cell.accept.accepts_everything());
        let cells = tested.map(|cell| {
            Digest(cell.target.index() as u64)
                .with_pair((cell.x - input_box.left(), cell.y - input_box.top()))
                .with(cell.accept.is_exclusion().into())
                .with_set(cell.accept.cells().iter().map(|&cell| cell_key(cell)))
        });
        let of_sets = |sets: &[Vec<ObjectPattern>]| {
            let of_set = |set: &Vec<_>| {
                Digest::default()
                    .with_set(set.iter().map(|pattern| pattern_key(pattern, input_box)))
            };
            Digest::default().with_set(sets.iter().map(of_set)).0
        };
        let objects = input.objects.iter().map(|test| {
            Digest(test.target.index() as u64)
                .with(of_sets(&test.wanted))
                .with(of_sets(&test.forbidden))
        });
        Digest::default().with_set(cells).with_set(objects)
    };
    let (step, offset) = (spec.settings.step, spec.settings.offset);
    Digest(input_box.width().into())
        .with(input_box.height().into())
        .with_pair(step)
        // The offset means nothing along an axis on which every position is tried.
        .with_pair((offset.0 % step.0, offset.1 % step.1))
        .with_set(spec.inputs.iter().map(of_input))
}

fn choice_key(spec: &RuleSpec, choice: &ChoiceSpec, frame: Frame) -> Digest {
    let (left, top) = (spec.input_box.left(), spec.input_box.top());
    let geometry = Geometry::of(frame.map, frame.measure);
    let mut parts = Vec::new();
    for output in &choice.outputs {
        let layer = Digest(output.target.index() as u64).with(output.family as u64);
        for tile in &output.tiles {
            parts.push(layer.with_pair((tile.x - left, tile.y - top)).with(cell_key(tile.cell).0));
        }
        for object in &output.objects {
            let pattern = ObjectPattern::of(object, &geometry);
            let key = layer.with(pattern_key(&pattern, spec.input_box).0);
            parts.push(key.with(cell_key(object.cell()).0).with(rounded(object.rotation())));
        }
    }
    Digest(choice.weight.to_bits()).with_set(parts)
}

fn cell_key(cell: Cell) -> Digest {
    Digest::default().with(bits(cell).into())
}

fn pattern_key(pattern: &ObjectPattern, input_box: Rect) -> Digest {
    let point_key = |(x, y): (f64, f64)| Digest(rounded(x)).with(rounded(y));
    let (x, y) = pattern.position;
    let mut key = point_key((x - f64::from(input_box.left()), y - f64::from(input_box.top())))
        .with(point_key(pattern.size).0)
        .with_text(&pattern.name)
        .with_text(&pattern.class);
    if let Shape::Polygon(points) | Shape::Polyline(points) = &pattern.shape {
        key = key.with_set(points.iter().copied().map(point_key));
    }
    key.with_set(
        pattern
            .properties
            .iter()
            .map(|(name, value)| Digest::default().with_text(name).with_text(value)),
    )
}

/// Turning leaves rounding errors.
fn rounded(number: f64) -> u64 {
    (number * 1e4).round() as i64 as u64
}
