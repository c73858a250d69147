//! What each step of the generator has just done.

use super::canvas::{Canvas, Mark};
use super::{GROUND, LAVA, OPEN, WATER, contents, open_caves, terrain};

use crate::about::Fluid;
use crate::draft::Draft;
use crate::draft::plan::Plan;
use crate::draft::shapes::PathKind;
use crate::draft::step::Step;
use crate::generator::snapshot::Snapshot;
use crate::geometry::Point;
use crate::grid::Grid;
use crate::level::section::Text;
use crate::level::tile::Class;

const ACCENT: &str = "#c9b8f0";
/// For a level's set pieces in turn, the start first.
const PIECE_COLOURS: [&str; 8] =
    [OPEN, ACCENT, "#1fc93f", "#ff1fc7", "#ffe81a", "#5b2bd9", "#ffffff", "#087f8c"];

impl Snapshot<'_> {
    /// A picture of what the step has done, in the manner of
    /// [`Level::to_svg`](crate::Level::to_svg).
    pub fn to_svg(&self) -> String {
        let (draft, step) = (self.draft, self.step());
        let mut canvas = Canvas::new(self.side(), self.side());
        canvas.caption(&format!("{} {step}", step.number()));
        canvas.caption(step.summary());
        match step {
            _ if step <= Step::Weave => outlines(draft, &mut canvas),
            _ if step <= Step::Establish => plans(draft, &mut canvas),
            Step::Pearl => pearls(draft, &mut canvas),
            Step::Foundation => claims(draft, &mut canvas),
            Step::Strataform => heights(&draft.target_heights, &mut canvas),
            Step::Strataflux => {
                let mut in_play = draft.playable.like(None);
                for at in draft.playable.marked() {
                    in_play[at] = draft.level.height(at);
                }
                heights(&in_play, &mut canvas);
            }
            _ => tiles(draft, &mut canvas),
        }
        canvas.finish()
    }
}

fn outlines(draft: &Draft, canvas: &mut Canvas) {
    for (cave, label, colour) in [(false, "baseplate", "#45404f"), (true, "cave", "#846850")] {
        let plates = draft.plates.iter().filter(|plate| plate.cave == cave);
        canvas.marks(label, colour, Mark::Fill, plates.flat_map(|plate| plate.tiles()));
    }
    for (kind, label, colour, width) in [
        (PathKind::Ambiguous, "ambiguous path", "#a39cb3", 0.2),
        (PathKind::Spanning, "spanning path", GROUND, 0.5),
        (PathKind::Auxiliary, "auxiliary path", OPEN, 0.5),
    ] {
        let paths = draft.paths.iter().filter(|path| path.kind == kind);
        canvas.lines(
            label,
            colour,
            width,
            paths
                .map(|path| path.plates.iter().map(|&index| draft.plates[index].centre()).collect())
                .collect(),
        );
    }
}

fn plans(draft: &Draft, canvas: &mut Canvas) {
    let route =
        |plan: &Plan| plan.plates.iter().map(|plate| plate.centre()).collect::<Vec<Point>>();
    let girth = |plan: &Plan| {
        if plan.cave { 1.7 * plan.radius.max(2) as f64 } else { 0.6 * plan.radius.max(1) as f64 }
    };
    let halls_first = || draft.plans.iter().rev();
    for plan in halls_first() {
        if plan.erodes {
            canvas.lines("erodes", "#8f3517", girth(plan) + 1.2, vec![route(plan)]);
        }
        let (label, colour) = match plan.fluid {
            Some(Fluid::Water) => ("water", WATER),
            Some(Fluid::Lava) => ("lava", LAVA),
            None if plan.cave => ("cave", "#b38c56"),
            None => ("hall", "#846850"),
        };
        canvas.lines(label, colour, girth(plan), vec![route(plan)]);
    }
    let pieces = draft.set_piece_names();
    for plan in halls_first().filter(|plan| plan.is_set_piece()) {
        let index = pieces.iter().position(|&name| plan.architect() == Some(name)).unwrap_or(0);
        let colour = PIECE_COLOURS[index % PIECE_COLOURS.len()];
        let middle = route(plan).split_off(plan.plates.len() / 2).remove(0);
        let spot = if plan.cave || plan.plates.len() > 2 { middle } else { plan.centre.into() };
        canvas.lines(plan.assigned().name, colour, 2.5, vec![vec![spot]]);
    }
}

fn pearls(draft: &Draft, canvas: &mut Canvas) {
    let outer = draft.plans.iter().flat_map(|plan| plan.rings[plan.radius..].iter().flatten());
    canvas.marks("outer rings", "#2e2a38", Mark::Fill, outer.copied());
    for plan in draft.plans.iter().rev() {
        let (label, shades) = if plan.cave {
            ("cave rings", [GROUND, "#b38c56"])
        } else {
            ("hall rings", [ACCENT, "#6f6491"])
        };
        for (ring, shade) in plan.rings[..plan.radius].iter().zip(shades.iter().cycle()) {
            canvas.marks(label, shade, Mark::Fill, ring.iter().copied());
        }
    }
}

fn claims(draft: &Draft, canvas: &mut Canvas) {
    for (count, label, colour) in
        [(1, "one plan", "#846850"), (2, "two plans", "#b38c56"), (3, "three or more", GROUND)]
    {
        let tiles =
            draft.level.tiles.positions().filter(|&at| draft.builders(at).count().min(3) == count);
        canvas.marks(label, colour, Mark::Fill, tiles);
    }
}

fn heights(heights: &Grid<Option<i32>>, canvas: &mut Canvas) {
    const SHADES: [&str; 9] = [
        "#1d2f6f", "#27509b", "#3f7cc0", "#8fb6d9", "#d9d9d0", "#e3c485", "#d19a4a", "#b0682a",
        "#843c18",
    ];
    let most = heights.cells.iter().flatten().map(|height| height.abs()).max().unwrap_or(0);
    let stride = (most / 4 / 10 + 1) * 10;
    for (band, shade) in (-4..5).zip(SHADES).collect::<Vec<_>>().into_iter().rev() {
        let in_band = |height: &Option<i32>| {
            height.is_some_and(|height| (height + stride / 2).div_euclid(stride) == band)
        };
        canvas.marks(
            &format!("about {}", band * stride),
            shade,
            Mark::Fill,
            heights.find_all(in_band),
        );
    }
}

fn tiles(draft: &Draft, canvas: &mut Canvas) {
    let level = &draft.level;
    terrain(level, canvas);
    contents(level, canvas);
    canvas.marks("changed", "#ff1fc7", Mark::Frame, draft.retouched.iter().copied());
    if draft.step >= Step::Discover {
        open_caves(level, canvas);
    }
    match draft.step {
        Step::Annex => {
            let annexed = draft
                .playable
                .positions()
                .filter(|&at| draft.playable[at] && draft.class(at) == Class::Solid);
            canvas.marks("can fall", ACCENT, Mark::Fill, annexed);
        }
        Step::Discover => canvas.caption(&format!("Zones: {}", draft.zones.tiles.len())),
        Step::Aerate => {
            canvas.caption(&format!("Air: {}", level.info("oxygen").unwrap_or("unlimited")))
        }
        Step::Adjure => {
            for goal in &draft.goals {
                canvas.caption(&format!("- {}", goal.task));
            }
        }
        Step::Enscribe => canvas.caption(&format!("Name: {}", level.name().unwrap_or_default())),
        Step::Preprogram => {
            let winners = draft.plans.iter().filter(|plan| plan.has_cutscene);
            canvas.lines(
                "cutscene",
                ACCENT,
                2.0,
                winners.map(|plan| vec![plan.focus.into()]).collect(),
            );
        }
        Step::Program => {
            canvas.caption(&format!("Lines: {}", level.text(Text::Script).lines().count()))
        }
        _ => {}
    }
}
