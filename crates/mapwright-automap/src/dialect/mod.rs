//! From rule maps to compiled rules, as each editor reads them.
//!
//! This is the only module that knows the dialects apart. It hands on compiled rules with their
//! `Policy`, and the [`Conventions`] for all that lies outside a rule map.

pub(crate) mod conventions;
pub(crate) mod extensions;
mod intent;
pub(crate) mod names;
mod patterns;
pub(crate) mod reader;
pub(crate) mod signs;
mod tiled;
pub(crate) mod tiles;
mod tilezed;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use mapwright_source::{Diagnostic, Error};

use crate::codes;
use crate::compiled::stage::CompiledStage;
use conventions::Conventions;
use reader::RuleMapReader;

/// The name that only TileZed gives to a manifest.
pub(crate) const TILEZED_MANIFEST: &str = "automapping-rules.txt";

/// Whose reading of rule maps to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Tiled 1.12, which also reads the rule maps of older versions.
    Tiled,
    /// TileZed, the map editor for Project Zomboid.
    TileZed,
}

/// A dialect, and why it was taken.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub dialect: Dialect,
    /// A clause to follow "because".
    pub reason: &'static str,
}

impl Verdict {
    pub(crate) const BUILT_IN_RUST: Self =
        Self { dialect: Dialect::Tiled, reason: "the rules were built in Rust" };

    pub(crate) fn asked_for(dialect: Dialect) -> Self {
        Self { dialect, reason: "it was asked for" }
    }

    /// The verdict that the name of a manifest gives, if any.
    pub(crate) fn by_name(manifest: &Path) -> Option<Self> {
        let is_tilezed = manifest.file_name()?.eq_ignore_ascii_case(TILEZED_MANIFEST);
        let reason = "the manifest is named automapping-rules.txt";
        is_tilezed.then_some(Self { dialect: Dialect::TileZed, reason })
    }
}

impl Dialect {
    pub(crate) fn conventions(self) -> &'static Conventions {
        match self {
            Self::Tiled => &conventions::TILED,
            Self::TileZed => &conventions::TILEZED,
        }
    }

    /// The rules of a rule map, of which an invalid one has none, and all that is wrong with it.
    pub(crate) fn compile(self, mut reader: RuleMapReader) -> (CompiledStage, Vec<Diagnostic>) {
        let assembler = match self {
            Self::Tiled => tiled::read(&mut reader),
            Self::TileZed => tilezed::read(&mut reader),
        };
        let mut stage = assembler.unwrap_or_default().finish(Some(reader.map));
        if !intent::check_tilesets(&mut reader, &stage) {
            stage = CompiledStage::default();
        }
        intent::check(&mut reader, &stage);
        (stage, reader.diagnostics)
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tiled => "Tiled",
            Self::TileZed => "TileZed",
        })
    }
}

impl FromStr for Dialect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = |dialect: &Self| dialect.to_string().eq_ignore_ascii_case(name);
        let unknown =
            || Error::new(codes::UNKNOWN_DIALECT, format!("{name:?} is not tiled or tilezed"));
        [Self::Tiled, Self::TileZed].into_iter().find(named).ok_or_else(unknown)
    }
}
