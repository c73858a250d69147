//! What a border with offset corners hides of its map.

use mapwright_border::Layout;
use mapwright_source::Diagnostic;

use super::map::MapImage;
use super::vector::Label;
use crate::codes;

pub(super) struct Clip {
    /// The side of the square that is hidden at each corner.
    pub square: f64,
    /// The width of the strip that is hidden along each edge.
    strip: f64,
}

impl Clip {
    pub(super) fn of(layout: &Layout) -> Option<Self> {
        // The visible outline starts on the top edge, just right of the notch.
        let &(square, strip) = layout.clip()?.first()?;
        Some(Self { square, strip })
    }

    /// Names the labels that are cut off. Only an SVG map says where its labels are.
    pub(super) fn hidden_labels(&self, map: &MapImage) -> Option<Diagnostic> {
        const MOST_NAMED: usize = 5;
        let hidden = map.vector()?.labels().filter(|label| self.cuts(label, map.size()));
        let names =
            Vec::from_iter(hidden.take(MOST_NAMED).map(|label| format!("{:?}", label.text)));
        if names.is_empty() {
            return None;
        }
        let message = format!("the border cuts off these labels: {}", names.join(", "));
        let help = "to keep the whole map, use plain corners, or leave out CLIP";
        Some(
            Diagnostic::warning(codes::HIDDEN_LABELS, message)
                .with_file(map.path())
                .with_help(help),
        )
    }

    fn cuts(&self, label: &Label, (width, height): (f64, f64)) -> bool {
        // How near the label comes to either edge.
        let gap =
            |low: f32, high: f32, side: f64| f64::from(low).min(side - f64::from(high)).max(0.0);
        let x = gap(label.bounds.left(), label.bounds.right(), width);
        let y = gap(label.bounds.top(), label.bounds.bottom(), height);
        x.max(y) < self.square || x.min(y) < self.strip
    }
}
