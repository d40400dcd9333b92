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
use crate::rules::{Flag, Ruleset};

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
    let mut scores = Scores::default();
    for &ability in Ability::ALL {
        scores[ability] = match recipe.score(ability) {
            Some(score) => score,
            None => {
                let least = chosen.as_ref().and_then(|class| class.requires.get(&ability).copied());
                let throw = roll_score(least.unwrap_or(0), dice)?;
                rolls.scores.entry(ability).or_insert(throw).total() as i8
            }
        };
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
        ..Sheet::default()
    };
    Ok(NewCharacter { sheet, hp, rolls })
}

/// A refusal leaves the stream where it was, so a drawn score that barred the class would bar it for ever.
fn roll_score(least: i8, dice: &mut dyn Source) -> Rolled<Throw> {
    let mut throw = Throw::roll(3, 6, dice)?;
    for _ in 0..MOST_REROLLS {
        if throw.total() >= least.into() || throw.faces.iter().any(|face| face.typed) {
            break;
        }
        throw = Throw::roll(3, 6, dice)?;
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
    let mut first = hit_points_of_level(class, 1, scores, dice)?;
    while ruleset.is_on(Flag::HpRerollAtFirstLevel) && first.natural() < 3 && class.hit_die >= 3 {
        rolls
            .rerolled_hp
            .push(std::mem::replace(&mut first, hit_points_of_level(class, 1, scores, dice)?));
    }
    rolls.hp.push(first);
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
