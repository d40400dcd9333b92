//! Turns played for those whom nobody is running: the foes in a solo game, and both sides in a forecast.

use std::sync::Arc;

use crate::campaign::action::{Attack, FROM_THE_REAR, With};
use crate::campaign::event::{FightEvent, Mark, Tactic};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Asker, Occasion, StreamId};
use crate::campaign::{Event, Refusal};
use crate::content::{Blow, Condition, Delivery, Modifier, Outcome, Quality};
use crate::rules::creature::{Creature, CreatureId, Departure, Ids, ids};
use crate::rules::initiative::Side;
use crate::rules::strike::MELEE_FEET;
use crate::rules::throw::die;

/// After its first, a monster breathes one time in two.
const BREATH_CHANCE: (u8, u8) = (1, 2);

impl Resolver<'_> {
    /// Ends the party's turn and plays that of the foes.
    pub(in crate::campaign) fn foes_act(&mut self) -> Decided {
        if !self.pass_to_foes()? {
            return Ok(());
        }
        self.check_the_foes_nerve()?;
        let anyone_stayed = !self.up(Side::Foes, |foe| !foe.has(Modifier::Flees)).is_empty();
        self.play_foes(|_| true)?;
        let can_go_on = self.state.present(Side::Party).any(|member| self.has_a_turn(member));
        match anyone_stayed && can_go_on {
            true => self.next(),
            false if self.events().is_empty() => Err(Refusal::NoTarget),
            false => Ok(()),
        }
    }

    /// Plays whoever is up and has yet to act, on either side.
    pub(in crate::campaign) fn play_step(&mut self) -> Decided {
        let round = self.state.round();
        let is_fresh = |creature: &Creature| creature.fight.acted < round;
        let mut sides = [false; 2];
        for &who in self.encounter()?.those_up() {
            if let Some(creature) = self.state.creature(who).filter(|it| is_willing(it)) {
                sides[creature.side() as usize] = true;
            }
        }
        if sides[Side::Foes as usize] {
            self.check_the_foes_nerve()?;
            self.play_foes(is_fresh)?;
        }
        if sides[Side::Party as usize] {
            self.play_side(Side::Party, &self.up(Side::Party, is_fresh))?;
        }
        Ok(())
    }

    /// They check any morale that is due, and run if broken.
    fn check_the_foes_nerve(&mut self) -> Decided {
        let is_shaken = |foe: &Creature| foe.fight.morale_due > 0 || foe.fight.broken;
        if self.state.those_on(Side::Foes, |foe| is_shaken(foe) && foe.is_able()).next().is_none() {
            return Ok(());
        }
        while self.state.side(Side::Foes).any(|foe| foe.fight.morale_due > 0 && foe.is_able()) {
            self.morale(&[], 0)?;
        }
        self.leave_for(Tactic::Broken, &self.up(Side::Foes, |foe| foe.fight.broken))
    }

    fn play_foes(&mut self, may_act: impl Fn(&Creature) -> bool) -> Decided {
        let fighters = self.up(Side::Foes, may_act);
        self.play_side(Side::Foes, &fighters)?;
        if self.plays_the_party && self.game.is_srd() {
            fighters.iter().try_for_each(|&who| self.act_as_a_legend(who))?;
        }
        Ok(())
    }

    fn leave_for(&mut self, tactic: Tactic, who: &[CreatureId]) -> Decided {
        if who.is_empty() {
            return Ok(());
        }
        self.emit(FightEvent::Chose { who: who.into(), tactic });
        self.depart(who, Departure::Fled)
    }

    /// First go those with something to do at a distance, and then the rest close or fight.
    fn play_side(&mut self, side: Side, members: &[CreatureId]) -> Decided {
        let mut fighters = Ids::new();
        let mut helpers = Vec::new();
        let mut told = None;
        for &who in members {
            let member = self.creature(who)?;
            if side == Side::Party && self.has_beaten_the_foes(&mut told) {
                return Ok(());
            }
            if !member.is_able() || !helpers.is_empty() && helpers.contains(&who) {
                continue;
            }
            let is_swayed = !member.is_plain();
            if is_swayed && member.has(Modifier::Flees) {
                self.leave_for(Tactic::Afraid, &[who])?;
            } else if is_swayed && member.has(Modifier::Turncoat) {
                self.choose_attack(
                    Tactic::Confused,
                    Attack { who: who.into(), ..Attack::default() },
                )?;
            } else if let took @ 1.. = self.try_special(&member)? {
                let kin = self.state.group_of(&member).filter(|it| it.is_able() && it.id > who);
                helpers.extend(kin.map(|it| it.id).take(usize::from(took) - 1));
            } else if !(self.try_magic(&member)? || self.try_shot(&member)?) {
                fighters.push(who);
            }
        }
        if fighters.is_empty() || self.advance_on(side, &fighters)? {
            return Ok(());
        }
        if self.plays_the_party {
            // A blow from memory does not mark them, and a blow by the rules would have to copy them to do so.
            fighters.iter().for_each(|&who| self.state.mark_acted(who));
        }
        let tactic = if self.state.gap() > 0 { Tactic::Close } else { Tactic::Melee };
        if side == Side::Foes {
            return self.foes_fight(tactic, &fighters);
        }
        for &who in fighters.iter() {
            if self.has_beaten_the_foes(&mut told) {
                break;
            }
            self.attack_somehow(&*self.creature(who)?)?;
        }
        Ok(())
    }

    /// It looks only if there have been events since `told`.
    #[inline]
    fn has_beaten_the_foes(&self, told: &mut Option<usize>) -> bool {
        told.replace(self.events().len()) != Some(self.events().len())
            && self.state.is_beaten(Side::Foes)
    }

    /// Those who cannot use their usual routine try the others.
    fn foes_fight(&mut self, tactic: Tactic, fighters: &[CreatureId]) -> Decided {
        let mut behind = Ids::new();
        let mut usual = Ids::new();
        let mut others = Vec::new();
        for &who in fighters {
            let foe = self.creature(who)?;
            if !self.state.is_in_front(&foe) {
                behind.push(who);
                continue;
            }
            match self.melee_routine(&foe) {
                Some(0) => usual.push(who),
                Some(routine) => others.push((who, routine)),
                None => self.emit(FightEvent::Chose { who: who.into(), tactic: Tactic::Unable }),
            }
        }
        if !usual.is_empty()
            && !self.choose_attack(
                tactic,
                Attack { who: Ids::from_slice(&usual), ..Attack::default() },
            )?
        {
            self.emit(FightEvent::Chose { who: usual, tactic: Tactic::Unable });
        }
        for (who, routine) in others {
            self.choose_routine(tactic, who, routine)?;
        }
        if !behind.is_empty() {
            self.emit(FightEvent::Chose { who: behind, tactic: Tactic::Wait });
        }
        Ok(())
    }

    /// The first routine that it is ready for and that could still do something.
    fn melee_routine(&self, foe: &Creature) -> Option<usize> {
        let routines = foe.monster().map_or(&[][..], |monster| &monster.attacks);
        let is_fit = |routine: &Vec<Blow>| {
            routine.iter().all(|blow| blow.chance.is_none())
                && self.is_ready(foe, routine)
                && !self.is_pointless(foe, routine)
        };
        let is_withheld =
            || routines.iter().flatten().any(|blow| matches!(blow.chance, Some((0, _))));
        routines.iter().position(is_fit).or_else(|| (!is_withheld()).then_some(0))
    }

    /// It deals no damage, and its riders would do nothing to the first of the enemy.
    #[inline]
    fn is_pointless(&self, foe: &Creature, routine: &[Blow]) -> bool {
        if routine.iter().any(|blow| blow.damage.is_some() || blow.riders.is_empty()) {
            return false;
        }
        let is_wasted = |target: &Creature, rider: &Outcome| match rider {
            Outcome::Afflict { condition, .. } => target.is(*condition),
            Outcome::If(tests, _) => {
                !self.state.passes(tests, Asker::new(foe, Occasion::none()), Some(target))
            }
            _ => false,
        };
        let mut first = self.state.front_rank(foe.side().other()).take(1);
        first.any(|target| {
            routine.iter().flat_map(|blow| &blow.riders).all(|rider| is_wasted(target, rider))
        })
    }

    /// Breath comes first, and any routine that has a chance is rolled for. Returns how many of its kind that took.
    fn try_special(&mut self, foe: &Creature) -> Decided<u8> {
        let Some(monster) = foe.monster() else { return Ok(0) };
        for (place, routine) in monster.attacks.iter().enumerate() {
            // A 5e area says for itself how often it is used.
            let breath = routine.iter().find(|blow| blow.is_breath() && monster.block.is_none());
            let by_habit = if foe.fight.breaths == 0 { (1, 1) } else { BREATH_CHANCE };
            let chance = routine.iter().find_map(|blow| blow.chance).or(breath.map(|_| by_habit));
            let Some((times, sides)) = chance else { continue };
            let is_spent = |blow: &Blow| matches!(blow.by, Delivery::Breath { daily: Some(most), .. } if foe.fight.breaths >= most);
            let needs_melee = routine.iter().any(|blow| blow.by == Delivery::Melee);
            let takes = routine.iter().find_map(|blow| blow.takes).unwrap_or(1).max(1);
            // Those before it have had their turns.
            let free = || self.state.group_of(foe).filter(|it| it.is_able() && it.id >= foe.id);
            if times == 0
                || takes > 1 && free().count() < takes.into()
                || breath.is_some_and(is_spent)
                || needs_melee && (self.state.gap() > 0 || !self.state.is_in_front(foe))
                || !self.is_ready(foe, routine)
                || self.is_pointless(foe, routine)
            {
                continue;
            }
            if times < sides
                && self.rolling_quietly(StreamId::Combat, |dice| die(sides.into(), dice))?
                    > times.into()
            {
                continue;
            }
            let tactic = if routine.iter().all(Blow::is_breath) || breath.is_some() {
                Tactic::Breath
            } else {
                Tactic::Special
            };
            if self.choose_routine(tactic, foe.id, place)? {
                return Ok(takes);
            }
        }
        Ok(0)
    }

    /// From afar, or from behind the front rank.
    fn try_shot(&mut self, member: &Creature) -> Decided<bool> {
        let gap = self.state.gap();
        let tactic = match gap {
            0 if self.state.is_in_front(member) => return Ok(false),
            0 => Tactic::ShootBehind,
            _ => Tactic::ShootAfar,
        };
        let Some(monster) = member.monster() else {
            let shot = Attack {
                who: member.id.into(),
                range: Some(gap.max(FROM_THE_REAR)),
                ..Attack::default()
            };
            return self.choose_attack(tactic, shot);
        };
        for (place, routine) in monster.attacks.iter().enumerate() {
            if routine.iter().all(Blow::is_missile)
                && self.choose_routine(tactic, member.id, place)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Under the enemy's missiles and spells the gap takes time to cross. Says whether it is still not crossed.
    fn advance_on(&mut self, side: Side, movers: &[CreatureId]) -> Decided<bool> {
        let gap = self.state.gap();
        if gap == 0 || !self.willing(side.other()).any(|enemy| strikes_from_afar(enemy)) {
            return Ok(false);
        }
        let pace_of = |it: &Creature| {
            let wings =
                it.monster().into_iter().flat_map(|it| &it.moves).find(|(_, how)| how.is("flying"));
            let flight = wings.map_or(0, |&(feet, _)| it.pace_from(feet.into()));
            self.game.sheets().movement(it, &self.state.ruleset).max(flight)
        };
        let pace = movers
            .iter()
            .filter_map(|&who| self.state.creature(who))
            .map(|it| pace_of(it))
            .max()
            .unwrap_or(0);
        if pace == 0 {
            self.emit(FightEvent::Chose { who: movers.into(), tactic: Tactic::Unable });
            return Ok(true);
        }
        // A third of the rate for a turn, in feet indoors and in yards outdoors.
        let step = if self.state.environment().is_outdoors() { pace } else { pace / 3 };
        // 5e's rate is for a round, and a dash doubles it.
        let step = if self.game.combat().options().has_one_list { pace * 2 } else { step };
        if gap <= step.saturating_add(MELEE_FEET) {
            return Ok(false);
        }
        self.emit(FightEvent::Chose { who: movers.into(), tactic: Tactic::Advance });
        movers.iter().for_each(|&who| self.emit(FightEvent::Marked(who, Mark::Acted)));
        self.emit(FightEvent::Distance { feet: gap - step, throw: None });
        Ok(true)
    }

    /// With the usual weapon, or failing that with what is to hand.
    fn attack_somehow(&mut self, member: &Creature) -> Decided {
        let usual = Attack { who: member.id.into(), ..Attack::default() };
        if !self.state.is_in_front(member) || self.try_attack(&usual)? {
            return Ok(());
        }
        let Some(sheet) = member.sheet() else { return Ok(()) };
        let arms =
            sheet.items.iter().filter(|item| item.is(Quality::Melee)).cloned().map(With::Item);
        for with in arms.chain([With::Hands]) {
            if self.try_attack(&Attack { with: Some(with), ..usual.clone() })? {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn willing(&self, side: Side) -> impl Iterator<Item = &Arc<Creature>> {
        self.state.those_on(side, is_willing)
    }

    /// Until rounds are counted, that is all of them.
    #[inline]
    fn up(&self, side: Side, is_wanted: impl Fn(&Creature) -> bool) -> Ids {
        let Some(encounter) = self.state.encounter.as_ref().filter(|it| it.round > 0) else {
            return ids(self.willing(side).filter(|it| is_wanted(it)));
        };
        let mut up = Ids::new();
        for &who in encounter.those_up() {
            let is_chosen = |it: &Creature| it.side() == side && is_willing(it) && is_wanted(it);
            if self.state.creature(who).is_some_and(|it| is_chosen(it)) {
                up.push(who);
            }
        }
        up
    }

    fn are_foes_up(&self) -> bool {
        !self.up(Side::Foes, |_| true).is_empty()
    }

    /// A new round that the party opens is theirs, so then the foes wait.
    fn pass_to_foes(&mut self) -> Decided<bool> {
        let encounter = self.encounter()?;
        if encounter.round == 0 && encounter.surprised.is_some() {
            self.begin_round()?;
            return Ok(self.are_foes_up());
        }
        let round = self.state.round();
        while !self.are_foes_up() && self.willing(Side::Foes).next().is_some() {
            if self.state.round() != round || round == u32::MAX {
                return Ok(false);
            }
            self.next()?;
        }
        Ok(true)
    }

    fn choose_routine(&mut self, tactic: Tactic, who: CreatureId, routine: usize) -> Decided<bool> {
        let with = Some(With::Routine(routine));
        self.choose_attack(tactic, Attack { who: who.into(), with, ..Attack::default() })
    }

    /// Gives the reason, and takes it back if nobody could attack.
    fn choose_attack(&mut self, tactic: Tactic, attack: Attack) -> Decided<bool> {
        self.emit(FightEvent::Chose { who: Ids::from_slice(&attack.who), tactic });
        let could = self.try_attack(&attack)?;
        self.retract_if(|event| !could && matches!(event, Event::Fight(FightEvent::Chose { .. })));
        Ok(could)
    }

    /// Whether anyone could.
    fn try_attack(&mut self, attack: &Attack) -> Decided<bool> {
        let told = self.events().len();
        match self.attack(attack) {
            Err(refusal) if refusal.draw_error().is_some() || self.events().len() > told => {
                Err(refusal)
            }
            done => Ok(done.is_ok()),
        }
    }
}

#[inline]
fn is_willing(creature: &Creature) -> bool {
    creature.is_able() && !creature.is(Condition::Charmed)
}

fn strikes_from_afar(creature: &Creature) -> bool {
    match (creature.monster(), creature.sheet()) {
        (Some(monster), _) => {
            monster.attacks.iter().flatten().any(Blow::is_missile)
                || !creature.spells_left().is_empty()
        }
        (_, Some(sheet)) => {
            let mut weapons = sheet.items.iter().filter_map(|item| item.weapon.as_ref());
            weapons.any(|weapon| weapon.shoots.is_some()) || !sheet.spells.memorised.is_empty()
        }
        _ => false,
    }
}
