//! What the players know. Their screen and their chronicle are both made from this alone.
//!
//! It keeps a state of its own, built from the entries that are not secret, so nothing that a secret entry did can
//! show on a sheet either.

mod sighting;

use std::sync::Arc;

pub(crate) use sighting::Sighting;

use super::expedition::{Expedition, ExpeditionEvent};
use super::fight::{Encounter, FightEvent};
use super::gear::{Alteration, GearEvent, Holder};
use super::health::HealthEvent;
use super::{Entry, Event, Setup, State};
use crate::content::Item;
use crate::names::Name;
use crate::rules::creature::{Creature, Departure};

pub(crate) struct Players {
    truth: State,
    /// Items keep their true names here, so that they still match the events that move them.
    known: State,
}

/// A monster, as it looks from across the room.
pub(crate) struct Figure {
    pub name: Name,
    pub ally: bool,
    pub dead: bool,
    pub departed: Option<Departure>,
    pub is_up: bool,
    pub conditions: Vec<Name>,
}

/// How things stand.
pub(crate) struct Scene {
    /// The party, the clock and the ground. It has no encounter, hoard, story, timers or streams.
    pub state: State,
    pub round: u32,
    pub figures: Vec<Figure>,
}

impl Players {
    pub fn new(setup: &Setup) -> Self {
        Self { truth: State::new(setup.ruleset), known: State::new(setup.ruleset) }
    }

    /// What they see of the next entry that stands.
    pub fn witness(&mut self, entry: &Entry) -> Vec<Sighting> {
        let is_veiled = self.uses_the_unidentified(entry);
        let mut seen = Vec::new();
        for event in &entry.events {
            let is_effect = matches!(event, Event::Health(HealthEvent::EffectBegan { .. }));
            if entry.secret {
                if cannot_be_hidden(event) {
                    self.known.apply(event);
                }
            } else if !(is_veiled && is_effect) {
                self.reveal(event);
                seen.extend(self.sight(event, is_veiled));
                self.known.apply(event);
            }
            self.truth.apply(event);
        }
        seen
    }

    /// Its effects would give the item away by their names.
    fn uses_the_unidentified(&self, entry: &Entry) -> bool {
        let spends_one = entry.events.iter().any(|event| {
            matches!(event, Event::Gear(GearEvent::Moved { item, .. } | GearEvent::Altered { item, .. }) if item.unidentified)
        });
        entry.events.iter().any(|event| {
            matches!(event, Event::Invoked(used) if spends_one || self.unidentified(&used.who, &used.name).is_some())
        })
    }

    fn unidentified(&self, who: &Name, name: &Name) -> Option<&Item> {
        self.truth
            .creature(who)?
            .sheet()?
            .items
            .iter()
            .find(|item| item.unidentified && item.name == *name)
    }

    /// Whoever came in secret is seen once an open event is about them.
    fn reveal(&mut self, event: &Event) {
        if matches!(event, Event::Health(HealthEvent::EffectEnded { .. })) {
            return;
        }
        for who in event.cast() {
            let Some(hidden) =
                self.truth.creature(who).filter(|_| self.known.creature(who).is_none())
            else {
                continue;
            };
            let plain = Arc::new(Creature { effects: Vec::new(), ..(**hidden).clone() });
            match &self.truth.encounter {
                Some(Encounter { round, .. }) if hidden.monster().is_some() => {
                    let opened = || Encounter { round: *round, ..Encounter::default() };
                    self.known.encounter.get_or_insert_with(opened).creatures.push(plain);
                }
                _ => self.known.party.push(plain),
            }
        }
    }

    pub fn scene(&self) -> Scene {
        let known = &self.known;
        let Expedition { place, stamina, .. } = known.expedition;
        let state = State {
            now: known.now,
            expedition: Expedition { place, stamina, ..Expedition::default() },
            party: known.party.iter().map(disguised).collect(),
            retired: known.retired.iter().map(disguised).collect(),
            fallen: known.fallen.clone(),
            ground: known.ground.iter().map(Item::as_it_looks).collect(),
            ..State::new(known.ruleset)
        };
        let figures = known.encounter.iter().flat_map(|encounter| {
            encounter.creatures.iter().map(|creature| Figure {
                name: creature.name.clone(),
                ally: creature.fight.ally,
                dead: creature.dead,
                departed: creature.fight.departed,
                is_up: encounter.is_up(&creature.name) && creature.is_able(),
                conditions: creature
                    .effects
                    .iter()
                    .filter(|effect| effect.condition.is_some())
                    .map(|effect| effect.name.clone())
                    .collect(),
            })
        });
        Scene { state, round: known.round(), figures: figures.collect() }
    }
}

/// Time passes in a secret search too. The rest can only take things out of sight.
fn cannot_be_hidden(event: &Event) -> bool {
    matches!(
        event,
        Event::Expedition(ExpeditionEvent::Passed(_))
            | Event::Health(HealthEvent::EffectEnded { .. })
            | Event::Fight(FightEvent::Ended { .. })
            | Event::Gear(
                GearEvent::Altered { change: Alteration::Identified(false), .. }
                    | GearEvent::Moved { from: Holder::Hoard, to: Holder::Nobody, .. }
            )
    )
}

/// Armour class and movement then follow from how their things look, and betray no bonus. A loyalty of 0 is not told.
fn disguised(member: &Arc<Creature>) -> Arc<Creature> {
    let mut member = (**member).clone();
    if let Some(sheet) = member.sheet_mut() {
        sheet.items = sheet.items.iter().map(Item::as_it_looks).collect();
        sheet.retainer.iter_mut().for_each(|retainer| retainer.loyalty = 0);
    }
    Arc::new(member)
}
