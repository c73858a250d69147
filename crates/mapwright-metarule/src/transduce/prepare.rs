//! Resolving a place, in every form that a rule may need it.

use super::faults::RuleFault;
use crate::dsl::{Part, Term, tile_of};
use crate::group::{Orientation, Symmetry};
use crate::resolve::MirrorVariants;
use crate::tile::{IdTile, Projection, Segment, Tile};

/// What one tile resolves to. Which branch a rule takes depends on its other tiles too, so a fault
/// counts only once a rule reaches it.
#[derive(Clone, Debug)]
pub(super) enum Choice {
    /// Written as an id tile.
    Given(IdTile),
    Resolved(IdTile),
    Fault(Box<RuleFault>),
    /// Left and right variant.
    Variants(Box<[Choice; 2]>),
    /// With the handed segments marked left and right. A `chiral` tile has no mirror symmetry.
    Hands {
        marked: Box<[Choice; 2]>,
        chiral: bool,
    },
}

/// A place before and after the rule applies, for each set of flags.
#[derive(Clone, Debug)]
pub(crate) struct Prepared {
    /// `None` for `%`, which no stored rule refers to.
    first: Option<[Choice; 2]>,
    second: Option<Box<[Choice; 2]>>,
}

impl Prepared {
    pub(crate) fn new<'a>(
        parts: impl Iterator<Item = &'a Part> + Clone,
        resolver: &dyn Fn(&Tile) -> Option<IdTile>,
        variants: &MirrorVariants,
    ) -> Self {
        let given = match parts.clone().next() {
            Some(&Part::Id(tile)) => Some(tile),
            // With every symmetry, it fits any reading.
            Some(Part::Prevent) => Some(IdTile::new(0, Orientation::R0F0, Symmetry::Dih4)),
            _ => None,
        };
        if let Some(tile) = given {
            return Self { first: Some([Choice::Given(tile), Choice::Given(tile)]), second: None };
        }
        let terms = parts.filter_map(Part::term);
        let any = |test: fn(&Term) -> bool| terms.clone().any(test);
        let choose = |second, after| {
            let tile = tile_of(terms.clone(), second, after)?;
            Some(match variants.get(&tile) {
                Some(both) => {
                    Choice::Variants(Box::new(both.each_ref().map(|tile| by_hand(tile, resolver))))
                }
                None => by_hand(&tile, resolver),
            })
        };
        let both = |second| {
            let before = choose(second, false)?;
            let replaces = any(|term| term.replacement.is_some());
            let after = if replaces { choose(second, true)? } else { before.clone() };
            Some([before, after])
        };
        let has_second = any(|term| term.second_flags.is_some());
        Self { first: both(false), second: has_second.then(|| both(true)).flatten().map(Box::new) }
    }

    pub(super) fn has_second_flags(&self) -> bool {
        self.second.is_some()
    }

    pub(super) fn before(&self, second: bool) -> &Choice {
        &self.with_flags(second)[0]
    }

    pub(super) fn after(&self, second: bool) -> &Choice {
        &self.with_flags(second)[1]
    }

    fn with_flags(&self, second: bool) -> &[Choice; 2] {
        match &self.second {
            Some(both) if second => both,
            _ => self.first.as_ref().expect("`%` is replaced when a rule is stored"),
        }
    }
}

fn handed_segments(tile: &Tile) -> impl Iterator<Item = &Segment> {
    tile.segments().iter().filter(|segment| segment.network().is_handed())
}

fn mark_handed(tile: &Tile, side: Projection) -> Tile {
    tile.map(|segment| match segment.network().is_handed() {
        true => segment.with_projection(Some(side)),
        false => segment,
    })
}

fn by_hand(tile: &Tile, resolver: &dyn Fn(&Tile) -> Option<IdTile>) -> Choice {
    if handed_segments(tile).next().is_none() {
        return resolve(tile, resolver);
    }
    if let Some(&marked) = handed_segments(tile).find(|segment| segment.projection().is_some()) {
        return Choice::Fault(Box::new(RuleFault::MarkedHand(marked)));
    }
    Choice::Hands {
        marked: Box::new(Projection::BOTH.map(|side| resolve(&mark_handed(tile, side), resolver))),
        chiral: !tile.symmetries().members().iter().any(|member| member.is_mirrored()),
    }
}

fn resolve(tile: &Tile, resolver: &dyn Fn(&Tile) -> Option<IdTile>) -> Choice {
    match resolver(tile) {
        Some(piece) => Choice::Resolved(piece),
        None => Choice::Fault(Box::new(RuleFault::Unresolved(tile.clone()))),
    }
}

/// The tiles that the resolver may be asked for where a rule says `tile`.
pub(crate) fn marked_forms(tile: &Tile, variants: &MirrorVariants) -> Vec<Tile> {
    let tiles = variants.get(tile).map_or(std::slice::from_ref(tile), |both| both);
    let forms = tiles.iter().flat_map(|tile| {
        if handed_segments(tile).any(|segment| segment.projection().is_none()) {
            Projection::BOTH.map(|side| mark_handed(tile, side)).to_vec()
        } else {
            vec![tile.clone()]
        }
    });
    forms.collect()
}
