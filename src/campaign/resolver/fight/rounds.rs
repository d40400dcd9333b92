//! Rounds, the turns within them, and the end of the encounter.

use std::ops::Range;
use std::sync::Arc;

use crate::campaign::action::Intent;
use crate::campaign::event::{FightEvent, Holder, How, Mark};
use crate::campaign::resolver::expedition::Activity;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::Occasion;
use crate::campaign::{Refusal, Violation};
use crate::content::{Condition, Trigger};
use crate::names::Name;
use crate::rules::creature::{Creature, CreatureId, Ids, ids};
use crate::rules::effect::Effect;
use crate::rules::initiative::{Roller, Side, Throws};
use crate::rules::time::{ROUND, TURN};
use crate::rules::track::Refill;

impl Resolver<'_> {
    pub(in crate::campaign) fn begin_round(&mut self) -> Decided {
        let (round, surprised) = self
            .encounter()
            .map(|encounter| (encounter.round.saturating_add(1), encounter.surprised))?;
        if round > 1 {
            self.close_steps(self.encounter()?.up..usize::MAX, true)?;
            self.pass(ROUND, Activity::Fighting)?;
        }
        self.is_rolling_initiative = true;
        let standings = match surprised.filter(|_| round == 1) {
            Some(side) => vec![(Roller::Side(side.other()), Throws::new())],
            None => self.initiative()?,
        };
        self.is_rolling_initiative = false;
        let steps = self.steps_of(&standings);
        self.emit(FightEvent::RoundBegan { round, standings, steps });
        self.trigger_round()?;
        self.pass_to(0).map(drop)
    }

    /// Passes to the first step from here in which anyone can act, and says whether there was one.
    fn pass_to(&mut self, first: usize) -> Decided<bool> {
        let mut step = first;
        let mut who = Ids::new();
        let mut owes_morale = false;
        loop {
            let Some(members) = self.steps().get(step) else { return Ok(false) };
            for &member in members.as_slice() {
                if let Some(it) = self.state.creature(member).filter(|it| self.has_a_turn(it)) {
                    who.push(member);
                    owes_morale |= it.fight.morale_due > 0;
                }
            }
            if !who.is_empty() {
                break;
            }
            step += 1;
        }
        self.close_steps(first.saturating_sub(1)..step, first > 0)?;
        if self.state.abreast().is_some() {
            self.close_ranks(who[0]);
        }
        self.begin_step(step, who)?;
        if owes_morale {
            self.emit(FightEvent::MoraleNow);
        }
        Ok(true)
    }

    /// The rank behind steps into any gap as its side's turn comes.
    fn close_ranks(&mut self, first_up: CreatureId) {
        let side = self.state.creature(first_up).map(|first| first.side());
        let round = self.state.round();
        let has_fallen = |it: &Creature| it.fight.fell == round && Some(it.side()) == side;
        for &gap in &ids(self.state.creatures_that(has_fallen)) {
            self.emit(FightEvent::Marked(gap, Mark::Replaced));
        }
    }

    /// In one list, so has whoever may get up as it begins.
    #[inline]
    pub(super) fn has_a_turn(&self, creature: &Creature) -> bool {
        let may_rise = || {
            creature
                .monster()
                .is_some_and(|it| it.features.iter().any(|it| it.on == Some(Trigger::TurnStart)))
        };
        creature.is_able()
            || creature.is_present()
                && self.game.combat().options().has_one_list
                && (self.is_dying(creature) || may_rise())
    }

    pub(super) fn begin_step(&mut self, step: usize, who: Ids) -> Decided {
        self.emit(FightEvent::Up(step, who));
        if self.are_turns_idle() {
            return Ok(());
        }
        self.members_of(step..step + 1).iter().try_for_each(|&(_, who)| self.begin_turn(who))
    }

    fn steps(&self) -> &[Ids] {
        self.state.encounter.as_ref().map_or(&[], |encounter| &encounter.steps)
    }

    /// Whether the beginning and the end of a turn can change nothing.
    #[inline]
    fn are_turns_idle(&self) -> bool {
        self.is_quiet() && !self.game.is_fifth()
    }

    /// Those in these steps whose turns can set anything off, each with its step.
    fn members_of(&self, steps: Range<usize>) -> Vec<(usize, CreatureId)> {
        let recovers = self.game.is_fifth();
        let matters = |it: &Arc<Creature>| {
            it.is_present()
                && (recovers
                    || self.answers_to(it, Trigger::TurnStart)
                    || self.answers_to(it, Trigger::TurnEnd))
        };
        let mut members = Vec::new();
        for step in steps.start..steps.end.min(self.steps().len()) {
            for &who in &self.steps()[step] {
                if self.state.creature(who).is_some_and(matters) {
                    members.push((step, who));
                }
            }
        }
        members
    }

    fn begin_turn(&mut self, who: CreatureId) -> Decided {
        if self.game.is_fifth() {
            self.recover_for_turn(who)?;
        }
        self.trigger(Trigger::TurnStart, who, None, Occasion::none()).map(drop)
    }

    /// Those who cannot act still have a turn, in which a condition may end.
    fn close_steps(&mut self, steps: Range<usize>, first_has_begun: bool) -> Decided {
        if self.are_turns_idle() {
            return Ok(());
        }
        for &(step, who) in &self.members_of(steps.clone()) {
            if step > steps.start || !first_has_begun {
                self.begin_turn(who)?;
            }
            self.trigger(Trigger::TurnEnd, who, None, Occasion::none())?;
        }
        self.end_turns(steps);
        Ok(())
    }

    pub(in crate::campaign) fn next(&mut self) -> Decided {
        if self.pass_to(self.encounter()?.up.saturating_add(1))? {
            Ok(())
        } else {
            self.begin_round()
        }
    }

    pub(super) fn declare(&mut self, who: CreatureId, intent: &Intent) -> Decided {
        let round = self.encounter()?.round;
        let creature = self.creature(who)?;
        match intent {
            Intent::Retreat { next_round } => {
                let rounds = if *next_round && round > 0 { 2 * ROUND } else { ROUND };
                self.afflict(
                    who,
                    Effect::of(Condition::Retreating).until(Some(self.state.now.after(rounds))),
                )
            }
            Intent::Spell(spell) => {
                if creature.sheet().is_some_and(|sheet| {
                    sheet.spells.memorised.iter().all(|copy| copy.name() != spell)
                }) {
                    self.forbid(Violation::NotMemorised {
                        who: self.name(who),
                        spell: spell.clone(),
                    })?;
                }
                self.done(FightEvent::Declared { who, spell: Some(spell.clone()) })
            }
            Intent::Nothing => self.done(FightEvent::Declared { who, spell: None }),
        }
    }

    pub(in crate::campaign) fn end(&mut self) -> Decided {
        for (who, item) in self.encounter()?.thrown.clone() {
            let to = if self.state.living().any(|member| member.id == who) {
                Holder::Someone(who)
            } else {
                Holder::Ground
            };
            self.note_move(item, Holder::Nobody, to, How::Recovered);
        }
        self.conclude()
    }

    /// An encounter takes at least a turn, and ends on one.
    pub(super) fn conclude(&mut self) -> Decided {
        let (rounds, began) =
            self.encounter().map(|encounter| (encounter.round, encounter.began))?;
        let mut defeated = Vec::<(Name, u32)>::new();
        let mut xp = 0_u32;
        for monster in self
            .state
            .side(Side::Foes)
            .filter(|foe| foe.is_defeated())
            .filter_map(|foe| foe.monster())
        {
            xp = xp
                .checked_add(self.game.advancement().map_or(0, |rules| rules.monster_xp(monster)))
                .ok_or(Refusal::TooMuch)?;
            match defeated.iter_mut().find(|(name, _)| *name == monster.name) {
                Some((_, count)) => *count += 1,
                None => defeated.push((monster.name.clone(), 1)),
            }
        }
        self.state.expedition.owed_for_monsters.checked_add(xp).ok_or(Refusal::TooMuch)?;
        self.trigger_party(Trigger::EncounterEnd, "")?;
        self.refill(&[Refill::Fight])?;
        self.remind_of_summoned();
        self.end_with_encounter();
        self.leave_residents();
        self.emit(FightEvent::Ended { rounds, defeated, xp });
        if !self.game.combat().options().takes_a_turn {
            return self.pass(ROUND, Activity::Fighting).map(drop);
        }
        let end = self
            .state
            .now
            .max(began.after(TURN))
            .0
            .checked_next_multiple_of(TURN)
            .ok_or(Refusal::Limit("all of time"))?;
        self.pass(end - self.state.now.0, Activity::Fighting).map(drop)
    }
}
