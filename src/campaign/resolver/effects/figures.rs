//! Outcomes that work with formulas, tracks, tables and notes.

use super::Origin;
use crate::campaign::event::{FightEvent, Holder, Mark};
use crate::campaign::resolver::expedition::Activity;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Asker, Occasion, StreamId};
use crate::campaign::{Event, Refusal};
use crate::content::{DamageType, Deed, Duration, Feature, Formula, Modifier, Outcome};
use crate::dice::Roll;
use crate::names::Name;
use crate::rules::check::SaveRequest;
use crate::rules::creature::CreatureId;
use crate::rules::field::Field;
use crate::rules::track::Track;
use crate::tables::How;

impl Resolver<'_> {
    /// The total, with the roll if it had dice.
    pub(in crate::campaign) fn work_out(
        &mut self,
        origin: &Origin,
        formula: &Formula,
        target: CreatureId,
    ) -> Decided<(i32, Option<Box<Roll>>)> {
        let roll = self.roll_formula(origin, formula, target)?;
        let total = formula.total(&roll)?;
        Ok((total, (roll.faces().next().is_some()).then(|| Box::new(roll.clone()))))
    }

    pub(in crate::campaign) fn roll_formula(
        &mut self,
        origin: &Origin,
        formula: &Formula,
        target: CreatureId,
    ) -> Decided<Roll> {
        let owner = self.creature(origin.owner.id)?;
        let target = self.creature(target)?;
        let asker = Asker { owner: &owner, ..origin.asker() };
        let names = formula.names().map(str::to_lowercase);
        let values: Vec<_> = names
            .filter_map(|name| Some((self.state.variable(asker, &target, &name)?, name)))
            .collect();
        let value = |wanted: &str| {
            values.iter().find(|(_, name)| name == wanted).map(|(value, _)| value.clone())
        };
        Ok(formula.roll(&value, &mut self.dice_of(owner.id, StreamId::Checks))?)
    }

    pub(super) fn shown_total(
        &mut self,
        origin: &Origin,
        formula: &Formula,
        target: CreatureId,
    ) -> Decided<i32> {
        let (total, roll) = self.work_out(origin, formula, target)?;
        roll.into_iter().for_each(|roll| self.emit(Event::Rolled(roll)));
        Ok(total)
    }

    pub(super) fn deal_by_formula(
        &mut self,
        origin: &Origin,
        who: CreatureId,
        formula: &Formula,
        types: &[DamageType],
    ) -> Decided {
        let amount = self.shown_total(origin, formula, who)?;
        self.burst(&[who], &origin.burst(amount, types, 0)).map(drop)
    }

    pub(super) fn mend_by_formula(
        &mut self,
        origin: &Origin,
        who: CreatureId,
        formula: &Formula,
    ) -> Decided {
        let target = self.creature(who)?;
        if target.has(Modifier::Cannot(if origin.is_magic() { Deed::Heal } else { Deed::Recover }))
        {
            return self.unharmed(who);
        }
        if target.hp >= target.max_hp {
            return Ok(());
        }
        let (amount, roll) = self.work_out(origin, formula, who)?;
        let amount = if origin.is_magic() { target.healed_by_magic(amount) } else { amount.max(0) };
        self.restore(who, amount, roll, None)
    }

    /// Their own track, or else the party's.
    pub(super) fn change_track(
        &mut self,
        origin: &Origin,
        who: CreatureId,
        name: &Name,
        formula: &Formula,
    ) -> Decided {
        let holder =
            [Some(who), None].into_iter().find(|&holder| self.state.track(holder, name).is_some());
        let Some((holder, track)) =
            holder.and_then(|holder| Some((holder, self.state.track(holder, name)?)))
        else {
            self.show_special(
                who,
                &origin.name,
                &format!("{} has no track `{name}` to change.", self.name(who)),
            );
            return Ok(());
        };
        let (by, roll) = self.work_out(origin, formula, who)?;
        if track.changed(by) == track && roll.is_none() {
            return Ok(());
        }
        self.set_track(holder, name, Some(track.changed(by)), roll)
    }

    /// Those that joining would have begun, for someone who came with gear of their own.
    pub(in crate::campaign) fn begin_tracks(&mut self, who: CreatureId) -> Decided {
        for (name, formula) in Feature::tracks_begun(self.game.features()) {
            if self.state.track(Some(who), name).is_none() {
                let origin = Origin::new(name.clone(), self.creature(who)?, Occasion::none());
                self.improve(&origin, who, name, formula)?;
            }
        }
        Ok(())
    }

    /// Raises the maximum and the value together. A track that is lacking begins there, or at 0 with no maximum.
    pub(super) fn improve(
        &mut self,
        origin: &Origin,
        who: CreatureId,
        name: &Name,
        formula: &Formula,
    ) -> Decided {
        if name.is("hp") || name.is("max_hp") {
            let by = self.shown_total(origin, formula, who)?;
            let creature = self.creature(who)?;
            let [most, hp] = [creature.max_hp, creature.hp].map(|hp| hp.saturating_add(by).max(1));
            let hp = if name.is("hp") { hp } else { creature.hp.min(most) };
            let fields = [Field::MaxHp(most), Field::Hp(hp)];
            return if by == 0 {
                Ok(())
            } else {
                self.correct(who, &fields[..1 + usize::from(hp != creature.hp)])
            };
        }
        let (by, roll) = self.work_out(origin, formula, who)?;
        let begun = Track { max: (by > 0).then_some(0), ..Track::full(0) };
        let track = self.state.track(Some(who), name).unwrap_or(begun);
        let raised = Track {
            value: track.value.saturating_add(by),
            max: track.max.map(|max| max.saturating_add(by)),
            ..track
        };
        self.set_track(Some(who), name, Some(raised), roll)
    }

    pub(super) fn choose(
        &mut self,
        origin: &Origin,
        who: CreatureId,
        formula: &Formula,
        rows: &[(i32, Vec<Outcome>)],
    ) -> Decided {
        let total = self.shown_total(origin, formula, who)?;
        let row = rows.iter().find(|(last, _)| total <= *last);
        row.map_or(Ok(()), |(_, next)| self.perform(origin, next, &[who]))
    }

    /// Returns those who fail.
    pub(super) fn failing_with(
        &mut self,
        origin: &Origin,
        targets: &[CreatureId],
        stat: &Name,
        against: Option<i32>,
    ) -> Decided<Vec<CreatureId>> {
        let mut fallen = Vec::new();
        for &who in targets {
            let usual = self.against(origin, stat.clone());
            let request = SaveRequest { target: against.or(usual.target), ..usual };
            if !self.save(who, &request)? {
                fallen.push(who);
            }
        }
        Ok(fallen)
    }

    pub(in crate::campaign) fn add_note(&mut self, who: CreatureId, text: &str) -> Decided {
        if self.creature(who)?.sheet().is_none() {
            self.show_special(who, &self.name(who), text);
            return Ok(());
        }
        self.done(FightEvent::Marked(who, Mark::Noted(text.to_owned())))
    }

    pub(super) fn note_from(&mut self, who: CreatureId, table: &Name) -> Decided {
        let text = self.draw(table, How::default())?;
        self.add_note(who, &format!("{table}: {text}"))
    }

    pub(super) fn let_time_pass(&mut self, origin: &Origin, lasts: Duration) -> Decided {
        let until = self.end_of(lasts, origin.level)?;
        self.pass(self.state.now.until(until), Activity::Sheltering).map(drop)
    }

    pub(super) fn consume(&mut self, who: CreatureId, name: &Name) -> Decided {
        let items = Holder::Someone(who).holdings(&self.state);
        let item = items
            .iter()
            .find(|item| item.name.is(name))
            .ok_or_else(|| Refusal::Absent(name.clone()))?;
        self.use_up(who, item);
        Ok(())
    }
}
