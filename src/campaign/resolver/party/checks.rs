//! Saving throws, ability checks, skills and loyalty.

use crate::campaign::event::{CheckKind, PartyEvent};
use crate::campaign::resolver::effects::Origin;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Occasion, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::{Ability, Deed, Rolls, Skill, Supply};
use crate::names::{Keyword, Name};
use crate::rules::Game;
use crate::rules::check::{Check, SaveRequest, roll_under};
use crate::rules::creature::CreatureId;
use crate::rules::morale::Morale;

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
        let stat = game.checks().stat_for(request);
        let occasion = Occasion {
            save: Some(request.kind),
            is_magical: request.magical,
            using: stat.clone().or(request.ability.map(|it| it.word().into())).unwrap_or_default(),
            damage_types: request.damage_types.clone(),
            ..Occasion::default()
        };
        let situated = self.state.situated(&creature, None, &occasion);
        let rolls = if request.is_check { Rolls::Check } else { Rolls::Save };
        let edge = situated.edge(request.edge, rolls);
        let mut check = game.checks().saving_throw(
            &situated,
            &SaveRequest { edge, ..request.clone() },
            &mut self.dice_of(who, StreamId::Checks),
        )?;
        self.with_luck(&situated, rolls, &mut check)?;
        let follows = game.checks().follows(request, &check);
        let kind = match (stat, request.ability, request.is_check) {
            (Some(stat), _, true) => CheckKind::Stat(stat),
            (Some(stat), _, false) => CheckKind::SaveWith(stat),
            (None, Some(ability), true) => CheckKind::Ability(ability),
            (None, Some(ability), false) => CheckKind::SaveBy(ability),
            (None, None, _) => CheckKind::Save(request.kind),
        };
        let saved = self.note_check(who, kind, check)
            || !request.is_check && self.resist_as_a_legend(&creature)?;
        if !saved {
            self.disrupt(who)?;
        }
        if !follows.is_empty() {
            self.perform(
                &Origin::new(occasion.using.clone(), creature.clone(), &occasion),
                follows,
                &[who],
            )?;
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

    pub(super) fn own_skill(
        &mut self,
        named: &[CreatureId],
        name: &Name,
        modifier: i32,
    ) -> Decided {
        for &who in named {
            let creature = self.creature(who)?;
            let skills = creature.sheet().into_iter().flat_map(|sheet| sheet.own_skills());
            let Some((skill, chance)) =
                skills.filter(|(skill, _)| skill.name == *name).max_by_key(|&(_, chance)| chance)
            else {
                continue;
            };
            self.require_able(&creature, &[])?;
            self.require_free(&creature, Deed::Skill)?;
            let check = roll_under(
                (1, skill.die.into()),
                chance.into(),
                modifier,
                &mut self.dice_of(who, StreamId::Checks),
            )?;
            self.note_check(who, CheckKind::OwnSkill(name.clone()), check);
        }
        Ok(())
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
            if let Some(stat) = resolver.game.morale().and_then(Morale::stat) {
                return resolver
                    .save(who, &SaveRequest { modifier, ..SaveRequest::with(stat.clone()) })
                    .map(drop);
            }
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
