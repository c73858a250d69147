//! Buildings, miners, vehicles and creatures.

use std::fmt;

use mapwright_source::__support::shorten;

use super::section::Section;
use super::syntax::{Transform, whole};
use crate::grid::Pos;
use crate::level::catalog::{Building, Creature, Vehicle};

/// What a [`Unit`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnitKind {
    /// A building.
    Building(Building),
    /// A miner.
    Miner,
    /// A vehicle.
    Vehicle(Vehicle),
    /// A creature.
    Creature(Creature),
}

impl UnitKind {
    pub(crate) fn section(self) -> Section {
        match self {
            Self::Building(_) => Section::Buildings,
            Self::Miner => Section::Miners,
            Self::Vehicle(_) => Section::Vehicles,
            Self::Creature(_) => Section::Creatures,
        }
    }

    /// How far above the ground the editor puts it.
    pub(crate) fn lift(self) -> f64 {
        match self {
            Self::Miner => 52.15,
            Self::Creature(creature) => creature.lift(),
            Self::Building(_) | Self::Vehicle(_) => 0.0,
        }
    }
}

/// The name that players know.
impl fmt::Display for UnitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Building(kind) => kind.fmt(f),
            Self::Miner => f.pad("miner"),
            Self::Vehicle(kind) => kind.fmt(f),
            Self::Creature(kind) => kind.fmt(f),
        }
    }
}

/// Why a unit's record cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadRecord {
    #[error("the game has no such {0}")]
    Class(&'static str),
    #[error(
        "this {0} needs a transform, such as `{example}`",
        example = Transform::centred_on(Pos::new(0, 0))
    )]
    Transform(UnitKind),
    #[error("`{0}` cannot be a field of this {1}")]
    Field(String, UnitKind),
}

/// Something that stands in a level.
///
/// ```
/// use mapwright_cavern::{Building, Unit};
///
/// let store = Unit::building(Building::ToolStore, (3, 4)).facing(90.0).with_field("Level", 2);
/// assert_eq!(store.footprint(), [(3, 4).into(), (3, 5).into()]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub(crate) kind: UnitKind,
    pub(crate) transform: Transform,
    /// A miner's id and name, which stand where other units have their class.
    pub(crate) head: String,
    /// `Key=value`, or a miner's options.
    pub(crate) fields: Vec<String>,
    /// Whether the record takes several lines, as those before 2023 do.
    pub(crate) spread: bool,
}

impl Unit {
    fn new(kind: UnitKind, at: Pos) -> Self {
        let spread = matches!(kind, UnitKind::Creature(_));
        let transform = Transform::centred_on(at);
        Self { kind, transform, head: String::new(), fields: Vec::new(), spread }
    }

    /// A building on the tile `at`, facing north.
    pub fn building(kind: Building, at: impl Into<Pos>) -> Self {
        Self::new(UnitKind::Building(kind), at.into())
    }

    /// A miner with `options`: tools (`Drill`), training (`JobPilot`) and one `Level` per upgrade.
    pub fn miner(at: impl Into<Pos>, options: &[&str]) -> Self {
        let mut miner = Self::new(UnitKind::Miner, at.into());
        miner.fields.push(options.iter().flat_map(|option| [option, "/"]).collect());
        miner
    }

    /// A vehicle with no driver.
    pub fn vehicle(kind: Vehicle, at: impl Into<Pos>) -> Self {
        Self::new(UnitKind::Vehicle(kind), at.into())
    }

    /// A creature, awake.
    pub fn creature(kind: Creature, at: impl Into<Pos>) -> Self {
        Self::new(UnitKind::Creature(kind), at.into())
    }

    /// Turns it to a compass bearing in degrees: 0 is north and 90 east, for every kind of unit.
    #[must_use]
    pub fn facing(mut self, bearing: f64) -> Self {
        let yaw = (bearing - self.bearing_at_yaw_zero()).rem_euclid(360.0);
        self.transform.rotation[1] = if yaw > 180.0 { yaw - 360.0 } else { yaw };
        self
    }

    /// Sets its size; 1 is normal. A larger creature has more health.
    #[must_use]
    pub fn scaled(mut self, scale: f64) -> Self {
        self.transform.scale = [scale; 3];
        self
    }

    /// Sets a field of its record: `Level`, `Teleport`, `Essential`, `Sleep`, `HP`, `driver` or
    /// `upgrades`.
    #[must_use]
    pub fn with_field(mut self, key: &str, value: impl fmt::Display) -> Self {
        let field = format!("{key}={value}");
        match self.fields.iter().position(|old| value_of(old, key).is_some()) {
            Some(index) => self.fields[index] = field,
            None => self.fields.push(field),
        }
        self
    }

    /// What it is.
    pub fn kind(&self) -> UnitKind {
        self.kind
    }

    /// The tile that it stands on.
    pub fn pos(&self) -> Pos {
        self.transform.tile()
    }

    /// Its X (east), Y (south) and Z (up) in world units, of which a tile has 300.
    pub fn world_position(&self) -> [f64; 3] {
        self.transform.position
    }

    /// The way that it faces, in degrees clockwise from north.
    pub fn bearing(&self) -> f64 {
        (self.transform.rotation[1] + self.bearing_at_yaw_zero()).rem_euclid(360.0)
    }

    /// Its size; 1 is normal.
    pub fn scale(&self) -> f64 {
        self.transform.scale[0]
    }

    /// The number by which scripts know it. Buildings have none, and other units get theirs from
    /// [`Level::add_unit`](crate::Level::add_unit).
    pub fn id(&self) -> Option<u32> {
        match self.kind {
            UnitKind::Miner => whole(value_of(&self.head, "ID")?.split('/').next()?),
            _ => whole(self.field("ID")?),
        }
    }

    /// A field of its record, by a key in any letter case.
    pub fn field(&self, key: &str) -> Option<&str> {
        self.keyed_fields().find(|field| field.0.eq_ignore_ascii_case(key)).map(|field| field.1)
    }

    /// A miner's tools, training and upgrades.
    pub fn options(&self) -> impl Iterator<Item = &str> {
        let lists = self.fields.iter().filter(|field| !field.contains('='));
        lists.flat_map(|list| list.split('/')).filter(|option| !option.is_empty())
    }

    /// The tiles that it covers, its own first.
    pub fn footprint(&self) -> Vec<Pos> {
        match self.kind {
            UnitKind::Building(kind) => {
                footprint(kind, self.pos(), (self.bearing() / 90.0).round() as usize).collect()
            }
            _ => vec![self.pos()],
        }
    }

    /// Its fields, without the `NO` and `MAX` that old versions of the game write for a default.
    pub(crate) fn keyed_fields(&self) -> impl Iterator<Item = (&str, &str)> {
        let keyed = self.fields.iter().filter_map(|field| field.split_once('='));
        keyed.filter(|(_, value)| !matches!(*value, "NO" | "MAX"))
    }

    pub(crate) fn set_id(&mut self, id: u32) {
        match self.kind {
            UnitKind::Building(_) => {}
            UnitKind::Miner => {
                let name = self.head.find('/').map_or("", |slash| &self.head[slash..]);
                self.head = format!("ID={id}{name}");
            }
            UnitKind::Vehicle(_) | UnitKind::Creature(_) => {
                self.fields.retain(|field| value_of(field, "ID").is_none());
                self.fields.push(format!("ID={id}"));
                let order = ["upgrades", "driver", "ID"];
                let rank =
                    |field: &String| order.iter().position(|key| value_of(field, key).is_some());
                self.fields.sort_by_key(|field| rank(field).unwrap_or(order.len()));
            }
        }
    }

    fn bearing_at_yaw_zero(&self) -> f64 {
        if matches!(self.kind, UnitKind::Building(_)) { 0.0 } else { 90.0 }
    }

    /// Whether a line of `section` begins a record, rather than going on with the last.
    pub(crate) fn opens_record(section: Section, line: &str) -> bool {
        let opener = match section {
            Section::Buildings => "Building",
            Section::Miners => "ID=",
            Section::Vehicles => "Vehicle",
            _ => "Creature",
        };
        line.get(..opener.len()).is_some_and(|start| start.eq_ignore_ascii_case(opener))
    }

    /// Reads a record of `section` from its lines.
    pub(crate) fn parse(section: Section, lines: &[&str]) -> Result<Self, BadRecord> {
        let mut parts = lines.iter().flat_map(|line| line.split(',')).map(str::trim);
        let head = parts.next().unwrap_or_default();
        let kind = match section {
            Section::Buildings => Building::from_class(head).map(UnitKind::Building),
            Section::Vehicles => Vehicle::from_class(head).map(UnitKind::Vehicle),
            Section::Creatures => Creature::from_class(head).map(UnitKind::Creature),
            _ => head.starts_with("ID=").then_some(UnitKind::Miner),
        };
        let kind = kind.ok_or(BadRecord::Class(section.name()))?;
        let transform =
            parts.next().and_then(Transform::parse).ok_or(BadRecord::Transform(kind))?;
        let head = if kind == UnitKind::Miner { head.to_owned() } else { String::new() };
        let spread = lines.len() > 1;
        // On a line of its own, an empty field would be a blank line.
        let fields: Vec<String> =
            parts.filter(|part| !spread || !part.is_empty()).map(str::to_owned).collect();
        match fields
            .iter()
            .find(|field| field.contains(['{', '}']) || Self::opens_record(section, field))
        {
            Some(field) => Err(BadRecord::Field(shorten(field), kind)),
            None => Ok(Self { kind, transform, head, fields, spread }),
        }
    }

    /// Its record, with no line end after it.
    pub(crate) fn record(&self) -> String {
        let (head, between_fields) = match self.kind {
            UnitKind::Building(kind) => (kind.class_name(), if self.spread { "\r\n" } else { "," }),
            UnitKind::Miner => (self.head.as_str(), ","),
            UnitKind::Vehicle(kind) => (kind.class_name(), ","),
            UnitKind::Creature(kind) => (kind.class_name(), ","),
        };
        let gap = if self.spread { "\r\n" } else { "," };
        let before_fields = if self.fields.is_empty() { "" } else { gap };
        format!("{head}{gap}{}{before_fields}{}", self.transform, self.fields.join(between_fields))
    }
}

fn value_of<'a>(field: &'a str, key: &str) -> Option<&'a str> {
    field.split_once('=').filter(|parts| parts.0.eq_ignore_ascii_case(key)).map(|parts| parts.1)
}

/// The tiles under a building that is turned `quarters` clockwise from north.
pub(crate) fn footprint(kind: Building, at: Pos, quarters: usize) -> impl Iterator<Item = Pos> {
    let Pos { row, col } = Pos::new(0, 0).sides()[quarters % 4];
    kind.footprint().iter().map(move |&(ahead, right)| {
        let (rows, cols) = (ahead * row + right * col, ahead * col - right * row);
        Pos::new(at.row.saturating_add(rows), at.col.saturating_add(cols))
    })
}
