//! One zlib or gzip stream, joined from pieces that are compressed on different threads.

use std::sync::Mutex;

use flate2::{Compress, Compression, Crc, FlushCompress, Status};
use zlib_rs::adler32::{adler32, adler32_combine};

use crate::parallel::map_each;

/// Cells that are deflated as one piece. The number of pieces does not depend on how many threads
/// there are, so neither do the bytes.
const PIECE: u64 = 1 << 17;
/// The cells that are compressed at once. They fill a compressor's window.
const STEP: usize = 1 << 14;

/// The fastest level whose output is about as small as Tiled's.
const DEFAULT_LEVEL: u32 = 5;

/// Fills a slice with the gids of the cells from some number on.
type Gids<'a> = &'a (dyn Fn(u64, &mut [[u8; 4]]) + Sync);

/// Compresses the layers of one map.
pub(crate) struct Deflater {
    level: Compression,
    /// Each takes a third of a megabyte, and the system's allocator may not reuse that if it is
    /// freed between small allocations.
    idle: Mutex<Vec<Compress>>,
}

/// A part of a stream that ends on a byte boundary.
struct Piece {
    packed: Vec<u8>,
    crc: Crc,
    adler: u32,
    length: u64,
}

impl Deflater {
    pub(crate) fn new(level: Option<u32>) -> Self {
        // Many maps say level 0, which would store the cells as they are. Tiled compresses them.
        let level = Compression::new(level.unwrap_or(DEFAULT_LEVEL).max(1));
        Self { level, idle: Mutex::default() }
    }

    /// The stream for `count` cells.
    pub(super) fn stream(&self, count: u64, gids: Gids, is_gzip: bool) -> Vec<u8> {
        let starts = (0..count.max(1)).step_by(PIECE as usize).collect();
        let pieces = map_each(starts, |start| self.piece(start, count, gids, is_gzip));
        let mut out =
            if is_gzip { vec![0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0xFF] } else { vec![0x78, 0x9C] };
        let mut crc = Crc::new();
        let mut adler = 1;
        for piece in pieces {
            out.extend(piece.packed);
            crc.combine(&piece.crc);
            adler = adler32_combine(adler, piece.adler, piece.length);
        }
        if is_gzip {
            out.extend([crc.sum(), crc.amount()].map(u32::to_le_bytes).as_flattened());
        } else {
            out.extend(adler.to_be_bytes());
        }
        out
    }

    fn piece(&self, start: u64, count: u64, gids: Gids, is_gzip: bool) -> Piece {
        let end = count.min(start + PIECE);
        let mut piece =
            Piece { packed: Vec::new(), crc: Crc::new(), adler: 1, length: (end - start) * 4 };
        // With room for the 258 bytes that a search may read past the end.
        let mut buffer = vec![[0; 4]; STEP.min((end - start) as usize + 128)];
        let mut compressor = self.compressor(buffer.as_flattened());
        for from in (start..end).step_by(STEP) {
            let cells = &mut buffer[..STEP.min((end - from) as usize)];
            gids(from, cells);
            let bytes = cells.as_flattened();
            if is_gzip {
                piece.crc.update(bytes);
            } else {
                piece.adler = adler32(piece.adler, bytes);
            }
            feed(&mut compressor, bytes, FlushCompress::None, &mut piece.packed);
        }
        let flush = if end == count { FlushCompress::Finish } else { FlushCompress::Sync };
        feed(&mut compressor, &[], flush, &mut piece.packed);
        if let Ok(mut idle) = self.idle.lock() {
            idle.push(compressor);
        }
        piece
    }

    /// A compressor that acts like a new one. A reset leaves the old input in the window, where it
    /// could sway the last matches, so that is overwritten with `zeros`.
    fn compressor(&self, zeros: &[u8]) -> Compress {
        let Some(mut compressor) = self.idle.lock().ok().and_then(|mut idle| idle.pop()) else {
            return Compress::new(self.level, false);
        };
        compressor.reset();
        feed(&mut compressor, zeros, FlushCompress::Finish, &mut Vec::new());
        compressor.reset();
        compressor
    }
}

fn feed(compressor: &mut Compress, mut input: &[u8], flush: FlushCompress, out: &mut Vec<u8>) {
    loop {
        out.reserve(1 << 12);
        let before = compressor.total_in();
        let status = compressor.compress_vec(input, out, flush);
        input = &input[(compressor.total_in() - before) as usize..];
        let drained = input.is_empty() && out.len() < out.capacity();
        if drained || !matches!(status, Ok(Status::Ok | Status::BufError)) {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bytes_do_not_depend_on_what_was_compressed_before() {
        for level in [1, 2, 5, 9] {
            let used = Deflater::new(Some(level));
            let counts = (0..200).map(|turn| turn * 37 % 300).chain([40_000, 16_300, 16_384, 90]);
            for (count, salt) in counts.zip(1_u64..) {
                let gids = |start: u64, out: &mut [[u8; 4]]| {
                    for (gid, cell) in out.iter_mut().zip(start..) {
                        let noise = (cell / 2 * salt).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 63;
                        *gid = (noise as u32).to_le_bytes();
                    }
                };
                let fresh = Deflater::new(Some(level)).stream(count, &gids, false);
                assert!(used.stream(count, &gids, false) == fresh, "{count} cells, level {level}");
            }
        }
    }
}
