//! The checks, attacks and harm of a game that is data.

use super::Rules;
use super::file::Naturals;
use super::file::{CheckRule, HarmRule, Initiative, RestRule};
use crate::content::{Modifier, Monster, Outcome, Quantity, Values};
use crate::dice::Kind;
use crate::names::{Keyword, Name};
use crate::random::Source;
use crate::rules::bx::Bx;
use crate::rules::check::{
    AbilityChecks, Cause, Check, Checks, Critical, Edge, Goal, SaveRequest, SavesBy, Terms,
};
use crate::rules::combat::{Combat, CombatOptions, Hit};
use crate::rules::creature::Creature;
use crate::rules::exploration::Environment;
use crate::rules::health::{Fate, Healing, Health, Rest};
use crate::rules::initiative::Method;
use crate::rules::stats::Sheets;
use crate::rules::strike::{Means, Strike};
use crate::rules::throw::{Rolled, Throw};
use crate::rules::{Ruleset, variables};

impl CheckRule {
    /// `target` takes the place of the number to reach.
    fn make(
        &self,
        values: Values,
        terms: Terms,
        edge: Edge,
        target: Option<i32>,
        dice: &mut dyn Source,
    ) -> Rolled<Check> {
        let goal = match (&self.at_most, &self.at_least) {
            (Some(most), _) => Goal::AtMost(target.map_or_else(|| most.value(values), Ok)?),
            (_, least) => Goal::AtLeast(
                target.map_or_else(|| least.as_ref().map_or(Ok(0), |it| it.value(values)), Ok)?,
            ),
        };
        let is_hampered = self.disadvantage.as_ref().map_or(Ok(0), |it| it.value(values))? > 0;
        let edge = edge.with(false, is_hampered);
        let mut rolls = vec![self.roll.roll(values, dice)?];
        if edge != Edge::None {
            rolls.push(self.roll.roll(values, dice)?);
        }
        let wants_high = (edge == Edge::Advantage) == matches!(goal, Goal::AtLeast(_));
        if rolls.len() == 2 && (rolls[1].total() > rolls[0].total()) == wants_high {
            rolls.reverse();
        }
        let mut check = Check::new(Throw::fixed(self.roll.total(&rolls[0])?), terms, goal);
        let natural = rolls[0].faces().next().map(|(_, face)| face.value);
        if let Some(Naturals { passes, fails }) = self.naturals {
            check.success =
                natural == Some(passes.into()) || check.success && natural != Some(fails.into());
        }
        let help =
            if matches!(goal, Goal::AtLeast(_)) { check.terms.sum() } else { -check.terms.sum() };
        let total = check.throw.total().saturating_add(help);
        let grade = self.grades.iter().find(|grade| grade.up_to.is_none_or(|most| total <= most));
        Ok(Check { rolls, grade: grade.map(|grade| grade.name.clone()), ..check })
    }

    fn follows(&self, check: &Check) -> &[Outcome] {
        let grade = self.grades.iter().find(|grade| Some(&grade.name) == check.grade.as_ref());
        grade.map_or(&[], |grade| &grade.does)
    }
}

impl Rules {
    fn value(&self, owner: &Creature, target: &Creature, stat: &str, name: &str) -> Option<String> {
        match name {
            "stat" => variables::text(owner, target, self, stat),
            "overload" => Some(self.overload(owner).to_string()),
            "target_armour" => Some(self.armour_class(target).to_string()),
            _ => variables::text(owner, target, self, name),
        }
    }

    fn rule_for(&self, request: &SaveRequest) -> &CheckRule {
        self.file.save.as_ref().filter(|_| !request.is_check).unwrap_or(&self.file.check)
    }

    fn in_attack(&self, strike: &Strike, name: &str) -> Option<String> {
        let stats = self.file.attack.stats.as_ref().map(|it| (&it.melee, &it.missile));
        let stat = stats
            .map(|(melee, missile)| if strike.range_modifier.is_some() { missile } else { melee });
        match name {
            "weapon" => Some(self.weapon(strike)?.to_string()),
            _ => self.value(strike.attacker, strike.target, stat.map_or("", |stat| stat), name),
        }
    }

    fn weapon(&self, strike: &Strike) -> Option<Quantity> {
        let rule = &self.file.attack;
        let own = match strike.means {
            Means::Blow(blow) => blow.damage?,
            _ => strike.weapon_dice().or(rule.unarmed).unwrap_or(Quantity::Fixed(1)),
        };
        let changed = match strike.edge {
            Edge::Advantage => rule.enhanced,
            Edge::Disadvantage => rule.impaired,
            Edge::None => None,
        };
        Some(changed.unwrap_or(own))
    }
}

impl Checks for Rules {
    fn saves_by(&self) -> SavesBy {
        SavesBy::Stat
    }

    fn ability_checks(&self) -> AbilityChecks {
        AbilityChecks::LikeSave
    }

    fn stat_for(&self, request: &SaveRequest) -> Option<Name> {
        let word = Name::from(request.ability.map_or(request.kind.word(), Keyword::word));
        let stats = || self.file.stats.iter().map(|stat| &stat.name);
        let stat = request
            .stat
            .as_ref()
            .or(self.file.stand_ins.get(&word))
            .or(stats().find(|name| **name == word));
        stat.or(stats().next()).cloned()
    }

    fn saving_throw(
        &self,
        creature: &Creature,
        request: &SaveRequest,
        dice: &mut dyn Source,
    ) -> Rolled<Check> {
        let stat = self.stat_for(request).unwrap_or_default();
        let terms = Terms::default()
            .with(Cause::Effect, creature.bonus(Modifier::Saves))
            .with(Cause::Referee, request.modifier);
        // The number that a task suggests is for a d20 game.
        let target = request.target.filter(|_| request.ability.is_none());
        let values = |name: &str| self.value(creature, creature, &stat, name);
        self.rule_for(request).make(&values, terms, request.edge, target, dice)
    }

    fn follows(&self, request: &SaveRequest, check: &Check) -> &[Outcome] {
        self.rule_for(request).follows(check)
    }
}

impl Combat for Rules {
    fn options(&self) -> &CombatOptions {
        &CombatOptions {
            manoeuvres: &[],
            states_attacks: false,
            counts_missiles: false,
            has_declarations: false,
            takes_a_turn: true,
            has_one_list: false,
            types_damage: false,
            long_range_hinders: false,
        }
    }

    fn initiative(&self, _: &Ruleset) -> Method {
        match &self.file.initiative {
            Initiative::Sides => Method::BySide,
            Initiative::PartyFirst => Method::PartyFirst,
            Initiative::Each(_) => Method::D20Each,
            Initiative::Save(stat) => Method::BySave(stat.clone()),
        }
    }

    fn initiative_modifier(&self, creature: &Creature) -> i32 {
        let formula = if let Initiative::Each(formula) = &self.file.initiative {
            Some(formula)
        } else {
            None
        };
        creature
            .overrides
            .initiative
            .map(i32::from)
            .or_else(|| self.figure(formula, creature))
            .unwrap_or(0)
    }

    fn monster_hit_points(&self, monster: &Monster, dice: &mut dyn Source) -> Rolled<Throw> {
        Bx.monster_hit_points(monster, dice)
    }

    fn range_modifier(&self, bands: [u16; 3], feet: u32, _: Environment) -> Option<i32> {
        (feet <= bands[2].into()).then_some(0)
    }

    fn attack_roll(
        &self,
        strike: &Strike,
        _: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Option<Check>> {
        let attack = &self.file.attack;
        let is_certain = strike.cannot_miss()
            || attack.only_characters_roll && strike.attacker.monster().is_some();
        let Some(rule) = attack.roll.as_ref().filter(|_| !is_certain) else { return Ok(None) };
        let terms = Terms::default()
            .with(Cause::Magic, strike.means.items().map(|item| item.bonus()).sum())
            .with(Cause::Effect, strike.attacker.bonus(Modifier::Attack))
            .with(Cause::Referee, strike.modifier);
        rule.make(&|name| self.in_attack(strike, name), terms, strike.edge, None, dice).map(Some)
    }

    fn follows_attack(&self, check: &Check) -> &[Outcome] {
        self.file.attack.roll.as_ref().map_or(&[], |rule| rule.follows(check))
    }

    fn counts_only_the_worst(&self) -> bool {
        self.file.attack.only_the_worst
    }

    fn damage(
        &self,
        strike: &Strike,
        _: Option<Critical>,
        _: &Ruleset,
        _: &mut dyn Source,
    ) -> Rolled<Hit> {
        let Some(weapon) = self.weapon(strike) else { return Ok(Hit::NoDamage) };
        let mut dice = weapon.to_string();
        strike.extra_dice().for_each(|extra| dice += &format!("+{extra}"));
        let unrolled = if self.file.attack.roll.is_none() { strike.modifier } else { 0 };
        let bonus = strike.attacker.damage_bonus()
            + unrolled
            + strike.means.items().map(|item| item.bonus()).sum::<i32>();
        if bonus != 0 {
            dice += &format!("{bonus:+}");
        }
        let values = |name: &str| {
            if name == "weapon" { Some(dice.clone()) } else { self.in_attack(strike, name) }
        };
        let formula = self.file.attack.damage.clone().or_else(|| "$weapon".parse().ok());
        formula.map_or(Ok(Hit::NoDamage), |formula| {
            Ok(Hit::Roll(formula.expression(&values)?, Kind::Plain))
        })
    }
}

impl Health for Rules {
    fn fate(&self, _: &Creature, _: i32, _: &Ruleset, _: &mut dyn Source) -> Rolled<Fate> {
        Ok(Fate::Dead)
    }

    fn healing(&self, _: &Creature, _: Rest) -> Healing {
        Healing::Nothing
    }

    fn harm(&self) -> Option<&HarmRule> {
        Some(&self.file.harm)
    }

    fn rests(&self) -> &[RestRule] {
        &self.file.rests
    }
}
