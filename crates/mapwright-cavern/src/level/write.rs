//! Writing a level as the game's editor does: every section, in its order, with CRLF.

use std::fmt;

use mapwright_source::Encoding;

use super::Level;
use super::section::Section;
use super::syntax::push_number;
use crate::grid::Grid;

const END: &str = "\r\n";

impl Level {
    /// The bytes of the `.dat` file.
    ///
    /// They are in the level's [encoding](Self::encoding) if the game would read the text rightly
    /// in it, and otherwise in UTF-8 with a byte order mark.
    pub fn to_bytes(&self) -> Vec<u8> {
        let text = self.file_text();
        match self.encoding {
            Encoding::UTF_8 if text.is_ascii() => text.into_bytes(),
            Encoding::WINDOWS_1252 if self.encoding.can_encode(&text) => {
                self.encoding.encode(&text)
            }
            Encoding::UTF_16_LE | Encoding::UTF_16_BE => self.encoding.encode(&text),
            _ => Encoding::UTF_8_BOM.encode(&text),
        }
    }

    pub(crate) fn file_text(&self) -> String {
        let mut out = String::with_capacity(self.tiles.cells.len() * 20);
        for (section, name) in Section::NAMED {
            out.extend([name, "{", END]);
            self.write_section(section, &mut out);
            out.extend(["}", END]);
        }
        for (name, text) in &self.other_sections {
            out.extend([name, "{", END]);
            write_text(text, &mut out);
            out.extend(["}", END]);
        }
        out
    }

    fn write_section(&self, section: Section, out: &mut String) {
        match section {
            Section::Info => {
                out.extend(self.info.iter().flat_map(|(key, value)| [key, ":", value, END]));
            }
            Section::Tiles => write_grid(&self.tiles, |tile| tile.id().into(), out),
            Section::Height => write_grid(&self.heights, i64::from, out),
            Section::Resources => {
                for (title, grid) in [("crystals:", &self.crystals), ("ore:", &self.ore)] {
                    out.extend([title, END]);
                    write_grid(grid, i64::from, out);
                }
            }
            Section::Objectives => {
                out.extend(self.objectives.iter().map(|goal| format!("{goal}{END}")))
            }
            Section::Landslides | Section::Erosion => {
                for line in
                    if section == Section::Erosion { &self.erosion } else { &self.landslides }
                {
                    line.write(out);
                    out.push_str(END);
                }
            }
            _ => match section.text() {
                Some(text) => write_text(self.text(text), out),
                None => out.extend(self.units_in(section).iter().map(|unit| unit.record() + END)),
            },
        }
    }
}

fn write_text(text: &str, out: &mut String) {
    if !text.is_empty() {
        out.extend(text.split('\n').flat_map(|line| [line, END]));
    }
}

fn write_grid<T: Copy>(grid: &Grid<T>, number: impl Fn(T) -> i64, out: &mut String) {
    for row in grid.cells.chunks(grid.cols as usize) {
        for &value in row {
            push_number(out, number(value));
            out.push(',');
        }
        out.push_str(END);
    }
}

/// The text of the `.dat` file. To save it, use [`Level::to_bytes`], which adds the byte order mark
/// that the game needs for any letter outside ASCII.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file_text())
    }
}
