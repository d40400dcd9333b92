//! A knave's figures, slots and levels.

use std::ops::RangeInclusive;

use super::character::{self, COINS_PER_SLOT};
use super::{Knave, bonus, defence};
use crate::content::{Ability, Coin, Item, Modifier, Sort, ascending};
use crate::random::Source;
use crate::rules::Ruleset;
use crate::rules::advancement::{Advancement, Award, DrainedTo};
use crate::rules::bx::Bx;
use crate::rules::creature::{Creature, Nature};
use crate::rules::follower::Follower;
use crate::rules::load::{Encumbrance, Load};
use crate::rules::recipe::{NewCharacter, Recipe};
use crate::rules::sheet::Sheet;
use crate::rules::stats::{Sheets, Stat};
use crate::rules::throw::{Rolled, Throw};

const UNARMOURED: i32 = 11;

impl Sheets for Knave {
    fn score_range(&self) -> RangeInclusive<i8> {
        -10..=10
    }

    fn roll_character(
        &self,
        recipe: &Recipe,
        _: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<NewCharacter> {
        character::roll(recipe, dice)
    }

    fn outfit(&self, sheet: &Sheet, dice: &mut dyn Source) -> Rolled<(Vec<Item>, String)> {
        character::outfit(sheet, dice)
    }

    fn armour_class(&self, creature: &Creature) -> i32 {
        let own = match &creature.nature {
            Nature::Monster(monster) => monster.ac.map_or(0, |ac| ascending(ac.into())),
            Nature::Character(sheet) => {
                let suit = sheet
                    .equipped(Sort::Armour)
                    .and_then(|suit| Some(ascending(suit.ac?.into()) + suit.bonus()));
                let pieces = [sheet.equipped(Sort::Helmet), sheet.shield()];
                suit.unwrap_or(UNARMOURED)
                    + pieces.into_iter().flatten().map(|piece| 1 + piece.bonus()).sum::<i32>()
            }
        };
        let conjured = creature.modifiers().filter_map(|modifier| {
            if let Modifier::ArmourOf(melee, _) = modifier {
                Some(ascending(melee.into()))
            } else {
                None
            }
        });
        let own = creature
            .imposed_armour_class()
            .map(ascending)
            .or(creature.overrides.ac.map(i32::from))
            .unwrap_or(own);
        conjured.fold(own, i32::max) + creature.bonus(Modifier::Armour)
    }

    fn own_armour_class(&self, stored: i8) -> i8 {
        19_i8.saturating_sub(stored)
    }

    /// No defence is below 10, so a smaller number can only be a B/X armour class.
    fn stored_armour_class(&self, armour_class: i8) -> i8 {
        if armour_class < 10 { armour_class } else { 19 - armour_class }
    }

    fn movement(&self, creature: &Creature, _: &Ruleset) -> u32 {
        creature
            .overrides
            .movement
            .or(creature.monster().and_then(|monster| Some(monster.moves.first()?.0)))
            .map(u32::from)
            .or(creature.follower().and_then(|follower| follower.pace(0)))
            .unwrap_or(120)
    }

    fn coin(&self) -> Coin {
        Coin::Cp
    }

    fn roll_item(&self, item: Item, level: u8, dice: &mut dyn Source) -> Rolled<Item> {
        Bx.roll_item(item, level, dice)
    }

    fn stats(&self, creature: &Creature, sheet: &Sheet, ruleset: &Ruleset) -> Vec<Stat> {
        let next = self.threshold(sheet, sheet.level.saturating_add(1));
        let mut stats = vec![
            Stat::level(sheet),
            Stat::xp(sheet, next),
            Stat::hit_points(creature),
            Stat::armour_class(self, creature),
            Stat::movement(self, creature, ruleset),
        ];
        stats.extend(Ability::BODY_FIRST.map(|ability| {
            Stat::score(sheet, ability)
                .remark(format!("defence {}", defence(sheet.scores[ability].into())))
        }));
        stats
    }

    fn conversion(&self, monster: &Creature) -> Option<String> {
        Some(format!(
            "Every bonus is +{}, unless one to attack is printed. In B/X:",
            bonus(monster, Ability::Str)
        ))
    }
}

impl Encumbrance for Knave {
    fn load(&self, creature: &Creature, _: &Ruleset) -> Load {
        let stacks = creature.sheet().into_iter().flat_map(|sheet| sheet.belongings());
        let carried = stacks
            .map(|item| character::bulk(&item) * u64::from(item.count))
            .fold(0, u64::saturating_add);
        Load {
            carried,
            most: creature.follower().and_then(Follower::easy_load).or(Some(
                u64::try_from(defence(bonus(creature, Ability::Con))).unwrap_or(0) * COINS_PER_SLOT,
            )),
        }
    }

    fn weight(&self, item: &Item) -> u64 {
        character::bulk(item)
    }

    fn load_stats(&self, creature: &Creature, _: &Sheet, ruleset: &Ruleset) -> Vec<Stat> {
        self.load(creature, ruleset).as_slots().into_iter().collect()
    }
}

impl Advancement for Knave {
    fn award(&self, sheet: &Sheet, share: u32) -> Award {
        Award::new(sheet, share, 0, None)
    }

    fn threshold(&self, _: &Sheet, level: u8) -> Option<u32> {
        Some(character::threshold(level))
    }

    fn next_level(
        &self,
        creature: &Creature,
        sheet: &Sheet,
        dice: &mut dyn Source,
    ) -> Rolled<(Throw, i32)> {
        let throw = Throw::roll(u32::from(sheet.level) + 1, 8, dice)?;
        let gain = throw.total().saturating_sub(creature.max_hp).max(1);
        Ok((throw, gain))
    }

    fn raises_per_level(&self) -> u8 {
        3
    }

    fn drain(
        &self,
        creature: &Creature,
        level: u8,
        to: DrainedTo,
        dice: &mut dyn Source,
    ) -> Rolled<(Throw, u32)> {
        Bx.drain(creature, level, to, dice)
    }
}
