//! What an attack is made with, and whether the rules allow it. Nothing here rolls or changes anything.

use smallvec::SmallVec;

use crate::campaign::action::{Attack, FROM_THE_REAR, With};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Asker, Occasion};
use crate::campaign::{Refusal, Violation};
use crate::content::{
    Blow, Condition, Deed, Delivery, Item, Modifier, Monster, Quality, Sort, Supply, Talent,
};
use crate::rules::Flag;
use crate::rules::creature::{Creature, Nature};
use crate::rules::sheet::Sheet;
use crate::rules::strike::{MELEE_FEET, Manoeuvre, Means};

const HINDRANCES: [Condition; 4] =
    [Condition::Blind, Condition::Retreating, Condition::Stunned, Condition::Entangled];

/// Each blow that an attacker makes, in order.
pub(super) type Routine<'a> = SmallVec<[Means<'a>; 3]>;

/// The wielded weapon, or else the likeliest one carried.
fn usual_weapon(sheet: &Sheet, range: Option<u32>) -> Option<&Item> {
    let is_shot = range.is_some_and(|feet| feet > MELEE_FEET);
    let suits = |item: &&Item| {
        !is_shot || item.weapon.as_ref().is_some_and(|weapon| weapon.ranges.is_some())
    };
    let allowed = |item: &&Item| {
        item.sort == Sort::Weapon && sheet.class.as_ref().is_none_or(|class| class.may_use(item))
    };
    let carried = || {
        let all = sheet.items.iter().filter(allowed).filter(suits);
        all.min_by_key(|item| item.is(Quality::Melee) == is_shot)
    };
    sheet.wielded().filter(suits).or_else(carried).or_else(|| sheet.wielded())
}

/// A blow of the usual routine is made alone. Any other brings the whole of its own routine.
fn add_blows<'a>(
    attacker: &Creature,
    monster: &'a Monster,
    with: Option<&With>,
    blows: &mut Routine<'a>,
) {
    let place = match with {
        Some(With::Blow(name)) => {
            let is_named = |blow: &&Blow| blow.name == *name;
            // A 5e action is one attack, whichever multiattacks it is part of.
            let routines =
                monster.attacks.iter().take(if monster.block.is_some() { usize::MAX } else { 1 });
            if let Some(blow) = routines.flatten().find(is_named) {
                return blows.push(Means::Blow(blow));
            }
            monster.attacks.iter().position(|routine| routine.iter().any(|blow| is_named(&blow)))
        }
        Some(With::Routine(place)) => Some(*place),
        _ => Some(0),
    };
    for blow in place.and_then(|place| monster.attacks.get(place)).map_or(&[][..], Vec::as_slice) {
        (0..blow.times).for_each(|_| blows.push(Means::Blow(blow)));
    }
    let each_head = |modifier| {
        if let Modifier::Heads(hp @ 1..) = modifier { Some(i32::from(hp)) } else { None }
    };
    if let Some(hp) = attacker.find_modifier(each_head) {
        let lost = (attacker.max_hp.saturating_sub(attacker.hp) / hp).max(0) as usize;
        blows.truncate(blows.len().saturating_sub(lost).max(1));
    }
}

/// Only a 5e blow has a bonus of its own.
fn usual_blow(attacker: &Creature) -> Option<&Blow> {
    let printed = attacker.monster().into_iter().flat_map(|it| it.attacks.iter().flatten());
    let stored = attacker.training().into_iter().flat_map(|it| &it.attacks);
    printed.chain(stored).find(|it| it.bonus.is_some())
}

/// A bonus alone is for its usual attack.
#[inline]
pub(super) fn restated(attacker: &Creature, attack: &Attack) -> Option<Box<Blow>> {
    let Some(With::Stated { bonus, damage: None }) = attack.with else { return None };
    let blow = usual_blow(attacker)?;
    let bonus = bonus.and_then(|it| it.try_into().ok()).or(blow.bonus);
    Some(Box::new(Blow { bonus, ..blow.clone() }))
}

impl Resolver<'_> {
    #[inline]
    pub(in crate::campaign) fn require_free(&self, creature: &Creature, deed: Deed) -> Decided {
        creature.prevented_from(deed).map_or(Ok(()), |by| {
            self.forbid(Violation::Prevented { who: creature.name.clone(), deed, by })
        })
    }

    /// Whether a monster can make this blow now.
    #[inline]
    pub(super) fn require_ready(&self, monster: &Creature, blow: &Blow) -> Decided {
        if blow.when.is_empty() && blow.limit().is_none() {
            return Ok(());
        }
        let what = || blow.name.clone();
        if !self.state.passes(&blow.when, Asker::new(monster, Occasion::none()), None) {
            self.forbid(Violation::Unready { who: monster.name.clone(), what: what() })?;
        }
        match self.exhausted(&blow.name, blow.limit(), monster.id, &[]) {
            Some(_) if blow.recharge.is_some() => {
                self.forbid(Violation::Unsuitable { what: what(), why: "has not recharged".into() })
            }
            spent => spent.map_or(Ok(()), |spent| self.forbid(spent)),
        }
    }

    pub(super) fn is_ready(&self, monster: &Creature, routine: &[Blow]) -> bool {
        routine.iter().all(|blow| self.require_ready(monster, blow).is_ok())
    }

    #[inline]
    pub(in crate::campaign) fn require_able(
        &self,
        creature: &Creature,
        hindrances: &[Condition],
    ) -> Decided {
        if creature.is_present() && creature.effects.is_empty() {
            return Ok(());
        }
        let who = creature.name.clone();
        let hindrance = creature
            .effects
            .iter()
            .filter_map(|effect| effect.condition)
            .find(|each| each.is_helpless() || hindrances.contains(each));
        match (creature.dead, creature.fight.departed, hindrance) {
            (true, ..) => self.forbid(Violation::Dead(who)),
            (_, Some(how), _) => self.forbid(Violation::Departed { who, how }),
            (_, _, Some(condition)) => self.forbid(Violation::Hindered { who, condition }),
            _ => Ok(()),
        }
    }

    pub(super) fn choose_blows<'a>(
        &self,
        attacker: &'a Creature,
        attack: &'a Attack,
        restated: Option<&'a Blow>,
        routine: &mut Routine<'a>,
    ) -> Decided {
        self.require_able(attacker, &HINDRANCES)?;
        let is_shot = attack.range.is_some_and(|feet| feet > MELEE_FEET);
        let sheet = match (&attack.with, &attacker.nature) {
            (Some(With::Stated { bonus, damage }), _) => {
                let usual = || usual_blow(attacker)?.bonus.map(i32::from);
                let stated = Means::Stated { bonus: bonus.or_else(usual), damage: damage.as_ref() };
                routine.push(restated.map_or(stated, Means::Blow));
                return Ok(());
            }
            (with, Nature::Monster(monster)) => {
                let is_missile = |blows: &Vec<Blow>| is_shot && blows.iter().all(Blow::is_missile);
                let shot = monster.attacks.iter().position(is_missile).map(With::Routine);
                add_blows(attacker, monster, with.as_ref().or(shot.as_ref()), routine);
                if routine.is_empty() {
                    return Err(Refusal::NoAttack(attacker.name.clone()));
                }
                let ready = |blow| self.require_ready(attacker, blow);
                return routine.iter().try_for_each(|means| means.blow().map_or(Ok(()), ready));
            }
            (_, Nature::Character(sheet)) => sheet,
        };
        let stored = sheet.training.attacks.iter();
        let stored = match &attack.with {
            Some(With::Blow(name)) => stored.rev().find(|blow| blow.name == *name),
            None if stored.len() > 0 => stored.min_by_key(|blow| is_shot && !blow.is_missile()),
            _ => None,
        };
        match stored {
            Some(blow) => {
                let times = if attack.with.is_some() { 1 } else { blow.times };
                (0..times).for_each(|_| routine.push(Means::Blow(blow)));
            }
            None => routine.push(self.weapon_of(attacker, sheet, attack)?),
        }
        Ok(())
    }

    fn weapon_of<'a>(
        &self,
        attacker: &Creature,
        sheet: &'a Sheet,
        attack: &'a Attack,
    ) -> Decided<Means<'a>> {
        let shoots = |item: &Item| item.weapon.as_ref().and_then(|weapon| weapon.shoots);
        let (weapon, chosen) = match &attack.with {
            Some(With::Item(ammunition)) if ammunition.sort == Sort::Ammunition => {
                let launchers = sheet
                    .items
                    .iter()
                    .filter(|item| shoots(item).is_some() && shoots(item) == ammunition.supply);
                (
                    Some(
                        launchers
                            .max_by_key(|item| item.equipped)
                            .ok_or_else(|| Refusal::NoAttack(attacker.name.clone()))?,
                    ),
                    Some(ammunition),
                )
            }
            Some(With::Item(item)) => (Some(item), None),
            Some(_) => (None, None),
            None => (usual_weapon(sheet, attack.range), None),
        };
        let Some(item) = weapon else { return Ok(Means::Unarmed) };
        if !item.equipped {
            self.require_usable(attacker.id, item)?;
        }
        let ammunition = chosen.or_else(|| sheet.supply(shoots(item)?));
        // Stones lie about everywhere.
        if let Some(supply) = shoots(item).filter(|&supply| {
            ammunition.is_none()
                && supply != Supply::Stones
                && self.game.combat().options().counts_missiles
        }) {
            self.forbid(Violation::Lacks { who: attacker.name.clone(), supply })?;
        }
        let round = self.state.round();
        let fired_lately =
            attacker.fight.fired.is_some_and(|fired| round > 0 && fired.saturating_add(1) >= round);
        if item.is(Quality::Reload) && fired_lately && self.state.ruleset.is_on(Flag::WeaponReload)
        {
            self.forbid(Violation::Reloading(attacker.name.clone()))?;
        }
        self.require_manoeuvres(sheet, Some(item), attack)?;
        Ok(Means::Weapon { item, ammunition })
    }

    fn require_manoeuvres(&self, sheet: &Sheet, weapon: Option<&Item>, attack: &Attack) -> Decided {
        let allowed = |manoeuvre: &Manoeuvre| match manoeuvre {
            Manoeuvre::Backstab => sheet.has(Talent::Backstabs),
            Manoeuvre::Brace => weapon.is_some_and(|weapon| weapon.is(Quality::Brace)),
            Manoeuvre::Charge => weapon.is_some_and(|weapon| weapon.is(Quality::Charge)),
            Manoeuvre::Behind | Manoeuvre::Defended => true,
        };
        attack
            .manoeuvres
            .iter()
            .find(|manoeuvre| !allowed(manoeuvre))
            .map_or(Ok(()), |&manoeuvre| self.forbid(Violation::Manoeuvre(manoeuvre)))
    }

    /// For a missile, what the range adds; for melee, `None`.
    pub(super) fn reach(
        &self,
        attacker: &Creature,
        target: &Creature,
        means: Means,
        attack: &Attack,
    ) -> Decided<Option<i32>> {
        let (bands, is_melee) = match means {
            Means::Weapon { item, .. } => (
                item.weapon.as_ref().and_then(|weapon| weapon.ranges),
                item.is(Quality::Melee) || item.weapon.is_none(),
            ),
            Means::Blow(blow) => match blow.by {
                // What is spat or sprayed is for use in a melee.
                Delivery::Missile(feet)
                    if u32::from(feet) < FROM_THE_REAR && self.state.gap() == 0 =>
                {
                    return self.require_ranks(attacker, target, attack).map(|()| Some(0));
                }
                Delivery::Missile(feet) => (Some(blow.ranges.unwrap_or([0, feet, feet])), false),
                Delivery::Automatic
                    if blow.area.is_some_and(|feet| self.state.gap() > feet.into()) =>
                {
                    return self
                        .forbid(Violation::OutOfRange {
                            with: means.name(),
                            feet: self.state.gap(),
                        })
                        .map(|()| None);
                }
                Delivery::Automatic | Delivery::Breath { .. } => return Ok(None),
                Delivery::Melee => (None, true),
            },
            Means::Unarmed => (None, true),
            Means::Stated { .. } => return Ok(None),
        };
        let apart = Some(self.state.gap()).filter(|&feet| feet > 0);
        let from_the_rear = (attacker.monster().is_some()
            || !self.game.combat().options().counts_missiles
            || !self.state.is_in_front(attacker))
        .then_some(FROM_THE_REAR);
        match (
            attack
                .range
                .or(apart.or(from_the_rear).filter(|_| !is_melee))
                .filter(|&feet| feet > MELEE_FEET),
            bands,
        ) {
            (Some(feet), Some(bands)) => {
                match self.game.combat().range_modifier(bands, feet, self.state.environment()) {
                    Some(modifier) => Ok(Some(modifier)),
                    None => self
                        .forbid(Violation::OutOfRange { with: means.name(), feet })
                        .map(|()| Some(-1)),
                }
            }
            // A monster's `weapon` may as well be a bow.
            (Some(_), None) if attacker.monster().is_some() => Ok(Some(0)),
            (Some(feet), None) => {
                self.forbid(Violation::OutOfRange { with: means.name(), feet }).map(|()| Some(0))
            }
            (None, _) if !is_melee => {
                self.forbid(Violation::TooClose(means.name())).map(|()| Some(1))
            }
            (None, _) => self.require_ranks(attacker, target, attack).map(|()| None),
        }
    }

    #[inline]
    fn require_ranks(&self, attacker: &Creature, target: &Creature, attack: &Attack) -> Decided {
        if self.state.abreast().is_none() {
            return Ok(());
        }
        let goes_round = attack
            .manoeuvres
            .iter()
            .any(|manoeuvre| matches!(manoeuvre, Manoeuvre::Backstab | Manoeuvre::Behind));
        let is_inside = attacker
            .effects
            .iter()
            .any(|effect| effect.source == Some(target.id) && effect.bond.is_some());
        let goes_round = goes_round || is_inside;
        let behind = [attacker, target]
            .into_iter()
            .find(|creature| creature.is_able() && !self.state.is_in_front(creature));
        match behind.filter(|_| !goes_round && attacker.side() != target.side()) {
            Some(creature) => self.forbid(Violation::NotInFront {
                who: creature.name.clone(),
                abreast: self.state.abreast().unwrap_or(0),
            }),
            None => Ok(()),
        }
    }
}
