//! What `-o` says of the picture to write.

use std::path::Path;

use super::outcome::{Failure, Outcome};

/// The kind of a picture's file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Svg,
}

impl Format {
    /// The format that `output` ends in, which must be one of `offered`. A name without an extension,
    /// such as `-`, gets the first of them.
    pub(crate) fn of(output: &Path, offered: &[Self]) -> Outcome<Self> {
        let fits = |format: &Self| {
            output.extension().is_none_or(|end| end.eq_ignore_ascii_case(format.extension()))
        };
        offered.iter().copied().find(fits).ok_or_else(|| {
            let ends: Vec<_> = offered.iter().map(|format| format.extension()).collect();
            Failure::Usage(format!("-o must name a .{} file", ends.join(" or .")))
        })
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
        }
    }
}
