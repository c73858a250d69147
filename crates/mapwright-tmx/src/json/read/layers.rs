//! Maps, layers and objects.

use mapwright_source::Error;

use super::{Reader, Started, add_image, number_text};
use crate::codes;
use crate::json::keys::{FLAG_SHAPES, LAYER_TYPES, POINT_SHAPES};
use crate::json::scan::Json;
use crate::tree::{Element, Spelling};

impl Reader<'_> {
    pub(super) fn map(&mut self, json: Json) -> Result<Element, Error> {
        let mut map = self.start("map", json);
        for tileset in self.list(&map, "tilesets")? {
            map.element.push(self.tileset(tileset));
        }
        self.add_layers(&mut map)?;
        Ok(self.finish(map.element, json))
    }

    fn refuse(&self, json: Json, message: String) -> Error {
        self.source.error(json.span(), codes::JSON_MAP, message).into()
    }

    /// The objects under `key`. Passing over anything else would lose a part of the map.
    fn list<'a>(
        &self,
        owner: &Started<'a>,
        key: &str,
    ) -> Result<impl Iterator<Item = Json<'a>> + use<'a>, Error> {
        if let Some(list) = owner.get(key).filter(|list| list.raw() != "null") {
            let stray = if list.is_list() {
                list.items().find(|item| !item.is_object())
            } else {
                Some(list)
            };
            if let Some(stray) = stray {
                return Err(self.refuse(stray, format!("{key:?} must be a list of objects")));
            }
        }
        Ok(owner.objects(key))
    }

    fn add_layers(&mut self, parent: &mut Started) -> Result<(), Error> {
        for layer in self.list(parent, "layers")? {
            parent.element.push(self.layer(layer)?);
        }
        Ok(())
    }

    fn layer(&mut self, json: Json) -> Result<Element, Error> {
        let stated = json.text("type").unwrap_or_default();
        let Some((_, name)) = LAYER_TYPES.into_iter().find(|(known, _)| *known == stated) else {
            let message = format!(
                "the layer type {stated:?} is not tilelayer, objectgroup, imagelayer or group"
            );
            return Err(self.refuse(json.get("type").unwrap_or(json), message));
        };
        let mut layer = self.start(name, json);
        // Unlike in XML, these two are 0 when they are absent.
        for key in ["visible", "opacity"] {
            if json.get(key).is_none() {
                layer.element.set(key, 0);
            }
        }
        match name {
            "layer" => self.add_data(&mut layer)?,
            "objectgroup" => {
                for object in self.list(&layer, "objects")? {
                    layer.element.push(self.object(object, false));
                }
            }
            "imagelayer" => add_image(&mut layer),
            _ => self.add_layers(&mut layer)?,
        }
        Ok(self.finish(layer.element, json))
    }

    fn add_data(&mut self, layer: &mut Started) -> Result<(), Error> {
        let cells = layer.get("data").filter(|cells| cells.raw() != "null");
        let mut data = Element::new("data");
        let encoding = layer.text("encoding").filter(|encoding| !encoding.is_empty());
        let usual = if cells.is_some_and(Json::is_string) { "base64" } else { "csv" };
        data.set("encoding", encoding.as_deref().unwrap_or(usual));
        if let Some(compression) = layer.text("compression").filter(|name| !name.is_empty()) {
            data.set("compression", compression);
        }
        let chunks =
            layer.get("chunks").filter(|chunks| cells.is_none() || chunks.items().next().is_some());
        if let Some(chunks) = chunks {
            for json in self.list(layer, "chunks")? {
                let chunk = self.start("chunk", json);
                let spelling = self.cells(json, chunk.get("data").unwrap_or(json))?;
                data.push(chunk.element.spelt(spelling));
            }
            layer.element.push(self.finish(data, chunks));
        } else if let Some(cells) = cells {
            // On an infinite map, these say which cells the data is for.
            for key in ["startx", "starty"] {
                if let Some(start) = layer.get(key).and_then(number_text) {
                    data.set(key, start);
                }
            }
            layer.element.push(data.spelt(self.cells(cells, cells)?));
        }
        Ok(())
    }

    /// The spelling of `owner`, whose text is what `cells` has between its brackets or quotes.
    fn cells(&self, owner: Json, cells: Json) -> Result<Spelling, Error> {
        if !cells.is_list() && !cells.is_string() {
            return Err(
                self.refuse(cells, "\"data\" must be a list of gids or a base64 string".to_owned())
            );
        }
        let inside = cells.span().start + 1..cells.span().end - 1;
        Ok(Spelling::json(self.source, owner.span(), Some(inside)))
    }

    pub(super) fn object(&mut self, json: Json, is_template: bool) -> Element {
        let mut object = self.start_with("object", json, is_template);
        for shape in FLAG_SHAPES {
            if object.get(shape).is_some_and(|flag| flag.raw() == "true") {
                object.element.push(Element::new(shape));
            }
        }
        for shape in POINT_SHAPES {
            if let Some(points) = object.get(shape).filter(|points| points.is_list()) {
                object.element.push(Element::new(shape).with("points", points_text(points)));
            }
        }
        if let Some(json) = object.get("text").filter(|text| text.is_object()) {
            let mut text = self.start("text", json);
            text.element.set_text(&text.text("text").unwrap_or_default());
            object.element.push(text.element);
        }
        self.finish(object.element, json)
    }
}

fn points_text(points: Json) -> String {
    let mut text = String::new();
    for point in points.items() {
        let along = |axis| point.get(axis).and_then(number_text).unwrap_or("0".into());
        text.extend([if text.is_empty() { "" } else { " " }, &along("x"), ",", &along("y")]);
    }
    text
}
