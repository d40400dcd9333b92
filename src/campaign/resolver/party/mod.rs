//! The party: who is in it, what they know, and how they grow.

mod advancement;
mod checks;
mod roster;
mod spellbook;

use super::{Decided, Resolver};
use crate::campaign::action::PartyAction;

impl Resolver<'_> {
    pub(super) fn party(&mut self, action: &PartyAction) -> Decided {
        match action {
            PartyAction::Join(newcomer) => self.join(newcomer),
            PartyAction::Correct { who, fields } => self.correct(*who, fields),
            PartyAction::Rename { who, to } => self.rename(*who, to),
            PartyAction::Order(first) => self.order(first),
            PartyAction::Retire(who) => who.iter().try_for_each(|&who| self.retire(who)),
            PartyAction::Recall(who) => self.recall(*who),
            PartyAction::Award { who, xp } if who.is_empty() => self.share_xp(*xp),
            PartyAction::Award { who, xp } => {
                who.iter().try_for_each(|&who| self.award_xp(who, *xp))
            }
            PartyAction::Drain { who, levels, to } => self.drain(*who, *levels, *to, None),
            PartyAction::Raise { who, abilities } => self.raise(*who, abilities),
            PartyAction::Swap { who, abilities } => self.swap(*who, *abilities),
            PartyAction::Learn { who, spells } => spells
                .iter()
                .try_for_each(|form| self.learn(*who, &self.as_theirs(*who, form)?.spell)),
            PartyAction::Memorise { who, spells } => self.memorise(who, spells),
            PartyAction::Forget { who, spell, from } => self.forget(*who, spell, *from),
            PartyAction::Save { who, request } => {
                self.each_living(who, |resolver, who| resolver.save(who, request).map(drop))
            }
            PartyAction::Check { who, ability, modifier } => {
                self.each_living(who, |resolver, who| resolver.check(who, *ability, *modifier))
            }
            PartyAction::Skill { who, skill, modifier } => self.skill(who, *skill, *modifier),
            PartyAction::OwnSkill { who, name, modifier } => self.own_skill(who, name, *modifier),
            PartyAction::Track { who, name, change } => {
                who.iter().try_for_each(|&who| self.track(who, name, change))
            }
            PartyAction::Loyalty { who, modifier } => self.loyalty(who, *modifier),
        }
    }
}
