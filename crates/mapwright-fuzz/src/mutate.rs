//! Mutations that tend to leave a text file well formed, so that the code past the parser is reached.

use std::ops::Range;

const NUMBERS: &str = "0 1 2 3 4 7 16 63 64 65 255 1000 32767 65535 65536 268435455 536870913 \
    1073741824 2147483647 2147483649 4294967295 4294967296 9223372036854775807 \
    18446744073709551615 -1 -64 -2147483648 0.5 0.0001 0.000000000001 1e308";

/// Changes a number, a word or a line of the first `size` bytes, or else leaves the change to
/// libFuzzer. Returns the new size.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let max_size = max_size.min(data.len());
    match changed(&data[..size], Dice(seed.into())).filter(|new| new.len() <= max_size) {
        Some(new) => {
            data[..new.len()].copy_from_slice(&new);
            new.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn changed(text: &[u8], mut dice: Dice) -> Option<Vec<u8>> {
    let in_word = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
    let in_line = |byte: u8| byte != b'\n';
    let (old, new) = match dice.below(10) {
        0 | 1 => {
            let number = NUMBERS.split(' ').nth(dice.below(NUMBERS.split(' ').count()))?;
            (dice.run(text, |byte| byte.is_ascii_digit())?, number.as_bytes())
        }
        2 => (dice.run(text, in_word)?, &text[dice.run(text, in_word)?]),
        3 => (dice.run(text, in_line)?, &text[dice.run(text, in_line)?]),
        4 => {
            let (end, line) = (dice.run(text, in_line)?.end, dice.run(text, in_line)?);
            (end..end, &text[line.start.saturating_sub(1)..line.end])
        }
        // Rarely, since long inputs are slow: a few bytes over and over, which nests or chains them.
        5 if dice.below(10) == 0 => {
            let at = dice.below(text.len());
            let piece = text.get(at..=at + dice.below(6))?;
            return Some([&text[..at], &piece.repeat(dice.below(1500)), &text[at..]].concat());
        }
        _ => return None,
    };
    Some([&text[..old.start], new, &text[old.end..]].concat())
}

/// A linear congruential generator.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % count.max(1)
    }

    /// The first whole run of wanted bytes at or after a random place.
    fn run(&mut self, text: &[u8], wanted: impl Fn(u8) -> bool) -> Option<Range<usize>> {
        let at = (self.below(text.len())..text.len()).find(|&at| wanted(text[at]))?;
        let before = text[..at].iter().rev().take_while(|&&byte| wanted(byte)).count();
        let after = text[at..].iter().take_while(|&&byte| wanted(byte)).count();
        Some(at - before..at + after)
    }
}
