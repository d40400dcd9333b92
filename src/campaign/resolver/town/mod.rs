//! Life between adventures.

mod carousing;
mod followers;
mod money;
mod works;

use super::expedition::Activity;
use super::{Decided, Resolver};
use crate::campaign::Violation;
use crate::campaign::action::TownAction;
use crate::campaign::event::TownEvent;
use crate::rules::health::Rest;
use crate::rules::time::DAY;
use crate::rules::track::Refill;

impl Resolver<'_> {
    pub(super) fn town(&mut self, action: &TownAction) -> Decided {
        match action {
            TownAction::Store { who, items, to } => self.store(*who, items, *to),
            TownAction::Withdraw { who, items, from } => self.withdraw(*who, items, *from),
            TownAction::Upkeep(copper) => {
                self.pay_upkeep()?;
                self.done(TownEvent::Upkeep(*copper))
            }
            TownAction::Carouse { who, gold } => self.carouse(who, *gold),
            TownAction::Downtime(days) => self.downtime(*days),
            TownAction::Hire(hiring) => self.take_on(hiring),
            &TownAction::Terms { who, count, wage } => {
                self.pay_wage(who)?;
                self.done(TownEvent::Terms { who, count, wage })
            }
            TownAction::Build(building) => self.build(building),
            TownAction::Research(research) => self.research(research),
            TownAction::Domain { who, name, settlers } => self.settle_domain(*who, name, *settlers),
        }
    }

    fn require_town(&self) -> Decided {
        if self.state.is_in_town() { Ok(()) } else { self.forbid(Violation::NotInTown) }
    }

    /// Days are passed singly only while someone is mending.
    fn downtime(&mut self, days: u64) -> Decided {
        self.require_town()?;
        self.move_on()?;
        let until = self.state.now.after(days * DAY);
        while self.state.now < until {
            let is_mending = self.state.recovering().any(|member| member.hp < member.max_hp);
            let left = self.state.now.until(until);
            if self.pass(if is_mending { DAY.min(left) } else { left }, Activity::Lodging)? {
                self.mend(Rest::Haven)?;
            }
        }
        self.wake(Rest::Day);
        self.after_rest("day", Refill::Rest)?;
        self.pay_what_is_owed().map(drop)
    }
}
