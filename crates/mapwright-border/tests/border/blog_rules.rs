//! The forms of rule that Scott Turner's "Map Borders (Part 8)" writes, with their quirks.

use std::collections::BTreeSet;

use mapwright_border::grammar::{self, Grammar};
use mapwright_border::{Border, Generator, Options};

use crate::describe;

const LINES: &str = r#"
<Color> => "black"
<Width> => `Utils.rand(1, 3)`
<Line> => L(<Width> <Color>)
<VS> => VS(`Utils.rand(2, 5)`)
<Thick> => `Utils.rand(8, 12)`
<ThickLine> => L(<Thick> <Color>)
<FillColor> => "gold" | "darkgreen" | "darkred"
"#;

/// The codes of the grammar's warnings, and 400 borders from its last rule.
fn borders(rules: &str) -> (Vec<&'static str>, Vec<Border>) {
    let generator = Generator::parse(format!("{LINES}{rules}")).unwrap();
    let options = Options::default().start(generator.grammar().rule_names().last().unwrap());
    let borders = (0..400).map(|seed| generator.generate(&options.clone().seed(seed)).unwrap());
    (generator.warnings().iter().map(|warning| warning.code()).collect(), borders.collect())
}

fn band_counts(borders: &[Border]) -> Vec<usize> {
    let counts = borders.iter().map(|border| border.layout(800.0, 600.0).unwrap().bands().len());
    counts.collect::<BTreeSet<_>>().into_iter().collect()
}

fn texts(rules: &str, start: &str) -> BTreeSet<String> {
    let grammar = Grammar::parse(rules).unwrap();
    assert_eq!(grammar.warnings(), []);
    let mut expander = grammar.expander(&grammar::Options::default().start(start)).unwrap();
    (0..500).map(|_| expander.expand().unwrap()).collect()
}

#[test]
fn names_come_from_lists_of_words() {
    let rules = "<coast> => coast | shore | banks\n<lost> => lost | forgotten | accursed
                 <monster> => Zombie | Kobold | Orc\n<adj> => <lost> | <monster>
                 <name> => The <adj> <coast>";
    let names = texts(rules, "name");
    assert!(names.len() == 18 && names.contains("The Orc banks"));
}

#[test]
fn quoted_letters_match_within_a_rule_but_not_across_two() {
    let other = "\n<other> => ...(etc)...";
    let matched = "<output> => <lines1> | <lines2>\n<lines1> => 'L' <other> 'L'\n<lines2> => 'LL' <other> 'LL'";
    let both = ["L ...(etc)... L", "LL ...(etc)... LL"].map(String::from);
    assert_eq!(texts(&format!("{matched}{other}"), "output"), both.into());
    let free = "<output> => <lines> <other> <lines>\n<lines> => 'L' | 'L' <lines>";
    assert!(texts(&format!("{free}{other}"), "output").contains("L L ...(etc)... L"));
}

#[test]
fn one_two_or_three_lines_with_offset_corners_a_quarter_of_the_time() {
    let (warnings, borders) = borders(
        "<LineBorder> => <Line> |
                         <Line> <VS> <Line> |
                         (<Line> <VS>) <Line> $\u{A0}
         <Border> => <LineBorder> [3] | O(CLIP, SQOFFSET) <LineBorder> [1]",
    );
    assert_eq!((warnings, band_counts(&borders)), (vec![], vec![1, 2, 3]));
    let offset = borders.iter().filter(|border| border.to_string().starts_with("O(")).count();
    assert!((70..130).contains(&offset), "{offset} of 400");
}

#[test]
fn a_forgotten_bar_joins_two_borders_into_a_valid_one() {
    let (warnings, borders) = borders(
        "<Border> => <Line>
         <Border> => <Line> |
                     (<Line> <VS>) <Line> $ |
                     <Line> <VS> <ThickLine>
                     ((<Line>) <VS> $ <VS>) <ThickLine> $",
    );
    assert_eq!(warnings, ["redefined-rule", "missing-bar"]);
    assert_eq!(band_counts(&borders), [1, 3, 7]);
}

const HOTHACHAR: &str = "
<hothachar> => {O(SQOFFSET, 40)
                O(CLIP, SQOFFSET, 18, 40) VS(18)
                (<LineFilled>)}
               O(SQOFFSET, 0) $',";

#[test]
fn the_stray_quote_after_overlapping_frames_is_skipped_with_a_warning() {
    let (warnings, borders) =
        borders(&format!("<LineFilled> => (L(2 <Color>)) L(8, gold) ${HOTHACHAR}"));
    assert_eq!((warnings, borders[0].warnings()[0].code()), (vec![], "stray-quote"));
    let bands = describe(&borders[0].layout(400.0, 300.0).unwrap());
    assert!(bands.ends_with("black 28-30, black 10-12, gold 2-10, black 0-2"), "{bands}");
}

#[test]
fn a_rule_that_was_never_shown_is_an_error_only_when_reached() {
    let generator = Generator::parse(HOTHACHAR).unwrap();
    assert_eq!(generator.warnings()[0].code(), "undefined-rule");
    let error = generator.generate(&Options::default().start("hothachar")).unwrap_err();
    assert_eq!(error.primary().message(), "<LineFilled> is not defined");
}

#[test]
fn a_filled_line_lies_between_two_equal_ones() {
    let (_, borders) = borders("<ThickFilled> => <Line> <VS> (<Line>) L(<Thick>, <FillColor>) $");
    for border in borders {
        let layout = border.layout(800.0, 600.0).unwrap();
        let widths: Vec<f64> =
            layout.bands().iter().map(|band| band.outer() - band.inner()).collect();
        assert!((widths[1] - widths[3]).abs() < 1e-9 && widths[2] > 7.999, "{border}");
    }
}

#[test]
fn a_one_time_width_gives_equal_lines_of_different_colours() {
    let (warnings, borders) = borders(
        "$width => 18 | 19 | 20\n<Line> => L($width, <FillColor>)\n<Pair> => <Line> <Line>",
    );
    assert_eq!(warnings, ["redefined-rule"]);
    let extents = borders.iter().map(|border| border.layout(800.0, 600.0).unwrap().extent() as u32);
    assert_eq!(extents.collect::<BTreeSet<_>>(), [36, 38, 40].into());
}
