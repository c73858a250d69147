//! Which tileset of the map each tileset of a rule map is.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use mapwright_source::__support::normalize_path;
use mapwright_source::Diagnostic;
use mapwright_tmx::{Image, Map, Tileset, TilesetId};
use rustc_hash::FxHashMap;

use crate::compiled::stage::CompiledStage;
use crate::dialect::Dialect;
use crate::dialect::conventions::{Conventions, TilesetIdentity};
use crate::dialect::reader::RuleMapReader;
use crate::dialect::tiles::{ClassMatchTypes, TileFacts, TilesetView};
use crate::engine::{free_tileset_ids, image_identity, tileset_identity};

/// All that the meaning of a rule map depends on, besides its own files.
#[derive(Clone, Debug)]
pub(crate) struct Environment {
    pub dialect: Dialect,
    pub classes: ClassMatchTypes,
    /// Where relative paths start.
    pub working_folder: PathBuf,
    pub max_rule_cells: u64,
}

impl Environment {
    pub(crate) fn conventions(&self) -> &'static Conventions {
        self.dialect.conventions()
    }

    pub(crate) fn compile(
        &self,
        map: &Map,
        views: &[Option<TilesetView>],
    ) -> (CompiledStage, Vec<Diagnostic>) {
        self.dialect.compile(RuleMapReader::new(
            map,
            self.conventions(),
            views,
            self.max_rule_cells,
        ))
    }
}

pub(crate) struct Member<'a> {
    pub tileset: &'a Tileset,
    /// Its handle in the map, or the one that it will get. `None` if there is no room.
    pub id: Option<TilesetId>,
    /// A rule map brought it, and the map lacks it.
    pub is_new: bool,
    facts: Option<TileFacts>,
}

/// The map's tilesets, and then those that rule maps have brought.
pub(crate) struct TilesetPool<'a> {
    environment: &'a Environment,
    pub members: Vec<Member<'a>>,
    /// Members that might be the same as a tileset with this key.
    by_key: FxHashMap<OsString, Vec<usize>>,
    free_ids: Box<dyn Iterator<Item = TilesetId> + 'a>,
}

impl<'a> TilesetPool<'a> {
    pub(crate) fn new(environment: &'a Environment, map: Option<&'a Map>) -> Self {
        let free_ids: Box<dyn Iterator<Item = _>> = match map {
            Some(map) => Box::new(free_tileset_ids(map)),
            None => Box::new((0..).map_while(TilesetId::new)),
        };
        let mut pool =
            Self { environment, members: Vec::new(), by_key: FxHashMap::default(), free_ids };
        for (id, tileset) in map.into_iter().flat_map(Map::tilesets) {
            pool.add(tileset, Some(id), false);
        }
        pool
    }

    fn goes_by_name(&self) -> bool {
        self.environment.conventions().tileset_identity == TilesetIdentity::Name
    }

    /// The identity of a file that was only named in code is relative.
    fn whole(&self, path: &Path) -> OsString {
        normalize_path(&self.environment.working_folder.join(path)).into()
    }

    fn image_key(&self, image: &Image) -> Option<OsString> {
        Some(self.whole(image_identity(image)?))
    }

    fn file_key(&self, tileset: &Tileset) -> Option<OsString> {
        if self.goes_by_name() { None } else { Some(self.whole(tileset_identity(tileset)?)) }
    }

    fn content_key(&self, tileset: &Tileset) -> OsString {
        if self.goes_by_name() {
            return tileset.name().into();
        }
        tileset.image().and_then(|image| self.image_key(image)).unwrap_or_default()
    }

    fn add(&mut self, tileset: &'a Tileset, id: Option<TilesetId>, is_new: bool) -> usize {
        for key in self.file_key(tileset).into_iter().chain([self.content_key(tileset)]) {
            self.by_key.entry(key).or_default().push(self.members.len());
        }
        self.members.push(Member { tileset, id, is_new, facts: None });
        self.members.len() - 1
    }

    /// Whether two tilesets with the same content key are the same.
    fn are_alike(&self, a: &Tileset, b: &Tileset) -> bool {
        if a.tile_size() != b.tile_size() || a.spacing() != b.spacing() || a.margin() != b.margin()
        {
            return false;
        }
        self.goes_by_name()
            || (existing_tiles(a) == existing_tiles(b)
                && a.tile_offset() == b.tile_offset()
                && self.own_images(a) == self.own_images(b))
    }

    /// The image of each tile, in a collection of images.
    fn own_images(&self, tileset: &Tileset) -> Vec<(u32, Option<OsString>)> {
        if tileset.image().is_some() {
            return Vec::new();
        }
        let key = |id| tileset.tile_image(id).and_then(|(image, _)| self.image_key(image));
        tileset.described_tiles().map(|id| (id, key(id))).collect()
    }

    /// The member that `tileset` is, which is new if there was none.
    fn resolve(&mut self, tileset: &'a Tileset) -> usize {
        let candidates = |key| self.by_key.get(&key).into_iter().flatten().copied();
        let found = match self.file_key(tileset) {
            Some(file) => {
                candidates(file).find(|&member| self.members[member].tileset.path().is_some())
            }
            None => candidates(self.content_key(tileset))
                .find(|&member| self.are_alike(self.members[member].tileset, tileset)),
        };
        found.unwrap_or_else(|| {
            let id = self.free_ids.next();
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
        let environment = self.environment;
        let mut aliases = FxHashMap::default();
        let mut views = vec![None; members.len()];
        for (id, own) in rule_map.tilesets() {
            let Some(number) = members[id.index()] else { continue };
            let member = &mut self.members[number];
            let is_same = own.path().is_some() || std::ptr::eq(own, member.tileset);
            let facts = match before.get(id.index()) {
                _ if !environment.conventions().has_special_tiles => TileFacts::default(),
                Some(Some(view)) if is_same => view.facts.clone(),
                _ => member
                    .facts
                    .get_or_insert_with(|| TileFacts::of(member.tileset, &environment.classes))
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

/// How many tiles Tiled finds: those in the image, and those beyond it that the file describes.
fn existing_tiles(tileset: &Tileset) -> usize {
    let in_image = match tileset.image() {
        Some(image) if !image.is_missing() => tileset.tile_count(),
        _ => 0,
    };
    in_image as usize + tileset.described_tiles().filter(|&id| id >= in_image).count()
}
