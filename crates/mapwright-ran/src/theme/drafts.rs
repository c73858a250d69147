//! Rules beside their text, while a theme is being checked.

use super::rule::Rule;
use crate::set::WeightedSet;
use crate::syntax::Definition;

pub(super) struct Draft<'s, 'a> {
    pub written: &'s Definition<'a>,
    pub rule: Rule,
}

/// The rules of one special set.
#[derive(Default)]
pub(super) struct Drafts<'s, 'a> {
    pub rules: Vec<Draft<'s, 'a>>,
    /// The values of rules with a faulty constraint, which must be valid all the same.
    pub unusable: Vec<(&'s Definition<'a>, WeightedSet)>,
    /// Whether a rule was lost to a fault, so that conclusions from the rest would mislead.
    pub incomplete: bool,
    /// The index of the rule without constraints.
    plain: Option<usize>,
}

impl<'s, 'a> Drafts<'s, 'a> {
    /// A rule without constraints replaces an earlier one, as any named set does.
    pub(super) fn add(&mut self, draft: Draft<'s, 'a>) {
        if draft.rule.constraints.is_empty() {
            if let Some(earlier) = self.plain {
                self.rules[earlier] = draft;
                return;
            }
            self.plain = Some(self.rules.len());
        }
        self.rules.push(draft);
    }
}
