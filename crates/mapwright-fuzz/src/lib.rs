//! What the fuzz targets share.

mod mutate;

use std::fmt::Display;
use std::hint::black_box;

use mapwright_source::{Error, MemoryFiles};
use memchr::memmem::find;

pub use mutate::mutate;

/// Makes a fuzz target of a `fn(&[u8]) -> Option<()>`, with [`mutate`] as its mutator.
#[macro_export]
macro_rules! target {
    ($run:ident) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| {
            $run(input);
        });
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate(data, size, max_size, seed)
        });
    };
}

/// Starts another file within an input. The rest of the line is the file's path.
const CUT: &[u8] = b"\n>>>> ";

/// Cuts an input into files, of which the first is called `first`.
pub fn cut<'a>(input: &'a [u8], first: &'a str) -> Vec<(&'a str, &'a [u8])> {
    let mut parts = Vec::new();
    let (mut path, mut rest) = (first, input);
    while let Some((bytes, after)) = split(rest, CUT) {
        parts.push((path, bytes));
        let (name, after) = split(after, b"\n").unwrap_or((after, b""));
        (path, rest) = (str::from_utf8(name).unwrap_or("unnamed"), after);
    }
    parts.push((path, rest));
    parts
}

/// The files of [`cut`] as a store. Of two with one path, the earlier is kept.
pub fn files(input: &[u8], first: &str) -> MemoryFiles {
    let parts = cut(input, first).into_iter().rev();
    parts.fold(MemoryFiles::new(), |files, (path, bytes)| files.with(path, bytes))
}

fn split<'a>(bytes: &'a [u8], mark: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = find(bytes, mark)?;
    Some((&bytes[..at], &bytes[at + mark.len()..]))
}

/// Formats each item, as a program would to print it.
pub fn show(items: impl IntoIterator<Item = impl Display>) {
    for item in items {
        black_box(item.to_string());
    }
}

/// The value, if there is one. An error is formatted and dropped.
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    result.map_err(|error| show([error])).ok()
}
