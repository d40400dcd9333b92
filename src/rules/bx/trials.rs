//! Saving throws, ability checks and skills.

use super::{abilities, figures};
use crate::content::{Ability, DamageType, Modifier, SaveKind, Skill};
use crate::random::Source;
use crate::rules::check::{Cause, Check, Edge, Goal, Terms};
use crate::rules::creature::Creature;
use crate::rules::throw::{Rolled, Throw};

#[derive(Clone, Debug)]
pub(crate) struct SaveRequest {
    pub kind: SaveKind,
    /// What is rolled, in a game that saves by ability.
    pub ability: Option<Ability>,
    /// Whether it is an attempt to do something, rather than to escape something.
    pub is_check: bool,
    /// Wands and spells always are.
    pub magical: bool,
    pub damage_types: Vec<DamageType>,
    /// Whether it comes from a creature that a ward works against.
    pub warded: bool,
    pub modifier: i32,
    pub target: Option<i32>,
    pub edge: Edge,
}

impl SaveRequest {
    pub fn of(kind: SaveKind) -> Self {
        Self {
            kind,
            ability: None,
            is_check: false,
            magical: false,
            damage_types: Vec::new(),
            warded: false,
            modifier: 0,
            target: None,
            edge: Edge::None,
        }
    }
}

/// The modifiers, and the number to reach.
pub(crate) fn save_terms(creature: &Creature, request: &SaveRequest) -> (Terms, i32) {
    let magical = request.kind != SaveKind::Breath
        && (request.magical || matches!(request.kind, SaveKind::Wands | SaveKind::Spells));
    let effects = creature.bonus_by(|modifier| match modifier {
        Modifier::Saves(bonus) => Some(bonus),
        Modifier::Warded(bonus) if request.warded => Some(bonus),
        Modifier::Resists(damage_type) if request.damage_types.contains(&damage_type) => Some(2),
        _ => None,
    });
    let terms = Terms::default()
        .with(
            Cause::Ability(Ability::Wis),
            if magical { abilities::of(creature, Ability::Wis).modifier } else { 0 },
        )
        .with(Cause::Effect, effects)
        .with(Cause::Referee, request.modifier);
    (terms, request.target.unwrap_or(figures::saves(creature).against(request.kind)))
}

pub(crate) fn saving_throw(
    creature: &Creature,
    request: &SaveRequest,
    dice: &mut dyn Source,
) -> Rolled<Check> {
    let (terms, least) = save_terms(creature, request);
    request.edge.d20(terms, least, dice)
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
