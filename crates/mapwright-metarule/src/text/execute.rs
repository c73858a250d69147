//! Carrying out declarations, entries and rules.

use std::sync::Arc;

use mapwright_source::__support::Fault;
use mapwright_source::Error;
use smallvec::SmallVec;

use super::fault::Checked;
use super::names::{Attributes, Function, Head, Meaning, refuse_reserved};
use super::reader::Reader;
use super::run::spread;
use super::syntax::{Attribute, Expr, Line, NetworksText, PlaceText, Signature, Statement};
use crate::codes;
use crate::group::OrientationSet;
use crate::limits::exceeded;
use crate::resolve::{MirrorVariants, OrientationTable, TileTable};
use crate::tile::{Id, Network, Piece, Tile};
use crate::transduce::{Callee, FrameId, Origin, PartId, PlaceId, Value};

/// The entries of an input.
#[derive(Clone, Debug, Default)]
pub(super) struct Declarations {
    pub tiles: TileTable,
    pub variants: MirrorVariants,
    pub orientations: OrientationTable,
    /// The entries of cache files, which those of `orientations` lines override.
    pub cached: OrientationTable,
    list_items: usize,
    /// Where each entry stands, to tell the author of one that clashes with it.
    pub entries: Vec<(Entry, Origin)>,
}

#[derive(Clone, Debug)]
pub(super) enum Entry {
    Tile(Tile, Piece),
    Exact(Tile, Piece),
    Variants(Tile),
    Orientations(u32),
}

impl Entry {
    fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tile(a, _), Self::Tile(b, _)) | (Self::Variants(a), Self::Variants(b)) => {
                a.segments()[0].is_akin_to(&b.segments()[0]) && a.orientation_from(b).is_some()
            }
            (Self::Exact(a, _), Self::Exact(b, _)) => a == b,
            (Self::Orientations(a), Self::Orientations(b)) => a == b,
            _ => false,
        }
    }
}

impl Declarations {
    fn add_orientations(
        &mut self,
        id: u32,
        set: OrientationSet,
        is_fixed: bool,
    ) -> Result<(), Error> {
        let table = &mut self.orientations;
        if let Some(known) = table.get(id).filter(|&known| known != set) {
            let message = format!("{} already has the orientations {known}", Id(id));
            return Err(Error::new(codes::REDEFINED, message));
        }
        if is_fixed || table.is_fixed(id) {
            table.fix(id, set);
        } else {
            table.insert(id, set);
        }
        Ok(())
    }
}

impl Reader<'_> {
    /// Carries out a statement that neither opens nor closes a block, nor reads a file.
    pub(super) fn execute<'t>(
        &mut self,
        statement: &Statement,
        line: Line<'t>,
        frame: FrameId,
    ) -> Checked<'t, ()> {
        let mut evaluator = self.context.of(line.text);
        let declared = &mut self.declared;
        let (entry, added) = match statement {
            Statement::Rule(places) => {
                let mut ids: SmallVec<[_; 4]> = SmallVec::new();
                for place in places {
                    ids.push(self.place(place, line.text)?);
                }
                return self.add_rule(&ids, line, frame);
            }
            Statement::Call { name, arguments } => {
                return self.run_call(*name, arguments, line, frame);
            }
            Statement::Tile { exact, tile, piece, restriction } => {
                let (tile, _) = evaluator.tile(tile)?;
                let found = evaluator.piece(piece)?;
                let found = found.restricted(restriction.or(found.restriction()));
                let piece = found.piece();
                match exact {
                    true => (
                        Entry::Exact(tile.clone(), piece),
                        declared.tiles.insert_exact(tile, found),
                    ),
                    false => (Entry::Tile(tile.clone(), piece), declared.tiles.insert(tile, found)),
                }
            }
            Statement::Variants(tile) => {
                let (tile, chosen) = evaluator.tile(tile)?;
                let added = declared.variants.insert(chosen, tile.segments().iter().copied());
                (Entry::Variants(tile), added)
            }
            Statement::Orientations { id, set, is_fixed } => {
                let id = evaluator.id(id)?;
                (Entry::Orientations(id), declared.add_orientations(id, *set, *is_fixed))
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

    fn declare_names<'t>(&mut self, statement: &Statement, line: Line<'t>) -> Checked<'t, ()> {
        let mut evaluator = self.context.of(line.text);
        match statement {
            Statement::Network(networks) => self.declare_networks(networks, line.text),
            Statement::Flags { name, flags } => {
                let flags = evaluator.flags(flags)?;
                self.declare(name.of(line.text), Meaning::Value(Value::Flags(flags)))
            }
            Statement::List { name, items } => {
                let values = evaluator.values(items)?;
                let lengths = values.iter().map(|value| value.items().len());
                self.declared.list_items =
                    lengths.fold(self.declared.list_items, usize::saturating_add);
                let most = self.context.limits.max_list_items;
                if self.declared.list_items > most {
                    let too_many = exceeded("items in lists", most, "Limits::max_list_items");
                    return Err(Fault::at(line.code(), too_many));
                }
                let list = Value::List(values.iter().flat_map(Value::items).cloned().collect());
                self.declare(name.of(line.text), Meaning::Value(list))
            }
            Statement::Let { variables, values } => {
                let item = evaluator.value_for_name(values)?;
                for (name, value) in variables.spans.iter().zip(spread(&item, variables, line)?) {
                    self.declare(name.of(line.text), Meaning::Value(value.clone()))?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// All names come first, so that an attribute can be any network of the line.
    fn declare_networks<'t>(&mut self, text: &NetworksText, statement: &'t str) -> Checked<'t, ()> {
        let mut networks = Vec::new();
        for (name, _) in &text.names {
            let network = Network::new(name.of(statement), text.kind);
            let network = if text.handed { network.handed() } else { network };
            self.declare(name.of(statement), Meaning::Value(Value::Network(network)))?;
            networks.push(network);
        }
        let shared = Arc::new(self.attributes(&text.shared, statement)?);
        for (network, (_, own)) in networks.into_iter().zip(&text.names) {
            let own = self.attributes(own, statement)?;
            self.context.names.set_attributes(network, own, shared.clone());
        }
        Ok(())
    }

    fn attributes<'t>(
        &mut self,
        texts: &[Attribute],
        statement: &'t str,
    ) -> Checked<'t, Attributes> {
        let mut attributes = Attributes::default();
        for Attribute { name, value } in texts {
            let name = name.of(statement);
            refuse_reserved(name)?;
            let value = self.context.of(statement).value_for_name(std::slice::from_ref(value))?;
            if attributes.insert(name.into(), value).is_some() {
                let message = format!("the attribute `{name}` is given twice");
                return Err(Fault::new(name, codes::REDEFINED, message));
            }
        }
        Ok(attributes)
    }

    pub(super) fn declare_function<'t>(
        &mut self,
        signature: &Signature,
        body: Expr,
        line: Line<'t>,
        frame: FrameId,
    ) -> Checked<'t, ()> {
        let head = self.head(signature, line, frame, line.stored().steps)?;
        let place = self.list.frames.name(line.origin(frame));
        let function = Function { head, text: line.text.to_owned(), place, body };
        self.declare(signature.name.of(line.text), Meaning::Function(function.into()))
    }

    /// The head of a function or group, if its parameters are free names.
    pub(super) fn head<'t>(
        &mut self,
        signature: &Signature,
        line: Line<'t>,
        frame: FrameId,
        steps: u64,
    ) -> Checked<'t, Head> {
        let names = &mut self.context.names;
        let outcome = names.declare_locals(&signature.parameters, line.text);
        names.forget(0);
        outcome?;
        let callee = Callee {
            name: signature.name.of(line.text).to_owned(),
            parameters: signature.parameters.names.clone(),
            defined: line.origin(frame),
        };
        Ok(Head { callee: callee.into(), globals: names.globals(), steps })
    }

    pub(super) fn declare<'t>(&mut self, name: &'t str, meaning: Meaning) -> Checked<'t, ()> {
        let most = self.context.limits.max_names;
        if self.context.names.declared() >= most {
            return Err(Fault::at(name, exceeded("names", most, "Limits::max_names")));
        }
        self.context.names.declare(name, meaning)
    }

    fn place<'t>(&mut self, place: &PlaceText, statement: &'t str) -> Checked<'t, PlaceId> {
        let PlaceText::Tile(tile) = place else {
            if self.depth == 0 {
                self.segment_cache.remember("%", PartId::SAME);
            }
            return Ok(self.list.place(&[PartId::SAME]));
        };
        let mut ids: SmallVec<[_; 4]> = SmallVec::new();
        self.context.of(statement).parts(tile, |part, span| {
            let id = self.list.part(part);
            // In a block, the same text can mean something else the next time.
            if self.depth == 0
                && let Some(span) = span
            {
                self.segment_cache.remember(span.of(statement), id);
            }
            ids.push(id);
        })?;
        Ok(self.list.place(&ids))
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
