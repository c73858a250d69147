//! Each limit holds, can be set, and says how.

use mapwright_metarule::{Error, Limits, MemoryFiles, Metarules, Rul2};

use crate::HEAD;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, Error>, setter: &str) {
    let error = outcome.unwrap_err();
    let last = error.diagnostics().last().unwrap();
    assert_eq!(last.code(), "limit", "{error}");
    assert_eq!(last.limit(), Some(&*format!("Limits::{setter}")));
    assert!(last.help().unwrap().contains(setter), "{error}");
}

#[test]
fn metarules_pass_at_each_limit_and_fail_just_past_it() {
    type Setter = fn(Limits, usize) -> Limits;
    let nested = "for a in Mis\nfor b in Mis\nfor c in Mis\nend\nend\nend";
    let rule = "Mis~WE | (Dirtroad ~> Mis)~WE";
    let looped = format!("for a in Mis, Rhw4\n{rule}\n{rule}\nend");
    let table: [(&str, usize, Setter, &str); 10] = [
        ("max_file_bytes", HEAD.len(), |l, n| l.max_file_bytes(n as u64), ""),
        ("max_files", 3, Limits::max_files, "include \"b.meta\""),
        ("max_depth", 2, Limits::max_depth, "include \"b.meta\""),
        ("max_depth", 3, Limits::max_depth, nested),
        ("max_depth", 2, Limits::max_depth, "list L = (Mis, (Mis, Mis))"),
        ("max_line_bytes", 36, Limits::max_line_bytes, ""),
        ("max_names", 5, Limits::max_names, "flags F = WE"),
        ("max_list_items", 6, Limits::max_list_items, "list A = Mis, Mis\nlist B = A, A"),
        ("max_loop_steps", 6, |l, n| l.max_loop_steps(n as u64), &looped),
        ("max_output_lines", 4, Limits::max_output_lines, rule),
    ];
    for (name, needed, set, text) in table {
        let files = MemoryFiles::new()
            .with("a.meta", format!("{HEAD}{text}"))
            .with("b.meta", "include \"c.meta\"")
            .with("c.meta", "");
        let build =
            |limit| Metarules::load(&files, "a.meta", &set(Limits::default(), limit))?.build();
        assert!(build(needed).is_ok(), "{name}");
        assert_refused(build(needed - 1), name);
    }
}

#[test]
fn explosive_input_is_refused_before_it_is_expanded() {
    let doubled = |n: u32| format!("list L{} = L{n}, L{n}\n", n + 1);
    let lists = |count| format!("list L0 = 0x1\n{}", (0..count).map(doubled).collect::<String>());
    assert_refused(Metarules::parse(lists(100)), "max_list_items");
    let loops: String = (0..30).map(|n| format!("for v{n} in L10\n")).collect();
    assert_refused(Metarules::parse(lists(10) + &loops + &"end\n".repeat(30)), "max_loop_steps");
    let brackets = format!("list L = {}", "(".repeat(100_000));
    assert_refused(
        Metarules::parse_with(brackets, &Limits::default().max_depth(usize::MAX)),
        "max_depth",
    );
}

#[test]
fn long_lists_of_diagnostics_are_cut_short() {
    let limits = Limits::default().max_diagnostics(3);
    let read = |text: &str| Metarules::parse_with(format!("{HEAD}{}", text.repeat(9)), &limits);
    for outcome in
        [read("?\n").map(drop), read("Mis~WE | Rail~WE | % | Mis~WE\n").unwrap().build().map(drop)]
    {
        assert_eq!(outcome.as_ref().unwrap_err().diagnostics().len(), 4);
        assert_refused(outcome, "max_diagnostics");
    }
    let rul2 = Rul2::parse_with("?\n".repeat(9), &limits).unwrap();
    let codes: Vec<_> = rul2.warnings().iter().map(|found| found.code()).collect();
    assert_eq!(codes, ["malformed-rule", "malformed-rule", "malformed-rule", "limit"]);
}

#[test]
fn rul2_folders_have_limits_on_size_number_and_depth() {
    let files = MemoryFiles::new().with("in/a/b.txt", ";;;").with("in/c.txt", "");
    let load = |limits: Limits| Rul2::load(&files, "in", &limits);
    assert!(load(Limits::default().max_file_bytes(3).max_files(4).max_depth(2)).is_ok());
    assert_refused(load(Limits::default().max_file_bytes(2)), "max_file_bytes");
    assert_refused(load(Limits::default().max_files(3)), "max_files");
    assert_refused(load(Limits::default().max_depth(1)), "max_depth");
    assert_refused(Rul2::parse_with(";;;", &Limits::default().max_file_bytes(2)), "max_file_bytes");
}
