//! The values of settings, as the text of a flag.

use crate::level::catalog::Biome;
use crate::settings::Difficulty;

/// The sort of value that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettingKind {
    /// A whole number.
    Whole,
    /// Any number.
    Number,
    /// True or false.
    Flag,
    /// One of these words.
    Word(&'static [&'static str]),
    /// Names of architects.
    Names,
}

/// The value of a setting, from [`Settings::value`](crate::Settings::value).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SettingValue {
    /// A whole number.
    Whole(u64),
    /// Any number.
    Number(f64),
    /// True or false.
    Flag(bool),
    /// One of the setting's words.
    Word(&'static str),
    /// Names of architects.
    Names(Vec<String>),
}

pub(super) trait Value: Sized {
    fn typed(&self) -> SettingValue;
    const FORM: SettingKind;
    fn from_text(text: &str) -> Option<Self>;
    fn to_text(&self) -> String;
}

macro_rules! value {
    ($($type:ty, $form:expr, $read:expr, $typed:expr;)*) => {$(
        impl Value for $type {
            const FORM: SettingKind = $form;

            fn typed(&self) -> SettingValue {
                $typed(*self)
            }

            fn from_text(text: &str) -> Option<Self> {
                $read(text.to_ascii_lowercase().as_str())
            }

            fn to_text(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

fn standard<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

value! {
    u64, SettingKind::Whole, standard, SettingValue::Whole;
    u32, SettingKind::Whole, standard, |whole: u32| SettingValue::Whole(whole.into());
    f64, SettingKind::Number, standard, SettingValue::Number;
    bool, SettingKind::Flag, standard, SettingValue::Flag;
    Biome, SettingKind::Word(&["rock", "ice", "lava"]), Biome::from_name,
        |biome: Biome| SettingValue::Word(biome.name());
    Difficulty, SettingKind::Word(&Difficulty::NAMES), Difficulty::from_name,
        |difficulty: Difficulty| SettingValue::Word(Difficulty::NAMES[difficulty as usize]);
}

/// Names of architects.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Names(pub Vec<String>);

impl Value for Names {
    const FORM: SettingKind = SettingKind::Names;

    fn typed(&self) -> SettingValue {
        SettingValue::Names(self.0.clone())
    }

    fn from_text(text: &str) -> Option<Self> {
        let names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
        Some(Self(names.map(str::to_ascii_lowercase).collect()))
    }

    fn to_text(&self) -> String {
        self.0.join(",")
    }
}
