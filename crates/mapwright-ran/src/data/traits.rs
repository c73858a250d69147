//! What the tables say of where a unit can live and what it can wear.

use mapwright_source::Error;

use super::table::Row;

pub(super) const UNIT_COLUMNS: [&str; 8] =
    ["aquatic", "amphibian", "pooramphibian", "hand", "head", "body", "foot", "misc"];
pub(super) const ITEM_COLUMNS: [&str; 1] = ["type"];

/// The morale that the game gives to mindless units.
const MINDLESS: u64 = 50;
/// Dominions 5 has these bits in the column `cannotwear`, where 6 has a column for each.
const NOT_FOR_RIDERS: u64 = 1 << 1;
const NOT_FOR_INANIMATE: u64 = 1 << 30;

#[derive(Debug)]
pub(crate) struct Unit {
    pub breathes_air: bool,
    pub breathes_water: bool,
    /// Whether it takes land troops under water with it.
    pub leads_under_water: bool,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Body {
    /// Indexed by [`Slot`].
    slots: [u64; 7],
    wears_only_crowns: bool,
    size: u64,
    strength: u64,
    is_mounted: bool,
    is_inanimate: bool,
    is_mindless: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Hand,
    Bow,
    Head,
    Body,
    Foot,
    Misc,
    Barding,
}

#[derive(Debug)]
pub(crate) struct Item {
    pub gives_water_breathing: bool,
    pub gives_air_breathing: bool,
    pub takes_troops_under_water: bool,
    /// `None` for a kind of item that is not known here.
    pub fit: Option<Fit>,
}

/// What an item asks of its bearer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fit {
    slot: Slot,
    slots_taken: u64,
    hands_given: u64,
    is_helmet: bool,
    least_size: u64,
    /// 0 if there is no limit.
    most_size: u64,
    least_strength: u64,
    bars_riders: bool,
    bars_inanimate: bool,
    bars_mindless: bool,
}

pub(super) fn unit(row: &Row<'_, '_>) -> Result<Unit, Error> {
    let has_mount = row.flag("mountmnr");
    let mut slots = [0; 7];
    for (slot, column) in [
        (Slot::Hand, "hand"),
        (Slot::Bow, "bow"),
        (Slot::Head, "head"),
        (Slot::Body, "body"),
        (Slot::Foot, "foot"),
        (Slot::Misc, "misc"),
    ] {
        slots[slot as usize] = row.number(column)?;
    }
    slots[Slot::Barding as usize] = has_mount.into();
    Ok(Unit {
        breathes_air: !row.flag("aquatic"),
        breathes_water: ["aquatic", "amphibian", "pooramphibian"]
            .iter()
            .any(|column| row.flag(column)),
        leads_under_water: row.flag("waterbreathing"),
        body: Body {
            slots,
            wears_only_crowns: row.flag("crownonly"),
            size: row.number("size")?,
            strength: row.number("str")?,
            is_mounted: has_mount || row.flag("mounted"),
            is_inanimate: row.flag("inanimate"),
            is_mindless: row.number("mor")? == MINDLESS,
        },
    })
}

pub(super) fn item(row: &Row<'_, '_>) -> Result<Item, Error> {
    Ok(Item {
        gives_water_breathing: row.flag("waterbreathing"),
        gives_air_breathing: row.flag("airbr"),
        takes_troops_under_water: row.flag("giftofwater"),
        fit: fit(row)?,
    })
}

fn fit(row: &Row<'_, '_>) -> Result<Option<Fit>, Error> {
    let kind = row.text("type");
    let slot = match kind {
        "1-h wpn" | "2-h wpn" | "shield" => Slot::Hand,
        "missile" => Slot::Bow,
        "helm" | "crown" => Slot::Head,
        "armor" => Slot::Body,
        "boots" => Slot::Foot,
        "misc" => Slot::Misc,
        "barding" => Slot::Barding,
        _ => return Ok(None),
    };
    let barred = row.number("cannotwear")?;
    Ok(Some(Fit {
        slot,
        slots_taken: if kind == "2-h wpn" { 2 } else { 1 },
        hands_given: row.number("extraarms")?,
        is_helmet: kind == "helm" && !row.flag("crown"),
        least_size: row.number("minsizetoequip")?,
        most_size: row.number("maxsizetoequip")?,
        least_strength: row.number("minstrtoequip")?.max(row.number("strrequired")?),
        bars_riders: row.flag("nomount") || barred & NOT_FOR_RIDERS != 0,
        bars_inanimate: row.flag("noinanimate") || barred & NOT_FOR_INANIMATE != 0,
        bars_mindless: row.flag("nomindless"),
    }))
}

/// Why a unit cannot wear an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("it has no {0} slot")]
    NoSlot(&'static str),
    #[error("too few of its {0} slots are free")]
    SlotsTaken(&'static str),
    #[error("its head takes only crowns")]
    OnlyCrowns,
    #[error("it is too {0}")]
    Too(&'static str),
    #[error("it is {0}")]
    Is(&'static str),
}

impl Body {
    /// Why it cannot put on `item` when it has `worn` already, if it cannot.
    pub(crate) fn misfit(&self, item: &Fit, worn: &[&Fit]) -> Option<Misfit> {
        let slot_name =
            ["hand", "bow", "head", "body", "foot", "miscellaneous", "barding"][item.slot as usize];
        let mut slots = self.slots[item.slot as usize];
        if item.slot == Slot::Hand {
            slots = worn.iter().fold(slots, |hands, worn| hands.saturating_add(worn.hands_given));
        }
        let rivals = worn.iter().filter(|worn| worn.slot == item.slot);
        let taken: u64 = rivals.map(|worn| worn.slots_taken).sum();
        let causes = [
            (slots == 0, Misfit::NoSlot(slot_name)),
            (item.is_helmet && self.wears_only_crowns, Misfit::OnlyCrowns),
            (self.size < item.least_size, Misfit::Too("small")),
            (item.most_size > 0 && self.size > item.most_size, Misfit::Too("large")),
            (self.strength < item.least_strength, Misfit::Too("weak")),
            (item.bars_riders && self.is_mounted, Misfit::Is("mounted")),
            (item.bars_inanimate && self.is_inanimate, Misfit::Is("inanimate")),
            (item.bars_mindless && self.is_mindless, Misfit::Is("mindless")),
            (taken + item.slots_taken > slots, Misfit::SlotsTaken(slot_name)),
        ];
        causes.into_iter().find_map(|(holds, cause)| holds.then_some(cause))
    }
}
