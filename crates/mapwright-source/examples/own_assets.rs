//! Serves files from a game's own asset table, and shows what a failed load still needs.

use std::io::{self, Write};
use std::path::Path;

use mapwright_source::{Files, Source};

struct Assets(&'static [(&'static str, &'static str)]);

impl Files for Assets {
    fn read(&self, path: &Path, _max_bytes: u64) -> io::Result<Vec<u8>> {
        let found = self.0.iter().find(|(name, _)| Path::new(name) == path);
        found.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }
}

fn main() -> io::Result<()> {
    let assets = Assets(&[("maps/rules.txt", "walls.tmx\n")]);
    for path in ["maps/rules.txt", "maps/walls.tmx"] {
        match Source::read(&assets, path, 1 << 20) {
            Ok(source) => writeln!(io::stdout(), "{path} holds {:?}", source.text())?,
            Err(error) => writeln!(io::stdout(), "still needed: {:?}", error.missing_files())?,
        }
    }
    Ok(())
}
