//! Rounds, the order within them, and the end of the encounter.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::campaign::action::Intent;
use crate::campaign::event::{FightEvent, Holder, How, Mark};
use crate::campaign::resolver::expedition::Activity;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Occasion, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::{Condition, Modifier, Quality, Trigger};
use crate::names::Name;
use crate::rules::Flag;
use crate::rules::check::SaveRequest;
use crate::rules::creature::{Creature, CreatureId, Ids, ids};
use crate::rules::effect::Effect;
use crate::rules::initiative::{Method, Roller, Side, Standings, Throws, roll_off};
use crate::rules::throw::Throw;
use crate::rules::time::{ROUND, TURN};
use crate::rules::track::Refill;

/// When in the round a creature acts, whatever the initiative.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Timing {
    First,
    Usual,
    Last,
}

#[inline]
fn is_of_order(modifier: &Modifier) -> bool {
    matches!(modifier, Modifier::Initiative(_) | Modifier::ActsFirst | Modifier::ActsLast)
}

/// Whether anything but its weapon could change when it acts.
#[inline]
fn may_be_swayed(creature: &Creature) -> bool {
    !creature.is_plain() || creature.may_have(is_of_order)
}

fn timing(creature: &Creature) -> Timing {
    if creature.has(Modifier::ActsFirst) {
        Timing::First
    } else if creature.has(Modifier::ActsLast) {
        Timing::Last
    } else {
        timing_of_weapon(creature)
    }
}

#[inline]
fn timing_of_weapon(creature: &Creature) -> Timing {
    // A caster is not slowed by the staff in their hand.
    let weapon =
        creature.sheet().and_then(|it| it.wielded()).filter(|_| creature.fight.declared.is_none());
    if weapon.is_some_and(|weapon| weapon.is(Quality::Slow)) { Timing::Last } else { Timing::Usual }
}

#[inline]
fn add_step(steps: &mut Vec<Ids>, step: Ids) {
    if !step.is_empty() {
        steps.push(step);
    }
}

impl Resolver<'_> {
    /// As it will be in the round that is about to begin.
    fn at_the_start<'a>(&self, creature: &'a Creature) -> Cow<'a, Creature> {
        let occasion = Occasion { is_before_round: true, ..Occasion::default() };
        self.state.situated_for(creature, None, &occasion, is_of_order)
    }

    pub(in crate::campaign) fn begin_round(&mut self) -> Decided {
        let (round, surprised) = self
            .encounter()
            .map(|encounter| (encounter.round.saturating_add(1), encounter.surprised))?;
        if round > 1 {
            self.close_steps(self.encounter()?.up..usize::MAX, true)?;
            self.pass(ROUND, Activity::Fighting)?;
        }
        let standings = match surprised.filter(|_| round == 1) {
            Some(side) => vec![(Roller::Side(side.other()), Throws::new())],
            None => self.initiative()?,
        };
        let steps = self.steps_of(&standings);
        self.emit(FightEvent::RoundBegan { round, standings, steps });
        self.trigger_round()?;
        self.pass_to(0).map(drop)
    }

    fn steps_of(&self, standings: &Standings) -> Vec<Ids> {
        let mut steps = Vec::with_capacity(standings.len());
        let [mut first, mut last] = [Vec::new(), Vec::new()];
        for (roller, _) in standings {
            let [mut early, mut usual, mut late] = [const { Ids::new_const() }; 3];
            let mut place = |creature: &Arc<Creature>| {
                let when = match may_be_swayed(creature) {
                    true => timing(&self.at_the_start(creature)),
                    false => timing_of_weapon(creature),
                };
                match when {
                    Timing::First => early.push(creature.id),
                    Timing::Usual => usual.push(creature.id),
                    Timing::Last => late.push(creature.id),
                }
            };
            match *roller {
                Roller::Side(side) => self.state.present(side).for_each(place),
                Roller::One(who) => _ = self.state.creature(who).map(&mut place),
            }
            add_step(&mut first, early);
            add_step(&mut steps, usual);
            add_step(&mut last, late);
        }
        if !(first.is_empty() && last.is_empty()) {
            steps = [first, steps, last].concat();
        }
        let by_saves =
            matches!(self.game.combat().initiative(&self.state.ruleset), Method::BySave(_));
        if !(by_saves || self.game.combat().options().has_one_list) {
            return steps;
        }
        steps.dedup_by(|later, earlier| {
            let pair = self.state.creature(later[0]).zip(self.state.creature(earlier[0]));
            let is_shared = pair.is_some_and(|(one, other)| {
                by_saves && one.side() == other.side()
                    || one.fight.initiative == other.fight.initiative
                        && self.are_grouped(one, other)
            });
            if is_shared {
                earlier.extend_from_slice(later);
            }
            is_shared
        });
        steps
    }

    fn initiative(&mut self) -> Decided<Standings> {
        let game = self.game;
        let ruleset = self.state.ruleset;
        let everyone: Vec<_>;
        let rollers: &[Roller] = match game.combat().initiative(&ruleset) {
            Method::BySide => &[Roller::Side(Side::Party), Roller::Side(Side::Foes)],
            Method::OneDie => {
                let throw = Throw::roll(1, 6, &mut self.dice(StreamId::Combat))?;
                let first = if throw.total() >= 4 { Side::Party } else { Side::Foes };
                return Ok(vec![
                    (Roller::Side(first), [throw].into()),
                    (Roller::Side(first.other()), Throws::new()),
                ]);
            }
            Method::D20Each => return self.standing_order(),
            Method::PartyFirst => {
                return Ok([Side::Party, Side::Foes]
                    .map(|side| (Roller::Side(side), Throws::new()))
                    .into());
            }
            Method::BySave(stat) => return self.order_by_saves(&stat),
            Method::ByIndividual => {
                let all = self.state.present(Side::Party).chain(self.state.present(Side::Foes));
                everyone = all.map(|creature| Roller::One(creature.id)).collect();
                &everyone
            }
        };
        let leader =
            self.state.living().next().map(|member| member.name.clone()).unwrap_or_default();
        let standings = roll_off(rollers, |roller| match roller {
            Roller::Side(Side::Party) => {
                Throw::roll(1, 6, &mut self.dice_of_player(leader.clone(), StreamId::Combat))
            }
            Roller::Side(Side::Foes) => {
                let modifier = self.state.present(Side::Foes).fold(None, |best, foe| {
                    let bonus = || self.at_the_start(foe).bonus(Modifier::Initiative);
                    best.max(Some(if may_be_swayed(foe) { bonus() } else { 0 }))
                });
                Ok(Throw::roll(1, 6, &mut self.dice(StreamId::Combat))?.plus(modifier.unwrap_or(0)))
            }
            Roller::One(who) => {
                let modifier = self.state.creature(*who).map_or(0, |creature| {
                    game.combat().initiative_modifier(&self.at_the_start(creature))
                });
                Ok(Throw::roll(1, 6, &mut self.dice_of(*who, StreamId::Combat))?.plus(modifier))
            }
        })?;
        if ruleset.is_on(Flag::IndividualInitiative) && self.state.round() == 0 {
            self.credit(Flag::IndividualInitiative);
        }
        Ok(standings)
    }

    fn order_by_saves(&mut self, stat: &Name) -> Decided<Standings> {
        let mut order = vec![(0, Roller::Side(Side::Foes))];
        for member in self.state.present(Side::Party).cloned().collect::<Vec<_>>() {
            let place = match member.fight.initiative {
                Some(place) => place,
                None => {
                    let place = if member.is_able()
                        && self.save(member.id, &SaveRequest::with(stat.clone()))?
                    {
                        1
                    } else {
                        -1
                    };
                    self.emit(FightEvent::Marked(member.id, Mark::Initiative(place)));
                    place
                }
            };
            order.push((place, Roller::One(member.id)));
        }
        order.sort_by_key(|&(place, _)| -place);
        Ok(order.into_iter().map(|(_, roller)| (roller, Throws::new())).collect())
    }

    /// Those who have rolled keep their totals, and newcomers roll. Among equals the better modifier goes first.
    pub(super) fn standing_order(&mut self) -> Decided<Standings> {
        let everyone: Vec<_> = self
            .state
            .present(Side::Party)
            .chain(self.state.present(Side::Foes))
            .cloned()
            .collect();
        let mut order = Vec::new();
        let mut firsts: Vec<&Arc<Creature>> = Vec::new();
        for creature in &everyone {
            let who = creature.id;
            // The first of a kind to roll now does so for them all.
            if creature.fight.initiative.is_none() {
                match firsts.iter().find(|first| self.are_grouped(first, creature)) {
                    Some(first) => {
                        let total = self.creature(first.id)?.fight.initiative.unwrap_or(0);
                        self.emit(FightEvent::Marked(who, Mark::Initiative(total)))
                    }
                    None if self.are_grouped(creature, creature) => firsts.push(creature),
                    None => {}
                }
            }
            let creature = self.creature(who)?;
            let modifier = self.game.combat().initiative_modifier(&creature);
            let throws = match creature.fight.initiative {
                Some(_) => Throws::new(),
                None => {
                    [Throw::roll_plus(1, 20, modifier, &mut self.dice_of(who, StreamId::Combat))?]
                        .into()
                }
            };
            throws.iter().for_each(|throw| {
                self.emit(FightEvent::Marked(who, Mark::Initiative(throw.total())))
            });
            order.push((
                (creature.fight.initiative.or(throws.first().map(Throw::total)), modifier),
                (Roller::One(who), throws),
            ));
        }
        order.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
        Ok(order.into_iter().map(|(_, standing)| standing).collect())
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
