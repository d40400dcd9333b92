//! Checks, attacks and rests by the SRD.

use std::sync::LazyLock;

use super::{Fifth, Srd, USUAL_DIFFICULTY};
use crate::content::training::Proficiency;
use crate::content::{Ability, Modifier, Monster, Quality, SaveKind, ron_options};
use crate::dice::Kind;
use crate::names::{Keyword, Name};
use crate::random::Source;
use crate::rules::Ruleset;
use crate::rules::check::{
    AbilityChecks, Cause, Check, Checks, Critical, Goal, SaveRequest, SavesBy, Terms,
};
use crate::rules::combat::{Combat, CombatOptions, Hit};
use crate::rules::creature::Creature;
use crate::rules::exploration::Environment;
use crate::rules::health::{Fate, Healing, Health, Rest};
use crate::rules::initiative::Method;
use crate::rules::own::RestRule;
use crate::rules::stats::Sheets;
use crate::rules::strike::{Means, Strike};
use crate::rules::throw::{Rolled, Throw};

static RESTS: LazyLock<Vec<RestRule>> = LazyLock::new(|| {
    ron_options()
        .from_str(include_str!("../../../assets/fifth/rests.ron"))
        .expect("a test reads it")
});

impl Checks for Srd {
    fn saves_by(&self) -> SavesBy {
        SavesBy::AbilityOrDanger
    }

    fn ability_checks(&self) -> AbilityChecks {
        AbilityChecks::LikeSave
    }

    fn stat_for(&self, request: &SaveRequest) -> Option<Name> {
        let by_danger = match request.kind {
            SaveKind::Death | SaveKind::Paralysis => Ability::Con,
            SaveKind::Wands | SaveKind::Breath => Ability::Dex,
            SaveKind::Spells => Ability::Wis,
        };
        request.stat.clone().or(Some(request.ability.unwrap_or(by_danger).word().into()))
    }

    fn saving_throw(
        &self,
        creature: &Creature,
        request: &SaveRequest,
        dice: &mut dyn Source,
    ) -> Rolled<Check> {
        let stat = self.stat_for(request).unwrap_or_default();
        let skill = Proficiency::from_word(&stat);
        let ability =
            skill.map(Proficiency::ability).or(Ability::from_word(&stat)).unwrap_or(Ability::Con);
        let least = request.target.unwrap_or(USUAL_DIFFICULTY);
        if !request.is_check && creature.has(Modifier::FailsSaves(ability)) {
            let check = Check::new(Throw::fixed(0), Terms::default(), Goal::AtLeast(least.max(1)));
            return Ok(Check { grade: Some("it has no chance".into()), ..check });
        }
        let (training, effects) = match skill {
            Some(skill) => (creature.skill_training(skill), 0),
            None if request.is_check => (0, 0),
            None => (creature.save_training(ability), creature.bonus_in_sum(Modifier::Saves)),
        };
        let terms = Terms::default()
            .with(Cause::Ability(ability), creature.modifier(ability))
            .with(Cause::Proficiency, training)
            .with(Cause::Effect, effects)
            .with(Cause::Referee, request.modifier);
        request.edge.d20(terms, least, dice)
    }
}

/// For a weapon that is carried, or for bare hands.
fn weapon_ability(strike: &Strike) -> Ability {
    let is = |quality| strike.means.items().any(|item| item.is(quality));
    let is_nimble = strike.attacker.score(Ability::Dex) > strike.attacker.score(Ability::Str);
    let is_shot = matches!(strike.means, Means::Weapon { .. }) && !is(Quality::Melee);
    if is_shot || is(Quality::Finesse) && is_nimble { Ability::Dex } else { Ability::Str }
}

fn enchantment(strike: &Strike) -> i32 {
    strike.means.items().map(|item| item.bonus()).sum()
}

impl Combat for Srd {
    fn options(&self) -> &CombatOptions {
        &CombatOptions {
            manoeuvres: &[],
            states_attacks: true,
            counts_missiles: false,
            has_declarations: false,
            takes_a_turn: false,
            has_one_list: true,
            types_damage: true,
            long_range_hinders: true,
        }
    }

    fn initiative(&self, _: &Ruleset) -> Method {
        Method::D20Each
    }

    fn initiative_modifier(&self, creature: &Creature) -> i32 {
        creature.overrides.initiative.map_or(creature.modifier(Ability::Dex), i32::from)
            + creature.bonus_in_sum(Modifier::Initiative)
    }

    fn monster_hit_points(&self, monster: &Monster, dice: &mut dyn Source) -> Rolled<Throw> {
        Fifth.monster_hit_points(monster, dice)
    }

    /// -1 stands for long range, which gives disadvantage and no penalty.
    fn range_modifier(&self, bands: [u16; 3], feet: u32, _: Environment) -> Option<i32> {
        (feet <= bands[2].into()).then_some(-i32::from(feet > bands[1].into()))
    }

    fn attack_roll(
        &self,
        strike: &Strike,
        _: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Option<Check>> {
        let Strike { attacker, target, means, .. } = *strike;
        let given = match means {
            Means::Stated { bonus, .. } => bonus,
            _ => means.blow().and_then(|blow| blow.bonus).map(i32::from),
        };
        let ability = weapon_ability(strike);
        let terms = match given.or(attacker.overrides.attack.map(i32::from)) {
            Some(bonus) => Terms::default().with(Cause::Attack, bonus),
            None if attacker.sheet().is_none() => Terms::default(),
            None => Terms::default()
                .with(Cause::Ability(ability), attacker.modifier(ability))
                .with(Cause::Proficiency, attacker.proficiency())
                .with(Cause::Magic, enchantment(strike)),
        };
        let terms = terms
            .with(Cause::Effect, attacker.bonus_in_sum(Modifier::Attack))
            .with(Cause::Referee, strike.modifier);
        let mut check = strike
            .edge
            .d20(terms, self.armour_class(target), dice)?
            .with_naturals(20, 1)
            .with_criticals(20, 1);
        if check.success && attacker.has(Modifier::Criticals) {
            check.critical = Some(Critical::Success);
        }
        Ok(Some(check))
    }

    fn damage(
        &self,
        strike: &Strike,
        critical: Option<Critical>,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Hit> {
        let by_hand = strike.attacker.modifier(weapon_ability(strike)) + enchantment(strike);
        let (own, bonus) = match strike.means {
            Means::Stated { .. } => return Fifth.damage(strike, critical, ruleset, dice),
            Means::Blow(blow) => (blow.damage.map(|dice| dice.to_string()), 0),
            _ => (Some(strike.weapon_dice().map_or("1".into(), |dice| dice.to_string())), by_hand),
        };
        let Some(mut text) = own else { return Ok(Hit::NoDamage) };
        strike.extra_dice().for_each(|extra| text += &format!("+{extra}"));
        let bonus = bonus + strike.attacker.bonus_in_sum(Modifier::Damage);
        if bonus != 0 {
            text += &format!("{bonus:+}");
        }
        let kind = if critical == Some(Critical::Success) { Kind::Critical } else { Kind::Plain };
        Ok(text.parse().map_or(Hit::NoDamage, |dice| Hit::Roll(dice, kind)))
    }
}

impl Health for Srd {
    fn fate(
        &self,
        creature: &Creature,
        hp: i32,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Fate> {
        Fifth.fate(creature, hp, ruleset, dice)
    }

    fn healing(&self, _: &Creature, _: Rest) -> Healing {
        Healing::Nothing
    }

    fn rests(&self) -> &[RestRule] {
        &RESTS
    }
}
