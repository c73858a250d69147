//! Saving files whole or not at all.
//!
//! Read through a [`Disk`], and save through the same one:
//!
//! ```
//! use mapwright::save::{Disk, Replace};
//! use mapwright::source::Source;
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("towns.txt");
//! # std::fs::write(&path, "Ashby")?;
//!
//! let disk = Disk::new();
//! let towns = Source::read(&disk, &path, 1 << 20)?;
//! disk.allow_replacing(&path);
//! disk.save(&path, towns.text().to_uppercase().as_bytes(), Replace::Yes)?;
//! # assert_eq!(std::fs::read(&path)?, b"ASHBY");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - A file is written beside its destination and then renamed, so a full disk or a killed process
//!   leaves the old file whole. A [`Batch`] does that for any number of files.
//! - Links are followed. A file keeps its permissions and, where the system lets us, its owner. One
//!   whose content would not change is left alone, and a read-only one is refused.
//! - Nothing is written if someone else has saved an input since it was read. Of two processes that
//!   edit one file at once, the second is refused.
//! - A file that was read is not replaced, unless it is [being edited](Disk::allow_replacing).
//! - A [pipe or device](is_stream) is written to, and not replaced.

mod batch;
mod destination;
mod disk;
mod failure;
mod inputs;
mod lock;
mod scratch;
mod stage;
mod swap;

pub use batch::Batch;
pub use destination::is_stream;
pub use disk::Disk;
pub use stage::Replace;
