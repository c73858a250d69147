//! The values of segments, tiles and pieces.

use mapwright_source::__support::{Fault, shorten};
use smallvec::SmallVec;

use super::Evaluator;
use crate::codes;
use crate::dsl::{Part, Term, tile_of};
use crate::group::Orientation;
use crate::limits::exceeded;
use crate::text::fault::Checked;
use crate::text::names::Meaning;
use crate::text::syntax::{Expr, Kind, SegmentText, Span};
use crate::tile::{Flags, Network, Projection, Resolution, Restriction, Segment, Tile};
use crate::transduce::{Number, Value};

pub(super) type Terms = SmallVec<[Term; 2]>;

const A_PIECE: &str = "a piece is an id and an orientation: `0x1000,1,0` or `0x1000,R1F0`";

impl<'t> Evaluator<'_, 't> {
    /// The value of a plain name. Nearly all networks and flags are one, and need no evaluation.
    #[inline]
    fn lookup(&self, expr: &Expr) -> Option<&Value> {
        let Kind::Name = expr.kind else { return None };
        match self.context.names.get(self.text_of(expr))? {
            Meaning::Value(value) => Some(value),
            _ => None,
        }
    }

    fn network(&mut self, expr: &Expr) -> Checked<'t, Network> {
        if let Some(&Value::Network(network)) = self.lookup(expr) {
            return Ok(network);
        }
        match self.value(expr)? {
            Value::Network(network) => Ok(network),
            other => Err(self.mismatch(expr, &other, "a network")),
        }
    }

    pub(in crate::text) fn flags(&mut self, expr: &Expr) -> Checked<'t, Flags> {
        if let Some(&Value::Flags(flags)) = self.lookup(expr) {
            return Ok(flags);
        }
        let edge = |value: &Value| match value {
            Value::Number(number) => i16::try_from(number.value).ok().filter(|&n| n != i16::MIN),
            _ => None,
        };
        match self.value(expr)? {
            Value::Flags(flags) => Ok(flags),
            ref tuple @ Value::Tuple { ref values, .. } => {
                if let [w, n, e, s] = &values[..]
                    && let [Some(w), Some(n), Some(e), Some(s)] = [w, n, e, s].map(edge)
                {
                    return Ok(Flags::new(w, n, e, s));
                }
                let help = format!("flags are four numbers from -32767 to 32767, not {tuple}");
                Err(self.mismatch(expr, tuple, "a set of flags").with_help(help))
            }
            other => Err(self.mismatch(expr, &other, "a set of flags")),
        }
    }

    pub(super) fn term(&mut self, text: &SegmentText) -> Checked<'t, Term> {
        let network = self.network(&text.network)?;
        if text.replacement.is_none() && text.second_flags.is_none() {
            return Ok(network.with(self.flags(&text.flags)?).into());
        }
        let replacement = text.replacement.as_ref().map(|new| self.network(new)).transpose()?;
        let flags = self.flags(&text.flags)?;
        let second_flags = text.second_flags.as_ref().map(|flags| self.flags(flags)).transpose()?;
        Ok(Term { network, replacement, flags, second_flags, projection: None })
    }

    /// Adds the segments of a tile to `terms`.
    pub(super) fn add_terms(&mut self, tile: &Expr, terms: &mut Terms) -> Checked<'t, ()> {
        for operand in tile.joined() {
            match &operand.kind {
                Kind::Segment(segment) => terms.push(self.term(segment)?),
                _ => {
                    let value = self.value(operand)?;
                    terms.extend_from_slice(self.terms_of(operand, &value, terms.len())?);
                }
            }
        }
        Ok(())
    }

    /// The segments of `value`, which are to join `others` more on a tile.
    fn terms_of<'v>(
        &mut self,
        expr: &Expr,
        value: &'v Value,
        others: usize,
    ) -> Checked<'t, &'v [Term]> {
        let at = self.text_of(expr);
        let Value::Tile(terms) = value else {
            let message = format!("`{}` is {}, not a tile", shorten(at), value.sort());
            return Err(Fault::new(at, codes::SYNTAX, message).with_help(match value {
                Value::Network(_) => "a segment is a network, `~` and flags, such as `Road~NS`",
                Value::IdTile(_) => "an `IdTile` stands alone, and only in a rule",
                _ => "a tile is segments joined by `&` or, in a rule, `IdTile(id,r,f,group)`",
            }));
        };
        // Segments that are written out are limited by their line. These could double at each `let`.
        let most = self.context.limits.max_segments;
        if terms.len() > 1 && others + terms.len() > most {
            return Err(Fault::at(
                at,
                exceeded("segments on a tile", most, "Limits::max_segments"),
            ));
        }
        self.spend_on(terms, at)?;
        Ok(terms)
    }

    /// Counts the work of copying a large tile.
    pub(super) fn spend_on(&mut self, terms: &[Term], at: &'t str) -> Checked<'t, ()> {
        const SEGMENTS_PER_STEP: usize = 8;
        self.context.spend((terms.len() / SEGMENTS_PER_STEP) as u64, at)
    }

    /// Gives `add` each part of a place, and with it the text that stands for that part alone, if
    /// there is one.
    pub(in crate::text) fn parts(
        &mut self,
        place: &Expr,
        mut add: impl FnMut(Part, Option<Span>),
    ) -> Checked<'t, ()> {
        let mut count = 0;
        for operand in place.joined() {
            if let Kind::Segment(segment) = &operand.kind {
                add(Part::Term(self.term(segment)?), Some(operand.span));
                count += 1;
                continue;
            }
            let is_alone = std::ptr::eq(operand, place);
            match self.value(operand)? {
                Value::IdTile(tile) if is_alone => add(Part::Id(tile), None),
                Value::Number(Number { value: 0, .. }) if is_alone => add(Part::Prevent, None),
                value => {
                    let terms = self.terms_of(operand, &value, count)?;
                    let is_modified = matches!(operand.kind, Kind::Fields(..)) && terms.len() == 1;
                    for &term in terms {
                        add(Part::Term(term), is_modified.then_some(operand.span));
                    }
                    count += terms.len();
                }
            }
        }
        Ok(())
    }

    /// A tile with no shorthands, and the segment of it that is written first.
    pub(in crate::text) fn tile(&mut self, expr: &Expr) -> Checked<'t, (Tile, Segment)> {
        let mut terms = Terms::new();
        self.add_terms(expr, &mut terms)?;
        Ok((plain_tile(&terms, self.text_of(expr))?, terms[0].segment(false, false)))
    }

    /// `tile.field`
    pub(super) fn modified(&mut self, terms: &[Term], field: &'t str) -> Checked<'t, Value> {
        let tile = plain_tile(terms, field)?;
        let modify = match field {
            "symmetries" => return Ok(Value::Symmetry(tile.symmetries())),
            "projectLeft" => |segment: Segment| segment.project(Projection::Left),
            "projectRight" => |segment: Segment| segment.project(Projection::Right),
            "reverse" => Segment::reverse,
            _ => {
                let wanted = "`projectLeft`, `projectRight`, `reverse` or `symmetries`";
                return Err(Fault::expected(field, codes::SYNTAX, wanted, "")
                    .with_help("flags from an attribute need brackets: `n~(n.course)`"));
            }
        };
        self.spend_on(terms, field)?;
        let modified = terms.iter().map(|term| match modify(term.segment(false, false)) {
            Ok(segment) => Ok(Term::from(segment)),
            Err(error) => Err(Fault::at(field, error.primary().clone())),
        });
        modified.collect::<Checked<_>>().map(Value::Tile)
    }

    /// The value of what is nearly always a word of the format, so that an unknown one is a slip
    /// in that word.
    fn word_or_value(&mut self, expr: &Expr, wanted: &str) -> Checked<'t, Value> {
        let text = self.text_of(expr);
        if matches!(expr.kind, Kind::Name) && self.context.names.get(text).is_none() {
            return Err(Fault::expected(text, codes::SYNTAX, wanted, ""));
        }
        self.value(expr)
    }

    pub(super) fn orientation(&mut self, expr: &Expr) -> Checked<'t, Orientation> {
        const WANTED: &str = "an orientation, such as `R1F0`";
        match self.word_or_value(expr, WANTED)? {
            Value::Orientation(orientation) => Ok(orientation),
            other => Err(self.mismatch(expr, &other, WANTED)),
        }
    }

    fn digit(&mut self, expr: &Expr, most: u8, wanted: &str) -> Checked<'t, u8> {
        let value = self.number(expr)?.value;
        u8::try_from(value).ok().filter(|&digit| digit <= most).ok_or_else(|| {
            Fault::new(
                self.text_of(expr),
                codes::SYNTAX,
                format!("expected {wanted}, found {value}"),
            )
        })
    }

    /// `id,r,f`, `id,RrFf`, or one value that is a piece. `parts` is not empty.
    pub(in crate::text) fn piece(&mut self, parts: &[Expr]) -> Checked<'t, Resolution> {
        match parts {
            [whole] => {
                let value = self.value(whole)?;
                as_piece(&value).ok_or_else(|| {
                    let message = format!("{value} is not a piece");
                    Fault::new(self.text_of(whole), codes::SYNTAX, message).with_help(A_PIECE)
                })
            }
            [id, orientation] => {
                let id = self.id(id)?;
                let orientation =
                    self.orientation(orientation).map_err(|fault| fault.or_help(A_PIECE))?;
                Ok(Resolution::new(id, orientation))
            }
            [id, rotation, flip] => {
                let id = self.id(id)?;
                let rotation = self.digit(rotation, 3, "a rotation from 0 to 3")?;
                let flip = self.digit(flip, 1, "a flip, 0 or 1")?;
                Ok(Resolution::new(id, Orientation::new(rotation, flip).unwrap_or_default()))
            }
            _ => {
                let extra = self.text_of(&parts[3]);
                Err(Fault::expected(extra, codes::SYNTAX, "the end of the piece", "")
                    .with_help(A_PIECE))
            }
        }
    }

    pub(super) fn id_tile(
        &mut self,
        whole: &Expr,
        parts: &[Expr],
        restriction: Option<Restriction>,
    ) -> Checked<'t, Value> {
        const A_GROUP: &str = "a group, such as `noSymmetries` or `(Road~NS).symmetries`";
        let [_, .., group] = parts else {
            let message = "an `IdTile` needs a piece and a group: `IdTile(id,r,f,group)`";
            return Err(Fault::new(self.text_of(whole), codes::SYNTAX, message));
        };
        let symmetry = match self.word_or_value(group, A_GROUP)? {
            Value::Symmetry(symmetry) => symmetry,
            other => return Err(self.mismatch(group, &other, A_GROUP)),
        };
        let piece = self.piece(&parts[..parts.len() - 1])?;
        Ok(Value::IdTile(
            piece.restricted(restriction.or(piece.restriction())).with_symmetry(symmetry),
        ))
    }
}

/// The tile that `terms` make up, which are not empty. `at` is to blame if they use a shorthand.
pub(in crate::text) fn plain_tile<'t>(terms: &[Term], at: &'t str) -> Checked<'t, Tile> {
    match tile_of(terms, false, false) {
        Some(tile) if terms.iter().all(Term::is_plain) => Ok(tile),
        _ => {
            let message = "`~>` and a second set of flags belong in rules, and take no modifier";
            Err(Fault::new(at, codes::SYNTAX, message))
        }
    }
}

/// The piece of an id tile, or of a tuple `(id, r, f)` or `(id, RrFf)`.
pub(super) fn as_piece(value: &Value) -> Option<Resolution> {
    let values = match value {
        Value::IdTile(tile) => return Some((*tile).into()),
        Value::Tuple { values, .. } => &values[..],
        _ => return None,
    };
    match values {
        [Value::Number(id), Value::Orientation(turn)] => Some(Resolution::new(id.id()?, *turn)),
        [Value::Number(id), Value::Number(rotation), Value::Number(flip)] => {
            let turn =
                Orientation::new(rotation.value.try_into().ok()?, flip.value.try_into().ok()?);
            Some(Resolution::new(id.id()?, turn?))
        }
        _ => None,
    }
}
