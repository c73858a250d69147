//! A flag for each of the library's settings.

use clap::builder::StringValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command};
use mapwright::cavern::{Error, Setting, SettingKind, Settings};

use crate::shell::Suggested;

/// With names this flag is `--require`, and alone it is `--overwrite`, as in every other command.
const FORCE: &str = "force";
const REQUIRE: &str = "require";
const OVERWRITE: &str = "overwrite";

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
    let value_name = match setting.kind() {
        SettingKind::Names => "NAMES",
        SettingKind::Flag => "BOOL",
        SettingKind::Whole | SettingKind::Number => "N",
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
    match setting.kind() {
        SettingKind::Names if setting.name() == FORCE => flag
            .action(ArgAction::Append)
            .num_args(0..=1)
            .default_missing_value("")
            .help("With names, the same as --require; alone, the same as --overwrite"),
        SettingKind::Names => flag.action(ArgAction::Append),
        SettingKind::Flag => flag.num_args(0..=1).default_missing_value("true"),
        // The library judges the word, as it does in a file.
        SettingKind::Word(words) => flag
            .value_parser(Suggested::new(words, StringValueParser::new()))
            .hide_possible_values(true),
        _ => flag,
    }
}

fn values<'a>(matches: &'a ArgMatches, flag: &str) -> Vec<&'a str> {
    matches.get_many::<String>(flag).into_iter().flatten().map(String::as_str).collect()
}

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        let overwrite = Arg::new(OVERWRITE)
            .long(OVERWRITE)
            .action(ArgAction::SetTrue)
            .help("Replace files whose names you did not give, such as SEED.dat");
        let require = Arg::new(REQUIRE)
            .long(REQUIRE)
            .value_name("NAMES")
            .action(ArgAction::Append)
            .help("Architects that always appear: the setting `force`");
        command.arg(overwrite).arg(require).args(Settings::describe().iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for name in Settings::describe().iter().map(Setting::name) {
            let mut texts = values(matches, name);
            if name == FORCE {
                texts.retain(|names| !names.is_empty());
                texts.extend(values(matches, REQUIRE));
            }
            if !texts.is_empty() {
                given.push((name, texts.join(",")));
            }
        }
        let replace = matches.get_flag(OVERWRITE) || values(matches, FORCE).contains(&"");
        Ok(Self { given, replace })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
