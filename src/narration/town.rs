//! The telling of life between adventures, and of voyages.

use super::markup::{Line, Role};
use super::{counted, detail, named, throw};
use crate::campaign::Names;
use crate::campaign::event::{Holder, TownEvent, Wind};
use crate::content::Purse;
use crate::content::follower::DAYS_IN_A_MONTH;
use crate::rules::follower::Follower;

pub(super) fn event(event: &TownEvent, names: &Names, lines: &mut Vec<Line>) {
    lines.push(match event {
        TownEvent::Paid { from, price, purse } => {
            let payer = if let Holder::Stash(who) = from {
                names.line(*who).plain("'s stash")
            } else {
                named("The fund")
            };
            payer
                .plain(format!(" pays {}", Purse::worth(*price)))
                .muted(format!(", leaving {purse}"))
        }
        TownEvent::Upkeep(0) => Line::of(Role::Plain, "Living in town costs nothing"),
        TownEvent::Upkeep(copper) => {
            Line::of(Role::Plain, format!("Living in town costs each character {}", wage(*copper)))
        }
        TownEvent::UpkeepPaid { days } => {
            Line::of(Role::Muted, format!("Upkeep for {}", counted(*days, "day")))
        }
        TownEvent::Terms { who, count, wage } => {
            names.line(*who).plain(format!(": {count} in all, at {} each", self::wage(*wage)))
        }
        TownEvent::WorkBegan { who, name, gold, days } => names
            .line(*who)
            .plain(" begins work on ")
            .with(Role::Total, name)
            .plain(format!(": {gold} gp, {}", counted(*days, "day"))),
        TownEvent::WorkEnded { who, name, throw: rolled, success } => {
            let outcome = if *success {
                Line::of(Role::Good, " is finished")
            } else {
                Line::of(Role::Bad, " fails, and its cost is lost")
            };
            lines.push(names.line(*who).plain(format!("'s work on {name}")).then(outcome));
            return lines
                .extend(rolled.iter().map(|rolled| detail().then(throw(rolled)).working()));
        }
        TownEvent::Built(..) => return,
        TownEvent::Domain { who, name, settlers, gold } => names
            .line(*who)
            .plain(" rules ")
            .with(Role::Total, name)
            .plain(format!(": {}, {gold} gp a year", counted(*settlers, "settler"))),
        TownEvent::Wind(rolled, wind) => match wind {
            Wind::Calm => Line::of(Role::Warning, "There is no wind"),
            Wind::Fair => Line::of(Role::Plain, "The wind serves"),
            Wind::Gale => Line::of(Role::Warning, "» A gale! ")
                .then(Line::prose("Its course and any wreck are for the referee: `look voyages`")),
        }
        .plain("  ")
        .then(throw(rolled)),
        TownEvent::Current(rolled) => detail().muted("Current ").then(throw(rolled)).working(),
        TownEvent::Voyaged { vessel, miles } => {
            names.line(*vessel).plain(" makes ").with(Role::Total, counted(*miles, "mile"))
        }
    });
}

/// Of copper for a month: `5 sp a day` where that is a round sum, and else `2 gp a month`.
pub(crate) fn wage(copper: u64) -> String {
    let daily = copper / DAYS_IN_A_MONTH;
    let is_daily =
        copper.is_multiple_of(DAYS_IN_A_MONTH * 10) && Purse::worth(daily).held().count() == 1;
    if is_daily {
        format!("{} a day", Purse::worth(daily))
    } else {
        format!("{} a month", Purse::worth(copper))
    }
}

/// `Sailor ×10`
pub(crate) fn kind(follower: &Follower) -> String {
    if follower.count == 1 {
        follower.kind.name.to_string()
    } else {
        format!("{} ×{}", follower.kind.name, follower.count)
    }
}
