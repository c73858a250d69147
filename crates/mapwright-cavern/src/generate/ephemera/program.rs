//! Let each set piece write its script, then add the waves of monsters and slugs.

use crate::Text;
use crate::architects::kit::waves;
use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};

pub(in crate::generate) struct Program;

impl Transform for Program {
    type After = super::Preprogram;
    const STEP: Step = Step::Program;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let quiet_until = waves::declare_pause(draft);
        draft.consult(|architect, draft, id, dice| {
            let (about, plan) = (architect.about(), &draft.plans[id]);
            let kind = if plan.cave { "cave" } else { "hall" };
            let title =
                format!("The {kind} at {} ({}). {}.", plan.focus, about.name, about.summary);
            draft.script.section(&format!("{kind}{id}"), &title);
            architect.program(draft, id, dice);
            waves::monsters(draft, id, quiet_until, dice);
            waves::slugs(draft, id, dice);
        });
        draft.level.texts[Text::Script as usize] = std::mem::take(&mut draft.script).finish();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    use std::collections::BTreeSet;

    #[test]
    fn each_name_is_declared_once_each_trigger_written_once_and_each_chain_explained() {
        after_with(
            crate::Settings::default().monsters(true).unusual_caves(20.0),
            Step::Program,
            |draft| {
                let lines: Vec<&str> = draft.level.text(Text::Script).lines().collect();
                let mut seen = BTreeSet::new();
                for (index, line) in
                    lines.iter().enumerate().filter(|(_, line)| !line.starts_with('#'))
                {
                    if let Some(trigger) = line.strip_prefix("if(").or(line.strip_prefix("when(")) {
                        assert!(seen.insert(trigger.split(')').next().unwrap()), "{line}");
                    } else if let Some(chain) = line.strip_suffix("::;") {
                        assert!(seen.insert(chain) && lines[index - 1].starts_with("# "), "{line}");
                    } else if let Some((_, declared)) = line.split_once(' ') {
                        assert!(seen.insert(declared.split('=').next().unwrap()), "{line}");
                    }
                }
                assert!(seen.len() > 50);
            },
        );
    }
}
