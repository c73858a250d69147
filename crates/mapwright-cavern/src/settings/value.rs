//! The values of settings, as the text of a flag.

use crate::level::catalog::Biome;
use crate::settings::Difficulty;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Whole,
    Real,
    Flag,
    Word(&'static str),
    Names,
}

pub(super) trait Value: Sized {
    const FORM: Form;
    fn from_text(text: &str) -> Option<Self>;
    fn to_text(&self) -> String;
}

macro_rules! value {
    ($($type:ty, $form:expr, $read:expr;)*) => {$(
        impl Value for $type {
            const FORM: Form = $form;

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
    u64, Form::Whole, standard;
    u32, Form::Whole, standard;
    f64, Form::Real, standard;
    bool, Form::Flag, standard;
    Biome, Form::Word("rock, ice or lava"), Biome::from_name;
    Difficulty, Form::Word("easy, normal or hard"), Difficulty::from_name;
}

/// Names of architects.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Names(pub Vec<String>);

impl Value for Names {
    const FORM: Form = Form::Names;

    fn from_text(text: &str) -> Option<Self> {
        let names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
        Some(Self(names.map(str::to_ascii_lowercase).collect()))
    }

    fn to_text(&self) -> String {
        self.0.join(",")
    }
}
