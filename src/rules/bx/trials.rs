//! Saving throws, ability checks and skills.

use super::{abilities, figures};
use crate::content::{Ability, Boon, Harm, SaveKind, Skill};
use crate::random::Source;
use crate::rules::check::{Cause, Check, Edge, Goal, Terms};
use crate::rules::creature::Creature;
use crate::rules::throw::{Rolled, Throw};

#[derive(Clone, Debug)]
pub(crate) struct Peril {
    pub kind: SaveKind,
    /// What is rolled, in a game that saves by ability.
    pub ability: Option<Ability>,
    /// Whether it is an attempt to do something, rather than to escape something.
    pub is_check: bool,
    /// Wands and spells always are.
    pub magical: bool,
    pub harms: Vec<Harm>,
    /// Whether it comes from a creature that a ward works against.
    pub warded: bool,
    pub modifier: i32,
    pub target: Option<i32>,
    pub edge: Edge,
}

impl Peril {
    pub fn of(kind: SaveKind) -> Self {
        Self {
            kind,
            ability: None,
            is_check: false,
            magical: false,
            harms: Vec::new(),
            warded: false,
            modifier: 0,
            target: None,
            edge: Edge::None,
        }
    }
}

/// The modifiers, and the number to reach.
pub(crate) fn save_terms(creature: &Creature, peril: &Peril) -> (Terms, i32) {
    let magical = peril.kind != SaveKind::Breath
        && (peril.magical || matches!(peril.kind, SaveKind::Wands | SaveKind::Spells));
    let boon = creature.bonus_by(|boon| match boon {
        Boon::Saves(bonus) => Some(bonus),
        Boon::Warded(bonus) if peril.warded => Some(bonus),
        Boon::Resists(harm) if peril.harms.contains(&harm) => Some(2),
        _ => None,
    });
    let terms = Terms::default()
        .with(
            Cause::Ability(Ability::Wis),
            if magical { abilities::of(creature, Ability::Wis).modifier } else { 0 },
        )
        .with(Cause::Effect, boon)
        .with(Cause::Referee, peril.modifier);
    (terms, peril.target.unwrap_or(figures::saves(creature).against(peril.kind)))
}

pub(crate) fn saving_throw(
    creature: &Creature,
    peril: &Peril,
    dice: &mut dyn Source,
) -> Rolled<Check> {
    let (terms, least) = save_terms(creature, peril);
    peril.edge.d20(terms, least, dice)
}

pub(crate) fn ability_check(
    creature: &Creature,
    ability: Ability,
    modifier: i32,
    dice: &mut dyn Source,
) -> Rolled<Check> {
    Ok(roll_under((1, 20), abilities::score(creature, ability).into(), modifier, dice)?
        .with_naturals(1, 20))
}

pub(crate) fn skill_check(
    skill: Skill,
    chance: u8,
    modifier: i32,
    dice: &mut dyn Source,
) -> Rolled<Check> {
    let check =
        roll_under((1, if skill == Skill::Hear { 6 } else { 100 }), chance.into(), modifier, dice)?;
    Ok(if skill == Skill::Pockets { check.with_naturals(0, 100) } else { check })
}

/// A failed theft is noticed on more than twice the chance.
pub(crate) fn theft_is_noticed(check: &Check) -> bool {
    matches!(check.goal, Goal::AtMost(chance) if check.throw.total() > chance.saturating_add(check.terms.sum()).saturating_mul(2))
}

pub(crate) fn roll_under(
    (count, sides): (u32, u32),
    most: i32,
    modifier: i32,
    dice: &mut dyn Source,
) -> Rolled<Check> {
    Ok(Check::new(
        Throw::roll(count, sides, dice)?,
        Terms::default().with(Cause::Referee, modifier),
        Goal::AtMost(most),
    ))
}
