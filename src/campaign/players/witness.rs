//! Following a journal as the players did.

use imbl::{OrdMap, OrdSet, Vector};
use std::collections::BTreeMap;
use std::sync::Arc;

use super::view::Look;
use super::{Figure, Handout, PlayerEntry, PlayerEvent, PlayerView};
use crate::campaign::event::{
    ExpeditionEvent, FightEvent, HealthEvent, Invocation, PartyEvent, WorldEvent,
};
use crate::campaign::state::{Expedition, PlaceId, Stamina};
use crate::campaign::{Campaign, Entry, EntryNumber, Event, Setup, State};
use crate::content::Item;
use crate::names::Name;
use crate::rules::creature::{Creature, CreatureId};

#[derive(Clone)]
pub(crate) struct Witness {
    setup: Setup,
    /// As it was before the event being witnessed.
    pub(super) truth: State,
    pub(super) known: State,
    /// Items that were altered in secret: each as it is, and as the players know it.
    pub(super) disguises: Vec<(Item, Item)>,
    /// The buildings, research and domains that were begun in the open.
    pub(super) open_works: Vec<Name>,
    /// Threads and characters that were secret when prose was written. It may be reworded after they are closed.
    pub(super) secret_subjects: OrdSet<String>,
    /// How each foe looked when it was last hurt or healed in the open.
    looks: OrdMap<CreatureId, Look>,
    pub(super) entry: EntrySoFar,
    pub(super) journal: Vector<Arc<PlayerEntry>>,
    /// Where in their journal each entry is that holds a note.
    pub(super) notes: OrdMap<EntryNumber, usize>,
}

#[derive(Clone, Default)]
pub(super) struct EntrySoFar {
    pub told: Vec<PlayerEvent>,
    pub names: BTreeMap<CreatureId, Name>,
    /// It is the use of an item that they cannot name, whose effects would give it away.
    pub is_veiled: bool,
    /// The coins that come next are for something that they did not see sold.
    pub hides_takings: bool,
    /// The work that has just ended was begun in secret, and so is whatever it yields.
    pub hides_yield: bool,
    /// Its one event is all that was asked for, and not a step of some longer procedure.
    pub is_single: bool,
    /// Places that they see afresh once it is over.
    pub looked_at: Vec<PlaceId>,
}

impl Witness {
    pub fn new(setup: &Setup) -> Self {
        let state = setup.first_state();
        Self {
            setup: setup.clone(),
            truth: state.clone(),
            known: state,
            disguises: Vec::new(),
            open_works: Vec::new(),
            secret_subjects: OrdSet::new(),
            looks: OrdMap::new(),
            entry: EntrySoFar::default(),
            journal: Vector::new(),
            notes: OrdMap::new(),
        }
    }

    /// Takes in the next entry that stands.
    pub fn witness(&mut self, entry: &Entry) {
        let day = self.known.now.day();
        self.entry.is_veiled = self.uses_an_unknown_item(entry);
        self.entry.is_single = entry.events.len() == 1;
        if !entry.secret {
            entry.named.iter().for_each(|&who| self.reveal(who));
        }
        for event in &entry.events {
            if entry.secret {
                self.secret(event)
            } else {
                self.open(event)
            }
            self.truth.apply(event);
            if !entry.secret {
                self.see_wounds(event);
            }
        }
        let EntrySoFar { told, names, looked_at, .. } = std::mem::take(&mut self.entry);
        looked_at.into_iter().for_each(|place| self.look_at(place));
        if told.iter().filter_map(PlayerEvent::event).any(|event| event.writing().is_some()) {
            self.notes.insert(entry.n, self.journal.len());
        }
        if !told.is_empty() {
            self.journal.push_back(Arc::new(PlayerEntry {
                day,
                names: names.into(),
                events: told,
            }));
        }
    }

    fn see_wounds(&mut self, event: &Event) {
        let seen = match event {
            Event::Health(HealthEvent::Wounded(change) | HealthEvent::Healed(change)) => {
                vec![change.who]
            }
            Event::Party(PartyEvent::Corrected { who, .. }) => vec![*who],
            Event::Fight(FightEvent::Spawned { arrivals, .. }) => {
                arrivals.iter().map(|it| it.id).collect()
            }
            Event::Fight(FightEvent::Ended { .. }) => return self.looks.clear(),
            _ => return,
        };
        let creatures = seen.into_iter().filter_map(|who| self.truth.creature(who));
        self.looks.extend(creatures.map(|it| (it.id, look(it))));
    }

    /// Time passes in a secret search too. The rest can only take things out of sight.
    fn secret(&mut self, event: &Event) {
        let cannot_be_hidden = matches!(
            event,
            Event::Expedition(ExpeditionEvent::Passed(_))
                | Event::Health(HealthEvent::EffectEnded { .. })
                | Event::Fight(FightEvent::Ended { .. })
        );
        if cannot_be_hidden {
            self.known.apply(event);
        } else if let Event::Gear(event) = event {
            self.secret_gear(event);
        } else if let Event::World(event @ WorldEvent::Found { .. }) = event {
            // A search is rolled in secret, but what it finds is there to see.
            self.world(event);
        }
    }

    /// Every kind of event is named here or in the functions called, so that a new one has to be ruled on.
    fn open(&mut self, event: &Event) {
        match event {
            Event::Rolled(_) | Event::Noted(_) => self.show(event.clone()),
            &Event::RuleSet { flag, to, .. } => {
                self.show(Event::RuleSet { flag, from: self.known.ruleset.get(flag), to })
            }
            Event::Invoked(used) => {
                self.reveal(used.who);
                let looks = || {
                    self.look_of(used.who, &used.name)
                        .unwrap_or_else(|| "something unidentified".into())
                };
                let name = if self.entry.is_veiled { looks() } else { used.name.clone() };
                let is_item = used.is_item || self.entry.is_veiled;
                self.show(Invocation { who: used.who, name, is_item, text: String::new() });
            }
            Event::Party(event) => self.party(event),
            Event::Health(event) => self.health(event),
            Event::Gear(event) => self.gear(event),
            Event::Fight(event) => self.fight(event),
            Event::Solo(event) => self.solo(event),
            Event::Expedition(event) => self.expedition(event),
            Event::World(event) => self.world(event),
            Event::Book(event) => self.book(event),
            Event::Almanac(_) => self.show(event.clone()),
            Event::GameUpdated(_) => self.learn(event.clone()),
            Event::Town(event) => self.town(event),
            Event::Updated(update) => self.update(update),
            Event::Undone { .. }
            | Event::Redone { .. }
            | Event::Defined(_)
            | Event::Undefined(_)
            | Event::SpareFaces(_)
            | Event::Called(_)
            | Event::Threw(_)
            | Event::Catalogued(_)
            | Event::StatBlockRead(_)
            | Event::RuleMattered(..)
            | Event::RealDice(_) => {}
        }
    }

    /// Tells the players of an event, unless it mentions someone whom they do not know.
    pub(super) fn show(&mut self, event: impl Into<Event>) {
        let event = event.into();
        let mentions = event.mentions();
        let mut names = Vec::new();
        for who in mentions.participants.into_iter().chain(mentions.listed) {
            let Some(name) = self.known.name(who) else { return };
            names.push((who, name.clone()));
        }
        for (who, name) in names {
            self.entry.names.entry(who).or_insert(name);
        }
        self.known.apply(&event);
        self.entry.told.push(PlayerEvent::Event(event));
    }

    /// Changes what they know, without a word of it.
    pub(super) fn learn(&mut self, event: impl Into<Event>) {
        self.known.apply(&event.into());
    }

    pub(super) fn known_of(&self, all: &[CreatureId]) -> Vec<CreatureId> {
        all.iter().copied().filter(|&who| self.known.creature(who).is_some()).collect()
    }

    /// How things stand, with at most so many of the latest entries.
    pub fn view(&self, entries: usize) -> PlayerView {
        let known = &self.known;
        let stamina = Stamina { unchecked: 0, ..known.expedition.stamina };
        let state = State {
            now: known.now,
            expedition: Expedition {
                place: known.expedition.place,
                stamina,
                ..Expedition::default()
            },
            party: known.party.clone(),
            retired: known.retired.clone(),
            fallen: known.fallen.clone(),
            ground: known.ground.clone(),
            world: known.world.clone(),
            almanac: known.almanac.clone(),
            town: known.town.clone(),
            tracks: known.tracks.clone(),
            own_game: known.own_game,
            ..State::new(known.ruleset)
        };
        let shows_more = known.game(self.setup.system).is_srd();
        let order =
            known.encounter.iter().filter(|it| shows_more && it.round > 0).flat_map(|encounter| {
                encounter.steps.iter().filter_map(|step| {
                    let mut members = step
                        .iter()
                        .filter_map(|&who| known.creature(who))
                        .filter(|it| it.is_present());
                    let first = members.next()?;
                    let name = match members.count() {
                        0 => first.name.clone(),
                        more => format!("{}+{more}", first.name).into(),
                    };
                    Some((name, encounter.is_up(first.id)))
                })
            });
        let figures = known.encounter.iter().flat_map(|encounter| {
            encounter.creatures.iter().map(|creature| Figure {
                name: creature.name.clone(),
                side: creature.side(),
                dead: creature.dead,
                departed: creature.fight.departed,
                is_up: encounter.is_up(creature.id) && creature.is_able(),
                conditions: conditions(creature, shows_more),
                look: (shows_more && !creature.dead)
                    .then(|| self.looks.get(&creature.id).copied().unwrap_or(Look::Healthy)),
            })
        });
        PlayerView {
            title: self.setup.name.clone(),
            system: self.setup.system,
            state,
            round: known.round(),
            figures: figures.collect(),
            order: order.collect(),
            pages: known
                .book
                .pages
                .values()
                .filter_map(|page| {
                    Some(Handout { name: page.name.clone(), text: page.shown.clone()? })
                })
                .collect(),
            journal: self
                .journal
                .skip(self.journal.len().saturating_sub(entries))
                .into_iter()
                .collect(),
        }
    }
}

fn look(creature: &Creature) -> Look {
    match creature.hp {
        hp if hp >= creature.max_hp => Look::Healthy,
        hp if hp > creature.max_hp / 2 => Look::Hurt,
        _ => Look::Bloodied,
    }
}

fn conditions(creature: &Creature, shows_more: bool) -> Vec<Name> {
    creature
        .effects
        .iter()
        .filter(|effect| effect.condition.is_some() || shows_more && !effect.secret)
        .map(|effect| effect.name.clone())
        .collect()
}

impl PlayerView {
    /// With the whole journal. `progress` hears the number of each entry taken in.
    pub fn of(campaign: &Campaign, mut progress: impl FnMut(EntryNumber)) -> Self {
        let mut witness = Witness::new(campaign.setup());
        for entry in campaign.journal().standing() {
            progress(entry.n);
            witness.witness(entry);
        }
        witness.view(usize::MAX)
    }
}
