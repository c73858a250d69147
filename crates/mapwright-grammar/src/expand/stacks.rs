//! What Tracery's actions have pushed onto its symbols in this expansion.

use std::ops::Range;

use crate::random::Random;

/// A stack for each symbol, all in three lists that keep their room from one expansion to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Stacks {
    /// Where in the output each option of the unfinished actions starts.
    marks: Vec<usize>,
    text: String,
    /// Parts of `text`.
    options: Vec<Range<usize>>,
    pushes: Vec<Push>,
    /// Each symbol's newest push.
    tops: Vec<Option<usize>>,
}

#[derive(Clone, Debug)]
struct Push {
    rule: usize,
    options: Range<usize>,
    below: Option<usize>,
}

impl Stacks {
    pub(super) fn clear(&mut self) {
        for push in self.pushes.drain(..) {
            self.tops[push.rule] = None;
        }
        self.marks.clear();
        self.text.clear();
        self.options.clear();
    }

    pub(super) fn mark(&mut self, out: &str) {
        self.marks.push(out.len());
    }

    /// Drops the output since the last mark, and tells its length.
    pub(super) fn discard(&mut self, out: &mut String) -> usize {
        let start = self.marks.pop().unwrap_or(out.len());
        out.drain(start..).as_str().len()
    }

    /// Moves the output since the last `count` marks onto `rule`, and tells its length.
    pub(super) fn push(&mut self, rule: usize, count: usize, out: &mut String) -> usize {
        let first_mark = self.marks.len() - count;
        let first_option = self.options.len();
        self.marks.push(out.len());
        for &[from, to] in self.marks[first_mark..].array_windows() {
            let start = self.text.len();
            self.text += &out[from..to];
            self.options.push(start..self.text.len());
        }
        if self.tops.len() <= rule {
            self.tops.resize(rule + 1, None);
        }
        let below = self.tops[rule].replace(self.pushes.len());
        self.pushes.push(Push { rule, options: first_option..self.options.len(), below });
        self.marks.truncate(first_mark + 1);
        self.discard(out)
    }

    /// A symbol's own rules are never popped.
    pub(super) fn pop(&mut self, rule: usize) {
        if let Some(&Some(top)) = self.tops.get(rule) {
            self.tops[rule] = self.pushes[top].below;
        }
    }

    /// One of the options of the newest push, if there is a push.
    #[inline]
    pub(super) fn pick(&self, rule: usize, random: &mut Random) -> Option<&str> {
        let options = &self.options[self.pushes[(*self.tops.get(rule)?)?].options.clone()];
        Some(&self.text[options[random.below(options.len() as u64) as usize].clone()])
    }
}
