//! What the commands that draw have in common.

use mapwright::render::Picture;
use mapwright::source::Error;

use super::limits;

/// The PNG file of a drawing of our own, at `scale` pixels a unit.
pub(crate) fn svg_to_png(svg: &str, scale: f64) -> Result<Vec<u8>, Error> {
    let picture = Picture::from_svg(svg, scale, &limits::render());
    picture.map_err(|error| advise_on_size(error, "use a smaller --scale"))?.to_png()
}

/// Says how to draw less, if the error is that a picture has too many pixels.
pub(crate) fn advise_on_size(error: Error, advice: &str) -> Error {
    error.map_diagnostics(|found| match (found.limit(), found.help()) {
        (Some("Limits::max_pixels"), Some(raise)) => {
            let help = format!("{advice}; {raise}");
            found.with_help(help)
        }
        _ => found,
    })
}
