//! From the tree of a map's file to its model.

use std::num::NonZeroU32;
use std::sync::Arc;

use mapwright_source::{Diagnostic, Encoding, Error, Severity, Source};

use super::attributes::{optional, required, span_of};
use super::missing::{Missing, excuse_unused, refuse};
use super::{Loader, layers};
use crate::cell::Cell;
use crate::codes;
use crate::data::FromGid;
use crate::file_format::FileFormat;
use crate::ids::{LayerId, ObjectId, TilesetId};
use crate::layer::{Layer, LayerKind};
use crate::map::{Counter, Counters, Header, Map, Orientation, Reference, TilesetEntry};
use crate::object::{Inherited, Object};
use crate::paths::BaseFile;
use crate::tileset::Tileset;
use crate::tree::{Element, Node};

struct Reader<'a, 'f> {
    loader: &'a mut Loader<'f>,
    source: &'a Source,
    base: Arc<BaseFile>,
    tilesets: Vec<TilesetEntry>,
    layers: Vec<Layer>,
    objects_read: u64,
    warnings: Vec<Diagnostic>,
    missing: Vec<Missing>,
}

pub(super) fn read(
    loader: &mut Loader,
    source: &Arc<Source>,
    mut root: Element,
    mut warnings: Vec<Diagnostic>,
) -> Result<Map, Error> {
    let file = FileFormat::of(source, &root);
    let infinite = root.flag("infinite").unwrap_or(false);
    let side = |name| {
        if infinite { Ok(root.number(name).unwrap_or(0)) } else { required(source, &root, name) }
    };
    let size = (side("width")?, side("height")?);
    let tile_size = (required(source, &root, "tilewidth")?, required(source, &root, "tileheight")?);
    warnings.extend(oddities(source, &root));
    let mut reader = Reader {
        base: BaseFile::new(loader.files, source.path()),
        loader,
        source,
        tilesets: Vec::new(),
        layers: Vec::new(),
        objects_read: 0,
        warnings,
        missing: Vec::new(),
    };
    reader.take_tilesets(&mut root)?;
    let gids = reader.gids();
    reader.take_layers(&mut root, None, &gids)?;
    if !reader.loader.allow_unused_missing
        || reader.missing.iter().any(|missing| missing.tileset.is_none())
    {
        refuse(std::mem::take(&mut reader.missing))?;
    }
    let shape = layers::MapShape { root: &root, size, infinite };
    let limits = &reader.loader.limits;
    reader.warnings.extend(layers::read_cells(source, &mut reader.layers, &shape, &gids, limits)?);

    let layer_ids = reader.layers.iter().filter_map(|layer| layer.xml.number("id"));
    let object_ids = reader.layers.iter().flat_map(Layer::objects).filter_map(Object::file_id);
    let counters = Counters {
        object_handle: reader.objects_read + 1,
        layer_id: counter(root.number("nextlayerid"), layer_ids.max()),
        object_id: counter(root.number("nextobjectid"), object_ids.max()),
    };
    let header =
        Header { base: reader.base, file, size, tile_size, infinite, warnings: reader.warnings };
    let mut map = Map::from_parts(header, root, reader.tilesets, reader.layers, counters);
    if !reader.missing.is_empty() {
        excuse_unused(&mut map, reader.missing)?;
    }
    Ok(map)
}

fn oddities(source: &Source, root: &Element) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    // Plain UTF-8 was valid, or it would have been taken for Windows-1252.
    if source.encoding() != Encoding::UTF_8
        && let Some(at) = source.text().find(char::REPLACEMENT_CHARACTER)
    {
        let message = format!("this is not valid {}, and is read as U+FFFD", source.encoding());
        let warning = source.warning(at..at + 3, codes::DAMAGED_TEXT, message);
        warnings.push(warning.with_help("type the character again, and save the file as UTF-8"));
    }
    if let Some(name) = root.get("orientation").filter(|name| Orientation::named(name).is_none()) {
        let message = format!("the orientation {name:?} is unknown, and is treated as orthogonal");
        warnings.push(source.warning(
            span_of(root, "orientation"),
            codes::UNKNOWN_ORIENTATION,
            message,
        ));
    }
    warnings
}

/// Never below an id in use, whatever the file declares.
fn counter(declared: Option<u32>, highest_in_use: Option<u32>) -> Counter {
    let next = declared.max(highest_in_use.map(|id| id.saturating_add(1)));
    Counter { next: next.map(|next| next.max(1)), advanced: false }
}

/// Takes the element out of `node`, and leaves `placeholder`.
fn take(node: &mut Node, placeholder: Node) -> Option<Arc<Element>> {
    match std::mem::replace(node, placeholder) {
        Node::Element(element) => Some(element),
        _ => None,
    }
}

impl Reader<'_, '_> {
    fn take_tilesets(&mut self, root: &mut Element) -> Result<(), Error> {
        for node in root.children_mut().iter_mut().filter(|node| node.is("tileset")) {
            let id = TilesetId(self.tilesets.len() as u16);
            let Some(element) = take(node, Node::Tileset(id)) else { continue };
            if id.index() >= TilesetId::MAX_COUNT {
                let message = format!("the map has more than {} tilesets", TilesetId::MAX_COUNT);
                return Err(self.source.error(element.span(), codes::LIMIT, message).into());
            }
            let entry = self.tileset(element)?;
            self.tilesets.push(entry);
        }
        Ok(())
    }

    fn tileset(&mut self, element: Arc<Element>) -> Result<TilesetEntry, Error> {
        let first_gid = Some(required::<NonZeroU32>(self.source, &element, "firstgid")?.get());
        let Some(path) = self.loader.path_in(self.source.path(), &element, "source") else {
            let base = Arc::clone(&self.base);
            let tileset = Tileset::read(Arc::unwrap_or_clone(element), base, self.loader.files);
            return Ok(TilesetEntry { tileset, reference: None, first_gid });
        };
        let tileset = match self.loader.tileset(&path) {
            Ok(tileset) => tileset,
            Err(error) => {
                self.note_if_missing(error, &element, "source")?;
                self.loader.stand_in(&path)
            }
        };
        let reference = Some(Reference { element, identity: tileset.base.identity.clone() });
        Ok(TilesetEntry { tileset, reference, first_gid })
    }

    /// Notes a missing file, at the attribute that names it. Any other error is passed on.
    fn note_if_missing(
        &mut self,
        error: Error,
        element: &Element,
        attribute: &str,
    ) -> Result<(), Error> {
        if error.missing_files().is_empty() {
            return Err(error);
        }
        let mut earlier =
            self.missing.iter().map(|missing| missing.error.primary()).chain(&self.warnings);
        if earlier.any(|known| known.message() == error.primary().message()) {
            return Ok(());
        }
        let at = self.source.location(span_of(element, attribute));
        let error = error
            .map_diagnostics(|found| found.with_file(self.source.path()).with_location(at.clone()));
        if self.loader.allow_missing {
            self.warnings.push(error.primary().clone().with_severity(Severity::Warning));
        } else {
            let tileset = if element.name() == "tileset" {
                TilesetId::new(self.tilesets.len())
            } else {
                None
            };
            self.missing.push(Missing { error, tileset });
        }
        Ok(())
    }

    fn gids(&self) -> FromGid {
        let first = |entry: &TilesetEntry| entry.first_gid.unwrap_or(1);
        let ends =
            self.tilesets.iter().map(|entry| first(entry).saturating_add(entry.tileset.id_span()));
        let firsts = self.tilesets.iter().map(first).zip((0..).map(TilesetId));
        FromGid::new(firsts.collect(), ends.max().unwrap_or(0))
    }

    fn take_layers(
        &mut self,
        parent_xml: &mut Element,
        parent: Option<LayerId>,
        gids: &FromGid,
    ) -> Result<(), Error> {
        for node in parent_xml.children_mut() {
            let Some(kind) = node.element().and_then(|child| LayerKind::of_tag(child.name()))
            else {
                continue;
            };
            let id = LayerId(self.layers.len() as u32);
            let Some(mut xml) = take(node, Node::Layer(id)) else { continue };
            // The layer gets its handle before the layers inside it, and its element after them.
            self.layers.push(Layer::new(id, parent, kind, Element::new("")));
            match kind {
                LayerKind::Objects => {
                    let objects = self.take_objects(Arc::make_mut(&mut xml), gids)?;
                    *self.layers[id.0 as usize].objects_mut() = objects;
                }
                LayerKind::Group => self.take_layers(Arc::make_mut(&mut xml), Some(id), gids)?,
                LayerKind::Tiles | LayerKind::Image => {}
            }
            self.layers[id.0 as usize].xml = xml;
        }
        Ok(())
    }

    /// Leaves one placeholder for all the objects. Any other element between two of them becomes
    /// part of the text before the second, and so keeps its place.
    fn take_objects(&mut self, layer: &mut Element, gids: &FromGid) -> Result<Vec<Object>, Error> {
        let mut objects = Vec::with_capacity(layer.children().len());
        let mut others: Vec<Node> = Vec::new();
        for node in std::mem::take(layer.children_mut()) {
            let mut element = match node {
                Node::Element(element) if element.name() == "object" => element,
                other => {
                    others.push(other);
                    continue;
                }
            };
            if objects.is_empty() {
                layer.children_mut().extend(others.drain(..).chain([Node::Objects]));
            } else if let Some(first) = others.first().and_then(Node::element) {
                Arc::make_mut(&mut element).extend_lead_over(first);
                others.clear();
            }
            objects.push(self.object(element, gids)?);
        }
        layer.children_mut().extend(others);
        Ok(objects)
    }

    fn object(&mut self, element: Arc<Element>, gids: &FromGid) -> Result<Object, Error> {
        let source = self.source;
        let x = optional(source, &element, "x")?.unwrap_or(0.0);
        let y = optional(source, &element, "y")?.unwrap_or(0.0);
        let template = self.template(&element)?;
        let gid = optional(source, &element, "gid")?;
        let cell = match gid {
            Some(gid) => gids.cell(gid).map_err(|why| {
                source.error(
                    span_of(&element, "gid"),
                    codes::UNKNOWN_GID,
                    format!("the gid {gid} {why}"),
                )
            })?,
            None => {
                template.as_deref().and_then(|from| self.inherited_cell(from)).unwrap_or_default()
            }
        };
        self.objects_read += 1;
        Ok(Object {
            id: ObjectId(self.objects_read),
            file_id: optional(source, &element, "id")?,
            position: (x, y),
            cell,
            inherits_cell: gid.is_none(),
            is_new: false,
            xml: element,
            template,
        })
    }

    fn template(&mut self, object: &Element) -> Result<Option<Arc<Inherited>>, Error> {
        let Some(path) = self.loader.path_in(self.source.path(), object, "template") else {
            return Ok(None);
        };
        match self.loader.inherited(&path) {
            Ok(template) => Ok(Some(template)),
            Err(error) => self.note_if_missing(error, object, "template").map(|()| None),
        }
    }

    /// A template's tile, if the map has its tileset.
    fn inherited_cell(&self, template: &Inherited) -> Option<Cell> {
        let (wanted, cell) = template.tile.as_ref()?;
        let index =
            self.tilesets.iter().position(|entry| entry.tileset.identity() == wanted.identity())?;
        cell.in_tileset(TilesetId::new(index)?)
    }
}
