//! The bytes of the new map.

use mapwright_ran::Encoding;
use mapwright_ran::{Commander, Limits, Map, MemoryFiles, Options, Squad, Theme};

use crate::{apply, places, text};

fn themed_bytes(theme: &str, base: &[u8]) -> Result<Vec<u8>, mapwright_ran::Error> {
    let map = Map::load(&MemoryFiles::new().with("m.map", base), "m.map", &Limits::default())?;
    let files = Theme::parse(theme)?.apply(&map, &Options::default())?.to_files()?;
    Ok(files[0].bytes().to_vec())
}

#[test]
fn the_addition_goes_at_the_end_of_the_last_description() {
    for (addition, before, after) in [
        ("New", "#description \"a\n\nb\" -- c", "#description \"a\n\nb New\" -- c"),
        ("New", "#description a\n#description \"b\"", "#description a\n#description \"b New\""),
        ("New", "#description a b  -- c", "#description a b New  -- c"),
        ("New", "#description", "#description \"New\""),
        ("New", "#description -- c", "#description \"New\"-- c"),
        ("New", "-- #description \"a\"", "-- #description \"a\"\n#description \"New\""),
        ("a \"b\" -- #c", "#description \"x\"", "#description \"x a 'b' -- #c\""),
        ("a -- b", "#description x", "#description \"x a -- b\""),
        ("\"\"", "#description x", "#description x"),
    ] {
        let theme = format!("#DescriptionAddition = {addition}");
        let themed = apply(&theme, &format!("#terrain 1 0\n{before}"));
        assert_eq!(text(&themed), format!("#terrain 1 0\n{after}\n"));
    }
}

#[test]
fn added_lines_end_as_the_first_line_does() {
    for (base, added) in [
        ("#terrain 1 0\r\n--\n", "\r\n#land 1\r\n#lab\r\n"),
        ("\n#terrain 1 0\r\n", "\n#land 1\n#lab\n"),
        ("--\r#terrain 1 0", "\r\r#land 1\r#lab\r"),
        ("#terrain 1 0", "\n\n#land 1\n#lab\n"),
    ] {
        assert_eq!(text(&apply("#Lab = {1}", base)), format!("{base}{added}"));
    }
}

const ACCENTED: &str = "#DescriptionAddition = Été
    %MagicSiteNames = {1 => \"Œil\"}\n#KnownMagicSiteNumber = {1}\n#KnownMagicSite = {1}";

#[test]
fn added_text_is_in_the_encoding_of_the_map() {
    let base = "-- ü\n#description \"Café\"\n#terrain 1 0 -- ß\n";
    let expected = base.replace("Café", "Café Été") + "\n#land 1\n#knownfeature \"Œil\"\n";
    for encoding in [
        Encoding::UTF_8,
        Encoding::UTF_8_BOM,
        Encoding::UTF_16_LE,
        Encoding::UTF_16_BE,
        Encoding::WINDOWS_1252,
    ] {
        let found = themed_bytes(ACCENTED, &encoding.encode(base)).unwrap();
        assert_eq!(found, encoding.encode(&expected), "{encoding}");
    }
}

#[test]
fn bytes_that_are_no_text_survive() {
    let base = b"\xEF\xBB\xBF-- \x81\xFF\0\n#description \"a\"\n#terrain 1 0 -- \xE9\x9D\n";
    let expected = b"\xEF\xBB\xBF-- \x81\xFF\0\n#description \"a b\"\n#terrain 1 0 -- \xE9\x9D\n";
    assert_eq!(themed_bytes("#DescriptionAddition = b", base).unwrap(), expected);
}

#[test]
fn a_character_that_the_map_cannot_hold_is_an_error_at_its_line() {
    let base = b"#terrain 1 0 -- \xE9\n";
    for (old, line) in [("Été", 1), ("Œil", 2)] {
        let error = themed_bytes(&ACCENTED.replace(old, "Ω"), base).unwrap_err();
        assert_eq!(places(error.diagnostics()), [(line, "unencodable-text")]);
    }
}

#[test]
fn changes_to_the_data_are_written_and_counted() {
    let mut themed = apply("#Lab = {1}", "#terrain 3 0\n#start 1\n");
    let mut chief = Commander::new(141);
    chief.items.push("a\"\n#land 9".to_owned());
    chief.bodyguards = Some(Squad::new(140, 3));
    chief.squads.push(Squad::new(139, 0));
    themed.provinces_mut()[0].commanders.push(chief);
    themed.provinces_mut()[1].lab = false;
    themed.provinces_mut().reverse();
    let added = "\n#setland 1\n#commander 141\n#additem \"a' #land 9\"\n#bodyguards 3 140\n\
                 \n#land 3\n#lab\n";
    assert_eq!(text(&themed), format!("#terrain 3 0\n#start 1\n{added}"));
    assert_eq!(themed.summary().themed(), 2);
}
