//! What becomes of someone at 0 hit points, under each game's and each table's rule, and the shield that can undo it.

use super::Wound;
use crate::campaign::event::{FightEvent, HealthEvent, Holder, How, Mark};
use crate::campaign::resolver::effects::Origin;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Killer, Occasion};
use crate::campaign::{Refusal, Violation};
use crate::content::{Condition, SaveKind, Trigger};
use crate::names::fold;
use crate::rules::check::SaveRequest;
use crate::rules::creature::{BeforeBlow, Creature, CreatureId};
use crate::rules::effect::Effect;
use crate::rules::field::Field;
use crate::rules::own::HarmRule;
use crate::rules::{Flag, Setting};
use crate::tables::How as Drawing;

/// Under `dying=negative`.
const DEAD_AT: i32 = -10;
/// A table of the user's own with this name takes the place of ours.
const DEATH_TABLE: &str = "Death and dismemberment";
/// A result of that table kills if it begins with one of these.
const FATAL: [&str; 7] = ["dead", "death", "dies", "killed", "slain", "instant death", "you die"];

impl Resolver<'_> {
    /// The table's way of dying, for a character.
    pub(in crate::campaign) fn way_of_dying(&self, creature: &Creature) -> Setting {
        let applies = self.state.ruleset.get(Flag::Dying) != Setting::Dead
            && creature.sheet().is_some()
            && creature.follower().is_none()
            && self.game.flags().contains(&Flag::Dying);
        if applies { self.state.ruleset.get(Flag::Dying) } else { Setting::Dead }
    }

    /// For one brought to `hp`, under a way of dying that is not plain death.
    pub(super) fn clings_to_life(&mut self, creature: &Creature, hp: i32) -> Decided<bool> {
        let who = creature.id;
        let lives = match self.way_of_dying(creature) {
            Setting::Negative => hp > DEAD_AT,
            Setting::Save => self.save(who, &SaveRequest::of(SaveKind::Death))?,
            _ => {
                let result = self.draw(DEATH_TABLE, Drawing::default())?;
                let words = fold(result.trim_start_matches(|letter: char| !letter.is_alphabetic()));
                let begins = |word: &&str| {
                    words.strip_prefix(word).is_some_and(|rest| {
                        !rest.starts_with(|it: char| it.is_alphabetic() || it == '\'')
                    })
                };
                let lives = !FATAL.iter().any(begins);
                if lives {
                    self.add_note(who, &result)?;
                }
                lives
            }
        };
        if lives {
            self.credit(Flag::Dying);
            if !creature.is(Condition::Unconscious) {
                self.afflict(who, Effect::of(Condition::Unconscious))?;
            }
        }
        Ok(lives)
    }

    /// In a game that is data, for one brought to `hp`, which is 0 or less. Says whether its rule has seen to them.
    pub(super) fn harm_by(
        &mut self,
        rule: &HarmRule,
        creature: &Creature,
        hp: i32,
        wound: &Wound,
    ) -> Decided<bool> {
        let who = creature.id;
        let occasion = Occasion { dealt: wound.amount, ..Occasion::default() };
        let attacker =
            if let Some(Killer::Creature(attacker)) = wound.by { Some(attacker) } else { None };
        let stat = rule.spills_to.as_ref().map(|usual| wound.spills_to.as_ref().unwrap_or(usual));
        match stat {
            None if creature.sheet().is_none() || rule.critical.is_empty() => return Ok(false),
            None => {}
            Some(_) if hp == 0 => {
                if wound.amount > 0 {
                    self.trigger(Trigger::Zero, who, None, &occasion)?;
                }
                return Ok(true);
            }
            Some(stat) => {
                let track = self.state.track(Some(who), stat).unwrap_or_default().changed(hp);
                self.set_track(Some(who), stat, Some(track), None)?;
                if track.value <= 0 || self.save(who, &SaveRequest::with(stat.clone()))? {
                    return Ok(true);
                }
            }
        }
        let has_its_own =
            |it: &Creature| it.features().any(|(_, feature)| feature.on == Some(Trigger::Critical));
        match attacker.filter(|&it| self.state.creature(it).is_some_and(|it| has_its_own(it))) {
            Some(attacker) => {
                _ = self.trigger(Trigger::Critical, attacker, Some(who), &occasion)?
            }
            None => self.perform(
                &Origin::new("critical damage".into(), self.creature(who)?, &occasion),
                &rule.critical,
                &[who],
            )?,
        }
        Ok(true)
    }

    /// Keeps how a shield's bearer stood before a blow that has now landed.
    pub(in crate::campaign) fn note_blow(&mut self, before: &Creature) -> Decided {
        let Some(sheet) = before
            .sheet()
            .filter(|sheet| self.has_rule(Flag::ShieldsSplinter) && sheet.shield().is_some())
        else {
            return Ok(());
        };
        let stood = BeforeBlow {
            hp: before.hp,
            max_hp: before.max_hp,
            level: sheet.level,
            xp: sheet.xp,
            effects: before.effects.clone(),
        };
        self.emit(FightEvent::Marked(before.id, Mark::Struck(Some(Box::new(stood)))));
        let is_felled = before.is_able() && !self.creature(before.id)?.is_able();
        if self.plays_the_party && is_felled { self.splinter(before.id) } else { Ok(()) }
    }

    /// Any later change of hit points makes the last blow past mending.
    pub(super) fn forget_blow(&mut self, creature: &Creature) {
        if creature.fight.before_blow.is_some() {
            self.emit(FightEvent::Marked(creature.id, Mark::Struck(None)));
        }
    }

    pub(in crate::campaign) fn splinter(&mut self, who: CreatureId) -> Decided {
        if !self.has_rule(Flag::ShieldsSplinter) {
            return Err(Refusal::RuleIsOff(Flag::ShieldsSplinter));
        }
        let now = self.creature(who)?;
        let sheet = self.sheet(who)?;
        let blow = now.fight.before_blow.as_deref().zip(sheet.shield());
        let (before, shield) = blow.ok_or_else(|| Refusal::NothingToSplinter(now.name.clone()))?;
        if shield.is_cursed() {
            self.forbid(Violation::Cursed(shield.name.clone()))?;
        }
        self.note_move(shield.counted(1), Holder::Someone(who), Holder::Nobody, How::Destroyed);
        if before.level != sheet.level {
            self.correct(
                who,
                &[Field::Level(before.level), Field::Xp(before.xp), Field::MaxHp(before.max_hp)],
            )?;
        }
        for effect in now.effects.iter().filter(|effect| !before.effects.contains(effect)) {
            self.emit(HealthEvent::EffectEnded { who: Some(who), name: effect.name.clone() });
        }
        self.restore(who, before.hp.saturating_sub(now.hp), None, None)?;
        if self.creature(who)?.dead {
            self.emit(HealthEvent::Revived(who));
        }
        for effect in before.effects.iter().filter(|effect| !now.effects.contains(effect)) {
            self.begin_effect(Some(who), effect.clone())?;
        }
        self.emit(FightEvent::Marked(who, Mark::Replaced));
        self.credit(Flag::ShieldsSplinter);
        Ok(())
    }
}
