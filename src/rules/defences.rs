//! Immunities and resistances.

use crate::content::{Condition, DamageType, Defence, Kind, Modifier, Share};
use crate::rules::creature::Creature;

/// Damage on its way to a creature.
#[derive(Clone, Debug, Default)]
pub(crate) struct IncomingDamage {
    pub damage_types: Vec<DamageType>,
    pub is_breath: bool,
    pub is_missile: bool,
    /// It comes from a weapon, a claw or the like.
    pub is_blow: bool,
    /// How many dice it was, for defences that take something from each.
    pub dice: usize,
}

impl IncomingDamage {
    pub fn of(damage_types: Vec<DamageType>) -> Self {
        Self { damage_types, ..Self::default() }
    }

    pub fn has(&self, damage_type: DamageType) -> bool {
        self.damage_types.contains(&damage_type)
    }
}

pub(crate) fn is_immune(target: &Creature, incoming: &IncomingDamage) -> bool {
    let mundane = !incoming.has(DamageType::Magic);
    let by_nature = target.defences().iter().any(|defence| match defence {
        // Holy water burns even those undead that shrug off weapons.
        Defence::OnlyHarmedBy(_) if target.has(Modifier::Mortal) => false,
        Defence::OnlyHarmedBy(damage_types) => {
            !damage_types.iter().any(|&damage_type| incoming.has(damage_type))
                && !incoming.has(DamageType::Holy)
        }
        Defence::Immune(damage_type) => incoming.has(*damage_type),
        Defence::Takes(..) => takes(defence, Share::None, incoming),
        Defence::Inured(damage_type) => incoming.has(*damage_type) && mundane,
        _ => false,
    });
    let by_magic = target.modifiers().any(|modifier| match modifier {
        Modifier::Resists(damage_type) => {
            incoming.has(damage_type) && mundane && !incoming.is_breath
        }
        Modifier::ProofAgainstNormalMissiles => {
            incoming.is_missile && mundane && !incoming.has(DamageType::Boulder)
        }
        Modifier::ProofAgainstNormalWeapons => incoming.is_blow && mundane,
        _ => false,
    });
    by_nature || by_magic || (incoming.has(DamageType::Holy) && !target.is_kind(Kind::Undead))
}

fn needs_silver_or_magic(creature: &Creature) -> bool {
    let only_those = |damage_types: &[DamageType]| {
        damage_types
            .iter()
            .all(|damage_type| matches!(damage_type, DamageType::Silver | DamageType::Magic))
    };
    creature
        .defences()
        .iter()
        .any(|defence| matches!(defence, Defence::OnlyHarmedBy(damage_types) if only_those(damage_types)))
}

/// Whether the rule that great monsters count as magical would let this one hurt that one.
pub(crate) fn counts_as_magical(attacker: &Creature, target: &Creature) -> bool {
    let is_great = attacker.hit_dice().count >= 5 || needs_silver_or_magic(attacker);
    attacker.monster().is_some() && is_great && needs_silver_or_magic(target)
}

pub(crate) fn saves_without_rolling(target: &Creature, incoming: &IncomingDamage) -> bool {
    target.defences().iter().any(
        |defence| matches!(defence, Defence::Inured(damage_type) if incoming.has(*damage_type)),
    )
}

/// What gets through. An old-school resistance never takes the last point.
pub(crate) fn resisted(target: &Creature, incoming: &IncomingDamage, mut amount: i32) -> i32 {
    let least = amount.min(1);
    let dice = i32::try_from(incoming.dice).unwrap_or(i32::MAX);
    for modifier in target.modifiers() {
        if let Modifier::Frail(more) = modifier {
            amount = amount.saturating_add(dice.saturating_mul(more.into()));
        }
    }
    if target.modifiers().any(
        |modifier| matches!(modifier, Modifier::Resists(damage_type) if incoming.has(damage_type)),
    ) {
        amount = amount.saturating_sub(dice).max(dice.min(amount));
    }
    let halves = |damage_types: &[DamageType]| {
        damage_types.is_empty()
            || (!incoming.has(DamageType::Magic)
                && damage_types.iter().any(|&damage_type| incoming.has(damage_type)))
    };
    if target
        .defences()
        .iter()
        .any(|defence| matches!(defence, Defence::Halves(damage_types) if halves(damage_types)))
    {
        amount /= 2;
    }
    let has = |share| target.defences().iter().any(|defence| takes(defence, share, incoming));
    let is_halved = has(Share::Half)
        || incoming.damage_types.iter().any(|&it| target.has(Modifier::Halves(it)));
    (amount.max(least) / (1 + i32::from(is_halved)))
        .saturating_mul(1 + i32::from(has(Share::Double)))
}

fn takes(defence: &Defence, wanted: Share, incoming: &IncomingDamage) -> bool {
    let has_any = |types: &[DamageType]| types.iter().any(|&it| incoming.has(it));
    matches!(defence, Defence::Takes(share, types, unless) if *share == wanted && has_any(types) && !has_any(unless))
}

pub(crate) fn is_proof_against(target: &Creature, condition: &str) -> bool {
    target.defences().iter().any(|it| matches!(it, Defence::ProofAgainst(names) if names.iter().any(|name| name.is(condition))))
}

pub(crate) fn is_unaffected(target: &Creature, condition: Condition) -> bool {
    target.defences().iter().any(|defence| matches!(defence, Defence::Unaffected(conditions) if conditions.contains(&condition)))
}

/// What gets through every defence.
pub(crate) fn after_all(target: &Creature, incoming: &IncomingDamage, amount: i32) -> i32 {
    if is_immune(target, incoming) { 0 } else { resisted(target, incoming, amount) }
}
