//! Small helpers for showing values.

use std::fmt;
use std::path::Path;

/// Makes `{:?}`, and so a failed assertion, show values as they are written.
macro_rules! debug_as_display {
    ($($shown:ty),*) => {$(
        impl std::fmt::Debug for $shown {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    )*};
}

pub(crate) use debug_as_display;

pub(crate) fn write_joined(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item = impl fmt::Display>,
    separator: &str,
) -> fmt::Result {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            f.write_str(separator)?;
        }
        write!(f, "{item}")?;
    }
    Ok(())
}

/// `file:line`, or `line 7` for text that has no file.
pub(crate) fn name_line(file: &Path, line: usize) -> String {
    if file.as_os_str().is_empty() {
        format!("line {line}")
    } else {
        format!("{}:{line}", file.display())
    }
}
