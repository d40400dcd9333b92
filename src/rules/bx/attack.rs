//! To hit, and how hard.

use smallvec::SmallVec;

use super::figures::{self, Exposure};
use super::{Bx, abilities};
use crate::content::{
    Ability, Condition, HitDice, Item, Kind, Modifier, Monster, Quantity, Talent,
};
use crate::dice::Formula;
use crate::random::Source;
use crate::rules::check::{Cause, Check, Critical, Goal, Terms};
use crate::rules::combat::{Combat, CombatOptions, Hit};
use crate::rules::creature::Creature;
use crate::rules::exploration::Environment;
use crate::rules::initiative::Method;
use crate::rules::strike::{Damage, Manoeuvre, Means, Strike};
use crate::rules::throw::{Rolled, Throw};
use crate::rules::{Flag, Ruleset, Setting};

fn enchantment(strike: &Strike) -> i32 {
    let against_target = |item: &Item| {
        let special = item
            .magic
            .iter()
            .flat_map(|magic| &magic.versus)
            .filter(|(kind, _)| strike.target.is_kind(*kind));
        special.map(|&(_, bonus)| bonus.into()).max().unwrap_or(item.bonus())
    };
    strike
        .means
        .items()
        .filter(|item| item.magic.is_some())
        .fold(0, |sum, it| sum + against_target(it))
}

/// The modifiers to the d20.
pub(crate) fn terms(strike: &Strike, ruleset: &Ruleset) -> Terms {
    let Strike { attacker, target, range_modifier, .. } = *strike;
    let ability = if range_modifier.is_some() { Ability::Dex } else { Ability::Str };
    let class_bonus = attacker.sheet().filter(|_| range_modifier.is_some()).map_or(0, |sheet| {
        sheet.talents_in_sum(|it| if let Talent::MissileBonus(bonus) = it { bonus } else { 0 })
    });
    let ward = target.bonus(Modifier::Warded);
    let effects = attacker.bonus(Modifier::Attack);
    let hungry = ruleset.is_on(Flag::DeprivationPenalties)
        && attacker.sheet().is_some_and(|sheet| sheet.deprivation.days() > 0);
    Terms::default()
        .with(Cause::Ability(ability), abilities::of(attacker, ability).modifier)
        .with(Cause::Class, class_bonus)
        .with(Cause::Magic, enchantment(strike))
        .with(Cause::Range, range_modifier.unwrap_or(0))
        .with(
            Cause::Effect,
            effects - if ward != 0 && target.wards_apply(attacker) { ward } else { 0 },
        )
        .with(Cause::Backstab, if strike.is(Manoeuvre::Backstab) { 4 } else { 0 })
        .with(Cause::Retreat, if target.is(Condition::Retreating) { 2 } else { 0 })
        .with(Cause::Fatigue, -i32::from(strike.tired))
        .with(Cause::Hunger, -i32::from(hungry))
        .with(Cause::Referee, strike.modifier)
}

/// The total that hits, by arithmetic.
fn needed(strike: &Strike) -> i32 {
    let Strike { attacker, target, .. } = *strike;
    let without_shield = strike.is(Manoeuvre::Behind)
        || strike.is(Manoeuvre::Backstab)
        || target.is(Condition::Retreating);
    let armour = figures::armour_class(
        target,
        Exposure { to_missile: strike.range_modifier.is_some(), without_shield },
    );
    let nimble = target.sheet().map_or(0, |sheet| {
        sheet.talents_in_sum(|talent| match talent {
            Talent::ArmourAgainstLarge(bonus) if attacker.is_kind(Kind::Large) => bonus,
            _ => 0,
        })
    });
    figures::thac0(attacker) - (armour - nimble)
}

fn needed_by_matrix(strike: &Strike) -> i32 {
    needed(strike).clamp(2, 20)
}

impl Combat for Bx {
    fn options(&self) -> &CombatOptions {
        &CombatOptions {
            manoeuvres: &[
                Manoeuvre::Backstab,
                Manoeuvre::Behind,
                Manoeuvre::Brace,
                Manoeuvre::Charge,
            ],
            states_attacks: false,
            counts_missiles: true,
            has_declarations: true,
            takes_a_turn: true,
            has_one_list: false,
            types_damage: false,
            long_range_hinders: false,
        }
    }

    fn initiative(&self, ruleset: &Ruleset) -> Method {
        if ruleset.is_on(Flag::IndividualInitiative) {
            Method::ByIndividual
        } else {
            Method::BySide
        }
    }

    fn monster_hit_points(&self, monster: &Monster, dice: &mut dyn Source) -> Rolled<Throw> {
        let HitDice { count, half, modifier, .. } = monster.hd;
        Ok(match monster.hp {
            Some(fixed) => Throw::fixed(fixed.into()),
            None if half => Throw::roll_plus(1, 4, modifier.into(), dice)?,
            None => Throw::roll_plus(count.into(), 8, modifier.into(), dice)?,
        })
    }

    fn initiative_modifier(&self, creature: &Creature) -> i32 {
        let talent = creature.sheet().map_or(0, |sheet| {
            sheet.talents_in_sum(
                |it| if let Talent::InitiativeBonus(bonus) = it { bonus } else { 0 },
            )
        });
        creature
            .overrides
            .initiative
            .map_or(abilities::of(creature, Ability::Dex).lesser + talent, i32::from)
            + creature.bonus(Modifier::Initiative)
    }

    /// +1, 0 or −1 by band, or `None` beyond the last. Outdoors the bands are in yards.
    fn range_modifier(&self, bands: [u16; 3], feet: u32, environment: Environment) -> Option<i32> {
        let band = bands.iter().position(|&end| {
            feet <= u32::from(end) * if environment.is_outdoors() { 3 } else { 1 }
        })?;
        Some(1 - band as i32)
    }

    fn attack_roll(
        &self,
        strike: &Strike,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Option<Check>> {
        let has_no_armour_class = strike.target.overrides.ac.is_none()
            && strike.target.monster().is_some_and(|monster| monster.ac.is_none());
        if has_no_armour_class || strike.cannot_miss() {
            return Ok(None);
        }
        let least = if ruleset.is_on(Flag::Thac0Arithmetic) {
            needed(strike)
        } else {
            needed_by_matrix(strike)
        };
        let check = strike.edge.d20(terms(strike, ruleset), least, dice)?;
        let check = check.with_naturals(20, 1);
        let has_criticals = ruleset.get(Flag::CriticalHits) != Setting::Off;
        Ok(Some(if has_criticals { check.with_criticals(20, 0) } else { check }))
    }

    fn deciding_flag(&self, strike: &Strike, check: &Check, ruleset: &Ruleset) -> Option<Flag> {
        let by_matrix = || {
            Check::new(
                check.throw.clone(),
                check.terms.clone(),
                Goal::AtLeast(needed_by_matrix(strike)),
            )
            .with_naturals(20, 1)
        };
        Some(Flag::Thac0Arithmetic)
            .filter(|&flag| ruleset.is_on(flag) && by_matrix().success != check.success)
    }

    fn damage(
        &self,
        strike: &Strike,
        critical: Option<Critical>,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Hit> {
        let giant = strike
            .attacker
            .find_modifier(|modifier| {
                if let Modifier::GiantDamage(dice) = modifier { Some(dice) } else { None }
            })
            .filter(|_| strike.range_modifier.is_none());
        let varies = ruleset.is_on(Flag::VariableWeaponDamage);
        let d = |sides| Formula::new(1, sides, 0, 1).ok().map(Quantity::Dice);
        let own = match strike.means {
            _ if giant.is_some() && !varies => giant,
            Means::Unarmed | Means::Stated { .. } => d(2),
            Means::Weapon { .. } => strike
                .weapon_dice()
                .map(|listed| self.weapon_dice(listed, ruleset).0)
                .or_else(|| d(6)),
            Means::Blow(blow) => blow.damage,
        };
        let Some(own) = own else { return Ok(Hit::NoDamage) };
        let how = critical.map_or(Setting::Off, |_| ruleset.get(Flag::CriticalHits));
        let mut throws = SmallVec::new();
        for quantity in std::iter::once(own).chain(strike.extra_dice()) {
            match (how, quantity) {
                (Setting::Max, _) => throws.push(Throw::fixed(quantity.most())),
                (Setting::Double, Quantity::Dice(all)) => {
                    throws.push(Throw::of_quantity(quantity, dice)?);
                    throws
                        .push(Throw::roll(all.count(), all.sides(), dice)?.times(all.multiplier()));
                }
                _ => throws.push(Throw::of_quantity(quantity, dice)?),
            }
        }
        let strength = if strike.range_modifier.is_none() {
            abilities::of(strike.attacker, Ability::Str).modifier
        } else {
            0
        };
        let terms = Terms::default()
            .with(Cause::Ability(Ability::Str), strength)
            .with(Cause::Magic, enchantment(strike))
            .with(Cause::Effect, strike.attacker.damage_bonus())
            .with(Cause::Fatigue, -i32::from(strike.tired));
        let doubled = [Manoeuvre::Backstab, Manoeuvre::Brace, Manoeuvre::Charge]
            .into_iter()
            .any(|manoeuvre| strike.is(manoeuvre))
            || strike.attacker.has(Modifier::DoubleDamage)
            || giant.is_some() && varies;
        Ok(Hit::Damage(Damage { throws, terms, doubled, ..Damage::default() }))
    }

    fn weapon_dice(&self, listed: Quantity, ruleset: &Ruleset) -> (Quantity, Option<Flag>) {
        let levelled =
            || Formula::new(1, 6, 0, 1).ok().map(Quantity::Dice).filter(|&d6| d6 != listed);
        let changed = if ruleset.is_on(Flag::VariableWeaponDamage) { None } else { levelled() };
        changed.map_or((listed, None), |d6| (d6, Some(Flag::VariableWeaponDamage)))
    }
}
