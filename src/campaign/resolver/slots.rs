//! Spell slots and concentration.

use crate::campaign::Violation;
use crate::campaign::action::SpellForm;
use crate::campaign::resolver::{Decided, Resolver};
use crate::content::{Ability, Bond, Deed, Modifier, Spell};
use crate::rules::Flag;
use crate::rules::check::SaveRequest;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::effect::Effect;
use crate::rules::proficiency::slot_name;

const CONCENTRATING: &str = "concentrating on ";
/// The caster levels at which a cantrip grows.
const CANTRIP_STEPS: [u8; 3] = [5, 11, 17];

fn is_focus(effect: &Effect) -> bool {
    effect.name.starts_with(CONCENTRATING)
}

pub(in crate::campaign::resolver) fn is_concentrating(caster: &Creature) -> bool {
    caster.is_able()
        && !caster.has(Modifier::Cannot(Deed::Cast))
        && caster.effects.iter().any(is_focus)
}

fn is_free(caster: &Creature, spell: &Spell) -> bool {
    spell.level == 0
        || caster.block().is_some_and(|block| block.at_will.iter().any(|it| it.is(&spell.name)))
}

impl Resolver<'_> {
    /// For one who is left to themselves.
    pub(in crate::campaign::resolver) fn can_pay_for(
        &self,
        caster: &Creature,
        spell: &Spell,
    ) -> bool {
        let would_drop_another = spell.concentration && is_concentrating(caster);
        let is_paid = is_free(caster, spell)
            || caster.free_slot(spell.level).is_some()
            || caster.monster().is_some() && !caster.has_slots();
        is_paid && !would_drop_another && matches!(&*spell.time, "1 action" | "1 bonus action")
    }

    /// Without a `slot`, it takes the lowest that will do. A ritual takes one of level 0, which is none.
    pub(in crate::campaign::resolver) fn cast_known(
        &mut self,
        who: CreatureId,
        form: &SpellForm,
        targets: &[CreatureId],
        slot: Option<u8>,
    ) -> Decided {
        let caster = self.creature(who)?;
        let spell = &form.spell;
        let is_ritual = slot == Some(0) && spell.ritual;
        let level = slot.filter(|_| !is_ritual).or_else(|| {
            caster.free_slot(spell.level).filter(|_| !(is_ritual || is_free(&caster, spell)))
        });
        let level = level.unwrap_or(spell.level);
        if level < spell.level {
            self.forbid(Violation::SlotTooLow { spell: spell.name.clone(), level: spell.level })?;
        }
        match self.state.track(Some(who), &slot_name(level)).filter(|track| track.value > 0) {
            _ if is_ritual || is_free(&caster, spell) => {}
            Some(track) => {
                self.set_track(Some(who), &slot_name(level), Some(track.changed(-1)), None)?
            }
            None if caster.has_slots() => {
                self.forbid(Violation::NoSlot { who: caster.name.clone(), level })?
            }
            None if caster.monster().is_some() => self.spend_own_spell(&caster, form)?,
            // Nobody has said what slots they have.
            None => {}
        }
        let own_level =
            caster.block().map_or(caster.hit_dice().count, |block| block.caster_level).max(1);
        let extra = match spell.level {
            0 => CANTRIP_STEPS.iter().filter(|&&step| own_level >= step).count() as u8,
            least => level.saturating_sub(least),
        };
        self.speak(who, form, own_level, targets, extra)
    }

    /// Says whether the spell needs it.
    pub(in crate::campaign::resolver) fn concentrate(
        &mut self,
        who: CreatureId,
        spell: &Spell,
        level: u8,
    ) -> Decided<bool> {
        if !(spell.concentration && self.has_rule(Flag::Concentration)) {
            return Ok(false);
        }
        self.lose_concentration(who)?;
        let ends = spell.magic.lasts.map(|lasts| self.end_of(lasts, level)).transpose()?;
        let focus = Effect::named(format!("{CONCENTRATING}{}", spell.name));
        let focus =
            Effect { bond: Some(Bond::Concentration), source: Some(who), ..focus.until(ends) };
        self.begin_effect(Some(who), focus).map(|()| true)
    }

    fn lose_concentration(&mut self, who: CreatureId) -> Decided {
        self.relieve(who, is_focus)?;
        self.loosen_bonds();
        Ok(())
    }

    pub(in crate::campaign::resolver) fn check_concentration(
        &mut self,
        who: CreatureId,
        damage: i32,
    ) -> Decided {
        if let Some(blow) = self.landing.as_mut().filter(|blow| blow.on == who) {
            blow.dealt = blow.dealt.saturating_add(damage);
            return Ok(());
        }
        if damage <= 0 || !is_concentrating(&*self.creature(who)?) {
            return Ok(());
        }
        let request = SaveRequest {
            target: Some((damage / 2).max(10)),
            ..SaveRequest::with(Ability::Con.to_string().into())
        };
        if self.save(who, &request)? { Ok(()) } else { self.lose_concentration(who) }
    }
}
