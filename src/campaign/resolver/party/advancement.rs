//! Experience, levels gained and levels drained.

use crate::rules::{Game, Setting};
use std::collections::BTreeSet;

use crate::campaign::event::{LevelChange, PartyEvent};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Killer, Occasion, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::{Ability, Trigger};
use crate::rules::advancement::DrainedTo;
use crate::rules::creature::CreatureId;
use crate::rules::field::Field;

impl Resolver<'_> {
    /// Among the living, the remainder being lost.
    pub(in crate::campaign) fn share_xp(&mut self, total: u32) -> Decided {
        let survivors = self.state.living_ids();
        let heads = survivors.len() as u32;
        let share = total.checked_div(heads).ok_or(Refusal::NobodyAlive)?;
        self.emit(PartyEvent::XpShared { total, heads });
        survivors.iter().try_for_each(|&who| self.award_xp(who, share))
    }

    pub(in crate::campaign) fn award_xp(&mut self, who: CreatureId, share: u32) -> Decided {
        if self.creature(who)?.dead {
            self.forbid(Violation::Dead(self.name(who)))?;
        }
        if self.creature(who)?.follower().is_some() {
            return Err(Refusal::TakesNoXp(self.name(who)));
        }
        let advancement = self.part(Game::advancement)?;
        let award = advancement.award(&*self.sheet(who)?, share);
        self.has_overflowed |= share > 0 && award.xp == u32::MAX;
        self.emit(PartyEvent::XpGained { who, award });
        loop {
            let creature = self.creature(who)?;
            let sheet = self.sheet(who)?;
            let is_earned = |level: &u8| {
                *level <= sheet.highest_level()
                    && advancement.threshold(&sheet, *level).is_some_and(|start| start <= sheet.xp)
            };
            let Some(level) = sheet.level.checked_add(1).filter(is_earned) else {
                return Ok(());
            };
            let (throw, gain) = advancement.next_level(
                &creature,
                &sheet,
                &mut self.dice_of(who, StreamId::Advancement),
            )?;
            let [hp, max_hp] = [creature.hp, creature.max_hp].map(|hp| hp.saturating_add(gain));
            // A level lifts nobody who is down.
            let is_down = creature.hp <= 0
                && (self.game.is_srd() || self.way_of_dying(&creature) != Setting::Dead);
            let hp = if is_down { creature.hp } else { hp };
            self.emit(PartyEvent::Levelled(LevelChange {
                who,
                level,
                xp: sheet.xp,
                throw,
                hp,
                max_hp,
            }));
            if advancement.raises_per_level() > 0 {
                self.emit(PartyEvent::MayRaise(who));
            }
            self.trigger(Trigger::Level, who, None, Occasion::none())?;
        }
    }

    pub(super) fn raise(&mut self, who: CreatureId, abilities: &[Ability]) -> Decided {
        let sheet = self.sheet(who)?;
        let most = *self.game.sheets().score_range().end();
        let different: BTreeSet<_> = abilities.iter().copied().collect();
        if different.len() != abilities.len()
            || different.len() != usize::from(self.part(Game::advancement)?.raises_per_level())
        {
            return Err(Refusal::ThreeAbilities);
        }
        if sheet.raises == 0 {
            self.forbid(Violation::NoLevelGained(self.name(who)))?;
        }
        let raised = |&ability| {
            Field::Score(
                ability,
                sheet.scores[ability].saturating_add(1).min(most.max(sheet.scores[ability])),
            )
        };
        self.emit(PartyEvent::Raised(who));
        self.correct(who, &abilities.iter().map(raised).collect::<Vec<_>>())
    }

    pub(super) fn swap(&mut self, who: CreatureId, [one, other]: [Ability; 2]) -> Decided {
        let sheet = self.sheet(who)?;
        if sheet.swapped {
            self.forbid(Violation::OneSwap)?;
        }
        self.emit(PartyEvent::Swapped(who));
        self.correct(
            who,
            &[Field::Score(one, sheet.scores[other]), Field::Score(other, sheet.scores[one])],
        )
    }

    pub(in crate::campaign) fn drain(
        &mut self,
        who: CreatureId,
        levels: u8,
        to: DrainedTo,
        by: Option<Killer>,
    ) -> Decided {
        if self.creature(who)?.dead {
            return Err(Refusal::Dead(self.name(who)));
        }
        for _ in 0..levels {
            let creature = self.creature(who)?;
            let Some(level @ 1..) = creature.hit_dice().count.checked_sub(1) else {
                return self.kill(who, by);
            };
            let (throw, xp) = self.part(Game::advancement)?.drain(
                &creature,
                level,
                to,
                &mut self.dice_of(who, StreamId::Advancement),
            )?;
            let [hp, max_hp] = [creature.hp, creature.max_hp]
                .map(|hp| hp.saturating_sub(throw.total().max(1)).max(1));
            self.emit(PartyEvent::Drained(LevelChange { who, level, xp, throw, hp, max_hp }));
        }
        self.forget_excess(who)
    }
}
