//! The properties that neither editor has: symmetry, `KeepShape` and noise. Both dialects read them.

use mapwright_source::__support::did_you_mean;
use mapwright_tmx::{Layer, Rect};

use super::reader::RuleMapReader;
use crate::codes;
use crate::compiled::assemble::Assembler;
use crate::compiled::counterparts::{Counterparts, TileTurn};
use crate::compiled::images::{Surroundings, images};
use crate::compiled::motion::Frame;
use crate::compiled::plain::{InputSpec, RuleSpec};
use crate::compiled::policy::Settings;
use crate::geometry::Measure;
use crate::stagger::{Stagger, StaggerAxis};

pub(super) const TURN_TILES: &str = "TurnTiles";
pub(super) const FLAGS: [&str; 5] = ["MirrorX", "MirrorY", "Rotate", TURN_TILES, "KeepShape"];
pub(super) const NUMBERS: [&str; 4] = ["NoiseScale", "NoiseMin", "NoiseMax", "NoiseSeed"];

pub(super) fn set_flag(name: &str, is_set: bool, settings: &mut Settings) {
    match name {
        "MirrorX" => settings.symmetry.mirror_x = is_set,
        "MirrorY" => settings.symmetry.mirror_y = is_set,
        "Rotate" => settings.symmetry.rotate = is_set,
        "KeepShape" => settings.keeps_shape = is_set,
        TURN_TILES => {
            settings.turns_inputs = is_set;
            settings.turns_outputs = is_set;
        }
        _ => {}
    }
}

pub(super) fn set_number(name: &str, number: f64, settings: &mut Settings) {
    match name {
        "NoiseScale" => settings.noise.scale = number,
        "NoiseMin" => settings.noise.min = number,
        "NoiseMax" => settings.noise.max = number,
        "NoiseSeed" => settings.noise.seed = number as i64,
        _ => {}
    }
}

/// Warns of a property that nearly is `TurnTiles`, on a layer whose properties may be anything.
pub(super) fn check_spelling(reader: &mut RuleMapReader, layer: &Layer) {
    for property in layer.properties().iter() {
        if !property.name.eq_ignore_ascii_case(TURN_TILES)
            && did_you_mean(&property.name, [TURN_TILES]).is_some()
        {
            reader.unknown_property(
                &format!("the layer {:?}", layer.name()),
                &property.name,
                &[TURN_TILES],
            );
        }
    }
}

/// Adds the rules of one rule map with their images, and notes what is wrong with them.
pub(super) struct Extender {
    measure: Measure,
    stagger: Option<Stagger>,
    counterparts: Counterparts,
    /// The places of the rules that have each fault.
    turned_on_stagger: Vec<Rect>,
    shapeless: Vec<Rect>,
    changing_shape: Vec<Rect>,
    bad_scale: Vec<Rect>,
    empty_range: Vec<Rect>,
}

impl Extender {
    pub(super) fn new(reader: &RuleMapReader, measure: Measure) -> Self {
        Self {
            measure,
            stagger: Stagger::of(reader.map),
            counterparts: Counterparts::default(),
            turned_on_stagger: Vec::new(),
            shapeless: Vec::new(),
            changing_shape: Vec::new(),
            bad_scale: Vec::new(),
            empty_range: Vec::new(),
        }
    }

    /// `inputs` gives the rule's inputs with their tiles turned.
    pub(super) fn push(
        &mut self,
        reader: &RuleMapReader,
        assembler: &mut Assembler,
        place: Rect,
        mut spec: RuleSpec,
        inputs: &dyn Fn(TileTurn) -> Vec<InputSpec>,
    ) {
        self.check(place, &mut spec.settings);
        if !spec.settings.symmetry.is_none() {
            for (handle, _) in spec.cells().filter_map(|cell| cell.tile()) {
                if let Some(tileset) = reader.map.tileset(handle) {
                    self.counterparts.add(handle, tileset);
                }
            }
        }
        let frame = Frame { map: reader.map, measure: self.measure };
        let around =
            Surroundings { frame, counterparts: &self.counterparts, stagger: self.stagger };
        assembler.push(place, images(spec, place, &around, inputs));
    }

    fn check(&mut self, place: Rect, settings: &mut Settings) {
        match self.stagger {
            Some(_) if !settings.symmetry.is_none() => self.turned_on_stagger.push(place),
            Some(stagger) if settings.changes_shape(place, stagger.axis) => {
                self.changing_shape.push(place)
            }
            None if settings.keeps_shape => self.shapeless.push(place),
            _ => {}
        }
        if !(settings.noise.scale > 0.0 && settings.noise.scale.is_finite()) {
            settings.noise.scale = 1.0;
            self.bad_scale.push(place);
        }
        if settings.noise.is_empty() {
            self.empty_range.push(place);
        }
    }

    /// `None` if the rules cannot run as they are meant.
    pub(super) fn finish(
        self,
        reader: &mut RuleMapReader,
        assembler: Assembler,
    ) -> Option<Assembler> {
        let is_valid = self.turned_on_stagger.is_empty()
            && !self.counterparts.diagnostics.iter().any(|found| found.is_error());
        for found in self.counterparts.diagnostics {
            reader.report(found);
        }
        if let Some(place) = self.turned_on_stagger.first() {
            reader.error(
                codes::UNSUPPORTED_LAYOUT,
                &format!(
                    "the rule at {},{} is mirrored or turned, but the rule map is {}",
                    place.left(),
                    place.top(),
                    reader.map.orientation()
                ),
                "MirrorX, MirrorY and Rotate need a square grid; draw each image of the rule",
            );
        }
        if let Some(stagger) = self.stagger {
            let (fault, help) = changing_shape(stagger.axis);
            reader.warn_of_rules(codes::SHAPE_CHANGES, &self.changing_shape, &fault, &help);
        }
        reader.warn_of_rules(
            codes::INVALID_PROPERTY,
            &self.shapeless,
            "has KeepShape, but the rule map is neither staggered nor hexagonal",
            "give the rule map the orientation and stagger axis of the maps that it is for",
        );
        reader.warn_of_rules(
            codes::INVALID_PROPERTY,
            &self.bad_scale,
            "has a NoiseScale that is not above 0, which counts as 1",
            "it is the number of cells across one patch",
        );
        reader.warn_of_rules(
            codes::NEVER_MATCHES,
            &self.empty_range,
            "can never match",
            "noise lies between 0 and 1, and NoiseMin must be below NoiseMax",
        );
        is_valid.then_some(assembler)
    }
}

/// The fault of a rule that means two shapes, and its cure.
pub(crate) fn changing_shape(axis: StaggerAxis) -> (String, String) {
    let (_, step) = axis.upright(("ModX", "ModY"));
    let lines = axis.lines_name();
    (
        format!("spans {lines}, and so has another shape on every second one"),
        format!("give it KeepShape in a rule map with the map's layout, or an even {step}"),
    )
}
