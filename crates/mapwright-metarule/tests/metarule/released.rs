//! Files that version 0.1.0 built, and the RUL2 that it made of them. Neither is ever edited.

use mapwright_metarule::{Build, Metarules};

fn build(name: &str) -> Build {
    Metarules::open(format!("tests/released/{name}.meta")).unwrap().build().unwrap()
}

fn recorded(name: &str) -> String {
    std::fs::read_to_string(format!("tests/released/{name}.txt")).unwrap()
}

#[test]
fn released_files_build_the_same_lines() {
    for name in ["ramps", "every-feature/rules", "names", "unstable"] {
        assert_eq!(build(name).to_string(), recorded(name), "{name}");
    }
}

#[test]
fn released_files_stabilise_to_the_same_lines() {
    assert_eq!(build("unstable").stabilise().unwrap().to_string(), recorded("unstable.stabilised"));
}
