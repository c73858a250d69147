//! Expanding `*` and `?` in the paths of inputs, which Windows leaves to each program.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use mapwright::source::Error;

use crate::codes;

/// `arguments` with each input path that has a wildcard replaced by its matches.
///
/// Quotes make no difference, since a path with a space needs them. Instead `command` says which
/// arguments are paths, so that a `*` in an expression or a title stays.
pub(crate) fn expand(
    command: clap::Command,
    arguments: Vec<OsString>,
) -> Result<Vec<OsString>, Error> {
    // The caller parses them again, and reports what is wrong.
    let Ok(parsed) = command.try_get_matches_from(&arguments) else { return Ok(arguments) };
    let mut parsed = &parsed;
    while let Some((_, inner)) = parsed.subcommand() {
        parsed = inner;
    }
    let inputs = parsed.ids().filter(|id| *id != "output");
    let patterns: Vec<&PathBuf> = inputs
        .flat_map(|id| parsed.try_get_many::<PathBuf>(id.as_str()).ok().flatten())
        .flatten()
        .filter(|path| has_wildcard(path))
        .collect();

    let mut expanded = Vec::new();
    for argument in arguments {
        if patterns.iter().any(|pattern| pattern.as_os_str() == argument) {
            expanded.extend(matches(&argument.to_string_lossy())?);
        } else {
            expanded.push(argument);
        }
    }
    Ok(expanded)
}

/// The `?` of a `\\?\` prefix is none.
fn has_wildcard(path: &Path) -> bool {
    path.components().any(|part| match part {
        Component::Normal(name) => name.to_string_lossy().contains(['*', '?']),
        _ => false,
    })
}

fn matches(pattern: &str) -> Result<Vec<OsString>, Error> {
    let options = glob::MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: true,
        ..glob::MatchOptions::new()
    };
    // To Windows, brackets are letters of a name.
    let found = glob::glob_with(&pattern.replace('[', "[[]"), options);
    let mut paths = Vec::new();
    for path in found.into_iter().flatten() {
        let path = path.map_err(|cause| Error::new(codes::UNREADABLE_FILE, cause.to_string()))?;
        paths.push(path.into_os_string());
    }
    if paths.is_empty() {
        return Err(Error::new(codes::MISSING_FILE, format!("no file matches {pattern}")));
    }
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use clap::{Arg, Command, value_parser};

    use super::*;

    fn expanded(arguments: &[&str]) -> Result<Vec<OsString>, Error> {
        let path = |name| Arg::new(name).value_parser(value_parser!(PathBuf));
        let draw = Command::new("draw")
            .arg(path("maps").num_args(1..))
            .arg(path("output").short('o'))
            .arg(Arg::new("title").long("title"));
        let arguments = ["program", "draw"].iter().chain(arguments).map(OsString::from).collect();
        Ok(expand(Command::new("program").subcommand(draw), arguments)?.split_off(2))
    }

    #[test]
    fn only_the_paths_of_inputs_are_expanded_in_any_letter_case() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("my [old] maps");
        std::fs::create_dir(&folder).unwrap();
        let path = |name| folder.join(name).to_str().unwrap().to_owned();
        for name in ["a.tmx", "b.TMX", "._a.tmx", "c.tsx"] {
            std::fs::write(path(name), "").unwrap();
        }
        let got = expanded(&[&path("*.tmx"), "--title", "*", "-o", "*.toml"]).unwrap();
        assert_eq!(got, [&*path("a.tmx"), &*path("b.TMX"), "--title", "*", "-o", "*.toml"]);
        assert_eq!(expanded(&[&path("z?.tmx")]).unwrap_err().code(), "missing-file");
    }
}
