//! From a pattern of colours to rules about the cells around.

use mapwright_tmx::{Cell, WangKind};

use super::cases::{Pattern, corner_limit};
use crate::build::Rule;
use crate::compiled::accept::Accept;
use crate::transform::Transform;

/// From the middle of a tile to each place of its Wang id.
pub(super) const DIRECTIONS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// A tile that marks a cell of the input layer with a colour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub cell: Cell,
    pub colour: u8,
}

pub(super) struct Input<'a> {
    pub layer: &'a str,
    pub marks: &'a [Mark],
}

impl Input<'_> {
    /// The cells whose colour `fits`, however they are flipped. All but the marks have colour 0.
    fn accept(&self, fits: &dyn Fn(u8) -> bool) -> Accept {
        let listed = self.marks.iter().filter(|mark| fits(mark.colour) != fits(0));
        let cells =
            listed.flat_map(|mark| Transform::ALL.map(|transform| transform.flip_cell(mark.cell)));
        if fits(0) { Accept::none_of(cells) } else { Accept::any_of(cells) }
    }

    fn exactly(&self, rule: Rule, offset: (i32, i32), colour: u8) -> Rule {
        rule.when(self.layer, offset, self.accept(&|other| other == colour))
    }

    fn at_least(&self, rule: Rule, offset: (i32, i32), colour: u8) -> Rule {
        rule.when(self.layer, offset, self.accept(&|other| other >= colour))
    }

    /// Rules without output, of which one matches wherever the cell's case fits `pattern`.
    pub(super) fn rules(&self, kind: WangKind, pattern: &Pattern) -> Vec<Rule> {
        if kind == WangKind::Corner {
            self.of_corners(pattern)
        } else {
            self.of_neighbours(pattern)
        }
    }

    /// Each input cell is a corner.
    fn of_corners(&self, pattern: &Pattern) -> Vec<Rule> {
        let corners = [(7, (0, 0)), (1, (1, 0)), (5, (0, 1)), (3, (1, 1))];
        let rule = |coloured: Option<usize>| {
            corners.iter().fold(Rule::new(), |rule, &(place, offset)| match pattern[place] {
                Some(colour) => self.exactly(rule, offset, colour),
                None => self.at_least(rule, offset, (coloured == Some(place)).into()),
            })
        };
        if pattern.iter().flatten().any(|&colour| colour > 0) {
            return vec![rule(None)];
        }
        // One of the open corners must have a colour, or the cell gets nothing.
        let open = corners.iter().filter(|(place, _)| pattern[*place].is_none());
        open.map(|&(place, _)| rule(Some(place))).collect()
    }

    /// Each edge and corner has the lowest colour of the cells that touch it. So a neighbour must
    /// have just that colour, unless another of those cells has it already.
    fn of_neighbours(&self, pattern: &Pattern) -> Vec<Rule> {
        let highest = pattern.iter().step_by(2).flatten().copied().max().unwrap_or(0);
        let with_neighbours = |mut rule: Rule, own: Option<u8>| {
            for (place, &offset) in DIRECTIONS.iter().enumerate() {
                let Some(colour) = pattern[place] else { continue };
                let limit = if place % 2 == 0 { own } else { corner_limit(pattern, place) };
                if limit != Some(colour) {
                    rule = self.exactly(rule, offset, colour);
                } else if colour > 0 {
                    rule = self.at_least(rule, offset, colour);
                }
            }
            rule
        };
        let mut rules = Vec::new();
        if highest > 0 {
            rules.push(with_neighbours(self.exactly(Rule::new(), (0, 0), highest), Some(highest)));
        }
        if self.marks.iter().any(|mark| mark.colour > highest) {
            rules.push(with_neighbours(self.at_least(Rule::new(), (0, 0), highest + 1), None));
        }
        rules
    }
}
