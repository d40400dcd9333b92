//! The party: who is in it, what they know, and how they grow.

mod advancement;
mod event;
mod roster;
mod spellbook;
mod trials;

use std::sync::Arc;

pub(crate) use event::{LevelChange, PartyEvent, SpellChange, Trial};

use super::gear::Goods;
use super::play::{Decided, Play};
use crate::content::{Ability, Skill, Spell};
use crate::names::Name;
use crate::rules::bx::trials::Peril;
use crate::rules::field::Field;
use crate::rules::recipe::Recipe;

#[derive(Clone, Debug)]
pub(crate) enum PartyAction {
    Join(Newcomer),
    Correct {
        who: Name,
        fields: Vec<Field>,
    },
    Rename {
        who: Name,
        to: Name,
    },
    /// Those named go first, in this order.
    Order(Vec<Name>),
    Retire(Vec<Name>),
    Recall(Name),
    /// With nobody named, it is shared among the living.
    Award {
        who: Vec<Name>,
        xp: u32,
    },
    Drain {
        who: Name,
        levels: u8,
        midway: bool,
    },
    Raise {
        who: Name,
        abilities: Vec<Ability>,
    },
    Swap {
        who: Name,
        abilities: [Ability; 2],
    },
    Learn {
        who: Name,
        spells: Vec<SpellForm>,
    },
    /// With no spells named, those that were spent.
    Memorise {
        who: Vec<Name>,
        spells: Vec<SpellForm>,
    },
    Forget {
        who: Name,
        spell: Name,
        from_book: bool,
    },
    Save {
        who: Vec<Name>,
        peril: Peril,
    },
    Check {
        who: Vec<Name>,
        ability: Ability,
        modifier: i32,
    },
    Skill {
        who: Vec<Name>,
        skill: Skill,
        modifier: i32,
    },
    Loyalty {
        who: Vec<Name>,
        modifier: i32,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Newcomer {
    pub recipe: Recipe,
    pub is_retainer: bool,
    pub outfit: Outfit,
    pub spells: Vec<SpellForm>,
}

#[derive(Clone, Debug)]
pub(crate) enum Outfit {
    /// Whatever the game gives a new character.
    Usual,
    /// The class's kit, bought with the starting gold.
    Kit,
    Given(Vec<Goods>),
}

/// A spell, one way round or the other.
#[derive(Clone, Debug)]
pub(crate) struct SpellForm {
    pub spell: Arc<Spell>,
    pub reversed: bool,
}

impl Play<'_> {
    pub(super) fn party(&mut self, action: &PartyAction) -> Decided {
        match action {
            PartyAction::Join(newcomer) => self.join(newcomer),
            PartyAction::Correct { who, fields } => self.correct(who, fields),
            PartyAction::Rename { who, to } => self.rename(who, to),
            PartyAction::Order(first) => self.order(first),
            PartyAction::Retire(who) => who.iter().try_for_each(|who| self.retire(who)),
            PartyAction::Recall(who) => self.recall(who),
            PartyAction::Award { who, xp } if who.is_empty() => self.share_xp(*xp),
            PartyAction::Award { who, xp } => {
                who.iter().try_for_each(|who| self.award_xp(who, *xp))
            }
            PartyAction::Drain { who, levels, midway } => self.drain(who, *levels, *midway, None),
            PartyAction::Raise { who, abilities } => self.raise(who, abilities),
            PartyAction::Swap { who, abilities } => self.swap(who, *abilities),
            PartyAction::Learn { who, spells } => {
                spells.iter().try_for_each(|form| self.learn(who, &form.spell))
            }
            PartyAction::Memorise { who, spells } => self.memorise(who, spells),
            PartyAction::Forget { who, spell, from_book } => self.forget(who, spell, *from_book),
            PartyAction::Save { who, peril } => {
                self.each_living(who, |play, who| play.save(who, peril).map(drop))
            }
            PartyAction::Check { who, ability, modifier } => {
                self.each_living(who, |play, who| play.check(who, *ability, *modifier))
            }
            PartyAction::Skill { who, skill, modifier } => self.skill(who, *skill, *modifier),
            PartyAction::Loyalty { who, modifier } => self.loyalty(who, *modifier),
        }
    }
}
