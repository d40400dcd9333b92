//! Attacks in Knave.

use super::{Knave, bonus, defence, saves};
use crate::content::{Ability, Item, Modifier, Monster, ascending};
use crate::random::Source;
use crate::rules::Ruleset;
use crate::rules::bx::Bx;
use crate::rules::check::{Cause, Check, Critical, Goal, Terms};
use crate::rules::combat::{Combat, CombatOptions, Hit};
use crate::rules::exploration::Environment;
use crate::rules::initiative::Method;
use crate::rules::stats::Sheets;
use crate::rules::strike::{Damage, Manoeuvre, Means, Strike};
use crate::rules::throw::{Rolled, Throw};
use smallvec::SmallVec;

fn enchantment(strike: &Strike) -> i32 {
    strike.means.items().map(Item::bonus).sum()
}

impl Combat for Knave {
    fn options(&self) -> &CombatOptions {
        &CombatOptions {
            manoeuvres: &[Manoeuvre::Defended],
            states_attacks: false,
            counts_missiles: false,
            has_declarations: false,
            takes_a_turn: true,
            has_one_list: false,
            types_damage: false,
            long_range_hinders: false,
        }
    }

    fn range_modifier(&self, bands: [u16; 3], feet: u32, environment: Environment) -> Option<i32> {
        Bx.range_modifier(bands, feet, environment)
    }

    fn initiative(&self, _: &Ruleset) -> Method {
        Method::OneDie
    }

    fn monster_hit_points(&self, monster: &Monster, _: &mut dyn Source) -> Rolled<Throw> {
        Ok(Throw::fixed(4 * i32::from(monster.hd.count) + 2 * i32::from(monster.hd.half)))
    }

    fn attack_roll(
        &self,
        strike: &Strike,
        _: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Option<Check>> {
        let Strike { attacker, target, .. } = *strike;
        if strike.cannot_miss() {
            return Ok(None);
        }
        let ability = if strike.range_modifier.is_some() { Ability::Wis } else { Ability::Str };
        let printed = attacker
            .monster()
            .and_then(|monster| monster.thac0)
            .map(|thac0| ascending(thac0.into()));
        let terms = printed
            .map_or(
                Terms::default().with(Cause::Ability(ability), bonus(attacker, ability)),
                |bonus| Terms::default().with(Cause::Attack, bonus),
            )
            .with(Cause::Magic, enchantment(strike))
            .with(Cause::Effect, attacker.bonus(Modifier::Attack))
            .with(Cause::Fatigue, -i32::from(strike.tired))
            .with(Cause::Referee, strike.modifier);
        if !strike.is(Manoeuvre::Defended) {
            return saves::beat(terms, self.armour_class(target), strike.edge, dice).map(Some);
        }
        // The blow lands unless the defender's d20 and armour bonus beat the attacker's defence.
        let rolled = strike.edge.d20(Terms::default(), 0, dice)?;
        let check = Check::new(
            rolled.throw,
            terms,
            Goal::AtMost(defence(0) - (self.armour_class(target) - 10)),
        );
        Ok(Some(Check { unused: rolled.unused, ..check }.with_criticals(1, 20)))
    }

    fn damage(
        &self,
        strike: &Strike,
        critical: Option<Critical>,
        _: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Hit> {
        let mut throws = SmallVec::from([match strike.means {
            Means::Weapon { item: Item { weapon: Some(weapon), .. }, .. } => {
                Throw::of_quantity(weapon.damage, dice)?
            }
            Means::Blow(blow) => match blow.damage {
                Some(damage) => Throw::of_quantity(damage, dice)?,
                None => return Ok(Hit::NoDamage),
            },
            _ => Throw::roll(1, 2, dice)?,
        }]);
        if critical == Some(Critical::Success) && throws[0].sides > 0 {
            throws.push(Throw::roll(1, throws[0].sides, dice)?);
        }
        for extra in strike.extra_dice() {
            throws.push(Throw::of_quantity(extra, dice)?);
        }
        let doubled = strike
            .attacker
            .modifiers()
            .any(|modifier| matches!(modifier, Modifier::DoubleDamage | Modifier::GiantDamage(_)));
        let effects = strike.attacker.bonus(Modifier::Damage);
        Ok(Hit::Damage(Damage {
            throws,
            terms: Terms::default()
                .with(Cause::Magic, enchantment(strike))
                .with(Cause::Effect, effects),
            doubled,
            ..Damage::default()
        }))
    }
}
