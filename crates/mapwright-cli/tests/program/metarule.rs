//! `mapwright metarule`.

use crate::Sandbox;

const PIECES: &str = "\
network Dirtroad, Rail : symmetrical
network Mis, Rhw4 : asymmetrical
tile Dirtroad~NS = 0x57000000,0,0
tile Mis~NS = 0x57020000,0,0
tile Rhw4~NS = 0x57030000,0,0
tile Rail~NS = 0x00000A00,0,0
";

const FIRST: &str = "0x00000001,0,0,0x00000002,0,0=0x00000001,0,0,0x00000003,0,0";
const OTHER: &str = "0x00000002,2,0,0x00000001,2,0=0x00000000,0,0,0x00000000,0,0";

/// A folder in which `a.meta` holds `rules`, from line 2 on.
fn with_rules(rules: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("pieces.meta", PIECES);
    sandbox.write("a.meta", format!("include \"pieces.meta\"\n{rules}"));
    sandbox
}

fn with_conflict() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rul/a.txt", format!("{FIRST}\r\n"));
    sandbox.write("rul/b/c.rul", format!("; note\r\n{OTHER}\r\n"));
    std::fs::create_dir(sandbox.path("rul/empty.txt")).unwrap();
    sandbox
}

#[test]
fn build_prints_or_saves_the_same_lines_at_any_thread_count() {
    let sandbox = with_rules("Mis~WE | (Dirtroad ~> Mis)~WE");
    let printed = sandbox.run(&["metarule", "build", "a.meta"]);
    assert!(printed.stdout.starts_with("0x57020000,3,0,0x57000000,1,0="));
    assert_eq!(printed.stderr, "");
    let saved = sandbox.run(&["metarule", "build", "a.meta", "-o", "out.txt", "--jobs", "1"]);
    assert_eq!(saved.stderr, "out.txt: 4 lines from 1 metarule\n");
    assert_eq!(sandbox.text("out.txt"), printed.stdout);
}

#[test]
fn build_lists_all_errors_shows_twenty_in_full_and_writes_nothing() {
    let sandbox = with_rules(&"Mis~WE | Rail~WC | % | Mis~WE\n".repeat(25));
    sandbox.write("out.txt", "old");
    let said = sandbox.fail(1, &["metarule", "build", "a.meta", "-o", "out.txt"]).stderr;
    assert_eq!(said.matches("no id is known for Rail~WC").count(), 25);
    assert_eq!(said.matches("help:").count(), 20);
    assert!(said.contains("a.meta:26:10: error"), "{said}");
    assert_eq!(sandbox.text("out.txt"), "old");
}

#[test]
fn build_lists_dropped_lines_on_request() {
    let sandbox = with_rules("Mis~WE | (Dirtroad ~> Mis)~WE\nMis~WE | (Dirtroad ~> Rhw4)~WE");
    assert_eq!(sandbox.run(&["metarule", "build", "a.meta"]).stderr, "");
    let said = sandbox.run(&["metarule", "build", "a.meta", "--dropped"]).stderr;
    let is_listed = |line: &&str| line.starts_with("a.meta:3: ") && line.ends_with("from a.meta:2");
    assert_eq!(said.lines().filter(is_listed).count(), 4, "{said}");
}

#[test]
fn orientations_of_several_files_end_the_warning_when_included() {
    let sandbox = with_rules("include \"table.meta\"\nMis~WE | (Rhw4 ~> Dirtroad)~WE");
    sandbox.write("table.meta", "");
    sandbox.write("b.meta", "include \"pieces.meta\"\nMis~WE | (Dirtroad ~> Rail)~WE");
    assert!(sandbox.run(&["metarule", "build", "a.meta"]).stderr.contains("not stable"));
    let stabilised = sandbox.run(&["metarule", "build", "a.meta", "--stabilise"]);
    assert_eq!(stabilised.stderr, "");

    sandbox.run(&["metarule", "orientations", "a.meta", "b.meta", "-o", "table.meta"]);
    assert_eq!(
        sandbox.text("table.meta"),
        "orientations 0x00000A00 = R0F0 R1F0 R2F0 R3F0\norientations 0x57000000 = R0F0 R1F0 R2F0 R3F0\n"
    );
    let included = sandbox.run(&["metarule", "build", "a.meta"]);
    assert_eq!((included.stdout, included.stderr), (stabilised.stdout, stabilised.stderr));
}

#[test]
fn resolve_goes_from_tiles_to_ids_and_back() {
    let sandbox = with_rules("Mis~WE | Rail~WC | % | %");
    let resolve = |query| sandbox.run(&["metarule", "resolve", "a.meta", query]).stdout;
    assert_eq!(resolve("Mis ~ (-2,0,2,0)"), "Mis~WE = 0x57020000,3,0  // Cyc2B: R0F0 R0F1\n");
    assert_eq!(resolve("0x57020000,3,1"), resolve("Mis~WE"));
    assert_eq!(resolve("0x57020000").lines().count(), 4);
    for (query, cause) in [("Mis~WC", "no id"), ("0x1", "no tile"), ("Miss~WE", "`Mis`")] {
        assert!(sandbox.fail(1, &["metarule", "resolve", "a.meta", query]).stderr.contains(cause));
    }
}

#[test]
fn conflicts_fail_until_their_tags_are_updated() {
    let sandbox = with_conflict();
    let row = |state| {
        format!("b/c.rul:2\t{state}\tconflicting-override\t{OTHER} conflicts with {FIRST}\n")
    };
    assert!(sandbox.fail(1, &["metarule", "conflicts", "rul"]).stderr.contains("a.txt:1"));
    assert_eq!(sandbox.fail(1, &["metarule", "conflicts", "rul", "--tsv"]).stdout, row("new"));
    sandbox.run(&["metarule", "conflicts", "rul", "--update-tags"]);
    assert_eq!(sandbox.text("rul/b/c.rul"), format!("; note\r\n{OTHER}; conflicting-override\r\n"));
    assert_eq!(sandbox.run(&["metarule", "conflicts", "rul", "--tsv"]).stdout, row("known"));
}

#[test]
fn a_malformed_line_fails_the_check_and_stops_the_update() {
    let sandbox = with_conflict();
    sandbox.write("rul/z.txt", "\n0x1,0,0");
    let said = sandbox.fail(1, &["metarule", "conflicts", "rul", "--update-tags"]).stderr;
    assert!(said.contains("z.txt:2") && said.contains("1 new conflict"), "{said}");
    assert!(!sandbox.text("rul/b/c.rul").contains("conflicting"));
    sandbox.fail(1, &["metarule", "conflicts", "rul/z.txt"]);
    assert!(sandbox.fail(1, &["metarule", "conflicts", "none"]).stderr.contains("cannot find"));
}

#[test]
fn lookup_names_the_effective_rule_and_those_it_shadows() {
    let sandbox = with_conflict();
    let lookup = |pair| {
        sandbox.run(&["metarule", "lookup", "rul", "--pair", pair]).stdout.replace('\\', "/")
    };
    assert_eq!(
        lookup("0x2,2,0,0x1,2,0"),
        format!(
            "0x00000002,2,0,0x00000001,2,0 becomes 0x00000003,2,0,0x00000001,2,0\n  \
             by      rul/a.txt:1: {FIRST}\n  shadows rul/b/c.rul:2: {OTHER} (another result)\n"
        )
    );
    assert!(lookup("0x2,0,0,0x1,0,0").starts_with("no rule matches"));
    sandbox.write("rul/0_lhd.txt", OTHER);
    assert!(
        lookup("0x2,2,0,0x1,2,0")
            .contains("Left-hand drive:\n0x00000002,2,0,0x00000001,2,0 is prevented")
    );
    assert!(
        sandbox
            .fail(2, &["metarule", "lookup", "rul", "--pair", "0x1,4"])
            .stderr
            .contains("rotation")
    );
}

#[test]
fn check_fails_until_its_findings_are_allowed() {
    let sandbox = with_rules(
        "Mis~WE | Dirtroad~WE | % | Mis~EW\ntile Rail~ES = 0xA00,0,0 // allow: shared-id",
    );
    let said = sandbox.fail(1, &["metarule", "check", "a.meta"]).stderr;
    assert!(said.contains("a.meta:2:28") && said.contains("// allow: reversed-traffic"), "{said}");
    assert!(said.ends_with("a.meta: 1 finding in 1 metarule, 1 allowed\n"), "{said}");
    let allowed = sandbox.run(&["metarule", "check", "a.meta", "--allow", "reversed-traffic"]);
    assert_eq!(allowed.stderr, "a.meta: 0 findings in 1 metarule, 2 allowed\n");
    sandbox.fail(2, &["metarule", "check", "a.meta", "--allow", "reversed"]);
}

#[test]
fn resolve_gives_the_symmetries_of_a_tile_with_no_id() {
    let sandbox = with_rules("");
    let unknown = sandbox.fail(1, &["metarule", "resolve", "a.meta", "Rail~(0,11,0,11)"]);
    assert_eq!(unknown.stdout, "Rail~(0,11,0,11) has no id  // Cyc2A: R0F0 R2F0\n");
    let asked = sandbox.run(&["metarule", "resolve", "a.meta", "(Rail~(0,11,0,11)).symmetries"]);
    assert_eq!(asked.stdout, "Cyc2A: R0F0 R2F0\n");
}

#[test]
fn lookup_takes_a_pasted_line_and_with_a_meta_file_names() {
    let sandbox = with_rules("Mis~WE | (Dirtroad ~> Mis)~WE");
    sandbox.run(&["metarule", "build", "a.meta", "-o", "out.txt"]);
    let lookup = |paths: &[&str], pair: &str| {
        sandbox.run(&[&["metarule", "lookup", "--pair", pair], paths].concat()).stdout
    };
    let built = sandbox.text("out.txt");
    let line = built.lines().next().unwrap();
    assert_eq!(
        lookup(&["out.txt"], &format!("{line} ; pasted")),
        lookup(&["out.txt"], &line[..29])
    );

    let named = "  that is Mis~WE | Dirtroad~WE | Mis~WE | Mis~WE\n";
    assert!(lookup(&["out.txt", "a.meta"], line).contains(named));
    for paths in [&["out.txt", "a.meta"][..], &["a.meta"]] {
        assert_eq!(lookup(paths, "Mis~WE | Dirtroad~WE").matches(named).count(), 4);
    }
    let said =
        sandbox.fail(2, &["metarule", "lookup", "out.txt", "--pair", "Mis~WE | Mis~WE"]).stderr;
    assert!(said.contains(".meta file"), "{said}");
}

#[test]
fn stabilising_says_when_it_lifts_a_restriction() {
    let bend = "IdTile(0x1,0,0,Cyc1)";
    let sandbox =
        with_rules(&format!("{bend} | {bend} | % | IdTile(0x2,0,0,Cyc2C,nonMirroredOnly)"));
    for words in [&["build", "a.meta", "--stabilise"][..], &["orientations", "a.meta"]] {
        let said = sandbox.run(&[&["metarule"], words].concat()).stderr;
        assert!(
            said.contains("lifts the `nonMirroredOnly`") && said.contains("R3F0 fixed`"),
            "{said}"
        );
    }
}
