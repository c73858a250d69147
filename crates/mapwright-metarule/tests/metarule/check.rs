//! Mistakes that build without a word, and how to allow them.

use mapwright_metarule::prelude::*;
use mapwright_metarule::{Check, Diagnostic};

use crate::with_head;

fn findings(text: &str) -> Vec<Diagnostic> {
    with_head(text).unwrap().check().unwrap().findings().to_vec()
}

fn found(text: &str) -> Vec<(&'static str, usize)> {
    findings(text).iter().map(|found| (found.code(), found.location().unwrap().line())).collect()
}

/// Each is at its last line.
const MISTAKES: [(&str, &str, &str); 10] = [
    ("wrong-group", "IdTile(0x57000000,1,0,Cyc1) | Mis~WE | % | %", "is Dih2A, not Cyc1"),
    // The group of the piece at R0F0, not as it lies here.
    ("wrong-group", "Rhw4~WE | IdTile(0x57020000,3,0,Cyc2D) | % | %", "is Cyc2B, not Cyc2D"),
    ("shared-id", "tile Rail~NS = 0x57000000,0,0", "both Rail~NS and Dirtroad~NS"),
    ("shared-id", "tile Mis~ES = 0x1,0,0\nexact Mis~SW = 0x1,0,0", "both Mis~SW and Mis~ES"),
    ("reversed-traffic", "Mis~WE | Dirtroad~WE | % | Mis~EW", "Mis runs west"),
    ("reversed-traffic", "Mis~WE | (Dirtroad ~> Rhw4)~EW", "where Mis ran east"),
    ("reversed-traffic", "Mis~WE | Mis~WE | Mis~EW | Mis~EW", "where Mis ran east"),
    ("reversed-traffic", "Dirtroad~WE | Dirtroad~WE | Mis~EW | Mis~WE", "where Mis runs west"),
    ("reversed-traffic", "Mis~WE | Dirtroad~WE | % | IdTile(0x57020000,1,0,Cyc2B)", "runs west"),
    (
        "dropped-line",
        "Mis~WE | (Dirtroad ~> Mis)~WE\nMis~WE | (Dirtroad ~> Rhw4)~WE",
        "line 6 gives",
    ),
];

#[test]
fn each_mistake_is_found_once_at_its_line_with_its_cause() {
    for (code, text, cause) in MISTAKES {
        assert_eq!(found(text), [(code, 5 + text.lines().count())], "{text}");
        assert!(findings(text)[0].to_string().contains(cause), "{}", findings(text)[0]);
    }
}

#[test]
fn each_mistake_can_be_allowed_at_its_line_around_it_or_everywhere() {
    for (code, text, _) in MISTAKES {
        let allow = format!("// meant. allow: some-other, {code}");
        let forms = [
            format!("{text} {allow}"),
            format!("for n in Mis {allow}\nlet k = 1\n{text}\nend"),
            format!("if 1 {allow}\n{text}\nend"),
            format!("define g() {allow}\n{text}\nend\ng()"),
            format!("define g()\n{text}\nend\ng() {allow}"),
        ];
        for form in forms {
            let report = with_head(&form).unwrap().check().unwrap();
            assert_eq!((report.findings(), report.allowed()), (&[][..], 1), "{form}");
        }
        assert_eq!(found(&format!("{text} // allow: {code}s")).len(), 1);
        let everywhere = [Check::from_code(code).unwrap()];
        assert_eq!(with_head(text).unwrap().check_allowing(&everywhere).unwrap().findings(), []);
    }
}

#[test]
fn what_only_looks_like_a_mistake_is_passed_over() {
    let sound = [
        "IdTile(0x57020000,3,0,(Mis~WE).symmetries) | IdTile(0x99,0,0,Dih4) | % | %",
        "tile Mis~EW = 0x57020000,1,0\nexact Dirtroad~WE = 0x57000000,3,0",
        "network T : symmetrical handed\nfor s in (T~NS).projectLeft, (T~NS).projectRight\ntile s = 0x1,0,0\nend",
        "Mis~EW | (Dirtroad ~> Rhw4)~EW",
        "Mis~WE | Mis~EW | % | Mis~WE",
        "Mis~NS | Dirtroad~NS | % | Mis~SN",
        "Mis~WE | Dirtroad~WE | 0 | 0\nMis~WE | Dirtroad~WE | IdTile(0,0,0,Dih4) | IdTile(0,0,0,Dih4)",
    ];
    for text in sound {
        assert_eq!(findings(text), [], "{text}");
    }
}

#[test]
fn allowing_one_tile_to_share_an_id_does_not_hide_two_others() {
    let text = "tile Rail~NS = 0x1,0,0 // allow: shared-id\ntile Rail~ES = 0x1,0,0\ntile Rail~WC = 0x1,0,0";
    assert_eq!(found(text), [("shared-id", 8)]);
}

#[test]
fn rules_in_rust_are_checked_too_with_advice_in_rust() {
    networks! { Dirtroad, Rail: symmetrical; Mis: asymmetrical }
    let file = with_head("tile Rail~NS = 0x57000000,0,0").unwrap();
    let check = |rule: Metarule| {
        let mut generator = Generator::new(file.tiles());
        generator += rule;
        generator.check().unwrap().findings().to_vec()
    };
    // No rule names Rhw4 by its flags, so only the table knows that piece.
    let rule = meta!(Mis~WE | Rail~WE | % | IdTile(0x57030000, 3, 0, Cyc1));
    let findings = check(rule.clone());
    let codes: Vec<_> = findings.iter().map(Diagnostic::code).collect();
    assert_eq!(codes, ["shared-id", "wrong-group"]);
    assert!(findings[1].help().unwrap().contains("`.allow(Check::WrongGroup)`"));
    assert_eq!(check(rule.allow(Check::WrongGroup).allow(Check::SharedId)), []);
}
