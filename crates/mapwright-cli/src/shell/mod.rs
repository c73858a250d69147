//! What every command shares: files, messages, limits, pictures, seeds and threads.

mod advice;
mod disk;
mod format;
mod interrupt;
pub(crate) mod limits;
mod messages;
mod outcome;
mod picture;
mod run;
mod suggested;
mod text;
pub(crate) mod wildcards;

pub(crate) use advice::help;
pub(crate) use disk::{Disk, is_stream};
pub(crate) use format::Format;
pub(crate) use mapwright::save::Replace;
pub(crate) use messages::{note, print, print_data, print_line, progress, report};
pub(crate) use outcome::{Failure, Outcome};
pub(crate) use picture::{advise_on_size, svg_to_png};
pub(crate) use run::{Globals, exit_code, seed_or_pick};
pub(crate) use suggested::Suggested;
pub(crate) use text::{column, count};
