//! Maps of pixels, and what their files say besides: which way is up, and the size on paper.

use std::ops::Range;

use exif::{In, Tag};
use mapwright_source::{Diagnostic, Error};
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::markup::{Size, image_element, png_element};
use crate::codes;
use crate::decode::{Decoder, RasterFormat};
use crate::encode::Metadata;
use crate::limits::Limits;

const INCHES_A_METRE: f64 = 1.0 / 0.0254;
const CENTIMETRES_A_METRE: f64 = 100.0;
/// Exif's number for a picture that is stored the right way up.
const UPRIGHT: u32 = 1;

pub(super) struct Raster {
    /// As they are stored, before the Exif orientation is applied.
    pixels: Pixmap,
    /// Of the upright map.
    pub metadata: Metadata,
    /// What our pixels cannot keep of the map.
    pub pixel_warnings: Vec<Diagnostic>,
    pub damage: Option<Diagnostic>,
    /// Exif's number, from 1 to 8.
    orientation: u32,
    /// The media type and bytes of the file, if they can go into an SVG as they are.
    original: Option<(&'static str, Vec<u8>)>,
}

impl Raster {
    pub(super) fn read(
        format: RasterFormat,
        mut file: Vec<u8>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let unreadable = |cause| format!("cannot read the map as {format}: {cause}");
        let decoded =
            Decoder { cuts_16_bits: true, ..Decoder::new(limits) }.decode(&file).map_err(
                |why| why.into_error(|cause| Error::new(codes::BAD_IMAGE, unreadable(cause))),
            )?;
        let damage = decoded.damage.map(|cause| {
            let message = "the map's file is damaged or cut short, so part of it may be missing";
            Diagnostic::warning(codes::DAMAGED_IMAGE, message).with_help(unreadable(cause))
        });
        let mut raster = Self {
            pixels: decoded.pixels,
            metadata: decoded.metadata,
            pixel_warnings: Vec::new(),
            damage,
            orientation: UPRIGHT,
            original: None,
        };
        if format == RasterFormat::Jpeg {
            raster.metadata.pixels_a_metre = jfif_density(&file);
        }
        if let Some(block) = decoded.exif {
            raster.take_exif(block);
        }
        raster.drop_foreign_profile();
        if decoded.had_16_bits {
            let message = "the map has 16 bits a colour, and the framed one has 8";
            raster.pixel_warnings.push(Diagnostic::warning(codes::FEWER_COLOURS, message));
        }
        // PNG and JPEG are the formats that every SVG viewer must show.
        raster.original = match format {
            RasterFormat::Png if raster.orientation == UPRIGHT => Some(("image/png", file)),
            RasterFormat::Jpeg => {
                if raster.orientation != UPRIGHT {
                    remove_exif(&mut file);
                }
                Some(("image/jpeg", file))
            }
            _ => None,
        };
        Ok(raster)
    }

    /// Our pixels are RGB, which a profile for grey or CMYK does not describe.
    fn drop_foreign_profile(&mut self) {
        const COLOUR_SPACE: Range<usize> = 16..20;
        let is_foreign = |profile: &mut Vec<u8>| profile.get(COLOUR_SPACE) != Some(b"RGB ");
        if self.metadata.colour_profile.take_if(is_foreign).is_some() {
            self.pixel_warnings.push(Diagnostic::warning(
                codes::LOST_PROFILE,
                "the map's colour profile is not for RGB and is dropped, so its colours may shift",
            ));
        }
    }

    fn take_exif(&mut self, block: Vec<u8>) {
        const CENTIMETRES: u32 = 3;
        let fields = exif::Reader::new().continue_on_error(true).read_raw(block);
        let Ok(fields) = fields.or_else(|damaged| damaged.distill_partial_result(drop)) else {
            return;
        };
        let value = |tag| fields.get_field(tag, In::PRIMARY).map(|field| &field.value);
        let whole = |tag| value(tag).and_then(|value| value.get_uint(0));
        let units_a_metre = match whole(Tag::ResolutionUnit) {
            Some(CENTIMETRES) => CENTIMETRES_A_METRE,
            _ => INCHES_A_METRE,
        };
        let density = |tag| match value(tag)? {
            exif::Value::Rational(ratios) => Some(ratios.first()?.to_f64() * units_a_metre),
            _ => None,
        };
        if let Some(orientation @ 1..=8) = whole(Tag::Orientation) {
            self.orientation = orientation;
        }
        let by_exif = density(Tag::XResolution).zip(density(Tag::YResolution));
        let stored = self.metadata.pixels_a_metre.or(by_exif);
        self.metadata.pixels_a_metre = stored.map(|pair| self.turned(pair));
    }

    /// Orientations 5 to 8 lay the picture on its side.
    fn turned(&self, (x, y): (f64, f64)) -> (f64, f64) {
        if self.orientation >= 5 { (y, x) } else { (x, y) }
    }

    fn stored_size(&self) -> Size {
        (self.pixels.width().into(), self.pixels.height().into())
    }

    pub(super) fn size(&self) -> Size {
        self.turned(self.stored_size())
    }

    /// From the stored pixels to the upright map.
    fn upright(&self) -> Transform {
        let (w, h) = (self.pixels.width() as f32, self.pixels.height() as f32);
        match self.orientation {
            2 => Transform::from_row(-1.0, 0.0, 0.0, 1.0, w, 0.0),
            3 => Transform::from_row(-1.0, 0.0, 0.0, -1.0, w, h),
            4 => Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, h),
            5 => Transform::from_row(0.0, 1.0, 1.0, 0.0, 0.0, 0.0),
            6 => Transform::from_row(0.0, 1.0, -1.0, 0.0, h, 0.0),
            7 => Transform::from_row(0.0, -1.0, -1.0, 0.0, h, w),
            8 => Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, w),
            _ => Transform::identity(),
        }
    }

    /// Draws the upright map through `fit`, which changes its size by about `scale`.
    pub(super) fn draw(&self, fit: Transform, scale: f64, out: &mut Pixmap) {
        resample(&self.pixels, fit.pre_concat(self.upright()), scale, out);
    }

    /// SVG that shows the map. Some viewers obey Exif and some do not, so the rotation is taken
    /// out of the embedded file and written as a transform.
    pub(super) fn svg(&self) -> Result<String, Error> {
        let image = match &self.original {
            Some((media_type, file)) => image_element(media_type, file, self.stored_size()),
            None => png_element(self.pixels.clone(), self.stored_size())?,
        };
        let Transform { sx, ky, kx, sy, tx, ty } = self.upright();
        Ok(format!(r#"<g transform="matrix({sx} {ky} {kx} {sy} {tx} {ty})">{image}</g>"#))
    }
}

/// Draws `source` through `place`, which changes its size by about `scale`.
fn resample(source: &Pixmap, place: Transform, scale: f64, out: &mut Pixmap) {
    let paint = |quality| PixmapPaint { quality, ..PixmapPaint::default() };
    let (width, height) = (source.width(), source.height());
    // A filter looks at a few pixels only, so a large reduction goes by halves.
    if scale < 0.5
        && width.max(height) > 1
        && let Some(mut half) = Pixmap::new(width.div_ceil(2), height.div_ceil(2))
    {
        let (x, y) = (half.width() as f32 / width as f32, half.height() as f32 / height as f32);
        let halve = Transform::from_scale(x, y);
        half.draw_pixmap(0, 0, source.as_ref(), &paint(FilterQuality::Bilinear), halve, None);
        return resample(&half, place.pre_scale(1.0 / x, 1.0 / y), scale * 2.0, out);
    }
    let quality = if scale == 1.0 { FilterQuality::Nearest } else { FilterQuality::Bicubic };
    out.draw_pixmap(0, 0, source.as_ref(), &paint(quality), place, None);
}

/// One of the blocks at the head of a JPEG file.
struct Segment<'a> {
    place: Range<usize>,
    marker: u8,
    content: &'a [u8],
}

fn segments(file: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let mut at = 2;
    std::iter::from_fn(move || {
        let &[0xFF, marker, high, low] = file.get(at..at + 4)? else { return None };
        let place = at..at + 2 + usize::from(u16::from_be_bytes([high, low]));
        at = place.end;
        Some(Segment { content: file.get(place.start + 4..place.end)?, place, marker })
    })
}

fn jfif_density(file: &[u8]) -> Option<(f64, f64)> {
    let header = segments(file).find_map(|segment| segment.content.strip_prefix(b"JFIF\0"))?;
    let &[_, _, unit, x_high, x_low, y_high, y_low, ..] = header else { return None };
    let units_a_metre = match unit {
        1 => INCHES_A_METRE,
        2 => CENTIMETRES_A_METRE,
        _ => return None,
    };
    let density = |bytes| f64::from(u16::from_be_bytes(bytes)) * units_a_metre;
    Some((density([x_high, x_low]), density([y_high, y_low])))
}

fn remove_exif(file: &mut Vec<u8>) {
    const APP1: u8 = 0xE1;
    let is_exif =
        |segment: &Segment| segment.marker == APP1 && segment.content.starts_with(b"Exif");
    let place = segments(file).find(is_exif).map(|segment| segment.place);
    if let Some(place) = place {
        file.drain(place);
    }
}
