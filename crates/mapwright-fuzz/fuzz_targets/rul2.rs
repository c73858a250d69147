//! RUL2 folders: read, find conflicts and update tags. A second update must change nothing.

#![no_main]

use mapwright_fuzz::{accepted, files, show};
use mapwright_metarule::{Drive, Limits, Rul2};

fn run(input: &[u8]) -> Option<()> {
    let limits = Limits::default().max_diagnostics(20);
    let mut store = files(input, "rul2/a.txt");
    let rul2 = accepted(Rul2::load(&store, "rul2", &limits))?;
    show(rul2.warnings());
    show(rul2.conflicts().iter().take(8).map(|conflict| conflict.to_diagnostic()));
    if let Some(line) = rul2.lines().last() {
        let found = rul2.lookup(line.rule().before(), Drive::Right);
        assert!(found.is_some() || !line.holds_for(Drive::Right));
    }

    for update in rul2.update_tags() {
        store.insert(update.path(), update.bytes());
    }
    let tagged = Rul2::load(&store, "rul2", &limits).expect("tagged files can be read");
    let rules =
        |all: &Rul2| all.lines().map(|line| (line.rule(), line.drive())).collect::<Vec<_>>();
    assert_eq!(rules(&tagged), rules(&rul2));
    assert!(tagged.conflicts().iter().all(|conflict| conflict.is_known()));
    assert!(tagged.update_tags().iter().all(|update| update.changed_lines() == 0));
    Some(())
}

mapwright_fuzz::target!(run);
