//! Writing out in full what only Mapwright reads, so that Tiled can run it.

use std::ffi::OsStr;
use std::fmt::Write;
use std::path::Path;

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::Map;
use rustc_hash::FxHashMap;

use crate::codes;
use crate::compiled::stage::CompiledRule;
use crate::rule_map::RuleMap;
use crate::rule_set::RuleSet;
use crate::sheet;

/// A rule set as plain rule maps, with every image of every rule drawn out.
///
/// ```
/// use mapwright_automap::RuleSet;
///
/// let plain = RuleSet::open("samples/island/rules.txt")?.expand()?;
/// for rule_map in plain.rule_maps() {
///     let mut copy = rule_map.clone();
///     copy.set_path(std::path::Path::new("plain").join(rule_map.path().file_name().unwrap()));
///     let file: Vec<u8> = copy.to_bytes()?;
/// }
/// assert!(plain.list().starts_with("sea.tmx\n"));
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expansion {
    rule_maps: Vec<Map>,
    list: String,
    warnings: Vec<Diagnostic>,
}

impl Expansion {
    /// Each has the path of the rule map that it stands for, and a file name of its own. Give it
    /// another [path](Map::set_path) before saving it.
    pub fn rule_maps(&self) -> &[Map] {
        &self.rule_maps
    }

    /// The text of a `rules.txt` for a folder that holds the rule maps.
    pub fn list(&self) -> &str {
        &self.list
    }

    /// What Tiled will do differently, since it has no way to say it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl RuleSet {
    /// Makes plain rule maps, which Tiled runs with the same results, and random ones with the same
    /// odds. One that is plain already stays as it is.
    ///
    /// # Errors
    ///
    /// `cannot-expand` if two rule maps have the same file name, a rule's objects make it more
    /// than 1,024 cells across, or a stage was built in Rust.
    pub fn expand(&self) -> Result<Expansion, Error> {
        let mut expansion =
            Expansion { rule_maps: Vec::new(), list: String::new(), warnings: Vec::new() };
        let mut paths = FxHashMap::<String, &Path>::default();
        let mut filter = "*";
        for rule_map in self.rule_maps() {
            let path = rule_map.path();
            let refuse = |message: String| {
                Error::from(Diagnostic::error(codes::CANNOT_EXPAND, message).with_file(path))
            };
            let Some(map) = &rule_map.map else {
                if rule_map.diagnostics().is_empty() {
                    return Err(refuse(
                        "this stage was built in Rust, and has no tilesets to draw with".to_owned(),
                    ));
                }
                continue;
            };
            let name = path.file_name().map(OsStr::to_string_lossy).unwrap_or_default();
            // Letter case does not tell files apart on Windows or macOS.
            match paths.insert(name.to_lowercase(), path) {
                Some(other) if other != path => {
                    return Err(refuse(format!(
                        "{} has the same file name; rename one of the two",
                        other.display()
                    )));
                }
                Some(_) => {}
                None => expansion.add(
                    rule_map,
                    map,
                    self.0.environment.conventions().is_read_by_tiled,
                )?,
            }
            if filter != rule_map.filter().unwrap_or("*") {
                filter = rule_map.filter().unwrap_or("*");
                let _ = writeln!(expansion.list, "[{filter}]");
            }
            // Such a name would be read as a comment or a filter.
            let folder = if name.starts_with(['#', '[', ' ']) { "./" } else { "" };
            let _ = writeln!(expansion.list, "{folder}{name}");
        }
        Ok(expansion)
    }
}

impl Expansion {
    fn add(&mut self, rule_map: &RuleMap, map: &Map, is_read_by_tiled: bool) -> Result<(), Error> {
        let rules = &rule_map.stage.rules;
        let is_extended = |rule: &CompiledRule| {
            !rule.settings.symmetry.is_none()
                || rule.settings.keeps_shape
                || rule.settings.scatters
                || rule.settings.noise.is_selective()
        };
        if rules.is_empty() || (is_read_by_tiled && !rules.iter().any(is_extended)) {
            self.rule_maps.push(map.clone());
            return Ok(());
        }
        let mut plain = sheet::draw(&rule_map.stage, map, &|_| true)?;
        self.warnings.extend(plain.set_format(map.format()));
        self.rule_maps.push(plain);
        let mut told = Vec::new();
        for rule in rules {
            for loss in losses(rule) {
                if !told.contains(&(rule.source, loss)) {
                    told.push((rule.source, loss));
                    let message =
                        format!("the rule at {},{} {loss}", rule.place.left(), rule.place.top());
                    self.warnings.push(
                        Diagnostic::warning(codes::NOT_IN_TILED, message)
                            .with_file(rule_map.path()),
                    );
                }
            }
        }
        Ok(())
    }
}

fn losses(rule: &CompiledRule) -> impl Iterator<Item = &'static str> {
    let settings = &rule.settings;
    let steps_over_lines =
        rule.image.lines.is_some_and(|lines| lines.axis.upright(settings.step).1 > 1);
    let losses = [
        (
            settings.noise.is_selective(),
            "has noise, which Tiled lacks: there it applies wherever it matches",
        ),
        (
            settings.no_overlap && rule.sibling > 0,
            "keeps its outputs apart, but in Tiled those of different images can overlap",
        ),
        (
            settings.scatters,
            "has Scatter, which Tiled lacks: it becomes NoOverlappingOutput, which packs closer",
        ),
        (rule.tests_objects(), "matches objects, which Tiled cannot: those inputs are left out"),
        (
            steps_over_lines,
            "has a step across its lines, which in Tiled must be 2 to keep its shape",
        ),
    ];
    losses.into_iter().filter(|&(is_lost, _)| is_lost).map(|(_, loss)| loss)
}
