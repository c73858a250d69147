//! Let each set piece write its script, then add the waves of monsters and slugs.

use crate::about::About;
use crate::architect::Roster;
use crate::draft::Draft;
use crate::level::section::Text;
use crate::script::Script;
use crate::views::scripting::Scripting;
use crate::views::site::Site;
use crate::views::waves::Pause;

pub(crate) fn run(draft: &mut Draft, roster: &Roster) {
    let mut script = std::mem::replace(&mut draft.script, Script::new());
    let has_pause = draft.context.monsters && draft.context.wave_pause > 0;
    let pause = has_pause.then(|| Pause::declare(&mut script, draft.context.wave_pause));
    for &id in &draft.order {
        let plan = &draft.plans[id];
        let About { name, summary, .. } = draft.context.about(plan.assigned().id);
        let kind = if plan.cave { "cave" } else { "hall" };
        let title = format!("The {kind} at {} ({name}). {summary}.", plan.focus);
        script.section(&format!("{kind}{id}"), &title);
        let mut dice = draft.dice_for(id);
        let mut scripting = Scripting { site: Site::new(draft, plan), script: &mut script };
        roster.of(plan).program(&mut scripting, &mut dice);
        scripting.ordinary_waves(pause.as_ref(), &mut dice);
        scripting.ordinary_slugs(&mut dice);
    }
    draft.level.texts[Text::Script as usize] = script.finish();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::settings::table::Settings;
    use crate::steps::testing::*;

    use std::collections::BTreeSet;

    #[test]
    fn each_name_is_declared_once_each_trigger_written_once_and_each_chain_explained() {
        after_with(
            Settings::default().monsters(true).unusual_caves(20.0),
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
