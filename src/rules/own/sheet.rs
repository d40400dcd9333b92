//! The sheet, the load and the levels of a game that is data.

use std::ops::RangeInclusive;

use super::Rules;
use super::file::{LevelRule, StatRule};
use crate::content::{Ability, Coin, Formula, Item, Monster, Purse};
use crate::names::Name;
use crate::random::Source;
use crate::rules::advancement::{Advancement, Award, DrainedTo};
use crate::rules::creature::{Creature, Nature};
use crate::rules::field::Field;
use crate::rules::load::{Encumbrance, Load, SLOT};
use crate::rules::recipe::{CreationRolls, NewCharacter, Recipe};
use crate::rules::sheet::Sheet;
use crate::rules::stats::{Sheets, Stat};
use crate::rules::throw::{Rolled, Throw};
use crate::rules::track::Track;
use crate::rules::{Ruleset, stats, variables};

const USUAL_MOVEMENT: i32 = 120;

impl Rules {
    fn work_out(&self, formula: &Formula, creature: &Creature) -> Rolled<i32> {
        formula.value(&|name| variables::text(creature, creature, self, name))
    }

    /// For a figure that must have some value. The sheet says so if its formula fails.
    pub(super) fn figure(&self, formula: Option<&Formula>, creature: &Creature) -> Option<i32> {
        formula.map(|formula| self.work_out(formula, creature).unwrap_or(0))
    }

    fn with_fault(&self, stat: Stat, formula: Option<&Formula>, creature: &Creature) -> Stat {
        let fault = formula.and_then(|formula| self.work_out(formula, creature).err());
        stat.remark(fault.map(|fault| fault.to_string()).unwrap_or_default())
    }

    /// By how many slots.
    pub(super) fn overload(&self, creature: &Creature) -> u64 {
        let load = self.load(creature, &Ruleset::default());
        load.most.map_or(0, |most| load.carried.saturating_sub(most).div_ceil(SLOT))
    }
}

impl Sheets for Rules {
    fn score_range(&self) -> RangeInclusive<i8> {
        0..=0
    }

    fn abilities(&self) -> &[Ability] {
        &[]
    }

    fn own_stats(&self) -> &[StatRule] {
        &self.file.stats
    }

    fn derived(&self, creature: &Creature, name: &str) -> Option<i32> {
        let usual =
            self.file.stats.iter().find(|stat| *stat.name == *name.trim_start_matches("max_"));
        match self.file.derived.get(&Name::from(name)) {
            Some(formula) => self.work_out(formula, creature).ok(),
            // A track that the game begins on others.
            None => usual.map(|stat| stat.usual).or(self
                .file
                .begun_tracks()
                .contains(&name.trim_start_matches("max_"))
                .then_some(0)),
        }
    }

    fn roll_character(
        &self,
        recipe: &Recipe,
        _: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<NewCharacter> {
        let levels = self.file.levels.as_ref();
        let by_xp = || {
            (1..=u8::MAX).rfind(|&level| {
                levels
                    .and_then(|it| it.start_of(level))
                    .is_some_and(|start| start <= recipe.xp().unwrap_or(0))
            })
        };
        let level = recipe.level().or_else(by_xp).unwrap_or(1);
        let mut sheet = Sheet {
            level,
            xp: levels.and_then(|it| it.start_of(level)).unwrap_or(0),
            ..Sheet::default()
        };
        let mut creature = Creature::new(
            Default::default(),
            recipe.name.clone(),
            0,
            Nature::Character(sheet.clone().into()),
        );
        let mut rolls = CreationRolls::default();
        let mut roll = |name: &str, formula: &Formula, creature: &Creature| {
            let roll =
                formula.roll(&|name| variables::text(creature, creature, self, name), dice)?;
            let total = formula.total(&roll);
            rolls.formulas.push((name.into(), roll));
            total
        };
        for stat in &self.file.stats {
            let given = recipe.find(|field| match field {
                Field::Track(name, track) if *name == stat.name => *track,
                _ => None,
            });
            let track = given
                .map_or_else(|| roll(&stat.name, &stat.roll, &creature).map(Track::full), Ok)?;
            creature.tracks.insert(stat.name.clone(), track);
        }
        let hp = recipe
            .max_hp()
            .map_or_else(|| roll("hp", &self.file.hit_points, &creature).map(|hp| hp.max(1)), Ok)?;
        creature.hp = hp;
        creature.max_hp = hp;
        if let Some(coins) = self.file.coins.as_ref().filter(|_| !recipe.has_coins()) {
            sheet.coins =
                Purse::of(roll("coins", coins, &creature)?.max(0).unsigned_abs(), Coin::Gp);
        }
        rolls.stats = self.file.stats.iter().map(|stat| stat.name.clone()).collect();
        Ok(NewCharacter { sheet, hp, rolls, tracks: creature.tracks })
    }

    fn roll_item(&self, item: Item, _: u8, dice: &mut dyn Source) -> Rolled<Item> {
        stats::charged(item, dice)
    }

    fn conversion(&self, creature: &Creature) -> Option<String> {
        let is_foreign = creature.monster()?.stats.is_empty();
        is_foreign.then(|| "It is not of this game: it has the usual stats, and 1 armour at AC 6, 2 at AC 2 and 3 at AC -2.".into())
    }

    fn armour_label(&self) -> &'static str {
        "Arm"
    }

    fn armour_class(&self, creature: &Creature) -> i32 {
        let worn =
            || variables::value(creature, self, "armour").and_then(|it| i32::try_from(it).ok());
        let formula = self
            .file
            .armour
            .as_ref()
            .filter(|_| creature.sheet().is_some() && creature.overrides.ac.is_none());
        self.figure(formula, creature).or_else(worn).unwrap_or(0)
    }

    fn movement(&self, creature: &Creature, _: &Ruleset) -> u32 {
        let own = || {
            self.figure(self.file.movement.as_ref(), creature)
                .unwrap_or(USUAL_MOVEMENT)
                .clamp(0, 9999)
        };
        creature
            .pace_from(creature.overrides.movement.map_or_else(|| own().unsigned_abs(), u32::from))
    }

    fn stats(&self, creature: &Creature, sheet: &Sheet, ruleset: &Ruleset) -> Vec<Stat> {
        let mut stats = Vec::new();
        if let Some(levels) = &self.file.levels {
            stats.extend([
                Stat::level(sheet),
                Stat::xp(sheet, levels.start_of(sheet.level.saturating_add(1))),
            ]);
        }
        stats.push(Stat::hit_points(creature));
        stats.extend(self.file.stats.iter().map(|stat| {
            let track = creature.tracks.get(&stat.name).copied().unwrap_or(Track::full(stat.usual));
            Stat::new(stat.name.to_uppercase(), &stat.name, track)
        }));
        let armour = Stat { label: "Armour".into(), ..Stat::armour_class(self, creature) };
        stats.push(self.with_fault(armour, self.file.armour.as_ref(), creature));
        stats.push(self.with_fault(
            Stat::movement(self, creature, ruleset),
            self.file.movement.as_ref(),
            creature,
        ));
        stats.extend(self.file.derived.iter().map(|(name, formula)| {
            let stat = Stat::fact(name, self.figure(Some(formula), creature).unwrap_or(0));
            self.with_fault(stat, Some(formula), creature)
        }));
        stats
    }
}

impl Encumbrance for Rules {
    fn load(&self, creature: &Creature, _: &Ruleset) -> Load {
        let slots = |formula| {
            self.figure(formula, creature)
                .map(|slots| u64::from(slots.max(0).unsigned_abs()) * SLOT)
        };
        let rule = self.file.slots.as_ref();
        let items = creature.sheet().into_iter().flat_map(|sheet| &sheet.items);
        let others = slots(rule.and_then(|rule| rule.others.as_ref())).unwrap_or(0);
        Load {
            carried: items
                .map(|item| self.weight(item) * u64::from(item.count))
                .fold(others, u64::saturating_add),
            most: slots(rule.map(|rule| &rule.most)),
        }
    }

    /// Its `slots`, or else its `weight` in hundredths of one. Coins are the formula's to count.
    fn weight(&self, item: &Item) -> u64 {
        match (item.slots, item.weight) {
            _ if item.coin.is_some() => 0,
            (Some(slots), _) => u64::from(slots) * SLOT,
            (None, weight @ 1..) if item.magic.is_none() => weight.into(),
            (None, _) => SLOT,
        }
    }

    fn load_stats(&self, creature: &Creature, _: &Sheet, ruleset: &Ruleset) -> Vec<Stat> {
        let formula = self.file.slots.as_ref().map(|slots| &slots.most);
        let slots = self.load(creature, ruleset).as_slots();
        slots.map(|stat| self.with_fault(stat, formula, creature)).into_iter().collect()
    }
}

impl LevelRule {
    fn start_of(&self, level: u8) -> Option<u32> {
        let place = usize::from(level).checked_sub(1)?;
        let beyond = || {
            let more = u32::try_from(place + 1 - self.xp.len()).ok()?;
            self.xp.last()?.checked_add(self.then_each?.checked_mul(more)?)
        };
        self.xp.get(place).copied().or_else(beyond)
    }
}

/// A level brings nothing by itself: the game's features say what does.
impl Advancement for LevelRule {
    fn award(&self, sheet: &Sheet, share: u32) -> Award {
        Award::new(sheet, share, 0, None)
    }

    fn monster_xp(&self, monster: &Monster) -> u32 {
        monster.xp.unwrap_or(0)
    }

    fn threshold(&self, _: &Sheet, level: u8) -> Option<u32> {
        self.start_of(level)
    }

    fn next_level(&self, _: &Creature, _: &Sheet, _: &mut dyn Source) -> Rolled<(Throw, i32)> {
        Ok((Throw::fixed(0), 0))
    }

    fn drain(
        &self,
        _: &Creature,
        level: u8,
        _: DrainedTo,
        _: &mut dyn Source,
    ) -> Rolled<(Throw, u32)> {
        Ok((Throw::fixed(0), self.start_of(level).unwrap_or(0)))
    }
}
