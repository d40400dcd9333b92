//! One attack, described for whichever game is to resolve it.

use serde::{Deserialize, Serialize};

use super::check::{Edge, Terms};
use super::creature::Creature;
use super::throw::Throw;
use crate::content::{Blow, DamageType, Item, Modifier, Quantity, is_default};
use crate::dice::Expression;
use crate::names::{Name, keywords};

/// Up to this many feet is melee.
pub(crate) const MELEE_FEET: u32 = 5;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "the large one is the usual one, and none is stored")]
pub(crate) enum Means {
    Unarmed,
    Weapon {
        item: Item,
        ammunition: Option<Item>,
    },
    Blow(Blow),
    /// Figures given with the command, in a game that has no weapons of its own.
    Stated {
        bonus: Option<i32>,
        damage: Option<Expression>,
    },
}

keywords! {
    /// A circumstance that the referee names.
    pub(crate) enum Manoeuvre {
        Backstab = "backstab" | "back-stab",
        Behind = "behind" | "rear",
        Brace = "brace",
        Charge = "charge",
        /// In Knave, the defender rolls instead.
        Defended = "defend",
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Strike<'a> {
    pub attacker: &'a Creature,
    pub target: &'a Creature,
    pub means: &'a Means,
    /// For a missile, what its range adds to the attack.
    pub range_modifier: Option<i32>,
    pub manoeuvres: &'a [Manoeuvre],
    pub tired: bool,
    pub modifier: i32,
    pub edge: Edge,
}

impl Means {
    pub fn name(&self) -> Name {
        match self {
            Self::Unarmed => "bare hands".into(),
            Self::Weapon { item, .. } => item.name.clone(),
            Self::Blow(blow) => blow.name.clone(),
            Self::Stated { .. } => Name::default(),
        }
    }

    pub fn blow(&self) -> Option<&Blow> {
        if let Self::Blow(blow) = self { Some(blow) } else { None }
    }

    /// The weapon and its ammunition.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let (item, ammunition) = if let Self::Weapon { item, ammunition } = self {
            (Some(item), ammunition.as_ref())
        } else {
            (None, None)
        };
        item.into_iter().chain(ammunition)
    }
}

impl Strike<'_> {
    pub fn is(&self, manoeuvre: Manoeuvre) -> bool {
        self.manoeuvres.contains(&manoeuvre)
    }

    pub fn damage_types(&self) -> Vec<DamageType> {
        let mut damage_types: Vec<_> =
            self.means.items().flat_map(|item| item.damage_types.clone()).collect();
        if let Means::Blow(blow) = self.means {
            damage_types.extend(&blow.damage_types);
        }
        damage_types.extend(self.striking().map(|_| DamageType::Magic));
        damage_types
    }

    /// Striking is laid on a weapon, so bare hands do not have it.
    fn striking(&self) -> Option<Quantity> {
        self.attacker
            .find_modifier(
                |modifier| if let Modifier::Striking(dice) = modifier { Some(dice) } else { None },
            )
            .filter(|_| !matches!(self.means, Means::Unarmed))
    }

    pub fn weapon_dice(&self) -> Option<Quantity> {
        let weapon = self.means.items().next()?.weapon.as_ref()?;
        let has_a_free_hand =
            || self.attacker.sheet().is_some_and(|sheet| sheet.shield().is_none());
        Some(
            weapon
                .in_two_hands
                .filter(|_| self.range_modifier.is_none() && has_a_free_hand())
                .unwrap_or(weapon.damage),
        )
    }

    /// The dice that a hit rolls besides those of its weapon or blow.
    pub fn extra_dice(&self) -> impl Iterator<Item = Quantity> {
        let own = self.means.blow().and_then(|blow| blow.extra_damage);
        let lent = self.attacker.modifiers().filter_map(|modifier| {
            if let Modifier::ExtraDamage(dice) = modifier { Some(dice) } else { None }
        });
        own.into_iter().chain(self.striking()).chain(lent)
    }

    pub fn cannot_miss(&self) -> bool {
        self.target.is_helpless() && self.range_modifier.is_none()
            || self.attacker.has(Modifier::AlwaysHits)
    }
}

/// How an amount of damage came about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Damage {
    #[serde(skip_serializing_if = "is_default")]
    pub throws: Vec<Throw>,
    #[serde(skip_serializing_if = "is_default")]
    pub terms: Terms,
    #[serde(skip_serializing_if = "is_default")]
    pub doubled: bool,
    /// By a saving throw.
    #[serde(skip_serializing_if = "is_default")]
    pub halved: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub resisted: bool,
}

impl Damage {
    pub fn of(throw: Throw) -> Self {
        Self { throws: vec![throw], ..Self::default() }
    }

    /// Before any save or resistance.
    pub fn dealt(&self) -> i32 {
        let sum = self.throws.iter().map(Throw::total).fold(self.terms.sum(), i32::saturating_add);
        sum.saturating_mul(1 + i32::from(self.doubled)).max(1)
    }
}
