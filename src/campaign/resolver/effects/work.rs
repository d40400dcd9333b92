//! Working a spell or an item's magic: whom it reaches, and who escapes it.

use super::{Interruption, Origin};
use crate::campaign::action::SpellForm;
use crate::campaign::event::FightEvent;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Asker, Occasion, State, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::{Magic, Outcome, Quantity, Reach, Spell, SpellList, Status, Trigger};
use crate::names::Name;
use crate::rules::combat::within_hit_dice;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::strike::{MELEE_FEET, Means, Strike};
use crate::rules::{Edge, Flag, defences};

impl State {
    /// Whether the magic could do anything to such a creature.
    pub(in crate::campaign) fn can_affect(
        &self,
        magic: &Magic,
        asker: Asker,
        target: &Creature,
    ) -> bool {
        let is_resisted = |outcome: &Outcome| {
            let condition = match outcome {
                Outcome::Inflict(condition) => Some(*condition),
                Outcome::Lasting(status) => status.condition,
                _ => None,
            };
            condition.is_some_and(|condition| defences::is_unaffected(target, condition))
        };
        magic.only.is_none_or(|kind| target.is_kind(kind))
            && !magic.spares.iter().any(|&kind| target.is_kind(kind))
            && !magic.does.iter().any(is_resisted)
            && self.passes(&magic.affects, asker, Some(target))
    }

    /// Whether magic of this range carries to the other side. Outdoors, ranges are in yards.
    pub(in crate::campaign) fn is_within(&self, range: Option<u16>) -> bool {
        let scale =
            if self.environment().is_outdoors() && !self.ruleset.is_on(Flag::Srd) { 3 } else { 1 };
        range.is_none_or(|feet| self.gap() <= u32::from(feet) * scale)
    }
}

impl Resolver<'_> {
    pub(in crate::campaign) fn work(&mut self, origin: &Origin, named: &[CreatureId]) -> Decided {
        let Some(magic) = origin.magic else { return Ok(()) };
        let caster = origin.owner.id;
        if magic.does.is_empty() {
            let bearers = if named.is_empty() { std::slice::from_ref(&caster) } else { named };
            self.count_use(&origin.name, magic.limit, caster, bearers)?;
            return magic.lasts.map_or(Ok(()), |_| self.lay(origin, &Status::default(), bearers));
        }
        let pool = self.pool(origin, magic, named)?;
        let is_far = !self.those(&pool, |it| it.side() != origin.owner.side()).is_empty();
        if is_far && !self.state.is_within(magic.range) {
            self.forbid(Violation::OutOfRange {
                with: origin.name.clone(),
                feet: self.state.gap(),
            })?;
        }
        let reached = self.reached(origin, magic, pool)?;
        reached.iter().try_for_each(|&who| self.require_suitable(origin, magic, who))?;
        self.count_use(&origin.name, magic.limit, caster, &reached)?;
        let mut targets = Vec::new();
        for who in reached {
            targets.extend(self.arrives(origin, magic, who)?);
        }
        // Damage takes the save itself, since that only halves it.
        if let Some(kind) = magic.save.filter(|_| !magic.does.iter().any(Outcome::is_damage)) {
            let modifier = if targets.len() == 1 { magic.lone_save_modifier } else { 0 };
            targets = self.failing(origin, &targets, kind, modifier.into())?;
        }
        let occasion = Occasion { is_alone: targets.len() == 1, ..origin.occasion.clone() };
        self.perform(&Origin { occasion: &occasion, ..origin.clone() }, &magic.does, &targets)
    }

    pub(super) fn cast_listed(
        &mut self,
        origin: &Origin,
        name: &Name,
        level: u8,
        named: &[CreatureId],
    ) -> Decided {
        let spell = self.spell_called(name, origin.owner.spell_list());
        let form = spell
            .ok_or_else(|| Refusal::NotListed { by: origin.name.clone(), name: name.clone() })?;
        let (name, about, _) = form.parts();
        let magic = form.magic();
        let caster = origin.owner.id;
        if self.game.is_srd() && !magic.left.is_empty() {
            self.show_special(caster, name, &magic.coverage(about).remark());
        }
        let concentrates = self.concentrate(caster, &form.spell, level)?;
        self.work(
            &Origin {
                name: name.clone(),
                level,
                magic: Some(&magic),
                concentrates,
                ..origin.clone()
            },
            named,
        )
    }

    /// By either of its names, from that list if it is on more than one.
    pub(in crate::campaign) fn spell_called(
        &mut self,
        name: &str,
        list: Option<SpellList>,
    ) -> Option<SpellForm> {
        let is_reversed =
            |spell: &Spell| spell.reversed.as_ref().is_some_and(|form| form.name.is(name));
        let is_called = |spell: &Spell| spell.name.is(name) || is_reversed(spell);
        let spell = self
            .library
            .topmost(|spell: &Spell| Some(spell.list) == list && is_called(spell))
            .or_else(|| self.library.topmost(is_called))?;
        Some(SpellForm { reversed: is_reversed(&spell), spell })
    }

    /// Those it is aimed at, before any die says how many.
    fn pool(
        &self,
        origin: &Origin,
        magic: &Magic,
        named: &[CreatureId],
    ) -> Decided<Vec<CreatureId>> {
        let caster = &origin.owner;
        let is_friendly =
            magic.reach == Reach::Allies || !(magic.is_hostile() || magic.reach == Reach::Enemies);
        let side = if is_friendly { caster.side() } else { caster.side().other() };
        let pool: Vec<_> = match magic.reach {
            Reach::Caster => vec![caster.id],
            _ if !named.is_empty() => named.to_vec(),
            Reach::One | Reach::Touch if is_friendly => vec![caster.id],
            _ => self.state.present(side).map(|each| each.id).collect(),
        };
        if pool.is_empty() { Err(Refusal::NoTarget) } else { Ok(pool) }
    }

    fn reached(
        &mut self,
        origin: &Origin,
        magic: &Magic,
        mut pool: Vec<CreatureId>,
    ) -> Decided<Vec<CreatureId>> {
        let first = pool[0];
        let rated = |resolver: &Self| -> Vec<_> {
            let creatures = pool.iter().filter_map(|&who| resolver.state.creature(who));
            creatures
                .filter(|it| {
                    !it.is_helpless() && resolver.state.can_affect(magic, origin.asker(), it)
                })
                .map(|it| (it.id, it.hit_dice()))
                .collect()
        };
        let chosen = match magic.reach {
            Reach::Caster | Reach::Allies | Reach::Enemies => pool,
            Reach::One | Reach::Touch => {
                let is_volley = |it: &Outcome| {
                    matches!(
                        it,
                        Outcome::Harm { times: 2.., .. } | Outcome::Harm { more_times: 1.., .. }
                    )
                };
                if !(matches!(magic.does[..], [Outcome::Missiles(_)])
                    || magic.does.iter().any(is_volley))
                {
                    pool.truncate(1);
                }
                pool
            }
            Reach::Area(span) => self.catch(&pool, span.into(), None, Some(origin.owner.id)),
            Reach::Several(Quantity::Fixed(count)) if magic.more_targets > 0 => {
                pool.truncate(
                    usize::from(count) + usize::from(magic.more_targets) * origin.extra() as usize,
                );
                pool
            }
            Reach::Several(count) => self.some_of(origin, pool, count)?,
            Reach::SeveralOrOne(count, each) => {
                let is_weak = |it: &Creature| it.hit_dice().count <= each;
                let weak = self.those(&pool, is_weak);
                if weak.contains(&first) { self.some_of(origin, weak, count)? } else { vec![first] }
            }
            Reach::HitDiceByLevel => {
                let rated = rated(self).into_iter().map(|(who, dice)| (who, dice.count));
                within_hit_dice(rated.collect(), origin.level.into())
            }
            Reach::HitDice { total, each, or_one } => {
                let (great, lesser): (Vec<_>, Vec<_>) = rated(self)
                    .into_iter()
                    .partition(|(_, dice)| Some(dice.count) == or_one && dice.modifier > 0);
                let lesser = lesser.into_iter().map(|(who, dice)| (who, dice.count));
                let lesser: Vec<_> = lesser.filter(|&(_, dice)| dice <= each).collect();
                match lesser.is_empty() {
                    true => great.into_iter().take(1).map(|(who, _)| who).collect(),
                    false => within_hit_dice(lesser, self.force(origin, total, 1)?.total()),
                }
            }
        };
        if chosen.is_empty() {
            self.unharmed(first)?;
        }
        Ok(chosen)
    }

    fn some_of(
        &mut self,
        origin: &Origin,
        mut pool: Vec<CreatureId>,
        count: Quantity,
    ) -> Decided<Vec<CreatureId>> {
        if pool.len() > 1 {
            pool.truncate(self.force(origin, count, 1)?.total().max(0) as usize);
        }
        Ok(pool)
    }

    fn require_suitable(&self, origin: &Origin, magic: &Magic, who: CreatureId) -> Decided {
        let target = self.creature(who)?;
        let raises = || Outcome::any(&magic.does, &|outcome| *outcome == Outcome::Raise);
        if target.dead && !target.is_rising() && !raises() {
            self.forbid(Violation::Dead(target.name.clone()))?;
        }
        for (test, why) in &magic.needs {
            if !self.state.passes(std::slice::from_ref(test), origin.asker(), Some(&target)) {
                self.forbid(Violation::Unsuitable { what: origin.name.clone(), why: why.clone() })?;
            }
        }
        Ok(())
    }

    /// Whom magic aimed at `who` comes to, past every immunity and ward.
    fn arrives(
        &mut self,
        origin: &Origin,
        magic: &Magic,
        who: CreatureId,
    ) -> Decided<Option<CreatureId>> {
        let caster = origin.owner.id;
        let target = self.creature(who)?;
        if !self.state.can_affect(magic, origin.asker(), &target) {
            return self.unharmed(who).map(|()| None);
        }
        if magic.reach == Reach::Touch && !self.touches(&origin.owner, &target)? {
            return Ok(None);
        }
        let occasion = Occasion {
            with: origin.name.clone(),
            is_spell: origin.occasion.is_spell,
            ..Occasion::default()
        };
        Ok(match self.trigger(Trigger::Spell, who, Some(caster), &occasion)? {
            None => Some(who),
            Some(Interruption::Negated) => None,
            Some(Interruption::Reflected) => {
                Some(caster).filter(|_| self.state.can_affect(magic, origin.asker(), &origin.owner))
            }
        })
    }

    /// A touch must hit an enemy who can dodge it.
    fn touches(&mut self, toucher: &Creature, target: &Creature) -> Decided<bool> {
        if toucher.side() == target.side() {
            return Ok(true);
        }
        if self.state.gap() > 0 {
            self.emit(FightEvent::Distance { feet: MELEE_FEET, throw: None });
        }
        let game = self.game;
        let ruleset = self.state.ruleset;
        let occasion = Occasion { is_melee: true, ..Occasion::default() };
        let strike = Strike {
            attacker: &self.state.situated(toucher, Some(target), &occasion),
            target: &self.state.situated(target, Some(toucher), &occasion),
            means: Means::Unarmed,
            range_modifier: None,
            manoeuvres: &[],
            tired: toucher.sheet().is_some() && self.state.is_tired(game),
            modifier: 0,
            extra_damage: None,
            edge: Edge::None,
        };
        let dice = &mut self.dice_of(toucher.id, StreamId::Combat);
        let check = game.combat().attack_roll(&strike, &ruleset, dice)?.map(Box::new);
        let hits = check.as_ref().is_none_or(|check| check.success);
        self.emit(FightEvent::Attacked {
            who: toucher.id,
            target: target.id,
            with: "touch".into(),
            check,
        });
        Ok(self.trigger(Trigger::Attacked, target.id, Some(toucher.id), &occasion)?.is_none()
            && hits)
    }
}
