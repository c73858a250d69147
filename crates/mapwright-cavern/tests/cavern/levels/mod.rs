//! Reading, editing, writing and checking levels.

mod checking;
mod editing;
mod hostile;
mod reading;

use mapwright_cavern::Level;

const SMALL: &str = include_str!("../../../samples/small.dat");

/// The sample with the first `old` of each pair replaced.
fn altered(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(SMALL.to_owned(), |text, (old, new)| {
        let (old, new) = (old.replace('\n', "\r\n"), new.replace('\n', "\r\n"));
        assert!(text.contains(&old), "{old}");
        text.replacen(&old, &new, 1)
    })
}

fn small() -> Level {
    Level::parse(SMALL).unwrap()
}

/// The codes of a level's errors and warnings.
fn codes(level: &Level) -> Vec<&'static str> {
    level.check().findings().iter().map(|finding| finding.code()).collect()
}
