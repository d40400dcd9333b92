//! Sites and regions: taking them in, moving through them, and what their areas hold.

mod contents;
mod growing;
mod hexes;
mod intake;
mod moving;

use std::sync::Arc;

use super::{Decided, Resolver};
use crate::campaign::Refusal;
use crate::campaign::action::WorldAction;
use crate::campaign::state::Location;

impl Resolver<'_> {
    pub(super) fn world(&mut self, action: &WorldAction) -> Decided {
        match action {
            WorldAction::TakeIn { adventure, name } => self.take_in(adventure, name.as_ref()),
            WorldAction::Found { name, layout } => self.found_by_hand(name, *layout),
            WorldAction::Amend { key, amendments, notes } => self.amend(key, amendments, notes),
            WorldAction::Join { from, exit } => self.join_areas(from, exit),
            WorldAction::Part { from, to } => self.part_areas(from, to),
            WorldAction::Enter(place) => self.enter(*place),
            WorldAction::Go(destination) => self.go_to(destination),
            WorldAction::Meet => self.meet_residents(),
            WorldAction::Treasure => self.treasure_here(),
            WorldAction::Explore(exit) => self.explore(*exit),
        }
    }

    fn here(&self) -> Decided<Arc<Location>> {
        self.state.world.here().cloned().ok_or(Refusal::Nowhere)
    }
}
