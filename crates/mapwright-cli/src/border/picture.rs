//! The options that `render` and `generate` share, and the picture that they describe.

use std::path::PathBuf;

use mapwright::border::{Border, Colour, Diagnostic, Error};
use mapwright::render::border::{
    Format, MapImage, Options, Page, ReadOptions, contact_sheet, frame,
};

use crate::shell::{self, Disk, Failure, Outcome, Replace};

const USUAL_SIZE: (f64, f64) = (800.0, 600.0);
const KEEP_CORNERS: &str =
    "to keep the whole map, generate with --set corners=plain, or leave out CLIP";

#[derive(clap::Args)]
pub(super) struct Picture {
    /// The size of the map inside the border [default: 800x600, or what fills the page]
    #[arg(long, value_name = "WxH", value_parser = size, conflicts_with = "around")]
    size: Option<(f64, f64)>,
    /// Paint the map's rectangle in this colour
    #[arg(long, value_name = "COLOUR", value_parser = colour, conflicts_with = "around")]
    fill: Option<Colour>,
    /// Frame this PNG, JPEG, GIF, WebP, BMP or SVG map
    #[arg(long, value_name = "IMAGE")]
    around: Option<PathBuf>,
    /// Let an SVG map link to images in or below FOLDER, as well as its own folder
    #[arg(long, value_name = "FOLDER", requires = "around")]
    allow_links_in: Vec<PathBuf>,
    /// Multiply the border's sizes by F [default: 1, or with --around what suits the map]
    #[arg(long, value_name = "F", value_parser = positive)]
    thickness: Option<f64>,
    /// Enlarge a PNG, map and all, to F pixels a unit [default: 1]
    #[arg(long, value_name = "F", value_parser = positive)]
    scale: Option<f64>,
    /// Fit map and border to paper: A4, A3-landscape, letter, 240x180mm and so on
    #[arg(long, value_name = "SIZE", value_parser = page)]
    page: Option<Page>,
    /// The least margin on the page, in mm, cm, in or pt [default: 10mm]
    #[arg(long, value_name = "LENGTH", value_parser = length, requires = "page")]
    margin: Option<f64>,
    /// The resolution of the page [default: the map's own pixels, or else 300]
    #[arg(long, value_name = "N", value_parser = positive, requires = "page", conflicts_with = "scale")]
    dpi: Option<f64>,
    /// The colour behind map and border [default: white for a page or a JPEG, or else none]
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    background: Option<Colour>,
}

impl Picture {
    pub(super) fn map(&self, disk: &Disk) -> Outcome<MapImage> {
        let Some(path) = &self.around else {
            let (width, height) = self.size.unwrap_or(USUAL_SIZE);
            return Ok(MapImage::blank(width, height, self.fill));
        };
        let mut options = ReadOptions::default().system_fonts(true).limits(shell::limits::render());
        for folder in &self.allow_links_in {
            options = options.allow_links_in(folder);
        }
        let map = MapImage::load(disk, path, &options)?;
        shell::report(map.warnings());
        Ok(map)
    }

    fn page(&self) -> Option<Page> {
        let page = self.page?;
        Some(self.margin.map_or(page, |margin| page.margin(margin)))
    }

    fn options(&self, output: &Output) -> Options {
        let mut options = Options::default()
            .format(output.format)
            .limits(shell::limits::render())
            .fonts(ReadOptions::default().system_fonts(true));
        if let Some(scale) = self.scale {
            options = options.scale(scale);
        }
        if let Some(page) = self.page() {
            options = options.page(page);
        }
        if let Some(dots) = self.dpi {
            options = options.dots_an_inch(dots);
        }
        if let Some(colour) = self.background {
            options = options.background(colour);
        }
        if let Some(factor) = self.thickness {
            options = options.thickness(factor);
        }
        if let Some((width, height)) = self.size {
            options = options.sheet_map_size(width, height);
        }
        options
    }

    pub(super) fn save_frame(
        &self,
        disk: &Disk,
        border: &Border,
        map: &MapImage,
        output: &Output,
    ) -> Outcome {
        let page_filler;
        let map = match (self.page(), &self.around, self.size) {
            (Some(page), None, None) => {
                let (width, height) = page.map_size(border, self.thickness.unwrap_or(1.0))?;
                page_filler = MapImage::blank(width, height, self.fill);
                &page_filler
            }
            _ => map,
        };
        let framed = frame(border, map, &self.options(output)).map_err(advise)?;
        if let Some(side) = framed.hidden_corner()
            && framed.warnings().iter().all(|found| found.code() != "hidden-labels")
        {
            shell::note(format_args!(
                "the border hides {side:.0}x{side:.0} at each corner; {KEEP_CORNERS}"
            ));
        }
        report(framed.warnings(), map);
        if output.format == Format::Svg {
            shell::report(&map.check_links(disk, &output.path));
        }
        disk.save(&output.path, framed.bytes(), Replace::Yes)?;
        Ok(())
    }

    pub(super) fn save_sheet(
        &self,
        disk: &Disk,
        borders: &[(u64, Border)],
        map: &MapImage,
        output: &Output,
    ) -> Outcome {
        if self.page.is_some() {
            return Err(Failure::Usage("--page is for one border, not for a contact sheet".into()));
        }
        let sheet = contact_sheet(borders, map, &self.options(output)).map_err(advise)?;
        report(sheet.warnings(), map);
        disk.save(&output.path, sheet.bytes(), Replace::Yes)?;
        Ok(())
    }
}

/// Shows the library's warnings, with advice that names our flags.
fn report(warnings: &[Diagnostic], map: &MapImage) {
    for warning in warnings.iter().cloned() {
        shell::report([&match warning.code() {
            "hidden-labels" => warning.with_help(KEEP_CORNERS),
            "lost-detail" => {
                let needed = map.finest_scale().unwrap_or(1.0);
                warning.with_help(format!("pass --scale {needed} to keep its detail"))
            }
            "outside-link" => {
                warning.with_help("if you trust the map, pass --allow-links-in FOLDER")
            }
            _ => warning,
        }]);
    }
}

/// Says what to do about a border that is too large or too fine for a PNG.
fn advise(error: Error) -> Error {
    const ADVICE: &str =
        "write an SVG instead, or use a smaller --scale or --dpi, or a coarser pattern";
    match error.code() {
        "picture" => error.map_diagnostics(|found| found.with_help(ADVICE)),
        _ => shell::advise_on_size(error, ADVICE),
    }
}

#[derive(Clone)]
pub(super) struct Output {
    path: PathBuf,
    format: Format,
}

impl Output {
    pub(super) fn parse(argument: &str) -> Result<Self, &'static str> {
        let path = PathBuf::from(argument);
        match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "png" => Ok(Self { path, format: Format::Png }),
            Some(ending) if ending == "svg" => Ok(Self { path, format: Format::Svg }),
            Some(ending) if ending == "jpg" || ending == "jpeg" => {
                Ok(Self { path, format: Format::Jpeg })
            }
            None if argument == "-" => Ok(Self { path, format: Format::Png }),
            _ => Err("the name must end in .jpg, .svg or .png"),
        }
    }

    pub(super) fn is_standard_output(&self) -> bool {
        self.path.as_os_str() == "-"
    }
}

pub(super) fn colour(argument: &str) -> Result<Colour, &'static str> {
    argument.parse().map_err(|_| "a colour is a CSS name such as navy, or #rgb, #rrggbb or none")
}

fn page(argument: &str) -> Result<Page, String> {
    argument.parse().map_err(help_of)
}

fn length(argument: &str) -> Result<f64, String> {
    Page::millimetres(argument).map_err(help_of)
}

/// clap itself says which value is wrong.
fn help_of(error: Error) -> String {
    error.primary().help().unwrap_or(error.primary().message()).into()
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
