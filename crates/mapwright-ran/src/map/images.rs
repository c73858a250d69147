//! The images that Dominions 6 finds by name, to show a province whose terrain changes.

use std::path::Path;

use mapwright_source::Files;

/// `world_forest.tga` is the look of forests, and `world_forestw.tga` their look in winter.
const LOOKS: [&str; 8] = ["forest", "waste", "farm", "swamp", "highland", "plain", "kelp", "water"];

/// The terrain images that exist for the plane at `path`, whose `#imagefile` is `image`. They are
/// named as the map would name them.
pub(super) fn find_terrain_images(files: &dyn Files, path: &Path, image: &str) -> Vec<String> {
    let image_path = files.resolve(path, image);
    let subfolder = &image[..image.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    // The manual's example gives the map and its image one name, so either may be the one that
    // counts.
    let stems: Vec<_> = [image_path.as_path(), path]
        .iter()
        .filter_map(|named| Some(named.file_stem()?.to_str()?.to_lowercase()))
        .collect();
    let mut found = Vec::new();
    for entry in files.list(image_path.parent().unwrap_or(Path::new(""))).unwrap_or_default() {
        if let Some(name) = entry.file_name().and_then(|name| name.to_str())
            && is_terrain_image(&name.to_lowercase(), &stems)
        {
            found.push(format!("{subfolder}{name}"));
        }
    }
    found
}

fn is_terrain_image(file_name: &str, stems: &[String]) -> bool {
    let Some((name, "tga" | "png" | "rgb")) = file_name.rsplit_once('.') else { return false };
    let Some((stem, look)) = name.rsplit_once('_') else { return false };
    let is_look = look == "winter" || LOOKS.contains(&look.strip_suffix('w').unwrap_or(look));
    is_look && stems.iter().any(|known| known == stem)
}
