//! Wandering monsters: whether they come, and who they are.

use std::sync::Arc;

use super::Activity;
use crate::campaign::Refusal;
use crate::campaign::action::{Meet, Spawn};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::content::{Band, Meeting, Modifier, Monster};
use crate::rules::Game;
use crate::rules::check::{Check, roll_under};
use crate::rules::exploration::Conspicuousness;
use crate::rules::throw::pick;

impl Resolver<'_> {
    /// A chance of nothing takes no roll.
    pub(super) fn wandering_check(&mut self, activity: Activity) -> Decided<Option<Check>> {
        let is_bright = self
            .state
            .party
            .iter()
            .flat_map(|member| member.modifiers())
            .any(|modifier| matches!(modifier, Modifier::Daylight(_)));
        let party = Conspicuousness { is_bright, is_resting: activity == Activity::Resting };
        let usual =
            self.part(Game::exploration)?.chance_of_meeting(self.state.environment(), party);
        let chance = usual.saturating_add(self.state.expedition.wandering.modifier);
        Ok((chance > 0)
            .then(|| roll_under((1, 6), chance, 0, &mut self.dice(StreamId::Encounters)))
            .transpose()?)
    }

    /// Brings in whoever the place's table gives.
    pub(in crate::campaign) fn wanderers(&mut self, meet: &Meet) -> Decided {
        if let Some(table) = self.state.wandering_table().cloned() {
            return self.wanderers_from(&table, meet);
        }
        let exploration = self.part(Game::exploration)?;
        let environment = self.state.environment();
        let rolled = self.rolling_quietly(StreamId::Encounters, |dice| {
            match exploration.roll_meeting(environment, dice)? {
                Some((Meeting::Of(names), number)) => {
                    Ok(pick(&names, dice)?.map(|name| Ok((name.clone(), number))))
                }
                Some((Meeting::Band(band), _)) => Ok(Some(Err(band))),
                None => Ok(None),
            }
        })?;
        match rolled.ok_or(Refusal::NoTarget)? {
            Ok((name, number)) => {
                let monster = self.library.named::<Monster>(&name).ok_or(Refusal::Absent(name))?;
                self.appear(&monster, number, meet)
            }
            Err(band) => self.bring_band(band),
        }
    }

    fn bring_band(&mut self, band: Band) -> Decided {
        let exploration = self.part(Game::exploration)?;
        let environment = self.state.environment();
        let members = self.rolling_quietly(StreamId::Encounters, |dice| {
            exploration.roll_band(band, environment, dice)
        })?;
        members.into_iter().try_for_each(|member| self.bring_in(1, &Spawn::foes(Arc::new(member))))
    }

    pub(super) fn meet_band(&mut self, band: Band) -> Decided {
        let is_new = self.state.encounter.is_none();
        self.bring_band(band)?;
        if is_new { self.first_sight(&[]) } else { Ok(()) }
    }
}
