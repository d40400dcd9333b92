//! Those who serve a party without adventuring, and the beasts and vehicles that carry it.

use serde::{Deserialize, Serialize};

use super::{Coin, Quantity, is_default};
use crate::names::{Name, keywords};

/// For wages, whatever the calendar.
pub(crate) const DAYS_IN_A_MONTH: u64 = 30;

/// Weights are in coins, and paces in feet a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FollowerKind {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<Name>,
    pub role: Role,
    pub hp: Quantity,
    /// In copper, for a month.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wage: u64,
    /// What a beast or a vehicle costs, in gold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gp: u32,
    /// With `gp`, the price.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cp: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ac: Option<i8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gear: Vec<Name>,
    /// Of a beast, a cart, a soldier's mount, or a vessel under oars.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: u16,
    /// Without slowing, or with the least team.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carries: u32,
    /// At half speed, or with a double team.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most: u32,
    /// In mules: what a beast pulls, or what a cart needs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    /// The pace under sail.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sail: u16,
    /// The crew that a vessel needs. With none, the party can work it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub oarsmen: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sailors: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
}

keywords! {
    pub(crate) enum Role {
        Servant = "servant",
        Mercenary = "mercenary",
        Specialist = "specialist",
        Beast = "beast",
        Cart = "cart",
        Vessel = "vessel",
    }
}

keywords! {
    pub(crate) enum Trait {
        /// A beast that bears a rider.
        Mount = "mount",
        /// A beast that goes underground.
        Delves = "delves",
        /// It takes the coins that the party picks up.
        Bearer = "bearer",
        Seaworthy = "seaworthy",
        NeedsCaptain = "needs_captain",
        Captain = "captain",
        Navigator = "navigator",
        Oarsman = "oarsman",
        Sailor = "sailor",
        Engineer = "engineer",
        Alchemist = "alchemist",
    }
}

impl FollowerKind {
    /// Of one, in copper.
    pub fn price(&self) -> u64 {
        u64::from(self.gp) * Coin::Gp.in_copper() + u64::from(self.cp)
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub fn is_vehicle(&self) -> bool {
        matches!(self.role, Role::Cart | Role::Vessel)
    }
}
