//! What the players see of each kind of event. Every kind is named, so a new one must be ruled on here.

use super::Players;
use crate::campaign::Event;
use crate::campaign::expedition::{ExpeditionEvent as Expedition, Hazard, Passage};
use crate::campaign::fight::FightEvent as Fight;
use crate::campaign::gear::{Alteration, GearEvent as Gear, Holder};
use crate::campaign::health::HealthEvent as Health;
use crate::campaign::magic::Invocation;
use crate::campaign::party::{PartyEvent as Party, Trial};
use crate::campaign::solo::SoloEvent as Solo;
use crate::content::Item;
use crate::names::Name;
use crate::rules::field::Field;
use crate::rules::initiative::Side;

pub(crate) enum Sighting {
    /// With anything that they may not know taken out.
    Event(Event),
    /// These three stand for the events that hold a monster's hit points.
    Arrived(Side, Vec<Name>),
    Hurt(Name, i32),
    Mended(Name),
}

fn seen(event: impl Into<Event>) -> Option<Sighting> {
    Some(Sighting::Event(event.into()))
}

impl Players {
    /// `is_veiled` if the entry is the use of an unidentified item.
    pub(super) fn sight(&self, event: &Event, is_veiled: bool) -> Option<Sighting> {
        match event {
            Event::Rolled(_) | Event::Noted(_) | Event::RuleSet { .. } => seen(event.clone()),
            Event::Invoked(used) if is_veiled => {
                let looks =
                    self.unidentified(&used.who, &used.name).map(|item| item.as_it_looks().name);
                let name = looks.unwrap_or_else(|| "something unidentified".into());
                seen(Invocation { who: used.who.clone(), name, is_item: true, text: String::new() })
            }
            Event::Invoked(used) => seen(Invocation { text: String::new(), ..used.clone() }),
            Event::Party(event) => self.party(event),
            Event::Health(event) => self.health(event),
            Event::Gear(event) => gear(event),
            Event::Fight(event) => self.fight(event, is_veiled),
            Event::Solo(Solo::Imported(_)) => None,
            Event::Solo(
                Solo::Drew(_)
                | Solo::Asked { .. }
                | Solo::Twisted { .. }
                | Solo::Scene { .. }
                | Solo::Tension(_)
                | Solo::Listed(..)
                | Solo::Closed(_)
                | Solo::Clock(_),
            ) => seen(event.clone()),
            Event::Expedition(event) => expedition(event),
            Event::Undone { .. }
            | Event::Redone { .. }
            | Event::Defined(_)
            | Event::Undefined(_)
            | Event::SpareFaces(_)
            | Event::Threw(_)
            | Event::Catalogued(_)
            | Event::RuleMattered(..)
            | Event::RealDice(_) => None,
        }
    }

    fn is_monster(&self, who: &Name) -> bool {
        self.truth.creature(who).is_none_or(|creature| creature.monster().is_some())
    }

    fn party(&self, event: &Party) -> Option<Sighting> {
        match event {
            Party::Corrected { who, .. } if self.is_monster(who) => None,
            Party::Levelled(change) | Party::Drained(change) if self.is_monster(&change.who) => {
                None
            }
            Party::Tested { trial: Trial::Item(_) | Trial::Loyalty, .. } => None,
            Party::Corrected { who, changes } => {
                // What a figure was before may itself have been a secret.
                let mut known = (**self.known.creature(who)?).clone();
                let open = changes.iter().filter(|(_, to)| !matches!(to, Field::Loyalty(_)));
                let changes: Vec<_> = open
                    .filter_map(|(_, to)| Some((known.correct(to.clone())?, to.clone())))
                    .collect();
                if changes.is_empty() {
                    None
                } else {
                    seen(Party::Corrected { who: who.clone(), changes })
                }
            }
            Party::Ordered(order) => seen(Party::Ordered(self.known_of(order))),
            Party::Joined { .. }
            | Party::Renamed { .. }
            | Party::Retired(_)
            | Party::Recalled(_)
            | Party::XpShared { .. }
            | Party::XpGained { .. }
            | Party::Levelled(_)
            | Party::Drained(_)
            | Party::MayRaise(_)
            | Party::Raised(_)
            | Party::Swapped(_)
            | Party::Spell { .. }
            | Party::Tested { .. }
            | Party::TheftNoticed => seen(event.clone()),
        }
    }

    fn known_of(&self, names: &[Name]) -> Vec<Name> {
        names.iter().filter(|who| self.known.creature(who).is_some()).cloned().collect()
    }

    fn health(&self, event: &Health) -> Option<Sighting> {
        match event {
            Health::Wounded(change) if self.is_monster(&change.who) => {
                Some(Sighting::Hurt(change.who.clone(), change.amount))
            }
            Health::Healed(change) if self.is_monster(&change.who) => {
                Some(Sighting::Mended(change.who.clone()))
            }
            Health::Absorbed { who, .. } if self.is_monster(who) => None,
            Health::EffectEnded { who: Some(who), name } => {
                let known = &self.known.creature(who)?.effects;
                seen(event.clone()).filter(|_| known.iter().any(|effect| effect.name == *name))
            }
            // A dragon's breath is as strong as its hit points, and a timer is the referee's own.
            Health::Potency(_)
            | Health::EffectBegan { who: None, .. }
            | Health::EffectEnded { who: None, .. } => None,
            Health::Wounded(_)
            | Health::Healed(_)
            | Health::Absorbed { .. }
            | Health::Died { .. }
            | Health::Revived(_)
            | Health::Fated(..)
            | Health::Unharmed(_)
            | Health::EffectBegan { .. } => seen(event.clone()),
        }
    }

    fn fight(&self, event: &Fight, is_veiled: bool) -> Option<Sighting> {
        match event {
            Fight::Spawned { side, arrivals, .. } => Some(Sighting::Arrived(
                *side,
                arrivals.iter().map(|arrival| arrival.name.clone()).collect(),
            )),
            Fight::Attacked { who, target, with, check } => {
                let with = self
                    .unidentified(who, with)
                    .map_or(with.clone(), |item| item.as_it_looks().name);
                seen(Fight::Attacked {
                    who: who.clone(),
                    target: target.clone(),
                    with,
                    check: check.clone(),
                })
            }
            Fight::Caught { who, .. } if is_veiled => {
                seen(Fight::Caught { by: None, who: who.clone() })
            }
            Fight::RoundBegan { round, .. } => {
                seen(Fight::RoundBegan { round: *round, standings: Vec::new(), steps: Vec::new() })
            }
            Fight::Surprise { surprised, .. } => {
                seen(Fight::Surprise { throws: Vec::new(), surprised: *surprised })
            }
            Fight::Distance { feet, .. } => seen(Fight::Distance { feet: *feet, throw: None }),
            Fight::Declared { who, .. } if self.is_monster(who) => None,
            Fight::Ended { rounds, xp, defeated } => {
                let creatures = &self.known.encounter.as_ref()?.creatures;
                let was_seen = |kind: &Name| {
                    creatures
                        .iter()
                        .filter_map(|each| each.monster())
                        .any(|monster| monster.name == *kind)
                };
                let defeated =
                    defeated.iter().filter(|(kind, _)| was_seen(kind)).cloned().collect();
                seen(Fight::Ended { rounds: *rounds, xp: *xp, defeated })
            }
            Fight::Width(_)
            | Fight::Declared { .. }
            | Fight::Caught { .. }
            | Fight::Departed { .. }
            | Fight::Repelled { .. }
            | Fight::Flight { .. }
            | Fight::Ran(_) => seen(event.clone()),
            Fight::Appearing { .. }
            | Fight::Reacted { .. }
            | Fight::Up(..)
            | Fight::Special { .. }
            | Fight::Marked(..)
            | Fight::MoraleDue(_)
            | Fight::MoraleNow
            | Fight::Morale { .. } => None,
        }
    }
}

fn gear(event: &Gear) -> Option<Sighting> {
    let looks = |item: &Item| Box::new(item.as_it_looks());
    match event.clone() {
        Gear::Moved { to: Holder::Hoard, .. }
        | Gear::Moved { from: Holder::Hoard, to: Holder::Nobody, .. } => None,
        Gear::Moved { item, from, to, how } => {
            seen(Gear::Moved { item: looks(&item), from, to, how })
        }
        Gear::Altered { change: Alteration::Identified(false), .. } => None,
        Gear::Altered { who, item, change: change @ Alteration::Equipped(_) } => {
            seen(Gear::Altered { who, item: looks(&item), change })
        }
        Gear::Altered { item, change, .. }
            if item.unidentified && change != Alteration::Identified(true) =>
        {
            None
        }
        event @ (Gear::Altered { .. } | Gear::Paid { .. }) => seen(event),
    }
}

fn expedition(event: &Expedition) -> Option<Sighting> {
    match event {
        Expedition::Passed(passage) => {
            seen(Expedition::Passed(Passage { quiet: None, ..passage.clone() }))
        }
        Expedition::Chanced { hazard: Hazard::Foraging | Hazard::Hunting, .. }
        | Expedition::Went(_)
        | Expedition::Rested(_)
        | Expedition::Tired
        | Expedition::LightLow { .. }
        | Expedition::Darkness
        | Expedition::Travelled { .. }
        | Expedition::Drought(_)
        | Expedition::DayEnded { .. }
        | Expedition::Fed(_)
        | Expedition::NoMeal(_)
        | Expedition::Reckoned { .. }
        | Expedition::Split { .. }
        | Expedition::Offered { .. }
        | Expedition::WagesPaid { .. } => seen(event.clone()),
        Expedition::Chanced { .. }
        | Expedition::Wandering(_)
        | Expedition::Stocked { .. }
        | Expedition::NoTreasure
        | Expedition::Accounts { .. }
        | Expedition::Studied(_) => None,
    }
}
