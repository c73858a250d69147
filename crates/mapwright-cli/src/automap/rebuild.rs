//! `automap apply --rebuild`.

use mapwright::automap::{Options, Outcome};
use mapwright::source::{Error, Severity};

#[derive(clap::Args)]
pub(super) struct Rebuild {
    /// First empty the generated layers: those that a rule map writes before any reads them
    #[arg(long, conflicts_with_all = ["region", "edited"])]
    rebuild: bool,
    /// With --rebuild, empty this layer too; may be repeated
    #[arg(long, value_name = "LAYER", requires = "rebuild")]
    generated: Vec<String>,
    /// With --rebuild, do not empty this layer; may be repeated
    #[arg(long, value_name = "LAYER", requires = "rebuild")]
    painted: Vec<String>,
}

impl Rebuild {
    /// A layer that is named as both is spared.
    pub(super) fn added_to(&self, options: Options) -> Options {
        let options = self.generated.iter().fold(options.rebuild(self.rebuild), Options::generated);
        self.painted.iter().fold(options, Options::painted)
    }

    /// What to add to the summary of a map.
    pub(super) fn summary(&self, outcome: &Outcome) -> String {
        let names: Vec<_> = outcome.generated_layers().map(|name| format!("{name:?}")).collect();
        if !self.rebuild {
            String::new()
        } else if names.is_empty() {
            "; no layer is generated, so none was emptied".to_owned()
        } else {
            format!("; generated layers: {}", names.join(", "))
        }
    }
}

/// A misspelt `--painted` must stop the run, or the layer that was meant would be emptied.
pub(super) fn check_names(outcome: &Outcome) -> Result<(), Error> {
    let mut warnings = outcome.warnings().iter();
    match warnings.find(|warning| warning.code() == "unknown-role-layer") {
        Some(warning) => Err(warning.clone().with_severity(Severity::Error).into()),
        None => Ok(()),
    }
}
