//! The forms of a `.map` command. Each writes nothing if there is nothing to say.

use std::fmt::{Formatter, Result};

use crate::text::quotable;

pub(super) fn write_flag(f: &mut Formatter<'_>, command: &str, is_set: bool) -> Result {
    if is_set { writeln!(f, "#{command}") } else { Ok(()) }
}

pub(super) fn write_number(f: &mut Formatter<'_>, command: &str, number: Option<u64>) -> Result {
    number.map_or(Ok(()), |number| writeln!(f, "#{command} {number}"))
}

pub(super) fn write_names(f: &mut Formatter<'_>, command: &str, names: &[String]) -> Result {
    for name in names {
        writeln!(f, "#{command} \"{}\"", quotable(name))?;
    }
    Ok(())
}
