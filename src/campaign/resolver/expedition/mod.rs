//! Time, place, supplies, treasure, and the books that referees forget.

mod accounts;
mod clock;
mod dungeon;
mod light;
mod town;
mod treasure;
mod voyage;
mod wandering;
mod wilderness;

use super::{Decided, Resolver};
use crate::campaign::action::ExpeditionAction;
use crate::campaign::event::{ExpeditionEvent, Update, WorldEvent};
use crate::campaign::state::Stamina;
use crate::rules::exploration::Environment;
use crate::rules::sheet::{Deprivation, SettingOut};

pub(super) use clock::Activity;

impl Resolver<'_> {
    /// To somewhere that is on no map. Overland travel loses track of the hex too.
    fn go(&mut self, to: Environment) {
        if to.is_outdoors() && self.state.world.hex.is_some() {
            self.emit(WorldEvent::Left { keeps_hex: false });
        }
        self.leave_place();
        self.change_environment(to);
    }

    pub(super) fn leave_place(&mut self) {
        if self.state.world.at.is_some() {
            self.emit(WorldEvent::Left { keeps_hex: true });
        }
    }

    pub(super) fn change_environment(&mut self, to: Environment) {
        let from = self.state.environment();
        let was_underground = self.state.is_underground();
        self.emit(ExpeditionEvent::Went(self.state.place_of(to)));
        self.update(Update::Width(
            self.limits()
                .ok()
                .filter(|_| self.state.is_underground())
                .map(|limits| limits.corridor_feet),
        ));
        if to == Environment::Town {
            self.update(Update::Stamina(Stamina::default()));
            self.update(Update::Dry(false));
            return self.update_each(|who, _| Update::Deprivation(who, Deprivation::default()));
        }
        if !(was_underground && self.state.is_underground()) {
            self.update(Update::Stamina(Stamina {
                unrested: 0,
                unchecked: 0,
                ..self.state.expedition.stamina
            }));
        }
        if from == Environment::Town {
            self.update_each(|who, sheet| Update::SettingOut(who, SettingOut::of(sheet)));
        }
    }

    pub(super) fn expedition(&mut self, action: &ExpeditionAction) -> Decided {
        match action {
            ExpeditionAction::Delve(level) => self.delve(*level),
            ExpeditionAction::Turns(turns) => self.pass_turns(*turns),
            ExpeditionAction::Days(days) => self.pass_days(*days),
            ExpeditionAction::OwnRest(rule) => self.own_rest(rule),
            ExpeditionAction::Rest(rest, times) => self.rest(*rest, *times),
            ExpeditionAction::Wander(wandering) => {
                self.done(ExpeditionEvent::Wandering(wandering.clone()))
            }
            ExpeditionAction::Light { who, supply } => self.light(*who, *supply),
            ExpeditionAction::LightOwn { who, item, name, flame } => {
                self.light_own(*who, item.as_ref(), name, *flame)
            }
            ExpeditionAction::Douse => self.douse(),
            ExpeditionAction::Try { who, task, modifier, door } => {
                self.attempt(who, *task, *modifier, *door)
            }
            ExpeditionAction::Trap { who, damage } => self.trap(who, damage.as_ref()),
            ExpeditionAction::Fall { who, feet } => self.fall(who, *feet),
            ExpeditionAction::Travel(journey) => self.travel(*journey),
            ExpeditionAction::Hunt => self.hunt(),
            ExpeditionAction::Drought(dry) => self.done(ExpeditionEvent::Drought(*dry)),
            ExpeditionAction::Feed(who) => self.feed(who),
            ExpeditionAction::Band(band) => self.meet_band(*band),
            ExpeditionAction::Treasure(source) => self.treasure(source),
            ExpeditionAction::Stock => self.stock(),
            ExpeditionAction::Strip(who) => self.strip(*who),
            ExpeditionAction::Loot(goods) => self.loot(goods),
            ExpeditionAction::Take { who, items } => self.take(*who, items),
            ExpeditionAction::Leave => self.leave(),
            ExpeditionAction::Return => self.come_home(),
            ExpeditionAction::Cash => self.cash(),
            ExpeditionAction::Split => self.split(),
            ExpeditionAction::Restock(who) => self.restock(who),
            ExpeditionAction::Hire { employer, newcomer, modifier } => {
                self.hire(*employer, newcomer, *modifier)
            }
            ExpeditionAction::Wages => self.wages(),
        }
    }
}
