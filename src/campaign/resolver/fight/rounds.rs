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
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::effect::Effect;
use crate::rules::initiative::{Method, Roller, Side, Standings, roll_off};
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

fn timing(creature: &Creature) -> Timing {
    // A caster is not slowed by the staff in their hand.
    let weapon = creature
        .sheet()
        .and_then(|sheet| sheet.wielded())
        .filter(|_| creature.fight.declared.is_none());
    if creature.has(Modifier::ActsFirst) {
        Timing::First
    } else if creature.has(Modifier::ActsLast)
        || weapon.is_some_and(|weapon| weapon.is(Quality::Slow))
    {
        Timing::Last
    } else {
        Timing::Usual
    }
}

impl Resolver<'_> {
    /// As it will be in the round that is about to begin.
    fn at_the_start<'a>(&self, creature: &'a Creature) -> Cow<'a, Creature> {
        let is_of_order = |it: &Modifier| {
            matches!(it, Modifier::Initiative(_) | Modifier::ActsFirst | Modifier::ActsLast)
        };
        if !creature.has_feature(|feature| feature.modifiers.iter().any(is_of_order)) {
            return Cow::Borrowed(creature);
        }
        self.state.situated(
            creature,
            None,
            &Occasion { is_before_round: true, ..Occasion::default() },
        )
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
            Some(side) => vec![(Roller::Side(side.other()), Vec::new())],
            None => self.initiative()?,
        };
        let members = |roller: &Roller| -> Vec<&Arc<Creature>> {
            match roller {
                Roller::Side(side) => self.state.present(*side).collect(),
                Roller::One(who) => self.state.creature(*who).into_iter().collect(),
            }
        };
        let mut steps = Vec::new();
        for (roller, _) in &standings {
            let timed: Vec<_> = members(roller)
                .into_iter()
                .map(|it| (timing(&self.at_the_start(it)), it.id))
                .collect();
            for when in [Timing::First, Timing::Usual, Timing::Last] {
                let step: Vec<_> =
                    timed.iter().filter(|(own, _)| *own == when).map(|&(_, who)| who).collect();
                steps.extend((!step.is_empty()).then_some((when, step)));
            }
        }
        steps.sort_by_key(|&(when, _)| when as u8);
        let by_saves =
            matches!(self.game.combat().initiative(&self.state.ruleset), Method::BySave(_));
        steps.dedup_by(|(_, later), (_, earlier)| {
            let pair = self.state.creature(later[0]).zip(self.state.creature(earlier[0]));
            let is_shared = pair.is_some_and(|(one, other)| {
                by_saves && one.side() == other.side()
                    || one.fight.initiative == other.fight.initiative
                        && self.are_grouped(one, other)
            });
            earlier.extend(later.iter().filter(|_| is_shared));
            is_shared
        });
        let steps = steps.into_iter().map(|(_, step)| step).collect();
        self.emit(FightEvent::RoundBegan { round, standings, steps });
        self.trigger_round()?;
        self.pass_to(0).map(drop)
    }

    fn initiative(&mut self) -> Decided<Standings> {
        let game = self.game;
        let ruleset = self.state.ruleset;
        let rollers = match game.combat().initiative(&ruleset) {
            Method::BySide => vec![Roller::Side(Side::Party), Roller::Side(Side::Foes)],
            Method::OneDie => {
                let throw = Throw::roll(1, 6, &mut self.dice(StreamId::Combat))?;
                let first = if throw.total() >= 4 { Side::Party } else { Side::Foes };
                return Ok(vec![
                    (Roller::Side(first), vec![throw]),
                    (Roller::Side(first.other()), Vec::new()),
                ]);
            }
            Method::D20Each => return self.standing_order(),
            Method::PartyFirst => {
                return Ok([Side::Party, Side::Foes]
                    .map(|side| (Roller::Side(side), Vec::new()))
                    .into());
            }
            Method::BySave(stat) => return self.order_by_saves(&stat),
            Method::ByIndividual => {
                let everyone =
                    self.state.present(Side::Party).chain(self.state.present(Side::Foes));
                everyone.map(|creature| Roller::One(creature.id)).collect()
            }
        };
        let leader =
            self.state.living().next().map(|member| member.name.clone()).unwrap_or_default();
        let standings = roll_off(rollers, |roller| match roller {
            Roller::Side(Side::Party) => {
                Throw::roll(1, 6, &mut self.dice_of_player(leader.clone(), StreamId::Combat))
            }
            Roller::Side(Side::Foes) => {
                let foes = self.state.present(Side::Foes);
                let modifier =
                    foes.map(|foe| self.at_the_start(foe).bonus(Modifier::Initiative)).max();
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
        Ok(order.into_iter().map(|(_, roller)| (roller, Vec::new())).collect())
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
                Some(_) => Vec::new(),
                None => vec![Throw::roll_plus(
                    1,
                    20,
                    modifier,
                    &mut self.dice_of(who, StreamId::Combat),
                )?],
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
        let able = |step: &Vec<CreatureId>| {
            step.iter()
                .filter(|who| self.state.creature(**who).is_some_and(|who| self.has_a_turn(who)))
                .cloned()
                .collect()
        };
        let steps = self
            .state
            .encounter
            .iter()
            .flat_map(|encounter| &encounter.steps)
            .map(able)
            .enumerate();
        let up: Option<(usize, Vec<CreatureId>)> =
            steps.skip(first).find(|(_, who): &(usize, Vec<CreatureId>)| !who.is_empty());
        let Some((step, who)) = up else { return Ok(false) };
        let owes_morale = who
            .iter()
            .filter_map(|&who| self.state.creature(who))
            .any(|creature| creature.fight.morale_due > 0);
        self.close_steps(first.saturating_sub(1)..step, first > 0)?;
        // The rank behind steps into any gap as its side's turn comes.
        let side = self.state.creature(who[0]).map(|first| first.side());
        let round = self.state.round();
        let fallen =
            self.state.creatures().filter(|it| Some(it.side()) == side && it.fight.fell == round);
        for gap in fallen.map(|it| it.id).collect::<Vec<_>>() {
            self.emit(FightEvent::Marked(gap, Mark::Replaced));
        }
        self.begin_step(step, who)?;
        if owes_morale {
            self.emit(FightEvent::MoraleNow);
        }
        Ok(true)
    }

    /// In one list, so has whoever may get up as it begins.
    pub(super) fn has_a_turn(&self, creature: &Creature) -> bool {
        let may_rise = || {
            creature
                .monster()
                .is_some_and(|it| it.features.iter().any(|it| it.on == Some(Trigger::TurnStart)))
        };
        creature.is_able()
            || self.game.combat().options().has_one_list
                && creature.is_present()
                && (self.is_dying(creature) || may_rise())
    }

    pub(super) fn begin_step(&mut self, step: usize, who: Vec<CreatureId>) -> Decided {
        self.emit(FightEvent::Up(step, who));
        self.members_of(step..step + 1)
            .into_iter()
            .flatten()
            .try_for_each(|who| self.begin_turn(who))
    }

    /// Those of each of these steps whose turns can set anything off.
    fn members_of(&self, steps: Range<usize>) -> Vec<Vec<CreatureId>> {
        let matters = |who: &CreatureId| {
            self.state.creature(*who).is_some_and(|it| {
                it.is_present()
                    && (self.game.combat().options().states_attacks
                        || [Trigger::TurnStart, Trigger::TurnEnd]
                            .into_iter()
                            .any(|on| self.answers_to(it, on)))
            })
        };
        let order = self.state.encounter.iter().flat_map(|encounter| &encounter.steps);
        order
            .take(steps.end)
            .skip(steps.start)
            .map(|step| step.iter().copied().filter(matters).collect())
            .collect()
    }

    fn begin_turn(&mut self, who: CreatureId) -> Decided {
        if self.game.combat().options().states_attacks {
            self.recover_for_turn(who)?;
        }
        self.trigger(Trigger::TurnStart, who, None, &Occasion::default()).map(drop)
    }

    /// Those who cannot act still have a turn, in which a condition may end.
    fn close_steps(&mut self, steps: Range<usize>, first_has_begun: bool) -> Decided {
        for (place, step) in self.members_of(steps.clone()).into_iter().enumerate() {
            for who in step {
                if place > 0 || !first_has_begun {
                    self.begin_turn(who)?;
                }
                self.trigger(Trigger::TurnEnd, who, None, &Occasion::default())?;
            }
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
        self.trigger_party(Trigger::Aftermath, "")?;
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
