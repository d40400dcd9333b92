//! Turns played for those whom nobody is running: the foes in a solo game, and both sides in a forecast.

use std::sync::Arc;

use crate::campaign::Refusal;
use crate::campaign::action::{Attack, FROM_THE_REAR, With};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::content::{Condition, Delivery, Quality};
use crate::rules::creature::{Creature, Departure};
use crate::rules::initiative::Side;
use crate::rules::throw::die;

impl Resolver<'_> {
    /// Ends the party's turn and plays that of the foes.
    pub(in crate::campaign) fn foes_act(&mut self) -> Decided {
        if !self.pass_to_foes()? {
            return Ok(());
        }
        let anyone_stayed = self.play_foes(|_| true)?;
        let can_go_on = self.state.present(Side::Party).any(|member| member.is_able());
        // Those behind the front rank may have nothing to do but wait.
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
        if self.up(Side::Foes).next().is_some() {
            self.play_foes(is_fresh)?;
        }
        let members: Vec<_> =
            self.up(Side::Party).filter(|member| is_fresh(member)).cloned().collect();
        for member in &members {
            if self.state.is_beaten(Side::Foes) {
                break;
            }
            self.attack_somehow(member)?;
        }
        Ok(())
    }

    /// They check any morale that is due, and run if broken. The rest breathe if they can, on the first chance and on
    /// every other one after, or else attack the front rank. Returns whether any stayed to fight.
    fn play_foes(&mut self, may_act: impl Fn(&Creature) -> bool) -> Decided<bool> {
        while self.state.side(Side::Foes).any(|foe| foe.fight.morale_due > 0 && foe.is_able()) {
            self.morale(&[], 0)?;
        }
        let (broken, fighters): (Vec<_>, Vec<_>) =
            self.up(Side::Foes).cloned().partition(|foe| foe.fight.broken);
        if !broken.is_empty() {
            self.depart(&broken.iter().map(|foe| foe.id).collect::<Vec<_>>(), Departure::Fled)?;
        }
        let mut attackers = Vec::new();
        for foe in fighters.iter().filter(|foe| may_act(foe)) {
            if !self.try_breath(foe)? {
                attackers.push(foe.id);
            }
        }
        if !attackers.is_empty() {
            self.try_attack(&Attack { who: attackers, ..Attack::default() })?;
        }
        Ok(!fighters.is_empty())
    }

    fn try_breath(&mut self, foe: &Creature) -> Decided<bool> {
        let is_left = |by| matches!(by, Delivery::Breath { daily, .. } if daily.is_none_or(|daily| foe.fight.breaths < daily));
        let breath = foe
            .monster()
            .and_then(|monster| monster.attacks.iter().flatten().find(|blow| is_left(blow.by)));
        let Some(breath) = breath else { return Ok(false) };
        if foe.fight.breaths > 0
            && self.rolling_quietly(StreamId::Combat, |dice| die(2, dice))? != 1
        {
            return Ok(false);
        }
        let with = Some(With::Blow(breath.name.clone()));
        self.try_attack(&Attack { who: vec![foe.id], with, ..Attack::default() })
    }

    /// With the usual weapon. Failing that, one behind the front rank shoots, and one in it uses what is to hand.
    fn attack_somehow(&mut self, member: &Creature) -> Decided {
        let usual = Attack { who: vec![member.id], ..Attack::default() };
        if self.try_attack(&usual)? {
            return Ok(());
        }
        let Some(sheet) = member.sheet() else { return Ok(()) };
        if !self.state.is_in_front(member) {
            return self.try_attack(&Attack { range: Some(FROM_THE_REAR), ..usual }).map(drop);
        }
        let arms =
            sheet.items.iter().filter(|item| item.is(Quality::Melee)).cloned().map(With::Item);
        for with in arms.chain([With::Hands]) {
            if self.try_attack(&Attack { with: Some(with), ..usual.clone() })? {
                break;
            }
        }
        Ok(())
    }

    fn willing(&self, side: Side) -> impl Iterator<Item = &Arc<Creature>> {
        self.state.side(side).filter(|each| each.is_able() && !each.is(Condition::Charmed))
    }

    /// Until rounds are counted, that is all of them.
    fn up(&self, side: Side) -> impl Iterator<Item = &Arc<Creature>> {
        let ordered = self.state.encounter.as_ref().filter(|encounter| encounter.round > 0);
        self.willing(side)
            .filter(move |each| ordered.is_none_or(|encounter| encounter.is_up(each.id)))
    }

    /// A new round that the party opens is theirs, so then the foes wait.
    fn pass_to_foes(&mut self) -> Decided<bool> {
        let encounter = self.encounter()?;
        if encounter.round == 0 && encounter.surprised.is_some() {
            self.begin_round()?;
            return Ok(self.up(Side::Foes).next().is_some());
        }
        let round = self.state.round();
        while self.up(Side::Foes).next().is_none() && self.willing(Side::Foes).next().is_some() {
            if self.state.round() != round || round == u32::MAX {
                return Ok(false);
            }
            self.next()?;
        }
        Ok(true)
    }

    /// Whether anyone could.
    fn try_attack(&mut self, attack: &Attack) -> Decided<bool> {
        match self.attack(attack) {
            Err(refusal) if refusal.draw_error().is_some() => Err(refusal),
            done => Ok(done.is_ok()),
        }
    }
}
