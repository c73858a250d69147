//! Dominions maps and their planes: read, apply a theme, write and read again.

#![no_main]

use std::sync::LazyLock;

use mapwright_fuzz::{accepted, files, show};
use mapwright_ran::{Limits, Map, MemoryFiles, Options, Theme};

static THEME: LazyLock<Theme> = LazyLock::new(|| Theme::built_in("giants").unwrap());

fn run(input: &[u8]) -> Option<()> {
    let limits = Limits::default().max_provinces(300).max_diagnostics(20);
    let folder = files(input, "isles.map");
    let map = accepted(Map::load(&folder, "isles.map", &limits))?;
    show(map.warnings());

    let choice = input.len();
    let options = Options::default()
        .include_starts(choice & 1 != 0)
        .include_scripted(choice & 2 != 0)
        .spare_rings(if choice & 4 != 0 { 2 } else { 0 });
    let themed = accepted(THEME.apply(&map, &options))?;
    show(themed.warnings());
    show([themed.summary()]);
    show(accepted(THEME.explain(&map, 1, &options)));

    let written = accepted(themed.to_files())?;
    show(accepted(themed.check_destination(&folder, &written)).unwrap_or_default());
    let store =
        written.iter().fold(MemoryFiles::new(), |all, file| all.with(file.path(), file.bytes()));
    let again = Map::load(&store, written[0].path(), &limits).expect("a written map can be read");
    assert_eq!(again.province_count(), map.province_count());
    Some(())
}

mapwright_fuzz::target!(run);
