//! The rules that format 1 ran as it applied an event. Today's events record their results, so these write them in.
//!
//! They are a record of how those games went, and stay as they are whatever happens to today's rules.

use std::sync::Arc;

use crate::campaign::event::{
    CheckKind, ExpeditionEvent, FightEvent, GearEvent, HealthEvent, PartyEvent, SpellChange, Update,
};
use crate::campaign::state::Stamina;
use crate::campaign::{Event, State};
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::exploration::{Environment, Task};
use crate::rules::health::Rest;
use crate::rules::initiative::Side;
use crate::rules::sheet::{Deprivation, SettingOut, Sheet, SpellCopy};

/// Today's events for one entry of format 1, and the state that they lead to.
pub(super) struct Transcript {
    pub state: State,
    pub events: Vec<Event>,
}

impl Transcript {
    pub fn add(&mut self, mut event: Event) {
        self.complete(&mut event);
        if matches!(event, Event::Expedition(ExpeditionEvent::Passed(_))) {
            self.update(Update::Noisy(false));
        }
        let was_in = self.state.environment();
        self.state.apply(&event);
        self.events.push(event.clone());
        if let Event::Expedition(event) = event {
            self.expedition(event, was_in);
        } else if let Event::Fight(event) = event {
            self.morale(&event);
        } else if let Event::Gear(GearEvent::Paid { who, price, .. }) = event {
            let stake = self.sheet(who).map_or(0, |sheet| sheet.setting_out.treasure);
            self.update(Update::Stake(who, stake.saturating_sub(price)));
        } else if let Event::Party(PartyEvent::Spell { who, copy, change }) = event {
            self.spell(who, &copy, change);
        } else if let Event::Party(PartyEvent::Tested {
            kind: CheckKind::Task(Task::Forcing),
            check,
            ..
        }) = event
        {
            self.update(Update::Noisy(self.state.expedition.noisy || !check.success));
        }
    }

    /// Fills in what format 1 did not store.
    fn complete(&self, event: &mut Event) {
        let mut id = self.state.last_creature;
        if let Event::Party(PartyEvent::Joined { who, .. }) = event {
            Arc::make_mut(who).id = id.next();
        } else if let Event::Fight(FightEvent::Spawned { arrivals, .. }) = event {
            for arrival in arrivals {
                id = id.next();
                arrival.id = id;
            }
        } else if let Event::Health(HealthEvent::Died { who, ends, .. }) = event {
            let effects =
                self.state.creature(*who).into_iter().flat_map(|creature| &creature.effects);
            *ends = effects
                .filter(|effect| !effect.gives_light())
                .map(|effect| effect.name.clone())
                .collect();
        }
    }

    fn sheet(&self, who: CreatureId) -> Option<&Arc<Sheet>> {
        self.state.creature(who)?.sheet()
    }

    fn update(&mut self, update: Update) {
        if update.apply(&mut self.state) {
            self.events.push(update.into());
        }
    }

    fn update_each(&mut self, update: impl Fn(CreatureId, &Sheet) -> Update) {
        for member in self.state.party.clone() {
            member.sheet().into_iter().for_each(|sheet| self.update(update(member.id, sheet)));
        }
    }

    fn morale(&mut self, event: &FightEvent) {
        let due = if let FightEvent::MoraleDue(_) = event {
            let can_fear =
                |foe: &Creature| foe.monster().is_some_and(|monster| monster.morale != Some(12));
            let foes = self.state.side(Side::Foes).filter(|foe| can_fear(foe) && foe.is_able());
            let shaken = foes.filter(|foe| !foe.fight.broken && foe.fight.morale_passes < 2);
            shaken.map(|foe| (foe.id, foe.fight.morale_due.saturating_add(1))).collect()
        } else if let FightEvent::Morale { who, holds, .. } = event {
            let checks_again = |each: &Creature| *holds && each.fight.morale_passes < 2;
            let tested = who.iter().filter_map(|&who| self.state.creature(who));
            tested
                .map(|each| {
                    (
                        each.id,
                        if checks_again(each) {
                            each.fight.morale_due.saturating_sub(1)
                        } else {
                            0
                        },
                    )
                })
                .collect()
        } else {
            return;
        };
        self.update(Update::MoraleDue(due));
    }

    fn spell(&mut self, who: CreatureId, copy: &SpellCopy, change: SpellChange) {
        if matches!(change, SpellChange::Cast | SpellChange::Disrupted) {
            self.update(Update::NeedsSleep(who, true));
        }
        let mut spent = self.sheet(who).map(|sheet| sheet.spells.spent.clone()).unwrap_or_default();
        let slot = spent
            .iter()
            .rposition(|each| each == copy)
            .or(spent.iter().rposition(|each| each.level == copy.level));
        if let (SpellChange::Memorised, Some(slot)) = (change, slot) {
            spent.remove(slot);
            self.update(Update::SpentSpells(who, spent));
        }
    }

    fn expedition(&mut self, event: ExpeditionEvent, was_in: Environment) {
        let stamina = self.state.expedition.stamina;
        if let ExpeditionEvent::Went(place) = event {
            self.went(was_in, place.environment);
        } else if let ExpeditionEvent::Rested(rest @ (Rest::Night | Rest::Day | Rest::Haven)) =
            event
        {
            if rest != Rest::Night {
                self.update(Update::Stamina(Stamina {
                    marched: 0,
                    force_marched: false,
                    ..stamina
                }));
            }
            self.update(Update::StudyDue(true));
            self.update_each(|who, _| Update::NeedsSleep(who, false));
        } else if let ExpeditionEvent::Studied(_) = event {
            self.update(Update::StudyDue(false));
        } else if let ExpeditionEvent::Travelled { forced, .. } = event {
            self.update(Update::Stamina(Stamina {
                marched: stamina.marched.saturating_add(1),
                force_marched: forced,
                ..stamina
            }));
        } else if let ExpeditionEvent::DayEnded { deprived, .. } = event {
            self.update_each(|who, _| Update::Deprivation(who, listed_for(who, &deprived)));
        } else if let ExpeditionEvent::Fed(fed) = event {
            fed.into_iter()
                .for_each(|who| self.update(Update::Deprivation(who, Deprivation::default())));
        } else if let ExpeditionEvent::Split { purses, .. } = event {
            self.update_each(|who, _| Update::Purse(who, listed_for(who, &purses)));
            self.update_each(|who, sheet| Update::Stake(who, sheet.treasure()));
        }
    }

    fn went(&mut self, from: Environment, to: Environment) {
        self.update(Update::Width(matches!(to, Environment::Dungeon(_)).then_some(10)));
        if to == Environment::Town {
            self.update(Update::Stamina(Stamina::default()));
            self.update(Update::Dry(false));
            return self.update_each(|who, _| Update::Deprivation(who, Deprivation::default()));
        }
        if !matches!((from, to), (Environment::Dungeon(_), Environment::Dungeon(_))) {
            self.update(Update::Stamina(Stamina {
                unrested: 0,
                unchecked: 0,
                ..self.state.expedition.stamina
            }));
        }
        if from == Environment::Town {
            self.update_each(|who, sheet| Update::SettingOut(who, SettingOut::of(sheet)));
        }
    }
}

fn listed_for<T: Copy + Default>(who: CreatureId, list: &[(CreatureId, T)]) -> T {
    list.iter().find(|(each, _)| *each == who).map(|&(_, value)| value).unwrap_or_default()
}
