//! Knave, first edition, by Ben Milton, with the brush with death of Evennia's EvAdventure.

mod character;
mod saves;

use std::ops::RangeInclusive;

pub(crate) use character::COINS_PER_SLOT;
pub use saves::{Save, USUAL_TARGET, defence, opposed_save, saving_throw};

use super::bx::encounter::{MoraleTrigger, Reaction};
use super::bx::figures;
use super::bx::trials::SaveRequest;
use super::check::{Cause, Check, Critical, Goal, Terms};
use super::creature::{Creature, Nature};
use super::initiative::Method;
use super::recipe::{NewCharacter, Recipe};
use super::sheet::Sheet;
use super::strike::{Damage, Manoeuvre, Means, Strike};
use super::system::{Fate, Healing, Load, Rest, Style};
use super::throw::{Rolled, Throw};
use super::{Flag, Game, Ruleset};
use crate::content::{Ability, Item, Listing, Modifier, Monster, SaveKind, Sort};
use crate::random::Source;

const UNARMOURED: i32 = 11;

pub(super) struct Knave;

/// A monster's every bonus is its Hit Dice, and one that lacks even those has +1.
pub(crate) fn bonus(creature: &Creature, ability: Ability) -> i32 {
    match &creature.nature {
        Nature::Character(sheet) => sheet.scores[ability].into(),
        Nature::Monster(monster) => i32::from(monster.hd.count).max(1),
    }
}

fn enchantment(strike: &Strike) -> i32 {
    strike.means.items().map(Item::bonus).sum()
}

impl Game for Knave {
    fn title(&self) -> &'static str {
        "Knave"
    }

    fn style(&self) -> Style {
        Style::Bonuses
    }

    fn flags(&self) -> &'static [Flag] {
        &[
            Flag::DeathTable,
            Flag::GearQuality,
            Flag::Hd5CountsAsMagical,
            Flag::AoeFriendlyFire,
            Flag::FormationWidthLimit,
        ]
    }

    fn listings(&self) -> &'static [Listing] {
        &character::LISTINGS
    }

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

    fn armour_class(&self, creature: &Creature) -> i32 {
        let own = match &creature.nature {
            Nature::Monster(monster) => monster.ac.map_or(0, |ac| figures::ascending(ac.into())),
            Nature::Character(sheet) => {
                let suit = sheet
                    .equipped(Sort::Armour)
                    .and_then(|suit| Some(figures::ascending(suit.ac?.into()) + suit.bonus()));
                let pieces = [sheet.equipped(Sort::Helmet), sheet.shield()];
                suit.unwrap_or(UNARMOURED)
                    + pieces.into_iter().flatten().map(|piece| 1 + piece.bonus()).sum::<i32>()
            }
        };
        let conjured = creature.modifiers().filter_map(|modifier| {
            if let Modifier::ArmourOf(melee, _) = modifier {
                Some(figures::ascending(melee.into()))
            } else {
                None
            }
        });
        conjured.fold(creature.overrides.ac.map_or(own, i32::from), i32::max)
            + creature.bonus(Modifier::Armour)
    }

    /// No defence is below 10, so a smaller number can only be a B/X armour class.
    fn descending(&self, armour_class: i8) -> i8 {
        if armour_class < 10 { armour_class } else { 19 - armour_class }
    }

    fn movement(&self, creature: &Creature, _: &Ruleset) -> u32 {
        creature
            .overrides
            .movement
            .or(creature.monster().and_then(|monster| Some(monster.moves.first()?.0)))
            .unwrap_or(120)
            .into()
    }

    fn load(&self, creature: &Creature, _: &Ruleset) -> Load {
        let stacks = creature.sheet().into_iter().flat_map(|sheet| sheet.belongings());
        let carried = stacks
            .map(|item| character::bulk(&item) * u64::from(item.count))
            .fold(0, u64::saturating_add);
        Load {
            carried,
            most: Some(
                u64::try_from(defence(bonus(creature, Ability::Con))).unwrap_or(0) * COINS_PER_SLOT,
            ),
        }
    }

    fn weight(&self, item: &Item) -> u64 {
        character::bulk(item)
    }

    fn monster_hit_points(&self, monster: &Monster, _: &mut dyn Source) -> Rolled<Throw> {
        Ok(Throw::fixed(4 * i32::from(monster.hd.count) + 2 * i32::from(monster.hd.half)))
    }

    fn reactions(&self) -> [Reaction; 5] {
        [
            Reaction::Hostile,
            Reaction::Unfriendly,
            Reaction::Unsure,
            Reaction::Talkative,
            Reaction::Helpful,
        ]
    }

    fn reaction_modifier(&self, _: &Creature) -> i32 {
        0
    }

    fn initiative(&self, _: &Ruleset) -> Method {
        Method::OneDie
    }

    fn counts_missiles(&self) -> bool {
        false
    }

    fn saving_throw(
        &self,
        creature: &Creature,
        request: &SaveRequest,
        dice: &mut dyn Source,
    ) -> Rolled<Check> {
        let ability = request.ability.unwrap_or(match request.kind {
            SaveKind::Death | SaveKind::Paralysis => Ability::Con,
            SaveKind::Breath | SaveKind::Wands => Ability::Dex,
            SaveKind::Spells => Ability::Int,
        });
        let effects = creature.bonus(Modifier::Saves);
        let terms = Terms::default()
            .with(Cause::Ability(ability), bonus(creature, ability))
            .with(Cause::Effect, effects)
            .with(Cause::Referee, request.modifier);
        saves::beat(terms, request.target.unwrap_or(USUAL_TARGET), request.edge, dice)
    }

    fn attack_roll(
        &self,
        strike: &Strike,
        _: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Option<Check>> {
        let Strike { attacker, target, .. } = *strike;
        if target.is_helpless() && strike.range_modifier.is_none() {
            return Ok(None);
        }
        let ability = if strike.range_modifier.is_some() { Ability::Wis } else { Ability::Str };
        let printed = attacker
            .monster()
            .and_then(|monster| monster.thac0)
            .map(|thac0| figures::ascending(thac0.into()));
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
    ) -> Rolled<Option<Damage>> {
        let mut throws = vec![match strike.means {
            Means::Weapon { item: Item { weapon: Some(weapon), .. }, .. } => {
                Throw::of_quantity(weapon.damage, dice)?
            }
            Means::Blow(blow) => match blow.damage {
                Some(damage) => Throw::of_quantity(damage, dice)?,
                None => return Ok(None),
            },
            _ => Throw::roll(1, 2, dice)?,
        }];
        if critical == Some(Critical::Success) && throws[0].sides > 0 {
            throws.push(Throw::roll(1, throws[0].sides, dice)?);
        }
        let effects = strike.attacker.bonus(Modifier::Damage);
        Ok(Some(Damage {
            throws,
            terms: Terms::default()
                .with(Cause::Magic, enchantment(strike))
                .with(Cause::Effect, effects),
            ..Damage::default()
        }))
    }

    fn morale_triggers(&self) -> &'static [MoraleTrigger] {
        &[MoraleTrigger::HalfDown, MoraleTrigger::HalfHitPoints]
    }

    fn fate(
        &self,
        creature: &Creature,
        hp: i32,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Fate> {
        match creature.sheet() {
            Some(sheet) if ruleset.is_on(Flag::DeathTable) => {
                character::brush_with_death(creature, sheet, dice)
            }
            Some(_) if hp == 0 => Ok(Fate::Unconscious),
            _ => Ok(Fate::Dead),
        }
    }

    fn healing(&self, creature: &Creature, rest: Rest) -> Healing {
        match rest {
            Rest::Turn => Healing::Nothing,
            Rest::Night | Rest::Day => Healing::Roll {
                sides: 8,
                modifier: bonus(creature, Ability::Con),
                needs_meal: true,
            },
            Rest::Haven => Healing::Whole,
        }
    }

    fn eats_daily(&self) -> bool {
        false
    }
}
