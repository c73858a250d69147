//! Rule maps as Tiled 1.12 reads them.

mod inputs;
mod layers;
mod outputs;
mod properties;
mod tiles;

use mapwright_tmx::{Layer, Rect};

pub(super) use properties::{INPUT_PROPERTIES, MAP_PROPERTIES, RULE_OPTIONS};
pub(crate) use tiles::{ClassMatchTypes, TileFacts};

use super::Reading;
use super::names::Extent;
use super::patterns::{self, Pattern, painted};
use crate::compiled::{Assembler, Draft, Program};
use layers::Layers;

pub(super) fn compile(reading: &mut Reading) -> Option<Program> {
    let layers = Layers::sort(reading)?;
    let (policy, defaults) = properties::of_map(reading, layers.is_legacy());
    let overrides = properties::of_rectangles(reading, &layers.options);
    let mut assembler = Assembler::new(policy, Some(reading.map));
    let inputs = inputs::Inputs::new(reading, &layers, &mut assembler);
    let outputs = outputs::Outputs::new(reading, &layers, &mut assembler);
    let rule_layers =
        layers.inputs.iter().map(|one| one.layer).chain(layers.outputs.iter().map(|one| one.layer));
    tiles::check_existence(reading, rule_layers);

    let marked = |extent| -> Vec<&Layer> {
        [Extent::Both, extent]
            .iter()
            .filter_map(|extent| layers.regions.get(extent).copied())
            .collect()
    };
    let input_cells = match marked(Extent::Input) {
        regions if regions.is_empty() => painted(layers.inputs.iter().map(|one| one.layer)),
        regions => painted(regions),
    };
    let output_cells = match marked(Extent::Output) {
        regions if regions.is_empty() => outputs.cells(),
        regions => painted(regions),
    };
    let found = patterns::find(reading, &input_cells, &output_cells, true)?;
    let (rules, halves): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|one| !one.input.is_empty() && !one.output.is_empty());
    reading.warn_of_rules(
        "incomplete-rule",
        halves.iter().map(Pattern::place),
        "has only input or only output, and is ignored",
        "input and output cells must touch; join them with Ignore tiles",
    );

    for pattern in rules {
        let mut settings = defaults.clone();
        let covering = overrides.iter().filter(|(area, _)| Rect::covers(*area, pattern.place()));
        covering
            .flat_map(|(_, options)| options)
            .for_each(|option| properties::apply(option, &mut settings));
        let draft = Draft {
            alternatives: inputs.alternatives(reading, &pattern, &mut assembler),
            choices: outputs.choices(reading, &pattern, &mut assembler),
            input_box: pattern.input_box,
            output_region: pattern.output,
            settings,
        };
        assembler.push(draft);
    }
    let program = assembler.finish();
    reading.check_intent(&program);
    Some(program)
}
