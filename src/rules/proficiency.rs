//! The figures of a game with a proficiency bonus, worked out from a sheet or read from a stat block.

use crate::content::training::{Block, Proficiency, Training};
use crate::content::{Ability, Feature, Modifier, Outcome, Sort};
use crate::names::{Keyword, Name};
use crate::rules::creature::Creature;
use crate::rules::track::{Refill, Track, Tracks};

/// With no class to say otherwise, everyone has the middling hit die.
pub(super) const HIT_DIE: u8 = 8;
/// The names of the tracks that the rules keep.
pub(crate) const LEGENDARY_ACTIONS: &str = "legendary";
pub(crate) const LEGENDARY_RESISTANCE: &str = "resistance";
pub(crate) const HIT_DICE: &str = "hit dice";
/// Kept only while someone is dying.
pub(crate) const DEATH_SAVES: [&str; 2] = ["passes", "failures"];
pub(crate) const SLOT: &str = "slot ";

pub(crate) fn slot_name(level: u8) -> Name {
    format!("{SLOT}{level}").into()
}

/// For each spell level that has any.
pub(crate) fn slot_tracks(slots: &[u8]) -> impl Iterator<Item = (Name, Track)> {
    let held = slots.iter().zip(1..=9).filter(|&(&count, _)| count > 0);
    held.map(|(&count, level)| {
        (slot_name(level), Track { refill: Some(Refill::Rest), ..Track::full(count.into()) })
    })
}

pub(crate) fn tracks_of(block: &Block) -> Tracks {
    let legendary = [
        (LEGENDARY_ACTIONS, block.legendary_actions),
        (LEGENDARY_RESISTANCE, block.legendary_resistance),
    ];
    let legendary = legendary
        .into_iter()
        .filter(|&(_, count)| count > 0)
        .map(|(name, count)| (name.into(), Track::full(count.into())));
    slot_tracks(&block.slots).chain(legendary).collect()
}

pub(crate) fn modifier(score: i8) -> i32 {
    (i32::from(score) - 10).div_euclid(2)
}

impl Creature {
    pub fn block(&self) -> Option<&Block> {
        self.monster()?.block.as_deref()
    }

    pub fn training(&self) -> Option<&Training> {
        Some(&self.sheet()?.training)
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        modifier(self.score(ability))
    }

    pub fn proficiency(&self) -> i32 {
        let level = self.block().map_or(self.hit_dice().count, |block| block.cr.level());
        2 + (i32::from(level.max(1)) - 1) / 4
    }

    /// What training adds to the modifier.
    pub fn save_training(&self, ability: Ability) -> i32 {
        let printed = self.block().and_then(|block| block.saves.get(&ability));
        let is_trained = self.training().is_some_and(|it| it.saves.contains(&ability));
        printed.map_or(self.proficiency() * i32::from(is_trained), |&whole| {
            i32::from(whole) - self.modifier(ability)
        })
    }

    pub fn skill_training(&self, skill: Proficiency) -> i32 {
        let mut printed = self.block().into_iter().flat_map(|block| &block.skills);
        let printed = printed
            .find(|(name, _)| name.replace([' ', '-'], "_").eq_ignore_ascii_case(skill.word()));
        let times = self.training().map_or(0, |it| {
            if it.expertise.contains(&skill) { 2 } else { it.skills.contains(&skill).into() }
        });
        printed.map_or(self.proficiency() * times, |(_, &whole)| {
            i32::from(whole) - self.modifier(skill.ability())
        })
    }

    pub fn passive_perception(&self) -> i32 {
        10 + self.modifier(Ability::Wis) + self.skill_training(Proficiency::Perception)
    }

    pub fn spell_modifier(&self) -> i32 {
        let named = self.block().and_then(|it| it.casts).or_else(|| self.training()?.casts);
        let best = || {
            [Ability::Int, Ability::Wis, Ability::Cha]
                .map(|it| self.modifier(it))
                .into_iter()
                .max()
                .unwrap_or(0)
        };
        named.map_or_else(best, |ability| self.modifier(ability))
    }

    pub fn spell_dc(&self) -> i32 {
        let given = self.block().and_then(|it| it.dc).or_else(|| self.training()?.dc);
        given.map_or_else(|| 8 + self.proficiency() + self.spell_modifier(), i32::from)
    }

    pub fn spell_attack(&self) -> i32 {
        self.block().and_then(|it| it.spell_attack).map_or_else(|| self.spell_dc() - 8, i32::from)
    }

    pub fn hit_die(&self) -> u8 {
        self.training().and_then(|it| it.hit_die).unwrap_or(HIT_DIE)
    }

    /// Those that are left of one for each level.
    pub fn hit_dice_left(&self) -> Track {
        let level = i32::from(self.hit_dice().count);
        let spent = self
            .tracks
            .get(&Name::from(HIT_DICE))
            .map_or(0, |track| track.max.unwrap_or(track.value) - track.value);
        Track::full(level).changed(-spent)
    }

    /// The first of its legendary actions that is a blow.
    pub fn legendary_attack(&self) -> Option<&Feature> {
        let strikes = |it: &&Feature| {
            it.cost > 0 && it.does.iter().any(|it| matches!(it, Outcome::Strike(_)))
        };
        self.features().map(|(_, feature)| feature).find(strikes)
    }

    pub fn has_slots(&self) -> bool {
        self.tracks.keys().any(|name| name.starts_with(SLOT))
    }

    /// The lowest that is left, of this level or higher.
    pub fn free_slot(&self, least: u8) -> Option<u8> {
        (least..=9)
            .find(|&level| self.tracks.get(&slot_name(level)).is_some_and(|track| track.value > 0))
    }

    /// How many it bears of a condition that stacks.
    pub fn count_of(&self, name: &str) -> usize {
        self.effects.iter().filter(|effect| effect.is_called(name)).count()
    }
}

pub(super) fn armour_class(creature: &Creature) -> i32 {
    let dex = creature.modifier(Ability::Dex);
    let worn = |sort| creature.sheet().and_then(|sheet| sheet.equipped(sort));
    let suit = worn(Sort::Armour).and_then(|suit| {
        let dex =
            suit.most_dex.map_or(dex, |most| if most == 0 { 0 } else { dex.min(most.into()) });
        Some(i32::from(suit.ac?) + suit.bonus() + dex)
    });
    let shield = creature
        .sheet()
        .and_then(|sheet| sheet.shield())
        .map_or(0, |it| it.ac.map_or(2, i32::from) + it.bonus());
    let printed = creature.overrides.ac.or(creature.monster().and_then(|monster| monster.ac));
    let own = printed.map_or(suit.unwrap_or(10 + dex) + shield, i32::from);
    let floor = |modifier| match modifier {
        Modifier::BaseArmour(base) if suit.is_none() => i32::from(base) + dex + shield,
        _ => own,
    };
    let least = |modifier| {
        if let Modifier::ArmourAtLeast(least) = modifier { i32::from(least) } else { i32::MIN }
    };
    let whole = creature.modifiers().map(floor).fold(own, i32::max)
        + creature.bonus_in_sum(Modifier::Armour);
    creature.modifiers().map(least).fold(whole, i32::max)
}
