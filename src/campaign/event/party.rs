//! What can happen to a member of the party.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::content::{Ability, SaveKind, Skill, is_default};
use crate::dice::Roll;
use crate::names::{Name, keywords};
use crate::rules::advancement::Award;
use crate::rules::check::Check;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::exploration::Task;
use crate::rules::field::Field;
use crate::rules::recipe::CreationRolls;
use crate::rules::sheet::{SpellCopy, Spells};
use crate::rules::throw::Throw;
use crate::rules::track::Track;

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
        who: CreatureId,
        changes: Vec<(Field, Field)>,
    },
    Renamed {
        who: CreatureId,
        to: Name,
    },
    Ordered(Vec<CreatureId>),
    Retired(CreatureId),
    Recalled(CreatureId),
    XpShared {
        total: u32,
        heads: u32,
    },
    XpGained {
        who: CreatureId,
        award: Award,
    },
    Levelled(LevelChange),
    Drained(LevelChange),
    /// A knave has bonuses to raise, has raised them, or has had their swap.
    MayRaise(CreatureId),
    Raised(CreatureId),
    Swapped(CreatureId),
    Spell {
        who: CreatureId,
        copy: SpellCopy,
        change: SpellChange,
    },
    Tested {
        who: CreatureId,
        kind: CheckKind,
        check: Box<Check>,
    },
    TheftNoticed,
    /// On nobody, it is the party's.
    Tracked {
        who: Option<CreatureId>,
        name: Name,
        from: Option<Track>,
        to: Option<Track>,
        #[serde(default, skip_serializing_if = "is_default")]
        roll: Option<Box<Roll>>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelChange {
    pub who: CreatureId,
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
pub(crate) enum CheckKind {
    Save(SaveKind),
    /// In a game that saves by ability.
    SaveBy(Ability),
    Ability(Ability),
    Skill(Skill),
    Loyalty,
    Task(Task),
    /// A magic item, saving against its owner's destruction.
    Item(Name),
    /// In a game that is data.
    SaveWith(Name),
    Stat(Name),
    OwnSkill(Name),
}

impl PartyEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        match self {
            Self::Joined { who, .. } => {
                state.last_creature = state.last_creature.max(who.id);
                state.party.push(who.clone());
            }
            Self::Corrected { who, changes } => {
                state.change(*who, |creature| {
                    changes.iter().for_each(|(_, to)| _ = creature.correct(to.clone()))
                });
            }
            Self::Renamed { who, to } => state.change(*who, |creature| creature.name = to.clone()),
            Self::Ordered(order) => {
                state.party.sort_by_key(|member| order.iter().position(|&id| id == member.id))
            }
            Self::Retired(who) => {
                state.retired.extend(state.party.extract_if(.., |member| member.id == *who))
            }
            Self::Recalled(who) => {
                let index = state.retired.iter().rposition(|member| member.id == *who);
                state.party.extend(index.map(|index| state.retired.remove(index)));
            }
            Self::XpGained { who, award } => state.change_sheet(*who, |sheet| sheet.xp = award.xp),
            Self::Levelled(change) | Self::Drained(change) => {
                state.change(change.who, |creature| {
                    creature.hp = change.hp;
                    creature.max_hp = change.max_hp;
                    if let Some(monster) = creature.monster_mut() {
                        monster.hd.count = change.level;
                    }
                    if let Some(sheet) = creature.sheet_mut() {
                        sheet.level = change.level;
                        sheet.xp = change.xp;
                    }
                })
            }
            Self::MayRaise(who) => {
                state.change_sheet(*who, |sheet| sheet.raises = sheet.raises.saturating_add(1))
            }
            Self::Raised(who) => {
                state.change_sheet(*who, |sheet| sheet.raises = sheet.raises.saturating_sub(1))
            }
            Self::Swapped(who) => state.change_sheet(*who, |sheet| sheet.swapped = true),
            Self::Spell { who, copy, change } => state.change(*who, |creature| {
                creature.fight.declared.take_if(|_| *change == SpellChange::Disrupted);
                creature
                    .sheet_mut()
                    .into_iter()
                    .for_each(|sheet| change.apply(&mut sheet.spells, copy));
            }),
            Self::Tracked { who: Some(who), name, to, .. } => {
                state.change(*who, |creature| _ = creature.correct(Field::Track(name.clone(), *to)))
            }
            Self::Tracked { name, to: Some(to), .. } => _ = state.tracks.insert(name.clone(), *to),
            Self::Tracked { name, .. } => _ = state.tracks.remove(name),
            Self::XpShared { .. } | Self::Tested { .. } | Self::TheftNoticed => {}
        }
    }
}

impl SpellChange {
    fn apply(self, spells: &mut Spells, copy: &SpellCopy) {
        let remove = |from: &mut Vec<SpellCopy>| {
            from.iter().rposition(|each| each == copy).map(|index| from.remove(index))
        };
        match self {
            Self::Learnt => spells.book.push(copy.clone()),
            Self::Erased => _ = remove(&mut spells.book),
            Self::Memorised => spells.memorised.push(copy.clone()),
            Self::Forgotten => _ = remove(&mut spells.memorised),
            Self::Cast | Self::Disrupted => spells.spent.extend(remove(&mut spells.memorised)),
        }
    }
}
