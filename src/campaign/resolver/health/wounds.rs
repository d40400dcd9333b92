//! Wounds, healing and death.

use crate::campaign::event::{
    CheckKind, FightEvent, HealthEvent, Holder, How, HpChange, Mark, SpellChange,
};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Killer, Occasion, StreamId};
use crate::campaign::{Amount, Violation};
use crate::content::{
    Condition, DamageType, Defence, Duration, Item, Modifier, Moment, Outcome, SaveKind, Trigger,
    Unit,
};
use crate::dice::Roll;
use crate::names::Name;
use crate::rules::check::{Cause, Terms};
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::defences::{self, IncomingDamage};
use crate::rules::effect::Effect;
use crate::rules::health::Fate;
use crate::rules::sheet::SpellCopy;
use crate::rules::strike::Damage;
use crate::rules::{Flag, Setting};

/// Damage that has got past every defence.
#[derive(Default)]
pub(in crate::campaign) struct Wound {
    pub amount: i32,
    pub roll: Option<Box<Roll>>,
    pub damage: Option<Damage>,
    pub damage_types: Vec<DamageType>,
    pub by: Option<Killer>,
    /// The save of magic items, if a death by it destroys equipment.
    pub ruin: Option<SaveKind>,
    /// In place of the game's usual stat.
    pub spills_to: Option<Name>,
    pub is_critical: bool,
}

impl Wound {
    /// Without its dice.
    #[inline]
    pub fn dealt_again_by(&self, attacker: CreatureId) -> Self {
        Self {
            roll: None,
            damage: None,
            damage_types: self.damage_types.clone(),
            by: Some(Killer::Creature(attacker)),
            spills_to: self.spills_to.clone(),
            ..*self
        }
    }
}

/// The best of its bonuses to attack, damage and AC.
fn toughness(item: &Item) -> i32 {
    let worn = item.magic.iter().flat_map(|magic| &magic.worn).filter_map(|modifier| {
        if let Modifier::Armour(bonus) = modifier { Some(*bonus) } else { None }
    });
    let special = item.magic.iter().flat_map(|magic| &magic.versus).map(|&(_, bonus)| bonus);
    worn.chain(special).map(i32::from).fold(item.bonus(), i32::max)
}

impl Resolver<'_> {
    /// The dice are rolled once for everyone named. No defence applies, since the referee has said how much,
    /// save in 5e, where a type is given for that purpose.
    pub(super) fn damage(
        &mut self,
        targets: &[CreatureId],
        amount: &Amount,
        damage_types: &[DamageType],
        ruin: Option<SaveKind>,
    ) -> Decided {
        let (amount, mut roll) = self.amount(amount, StreamId::Combat)?;
        for &who in targets {
            if self.creature(who).is_ok_and(|creature| creature.dead && !creature.is_rising()) {
                self.forbid(Violation::Dead(self.name(who)))?;
            }
            self.disrupt(who)?;
            let given = amount;
            let incoming = IncomingDamage::of(damage_types.to_vec());
            let is_typed = self.game.combat().options().types_damage;
            let occasion = Occasion { damage_types: damage_types.to_vec(), ..Occasion::default() };
            let amount = if is_typed {
                defences::after_all(
                    &self.state.situated(&*self.creature(who)?, None, &occasion),
                    &incoming,
                    given,
                )
            } else {
                given
            };
            self.wound(
                who,
                Wound {
                    amount,
                    damage: Some(Damage {
                        doubled: amount > given,
                        resisted: amount < given,
                        ..Damage::default()
                    }),
                    roll: roll.take(),
                    damage_types: damage_types.to_vec(),
                    ruin,
                    ..Wound::default()
                },
            )?;
            if is_typed {
                self.trigger(Trigger::Struck, who, None, &Occasion { dealt: amount, ..occasion })?;
            }
        }
        Ok(())
    }

    pub(in crate::campaign) fn wound(&mut self, who: CreatureId, mut wound: Wound) -> Decided {
        let creature = self.creature(who)?;
        let way = self.way_of_dying(&creature);
        self.forget_blow(&creature);
        let absorbed = wound.amount.min(creature.temp_hp).max(0);
        if absorbed > 0 {
            self.emit(HealthEvent::Absorbed { who, left: creature.temp_hp - absorbed });
        }
        let hp = creature.hp.saturating_sub(wound.amount - absorbed);
        let damage = self.working(wound.damage.take()).filter(|it| **it != Damage::default());
        self.emit(HealthEvent::Wounded(HpChange {
            who,
            amount: wound.amount,
            hp: if way == Setting::Negative && !creature.dead { hp } else { hp.max(0) },
            roll: wound.roll.take(),
            damage,
        }));
        let mut rises = None;
        if let Some(Defence::Regenerates { except, rises: after, .. }) = creature.regeneration() {
            let stays = except.iter().any(|damage_type| wound.damage_types.contains(damage_type));
            self.emit(FightEvent::Marked(who, Mark::Hurt(if stays { wound.amount } else { 0 })));
            self.relieve(who, |effect| stays && effect.is_rising())?;
            rises = after.filter(|_| !stays && creature.fight.lasting_damage < creature.max_hp);
        }
        let is_burn =
            wound.damage_types.iter().any(|it| matches!(it, DamageType::Fire | DamageType::Acid));
        if is_burn
            && creature.modifiers().any(|modifier| matches!(modifier, Modifier::Regenerates(_)))
        {
            self.emit(FightEvent::Marked(who, Mark::Hurt(wound.amount)));
        }
        let harm = self.game.health().harm();
        let is_unchanged = wound.amount <= 0 && (harm.is_some() || way != Setting::Dead);
        let is_seen_to = hp > 0
            || creature.dead
            || is_unchanged
            || harm.map_or(Ok(false), |rule| self.harm_by(rule, &creature, hp, &wound))?;
        if is_seen_to {
            self.relieve(who, |effect| {
                wound.amount > 0 && effect.condition == Some(Condition::Asleep)
            })?;
            self.call_for_morale();
            return self.check_concentration(who, wound.amount);
        }
        let falls =
            creature.sheet().is_some() && (self.game.is_srd() || self.has_rule(Flag::DeathSaves));
        let lives = if falls {
            wound.amount <= absorbed || self.go_down(&creature, hp, &wound)?
        } else if way == Setting::Dead {
            self.survives(&creature, hp)?
        } else {
            self.clings_to_life(&creature, hp)?
        };
        if lives {
            return Ok(());
        }
        self.kill(who, wound.by)?;
        if let Some(base) = rises {
            let ends = self.end_of(Duration { base, unit: Unit::Rounds, per_level: 0 }, 0)?;
            self.afflict(
                who,
                Effect { then: vec![Outcome::Raise], ..Effect::named("rising").until(Some(ends)) },
            )?;
        }
        wound.ruin.map_or(Ok(()), |save| self.ruin(&creature, save))
    }

    /// For one brought to 0 or less, in a game where that need not be the end.
    fn survives(&mut self, creature: &Creature, hp: i32) -> Decided<bool> {
        let who = creature.id;
        let game = self.game;
        let ruleset = self.state.ruleset;
        match game.health().fate(
            creature,
            hp,
            &ruleset,
            &mut self.dice_of(who, StreamId::Combat),
        )? {
            Fate::Dead => Ok(false),
            Fate::Unconscious if creature.is(Condition::Unconscious) => Ok(true),
            Fate::Unconscious => {
                self.afflict(who, Effect::of(Condition::Unconscious)).map(|()| true)
            }
            fate => {
                let lives = matches!(fate, Fate::Brush { hp: Some(_), .. });
                self.done(HealthEvent::Fated(who, Box::new(fate))).map(|()| lives)
            }
        }
    }

    pub(in crate::campaign) fn kill(&mut self, who: CreatureId, by: Option<Killer>) -> Decided {
        self.note_fall(who)?;
        // A torch burns on where it fell.
        let victim = self.creature(who)?;
        let mut ends = Vec::new();
        for effect in victim.effects.iter().filter(|effect| !effect.gives_light()) {
            ends.push(effect.name.clone());
        }
        // Its features may end with it.
        let victim = Some(victim).filter(|victim| self.answers_to(victim, Trigger::Death));
        self.emit(HealthEvent::Died { who, by, ends });
        self.remind(who, Moment::Death)?;
        self.remind(who, Moment::Spoils)?;
        let killer = if let Some(Killer::Creature(killer)) = by { Some(killer) } else { None };
        if let Some(victim) = victim {
            self.trigger_as(Trigger::Death, &victim, killer, Occasion::none())?;
        }
        if let Some(killer) = killer {
            self.trigger(Trigger::Kill, killer, Some(who), Occasion::none())?;
        }
        self.loosen_bonds();
        self.call_for_morale();
        Ok(())
    }

    /// Whoever drops out of a limited front rank leaves a gap there for the rest of the round.
    pub(super) fn note_fall(&mut self, who: CreatureId) -> Decided {
        if self.state.round() > 0
            && self.state.abreast().is_some()
            && self.state.is_in_front(&*self.creature(who)?)
        {
            self.emit(FightEvent::Marked(who, Mark::Fell));
        }
        Ok(())
    }

    /// Destroys a dead character's things, but for magic items that save.
    pub(in crate::campaign) fn ruin(&mut self, owner: &Creature, save: SaveKind) -> Decided {
        let who = owner.id;
        let may_save = self.state.ruleset.is_on(Flag::MagicItemDeathSave);
        if !self.game.flags().contains(&Flag::MagicItemDeathSave) {
            return Ok(());
        }
        let belongings = Holder::Someone(who).holdings(&self.state);
        let mut lost = Vec::new();
        let any_magic = belongings.iter().any(|item| item.magic.is_some());
        for item in belongings {
            if item.magic.is_some() && may_save {
                let terms = Terms::default().with(Cause::Magic, toughness(&item));
                let check = self.game.health().item_save(
                    owner,
                    save,
                    terms,
                    &mut self.dice_of(who, StreamId::Checks),
                )?;
                if check.is_some_and(|check| {
                    self.note_check(who, CheckKind::Item(item.name.clone()), check)
                }) {
                    self.note_move(item, Holder::Someone(who), Holder::Ground, How::Dropped);
                    continue;
                }
            }
            lost.push(item);
        }
        lost.into_iter().for_each(|item| {
            self.note_move(item, Holder::Someone(who), Holder::Nobody, How::Destroyed)
        });
        if any_magic {
            self.credit(Flag::MagicItemDeathSave);
        }
        Ok(())
    }

    /// A hit or a failed save costs a caster the spell that they declared.
    pub(in crate::campaign) fn disrupt(&mut self, who: CreatureId) -> Decided {
        let creature = self.creature(who)?;
        let Some(spell) = &creature.fight.declared else {
            let has_spells = creature.sheet().map_or_else(
                || !creature.spells_left().is_empty(),
                |sheet| !sheet.spells.memorised.is_empty(),
            );
            if has_spells && creature.fight.acted.max(creature.fight.disturbed) < self.state.round()
            {
                self.emit(FightEvent::Marked(who, Mark::Disturbed));
            }
            return Ok(());
        };
        if creature.monster().is_some() {
            self.emit(FightEvent::Marked(who, Mark::Spent(spell.clone())));
            // Its turn went with the spell, so it loses no second one.
            self.emit(FightEvent::Marked(who, Mark::Acted));
        }
        let held = creature.sheet().and_then(|sheet| {
            sheet.spells.memorised.iter().find(|copy| copy.name() == spell).cloned()
        });
        let copy =
            held.unwrap_or_else(|| SpellCopy { spell: spell.clone(), level: 0, reversed: None });
        self.note_spell(who, copy, SpellChange::Disrupted);
        Ok(())
    }

    pub(super) fn heal(&mut self, targets: &[CreatureId], amount: &Amount) -> Decided {
        let (most, mut roll) = self.amount(amount, StreamId::Combat)?;
        self.each_living(targets, |resolver, who| resolver.restore(who, most, roll.take(), None))
    }

    pub(in crate::campaign) fn restore(
        &mut self,
        who: CreatureId,
        most: i32,
        roll: Option<Box<Roll>>,
        damage: Option<Damage>,
    ) -> Decided {
        let creature = self.creature(who)?;
        self.forget_blow(&creature);
        let hp = creature.hp.saturating_add(most).min(creature.max_hp);
        let amount = hp.saturating_sub(creature.hp);
        let damage = damage.map(Box::new);
        self.emit(HealthEvent::Healed(HpChange { who, amount, hp, roll, damage }));
        if creature.hp <= 0 && hp > 0 {
            self.forget_dying(who)?;
        }
        if creature.dead && hp > 0 {
            self.emit(HealthEvent::Revived(who));
        }
        self.relieve(who, |effect| {
            creature.hp <= 0 && hp > 0 && effect.condition == Some(Condition::Unconscious)
        })
        .map(drop)
    }
}
