//! A day on the water.

use crate::campaign::event::{Hazard, TownEvent, Wind};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Drive, Obstacle, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::follower::Trait;
use crate::rules::Game;
use crate::rules::exploration::{Course, Journey};
use crate::rules::throw::Throw;

impl Resolver<'_> {
    /// Says whether the vessel held its course. If it is lost or in a gale, the referee has something to rule on.
    pub(super) fn voyage(&mut self, journey: &Journey, pace: u32, drive: Drive) -> Decided<bool> {
        let rules = self.part(Game::exploration)?;
        let (vessel, follower) =
            self.state.vessel(self.state.environment()).ok_or(Refusal::NoVessel)?;
        let kind = follower.kind.clone();
        let vessel = vessel.clone();
        if pace == 0 {
            return Err(Refusal::CannotMove);
        }
        let is_open_sea = journey.course == Course::OpenSea;
        if is_open_sea && !kind.has(Trait::Seaworthy) {
            self.forbid(Violation::Vehicle(Obstacle::Unseaworthy(vessel.name.clone())))?;
        }
        let is_adrift = is_open_sea && self.state.heads_with(Trait::Navigator) == 0;
        let risk = if is_adrift { 6 } else { rules.chance_of_getting_lost(journey.terrain) };
        let is_lost = risk > 0 && !journey.guided && self.chance(Hazard::GettingLost, risk)?;
        let mut miles =
            rules.days_march(pace, &Journey { on_road: false, forced: false, ..*journey }) / 10;
        let mut wind = Wind::Fair;
        if drive == Drive::Sail {
            let throw = Throw::roll(2, 6, &mut self.dice(StreamId::Exploration))?;
            (wind, miles) = match throw.total() {
                2 => (Wind::Calm, 0),
                12 => (Wind::Gale, miles * 3),
                _ => (Wind::Fair, miles),
            };
            self.emit(TownEvent::Wind(throw, wind));
        }
        if matches!(journey.course, Course::Upstream | Course::Downstream) {
            let current = Throw::roll_plus(1, 6, 6, &mut self.dice(StreamId::Exploration))?;
            miles = miles.saturating_add_signed(if journey.course == Course::Upstream {
                -current.total()
            } else {
                current.total()
            });
            self.emit(TownEvent::Current(current));
        }
        self.emit(TownEvent::Voyaged { vessel: vessel.id, miles });
        Ok(!is_lost && wind != Wind::Gale)
    }
}
