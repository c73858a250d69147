//! Writing PNG files.

use mapwright_source::Error;
use resvg::tiny_skia::Pixmap;

use crate::codes;

/// What a file says of its pixels.
#[derive(Clone, Debug, Default)]
pub(crate) struct Metadata {
    /// Across and down. It gives the picture its size on paper.
    pub pixels_a_metre: Option<(f64, f64)>,
    pub colour_profile: Option<Vec<u8>>,
    pub gamma: Option<png::ScaledFloat>,
    pub primaries: Option<png::SourceChromaticities>,
}

/// An 8-bit RGBA PNG file.
pub(crate) fn png(pixels: Pixmap, metadata: &Metadata) -> Result<Vec<u8>, Error> {
    write_png(pixels, metadata)
        .map_err(|cause| Error::new(codes::PICTURE, format!("cannot make a PNG: {cause}")))
}

fn write_png(pixels: Pixmap, metadata: &Metadata) -> Result<Vec<u8>, png::EncodingError> {
    let mut info = png::Info::with_size(pixels.width(), pixels.height());
    info.color_type = png::ColorType::Rgba;
    info.icc_profile = metadata.colour_profile.as_deref().map(Into::into);
    info.source_gamma = metadata.gamma;
    info.source_chromaticities = metadata.primaries;
    if let Some((across, down)) = metadata.pixels_a_metre {
        let (xppu, yppu) = (across.round() as u32, down.round() as u32);
        if xppu > 0 && yppu > 0 {
            info.pixel_dims = Some(png::PixelDimensions { xppu, yppu, unit: png::Unit::Meter });
        }
    }
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info)?.write_header()?;
    writer.write_image_data(&pixels.take_demultiplied())?;
    writer.finish()?;
    Ok(file)
}
