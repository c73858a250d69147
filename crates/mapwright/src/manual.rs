//! Runs the Rust snippets of the manual as tests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    automapping: "docs/automapping.md",
    borders: "docs/borders.md",
    cavern_levels: "docs/cavern-levels.md",
    cavern_phases: "docs/cavern-phases.md",
    caverns: "docs/caverns.md",
    grammar: "docs/grammar.md",
    in_a_game: "docs/in-a-game.md",
    limits: "docs/limits.md",
    metarules: "docs/metarules.md",
    pictures: "docs/pictures.md",
    ran: "docs/ran.md",
    rul2: "docs/rul2.md",
    tmx: "docs/tmx.md",
}
