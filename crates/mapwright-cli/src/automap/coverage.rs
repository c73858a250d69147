//! `mapwright automap rules --coverage`, as JSON.

use mapwright::automap::{Coverage, RuleRef, RuleSet};
use serde_json::{Value, json};

use super::rule_json;

pub(super) fn to_json(coverage: &Coverage, rules: &RuleSet) -> Value {
    let path = |index: usize| rules.rule_maps()[index].path().to_string_lossy();
    let named =
        |rule: &RuleRef| json!({ "rule_map": path(rule.rule_map()), "rule": rule_json(rule) });
    let gaps = coverage.gaps().iter().map(|gap| {
        let around = gap
            .neighbourhood
            .map(|row| row.map(|cell| cell.map(|cell| coverage.describe_cell(cell))));
        json!({
            "rule_map": path(gap.rule_map),
            "layer": gap.layer,
            "count": gap.count,
            "cell": [gap.place.0, gap.place.1],
            "neighbourhood": around,
            "has_rules": gap.has_rules,
        })
    });
    let same_inputs =
        coverage.same_inputs().iter().map(|group| group.iter().map(named).collect::<Value>());
    let overwritten = coverage.overwritten().iter().map(|lost| {
        json!({
            "rule_map": path(lost.rule.rule_map()),
            "rule": rule_json(&lost.rule),
            "cell": [lost.place.0, lost.place.1],
            "by": { "rule_map": path(lost.by_rule_map), "rule": lost.by.as_ref().map(rule_json) },
        })
    });
    json!({
        "gaps": gaps.collect::<Value>(),
        "same_inputs": same_inputs.collect::<Value>(),
        "overwritten": overwritten.collect::<Value>(),
    })
}
