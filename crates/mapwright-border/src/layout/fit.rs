//! Checking that a border fits its map, and stays within the limit on shapes.

use mapwright_source::__support::past_limit;
use mapwright_source::Error;

use super::axis::Axis;
use super::cartouche::Cartouche;
use super::contour::Area;
use super::weave::Weave;
use crate::bands::band::{Band, BandKind};
use crate::bands::motif::is_scale;
use crate::border::Border;
use crate::codes;

/// Gives the title's cartouche, which is checked by making it.
pub(super) fn check(border: &Border, map: Area) -> Result<Option<Cartouche>, Error> {
    let plan = &border.plan;
    let mut fitter = Fitter { border, shapes: 0.0, marks: None };
    if let Some(graticule) = &plan.graticule {
        fitter.graticule(Axis::both(&graticule.part, map), graticule.element)?;
    }
    for band in &plan.bands {
        fitter.band(band, map, "map", 1.0)?;
    }
    if let Some(boxes) = &plan.boxes {
        fitter.marks = None;
        for band in &boxes.frame.bands {
            fitter.band(band, Area { width: boxes.size, height: boxes.size }, "corner box", 4.0)?;
        }
    }
    if let Some(clip) = plan.clip {
        fitter.room(clip.element, clip.square, map, "map")?;
    }
    let Some(title) = &plan.title else { return Ok(None) };
    Cartouche::new(&title.part, plan, map).map(Some).ok_or_else(|| {
        let message = "the title would be too small to read on this map".into();
        fitter.misfit(title.element, message, "shorten it, or make the border thinner")
    })
}

struct Fitter<'a> {
    border: &'a Border,
    shapes: f64,
    /// The number of boxes in one scale, if a graticule decides it.
    marks: Option<f64>,
}

impl Fitter<'_> {
    fn graticule(&mut self, axes: [Axis; 2], element: usize) -> Result<(), Error> {
        /// Narrower boxes blur into a grey line.
        const NARROWEST_BOX: f64 = 1.0;
        if !axes.iter().all(|axis| axis.spacing() >= NARROWEST_BOX && axis.is_countable()) {
            let message = "the step is so small that its boxes could not be told apart".into();
            return Err(self.misfit(element, message, "make the step larger"));
        } else if axes.iter().all(|axis| axis.marks().is_empty()) {
            let message = "no multiple of the step lies on the map".into();
            return Err(self.misfit(element, message, "make the step smaller"));
        }
        self.marks = Some(axes.iter().map(|axis| 2.0 * (axis.length / axis.spacing() + 2.0)).sum());
        Ok(())
    }

    fn band(&mut self, band: &Band, area: Area, place: &str, copies: f64) -> Result<(), Error> {
        self.room(band.element, band.notch - band.inner, area, place)?;
        let legs = || area.contour(band.middle(), band.notch).legs().into_iter();
        if band.kind == BandKind::Graticule {
            self.shapes += self.marks.unwrap_or(0.0);
        } else if let Some(motif) = &band.motif {
            let repeats: f64 = match (&band.kind, self.marks) {
                (BandKind::Pattern(items), Some(marks)) if is_scale(items) => {
                    marks / items.len() as f64
                }
                _ => legs().map(|leg| motif.fit(leg.length).count).sum(),
            };
            self.shapes += copies * repeats * motif.shapes.len() as f64;
        } else if let BandKind::Knot { cord, .. } = band.kind {
            let weave = Weave::new(band.width, cord);
            for leg in legs() {
                if weave.columns(leg.length) < 1.0 {
                    let needed = weave.span + weave.cell / 2.0;
                    let message = format!(
                        "this knot needs legs at least {} long, but one is {}",
                        shown(needed),
                        shown(leg.length)
                    );
                    return Err(self.misfit(
                        band.element,
                        message,
                        "narrow the knot, or make the notch or the map larger",
                    ));
                }
                self.shapes += copies * weave.rows * (weave.rows + weave.columns(leg.length));
            }
        }
        let most = self.border.limits.max_shapes;
        // Put this way round, a count that is not a number fails too.
        if self.shapes <= most as f64 {
            return Ok(());
        }
        let message = format!("the border has more than {most} shapes and knot cells on this map");
        Err(self
            .border
            .origin
            .place(band.element, past_limit("Limits::max_shapes", message))
            .into())
    }

    /// Something that reaches `depth` in from each side needs the sides further apart than that.
    fn room(&self, element: usize, depth: f64, area: Area, place: &str) -> Result<(), Error> {
        let side = area.width.min(area.height);
        if side > 2.0 * depth {
            return Ok(());
        }
        let needed = shown(2.0 * depth);
        let side = shown(side);
        let message =
            format!("this needs a {place} more than {needed} across, but the {place} is {side}");
        let help = format!("make the notch smaller, move this outward, or enlarge the {place}");
        Err(self.misfit(element, message, &help))
    }

    fn misfit(&self, element: usize, message: String, help: &str) -> Error {
        self.border.origin.error(element, codes::DOES_NOT_FIT, message).with_help(help).into()
    }
}

fn shown(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
