//! Carrying out declarations and rules.

use mapwright_source::__support::Fault;
use mapwright_source::Diagnostic;
use smallvec::SmallVec;

use super::fault::Checked;
use super::names::{Meaning, Names};
use super::reader::{Line, Reader};
use super::syntax::{PlaceText, Statement};
use crate::codes;
use crate::dsl::Part;
use crate::limits::exceeded;
use crate::resolve::{MirrorVariants, OrientationTable, TileTable};
use crate::tile::{Id, Network, Tile};
use crate::transduce::{FrameId, Origin, PartId, PlaceId, Value};

/// All that an input declares.
#[derive(Clone, Debug, Default)]
pub(super) struct Declarations {
    pub names: Names,
    pub tiles: TileTable,
    pub variants: MirrorVariants,
    pub orientations: OrientationTable,
    list_items: usize,
    /// Where each entry stands, to tell the author of one that clashes with it.
    pub entries: Vec<(Entry, Origin)>,
}

#[derive(Clone, Debug)]
pub(super) enum Entry {
    Tile(Tile),
    Exact(Tile),
    Variants(Tile),
    Orientations(u32),
}

impl Entry {
    fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tile(a), Self::Tile(b)) | (Self::Variants(a), Self::Variants(b)) => {
                a.segments()[0].is_akin_to(&b.segments()[0]) && a.orientation_from(b).is_some()
            }
            (Self::Exact(a), Self::Exact(b)) => a == b,
            (Self::Orientations(a), Self::Orientations(b)) => a == b,
            _ => false,
        }
    }
}

impl Reader<'_> {
    pub(super) fn execute<'t>(
        &mut self,
        statement: &Statement<'t>,
        line: Line<'t>,
        frame: FrameId,
        in_loop: bool,
    ) -> Checked<'t, ()> {
        let Declarations { names, tiles, variants, orientations, .. } = &mut self.declared;
        let (entry, added) = match statement {
            Statement::Rule(places) => {
                let places = places.iter().map(|place| self.place(place, in_loop));
                let places = places.collect::<Checked<SmallVec<[_; 4]>>>()?;
                return self.add_rule(&places, line, frame);
            }
            Statement::Tile { exact, tile, piece } => {
                let (tile, piece) = (names.tile(tile)?, names.piece(piece)?);
                match exact {
                    true => (Entry::Exact(tile.clone()), tiles.insert_exact(tile, piece)),
                    false => (Entry::Tile(tile.clone()), tiles.insert(tile, piece)),
                }
            }
            Statement::Variants(segments) => {
                let (chosen, tile) = (names.segment(&segments[0])?, names.tile(segments)?);
                let added = variants.insert(chosen, tile.segments().iter().copied());
                (Entry::Variants(tile), added)
            }
            Statement::Orientations { id, set } => {
                let id = names.id(id)?;
                let added = match orientations.get(id) {
                    Some(known) if known != *set => {
                        let message = format!("{} already has the orientations {known}", Id(id));
                        Err(Diagnostic::error(codes::REDEFINED, message).into())
                    }
                    _ => {
                        orientations.insert(id, *set);
                        Ok(())
                    }
                };
                (Entry::Orientations(id), added)
            }
            _ => return self.declare_names(statement, line),
        };
        added
            .map_err(|error| self.clash(&entry, Fault::at(line.code(), error.primary().clone())))?;
        self.declared.entries.push((entry, line.origin(frame)));
        Ok(())
    }

    fn clash<'t>(&self, entry: &Entry, fault: Fault<'t>) -> Fault<'t> {
        if !self.has_few_errors() {
            return fault;
        }
        match self.declared.entries.iter().find(|(earlier, _)| earlier.overlaps(entry)) {
            Some(&(_, origin)) => fault.with_help(format!(
                "the earlier entry is at {}",
                self.list.frames.describe(origin)
            )),
            None => fault,
        }
    }

    fn declare_names<'t>(&mut self, statement: &Statement<'t>, line: Line<'t>) -> Checked<'t, ()> {
        match *statement {
            Statement::Network { ref names, kind, handed } => names.iter().try_for_each(|name| {
                let network = Network::new(name, kind);
                let network = if handed { network.handed() } else { network };
                self.declare(name, Meaning::Value(Value::Network(network)))
            }),
            Statement::Flags { name, flags } => {
                let flags = self.declared.names.flags(flags)?;
                self.declare(name, Meaning::Value(Value::Flags(flags)))
            }
            Statement::List { name, ref items } => {
                let (declared, most) = (&mut self.declared, self.limits.max_list_items);
                declared.list_items =
                    declared.list_items.saturating_add(declared.names.count(items));
                if declared.list_items > most {
                    let too_many = exceeded("items in lists", most, "Limits::max_list_items");
                    return Err(Fault::at(line.code(), too_many));
                }
                let values = declared.names.values(items)?;
                self.declare(name, Meaning::List(values.into()))
            }
            _ => Ok(()),
        }
    }

    fn declare<'t>(&mut self, name: &'t str, meaning: Meaning) -> Checked<'t, ()> {
        if self.declared.names.declared() >= self.limits.max_names {
            return Err(Fault::at(
                name,
                exceeded("names", self.limits.max_names, "Limits::max_names"),
            ));
        }
        self.declared.names.declare(name, meaning)
    }

    fn place<'t>(&mut self, place: &PlaceText<'t>, in_loop: bool) -> Checked<'t, PlaceId> {
        let names = &self.declared.names;
        let mut parts: SmallVec<[_; 4]> = SmallVec::new();
        match place {
            PlaceText::Same => {
                self.segment_cache.remember("%", PartId::SAME);
                parts.push(PartId::SAME);
            }
            PlaceText::Id(piece, group) => {
                parts.push(self.list.part(Part::Id(names.id_tile(piece, group)?)));
            }
            PlaceText::Segments(segments) => {
                for segment in segments {
                    let part = self.list.part(Part::Term(names.term(segment)?));
                    if !in_loop {
                        self.segment_cache.remember(segment.text, part);
                    }
                    parts.push(part);
                }
            }
        }
        Ok(self.list.place(&parts))
    }

    #[inline]
    pub(super) fn add_rule<'t>(
        &mut self,
        places: &[PlaceId],
        line: Line<'t>,
        frame: FrameId,
    ) -> Checked<'t, ()> {
        self.list.push(places, line.origin(frame)).map_err(|bad| Fault::at(line.code(), *bad))
    }
}
