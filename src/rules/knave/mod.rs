//! Knave, first edition, by Ben Milton, with the brush with death of Evennia's EvAdventure.

mod character;
mod combat;
mod saves;
mod sheet;

use super::check::{Cause, Check, Terms};
use super::creature::{Creature, Nature};
use super::throw::Rolled;
use super::{Flag, Game, Ruleset};
use crate::content::{Ability, Listing, Modifier, SaveKind};
use crate::random::Source;
use crate::rules::advancement::Advancement;
use crate::rules::bx::Bx;
use crate::rules::check::{AbilityChecks, Checks, Opposition, SaveRequest, SavesBy};
use crate::rules::combat::Combat;
use crate::rules::exploration::Exploration;
use crate::rules::health::{Fate, Healing, Health, Rest};
use crate::rules::load::Encumbrance;
use crate::rules::morale::{Following, Morale, MoraleTrigger, Reaction};
use crate::rules::stats::Sheets;
use crate::rules::treasure::Treasure;
use crate::rules::{Spellcasting, System};

pub use saves::{Save, USUAL_TARGET, defence, opposed_save, saving_throw};

pub(super) struct Knave;

/// A monster's every bonus is its Hit Dice, and one that lacks even those has +1.
fn bonus(creature: &Creature, ability: Ability) -> i32 {
    match &creature.nature {
        Nature::Character(sheet) => sheet.scores[ability].into(),
        Nature::Monster(monster) => i32::from(monster.hd.count).max(1),
    }
}

impl Game for Knave {
    fn system(&self) -> System {
        System::Knave
    }

    fn title(&self) -> &str {
        "Knave"
    }

    fn flags(&self) -> &[Flag] {
        &[
            Flag::DeathTable,
            Flag::GearQuality,
            Flag::Hd5CountsAsMagical,
            Flag::AoeFriendlyFire,
            Flag::FormationWidthLimit,
            Flag::ScaleEncounters,
            Flag::KeepDousedLights,
            Flag::ShieldsSplinter,
        ]
    }

    fn library(&self) -> Option<&[Listing]> {
        Some(&character::LISTINGS)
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
        Some(&Bx)
    }

    fn treasure(&self) -> Option<&dyn Treasure> {
        Some(&Bx)
    }

    fn morale(&self) -> Option<&dyn Morale> {
        Some(self)
    }

    fn spellcasting(&self) -> Option<Spellcasting> {
        Some(Spellcasting::Books)
    }
}

impl Checks for Knave {
    fn saves_by(&self) -> SavesBy {
        SavesBy::AbilityOrDanger
    }

    fn ability_checks(&self) -> AbilityChecks {
        AbilityChecks::AsSave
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

    fn opposition(&self) -> Option<Opposition> {
        Some(|opponent, ability| {
            ability
                .map_or(Knave.armour_class(opponent), |ability| defence(bonus(opponent, ability)))
        })
    }
}

impl Health for Knave {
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
}

impl Morale for Knave {
    fn triggers(&self) -> &[MoraleTrigger] {
        &[MoraleTrigger::HalfDown, MoraleTrigger::HalfHitPoints]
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

    fn following(&self, employer: &Creature) -> Following {
        Bx.following(employer)
    }
}
