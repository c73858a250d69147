//! `mapwright completions`.

use clap_complete::Shell;

use crate::shell::{Outcome, print_data};

const EXAMPLES: &str = "\
Examples:
  eval \"$(mapwright completions bash)\"
  mapwright completions fish > ~/.config/fish/completions/mapwright.fish
  mapwright completions powershell | Out-String | Invoke-Expression";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The shell that is to load the script
    shell: Shell,
}

impl Arguments {
    pub(crate) fn run(self, mut program: clap::Command) -> Outcome {
        // The generator panics if a write fails, as one to a closed pipe would.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "mapwright", &mut script);
        print_data(script)
    }
}
