//! Saving throws, ability checks, skills and loyalty.

use super::{PartyEvent, Trial};
use crate::campaign::dice_bag::Subject;
use crate::campaign::play::{Decided, Play};
use crate::campaign::{Breach, Refusal};
use crate::content::{Ability, Skill, Supply};
use crate::names::Name;
use crate::rules::bx::trials::{self, Peril};
use crate::rules::check::Check;

impl Play<'_> {
    /// Returns whether it succeeded.
    pub(in crate::campaign) fn note_trial(
        &mut self,
        who: &Name,
        trial: Trial,
        check: Check,
    ) -> bool {
        let success = check.success;
        self.emit(PartyEvent::Tested { who: who.clone(), trial, check: Box::new(check) });
        success
    }

    pub(in crate::campaign) fn save(&mut self, who: &Name, peril: &Peril) -> Decided<bool> {
        let game = self.game;
        let check = game.saving_throw(
            &*self.creature(who)?,
            peril,
            &mut self.dice_of(who, Subject::Checks),
        )?;
        let saved = self.note_trial(
            who,
            peril.ability.map_or(
                Trial::Save(peril.kind),
                if peril.is_check { Trial::Ability } else { Trial::SaveBy },
            ),
            check,
        );
        if !saved {
            self.disrupt(who)?;
        }
        Ok(saved)
    }

    pub(super) fn check(&mut self, who: &Name, ability: Ability, modifier: i32) -> Decided {
        self.sheet(who)?;
        let check = trials::ability_check(
            &*self.creature(who)?,
            ability,
            modifier,
            &mut self.dice_of(who, Subject::Checks),
        )?;
        self.note_trial(who, Trial::Ability(ability), check);
        Ok(())
    }

    /// Of several, only those who have the skill try.
    pub(super) fn skill(&mut self, named: &[Name], skill: Skill, modifier: i32) -> Decided {
        let chance = |play: &Self, who: &Name| {
            play.sheet(who).ok().and_then(|sheet| sheet.class.as_ref()?.skill(skill, sheet.level))
        };
        let skilled: Vec<_> =
            named.iter().filter(|who| chance(self, who).is_some()).cloned().collect();
        if skilled.is_empty() {
            return Err(Refusal::Unskilled(skill));
        }
        self.each_living(&skilled, |play, who| {
            if skill == Skill::Locks && play.sheet(who)?.supply(Supply::Tools).is_none() {
                play.forbid(Breach::Lacks { who: who.clone(), supply: Supply::Tools })?;
            }
            let check = trials::skill_check(
                skill,
                chance(play, who).unwrap_or(0),
                modifier,
                &mut play.dice_of(who, Subject::Checks),
            )?;
            let noticed = skill == Skill::Pockets && trials::theft_is_noticed(&check);
            play.note_trial(who, Trial::Skill(skill), check);
            if noticed {
                play.emit(PartyEvent::TheftNoticed);
            }
            Ok(())
        })
    }

    /// Of several, only the retainers are tested.
    pub(in crate::campaign) fn loyalty(&mut self, named: &[Name], modifier: i32) -> Decided {
        let loyalty = |play: &Self, who: &Name| Some(play.state.creature(who)?.retainer()?.loyalty);
        let retainers: Vec<_> =
            named.iter().filter(|who| loyalty(self, who).is_some()).cloned().collect();
        if retainers.is_empty() {
            return Err(Refusal::NoRetainer);
        }
        self.each_living(&retainers, |play, who| {
            let check = trials::roll_under(
                (2, 6),
                loyalty(play, who).unwrap_or(0).into(),
                modifier,
                &mut play.dice(Subject::Checks),
            )?;
            play.note_trial(who, Trial::Loyalty, check);
            Ok(())
        })
    }
}
