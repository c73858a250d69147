//! Lists of what users rely on. A list only ever grows.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

pub(crate) const HOW_TO_BLESS: &str =
    "run `MAPWRIGHT_BLESS=1 cargo test -p mapwright-cli --test guard`";

/// Whether lists and generated pages are to be brought up to date, in place of being checked.
pub(crate) fn is_blessing() -> bool {
    std::env::var_os("MAPWRIGHT_BLESS").is_some()
}

/// Fails if a line of the file `list` is not in `today`, or the other way round. Blessing adds
/// what is new, and never forgives what is gone.
pub(crate) fn hold(list: &str, today: &BTreeSet<String>) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/guard").join(list);
    let promised: BTreeSet<String> =
        fs::read_to_string(&path).unwrap().lines().map(Into::into).collect();

    let gone: Vec<_> = promised.difference(today).collect();
    assert!(gone.is_empty(), "promised in {list}, but gone: {gone:#?}");

    if is_blessing() {
        fs::write(path, today.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
    } else {
        let new: Vec<_> = today.difference(&promised).collect();
        assert!(new.is_empty(), "not yet in {list}; to promise them, {HOW_TO_BLESS}: {new:#?}");
    }
}
