//! One attack, described for whichever game is to resolve it.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::check::{Edge, Terms};
use super::creature::Creature;
use super::throw::Throw;
use crate::content::{Blow, DamageType, Item, Modifier, Quantity, is_default};
use crate::dice::Expression;
use crate::names::{Name, keywords};

/// Up to this many feet is melee.
pub(crate) const MELEE_FEET: u32 = 5;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Means<'a> {
    Unarmed,
    Weapon {
        item: &'a Item,
        ammunition: Option<&'a Item>,
    },
    Blow(&'a Blow),
    /// Figures given with the command, in a game that has no weapons of its own.
    Stated {
        bonus: Option<i32>,
        damage: Option<&'a Expression>,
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
    pub means: Means<'a>,
    /// For a missile, what its range adds to the attack.
    pub range_modifier: Option<i32>,
    pub manoeuvres: &'a [Manoeuvre],
    pub tired: bool,
    pub modifier: i32,
    pub edge: Edge,
    /// Given with the command.
    pub extra_damage: Option<Quantity>,
}

impl<'a> Means<'a> {
    #[inline]
    pub fn name(&self) -> Name {
        match self {
            Self::Unarmed => "bare hands".into(),
            Self::Weapon { item, .. } => item.name.clone(),
            Self::Blow(blow) => blow.name.clone(),
            Self::Stated { .. } => Name::default(),
        }
    }

    #[inline]
    pub fn blow(self) -> Option<&'a Blow> {
        if let Self::Blow(blow) = self { Some(blow) } else { None }
    }

    /// The weapon and its ammunition.
    #[inline]
    pub fn items(self) -> impl Iterator<Item = &'a Item> {
        let (mut item, mut ammunition) = match self {
            Self::Weapon { item, ammunition } => (Some(item), ammunition),
            _ => (None, None),
        };
        std::iter::from_fn(move || item.take().or_else(|| ammunition.take()))
    }
}

impl Strike<'_> {
    #[inline]
    pub fn is(&self, manoeuvre: Manoeuvre) -> bool {
        !self.manoeuvres.is_empty() && self.manoeuvres.contains(&manoeuvre)
    }

    #[inline]
    pub fn damage_types(&self) -> Vec<DamageType> {
        let mut damage_types = Vec::new();
        let mut add = |more: &[DamageType]| more.iter().for_each(|&it| damage_types.push(it));
        self.means.items().for_each(|item| add(&item.damage_types));
        add(self.means.blow().map_or(&[], |blow| &blow.damage_types));
        if self.striking().is_some() {
            damage_types.push(DamageType::Magic);
        }
        damage_types
    }

    /// Striking is laid on a weapon, so bare hands do not have it.
    #[inline]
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
        own.into_iter().chain(self.extra_damage).chain(self.striking()).chain(lent)
    }

    #[inline]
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
    pub throws: SmallVec<[Throw; 1]>,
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
        Self { throws: [throw].into(), ..Self::default() }
    }

    /// Before any save or resistance.
    #[inline]
    pub fn dealt(&self) -> i32 {
        let sum =
            self.throws.iter().fold(self.terms.sum(), |sum, it| sum.saturating_add(it.total()));
        sum.saturating_mul(1 + i32::from(self.doubled)).max(1)
    }
}
