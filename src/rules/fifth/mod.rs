//! Any d20 game in the manner of the fifth edition. It has no classes.

mod fighting;
mod srd;
mod world;

pub(super) use srd::Srd;

use std::ops::RangeInclusive;

use crate::content::Ability::{self, Con, Dex};
use crate::content::training::Trained;
use crate::content::{Item, Modifier, Monster};
use crate::dice::Kind;
use crate::names::Keyword;
use crate::random::{Source, as_one_roll};
use crate::rules::bx::Bx;
use crate::rules::check::{
    AbilityChecks, Cause, Check, Checks, Critical, SaveRequest, SavesBy, Terms,
};
use crate::rules::combat::{Combat, CombatOptions, Hit};
use crate::rules::creature::Creature;
use crate::rules::exploration::Environment;
use crate::rules::field::Field;
use crate::rules::health::{Fate, Healing, Health, Rest};
use crate::rules::initiative::Method;
use crate::rules::proficiency::{HIT_DIE, modifier};
use crate::rules::recipe::{CreationRolls, NewCharacter, Recipe};
use crate::rules::sheet::Sheet;
use crate::rules::stats::{Sheets, Stat};
use crate::rules::strike::{Means, Strike};
use crate::rules::throw::{Rolled, Throw};
use crate::rules::{Flag, Game, Ruleset, System};

const USUAL_DIFFICULTY: i32 = 10;

pub(super) struct Fifth;

fn modifier_of(creature: &Creature, ability: Ability) -> i32 {
    creature.sheet().map_or(0, |sheet| modifier(sheet.scores[ability]))
}

impl Game for Fifth {
    fn system(&self) -> System {
        System::Fifth
    }

    fn title(&self) -> &str {
        "5e"
    }

    fn flags(&self) -> &[Flag] {
        &[Flag::Srd, Flag::DeathSaves, Flag::Concentration]
    }

    fn sheets(&self) -> &dyn Sheets {
        self
    }

    fn checks(&self) -> &dyn Checks {
        self
    }

    fn combat(&self) -> &dyn Combat {
        self
    }

    fn health(&self) -> &dyn Health {
        self
    }
}

impl Sheets for Fifth {
    fn score_range(&self) -> RangeInclusive<i8> {
        1..=30
    }

    fn roll_character(
        &self,
        recipe: &Recipe,
        _: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<NewCharacter> {
        let mut rolls = CreationRolls::default();
        let mut sheet = Sheet { level: recipe.level().unwrap_or(1), ..Sheet::default() };
        for ability in Ability::BODY_FIRST {
            sheet.scores[ability] = match recipe.score(ability) {
                Some(score) => score,
                None => {
                    let best_three = |throw: &Throw| {
                        i64::from(throw.total())
                            - throw.faces.iter().map(|face| face.value).min().unwrap_or(0)
                    };
                    let throw = as_one_roll(
                        dice,
                        |dice| Throw::roll(4, 6, dice),
                        |throw| Some(best_three(throw)),
                    )?;
                    best_three(rolls.scores.entry(ability).or_insert(throw)) as i8
                }
            };
        }
        if recipe.max_hp().is_none() {
            let con = modifier(sheet.scores[Con]);
            let given = |field: &Field| {
                if let Field::Trained(Trained::HitDie(die)) = field { *die } else { None }
            };
            let die = recipe.find(given).unwrap_or(HIT_DIE);
            rolls.hp.push(Throw::fixed(i32::from(die) + con));
            for _ in 1..sheet.level {
                rolls.hp.push(Throw::roll_plus(1, die.into(), con, dice)?);
            }
        }
        let hp = recipe
            .max_hp()
            .unwrap_or_else(|| rolls.hp.iter().map(|throw| throw.total().max(1)).sum());
        Ok(NewCharacter { tracks: Default::default(), sheet, hp, rolls })
    }

    fn armour_class(&self, creature: &Creature) -> i32 {
        let own = creature.overrides.ac.or(creature.monster().and_then(|monster| monster.ac));
        own.map_or(10 + modifier_of(creature, Dex), i32::from) + creature.bonus(Modifier::Armour)
    }

    fn movement(&self, creature: &Creature, _: &Ruleset) -> u32 {
        creature.overrides.movement.unwrap_or(30).into()
    }

    fn own_keys(&self) -> &[&str] {
        &["temp", "bonus"]
    }

    fn roll_item(&self, item: Item, level: u8, dice: &mut dyn Source) -> Rolled<Item> {
        Bx.roll_item(item, level, dice)
    }

    fn stats(&self, creature: &Creature, sheet: &Sheet, ruleset: &Ruleset) -> Vec<Stat> {
        let mut stats = vec![
            Stat::level(sheet),
            Stat::xp(sheet, None),
            Stat::hit_points(creature),
            Stat::armour_class(self, creature),
            Stat::movement(self, creature, ruleset),
        ];
        stats.extend(Ability::BODY_FIRST.map(|ability| {
            Stat::score(sheet, ability).remark(format!("{:+}", modifier(sheet.scores[ability])))
        }));
        stats.push(Stat::new("Temp hp", "temp", creature.temp_hp));
        stats.push(Stat::new("Attack", "bonus", creature.overrides.attack.unwrap_or(0)));
        stats.push(Stat::new("Init", "init", self.initiative_modifier(creature)));
        stats
    }
}

impl Checks for Fifth {
    fn saves_by(&self) -> SavesBy {
        SavesBy::Ability
    }

    fn ability_checks(&self) -> AbilityChecks {
        AbilityChecks::LikeSave
    }

    fn saving_throw(
        &self,
        creature: &Creature,
        request: &SaveRequest,
        dice: &mut dyn Source,
    ) -> Rolled<Check> {
        let ability =
            request.ability.or(request.stat.as_deref().and_then(Ability::from_word)).unwrap_or(Con);
        let effects = creature.bonus(Modifier::Saves);
        let terms = Terms::default()
            .with(Cause::Ability(ability), modifier_of(creature, ability))
            .with(Cause::Effect, effects)
            .with(Cause::Referee, request.modifier);
        request.edge.d20(terms, request.target.unwrap_or(USUAL_DIFFICULTY), dice)
    }
}

impl Combat for Fifth {
    fn options(&self) -> &CombatOptions {
        &CombatOptions {
            manoeuvres: &[],
            states_attacks: true,
            counts_missiles: false,
            has_declarations: false,
            takes_a_turn: false,
            has_one_list: false,
            types_damage: false,
            long_range_hinders: false,
        }
    }

    fn monster_hit_points(&self, monster: &Monster, dice: &mut dyn Source) -> Rolled<Throw> {
        Bx.monster_hit_points(monster, dice)
    }

    fn range_modifier(&self, bands: [u16; 3], feet: u32, environment: Environment) -> Option<i32> {
        Bx.range_modifier(bands, feet, environment)
    }

    fn initiative(&self, _: &Ruleset) -> Method {
        Method::D20Each
    }

    fn initiative_modifier(&self, creature: &Creature) -> i32 {
        creature.overrides.initiative.map_or(modifier_of(creature, Dex), i32::from)
    }

    /// A bonus given with the attack takes the place of the creature's own.
    fn attack_roll(
        &self,
        strike: &Strike,
        _: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Option<Check>> {
        let Strike { attacker, target, means, .. } = *strike;
        let given = if let Means::Stated { bonus, .. } = means { bonus } else { None };
        let terms = Terms::default()
            .with(Cause::Attack, given.or(attacker.overrides.attack.map(i32::from)).unwrap_or(0))
            .with(Cause::Effect, attacker.bonus(Modifier::Attack))
            .with(Cause::Referee, strike.modifier);
        Ok(Some(
            strike
                .edge
                .d20(terms, self.armour_class(target), dice)?
                .with_naturals(20, 1)
                .with_criticals(20, 1),
        ))
    }

    fn damage(
        &self,
        strike: &Strike,
        critical: Option<Critical>,
        _: &Ruleset,
        _: &mut dyn Source,
    ) -> Rolled<Hit> {
        let stated =
            if let Means::Stated { damage, .. } = strike.means { damage.cloned() } else { None };
        let own = if let Means::Blow(blow) = strike.means {
            Some(blow)
        } else {
            strike.attacker.monster().and_then(|monster| monster.attacks.iter().flatten().next())
        };
        let dice = stated
            .or_else(|| own.and_then(|blow| blow.damage_text()).unwrap_or("1".into()).parse().ok());
        let dice = match (dice, strike.extra_damage) {
            (Some(dice), Some(extra)) => format!("{dice}+{extra}").parse().ok().or(Some(dice)),
            (dice, _) => dice,
        };
        let kind = if critical == Some(Critical::Success) { Kind::Critical } else { Kind::Plain };
        Ok(dice.map_or(Hit::NoDamage, |dice| Hit::Roll(dice, kind)))
    }
}

impl Health for Fifth {
    fn fate(&self, creature: &Creature, _: i32, _: &Ruleset, _: &mut dyn Source) -> Rolled<Fate> {
        Ok(if creature.sheet().is_some() { Fate::Unconscious } else { Fate::Dead })
    }

    fn healing(&self, _: &Creature, _: Rest) -> Healing {
        Healing::Nothing
    }
}
