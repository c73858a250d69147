//! `mapwright automap apply --diff-picture`.

use std::collections::HashMap;
use std::path::Path;

use mapwright::render::tmx::{Marks, Options, draw};
use mapwright::source::Error;
use mapwright::tmx::{Change, Changes};

use crate::shell::{Disk, Replace, limits, report};

const RED: [u8; 3] = [255, 0, 0];

/// Draws the changed map, with a mark on each changed cell and at each added or removed object.
pub(super) fn save_picture(disk: &Disk, changes: &Changes, path: &Path) -> Result<(), Error> {
    let map = changes.after();
    let mut by_layer = HashMap::<_, Vec<_>>::new();
    for change in changes.cells() {
        by_layer.entry(change.layer).or_default().push((change.x, change.y));
    }
    for (layer, id, change) in changes.objects() {
        let owner = if change == Change::Removed { changes.before() } else { map };
        if let Some(object) = owner.layer(layer).and_then(|layer| layer.object(id)) {
            let [left, top, width, height] = owner.object_bounds(object);
            let middle = (left + width / 2.0, top + height / 2.0);
            by_layer.entry(layer).or_default().push(map.projection().object_to_cell(middle));
        }
    }
    let mut options = Options::default().limits(limits::render());
    for layer in map.layers() {
        if let Some(cells) = by_layer.remove(&layer.id()) {
            options = options.mark(Marks::new(RED, cells).on_layer(layer.id()));
        }
    }
    let picture = draw(disk, map, &options)?;
    report(picture.warnings());
    disk.save(path, &picture.to_png()?, Replace::Yes).map(drop)
}
