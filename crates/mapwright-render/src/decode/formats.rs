//! Calling the decoder of each format.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;
use png::Transformations;
use resvg::tiny_skia::{PixmapPaint, Transform};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Decoded, Decoder, Undecoded};

impl Decoder<'_> {
    pub(super) fn png(self, file: &[u8]) -> Result<Decoded, Undecoded> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
        let mut reader = decoder.read_info().map_err(Undecoded::broken)?;
        let (width, height) = reader.info().size();
        let mut decoded = self.blank(width, height)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).map_err(Undecoded::broken)?;
        if frame.bit_depth == png::BitDepth::Sixteen {
            samples = samples.as_chunks().0.iter().map(|&wide| self.narrow(wide)).collect();
        }
        self.paint(&mut decoded.pixels, &samples, frame.color_type.samples());
        // Exif may follow the pixels. A file that is cut short after them is still good.
        let _ = reader.finish();
        let info = reader.info();
        let density = info.pixel_dims.filter(|dims| dims.unit == png::Unit::Meter);
        decoded.metadata.pixels_a_metre = density.map(|dims| (dims.xppu.into(), dims.yppu.into()));
        decoded.metadata.colour_profile = info.icc_profile.as_deref().map(Vec::from);
        decoded.metadata.gamma = info.gamma();
        decoded.metadata.primaries = info.chromaticities();
        decoded.exif = info.exif_metadata.as_deref().map(Vec::from);
        decoded.had_16_bits = info.bit_depth == png::BitDepth::Sixteen;
        Ok(decoded)
    }

    fn narrow(self, sample: [u8; 2]) -> u8 {
        if self.cuts_16_bits {
            return sample[0];
        }
        ((u32::from(u16::from_be_bytes(sample)) + 128) / 257) as u8
    }

    /// Many files bend the rules harmlessly, so one that a strict reading refuses is still used.
    pub(super) fn jpeg(self, file: &[u8]) -> Result<Decoded, Undecoded> {
        let options = DecoderOptions::default()
            .jpeg_set_out_colorspace(ColorSpace::RGB)
            .set_max_width(u16::MAX.into())
            .set_max_height(u16::MAX.into());
        match self.jpeg_with(file, options.set_strict_mode(true)) {
            Err(Undecoded::Broken(cause)) => {
                let decoded = self.jpeg_with(file, options.set_strict_mode(false))?;
                Ok(Decoded { damage: Some(cause), ..decoded })
            }
            strict => strict,
        }
    }

    fn jpeg_with(self, file: &[u8], options: DecoderOptions) -> Result<Decoded, Undecoded> {
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
        decoder.decode_headers().map_err(Undecoded::broken)?;
        let (width, height) = decoder.info().map_or((0, 0), |info| (info.width, info.height));
        let mut decoded = self.blank(width.into(), height.into())?;
        self.paint(&mut decoded.pixels, &decoder.decode().map_err(Undecoded::broken)?, 3);
        decoded.metadata.colour_profile = decoder.icc_profile();
        decoded.exif = decoder.exif().cloned();
        Ok(decoded)
    }

    pub(super) fn gif(self, file: &[u8]) -> Result<Decoded, Undecoded> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut reader = options.read_info(file).map_err(Undecoded::broken)?;
        let mut decoded = self.blank(reader.width().into(), reader.height().into())?;
        // A frame has a size and a place of its own, and need not cover the picture.
        let frame = reader.next_frame_info().map_err(Undecoded::broken)?;
        let frame = frame.ok_or_else(|| Undecoded::broken("it has no frame"))?;
        let (left, top) = (frame.left.into(), frame.top.into());
        let mut part = self.blank(frame.width.into(), frame.height.into())?.pixels;
        let mut samples = vec![0; reader.buffer_size()];
        reader.read_into_buffer(&mut samples).map_err(Undecoded::broken)?;
        self.paint(&mut part, &samples, 4);
        let paint = PixmapPaint::default();
        decoded.pixels.draw_pixmap(left, top, part.as_ref(), &paint, Transform::identity(), None);
        Ok(decoded)
    }

    pub(super) fn webp(self, file: &[u8]) -> Result<Decoded, Undecoded> {
        let mut reader =
            image_webp::WebPDecoder::new(Cursor::new(file)).map_err(Undecoded::broken)?;
        let (width, height) = reader.dimensions();
        let mut decoded = self.blank(width, height)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        reader.read_image(&mut samples).map_err(Undecoded::broken)?;
        self.paint(&mut decoded.pixels, &samples, if reader.has_alpha() { 4 } else { 3 });
        decoded.metadata.colour_profile = reader.icc_profile().unwrap_or_default();
        decoded.exif = reader.exif_metadata().unwrap_or_default();
        Ok(decoded)
    }

    pub(super) fn bmp(self, file: &[u8]) -> Result<Decoded, Undecoded> {
        let reader = BmpDecoder::new(Cursor::new(file)).map_err(Undecoded::broken)?;
        let (width, height) = reader.dimensions();
        let mut decoded = self.blank(width, height)?;
        let channels = usize::from(reader.color_type().channel_count());
        let mut samples = vec![0; decoded.pixels.pixels().len() * channels];
        reader.read_image(&mut samples).map_err(Undecoded::broken)?;
        self.paint(&mut decoded.pixels, &samples, channels);
        Ok(decoded)
    }
}
