//! Commands of the party and its members.

use std::sync::Arc;

use super::{Amount, Goods};
use crate::content::{Ability, Magic, Skill, Spell, SpellList};
use crate::names::Name;
use crate::rules::advancement::DrainedTo;
use crate::rules::check::SaveRequest;
use crate::rules::creature::CreatureId;
use crate::rules::field::Field;
use crate::rules::recipe::Recipe;
use crate::rules::sheet::{SpellCopy, Spells};
use crate::rules::track::Track;

#[derive(Clone, Debug)]
pub(crate) enum PartyAction {
    Join(Newcomer),
    Correct {
        who: CreatureId,
        fields: Vec<Field>,
    },
    Rename {
        who: CreatureId,
        to: Name,
    },
    /// Those named go first, in this order.
    Order(Vec<CreatureId>),
    Retire(Vec<CreatureId>),
    Recall(CreatureId),
    /// With nobody named, it is shared among the living.
    Award {
        who: Vec<CreatureId>,
        xp: u32,
    },
    Drain {
        who: CreatureId,
        levels: u8,
        to: DrainedTo,
    },
    Raise {
        who: CreatureId,
        abilities: Vec<Ability>,
    },
    Swap {
        who: CreatureId,
        abilities: [Ability; 2],
    },
    Learn {
        who: CreatureId,
        spells: Vec<SpellForm>,
    },
    /// With no spells named, those that were spent.
    Memorise {
        who: Vec<CreatureId>,
        spells: Vec<SpellForm>,
    },
    Forget {
        who: CreatureId,
        spell: Name,
        from: SpellStore,
    },
    Save {
        who: Vec<CreatureId>,
        request: SaveRequest,
    },
    Check {
        who: Vec<CreatureId>,
        ability: Ability,
        modifier: i32,
    },
    Skill {
        who: Vec<CreatureId>,
        skill: Skill,
        modifier: i32,
    },
    OwnSkill {
        who: Vec<CreatureId>,
        name: Name,
        modifier: i32,
    },
    /// Nobody is the party.
    Track {
        who: Vec<Option<CreatureId>>,
        name: Name,
        change: TrackChange,
    },
    Loyalty {
        who: Vec<CreatureId>,
        modifier: i32,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum TrackChange {
    Set(Track),
    Remove,
    Refill,
    By {
        sign: i32,
        amount: Amount,
    },
    /// Rolls a usage die.
    Use,
}

#[derive(Clone, Debug)]
pub(crate) struct Newcomer {
    pub recipe: Recipe,
    pub membership: Membership,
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

impl SpellForm {
    /// Only an arcane caster must choose the way round beforehand.
    pub(crate) fn copy(&self) -> SpellCopy {
        let reversed = self
            .spell
            .reversed
            .as_ref()
            .filter(|_| self.reversed && self.spell.list == SpellList::Arcane);
        SpellCopy {
            spell: self.spell.name.clone(),
            level: self.spell.level,
            reversed: reversed.map(|form| form.name.clone()),
        }
    }

    /// What it does, with the printed range where the magic gives none.
    pub fn magic(&self) -> Magic {
        let magic = self.parts().2;
        Magic { range: magic.range.or(self.spell.feet()), ..magic.clone() }
    }

    /// Its name, its description and what it does.
    pub fn parts(&self) -> (&Name, &str, &Magic) {
        match self.spell.reversed.as_ref().filter(|_| self.reversed) {
            Some(form) => (&form.name, &form.about, &form.magic),
            None => (&self.spell.name, &self.spell.about, &self.spell.magic),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum SpellStore {
    Memory,
    Book,
}

impl SpellStore {
    pub fn of(self, spells: &Spells) -> &[SpellCopy] {
        match self {
            Self::Memory => &spells.memorised,
            Self::Book => &spells.book,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Membership {
    Character,
    Retainer,
}
