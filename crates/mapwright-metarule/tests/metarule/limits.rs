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
    let table: [(&str, usize, Setter, &str); 11] = [
        ("max_file_bytes", HEAD.len(), |l, n| l.max_file_bytes(n as u64), ""),
        ("max_files", 3, Limits::max_files, "include \"b.meta\""),
        ("max_depth", 2, Limits::max_depth, "include \"b.meta\""),
        ("max_depth", 3, Limits::max_depth, nested),
        ("max_depth", 2, Limits::max_depth, "list L = (Mis, (Mis, Mis))"),
        ("max_line_bytes", 36, Limits::max_line_bytes, ""),
        ("max_names", 5, Limits::max_names, "flags F = WE"),
        ("max_list_items", 6, Limits::max_list_items, "list A = Mis, Mis\nlist B = A, A"),
        ("max_segments", 3, Limits::max_segments, "let t = Mis~WE & Mis~NS\nlet u = Mis~ES & t"),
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

#[test]
fn groups_functions_and_names_cannot_explode_either() {
    let chain = |first: &str, next: &dyn Fn(usize, usize) -> String, count: usize, last: &str| {
        let links: String = (0..count).map(|n| next(n, n + 1)).collect();
        format!("{HEAD}{first}\n{links}{last}")
    };
    let few_steps = Limits::default().max_loop_steps(20_000);

    let doubled = |a, b| format!("define g{b}()\ng{a}()\ng{a}()\nend\n");
    assert_refused(
        Metarules::parse(chain("define g0()\nend", &doubled, 30, "g30()")),
        "max_loop_steps",
    );
    let hidden = |a, b| format!("define g{b}()\nif 1\ng{a}()\ng{a}()\nend\nend\n");
    let text = chain("define g0()\nend", &hidden, 15, "g15()");
    assert_refused(Metarules::parse_with(text, &few_steps), "max_loop_steps");
    let summed = |a, b| format!("let f{b}() = f{a}() + f{a}()\n");
    let text = chain("let f0() = 1", &summed, 30, "let x = f30()");
    assert_refused(Metarules::parse_with(text, &few_steps), "max_loop_steps");

    let called = |a, b| format!("define g{b}()\ng{a}()\nend\n");
    assert_refused(
        Metarules::parse(chain("define g0()\nend", &called, 999, "g999()")),
        "max_depth",
    );
    let wrapped = |a, b| format!("let f{b}() = f{a}()\n");
    assert_refused(
        Metarules::parse(chain("let f0() = 1", &wrapped, 999, "let x = f999()")),
        "max_depth",
    );
    let paired = |a, b| format!("let t{b} = t{a}, t{a}\n");
    assert_refused(Metarules::parse(chain("let t0 = 1", &paired, 999, "")), "max_depth");
    let joined = |a, b| format!("let t{b} = t{a} & t{a}\n");
    assert_refused(Metarules::parse(chain("let t0 = Mis~WE", &joined, 99, "")), "max_segments");
}

#[test]
fn a_loop_is_charged_only_for_the_turns_that_its_condition_lets_run() {
    let body = "Mis~WE | Mis~WE | % | %\n".repeat(50);
    let text = format!("{HEAD}for n in 1, 2, 3, 4, 5 where n == 1\n{body}end");
    assert!(Metarules::parse_with(&text, &Limits::default().max_loop_steps(55)).is_ok());
    assert_refused(
        Metarules::parse_with(&text, &Limits::default().max_loop_steps(54)),
        "max_loop_steps",
    );
}

#[test]
fn the_longest_and_deepest_expressions_fit_on_the_stack() {
    let read = |text: String| Metarules::parse_with(text, &Limits::default().max_depth(usize::MAX));
    read(format!("let x = 1{}", " + 1".repeat(5_000))).unwrap();
    read(format!("let x = {}1", "if 0 then 0 else ".repeat(5_000))).unwrap();

    let nested = |open: &str, count, core: &str| open.repeat(count) + core + &")".repeat(count);
    let every_level = "0 or 1 and not 0 == 1 | 1 & 1 << 1 + 0 * -(";
    read(format!("let x = {}", nested(every_level, 10, "1"))).unwrap();
    for count in [16, 100] {
        let deep = nested(every_level, count, &nested("(", 128 - count, "1"));
        assert_eq!(read(format!("let x = {deep}")).unwrap_err().code(), "limit");
    }

    let first = format!("let f0() = {}\n", nested("(", 128, "1"));
    let calls: String = (0..99).map(|n| format!("let f{}() = 1 + f{n}()\n", n + 1)).collect();
    let loops: String = (0..128).map(|n| format!("for v{n} in 1\n")).collect();
    read(format!("{first}{calls}{loops}let x = f99()\n{}", "end\n".repeat(128))).unwrap();
}
