//! The dice that events record, and who rolled each.

use super::{
    Event, ExpeditionEvent as Expedition, FightEvent as Fight, HealthEvent as Health,
    PartyEvent as Party, SoloEvent as Solo,
};
use crate::random::{Die, Face};
use crate::rules::check::{Check, Goal};
use crate::rules::creature::CreatureId;
use crate::rules::health::Fate;
use crate::rules::throw::Throw;

pub(crate) struct ThrownDie {
    /// `None` for the referee's dice, and for those that name nobody.
    pub by: Option<CreatureId>,
    pub die: Die,
    pub face: Face,
}

pub(crate) fn dice_in(events: &[Event]) -> Vec<ThrownDie> {
    let mut gathered = Gathered::default();
    events.iter().for_each(|event| gathered.event(event));
    gathered.dice
}

#[derive(Default)]
struct Gathered {
    dice: Vec<ThrownDie>,
    /// Whoever last attacked or cast, and so rolls the damage.
    actor: Option<CreatureId>,
}

impl Gathered {
    fn faces(&mut self, by: Option<CreatureId>, faces: impl Iterator<Item = (Die, Face)>) {
        self.dice.extend(faces.map(|(die, face)| ThrownDie { by, die, face }));
    }

    fn throws<'t>(&mut self, by: Option<CreatureId>, throws: impl IntoIterator<Item = &'t Throw>) {
        for throw in throws {
            let Some(die) = Die::sided(throw.sides) else { continue };
            self.faces(by, throw.faces.iter().map(|&face| (die, face)));
        }
    }

    fn check(&mut self, by: Option<CreatureId>, check: &Check) {
        self.throws(by, [&check.throw].into_iter().chain(&check.unused));
        self.faces(by, check.rolls.iter().flat_map(|roll| roll.faces()));
    }

    fn event(&mut self, event: &Event) {
        match event {
            Event::Rolled(roll) => self.faces(None, roll.faces()),
            Event::Threw(throws) => self.throws(None, throws),
            Event::Invoked(invocation) => self.actor = Some(invocation.who),
            Event::Party(event) => self.party(event),
            Event::Health(event) => self.health(event),
            Event::Fight(event) => self.fight(event),
            Event::Solo(event) => self.solo(event),
            Event::Town(event) => self.throws(None, event.throw()),
            Event::Expedition(event) => self.expedition(event),
            Event::Undone { .. }
            | Event::Redone { .. }
            | Event::Noted(_)
            | Event::RuleSet { .. }
            | Event::Defined(_)
            | Event::Undefined(_)
            | Event::SpareFaces(_)
            | Event::Called(_)
            | Event::Catalogued(_)
            | Event::StatBlockRead(_)
            | Event::Gear(_)
            | Event::RuleMattered(..)
            | Event::RealDice(_)
            | Event::GameUpdated(_)
            | Event::Updated(_)
            | Event::Almanac(_)
            | Event::Book(_)
            | Event::World(_) => {}
        }
    }

    fn solo(&mut self, event: &Solo) {
        match event {
            Solo::Drew(draw) | Solo::Twisted { draw, .. } => self.faces(None, draw.faces()),
            Solo::Asked { answer, .. } => self.throws(None, &answer.throws),
            Solo::Scene { throw, .. } => self.throws(None, [throw]),
            Solo::Imported(_)
            | Solo::Replaced(_)
            | Solo::Remarked(_)
            | Solo::Shuffled(_)
            | Solo::Tension(_)
            | Solo::Listed(..)
            | Solo::Closed(_)
            | Solo::Clock(_) => {}
        }
    }

    fn expedition(&mut self, event: &Expedition) {
        match event {
            Expedition::Stocked { throw, .. } => self.throws(None, [throw]),
            Expedition::Passed(passage) => {
                self.actor = None;
                self.throws(None, &passage.quiet);
            }
            Expedition::Chanced { check, .. } => self.check(None, check),
            Expedition::Offered { throws, .. } => self.throws(None, throws),
            Expedition::Went(_)
            | Expedition::Rested(_)
            | Expedition::Tired
            | Expedition::Studied(_)
            | Expedition::LightLow { .. }
            | Expedition::Darkness
            | Expedition::Wandering(_)
            | Expedition::Travelled { .. }
            | Expedition::Drought(_)
            | Expedition::DayEnded { .. }
            | Expedition::Fed(_)
            | Expedition::NoMeal(_)
            | Expedition::NoTreasure
            | Expedition::Accounts { .. }
            | Expedition::Reckoned { .. }
            | Expedition::Split { .. }
            | Expedition::WagesPaid { .. } => {}
        }
    }

    fn party(&mut self, event: &Party) {
        match event {
            Party::Joined { who, rolls } => {
                let throws = rolls
                    .scores
                    .values()
                    .chain(&rolls.rerolled_hp)
                    .chain(&rolls.hp)
                    .chain(&rolls.gold);
                self.throws(Some(who.id), throws);
                self.faces(Some(who.id), rolls.formulas.iter().flat_map(|(_, roll)| roll.faces()));
            }
            Party::Tracked { who, roll, .. } => {
                self.faces(*who, roll.iter().flat_map(|roll| roll.faces()))
            }
            Party::Levelled(change) | Party::Drained(change) => {
                self.throws(Some(change.who), [&change.throw])
            }
            Party::Tested { who, check, .. } => self.check(Some(*who), check),
            Party::Corrected { .. }
            | Party::Renamed { .. }
            | Party::Ordered(_)
            | Party::Retired(_)
            | Party::Recalled(_)
            | Party::XpShared { .. }
            | Party::XpGained { .. }
            | Party::MayRaise(_)
            | Party::Raised(_)
            | Party::Swapped(_)
            | Party::Spell { .. }
            | Party::TheftNoticed => {}
        }
    }

    fn health(&mut self, event: &Health) {
        match event {
            Health::Wounded(change) | Health::Healed(change) => {
                self.faces(self.actor, change.roll.iter().flat_map(|roll| roll.faces()));
                self.throws(self.actor, change.damage.iter().flat_map(|damage| &damage.throws));
            }
            Health::Potency(throw) => self.throws(self.actor, [throw]),
            Health::Fated(who, fate) => {
                if let Fate::Brush { table, scar, hp } = &**fate {
                    let after =
                        scar.iter().map(|(_, loss)| loss).chain(hp.iter().map(|(_, left)| left));
                    self.throws(Some(*who), [table].into_iter().chain(after));
                }
            }
            Health::Died { .. }
            | Health::Revived(_)
            | Health::Absorbed { .. }
            | Health::Unharmed(_)
            | Health::EffectBegan { .. }
            | Health::EffectEnded { .. } => {}
        }
    }

    fn fight(&mut self, event: &Fight) {
        match event {
            Fight::Attacked { who, target, check, .. } => {
                self.actor = Some(*who);
                let Some(check) = check else { return };
                // A roll to stay under is the target's, defending.
                let roller = if matches!(check.goal, Goal::AtMost(_)) && check.rolls.is_empty() {
                    target
                } else {
                    who
                };
                self.check(Some(*roller), check);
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
                standings.iter().for_each(|(roller, throws)| self.throws(roller.creature(), throws))
            }
            Fight::Morale { check, .. } | Fight::Flight { check, .. } => {
                check.iter().for_each(|check| self.check(None, check))
            }
            Fight::Repelled { who, throw, hit_dice, .. } => {
                self.throws(Some(*who), [throw].into_iter().chain(hit_dice))
            }
            Fight::Triggered { .. } => self.actor = None,
            Fight::Width(_)
            | Fight::Reordered { .. }
            | Fight::Lair(_)
            | Fight::Chose { .. }
            | Fight::Sensed(_)
            | Fight::Up(..)
            | Fight::Declared { .. }
            | Fight::Caught { .. }
            | Fight::Special { .. }
            | Fight::Marked(..)
            | Fight::MoraleDue(_)
            | Fight::MoraleNow
            | Fight::Departed { .. }
            | Fight::Ran(_)
            | Fight::Ended { .. } => {}
        }
    }
}
