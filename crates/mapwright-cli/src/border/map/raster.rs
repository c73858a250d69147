//! PNG and JPEG maps.

use std::io::Cursor;

use exif::{In, Tag};
use mapwright::border::{Diagnostic, Error};
use png::{ColorType, Transformations};
use resvg::tiny_skia::{ColorU8, Pixmap, Transform};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Size, image_element, png_element, unreadable};
use crate::shell;

const INCHES_A_METRE: f64 = 1.0 / 0.0254;

pub(super) struct Raster {
    /// As they are stored, before the Exif orientation is applied.
    pub pixels: Pixmap,
    pub metadata: Metadata,
    /// What a PNG of ours cannot keep.
    pub png_warnings: Vec<Diagnostic>,
    pub damage: Option<Diagnostic>,
    /// Exif's number, from 1 (upright) to 8.
    orientation: u32,
    /// The media type and bytes of the file, if they can go into an SVG as they are.
    original: Option<(&'static str, Vec<u8>)>,
}

/// What a framed PNG takes over from its map.
#[derive(Clone, Default)]
pub(super) struct Metadata {
    pub pixels_a_metre: Option<(f64, f64)>,
    pub colour_profile: Option<Vec<u8>>,
    pub gamma: Option<png::ScaledFloat>,
    pub primaries: Option<png::SourceChromaticities>,
}

impl Raster {
    pub(super) fn png(file: Vec<u8>) -> Result<Self, Error> {
        let broken = |cause| unreadable("PNG", cause);
        let mut decoder = png::Decoder::new(Cursor::new(&file));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let mut reader = decoder.read_info().map_err(broken)?;
        let (width, height) = reader.info().size();
        let mut raster = Self::blank(width.into(), height.into())?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).map_err(broken)?;
        raster.paint(&samples, frame.color_type);
        // Exif may follow the pixels. A file that is cut short after them is still good.
        let _ = reader.finish();
        let info = reader.info();
        let density = info.pixel_dims.filter(|dims| dims.unit == png::Unit::Meter);
        raster.metadata.pixels_a_metre = density.map(|dims| (dims.xppu.into(), dims.yppu.into()));
        (raster.metadata.gamma, raster.metadata.primaries) = (info.gamma(), info.chromaticities());
        raster.take_profile(info.icc_profile.as_deref());
        raster.take_exif(info.exif_metadata.as_deref());
        if info.bit_depth == png::BitDepth::Sixteen {
            let message = "the map has 16 bits a colour, and the framed one has 8";
            raster.png_warnings.push(Diagnostic::warning("fewer-colours", message));
        }
        raster.original = (raster.orientation == 1).then_some(("image/png", file));
        Ok(raster)
    }

    /// Many files bend the rules harmlessly, so one that a strict reading refuses is still used.
    pub(super) fn jpeg(mut file: Vec<u8>) -> Result<Self, Error> {
        let mut raster = Self::decode_jpeg(&file, true).or_else(|strict| {
            let mut raster = Self::decode_jpeg(&file, false)?;
            let warning = Diagnostic::warning(
                "damaged-image",
                "the map's file is damaged or cut short, so part of it may be missing",
            );
            raster.damage = Some(warning.with_help(strict.primary().message()));
            Ok::<_, Error>(raster)
        })?;
        if raster.orientation != 1 {
            remove_exif(&mut file);
        }
        raster.original = Some(("image/jpeg", file));
        Ok(raster)
    }

    fn decode_jpeg(file: &[u8], strictly: bool) -> Result<Self, Error> {
        let broken = |cause| unreadable("JPEG", cause);
        let options = DecoderOptions::default()
            .set_strict_mode(strictly)
            .jpeg_set_out_colorspace(ColorSpace::RGB)
            .set_max_width(u16::MAX.into())
            .set_max_height(u16::MAX.into());
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
        decoder.decode_headers().map_err(broken)?;
        let (width, height) = decoder.info().map_or((0, 0), |info| (info.width, info.height));
        let mut raster = Self::blank(width.into(), height.into())?;
        raster.paint(&decoder.decode().map_err(broken)?, ColorType::Rgb);
        raster.metadata.pixels_a_metre = jfif_density(file);
        raster.take_profile(decoder.icc_profile().as_deref());
        raster.take_exif(decoder.exif().map(Vec::as_slice));
        Ok(raster)
    }

    /// Refuses a picture past the limit before its pixels are decoded.
    fn blank(width: f64, height: f64) -> Result<Self, Error> {
        Ok(Self {
            pixels: shell::blank_picture(width, height)?,
            metadata: Metadata::default(),
            png_warnings: Vec::new(),
            damage: None,
            orientation: 1,
            original: None,
        })
    }

    fn paint(&mut self, samples: &[u8], layout: ColorType) {
        let pixels = self.pixels.pixels_mut().iter_mut();
        for (pixel, sample) in pixels.zip(samples.chunks_exact(layout.samples())) {
            let colour = match *sample {
                [red, green, blue, alpha] => ColorU8::from_rgba(red, green, blue, alpha),
                [red, green, blue] => ColorU8::from_rgba(red, green, blue, 255),
                [grey, alpha] => ColorU8::from_rgba(grey, grey, grey, alpha),
                _ => ColorU8::from_rgba(sample[0], sample[0], sample[0], 255),
            };
            *pixel = colour.premultiply();
        }
    }

    fn take_profile(&mut self, profile: Option<&[u8]>) {
        match profile {
            Some(rgb) if rgb.get(16..20) == Some(b"RGB ") => {
                self.metadata.colour_profile = Some(rgb.into());
            }
            Some(_) => self.png_warnings.push(Diagnostic::warning(
                "lost-profile",
                "the map's colour profile is not for RGB and is dropped, so its colours may shift",
            )),
            None => {}
        }
    }

    fn take_exif(&mut self, block: Option<&[u8]>) {
        let read = |block: &[u8]| {
            let fields = exif::Reader::new().continue_on_error(true).read_raw(block.into());
            fields.or_else(|damaged| damaged.distill_partial_result(drop)).ok()
        };
        let Some(fields) = block.and_then(read) else { return };
        let value = |tag| fields.get_field(tag, In::PRIMARY).map(|field| &field.value);
        let whole = |tag| value(tag).and_then(|value| value.get_uint(0));
        let units_a_metre =
            if whole(Tag::ResolutionUnit) == Some(3) { 100.0 } else { INCHES_A_METRE };
        let density = |tag| match value(tag)? {
            exif::Value::Rational(ratios) => Some(ratios.first()?.to_f64() * units_a_metre),
            _ => None,
        };
        self.orientation =
            whole(Tag::Orientation).filter(|turn| (1..=8).contains(turn)).unwrap_or(1);
        let given = self
            .metadata
            .pixels_a_metre
            .or(density(Tag::XResolution).zip(density(Tag::YResolution)));
        self.metadata.pixels_a_metre = given.map(|pair| self.turned(pair));
    }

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
    pub(super) fn upright(&self) -> Transform {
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

    /// SVG that shows the map. Some viewers obey Exif and some do not, so the rotation is taken
    /// out of the embedded file and written as a transform.
    pub(super) fn svg(&self) -> Result<String, Error> {
        let image = match &self.original {
            Some((media_type, file)) => image_element(media_type, file, self.stored_size()),
            None => png_element(&self.pixels, self.stored_size())?,
        };
        let Transform { sx, ky, kx, sy, tx, ty } = self.upright();
        Ok(format!(r#"<g transform="matrix({sx} {ky} {kx} {sy} {tx} {ty})">{image}</g>"#))
    }
}

/// The segments at the head of a JPEG file: the place of each, its marker and its content.
fn segments(file: &[u8]) -> impl Iterator<Item = (std::ops::Range<usize>, u8, &[u8])> {
    let mut at = 2;
    std::iter::from_fn(move || {
        let &[0xFF, marker, high, low] = file.get(at..at + 4)? else { return None };
        let place = at..at + 2 + usize::from(u16::from_be_bytes([high, low]));
        at = place.end;
        Some((place.clone(), marker, file.get(place.start + 4..place.end)?))
    })
}

fn jfif_density(file: &[u8]) -> Option<(f64, f64)> {
    let header = segments(file).find_map(|(_, _, content)| content.strip_prefix(b"JFIF\0"))?;
    let &[_, _, unit, x_high, x_low, y_high, y_low, ..] = header else { return None };
    let units_a_metre =
        [None, Some(INCHES_A_METRE), Some(100.0)].get(usize::from(unit)).copied()??;
    let density = |bytes| f64::from(u16::from_be_bytes(bytes)) * units_a_metre;
    Some((density([x_high, x_low]), density([y_high, y_low])))
}

fn remove_exif(file: &mut Vec<u8>) {
    const APP1: u8 = 0xE1;
    let found =
        segments(file).find(|(_, marker, content)| *marker == APP1 && content.starts_with(b"Exif"));
    if let Some((place, ..)) = found {
        file.drain(place);
    }
}
