//! Saving throws, ability checks, skills and loyalty.

use crate::campaign::event::{CheckKind, PartyEvent};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Occasion, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::{Ability, Deed, Skill, Supply};
use crate::rules::Game;
use crate::rules::check::{Check, SaveRequest, roll_under};
use crate::rules::creature::CreatureId;

impl Resolver<'_> {
    /// Returns whether it succeeded.
    pub(in crate::campaign) fn note_check(
        &mut self,
        who: CreatureId,
        kind: CheckKind,
        check: Check,
    ) -> bool {
        let success = check.success;
        self.emit(PartyEvent::Tested { who, kind, check: Box::new(check) });
        success
    }

    pub(in crate::campaign) fn save(
        &mut self,
        who: CreatureId,
        request: &SaveRequest,
    ) -> Decided<bool> {
        let game = self.game;
        let creature = self.creature(who)?;
        let occasion = Occasion {
            save: Some(request.kind),
            damage_types: request.damage_types.clone(),
            ..Occasion::default()
        };
        let check = game.checks().saving_throw(
            &self.state.situated(&creature, None, &occasion),
            request,
            &mut self.dice_of(who, StreamId::Checks),
        )?;
        let saved = self.note_check(
            who,
            request.ability.map_or(
                CheckKind::Save(request.kind),
                if request.is_check { CheckKind::Ability } else { CheckKind::SaveBy },
            ),
            check,
        );
        if !saved {
            self.disrupt(who)?;
        }
        Ok(saved)
    }

    pub(super) fn check(&mut self, who: CreatureId, ability: Ability, modifier: i32) -> Decided {
        self.sheet(who)?;
        let score = self.creature(who)?.score(ability).into();
        let check = roll_under((1, 20), score, modifier, &mut self.dice_of(who, StreamId::Checks))?
            .with_naturals(1, 20);
        self.note_check(who, CheckKind::Ability(ability), check);
        Ok(())
    }

    /// Of several, only those who have the skill try.
    pub(super) fn skill(&mut self, named: &[CreatureId], skill: Skill, modifier: i32) -> Decided {
        let chance = |resolver: &Self, who: CreatureId| {
            resolver
                .sheet(who)
                .ok()
                .and_then(|sheet| sheet.class.as_ref()?.skill(skill, sheet.level))
        };
        let skilled: Vec<_> =
            named.iter().filter(|who| chance(self, **who).is_some()).cloned().collect();
        if skilled.is_empty() {
            return Err(Refusal::Unskilled(skill));
        }
        let classes = self.part(Game::classes)?;
        self.each_living(&skilled, |resolver, who| {
            resolver.require_free(&*resolver.creature(who)?, Deed::Skill)?;
            if skill == Skill::Locks && resolver.sheet(who)?.supply(Supply::Tools).is_none() {
                resolver
                    .forbid(Violation::Lacks { who: resolver.name(who), supply: Supply::Tools })?;
            }
            let check = classes.skill_check(
                skill,
                chance(resolver, who).unwrap_or(0),
                modifier,
                &mut resolver.dice_of(who, StreamId::Checks),
            )?;
            let noticed = skill == Skill::Pockets && classes.theft_is_noticed(&check);
            resolver.note_check(who, CheckKind::Skill(skill), check);
            if noticed {
                resolver.emit(PartyEvent::TheftNoticed);
            }
            Ok(())
        })
    }

    /// Of several, only the retainers are tested.
    pub(in crate::campaign) fn loyalty(&mut self, named: &[CreatureId], modifier: i32) -> Decided {
        let loyalty = |resolver: &Self, who: CreatureId| {
            Some(resolver.state.creature(who)?.retainer()?.loyalty)
        };
        let retainers: Vec<_> =
            named.iter().filter(|who| loyalty(self, **who).is_some()).cloned().collect();
        if retainers.is_empty() {
            return Err(Refusal::NoRetainer);
        }
        self.each_living(&retainers, |resolver, who| {
            let check = roll_under(
                (2, 6),
                loyalty(resolver, who).unwrap_or(0).into(),
                modifier,
                &mut resolver.dice(StreamId::Checks),
            )?;
            resolver.note_check(who, CheckKind::Loyalty, check);
            Ok(())
        })
    }
}
