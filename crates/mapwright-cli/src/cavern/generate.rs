//! `mapwright cavern generate`.

use std::path::{Path, PathBuf};

use mapwright::cavern::{Cavern, Error, Level, Settings};
use mapwright::cavern_tmx;
use rayon::prelude::*;

use super::flags::SettingFlags;
use super::render::png;
use crate::shell::{Disk, Failure, Outcome, Replace, count, limits, note, progress, seed_or_pick};

const EXAMPLES: &str = "\
Examples:
  mapwright cavern generate --seed 7 -o level.dat
  mapwright cavern generate --count 20 --difficulty hard --preview -o levels
  mapwright cavern generate --biome ice --require castaway,strays --ban trove
  mapwright cavern generate --settings mine.toml --seed 3 --steps -o level.dat
  mapwright cavern generate --width 80 --height 45 -o cave.tmx

The game reads levels from Documents\\ManicMiners\\Levels.";

/// Levels are made and saved this many at a time, which bounds the memory of a long run.
const BATCH: usize = 256;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A .dat file, a Tiled map, or a folder for files named SEED.dat [default: the current folder]
    #[arg(short, long, value_name = "FILE.dat|FILE.tmx|FOLDER")]
    output: Option<PathBuf>,
    /// How many levels to make, from consecutive seeds
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Also draw each level, as NAME.png
    #[arg(long)]
    preview: bool,
    /// Also draw each of the 32 steps, in a folder NAME-steps
    #[arg(long)]
    steps: bool,
    /// Take settings from a TOML file, or from a generated level; flags override them
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,

    #[command(flatten)]
    flags: SettingFlags,
}

/// A cavern, and the files that it makes: its own first.
type Made = (Cavern, Vec<(PathBuf, Vec<u8>)>);

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let disk = Disk::default();
        let settings = self.flags.apply(self.read_settings(&disk)?)?;
        settings.validate()?;
        let named = self.output.as_deref().filter(|path| is_one_file(path));
        if named.is_some() && self.count > 1 {
            return Err(Failure::Usage("with --count, -o must name a folder, not a file".into()));
        }
        let first = seed_or_pick(settings.get_seed());
        let Some(last) = first.checked_add(u64::from(self.count) - 1) else {
            return Err(Failure::Usage(format!("the seeds would run past {}", u64::MAX)));
        };
        let folder = self.output.clone().unwrap_or_default();
        let path_of =
            |seed| named.map_or_else(|| folder.join(format!("{seed}.dat")), Path::to_owned);

        let (bar, mut restarted) = (progress(self.count.into(), "caverns"), 0);
        let batch = if self.steps { rayon::current_num_threads() } else { BATCH };
        for start in (first..=last).step_by(batch) {
            let seeds = (start..=last.min(start.saturating_add(batch as u64 - 1))).into_par_iter();
            let made =
                seeds.map(|seed| self.make(&settings, seed, path_of(seed))).inspect(|_| bar.inc(1));
            let made: Vec<Made> = made.collect::<Vec<_>>().into_iter().collect::<Result<_, _>>()?;
            self.save(&disk, &made, named.is_some())?;
            restarted += made.iter().filter(|(cavern, _)| cavern.restarts() > 0).count();
            if let ([(cavern, files)], 1) = (&made[..], self.count) {
                let (name, pieces) =
                    (cavern.level().name().unwrap_or_default(), cavern.set_pieces().join(", "));
                note(format_args!("{}: {name} ({pieces})", files[0].0.display()));
            }
        }
        drop(bar);
        if self.count > 1 {
            let (made, from, to) = (count(self.count, "cavern"), path_of(first), path_of(last));
            note(format_args!(
                "{made}, {} to {}; {restarted} needed another layout",
                from.display(),
                to.display()
            ));
        }
        Ok(())
    }

    fn read_settings(&self, disk: &Disk) -> Result<Settings, Error> {
        match &self.settings {
            None => Ok(Settings::default()),
            Some(path) if has_extension(path, "dat") => {
                // A level may be made again in its own place.
                disk.allow_replacing(path);
                Settings::recorded_in(&Level::load(disk, path, &limits::cavern())?)
                    .map_err(|error| error.map_diagnostics(|found| found.with_file(path)))
            }
            Some(path) => Settings::load(disk, path, &limits::cavern()),
        }
    }

    fn make(&self, settings: &Settings, seed: u64, path: PathBuf) -> Result<Made, Error> {
        let mut drawings = Vec::new();
        let made = Cavern::generate_watched(&settings.clone().seed(seed), |now| {
            if self.steps {
                // A layout that is given up leaves no pictures.
                drawings.truncate(now.step().number() - 1);
                drawings.push((now.step(), now.to_svg()));
            }
        });
        let cavern = made.inspect_err(|_| note(format_args!("seed {seed} gives no cavern")))?;
        let bytes = if has_extension(&path, "tmx") {
            cavern_tmx::to_map(&cavern.map(), &path)?.to_bytes()?
        } else {
            cavern.level().to_bytes()
        };
        let mut files = vec![(path.clone(), bytes)];
        if self.preview {
            files.push((path.with_extension("png"), png(&cavern.level().to_svg(), 1.0)?));
        }
        let mut steps = path.with_extension("").into_os_string();
        steps.push("-steps");
        for (step, svg) in drawings {
            files.push((
                Path::new(&steps).join(format!("{:02}-{step}.png", step.number())),
                png(&svg, 1.0)?,
            ));
        }
        Ok((cavern, files))
    }

    fn save(&self, disk: &Disk, made: &[Made], named: bool) -> Result<(), Error> {
        let files: Vec<(&Path, &[u8])> = made
            .iter()
            .flat_map(|(_, files)| files)
            .map(|(path, bytes)| (&**path, &**bytes))
            .collect();
        let mut folders: Vec<&Path> = files.iter().filter_map(|file| file.0.parent()).collect();
        folders.dedup();
        // The folder of a file that the user named has to exist already.
        folders
            .iter()
            .skip(usize::from(named))
            .try_for_each(|folder| disk.create_folder(folder))?;
        if let Some(map) = self.output.as_deref().filter(|path| named && has_extension(path, "tmx"))
        {
            // We chose these names, so a tileset that the user has repainted is not replaced unasked.
            let tileset = cavern_tmx::tileset_files(map);
            let tileset = tileset.each_ref().map(|(path, bytes)| (&**path, *bytes));
            disk.save_all(&tileset, Replace::when(self.flags.replace))?;
        }
        disk.save_all(&files, Replace::when(named || self.flags.replace)).map(drop)
    }
}

fn is_one_file(path: &Path) -> bool {
    let is_named =
        has_extension(path, "dat") || has_extension(path, "tmx") || path == Path::new("-");
    is_named && !path.is_dir()
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
