//! Questions about tiles and pieces, asked with the names of a `.meta` file.

use mapwright_source::__support::{Fault, span_of};
use mapwright_source::{Error, Source};

use super::evaluate::{Context, Evaluator, plain_tile};
use super::fault::{Checked, limit_brackets, parse};
use super::metarules::Metarules;
use super::parser;
use super::syntax::{Expr, PlaceText};
use crate::codes;
use crate::dsl::Place;
use crate::group::{Orientation, Symmetry};
use crate::rul2::Pair;
use crate::tile::{Id, IdTile, Piece, Tile};
use crate::transduce::{Generator, Value, marked_forms, unresolved};

/// What [`Metarules::resolve`] is asked about.
enum Subject {
    Tile(Tile),
    Id(u32, Option<Orientation>),
}

impl Metarules {
    /// Reads a tile such as `Mis~WE & Rail~NS`, with the file's names.
    ///
    /// # Errors
    ///
    /// `syntax`, `unknown-name` or `bad-modifier`, with its place in `text`.
    pub fn parse_tile(&self, text: &str) -> Result<Tile, Error> {
        self.evaluate(text, |evaluator| Ok(evaluator.tile(&only(text)?)?.0))
    }

    /// The symmetry group of a tile, which needs no id. `.symmetries` may follow the tile.
    ///
    /// # Errors
    ///
    /// As [`parse_tile`](Self::parse_tile).
    pub fn symmetries(&self, query: &str) -> Result<Symmetry, Error> {
        self.evaluate(query, |evaluator| {
            let expr = only(query)?;
            match evaluator.value(&expr)? {
                Value::Symmetry(symmetry) => Ok(symmetry),
                _ => Ok(evaluator.tile(&expr)?.0.symmetries()),
            }
        })
    }

    /// Tiles with their pieces and symmetry groups, for a query in `.meta` syntax.
    ///
    /// A tile gives itself and, if it has mirror variants or a handed network, the marked tiles
    /// that it stands for. An id gives all its tiles, and an id with an orientation
    /// (`0x57020000,3,0`) those that look like that.
    ///
    /// # Errors
    ///
    /// `unresolved-tile` if there is none, and the errors of [`parse_tile`](Self::parse_tile).
    pub fn resolve(&self, query: &str) -> Result<Vec<(Tile, IdTile)>, Error> {
        match self.evaluate(query, |evaluator| subject(evaluator, query))? {
            Subject::Tile(tile) => {
                let mut forms = marked_forms(&tile, self.variants());
                let nothing = unresolved(&forms[0]);
                forms.retain(|form| *form != tile);
                let found = self.with_pieces([tile].into_iter().chain(forms));
                if found.is_empty() { Err(nothing.into()) } else { Ok(found) }
            }
            Subject::Id(id, orientation) => {
                let found = self.lookalikes(id, orientation);
                if !found.is_empty() {
                    return Ok(found);
                }
                let wanted =
                    orientation.map_or(Id(id).to_string(), |g| Piece::new(id, g).to_string());
                Err(Error::new(codes::UNRESOLVED_TILE, format!("no tile resolves to {wanted}")))
            }
        }
    }

    /// The tiles that `piece` looks like, by the `tile` and `exact` lines. There are several only if
    /// tiles share its id.
    pub fn tiles_like(&self, piece: Piece) -> Vec<Tile> {
        let found = self.lookalikes(piece.id(), Some(piece.orientation()));
        found.into_iter().map(|(tile, _)| tile).collect()
    }

    /// The pairs of pieces that the game may have stored for two tiles, such as
    /// `Mis~WE | Dirtroad~WE`, to give to [`Rul2::lookup`](crate::Rul2::lookup). Of a whole metarule,
    /// the tiles that it matches count.
    ///
    /// ```
    /// let rules = mapwright_metarule::Metarules::open("samples/ramps.meta")?;
    /// let pair = rules.pairs("Mis~WE | Dirtroad~WE")?[0];
    /// assert_eq!(pair.to_string(), "0x57020000,3,0,0x57000000,1,0");
    /// assert_eq!(rules.tiles_like(pair.east())[0].to_string(), "Dirtroad~WE");
    /// # Ok::<(), mapwright_metarule::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `bad-rule` unless there are two or four tiles, and the errors of
    /// [`parse_tile`](Self::parse_tile) and [`build`](Self::build).
    pub fn pairs(&self, query: &str) -> Result<Vec<Pair>, Error> {
        let written = self.evaluate(query, |evaluator| {
            let places = parse(query, parser::whole_places)?;
            let ([PlaceText::Tile(west), PlaceText::Tile(east)]
            | [PlaceText::Tile(west), PlaceText::Tile(east), _, _]) = &places[..]
            else {
                let fault = Fault::new(query, codes::BAD_RULE, "a pair is two tiles");
                return Err(fault.with_help("write them as in a rule: `Mis~WE | Road~WE`"));
            };
            Ok([place(evaluator, west)?, place(evaluator, east)?])
        })?;
        // A rule that changes nothing has a line for each way in which the pair can be stored.
        let [west, east] = written.map(|place| place.before());
        let rule = west | east | Place::SAME | Place::SAME;
        let mut generator = Generator::new(self.tiles())
            .variants(self.variants().clone())
            .orientations(self.orientations().clone());
        generator.push_query(&rule, query);

        // A line may show the pair mirrored from north to south, which the game takes for the same.
        let forms = rule.long_forms();
        let is_as_asked = |pair: Pair| {
            forms.iter().any(|form| {
                let mut both = [pair.west(), pair.east()].into_iter().zip(form.places());
                both.all(|(piece, place)| self.looks_like(piece, place))
            })
        };
        let as_asked = |pair: Pair| {
            let mirrored =
                Pair::new(pair.west() * Orientation::R2F1, pair.east() * Orientation::R2F1);
            if !is_as_asked(pair) && is_as_asked(mirrored) { mirrored } else { pair }
        };
        Ok(generator.finish()?.rules().iter().map(|line| as_asked(line.before())).collect())
    }

    fn looks_like(&self, piece: Piece, place: &Place) -> bool {
        let forms = place.tile().map_or_else(Vec::new, |tile| marked_forms(&tile, self.variants()));
        let resolved = forms.iter().filter_map(|tile| self.tiles().id_tile(tile));
        resolved.chain(place.id_tile()).any(|tile| {
            tile.piece().id() == piece.id() && tile.lookalikes().contains(piece.orientation())
        })
    }

    fn with_pieces(&self, tiles: impl Iterator<Item = Tile>) -> Vec<(Tile, IdTile)> {
        tiles.filter_map(|tile| self.tiles().id_tile(&tile).map(|found| (tile, found))).collect()
    }

    fn lookalikes(&self, id: u32, orientation: Option<Orientation>) -> Vec<(Tile, IdTile)> {
        let mut found =
            self.with_pieces(self.tiles().tiles_of(id).into_iter().map(|(tile, _)| tile));
        if let Some(wanted) = orientation {
            found.retain(|(_, tile)| tile.lookalikes().contains(wanted));
        }
        found
    }

    /// Runs `work` on a query, and gives its fault a place there.
    fn evaluate<'t, T>(
        &self,
        text: &'t str,
        work: impl FnOnce(&mut Evaluator<'_, 't>) -> Checked<'t, T>,
    ) -> Result<T, Error> {
        // Calls change the names while they run, so the query gets a copy.
        let mut context = Context::new(self.names.clone(), self.limits.clone());
        let outcome =
            limit_brackets(text, "", &self.limits).and_then(|()| work(&mut context.of(text)));
        outcome.map_err(|fault| {
            let at = Source::from(text).location(span_of(text, fault.at));
            context.advise(fault).diagnostic.with_location(at).into()
        })
    }
}

/// The one expression that `text` is.
fn only(text: &str) -> Checked<'_, Expr> {
    let mut parts = parse(text, parser::query)?;
    match parts.get(1) {
        Some(extra) => {
            Err(Fault::expected(extra.span.of(text), codes::SYNTAX, "one tile alone", ""))
        }
        None => Ok(parts.remove(0)),
    }
}

fn subject<'t>(evaluator: &mut Evaluator<'_, 't>, query: &'t str) -> Checked<'t, Subject> {
    let parts = parse(query, parser::query)?;
    if let [only] = &parts[..] {
        match evaluator.value(only)? {
            Value::Tile(terms) => return plain_tile(&terms, query).map(Subject::Tile),
            Value::Number(_) => return Ok(Subject::Id(evaluator.id(only)?, None)),
            Value::Tuple { .. } | Value::IdTile(_) => {}
            _ => return Ok(Subject::Tile(evaluator.tile(only)?.0)),
        }
    }
    let piece = evaluator.piece(&parts)?.piece();
    Ok(Subject::Id(piece.id(), Some(piece.orientation())))
}

fn place<'t>(evaluator: &mut Evaluator<'_, 't>, tile: &Expr) -> Checked<'t, Place> {
    let mut parts = Vec::new();
    evaluator.parts(tile, |part, _| parts.push(part))?;
    Ok(Place::from_parts(parts))
}
