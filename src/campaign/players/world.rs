//! What the players see of time, travel, tables and the story.

use std::sync::Arc;

use super::Witness;
use super::creatures::outcome_only;
use crate::campaign::event::{ExpeditionEvent, Hazard, Passage, SoloEvent, TownEvent};
use crate::campaign::state::{Stamina, Story};
use crate::names::{Name, fold};
use crate::rules::check::Terms;
use crate::tables::{Draw, Table};

fn lists(story: &Story, name: &Name) -> bool {
    story.threads.contains(name)
        || story.characters.contains(name)
        || story.clocks.iter().any(|clock| clock.name == *name)
}

fn table_called<'t>(tables: &'t [Table], name: &str) -> Option<&'t Table> {
    tables.iter().find(|table| fold(table.name()) == fold(name))
}

impl Witness {
    pub(super) fn solo(&mut self, event: &SoloEvent) {
        let is_open = match event {
            SoloEvent::Imported(_) => return self.learn(event.clone()),
            SoloEvent::Replaced(_) | SoloEvent::Remarked(_) => false,
            SoloEvent::Shuffled(_) if !self.entry.is_single => return self.learn(event.clone()),
            SoloEvent::Shuffled(name) => !self.is_secret_table(name),
            SoloEvent::Drew(draw) if self.may_see(draw) => {
                return self.show(SoloEvent::Drew(self.as_seen(draw)));
            }
            SoloEvent::Twisted { draw, subject }
                if self.may_see(draw) && subject.iter().all(|it| lists(&self.known.story, it)) =>
            {
                let draw = self.as_seen(draw);
                return self.show(SoloEvent::Twisted { draw, subject: subject.clone() });
            }
            SoloEvent::Drew(_) | SoloEvent::Twisted { .. } => false,
            SoloEvent::Closed(name) => lists(&self.known.story, name),
            SoloEvent::Clock(clock) => {
                let has_it =
                    |story: &Story| story.clocks.iter().any(|own| own.name.is(&clock.name));
                has_it(&self.known.story) || !has_it(&self.truth.story)
            }
            SoloEvent::Asked { .. }
            | SoloEvent::Scene { .. }
            | SoloEvent::Tension(_)
            | SoloEvent::Listed(..) => true,
        };
        if is_open {
            self.show(event.clone());
        }
    }

    fn is_secret_table(&self, name: &str) -> bool {
        table_called(&self.truth.tables, name) != table_called(&self.known.tables, name)
    }

    /// The die that picks a card would tell them that others were drawn in secret.
    fn as_seen(&self, draw: &Arc<Draw>) -> Arc<Draw> {
        let is_known =
            |name| self.known.story.decks.drawn(name) == self.truth.story.decks.drawn(name);
        if draw.tables().all(is_known) {
            draw.clone()
        } else {
            Arc::new(Draw::clone(draw).without_card_dice())
        }
    }

    fn may_see(&self, draw: &Draw) -> bool {
        let is_secret = |name| self.is_secret_table(name);
        let last = |story: &Story| story.last_draw.as_deref().cloned().map(Draw::without_card_dice);
        let rerolls_a_secret =
            draw.is_reroll() && last(&self.known.story) != last(&self.truth.story);
        // They meet the monsters. What the table says of them is for the referee.
        let is_wandering = !self.entry.is_single
            && self.truth.wandering_table().iter().any(|table| table.is(draw.table()));
        !(draw.tables().any(is_secret) || rerolls_a_secret || is_wandering)
    }

    pub(super) fn town(&mut self, event: &TownEvent) {
        match event.clone() {
            TownEvent::Paid { from, price, .. } => {
                let purse =
                    from.stash(&self.known).and_then(|stash| stash.coins.after_paying(price));
                self.show(TownEvent::Paid { from, price, purse: purse.unwrap_or_default() });
            }
            TownEvent::WorkBegan { name, .. } | TownEvent::Domain { name, .. } => {
                self.open_works.push(name);
                self.show(event.clone());
            }
            TownEvent::WorkEnded { name, .. } | TownEvent::Built(_, name)
                if !self.open_works.contains(&name) => {}
            TownEvent::Upkeep(_)
            | TownEvent::UpkeepPaid { .. }
            | TownEvent::Terms { .. }
            | TownEvent::WorkEnded { .. }
            | TownEvent::Built(..)
            | TownEvent::Wind(..)
            | TownEvent::Current(_)
            | TownEvent::Voyaged { .. } => self.show(event.clone()),
        }
    }

    pub(super) fn expedition(&mut self, event: &ExpeditionEvent) {
        match event.clone() {
            ExpeditionEvent::Passed(passage) => {
                let stamina = Stamina { unchecked: 0, ..passage.stamina };
                self.show(ExpeditionEvent::Passed(Passage { quiet: None, stamina, ..passage }));
            }
            ExpeditionEvent::Went(place) => {
                self.show(ExpeditionEvent::Went(self.known.place_of(place.environment)))
            }
            ExpeditionEvent::Chanced {
                hazard: hazard @ (Hazard::Foraging | Hazard::Hunting),
                check,
            } => self.show(ExpeditionEvent::Chanced { hazard, check: outcome_only(&check) }),
            ExpeditionEvent::LightLow { who, light } if !self.knows_of_effect(who, &light) => {}
            ExpeditionEvent::DayEnded { ate, mut deprived } => {
                deprived.retain(|&(who, _)| self.known.creature(who).is_some());
                self.show(ExpeditionEvent::DayEnded { ate: self.known_of(&ate), deprived });
            }
            ExpeditionEvent::Fed(fed) => self.show(ExpeditionEvent::Fed(self.known_of(&fed))),
            ExpeditionEvent::Split { haul, purses } => {
                let purses = purses
                    .into_iter()
                    .filter_map(|(who, purse)| Some((who, self.known_purse(who, purse)?)));
                self.show(ExpeditionEvent::Split { haul, purses: purses.collect() });
            }
            ExpeditionEvent::Offered { to, answer, .. } => self.show(ExpeditionEvent::Offered {
                to,
                throws: Vec::new(),
                terms: Terms::default(),
                answer,
            }),
            event @ (ExpeditionEvent::Rested(_)
            | ExpeditionEvent::Tired
            | ExpeditionEvent::LightLow { .. }
            | ExpeditionEvent::Darkness
            | ExpeditionEvent::Travelled { .. }
            | ExpeditionEvent::Drought(_)
            | ExpeditionEvent::NoMeal(_)
            | ExpeditionEvent::Reckoned { .. }
            | ExpeditionEvent::WagesPaid { .. }) => self.show(event),
            ExpeditionEvent::Chanced { .. }
            | ExpeditionEvent::Wandering(_)
            | ExpeditionEvent::Stocked { .. }
            | ExpeditionEvent::NoTreasure
            | ExpeditionEvent::Accounts { .. }
            | ExpeditionEvent::Studied(_) => {}
        }
    }
}
