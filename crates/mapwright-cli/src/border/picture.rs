//! The options that `render` and `generate` share, and the picture that they describe.

use std::path::PathBuf;

use mapwright::border::{Border, Colour};

use super::map::{Image, Map, draw_svg};
use crate::shell::{self, Disk, Outcome, Replace};

const USUAL_SIZE: (f64, f64) = (800.0, 600.0);

#[derive(clap::Args)]
pub(super) struct Picture {
    /// The size of the map inside the border [default: 800x600]
    #[arg(long, value_name = "WxH", value_parser = size, conflicts_with = "around")]
    pub size: Option<(f64, f64)>,
    /// Paint the map's rectangle in this colour
    #[arg(long, value_name = "COLOUR", value_parser = colour, conflicts_with = "around")]
    fill: Option<Colour>,
    /// Frame this PNG, JPEG or SVG map
    #[arg(long, value_name = "IMAGE")]
    around: Option<PathBuf>,
    /// Multiply the border's sizes by F [default: 1, or with --around what suits the map]
    #[arg(long, value_name = "F", value_parser = positive)]
    thickness: Option<f64>,
    /// Enlarge a PNG, map and all, to F pixels a unit
    #[arg(long, value_name = "F", value_parser = positive, default_value_t = 1.0)]
    pub scale: f64,
}

impl Picture {
    pub(super) fn map(&self, disk: &Disk) -> Outcome<Map> {
        Ok(match &self.around {
            Some(path) => Map::Image(Image::load(disk, path)?),
            None => Map::Blank(self.size.unwrap_or(USUAL_SIZE), self.fill),
        })
    }

    pub(super) fn thickness(&self, map: &Map) -> f64 {
        self.thickness.unwrap_or_else(|| map.usual_scale())
    }

    /// The bytes of the file.
    pub(super) fn draw(&self, border: &Border, map: &Map, output: &Output) -> Outcome<Vec<u8>> {
        let (width, height) = map.size();
        let layout = border.layout_scaled(width, height, self.thickness(map))?;
        if let Map::Image(image) = map {
            image.warn_of_clip(&layout);
        }
        Ok(match (map, output.is_png) {
            (Map::Blank(_, fill), _) => {
                output.encode(layout.to_svg_filled(fill.unwrap_or(Colour::NONE)), self.scale)?
            }
            (Map::Image(image), true) => image.framed_png(&layout, self.scale)?,
            (Map::Image(image), false) => image.framed_svg(&layout, &output.path)?.into_bytes(),
        })
    }
}

#[derive(Clone)]
pub(super) struct Output {
    path: PathBuf,
    is_png: bool,
}

impl Output {
    pub(super) fn parse(argument: &str) -> Result<Self, &'static str> {
        let path = PathBuf::from(argument);
        match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "png" => Ok(Self { path, is_png: true }),
            Some(ending) if ending == "svg" => Ok(Self { path, is_png: false }),
            _ => Err("the name must end in .svg or .png"),
        }
    }

    /// A drawing in this output's format.
    pub(super) fn encode(&self, svg: String, scale: f64) -> Outcome<Vec<u8>> {
        match self.is_png {
            true => Ok(shell::encode_png(&draw_svg(&svg, scale)?)?),
            false => Ok(svg.into_bytes()),
        }
    }

    pub(super) fn save(&self, disk: &Disk, bytes: &[u8]) -> Outcome {
        disk.save(&self.path, bytes, Replace::Yes)?;
        Ok(())
    }
}

pub(super) fn colour(argument: &str) -> Result<Colour, &'static str> {
    argument.parse().map_err(|_| "a colour is a CSS name such as navy, or #rgb, #rrggbb or none")
}

fn positive(argument: &str) -> Result<f64, &'static str> {
    let number =
        argument.trim().parse().ok().filter(|&number: &f64| number > 0.0 && number.is_finite());
    number.ok_or("it must be a number above 0")
}

fn size(argument: &str) -> Result<(f64, f64), &'static str> {
    let sides = argument.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| positive(width).ok().zip(positive(height).ok()));
    size.ok_or("write a width and a height above 0, as in 800x600")
}
