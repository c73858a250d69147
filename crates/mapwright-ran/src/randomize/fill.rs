//! The order of the draws.

use mapwright_source::Error;

use super::choose::Chooser;
use crate::special::SpecialSet::{self, *};
use crate::themed::{Commander, Province, Squad};

pub(super) fn province(province: &mut Province, chooser: &mut Chooser<'_>) -> Result<(), Error> {
    chooser.begin_province(province);
    province.population_type = chooser.choose(PopulationType)?;
    province.fort = not_zero(Fort, chooser)?;
    province.lab = not_zero(Lab, chooser)?.is_some();
    province.temple = not_zero(Temple, chooser)?.is_some();
    province.known_sites = names(KnownMagicSiteNumber, KnownMagicSite, chooser)?;
    province.unknown_sites = names(UnknownMagicSiteNumber, UnknownMagicSite, chooser)?;
    for number in 1..=count(CommanderNumber, CommanderType, chooser)? {
        chooser.begin_commander(number);
        province.commanders.extend(commander(chooser)?);
    }
    Ok(())
}

fn commander(chooser: &mut Chooser<'_>) -> Result<Option<Commander>, Error> {
    let Some(unit) = not_zero(CommanderType, chooser)? else { return Ok(None) };
    let mut commander = Commander::new(unit);
    commander.items = names(MagicItemNumber, MagicItem, chooser)?;
    commander.random_equip = chooser.choose(RandomEquip)?;
    commander.bodyguards = squad(BodyguardType, BodyguardSize, chooser)?;
    for number in 1..=count(UnitsNumber, UnitsType, chooser)? {
        chooser.begin_squad(number);
        commander.squads.extend(squad(UnitsType, UnitsSize, chooser)?);
    }
    Ok(Some(commander))
}

fn squad(
    unit: SpecialSet,
    size: SpecialSet,
    chooser: &mut Chooser<'_>,
) -> Result<Option<Squad>, Error> {
    let Some(unit) = not_zero(unit, chooser)? else { return Ok(None) };
    Ok(not_zero(size, chooser)?.map(|size| Squad::new(unit, size)))
}

/// Sites or items. The rules are matched again for each, so one can lead to the next.
fn names(
    number: SpecialSet,
    set: SpecialSet,
    chooser: &mut Chooser<'_>,
) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    for _ in 0..count(number, set, chooser)? {
        let name = chooser.choose(set)?.and_then(|value| chooser.theme.name_of(set, value));
        names.extend(name.map(str::to_owned));
    }
    Ok(names)
}

/// Draws `number`, and says how often to draw `set`: never, if it has no rules.
fn count(number: SpecialSet, set: SpecialSet, chooser: &mut Chooser<'_>) -> Result<u64, Error> {
    let count = chooser.choose(number)?.unwrap_or(0);
    Ok(if chooser.theme.rules(set).is_empty() { 0 } else { count })
}

fn not_zero(set: SpecialSet, chooser: &mut Chooser<'_>) -> Result<Option<u64>, Error> {
    Ok(chooser.choose(set)?.filter(|&value| value != 0))
}
