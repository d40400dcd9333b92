//! Rolling up a B/X character.

use super::Bx;
use super::abilities::band;
use crate::content::{Ability, CLASSES, Class, Coin, Purse, Scores};
use crate::names::Keyword;
use crate::random::Source;
use crate::rules::classes::Classes;
use crate::rules::recipe::{CreationRolls, NewCharacter, Recipe};
use crate::rules::sheet::Sheet;
use crate::rules::throw::{Rolled, Throw};
use crate::rules::{Flag, Ruleset, Setting};

/// The last level that brings a hit die.
const NAME_LEVEL: u8 = 9;
/// A pack's class may ask for what the dice cannot give, so rolling again has an end.
const MOST_REROLLS: usize = 1000;

pub(super) fn roll(
    recipe: &Recipe,
    ruleset: &Ruleset,
    dice: &mut dyn Source,
) -> Rolled<NewCharacter> {
    let mut rolls = CreationRolls::default();
    let chosen = recipe.class();
    let race = recipe.race();
    let way = ruleset.get(Flag::AbilityScores);
    let is_arranged = matches!(way, Setting::Arranged | Setting::FourDiceArranged);
    let adjustment =
        |ability| race.as_ref().and_then(|race| race.adjusts.get(&ability).copied()).unwrap_or(0);
    let least = |ability| {
        let needs = chosen
            .iter()
            .map(|class| &class.requires)
            .chain(race.iter().map(|race| &race.requires));
        needs
            .filter_map(|needs| needs.get(&ability))
            .max()
            .map_or(0, |least| least.saturating_sub(adjustment(ability)))
    };
    for &ability in Ability::ALL.iter().filter(|&&ability| recipe.score(ability).is_none()) {
        rolls.scores.insert(ability, roll_score(least(ability), way, dice)?);
    }
    for &prime in chosen.iter().filter(|_| is_arranged).flat_map(|class| &class.prime) {
        let Some(own) = rolls.scores.get(&prime).cloned() else { continue };
        // The best goes to the prime requisite, so long as what it leaves behind will do.
        let may_trade = |ability| {
            !chosen.iter().any(|class| class.prime.contains(&ability))
                && own.total() >= least(ability).into()
        };
        let better = rolls
            .scores
            .iter()
            .filter(|&(&ability, throw)| may_trade(ability) && throw.total() > own.total());
        if let Some((&other, best)) = better.max_by_key(|(_, throw)| throw.total()) {
            let best = best.clone();
            rolls.scores.extend([(prime, best), (other, own)]);
        }
    }
    let mut scores = Scores::default();
    for &ability in Ability::ALL {
        let rolled = rolls
            .scores
            .get(&ability)
            .map(|throw| (throw.total() as i8).saturating_add(adjustment(ability)).clamp(3, 18));
        scores[ability] = recipe.score(ability).or(rolled).unwrap_or_default();
    }
    let class = chosen.unwrap_or_else(|| {
        Bx.classes_for(CLASSES.to_vec(), scores).first().unwrap_or(&CLASSES[0]).clone()
    });
    let level = recipe.level().unwrap_or_else(|| class.level_at(recipe.xp().unwrap_or(0)));
    let hp = match recipe.max_hp() {
        Some(hp) => hp,
        None => roll_hit_points(&class, level, scores, ruleset, &mut rolls, dice)?,
    };
    if !recipe.has_coins() {
        rolls.gold = Some(Throw::whole(dice, |dice| Ok(Throw::roll(3, 6, dice)?.times(10)))?);
    }
    let coins =
        Purse::of(rolls.gold.as_ref().map_or(0, |gold| gold.total().unsigned_abs()), Coin::Gp);
    let sheet = Sheet {
        level,
        xp: class.threshold(level).unwrap_or(0),
        scores,
        coins,
        class: Some(class),
        race,
        ..Sheet::default()
    };
    Ok(NewCharacter { tracks: Default::default(), sheet, hp, rolls })
}

/// A refusal leaves the stream where it was, so a drawn score that barred the class would bar it for ever.
fn roll_score(least: i8, way: Setting, dice: &mut dyn Source) -> Rolled<Throw> {
    let best_three = |dice: &mut dyn Source| {
        let four = Throw::roll(4, 6, dice)?;
        let lowest = four.faces.iter().map(|face| face.value).min().unwrap_or(0);
        Ok(four.plus(-(lowest as i32)))
    };
    let has_four = matches!(way, Setting::FourDice | Setting::FourDiceArranged);
    let mut roll =
        || if has_four { Throw::whole(dice, best_three) } else { Throw::roll(3, 6, dice) };
    let mut throw = roll()?;
    for _ in 0..MOST_REROLLS {
        if throw.total() >= least.into() || throw.faces.iter().any(|face| face.typed) {
            break;
        }
        throw = roll()?;
    }
    Ok(throw)
}

fn roll_hit_points(
    class: &Class,
    level: u8,
    scores: Scores,
    ruleset: &Ruleset,
    rolls: &mut CreationRolls,
    dice: &mut dyn Source,
) -> Rolled<i32> {
    let is_full = ruleset.is_on(Flag::MaxHpAtFirstLevel);
    let full = || Throw::fixed(i32::from(class.hit_die) + band(scores[Ability::Con]).modifier);
    let mut first = if is_full { full() } else { hit_points_of_level(class, 1, scores, dice)? };
    while !is_full
        && ruleset.is_on(Flag::HpRerollAtFirstLevel)
        && first.natural() < 3
        && class.hit_die >= 3
    {
        rolls
            .rerolled_hp
            .push(std::mem::replace(&mut first, hit_points_of_level(class, 1, scores, dice)?));
    }
    rolls.hp.push(first);
    for _ in 1..class.first_dice {
        rolls.hp.push(if is_full { full() } else { hit_points_of_level(class, 1, scores, dice)? });
    }
    for gained in 2..=level {
        rolls.hp.push(hit_points_of_level(class, gained, scores, dice)?);
    }
    Ok(rolls.hp.iter().map(|throw| throw.total().max(1)).sum())
}

/// What reaching `level` adds, before it is raised to 1.
pub(crate) fn hit_points_of_level(
    class: &Class,
    level: u8,
    scores: Scores,
    dice: &mut dyn Source,
) -> Rolled<Throw> {
    if level > NAME_LEVEL {
        return Ok(Throw::fixed(class.flat_hp.into()));
    }
    Throw::roll_plus(1, class.hit_die.into(), band(scores[Ability::Con]).modifier, dice)
}
