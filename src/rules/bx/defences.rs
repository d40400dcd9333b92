//! Immunities and resistances.

use super::figures;
use crate::content::{Boon, Condition, Defence, Harm, Kind};
use crate::rules::creature::Creature;

/// Damage on its way to a creature.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assault {
    pub harms: Vec<Harm>,
    pub is_breath: bool,
    pub is_missile: bool,
    /// How many dice it was, for defences that take something from each.
    pub dice: usize,
}

impl Assault {
    pub fn of(harms: Vec<Harm>) -> Self {
        Self { harms, ..Self::default() }
    }

    pub fn has(&self, harm: Harm) -> bool {
        self.harms.contains(&harm)
    }
}

pub(crate) fn is_immune(target: &Creature, assault: &Assault) -> bool {
    let mundane = !assault.has(Harm::Magic);
    let by_nature = target.defences().iter().any(|defence| match defence {
        // Holy water burns even those undead that shrug off weapons.
        Defence::OnlyHarmedBy(harms) => {
            !harms.iter().any(|&harm| assault.has(harm)) && !assault.has(Harm::Holy)
        }
        Defence::Immune(harm) => assault.has(*harm),
        Defence::Inured(harm) => assault.has(*harm) && mundane,
        _ => false,
    });
    let by_magic = target.boons().any(|boon| match boon {
        Boon::Resists(harm) => assault.has(harm) && mundane && !assault.is_breath,
        Boon::ProofAgainstNormalMissiles => assault.is_missile && mundane,
        _ => false,
    });
    by_nature || by_magic || (assault.has(Harm::Holy) && !target.is_kind(Kind::Undead))
}

fn needs_silver_or_magic(creature: &Creature) -> bool {
    let only_those =
        |harms: &[Harm]| harms.iter().all(|harm| matches!(harm, Harm::Silver | Harm::Magic));
    creature
        .defences()
        .iter()
        .any(|defence| matches!(defence, Defence::OnlyHarmedBy(harms) if only_those(harms)))
}

/// Whether the rule that great monsters count as magical would let this one hurt that one.
pub(crate) fn counts_as_magical(attacker: &Creature, target: &Creature) -> bool {
    let is_great = figures::hit_dice(attacker).count >= 5 || needs_silver_or_magic(attacker);
    attacker.monster().is_some() && is_great && needs_silver_or_magic(target)
}

pub(crate) fn saves_without_rolling(target: &Creature, assault: &Assault) -> bool {
    target
        .defences()
        .iter()
        .any(|defence| matches!(defence, Defence::Inured(harm) if assault.has(*harm)))
}

/// What gets through. A resistance never takes the last point.
pub(crate) fn resisted(target: &Creature, assault: &Assault, mut amount: i32) -> i32 {
    let least = amount.min(1);
    if target.boons().any(|boon| matches!(boon, Boon::Resists(harm) if assault.has(harm))) {
        let dice = i32::try_from(assault.dice).unwrap_or(i32::MAX);
        amount = amount.saturating_sub(dice).max(dice.min(amount));
    }
    let halves = |harms: &[Harm]| {
        harms.is_empty()
            || (!assault.has(Harm::Magic) && harms.iter().any(|&harm| assault.has(harm)))
    };
    if target
        .defences()
        .iter()
        .any(|defence| matches!(defence, Defence::Halves(harms) if halves(harms)))
    {
        amount /= 2;
    }
    amount.max(least)
}

pub(crate) fn is_unaffected(target: &Creature, condition: Condition) -> bool {
    target.defences().iter().any(|defence| matches!(defence, Defence::Unaffected(conditions) if conditions.contains(&condition)))
}
