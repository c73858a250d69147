//! Telling which editor a project is for.

use mapwright_tmx::{LayerKind, Map, Orientation};

use super::names::{Extent, Leveled, Role};
use super::tiled::properties::{INPUT_PROPERTIES, MAP_PROPERTIES, RULE_OPTIONS};
use super::{Dialect, Verdict, tilezed};

/// The first evidence found for each editor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Signs {
    tilezed: Option<&'static str>,
    tiled: Option<&'static str>,
}

fn first(signs: &[(bool, &'static str)]) -> Option<&'static str> {
    signs.iter().find(|(is_there, _)| *is_there).map(|&(_, reason)| reason)
}

impl Signs {
    pub(crate) fn of_map(map: &Map) -> Self {
        let has_levels = Leveled::has_attributes(map)
            && map.layers().any(|layer| layer.attribute("level").is_some());
        let tilezed = first(&[
            (map.orientation() == Orientation::LevelIsometric, "a map is levelisometric"),
            (has_levels, "a map's layers have levels"),
            (
                map.other_elements().any(|name| name.starts_with("bmp-")),
                "a map has WorldEd's bitmap data",
            ),
        ]);
        let tiled = first(&[
            (map.attribute("tiledversion").is_some(), "a map was saved by Tiled"),
            (map.is_infinite(), "a map is infinite"),
            (map.layers().any(|layer| layer.kind() == LayerKind::Group), "a map has group layers"),
        ]);
        Self { tilezed, tiled }
    }

    pub(crate) fn of_manifest(has_project: bool, has_filters: bool) -> Self {
        let tiled = first(&[
            (has_project, "there is a .tiled-project file"),
            (has_filters, "the manifest has [filter] lines"),
        ]);
        Self { tilezed: None, tiled }
    }

    pub(crate) fn of_rule_map(map: &Map) -> Self {
        let layers = Leveled::all(map);
        let any = |has: &dyn Fn(&Leveled) -> bool| layers.iter().any(has);
        let is_input = |leveled: &Leveled| matches!(Role::of(leveled.name), Role::Input { .. });
        let is_regions = |leveled: &Leveled| {
            matches!(Role::of(leveled.name), Role::Regions(Extent::Both | Extent::Input))
        };
        let object_input =
            any(&|leveled| is_input(leveled) && leveled.layer.kind() == LayerKind::Objects);
        let among =
            |name: &str, known: &[&str]| known.iter().any(|known| known.eq_ignore_ascii_case(name));
        let only_tiled = |name: &str| {
            [&MAP_PROPERTIES[..], &RULE_OPTIONS, &INPUT_PROPERTIES]
                .iter()
                .any(|known| among(name, known))
                && !among(name, &tilezed::properties::PROPERTIES)
        };
        let mut properties =
            map.properties().iter().chain(map.layers().flat_map(|layer| layer.properties().iter()));
        let special_tiles = map.tilesets().any(|(_, tileset)| {
            tileset
                .described_tiles()
                .any(|id| tileset.tile_properties(id).get("MatchType").is_some())
        });
        let tiled = first(&[
            (!any(&is_regions), "a rule map has no regions layer"),
            (special_tiles, "a rule map uses Tiled's special tiles"),
            (
                any(&|leveled| leveled.name.eq_ignore_ascii_case("rule_options")),
                "a rule map has rule_options",
            ),
            (any(&|leveled| leveled.name.starts_with("//")), "a rule map has a // layer"),
            (
                properties.any(|property| only_tiled(&property.name)),
                "a rule map has properties that only Tiled knows",
            ),
        ]);
        Self::of_map(map)
            .or(Self { tilezed: object_input.then_some("a rule map matches objects"), tiled })
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self { tilezed: self.tilezed.or(other.tilezed), tiled: self.tiled.or(other.tiled) }
    }

    /// Whether no further sign could change the verdict.
    pub(crate) fn is_settled(self) -> bool {
        self.tiled.is_some()
    }

    pub(crate) fn verdict(self) -> Verdict {
        match (self.tiled, self.tilezed) {
            (Some(reason), _) => Verdict { dialect: Dialect::Tiled, reason },
            (None, Some(reason)) => Verdict { dialect: Dialect::TileZed, reason },
            (None, None) => {
                Verdict { dialect: Dialect::Tiled, reason: "nothing points to TileZed" }
            }
        }
    }
}
