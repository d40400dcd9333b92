//! One initiative list, what comes back as a turn begins, and what legends can do out of turn.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::campaign::event::{FightEvent, Mark};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::campaign::{Event, Violation};
use crate::content::{Modifier, Rolls};
use crate::names::Name;
use crate::rules::Edge;
use crate::rules::check::{Cause, Check};
use crate::rules::creature::{Creature, CreatureId, Ids};
use crate::rules::proficiency::{LEGENDARY_ACTIONS, LEGENDARY_RESISTANCE};
use crate::rules::throw::Throw;

const LAIR: &str = "Lair action";

impl Resolver<'_> {
    /// By the SRD, monsters of one kind on one side share a roll and a turn.
    pub(in crate::campaign::resolver) fn are_grouped(
        &self,
        one: &Creature,
        other: &Creature,
    ) -> bool {
        self.game.combat().options().has_one_list
            && one.side() == other.side()
            && one.monster().zip(other.monster()).is_some_and(|(a, b)| a.name == b.name)
    }

    /// For nobody, it is the lair's.
    pub(in crate::campaign::resolver) fn call_initiative(
        &mut self,
        named: &[CreatureId],
        total: i32,
    ) -> Decided {
        self.encounter()?;
        if named.is_empty() {
            return self.done(FightEvent::Lair(total));
        }
        named.iter().for_each(|&who| self.emit(FightEvent::Marked(who, Mark::Initiative(total))));
        let was_up = self.encounter()?.steps.get(self.encounter()?.up).cloned();
        self.reorder(named)?;
        let encounter = self.encounter()?;
        // One whose turn it now is has yet to begin it.
        match encounter
            .steps
            .get(encounter.up)
            .filter(|&up| encounter.round > 0 && Some(up) != was_up.as_ref())
        {
            Some(up) => self.begin_step(encounter.up, up.clone()),
            None => Ok(()),
        }
    }

    /// Puts everyone who has a total in their place. Once someone has acted, the turn stays with those who did not move.
    pub(in crate::campaign::resolver) fn reorder(&mut self, moved: &[CreatureId]) -> Decided {
        let mut placed: Vec<(i32, &Arc<Creature>)> = self
            .state
            .creatures()
            .filter(|it| it.is_present())
            .filter_map(|it| Some((it.fight.initiative?, it)))
            .collect();
        placed.sort_by_key(|&(total, it)| {
            Reverse((total, self.game.combat().initiative_modifier(it)))
        });
        let steps = placed.chunk_by(|(a, one), (b, other)| a == b && self.are_grouped(one, other));
        let steps: Vec<(i32, Ids)> =
            steps.map(|step| (step[0].0, step.iter().map(|(_, it)| it.id).collect())).collect();
        let encounter = self.encounter()?;
        let waiting =
            encounter.steps.iter().skip(encounter.up).flatten().filter(|who| !moved.contains(who));
        let up = waiting
            .into_iter()
            .find_map(|who| steps.iter().position(|(_, step)| step.contains(who)));
        let has_begun = encounter.round > 1
            || encounter.round == 1
                && (moved.is_empty() || self.state.creatures().any(|it| it.fight.acted > 0));
        let up = if !has_begun { 0 } else { up.unwrap_or(steps.len().saturating_sub(1)) };
        self.done(FightEvent::Reordered { steps, up })
    }

    pub(in crate::campaign::resolver) fn recover_for_turn(&mut self, who: CreatureId) -> Decided {
        let creature = self.creature(who)?;
        let encounter = self.encounter()?;
        let is_past = encounter.lair.is_some_and(|count| creature.fight.initiative < Some(count));
        if is_past && !encounter.reminded.iter().any(|name| name.is(LAIR)) {
            self.show_special(who, &LAIR.into(), "The lair acts now.");
        }
        let actions = Name::from(LEGENDARY_ACTIONS);
        if let Some(track) =
            creature.tracks.get(&actions).filter(|track| track.refilled() != **track)
        {
            self.set_track(Some(who), &actions, Some(track.refilled()), None)?;
        }
        let blows = creature.monster().into_iter().flat_map(|it| it.attacks.iter().flatten());
        let mut spent: Vec<_> =
            blows.filter_map(|blow| Some((&blow.name, blow.recharge?))).collect();
        spent.retain(|(name, _)| creature.times_lately(name, self.state.now) > 0);
        spent.sort();
        spent.dedup();
        for (name, least) in spent {
            let throw = Throw::roll(1, 6, &mut self.dice(StreamId::Combat))?;
            let is_back = throw.total() >= least.into();
            let text = format!(
                "{} on a {}.",
                if is_back { "Ready again" } else { "Still spent" },
                throw.total()
            );
            self.emit(Event::Threw(vec![throw]));
            self.show_special(who, &format!("{}'s {name}", creature.name).into(), &text);
            if is_back {
                self.emit(FightEvent::Marked(who, Mark::Forgets(name.clone())));
            }
        }
        match self.is_dying(&creature) {
            true if self.plays_the_party => self.death_saves(&[who], Edge::None)?,
            true => {
                self.show_special(who, &"Dying".into(), &format!("save {} death", creature.name))
            }
            false => {}
        }
        Ok(())
    }

    pub(in crate::campaign::resolver) fn spend_legendary_actions(
        &mut self,
        who: CreatureId,
        cost: u8,
    ) -> Decided {
        let name = Name::from(LEGENDARY_ACTIONS);
        let Some(track) = self.state.track(Some(who), &name).filter(|_| cost > 0) else {
            return Ok(());
        };
        if track.value < cost.into() {
            self.forbid(Violation::TooLittle {
                track: "legendary action".into(),
                left: track.value,
            })?;
        }
        self.set_track(Some(who), &name, Some(track.changed(-i32::from(cost))), None)
    }

    /// In a forecast, it spends them all after its turn, on the first that is a blow.
    pub(in crate::campaign::resolver) fn act_as_a_legend(&mut self, who: CreatureId) -> Decided {
        let legend = self.creature(who)?;
        let Some(power) = legend.legendary_attack() else { return Ok(()) };
        let left = legend.tracks.get(&Name::from(LEGENDARY_ACTIONS)).map_or(0, |track| track.value);
        for _ in 0..(left / i32::from(power.cost)).min(10) {
            if self.state.is_beaten(legend.side().other()) || self.exert(who, power, &[]).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Says whether it turned a failed save into a success.
    pub(in crate::campaign::resolver) fn resist_as_a_legend(
        &mut self,
        legend: &Creature,
    ) -> Decided<bool> {
        let name = Name::from(LEGENDARY_RESISTANCE);
        let Some(track) =
            legend.tracks.get(&name).filter(|track| track.value > 0 && legend.block().is_some())
        else {
            return Ok(false);
        };
        self.show_special(legend.id, &"Legendary resistance".into(), "It succeeds instead.");
        self.set_track(Some(legend.id), &name, Some(track.changed(-1)), None).map(|()| true)
    }

    /// With the dice that a blessing or a curse adds, rolled after the d20.
    #[inline]
    pub(in crate::campaign::resolver) fn with_luck(
        &mut self,
        roller: &Creature,
        rolls: Rolls,
        check: &mut Check,
    ) -> Decided {
        for modifier in roller.modifiers() {
            let (sign, dice) = match modifier {
                Modifier::BonusDice(of, dice) if of == rolls => (1, dice),
                Modifier::PenaltyDice(of, dice) if of == rolls => (-1, dice),
                _ => continue,
            };
            let is_settled = check.grade.is_some()
                || rolls == Rolls::Attack && [1, 20].contains(&check.throw.natural());
            if !is_settled {
                let throw =
                    Throw::of_quantity(dice, &mut self.dice_of(roller.id, StreamId::Checks))?;
                check.terms =
                    std::mem::take(&mut check.terms).with(Cause::Effect, sign * throw.total());
                check.success = check.meets_goal();
                self.emit(Event::Threw(vec![throw]));
            }
        }
        Ok(())
    }
}
