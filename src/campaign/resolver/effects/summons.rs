//! Outcomes that bring creatures into a fight, send them out of it, or make them ready for it.

use std::sync::Arc;

use super::Origin;
use crate::campaign::action::Spawn;
use crate::campaign::event::{FightEvent, Mark};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::content::{Listed, Monster, Outcome, Quantity, Spell, SpellList, Status, Summoned};
use crate::rules::creature::{Creature, CreatureId, Departure};
use crate::rules::initiative::Side;
use crate::rules::throw::{Throw, pick};

const SUMMONED: &str = "summoned";

impl Resolver<'_> {
    /// Monsters are kept only while an encounter lasts, and magic may keep them longer.
    pub(in crate::campaign) fn remind_of_summoned(&mut self) {
        let is_summoned =
            |it: &Creature| it.effects.iter().any(|effect| effect.is_called(SUMMONED));
        let staying = self.state.present(Side::Party).filter(|it| is_summoned(it));
        for who in staying.map(|it| it.id).collect::<Vec<_>>() {
            let text = "They leave the list with the encounter. While the magic lasts, `spawn … ally` brings them into the next.";
            self.show_special(who, &SUMMONED.into(), text);
        }
    }

    /// What magic brings stays only as long as the magic.
    pub(super) fn summon(
        &mut self,
        origin: &Origin,
        count: Option<Quantity>,
        what: &Summoned,
    ) -> Decided {
        let monster: Arc<Monster> = match what {
            Summoned::Listed(name) => self.listed(origin, name)?,
            Summoned::Figures(monster) => monster.clone(),
            Summoned::Kin => match origin.owner.monster() {
                Some(monster) => monster.clone(),
                None => return Ok(()),
            },
        };
        let count = match count {
            Some(count) => self.force(origin, count, 1)?.total(),
            None => (origin.level / monster.hd.count.max(1)).into(),
        };
        if count <= 0 {
            return Ok(());
        }
        let last = self.state.last_creature;
        self.bring_in(count, &Spawn { side: origin.owner.side(), ..Spawn::foes(monster) })?;
        if origin.magic.is_none() {
            return Ok(());
        }
        let come: Vec<_> =
            self.state.creatures().map(|each| each.id).filter(|&id| id > last).collect();
        let summoned =
            Status { name: SUMMONED.into(), then: vec![Outcome::Flee], ..Status::default() };
        self.lay(origin, &summoned, &come)
    }

    pub(super) fn run_off(&mut self, targets: &[CreatureId]) -> Decided {
        let going = self.those(targets, |target| target.is_present());
        if going.is_empty() || self.state.encounter.is_none() {
            return Ok(());
        }
        self.depart(&going, Departure::Fled)
    }

    pub(super) fn check_nerve(&mut self, targets: &[CreatureId]) -> Decided {
        let shaken = self.those(targets, |target| target.checks_morale());
        if shaken.is_empty() { Ok(()) } else { self.morale(&shaken, 0) }
    }

    pub(super) fn part_the_sides(&mut self, feet: Quantity) -> Decided {
        if self.state.encounter.is_none() {
            return Ok(());
        }
        let throw = Throw::of_quantity(feet, &mut self.dice(StreamId::Combat))?;
        let feet = throw.total().max(0).unsigned_abs();
        self.done(FightEvent::Distance { feet, throw: Some(throw).filter(|throw| throw.sides > 0) })
    }

    /// One that was given spells of its own keeps to those.
    pub(super) fn learn_at_random(
        &mut self,
        who: CreatureId,
        list: SpellList,
        slots: &[u8],
    ) -> Decided {
        if self.creature(who)?.monster().is_none_or(|monster| !monster.spells.is_empty()) {
            return Ok(());
        }
        let spells = self.rolling_quietly(StreamId::Encounters, |dice| {
            let mut spells = Vec::new();
            for (&count, level) in slots.iter().zip(1..=u8::MAX) {
                let is_listed = |spell: &&Arc<Spell>| spell.list == list && spell.level == level;
                let listed: Vec<_> = Spell::built_in().iter().filter(is_listed).collect();
                for _ in 0..count {
                    spells.extend(pick(&listed, dice)?.map(|spell| spell.name.clone()));
                }
            }
            Ok(spells)
        })?;
        self.done(FightEvent::Marked(who, Mark::Knows(spells)))
    }
}
