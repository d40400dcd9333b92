//! Attacks: one creature's routine, or a whole group's.

use super::aim::{Routine, restated};
use super::targets::Targets;
use crate::campaign::action::{Attack, With};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Hits, Occasion};
use crate::campaign::{Refusal, Violation};
use crate::content::{Blow, Condition, Deed, Delivery, Modifier, Moment, Rolls};
use crate::rules::Edge;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::strike::{MELEE_FEET, Means, Strike};

/// What is known of a blow before it is rolled.
#[inline]
fn occasion_of(strike: &Strike) -> Occasion {
    let is_rolled = !matches!(strike.means, Means::Blow(blow) if blow.by == Delivery::Automatic);
    let is_weapon = matches!(strike.means, Means::Weapon { .. });
    Occasion {
        with: strike.means.name(),
        wielder: strike.attacker.sheet().filter(|_| is_weapon).cloned(),
        is_blow: strike.means.blow().is_some(),
        damage_types: strike.damage_types(),
        is_melee: is_rolled && strike.range_modifier.is_none(),
        is_missile: strike.range_modifier.is_some(),
        ..Occasion::default()
    }
}

impl Resolver<'_> {
    /// In a group, whoever the rules would stop is passed over, unless that is all of them.
    pub(in crate::campaign) fn attack(&mut self, attack: &Attack) -> Decided {
        let mut obstacle = None;
        let mut opposite = 0;
        let mut helpers = 0;
        let run_up = self.state.gap();
        let mut targets = Targets::of(attack);
        for (place, &who) in attack.who.iter().enumerate() {
            let attacker = self.creature(who)?;
            let told = self.events().len();
            let restated = restated(&attacker, attack);
            let mut routine = Routine::new();
            let done = self
                .choose_blows(&attacker, attack, restated.as_deref(), &mut routine)
                .and_then(|()| {
                    let takes = routine.iter().find_map(|means| means.blow()?.takes);
                    let takes = usize::from(takes.unwrap_or(1));
                    // Those who join in another's attack make none of their own, nor do too few to make one.
                    if takes > 1
                        && (helpers > 0 || opposite > 0 && attack.who.len() - place < takes)
                    {
                        helpers = usize::saturating_sub(helpers, 1);
                        return Ok(false);
                    }
                    helpers = takes.saturating_sub(1);
                    self.attack_by(&attacker, attack, &routine, (&mut targets, opposite), run_up)
                        .map(|()| true)
                });
            match done {
                Ok(attacked) => opposite += usize::from(attacked),
                Err(refusal) if refusal.draw_error().is_some() || self.events().len() > told => {
                    return Err(refusal);
                }
                Err(refusal) => _ = obstacle.get_or_insert(refusal),
            }
        }
        obstacle.filter(|_| opposite == 0).map_or(Ok(()), Err)
    }

    fn attack_by(
        &mut self,
        attacker: &Creature,
        attack: &Attack,
        routine: &[Means],
        (targets, opposite): (&mut Targets, usize),
        run_up: u32,
    ) -> Decided {
        let is_whole = !matches!(attack.with, Some(With::Blow(_)));
        let is_hasted = is_whole
            && attacker.monster().is_some()
            && attacker.has(Modifier::Haste)
            && !routine.iter().any(|means| means.blow().is_some_and(Blow::is_breath));
        let mut last = None;
        let mut hits = Hits::new();
        let mut has_begun = false;
        let mut obstacle = None;
        for made in 0..routine.len() * if is_hasted { 2 } else { 1 } {
            let place = made.checked_sub(routine.len()).unwrap_or(made);
            let means = routine[place];
            // What an earlier blow set off may have changed the attacker.
            let changed = if made > 0 { Some(self.creature(attacker.id)?) } else { None };
            let attacker = changed.as_deref().unwrap_or(attacker);
            let target = targets.choose(self, attacker, opposite);
            let Some(target) =
                target.filter(|target| !has_begun || target.is_present() && attacker.is_able())
            else {
                if has_begun
                    && attacker.is_able()
                    && self.game.is_srd()
                    && !self.state.is_beaten(attacker.side().other())
                {
                    let text = format!("attack {} TARGET with {}", attacker.name, means.name());
                    self.show_special(
                        attacker.id,
                        &format!("{} to go", routine.len().saturating_sub(made).max(1)).into(),
                        &text,
                    );
                }
                break;
            };
            if last.replace(target.id).is_some_and(|last| last != target.id) {
                hits.clear();
            }
            let told = self.events().len();
            match self.make(attacker, &target, means, (attack, place), (&mut hits, run_up)) {
                Ok(()) => has_begun = true,
                Err(refusal) if refusal.draw_error().is_some() || self.events().len() > told => {
                    return Err(refusal);
                }
                Err(refusal) => _ = obstacle.get_or_insert(refusal),
            }
        }
        if !has_begun {
            return Err(obstacle.unwrap_or(Refusal::NoTarget));
        }
        let mut counted = None;
        for means in routine {
            if let Some(blow) = means.blow().filter(|blow| blow.limit().is_some())
                && counted.replace(blow) != Some(blow)
            {
                self.count_use(&blow.name, blow.limit(), attacker.id, &[])?;
            }
        }
        if !attacker.effects.is_empty() {
            self.reveal(attacker.id)?;
        }
        self.remind(attacker.id, Moment::Attacking)
    }

    /// One blow of a routine. A hit is added to those of the routine on that target.
    fn make(
        &mut self,
        attacker: &Creature,
        target: &Creature,
        means: Means,
        (attack, place): (&Attack, usize),
        (hits, run_up): (&mut Hits, u32),
    ) -> Decided {
        // A monster that may yet get up is still worth hitting.
        if target.dead && !target.is_rising() {
            self.forbid(Violation::Dead(target.name.clone()))?;
        }
        let range_modifier = self.reach(attacker, target, means, attack)?;
        if let Some(breath) = means.blow().filter(|blow| blow.is_breath()) {
            return self.breathe(attacker, breath, target, &attack.targets);
        }
        let strike = Strike {
            attacker,
            target,
            means,
            range_modifier,
            manoeuvres: &attack.manoeuvres,
            tired: attacker.sheet().is_some() && self.state.is_tired(self.game),
            modifier: attack.modifier,
            edge: attack.edge,
            extra_damage: attack.extra_damage.filter(|_| hits.is_empty()),
        };
        self.strike_or_recall(&strike, (attack, place), hits, |resolver, hits| {
            let mut occasion = Occasion { run_up, hits: hits.clone(), ..occasion_of(&strike) };
            resolver.strike_as_things_stand(&strike, &mut occasion)?;
            *hits = occasion.hits;
            Ok(())
        })?;
        let Some(feet) = means.blow().and_then(|blow| blow.area) else { return Ok(()) };
        for other in self.others_within(feet, attacker.id, target) {
            let other = self.creature(other)?;
            self.strike_as_things_stand(
                &Strike { target: &other, ..strike },
                &mut occasion_of(&strike),
            )?;
        }
        Ok(())
    }

    /// One blow that is no part of a routine. Returns what came of it.
    pub(in crate::campaign) fn strike_with(
        &mut self,
        attacker: &Creature,
        target: &Creature,
        blow: Blow,
    ) -> Decided<Occasion> {
        let range_modifier = blow.is_missile().then_some(0);
        let means = Means::Blow(&blow);
        let strike = Strike {
            attacker,
            target,
            means,
            range_modifier,
            manoeuvres: &[],
            tired: false,
            modifier: 0,
            edge: Edge::None,
            extra_damage: None,
        };
        let mut occasion = occasion_of(&strike);
        self.strike_as_things_stand(&strike, &mut occasion).map(|()| occasion)
    }

    fn others_within(&self, feet: u16, attacker: CreatureId, target: &Creature) -> Vec<CreatureId> {
        let is_near = |it: &Creature| u32::from(feet) > MELEE_FEET || self.state.is_in_front(it);
        let others = self.state.present(target.side()).filter(|it| is_near(it));
        others.map(|it| it.id).filter(|&who| who != target.id && who != attacker).collect()
    }

    /// With whatever modifiers and bars the two have against each other.
    fn strike_as_things_stand(&mut self, strike: &Strike, occasion: &mut Occasion) -> Decided {
        // Tests of morale count heads, which is too much work for each blow.
        let matters = |it: &Modifier| !matches!(it, Modifier::Morale(_) | Modifier::MoraleIs(_));
        let defends = |it: &Modifier| matters(it) && !matches!(it, Modifier::Attack(_));
        let attacker =
            self.state.situated_for(strike.attacker, Some(strike.target), occasion, matters);
        let target =
            self.state.situated_for(strike.target, Some(strike.attacker), occasion, defends);
        let (attacker, target) = (&*attacker, &*target);
        if attacker.is_plain() && target.is_plain() && strike.range_modifier.is_none() {
            return self.strike(strike, occasion);
        }
        self.require_free(attacker, Deed::Attack)?;
        let bars = |modifier| matches!(modifier, Modifier::Bars(kind) if attacker.is_kind(kind));
        if occasion.is_melee && target.modifiers().any(bars) {
            self.forbid(Violation::Barred {
                who: attacker.name.clone(),
                from: target.name.clone(),
            })?;
        }
        let is_far =
            self.game.combat().options().long_range_hinders && strike.range_modifier == Some(-1);
        let edge = attacker.edge(strike.edge.with(false, is_far), Rolls::Attack);
        self.strike(&Strike { attacker, target, edge, ..*strike }, occasion)
    }

    /// Attacking or casting ends invisibility.
    pub(in crate::campaign) fn reveal(&mut self, who: CreatureId) -> Decided {
        self.relieve(who, |effect| effect.magical && effect.condition == Some(Condition::Invisible))
            .map(drop)
    }
}
