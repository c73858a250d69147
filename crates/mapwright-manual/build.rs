//! Makes a module of each page, with the page as its documentation.
//!
//! The snippets open and write files from the repository's root, where a reader would run them. So
//! each is given a first line that goes to a scratch copy of it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const GO_TO_ROOT: &str = "let _root = mapwright_manual::enter_scratch_root().unwrap();\n";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../README.md");
    println!("cargo::rerun-if-changed=../../docs");
    let mut pages = vec![PathBuf::from("../../README.md")];
    for entry in fs::read_dir("../../docs")? {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.sort();

    let mut modules = String::new();
    for page in pages {
        let stem = page.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.to_lowercase().replace('-', "_");
        let text = starting_at_root(&fs::read_to_string(&page)?);
        modules += &format!("#[doc = {text:?}]\nmod {name} {{}}\n");
    }
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("pages.rs"), modules)
}

fn starting_at_root(page: &str) -> String {
    let mut pieces: Vec<String> = page.split("```").map(str::to_owned).collect();
    for snippet in pieces.iter_mut().filter(|piece| piece.starts_with("rust")) {
        // The line goes after that of `main`, or else after the fence.
        let opening = snippet.find("fn main(").unwrap_or(0);
        if let Some(length) = snippet[opening..].find('\n') {
            snippet.insert_str(opening + length + 1, GO_TO_ROOT);
        }
    }
    pieces.join("```")
}
