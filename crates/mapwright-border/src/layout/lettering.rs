//! How wide text is, without a font at hand.
//!
//! The widths are those of Times. The drawing tells a viewer to make each line exactly this long,
//! so with another font the text is a little squeezed or stretched, but never leaves its place.

/// From the space to `~`, in hundredths of the size.
const ASCII_WIDTHS: [u8; 95] = [
    25, 33, 41, 50, 50, 83, 78, 18, 33, 33, 50, 56, 25, 33, 25, 28, 50, 50, 50, 50, 50, 50, 50, 50,
    50, 50, 28, 28, 56, 56, 56, 44, 92, 72, 67, 67, 72, 61, 56, 72, 72, 33, 39, 72, 61, 89, 72, 72,
    56, 72, 67, 56, 61, 72, 72, 94, 72, 72, 61, 33, 28, 33, 47, 50, 33, 44, 50, 44, 50, 44, 33, 50,
    50, 28, 28, 50, 28, 78, 50, 50, 50, 50, 33, 39, 28, 50, 50, 72, 50, 50, 44, 48, 20, 48, 54,
];

/// The width of `text` at size 1.
pub(crate) fn width(text: &str) -> f64 {
    let of_letter = |letter: char| match letter {
        ' '..='~' => ASCII_WIDTHS[letter as usize - 32],
        // Accents that combine, and marks without a width.
        '\u{300}'..='\u{36F}' | '\u{200B}'..='\u{200F}' | '\u{FE00}'..='\u{FE0F}' => 0,
        '′' => 22,
        'ì'..='ï' | 'ı' | 'ł' => 28,
        '‘' | '’' => 33,
        '°' => 40,
        'Æ' | 'Œ' => 89,
        'æ' | 'œ' => 70,
        // The scripts of East Asia, and pictures, fill a square.
        '—'
        | '\u{1100}'..='\u{11FF}'
        | '\u{2E80}'..='\u{D7FF}'
        | '\u{F900}'..='\u{FAFF}'
        | '\u{FF00}'.. => 100,
        _ if letter.is_uppercase() => 70,
        _ => 50,
    };
    text.chars().map(|letter| f64::from(of_letter(letter))).sum::<f64>() / 100.0
}
