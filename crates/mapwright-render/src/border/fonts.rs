//! Fonts for the labels of an SVG map.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};

use mapwright_source::Diagnostic;
use resvg::usvg::fontdb::{Database, Family, Query, Source};
use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontdbResolver};

use super::options::ReadOptions;
use crate::codes;

/// The family of text that names none. No font has this name, so such text gets the serif font.
pub(super) const UNNAMED: &str = "(default)";

/// The fonts on offer, and what was missed among them.
pub(super) struct Fonts<'a> {
    options: &'a ReadOptions,
    /// Filled once a label needs a font, since looking through the computer's takes a while.
    loaded: OnceLock<Loaded>,
    missing_families: Mutex<BTreeSet<String>>,
    missing_letters: Mutex<BTreeSet<char>>,
}

struct Loaded {
    database: Arc<Database>,
    resolver: FontdbResolver,
}

impl<'a> Fonts<'a> {
    pub(super) fn new(options: &'a ReadOptions) -> Self {
        Self {
            options,
            loaded: OnceLock::new(),
            missing_families: Mutex::default(),
            missing_letters: Mutex::default(),
        }
    }

    fn loaded(&self) -> &Loaded {
        self.loaded.get_or_init(|| {
            let database = Arc::new(database(self.options));
            Loaded { database: database.clone(), resolver: FontdbResolver::new(move || database) }
        })
    }

    /// For a border's own text, which suits any font.
    pub(super) fn lettering_warnings(self) -> Vec<Diagnostic> {
        if self.loaded.get().is_some_and(|loaded| loaded.database.is_empty()) {
            let message = "there are no fonts, so the border's title and labels are missing";
            let cure = if self.options.uses_system_fonts {
                "install a serif font"
            } else {
                "pass fonts to `Options::fonts`"
            };
            let help = format!("{cure}, or write an SVG, which keeps them as text");
            return vec![Diagnostic::warning(codes::MISSING_FONT, message).with_help(help)];
        }
        Self { missing_families: Mutex::default(), ..self }.warnings()
    }

    pub(super) fn warnings(self) -> Vec<Diagnostic> {
        const MOST_LETTERS: usize = 20;
        let (installed, cure) = if self.options.uses_system_fonts {
            ("installed", "install the font")
        } else {
            ("supplied", "pass the font to `ReadOptions::font`")
        };
        let mut messages = Vec::new();
        let families = Vec::from_iter(self.missing_families.into_inner().unwrap_or_default());
        if self.loaded.get().is_some_and(|loaded| loaded.database.is_empty()) {
            messages.push(format!("no fonts are {installed}, so the map's labels are missing"));
        } else if !families.is_empty() {
            let families = families.join(", ");
            messages.push(format!(
                "labels use another font in place of {families}, which is not {installed}"
            ));
        }
        let letters = self.missing_letters.into_inner().unwrap_or_default();
        let letters: String = letters.into_iter().take(MOST_LETTERS).collect();
        if !letters.is_empty() {
            messages
                .push(format!("no {installed} font has these characters of the labels: {letters}"));
        }
        let help = format!("{cure}, or write an SVG, which keeps the labels as text");
        let warning = |message| Diagnostic::warning(codes::MISSING_FONT, message).with_help(&help);
        messages.into_iter().map(warning).collect()
    }
}

impl FontResolver for Fonts<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let loaded = self.loaded();
        if let Some(FontFamily::Named(wanted)) = font.families().first()
            && wanted != UNNAMED
            && !has(&loaded.database, Family::Name(wanted))
            && let Ok(mut missing) = self.missing_families.lock()
        {
            missing.insert(wanted.clone());
        }
        loaded.resolver.select_font(font)
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let found = self.loaded().resolver.select_fallback(letter, font, used);
        if found.is_none()
            && let Ok(mut missing) = self.missing_letters.lock()
        {
            missing.insert(letter);
        }
        found
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.loaded().resolver.load(key)
    }
}

fn has(database: &Database, family: Family) -> bool {
    database.query(&Query { families: &[family], ..Query::default() }).is_some()
}

fn database(options: &ReadOptions) -> Database {
    let mut database = Database::new();
    for file in &options.fonts {
        database.load_font_source(Source::Binary(file.clone()));
    }
    #[cfg(feature = "system-fonts")]
    if options.uses_system_fonts {
        database.load_system_fonts();
    }
    fill_generic_families(&mut database);
    database
}

/// Text whose font is not found is dropped, and the generic families stand for fonts that many
/// computers lack. So each of those is pointed at one that is there.
fn fill_generic_families(database: &mut Database) {
    type Setter = fn(&mut Database, String);
    let families = database.faces().filter_map(|face| Some(face.families.first()?.0.clone()));
    let mut names = Vec::from_iter(families.collect::<BTreeSet<_>>());
    // The shortest name is the plain member of its family: "Noto Sans", not "Noto Sans Thai".
    names.sort_by_key(String::len);
    let generic: [(Family, &str, Setter); 3] = [
        (Family::Serif, "Serif", Database::set_serif_family),
        (Family::SansSerif, "Sans", Database::set_sans_serif_family),
        (Family::Monospace, "Mono", Database::set_monospace_family),
    ];
    for (family, hint, set) in generic {
        if !has(database, family)
            && let Some(name) = names.iter().find(|name| name.contains(hint)).or(names.first())
        {
            set(database, name.clone());
        }
    }
}
