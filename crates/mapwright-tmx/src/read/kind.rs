//! Telling what a file holds without reading all that it refers to.

use mapwright_source::Source;
use quick_xml::events::Event;

use crate::format::Format;
use crate::json::read::kind_of;
use crate::json::scan::Tape;
use crate::limits::Limits;
use crate::tree::check_size;

/// The kinds of file that Tiled writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// A [`Map`](crate::Map).
    Map,
    /// A [`Tileset`](crate::Tileset).
    Tileset,
    /// A [`Template`](crate::Template).
    Template,
    /// A [`World`](crate::World).
    World,
}

impl FileKind {
    /// What a text holds, by its root element or by the keys that Tiled goes by. `None` for any
    /// other file, and for JSON that is damaged.
    ///
    /// ```
    /// use mapwright_tmx::FileKind;
    ///
    /// assert_eq!(FileKind::of(&r#"{"type": "map"}"#.into()), Some(FileKind::Map));
    /// assert_eq!(FileKind::of(&r#"{"name": "my game"}"#.into()), None);
    /// ```
    pub fn of(source: &Source) -> Option<Self> {
        if Format::of_text(source.text()) == Format::Json {
            check_size(source).ok()?;
            let tape = Tape::shallow(source.text(), &Limits::default().max_elements(usize::MAX))?;
            return Self::named(kind_of(tape.root())?);
        }
        let mut reader = quick_xml::Reader::from_str(source.text());
        loop {
            match reader.read_event().ok()? {
                Event::Start(tag) | Event::Empty(tag) => {
                    return Self::named(tag.name().0).filter(|&kind| kind != Self::World);
                }
                Event::Eof => return None,
                _ => {}
            }
        }
    }

    fn named(root: &str) -> Option<Self> {
        match root {
            "map" => Some(Self::Map),
            "tileset" => Some(Self::Tileset),
            "template" => Some(Self::Template),
            "world" => Some(Self::World),
            _ => None,
        }
    }
}
