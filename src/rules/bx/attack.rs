//! To hit, and how hard.

use super::abilities;
use super::figures::{self, Exposure};
use crate::content::{Ability, Condition, Item, Kind, Modifier, Talent};
use crate::random::Source;
use crate::rules::check::{Cause, Check, Terms};
use crate::rules::creature::Creature;
use crate::rules::strike::{Damage, Manoeuvre, Means, Strike};
use crate::rules::throw::{Rolled, Throw};
use crate::rules::{Flag, Ruleset};

/// Up to this many feet is melee.
pub(crate) const MELEE_FEET: u32 = 5;

/// +1, 0 or −1 by band, or `None` beyond the last. Outdoors the bands are in yards.
pub(crate) fn range_modifier(bands: [u16; 3], feet: u32, outdoors: bool) -> Option<i32> {
    let band =
        bands.iter().position(|&end| feet <= u32::from(end) * if outdoors { 3 } else { 1 })?;
    Some(1 - band as i32)
}

/// Wards work against creatures of another alignment, which any may be whose own is not known.
pub(crate) fn wards_apply(warded: &Creature, against: &Creature) -> bool {
    warded.alignment().is_none() || warded.alignment() != against.alignment()
}

fn enchantment(strike: &Strike) -> i32 {
    let against_target = |item: &Item| {
        let special = item
            .magic
            .iter()
            .flat_map(|magic| &magic.versus)
            .filter(|(kind, _)| strike.target.is_kind(*kind));
        special.map(|&(_, bonus)| bonus.into()).max().unwrap_or(item.bonus())
    };
    strike.means.items().map(against_target).sum()
}

/// The modifiers to the d20.
pub(crate) fn terms(strike: &Strike, ruleset: &Ruleset) -> Terms {
    let Strike { attacker, target, range_modifier, .. } = *strike;
    let ability = if range_modifier.is_some() { Ability::Dex } else { Ability::Str };
    let talents = attacker
        .sheet()
        .into_iter()
        .flat_map(|sheet| sheet.talents())
        .filter(|_| range_modifier.is_some());
    let ward = target.bonus(Modifier::Warded);
    let effects = attacker.bonus(Modifier::Attack);
    let hungry = ruleset.is_on(Flag::DeprivationPenalties)
        && attacker.sheet().is_some_and(|sheet| sheet.deprivation.days() > 0);
    Terms::default()
        .with(Cause::Ability(ability), abilities::of(attacker, ability).modifier)
        .with(
            Cause::Class,
            talents
                .map(
                    |talent| {
                        if let Talent::MissileBonus(bonus) = talent { bonus.into() } else { 0 }
                    },
                )
                .sum(),
        )
        .with(Cause::Magic, enchantment(strike))
        .with(Cause::Range, range_modifier.unwrap_or(0))
        .with(Cause::Effect, effects - if wards_apply(target, attacker) { ward } else { 0 })
        .with(Cause::Backstab, if strike.is(Manoeuvre::Backstab) { 4 } else { 0 })
        .with(Cause::Retreat, if target.is(Condition::Retreating) { 2 } else { 0 })
        .with(Cause::Fatigue, -i32::from(strike.tired))
        .with(Cause::Hunger, -i32::from(hungry))
        .with(Cause::Referee, strike.modifier)
}

/// The total that hits.
pub(crate) fn needed(strike: &Strike, by_arithmetic: bool) -> i32 {
    let Strike { attacker, target, .. } = *strike;
    let without_shield = strike.is(Manoeuvre::Behind)
        || strike.is(Manoeuvre::Backstab)
        || target.is(Condition::Retreating);
    let armour = figures::armour_class(
        target,
        Exposure { to_missile: strike.range_modifier.is_some(), without_shield },
    );
    let talents = target
        .sheet()
        .into_iter()
        .flat_map(|sheet| sheet.talents())
        .filter(|_| attacker.is_kind(Kind::Large));
    let nimble: i32 = talents
        .map(|talent| if let Talent::ArmourAgainstLarge(bonus) = talent { bonus.into() } else { 0 })
        .sum();
    let needed = figures::thac0(attacker) - (armour - nimble);
    if by_arithmetic { needed } else { needed.clamp(2, 20) }
}

/// `None` where no roll is needed.
pub(crate) fn roll(
    strike: &Strike,
    ruleset: &Ruleset,
    dice: &mut dyn Source,
) -> Rolled<Option<Check>> {
    let has_no_armour_class = strike.target.overrides.ac.is_none()
        && strike.target.monster().is_some_and(|monster| monster.ac.is_none());
    if has_no_armour_class || (strike.target.is_helpless() && strike.range_modifier.is_none()) {
        return Ok(None);
    }
    let check = strike.edge.d20(
        terms(strike, ruleset),
        needed(strike, ruleset.is_on(Flag::Thac0Arithmetic)),
        dice,
    )?;
    Ok(Some(check.with_naturals(20, 1)))
}

/// `None` for a blow that only carries an effect.
pub(crate) fn damage(
    strike: &Strike,
    ruleset: &Ruleset,
    dice: &mut dyn Source,
) -> Rolled<Option<Damage>> {
    let mut throws = vec![match strike.means {
        Means::Unarmed | Means::Stated { .. } => Throw::roll(1, 2, dice)?,
        Means::Weapon { item: Item { weapon: Some(weapon), .. }, .. }
            if ruleset.is_on(Flag::VariableWeaponDamage) =>
        {
            Throw::of_quantity(weapon.damage, dice)?
        }
        Means::Weapon { .. } => Throw::roll(1, 6, dice)?,
        Means::Blow(blow) => match blow.damage {
            Some(damage) => Throw::of_quantity(damage, dice)?,
            None => return Ok(None),
        },
    }];
    if let Some(extra) = strike.attacker.modifiers().find_map(|modifier| {
        if let Modifier::Striking(extra) = modifier { Some(extra) } else { None }
    }) {
        throws.push(Throw::of_quantity(extra, dice)?);
    }
    let strength = if strike.range_modifier.is_none() {
        abilities::of(strike.attacker, Ability::Str).modifier
    } else {
        0
    };
    let terms = Terms::default()
        .with(Cause::Ability(Ability::Str), strength)
        .with(Cause::Magic, enchantment(strike))
        .with(Cause::Effect, strike.attacker.bonus(Modifier::Damage))
        .with(Cause::Fatigue, -i32::from(strike.tired));
    let doubled = [Manoeuvre::Backstab, Manoeuvre::Brace, Manoeuvre::Charge]
        .into_iter()
        .any(|manoeuvre| strike.is(manoeuvre));
    Ok(Some(Damage { throws, terms, doubled, ..Damage::default() }))
}
