//! Each limit holds exactly, and can be raised.

use mapwright_grammar::{Error, Grammar, Limits, MemoryFiles};

fn run(text: &str, limits: &Limits) -> Result<String, Error> {
    Grammar::parse_with(text, limits)?.expand(0)
}

#[track_caller]
fn assert_stopped<T: std::fmt::Debug>(outcome: Result<T, Error>, setter: &str) {
    let error = outcome.unwrap_err();
    assert_eq!(error.code(), "limit");
    assert!(error.primary().help().unwrap().contains(setter), "{error}");
}

/// `<start>` and `levels` more rules, each of which is `body` with `#` for the next.
fn tower(levels: usize, body: &str, last: &str) -> String {
    let rule = |n| format!("<r{n}> => {}\n", body.replace('#', &format!("<r{}>", n + 1)));
    format!("<start> => <r1>\n{}<r{levels}> => {last}", (1..levels).map(rule).collect::<String>())
}

#[test]
fn rules_nest_256_deep() {
    assert_eq!(run(&tower(255, "#", "x"), &Limits::default()).unwrap(), "x");
    assert_stopped(run(&tower(256, "#", "x"), &Limits::default()), "max_depth");
    assert_stopped(run("<start> => a <start>", &Limits::default()), "max_depth");
}

#[test]
fn depth_does_not_use_the_threads_stack() {
    let limits = Limits::default().max_depth(u32::MAX);
    assert_eq!(run(&tower(30_000, "`# + 1`", "1"), &limits).unwrap(), "30000");
}

#[test]
fn firings_are_counted() {
    assert_stopped(run(&tower(60, "##", "''"), &Limits::default()), "max_firings");
    assert_eq!(run(&tower(2, "##", "x"), &Limits::default().max_firings(4)).unwrap(), "xx");
    assert_stopped(run(&tower(2, "##", "x"), &Limits::default().max_firings(3)), "max_firings");
}

#[test]
fn output_and_strings_are_bounded() {
    let doubling = |body: &str| {
        let rule = |n| format!("$r{n} => {}\n", body.replace('#', &format!("$r{}", n + 1)));
        format!("<start> => $r0\n{}$r40 => xx", (0..40).map(rule).collect::<String>())
    };
    assert_stopped(run(&doubling("##"), &Limits::default()), "max_output_bytes");
    assert_stopped(run(&doubling("`# + #`"), &Limits::default()), "max_output_bytes");
    assert_eq!(run("<start> => abc", &Limits::default().max_output_bytes(3)).unwrap(), "abc");
    assert_stopped(run("<start> => abcd", &Limits::default().max_output_bytes(3)), "max_output");
}

#[test]
fn work_that_gives_no_output_is_bounded() {
    let many_sums = format!("`{}1 ? \"\" : 0`", "1+".repeat(5_000));
    assert_stopped(run(&tower(15, "##", &many_sums), &Limits::default()), "max_steps");
    let many_recalls = format!("{}\n$e => ''", "$e".repeat(5_000));
    assert_stopped(run(&tower(15, "##", &many_recalls), &Limits::default()), "max_steps");
}

#[test]
fn expressions_nest_64_deep_and_chain_without_end() {
    let nested = |depth| format!("<start> => `{}1{}`", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(run(&nested(64), &Limits::default()).unwrap(), "1");
    assert_stopped(run(&nested(65), &Limits::default()), "max_nesting");
    assert_eq!(run(&nested(256), &Limits::default().max_nesting(256)).unwrap(), "1");
    for opener in ["-", "Math.abs(", "1?", "0?0:", "0||0&&0==0<0+0*("] {
        let text = format!("<start> => `{}`", opener.repeat(10_000));
        assert_stopped(run(&text, &Limits::default().max_nesting(u32::MAX)), "max_nesting");
    }
    let sum = format!("<start> => `{}1`", "1+".repeat(99_999));
    assert_eq!(run(&sum, &Limits::default()).unwrap(), "100000");
}

#[test]
fn the_size_of_the_text_is_bounded() {
    let (text, limits) = ("<start> => abc", Limits::default().max_file_bytes(10));
    assert_stopped(run(text, &limits), "max_file_bytes");
    assert_stopped(
        Grammar::load(&MemoryFiles::new().with("a", text), "a", &limits),
        "max_file_bytes",
    );
}
