//! What a run has changed, in words.

use mapwright::tmx::{Change, Changes};

use crate::shell::count;

pub(super) fn describe(changes: &Changes) -> String {
    if changes.is_empty() {
        return "nothing changed".to_owned();
    }
    let objects = |kind| changes.objects().filter(|&(_, _, change)| change == kind).count();
    let layers = changes.layers().filter(|&(_, change)| change == Change::Added).count();
    let tilesets = changes.tilesets().filter(|&(_, change)| change == Change::Added).count();
    let mut parts = Vec::new();
    for (number, noun, verb) in [
        (changes.cell_count(), "cell", "changed"),
        (objects(Change::Added) as u64, "object", "added"),
        (objects(Change::Removed) as u64, "object", "removed"),
        (layers as u64, "layer", "added"),
        (tilesets as u64, "tileset", "added"),
    ] {
        if number > 0 {
            parts.push(format!("{} {verb}", count(number, noun)));
        }
    }
    if parts.is_empty() { "properties changed".to_owned() } else { parts.join(", ") }
}
