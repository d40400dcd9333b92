//! The figures of a creature that a formula can name.

use super::Game;
use super::creature::{Creature, Nature};
use super::track::Tracks;
use crate::content::{Ability, Coin, Item, Modifier, Sort, variable_name};
use crate::names::Keyword;

/// Those that every creature has, besides its tracks and its game's own.
pub(crate) const COMMON: [&str; 7] = ["hp", "max_hp", "level", "xp", "coins", "armour", "burden"];

/// `luck`, or `max_luck`.
pub(crate) fn of_track(tracks: &Tracks, name: &str) -> Option<i64> {
    let track = |wanted: &str| {
        tracks.iter().find(|(own, _)| variable_name(own) == wanted).map(|(_, track)| track)
    };
    let most =
        || name.strip_prefix("max_").and_then(track).map(|track| track.max.unwrap_or(track.value));
    track(name).map(|track| track.value).or_else(most).map(i64::from)
}

pub(crate) fn value(creature: &Creature, game: &dyn Game, name: &str) -> Option<i64> {
    if let Some(value) = of_track(&creature.tracks, name) {
        return Some(value);
    }
    let sheet = creature.sheet();
    Some(match name {
        "hp" => creature.hp.into(),
        "max_hp" => creature.max_hp.into(),
        "level" => creature.hit_dice().count.into(),
        "xp" => sheet.map_or(0, |sheet| sheet.xp).into(),
        "coins" => {
            i64::try_from(sheet.map_or(0, |it| it.coins.in_copper() / Coin::Gp.in_copper())).ok()?
        }
        "armour" => worn_armour(creature).into(),
        "burden" => creature
            .modifiers()
            .map(|it| if let Modifier::Fills(slots) = it { i64::from(slots) } else { 0 })
            .sum(),
        _ => match Ability::from_word(name).filter(|it| game.sheets().abilities().contains(it)) {
            Some(ability) => creature.score(ability).into(),
            None => game.sheets().derived(creature, name)?.into(),
        },
    })
}

/// `$target_hp` is the target's, and any other name the owner's.
pub(crate) fn text(
    owner: &Creature,
    target: &Creature,
    game: &dyn Game,
    name: &str,
) -> Option<String> {
    let value = match name.strip_prefix("target_") {
        Some(name) => value(target, game, name),
        None => value(owner, game, name),
    };
    value.map(|value| value.to_string())
}

/// What its gear and effects add up to, in a game where armour is a plain number.
fn worn_armour(creature: &Creature) -> i32 {
    let own = match &creature.nature {
        // One from an adventure that was written for B/X has a descending AC.
        Nature::Monster(monster) if monster.stats.is_empty() => {
            monster.ac.map_or(0, |ac| ((10 - i32::from(ac)) / 4).clamp(0, 3))
        }
        Nature::Monster(monster) => monster.ac.map_or(0, i32::from),
        Nature::Character(sheet) => {
            let is_of_use = |item: &&Item| item.sort != Sort::Shield || sheet.shield().is_some();
            let worn = sheet.items.iter().filter(|item| item.equipped).filter(is_of_use);
            worn.filter_map(|item| Some(i32::from(item.ac?) + item.bonus())).sum()
        }
    };
    creature.overrides.ac.map_or(own, i32::from) + creature.bonus(Modifier::Armour)
}
