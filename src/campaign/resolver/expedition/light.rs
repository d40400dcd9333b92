//! Lighting torches, lanterns and the table's own lights, and putting them out.

use crate::campaign::event::Update;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::Flame;
use crate::campaign::{Refusal, Violation};
use crate::content::{Equipment, Item, Modifier, Supply};
use crate::names::{Keyword, Name};
use crate::rules::Flag;
use crate::rules::creature::CreatureId;
use crate::rules::effect::Effect;
use crate::rules::exploration::Task;
use crate::rules::sheet::{Sheet, Stub};
use crate::rules::time::TURN;

fn can_light(sheet: &Sheet, supply: Supply) -> bool {
    let has_stub = sheet.stubs.iter().any(|stub| stub.name.is(supply.word()));
    match supply {
        Supply::Torch => has_stub || sheet.supply(supply).is_some(),
        _ => sheet.supply(supply).is_some() && (has_stub || sheet.supply(Supply::Oil).is_some()),
    }
}

impl Resolver<'_> {
    /// Left to itself, it takes a lantern before a torch, from the hindmost who has one.
    pub(super) fn light(&mut self, who: Option<CreatureId>, supply: Option<Supply>) -> Decided {
        let supplies = [Supply::Lantern, Supply::Torch]
            .into_iter()
            .filter(|&each| supply.is_none_or(|wanted| wanted == each));
        let mut bearers: Vec<_> =
            self.state.company().filter(|member| who.is_none_or(|who| who == member.id)).collect();
        bearers.reverse();
        let mut choices = supplies.flat_map(|supply| {
            bearers
                .iter()
                .filter_map(move |member| Some((member.id, member.sheet()?.clone(), supply)))
        });
        let (who, sheet, supply) = choices
            .find(|(_, sheet, supply)| can_light(sheet, *supply))
            .ok_or(Refusal::NothingToLight)?;
        let limits = self.limits()?;
        let (fuel, turns) = if supply == Supply::Torch {
            (Supply::Torch, limits.torch_turns)
        } else {
            (Supply::Oil, limits.lantern_turns)
        };
        self.kindle(
            who,
            &supply.word().into(),
            Flame { rounds: turns * TURN, feet: limits.flame_feet },
            sheet.supply(fuel),
        )
    }

    pub(super) fn light_own(
        &mut self,
        who: CreatureId,
        item: Option<&Item>,
        name: &Name,
        flame: Flame,
    ) -> Decided {
        self.update(Update::Flame(name.clone(), flame));
        self.kindle(who, name, flame, item)
    }

    /// What is left of a doused one burns before any new fuel.
    fn kindle(
        &mut self,
        who: CreatureId,
        name: &Name,
        flame: Flame,
        fuel: Option<&Item>,
    ) -> Decided {
        if self.state.light().is_none_or(|light| light.magical) {
            let has_tinder = |row: &Equipment| row.item.supply == Some(Supply::Tinder);
            // A game that sells no tinder needs none.
            let needs_tinder =
                self.game.uses_built_in_library() || self.library.topmost(has_tinder).is_some();
            if needs_tinder
                && self
                    .state
                    .company()
                    .filter_map(|member| member.sheet())
                    .all(|sheet| sheet.supply(Supply::Tinder).is_none())
            {
                self.forbid(Violation::NoFlame)?;
            }
            // Only in a fight does it matter how many tries it takes.
            if self.state.round() > 0 && !self.try_task(who, Task::Kindling, 0)? {
                return Ok(());
            }
        }
        let mut stubs = self.sheet(who)?.stubs.clone();
        let stub =
            stubs.iter().position(|stub| stub.name.is(name)).map(|index| stubs.remove(index));
        let ends = self.state.now.after(stub.as_ref().map_or(flame.rounds, |stub| stub.rounds));
        self.afflict(
            who,
            Effect { modifiers: vec![Modifier::Light(flame.feet)], ..Effect::named(name.clone()) }
                .until(Some(ends)),
        )?;
        self.update(Update::Stubs(who, stubs));
        fuel.filter(|_| stub.is_none()).into_iter().for_each(|fuel| self.use_up(who, fuel));
        Ok(())
    }

    pub(super) fn douse(&mut self) -> Decided {
        let is_flame = |effect: &Effect| effect.gives_light() && !effect.magical;
        let mut any = false;
        for member in self.state.party.clone() {
            any |= self.relieve(member.id, is_flame)?;
            let Some(sheet) = member.sheet().filter(|_| self.has_rule(Flag::KeepDousedLights))
            else {
                continue;
            };
            let now = self.state.now;
            let left =
                member.effects.iter().filter(|effect| is_flame(effect)).filter_map(|flame| {
                    Some(Stub { name: flame.name.clone(), rounds: now.until(flame.ends?) })
                });
            self.update(Update::Stubs(
                member.id,
                sheet.stubs.iter().cloned().chain(left).collect(),
            ));
        }
        if any && self.has_rule(Flag::KeepDousedLights) {
            self.credit(Flag::KeepDousedLights);
        }
        if any { Ok(()) } else { Err(Refusal::NothingLit) }
    }
}
