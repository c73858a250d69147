//! Choose the level's theme, and the cave that suits it.

use crate::about::Role;
use crate::architect::Roster;
use crate::draft::plan::Plan;
use crate::draft::retry::Retry;
use crate::draft::{Draft, MARGIN};
use crate::grid::Pos;

pub(crate) fn run(draft: &mut Draft, roster: &Roster) -> Result<(), Retry> {
    let context = &draft.context;
    let mut dice = draft.dice();
    let starts = context.architects().filter(|&id| context.about(id).role == Role::Start);
    let weight = |id| if context.forced.contains(&id) { 1.0 } else { context.weight(id) };
    let Some(theme) = dice.weighted(starts.map(|id| (id, weight(id))).collect()) else {
        let setting = if context.settings.ban.is_some() { "ban" } else { "unusual_starts" };
        return Err(Retry::new(setting, "no start is left that suits the other settings".into()));
    };
    let caves = draft.plans.iter().filter(|plan| plan.cave);
    let bids = caves.map(|plan| (plan.id, roster.bid(theme, draft, plan) * pull(draft, plan)));
    let anchor = dice.weighted(bids.collect());
    draft.anchor = anchor.ok_or_else(|| Retry::no_room(context.about(theme).name))?;
    draft.start = draft.anchor;
    draft.assign(draft.anchor, theme);
    Ok(())
}

/// The effect of `centrality` on a plan's chance.
fn pull(draft: &Draft, plan: &Plan) -> f64 {
    let middle =
        Pos::new(MARGIN + draft.context.area.rows / 2, MARGIN + draft.context.area.cols / 2);
    let outward = plan.centre.distance(middle) / f64::from(draft.context.size);
    libm::exp(-24.0 * draft.context.centrality * outward)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::settings::table::Settings;
    use crate::steps::testing::*;

    #[test]
    fn one_cave_gets_a_start_that_bid_for_it() {
        after(Step::Anchor, |draft| {
            let assigned: Vec<_> =
                draft.plans.iter().filter(|plan| plan.architect().is_some()).collect();
            let [anchor] = assigned[..] else { panic!("{assigned:?}") };
            assert!(
                anchor.cave && anchor.id == draft.anchor && anchor.assigned().role == Role::Start
            );
            assert!(
                Roster::built_in().bid(draft.theme(), draft, anchor) > 0.0
                    && draft.context.weight(draft.theme()) > 0.0
            );
        });
    }

    #[test]
    fn centrality_draws_the_anchor_inward() {
        let [outer, inner] = [-1.0, 1.0].map(|centrality| {
            let mut sum = 0.0;
            after_with(
                Settings::default().size(64).centrality(centrality),
                Step::Anchor,
                |draft| {
                    sum += draft.plans[draft.anchor]
                        .centre
                        .distance(Pos::new(draft.canvas() / 2, draft.canvas() / 2));
                },
            );
            sum
        });
        assert!(inner < outer * 0.7, "{inner} against {outer}");
    }
}
