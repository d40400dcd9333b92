//! What can happen on an expedition.

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::campaign::state::{Place, Stamina, Wandering};
use crate::content::{Purse, Terrain, is_default};
use crate::names::{Name, keywords};
use crate::rules::check::{Check, Terms};
use crate::rules::creature::CreatureId;
use crate::rules::health::Rest;
use crate::rules::morale::OfferAnswer;
use crate::rules::sheet::Deprivation;
use crate::rules::throw::Throw;
use crate::rules::time::Time;
use crate::rules::treasure::Contents;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum ExpeditionEvent {
    Went(Place),
    Passed(Passage),
    Rested(Rest),
    /// The party is tired from here on.
    Tired,
    /// The hour of memorising, on this day.
    Studied(u64),
    LightLow {
        who: CreatureId,
        light: Name,
    },
    Darkness,
    Wandering(Wandering),
    /// A chance in 6 that is the party's as a whole.
    Chanced {
        hazard: Hazard,
        check: Box<Check>,
    },
    Travelled {
        terrain: Terrain,
        tenths_of_miles: u32,
        forced: bool,
    },
    Drought(bool),
    /// At a day's end: who ate, and how each now stands who went short.
    DayEnded {
        ate: Vec<CreatureId>,
        deprived: Vec<(CreatureId, Deprivation)>,
    },
    Fed(Vec<CreatureId>),
    /// So the night healed nothing.
    NoMeal(CreatureId),
    Stocked {
        throw: Throw,
        contents: Contents,
    },
    NoTreasure,
    /// In copper, as they now stand.
    Accounts {
        owed_for_treasure: i64,
        dropped: i64,
    },
    /// The experience now paid for each.
    Reckoned {
        monsters: u32,
        treasure: u32,
    },
    /// The haul in copper, and each purse afterwards.
    Split {
        haul: u64,
        purses: Vec<(CreatureId, Purse)>,
    },
    /// The last roll is the answer; those before it were to be rolled again.
    Offered {
        to: Name,
        throws: Vec<Throw>,
        terms: Terms,
        answer: OfferAnswer,
    },
    WagesPaid {
        who: CreatureId,
        days: u64,
    },
}

/// Time in which nothing happened but the wandering checks that found nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Passage {
    pub from: Time,
    pub to: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stamina: Stamina,
    #[serde(default, skip_serializing_if = "is_default")]
    pub quiet: Option<Throw>,
}

keywords! {
    pub(crate) enum Hazard {
        Wanderers = "wanderers",
        GettingLost = "getting_lost",
        Foraging = "foraging",
        Hunting = "hunting",
        Treasure = "treasure",
    }
}

impl ExpeditionEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        let expedition = &mut state.expedition;
        match self {
            Self::Went(place) => state.move_to(*place),
            Self::Passed(passage) => {
                state.now = passage.to;
                expedition.stamina = passage.stamina;
            }
            Self::Studied(day) => expedition.studied_on = *day,
            Self::Wandering(wandering) => expedition.wandering = wandering.clone(),
            Self::Drought(dry) => expedition.dry = *dry,
            Self::Accounts { owed_for_treasure, dropped } => {
                expedition.owed_for_treasure = *owed_for_treasure;
                expedition.dropped = *dropped;
            }
            Self::Reckoned { monsters, .. } => {
                expedition.owed_for_monsters =
                    expedition.owed_for_monsters.saturating_sub(*monsters)
            }
            Self::WagesPaid { who, days } => state.change(*who, |creature| {
                if let Some(retainer) = creature.retainer_mut() {
                    retainer.unpaid_from = retainer.unpaid_from.saturating_add(*days);
                }
                if let Some(follower) =
                    creature.sheet_mut().and_then(|sheet| sheet.follower.as_mut())
                {
                    follower.unpaid_from = follower.unpaid_from.saturating_add(*days);
                }
            }),
            Self::Rested(_)
            | Self::Travelled { .. }
            | Self::DayEnded { .. }
            | Self::Fed(_)
            | Self::Split { .. }
            | Self::NoMeal(_)
            | Self::Tired
            | Self::LightLow { .. }
            | Self::Darkness
            | Self::Chanced { .. }
            | Self::Stocked { .. }
            | Self::NoTreasure
            | Self::Offered { .. } => {}
        }
    }
}
