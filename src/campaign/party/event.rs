//! What can happen to a member of the party.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::content::{Ability, SaveKind, Skill, is_default};
use crate::names::{Name, keywords};
use crate::rules::bx::experience::Award;
use crate::rules::bx::exploration::Feat;
use crate::rules::check::Check;
use crate::rules::creature::Creature;
use crate::rules::field::Field;
use crate::rules::recipe::CreationRolls;
use crate::rules::sheet::{SpellCopy, Spells};
use crate::rules::throw::Throw;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum PartyEvent {
    Joined {
        who: Arc<Creature>,
        #[serde(default, skip_serializing_if = "is_default")]
        rolls: Box<CreationRolls>,
    },
    /// Each field as it was and as it is.
    Corrected {
        who: Name,
        changes: Vec<(Field, Field)>,
    },
    Renamed {
        who: Name,
        to: Name,
    },
    Ordered(Vec<Name>),
    Retired(Name),
    Recalled(Name),
    XpShared {
        total: u32,
        heads: u32,
    },
    XpGained {
        who: Name,
        award: Award,
    },
    Levelled(LevelChange),
    Drained(LevelChange),
    /// A knave has bonuses to raise, has raised them, or has had their swap.
    MayRaise(Name),
    Raised(Name),
    Swapped(Name),
    Spell {
        who: Name,
        copy: SpellCopy,
        change: SpellChange,
    },
    Tested {
        who: Name,
        trial: Trial,
        check: Box<Check>,
    },
    TheftNoticed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelChange {
    pub who: Name,
    pub level: u8,
    pub xp: u32,
    pub throw: Throw,
    pub hp: i32,
    pub max_hp: i32,
}

keywords! {
    pub(crate) enum SpellChange {
        Learnt = "learnt",
        Erased = "erased",
        Memorised = "memorised",
        Forgotten = "forgotten",
        Cast = "cast",
        Disrupted = "disrupted",
    }
}

/// What a check was for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Trial {
    Save(SaveKind),
    /// In a game that saves by ability.
    SaveBy(Ability),
    Ability(Ability),
    Skill(Skill),
    Loyalty,
    Feat(Feat),
    /// A magic item, saving against its owner's destruction.
    Item(Name),
}

impl PartyEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        match self {
            Self::Joined { who, .. } => state.party.push(who.clone()),
            Self::Corrected { who, changes } => {
                state.change(who, |creature| {
                    changes.iter().for_each(|(_, to)| _ = creature.correct(to.clone()))
                });
            }
            Self::Renamed { who, to } => state.rename(who, to),
            Self::Ordered(order) => {
                state.party.sort_by_key(|member| order.iter().position(|name| *name == member.name))
            }
            Self::Retired(who) => {
                state.retired.extend(state.party.extract_if(.., |member| member.name == *who))
            }
            Self::Recalled(who) => {
                let index = state.retired.iter().rposition(|member| member.name == *who);
                state.party.extend(index.map(|index| state.retired.remove(index)));
            }
            Self::XpGained { who, award } => state.change_sheet(who, |sheet| sheet.xp = award.xp),
            Self::Levelled(change) | Self::Drained(change) => {
                state.change(&change.who, |creature| {
                    (creature.hp, creature.max_hp) = (change.hp, change.max_hp);
                    creature
                        .monster_mut()
                        .into_iter()
                        .for_each(|monster| monster.hd.count = change.level);
                    creature
                        .sheet_mut()
                        .into_iter()
                        .for_each(|sheet| (sheet.level, sheet.xp) = (change.level, change.xp));
                })
            }
            Self::MayRaise(who) => {
                state.change_sheet(who, |sheet| sheet.raises = sheet.raises.saturating_add(1))
            }
            Self::Raised(who) => {
                state.change_sheet(who, |sheet| sheet.raises = sheet.raises.saturating_sub(1))
            }
            Self::Swapped(who) => state.change_sheet(who, |sheet| sheet.swapped = true),
            Self::Spell { who, copy, change } => state.change(who, |creature| {
                creature.fight.declared.take_if(|_| *change == SpellChange::Disrupted);
                creature
                    .sheet_mut()
                    .into_iter()
                    .for_each(|sheet| change.apply(&mut sheet.spells, copy));
            }),
            Self::Tested { trial: Trial::Feat(Feat::Forcing), check, .. } => {
                state.expedition.noisy |= !check.success
            }
            Self::XpShared { .. } | Self::Tested { .. } | Self::TheftNoticed => {}
        }
    }
}

impl SpellChange {
    fn apply(self, spells: &mut Spells, copy: &SpellCopy) {
        let remove = |from: &mut Vec<SpellCopy>, like: &dyn Fn(&SpellCopy) -> bool| {
            from.iter().rposition(like).map(|index| from.remove(index))
        };
        match self {
            Self::Learnt => spells.book.push(copy.clone()),
            Self::Erased => _ = remove(&mut spells.book, &|each| each == copy),
            Self::Forgotten => _ = remove(&mut spells.memorised, &|each| each == copy),
            Self::Memorised => {
                // It takes the slot of one that was spent: its own, or else any of its level.
                _ = remove(&mut spells.spent, &|each| each == copy)
                    .or_else(|| remove(&mut spells.spent, &|each| each.level == copy.level));
                spells.memorised.push(copy.clone());
            }
            Self::Cast | Self::Disrupted => {
                spells.spent.extend(remove(&mut spells.memorised, &|each| each == copy));
                spells.needs_sleep = true;
            }
        }
    }
}
