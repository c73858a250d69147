//! The libraries give their advice in terms of their API, and the program in terms of its flags.

use mapwright::source::Diagnostic;

use super::limits;

/// The help of a diagnostic, for a user of the program.
pub(crate) fn help(diagnostic: &Diagnostic) -> Option<String> {
    let help = diagnostic.help().unwrap_or_default();
    if let Some(setter) = diagnostic.limit()
        && let Some(flag) = limits::flag_for(setter)
    {
        let mention = format!("`{setter}`");
        return Some(match help {
            _ if help.contains(&mention) => help.replace(&mention, &flag),
            "" => format!("{flag} raises this limit"),
            _ => format!("{help}; {flag} raises this limit"),
        });
    }
    if help.contains("`Replace::Yes`") {
        return Some("pass --force to replace it, or name another file with -o".to_owned());
    }
    // The flag is for the names inside files, and such a fault has a file.
    if help.contains("letter case differs") && diagnostic.file().is_some() {
        return Some(format!("{help}; --ignore-case accepts that, as Windows does"));
    }
    diagnostic.help().map(str::to_owned)
}
