//! What a theme needs to know of a `.map` file.

use std::collections::BTreeMap;
use std::ops::Range;

use mapwright_source::__support::{USE_STRAIGHT_QUOTES, is_curly_quote, past_limit};
use mapwright_source::{Diagnostic, Error, Source};

use super::lines::{Command, Line, next_line};
use crate::codes;
use crate::limits::Limits;
use crate::report::Report;
use crate::terrain::{BITS_OF_DOMINIONS_6, GameVersion};

/// Provinces have the numbers of this file. Those held as `u64` may lie beyond its last one.
#[derive(Default)]
pub(crate) struct Facts {
    /// The mask of every province.
    pub terrain: Vec<u64>,
    pub names: BTreeMap<u32, String>,
    pub neighbours: Vec<[u32; 2]>,
    pub gates: Vec<Gate>,
    pub starts: Vec<Start>,
    /// The provinces that `#nostart` names.
    pub no_starts: Vec<u64>,
    pub scripted: Vec<u64>,
    /// A province, once for each site that the file gives it.
    pub sites: Vec<u64>,
    /// The summer and the winter image.
    pub images: [Option<String>; 2],
    /// The last one in the file.
    pub description: Option<Description>,
    /// Whether there is a `#mapsize` or `#pb`, which came with Dominions 5.
    pub has_pixels: bool,
    /// Whether there is a command that came with Dominions 6.
    has_newest_command: bool,
    editor_version: Option<GameVersion>,
    domversion: Option<u64>,
}

pub(crate) struct Gate {
    pub province: u64,
    /// Gates of one number lead to each other, on any plane.
    pub number: u64,
}

pub(crate) struct Start {
    pub province: u64,
    /// The command that makes it a start.
    pub span: Range<usize>,
}

pub(crate) struct Description {
    /// The text, without its quotes.
    pub span: Range<usize>,
    pub quoted: bool,
}

impl Facts {
    /// What the file has that only Dominions 6 knows, if anything.
    pub(crate) fn sign_of_dominions_6(&self) -> Option<&'static str> {
        let is_d6m = |image: &String| image.to_ascii_lowercase().ends_with(".d6m");
        if self.images.iter().flatten().any(is_d6m) {
            Some("a .d6m image")
        } else if self.has_newest_command {
            Some("a command")
        } else if self.terrain.iter().any(|mask| mask & BITS_OF_DOMINIONS_6 != 0) {
            Some("a terrain bit")
        } else {
            None
        }
    }
    pub(crate) fn stated_version(&self) -> Option<GameVersion> {
        // `#domversion` is the oldest engine that loads the map, not the number of the game.
        self.editor_version.or(self.domversion.map(|oldest| match oldest {
            ..350 => GameVersion::Dominions3,
            350..450 => GameVersion::Dominions4,
            450..550 => GameVersion::Dominions5,
            550.. => GameVersion::Dominions6,
        }))
    }
}

pub(super) fn scan(source: &Source, limits: &Limits) -> Result<(Facts, Vec<Diagnostic>), Error> {
    let mut scanner = Scanner {
        facts: Facts::default(),
        report: Report::new(source, limits),
        most_provinces: limits.provinces,
        selected: None,
    };
    let mut in_header = true;
    let mut input = source.text();
    while !input.is_empty() {
        let line = next_line(&mut input, &mut scanner.report);
        in_header &= matches!(line, Line::Comment(_) | Line::Other);
        match line {
            Line::Comment(text) if in_header && scanner.facts.editor_version.is_none() => {
                scanner.facts.editor_version = editor_version(text);
            }
            Line::Description { text, quoted } => {
                scanner.facts.description =
                    Some(Description { span: scanner.report.span(text), quoted });
            }
            Line::Command(command) => {
                if let Err(problem) = scanner.read(&command) {
                    let fatal = problem.code() == codes::LIMIT;
                    scanner.report.add(command.text, *problem);
                    if fatal {
                        break;
                    }
                }
            }
            Line::Comment(_) | Line::Other => {}
        }
    }
    let warnings = scanner.report.finish()?;
    if scanner.facts.terrain.is_empty() {
        let problem = Diagnostic::error(codes::NO_PROVINCES, "this map has no provinces")
            .with_help("a .map file names them in commands such as `#terrain 1 0`");
        return Err(problem.with_file(source.path()).into());
    }
    Ok((scanner.facts, warnings))
}

fn editor_version(comment: &str) -> Option<GameVersion> {
    let (_, rest) = comment.split_once("file for Dominions ")?;
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    GameVersion::from_number(digits.parse().ok()?)
}

struct Scanner<'a> {
    facts: Facts,
    report: Report<'a>,
    most_provinces: u32,
    /// The province that later commands apply to.
    selected: Option<u64>,
}

type Read<T> = Result<T, Box<Diagnostic>>;

impl<'a> Scanner<'a> {
    fn read(&mut self, command: &Command<'a>) -> Read<()> {
        match command.name {
            "pb" => {
                self.facts.has_pixels = true;
                let [province] = numbers(command, 3, "<x> <y> <length> <province>")?;
                self.province(province)?;
            }
            "terrain" => {
                let [province, mask] = numbers(command, 0, "<province> <mask>")?;
                if let Some(province) = self.province(province)? {
                    self.facts.terrain[province as usize - 1] = mask;
                }
            }
            "landname" => {
                let [province] = numbers(command, 0, "<province> \"<name>\"")?;
                let name = command.arguments.trim_start_matches(|c: char| c.is_ascii_digit());
                if let Some(province) = self.province(province)? {
                    self.facts.names.insert(province, unquote(name).to_owned());
                }
            }
            "neighbour" | "neighbourspec" => {
                let [one, other] = numbers(command, 0, "<province> <province>")?;
                if let (Some(one), Some(other)) = (self.province(one)?, self.province(other)?) {
                    self.facts.neighbours.push([one, other]);
                }
            }
            "gate" => {
                self.facts.has_newest_command = true;
                let [province, number] = numbers(command, 0, "<province> <gate>")?;
                self.facts.gates.push(Gate { province, number });
            }
            "start" => self.start(command, 0, "<province>")?,
            "specstart" => self.start(command, 1, "<nation> <province>")?,
            "teamstart" => self.start(command, 0, "<province> <team>")?,
            "land" | "setland" => {
                self.selected = None;
                let [province] = numbers(command, 0, "<province>")?;
                self.selected = Some(province);
                if command.name == "land" {
                    self.facts.scripted.push(province);
                }
            }
            "commander" | "owner" | "poptype" => self.facts.scripted.extend(self.selected),
            "feature" | "knownfeature" => self.facts.sites.extend(self.selected),
            "imagefile" => self.facts.images[0] = image(command)?,
            "winterimagefile" => self.facts.images[1] = image(command)?,
            "nostart" => self.facts.no_starts.extend(numbers::<1>(command, 0, "<province>")?),
            "nodeepcaves" | "nodeepchoice" | "planename" | "mag_glamour" => {
                self.facts.has_newest_command = true;
            }
            "mapsize" => self.facts.has_pixels = true,
            "domversion" => self.facts.domversion = Some(numbers::<1>(command, 0, "<number>")?[0]),
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, command: &Command<'a>, position: usize, form: &str) -> Read<()> {
        let [province] = numbers(command, position, form)?;
        self.facts.starts.push(Start { province, span: self.report.span(command.text) });
        Ok(())
    }

    /// Notes that the map has at least `number` provinces. 0 stands for none.
    fn province(&mut self, number: u64) -> Read<Option<u32>> {
        let most = self.most_provinces;
        let Some(province) = u32::try_from(number).ok().filter(|&number| number <= most) else {
            let message = format!("province {number} is past the limit of {most}");
            return Err(past_limit("Limits::max_provinces", message).into());
        };
        if self.facts.terrain.len() < province as usize {
            self.facts.terrain.resize(province as usize, 0);
        }
        Ok((province > 0).then_some(province))
    }
}

/// The `N` arguments from `position` on. `form` shows all of them, for the message.
fn numbers<const N: usize>(command: &Command<'_>, position: usize, form: &str) -> Read<[u64; N]> {
    let mut words = command.arguments.split_whitespace().skip(position);
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = words.next().and_then(|word| word.parse().ok()).ok_or_else(|| {
            let message = format!("cannot read this `#{}`", command.name);
            // Without its terrain, a sea province would be given land units.
            let problem = match command.name {
                "terrain" => Diagnostic::error(codes::UNREADABLE_COMMAND, message),
                _ => Diagnostic::warning(codes::UNREADABLE_COMMAND, message + ", so it is skipped"),
            };
            problem.with_help(format!("the form is `#{} {form}`, in whole numbers", command.name))
        })?;
    }
    Ok(numbers)
}

fn image(command: &Command<'_>) -> Read<Option<String>> {
    if command.arguments.starts_with(is_curly_quote) {
        let problem =
            Diagnostic::warning(codes::CURLY_QUOTES, "this file name stands in curly quotes");
        return Err(problem.with_help(USE_STRAIGHT_QUOTES).into());
    }
    Ok(Some(unquote(command.arguments).to_owned()).filter(|name| !name.is_empty()))
}

fn unquote(text: &str) -> &str {
    text.trim().trim_matches('"')
}
