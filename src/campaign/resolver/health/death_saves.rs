//! Death saves, massive damage, and hit dice.

use crate::campaign::event::CheckKind;
use crate::campaign::resolver::effects::Origin;
use crate::campaign::resolver::health::Wound;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Occasion, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::{Ability, Condition, Rolls, SaveKind};
use crate::names::Name;
use crate::rules::check::Terms;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::effect::Effect;
use crate::rules::proficiency::{DEATH_SAVES, HIT_DICE};
use crate::rules::strike::Damage;
use crate::rules::throw::Throw;
use crate::rules::track::Track;
use crate::rules::{Edge, Flag};

const PASSES: &str = DEATH_SAVES[0];
const FAILURES: &str = DEATH_SAVES[1];
const ENOUGH: i32 = 3;
/// A condition, which the referee may also lay.
const STABLE: &str = "stable";

impl Resolver<'_> {
    pub(in crate::campaign::resolver) fn is_dying(&self, creature: &Creature) -> bool {
        self.has_rule(Flag::DeathSaves)
            && creature.sheet().is_some()
            && !creature.dead
            && creature.hp <= 0
            && creature.count_of(STABLE) == 0
    }

    /// For a character brought to `hp`, which is 0 or less. Says whether they live.
    pub(in crate::campaign::resolver) fn go_down(
        &mut self,
        before: &Creature,
        hp: i32,
        wound: &Wound,
    ) -> Decided<bool> {
        let who = before.id;
        if self.has_rule(Flag::DeathSaves) {
            self.relieve(who, |effect| effect.is_called(STABLE))?;
            let failures = 1 + i32::from(wound.is_critical);
            let is_same_blow = self.landing.is_some_and(|blow| blow.on == who && blow.is_in_riders);
            if hp.saturating_neg() >= before.max_hp
                || before.hp <= 0 && !is_same_blow && self.tally(who, FAILURES, failures)?
            {
                return self.forget_dying(who).map(|()| false);
            }
        }
        if !before.is(Condition::Unconscious) {
            let occasion = Occasion::default();
            let origin = Origin::new(Name::default(), self.creature(who)?, &occasion);
            self.inflict(&origin, Condition::Unconscious, None, &[who])?;
        }
        Ok(true)
    }

    /// Time cannot pass them by.
    pub(in crate::campaign) fn require_nobody_dying(&self) -> Decided {
        let Some(dying) = self.state.party.iter().find(|it| self.is_dying(it)) else {
            return Ok(());
        };
        let what = dying.name.clone();
        let why =
            format!("is dying: `save {what} death`, heal them, or `condition {what} {STABLE}`");
        self.forbid(Violation::Unsuitable { what, why })
    }

    /// Says whether that makes three.
    fn tally(&mut self, who: CreatureId, name: &str, more: i32) -> Decided<bool> {
        let track = self
            .state
            .track(Some(who), &name.into())
            .unwrap_or(Track { value: 0, ..Track::full(ENOUGH) })
            .changed(more);
        self.set_track(Some(who), &name.into(), Some(track), None).map(|()| track.value >= ENOUGH)
    }

    pub(in crate::campaign::resolver) fn forget_dying(&mut self, who: CreatureId) -> Decided {
        if !self.has_rule(Flag::DeathSaves) {
            return Ok(());
        }
        self.relieve(who, |effect| effect.is_called(STABLE))?;
        for name in DEATH_SAVES.map(Name::from) {
            if self.state.track(Some(who), &name).is_some() {
                self.set_track(Some(who), &name, None, None)?;
            }
        }
        Ok(())
    }

    /// Of several, only the dying roll.
    pub(in crate::campaign::resolver) fn death_saves(
        &mut self,
        named: &[CreatureId],
        edge: Edge,
    ) -> Decided {
        let is_dying =
            |who: &&CreatureId| self.state.creature(**who).is_some_and(|it| self.is_dying(it));
        let dying: Vec<_> = named.iter().filter(is_dying).copied().collect();
        if dying.is_empty() {
            return Err(Refusal::NotDying(self.name(named.first().copied().unwrap_or_default())));
        }
        for who in dying {
            let mut check = edge
                .d20(Terms::default(), 10, &mut self.dice_of(who, StreamId::Checks))?
                .with_criticals(20, 1);
            self.with_luck(&*self.creature(who)?, Rolls::Save, &mut check)?;
            let natural = check.throw.natural();
            match self.note_check(who, CheckKind::Save(SaveKind::Death), check) {
                true if natural == 20 => self.restore(who, 1, None, None)?,
                true if self.tally(who, PASSES, 1)? => {
                    self.forget_dying(who)?;
                    self.begin_effect(Some(who), Effect::named(STABLE))?
                }
                false if self.tally(who, FAILURES, 1 + i32::from(natural == 1))? => {
                    self.forget_dying(who)?;
                    self.kill(who, None)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// It stops at full hit points.
    pub(in crate::campaign::resolver) fn spend_hit_dice(
        &mut self,
        who: CreatureId,
        count: u8,
    ) -> Decided {
        self.sheet(who)?;
        let left = self.creature(who)?.hit_dice_left();
        if left.value < count.into() {
            self.forbid(Violation::TooLittle { track: HIT_DICE.into(), left: left.value })?;
        }
        if self.creature(who).is_ok_and(|it| it.hp >= it.max_hp) {
            self.forbid(Violation::Unsuitable {
                what: self.name(who),
                why: "has lost no hit points".into(),
            })?;
        }
        let mut spent = 0;
        self.each_living(&vec![who; count.into()], |it, who| {
            let creature = it.creature(who)?;
            if creature.hp >= creature.max_hp && spent > 0 {
                return Ok(());
            }
            spent += 1;
            let dice = &mut it.dice_of(who, StreamId::Exploration);
            let throw = Throw::roll_plus(
                1,
                creature.hit_die().into(),
                creature.modifier(Ability::Con),
                dice,
            )?;
            it.restore(who, throw.total().max(0), None, Some(Damage::of(throw)))
        })?;
        self.set_track(Some(who), &HIT_DICE.into(), Some(left.changed(-spent)), None)
    }
}
