//! The foes' turn, played for them.

use std::sync::Arc;

use crate::campaign::Refusal;
use crate::campaign::dice_bag::Subject;
use crate::campaign::fight::{Attack, With};
use crate::campaign::play::{Decided, Play};
use crate::content::{Condition, Delivery};
use crate::rules::creature::{Creature, Departure};
use crate::rules::initiative::Side;
use crate::rules::throw::die;

impl Play<'_> {
    /// They check any morale that is due, and run if broken. The rest breathe if they can, on the first chance and on
    /// every other one after, or else attack the front rank.
    pub(super) fn foes_act(&mut self) -> Decided {
        if !self.pass_to_foes()? {
            return Ok(());
        }
        while self.state.side(Side::Foes).any(|foe| foe.is_able() && foe.fight.morale_due > 0) {
            self.morale(&[], 0)?;
        }
        let (broken, fighters): (Vec<_>, Vec<_>) =
            self.foes_up().into_iter().partition(|foe| foe.fight.broken);
        if !broken.is_empty() {
            self.depart(
                &broken.iter().map(|foe| foe.name.clone()).collect::<Vec<_>>(),
                Departure::Fled,
            )?;
        }
        let mut attackers = Vec::new();
        for foe in &fighters {
            let has_breath = |by| matches!(by, Delivery::Breath { daily, .. } if daily.is_none_or(|daily| foe.fight.breaths < daily));
            let breath = foe.monster().and_then(|monster| {
                monster.attacks.iter().flatten().find(|blow| has_breath(blow.by))
            });
            let breathes = breath.is_some()
                && (foe.fight.breaths == 0
                    || self.in_passing(Subject::Combat, |dice| die(2, dice))? == 1);
            let with = breath.filter(|_| breathes).map(|blow| With::Blow(blow.name.clone()));
            if with.is_none()
                || !self.try_attack(&Attack {
                    who: vec![foe.name.clone()],
                    with,
                    ..Attack::default()
                })?
            {
                attackers.push(foe.name.clone());
            }
        }
        if !attackers.is_empty() {
            self.try_attack(&Attack { who: attackers, ..Attack::default() })?;
        }
        let were_up = self.state.round() > 0 && !fighters.is_empty();
        match self.events().is_empty() {
            true => Err(Refusal::NoTarget),
            false if were_up && self.state.present(Side::Party).any(|member| member.is_able()) => {
                self.next()
            }
            false => Ok(()),
        }
    }

    fn hostile(&self) -> impl Iterator<Item = &Arc<Creature>> {
        self.state.side(Side::Foes).filter(|foe| foe.is_able() && !foe.is(Condition::Charmed))
    }

    /// Until rounds are counted, that is all of them.
    fn foes_up(&self) -> Vec<Arc<Creature>> {
        let ordered = self.state.encounter.as_ref().filter(|encounter| encounter.round > 0);
        let is_up =
            |foe: &&Arc<Creature>| ordered.is_none_or(|encounter| encounter.is_up(&foe.name));
        self.hostile().filter(is_up).cloned().collect()
    }

    /// Ends the party's turn. A new round that the party opens is theirs, so then the foes wait.
    fn pass_to_foes(&mut self) -> Decided<bool> {
        let encounter = self.encounter()?;
        if encounter.round == 0 && encounter.surprised.is_some() {
            self.begin_round()?;
            return Ok(!self.foes_up().is_empty());
        }
        let round = self.state.round();
        while self.foes_up().is_empty() && self.hostile().next().is_some() {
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
