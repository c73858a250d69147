//! Settings as TOML, in a file of their own or in a level's comments.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use mapwright_source::{Diagnostic, DiskFiles, Error, Files, Source};
use toml::de::{DeTable, DeValue};

use super::value::Form;
use super::{Setting, Settings, TABLE};
use crate::limits::raise;
use crate::suggest::suggest;
use crate::{Level, Limits, Text};

/// In a level's comments, the settings follow this line, indented.
pub(crate) const RECORD_HEADING: &str = "Settings:";

impl Settings {
    /// Reads settings from TOML. A key may stand in the table of its group, or before any table.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// Reads settings from TOML, within `limits`.
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        let source = source.into();
        if source.text().len() as u64 > limits.max_settings_bytes {
            let message =
                format!("the settings are over the limit of {} bytes", limits.max_settings_bytes);
            let problem = Diagnostic::error("limit", message).with_file(source.path());
            return Err(problem.with_help(raise("max_settings_bytes")).into());
        }
        // TOML has no lone CR. Replacing it keeps every offset.
        let text = source
            .text()
            .split("\r\n")
            .map(|part| part.replace('\r', "\n"))
            .collect::<Vec<_>>()
            .join("\r\n");
        let document = DeTable::parse(text.trim_end_matches('\x1a'))
            .map_err(|cause| syntax(&source, &cause))?;
        let mut reader = Reader { source: &source, settings: Self::default(), faults: Vec::new() };
        reader.table(document.get_ref(), None);
        reader.faults.sort_by_key(|fault| fault.location().map(|at| at.line()));
        Error::check(reader.faults).map(|_| reader.settings)
    }

    /// Reads a TOML file from the disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a TOML file from `files`, within `limits`.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let source = crate::limits::read(
            files,
            path.as_ref(),
            limits.max_settings_bytes,
            "max_settings_bytes",
        )?;
        Self::parse_with(source, limits)
    }

    /// The seed and settings that a generated level's comments record. Within a release they give
    /// the same level again.
    pub fn recorded_in(level: &Level) -> Result<Self, Error> {
        let mut lines = level.text(Text::Comments).lines();
        if !lines.any(|line| line.trim() == RECORD_HEADING) {
            return Err(Error::new("no-settings", "the level's comments record no settings"));
        }
        let record =
            lines.take_while(|line| line.trim().is_empty() || line.starts_with([' ', '\t']));
        Self::parse(record.collect::<Vec<_>>().join("\n"))
    }
}

fn syntax(source: &Source, cause: &toml::de::Error) -> Diagnostic {
    let problem = source.error(cause.span().unwrap_or(0..0), "syntax", cause.message());
    let line = problem.location().map_or("", |at| at.excerpt());
    if line.contains(['\u{2018}', '\u{2019}', '\u{201C}', '\u{201D}']) {
        return problem.with_help("this line has curly quotes; TOML takes only \" or '");
    }
    match line.split('#').next().and_then(|code| code.chars().find(|letter| !letter.is_ascii())) {
        Some(odd) => problem.with_help(format!(
            "this line has the unusual character U+{:04X}; type it again",
            u32::from(odd)
        )),
        None => problem,
    }
}

struct Reader<'a> {
    source: &'a Source,
    settings: Settings,
    faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn table(&mut self, table: &DeTable, group: Option<&str>) {
        for (key, value) in table.iter() {
            let name: &str = key.get_ref();
            match (value.get_ref(), group) {
                (DeValue::Table(inner), None) if TABLE.iter().any(|it| it.group == name) => {
                    self.table(inner, Some(name));
                }
                (DeValue::Table(_), None) => {
                    let problem =
                        Diagnostic::error("unknown-setting", format!("there is no group `{name}`"));
                    self.fault(
                        key.span(),
                        suggest(problem, name, TABLE.iter().map(|it| it.group)).into(),
                    );
                }
                (given, _) => match self.setting(name, group) {
                    Err(problem) => self.fault(key.span(), problem),
                    Ok(setting) => {
                        let written = &self.source.text()[value.span()];
                        let text = flag_text(given).ok_or_else(|| setting.refusal(written));
                        if let Err(problem) =
                            text.and_then(|text| setting.assign(&mut self.settings, &text))
                        {
                            self.fault(value.span(), problem);
                        }
                    }
                },
            }
        }
    }

    fn setting(&self, name: &str, group: Option<&str>) -> Result<&'static Setting, Error> {
        let setting = Setting::find(name)?;
        let fault = if group.is_some_and(|group| group != setting.group) {
            format!("`{name}` belongs under [{}], or before any table", setting.group)
        } else if (setting.read)(&self.settings).is_some() {
            format!("`{name}` is set twice")
        } else {
            return Ok(setting);
        };
        Err(Error::new("bad-setting", fault))
    }

    fn fault(&mut self, span: Range<usize>, problem: Error) {
        let problem = problem.primary().clone();
        self.faults
            .push(problem.with_file(self.source.path()).with_location(self.source.location(span)));
    }
}

/// A value as a flag would give it.
fn flag_text(value: &DeValue) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(whole) => {
            i128::from_str_radix(whole.as_str(), whole.radix()).ok()?.to_string()
        }
        DeValue::Float(real) => real.as_str().into(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Array(names) => {
            let names: Option<Vec<&str>> =
                names.iter().map(|name| name.get_ref().as_str()).collect();
            names?.join(",")
        }
        _ => return None,
    })
}

/// The settings that have been set, as TOML.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut group = "";
        for setting in TABLE {
            let Some(text) = (setting.read)(self) else { continue };
            if setting.group != group {
                writeln!(f, "{}[{}]", if group.is_empty() { "" } else { "\n" }, setting.group)?;
                group = setting.group;
            }
            let name = setting.name;
            match setting.form {
                Form::Names => {
                    writeln!(f, "{name} = {:?}", text.split_terminator(',').collect::<Vec<_>>())?
                }
                Form::Word(_) => writeln!(f, "{name} = {text:?}")?,
                // TOML's integers end at 63 bits.
                Form::Whole if text.parse::<i64>().is_err() => writeln!(f, "{name} = {text:?}")?,
                _ => writeln!(f, "{name} = {text}")?,
            }
        }
        Ok(())
    }
}
