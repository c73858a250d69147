//! Rule maps as Tiled 1.12 reads them.

mod inputs;
mod layers;
mod missing;
mod outputs;
pub(super) mod properties;

use mapwright_tmx::{Layer, Rect};

use super::extensions::Extender;
use super::names::Extent;
use super::patterns::{self, Pattern, painted};
use super::reader::RuleMapReader;
use crate::codes;
use crate::compiled::assemble::Assembler;
use crate::compiled::counterparts::{Counterparts, TileTurn};
use crate::compiled::plain::RuleSpec;
use crate::compiled::policy::Settings;
use crate::geometry::Measure;
use crate::region::Region;
use inputs::Inputs;
use layers::Layers;
use outputs::Outputs;
use properties::OptionsRectangle;

/// `None` if the rule map is invalid.
pub(super) fn read(reader: &mut RuleMapReader) -> Option<Assembler> {
    let layers = Layers::sort(reader)?;
    let (policy, defaults) = properties::of_map(reader, layers.is_legacy());
    let rectangles = properties::of_rectangles(reader, &layers.options);
    let mut assembler = Assembler::new(policy);
    let inputs = Inputs::new(reader, &layers, &mut assembler);
    let has_symmetry = !defaults.symmetry.is_none()
        || rectangles.iter().any(|rectangle| {
            let mut settings = defaults.clone();
            properties::apply(&rectangle.options, &mut settings);
            !settings.symmetry.is_none()
        });
    let outputs = Outputs::new(reader, &layers, &mut assembler, has_symmetry);
    let rule_layers: Vec<_> =
        layers.inputs.iter().chain(&layers.outputs).map(|named| named.layer).collect();
    missing::check(reader, &rule_layers);

    let mut extender = Extender::new(reader, Measure::Pixels);
    let no_counterparts = Counterparts::default();
    let patterns = find_rules(reader, &layers, &outputs)?;
    let settings = settings_of(&patterns, &defaults, &rectangles);
    for (pattern, settings) in patterns.into_iter().zip(settings) {
        let place = pattern.place();
        let choices = outputs.of_rule(reader, &pattern);
        let turns_inputs = settings.turns_inputs;
        let turned_inputs = |tiles: TileTurn| inputs.of_rule(reader, &pattern, tiles, turns_inputs);
        let spec = RuleSpec {
            inputs: turned_inputs(TileTurn::as_drawn(&no_counterparts)),
            input_box: pattern.input_box,
            // With nothing to choose from, Tiled applies nothing, and so the area does not grow.
            output_region: if choices.is_empty() {
                Region::default()
            } else {
                pattern.output.clone()
            },
            choices,
            settings,
        };
        extender.push(reader, &mut assembler, place, spec, &turned_inputs);
    }
    extender.finish(reader, assembler)
}

/// The settings of each rule, after the rectangles that cover it have had their turn.
fn settings_of(
    patterns: &[Pattern],
    defaults: &Settings,
    rectangles: &[OptionsRectangle],
) -> Vec<Settings> {
    // By their corners, so that a rectangle need look only at the rules that begin in it.
    let mut places: Vec<_> = patterns.iter().map(Pattern::place).zip(0..).collect();
    let corner = |(place, _): &(Rect, usize)| (place.top(), place.left());
    places.sort_unstable_by_key(corner);
    let mut settings = vec![defaults.clone(); patterns.len()];
    for OptionsRectangle { cells, options } in rectangles {
        let from = |y: i32| places.partition_point(|entry| corner(entry) < (y, cells.left()));
        let mut next = from(cells.top());
        while let Some(&(place, rule)) =
            places.get(next).filter(|(place, _)| place.top() < cells.bottom())
        {
            if place.left() < cells.left() {
                next = from(place.top());
            } else if place.left() >= cells.right() {
                next = from(place.top() + 1);
            } else {
                if cells.covers(place) {
                    properties::apply(options, &mut settings[rule]);
                }
                next += 1;
            }
        }
    }
    settings
}

fn find_rules(
    reader: &mut RuleMapReader,
    layers: &Layers,
    outputs: &Outputs,
) -> Option<Vec<Pattern>> {
    let marking = |extent| -> Vec<&Layer> {
        [Extent::Both, extent]
            .iter()
            .filter_map(|extent| layers.regions.get(extent).copied())
            .collect()
    };
    let mut input_layers = marking(Extent::Input);
    if input_layers.is_empty() {
        input_layers = layers.inputs.iter().map(|input| input.layer).collect();
    }
    let output_layers = marking(Extent::Output);
    let output_cells =
        if output_layers.is_empty() { outputs.cells() } else { painted(&output_layers) };
    let mut rules = patterns::find(reader, &painted(&input_layers), &output_cells)?;
    let halves = rules.extract_if(.., |rule| rule.input.is_empty() || rule.output.is_empty());
    reader.warn_of_rules(
        codes::INCOMPLETE_RULE,
        &halves.map(|half| half.place()).collect::<Vec<_>>(),
        "has only input or only output, and is ignored",
        "input and output cells must touch; join them with Ignore tiles",
    );
    Some(rules)
}
