//! The order of the draws.

use mapwright_source::Error;

use super::choose::Chooser;
use crate::special::MagicPath;
use crate::special::SpecialSet::{self, *};
use crate::syntax::Switch;
use crate::themed::{Commander, Province, Squad};

pub(super) fn province(province: &mut Province, chooser: &mut Chooser<'_>) -> Result<(), Error> {
    chooser.begin_province(province);
    province.population_type = chooser.choose(PopulationType)?;
    province.fort = not_zero(Fort, chooser)?;
    province.lab = not_zero(Lab, chooser)?.is_some();
    province.temple = not_zero(Temple, chooser)?.is_some();
    province.known_sites = names(KnownMagicSiteNumber, KnownMagicSite, chooser)?;
    province.unknown_sites = names(UnknownMagicSiteNumber, UnknownMagicSite, chooser)?;
    if chooser.theme.has(Switch::UseExtraSets) {
        province.owner = not_zero(Owner, chooser)?;
        province.defence = not_zero(Defence, chooser)?;
        province.population = chooser.choose(Population)?;
        province.unrest = not_zero(Unrest, chooser)?;
        province.remove_sites = not_zero(RemoveSites, chooser)?.is_some();
    }
    for number in 1..=count(CommanderNumber, CommanderType, chooser)? {
        chooser.begin_commander(number);
        province.commanders.extend(commander(chooser)?);
    }
    Ok(())
}

fn commander(chooser: &mut Chooser<'_>) -> Result<Option<Commander>, Error> {
    let Some(unit) = not_zero(CommanderType, chooser)? else { return Ok(None) };
    let mut commander = Commander::new(unit);
    if chooser.theme.has(Switch::UseExtraSets) {
        train(&mut commander, chooser)?;
    }
    commander.items = names(MagicItemNumber, MagicItem, chooser)?;
    commander.random_equip = chooser.choose(RandomEquip)?;
    commander.bodyguards = squad(BodyguardType, BodyguardSize, chooser)?;
    for number in 1..=count(UnitsNumber, UnitsType, chooser)? {
        chooser.begin_squad(number);
        commander.squads.extend(squad(UnitsType, UnitsSize, chooser)?);
    }
    commander.learn_unit_names(chooser.theme);
    Ok(Some(commander))
}

/// The extra sets of a commander.
fn train(commander: &mut Commander, chooser: &mut Chooser<'_>) -> Result<(), Error> {
    let name = chooser.choose(CommanderName)?.and_then(|value| chooser.theme.quoted_name(value));
    commander.name = name.map(str::to_owned);
    commander.experience = not_zero(Experience, chooser)?;
    commander.clear_magic = not_zero(ClearMagic, chooser)?.is_some();
    for (path, set) in MagicPath::SETS {
        if let Some(level) = not_zero(set, chooser)? {
            commander.magic.insert(path, level);
        }
    }
    Ok(())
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
