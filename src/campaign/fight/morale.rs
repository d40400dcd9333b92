//! Whether monsters stay: morale, surrender, and the turning of the undead.

use super::{FightEvent, Mark};
use crate::campaign::dice_bag::Subject;
use crate::campaign::play::{Decided, Play};
use crate::campaign::{Breach, Refusal};
use crate::content::{Boon, Kind, Moment, Talent};
use crate::names::Name;
use crate::rules::bx::encounter::{Alarm, CRAVEN, FEARLESS, Turning, turning, within_hit_dice};
use crate::rules::bx::{figures, trials};
use crate::rules::creature::Departure;
use crate::rules::initiative::Side;
use crate::rules::throw::Throw;

/// Of a monster whose stat block gives none.
const USUAL_MORALE: u8 = 7;

impl Play<'_> {
    /// Calls for each morale check that the foes' losses now warrant.
    pub(in crate::campaign) fn sound_alarms(&mut self) {
        for &alarm in self.game.alarms() {
            let foes = || self.state.side(Side::Foes);
            let holds = match alarm {
                Alarm::FirstDeath => foes().any(|foe| foe.dead),
                Alarm::HalfDown => {
                    foes().filter(|foe| foe.dead || foe.is_helpless()).count() * 2 >= foes().count()
                }
                Alarm::HalfHitPoints => {
                    foes().count() == 1 && foes().all(|foe| foe.hp <= foe.max_hp / 2)
                }
            };
            let is_new = self
                .state
                .encounter
                .as_ref()
                .is_some_and(|encounter| !encounter.alarms.contains(&alarm));
            if holds && is_new && foes().any(|foe| foe.checks_morale()) {
                self.emit(FightEvent::MoraleDue(alarm));
            }
        }
    }

    /// One roll for each group among those named; with nobody named, for each that is due one, or else for all foes.
    pub(in crate::campaign) fn morale(&mut self, named: &[Name], modifier: i32) -> Decided {
        let able = || self.state.side(Side::Foes).filter(|foe| foe.is_able());
        let is_anyone_due = able().any(|foe| foe.fight.morale_due > 0);
        let unnamed: Vec<_> = able()
            .filter(|foe| foe.fight.morale_due > 0 || !is_anyone_due)
            .map(|foe| foe.name.clone())
            .collect();
        let mut waiting = if named.is_empty() { unnamed } else { named.to_vec() };
        if waiting.is_empty() {
            return Err(Refusal::NoTarget);
        }
        while let Some(first) = waiting.first().cloned() {
            let member = self.creature(&first)?;
            waiting.remove(0);
            let Some(monster) = member.monster() else {
                self.loyalty(&[first], modifier)?;
                continue;
            };
            let who: Vec<_> = self
                .state
                .group_of(&member)
                .filter(|other| other.is_present())
                .map(|other| other.name.clone())
                .collect();
            if who.is_empty() {
                return Err(Refusal::Dead(first));
            }
            waiting.retain(|name| !who.contains(name));
            let boon = member.bonus(Boon::Morale);
            let (score, passes) = (
                monster.morale.unwrap_or(USUAL_MORALE),
                self.creature(&who[0])?.fight.morale_passes,
            );
            let in_doubt = score != CRAVEN && score != FEARLESS && passes < 2;
            let roll = |play: &mut Self| {
                trials::roll_under(
                    (2, 6),
                    score.into(),
                    (modifier + boon).clamp(-2, 2),
                    &mut play.dice(Subject::Combat),
                )
            };
            let check = in_doubt.then(|| roll(self)).transpose()?.map(Box::new);
            let holds = check.as_ref().map_or(score != CRAVEN, |check| check.success);
            self.emit(FightEvent::Morale { group: monster.name.clone(), who, check, holds });
            self.remind(&first, Moment::Morale)?;
        }
        Ok(())
    }

    pub(in crate::campaign) fn depart(&mut self, who: &[Name], how: Departure) -> Decided {
        self.encounter()?;
        self.each_living(who, |_, _| Ok(()))?;
        self.done(FightEvent::Departed { who: who.to_vec(), how })
    }

    pub(super) fn repel(&mut self, who: &Name) -> Decided {
        let sheet = self.sheet(who)?;
        self.require_able(&*self.creature(who)?, &[])?;
        if !sheet.has(Talent::TurnsUndead) {
            self.forbid(Breach::CannotTurn(who.clone()))?;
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
            .map(|monster| (monster.name.clone(), turning(sheet.level, monster.hd)))
            .collect();
        needs.dedup();
        if needs.is_empty() {
            return Err(Refusal::NoUndead);
        }
        let is_in_doubt = needs.iter().any(|(_, needs)| matches!(needs, Turning::On(_)));
        let throw = if is_in_doubt {
            Throw::roll(2, 6, &mut self.dice_of(who, Subject::Combat))?
        } else {
            Throw::fixed(0)
        };
        let mut eligible: Vec<_> = undead
            .iter()
            .map(|foe| (&foe.name, figures::hit_dice(foe)))
            .map(|(name, dice)| ((name, turning(sheet.level, dice)), dice.count))
            .collect();
        eligible.retain(|((_, needs), _)| {
            !matches!(*needs, Turning::Impossible)
                && !matches!(*needs, Turning::On(least) if throw.total() < least)
        });
        let weakest = eligible.iter().map(|&(_, dice)| i32::from(dice)).min();
        let hit_dice = weakest
            .map(|_| Throw::roll(2, 6, &mut self.dice_of(who, Subject::Combat)))
            .transpose()?;
        let affected = within_hit_dice(
            eligible,
            hit_dice.as_ref().map(Throw::total).max(weakest).unwrap_or(0),
        );
        self.emit(FightEvent::Marked(who.clone(), Mark::Acted));
        self.emit(FightEvent::Repelled { who: who.clone(), throw, needs, hit_dice });
        let (destroyed, turned): (Vec<_>, Vec<_>) =
            affected.into_iter().partition(|&(_, needs)| needs == Turning::Destroys);
        destroyed.into_iter().try_for_each(|(name, _)| self.kill(name, Some(who)))?;
        if !turned.is_empty() {
            self.emit(FightEvent::Departed {
                who: turned.into_iter().map(|(name, _)| name.clone()).collect(),
                how: Departure::Turned,
            });
        }
        Ok(())
    }
}
