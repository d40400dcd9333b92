//! 5e with the library and the rules of the SRD: the game, its sheet and its levels.

use std::ops::RangeInclusive;

use super::Fifth;
use crate::content::training::Proficiency;
use crate::content::{Ability, FIFTH, Item, Listing, Monster};
use crate::names::Keyword;
use crate::random::Source;
use crate::rules::advancement::{Advancement, Award, DrainedTo};
use crate::rules::check::Checks;
use crate::rules::combat::Combat;
use crate::rules::creature::Creature;
use crate::rules::exploration::Exploration;
use crate::rules::health::Health;
use crate::rules::load::{Encumbrance, Load};
use crate::rules::recipe::{NewCharacter, Recipe};
use crate::rules::sheet::Sheet;
use crate::rules::stats::{Sheets, Stat};
use crate::rules::throw::{Rolled, Throw};
use crate::rules::{Flag, Game, Ruleset, Spellcasting, System, proficiency, stats};

/// The experience at which each level begins.
const LEVELS: [u32; 20] = [
    0, 300, 900, 2700, 6500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000,
    140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000,
];
/// Weights are in tenths of a pound.
const CARRIED_PER_STR: u64 = 150;
const COINS_PER_TENTH: u64 = 5;
const USUAL_SPEED: u16 = 30;

pub(in crate::rules) struct Srd;

impl Game for Srd {
    fn system(&self) -> System {
        System::Fifth
    }

    fn title(&self) -> &str {
        Fifth.title()
    }

    fn flags(&self) -> &[Flag] {
        Fifth.flags()
    }

    fn library(&self) -> Option<&[Listing]> {
        Some(&FIFTH)
    }

    fn uses_built_in_library(&self) -> bool {
        false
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

    fn encumbrance(&self) -> Option<&dyn Encumbrance> {
        Some(self)
    }

    fn advancement(&self) -> Option<&dyn Advancement> {
        Some(self)
    }

    fn exploration(&self) -> Option<&dyn Exploration> {
        Some(self)
    }

    fn spellcasting(&self) -> Option<Spellcasting> {
        Some(Spellcasting::Known)
    }
}

fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl Sheets for Srd {
    fn score_range(&self) -> RangeInclusive<i8> {
        Fifth.score_range()
    }

    fn has_training(&self) -> bool {
        true
    }

    fn own_keys(&self) -> &[&str] {
        &["temp", "bonus", "languages"]
    }

    fn roll_character(
        &self,
        recipe: &Recipe,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<NewCharacter> {
        let mut new = Fifth.roll_character(recipe, ruleset, dice)?;
        new.sheet.xp = self.threshold(&new.sheet, new.sheet.level).unwrap_or(0);
        Ok(new)
    }

    fn roll_item(&self, item: Item, _: u8, dice: &mut dyn Source) -> Rolled<Item> {
        stats::charged(item, dice)
    }

    fn armour_class(&self, creature: &Creature) -> i32 {
        proficiency::armour_class(creature)
    }

    fn movement(&self, creature: &Creature, _: &Ruleset) -> u32 {
        let printed =
            creature.monster().filter(|it| it.block.is_some()).and_then(|it| it.moves.first());
        let speed = creature.pace_from(
            creature
                .overrides
                .movement
                .or(printed.map(|&(feet, _)| feet))
                .unwrap_or(USUAL_SPEED)
                .into(),
        );
        match creature.count_of("exhaustion") {
            ..2 => speed,
            2..5 => speed / 2,
            _ => 0,
        }
    }

    fn stats(&self, creature: &Creature, sheet: &Sheet, ruleset: &Ruleset) -> Vec<Stat> {
        let training = &sheet.training;
        let mut stats = vec![
            Stat::level(sheet).remark(format!("proficiency {:+}", creature.proficiency())),
            Stat::xp(sheet, self.threshold(sheet, sheet.level.saturating_add(1))),
            Stat::hit_points(creature),
            Stat::new("Temp hp", "temp", creature.temp_hp),
            Stat::new("Hit dice", "hd", format!("d{}", creature.hit_die()))
                .remark(creature.hit_dice_left()),
            Stat::armour_class(self, creature),
            Stat::movement(self, creature, ruleset),
            Stat::new("Init", "init", self.initiative_modifier(creature)),
        ];
        stats.extend(Ability::BODY_FIRST.map(|ability| {
            let modifier = creature.modifier(ability);
            Stat::score(sheet, ability).remark(format!(
                "{modifier:+}, save {:+}",
                modifier + creature.save_training(ability)
            ))
        }));
        let trained = Proficiency::ALL.iter().filter(|&&skill| creature.skill_training(skill) != 0);
        let bonuses = trained.map(|&it| {
            format!("{it} {:+}", creature.modifier(it.ability()) + creature.skill_training(it))
        });
        stats.extend([
            Stat::new("Saves", "saves", listed(&training.saves)),
            Stat::new("Skills", "skills", listed(&training.skills)).shown_as(listed(bonuses)),
            Stat::fact("Passive", creature.passive_perception()).remark("Perception"),
            Stat::new(
                "Attacks",
                "attacks",
                listed(training.attacks.iter().map(|blow| blow.as_typed())),
            ),
        ]);
        if creature.has_slots() || !sheet.spells.memorised.is_empty() {
            stats.push(
                Stat::new("Spell DC", "dc", creature.spell_dc())
                    .remark(format!("{:+} to hit", creature.spell_attack())),
            );
            stats.push(Stat::fact(
                "Spells",
                listed(sheet.spells.memorised.iter().map(|copy| copy.name())),
            ));
        }
        stats
    }
}

impl Encumbrance for Srd {
    fn load(&self, creature: &Creature, _: &Ruleset) -> Load {
        let carried = creature.sheet().map_or(0, |sheet| {
            let items = sheet.items.iter().map(|item| self.weight(item) * u64::from(item.count));
            items.fold(sheet.coins.count() / COINS_PER_TENTH, u64::saturating_add)
        });
        Load {
            carried,
            most: Some(u64::from(creature.score(Ability::Str).unsigned_abs()) * CARRIED_PER_STR),
        }
    }

    fn weight(&self, item: &Item) -> u64 {
        item.weight.into()
    }

    fn load_stats(&self, creature: &Creature, _: &Sheet, ruleset: &Ruleset) -> Vec<Stat> {
        let load = self.load(creature, ruleset);
        vec![
            Stat::fact("Load", load.carried.div_ceil(10))
                .remark(format!("of {} lb", load.most.unwrap_or(0) / 10)),
        ]
    }
}

impl Advancement for Srd {
    fn award(&self, sheet: &Sheet, share: u32) -> Award {
        Award::new(sheet, share, 0, None)
    }

    fn monster_xp(&self, monster: &Monster) -> u32 {
        monster.xp.or(monster.block.as_ref().map(|block| block.cr.xp())).unwrap_or(0)
    }

    fn threshold(&self, _: &Sheet, level: u8) -> Option<u32> {
        LEVELS.get(usize::from(level).checked_sub(1)?).copied()
    }

    /// The fixed gain, which `set` can correct for a player who rolls.
    fn next_level(
        &self,
        creature: &Creature,
        _: &Sheet,
        _: &mut dyn Source,
    ) -> Rolled<(Throw, i32)> {
        let gain = (i32::from(creature.hit_die() / 2) + 1 + creature.modifier(Ability::Con)).max(1);
        Ok((Throw::fixed(gain), gain))
    }

    fn drain(
        &self,
        creature: &Creature,
        level: u8,
        _: DrainedTo,
        _: &mut dyn Source,
    ) -> Rolled<(Throw, u32)> {
        let xp = LEVELS.get(usize::from(level.max(1)) - 1).copied().unwrap_or(0);
        Ok((Throw::fixed(i32::from(creature.hit_die() / 2) + 1), xp))
    }
}
