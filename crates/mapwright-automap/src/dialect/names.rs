//! What the name of a rule map's layer says.

use mapwright_source::__support::did_you_mean;
use mapwright_tmx::{Layer, Map};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Extent {
    Both,
    Input,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role<'a> {
    Regions(Extent),
    /// Starts with `regions`, but is none of them.
    OtherRegions,
    NoUnderscore,
    Input {
        negative: bool,
        index: &'a str,
        target: &'a str,
    },
    Output {
        index: &'a str,
        target: &'a str,
    },
    Unknown {
        prefix: &'a str,
    },
}

fn after<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then_some(rest)
}

impl<'a> Role<'a> {
    pub(super) fn of(name: &'a str) -> Self {
        if let Some(rest) = after(name, "regions").map(str::to_ascii_lowercase) {
            return match rest {
                _ if rest.is_empty() => Self::Regions(Extent::Both),
                _ if rest.ends_with("input") => Self::Regions(Extent::Input),
                _ if rest.ends_with("output") => Self::Regions(Extent::Output),
                _ => Self::OtherRegions,
            };
        }
        let Some((prefix, target)) = name.split_once('_') else { return Self::NoUnderscore };
        let input = |keyword, negative| {
            Some(Self::Input { negative, index: after(prefix, keyword)?, target })
        };
        let output = || Some(Self::Output { index: after(prefix, "output")?, target });
        input("inputnot", true)
            .or_else(|| input("input", false))
            .or_else(output)
            .unwrap_or(Self::Unknown { prefix })
    }
}

pub(crate) fn has_rule_layers(map: &Map) -> bool {
    let roles: Vec<_> = Leveled::all(map).iter().map(|layer| Role::of(layer.name)).collect();
    roles.iter().any(|role| matches!(role, Role::Input { .. }))
        && roles.iter().any(|role| matches!(role, Role::Output { .. } | Role::Regions(_)))
}

/// Advice for a layer whose name is not understood.
pub(super) fn naming_help(name: &str) -> String {
    let keywords = ["inputnot", "input", "output"];
    let (first, rest) = name.split_once(['_', ' ', '-', '.', ':']).unwrap_or((name, ""));
    let glued = keywords.into_iter().find_map(|keyword| Some((keyword, after(first, keyword)?)));
    let misspelt = || did_you_mean(first, keywords);
    match (glued, misspelt(), rest) {
        (Some((keyword, target)), _, "") if !target.is_empty() => {
            format!("did you mean \"{keyword}_{target}\"?")
        }
        (Some(_), _, rest) if !rest.is_empty() => format!("did you mean \"{first}_{rest}\"?"),
        (None, Some(keyword), rest) if !rest.is_empty() => {
            format!("did you mean \"{keyword}_{rest}\"?")
        }
        _ => "name it input_, inputnot_ or output_, followed by the name of a layer of the map"
            .to_owned(),
    }
}

/// A layer as TileZed sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leveled<'a> {
    pub level: i32,
    pub name: &'a str,
    pub layer: &'a Layer,
}

impl<'a> Leveled<'a> {
    /// Whether the map keeps levels in attributes and not in names.
    pub(crate) fn has_attributes(map: &Map) -> bool {
        map.attribute("version").is_some_and(|version| version == "2.0")
    }

    /// The layers of `map` in file order.
    pub(crate) fn all(map: &'a Map) -> Vec<Self> {
        let leveled = map.layers().map(|layer| {
            let (level, name) = map.layer_level(layer);
            Self { level, name, layer }
        });
        leveled.collect()
    }
}
