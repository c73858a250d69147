//! The generator's settings: from Rust, from flags or from TOML.

mod file;
mod table;
mod value;

use std::fmt;

use mapwright_source::{Diagnostic, Error};

use crate::architects;
use crate::suggest::suggest;
pub(crate) use file::RECORD_HEADING;
pub use table::Settings;
use table::TABLE;
use value::Form;
pub(crate) use value::Names;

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
    fn from_name(name: &str) -> Option<Self> {
        [Self::Easy, Self::Normal, Self::Hard].into_iter().find(|it| it.to_string() == name)
    }
}

/// `easy`, `normal` or `hard`.
impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "normal", "hard"][*self as usize])
    }
}

/// The description of one setting, for building flags, forms and manuals.
#[derive(Debug)]
pub struct Setting {
    name: &'static str,
    group: &'static str,
    help: &'static str,
    default: &'static str,
    form: Form,
    range: Option<(f64, f64)>,
    read: fn(&Settings) -> Option<String>,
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

    /// What it takes, in words.
    pub fn expects(&self) -> String {
        let kind = match self.form {
            Form::Whole => "a whole number",
            Form::Real => "a number",
            Form::Flag => "true or false",
            Form::Word(choices) => choices,
            Form::Names => "names of architects",
        };
        match self.range {
            Some((least, most)) => format!("{kind} from {least} to {most}"),
            None => kind.into(),
        }
    }

    fn find(name: &str) -> Result<&'static Self, Error> {
        let key = name.to_ascii_lowercase().replace('-', "_");
        TABLE.iter().find(|setting| setting.name == key).ok_or_else(|| {
            let problem =
                Diagnostic::error("unknown-setting", format!("there is no setting `{name}`"));
            suggest(problem, &key, TABLE.iter().map(|setting| setting.name)).into()
        })
    }

    fn refusal(&self, text: &str) -> Error {
        let shown = &text[..text.floor_char_boundary(60)];
        Error::new(
            "bad-setting",
            format!("`{}` takes {}, not `{shown}`", self.name, self.expects()),
        )
    }

    fn check(&self, settings: &Settings) -> Result<(), Error> {
        let Some(text) = (self.read)(settings) else { return Ok(()) };
        if let Some((least, most)) = self.range
            && !text.parse().is_ok_and(|number: f64| (least..=most).contains(&number))
        {
            return Err(self.refusal(&text));
        }
        let mut names = text.split(',').filter(|_| self.form == Form::Names && !text.is_empty());
        match names.find(|name| architects::named(name).is_none()) {
            Some(name) => {
                let message = format!("`{}` names `{name}`, which is not an architect", self.name);
                let known = architects::all().map(|architect| architect.about().name);
                Err(suggest(Diagnostic::error("bad-setting", message), name, known).into())
            }
            None => Ok(()),
        }
    }

    fn assign(&self, settings: &mut Settings, text: &str) -> Result<(), Error> {
        (self.write)(settings, text.trim()).ok_or_else(|| self.refusal(text))?;
        self.check(settings)
    }
}

impl Settings {
    /// Every setting, group by group.
    pub fn describe() -> &'static [Setting] {
        TABLE
    }

    /// Sets one setting by name, from text such as a flag's: `64`, `true`, `ice` or
    /// `trove,strays`. A hyphen in the name counts as an underscore.
    pub fn set(mut self, name: &str, value: &str) -> Result<Self, Error> {
        Setting::find(name)?.assign(&mut self, value)?;
        Ok(self)
    }

    /// The value of a setting, in the form that [`set`](Self::set) takes, if it has been set.
    pub fn get(&self, name: &str) -> Option<String> {
        (Setting::find(name).ok()?.read)(self)
    }

    /// Checks each range, and that the settings do not contradict each other. The error names the
    /// setting, with the code `bad-setting` or `impossible-settings`.
    pub fn validate(&self) -> Result<(), Error> {
        self.check_ranges()?;
        crate::generate::Context::resolve(self).map(drop)
    }

    pub(crate) fn check_ranges(&self) -> Result<(), Error> {
        let faults = TABLE.iter().filter_map(|setting| setting.check(self).err());
        faults.reduce(Error::merge).map_or(Ok(()), Err)
    }
}
