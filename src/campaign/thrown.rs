//! Every die of an entry, and whose it was.

use super::expedition::ExpeditionEvent as Expedition;
use super::fight::FightEvent as Fight;
use super::health::HealthEvent as Health;
use super::party::PartyEvent as Party;
use super::solo::SoloEvent as Solo;
use super::{Entry, Event};
use crate::names::Name;
use crate::random::{Die, Face};
use crate::rules::check::{Check, Goal};
use crate::rules::initiative::Roller;
use crate::rules::system::Fate;
use crate::rules::throw::Throw;

pub(crate) struct Thrown<'a> {
    /// `None` for the referee's dice, and for those that name nobody.
    pub by: Option<&'a Name>,
    pub die: Die,
    pub face: Face,
}

#[derive(Default)]
struct Gathered<'a> {
    dice: Vec<Thrown<'a>>,
    /// Whoever last attacked or cast, and so rolls the damage.
    actor: Option<&'a Name>,
}

impl Entry {
    pub fn dice(&self) -> Vec<Thrown<'_>> {
        let mut gathered = Gathered::default();
        self.events.iter().for_each(|event| gathered.event(event));
        gathered.dice
    }
}

impl<'a> Gathered<'a> {
    fn faces(&mut self, by: Option<&'a Name>, faces: impl Iterator<Item = (Die, Face)>) {
        self.dice.extend(faces.map(|(die, face)| Thrown { by, die, face }));
    }

    fn throws<'t>(&mut self, by: Option<&'a Name>, throws: impl IntoIterator<Item = &'t Throw>) {
        for throw in throws {
            let Some(die) = Die::sided(throw.sides) else { continue };
            self.faces(by, throw.faces.iter().map(|&face| (die, face)));
        }
    }

    fn check(&mut self, by: Option<&'a Name>, check: &Check) {
        self.throws(by, [&check.throw].into_iter().chain(&check.unused));
    }

    fn event(&mut self, event: &'a Event) {
        match event {
            Event::Rolled(roll) => self.faces(None, roll.faces()),
            Event::Threw(throws) => self.throws(None, throws),
            Event::Invoked(invocation) => self.actor = Some(&invocation.who),
            Event::Party(event) => self.party(event),
            Event::Health(event) => self.health(event),
            Event::Fight(event) => self.fight(event),
            Event::Solo(Solo::Drew(draw) | Solo::Twisted { draw, .. }) => {
                self.faces(None, draw.faces())
            }
            Event::Solo(Solo::Asked { answer, .. }) => self.throws(None, &answer.throws),
            Event::Solo(Solo::Scene { throw, .. })
            | Event::Expedition(Expedition::Stocked { throw, .. }) => self.throws(None, [throw]),
            Event::Expedition(Expedition::Passed(passage)) => {
                self.actor = None;
                self.throws(None, &passage.quiet);
            }
            Event::Expedition(Expedition::Chanced { check, .. }) => self.check(None, check),
            Event::Expedition(Expedition::Offered { throws, .. }) => self.throws(None, throws),
            _ => {}
        }
    }

    fn party(&mut self, event: &'a Party) {
        match event {
            Party::Joined { who, rolls } => {
                let throws = rolls
                    .scores
                    .values()
                    .chain(&rolls.rerolled_hp)
                    .chain(&rolls.hp)
                    .chain(&rolls.gold);
                self.throws(Some(&who.name), throws);
            }
            Party::Levelled(change) | Party::Drained(change) => {
                self.throws(Some(&change.who), [&change.throw])
            }
            Party::Tested { who, check, .. } => self.check(Some(who), check),
            _ => {}
        }
    }

    fn health(&mut self, event: &'a Health) {
        match event {
            Health::Wounded(change) | Health::Healed(change) => {
                self.faces(self.actor, change.roll.iter().flat_map(|roll| roll.faces()));
                self.throws(self.actor, change.working.iter().flat_map(|damage| &damage.throws));
            }
            Health::Potency(throw) => self.throws(self.actor, [throw]),
            Health::Fated(who, fate) => {
                if let Fate::Brush { table, scar, hp } = &**fate {
                    let after =
                        scar.iter().map(|(_, loss)| loss).chain(hp.iter().map(|(_, left)| left));
                    self.throws(Some(who), [table].into_iter().chain(after));
                }
            }
            _ => {}
        }
    }

    fn fight(&mut self, event: &'a Fight) {
        match event {
            Fight::Attacked { who, target, check, .. } => {
                self.actor = Some(who);
                if let Some(check) = check {
                    // A roll to stay under is the target's, defending.
                    self.check(
                        Some(if matches!(check.goal, Goal::AtMost(_)) { target } else { who }),
                        check,
                    );
                }
            }
            Fight::Appearing { throw, .. } | Fight::Reacted { throw, .. } => {
                self.throws(None, [throw])
            }
            Fight::Spawned { arrivals, .. } => {
                self.throws(None, arrivals.iter().flat_map(|arrival| &arrival.throw))
            }
            Fight::Surprise { throws, .. } => {
                self.throws(None, throws.iter().map(|(_, throw)| throw))
            }
            Fight::Distance { throw, .. } => self.throws(None, throw),
            Fight::RoundBegan { standings, .. } => {
                for (roller, throws) in standings {
                    self.throws(
                        if let Roller::One(who) = roller { Some(who) } else { None },
                        throws,
                    );
                }
            }
            Fight::Morale { check: Some(check), .. } | Fight::Flight { check: Some(check), .. } => {
                self.check(None, check)
            }
            Fight::Repelled { who, throw, hit_dice, .. } => {
                self.throws(Some(who), [throw].into_iter().chain(hit_dice))
            }
            _ => {}
        }
    }
}
