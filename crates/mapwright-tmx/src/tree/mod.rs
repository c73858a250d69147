//! The model of a file: a tree of elements, named as in TMX.
//!
//! An element keeps its *meaning* (name, attributes, children and text) apart from its *spelling*
//! (where it was read, in the text of its file). Edits change only the meaning. A printer copies
//! the spelling of whatever still means what it did, and so gives back every byte that was not
//! edited: comments, quotes, spacing and all.
//!
//! Children are shared between clones, and copied on the way down to an edit. Every element on
//! that way is marked as edited, so one that is not marked is as it was read, all the way down.

mod attributes;
mod content;
mod spelling;

use std::fmt;
use std::sync::Arc;

pub(crate) use attributes::{Fields, FieldsBuilder, is_attribute_name};
pub(crate) use content::{Content, attribute_value, json_string};
pub(crate) use spelling::{Spelling, check_size};

use crate::ids::{LayerId, TilesetId};

/// A child element, or the place of a part that its owner holds in typed form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    Element(Arc<Element>),
    Layer(LayerId),
    Tileset(TilesetId),
    Tile(u32),
    /// All the objects of a layer.
    Objects,
}

impl Node {
    pub(crate) fn element(&self) -> Option<&Element> {
        match self {
            Self::Element(element) => Some(element),
            _ => None,
        }
    }

    /// Whether this is an element with that name.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.element().is_some_and(|element| element.name() == name)
    }
}

impl From<Element> for Node {
    fn from(element: Element) -> Self {
        Self::Element(Arc::new(element))
    }
}

#[derive(Clone)]
pub(crate) struct Element {
    fields: Fields,
    inside: Option<Box<Inside>>,
    spelling: Option<Spelling>,
}

/// What most elements do not have, and so should not pay for.
#[derive(Clone, Default)]
struct Inside {
    children: Vec<Node>,
    /// Text that was set. Without it, the text is that of the spelling.
    content: Option<Content>,
    /// What an edited JSON element was when it was read.
    original: Option<Arc<Element>>,
}

impl Element {
    pub(crate) fn new(name: &str) -> Self {
        Self::from_parts(Fields::new(name), Vec::new())
    }

    pub(crate) fn from_parts(fields: Fields, children: Vec<Node>) -> Self {
        let inside =
            (!children.is_empty()).then(|| Box::new(Inside { children, ..Inside::default() }));
        Self { fields, inside, spelling: None }
    }

    pub(crate) fn name(&self) -> &str {
        self.fields.name()
    }

    pub(crate) fn children(&self) -> &[Node] {
        self.inside.as_ref().map_or(&[], |inside| &inside.children)
    }

    pub(crate) fn children_mut(&mut self) -> &mut Vec<Node> {
        &mut self.inside_mut().children
    }

    fn inside_mut(&mut self) -> &mut Inside {
        self.mark_edited();
        self.inside.get_or_insert_default()
    }

    pub(crate) fn elements(&self) -> impl DoubleEndedIterator<Item = &Element> {
        self.children().iter().filter_map(Node::element)
    }

    /// The levels of elements in this tree.
    pub(crate) fn depth(&self) -> usize {
        1 + self.elements().map(Self::depth).max().unwrap_or(0)
    }

    /// The child elements with this name.
    pub(crate) fn all<'a>(&'a self, name: &str) -> impl DoubleEndedIterator<Item = &'a Element> {
        self.elements().filter(move |child| child.name() == name)
    }

    pub(crate) fn child(&self, name: &str) -> Option<&Element> {
        self.all(name).next()
    }

    /// The index among the children of the first element with this name.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.children().iter().position(|node| node.is(name))
    }

    pub(crate) fn element_mut(&mut self, index: usize) -> Option<&mut Element> {
        match self.children_mut().get_mut(index)? {
            Node::Element(element) => Some(Arc::make_mut(element)),
            _ => None,
        }
    }

    pub(crate) fn child_mut(&mut self, name: &str) -> Option<&mut Element> {
        self.element_mut(self.position(name)?)
    }

    /// The first child with this name, which is made at `index` if there is none.
    pub(crate) fn child_or_insert(&mut self, name: &str, index: usize) -> &mut Element {
        if self.position(name).is_none() {
            self.insert(index, Element::new(name).into());
        }
        self.child_mut(name).expect("the child has just been made")
    }

    /// The first child with this name, which is made last if there is none.
    pub(crate) fn child_or_push(&mut self, name: &str) -> &mut Element {
        self.child_or_insert(name, self.children().len())
    }

    pub(crate) fn push(&mut self, child: Element) {
        self.insert(self.children().len(), child.into());
    }

    pub(crate) fn insert(&mut self, index: usize, node: Node) {
        // The end tag of `<a></a>` moves to a line of its own.
        if self.children().is_empty() && self.raw_text().is_empty() {
            self.clear_text();
        }
        self.children_mut().insert(index, node);
    }

    /// Removes the child elements that `is_doomed` picks.
    pub(crate) fn remove_where(&mut self, is_doomed: &dyn Fn(&Element) -> bool) {
        if self.elements().any(is_doomed) {
            self.children_mut().retain(|node| !node.element().is_some_and(is_doomed));
        }
    }

    /// Removes the child elements with this name.
    pub(crate) fn remove(&mut self, name: &str) {
        self.remove_where(&|child| child.name() == name);
    }

    /// Makes the children with this name `count` in number, and hands each to `edit` with its
    /// place among them. Those that are there are used first, so that they keep their spelling.
    pub(crate) fn edit_list(&mut self, name: &str, count: usize, edit: &dyn Fn(usize, &mut Self)) {
        let mut seen = 0;
        self.children_mut().retain_mut(|node| {
            let Node::Element(child) = node else { return true };
            if child.name() != name {
                return true;
            }
            seen += 1;
            if seen <= count {
                edit(seen - 1, Arc::make_mut(child));
            }
            seen <= count
        });
        let last = self.children().iter().rposition(|node| node.is(name));
        let after_last = last.map_or(self.children().len(), |last| last + 1);
        for (index, at) in (seen..count).zip(after_last..) {
            let mut child = Self::new(name);
            edit(index, &mut child);
            self.insert(at, child.into());
        }
    }

    /// Replaces each element of the tree for which `edit` gives a replacement, which must have the
    /// same children. Only the way to those is copied.
    pub(crate) fn rewrite(tree: &mut Arc<Self>, edit: &dyn Fn(&Self) -> Option<Self>) {
        if let Some(changed) = tree.rewritten(edit) {
            *tree = Arc::new(changed);
        }
    }

    fn rewritten(&self, edit: &dyn Fn(&Self) -> Option<Self>) -> Option<Self> {
        let mut changed = edit(self);
        for (index, node) in self.children().iter().enumerate() {
            if let Some(child) = node.element().and_then(|child| child.rewritten(edit)) {
                changed.get_or_insert_with(|| self.clone()).children_mut()[index] = child.into();
            }
        }
        changed
    }
}

/// Elements are equal if they mean the same, however they are spelt.
impl PartialEq for Element {
    fn eq(&self, other: &Self) -> bool {
        self.fields == other.fields
            && self.children() == other.children()
            && (!self.children().is_empty() || self.has_same_text(other))
    }
}

impl Eq for Element {}

impl fmt::Debug for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let attributes: Vec<_> = self.attributes().collect();
        f.debug_tuple(self.name()).field(&attributes).field(&self.children()).finish()
    }
}

#[cfg(test)]
mod tests {
    /// A map may have a million elements, and must still fit in a gigabyte when it is converted.
    #[test]
    fn an_element_stays_small() {
        assert!(size_of::<super::Element>() <= 56);
    }
}
