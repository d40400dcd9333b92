//! Experience, levels gained and levels drained.

use super::{LevelChange, PartyEvent};
use crate::campaign::dice_bag::Subject;
use crate::campaign::play::{Decided, Play};
use crate::campaign::{Breach, Refusal};
use crate::names::Name;
use crate::rules::bx::character::hit_points_of_level;
use crate::rules::bx::{experience, figures};
use crate::rules::throw::Throw;

impl Play<'_> {
    /// Among the living, the remainder being lost.
    pub(in crate::campaign) fn share_xp(&mut self, total: u32) -> Decided {
        let survivors = self.state.living_names();
        let heads = survivors.len() as u32;
        let share = total.checked_div(heads).ok_or(Refusal::NobodyAlive)?;
        self.emit(PartyEvent::XpShared { total, heads });
        survivors.iter().try_for_each(|who| self.award_xp(who, share))
    }

    pub(super) fn award_xp(&mut self, who: &Name, share: u32) -> Decided {
        if self.creature(who)?.dead {
            self.forbid(Breach::Dead(who.clone()))?;
        }
        let award = experience::award(&*self.sheet(who)?, share);
        self.emit(PartyEvent::XpGained { who: who.clone(), award });
        loop {
            let (creature, sheet) = (self.creature(who)?, self.sheet(who)?);
            let Some(class) =
                sheet.class.as_ref().filter(|class| class.level_at(sheet.xp) > sheet.level)
            else {
                return Ok(());
            };
            let level = sheet.level + 1;
            let throw = hit_points_of_level(
                class,
                level,
                sheet.scores,
                &mut self.dice_of(who, Subject::Advancement),
            )?;
            let [hp, max_hp] =
                [creature.hp, creature.max_hp].map(|hp| hp.saturating_add(throw.total().max(1)));
            self.emit(PartyEvent::Levelled(LevelChange {
                who: who.clone(),
                level,
                xp: sheet.xp,
                throw,
                hp,
                max_hp,
            }));
        }
    }

    pub(in crate::campaign) fn drain(
        &mut self,
        who: &Name,
        levels: u8,
        midway: bool,
        by: Option<&Name>,
    ) -> Decided {
        if self.creature(who)?.dead {
            return Err(Refusal::Dead(who.clone()));
        }
        for _ in 0..levels {
            let creature = self.creature(who)?;
            let Some(level @ 1..) = figures::hit_dice(&creature).count.checked_sub(1) else {
                return self.kill(who, by);
            };
            let dice = &mut self.dice_of(who, Subject::Advancement);
            let (throw, xp) =
                match creature.sheet().and_then(|sheet| Some((sheet, sheet.class.as_ref()?))) {
                    Some((sheet, class)) => (
                        hit_points_of_level(class, level + 1, sheet.scores, dice)?,
                        experience::after_drain(class, level, midway),
                    ),
                    None => (Throw::roll(1, 8, dice)?, 0),
                };
            let [hp, max_hp] = [creature.hp, creature.max_hp]
                .map(|hp| hp.saturating_sub(throw.total().max(1)).max(1));
            self.emit(PartyEvent::Drained(LevelChange {
                who: who.clone(),
                level,
                xp,
                throw,
                hp,
                max_hp,
            }));
        }
        self.forget_excess(who)
    }
}
