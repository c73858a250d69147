//! Zstandard data as other programs write and expect it (RFC 8878).

use std::io::{self, Cursor, Read};

use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

const FRAME_MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];

/// One frame that states its content's size, without which some readers refuse it.
pub(super) fn compress(bytes: &[u8]) -> Vec<u8> {
    let mut frame = compress_to_vec(bytes, CompressionLevel::Fastest);
    // The header is the magic, a descriptor and a window size. The top bits of the descriptor say
    // how long the content size is that follows; the encoder writes none.
    let size = (bytes.len() as u64).to_le_bytes();
    let (flag, size) = match u32::try_from(bytes.len()) {
        Ok(_) => (0b10, &size[..4]),
        Err(_) => (0b11, &size[..]),
    };
    if frame[4] & 0b1110_0011 == 0 {
        frame[4] |= flag << 6;
        frame.splice(6..6, size.iter().copied());
    }
    frame
}

/// The contents of any number of frames in a row, each held against its checksum.
pub(super) struct Frames {
    input: Cursor<Vec<u8>>,
    decoder: FrameDecoder,
}

impl Frames {
    pub(super) fn new(packed: Vec<u8>) -> io::Result<Self> {
        let mut frames = Self { input: Cursor::new(packed), decoder: FrameDecoder::new() };
        frames.skip_notes();
        frames.decoder.reset(&mut frames.input).map_err(io::Error::other)?;
        Ok(frames)
    }

    fn rest(&self) -> &[u8] {
        self.input.get_ref().get(self.input.position() as usize..).unwrap_or_default()
    }

    /// Passes over skippable frames, which hold no content.
    fn skip_notes(&mut self) {
        while let &[0x50..=0x5F, 0x2A, 0x4D, 0x18, a, b, c, d, ..] = self.rest() {
            let end = self.input.position() + 8 + u64::from(u32::from_le_bytes([a, b, c, d]));
            self.input.set_position(end.min(self.input.get_ref().len() as u64));
        }
    }
}

impl Read for Frames {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.decoder.can_collect() == 0 {
            if !self.decoder.is_finished() {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                self.decoder.decode_blocks(&mut self.input, one_block).map_err(io::Error::other)?;
                continue;
            }
            let stated = self.decoder.get_checksum_from_data();
            if stated.is_some() && stated != self.decoder.get_calculated_checksum() {
                return Err(io::Error::other("its checksum does not match"));
            }
            self.skip_notes();
            if !self.rest().starts_with(&FRAME_MAGIC) {
                return Ok(0);
            }
            self.decoder.reset(&mut self.input).map_err(io::Error::other)?;
        }
        self.decoder.read(out)
    }
}
