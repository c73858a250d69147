//! How large an input may be.

use mapwright_source::__support::{ByteLimit, past_limit};
use mapwright_source::{Error, Source};

/// The largest inputs that are read. Anything past a limit fails with the code `limit`.
///
/// The defaults are far above any real level: the largest known is 80 tiles a side and 300 kB.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) max_file_bytes: u64,
    pub(crate) max_side: u32,
    pub(crate) max_lines: u32,
    pub(crate) max_play_steps: u64,
    pub(crate) max_settings_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_file_bytes: 16 << 20,
            max_side: 1024,
            max_lines: 500_000,
            max_play_steps: 50_000_000,
            max_settings_bytes: 64 << 10,
        }
    }
}

impl Limits {
    /// The size of a level file. The default is 16 MiB.
    #[must_use]
    pub fn max_file_bytes(mut self, bytes: u64) -> Self {
        self.max_file_bytes = bytes;
        self
    }

    /// The rows, and the columns, of a level. The default is 1,024.
    #[must_use]
    pub fn max_side(mut self, tiles: u32) -> Self {
        self.max_side = tiles;
        self
    }

    /// The lines of a level file. The default is 500,000.
    #[must_use]
    pub fn max_lines(mut self, lines: u32) -> Self {
        self.max_lines = lines;
        self
    }

    /// The tiles and script events that the checker's playthrough may visit, counting repeats.
    /// The default is 50 million; a usual level takes about 20,000.
    #[must_use]
    pub fn max_play_steps(mut self, steps: u64) -> Self {
        self.max_play_steps = steps;
        self
    }

    /// The size of a settings file. The default is 64 KiB.
    #[must_use]
    pub fn max_settings_bytes(mut self, bytes: u64) -> Self {
        self.max_settings_bytes = bytes;
        self
    }

    pub(crate) fn file_bytes(&self) -> ByteLimit {
        ByteLimit { bytes: self.max_file_bytes, setter: "Limits::max_file_bytes" }
    }

    pub(crate) fn settings_bytes(&self) -> ByteLimit {
        ByteLimit { bytes: self.max_settings_bytes, setter: "Limits::max_settings_bytes" }
    }

    /// Refuses a level's text if it is too long, in bytes or in lines.
    pub(crate) fn admit(&self, source: &Source) -> Result<(), Error> {
        self.file_bytes().check(source)?;
        let count = |end: u8| source.text().bytes().filter(|&byte| byte == end).count() as u64;
        if count(b'\n').max(count(b'\r')) > self.max_lines.into() {
            let message = format!("the file is longer than the limit of {} lines", self.max_lines);
            return Err(past_limit("Limits::max_lines", message).with_file(source.path()).into());
        }
        Ok(())
    }
}
