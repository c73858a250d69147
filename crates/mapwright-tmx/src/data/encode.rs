//! Cells to text, laid out like the text that they replace.

use std::fmt::Write;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::LayerEncoding;
use super::deflate::Deflater;
use super::gids::ToGid;
use crate::format::Format;
use crate::grid::Grid;
use crate::rect::Rect;
use crate::tree::Content;
use crate::xml::Style;

/// Writes the cells of one layer.
pub(crate) struct Encoder<'a> {
    pub grid: &'a Grid,
    pub gids: &'a ToGid,
    pub encoding: LayerEncoding,
    pub format: Format,
    pub deflater: &'a Deflater,
    pub style: &'a Style,
}

impl Encoder<'_> {
    /// The content of an element at `depth` that holds `area`. `old` is what it held before, if
    /// that was in the same encoding.
    pub(crate) fn content(&self, area: Rect, depth: usize, old: Option<&str>) -> Content {
        let old = old.filter(|old| !old.trim_ascii().is_empty());
        if let Some(patched) = old.and_then(|old| self.patch_csv(area, old)) {
            return Content::Verbatim(patched);
        }
        match (self.format, self.encoding) {
            (Format::Xml, _) => Content::Verbatim(self.xml_text(area, depth, old)),
            (Format::Json, LayerEncoding::Csv | LayerEncoding::Xml) => {
                let mut rows = String::new();
                self.write_csv(area, "\n", &mut rows);
                Content::Rows(rows)
            }
            (Format::Json, _) => Content::Base64(STANDARD.encode(self.packed(area))),
        }
    }

    fn xml_text(&self, area: Rect, depth: usize, old: Option<&str>) -> String {
        let outer = self.style.line(depth);
        let (mut text, end) = match (old, self.encoding) {
            (Some(old), _) => {
                let start = old.len() - old.trim_ascii_start().len();
                (old[..start].to_owned(), &old[old.trim_ascii_end().len()..])
            }
            (None, LayerEncoding::Csv) => (self.style.newline.to_owned(), self.style.newline),
            (None, _) => (self.style.line(depth + 1), &*outer),
        };
        match self.encoding {
            LayerEncoding::Xml => self.write_xml(area, &text.clone(), &mut text),
            LayerEncoding::Csv => self.write_csv(area, self.style.newline, &mut text),
            _ => STANDARD.encode_string(self.packed(area), &mut text),
        }
        text + end
    }

    /// Puts the gids of the cells from (`x`, `y`) on into `out`.
    pub(crate) fn read(&self, x: i32, y: i32, out: &mut [u32]) {
        self.grid.read_row_as(x, y, out, |bits| self.gids.gid_of_bits(bits));
    }

    fn each_gid(&self, area: Rect, mut take: impl FnMut(u64, u32)) {
        let mut buffer = vec![0; area.width().min(1 << 12) as usize];
        let mut numbers = 0..;
        for (x, y, length) in parts_of_rows(area, 0..area.area(), buffer.len()) {
            self.read(x, y, &mut buffer[..length]);
            for (&gid, number) in buffer[..length].iter().zip(&mut numbers) {
                take(number, gid);
            }
        }
    }

    fn write_xml(&self, area: Rect, between: &str, out: &mut String) {
        self.each_gid(area, |number, gid| {
            out.push_str(if number == 0 { "" } else { between });
            match gid {
                0 => out.push_str("<tile/>"),
                _ => drop(write!(out, "<tile gid=\"{gid}\"/>")),
            }
        });
    }

    fn write_csv(&self, area: Rect, newline: &str, out: &mut String) {
        let mut digits = itoa::Buffer::new();
        self.each_gid(area, |number, gid| {
            if number > 0 {
                out.push(',');
                if number % u64::from(area.width()) == 0 {
                    out.push_str(newline);
                }
            }
            out.push_str(digits.format(gid));
        });
    }

    /// `old` with its numbers replaced and its spacing kept, if it is plain CSV of this size.
    fn patch_csv(&self, area: Rect, old: &str) -> Option<String> {
        if self.encoding != LayerEncoding::Csv || old.contains('<') || old.contains('&') {
            return None;
        }
        let mut rest = old;
        let mut out = String::with_capacity(old.len());
        let mut digits = itoa::Buffer::new();
        let mut fits = true;
        self.each_gid(area, |_, gid| {
            let spacing = rest.bytes().take_while(|byte| !byte.is_ascii_digit()).count();
            let length = rest[spacing..].bytes().take_while(u8::is_ascii_digit).count();
            fits &= length > 0;
            out.extend([&rest[..spacing], digits.format(gid)]);
            rest = &rest[spacing + length..];
        });
        (fits && !rest.contains(|next: char| next.is_ascii_digit())).then(|| out + rest)
    }

    /// Fills `out` with the gids of the cells of `area`, from the one numbered `start` on.
    fn read_bytes(&self, area: Rect, start: u64, mut out: &mut [[u8; 4]]) {
        for (x, y, length) in parts_of_rows(area, start..start + out.len() as u64, out.len()) {
            let part;
            (part, out) = out.split_at_mut(length);
            self.grid.read_row_as(x, y, part, |bits| self.gids.gid_of_bits(bits).to_le_bytes());
        }
    }

    fn bytes(&self, area: Rect) -> Vec<u8> {
        let mut gids = vec![[0; 4]; area.area() as usize];
        self.read_bytes(area, 0, &mut gids);
        gids.into_flattened()
    }

    fn packed(&self, area: Rect) -> Vec<u8> {
        match self.encoding {
            LayerEncoding::Gzip | LayerEncoding::Zlib => {
                let gids = |start, out: &mut [[u8; 4]]| self.read_bytes(area, start, out);
                self.deflater.stream(area.area(), &gids, self.encoding == LayerEncoding::Gzip)
            }
            LayerEncoding::Zstd => super::zstd::compress(&self.bytes(area)),
            _ => self.bytes(area),
        }
    }
}

/// Cuts the cells numbered `cells` in `area` into parts of rows that have at most `most` cells.
/// Gives the first cell and the length of each.
fn parts_of_rows(
    area: Rect,
    mut cells: Range<u64>,
    most: usize,
) -> impl Iterator<Item = (i32, i32, usize)> {
    let width = u64::from(area.width());
    std::iter::from_fn(move || {
        let first = cells.clone().next()?;
        let length = (width - first % width).min(cells.end - first).min(most as u64);
        cells.start += length;
        let (x, y) = ((first % width) as i32, (first / width) as i32);
        Some((area.left() + x, area.top() + y, length as usize))
    })
}
