//! `mapwright grammar`.

use crate::sandbox::Sandbox;

fn with_grammar(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g.grammar", text);
    sandbox
}

#[test]
fn a_picked_seed_is_shown_and_repeats_the_run() {
    let sandbox = with_grammar("<start> => `Utils.randInt(1000000)`");
    let first = sandbox.run(&["grammar", "expand", "g.grammar", "--count", "3"]);
    let seed = first.stderr.trim().strip_prefix("seed ").unwrap();
    let again = sandbox.run(&["grammar", "expand", "g.grammar", "--count", "3", "--seed", seed]);
    assert_eq!((again.stdout.lines().count(), &again.stdout), (3, &first.stdout));
}

#[test]
fn a_preset_stands_in_for_a_rule_without_a_warning() {
    let sandbox = with_grammar("<inn> => \"The\\n$town\"");
    let options = ["--start", "inn", "--set", "town=a=b", "--json", "--seed", "1"];
    let output = sandbox.run(&[&["grammar", "expand", "g.grammar"], &options[..]].concat());
    assert_eq!((&*output.stdout, &*output.stderr), ("\"\\\"The\\na=b\\\"\"\n", ""));
    assert!(
        sandbox
            .fail(2, &["grammar", "expand", "g.grammar", "--set", "town"])
            .stderr
            .contains("NAME=VALUE")
    );
}

#[test]
fn endless_recursion_is_warned_of_and_then_stopped_at_its_place() {
    let sandbox = with_grammar("<start> => <a>\n<a> => x <a>");
    let said = sandbox.fail(1, &["grammar", "expand", "g.grammar"]).stderr;
    assert!(said.contains("can never finish") && said.contains("g.grammar:2:10"), "{said}");
}

#[test]
fn distinct_results_are_printed_until_they_run_out() {
    let sandbox = with_grammar("<start> => ash [9] | elm | yew");
    let output = sandbox.fail(1, &["grammar", "expand", "g.grammar", "--count", "5", "--distinct"]);
    let mut trees = Vec::from_iter(output.stdout.lines());
    trees.sort_unstable();
    assert_eq!(trees, ["ash", "elm", "yew"]);
    assert!(output.stderr.contains("only 3"), "{}", output.stderr);
}

#[test]
fn tracery_runs_as_it_is_and_once_converted() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "t.json",
        r##"{"origin": "#[pet:#beast#]start#", "start": "#pet.a#", "beast": "owl"}"##,
    );
    sandbox.run(&["grammar", "convert", "t.json", "-o", "t.grammar"]);
    for file in ["t.json", "t.grammar"] {
        assert_eq!(sandbox.run(&["grammar", "expand", file]).stdout, "an owl\n");
        assert_eq!(sandbox.run(&["grammar", "expand", file, "--set", "pet=ewe"]).stdout, "a ewe\n");
    }
}
