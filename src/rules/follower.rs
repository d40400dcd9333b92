//! What makes a member of the party a follower: no class, no experience, and perhaps a wage or a load.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::creature::{Creature, CreatureId};
use crate::content::follower::{DAYS_IN_A_MONTH, FollowerKind, Role};
use crate::content::{Coin, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Follower {
    pub kind: Arc<FollowerKind>,
    /// A crew, a troop or a string of beasts is one follower.
    pub count: u32,
    /// Of each, in copper for a month.
    pub wage: u64,
    /// The first day not yet paid for.
    pub unpaid_from: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub employer: Option<CreatureId>,
}

impl Follower {
    fn all_carry(&self, each: u32) -> u64 {
        u64::from(each) * u64::from(self.count)
    }

    /// What a beast or a vehicle bears with ease. A person goes by the game's rule.
    pub fn easy_load(&self) -> Option<u64> {
        (self.kind.carries > 0).then(|| self.all_carry(self.kind.carries))
    }

    pub fn greatest_load(&self) -> Option<u64> {
        self.easy_load().map(|_| self.all_carry(self.kind.most))
    }

    /// Where it does not move as a person on foot does.
    pub fn pace(&self, load: u64) -> Option<u32> {
        let pace = Some(u32::from(self.kind.pace.max(self.kind.sail))).filter(|&pace| pace > 0)?;
        Some(match self.easy_load().zip(self.greatest_load()) {
            Some((_, most)) if load > most => 0,
            Some((easy, _)) if load > easy && self.kind.role == Role::Beast => pace / 2,
            _ => pace,
        })
    }

    /// Specialists and whole troops stay at home, or on board.
    pub fn marches(&self) -> bool {
        match self.kind.role {
            Role::Servant | Role::Beast | Role::Cart => true,
            Role::Mercenary => self.count == 1,
            Role::Specialist | Role::Vessel => false,
        }
    }
}

impl Creature {
    #[inline]
    pub fn follower(&self) -> Option<&Follower> {
        self.sheet()?.follower.as_ref()
    }

    /// Of followers, only a lone mercenary takes a turn or a place in the ranks.
    #[inline]
    pub fn is_combatant(&self) -> bool {
        self.follower()
            .is_none_or(|follower| follower.kind.role == Role::Mercenary && follower.marches())
    }

    pub fn employer(&self) -> Option<CreatureId> {
        self.retainer().map_or(self.follower().and_then(|follower| follower.employer), |retainer| {
            retainer.employer
        })
    }

    /// The days and the copper that are owed, up to and including `today`.
    pub fn wages_due(&self, today: u64) -> Option<(u64, u64)> {
        let days = |unpaid_from: u64| today.checked_sub(unpaid_from).map(|days| days + 1);
        if let Some(retainer) = self.retainer() {
            let days = days(retainer.unpaid_from)?;
            return Some((
                days,
                days.saturating_mul(retainer.wage.into()).saturating_mul(Coin::Gp.in_copper()),
            ));
        }
        let follower = self.follower().filter(|follower| follower.wage > 0)?;
        let days = days(follower.unpaid_from)?;
        Some((
            days,
            days.saturating_mul(follower.wage)
                .saturating_mul(follower.count.into())
                .div_ceil(DAYS_IN_A_MONTH),
        ))
    }
}
