//! Initiative, attacks and damage.

use super::check::{Check, Critical};
use super::initiative::Method;
use super::strike::{Damage, Manoeuvre, Strike};
use crate::content::{Monster, Outcome, Quantity};
use crate::dice::{Expression, Kind};
use crate::random::Source;
use crate::rules::creature::Creature;
use crate::rules::exploration::Environment;
use crate::rules::throw::{Rolled, Throw};
use crate::rules::{Flag, Ruleset};

pub(crate) struct CombatOptions {
    pub manoeuvres: &'static [Manoeuvre],
    /// Whether an attack's bonus and damage are typed with it, and not worked out from a weapon.
    pub states_attacks: bool,
    /// Whether missiles need ammunition and room.
    pub counts_missiles: bool,
    /// Whether spells and retreats are declared before initiative.
    pub has_declarations: bool,
    /// Whether a fight, with the rest after it, uses up the turn of ten minutes.
    pub takes_a_turn: bool,
    /// Whether all stand in one list of initiative, with no ranks, and move at rates for a round.
    pub has_one_list: bool,
    /// Whether defences apply to each type of a blow's damage apart, and to a type that the referee gives.
    pub types_damage: bool,
    /// Whether long range gives disadvantage, and no penalty.
    pub long_range_hinders: bool,
}

/// What a hit deals.
pub(crate) enum Hit {
    /// It only carries an effect.
    NoDamage,
    Damage(Damage),
    /// Any expression of the dice language, and how to roll it. It may come to 0.
    Roll(Expression, Kind),
}

pub(crate) trait Combat {
    fn options(&self) -> &CombatOptions;
    fn initiative(&self, ruleset: &Ruleset) -> Method;

    fn initiative_modifier(&self, creature: &Creature) -> i32 {
        creature.overrides.initiative.map_or(0, i32::from)
    }

    /// To be raised to 1.
    fn monster_hit_points(&self, monster: &Monster, dice: &mut dyn Source) -> Rolled<Throw>;

    /// What the range adds to an attack, given the ends of the weapon's bands. `None` beyond the last.
    fn range_modifier(&self, bands: [u16; 3], feet: u32, environment: Environment) -> Option<i32>;

    /// `None` where it cannot miss.
    fn attack_roll(
        &self,
        strike: &Strike,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Option<Check>>;

    /// What the roll's grade brings on the attacker.
    fn follows_attack(&self, _check: &Check) -> &[Outcome] {
        &[]
    }

    /// Of the blows on one target in a round.
    fn counts_only_the_worst(&self) -> bool {
        false
    }

    /// A flag without which that roll would have come out the other way.
    fn deciding_flag(&self, _strike: &Strike, _check: &Check, _ruleset: &Ruleset) -> Option<Flag> {
        None
    }

    fn damage(
        &self,
        strike: &Strike,
        critical: Option<Critical>,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<Hit>;

    /// The dice of a weapon that lists these, with the flag that changes them if one does.
    fn weapon_dice(&self, listed: Quantity, _ruleset: &Ruleset) -> (Quantity, Option<Flag>) {
        (listed, None)
    }
}

/// Takes the weakest first, while their Hit Dice fit. Less than one counts as one.
pub(crate) fn within_hit_dice<T>(mut candidates: Vec<(T, u8)>, mut budget: i32) -> Vec<T> {
    candidates.sort_by_key(|&(_, dice)| dice);
    let fits = |(_, dice): &(T, u8)| {
        budget -= i32::from(*dice).max(1);
        budget >= 0
    };
    candidates.into_iter().take_while(fits).map(|(candidate, _)| candidate).collect()
}
