//! Keeping a layer's identity with its slot, whatever a caller does with `&mut Layer`.
//!
//! `map[b] = map[a].clone()` puts a value into slot b that says it is a. The map cannot step in at
//! that moment, so it notes who was in the slot when it lends it out. The next edit looks whether
//! that layer is still there, and otherwise fits the new one in. A reader who comes first gets
//! the same result, worked out once and kept beside the slot.
//!
//! Only one layer can be lent at a time, since every edit settles the last loan first.

use std::sync::{Arc, OnceLock};

use super::copy::Copier;
use super::{Counters, Map};
use crate::ids::LayerId;
use crate::layer::{Layer, LayerKind};
use crate::tree::Node;

/// Who the layer was that [`Map::layer_mut`] last gave out.
#[derive(Clone, Debug)]
pub(super) struct Loan {
    id: LayerId,
    parent: Option<LayerId>,
    lineage: usize,
    file_id: Option<u32>,
    children: Vec<LayerId>,
    fitted: OnceLock<Fitted>,
}

/// A layer that was assigned to a slot, with that slot's identity.
#[derive(Clone, Debug)]
struct Fitted {
    layer: Arc<Layer>,
    /// After the layer's objects have been numbered.
    counters: Counters,
}

impl Map {
    /// The layer with this handle. `map[id]` is the same, and panics if there is none.
    pub fn layer(&self, id: LayerId) -> Option<&Layer> {
        if self.loan.as_ref().is_some_and(|loan| loan.id == id)
            && let Some(fitted) = self.fitted()
        {
            return Some(&fitted.layer);
        }
        self.layers.get(id.0 as usize)?.as_deref()
    }

    /// The layer with this handle, for editing.
    ///
    /// Another layer that is assigned to it takes over its handle, its `id` in the file, its place
    /// and, between groups, the layers inside. Its objects get new ids. To copy a layer with its
    /// tilesets and paths, or a group with its layers, use [`copy_layer`](Self::copy_layer).
    pub fn layer_mut(&mut self, id: LayerId) -> Option<&mut Layer> {
        let is_lent = self.loan.as_ref().is_some_and(|loan| loan.id == id);
        if !is_lent || self.fitted().is_some() {
            self.settle();
            let layer = self.layer(id)?;
            self.loan = Some(Loan {
                id,
                parent: layer.parent,
                lineage: layer.lineage,
                file_id: layer.xml.number("id"),
                children: layer.children().collect(),
                fitted: OnceLock::new(),
            });
        }
        self.layers[id.0 as usize].as_mut().map(Arc::make_mut)
    }

    /// The layer with this handle, for an edit that does not replace it.
    pub(super) fn edit_layer(&mut self, id: LayerId) -> Option<&mut Layer> {
        self.settle();
        self.layers.get_mut(id.0 as usize)?.as_mut().map(Arc::make_mut)
    }

    pub(crate) fn counters(&self) -> Counters {
        self.fitted().map_or(self.counters, |fitted| fitted.counters)
    }

    /// Ends the loan, if there is one.
    #[inline]
    pub(super) fn settle(&mut self) {
        if self.loan.is_some() {
            self.end_loan();
        }
    }

    fn end_loan(&mut self) {
        let fitted = self.fitted().cloned();
        if let (Some(loan), Some(fitted)) = (self.loan.take(), fitted) {
            if fitted.layer.kind != LayerKind::Group {
                self.drop_layers(loan.children);
            }
            self.layers[loan.id.0 as usize] = Some(fitted.layer);
            self.counters = fitted.counters;
        }
    }

    /// What the lent slot holds, if the caller has replaced its layer.
    fn fitted(&self) -> Option<&Fitted> {
        let loan = self.loan.as_ref()?;
        let layer = self.layers[loan.id.0 as usize].as_deref()?;
        // A clone of the same layer is at home, unless it got objects in a clone of the map.
        let is_own = layer.lineage == loan.lineage
            && layer.id == loan.id
            && layer.last_object_id().is_none_or(|last| last.0 < self.counters.object_handle);
        let has_same_children = layer.children().eq(loan.children.iter().copied());
        if is_own && layer.parent == loan.parent && has_same_children {
            return None;
        }
        Some(loan.fitted.get_or_init(|| self.fit(loan, layer, is_own)))
    }

    fn fit(&self, loan: &Loan, assigned: &Layer, is_own: bool) -> Fitted {
        let mut copier = Copier::new(self, self.counters);
        let mut layer = assigned.clone();
        if !is_own {
            layer = copier.copy(assigned, loan.id, loan.file_id);
            copier.redirect_references(&mut layer);
        }
        layer.parent = loan.parent;
        let is_group = layer.kind == LayerKind::Group;
        let children = layer.xml_mut().children_mut();
        children.retain(|node| !matches!(node, Node::Layer(_)));
        if is_group {
            children.extend(loan.children.iter().copied().map(Node::Layer));
        }
        Fitted { layer: Arc::new(layer), counters: copier.counters }
    }
}
