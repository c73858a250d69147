//! Pictures written as letters, with `/` between their rows.

use mapwright_render::{Diagnostic, Limits, Picture};

const COLOURS: [(char, [u8; 4]); 7] = [
    ('r', [255, 0, 0, 255]),
    ('g', [0, 255, 0, 255]),
    ('b', [0, 0, 255, 255]),
    ('w', [255, 255, 255, 255]),
    ('k', [0, 0, 0, 255]),
    ('m', [255, 0, 255, 255]),
    ('.', [0, 0, 0, 0]),
];

pub(crate) fn picture(sketch: &str) -> Picture {
    let colour = |letter| COLOURS.iter().find(|(known, _)| *known == letter).unwrap().1;
    let rgba = Vec::from_iter(sketch.chars().filter(|&letter| letter != '/').flat_map(colour));
    let height = sketch.split('/').count() as u32;
    Picture::from_rgba(rgba.len() as u32 / 4 / height, height, &rgba).unwrap()
}

pub(crate) fn png(sketch: &str) -> Vec<u8> {
    picture(sketch).to_png().unwrap()
}

/// Any other colour is `?`.
pub(crate) fn letters(picture: &Picture) -> String {
    let letter = |x, y| {
        let known = COLOURS.iter().find(|(_, colour)| Some(*colour) == picture.pixel(x, y));
        known.map_or('?', |(letter, _)| *letter)
    };
    let row = |y| String::from_iter((0..picture.width()).map(|x| letter(x, y)));
    Vec::from_iter((0..picture.height()).map(row)).join("/")
}

pub(crate) fn decode(file: &[u8]) -> Picture {
    Picture::decode(file, &Limits::default()).unwrap()
}

pub(crate) fn codes(warnings: &[Diagnostic]) -> Vec<&'static str> {
    warnings.iter().map(Diagnostic::code).collect()
}
