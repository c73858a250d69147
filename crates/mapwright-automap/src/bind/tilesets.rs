//! Which tileset of the target each tileset of a rule map is.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use mapwright_source::normalize_path;
use mapwright_tmx::{Image, Map, Tileset, TilesetId};
use rustc_hash::FxHashMap;

use crate::Dialect;
use crate::dialect::{TileFacts, TilesetView};
use crate::rule_set::Shared;

pub(crate) struct Member<'a> {
    pub tileset: &'a Tileset,
    /// Its handle in the target, or the one that it will get. `None` if there is no room.
    pub id: Option<TilesetId>,
    /// A rule map brought it, and the target lacks it.
    pub is_new: bool,
    facts: Option<TileFacts>,
}

/// The target's tilesets, and then those that rule maps have brought.
pub(crate) struct Pool<'a> {
    shared: &'a Shared,
    target: Option<&'a Map>,
    pub members: Vec<Member<'a>>,
    /// Members that might be the same as a tileset with this key.
    by_key: FxHashMap<OsString, Vec<usize>>,
    next_id: usize,
    working_folder: PathBuf,
}

impl<'a> Pool<'a> {
    pub(crate) fn new(shared: &'a Shared, target: Option<&'a Map>) -> Self {
        let working_folder = std::path::absolute(".").unwrap_or_default();
        let mut pool = Self {
            shared,
            target,
            members: Vec::new(),
            by_key: FxHashMap::default(),
            next_id: 0,
            working_folder,
        };
        for (id, tileset) in target.into_iter().flat_map(Map::tilesets) {
            pool.add(tileset, Some(id), false);
        }
        pool
    }

    fn whole(&self, path: &Path) -> PathBuf {
        normalize_path(&self.working_folder.join(path))
    }

    fn file_key(&self, tileset: &Tileset) -> Option<OsString> {
        tileset
            .path()
            .filter(|_| self.shared.dialect == Dialect::Tiled)
            .map(|path| self.whole(path).into())
    }

    fn content_key(&self, tileset: &Tileset) -> OsString {
        match self.shared.dialect {
            Dialect::Tiled => tileset
                .image()
                .and_then(Image::path)
                .map(|path| self.whole(path).into())
                .unwrap_or_default(),
            Dialect::TileZed => tileset.name().into(),
        }
    }

    fn add(&mut self, tileset: &'a Tileset, id: Option<TilesetId>, is_new: bool) -> usize {
        for key in self.file_key(tileset).into_iter().chain([self.content_key(tileset)]) {
            self.by_key.entry(key).or_default().push(self.members.len());
        }
        self.members.push(Member { tileset, id, is_new, facts: None });
        self.members.len() - 1
    }

    /// Whether two tilesets with the same content key are the same.
    fn alike(&self, a: &Tileset, b: &Tileset) -> bool {
        let cut = |one: &Tileset| (one.tile_size(), one.spacing(), one.margin());
        let pictures = |one: &Tileset| -> Vec<_> {
            let own = one.described_tiles().filter(|_| one.image().is_none());
            own.map(|id| {
                (
                    id,
                    one.tile_image(id)
                        .and_then(|(image, _)| image.path())
                        .map(|path| self.whole(path)),
                )
            })
            .collect()
        };
        let drawn = |one: &Tileset| (one.tile_count(), one.tile_offset(), pictures(one));
        cut(a) == cut(b) && (self.shared.dialect == Dialect::TileZed || drawn(a) == drawn(b))
    }

    /// The member that `tileset` is, which is new if there was none.
    fn resolve(&mut self, tileset: &'a Tileset) -> usize {
        let candidates = |key| self.by_key.get(&key).into_iter().flatten().copied();
        let found = match self.file_key(tileset) {
            Some(file) => {
                candidates(file).find(|&member| self.members[member].tileset.path().is_some())
            }
            None => candidates(self.content_key(tileset))
                .find(|&member| self.alike(self.members[member].tileset, tileset)),
        };
        found.unwrap_or_else(|| {
            let is_free = |&id: &TilesetId| self.target.is_none_or(|map| map.tileset(id).is_none());
            let id = (self.next_id..).map_while(TilesetId::new).find(is_free);
            self.next_id = id.map_or(TilesetId::MAX_COUNT, |id| id.index() + 1);
            self.add(tileset, id, true)
        })
    }

    /// The member for each tileset handle of `rule_map`.
    pub(crate) fn adopt(&mut self, rule_map: &'a Map) -> Vec<Option<usize>> {
        let mut members = Vec::new();
        for (id, tileset) in rule_map.tilesets() {
            members.resize(members.len().max(id.index() + 1), None);
            members[id.index()] = Some(self.resolve(tileset));
        }
        members
    }

    /// How the tilesets of a rule map read, given the members that they are. `before` has the
    /// views of its own tilesets, if they are known.
    pub(crate) fn views(
        &mut self,
        rule_map: &Map,
        members: &[Option<usize>],
        before: &[Option<TilesetView>],
    ) -> Vec<Option<TilesetView>> {
        let (mut aliases, mut views) = (FxHashMap::default(), vec![None; members.len()]);
        for (id, own) in rule_map.tilesets() {
            let Some(number) = members[id.index()] else { continue };
            let member = &mut self.members[number];
            let is_same = own.path().is_some() || std::ptr::eq(own, member.tileset);
            let facts = match before.get(id.index()).and_then(Option::as_ref) {
                _ if self.shared.dialect == Dialect::TileZed => TileFacts::default(),
                Some(view) if is_same => view.facts.clone(),
                _ => member
                    .facts
                    .get_or_insert_with(|| TileFacts::of(member.tileset, &self.shared.classes))
                    .clone(),
            };
            views[id.index()] =
                Some(TilesetView { alias: *aliases.entry(number).or_insert(id), facts });
        }
        views
    }

    /// How the tilesets of a rule map read when no other map is involved.
    pub(crate) fn views_alone(mut self, rule_map: &'a Map) -> Vec<Option<TilesetView>> {
        let members = self.adopt(rule_map);
        self.views(rule_map, &members, &[])
    }
}
