//! Text to gids, a few rows at a time, so that no more is inflated than the layer declares.

use std::io::{Cursor, Read};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use quick_xml::events::Event;

use super::LayerEncoding;
use crate::codes;
use crate::rect::Rect;

/// What is wrong with a layer's data.
#[derive(Debug, thiserror::Error)]
pub(crate) enum DataError {
    #[error("the data is damaged: {0}")]
    Damaged(String),
    #[error("the data has {found} cells, but {}x{} is {}", area.width(), area.height(), area.area())]
    MisSized { found: String, area: Rect },
    #[error("the gid {gid} at cell {x},{y} {why}")]
    UnknownGid { gid: u32, x: i32, y: i32, why: super::gids::BadGid },
    #[error("the encoding or compression is not csv, base64, gzip, zlib or zstd")]
    UnknownEncoding,
    #[error("the chunk has no valid position and size")]
    MisplacedChunk,
}

impl DataError {
    pub(crate) fn code(&self) -> &'static str {
        match self {
            Self::Damaged(_) => codes::DAMAGED_LAYER,
            Self::MisSized { .. } => codes::MIS_SIZED_LAYER,
            Self::UnknownGid { .. } => codes::UNKNOWN_GID,
            Self::UnknownEncoding => codes::UNKNOWN_ENCODING,
            Self::MisplacedChunk => codes::INVALID_ATTRIBUTE,
        }
    }
}

fn damaged(cause: impl ToString) -> DataError {
    DataError::Damaged(cause.to_string())
}

fn not_a_gid(text: &str) -> DataError {
    damaged(format!("{:?} is not a gid", &text[..text.floor_char_boundary(20)]))
}

/// How many gids are decoded at once.
const BATCH: u64 = 1 << 14;

/// Gids that lie side by side in one row, starting at the cell (`x`, `y`).
pub(crate) struct Run<'a> {
    pub x: i32,
    pub y: i32,
    pub gids: &'a mut [u32],
}

/// What one [`GidReader`] leaves for the next. A map can have thousands of small layers or chunks,
/// and a new inflater for each would take longer than their cells.
#[derive(Default)]
pub(crate) struct Buffers {
    zlib: Option<ZlibDecoder<Cursor<Vec<u8>>>>,
    bytes: Vec<u8>,
    batch: Vec<u32>,
}

/// Reads the gids of a layer or chunk.
pub(crate) struct GidReader<'a> {
    input: Input<'a>,
    area: Rect,
    /// How many gids have been handed out.
    done: u64,
    batch: &'a mut Vec<u32>,
    /// How much of `batch` has been handed out.
    used: usize,
}

enum Input<'a> {
    Xml(quick_xml::Reader<&'a [u8]>),
    /// The fields that are left, or `None` after the last.
    Csv(Option<&'a [u8]>),
    Binary {
        stream: Box<dyn Read + 'a>,
        bytes: &'a mut Vec<u8>,
    },
}

impl<'a> GidReader<'a> {
    /// `text` holds the gids of `area`.
    pub(crate) fn new(
        text: &'a str,
        encoding: LayerEncoding,
        area: Rect,
        Buffers { zlib, bytes, batch }: &'a mut Buffers,
    ) -> Result<Self, DataError> {
        batch.clear();
        let input = match encoding {
            LayerEncoding::Xml => Input::Xml(quick_xml::Reader::from_str(text)),
            LayerEncoding::Csv => {
                let text = text.trim_ascii();
                let fields = text.strip_suffix(',').unwrap_or(text).as_bytes();
                Input::Csv((!fields.is_empty()).then_some(fields))
            }
            _ => Input::Binary { stream: unpack(unbase64(text)?, encoding, zlib)?, bytes },
        };
        Ok(Self { input, area, done: 0, batch, used: 0 })
    }

    /// The next gids, or `None` if the area is full and the text has no more.
    pub(crate) fn next_run(&mut self) -> Result<Option<Run<'_>>, DataError> {
        let area = self.area;
        if self.done == area.area() {
            return match self.input.fill(&mut [0])? {
                0 => Ok(None),
                _ => Err(DataError::MisSized { found: "too many".to_owned(), area }),
            };
        }
        if self.used == self.batch.len() {
            self.batch.resize((area.area() - self.done).min(BATCH) as usize, 0);
            self.used = 0;
            let found = self.input.fill(self.batch)?;
            if found < self.batch.len() {
                let found = (self.done + found as u64).to_string();
                return Err(DataError::MisSized { found, area });
            }
        }
        let width = u64::from(area.width());
        let (x, y) = (self.done % width, self.done / width);
        let length = (self.batch.len() - self.used).min((width - x) as usize);
        let gids = &mut self.batch[self.used..][..length];
        self.used += length;
        self.done += length as u64;
        Ok(Some(Run { x: area.left() + x as i32, y: area.top() + y as i32, gids }))
    }
}

impl Input<'_> {
    /// Fills `out` with the next gids, and says how many there were.
    fn fill(&mut self, out: &mut [u32]) -> Result<usize, DataError> {
        match self {
            Self::Xml(reader) => fill_from_xml(reader, out),
            Self::Csv(rest) => fill_from_csv(rest, out),
            Self::Binary { stream, bytes } => fill_from_bytes(stream, bytes, out),
        }
    }
}

fn fill_from_xml(
    reader: &mut quick_xml::Reader<&[u8]>,
    out: &mut [u32],
) -> Result<usize, DataError> {
    let mut count = 0;
    while count < out.len() {
        let tile = match reader.read_event().map_err(damaged)? {
            Event::Start(tile) | Event::Empty(tile) => tile,
            Event::Eof => break,
            _ => continue,
        };
        out[count] = match tile.try_get_attribute("gid").map_err(damaged)? {
            Some(gid) => gid.value.trim().parse().map_err(|_| not_a_gid(&gid.value))?,
            None => 0,
        };
        count += 1;
    }
    Ok(count)
}

fn fill_from_csv(rest: &mut Option<&[u8]>, out: &mut [u32]) -> Result<usize, DataError> {
    let Some(mut text) = *rest else { return Ok(0) };
    for (index, gid) in out.iter_mut().enumerate() {
        // Nearly every field is a few digits that end at their comma. Nine cannot overflow.
        text = text.trim_ascii_start();
        let mut number = 0;
        let mut digits = 0;
        while digits < 9
            && let Some(byte @ b'0'..=b'9') = text.get(digits)
        {
            number = number * 10 + u32::from(byte - b'0');
            digits += 1;
        }
        if digits > 0 && text.get(digits) == Some(&b',') {
            *gid = number;
            text = &text[digits + 1..];
            continue;
        }
        let comma = text.iter().position(|&byte| byte == b',');
        *gid = parse_field(text[..comma.unwrap_or(text.len())].trim_ascii_end())?;
        let Some(comma) = comma else {
            *rest = None;
            return Ok(index + 1);
        };
        text = &text[comma + 1..];
    }
    *rest = Some(text);
    Ok(out.len())
}

fn parse_field(field: &[u8]) -> Result<u32, DataError> {
    let add_digit =
        |sum: u32, byte: &u8| sum.checked_mul(10)?.checked_add(char::from(*byte).to_digit(10)?);
    let Some(b'0'..=b'9') = field.first() else {
        return Err(not_a_gid(&String::from_utf8_lossy(field)));
    };
    if let Some(gid) = field.iter().try_fold(0, add_digit) {
        return Ok(gid);
    }
    // In JSON 8.0 and 8 are the same number, and scripts often write the first.
    let text = String::from_utf8_lossy(field);
    match text.parse::<f64>() {
        Ok(number) if f64::from(number as u32) == number => Ok(number as u32),
        _ => Err(not_a_gid(&text)),
    }
}

fn fill_from_bytes(
    stream: &mut dyn Read,
    bytes: &mut Vec<u8>,
    out: &mut [u32],
) -> Result<usize, DataError> {
    bytes.resize(out.len() * 4, 0);
    let mut filled = 0;
    while filled < bytes.len() {
        match stream.read(&mut bytes[filled..]).map_err(damaged)? {
            0 => break,
            read => filled += read,
        }
    }
    let (words, rest) = bytes[..filled].as_chunks();
    for (gid, word) in out.iter_mut().zip(words) {
        *gid = u32::from_le_bytes(*word);
    }
    if rest.is_empty() { Ok(words.len()) } else { Err(damaged("it ends in the middle of a cell")) }
}

fn unpack<'a>(
    packed: Vec<u8>,
    encoding: LayerEncoding,
    zlib: &'a mut Option<ZlibDecoder<Cursor<Vec<u8>>>>,
) -> Result<Box<dyn Read + 'a>, DataError> {
    // Some writers label gzip as zlib or the reverse, which Tiled accepts.
    let is_gzip = packed.starts_with(&[0x1F, 0x8B]);
    Ok(match encoding {
        LayerEncoding::Gzip | LayerEncoding::Zlib if is_gzip => {
            Box::new(GzDecoder::new(Cursor::new(packed)))
        }
        LayerEncoding::Gzip | LayerEncoding::Zlib => {
            let decoder = zlib.get_or_insert_with(|| ZlibDecoder::new(Cursor::default()));
            decoder.reset(Cursor::new(packed));
            Box::new(decoder)
        }
        LayerEncoding::Zstd => Box::new(super::zstd::Frames::new(packed).map_err(damaged)?),
        _ => Box::new(Cursor::new(packed)),
    })
}

pub(crate) fn unbase64(text: &str) -> Result<Vec<u8>, DataError> {
    const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);
    const ENGINE: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::STANDARD, LENIENT);
    // Most files have it on one line, which needs no copy.
    let unwrapped = |_| ENGINE.decode(text.split_ascii_whitespace().collect::<String>());
    let bytes = ENGINE.decode(text.trim_ascii()).or_else(unwrapped);
    bytes.map_err(|cause| damaged(format!("it is not base64 ({cause})")))
}
