//! A level's name, briefing and endings, put together from its facts.

pub(crate) mod facts;
mod names;
mod phrases;

use crate::about::{About, Role};
use crate::dice::Dice;
use crate::lore::facts::{Fact, Facts};

pub(crate) struct Story {
    pub name: String,
    pub briefing: String,
    pub success: String,
    pub failure: String,
}

impl Story {
    pub(crate) fn tell(facts: &Facts, dice: &mut Dice) -> Self {
        let (name, place) = names::choose(facts, dice);
        let mut teller = Teller { facts, place, dice, openers: Vec::new() };
        Self {
            name,
            briefing: teller.briefing(),
            success: teller.success(),
            failure: teller.failure(),
        }
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or(String::new(), |first| first.to_uppercase().chain(letters).collect())
}

/// "a", "a and b", "a, b and c". Only a verb that every item begins with is said once.
fn listed<'a>(items: impl Iterator<Item = &'a str>) -> String {
    let mut items: Vec<&str> = items.collect();
    // With an "and" inside an item, a comma has to show where the last one begins.
    let is_compound = items.iter().any(|item| item.contains(" and "));
    if let Some((verb, _)) = items.first().and_then(|first| first.split_once(' '))
        && !is_compound
        && items.iter().all(|item| item.split(' ').next() == Some(verb))
    {
        for item in &mut items[1..] {
            *item = item[verb.len()..].trim_start();
        }
    }
    match &items[..] {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{}{} and {last}", rest.join(", "), if is_compound { "," } else { "" })
        }
        few => few.concat(),
    }
}

fn strs(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

struct Teller<'a> {
    facts: &'a Facts<'a>,
    place: String,
    dice: &'a mut Dice,
    openers: Vec<&'a str>,
}

impl<'a> Teller<'a> {
    fn briefing(&mut self) -> String {
        let facts = self.facts;
        let opening = [self.pick(phrases::GREETINGS), self.pick(phrases::settings(facts.biome))];
        let (told, hints): (Vec<&About>, Vec<&About>) =
            facts.set_pieces.iter().partition(|about| about.role == Role::Start || about.has_goal);
        // A briefing that is already full leaves the other features as surprises.
        let hint = match self.dice.pick(&hints) {
            Some(hint) if told.len() < 3 && self.dice.chance(0.7) => Some(hint),
            _ => None,
        };
        let mut premises: Vec<&str> =
            told.iter().map(|about| self.pick(&strs(&facts.lore_of(about).premises))).collect();
        if facts.has(Fact::BuildingLocked) {
            premises.push(self.pick(phrases::BUILDING_LOCKED));
        }
        let hint = hint.map_or("", |about| self.pick(&strs(&facts.lore_of(about).premises)));
        let warnings = self.warnings(&(premises.concat() + hint));
        let tasks = listed(facts.goals.iter().map(|goal| goal.task.as_str()));
        let orders = self
            .pick(phrases::ORDERS)
            .replace("{tasks}", &tasks)
            .replace("{Tasks}", &capitalised(&tasks));
        let (start, rest) = premises.split_at(premises.len().min(1));
        self.text(&[&[&opening[..], start].concat(), rest, &warnings, &[hint], &[&orders]])
    }

    /// The dangers that can lose a level, and one lesser thing, unless `said` has covered them.
    fn warnings(&mut self, said: &str) -> Vec<&'a str> {
        let facts = self.facts;
        let unsaid = |fact: &Fact| {
            facts.has(*fact) && !phrases::keywords(*fact).iter().any(|word| said.contains(word))
        };
        let mut chosen: Vec<Fact> =
            [Fact::Monsters, Fact::Slugs, Fact::LimitedAir].into_iter().filter(unsaid).collect();
        let lava = if facts.has(Fact::Erosion) && facts.has(Fact::Lava) {
            Fact::Erosion
        } else {
            Fact::Lava
        };
        let lesser = [(lava, 3.0), (Fact::Water, 2.0), (Fact::Landslides, 1.0)]
            .into_iter()
            .filter(|(fact, _)| unsaid(fact));
        // Advice on boats and building sites would be wrong for a player who may not use them.
        let crossing = !facts.has(Fact::BuildingLocked)
            && facts
                .set_pieces
                .iter()
                .all(|about| !about.tags.iter().any(|tag| tag.limits_crossing()));
        if chosen.len() < 3 {
            let fitting = lesser.filter(|&(fact, _)| crossing || fact == Fact::Landslides);
            chosen.splice(..0, self.dice.weighted(fitting.collect()));
        }
        let options = |fact| match fact {
            Fact::LimitedAir if facts.has(Fact::AirSupplied) => {
                phrases::warnings(Fact::AirSupplied)
            }
            Fact::LimitedAir if facts.has(Fact::BuildingLocked) => phrases::AIR_AT_THE_OLD_BASE,
            _ => phrases::warnings(fact),
        };
        chosen.into_iter().map(|fact| self.pick(options(fact))).collect()
    }

    fn success(&mut self) -> String {
        let feats = listed(self.facts.goals.iter().map(|goal| goal.feat.as_str()));
        let report = self.pick(phrases::FEATS).replace("{feats}", &feats);
        let remarks: Vec<&str> = self
            .facts
            .set_pieces
            .iter()
            .flat_map(|about| strs(&self.facts.lore_of(about).triumphs))
            .collect();
        let lines = [self.pick(phrases::PRAISE), &report, self.pick(&remarks)];
        let farewell = self.pick(phrases::HOMECOMINGS);
        self.text(&[&lines, &[farewell]])
    }

    fn failure(&mut self) -> String {
        let tasks = listed(self.facts.goals.iter().map(|goal| goal.task.as_str()));
        let report = self.pick(phrases::SHORTFALLS).replace("{tasks}", &tasks);
        let remarks: Vec<&str> = self
            .facts
            .set_pieces
            .iter()
            .flat_map(|about| strs(&self.facts.lore_of(about).regrets))
            .collect();
        let lines = [self.pick(phrases::RECALLS), &report, self.pick(&remarks)];
        let farewell = self.pick(phrases::CONSOLATIONS);
        self.text(&[&lines, &[farewell]])
    }

    /// One of the options, and if possible one that does not begin as an earlier sentence did.
    fn pick(&mut self, options: &[&'a str]) -> &'a str {
        let opener = |sentence: &'a str| sentence.split(' ').next().unwrap_or_default();
        let fresh: Vec<&str> = options
            .iter()
            .copied()
            .filter(|&option| !self.openers.contains(&opener(option)))
            .collect();
        let sentence =
            self.dice.pick(if fresh.is_empty() { options } else { &fresh }).unwrap_or_default();
        // Too many sentences begin with "The" to do without it.
        if opener(sentence) != "The" {
            self.openers.push(opener(sentence));
        }
        sentence
    }

    /// Joins sentences into paragraphs, and fills in the blanks.
    fn text(&mut self, paragraphs: &[&[&str]]) -> String {
        let paragraphs =
            paragraphs.iter().map(|sentences| sentences.join(" ").trim_end().to_owned());
        let text =
            paragraphs.filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n");
        self.openers.clear();
        text.replace("{monster}", &self.facts.biome.monster().to_string())
            .replace("{place}", &self.place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_tasks_is_english() {
        for (tasks, expected) in [
            (&["find A"][..], "find A"),
            (&["find A", "find B"], "find A and B"),
            (&["find A", "find B", "collect C"], "find A, find B and collect C"),
            (&["set up and power A", "collect B"], "set up and power A, and collect B"),
        ] {
            assert_eq!(listed(tasks.iter().copied()), expected);
        }
    }
}
