//! What can happen to a creature's body.

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::campaign::state::{Epitaph, Killer};
use crate::content::is_default;
use crate::dice::Roll;
use crate::names::Name;
use crate::rules::creature::CreatureId;
use crate::rules::effect::Effect;
use crate::rules::health::Fate;
use crate::rules::strike::Damage;
use crate::rules::throw::Throw;
use crate::rules::time::Time;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum HealthEvent {
    Wounded(HpChange),
    Healed(HpChange),
    Died {
        who: CreatureId,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<Killer>,
        /// The effects that end with them.
        #[serde(default, skip_serializing_if = "is_default")]
        ends: Vec<Name>,
    },
    Revived(CreatureId),
    /// By temporary hit points, of which so many are left.
    Absorbed {
        who: CreatureId,
        left: i32,
    },
    Fated(CreatureId, Box<Fate>),
    /// A defence or a kind kept something from working.
    Unharmed(CreatureId),
    /// The strength of something that reaches several at once.
    Potency(Throw),
    /// On nobody, it is a timer.
    EffectBegan {
        who: Option<CreatureId>,
        effect: Box<Effect>,
        at: Time,
    },
    EffectEnded {
        who: Option<CreatureId>,
        name: Name,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HpChange {
    pub who: CreatureId,
    pub amount: i32,
    /// What is left.
    pub hp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: Option<Box<Roll>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Option<Box<Damage>>,
}

impl HealthEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        match self {
            Self::Wounded(change) | Self::Healed(change) => {
                state.change(change.who, |creature| creature.hp = change.hp)
            }
            Self::Died { who, by, ends } => {
                state.change(*who, |creature| {
                    creature.dead = true;
                    creature.hp = 0;
                    creature.fight.declared = None;
                    creature.effects.retain(|effect| !ends.contains(&effect.name));
                });
                let epitaph = state.creature(*who).and_then(|creature| {
                    let sheet = creature.sheet()?;
                    Some(Epitaph {
                        who: *who,
                        name: creature.name.clone(),
                        class: sheet.class.as_ref().map(|class| class.name.clone()),
                        level: sheet.level,
                        died: state.now,
                        by: by.map(|by| {
                            by.map(|killer| state.name(killer).cloned().unwrap_or_default())
                        }),
                    })
                });
                state.fallen.extend(epitaph);
            }
            Self::Absorbed { who, left } => state.change(*who, |creature| creature.temp_hp = *left),
            Self::Fated(who, fate) => state.change(*who, |creature| {
                let Fate::Brush { scar, hp, .. } = &**fate else { return };
                creature.hp = hp.as_ref().map_or(0, |&(hp, _)| hp);
                if let (Some(sheet), Some((ability, loss))) = (creature.sheet_mut(), scar) {
                    sheet.scores[*ability] = sheet.scores[*ability]
                        .saturating_sub(i8::try_from(loss.total()).unwrap_or(0));
                }
            }),
            Self::Unharmed(_) | Self::Potency(_) => {}
            Self::EffectBegan { who, effect, .. } => change_effects(state, *who, |effects| {
                effects.retain(|earlier| earlier.name != effect.name);
                effects.push((**effect).clone());
            }),
            Self::EffectEnded { who, name } => {
                change_effects(state, *who, |effects| effects.retain(|effect| effect.name != *name))
            }
            Self::Revived(who) => {
                state.change(*who, |creature| creature.dead = false);
                if let Some(index) = state.fallen.iter().rposition(|epitaph| epitaph.who == *who) {
                    state.fallen.remove(index);
                }
            }
        }
    }
}

fn change_effects(
    state: &mut State,
    who: Option<CreatureId>,
    change: impl FnOnce(&mut Vec<Effect>),
) {
    match who {
        Some(who) => state.change(who, |creature| change(&mut creature.effects)),
        None => change(&mut state.timers),
    }
}
