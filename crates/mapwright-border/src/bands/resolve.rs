//! From the syntax tree to bands: saves, recalls and braces are worked out here.

use std::ops::Range;
use std::sync::Arc;

use mapwright_source::__support::{Findings, past_limit};
use mapwright_source::{Error, Severity};

use super::band::{Band, BandKind};
use super::motif::Motif;
use super::plan::{Clip, CornerBoxes, Plan, Written};
use crate::codes;
use crate::limits::Limits;
use crate::origin::Origin;
use crate::syntax::{CornerStyle, Element};

const DEFAULT_NOTCH: f64 = 40.0;
/// The width of the band of a graticule's labels.
const LABEL_BAND: f64 = 19.0;

pub(crate) fn resolve(
    elements: &[Element],
    origin: &Origin,
    limits: &Limits,
    warnings: &mut Findings,
) -> Result<Plan, Error> {
    let mut resolver = Resolver { origin, limits, warnings, elements_seen: 0, bands_made: 0 };
    resolver.plan(elements, Pen::default())
}

/// The state of the main border, or of a corner box.
#[derive(Default)]
struct Pen {
    plan: Plan,
    cursor: f64,
    notch: f64,
    saves: Vec<Save>,
    in_box: bool,
}

struct Save {
    from: f64,
    to: f64,
    bands: Range<usize>,
    element: usize,
}

struct Resolver<'a> {
    origin: &'a Origin,
    limits: &'a Limits,
    warnings: &'a mut Findings,
    /// Elements are numbered in the order that they start, as in [`Origin`].
    elements_seen: usize,
    bands_made: u64,
}

type Resolved<T = ()> = Result<T, Error>;

impl Resolver<'_> {
    fn plan(&mut self, elements: &[Element], mut pen: Pen) -> Resolved<Plan> {
        self.run(elements, &mut pen)?;
        for save in &pen.saves {
            self.warnings.add_with(Severity::Warning, codes::UNUSED_SAVE, || {
                let warning =
                    self.origin.error(save.element, codes::UNUSED_SAVE, "this is never recalled");
                warning.with_help("add a `$` for it, or drop the parentheses")
            });
        }
        let mut plan = pen.plan;
        let least = plan.bands.iter().map(Band::inner).reduce(f64::min).unwrap_or(0.0);
        let greatest = plan.bands.iter().map(Band::outer).reduce(f64::max).unwrap_or(0.0);
        plan.extent = greatest.max(pen.cursor).max(0.0);
        if let Some(boxes) = &mut plan.boxes {
            // Boxes belong to the ornament, which lies beyond any labels.
            let labels = plan.bands.iter().find(|band| band.kind == BandKind::Graticule);
            boxes.centre = labels.map_or(least, Band::outer).midpoint(greatest);
            plan.extent = plan.extent.max(boxes.centre + boxes.size / 2.0 + boxes.frame.extent);
        }
        if plan.is_inside {
            plan.move_inside();
        }
        Ok(plan)
    }

    fn run(&mut self, elements: &[Element], pen: &mut Pen) -> Resolved {
        elements.iter().try_for_each(|element| self.element(element, pen))
    }

    fn element(&mut self, element: &Element, pen: &mut Pen) -> Resolved {
        let index = self.elements_seen;
        let from = pen.cursor;
        let first_band = pen.plan.bands.len();
        self.elements_seen += 1;
        match element {
            Element::Line { width, paint } if *width == 0.0 || paint.is_none() => {
                pen.cursor += width;
            }
            Element::Line { width, paint } => {
                self.band(*width, BandKind::Line(paint.clone()), index, pen)?;
            }
            Element::Space(distance) => pen.cursor += distance,
            Element::Pattern(items) => {
                let motif = Motif::new(items);
                let band =
                    self.band(motif.width, BandKind::Pattern(items[..].into()), index, pen)?;
                band.motif = Some(Arc::new(motif));
            }
            &Element::Knot { width, cord, colour } => {
                self.band(width, BandKind::Knot { cord, colour }, index, pen)?;
            }
            Element::Save(elements) => {
                self.run(elements, pen)?;
                let bands = first_band..pen.plan.bands.len();
                pen.saves.push(Save { from, to: pen.cursor, bands, element: index });
            }
            Element::Recall => self.recall(index, pen)?,
            Element::Underlay(elements) => {
                self.run(elements, pen)?;
                pen.cursor = from;
            }
            Element::Title(title) => {
                self.check_single("TITLE", pen.plan.title.is_some(), index, pen)?;
                pen.plan.title = Some(Written { part: title.clone(), element: index });
            }
            Element::Graticule(graticule) => {
                self.check_single("GRATICULE", pen.plan.graticule.is_some(), index, pen)?;
                pen.plan.graticule = Some(Written { part: *graticule, element: index });
                self.band(LABEL_BAND, BandKind::Graticule, index, pen)?;
            }
            Element::Inside => {
                self.check_single("INSIDE", pen.plan.is_inside, index, pen)?;
                pen.plan.is_inside = true;
            }
            Element::Corners(style) => self.corners(*style, index, pen)?,
            Element::CornerBoxes { size, colour, elements } => {
                self.check_single("C", pen.plan.boxes.is_some(), index, pen)?;
                let frame = self.plan(elements, Pen { in_box: true, ..Pen::default() })?;
                let boxes = CornerBoxes { size: *size, colour: *colour, frame, centre: 0.0 };
                pen.plan.boxes = Some(Box::new(boxes));
            }
        }
        Ok(())
    }

    fn check_single(&self, name: &str, has_one: bool, element: usize, pen: &Pen) -> Resolved {
        if !has_one && !pen.in_box {
            return Ok(());
        }
        let message = format!("a border can have only one {name}, and none inside a corner box");
        Err(self.origin.error(element, codes::MISPLACED, message).into())
    }

    fn band<'p>(
        &mut self,
        width: f64,
        kind: BandKind,
        element: usize,
        pen: &'p mut Pen,
    ) -> Resolved<&'p mut Band> {
        self.count_bands(1, element)?;
        let inner = pen.cursor;
        pen.cursor += width;
        let band = Band { inner, width, notch: pen.notch, kind, motif: None, element };
        Ok(pen.plan.bands.push_mut(band))
    }

    fn recall(&mut self, element: usize, pen: &mut Pen) -> Resolved {
        let Some(save) = pen.saves.pop() else {
            let problem =
                self.origin.error(element, codes::NOTHING_SAVED, "there is nothing to recall");
            return Err(problem.with_help("each `$` uses up one earlier `( … )`").into());
        };
        self.count_bands(save.bands.len(), element)?;
        let first = pen.plan.bands.len();
        pen.plan.bands.extend_from_within(save.bands);
        for band in &mut pen.plan.bands[first..] {
            band.inner = pen.cursor + save.to - band.outer();
            band.notch = pen.notch;
            band.element = element;
        }
        pen.cursor += save.to - save.from;
        Ok(())
    }

    fn corners(&self, style: CornerStyle, element: usize, pen: &mut Pen) -> Resolved {
        let usual = if pen.notch > 0.0 { pen.notch } else { DEFAULT_NOTCH };
        let (notch, cut) = match style {
            CornerStyle::Mitre => (0.0, None),
            CornerStyle::Offset(size) => (size.unwrap_or(usual), None),
            CornerStyle::Clip => (usual, Some(pen.cursor)),
            CornerStyle::ClipAt { distance, size } => (size, Some(pen.cursor + distance)),
        };
        pen.notch = notch;
        let Some(cut) = cut else { return Ok(()) };
        if pen.in_box {
            let message = "CLIP cannot stand inside a corner box";
            return Err(self.origin.error(element, codes::MISPLACED, message).into());
        }
        let so_far = pen.plan.clip.unwrap_or_default();
        let strip = so_far.strip.max(-cut);
        let square = so_far.square.max(notch - cut);
        if square > so_far.square {
            pen.plan.clip = Some(Clip { strip, square, element });
        } else if let Some(clip) = &mut pen.plan.clip {
            clip.strip = strip;
        }
        Ok(())
    }

    fn count_bands(&mut self, more: usize, element: usize) -> Resolved {
        self.bands_made += more as u64;
        if self.bands_made <= self.limits.max_bands {
            return Ok(());
        }
        let message = format!("the border has more than {} bands", self.limits.max_bands);
        Err(self.origin.place(element, past_limit("Limits::max_bands", message)).into())
    }
}
