//! What can happen on an expedition.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Place, Rest, Stamina, Wandering};
use crate::campaign::State;
use crate::content::{Purse, Terrain, is_default};
use crate::names::{Name, keywords};
use crate::rules::bx::hoard::Contents;
use crate::rules::check::{Check, Terms};
use crate::rules::sheet::{SettingOut, Sheet, Want};
use crate::rules::throw::Throw;
use crate::rules::time::Time;

/// The width of a passage until the referee says otherwise.
const CORRIDOR_FEET: u32 = 10;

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
        who: Name,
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
        ate: Vec<Name>,
        wanting: Vec<(Name, Want)>,
    },
    Fed(Vec<Name>),
    /// So the night healed nothing.
    NoMeal(Name),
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
        purses: Vec<(Name, Purse)>,
    },
    /// The last roll is the answer; those before it were to be rolled again.
    Offered {
        to: Name,
        throws: Vec<Throw>,
        terms: Terms,
        answer: Answer,
    },
    WagesPaid {
        who: Name,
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

keywords! {
    pub(crate) enum Answer {
        IllWill = "ill_will",
        Refused = "refused",
        Accepted = "accepted",
        Eager = "eager",
    }
}

fn each_sheet(state: &mut State, mut change: impl FnMut(&Name, &mut Sheet)) {
    for member in state.party.iter_mut().map(Arc::make_mut) {
        let name = member.name.clone();
        member.sheet_mut().into_iter().for_each(|sheet| change(&name, sheet));
    }
}

impl ExpeditionEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        let expedition = &mut state.expedition;
        match self {
            Self::Went(place) => go(state, *place),
            Self::Passed(passage) => {
                (state.now, expedition.stamina, expedition.noisy) =
                    (passage.to, passage.stamina, false)
            }
            Self::Rested(Rest::Turn) => {}
            Self::Rested(rest) => {
                expedition.study_due = true;
                if *rest >= Rest::Day {
                    (expedition.stamina.marched, expedition.stamina.force_marched) = (0, false);
                }
                each_sheet(state, |_, sheet| sheet.spells.needs_sleep = false);
            }
            Self::Studied(day) => (expedition.study_due, expedition.studied_on) = (false, *day),
            Self::Wandering(wandering) => expedition.wandering = wandering.clone(),
            Self::Travelled { forced, .. } => {
                (expedition.stamina.marched, expedition.stamina.force_marched) =
                    (expedition.stamina.marched.saturating_add(1), *forced);
            }
            Self::Drought(dry) => expedition.dry = *dry,
            Self::DayEnded { wanting, .. } => each_sheet(state, |name, sheet| {
                sheet.want = wanting
                    .iter()
                    .find(|(who, _)| who == name)
                    .map(|&(_, want)| want)
                    .unwrap_or_default();
            }),
            Self::Fed(fed) => fed
                .iter()
                .for_each(|who| state.change_sheet(who, |sheet| sheet.want = Want::default())),
            Self::Accounts { owed_for_treasure, dropped } => {
                (expedition.owed_for_treasure, expedition.dropped) = (*owed_for_treasure, *dropped)
            }
            Self::Reckoned { monsters, .. } => {
                expedition.owed_for_monsters =
                    expedition.owed_for_monsters.saturating_sub(*monsters)
            }
            Self::Split { purses, .. } => each_sheet(state, |name, sheet| {
                sheet.coins = purses
                    .iter()
                    .find(|(who, _)| who == name)
                    .map(|&(_, purse)| purse)
                    .unwrap_or_default();
                sheet.setting_out.treasure = sheet.treasure();
            }),
            Self::WagesPaid { who, days } => state.change(who, |creature| {
                creature.retainer_mut().into_iter().for_each(|retainer| {
                    retainer.unpaid_from = retainer.unpaid_from.saturating_add(*days)
                });
            }),
            Self::NoMeal(_)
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

fn go(state: &mut State, place: Place) {
    let expedition = &mut state.expedition;
    let from = std::mem::replace(&mut expedition.place, place);
    expedition.width = matches!(place, Place::Dungeon(_)).then_some(CORRIDOR_FEET);
    if !matches!((from, place), (Place::Dungeon(_), Place::Dungeon(_))) {
        (expedition.stamina.unrested, expedition.stamina.unchecked) = (0, 0);
    }
    if place == Place::Town {
        (expedition.stamina, expedition.dry) = (Stamina::default(), false);
        each_sheet(state, |_, sheet| sheet.want = Want::default());
    } else if from == Place::Town {
        each_sheet(state, |_, sheet| sheet.setting_out = SettingOut::of(sheet));
    }
}
