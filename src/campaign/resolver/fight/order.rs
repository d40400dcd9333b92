//! Initiative, and the steps of a round that follow from it.

use std::borrow::Cow;
use std::sync::Arc;

use crate::campaign::event::{FightEvent, Mark};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Occasion, StreamId};
use crate::content::{Modifier, Quality};
use crate::names::Name;
use crate::rules::Flag;
use crate::rules::check::SaveRequest;
use crate::rules::creature::{Creature, Ids};
use crate::rules::initiative::{Method, Roller, Side, Standings, Throws, roll_off};
use crate::rules::throw::Throw;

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

    pub(super) fn steps_of(&self, standings: &Standings) -> Vec<Ids> {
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

    pub(super) fn initiative(&mut self) -> Decided<Standings> {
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
}
