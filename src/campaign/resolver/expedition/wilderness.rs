//! Overland: marching, losing the way, and living off the land.

use super::Activity;
use crate::campaign::event::{ExpeditionEvent, Hazard, HealthEvent, Holder, How, Update};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Drive, Stamina, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::{Item, Sort, Supply};
use crate::rules::Game;
use crate::rules::check::roll_under;
use crate::rules::exploration::{Course, Environment, Journey};
use crate::rules::throw::Throw;
use crate::rules::time::DAY;

impl Resolver<'_> {
    pub(in crate::campaign) fn chance(&mut self, hazard: Hazard, in_six: i32) -> Decided<bool> {
        let check = Box::new(roll_under((1, 6), in_six, 0, &mut self.dice(StreamId::Exploration))?);
        let comes_up = check.success;
        self.emit(ExpeditionEvent::Chanced { hazard, check });
        Ok(comes_up)
    }

    /// It stops after a day on which the party loses its way, since the referee must choose the false heading.
    pub(super) fn travel(&mut self, journey: Journey) -> Decided {
        let Journey { terrain, days, on_road, guided, forced, foraging, .. } = journey;
        if self.state.encounter.is_some() {
            return Err(Refusal::EncounterUnended);
        }
        if self.state.environment() != Environment::Wilderness(terrain)
            || self.state.world.hex.is_some()
        {
            self.go(Environment::Wilderness(terrain));
        }
        let exploration = self.part(Game::exploration)?;
        for _ in 0..days {
            if self.state.expedition.stamina.force_marched {
                self.forbid(Violation::MustRest)?;
            }
            if let Some(obstacle) = self.state.obstacle(self.game, terrain, on_road) {
                self.forbid(Violation::Vehicle(obstacle))?;
            }
            let (pace, drive) =
                self.state.pace(self.game, self.state.environment()).ok_or(Refusal::NobodyAlive)?;
            if drive != Drive::Legs {
                let is_on_course = self.voyage(&journey, pace, drive)?;
                if self.camp()? && is_on_course {
                    continue;
                }
                break;
            }
            if journey.course != Course::Coast {
                return Err(Refusal::NoVessel);
            }
            let risk = exploration.chance_of_getting_lost(terrain);
            let was_tired = self.state.is_tired(self.game);
            let is_lost =
                risk > 0 && !on_road && !guided && self.chance(Hazard::GettingLost, risk)?;
            self.emit(ExpeditionEvent::Travelled {
                terrain,
                tenths_of_miles: exploration.days_march(pace, &journey),
                forced,
            });
            let stamina = self.state.expedition.stamina;
            self.update(Update::Stamina(Stamina {
                marched: stamina.marched.saturating_add(1),
                force_marched: forced,
                ..stamina
            }));
            if self.state.is_tired(self.game) && !was_tired {
                self.emit(ExpeditionEvent::Tired);
            }
            if foraging && self.chance(Hazard::Foraging, 1)? {
                self.share_forage()?;
            }
            if !self.camp()? || is_lost || forced {
                break;
            }
        }
        Ok(())
    }

    /// Passes the day, and says whether it was undisturbed.
    fn camp(&mut self) -> Decided<bool> {
        let undisturbed = self.pass(DAY, Activity::Enduring)?;
        if undisturbed {
            self.sleep()?;
        }
        Ok(undisturbed)
    }

    /// Each meal goes to whoever has the least food.
    fn share_forage(&mut self) -> Decided {
        let meals = Throw::roll(1, 6, &mut self.dice(StreamId::Exploration))?;
        self.emit(HealthEvent::Potency(meals.clone()));
        let meal = Item {
            sort: Sort::Gear,
            supply: Some(Supply::Rations),
            ..Item::named("Foraged food".into())
        };
        for _ in 0..meals.total() {
            let is_food =
                |item: &&Item| matches!(item.supply, Some(Supply::Rations | Supply::IronRations));
            let larders = self.state.living().filter_map(|member| {
                Some((
                    member
                        .sheet()?
                        .items
                        .iter()
                        .filter(is_food)
                        .map(|food| u64::from(food.count))
                        .sum::<u64>(),
                    member,
                ))
            });
            let neediest = larders.min_by_key(|&(days, _)| days).map(|(_, member)| member.id);
            neediest.into_iter().for_each(|who| {
                self.note_move(meal.clone(), Holder::Nobody, Holder::Someone(who), How::Found)
            });
        }
        Ok(())
    }

    pub(super) fn hunt(&mut self) -> Decided {
        if !self.state.environment().is_outdoors() {
            self.forbid(Violation::NotInTheWild)?;
        }
        self.chance(Hazard::Hunting, 1)?;
        self.camp().map(drop)
    }
}
