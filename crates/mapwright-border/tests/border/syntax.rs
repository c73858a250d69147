//! Reading, building and printing MBDL.

use mapwright_border::syntax::{CornerStyle, Element, Item, Paint, Shape};
use mapwright_border::{Border, Colour, Limits, MemoryFiles};
use mapwright_source::Encoding;

use crate::{EVERY_FEATURE, describe, failure, layout};

#[test]
fn the_sample_of_every_feature_keeps_its_meaning() {
    let border = Border::parse(EVERY_FEATURE).unwrap();
    assert_eq!(border.warnings(), []);
    let printed = concat!(
        r#"O(SQOFFSET) O(CLIP,SQOFFSET) O(CLIP,SQOFFSET,-1,44) O(SQOFFSET,48) "#,
        r##"(L(1,"black") L(2,G("#ffffff","#d9b253","saddlebrown")) VS(0.5) L(0.5,"none")) "##,
        r#"{L(14,"navy")} VS(2) [{D(10,10,"none",0,"gold") E(4,4,"black",1,"white")} HS(3) "#,
        r#"B(3,8,"white",1,"none") HS(3)] VS(2) $ O(MITER) O(MITER) VS(-1) "#,
        r#"K(13,5,"rebeccapurple") C(24,"ivory",(L(1,"black")) VS(2) $)"#,
    );
    assert_eq!(border.to_string(), printed);
    assert_eq!(Border::parse(printed).unwrap(), border);
    let bands =
        "black 0-1, gradient 1-3, navy 4-18, pattern 6-16, black 21-22, gradient 19-21, knot 21-34";
    assert_eq!(describe(&layout(EVERY_FEATURE)), bands);
}

#[test]
fn a_border_built_in_rust_equals_the_one_parsed() {
    let shading = Paint::Gradient(vec![Colour::WHITE, Colour::rgb(0, 0, 128)]);
    let stack = vec![
        Shape::diamond(8.0, 9.0, shading),
        Shape::bar(1.0, 2.0, Colour::NONE).outlined(Colour::BLACK, 0.25),
    ];
    let built = Border::new([
        Element::Corners(CornerStyle::ClipAt { distance: -1.0, size: 20.0 }),
        Element::Underlay(vec![Element::line(0.1 + 0.2, Colour::BLACK)]),
        Element::Pattern(vec![Item::Stack(stack), Item::Space(1e-7)]),
    ]);
    let text = "O(CLIP SQOFFSET -1 20) {L(0.30000000000000004 black)}
                [{D(8 9 none 0 G(white navy)) B(1 2 black .25 none)} HS(0.0000001)]";
    assert_eq!(built.unwrap(), text.parse().unwrap());
}

#[test]
fn a_border_built_in_rust_is_held_to_the_same_rules() {
    for (element, code) in [
        (Element::Recall, "nothing-saved"),
        (Element::line(-1.0, Colour::BLACK), "bad-number"),
        (Element::Space(f64::NAN), "syntax"),
        (Element::Save(Vec::new()), "syntax"),
        (Element::line(1.0, Paint::Gradient(vec![Colour::BLACK])), "bad-gradient"),
    ] {
        assert_eq!(Border::new([element]).unwrap_err().code(), code);
    }
}

#[test]
fn spelling_does_not_change_a_border() {
    let plain = Border::parse(r##"(L(2,"#ff0000")) VS(3) $ L(1,"black")"##).unwrap();
    let loose = "\u{A0}( L ( 2 \"#F00\" ) )VS(\n3.0\t)$L(1.0 , BLACK)";
    assert_eq!(Border::parse(loose).unwrap(), plain);
}

#[test]
fn mistakes_are_refused_at_their_column() {
    for (text, code, column) in [
        ("", "syntax", 1),
        ("L(1,black) $", "nothing-saved", 12),
        ("(L(1,red)) C(9,red,$)", "nothing-saved", 20),
        ("{L(1,black))", "syntax", 12),
        ("VS(1) (VS(1)", "syntax", 7),
        ("VS(1))", "syntax", 6),
        ("()", "syntax", 2),
        ("VS(1), VS(1)", "syntax", 6),
        ("l(1,red)", "syntax", 1),
        ("L(1)", "syntax", 4),
        ("L(1\"red\")", "syntax", 4),
        ("L(1,,red)", "syntax", 5),
        ("L(1,red,)", "syntax", 8),
        ("L(1,#fff)", "syntax", 5),
        ("L(1,\"red)", "syntax", 5),
        ("VS(1e3)", "syntax", 5),
        ("VS(1.)", "syntax", 5),
        ("VS(+1)", "syntax", 4),
        ("L(1,“red”)", "curly-quote", 5),
        ("L(1,\"red”)", "curly-quote", 9),
        ("L(2,\"blurple\")", "unknown-colour", 5),
        ("L(2,\"#ff000080\")", "unknown-colour", 5),
        ("L(2,\"rgb(1,2,3)\")", "unknown-colour", 5),
        ("L(2,\"url(#x)\")", "unknown-colour", 5),
        ("L(2,\"red'/><script/>\")", "unknown-colour", 5),
        ("L(-1,red)", "bad-number", 3),
        ("VS(-1000001)", "bad-number", 4),
        ("O(SQOFFSET,-1)", "bad-number", 12),
        ("[B(0,1,none,0,red)]", "bad-number", 4),
        ("[B(1,1,none,0,red) HS(-1)]", "bad-number", 23),
        ("K(12,5,red)", "bad-number", 3),
        ("L(1,G(red))", "bad-gradient", 6),
        ("L(1,G(red,none))", "bad-gradient", 11),
        ("L(1,G(red red red red red red red red red))", "bad-gradient", 6),
        ("K(14,5,G(red,blue))", "unknown-colour", 8),
        ("B(1,1,none,0,red)", "misplaced", 1),
        ("[L(1,black) HS(2)]", "misplaced", 2),
        ("[HS(2)]", "syntax", 1),
        ("[{HS(2)}]", "syntax", 3),
        ("O(ROUND)", "syntax", 3),
        ("O(CLIP,SQOFFSET,5)", "syntax", 18),
        ("C(9,red,VS(1)) C(9,red,VS(1))", "misplaced", 16),
        ("C(9,red,C(9,red,VS(1)))", "misplaced", 9),
        ("C(9,red,O(CLIP,SQOFFSET))", "misplaced", 9),
    ] {
        let error = failure(text);
        let found = (error.code(), error.primary().location().unwrap().column());
        assert_eq!(found, (code, column), "{text}: {error}");
    }
}

#[test]
fn an_error_in_a_call_shows_its_form() {
    let message = "2:6: error: expected a colour, found `)`\n  help: the form is L(width, paint)";
    assert_eq!(failure("VS(1)\n  L(1)").to_string(), message);
}

#[test]
fn a_save_left_over_is_a_warning() {
    let border = Border::parse("(L(1,red)) (L(1,blue)) $").unwrap();
    let [warning] = border.warnings() else { panic!("{:?}", border.warnings()) };
    assert_eq!((warning.code(), warning.location().unwrap().column()), ("unused-save", 1));
}

#[test]
fn colours_compare_by_look_and_print_by_name() {
    let colour = |text: &str| text.parse::<Colour>().unwrap();
    assert_eq!(colour("NAVY"), colour("#000080"));
    assert_eq!(colour("LightGoldenrodYellow").to_string(), "lightgoldenrodyellow");
    assert_eq!(colour("#AbC").to_string(), "#aabbcc");
    assert_eq!(colour("None"), Colour::NONE);
    for bad in ["", "#", "#ééé", " red", "transparent", "currentColor"] {
        assert_eq!(bad.parse::<Colour>().unwrap_err().code(), "unknown-colour");
    }
}

#[test]
fn untidy_files_mean_what_the_clean_one_does() {
    let clean = Border::parse(EVERY_FEATURE).unwrap();
    let crlf = EVERY_FEATURE.replace('\n', " \r\n");
    let odd_blanks = EVERY_FEATURE.trim_end().replace(", ", ",\t").replace(' ', "\u{A0}");
    for encoding in
        [Encoding::UTF_8_BOM, Encoding::UTF_16_LE, Encoding::UTF_16_BE, Encoding::WINDOWS_1252]
    {
        for text in [&crlf, &odd_blanks] {
            let files = MemoryFiles::new().with("mes cartes/é.mbdl", encoding.encode(text));
            assert_eq!(
                Border::load(&files, "mes cartes/é.mbdl", &Limits::default()).unwrap(),
                clean
            );
        }
    }
}

#[test]
fn warnings_past_the_twentieth_are_counted() {
    let border = Border::parse("(L(1,red))".repeat(25)).unwrap();
    assert_eq!(border.warnings().len(), 21);
    assert_eq!(border.warnings()[20].message(), "not listed: 5 more `unused-save` warnings");
}
