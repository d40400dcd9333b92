//! What can happen to a creature's body.

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::content::is_default;
use crate::dice::Roll;
use crate::names::Name;
use crate::rules::effect::Effect;
use crate::rules::strike::Damage;
use crate::rules::system::Fate;
use crate::rules::throw::Throw;
use crate::rules::time::Time;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum HealthEvent {
    Wounded(HpChange),
    Healed(HpChange),
    Died {
        who: Name,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<Name>,
    },
    Revived(Name),
    /// By temporary hit points, of which so many are left.
    Absorbed {
        who: Name,
        left: i32,
    },
    Fated(Name, Box<Fate>),
    /// A defence or a kind kept something from working.
    Unharmed(Name),
    /// The strength of something that reaches several at once.
    Potency(Throw),
    /// On nobody, it is a timer.
    EffectBegan {
        who: Option<Name>,
        effect: Box<Effect>,
        at: Time,
    },
    EffectEnded {
        who: Option<Name>,
        name: Name,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HpChange {
    pub who: Name,
    pub amount: i32,
    /// What is left.
    pub hp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: Option<Box<Roll>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub working: Option<Box<Damage>>,
}

/// A line in the roll of the dead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Epitaph {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<Name>,
    pub level: u8,
    pub died: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<Name>,
}

impl HealthEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        match self {
            Self::Wounded(change) | Self::Healed(change) => {
                state.change(&change.who, |creature| creature.hp = change.hp)
            }
            Self::Died { who, by } => {
                state.change(who, |creature| {
                    (creature.dead, creature.hp, creature.fight.declared) = (true, 0, None);
                    creature.effects.retain(Effect::gives_light);
                });
                if let Some(sheet) = state.creature(who).and_then(|creature| creature.sheet()) {
                    let class = sheet.class.as_ref().map(|class| class.name.clone());
                    state.fallen.push(Epitaph {
                        name: who.clone(),
                        class,
                        level: sheet.level,
                        died: state.now,
                        by: by.clone(),
                    });
                }
            }
            Self::Absorbed { who, left } => state.change(who, |creature| creature.temp_hp = *left),
            Self::Fated(who, fate) => state.change(who, |creature| {
                let Fate::Brush { scar, hp, .. } = &**fate else { return };
                creature.hp = hp.as_ref().map_or(0, |&(hp, _)| hp);
                if let (Some(sheet), Some((ability, loss))) = (creature.sheet_mut(), scar) {
                    sheet.scores[*ability] = sheet.scores[*ability]
                        .saturating_sub(i8::try_from(loss.total()).unwrap_or(0));
                }
            }),
            Self::Unharmed(_) | Self::Potency(_) => {}
            Self::EffectBegan { who, effect, .. } => {
                change_effects(state, who.as_ref(), |effects| {
                    effects.retain(|earlier| earlier.name != effect.name);
                    effects.push((**effect).clone());
                })
            }
            Self::EffectEnded { who, name } => change_effects(state, who.as_ref(), |effects| {
                effects.retain(|effect| effect.name != *name)
            }),
            Self::Revived(who) => {
                state.change(who, |creature| creature.dead = false);
                if let Some(index) = state.fallen.iter().rposition(|epitaph| epitaph.name == *who) {
                    state.fallen.remove(index);
                }
            }
        }
    }
}

fn change_effects(state: &mut State, who: Option<&Name>, change: impl FnOnce(&mut Vec<Effect>)) {
    match who {
        Some(who) => state.change(who, |creature| change(&mut creature.effects)),
        None => change(&mut state.timers),
    }
}
