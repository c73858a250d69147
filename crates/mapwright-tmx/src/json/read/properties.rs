//! Custom properties, and the project's classes that give their members a type.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Reader, number_text};
use crate::json::scan::Json;
use crate::tree::Element;

/// The members of each class that a project defines.
#[derive(Debug, Default)]
pub(crate) struct Classes(FxHashMap<String, FxHashMap<String, MemberType>>);

#[derive(Debug)]
struct MemberType {
    kind: Option<String>,
    custom: Option<String>,
}

impl Classes {
    /// Those of a `.tiled-project` file.
    pub(crate) fn of(project: Json) -> Self {
        let mut classes = Self::default();
        for class in project.get("propertyTypes").into_iter().flat_map(Json::items) {
            let members =
                classes.0.entry(class.text("name").unwrap_or_default().into()).or_default();
            for member in class.get("members").into_iter().flat_map(Json::items) {
                let kind = member.text("type").map(String::from);
                let custom = member.text("propertyType").map(String::from);
                members.insert(
                    member.text("name").unwrap_or_default().into(),
                    MemberType { kind, custom },
                );
            }
        }
        classes
    }
}

/// A property, a member of a class or an item of a list.
struct Entry<'a> {
    /// An item has none.
    name: Option<&'a str>,
    kind: Option<&'a str>,
    custom: Option<&'a str>,
    value: Option<Json<'a>>,
}

/// The type of a value that states none.
fn type_of(value: Option<Json>) -> &'static str {
    let raw = value.map_or("null", Json::raw);
    match raw.as_bytes()[0] {
        b'{' => "class",
        b'[' => "list",
        b't' | b'f' => "bool",
        b'"' | b'n' => "string",
        _ if raw.parse::<i64>().is_ok() => "int",
        _ => "float",
    }
}

impl Reader<'_> {
    /// `properties` is a list or, before Tiled 1.2, an object whose `types` are in another.
    pub(super) fn add_properties(
        &mut self,
        owner: &mut Element,
        properties: Json,
        types: Option<Json>,
    ) {
        let mut list = Element::new("properties");
        for json in properties.items().filter(|item| item.is_object()) {
            let property = self.typed_entry(json, true);
            list.push(self.finish(property, json));
        }
        let types: FxHashMap<_, _> = types
            .into_iter()
            .flat_map(Json::members)
            .map(|member| (member.key, member.value))
            .collect();
        for member in properties.members() {
            let kind = types.get(&member.key).and_then(|kind| kind.scalar());
            let value = Some(member.value);
            list.push(self.entry(&Entry {
                name: Some(&member.key),
                kind: kind.as_deref(),
                custom: None,
                value,
            }));
        }
        if !list.children().is_empty() {
            let after_settings = owner.children().iter().take_while(|node| {
                !node.is("image") && !node.is("objectgroup") && !node.is("animation")
            });
            owner.insert(after_settings.count(), list.into());
        }
    }

    /// An object with a `type` and a `value`.
    fn typed_entry(&mut self, json: Json, is_named: bool) -> Element {
        let [mut name, mut kind, mut custom, mut value] = [None; 4];
        for member in json.members() {
            match &*member.key {
                "name" => name = Some(member.value),
                "type" => kind = Some(member.value),
                "propertytype" => custom = Some(member.value),
                "value" => value = Some(member.value),
                _ => {}
            }
        }
        let [name, kind, custom] = [name, kind, custom].map(|text| text.and_then(Json::scalar));
        let name = is_named.then(|| name.as_deref().unwrap_or_default());
        self.entry(&Entry { name, kind: kind.as_deref(), custom: custom.as_deref(), value })
    }

    fn entry(&mut self, entry: &Entry) -> Element {
        let found = type_of(entry.value);
        // A stated type converts a simple value, but cannot make one of a class or a list.
        let kind =
            if matches!(found, "class" | "list") { found } else { entry.kind.unwrap_or(found) };
        let fields = &mut self.scratch;
        fields.reset(if entry.name.is_some() { "property" } else { "item" });
        if let Some(name) = entry.name {
            fields.push("name", name);
        }
        if kind != "string" {
            fields.push("type", kind);
        }
        if let Some(custom) = entry.custom.filter(|custom| !custom.is_empty()) {
            fields.push("propertytype", custom);
        }
        let text = match kind {
            "class" | "list" => None,
            "int" | "float" | "object" => {
                Some(entry.value.and_then(number_text).unwrap_or("0".into()))
            }
            _ => Some(entry.value.and_then(Json::scalar).unwrap_or_default()),
        };
        if let Some(text) = text {
            fields.push("value", &text);
        }
        let mut element = Element::from_parts(fields.finish(), Vec::new());
        if let Some(value) = entry.value {
            for item in value.items() {
                element.push(self.item(item));
            }
            self.add_members(&mut element, entry.custom, value);
        }
        element
    }

    fn item(&mut self, json: Json) -> Element {
        if json.get("value").is_some() {
            return self.typed_entry(json, false);
        }
        self.entry(&Entry { name: None, kind: None, custom: None, value: Some(json) })
    }

    /// The members of a class's value carry no types: only the project has them.
    fn add_members(&mut self, owner: &mut Element, class: Option<&str>, value: Json) {
        for member in value.members() {
            let classes =
                class.map(|_| Arc::clone(self.classes.get_or_insert_with(&mut self.find_classes)));
            let declared = classes
                .as_ref()
                .zip(class)
                .and_then(|(all, class)| all.0.get(class)?.get(&*member.key));
            let entry = Entry {
                name: Some(&member.key),
                kind: declared.and_then(|declared| declared.kind.as_deref()),
                custom: declared.and_then(|declared| declared.custom.as_deref()),
                value: Some(member.value),
            };
            owner.child_or_push("properties").push(self.entry(&entry));
        }
    }
}
