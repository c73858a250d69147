//! Text to gids, a few rows at a time, so that no more is inflated than the layer declares.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use quick_xml::events::Event;

use super::LayerEncoding;
use crate::Rect;
use crate::xml::Element;

/// What is wrong with a layer's data: a code and a message.
pub(crate) struct Fault(pub &'static str, pub String);

fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault("damaged-layer", format!("the data is damaged: {cause}"))
}

/// Fills a buffer with the next gids, and says how many there were.
type Supply<'a> = Box<dyn FnMut(&mut [u32]) -> Result<usize, Fault> + 'a>;

const BATCH: usize = 1 << 14;

/// Hands the gids of `block`, which covers `area`, to `take` as (x, y, part of a row).
pub(crate) fn decode(
    block: &Element,
    encoding: LayerEncoding,
    area: Rect,
    mut take: impl FnMut(i32, i32, &mut [u32]) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let text = if encoding == LayerEncoding::Xml { block.raw_text().into() } else { block.text() };
    let mut supply = match encoding {
        LayerEncoding::Xml => xml_supply(&text),
        LayerEncoding::Csv => csv_supply(&text),
        _ => binary_supply(&text, encoding)?,
    };
    let mis_sized = |found: &str| {
        let (width, height, cells) = (area.width(), area.height(), area.area());
        Fault(
            "mis-sized-layer",
            format!("the data has {found} cells, but {width}x{height} is {cells}"),
        )
    };
    let mut buffer = vec![0; area.area().min(BATCH as u64) as usize];
    let (mut done, width) = (0, u64::from(area.width()));
    while done < area.area() {
        let wanted = (area.area() - done).min(BATCH as u64) as usize;
        let found = supply(&mut buffer[..wanted])?;
        if found < wanted {
            return Err(mis_sized(&(done + found as u64).to_string()));
        }
        let mut rest = &mut buffer[..wanted];
        while !rest.is_empty() {
            let (x, y) = (done % width, done / width);
            let (part, later) = rest.split_at_mut(rest.len().min((width - x) as usize));
            done += part.len() as u64;
            take(area.left() + x as i32, area.top() + y as i32, part)?;
            rest = later;
        }
    }
    if supply(&mut [0])? > 0 { Err(mis_sized("too many")) } else { Ok(()) }
}

fn not_a_gid(text: &str) -> Fault {
    damaged(format_args!("{:?} is not a gid", &text[..text.floor_char_boundary(20)]))
}

fn xml_supply(text: &str) -> Supply<'_> {
    let mut reader = quick_xml::Reader::from_str(text);
    Box::new(move |out| {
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
    })
}

fn csv_supply(text: &str) -> Supply<'_> {
    let text = text.trim_ascii();
    let text = text.strip_suffix(',').unwrap_or(text).as_bytes();
    let mut fields = text.split(|&byte| byte == b',').skip(usize::from(text.is_empty()));
    Box::new(move |out| {
        let mut count = 0;
        for (gid, field) in out.iter_mut().zip(&mut fields) {
            let field = field.trim_ascii();
            let digit = |sum: u32, byte: &u8| {
                sum.checked_mul(10)?.checked_add(char::from(*byte).to_digit(10)?)
            };
            let number = field.iter().try_fold(0, digit).filter(|_| !field.is_empty());
            *gid = number.ok_or_else(|| not_a_gid(&String::from_utf8_lossy(field)))?;
            count += 1;
        }
        Ok(count)
    })
}

fn binary_supply(text: &str, encoding: LayerEncoding) -> Result<Supply<'static>, Fault> {
    let mut stream: Box<dyn Read> = {
        let packed = io::Cursor::new(unbase64(text)?);
        match encoding {
            // Some writers label gzip as zlib or the reverse, which Tiled accepts.
            LayerEncoding::Gzip | LayerEncoding::Zlib
                if packed.get_ref().starts_with(&[0x1F, 0x8B]) =>
            {
                Box::new(flate2::bufread::GzDecoder::new(packed))
            }
            LayerEncoding::Gzip | LayerEncoding::Zlib => {
                Box::new(flate2::bufread::ZlibDecoder::new(packed))
            }
            LayerEncoding::Zstd => {
                Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?)
            }
            _ => Box::new(packed),
        }
    };
    let mut bytes = Vec::new();
    Ok(Box::new(move |out| {
        bytes.resize(out.len() * 4, 0);
        let mut filled = 0;
        while filled < bytes.len() {
            match stream.read(&mut bytes[filled..]).map_err(damaged)? {
                0 => break,
                read => filled += read,
            }
        }
        let (words, rest) = bytes[..filled].as_chunks();
        out.iter_mut().zip(words).for_each(|(gid, word)| *gid = u32::from_le_bytes(*word));
        if rest.is_empty() {
            Ok(words.len())
        } else {
            Err(damaged("it ends in the middle of a cell"))
        }
    }))
}

fn unbase64(text: &str) -> Result<Vec<u8>, Fault> {
    const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);
    const ENGINE: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::STANDARD, LENIENT);
    // Most files have it on one line, which needs no copy.
    let unwrapped = |_| ENGINE.decode(text.split_ascii_whitespace().collect::<String>());
    let bytes = ENGINE.decode(text.trim_ascii()).or_else(unwrapped);
    bytes.map_err(|cause| damaged(format_args!("it is not base64 ({cause})")))
}
