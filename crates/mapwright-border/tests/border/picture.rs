//! Looking at a drawing through an independent SVG renderer.

use mapwright_border::{Colour, Layout};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

pub(crate) struct Picture {
    pub pixels: Pixmap,
    extent: f64,
    zoom: f64,
}

impl Picture {
    /// The border around a teal map, at four pixels a unit.
    pub(crate) fn of(text: &str) -> Self {
        Self::zoomed(&crate::layout(text), 4.0)
    }

    pub(crate) fn zoomed(layout: &Layout, zoom: f64) -> Self {
        Self::of_svg(&layout.to_svg_filled("teal".parse().unwrap()), layout.extent(), zoom)
    }

    pub(crate) fn of_svg(svg: &str, extent: f64, zoom: f64) -> Self {
        let tree = Tree::from_str(svg, &Options::default(), &Resolvers::default()).unwrap();
        let size = tree.size().to_int_size().scale_by(zoom as f32).unwrap();
        let mut pixels = Pixmap::new(size.width(), size.height()).unwrap();
        resvg::render(&tree, Transform::from_scale(zoom as f32, zoom as f32), &mut pixels.as_mut());
        Self { pixels, extent, zoom }
    }

    /// Red, green, blue and alpha at a point in the map's coordinates.
    pub(crate) fn rgba(&self, x: f64, y: f64) -> [u8; 4] {
        let [x, y] = [x, y].map(|at| ((at + self.extent) * self.zoom) as u32);
        let pixel = self.pixels.pixel(x, y).unwrap().demultiply();
        [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
    }

    /// Checks the colour at each point. `none` means transparent.
    #[track_caller]
    pub(crate) fn assert(&self, points: &[(f64, f64, &str)]) {
        for &(x, y, name) in points {
            let wanted = name.parse::<Colour>().unwrap().to_rgb();
            let wanted = wanted.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]);
            let found = self.rgba(x, y);
            let is_close =
                found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) < 24);
            assert!(is_close, "({x}, {y}) is {found:?}, not {name}");
        }
    }
}
