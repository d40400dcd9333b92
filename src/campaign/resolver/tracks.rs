//! Counters: setting, spending and refilling them.

use super::effects::Origin;
use super::{Decided, Resolver};
use crate::campaign::action::TrackChange;
use crate::campaign::event::PartyEvent;
use crate::campaign::state::{Occasion, StreamId};
use crate::campaign::{Event, Refusal, Violation};
use crate::content::Trigger;
use crate::dice::Roll;
use crate::names::Name;
use crate::rules::creature::CreatureId;
use crate::rules::throw::Throw;
use crate::rules::track::{Refill, Track, USED_ON};

const MOST_TRACKS: usize = 100;

impl Resolver<'_> {
    /// With nobody, it is the party's.
    pub(super) fn track(
        &mut self,
        who: Option<CreatureId>,
        name: &Name,
        change: &TrackChange,
    ) -> Decided {
        let present = self.state.track(who, name);
        let absent = || Refusal::NoTrack(name.clone());
        match change {
            TrackChange::Set(_)
                if present.is_none() && self.state.tracks_of(who).len() >= MOST_TRACKS =>
            {
                Err(Refusal::Limit("100 tracks on one creature"))
            }
            TrackChange::Set(track) => self.set_track(who, name, Some(*track), None),
            TrackChange::Remove => {
                present.ok_or_else(absent).and_then(|_| self.set_track(who, name, None, None))
            }
            TrackChange::Refill => {
                self.set_track(who, name, Some(present.ok_or_else(absent)?.refilled()), None)
            }
            TrackChange::By { sign, amount } => {
                let track = present.ok_or_else(absent)?;
                let (amount, roll) = self.amount(amount, StreamId::Checks)?;
                // Dice may well take more than there is, but a number that was typed is a cost.
                if *sign < 0 && roll.is_none() && !track.is_die && amount > track.value {
                    self.forbid(Violation::TooLittle { track: name.clone(), left: track.value })?;
                }
                self.set_track(who, name, Some(track.changed(amount.saturating_mul(*sign))), roll)
            }
            TrackChange::Use => {
                let track = present.filter(|track| track.is_die).ok_or_else(absent)?;
                if track.value <= 0 {
                    return self.forbid(Violation::TooLittle { track: name.clone(), left: 0 });
                }
                let dice = &mut self.dice_of(who.unwrap_or_default(), StreamId::Checks);
                let throw = Throw::roll(1, track.value.unsigned_abs(), dice)?;
                let after = track.changed(-i32::from(throw.total() <= USED_ON));
                self.emit(Event::Threw(vec![throw]));
                self.set_track(who, name, Some(after), None)
            }
        }
    }

    /// A stat that falls to 0 does what its game says.
    pub(in crate::campaign) fn set_track(
        &mut self,
        who: Option<CreatureId>,
        name: &Name,
        to: Option<Track>,
        roll: Option<Box<Roll>>,
    ) -> Decided {
        let from = self.state.track(who, name);
        self.emit(PartyEvent::Tracked { who, name: name.clone(), from, to, roll });
        self.judge_track(who, name, from)
    }

    pub(in crate::campaign) fn judge_track(
        &mut self,
        who: Option<CreatureId>,
        name: &Name,
        from: Option<Track>,
    ) -> Decided {
        let to = self.state.track(who, name);
        let has_fallen = from.is_some_and(|it| it.value > 0) && to.is_some_and(|it| it.value <= 0);
        let stat = self.game.sheets().own_stats().iter().find(|stat| stat.name == *name);
        let Some((who, stat)) = who.zip(stat).filter(|_| has_fallen) else { return Ok(()) };
        let occasion = Occasion::default();
        self.perform(
            &Origin::new(name.clone(), self.creature(who)?, &occasion),
            &stat.at_zero,
            &[who],
        )
    }

    pub(super) fn refill(&mut self, when: &[Refill]) -> Decided {
        let holders = self
            .state
            .creatures()
            .filter(|it| !it.dead && !it.tracks.is_empty())
            .map(|it| Some(it.id));
        for who in holders.chain([None]).collect::<Vec<_>>() {
            for (name, track) in self.state.tracks_of(who).clone() {
                if track.refill.is_some_and(|own| when.contains(&own)) && track.refilled() != track
                {
                    self.set_track(who, &name, Some(track.refilled()), None)?;
                }
            }
        }
        Ok(())
    }

    /// Sets off that trigger for each living character. `with` is what `With` can test.
    pub(super) fn trigger_party(&mut self, trigger: Trigger, with: &str) -> Decided {
        let occasion = Occasion { with: with.into(), ..Occasion::default() };
        self.state
            .living_ids()
            .into_iter()
            .try_for_each(|who| self.trigger(trigger, who, None, &occasion).map(drop))
    }

    pub(super) fn dawn(&mut self) -> Decided {
        self.refill(&[Refill::Day])?;
        self.trigger_party(Trigger::Dawn, "")
    }

    /// One that holds a night's sleep answers to `With("long")`, besides its name.
    pub(super) fn after_rest(&mut self, name: &str, length: Refill) -> Decided {
        self.refill(&[Refill::Short, length])?;
        let with = if length == Refill::Rest { format!("{name} long") } else { name.to_owned() };
        self.trigger_party(Trigger::Rest, &with)
    }
}
