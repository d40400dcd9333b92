//! The party running away, or giving chase.

use crate::campaign::event::{Escape, FightEvent};
use crate::campaign::resolver::expedition::Activity;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::content::{Condition, Modifier};
use crate::rules::Game;
use crate::rules::check::{Check, roll_under};
use crate::rules::effect::Effect;
use crate::rules::exploration::Runners;
use crate::rules::initiative::Side;

impl Resolver<'_> {
    /// How many of a side are still on their feet, and the pace of the slowest.
    fn pace(&self, side: Side) -> Runners {
        let speeds: Vec<_> = self
            .state
            .side(side)
            .filter(|each| each.is_able())
            .map(|each| self.game.sheets().movement(each, &self.state.ruleset))
            .collect();
        Runners { count: speeds.len(), pace: speeds.into_iter().min().unwrap_or(0) }
    }

    fn flee(&mut self, check: Option<Check>, outcome: Escape) -> Decided {
        self.emit(FightEvent::Flight { check: check.map(Box::new), outcome });
        if outcome != Escape::Away {
            return Ok(());
        }
        // An area keeps what is left in it.
        if self.state.world.at.is_none() {
            self.abandon();
        }
        self.conclude()
    }

    pub(super) fn evade(&mut self, modifier: i32) -> Decided {
        let unseen = self.encounter()?.surprised == Some(Side::Foes) && self.state.round() == 0;
        let party = self.pace(Side::Party);
        let foes = self.pace(Side::Foes);
        if unseen || foes.count == 0 {
            return self.flee(None, Escape::Away);
        }
        if !self.state.environment().is_outdoors() {
            return self
                .flee(None, if party.pace > foes.pace { Escape::Away } else { Escape::Pursued });
        }
        let evasion = roll_under(
            (1, 100),
            self.part(Game::exploration)?.evasion_chance(party, foes),
            modifier,
            &mut self.dice(StreamId::Encounters),
        )?;
        let outcome = if evasion.success { Escape::Away } else { Escape::Pursued };
        self.flee(Some(evasion), outcome)?;
        if outcome == Escape::Pursued && foes.pace > party.pace {
            let lead = roll_under((1, 100), 50, 0, &mut self.dice(StreamId::Encounters))?;
            let outcome = if lead.success { Escape::Pursued } else { Escape::Caught };
            self.flee(Some(lead), outcome)?;
        }
        Ok(())
    }

    /// Both sides run at their full rate each round. The party is chasing if every foe has broken.
    pub(super) fn run(&mut self, rounds: u32) -> Decided {
        let (distance, run) =
            self.encounter().map(|encounter| (encounter.distance, encounter.rounds_run))?;
        let chasing = self.state.present(Side::Foes).all(|foe| foe.fight.broken);
        let gain = (i64::from(self.pace(Side::Party).pace) - i64::from(self.pace(Side::Foes).pace))
            * if chasing { -1 } else { 1 };
        let to_close = if gain < 0 {
            u64::from(distance).div_ceil(gain.unsigned_abs()).max(1)
        } else {
            u64::MAX
        };
        let rounds = rounds.min(u32::try_from(to_close).unwrap_or(u32::MAX));
        self.emit(FightEvent::Ran(rounds));
        let feet = u32::try_from((i64::from(distance) + gain * i64::from(rounds)).max(0))
            .unwrap_or(u32::MAX);
        self.emit(FightEvent::Distance { feet, throw: None });
        self.pass(rounds.into(), Activity::Fighting)?;
        let most = self.limits()?.running_rounds;
        if run < most && run.saturating_add(rounds) >= most {
            let winded = Effect {
                modifiers: vec![Modifier::Attack(-2), Modifier::Damage(-2), Modifier::Armour(-2)],
                ..Effect::of(Condition::Exhausted)
            };
            self.state
                .living_ids()
                .iter()
                .try_for_each(|&who| self.afflict(who, winded.clone()))?;
        }
        Ok(())
    }

    pub(super) fn distract(&mut self) -> Decided {
        self.encounter()?;
        let check = roll_under((1, 6), 3, 0, &mut self.dice(StreamId::Encounters))?;
        let outcome = if check.success { Escape::Away } else { Escape::Pursued };
        self.flee(Some(check), outcome)
    }
}
