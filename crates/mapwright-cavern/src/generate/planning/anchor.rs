//! Choose the level's theme, and the cave that suits it.

use crate::Pos;
use crate::architects::{self, Architect, Role};
use crate::generate::Plan;
use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};

pub(in crate::generate) struct Anchor;

impl Transform for Anchor {
    type After = super::Flood;
    const STEP: Step = Step::Anchor;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let (context, mut dice) = (&draft.context, draft.dice());
        let starts = architects::all().filter(|it| it.about().role == Role::Start);
        let weight = |it: &dyn Architect| {
            if context.is_forced(it.about()) { 1.0 } else { context.weight(it.about()) }
        };
        let Some(theme) = dice.weighted(starts.map(|it| (it, weight(it)))) else {
            let setting = if context.settings.ban.is_some() { "ban" } else { "unusual_starts" };
            return Err(Setback::new(setting, "no start is left that suits the other settings"));
        };
        let caves = draft.plans.iter().filter(|plan| plan.cave);
        let anchor =
            dice.weighted(caves.map(|plan| (plan.id, theme.bid(draft, plan) * pull(draft, plan))));
        draft.anchor = anchor.ok_or_else(|| Setback::no_room(theme.about().name))?;
        draft.start = draft.anchor;
        draft.plans[draft.anchor].architect = theme;
        Ok(())
    }
}

/// The effect of `centrality` on a plan's chance.
fn pull(draft: &Draft, plan: &Plan) -> f64 {
    let middle = Pos::new(draft.canvas() / 2, draft.canvas() / 2);
    let outward = plan.centre.distance(middle) / f64::from(draft.context.size);
    libm::exp(-24.0 * draft.context.centrality * outward)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    #[test]
    fn one_cave_gets_a_start_that_bid_for_it() {
        after(Step::Anchor, |draft| {
            let assigned: Vec<_> =
                draft.plans.iter().filter(|plan| plan.architect().is_some()).collect();
            let [anchor] = assigned[..] else { panic!("{assigned:?}") };
            assert!(
                anchor.cave
                    && anchor.id == draft.anchor
                    && draft.theme().about().role == Role::Start
            );
            assert!(
                draft.theme().bid(draft, anchor) > 0.0
                    && draft.context.weight(draft.theme().about()) > 0.0
            );
        });
    }

    #[test]
    fn centrality_draws_the_anchor_inward() {
        let [outer, inner] = [-1.0, 1.0].map(|centrality| {
            let mut sum = 0.0;
            after_with(
                crate::Settings::default().size(64).centrality(centrality),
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
