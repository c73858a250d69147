//! Which provinces lie next to which, and how many steps apart they are.

use std::collections::BTreeMap;

use super::area::Area;

/// The ways between the provinces of an [`Area`], by index.
///
/// A step crosses any border, even an impassable one, or goes through a gate. Each gate number is
/// a node of its own, after the provinces, so that `n` provinces at one gate need `n` links and
/// not `n * n`.
pub(crate) struct Borders {
    provinces: usize,
    /// The links of node `n` are `links[first_link[n]..first_link[n + 1]]`.
    first_link: Vec<usize>,
    links: Vec<usize>,
}

/// A province that a walk came to.
#[derive(Clone, Copy)]
pub(crate) struct Reached {
    pub index: usize,
    pub steps: u32,
}

impl Borders {
    pub(crate) fn of(area: &Area<'_>) -> Self {
        let mut pairs = Vec::new();
        let mut gate_nodes = BTreeMap::new();
        for plane in area.planes {
            for pair in &plane.facts.neighbours {
                if let [Some(from), Some(to)] = pair.map(|number| area.index(plane, number.into()))
                {
                    pairs.push([from, to]);
                }
            }
            for gate in &plane.facts.gates {
                if let Some(province) = area.index(plane, gate.province) {
                    let next_node = area.count + gate_nodes.len();
                    pairs.push([province, *gate_nodes.entry(gate.number).or_insert(next_node)]);
                }
            }
        }

        // Each entry first becomes the end of its node's links, and moves down as they are filled.
        let mut first_link = vec![0; area.count + gate_nodes.len() + 1];
        for &node in pairs.as_flattened() {
            first_link[node] += 1;
        }
        for node in 1..first_link.len() {
            first_link[node] += first_link[node - 1];
        }
        let mut links = vec![0; 2 * pairs.len()];
        for (from, to) in pairs.into_iter().flat_map(|[one, other]| [(one, other), (other, one)]) {
            first_link[from] -= 1;
            links[first_link[from]] = to;
        }
        Self { provinces: area.count, first_link, links }
    }

    /// The provinces up to `most_steps` from the nearest of `starts`, those included, nearest
    /// first.
    pub(crate) fn walk(&self, starts: &[usize], most_steps: u32) -> Vec<Reached> {
        let mut seen = vec![false; self.first_link.len()];
        let mut is_new = |node: usize| !std::mem::replace(&mut seen[node], true);
        let mut reached = Vec::new();
        for &index in starts {
            if is_new(index) {
                reached.push(Reached { index, steps: 0 });
            }
        }
        let mut done = 0;
        while let Some(&Reached { index, steps }) = reached.get(done)
            && steps < most_steps
        {
            done += 1;
            for &node in self.links(index) {
                if !is_new(node) {
                    continue;
                }
                if node < self.provinces {
                    reached.push(Reached { index: node, steps: steps + 1 });
                    continue;
                }
                for &behind_gate in self.links(node) {
                    if is_new(behind_gate) {
                        reached.push(Reached { index: behind_gate, steps: steps + 1 });
                    }
                }
            }
        }
        reached
    }

    /// The provinces across a border. Those behind a gate are not among them.
    pub(crate) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        self.links(index).iter().copied().filter(|&node| node < self.provinces)
    }

    fn links(&self, node: usize) -> &[usize] {
        &self.links[self.first_link[node]..self.first_link[node + 1]]
    }
}
