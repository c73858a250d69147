//! A line of a `.meta` file as it is written. Every `&str` is a slice of the line, and so also a
//! position for messages.

use crate::group::{Orientation, OrientationSet, Symmetry};
use crate::tile::{Flags, NetworkKind, Projection, Restriction};

pub(super) enum Statement<'a> {
    Blank,
    Network { names: Vec<&'a str>, kind: NetworkKind, handed: bool },
    Flags { name: &'a str, flags: FlagsText<'a> },
    Tile { exact: bool, tile: Vec<SegmentText<'a>>, piece: PieceText<'a> },
    Orientations { id: IdText<'a>, set: OrientationSet },
    Variants(Vec<SegmentText<'a>>),
    Include(&'a str),
    Flush,
    List { name: &'a str, items: Vec<Item<'a>> },
    For(LoopHead<'a>),
    End,
    Rule(Vec<PlaceText<'a>>),
}

pub(super) struct LoopHead<'a> {
    pub variables: Vec<&'a str>,
    pub items: Vec<Item<'a>>,
}

pub(super) enum PlaceText<'a> {
    Same,
    Id(PieceText<'a>, GroupText<'a>),
    Segments(Vec<SegmentText<'a>>),
}

pub(super) struct SegmentText<'a> {
    pub text: &'a str,
    pub network: &'a str,
    pub replacement: Option<&'a str>,
    pub flags: FlagsText<'a>,
    pub second_flags: Option<FlagsText<'a>>,
    pub modifiers: Vec<(&'a str, Modifier)>,
}

#[derive(Clone, Copy)]
pub(super) enum Modifier {
    Project(Projection),
    Reverse,
}

#[derive(Clone, Copy)]
pub(super) enum FlagsText<'a> {
    Name(&'a str),
    Numbers(Flags),
}

pub(super) struct PieceText<'a> {
    pub id: IdText<'a>,
    pub orientation: Orientation,
    pub restriction: Option<Restriction>,
}

pub(super) enum GroupText<'a> {
    Named(Symmetry),
    Of(Vec<SegmentText<'a>>),
}

/// The terms of a sum.
pub(super) type IdText<'a> = Vec<IdTerm<'a>>;

#[derive(Clone, Copy)]
pub(super) enum IdTerm<'a> {
    Name(&'a str),
    Number(u32),
}

pub(super) enum Item<'a> {
    Name(&'a str),
    Id(u32),
    Flags(Flags),
    Tuple(Vec<Item<'a>>),
}
