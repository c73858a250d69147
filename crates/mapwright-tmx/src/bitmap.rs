//! The bitmaps in which WorldEd keeps the ground of a Project Zomboid cell.

use crate::map::Map;

/// The names of the layers whose tiles TileZed derives from a colour that the map's bitmaps hold.
pub fn bitmap_layers(map: &Map) -> Vec<&str> {
    let settings = map.xml.all("bmp-settings");
    let rules =
        settings.flat_map(|settings| settings.all("rules")).flat_map(|list| list.all("rule"));
    let painted = rules.filter(|rule| {
        let mut images = map.xml.all("bmp-image");
        let image = images.find(|image| image.get("index") == rule.get("bitmapIndex"));
        image.is_some_and(|image| {
            image.all("color").any(|color| color.get("rgb") == rule.get("color"))
        })
    });
    painted.filter_map(|rule| rule.get("targetLayer")).collect()
}
