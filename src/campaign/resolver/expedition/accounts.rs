//! What experience is owed for monsters and treasure. Each is paid exactly once, whenever the timing is toggled.

use crate::campaign::event::{ExpeditionEvent, FightEvent, GearEvent, Holder, How, PartyEvent};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::{Event, Refusal};
use crate::rules::exploration::Environment;
use crate::rules::{Flag, Setting};

/// What one command did to the party's treasure, in copper, and the monsters that it settled.
#[derive(Default)]
struct Takings {
    found: i64,
    picked_up: i64,
    dropped: i64,
    lost: i64,
    monsters: u32,
}

fn copper(worth: u64) -> i64 {
    i64::try_from(worth).unwrap_or(i64::MAX)
}

impl Resolver<'_> {
    /// In town only finds count. Selling and a newcomer's purse never do.
    fn takings(&self) -> Takings {
        let mut takings = Takings::default();
        let is_away = self.state.environment() != Environment::Town;
        for event in self.events() {
            let (account, worth) = match event {
                Event::Party(PartyEvent::Joined { .. }) => return Takings::default(),
                Event::Fight(FightEvent::Ended { xp, .. }) => {
                    takings.monsters = *xp;
                    continue;
                }
                Event::Gear(GearEvent::Moved { item, from, to, how }) => match (from, to, how) {
                    (_, _, How::Sold | How::Earned | How::Stored | How::Withdrawn)
                    | (Holder::Someone(_), Holder::Someone(_), _) => continue,
                    (Holder::Ground, Holder::Someone(_), _) => {
                        (&mut takings.picked_up, item.worth())
                    }
                    (_, Holder::Someone(_), _) if is_away || *how == How::Taken => {
                        (&mut takings.found, item.worth())
                    }
                    (Holder::Someone(_), Holder::Ground, _) => (&mut takings.dropped, item.worth()),
                    (Holder::Someone(_), ..) if is_away => (&mut takings.lost, item.worth()),
                    _ => continue,
                },
                Event::Gear(GearEvent::Paid { price, .. }) if is_away => {
                    (&mut takings.lost, *price)
                }
                Event::Party(PartyEvent::Retired(who)) if is_away => {
                    let body = self
                        .state
                        .retired
                        .iter()
                        .rfind(|member| member.id == *who)
                        .filter(|member| member.dead);
                    (
                        &mut takings.lost,
                        body.and_then(|body| body.sheet()).map_or(0, |sheet| sheet.treasure()),
                    )
                }
                _ => continue,
            };
            *account = account.saturating_add(copper(worth));
        }
        takings
    }

    pub(in crate::campaign) fn keep_accounts(&mut self) -> Decided {
        if !self.pays_for_finds() {
            return Ok(());
        }
        let takings = self.takings();
        let books = &self.state.expedition;
        let paid_before = takings.picked_up.min(books.dropped).max(0);
        let gained = takings.found.saturating_add(takings.picked_up - paid_before);
        let mut owed = books.owed_for_treasure.saturating_add(gained);
        let mut dropped = books.dropped - paid_before;
        let mut monsters = 0;
        let mut treasure = 0;
        if self.state.ruleset.get(Flag::XpAwardTiming) == Setting::Immediate {
            monsters = takings.monsters.min(books.owed_for_monsters);
            treasure = gained.min(owed).max(0);
            owed -= treasure;
            dropped = dropped.saturating_add(takings.dropped);
        } else {
            owed = owed.saturating_sub(takings.dropped).saturating_sub(takings.lost);
        }
        self.settle_up(monsters, treasure, (owed, dropped))?;
        if monsters > 0 || treasure >= 100 {
            self.credit(Flag::XpAwardTiming);
        }
        Ok(())
    }

    fn pays_for_finds(&self) -> bool {
        self.game.flags().contains(&Flag::XpAwardTiming)
    }

    /// Pays all that is owed.
    pub(super) fn reckon(&mut self) -> Decided {
        if !self.pays_for_finds() {
            return Ok(());
        }
        self.settle_up(
            self.state.expedition.owed_for_monsters,
            self.state.expedition.owed_for_treasure.max(0),
            (0, 0),
        )
    }

    fn settle_up(
        &mut self,
        monsters: u32,
        copper: i64,
        (owed_for_treasure, dropped): (i64, i64),
    ) -> Decided {
        if (owed_for_treasure, dropped)
            != (self.state.expedition.owed_for_treasure, self.state.expedition.dropped)
        {
            self.emit(ExpeditionEvent::Accounts { owed_for_treasure, dropped });
        }
        let treasure = u32::try_from(copper / 100).map_err(|_| Refusal::TooMuch)?;
        if monsters == 0 && treasure == 0 {
            return Ok(());
        }
        self.emit(ExpeditionEvent::Reckoned { monsters, treasure });
        if self.state.living().next().is_some() {
            self.share_xp(monsters.checked_add(treasure).ok_or(Refusal::TooMuch)?)
        } else {
            Ok(())
        }
    }
}
