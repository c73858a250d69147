//! Fonts for the labels of an SVG map.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex};

use mapwright::border::Diagnostic;
use resvg::usvg::fontdb::{Database, Family, Query};
use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontdbResolver};

/// The family of text that names none. No font has this name, so such text gets the serif font.
pub(super) const UNNAMED: &str = "(default)";

/// The computer's fonts, loaded once a label needs one, and what was missed among them.
pub(super) struct Fonts {
    installed: LazyLock<(Arc<Database>, FontdbResolver)>,
    missing_families: Mutex<BTreeSet<String>>,
    missing_letters: Mutex<BTreeSet<char>>,
}

impl Fonts {
    pub(super) fn new() -> Self {
        let installed = || {
            let database = Arc::new(system_fonts());
            (database.clone(), FontdbResolver::new(move || database))
        };
        Self {
            installed: LazyLock::new(installed),
            missing_families: Mutex::default(),
            missing_letters: Mutex::default(),
        }
    }

    pub(super) fn warnings(self) -> Vec<Diagnostic> {
        let mut messages = Vec::new();
        let families = Vec::from_iter(self.missing_families.into_inner().unwrap_or_default());
        if LazyLock::get(&self.installed).is_some_and(|(database, _)| database.is_empty()) {
            messages.push("no fonts are installed, so the map's labels are missing".to_owned());
        } else if !families.is_empty() {
            let families = families.join(", ");
            messages.push(format!(
                "labels use another font in place of {families}, which is not installed"
            ));
        }
        let letters = self.missing_letters.into_inner().unwrap_or_default();
        let letters: String = letters.into_iter().take(20).collect();
        if !letters.is_empty() {
            messages
                .push(format!("no installed font has these characters of the labels: {letters}"));
        }
        let help = "install the font, or write an SVG, which keeps the labels as text";
        messages
            .into_iter()
            .map(|text| Diagnostic::warning("missing-font", text).with_help(help))
            .collect()
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let (database, resolver) = &*self.installed;
        let missing = font.families().iter().map_while(|family| match family {
            FontFamily::Named(name) if name != UNNAMED && !has(database, Family::Name(name)) => {
                Some(name.clone())
            }
            _ => None,
        });
        note(&self.missing_families, missing.take(1));
        resolver.select_font(font)
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let found = self.installed.1.select_fallback(letter, font, used);
        note(&self.missing_letters, found.is_none().then_some(letter));
        found
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.installed.1.load(key)
    }
}

fn note<T: Ord>(missing: &Mutex<BTreeSet<T>>, more: impl IntoIterator<Item = T>) {
    if let Ok(mut missing) = missing.lock() {
        missing.extend(more);
    }
}

fn has(database: &Database, family: Family) -> bool {
    database.query(&Query { families: &[family], ..Query::default() }).is_some()
}

/// Text whose font is not found is dropped, and the generic families stand for fonts that many
/// computers lack. So each of those is pointed at one that is there.
fn system_fonts() -> Database {
    type Setter = fn(&mut Database, String);
    let mut database = Database::new();
    database.load_system_fonts();
    let families = database.faces().filter_map(|face| Some(face.families.first()?.0.clone()));
    let mut names = Vec::from_iter(families.collect::<BTreeSet<_>>());
    names.sort_by_key(String::len);
    let generic: [(Family, &str, Setter); 3] = [
        (Family::Serif, "Serif", Database::set_serif_family),
        (Family::SansSerif, "Sans", Database::set_sans_serif_family),
        (Family::Monospace, "Mono", Database::set_monospace_family),
    ];
    for (family, hint, set) in generic {
        let stand_in = names.iter().find(|name| name.contains(hint)).or(names.first());
        if let Some(name) = stand_in.filter(|_| !has(&database, family)) {
            set(&mut database, name.clone());
        }
    }
    database
}
