//! Which spell a caster who is left to themselves casts, and when a cleric turns the undead.

use crate::campaign::action::SpellForm;
use crate::campaign::event::{FightEvent, Mark, Tactic};
use crate::campaign::resolver::magic::SPELL_HINDRANCES;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Asker, Occasion};
use crate::content::{Deed, Kind, Magic, Modifier, Outcome, Reach, Supply, Talent};
use crate::names::Name;
use crate::rules::classes::Turning;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::initiative::Side;
use crate::rules::time::DAY;
use crate::rules::{Flag, Spellcasting};

/// Remembered of a cleric whose turning has failed in this fight.
const TRIED_TURNING: &str = "failed to turn";

/// A spell with its targets. The greatest is cast.
struct Plan {
    /// What was declared, then healing, then attack, then protection.
    urgency: u8,
    tactic: Tactic,
    form: SpellForm,
    targets: Vec<CreatureId>,
}

fn helps_in_a_fight(outcome: &Outcome) -> bool {
    let counts = |modifier: &Modifier| {
        modifier.amount().is_some()
            || matches!(modifier, Modifier::ArmourOf(..) | Modifier::Haste | Modifier::Striking(_))
    };
    match outcome {
        Outcome::Grant(modifiers) => modifiers.iter().any(counts),
        Outcome::Lasting(status) => status.modifiers.iter().any(counts) || status.count.is_some(),
        Outcome::Summon(..) => true,
        _ => false,
    }
}

impl Resolver<'_> {
    /// Says whether that took their turn.
    pub(super) fn try_magic(&mut self, caster: &Creature) -> Decided<bool> {
        if self.try_turning(caster)? {
            return Ok(true);
        }
        let ready = self.ready_spells(caster);
        if ready.is_empty()
            || self.require_able(caster, &SPELL_HINDRANCES).is_err()
            || caster.has(Modifier::Cannot(Deed::Cast))
        {
            return Ok(false);
        }
        let forms: Vec<_> =
            ready.iter().filter_map(|name| self.spell_called(name, caster.spell_list())).collect();
        let plans = forms.into_iter().rev().filter_map(|form| self.plan(caster, form));
        let Some(Plan { tactic, form, targets, .. }) =
            plans.max_by_key(|it| (it.urgency, it.form.spell.level))
        else {
            return Ok(false);
        };
        self.emit(FightEvent::Chose { who: caster.id.into(), tactic });
        // It would have been declared before initiative, so whatever has hit the caster since has spoilt it.
        let round = self.state.round();
        if round > 0
            && caster.fight.disturbed == round
            && self.game.combat().options().has_declarations
        {
            self.emit(FightEvent::Declared {
                who: caster.id,
                spell: Some(form.copy().name().clone()),
            });
            self.disrupt(caster.id)?;
            self.emit(FightEvent::Marked(caster.id, Mark::Acted));
            return Ok(true);
        }
        self.cast(caster.id, &form, &targets, None).map(|()| true)
    }

    fn ready_spells(&self, caster: &Creature) -> Vec<Name> {
        let Some(sheet) = caster.sheet() else {
            let mut ready = caster.spells_left();
            caster.fight.declared.iter().for_each(|spell| ready.insert(0, spell.clone()));
            return ready;
        };
        if self.game.spellcasting() != Some(Spellcasting::Books) {
            let mut ready = Vec::new();
            sheet.spells.memorised.iter().for_each(|copy| ready.push(copy.name().clone()));
            return ready;
        }
        let today = self.state.now.day();
        let books = sheet
            .items
            .iter()
            .filter(|it| it.supply == Some(Supply::SpellBook) && it.read_on != today);
        books.flat_map(|book| book.spells.clone()).collect()
    }

    fn plan(&self, caster: &Creature, form: SpellForm) -> Option<Plan> {
        let magic = form.magic();
        let is_beyond = self.game.spellcasting() == Some(Spellcasting::Books)
            && caster.sheet().is_some_and(|sheet| form.spell.level > sheet.level);
        if is_beyond
            || magic.limit.is_some()
            || self.game.knows_spells() && !self.can_pay_for(caster, &form.spell)
        {
            return None;
        }
        let occasion = Occasion::default();
        let asker = Asker::new(caster, &occasion);
        let is_open = |target: &Creature| {
            let is_suitable = |(test, _): &(_, _)| {
                self.state.passes(std::slice::from_ref(test), asker, Some(target))
            };
            self.state.can_affect(&magic, asker, target) && magic.needs.iter().all(is_suitable)
        };
        let name = form.parts().0;
        let friends = || self.state.present(caster.side()).filter(|it| is_open(it));
        let deals_damage = Outcome::any(&magic.does, &|it| matches!(it, Outcome::Harm { .. }));
        // In 5e what only hinders seldom ends a fight, and a cantrip is no match for a trained weapon.
        let has_better = form.spell.level == 0
            && caster
                .training()
                .is_some_and(|it| it.attacks.first().is_some_and(|blow| blow.times > 1));
        let (urgency, tactic, targets) = if self.game.knows_spells()
            && (magic.is_hostile() && !deals_damage || has_better)
        {
            return None;
        } else if magic.is_hostile() {
            (2, Tactic::Spell, self.victims(caster, &magic, is_open))
        } else if magic
            .does
            .iter()
            .any(|outcome| matches!(outcome, Outcome::Heal(_) | Outcome::Mend(_)))
        {
            let worst = friends().filter(|it| it.hp <= it.max_hp / 2).min_by_key(|it| it.hp);
            (3, Tactic::Heal, worst.map(|it| it.id).into_iter().collect())
        } else if magic.does.iter().any(helps_in_a_fight)
            && (self.state.gap() > 0 || !self.state.is_in_front(caster) || self.state.round() <= 1)
            && is_open(caster)
            && caster.effects.iter().all(|effect| effect.name != *name)
        {
            let all = friends().map(|it| it.id);
            (
                1,
                Tactic::Spell,
                if magic.reach == Reach::Allies { all.collect() } else { vec![caster.id] },
            )
        } else {
            return None;
        };
        let urgency = if caster.fight.declared.as_ref() == Some(name) { 4 } else { urgency };
        (!targets.is_empty()).then_some(Plan { urgency, tactic, form, targets })
    }

    /// The enemies that it could harm, if it reaches them and would catch no friend.
    fn victims(
        &self,
        caster: &Creature,
        magic: &Magic,
        is_open: impl Fn(&Creature) -> bool,
    ) -> Vec<CreatureId> {
        let in_melee = self.state.gap() == 0;
        let is_safe = match magic.reach {
            Reach::Area(_) => {
                !(in_melee && caster.side() == Side::Party && self.has_rule(Flag::AoeFriendlyFire))
                    || self.state.front_rank(Side::Party).all(|it| it.id == caster.id)
            }
            Reach::Touch => in_melee && self.state.is_in_front(caster),
            _ => true,
        };
        if !is_safe || !self.state.is_within(magic.range) {
            return Vec::new();
        }
        let is_weak_enough = |it: &Creature| match magic.reach {
            Reach::HitDice { each, or_one, .. } => {
                it.hit_dice().count <= each.max(or_one.unwrap_or(0))
            }
            _ => true,
        };
        let enemies = self.willing(caster.side().other());
        enemies
            .filter(|it| {
                !it.has(Modifier::Flees)
                    && !it.is_hidden_from(caster)
                    && is_open(it)
                    && is_weak_enough(it)
            })
            .map(|it| it.id)
            .collect()
    }

    /// Until it fails.
    fn try_turning(&mut self, cleric: &Creature) -> Decided<bool> {
        let turner = cleric.sheet().filter(|sheet| sheet.has(Talent::TurnsUndead));
        let Some(sheet) = turner else { return Ok(false) };
        let Some(classes) = self.game.classes() else { return Ok(false) };
        let turnable = |resolver: &Self| {
            let undead = resolver
                .state
                .those_on(Side::Foes, |it| it.is_present() && it.is_kind(Kind::Undead));
            undead
                .filter(|foe| classes.turning(sheet.level, foe.hit_dice()) != Turning::Impossible)
                .count()
        };
        let before = turnable(self);
        if before == 0
            || cleric.times_lately(TRIED_TURNING, self.state.now) > 0
            || cleric.has(Modifier::Cannot(Deed::Skill))
        {
            return Ok(false);
        }
        self.emit(FightEvent::Chose { who: cleric.id.into(), tactic: Tactic::Turn });
        self.repel(cleric.id)?;
        if turnable(self) == before {
            let until = self.state.now.after(DAY);
            self.emit(FightEvent::Marked(cleric.id, Mark::Remembers(TRIED_TURNING.into(), until)));
        }
        Ok(true)
    }
}
