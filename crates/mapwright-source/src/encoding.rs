//! The encodings that people's editors save text in.

use std::borrow::Cow;
use std::fmt;

/// How a text file is stored, including whether it starts with a byte order mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Encoding {
    charset: Charset,
    mark: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Charset {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    /// UTF-8 without a byte order mark.
    pub const UTF_8: Self = Self::new(Charset::Utf8, false);
    /// UTF-8 with a byte order mark.
    pub const UTF_8_BOM: Self = Self::new(Charset::Utf8, true);
    /// Little-endian UTF-16 with a byte order mark: Notepad's "Unicode".
    pub const UTF_16_LE: Self = Self::new(Charset::Utf16Le, true);
    /// Big-endian UTF-16 with a byte order mark.
    pub const UTF_16_BE: Self = Self::new(Charset::Utf16Be, true);
    /// Windows-1252: Notepad's "ANSI" in Western Europe and the Americas.
    pub const WINDOWS_1252: Self = Self::new(Charset::Windows1252, false);

    const fn new(charset: Charset, mark: bool) -> Self {
        Self { charset, mark }
    }

    /// Tells the encoding of `bytes`.
    ///
    /// A byte order mark decides. Without one, two leading ASCII characters padded with zero bytes
    /// mean UTF-16, valid UTF-8 is UTF-8, and everything else is Windows-1252.
    pub fn detect(bytes: &[u8]) -> Self {
        match encoding_rs::Encoding::for_bom(bytes) {
            Some((marked, _)) if marked == encoding_rs::UTF_16LE => return Self::UTF_16_LE,
            Some((marked, _)) if marked == encoding_rs::UTF_16BE => return Self::UTF_16_BE,
            Some(_) => return Self::UTF_8_BOM,
            None => {}
        }
        match bytes {
            [1..=127, 0, 1..=127, 0, ..] => Self::new(Charset::Utf16Le, false),
            [0, 1..=127, 0, 1..=127, ..] => Self::new(Charset::Utf16Be, false),
            _ if std::str::from_utf8(bytes).is_ok() => Self::UTF_8,
            _ => Self::WINDOWS_1252,
        }
    }

    /// The text of `bytes`, without the byte order mark. Malformed sequences become U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let body = bytes.strip_prefix(self.mark_bytes()).unwrap_or(bytes);
        let charset = match self.charset {
            Charset::Utf8 => encoding_rs::UTF_8,
            Charset::Utf16Le => encoding_rs::UTF_16LE,
            Charset::Utf16Be => encoding_rs::UTF_16BE,
            Charset::Windows1252 => encoding_rs::WINDOWS_1252,
        };
        charset.decode_without_bom_handling(body).0
    }

    /// A whole file that holds `text`, with the byte order mark if this encoding has one.
    ///
    /// A character that Windows-1252 lacks is written as an XML character reference (`&#937;`).
    /// Ask [`can_encode`](Self::can_encode) first where that would be wrong.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = self.mark_bytes().to_vec();
        match self.charset {
            Charset::Utf8 => bytes.extend_from_slice(text.as_bytes()),
            Charset::Utf16Le => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Charset::Utf16Be => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Charset::Windows1252 => bytes.extend(&*encoding_rs::WINDOWS_1252.encode(text).0),
        }
        bytes
    }

    /// Whether this encoding has every character of `text`.
    pub fn can_encode(self, text: &str) -> bool {
        self.charset != Charset::Windows1252 || !encoding_rs::WINDOWS_1252.encode(text).2
    }

    fn mark_bytes(self) -> &'static [u8] {
        match (self.mark, self.charset) {
            (true, Charset::Utf8) => &[0xEF, 0xBB, 0xBF],
            (true, Charset::Utf16Le) => &[0xFF, 0xFE],
            (true, Charset::Utf16Be) => &[0xFE, 0xFF],
            _ => &[],
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.charset {
            Charset::Utf8 => "UTF-8",
            Charset::Utf16Le => "UTF-16LE",
            Charset::Utf16Be => "UTF-16BE",
            Charset::Windows1252 => "Windows-1252",
        })
    }
}
