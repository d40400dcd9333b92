//! Figures that a rule has changed in passing. The resolver decides them, so that applying an event takes no rule.

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::campaign::state::{Flame, Stamina};
use crate::content::Purse;
use crate::names::Name;
use crate::rules::creature::CreatureId;
use crate::rules::effect::Effect;
use crate::rules::sheet::{Deprivation, SettingOut, Sheet, SpellCopy, Stub};

/// A figure as it now stands. Nothing is told of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Update {
    Stamina(Stamina),
    Width(Option<u32>),
    Noisy(bool),
    Dry(bool),
    StudyDue(bool),
    /// How many morale checks each owes.
    MoraleDue(Vec<(CreatureId, u8)>),
    NeedsSleep(CreatureId, bool),
    SpentSpells(CreatureId, Vec<SpellCopy>),
    Deprivation(CreatureId, Deprivation),
    SettingOut(CreatureId, SettingOut),
    /// The treasure of [`SettingOut`] alone.
    Stake(CreatureId, u64),
    Purse(CreatureId, Purse),
    /// One that has rung, set for its next time.
    Timer(Box<Effect>),
    Stubs(CreatureId, Vec<Stub>),
    /// Days in town for which upkeep is owed.
    UpkeepDays(u64),
    /// How a light of the table's own burns.
    Flame(Name, Flame),
}

fn set<T: Clone + PartialEq>(figure: &mut T, value: &T) -> bool {
    std::mem::replace(figure, value.clone()) != *value
}

fn set_on_sheet<T: Clone + PartialEq>(
    state: &mut State,
    who: CreatureId,
    figure: fn(&mut Sheet) -> &mut T,
    value: &T,
) -> bool {
    let mut changed = false;
    state.change_sheet(who, |sheet| changed = set(figure(sheet), value));
    changed
}

impl Update {
    /// Returns whether it changed anything. One that changes nothing is not recorded.
    pub fn apply(&self, state: &mut State) -> bool {
        match self {
            Self::Stamina(stamina) => set(&mut state.expedition.stamina, stamina),
            Self::Width(feet) => set(&mut state.expedition.width, feet),
            Self::Noisy(noisy) => set(&mut state.expedition.noisy, noisy),
            Self::Dry(dry) => set(&mut state.expedition.dry, dry),
            Self::StudyDue(due) => set(&mut state.expedition.study_due, due),
            Self::MoraleDue(counts) => {
                let mut changed = false;
                for (who, due) in counts {
                    state.change(*who, |creature| {
                        changed |= set(&mut creature.fight.morale_due, due)
                    });
                }
                changed
            }
            Self::NeedsSleep(who, needs) => {
                set_on_sheet(state, *who, |sheet| &mut sheet.spells.needs_sleep, needs)
            }
            Self::SpentSpells(who, spent) => {
                set_on_sheet(state, *who, |sheet| &mut sheet.spells.spent, spent)
            }
            Self::Deprivation(who, days) => {
                set_on_sheet(state, *who, |sheet| &mut sheet.deprivation, days)
            }
            Self::SettingOut(who, packed) => {
                set_on_sheet(state, *who, |sheet| &mut sheet.setting_out, packed)
            }
            Self::Stake(who, copper) => {
                set_on_sheet(state, *who, |sheet| &mut sheet.setting_out.treasure, copper)
            }
            Self::Timer(timer) => {
                state.timers.push((**timer).clone());
                true
            }
            Self::Stubs(who, stubs) => set_on_sheet(state, *who, |sheet| &mut sheet.stubs, stubs),
            Self::UpkeepDays(days) => set(&mut state.town.upkeep_days, days),
            Self::Flame(name, flame) => {
                state.expedition.flames.insert(name.clone(), *flame) != Some(*flame)
            }
            Self::Purse(who, purse) => set_on_sheet(state, *who, |sheet| &mut sheet.coins, purse),
        }
    }
}
