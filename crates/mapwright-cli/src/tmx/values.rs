//! Reading the values of flags.

use mapwright::source::Error;
use mapwright::tmx::Rect;

/// A value that a library reads, with the library's own message.
pub(crate) fn parse_with_error<T: std::str::FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| error.primary().message().to_owned())
}

/// `COUNT` whole numbers with commas between them.
pub(crate) fn parse_numbers<const COUNT: usize>(text: &str) -> Result<[i32; COUNT], String> {
    let expected = || format!("expected {COUNT} whole numbers with commas between them");
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    numbers.map_err(|_| expected())?.try_into().map_err(|_| expected())
}

pub(crate) fn parse_region(text: &str) -> Result<Rect, String> {
    match parse_numbers(text)? {
        [x, y, width @ (1..), height @ (1..)] => Ok(Rect::new(x, y, width as u32, height as u32)),
        _ => Err("the width and height must be at least 1".to_owned()),
    }
}
