//! A night on the town, which turns gold into experience.

use crate::campaign::resolver::expedition::Activity;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::campaign::{Event, Refusal};
use crate::content::{Coin, SaveKind};
use crate::rules::Flag;
use crate::rules::check::SaveRequest;
use crate::rules::creature::CreatureId;
use crate::rules::throw::Throw;
use crate::rules::time::DAY;

/// A table of the user's own with this name takes the place of ours.
const MISHAPS: &str = "Carousing";

impl Resolver<'_> {
    /// A sum that is rolled is held to what the reveller carries.
    pub(super) fn carouse(&mut self, revellers: &[CreatureId], gold: Option<u32>) -> Decided {
        if !self.has_rule(Flag::Carousing) {
            return Err(Refusal::RuleIsOff(Flag::Carousing));
        }
        self.require_town()?;
        self.each_living(revellers, |it, who| {
            let carried = u32::try_from(it.sheet(who)?.coins.in_copper() / Coin::Gp.in_copper())
                .unwrap_or(u32::MAX);
            let spent = match gold {
                Some(gold) => gold,
                None => {
                    let throw =
                        Throw::roll(1, 6, &mut it.dice_of(who, StreamId::Checks))?.times(100);
                    it.emit(Event::Threw(vec![throw.clone()]));
                    throw.total().unsigned_abs().min(carried).max(1)
                }
            };
            it.pay_with_savings(who, u64::from(spent) * Coin::Gp.in_copper())?;
            it.award_xp(who, spent)?;
            if !it.save(who, &SaveRequest::of(SaveKind::Death))? {
                it.draw(MISHAPS, Default::default())?;
            }
            Ok(())
        })?;
        self.pass(DAY, Activity::Lodging)?;
        self.sleep()
    }
}
