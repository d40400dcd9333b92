//! What a forecast has learnt of blows. The rules decide each the first time; when the same blow is rolled with the same
//! faces, the wound is dealt again without working it out.

use std::sync::Arc;

use crate::campaign::action::{Attack, With};
use crate::campaign::event::{FightEvent, Mark};
use crate::campaign::resolver::health::Wound;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Hits, StreamId};
use crate::campaign::{Event, State};
use crate::content::{Modifier, Test};
use crate::random::{Die, Source};
use crate::rules::Flag;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::strike::Strike;

/// They are searched in turn.
const MOST_BLOWS: usize = 100;
/// Dice that can fall in more ways seldom fall alike twice.
const MOST_WAYS: u64 = 5000;

pub(in crate::campaign) struct Memory {
    /// Only creatures that are as they began are worth learning.
    beginning: State,
    blows: Vec<KnownBlow>,
    /// Of the blow that is being learnt.
    lesson: Option<Lesson>,
}

struct KnownBlow {
    attacker: Arc<Creature>,
    target: Arc<Creature>,
    circumstances: Circumstances,
    /// `None` if more than the faces decide it.
    falls: Option<Fall>,
}

/// All that a steady blow depends on, besides its two creatures.
#[derive(Clone, Copy, PartialEq)]
struct Circumstances {
    routine: Option<usize>,
    blow: usize,
    range: Option<u32>,
    range_modifier: Option<i32>,
    tired: bool,
    sunlit: bool,
}

/// The ways in which the dice have fallen so far.
#[derive(Clone, Default)]
enum Fall {
    #[default]
    Unknown,
    /// What follows each side of the next die.
    Roll(Die, Vec<Fall>),
    Miss,
    Hit(Arc<Wound>),
}

#[derive(Default)]
struct Lesson {
    wound: Option<Wound>,
    /// The numbers of events and of dice as the wound began, and as it ended.
    marks: Vec<(usize, usize)>,
}

impl Memory {
    pub fn of(beginning: State) -> Self {
        Self { beginning, blows: Vec::new(), lesson: None }
    }

    #[inline]
    fn find(&mut self, strike: &Strike, circumstances: Circumstances) -> Option<&mut KnownBlow> {
        self.blows.iter_mut().find(|known| {
            known.attacker.shares_nature(strike.attacker)
                && known.target.shares_nature(strike.target)
                && known.circumstances == circumstances
                && known.attacker.bears_the_same(strike.attacker)
                && known.target.bears_the_same(strike.target)
        })
    }

    fn add(&mut self, strike: &Strike, circumstances: Circumstances) -> Option<()> {
        let [attacker, target] = [strike.attacker, strike.target].map(|now| {
            let began = self.beginning.creature(now.id)?;
            (began.shares_nature(now) && began.bears_the_same(now)).then(|| began.clone())
        });
        let (attacker, target) = attacker.zip(target).filter(|_| self.blows.len() < MOST_BLOWS)?;
        let is_steady = is_steady(&attacker)
            && is_steady(&target)
            && strike.means.blow().is_none_or(|blow| blow.riders.is_empty());
        let falls = is_steady.then(Fall::default);
        self.blows.push(KnownBlow { attacker, target, circumstances, falls });
        Some(())
    }
}

/// Whether no wound, death or round can change what its features add to a blow.
fn is_steady(creature: &Creature) -> bool {
    let is_of_morale = |it: &Modifier| matches!(it, Modifier::Morale(_) | Modifier::MoraleIs(_));
    creature.features().all(|(_, feature)| {
        feature.when.iter().all(Test::is_steady)
            || feature.opponent.is_empty() && feature.modifiers.iter().all(is_of_morale)
    })
}

impl Fall {
    fn learn(&mut self, dice: &[(Die, u64)], end: Self) {
        let Some((&(die, side), rest)) = dice.split_first() else { return *self = end };
        if let Self::Unknown = self {
            *self = Self::Roll(die, vec![Self::Unknown; die.sides().get() as usize]);
        }
        if let Self::Roll(_, sides) = self {
            _ = sides.get_mut(side as usize).map(|next| next.learn(rest, end));
        }
    }
}

impl Resolver<'_> {
    /// Strikes by the rules, or else as they had it the last time. `blow` is its place in the routine.
    #[inline]
    pub(super) fn strike_or_recall(
        &mut self,
        strike: &Strike,
        (attack, blow): (&Attack, usize),
        hits: &mut Hits,
        by_the_rules: impl FnOnce(&mut Self, &mut Hits) -> Decided,
    ) -> Decided {
        let routine = match attack.with {
            _ if self.memory.is_none() || !self.can_recall(strike) => {
                return by_the_rules(self, hits);
            }
            None => None,
            Some(With::Routine(routine)) => Some(routine),
            Some(_) => return by_the_rules(self, hits),
        };
        let circumstances = Circumstances {
            routine,
            blow,
            range: attack.range,
            range_modifier: strike.range_modifier,
            tired: strike.tired,
            sunlit: self.state.is_sunlit(),
        };
        match self.recall_blow(strike, circumstances) {
            Recalled::Miss => Ok(()),
            Recalled::Hit(wound) => {
                hits.push(strike.means.name());
                self.disrupt(strike.target.id)?;
                self.wound(strike.target.id, wound.dealt_again_by(strike.attacker.id))
            }
            Recalled::Never => by_the_rules(self, hits),
            Recalled::NotYet => {
                let told = self.begin_lesson();
                let struck = by_the_rules(self, hits);
                self.end_lesson(strike, circumstances, told, struck.is_ok());
                struck
            }
        }
    }

    /// A game that is data may read hit points in any formula.
    #[inline]
    fn can_recall(&self, strike: &Strike) -> bool {
        self.is_quiet()
            && self.state.own_game.is_none()
            && !self.state.ruleset.is_on(Flag::ShieldsSplinter)
            && (strike.range_modifier.is_some() || self.state.gap() == 0)
            && strike.attacker.has_acted(self.state.round())
            && strike.target.is_able()
    }

    /// Where it has no answer, the dice are left as they were.
    #[inline]
    fn recall_blow(&mut self, strike: &Strike, circumstances: Circumstances) -> Recalled {
        let Some(memory) = &mut self.memory else { return Recalled::Never };
        let mut fall = match memory.find(strike, circumstances) {
            Some(KnownBlow { falls: Some(falls), .. }) => &*falls,
            Some(_) => return Recalled::Never,
            None => {
                return memory
                    .add(strike, circumstances)
                    .map_or(Recalled::Never, |()| Recalled::NotYet);
            }
        };
        let position = self.state.streams.of(StreamId::Combat);
        let stream = self.streams.at(StreamId::Combat, *position);
        let recalled = loop {
            fall = match fall {
                Fall::Unknown => return Recalled::NotYet,
                Fall::Miss => break Recalled::Miss,
                Fall::Hit(wound) => break Recalled::Hit(wound.clone()),
                Fall::Roll(die, sides) => {
                    let side = stream.draw(*die).map(|face| face.value.abs_diff(die.lowest()));
                    side.ok().and_then(|side| sides.get(side as usize)).unwrap_or(&Fall::Unknown)
                }
            };
        };
        *position = stream.position();
        recalled
    }

    fn begin_lesson(&mut self) -> usize {
        self.streams.drawn = Some(Vec::new());
        self.memory.iter_mut().for_each(|memory| memory.lesson = Some(Lesson::default()));
        self.events().len()
    }

    /// Deals the wound of a blow, and notes it if the blow is being learnt.
    pub(super) fn wound_by_blow(&mut self, strike: &Strike, wound: Wound) -> Decided {
        self.mark_lesson(Some(&wound));
        self.wound(strike.target.id, wound)?;
        self.mark_lesson(None);
        Ok(())
    }

    fn mark_lesson(&mut self, wound: Option<&Wound>) {
        let Some(Memory { lesson: Some(lesson), .. }) = &mut self.memory else { return };
        lesson.marks.push((self.events.len(), self.streams.drawn.as_ref().map_or(0, Vec::len)));
        if let Some(wound) = wound {
            lesson.wound = Some(wound.dealt_again_by(CreatureId::default()));
        }
    }

    /// It is kept only if nothing but the roll and the wound came of it.
    fn end_lesson(
        &mut self,
        strike: &Strike,
        circumstances: Circumstances,
        told: usize,
        is_done: bool,
    ) {
        let drawn = self.streams.drawn.take().unwrap_or_default();
        let Some(memory) = &mut self.memory else { return };
        let Some(Lesson { wound, marks }) = memory.lesson.take().filter(|_| is_done) else {
            return;
        };
        let end = (self.events.len(), drawn.len());
        let (before, after) = match marks[..] {
            [] => (end, end),
            [before, after] => (before, after),
            _ => return,
        };
        let is_plain = |event: &Event| match event {
            Event::Fight(FightEvent::Attacked { .. }) | Event::RuleMattered(..) => true,
            Event::Fight(FightEvent::Marked(_, Mark::Disturbed)) => wound.is_some(),
            _ => false,
        };
        let is_miss = self.events.get(told).and_then(Event::verdict).is_some_and(|it| !it.success);
        let mut others = self.events[told..before.0].iter().chain(&self.events[after.0..]);
        let dice = &drawn[..before.1];
        let is_usual =
            |&(stream, die, _): &(_, Die, _)| stream == StreamId::Combat && die.lowest() == 1;
        let ways = dice.iter().try_fold(1_u64, |ways, it| ways.checked_mul(it.1.sides().get()));
        if others.all(is_plain)
            && (is_miss || wound.is_some())
            && after.1 == end.1
            && ways.is_some_and(|ways| ways <= MOST_WAYS)
            && dice.iter().all(is_usual)
            && let Some(KnownBlow { falls: Some(falls), .. }) = memory.find(strike, circumstances)
        {
            let sides: Vec<_> =
                dice.iter().map(|&(_, die, face)| (die, face.abs_diff(1))).collect();
            falls.learn(&sides, wound.map_or(Fall::Miss, |wound| Fall::Hit(Arc::new(wound))));
        }
    }
}

enum Recalled {
    Miss,
    Hit(Arc<Wound>),
    NotYet,
    Never,
}
