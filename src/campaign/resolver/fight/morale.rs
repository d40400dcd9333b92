//! Whether monsters stay: morale, surrender, and the turning of the undead.

use crate::campaign::event::{FightEvent, Mark, Update};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Killer, Occasion, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::{Deed, Kind, Modifier, Moment, Monster, Talent, Trigger};
use crate::rules::Game;
use crate::rules::check::{SaveRequest, roll_under};
use crate::rules::classes::Turning;
use crate::rules::combat::within_hit_dice;
use crate::rules::creature::{Creature, CreatureId, Departure, Fight, Ids, ids};
use crate::rules::initiative::Side;
use crate::rules::morale::{Morale, MoraleTrigger};
use crate::rules::throw::Throw;

/// Of a monster whose stat block gives none.
const USUAL_MORALE: u8 = 7;

impl Resolver<'_> {
    /// Calls for each morale check that the foes' losses now warrant.
    pub(in crate::campaign) fn call_for_morale(&mut self) {
        if self.calm.falls_before_morale > 0 {
            return;
        }
        let mut nearest = usize::MAX;
        for &trigger in self.game.morale().map_or(&[][..], Morale::triggers) {
            if self.state.encounter.as_ref().is_none_or(|it| it.morale_triggers.contains(&trigger))
            {
                continue;
            }
            if let Some(falls) = self.falls_before(trigger) {
                nearest = nearest.min(falls);
                continue;
            }
            let mut due = Vec::with_capacity(self.state.side(Side::Foes).count());
            for foe in self.state.those_on(Side::Foes, Creature::checks_morale) {
                due.push((foe.id, foe.fight.morale_due.saturating_add(1)));
            }
            if !due.is_empty() {
                self.emit(FightEvent::MoraleDue(trigger));
                self.update(Update::MoraleDue(due));
            }
        }
        self.calm.falls_before_morale = nearest;
    }

    /// How many more foes must fall before it can hold. `None` if it holds now.
    fn falls_before(&self, trigger: MoraleTrigger) -> Option<usize> {
        let foes = || self.state.side(Side::Foes);
        match trigger {
            MoraleTrigger::FirstDeath => foes().all(|foe| !foe.dead).then_some(1),
            MoraleTrigger::HalfDown => {
                let down = self.state.those_on(Side::Foes, |it| it.dead || it.is_helpless());
                foes().count().div_ceil(2).checked_sub(down.count()).filter(|&more| more > 0)
            }
            MoraleTrigger::HalfHitPoints if foes().nth(1).is_some() => Some(usize::MAX),
            MoraleTrigger::HalfHitPoints => foes().any(|foe| foe.hp > foe.max_hp / 2).then_some(0),
        }
    }

    /// One roll for each group among those named; with nobody named, for each that is due one, or else for all foes.
    pub(in crate::campaign) fn morale(&mut self, named: &[CreatureId], modifier: i32) -> Decided {
        let is_due = |foe: &Creature| foe.is_able() && foe.fight.morale_due > 0;
        let mut waiting = Ids::from_slice(named);
        if waiting.is_empty() {
            waiting = ids(self.state.those_on(Side::Foes, is_due));
        }
        if waiting.is_empty() {
            waiting = ids(self.state.those_on(Side::Foes, Creature::is_able));
        }
        if waiting.is_empty() {
            return Err(Refusal::NoTarget);
        }
        while let Some(first) = waiting.first().cloned() {
            let member = self.creature(first)?;
            waiting.remove(0);
            let Some(monster) = member.monster() else {
                self.loyalty(&[first], modifier)?;
                continue;
            };
            let who = ids(self.state.group_of(&member).filter(|other| other.is_present()));
            if who.is_empty() {
                return Err(Refusal::Dead(self.name(first)));
            }
            let mut group = Ids::from_slice(&who);
            group.sort_unstable();
            waiting.retain(|id| group.binary_search(id).is_err());
            let situated = self.state.situated(&member, None, Occasion::none());
            let effects = situated.bonus(Modifier::Morale);
            let imposed = situated.find_modifier(|it| {
                if let Modifier::MoraleIs(score) = it { Some(score) } else { None }
            });
            let score = imposed.or(monster.morale).unwrap_or(USUAL_MORALE);
            let passes = self.creature(who[0])?.fight.morale_passes;
            let in_doubt = score != Monster::CRAVEN && score != Monster::FEARLESS && passes < 2;
            let roll = |resolver: &mut Self| {
                let game = resolver.game;
                let dice = &mut resolver.dice(StreamId::Combat);
                match game.morale().and_then(Morale::stat) {
                    Some(stat) => {
                        let request = SaveRequest {
                            modifier: modifier + effects,
                            ..SaveRequest::with(stat.clone())
                        };
                        game.checks().saving_throw(&member, &request, dice)
                    }
                    None => {
                        roll_under((2, 6), score.into(), (modifier + effects).clamp(-2, 2), dice)
                    }
                }
            };
            let check = in_doubt.then(|| roll(self)).transpose()?.map(Box::new);
            let holds = check.as_ref().map_or(score != Monster::CRAVEN, |check| check.success);
            self.emit(FightEvent::Morale {
                group: monster.name.clone(),
                who: who.to_vec(),
                check,
                holds,
            });
            // Those who break, or who have now held twice, check no more.
            let still_due = |fight: &Fight| {
                if holds && fight.morale_passes < 2 {
                    fight.morale_due.saturating_sub(1)
                } else {
                    0
                }
            };
            let due = who
                .iter()
                .filter_map(|&who| Some((who, still_due(&self.state.creature(who)?.fight))));
            self.update(Update::MoraleDue(due.collect()));
            self.remind(first, Moment::Morale)?;
            for &who in who.iter().filter(|_| !holds) {
                self.trigger(Trigger::Rout, who, None, Occasion::none())?;
            }
        }
        Ok(())
    }

    pub(in crate::campaign) fn depart(&mut self, who: &[CreatureId], how: Departure) -> Decided {
        self.encounter()?;
        self.each_living(who, |_, _| Ok(()))?;
        self.emit(FightEvent::Departed { who: who.to_vec(), how });
        self.loosen_bonds();
        Ok(())
    }

    pub(super) fn repel(&mut self, who: CreatureId) -> Decided {
        let classes = self.part(Game::classes)?;
        let sheet = self.sheet(who)?;
        self.require_able(&*self.creature(who)?, &[])?;
        self.require_free(&*self.creature(who)?, Deed::Skill)?;
        if !sheet.has(Talent::TurnsUndead) {
            self.forbid(Violation::CannotTurn(self.name(who)))?;
        }
        let undead: Vec<_> = self
            .state
            .present(Side::Foes)
            .filter(|foe| foe.is_kind(Kind::Undead))
            .cloned()
            .collect();
        let mut needs: Vec<_> = undead
            .iter()
            .filter_map(|foe| foe.monster())
            .map(|monster| (monster.name.clone(), classes.turning(sheet.level, monster.hd)))
            .collect();
        needs.dedup();
        if needs.is_empty() {
            return Err(Refusal::NoUndead);
        }
        let is_in_doubt = needs.iter().any(|(_, needs)| matches!(needs, Turning::On(_)));
        let throw = if is_in_doubt {
            Throw::roll(2, 6, &mut self.dice_of(who, StreamId::Combat))?
        } else {
            Throw::fixed(0)
        };
        let mut eligible: Vec<_> = undead
            .iter()
            .map(|foe| (foe.id, foe.hit_dice()))
            .map(|(id, dice)| ((id, classes.turning(sheet.level, dice)), dice.count))
            .collect();
        eligible.retain(|((_, needs), _)| {
            !matches!(*needs, Turning::Impossible)
                && !matches!(*needs, Turning::On(least) if throw.total() < least)
        });
        let weakest = eligible.iter().map(|&(_, dice)| i32::from(dice)).min();
        let hit_dice = weakest
            .map(|_| Throw::roll(2, 6, &mut self.dice_of(who, StreamId::Combat)))
            .transpose()?;
        let affected = within_hit_dice(
            eligible,
            hit_dice.as_ref().map(Throw::total).max(weakest).unwrap_or(0),
        );
        self.emit(FightEvent::Marked(who, Mark::Acted));
        self.emit(FightEvent::Repelled { who, throw, needs, hit_dice });
        let (destroyed, turned): (Vec<_>, Vec<_>) =
            affected.into_iter().partition(|&(_, needs)| needs == Turning::Destroys);
        destroyed.into_iter().try_for_each(|(id, _)| self.kill(id, Some(Killer::Creature(who))))?;
        let turned: Vec<_> = turned.into_iter().map(|(id, _)| id).collect();
        if turned.is_empty() { Ok(()) } else { self.depart(&turned, Departure::Turned) }
    }
}
