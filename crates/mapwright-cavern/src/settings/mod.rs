//! The generator's settings: from Rust, from flags or from TOML.

pub(crate) mod file;
pub(crate) mod table;
pub(crate) mod value;

use std::fmt;

use mapwright_source::__support::{did_you_mean, suggest};
use mapwright_source::{Diagnostic, Error};

use crate::codes;

use crate::settings::table::{Settings, TABLE};
use crate::settings::value::{SettingKind, SettingValue};

/// One knob for the defaults of monsters, hazards, the crystal goal and the air margin.
///
/// It leaves the layout of a seed's caves and halls alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Difficulty {
    /// Fewer monsters and hazards, a smaller goal and more air.
    Easy,
    /// The defaults as documented.
    #[default]
    Normal,
    /// More monsters and hazards, a larger goal and less air.
    Hard,
}

impl Difficulty {
    const NAMES: [&str; 3] = ["easy", "normal", "hard"];

    fn from_name(name: &str) -> Option<Self> {
        [Self::Easy, Self::Normal, Self::Hard].into_iter().find(|level| level.to_string() == name)
    }
}

/// `easy`, `normal` or `hard`.
impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// The description of one setting, for building flags, forms and manuals.
#[derive(Debug)]
pub struct Setting {
    name: &'static str,
    group: &'static str,
    help: &'static str,
    default: &'static str,
    form: SettingKind,
    range: Option<(f64, f64)>,
    read: fn(&Settings) -> Option<String>,
    value: fn(&Settings) -> Option<SettingValue>,
    write: fn(&mut Settings, &str) -> Option<()>,
}

impl Setting {
    /// Its key in a file, which is also the name of its setter.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The table that holds it in a file: `world`, `layout`, `fluids`, `themes`, `wealth`,
    /// `danger` or `relief`.
    pub fn group(&self) -> &'static str {
        self.group
    }

    /// What it does, in a line.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// What happens if it is not set, in words.
    pub fn default_text(&self) -> &'static str {
        self.default
    }

    /// The least and the most that it takes, if it is a number with a range.
    pub fn range(&self) -> Option<(f64, f64)> {
        self.range
    }

    /// The sort of value that it takes.
    pub fn kind(&self) -> SettingKind {
        self.form
    }

    /// What it takes, in words.
    pub fn expects(&self) -> String {
        let kind = match self.form {
            SettingKind::Whole => "a whole number".into(),
            SettingKind::Number => "a number".into(),
            SettingKind::Flag => "true or false".into(),
            SettingKind::Word([rest @ .., last]) => format!("{} or {last}", rest.join(", ")),
            SettingKind::Word([]) => String::new(),
            SettingKind::Names => "names of architects".into(),
        };
        match self.range {
            Some((least, most)) => format!("{kind} from {least} to {most}"),
            None => kind,
        }
    }

    pub(crate) fn find(name: &str) -> Result<&'static Self, Error> {
        let key = name.to_ascii_lowercase().replace('-', "_");
        TABLE.iter().find(|setting| setting.name == key).ok_or_else(|| {
            let problem =
                Diagnostic::error(codes::UNKNOWN_SETTING, format!("there is no setting `{name}`"));
            suggest(problem, did_you_mean(&key, TABLE.iter().map(|setting| setting.name))).into()
        })
    }

    fn refusal(&self, text: &str) -> Error {
        let shown = &text[..text.floor_char_boundary(60)];
        Error::new(
            codes::BAD_SETTING,
            format!("`{}` takes {}, not `{shown}`", self.name, self.expects()),
        )
    }

    /// `architects` are the names that `favour`, `ban` and `force` may give.
    fn check(&self, settings: &Settings, architects: &[&str]) -> Result<(), Error> {
        let number = match (self.value)(settings) {
            Some(SettingValue::Whole(whole)) => whole as f64,
            Some(SettingValue::Number(number)) => number,
            Some(SettingValue::Names(names)) => return self.check_names(&names, architects),
            _ => return Ok(()),
        };
        match self.range {
            Some((least, most)) if !(least..=most).contains(&number) => {
                Err(self.refusal(&number.to_string()))
            }
            _ => Ok(()),
        }
    }

    fn check_names(&self, names: &[String], architects: &[&str]) -> Result<(), Error> {
        let Some(name) = names.iter().find(|name| !architects.contains(&name.as_str())) else {
            return Ok(());
        };
        let message = format!("`{}` names `{name}`, which is not an architect", self.name);
        let problem = Diagnostic::error(codes::BAD_SETTING, message);
        Err(suggest(problem, did_you_mean(name, architects.iter().copied())).into())
    }

    pub(crate) fn assign(
        &self,
        settings: &mut Settings,
        text: &str,
        architects: &[&str],
    ) -> Result<(), Error> {
        (self.write)(settings, text.trim()).ok_or_else(|| self.refusal(text))?;
        self.check(settings, architects)
    }
}

impl Settings {
    /// Every setting, group by group.
    pub fn describe() -> &'static [Setting] {
        TABLE
    }

    /// The value of a setting, in the form that [`set`](Self::set) takes, if it has been set.
    pub fn get(&self, name: &str) -> Option<String> {
        (Setting::find(name).ok()?.read)(self)
    }

    /// The value of a setting as a number, flag or word, if it has been set.
    ///
    /// ```
    /// use mapwright_cavern::{SettingValue, Settings};
    ///
    /// let settings = Settings::default().size(64);
    /// assert_eq!(settings.value("size"), Some(SettingValue::Whole(64)));
    /// assert_eq!(settings.value("biome"), None);
    /// ```
    pub fn value(&self, name: &str) -> Option<SettingValue> {
        (Setting::find(name).ok()?.value)(self)
    }

    /// The seed, if it has been set.
    pub fn get_seed(&self) -> Option<u64> {
        self.seed
    }

    pub(crate) fn check_ranges(&self, architects: &[&str]) -> Result<(), Error> {
        let faults = TABLE.iter().filter_map(|setting| setting.check(self, architects).err());
        faults.reduce(Error::merge).map_or(Ok(()), Err)
    }
}
