//! Data flows one way: the top-level modules of a crate, its stages, import in no circle.

use std::collections::{BTreeMap, BTreeSet};

use crate::workspace::{Crate, SourceFile, crates};

/// For each stage, the other stages that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

#[test]
fn no_stage_imports_a_later_one() {
    let mut circles = BTreeMap::new();
    for member in crates() {
        let tangled = in_circles(imports_of(&member));
        if !tangled.is_empty() {
            circles.insert(member.name, tangled);
        }
    }
    assert!(circles.is_empty(), "these stages import each other: {circles:#?}");
}

#[test]
fn the_program_uses_no_hidden_item() {
    let program = crates().into_iter().find(|member| member.name == "mapwright-cli").unwrap();
    for file in &program.files {
        let code = file.code();
        assert!(!code.contains("::__") && !code.contains(".__"), "{}", file.path.display());
    }
}

#[test]
fn a_circle_is_found_through_groups_and_reexports() {
    let file = |path: &str, text: &str| SourceFile { path: path.into(), text: text.into() };
    let files = vec![
        file("lib.rs", "mod draw;\npub use draw::{svg::Picture, Pen};"),
        file("limits.rs", ""),
        file("parse/mod.rs", "use crate::{limits::{draw, Most}, Picture};"),
        file("draw/svg.rs", "fn draw(tree: crate::parse::Tree) {}"),
    ];
    let tangled = in_circles(imports_of(&Crate { name: "sample".into(), files }));
    assert_eq!(tangled.keys().collect::<Vec<_>>(), ["draw", "parse"]);
}

fn stage_of(file: &SourceFile) -> String {
    let first = file.path.iter().next().unwrap().to_string_lossy();
    first.trim_end_matches(".rs").to_owned()
}

fn imports_of(member: &Crate) -> Imports {
    let (roots, others): (Vec<_>, Vec<_>) =
        member.files.iter().partition(|file| matches!(&*stage_of(file), "lib" | "main"));

    // Where each name at the crate's root is defined.
    let mut homes: BTreeMap<String, String> =
        others.iter().map(|file| (stage_of(file), stage_of(file))).collect();
    for root in roots {
        for reexport in root.code().split("use ").skip(1) {
            let path = reexport.split(';').next().unwrap().trim_start_matches("crate::");
            let mut words =
                path.split(|letter| !is_in_name(letter)).filter(|word| !word.is_empty());
            let Some(home) = words.next().and_then(|first| homes.get(first)).cloned() else {
                continue;
            };
            for word in words {
                homes.entry(word.to_owned()).or_insert_with(|| home.clone());
            }
        }
    }

    let mut imports = Imports::new();
    for file in others {
        let stage = stage_of(file);
        let code = file.code();
        let named = code.split("crate::").skip(1).flat_map(first_names);
        let used = named.filter_map(|name| homes.get(name)).filter(|home| **home != stage);
        imports.entry(stage.clone()).or_default().extend(used.cloned());
    }
    imports
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The first name of the path that `text` starts with, or of each path if it is a group in braces.
fn first_names(text: &str) -> Vec<&str> {
    fn first_name(path: &str) -> &str {
        path.trim_start().split(|letter| !is_in_name(letter)).next().unwrap()
    }
    if !text.starts_with('{') {
        return vec![first_name(text)];
    }
    let mut names = Vec::new();
    let mut depth = 0;
    for (at, letter) in text.char_indices() {
        match letter {
            '{' => depth += 1,
            '}' if depth == 1 => break,
            '}' => depth -= 1,
            _ => {}
        }
        if depth == 1 && matches!(letter, '{' | ',') {
            names.push(first_name(&text[at + 1..]));
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// What is left after taking away, again and again, each stage at either end of the flow.
fn in_circles(mut imports: Imports) -> Imports {
    loop {
        let is_imported = |stage: &String| imports.values().any(|used| used.contains(stage));
        let end = imports.keys().find(|stage| imports[*stage].is_empty() || !is_imported(stage));
        let Some(end) = end.cloned() else { return imports };
        imports.remove(&end);
        for used in imports.values_mut() {
            used.remove(&end);
        }
    }
}
