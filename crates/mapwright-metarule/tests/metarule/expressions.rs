//! Attributes, arithmetic, conditions and turns in `.meta` files.

use mapwright_metarule::prelude::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{places, unrolled, with_head};

const TALL: &str = "\
network Low(height=0, above=High), High(height=Low.height + 2, wide=true) : asymmetrical base=0x100
network Deep : symmetrical handed, height=-1, course=NS
list Tall = Low, High
let twice(x) = x + x
";

#[track_caller]
fn id(expression: &str) -> u32 {
    let file = with_head(&format!("{TALL}tile Rail~NS = {expression},0,0")).expect(expression);
    file.resolve("Rail~NS").unwrap()[0].1.piece().id()
}

#[test]
fn ids_are_worked_out_with_the_usual_precedence() {
    let table = [
        ("0x10 + 2 * 3", 0x16),
        ("(0x10 + 2) * 3", 0x36),
        ("0x10 - 4 - 1", 0xB),
        ("1 << 2 + 2", 0x10),
        ("0xFF & 0x3 << 4", 0x30),
        ("0x100 | 0x1F & 0x3", 0x103),
        ("0x57020000 >> 16 & 0xF", 2),
        ("0xFFFFFFFF + 0x2", 1),
        ("0x1 - 0x2", u32::MAX),
        ("High.base | High.height << 20", 0x200100),
        ("Low.above.height * 0x10", 0x20),
        ("0x10 + Deep.height", 0xF),
        ("twice(twice(0x3))", 0xC),
        ("0x10 + (High.height > 1) * 4", 0x14),
        ("if Low.height > 0 then 0x1 else if High.wide then 0x2 else 0x3", 2),
        ("0", 0),
    ];
    for (expression, expected) in table {
        assert_eq!(id(expression), expected, "{expression}");
    }
}

#[test]
fn conditions_compare_ask_and_stop_early() {
    let table = [
        ("Deep.height < 0 and Low.height - High.height <= -2", true),
        ("Low == High or Low != Low.above", true),
        ("not Low.height == 0", false),
        ("true or false and false", true),
        ("not false and false", false),
        ("High in Tall and not Deep in Tall and 2 in (1, 2)", true),
        ("Low has wide and Low.wide", false),
        ("High has wide and High has base and not Mis has base", true),
        ("Deep.symmetrical and Deep.handed and Low.asymmetrical and not Low.avenuelike", true),
        ("Deep~(Deep.course) == Deep~SN and Low~NS != Low~SN", true),
        ("(Low~ES).symmetries == Dih2A", false),
        ("R1F0 * R0F1 == R1F1", true),
    ];
    for (condition, holds) in table {
        assert_eq!(id(&format!("if {condition} then 0x1 else 0x0")) == 1, holds, "{condition}");
    }
}

#[test]
fn attributes_can_be_read_from_rust() {
    let file = with_head(TALL).unwrap();
    let high = file.network("High").unwrap();
    let read = ["height", "base", "above"].map(|name| file.attribute(high, name));
    assert_eq!(read, [Some(2), Some(0x100), None]);
}

#[test]
fn a_piece_turns_in_each_way_that_it_can_be_written() {
    let forms = [
        "(0x1,1,0) * R0F1",
        "0x1,R1F0 * R0F1",
        "piece * R0F1",
        "IdTile(piece,Cyc1) * mirror",
        "0x1,1,flip",
    ];
    for form in forms {
        let lets = "let piece = 0x1,1,0\nlet mirror, flip = R0F1, 1";
        let file = with_head(&format!("{lets}\nexact Rail~NS = {form}")).expect(form);
        assert_eq!(file.resolve("Rail~NS").unwrap()[0].1.piece().to_string(), "0x00000001,1,1");
    }
}

#[test]
fn tiles_can_be_named_joined_turned_and_modified() {
    let text = "
        let crossing = Mis~WE & Rail~NS
        let stub = IdTile(0x1 | 0x2,0,0,Cyc2B,mirroredOnly)
        let k = 11
        crossing * R1F0 | crossing.reverse & Rhw4~(2,0,-k,0) | stub * R1F0 | %
        Mis~NS * R1F0 & Rail~NS | ((Dirtroad ~> Mis)~NS~ES & Rail~WE) * R0F1";
    assert_eq!(
        unrolled(text),
        "Mis~NS & Rail~WE | Mis~EW & Rail~NS & Rhw4~(2,0,-11,0) | \
         IdTile(0x00000003,1,0,Cyc2D,mirroredOnly) | %\n\
         Mis~EW & Rail~NS | (Dirtroad ~> Mis)~SN~SW & Rail~WE\n"
    );
}

#[test]
fn a_bare_zero_is_a_prevent_as_rul2_writes_it() {
    let build =
        |result| with_head(&format!("Mis~WE | Rhw4~EW | {result}")).unwrap().build().unwrap();
    let bare = build("0 | 0");
    let by_id = build("IdTile(0x0,0,0,Dih4) | IdTile(0x0,0,0,Dih4)");
    assert_eq!(bare.rules().len(), 2);
    for (line, same) in bare.rules().iter().zip(by_id.rules()) {
        assert_eq!(line.to_string(), format!("{}=0x00000000,0,0,0x00000000,0,0", same.before()));
    }
    assert_eq!(build("IdTile(0,0,0,Dih4) | IdTile(0,0,0,Dih4)").rules(), by_id.rules());
}

#[test]
fn each_fault_of_an_expression_has_its_code_and_its_cause() {
    let faults = [
        ("syntax", "tile Rail~NS = 57000000,0,0", "decimal"),
        ("syntax", "tile Rail~NS = 0x1 << 64,0,0", "0 to 63"),
        ("syntax", "tile Rail~NS = 0x1,0,0 * R1F0", "in brackets"),
        ("syntax", "tile Rail~NS = 0x1", "an id and an orientation"),
        ("syntax", "tile Rail~NS = 0x1,R4F0", "an orientation"),
        ("syntax", "let x = 1 < 2 < 3", "two comparisons"),
        ("syntax", "let x = 1 && 2", "`and`"),
        ("syntax", "let x = Low == 1", "cannot be compared"),
        ("syntax", "let x = twice(1, 2)", "`twice(x)`"),
        ("syntax", "let x = Low~(0,40000,0,0)", "-32767 to 32767"),
        ("syntax", "Mis | Mis~WE | % | %", "`~` and flags"),
        ("syntax", "Mis~WE | IdTile(0x1,0,0,Dih5) | % | %", "a group"),
        ("syntax", "Mis~WE | Mis~WE | 0,0,0 | 0,0,0", "`a | b | 0 | 0`"),
        ("bad-rule", "Mis~WE | Mis~WE | 0 | %", "`a | b | 0 | 0`"),
        ("unknown-name", "let x = Low.hieght", "did you mean `height`"),
        ("unknown-name", "let x = twice(Low)", "in twice(x = Low) of line 9"),
        ("unknown-name", "twice(1)", "not a group"),
        ("redefined", "network A : symmetrical h=1, h=2", "twice"),
        ("redefined", "let f(Low) = 1", "declared already"),
    ];
    for (code, text, cause) in faults {
        let error = with_head(&format!("{TALL}{text}")).expect_err(text);
        assert_eq!(places(&error), [(code, 10)], "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_line_continues_after_a_comma_whatever_lies_between() {
    let expected = unrolled("for n in Mis, Rhw4\nn~WE | IdTile(0x1,0,0,Cyc1) | % | %\nend");
    let text = "for n in Mis, // the first (\n\n  // and,\n  Rhw4\nn~WE | IdTile(0x1,\n0,0,Cyc1) | % | %\nend";
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(unrolled(&text.replace('\n', line_end)), expected);
    }
}

#[test]
fn a_fault_in_a_continued_line_is_marked_where_it_stands() {
    let marked = |text| {
        let error = with_head(text).and_then(|file| file.build()).unwrap_err();
        let at = error.primary().location().unwrap();
        (error.diagnostics().len(), at.line(), at.excerpt()[at.marked()].to_owned())
    };
    assert_eq!(marked("list L = Mis,\n  Rhw5"), (1, 7, "Rhw5".into()));
    assert_eq!(
        marked("IdTile(0x1 | 0x2, // a | b\n0,0,Cyc1) | Rail~WC | % | %"),
        (1, 7, "Rail~WC".into())
    );
    // A stray comma leaves the next statement alone.
    assert_eq!(marked("list L = Mis,\nfor n in Mis\nend"), (1, 6, String::new()));
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn a_turned_shorthand_stands_for_the_turned_tiles(
        edges in prop::array::uniform4(select(&[0_i16, 2, -2, 1, -3, 11, -13, 123][..])),
        turn in select(&Orientation::ALL[..]),
    ) {
        let flags = Flags::from(edges);
        let rule = |suffix| {
            let text = format!("Rhw4~{flags}{suffix} | (Dirtroad ~> Mis)~{flags}~ES{suffix}");
            with_head(&text).unwrap().rules().next().unwrap()
        };
        let turned = rule(format!(" * {turn}"));
        let plain = rule(String::new());
        prop_assert_eq!(turned.long_forms(), plain.map_tiles(|tile| tile * turn));
        prop_assert_eq!(turned, plain.map(|place| place.clone() * turn));
    }
}
