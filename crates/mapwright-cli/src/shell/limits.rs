//! `--limit NAME=N`: the limits that each reader is given.
//!
//! A name is that of a library's setter, without `max_` and with hyphens. It sets that limit in every
//! library that has it, since a command uses only those of its own domain.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use clap::{Arg, ArgAction, ArgMatches, Command};

static CHOSEN: OnceLock<Vec<Limit>> = OnceLock::new();

/// One `--limit`.
#[derive(Clone)]
struct Limit {
    name: String,
    value: u64,
}

/// Makes a function for each line, which gives that library's limits with the user's choices.
macro_rules! limits {
    ($($function:ident: $library:ident { $($setter:ident),* $(,)? })*) => {
        const SETTERS: &[&str] = &[$($(stringify!($setter),)*)*];
        $(pub(crate) fn $function() -> mapwright::$library::Limits {
            let mut limits = mapwright::$library::Limits::default();
            $(if let Some(value) = chosen(stringify!($setter)) {
                limits = limits.$setter(value);
            })*
            limits
        })*
    };
}

include!("limit_table.rs");

pub(crate) fn automap() -> mapwright::automap::Limits {
    // Rule maps have defaults of their own, which hold unless the user has chosen others.
    if tmx() == mapwright::tmx::Limits::default() && chosen::<u64>("max_cells").is_none() {
        return automap_alone();
    }
    automap_alone().rule_maps(tmx())
}

pub(crate) fn border() -> mapwright::border::Limits {
    border_alone().grammar(grammar())
}

impl Limit {
    fn parse(argument: &str) -> Result<Self, String> {
        let (name, number) = argument.split_once('=').unwrap_or((argument, ""));
        let names: BTreeSet<String> = SETTERS.iter().map(|setter| name_of(setter)).collect();
        if !names.contains(name) {
            return Err(format!("the limits are {}", Vec::from_iter(names).join(", ")));
        }
        let value = number.parse().map_err(|_| format!("write a whole number: {name}=1000000"))?;
        Ok(Self { name: name.to_owned(), value })
    }
}

/// Gives `command` and all below it the flag. A global flag would keep only the values that follow the
/// last subcommand that has any.
pub(crate) fn with_flag(command: Command) -> Command {
    let flag = Arg::new("limit")
        .long("limit")
        .value_name("NAME=N")
        .value_parser(Limit::parse)
        .action(ArgAction::Append)
        .help("Change a limit on the input, as the error that names it says; may be repeated")
        .help_heading(None);
    command.arg(flag).mut_subcommands(with_flag)
}

/// Takes the user's choices, once, before any command runs.
pub(crate) fn choose(parsed: &ArgMatches) {
    let levels = std::iter::successors(Some(parsed), |outer| Some(outer.subcommand()?.1));
    let limits = levels.flat_map(|level| level.get_many::<Limit>("limit")).flatten();
    CHOSEN.get_or_init(|| limits.cloned().collect());
}

/// The flag that stands for a setter such as `Limits::max_cells`, if there is one.
pub(super) fn flag_for(setter: &str) -> Option<String> {
    let method = setter.rsplit("::").next()?;
    SETTERS.contains(&method).then(|| format!("--limit {}=N", name_of(method)))
}

/// The stack that threads need if the user has allowed deeper nesting, which readers follow by
/// recursion.
pub(crate) fn stack_bytes() -> Option<usize> {
    const USUAL: usize = 8 << 20;
    const FOR_EACH_LEVEL: usize = 16 << 10;
    const MOST: usize = 1 << 30;
    let setters = ["max_depth", "max_list_depth", "max_nesting"];
    let levels = setters.into_iter().filter_map(chosen::<usize>).max()?;
    Some(levels.saturating_mul(FOR_EACH_LEVEL).saturating_add(USUAL).min(MOST))
}

fn name_of(setter: &str) -> String {
    setter.trim_start_matches("max_").replace('_', "-")
}

/// The last value given for a setter. One too large for a 32-bit limit means as much as it can hold.
fn chosen<T: TryFrom<u64>>(setter: &str) -> Option<T> {
    let limit = CHOSEN.get()?.iter().rfind(|limit| limit.name == name_of(setter))?;
    T::try_from(limit.value).or_else(|_| T::try_from(u32::MAX.into())).ok()
}
