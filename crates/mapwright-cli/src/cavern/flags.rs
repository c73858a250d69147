//! A flag for each of the library's settings.

use clap::{Arg, ArgAction, ArgMatches, Command};
use mapwright::cavern::{Error, Setting, Settings};

/// With names, this flag is the setting. Alone, it means what it does in every other command.
const FORCE: &str = "force";

#[derive(Clone)]
pub(super) struct SettingFlags {
    /// The settings that were given, by name.
    given: Vec<(&'static str, String)>,
    /// Whether files whose names we chose may be replaced.
    pub replace: bool,
}

impl SettingFlags {
    /// `base`, with the flags on top.
    pub(super) fn apply(&self, base: Settings) -> Result<Settings, Error> {
        self.given.iter().try_fold(base, |settings, (name, value)| settings.set(name, value))
    }
}

fn flag(setting: &'static Setting) -> Arg {
    let expects = setting.expects();
    let value_name = match expects.split(' ').next_back() {
        Some("architects") => "NAMES",
        Some("false") => "BOOL",
        _ if expects.contains("number") => "N",
        _ => "WORD",
    };
    let default =
        if setting.name() == "seed" { "picked and shown" } else { setting.default_text() };
    // Clap keeps its names for as long as the program runs.
    let long: &str = setting.name().replace('_', "-").leak();
    let heading: &str = format!("Settings ({})", setting.group()).leak();
    let flag = Arg::new(setting.name())
        .long(long)
        .value_name(value_name)
        .help(format!("{}: {expects} [default: {default}]", setting.help()))
        .help_heading(heading)
        .allow_negative_numbers(true);
    match value_name {
        "NAMES" if setting.name() == FORCE => {
            flag.action(ArgAction::Append).num_args(0..=1).default_missing_value("").help(format!(
                "{}: {expects}. With no names, replace existing SEED.dat files",
                setting.help()
            ))
        }
        "NAMES" => flag.action(ArgAction::Append),
        "BOOL" => flag.num_args(0..=1).default_missing_value("true"),
        _ => flag,
    }
}

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Settings::describe().iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |setting: &Setting| {
            let values: Vec<&str> =
                matches.get_many::<String>(setting.name())?.map(String::as_str).collect();
            let is_setting =
                setting.name() != FORCE || values.iter().any(|value| !value.is_empty());
            is_setting.then(|| (setting.name(), values.join(",")))
        };
        let replace = matches.get_many::<String>(FORCE).into_iter().flatten().any(String::is_empty);
        Ok(Self { given: Settings::describe().iter().filter_map(given).collect(), replace })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
