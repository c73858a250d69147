//! Where a statement of a `.meta` file ends, and which parts of it are comments.

/// The code of one line, and its comment if it has one.
pub(crate) fn split_comment(line: &str) -> (&str, Option<&str>) {
    match memchr::memchr_iter(b'/', line.as_bytes()).find(|&at| line[at + 1..].starts_with('/')) {
        Some(at) => (&line[..at], Some(&line[at + 2..])),
        None => (line, None),
    }
}

pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
}

/// Whether a line leaves its statement unfinished. A comma in a path does not count.
pub(crate) fn ends_in_comma(line: &str) -> bool {
    let (code, _) = split_comment(line);
    code.trim_ascii_end().ends_with(',') && !code.contains('"')
}

/// The statement that `text` starts with: its first line, and one more after each that ends in a
/// comma. Blank lines and comments between them do not count. A line that `stands_alone` is never
/// taken in, so that a stray comma does not swallow it.
pub(crate) fn first_statement(text: &str, stands_alone: fn(&str) -> bool) -> &str {
    let mut start = 0;
    let mut end = 0;
    for line in lines(text) {
        let is_first = start == 0;
        if !is_first && stands_alone(line) {
            break;
        }
        if is_first || !split_comment(line).0.trim_ascii().is_empty() {
            end = start + line.len();
            if !ends_in_comma(line) {
                break;
            }
        }
        start += line.len() + 1;
    }
    &text[..end]
}

/// The bytes of a statement that are outside its comments, with their offsets.
pub(crate) fn code_bytes(statement: &str) -> impl Iterator<Item = (usize, u8)> {
    let bytes = statement.as_bytes();
    let mut is_comment = false;
    bytes.iter().copied().enumerate().filter(move |&(at, byte)| {
        match byte {
            b'\n' | b'\r' => is_comment = false,
            b'/' if bytes.get(at + 1) == Some(&b'/') => is_comment = true,
            _ => {}
        }
        !is_comment
    })
}
