//! Wandering monsters: whether they come, and who they are.

use crate::rules::exploration::Environment;
use std::sync::Arc;

use crate::campaign::Refusal;
use crate::campaign::action::Meet;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::content::{Band, ENCOUNTERS, Meeting, Modifier, Monster, Quantity, Terrain};
use crate::random::Source;
use crate::rules::bx::exploration::chance_of_meeting;
use crate::rules::bx::{adventurers, trials};
use crate::rules::check::Check;
use crate::rules::initiative::Side;
use crate::rules::throw::{Rolled, pick};

/// A row of the place's table, with the number that it gives.
fn roll_meeting(
    place: Environment,
    dice: &mut dyn Source,
) -> Rolled<Option<(&'static Meeting, Option<Quantity>)>> {
    let terrain = match place {
        Environment::Dungeon(level) => {
            let table = ENCOUNTERS
                .dungeon
                .iter()
                .rfind(|(first, _)| *first <= level.max(1))
                .map_or(&[][..], |(_, rows)| rows);
            return Ok(pick(table, dice)?.map(|(meeting, number)| (meeting, Some(*number))));
        }
        Environment::Town => Terrain::City,
        Environment::Wilderness(terrain) => terrain,
    };
    let sub_table = pick(ENCOUNTERS.terrains.get(&terrain).map_or(&[][..], |names| names), dice)?;
    let rows =
        sub_table.and_then(|name| ENCOUNTERS.sub_tables.get(name)).map_or(&[][..], |rows| rows);
    Ok(pick(rows, dice)?.map(|meeting| (meeting, None)))
}

impl Resolver<'_> {
    /// A chance of nothing takes no roll.
    pub(super) fn wandering_check(&mut self, is_resting: bool) -> Decided<Option<Check>> {
        let is_bright = self
            .state
            .party
            .iter()
            .flat_map(|member| member.modifiers())
            .any(|modifier| matches!(modifier, Modifier::Daylight(_)));
        let usual = match self.state.environment() {
            Environment::Wilderness(terrain) => chance_of_meeting(terrain),
            _ => 1 + i32::from(is_bright) - i32::from(is_resting),
        };
        let chance = usual.saturating_add(self.state.expedition.wandering.modifier);
        Ok((chance > 0)
            .then(|| trials::roll_under((1, 6), chance, 0, &mut self.dice(StreamId::Encounters)))
            .transpose()?)
    }

    /// Brings in whoever the place's table gives.
    pub(in crate::campaign) fn wanderers(&mut self, meet: &Meet) -> Decided {
        if let Some(table) = self.state.expedition.wandering.table.clone() {
            return self.wanderers_from(&table, meet);
        }
        let place = self.state.environment();
        let rolled =
            self.rolling_quietly(StreamId::Encounters, |dice| match roll_meeting(place, dice)? {
                Some((Meeting::Of(names), number)) => {
                    Ok(pick(names, dice)?.map(|name| Ok((name, number))))
                }
                Some((Meeting::Band(band), _)) => Ok(Some(Err(*band))),
                None => Ok(None),
            })?;
        match rolled.ok_or(Refusal::NoTarget)? {
            Ok((name, number)) => {
                let monster = self
                    .library
                    .named::<Monster>(name)
                    .ok_or_else(|| Refusal::Absent(name.clone()))?;
                self.appear(&monster, number, meet)
            }
            Err(band) => self.bring_band(band),
        }
    }

    fn bring_band(&mut self, band: Band) -> Decided {
        let outdoors = matches!(self.state.environment(), Environment::Wilderness(_));
        let members = self.rolling_quietly(StreamId::Encounters, |dice| {
            adventurers::roll(band, outdoors, dice)
        })?;
        members
            .into_iter()
            .try_for_each(|member| self.bring_in(&Arc::new(member), 1, Side::Foes, &[]))
    }

    pub(super) fn meet_band(&mut self, band: Band) -> Decided {
        let is_new = self.state.encounter.is_none();
        self.bring_band(band)?;
        if is_new { self.first_sight(&[]) } else { Ok(()) }
    }
}
