//! Comparing what the tile table and the rules say of one id.
//!
//! A tile and its orientation tell what the piece looks like at `R0F0`: its *base*. All that is said
//! of one id should come down to one base.

use super::findings::{Collector, Site};
use crate::dsl::Check;
use crate::group::Symmetry;
use crate::maps::{Map, Set};
use crate::resolve::{MirrorVariants, Resolver};
use crate::tile::{Id, Piece, Tile};
use crate::transduce::{RuleList, Written, marked_forms};

/// A tile with its piece.
pub(crate) struct KnownTile {
    pub tile: Tile,
    pub piece: Piece,
    /// `None` for a tile that only a resolver in Rust speaks of.
    pub site: Option<Site>,
}

impl KnownTile {
    fn base(&self) -> Tile {
        &self.tile * self.piece.orientation().inverse()
    }

    /// Equal for tiles that may share an id. The left and right form of a tile often do, and one of
    /// them may then be the mirror image.
    fn identity(&self) -> Tile {
        let base = self.base();
        let unmarked = base.map(|segment| segment.with_projection(None));
        if unmarked == base { base } else { &unmarked * unmarked.orbit().to_least }
    }
}

/// What a resolver in Rust knows: the tiles that it lists, and those of the rules, each at the first
/// rule that has it.
pub(super) fn tiles_in_use(
    list: &RuleList,
    resolver: &dyn Resolver,
    variants: &MirrorVariants,
) -> Vec<KnownTile> {
    let mut known = Vec::new();
    let mut add = |tile: Tile, site| {
        if let Some(found) = resolver.resolve(&tile) {
            known.push(KnownTile { tile, piece: found.piece(), site });
        }
    };
    let mut seen = Set::default();
    for metarule in 0..list.len() {
        for (position, written) in list.written(metarule).flat_map(|tiles| (0..).zip(tiles)) {
            if let Written::Flags(tile) = written
                && seen.insert(tile.clone())
            {
                for form in marked_forms(&tile, variants) {
                    add(form, Some(Site::Rule(metarule, Some(position))));
                }
            }
        }
    }
    let mut listed = resolver.known_tiles();
    listed.sort();
    for tile in listed {
        add(tile, None);
    }
    known
}

/// For each id, its first base, and the symmetry groups of all its bases.
pub(super) struct Pieces(Map<u32, Bases>);

struct Bases {
    first: Tile,
    is_only: bool,
    groups: Vec<Symmetry>,
}

impl Pieces {
    pub(super) fn new(known: &[KnownTile]) -> Self {
        let mut pieces: Map<u32, Bases> = Map::default();
        for entry in known.iter().filter(|entry| entry.piece.id() != 0) {
            let base = entry.base();
            let group = base.symmetries();
            let new = || Bases { first: base.clone(), is_only: true, groups: Vec::new() };
            let bases = pieces.entry(entry.piece.id()).or_insert_with(new);
            bases.is_only &= bases.first == base;
            if !bases.groups.contains(&group) {
                bases.groups.push(group);
            }
        }
        Self(pieces)
    }

    /// The tile that `piece` looks like, if there is exactly one.
    pub(super) fn tile_of(&self, piece: Piece) -> Option<Tile> {
        let bases = self.0.get(&piece.id())?;
        bases.is_only.then(|| &bases.first * piece.orientation())
    }
}

pub(super) fn find_wrong_groups(
    metarule: usize,
    tiles: &[Written; 4],
    pieces: &Pieces,
    collector: &mut Collector,
) {
    for (position, written) in tiles.iter().enumerate() {
        let Written::Id(tile) = written else { continue };
        let piece = tile.piece();
        let Some(bases) = pieces.0.get(&piece.id()) else { continue };
        let is_copy = matches!(position.checked_sub(2).map(|old| &tiles[old]), Some(Written::Id(old)) if old == tile);
        let at_base = tile.symmetries().oriented(piece.orientation().inverse());
        if is_copy || bases.groups.contains(&at_base) {
            continue;
        }
        collector.add(Check::WrongGroup, Site::Rule(metarule, Some(position)), None, || {
            let actual = &bases.first * piece.orientation();
            let group = actual.symmetries();
            let message =
                format!("{piece} is {actual}, whose group is {group}, not {}", tile.symmetries());
            (message, format!("write `{group}`, or the tile itself"))
        });
    }
}

pub(super) fn find_shared(known: &[KnownTile], collector: &mut Collector) {
    let mut seen = Set::default();
    // For each id, the tile that later ones are held against: the first that is not allowed to share.
    let mut owners: Map<u32, &KnownTile> = Map::default();
    for entry in known {
        let id = entry.piece.id();
        if id == 0 || !seen.insert((id, entry.identity())) {
            continue;
        }
        let Some(&owner) = owners.get(&id) else {
            owners.insert(id, entry);
            continue;
        };
        // A finding needs a place, so one of the two must have it.
        let (here, there) = if entry.site.is_some() { (entry, owner) } else { (owner, entry) };
        let Some(site) = here.site else { continue };
        let elsewhere = match there.site {
            Some(other) => {
                format!("at {}", collector.list.frames.describe(collector.origin(other)))
            }
            None => "in the resolver".to_owned(),
        };
        collector.add(Check::SharedId, site, there.site, || {
            let other = there.base() * here.piece.orientation();
            let message = format!("{} is the id of both {} and {other}", Id(id), here.tile);
            (message, format!("the other tile gets it {elsewhere}"))
        });
        if owner.site.is_some_and(|site| collector.is_allowed(Check::SharedId, site)) {
            owners.insert(id, entry);
        }
    }
}
