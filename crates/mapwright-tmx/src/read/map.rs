//! From the XML tree of a map to its model.

use std::str::FromStr;
use std::sync::Arc;

use mapwright_source::{Diagnostic, Error, Severity, Source};

use super::{Loader, layers, placeholder};
use crate::data::FromGid;
use crate::map::{Counter, Counters, Header, TilesetEntry};
use crate::write::Wrapping;
use crate::xml::{self, Element, Node};
use crate::{
    Cell, Layer, LayerId, LayerKind, Map, Object, ObjectId, Orientation, Rect, Tileset, TilesetId,
};

struct Reader<'a, 'f> {
    loader: &'a mut Loader<'f>,
    source: &'a Source,
    tilesets: Vec<Option<TilesetEntry>>,
    layers: Vec<Layer>,
    objects_read: u64,
    warnings: Vec<Diagnostic>,
    /// The files that are not there, all of which one error names.
    missing: Option<Error>,
}

pub fn read(loader: &mut Loader, source: &Source) -> Result<Map, Error> {
    let (mut root, epilog) = xml::parse(source, "map", &loader.limits)?;
    let wrapping = Wrapping::of(source, &root, epilog);
    let infinite = root.flag("infinite").unwrap_or(false);
    let side = |name| {
        if infinite { Ok(root.number(name).unwrap_or(0)) } else { required(source, &root, name) }
    };
    let size = (side("width")?, side("height")?);
    let tile_size = (required(source, &root, "tilewidth")?, required(source, &root, "tileheight")?);
    let (tilesets, layers, warnings) = Default::default();
    let mut reader =
        Reader { loader, source, tilesets, layers, objects_read: 0, warnings, missing: None };
    if let Some(name) = root.get("orientation").filter(|name| Orientation::named(name).is_none()) {
        let message = format!("the orientation {name:?} is unknown, and is treated as orthogonal");
        reader.warnings.push(source.warning(
            root.span_of("orientation"),
            "unknown-orientation",
            message,
        ));
    }
    reader.take_tilesets(&mut root)?;
    let gids = reader.gids();
    reader.take_layers(&mut root, None, &gids)?;
    if let Some(error) = reader.missing {
        return Err(error);
    }
    let limit = reader.loader.limits.cells;
    let shape = layers::MapShape { root: &root, area: Rect::new(0, 0, size.0, size.1), infinite };
    layers::read_cells(source, &mut reader.layers, &shape, &gids, limit)?;

    let layer_ids = reader.layers.iter().filter_map(|layer| layer.xml.number("id"));
    let object_ids = reader.layers.iter().flat_map(Layer::objects).filter_map(Object::file_id);
    let counters = Counters {
        object_handle: reader.objects_read + 1,
        layer_id: counter(root.number("nextlayerid"), layer_ids),
        object_id: counter(root.number("nextobjectid"), object_ids),
    };
    let (path, warnings) = (source.path().to_owned(), reader.warnings);
    Ok(Map {
        header: Arc::new(Header { path, wrapping, size, tile_size, infinite, warnings }),
        xml: Arc::new(root),
        tilesets: Arc::new(reader.tilesets),
        layers: reader.layers.into_iter().map(|layer| Some(Arc::new(layer))).collect(),
        counters,
    })
}

/// Never below an id in use, whatever the file declares.
fn counter(declared: Option<u32>, in_use: impl Iterator<Item = u32>) -> Counter {
    let next = declared.max(in_use.max().map(|id| id.saturating_add(1)));
    Counter { next: next.map(|next| next.max(1)), advanced: false }
}

pub fn optional<T: FromStr>(
    source: &Source,
    element: &Element,
    name: &str,
) -> Result<Option<T>, Error> {
    let Some(text) = element.get(name) else { return Ok(None) };
    text.trim().parse().map(Some).map_err(|_| {
        let message = format!("{text:?} is not a valid {name} for <{}>", element.name());
        source.error(element.span_of(name), "invalid-attribute", message).into()
    })
}

fn required<T: FromStr>(source: &Source, element: &Element, name: &str) -> Result<T, Error> {
    optional(source, element, name)?.ok_or_else(|| {
        let message = format!("<{}> has no {name}", element.name());
        source.error(element.span(), "missing-attribute", message).into()
    })
}

/// Takes the element out of `node`, leaving `placeholder`, if it has one of these names.
fn take(node: &mut Node, wanted: impl Fn(&str) -> bool, placeholder: Node) -> Option<Element> {
    match std::mem::replace(node, placeholder) {
        Node::Element(element) if wanted(element.name()) => Some(element),
        other => {
            *node = other;
            None
        }
    }
}

impl Reader<'_, '_> {
    fn take_tilesets(&mut self, root: &mut Element) -> Result<(), Error> {
        for node in &mut root.children {
            let id = TilesetId(self.tilesets.len() as u16);
            let Some(element) = take(node, |name| name == "tileset", Node::Tileset(id)) else {
                continue;
            };
            if id.index() >= TilesetId::MAX_COUNT {
                let message = format!("the map has more than {} tilesets", TilesetId::MAX_COUNT);
                return Err(self.source.error(element.span(), "limit", message).into());
            }
            let first_gid =
                Some(required::<std::num::NonZeroU32>(self.source, &element, "firstgid")?.get());
            let path =
                element.get("source").map(|path| self.loader.resolve(self.source.path(), &path));
            let (tileset, reference) = match path {
                Some(path) => {
                    let loaded = self.loader.tileset(&path);
                    let tileset = self.unless_missing(loaded, &element, "source")?;
                    (tileset.unwrap_or_else(|| placeholder(&path)), Some(element))
                }
                None => (Tileset::read(element, self.source.path(), self.loader.files), None),
            };
            self.tilesets.push(Some(TilesetEntry { tileset, reference, first_gid }));
        }
        Ok(())
    }

    /// Notes a missing file, at the attribute that names it, and carries on.
    fn unless_missing<T>(
        &mut self,
        loaded: Result<T, Error>,
        element: &Element,
        attribute: &str,
    ) -> Result<Option<T>, Error> {
        let error = match loaded {
            Err(error) if !error.missing_files().is_empty() => error,
            other => return other.map(Some),
        };
        let earlier = self.missing.iter().flat_map(Error::diagnostics).chain(&self.warnings);
        if earlier.into_iter().any(|known| known.message() == error.primary().message()) {
            return Ok(None);
        }
        let at = self.source.location(element.span_of(attribute));
        let error = error
            .map_diagnostics(|found| found.with_file(self.source.path()).with_location(at.clone()));
        if self.loader.allow_missing {
            self.warnings.push(error.primary().clone().with_severity(Severity::Warning));
        } else {
            self.missing = self.missing.take().into_iter().chain([error]).reduce(Error::merge);
        }
        Ok(None)
    }

    fn entries(&self) -> impl Iterator<Item = (TilesetId, &TilesetEntry)> {
        (0..).map(TilesetId).zip(self.tilesets.iter().flatten())
    }

    fn gids(&self) -> FromGid {
        let first = |entry: &TilesetEntry| entry.first_gid.unwrap_or(1);
        let ends =
            self.entries().map(|(_, entry)| first(entry).saturating_add(entry.tileset.id_span()));
        FromGid::new(self.entries().map(|(id, entry)| (first(entry), id)), ends.max().unwrap_or(0))
    }

    fn take_layers(
        &mut self,
        holder: &mut Element,
        parent: Option<LayerId>,
        gids: &FromGid,
    ) -> Result<(), Error> {
        for node in &mut holder.children {
            let id = LayerId(self.layers.len() as u32);
            let element = take(node, |name| LayerKind::of_tag(name).is_some(), Node::Layer(id));
            let Some(mut element) = element else { continue };
            let kind = LayerKind::of_tag(element.name()).unwrap_or(LayerKind::Tiles);
            // Holds the place of the layer while its children take the next handles.
            self.layers.push(Layer::new(id, parent, kind, Element::new("")));
            let objects = if kind == LayerKind::Objects {
                self.take_objects(&mut element, gids)?
            } else {
                Vec::new()
            };
            if kind == LayerKind::Group {
                self.take_layers(&mut element, Some(id), gids)?;
            }
            self.layers[id.0 as usize] =
                Layer { objects: Arc::new(objects), ..Layer::new(id, parent, kind, element) };
        }
        Ok(())
    }

    /// Leaves one placeholder for all the objects. Any other element between two of them becomes
    /// part of the text before the second, and so keeps its place.
    fn take_objects(&mut self, layer: &mut Element, gids: &FromGid) -> Result<Vec<Object>, Error> {
        let (mut objects, mut others) = (Vec::new(), Vec::new());
        for mut node in std::mem::take(&mut layer.children) {
            let Some(mut element) = take(&mut node, |name| name == "object", Node::Objects) else {
                others.push(node);
                continue;
            };
            if objects.is_empty() {
                layer.children.extend(others.drain(..).chain([node]));
            } else if !others.is_empty() {
                let mut lead = String::new();
                for other in others.drain(..) {
                    if let Node::Element(other) = other {
                        xml::Style::default().print(&other, 0, &mut lead);
                    }
                }
                element.lead = Some((lead + element.lead.as_deref().unwrap_or_default()).into());
            }
            objects.push(self.object(element, gids)?);
        }
        layer.children.extend(others);
        Ok(objects)
    }

    fn object(&mut self, element: Element, gids: &FromGid) -> Result<Object, Error> {
        let source = self.source;
        let coordinate = |name| Ok::<_, Error>(optional(source, &element, name)?.unwrap_or(0.0));
        let position = (coordinate("x")?, coordinate("y")?);
        let path = element.get("template").map(|path| self.loader.resolve(source.path(), &path));
        let loaded = path.map(|path| self.loader.template(&path)).transpose();
        let template = self.unless_missing(loaded, &element, "template")?.flatten();
        let gid = optional(source, &element, "gid")?;
        let cell = match gid {
            Some(gid) => gids.cell(gid).map_err(|why| {
                source.error(element.span_of("gid"), "unknown-gid", format!("the gid {gid} {why}"))
            })?,
            None => template
                .iter()
                .flat_map(|from| &from.tile)
                .find_map(|(path, cell)| {
                    let (id, _) =
                        self.entries().find(|(_, entry)| entry.tileset.path() == Some(path))?;
                    Some(Cell::try_new(id, cell.tile()?.1)?.with_flips(cell.flips()))
                })
                .unwrap_or_default(),
        };
        self.objects_read += 1;
        Ok(Object {
            id: ObjectId(self.objects_read),
            file_id: optional(source, &element, "id")?,
            position,
            cell,
            inherits_cell: gid.is_none(),
            is_new: false,
            xml: Arc::new(element),
            template,
        })
    }
}
