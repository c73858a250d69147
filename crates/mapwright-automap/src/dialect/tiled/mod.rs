//! Rule maps as Tiled 1.12 reads them.

mod inputs;
mod layers;
mod missing;
mod outputs;
pub(super) mod properties;

use mapwright_tmx::Layer;

use super::extensions::Extender;
use super::names::Extent;
use super::patterns::{self, Pattern, painted};
use super::reader::RuleMapReader;
use crate::codes;
use crate::compiled::assemble::Assembler;
use crate::compiled::counterparts::{Counterparts, TileTurn};
use crate::compiled::plain::RuleSpec;
use crate::geometry::Measure;
use crate::region::Region;
use inputs::Inputs;
use layers::Layers;
use outputs::Outputs;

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
    for pattern in find_rules(reader, &layers, &outputs)? {
        let place = pattern.place();
        let mut settings = defaults.clone();
        for rectangle in rectangles.iter().filter(|rectangle| rectangle.cells.covers(place)) {
            properties::apply(&rectangle.options, &mut settings);
        }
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
