//! Writing PNG and JPEG files.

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

/// A JPEG file of pixels that are opaque. Colour is kept at full resolution, for thin lines.
#[cfg(feature = "border")]
pub(crate) fn jpeg(pixels: &Pixmap, metadata: &Metadata) -> Result<Vec<u8>, Error> {
    use jpeg_encoder::{ColorType, Encoder, PixelDensity, PixelDensityUnit, SamplingFactor};

    const QUALITY: u8 = 92;
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::new(codes::PICTURE, format!("cannot make a JPEG: {cause}"))
    };
    let (Ok(width), Ok(height)) = (u16::try_from(pixels.width()), u16::try_from(pixels.height()))
    else {
        return Err(refuse(&"a side can have at most 65535 pixels"));
    };
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, QUALITY);
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    if let Some((across, down)) = metadata.pixels_a_metre {
        let [across, down] = [across, down].map(|a_metre| (a_metre * 0.0254).round() as u16);
        if across > 0 && down > 0 {
            encoder.set_density(PixelDensity {
                density: (across, down),
                unit: PixelDensityUnit::Inches,
            });
        }
    }
    if let Some(profile) = &metadata.colour_profile {
        encoder.add_icc_profile(profile).map_err(|cause| refuse(&cause))?;
    }
    encoder
        .encode(pixels.data(), width, height, ColorType::Rgba)
        .map_err(|cause| refuse(&cause))?;
    Ok(file)
}
