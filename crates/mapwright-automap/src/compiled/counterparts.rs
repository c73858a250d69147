//! Tiles that show other tiles mirrored or turned.

use mapwright_source::__support::did_you_mean;
use mapwright_source::Diagnostic;
use mapwright_tmx::{Cell, Flips, Tileset, TilesetId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::codes;
use crate::transform::Transform;

const PROPERTIES: [(&str, Transform); 3] = [
    ("MirrorX", Transform::MirrorX),
    ("MirrorY", Transform::MirrorY),
    ("Rotate", Transform::Clockwise),
];

/// Says that the tile `to` shows some tile under `transform`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Link {
    transform: Transform,
    to: u32,
}

/// The links from each tile of a tileset.
type Links = FxHashMap<u32, Vec<Link>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Counterparts {
    /// Each declaration is in here in both directions.
    tilesets: FxHashMap<TilesetId, Links>,
    /// What is wrong with the declarations.
    pub diagnostics: Vec<Diagnostic>,
}

impl Counterparts {
    /// Reads the declarations of a tileset, unless that has been done.
    pub(crate) fn add(&mut self, handle: TilesetId, tileset: &Tileset) {
        if self.tilesets.contains_key(&handle) {
            return;
        }
        let declaring: Vec<_> = tileset.described_tiles().collect();
        let mut declared = Links::default();
        for &id in &declaring {
            declared.insert(id, self.read_tile(tileset, id));
        }
        // Only what is declared can contradict itself. Followed backwards, two variants of a tile
        // may well share one mirror image.
        if let Some(error) = declaring.iter().find_map(|&id| contradiction(tileset, &declared, id))
        {
            self.diagnostics.push(error);
            self.tilesets.insert(handle, Links::default());
            return;
        }
        let mut links = declared.clone();
        for &id in &declaring {
            for link in &declared[&id] {
                links
                    .entry(link.to)
                    .or_default()
                    .push(Link { transform: link.transform.inverse(), to: id });
            }
        }
        self.tilesets.insert(handle, links);
    }

    fn read_tile(&mut self, tileset: &Tileset, id: u32) -> Vec<Link> {
        let tile = || format!("tile {id} of the tileset {:?}", tileset.name());
        let mut links = Vec::new();
        for property in tileset.tile_properties(id).iter() {
            let value = property.value.to_string();
            let number = value.trim().parse::<u32>().ok();
            let known =
                PROPERTIES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&property.name));
            match (known, number) {
                (Some(&(_, transform)), Some(to)) if has_tile(tileset, to) => {
                    links.push(Link { transform, to })
                }
                (Some((name, _)), _) => {
                    let message = format!("{name} of {} is {value}, which names no tile", tile());
                    let help = "give it the id of a tile of the same tileset, or its own if it looks the same";
                    self.diagnostics.push(
                        Diagnostic::error(codes::INVALID_COUNTERPART, message).with_help(help),
                    );
                }
                (None, Some(_)) => {
                    if let Some(meant) =
                        did_you_mean(&property.name, PROPERTIES.map(|(name, _)| name))
                    {
                        let message =
                            format!("{} has the unknown property {:?}", tile(), property.name);
                        let warning = Diagnostic::warning(codes::UNKNOWN_PROPERTY, message);
                        self.diagnostics.push(warning.with_help(format!("did you mean {meant}?")));
                    }
                }
                (None, None) => {}
            }
        }
        links
    }

    /// The cell that shows `cell` under `transform` with the flips that it has, if there is one.
    pub(crate) fn find(&self, cell: Cell, transform: Transform) -> Option<Cell> {
        let (handle, id) = cell.tile()?;
        let links = self.tilesets.get(&handle).filter(|links| links.contains_key(&id))?;
        // Flipping the counterpart must give what transforming the flipped tile would.
        let flips = Transform::of_flips(cell.flips());
        let wanted = flips.then(transform).then(flips.inverse());
        let reached = follow(links, id);
        let mut fitting = reached.iter().filter(|link| link.transform == wanted);
        let link = fitting.clone().find(|link| link.to == id).or(fitting.next())?;
        Some(Cell::try_new(handle, link.to)?.with_flips(cell.flips()))
    }
}

fn has_tile(tileset: &Tileset, id: u32) -> bool {
    match tileset.image() {
        // With neither a count nor a size, any tile may exist.
        Some(_) if id < tileset.tile_count() || tileset.tile_count() == 0 => true,
        _ => tileset.described_tiles().any(|other| other == id),
    }
}

/// Each tile that links lead to from `start`, with each transform that it shows it under. The
/// nearest come first.
fn follow(links: &Links, start: u32) -> Vec<Link> {
    /// Eight would do if no two tiles were variants of each other.
    const MOST: usize = 512;
    let mut reached = vec![Link { transform: Transform::AsDrawn, to: start }];
    let mut seen = FxHashSet::from_iter(reached.clone());
    let mut next = 0;
    while next < reached.len().min(MOST) {
        let from = reached[next];
        for link in links.get(&from.to).into_iter().flatten() {
            let further = Link { transform: from.transform.then(link.transform), to: link.to };
            if seen.insert(further) {
                reached.push(further);
            }
        }
        next += 1;
    }
    reached
}

fn contradiction(tileset: &Tileset, declared: &Links, id: u32) -> Option<Diagnostic> {
    let reached = follow(declared, id);
    let (first, second) = reached.iter().enumerate().find_map(|(index, link)| {
        Some((reached[..index].iter().find(|earlier| earlier.transform == link.transform)?, link))
    })?;
    let message = format!(
        "the counterparts of tile {id} of the tileset {:?} contradict each other: {} it is both tile {} and tile {}",
        tileset.name(),
        first.transform,
        first.to,
        second.to
    );
    let help = "two mirrorings, or four turns, must lead back to the same tile";
    Some(Diagnostic::error(codes::INVALID_COUNTERPART, message).with_help(help))
}

/// What becomes of tiles in one image of a rule.
#[derive(Clone, Copy)]
pub(crate) struct TileTurn<'a> {
    pub transform: Transform,
    pub counterparts: &'a Counterparts,
}

impl<'a> TileTurn<'a> {
    pub(crate) fn as_drawn(counterparts: &'a Counterparts) -> Self {
        Self { transform: Transform::AsDrawn, counterparts }
    }

    /// A cell's counterpart; or else, if `may_flip`, the cell flipped; or else the cell itself.
    pub(crate) fn cell(self, cell: Cell, may_flip: bool) -> Cell {
        if self.transform == Transform::AsDrawn {
            return cell;
        }
        match self.counterparts.find(cell, self.transform) {
            Some(counterpart) => counterpart,
            None if may_flip => self.transform.flip_cell(cell),
            None => cell,
        }
    }

    /// The flips to ignore in the image, on a layer that flips its tiles and ignores these.
    pub(crate) fn ignored_flips(self, ignored: Flips) -> Flips {
        let mirrors = Flips::HORIZONTAL | Flips::VERTICAL;
        match ignored.contains(Flips::HORIZONTAL) {
            horizontal
                if !self.transform.swaps_axes()
                    || horizontal == ignored.contains(Flips::VERTICAL) =>
            {
                ignored
            }
            true => ignored.without(mirrors) | Flips::VERTICAL,
            false => ignored.without(mirrors) | Flips::HORIZONTAL,
        }
    }
}
