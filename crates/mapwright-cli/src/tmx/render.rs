//! `mapwright tmx render`.

use std::path::PathBuf;

use mapwright::render::tmx::{Marks, Options, Renderer};
use mapwright::tmx::Rect;

use super::batch::{Maps, Plan, Results, Status};
use super::values::{parse_numbers, parse_region};
use crate::shell::{Disk, Failure, Format, Outcome, advise_on_size, limits};

const EXAMPLES: &str = "\
Examples:
  mapwright tmx render town.tmx -o town.png
  mapwright tmx render town.tmx --region=10,10,20,15 --scale 3 -o corner.png
  mapwright tmx render maps --scale 0.25 -o previews";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    maps: Maps,
    /// Pixels of the picture for each pixel of the map
    #[arg(long, default_value_t = 1.0, value_name = "F")]
    scale: f64,
    /// Draw only these cells
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region, allow_hyphen_values = true)]
    region: Option<Rect>,
    /// Enlarge the picture to hold what sticks out of the cells, such as layers with an offset
    #[arg(long)]
    overhang: bool,
    /// Mark this cell in red; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = parse_numbers::<2>, allow_hyphen_values = true)]
    mark: Vec<[i32; 2]>,
    /// The PNG file to write, - for standard output, or for several maps the folder
    #[arg(long, short, value_name = "OUT.png")]
    output: PathBuf,
    /// Replace files in the output folder that have other content
    #[arg(long)]
    force: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let options = arguments.options()?;
    let disk = Disk::default();
    let extension = Some(Format::Png.extension());
    let results = Results::Output { path: &arguments.output, force: arguments.force, extension };
    let plan = Plan::new(&disk, &arguments.maps, results)?;
    if plan.output_folder.is_none() {
        Format::of(&arguments.output, &[Format::Png])?;
    }
    let renderer = Renderer::new();
    plan.run(&|job| {
        let map = job.loader().allow_missing(true).map(job.map)?;
        job.report(map.warnings(), None);
        let picture = renderer
            .draw(&disk, &map, &options)
            .map_err(|error| advise_on_size(error, "draw less with --scale or --region"))?;
        let warnings = picture.warnings().iter().cloned().map(|warning| match warning.code() {
            "cut-off" => warning.with_help("--overhang includes them"),
            _ => warning,
        });
        job.report(&Vec::from_iter(warnings), None);
        job.save(&picture.to_png()?).map(Status::changed_if)
    })
}

impl Arguments {
    fn options(&self) -> Outcome<Options> {
        if !(self.scale.is_finite() && self.scale > 0.0) {
            return Err(Failure::Usage("--scale must be above 0".to_owned()));
        }
        let marks = Marks::new([255, 0, 0], self.mark.iter().map(|&[x, y]| (x, y)));
        let mut options = Options::default()
            .scale(self.scale)
            .overhang(self.overhang)
            .mark(marks)
            .limits(limits::render());
        if let Some(cells) = self.region {
            options = options.region(cells);
        }
        Ok(options)
    }
}
