//! Checking that a border fits its map, and stays within the limit on shapes.

use mapwright_source::__support::past_limit;
use mapwright_source::Error;

use super::contour::Area;
use super::weave::Weave;
use crate::bands::band::{Band, BandKind};
use crate::border::Border;
use crate::codes;

pub(super) fn check(border: &Border, map: Area) -> Result<(), Error> {
    let plan = &border.plan;
    let mut fitter = Fitter { border, shapes: 0.0 };
    for band in &plan.bands {
        fitter.band(band, map, "map", 1.0)?;
    }
    if let Some(boxes) = &plan.boxes {
        for band in &boxes.frame.bands {
            fitter.band(band, Area { width: boxes.size, height: boxes.size }, "corner box", 4.0)?;
        }
    }
    match plan.clip {
        Some(clip) => fitter.room(clip.element, clip.square, map, "map"),
        None => Ok(()),
    }
}

struct Fitter<'a> {
    border: &'a Border,
    shapes: f64,
}

impl Fitter<'_> {
    fn band(&mut self, band: &Band, area: Area, place: &str, copies: f64) -> Result<(), Error> {
        self.room(band.element, band.notch - band.inner, area, place)?;
        let legs = || area.contour(band.middle(), band.notch).legs().into_iter();
        if let Some(motif) = &band.motif {
            let repeats: f64 = legs().map(|leg| motif.fit(leg.length).count).sum();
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
