//! Metarules and the files they include: parse, build and check. The result must be valid RUL2.

#![no_main]

use mapwright_fuzz::{accepted, files, show};
use mapwright_metarule::{Limits, Metarules, Rul2};

fn run(input: &[u8]) -> Option<()> {
    let limits = Limits::default()
        .max_files(20)
        .max_list_items(1_000)
        .max_loop_steps(1_000)
        .max_output_lines(5_000)
        .max_diagnostics(20);
    let rules = accepted(Metarules::load(&files(input, "rules.meta"), "rules.meta", &limits))?;
    show(rules.rules().take(4));

    let report = accepted(rules.check())?;
    show(report.findings());
    let build = report.build().clone();
    show(build.warnings());
    show(build.dropped().iter().take(4).map(|line| line.to_diagnostic()));
    let build = accepted(build.stabilise())?;
    show([build.orientations()]);

    let again = Rul2::parse(build.to_string()).expect("built RUL2 can be read");
    assert!(again.lines().map(|line| line.rule()).eq(build.rules().iter().copied()));
    Some(())
}

mapwright_fuzz::target!(run);
