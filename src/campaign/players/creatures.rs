//! What the players see of characters, monsters and fights.

use std::sync::Arc;

use super::{PlayerEvent, Witness};
use crate::campaign::event::{
    CheckKind, FightEvent, HealthEvent, HpChange, LevelChange, Mark, PartyEvent, SpellChange,
    Update,
};
use crate::campaign::state::{Encounter, Killer};
use crate::content::Purse;
use crate::names::Name;
use crate::rules::check::{Check, Goal, Terms};
use crate::rules::creature::{Creature, CreatureId, Nature};
use crate::rules::effect::Effect;
use crate::rules::field::Field;
use crate::rules::follower::Follower;
use crate::rules::sheet::{Retainer, Sheet, SpellCopy};
use crate::rules::track::Track;

/// The die and how it came out. The number needed and the modifiers are the referee's.
pub(super) fn outcome_only(check: &Check) -> Box<Check> {
    Box::new(Check { terms: Terms::default(), goal: Goal::AtLeast(0), ..check.clone() })
}

/// What anyone could tell on meeting them.
pub(super) fn at_a_glance(hidden: &Creature) -> Creature {
    let nature = match &hidden.nature {
        Nature::Monster(monster) => Nature::Monster(monster.clone()),
        Nature::Character(sheet) => Nature::Character(Arc::new(Sheet {
            level: sheet.level,
            scores: sheet.scores,
            class: sheet.class.clone(),
            race: sheet.race.clone(),
            retainer: sheet.retainer.as_ref().map(|_| Retainer::default()),
            follower: sheet.follower.clone().map(|follower| Follower {
                wage: 0,
                employer: None,
                ..follower
            }),
            ..Sheet::default()
        })),
    };
    let mut seen = Creature::new(hidden.id, hidden.name.clone(), hidden.max_hp, nature);
    seen.hp = hidden.hp;
    seen.dead = hidden.dead;
    seen.fight.ally = hidden.fight.ally;
    seen
}

impl Witness {
    /// Whoever came in secret is seen once they attack, cast or are attacked, or an open command names them.
    pub(super) fn reveal(&mut self, who: CreatureId) {
        if self.known.name(who).is_some() {
            return;
        }
        if let Some(hidden) = self.truth.retired.iter().find(|member| member.id == who) {
            self.known.retired.push(Arc::new(at_a_glance(hidden)));
        }
        let Some(seen) = self.truth.creature(who).map(|hidden| Arc::new(at_a_glance(hidden)))
        else {
            return;
        };
        if seen.monster().is_none() {
            return self.known.party.push(seen);
        }
        let opened = Encounter { round: self.truth.round(), ..Encounter::default() };
        self.known.encounter.get_or_insert(opened).creatures.push(seen);
    }

    fn is_monster(&self, who: CreatureId) -> bool {
        self.known.creature(who).is_some_and(|creature| creature.monster().is_some())
    }

    fn known_sheet(&self, who: CreatureId) -> Option<&Arc<Sheet>> {
        self.known.creature(who)?.sheet()
    }

    pub(super) fn party(&mut self, event: &PartyEvent) {
        match event.clone() {
            PartyEvent::Joined { who, rolls } => {
                let mut who = Arc::unwrap_or_clone(who);
                // The sheets leave out a loyalty of 0.
                who.retainer_mut().into_iter().for_each(|retainer| retainer.loyalty = 0);
                let joined = PartyEvent::Joined { who: Arc::new(who), rolls };
                self.learn(joined.clone());
                self.entry.told.push(PlayerEvent::Event(joined.into()));
            }
            PartyEvent::Corrected { who, changes } => self.corrected(who, &changes),
            PartyEvent::Ordered(order) => self.show(PartyEvent::Ordered(self.known_of(&order))),
            // The number of heads would count someone hidden.
            PartyEvent::XpShared { .. }
                if self.truth.living_ids() != self.known_of(&self.truth.living_ids()) => {}
            PartyEvent::XpGained { who, mut award } => {
                award.xp =
                    self.known_sheet(who).map_or(0, |sheet| sheet.xp).saturating_add(award.gained);
                self.show(PartyEvent::XpGained { who, award });
            }
            PartyEvent::Levelled(change) => {
                let xp = self.known_sheet(change.who).map_or(0, |sheet| sheet.xp);
                self.show(PartyEvent::Levelled(LevelChange { xp, ..change }));
            }
            PartyEvent::Tracked { who: Some(who), .. } if self.is_monster(who) => {}
            PartyEvent::Tracked { who, name, from, to, roll } => {
                // One that was begun or changed in secret stays so.
                if from == self.known.track(who, &name) {
                    self.show(PartyEvent::Tracked { who, name, from, to, roll })
                } else if let (Some(known), Some((from, to))) =
                    (self.known.track(who, &name), from.zip(to))
                {
                    let value = known.value.saturating_add(to.value.saturating_sub(from.value));
                    self.show(PartyEvent::Tracked {
                        who,
                        name,
                        from: Some(known),
                        to: Some(Track { value, ..known }),
                        roll,
                    })
                }
            }
            PartyEvent::Drained(change) if self.is_monster(change.who) => {}
            PartyEvent::Spell { change: SpellChange::Learnt, .. } if self.entry.hides_yield => {}
            PartyEvent::Spell { who, copy, change } if !self.knows_of_spell(who, &copy, change) => {
            }
            PartyEvent::Tested { kind: CheckKind::Item(_) | CheckKind::Loyalty, .. } => {}
            PartyEvent::Tested { who, kind, check } => {
                self.show(PartyEvent::Tested { who, kind, check: outcome_only(&check) })
            }
            event @ (PartyEvent::Renamed { .. }
            | PartyEvent::Retired(_)
            | PartyEvent::Recalled(_)
            | PartyEvent::XpShared { .. }
            | PartyEvent::Drained(_)
            | PartyEvent::MayRaise(_)
            | PartyEvent::Raised(_)
            | PartyEvent::Swapped(_)
            | PartyEvent::Spell { .. }
            | PartyEvent::TheftNoticed) => self.show(event),
        }
    }

    /// What a figure was before may itself have been a secret.
    fn corrected(&mut self, who: CreatureId, changes: &[(Field, Field)]) {
        let Some(known) = self.known.creature(who).filter(|known| known.sheet().is_some()) else {
            return;
        };
        let mut known = Creature::clone(known);
        let open = changes.iter().filter(|(_, to)| !matches!(to, Field::Loyalty(_)));
        let changes: Vec<_> =
            open.filter_map(|(_, to)| Some((known.correct(to.clone())?, to.clone()))).collect();
        if !changes.is_empty() {
            self.show(PartyEvent::Corrected { who, changes });
        }
    }

    fn knows_of_spell(&self, who: CreatureId, copy: &SpellCopy, change: SpellChange) -> bool {
        let sheets =
            self.known_sheet(who).zip(self.truth.creature(who).and_then(|who| who.sheet()));
        let Some((known, truth)) = sheets else { return false };
        match change {
            SpellChange::Learnt => true,
            SpellChange::Erased => known.spells.book.contains(copy),
            // `memorise` alone takes up again whatever was spent.
            SpellChange::Memorised => {
                known.spells.spent.contains(copy) || !truth.spells.spent.contains(copy)
            }
            SpellChange::Forgotten | SpellChange::Cast | SpellChange::Disrupted => {
                known.spells.memorised.contains(copy)
            }
        }
    }

    pub(super) fn health(&mut self, event: &HealthEvent) {
        let amount_only = |change: HpChange| HpChange { roll: None, damage: None, ..change };
        match event.clone() {
            HealthEvent::Wounded(change) if self.is_monster(change.who) => {
                self.entry.told.push(PlayerEvent::Hurt(self.known_name(change.who), change.amount))
            }
            HealthEvent::Healed(change) if self.is_monster(change.who) => {
                self.entry.told.push(PlayerEvent::Healed(self.known_name(change.who)))
            }
            HealthEvent::Wounded(change) => self.show(HealthEvent::Wounded(amount_only(change))),
            HealthEvent::Healed(change) => self.show(HealthEvent::Healed(amount_only(change))),
            HealthEvent::Absorbed { who, .. } if self.is_monster(who) => {}
            HealthEvent::Died { who, by, mut ends } => {
                let is_seen = |by: &Killer| !matches!(*by, Killer::Creature(killer) if self.known.name(killer).is_none());
                ends.retain(|name| self.knows_of_effect(who, name));
                self.show(HealthEvent::Died { who, by: by.filter(is_seen), ends });
            }
            // A dragon's breath is as strong as its hit points, and a timer is the referee's own.
            HealthEvent::Potency(_) | HealthEvent::EffectBegan { who: None, .. } => {}
            HealthEvent::EffectEnded { who: None, name } => {
                let timer = self.truth.timers.iter().find(|timer| timer.name == name);
                self.entry.hides_yield = timer.is_some_and(|timer| matches!(&timer.work, Some(work) if !self.open_works.contains(&work.name)));
            }
            HealthEvent::EffectBegan { effect, .. }
                if effect.secret
                    || self.entry.is_veiled
                    || self.ends_in_a_secret_name(&effect.name) => {}
            HealthEvent::EffectBegan { who, effect, at } => {
                // Who laid it, and what it has in store, are the referee's to know.
                let then = if effect.is_rising() || effect.is_fatal() {
                    effect.then.clone()
                } else {
                    Vec::new()
                };
                let seen = Effect { features: Vec::new(), source: None, level: 0, then, ..*effect };
                self.show(HealthEvent::EffectBegan { who, effect: Box::new(seen), at })
            }
            HealthEvent::EffectEnded { who: Some(who), name }
                if !self.knows_of_effect(who, &name) => {}
            event @ (HealthEvent::Absorbed { .. }
            | HealthEvent::Revived(_)
            | HealthEvent::Fated(..)
            | HealthEvent::Unharmed(_)
            | HealthEvent::EffectEnded { .. }) => self.show(event),
        }
    }

    fn known_name(&self, who: CreatureId) -> Name {
        self.known.name(who).cloned().unwrap_or_default()
    }

    pub(super) fn knows_of_effect(&self, who: CreatureId, name: &Name) -> bool {
        self.known
            .creature(who)
            .is_some_and(|known| known.effects.iter().any(|effect| effect.name == *name))
    }

    /// Burning oil is named for whoever threw it.
    fn ends_in_a_secret_name(&self, text: &str) -> bool {
        self.truth
            .creatures()
            .any(|each| text.ends_with(&*each.name) && self.known.name(each.id) != Some(&each.name))
    }

    pub(super) fn fight(&mut self, event: &FightEvent) {
        match event.clone() {
            FightEvent::Reordered { steps, up } => {
                let steps = steps.iter().map(|(_, step)| (0, self.known_of(step).into())).collect();
                self.learn(FightEvent::Reordered { steps, up: up.to_owned() })
            }
            FightEvent::Lair(_) => {}
            FightEvent::Marked(_, Mark::Noted(_)) => self.show(event.clone()),
            FightEvent::Marked(who, Mark::Acted) => {
                self.learn(FightEvent::Declared { who, spell: None })
            }
            FightEvent::Spawned { side, arrivals, .. } => {
                self.learn(event.clone());
                self.entry.told.push(PlayerEvent::Arrived(
                    side,
                    arrivals.into_iter().map(|arrival| arrival.name).collect(),
                ));
            }
            FightEvent::Attacked { who, target, with, check } => {
                self.reveal(who);
                self.reveal(target);
                let with = self.look_of(who, &with).unwrap_or(with);
                self.show(FightEvent::Attacked {
                    who,
                    target,
                    with,
                    check: check.as_deref().map(outcome_only),
                });
            }
            FightEvent::Caught { by, who } => {
                by.iter().for_each(|&(breather, _)| self.reveal(breather));
                let who = self.known_of(&who);
                if !who.is_empty() {
                    self.show(FightEvent::Caught { by, who });
                }
            }
            FightEvent::RoundBegan { round, .. } => {
                self.show(FightEvent::RoundBegan {
                    round,
                    standings: Vec::new(),
                    steps: Vec::new(),
                });
                self.learn(event.clone());
            }
            FightEvent::Surprise { surprised, .. } => {
                self.show(FightEvent::Surprise { throws: Vec::new(), surprised })
            }
            FightEvent::Distance { feet, .. } => {
                self.show(FightEvent::Distance { feet, throw: None })
            }
            FightEvent::Declared { who, .. } if self.is_monster(who) => {}
            FightEvent::Departed { who, how } => {
                let who = self.known_of(&who);
                if !who.is_empty() {
                    self.show(FightEvent::Departed { who, how });
                }
            }
            FightEvent::Repelled { who, throw, hit_dice, .. } => {
                self.show(FightEvent::Repelled { who, throw, needs: Vec::new(), hit_dice })
            }
            FightEvent::Flight { outcome, .. } => {
                self.show(FightEvent::Flight { check: None, outcome })
            }
            FightEvent::Ended { rounds, xp, defeated } => self.ended(rounds, xp, &defeated),
            FightEvent::Width(_) | FightEvent::Declared { .. } | FightEvent::Ran(_) => {
                self.show(event.clone())
            }
            FightEvent::Up(..) => self.learn(event.clone()),
            FightEvent::Appearing { .. }
            | FightEvent::Reacted { .. }
            | FightEvent::Special { .. }
            | FightEvent::Triggered { .. }
            | FightEvent::Chose { .. }
            | FightEvent::Sensed(_)
            | FightEvent::Marked(..)
            | FightEvent::MoraleDue(_)
            | FightEvent::MoraleNow
            | FightEvent::Morale { .. } => {}
        }
    }

    /// Those who were never seen are not counted, and then the experience would not add up.
    fn ended(&mut self, rounds: u32, xp: u32, defeated: &[(Name, u32)]) {
        let Some(encounter) = &self.known.encounter else { return };
        let seen_of = |(kind, count): &(Name, u32)| {
            let monsters = encounter.creatures.iter().filter_map(|each| each.monster());
            let seen =
                monsters.filter(|monster| monster.name == *kind).take(*count as usize).count();
            (seen > 0).then(|| (kind.clone(), seen as u32))
        };
        let seen: Vec<_> = defeated.iter().filter_map(seen_of).collect();
        self.show(FightEvent::Ended {
            rounds,
            xp: if seen == defeated { xp } else { 0 },
            defeated: seen,
        });
    }

    /// A purse that now truly holds `purse`, less any coins that were put in it in secret.
    pub(super) fn known_purse(&self, who: CreatureId, purse: Purse) -> Option<Purse> {
        let known = self.known_sheet(who)?.coins;
        let truth = self.truth.creature(who)?.sheet()?.coins;
        let worth =
            known.in_copper().saturating_add(purse.in_copper()).saturating_sub(truth.in_copper());
        Some(if known == truth { purse } else { Purse::worth(worth) })
    }

    pub(super) fn update(&mut self, update: &Update) {
        match update.clone() {
            Update::Purse(who, purse) => {
                self.learn(Update::Purse(who, self.known_purse(who, purse).unwrap_or_default()))
            }
            Update::SpentSpells(who, mut spent) => {
                spent.retain(|copy| {
                    self.known_sheet(who).is_some_and(|sheet| sheet.spells.spent.contains(copy))
                });
                self.learn(Update::SpentSpells(who, spent));
            }
            update @ (Update::Stamina(_) | Update::Deprivation(..)) => self.learn(update),
            Update::Width(_)
            | Update::Noisy(_)
            | Update::Dry(_)
            | Update::StudyDue(_)
            | Update::MoraleDue(_)
            | Update::NeedsSleep(..)
            | Update::SettingOut(..)
            | Update::Stake(..)
            | Update::Timer(_)
            | Update::Stubs(..)
            | Update::UpkeepDays(_)
            | Update::Flame(..) => {}
        }
    }
}
