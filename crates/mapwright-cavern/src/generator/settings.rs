//! The methods of [`Settings`] that have to know the architects.

use std::path::Path;

use mapwright_source::{DiskFiles, Error, Files, Source};

use crate::architect::Roster;
use crate::generator::Generator;
use crate::level::Level;
use crate::limits::Limits;
use crate::settings::Setting;
use crate::settings::table::Settings;

impl Settings {
    /// Reads settings from TOML. A key may stand in the table of its group, or before any table.
    ///
    /// # Errors
    ///
    /// `syntax` for text that is not TOML, and `unknown-setting` or `bad-setting` for each faulty
    /// key or value, at its line.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// Reads settings from TOML, within `limits`.
    ///
    /// # Errors
    ///
    /// As [`parse`](Self::parse), and `limit` for too long a text.
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        Self::read(source.into(), limits, &Roster::built_in().names())
    }

    /// Reads a TOML file from the disk.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a TOML file from `files`, within `limits`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, and as [`parse_with`](Self::parse_with).
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        Self::parse_with(limits.settings_bytes().read(files, path.as_ref())?, limits)
    }

    /// The seed and settings that a generated level's comments record. Within a release they give
    /// the same level again.
    ///
    /// # Errors
    ///
    /// `no-settings` if the comments hold none, `missing-architect` if the level was made with
    /// architects from outside this crate, and otherwise as [`parse`](Self::parse).
    pub fn recorded_in(level: &Level) -> Result<Self, Error> {
        Self::read_record(level, &Roster::built_in().names())
    }

    /// Sets one setting by name, from text such as a flag's: `64`, `true`, `ice` or
    /// `trove,strays`. A hyphen in the name counts as an underscore.
    ///
    /// # Errors
    ///
    /// `unknown-setting` for the name, or `bad-setting` for the value.
    pub fn set(mut self, name: &str, value: &str) -> Result<Self, Error> {
        Setting::find(name)?.assign(&mut self, value, &Roster::built_in().names())?;
        Ok(self)
    }

    /// Checks each range, and that the settings do not contradict each other.
    ///
    /// # Errors
    ///
    /// `bad-setting` or `impossible-settings`, naming the setting.
    pub fn validate(&self) -> Result<(), Error> {
        Generator::new().draft(self, None).map(drop)
    }
}
