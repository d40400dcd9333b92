//! The Basic and Expert rules.

mod abilities;
mod adventurers;
mod attack;
mod character;
mod classes;
mod experience;
mod exploration;
mod figures;
mod hoard;
mod load;
mod saves;
mod sheet;
mod valuables;
mod works;

use crate::content::{Ability, Listing};
use crate::rules::advancement::Advancement;
use crate::rules::check::Checks;
use crate::rules::classes::Classes;
use crate::rules::combat::Combat;
use crate::rules::creature::Creature;
use crate::rules::exploration::Exploration;
use crate::rules::health::Health;
use crate::rules::load::Encumbrance;
use crate::rules::morale::{Following, Morale, MoraleTrigger, Reaction};
use crate::rules::stats::Sheets;
use crate::rules::treasure::Treasure;
use crate::rules::{Flag, Game, Spellcasting, System};

pub(super) struct Bx;

impl Game for Bx {
    fn system(&self) -> System {
        System::Bx
    }

    fn title(&self) -> &str {
        "B/X"
    }

    fn flags(&self) -> &[Flag] {
        &[
            Flag::HpRerollAtFirstLevel,
            Flag::Encumbrance,
            Flag::VariableWeaponDamage,
            Flag::IndividualInitiative,
            Flag::Thac0Arithmetic,
            Flag::WeaponReload,
            Flag::Hd5CountsAsMagical,
            Flag::MagicItemDeathSave,
            Flag::XpAwardTiming,
            Flag::DeprivationPenalties,
            Flag::AoeFriendlyFire,
            Flag::FormationWidthLimit,
            Flag::ScaleEncounters,
            Flag::KeepDousedLights,
            Flag::MaxHpAtFirstLevel,
            Flag::AbilityScores,
            Flag::CriticalHits,
            Flag::Dying,
            Flag::ShieldsSplinter,
            Flag::Carousing,
        ]
    }

    fn library(&self) -> Option<&[Listing]> {
        Some(&[])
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

    fn treasure(&self) -> Option<&dyn Treasure> {
        Some(self)
    }

    fn morale(&self) -> Option<&dyn Morale> {
        Some(self)
    }

    fn classes(&self) -> Option<&dyn Classes> {
        Some(self)
    }

    fn works(&self) -> Option<&dyn super::work::Works> {
        Some(self)
    }

    fn spellcasting(&self) -> Option<Spellcasting> {
        Some(Spellcasting::Slots)
    }
}

impl Morale for Bx {
    fn triggers(&self) -> &[MoraleTrigger] {
        &[MoraleTrigger::FirstDeath, MoraleTrigger::HalfDown]
    }

    fn reactions(&self) -> [Reaction; 5] {
        [
            Reaction::Attacks,
            Reaction::Hostile,
            Reaction::Uncertain,
            Reaction::Indifferent,
            Reaction::Friendly,
        ]
    }

    fn reaction_modifier(&self, speaker: &Creature) -> i32 {
        abilities::of(speaker, Ability::Cha).lesser
    }

    fn following(&self, employer: &Creature) -> Following {
        let band = abilities::of(employer, Ability::Cha);
        Following { most_retainers: band.retainers, loyalty: band.loyalty }
    }
}
