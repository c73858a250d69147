//! Lighter and darker tones of a colour, worked out in Björn Ottosson's Oklab space.

use crate::colour::Colour;

/// Stronger colours than this shout next to a map.
const MOST_CHROMA: f64 = 0.11;

/// A colour as lightness (0 to 1), chroma (0 to about 0.3) and hue in degrees.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tone {
    pub lightness: f64,
    pub chroma: f64,
    pub hue: f64,
}

type Matrix = [[f64; 3]; 3];

const LINEAR_TO_CONES: Matrix = [
    [0.412_221_470_8, 0.536_332_536_3, 0.051_445_992_9],
    [0.211_903_498_2, 0.680_699_545_1, 0.107_396_956_6],
    [0.088_302_461_9, 0.281_718_837_6, 0.629_978_700_5],
];
const CONES_TO_LAB: Matrix = [
    [0.210_454_255_3, 0.793_617_785_0, -0.004_072_046_8],
    [1.977_998_495_1, -2.428_592_205_0, 0.450_593_709_9],
    [0.025_904_037_1, 0.782_771_766_2, -0.808_675_766_0],
];
const LAB_TO_CONES: Matrix = [
    [1.0, 0.396_337_777_4, 0.215_803_757_3],
    [1.0, -0.105_561_345_8, -0.063_854_172_8],
    [1.0, -0.089_484_177_5, -1.291_485_548_0],
];
const CONES_TO_LINEAR: Matrix = [
    [4.076_741_662_1, -3.307_711_591_3, 0.230_969_929_2],
    [-1.268_438_004_6, 2.609_757_401_1, -0.341_319_396_5],
    [-0.004_196_086_3, -0.703_418_614_7, 1.707_614_701_0],
];

fn times(matrix: Matrix, [a, b, c]: [f64; 3]) -> [f64; 3] {
    matrix.map(|[x, y, z]| x * a + y * b + z * c)
}

fn to_linear(byte: u8) -> f64 {
    let value = f64::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { libm::pow((value + 0.055) / 1.055, 2.4) }
}

fn to_byte(linear: f64) -> u8 {
    let curved = || 1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055;
    (255.0 * if linear <= 0.003_130_8 { linear * 12.92 } else { curved() }).round() as u8
}

impl Tone {
    pub(crate) fn of(rgb: [u8; 3]) -> Self {
        let cones = times(LINEAR_TO_CONES, rgb.map(to_linear));
        let [lightness, a, b] = times(CONES_TO_LAB, cones.map(libm::cbrt));
        let hue = libm::atan2(b, a).to_degrees().rem_euclid(360.0);
        Self { lightness, chroma: libm::hypot(a, b), hue }
    }

    pub(crate) fn is_grey(self) -> bool {
        self.chroma < 0.015
    }

    /// The colour, with as much of its chroma as sRGB can show and good taste allows.
    pub(crate) fn colour(self) -> Colour {
        let (sine, cosine) = libm::sincos(self.hue.to_radians());
        let linear = |chroma: f64| {
            let roots = times(LAB_TO_CONES, [self.lightness, chroma * cosine, chroma * sine]);
            times(CONES_TO_LINEAR, roots.map(|root| root * root * root))
        };
        let paler =
            (0..=20).rev().map(|part| self.chroma.min(MOST_CHROMA) * f64::from(part) / 20.0);
        let shown = paler.map(linear).find(|rgb| rgb.iter().all(|part| (0.0..=1.0).contains(part)));
        let [red, green, blue] = shown.unwrap_or_else(|| linear(0.0)).map(to_byte);
        Colour::rgb(red, green, blue)
    }

    /// The same colour at another lightness.
    pub(crate) fn at(self, lightness: f64) -> Self {
        // Dark yellow is the colour of mud, so it turns to brown or to green, whichever is nearer.
        let darkness = ((0.75 - lightness) / 0.3).clamp(0.0, 1.0);
        let hue = match self.hue {
            45.0..108.0 => self.hue + (45.0 - self.hue) * darkness,
            108.0..148.0 => self.hue + (148.0 - self.hue) * darkness,
            _ => self.hue,
        };
        // Middle tones need some chroma to count as a colour, and bear more than the ends do.
        let room = (2.4 * lightness).min(4.0 * (1.0 - lightness)).min(1.0);
        let least = if self.is_grey() { 0.0 } else { 0.07 };
        Self { lightness, chroma: self.chroma.clamp(least, MOST_CHROMA) * room, hue }
    }
}
