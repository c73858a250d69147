//! Settings as TOML, in a file of their own or in a level's comments.

use std::fmt;
use std::ops::Range;

use mapwright_source::__support::{check, did_you_mean, is_curly_quote, suggest};
use mapwright_source::{Diagnostic, Error, Source};
use toml::de::{DeTable, DeValue};

use crate::codes;

use crate::level::Level;
use crate::level::section::Text;
use crate::limits::Limits;
use crate::settings::Setting;
use crate::settings::table::{Settings, TABLE};
use crate::settings::value::SettingKind;
use crate::sorting::sort_by_key;

/// In a level's comments, the settings follow this line, indented.
pub(crate) const RECORD_HEADING: &str = "Settings:";

/// In a level's comments, this begins the line that names architects from outside the crate.
pub(crate) const OUTSIDERS_HEADING: &str = "Outside architects:";

impl Settings {
    /// A settings file in which every setting is explained, and none is set.
    pub fn template() -> String {
        let mut text =
            "# To use a setting, remove the # before its name and give it a value.\n".to_owned();
        for group in TABLE.chunk_by(|setting, next| setting.group == next.group) {
            text += &format!("\n[{}]\n", group[0].group);
            for setting @ Setting { name, help, default, .. } in group {
                let expects = setting.expects();
                text +=
                    &format!("\n# {help}.\n# Takes {expects}. Default: {default}.\n# {name} =\n");
            }
        }
        text
    }

    /// Reads settings from TOML. `architects` are the names that it may give.
    pub(crate) fn read(
        source: Source,
        limits: &Limits,
        architects: &[&str],
    ) -> Result<Self, Error> {
        limits.settings_bytes().check(&source)?;
        // TOML has no lone CR. Replacing it keeps every offset.
        let text = source
            .text()
            .split("\r\n")
            .map(|part| part.replace('\r', "\n"))
            .collect::<Vec<_>>()
            .join("\r\n");
        let document = DeTable::parse(text.trim_end_matches('\x1a'))
            .map_err(|cause| syntax(&source, &cause))?;
        let mut reader =
            Reader { source: &source, architects, settings: Self::default(), faults: Vec::new() };
        reader.table(document.get_ref(), None);
        sort_by_key(&mut reader.faults, |fault| fault.location().map_or(0, |at| at.line() as i64));
        check(reader.faults).map(|_| reader.settings)
    }

    /// Reads the settings in a generated level's comments.
    pub(crate) fn read_record(level: &Level, architects: &[&str]) -> Result<Self, Error> {
        let mut lines = level.text(Text::Comments).lines();
        // They all bid for every plan, so a level depends even on those that it does not have.
        let outsiders = lines.clone().find_map(|line| line.trim().strip_prefix(OUTSIDERS_HEADING));
        let mut missing: Vec<&str> = outsiders.unwrap_or_default().split([',', '.', ' ']).collect();
        missing.retain(|name| !name.is_empty() && !architects.contains(name));
        if !missing.is_empty() {
            let message = format!(
                "the level was made with architects that are not here: {}",
                missing.join(", ")
            );
            return Err(Error::new(codes::MISSING_ARCHITECT, message));
        }
        if !lines.any(|line| line.trim() == RECORD_HEADING) {
            return Err(Error::new(codes::NO_SETTINGS, "the level's comments record no settings"));
        }
        let record =
            lines.take_while(|line| line.trim().is_empty() || line.starts_with([' ', '\t']));
        Self::read(record.collect::<Vec<_>>().join("\n").into(), &Limits::default(), architects)
    }
}

fn syntax(source: &Source, cause: &toml::de::Error) -> Diagnostic {
    let problem = source.error(cause.span().unwrap_or(0..0), codes::SYNTAX, cause.message());
    let line = problem.location().map_or("", |at| at.excerpt());
    if line.contains(is_curly_quote) {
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
    architects: &'a [&'a str],
    settings: Settings,
    faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn table(&mut self, table: &DeTable, group: Option<&str>) {
        for (key, value) in table.iter() {
            let name: &str = key.get_ref();
            match (value.get_ref(), group) {
                (DeValue::Table(inner), None)
                    if TABLE.iter().any(|setting| setting.group == name) =>
                {
                    self.table(inner, Some(name));
                }
                (DeValue::Table(_), None) => {
                    let problem = Diagnostic::error(
                        codes::UNKNOWN_SETTING,
                        format!("there is no group `{name}`"),
                    );
                    self.fault(
                        key.span(),
                        suggest(
                            problem,
                            did_you_mean(name, TABLE.iter().map(|setting| setting.group)),
                        )
                        .into(),
                    );
                }
                (given, _) => match self.setting(name, group) {
                    Err(problem) => self.fault(key.span(), problem),
                    Ok(setting) => {
                        let written = &self.source.text()[value.span()];
                        let text = flag_text(given).ok_or_else(|| setting.refusal(written));
                        if let Err(problem) = text.and_then(|text| {
                            setting.assign(&mut self.settings, &text, self.architects)
                        }) {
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
        Err(Error::new(codes::BAD_SETTING, fault))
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
                SettingKind::Names => {
                    writeln!(f, "{name} = {:?}", text.split_terminator(',').collect::<Vec<_>>())?
                }
                SettingKind::Word(_) => writeln!(f, "{name} = {text:?}")?,
                // TOML's integers end at 63 bits.
                SettingKind::Whole if text.parse::<i64>().is_err() => {
                    writeln!(f, "{name} = {text:?}")?
                }
                _ => writeln!(f, "{name} = {text}")?,
            }
        }
        Ok(())
    }
}
