//! How an encounter begins.

use crate::tables::How;
use std::collections::HashSet;
use std::sync::Arc;

use crate::campaign::action::{HitPoints, Meet, Spawn};
use crate::campaign::event::{Arrival, FightEvent, Mark};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Encounter, Occasion, StreamId};
use crate::campaign::{Amount, Event, Refusal};
use crate::content::{
    Ability, Blow, FEET_PER_SQUARE, Item, Modifier, Moment, Monster, Quantity, Special, Trigger,
};
use crate::names::{Name, fold, stem};
use crate::rules::check::{Cause, Terms};
use crate::rules::creature::CreatureId;
use crate::rules::field::Field;
use crate::rules::initiative::Side;
use crate::rules::morale::reaction_row;
use crate::rules::strike::MELEE_FEET;
use crate::rules::throw::Throw;
use crate::rules::time::DAY;
use crate::rules::{Flag, Game};

/// What features ask about, with `Remembers`.
const IN_ITS_LAIR: &str = "in its lair";
const USUAL_PARTY: usize = 6;
const MOST_SPAWNED: i32 = 1000;
/// Any more would make every command slow and the save huge.
const MOST_PRESENT: usize = 5000;

impl Resolver<'_> {
    pub(in crate::campaign) fn encounter(&self) -> Decided<&Encounter> {
        self.state.encounter.as_ref().ok_or(Refusal::NoEncounter)
    }

    pub(super) fn spawn(&mut self, spawn: &Spawn) -> Decided {
        let count = self.head_count(&spawn.count)?;
        self.bring_in(count, spawn)
    }

    fn head_count(&mut self, amount: &Amount) -> Decided<i32> {
        let (count, roll) = self.amount(amount, StreamId::Encounters)?;
        roll.into_iter().for_each(|roll| self.emit(Event::Rolled(roll)));
        Ok(count)
    }

    pub(in crate::campaign) fn bring_in(&mut self, count: i32, spawn: &Spawn) -> Decided {
        let Spawn { monster, side, fields, hit_points, gear, .. } = spawn;
        if count > MOST_SPAWNED {
            return Err(Refusal::Limit("1,000 creatures"));
        }
        let taken: HashSet<_> =
            self.state.creatures().map(|creature| fold(&creature.name)).collect();
        if taken.len() > MOST_PRESENT {
            return Err(Refusal::Crowded);
        }
        let stem = stem(&monster.name);
        let numbered = (1..).map(|number| format!("{stem}-{number}"));
        let free_names = spawn
            .name
            .iter()
            .map(ToString::to_string)
            .chain(numbered)
            .filter(|name| !taken.contains(&fold(name)));
        let given_hp = fields.iter().rev().find_map(|field| {
            if let Field::Hp(hp) | Field::MaxHp(hp) = field { Some(*hp) } else { None }
        });
        let game = self.game;
        let mut arrivals = Vec::new();
        let mut id = self.state.last_creature;
        for name in free_names.take(count.max(1) as usize) {
            id = id.next();
            let dice = &mut self.dice(StreamId::Encounters);
            let throw = match (given_hp, hit_points) {
                (Some(hp), _) => Throw::fixed(hp),
                (None, HitPoints::Each(list)) => {
                    Throw::fixed(list.get(arrivals.len()).copied().unwrap_or(1))
                }
                (None, HitPoints::Rolled(quantity)) => Throw::of_quantity(*quantity, dice)?,
                (None, HitPoints::Usual) => game.combat().monster_hit_points(monster, dice)?,
            };
            arrivals.push(Arrival {
                id,
                name: name.into(),
                hp: throw.total().max(1),
                throw: Some(throw).filter(|throw| !throw.faces.is_empty()),
            });
        }
        let ids: Vec<_> = arrivals.iter().map(|arrival| arrival.id).collect();
        self.emit(FightEvent::Spawned { monster: monster.clone(), side: *side, arrivals });
        let is_hurt = fields.iter().any(|field| matches!(field, Field::MaxHp(_)));
        let others: Vec<_> = fields
            .iter()
            .filter(|field| is_hurt || !matches!(field, Field::Hp(_)))
            .cloned()
            .collect();
        if !others.is_empty() {
            ids.iter().try_for_each(|&who| self.correct(who, &others))?;
        }
        for &who in &ids {
            gear.iter().for_each(|item| self.arm(who, item));
            self.trigger(Trigger::Arrival, who, None, Occasion::none())?;
        }
        if self.game.combat().options().has_one_list && self.state.round() > 0 {
            let throws =
                self.standing_order()?.into_iter().flat_map(|(_, throws)| throws).collect();
            self.emit(Event::Threw(throws));
            self.reorder(&[])?;
        }
        self.remind(ids[0], Moment::Meeting)?;
        self.remind(ids[0], Moment::Scene)
    }

    /// Gives a monster the attacks of a weapon. It never counts ammunition.
    pub(in crate::campaign) fn arm(&mut self, who: CreatureId, item: &Item) {
        for mut blow in Blow::with_weapon(item) {
            blow.damage =
                blow.damage.map(|dice| self.game.combat().weapon_dice(dice, &self.state.ruleset).0);
            let monster = self.state.creature(who).and_then(|it| it.monster());
            if monster
                .is_some_and(|it| it.attacks.iter().flatten().all(|own| own.name != blow.name))
            {
                self.emit(FightEvent::Marked(who, Mark::Armed(Box::new(blow))));
            }
        }
    }

    /// Puts a monster's specials for this moment before the referee. Those that come with every attack show once a round.
    #[inline]
    pub(in crate::campaign) fn remind(&mut self, who: CreatureId, moment: Moment) -> Decided {
        // Nobody reads a forecast's events.
        if self.plays_the_party {
            return Ok(());
        }
        self.show_specials(who, moment)
    }

    fn show_specials(&mut self, who: CreatureId, moment: Moment) -> Decided {
        let Some(monster) = self.creature(who)?.monster().cloned() else { return Ok(()) };
        let is_due = |special: &&Special| {
            special.0 == moment && (moment == Moment::Meeting || !monster.resolves(special))
        };
        for special in monster.specials.iter().filter(is_due) {
            let seen = self
                .state
                .encounter
                .as_ref()
                .is_some_and(|encounter| encounter.reminded.contains(&special.1));
            if !seen || moment != Moment::Attacking {
                self.show_special(who, &special.1, &special.2);
            }
        }
        Ok(())
    }

    pub(in crate::campaign) fn show_special(&mut self, who: CreatureId, name: &Name, text: &str) {
        if !self.events().iter().any(|event| matches!(event, Event::Fight(FightEvent::Special { name: shown, text: told, .. }) if shown == name && told == text)) {
            self.emit(FightEvent::Special { who, name: name.clone(), text: text.to_owned() });
        }
    }

    /// The whole procedure. Those who join an encounter already begun only arrive.
    pub(in crate::campaign) fn meet(&mut self, meet: &Meet) -> Decided {
        let is_new = self.state.encounter.is_none();
        let last = self.state.last_creature;
        match &meet.monster {
            Some(monster) => self.appear(monster, None, meet)?,
            None => self.wanderers(meet)?,
        }
        let at_home = self
            .state
            .creatures()
            .filter(|it| meet.in_lair && it.id > last && it.features().next().is_some());
        for who in at_home.map(|it| it.id).collect::<Vec<_>>() {
            self.emit(FightEvent::Marked(
                who,
                Mark::Remembers(IN_ITS_LAIR.into(), self.state.now.after(DAY)),
            ));
        }
        if is_new && self.state.encounter.is_some() {
            self.first_sight(&meet.aware)
        } else {
            Ok(())
        }
    }

    /// `number` is the table's own, where it has one.
    pub(in crate::campaign) fn appear(
        &mut self,
        monster: &Arc<Monster>,
        number: Option<Quantity>,
        meet: &Meet,
    ) -> Decided {
        if let Some(count) = &meet.count {
            let count = self.head_count(count)?;
            return self.bring_in(count, &Spawn::foes(monster.clone()));
        }
        let (wandering, at_home) =
            monster.appearing.unwrap_or((Quantity::Fixed(1), Quantity::Fixed(1)));
        let in_the_wild = self.state.environment().is_outdoors();
        let usual = if in_the_wild || meet.in_lair || wandering == Quantity::Fixed(0) {
            at_home
        } else {
            wandering
        };
        let mut throw =
            Throw::of_quantity(number.unwrap_or(usual), &mut self.dice(StreamId::Encounters))?;
        if meet.in_lair && in_the_wild {
            throw = throw.times(self.limits()?.lair_multiplier);
        }
        let count = throw.total().min(MOST_SPAWNED);
        self.emit(FightEvent::Appearing { monster: monster.name.clone(), throw });
        let count = self.scaled(count);
        self.bring_in(count, &Spawn::foes(monster.clone()))
    }

    /// The books' numbers are for a party of about six.
    pub(in crate::campaign) fn scaled(&mut self, count: i32) -> i32 {
        let party = self.state.living().count().clamp(1, USUAL_PARTY);
        let scaled = (count.max(0) as usize * party).div_ceil(USUAL_PARTY) as i32;
        if !self.has_rule(Flag::ScaleEncounters) || scaled >= count {
            return count;
        }
        self.credit(Flag::ScaleEncounters);
        scaled
    }

    pub(in crate::campaign) fn first_sight(&mut self, aware: &[Side]) -> Decided {
        let underground = self.state.is_underground();
        let given_away =
            self.state.expedition.noisy || (underground && self.state.light().is_some());
        let usual = self.limits()?.surprise_chance;
        let leader = self.state.living().next().map(|leader| &**leader);
        let foes = || {
            self.state
                .present(Side::Foes)
                .map(|foe| self.state.situated(foe, leader, Occasion::none()))
        };
        let party =
            || self.state.living().map(|it| self.state.situated(it, None, Occasion::none()));
        let surprises = |it| if let Modifier::Surprises(chance) = it { Some(chance) } else { None };
        let surprised_on =
            |it| if let Modifier::SurprisedOn(chance) = it { Some(chance) } else { None };
        // A side is as stealthy as its clumsiest, and as alert as its keenest.
        let stealth = foes()
            .filter_map(|foe| {
                Some(foe.find_modifier(surprises).or(foe.monster()?.surprises).unwrap_or(usual))
            })
            .min();
        let stealth =
            party().filter_map(|it| it.find_modifier(surprised_on)).min().map_or(stealth, |keen| {
                Some(stealth.unwrap_or(usual).saturating_add(keen).saturating_sub(usual))
            });
        let dullness = foes().filter_map(|foe| foe.find_modifier(surprised_on)).min();
        let dullness = dullness
            .or_else(|| party().map(|it| it.find_modifier(surprises).unwrap_or(usual)).min());
        let mut throws = Vec::new();
        let mut caught_out = Vec::new();
        for (side, chance) in
            [(Side::Party, stealth.unwrap_or(usual)), (Side::Foes, dullness.unwrap_or(usual))]
        {
            if !(aware.contains(&side)
                || usual == 0 && chance == 0
                || (side == Side::Foes && given_away))
            {
                let throw = Throw::roll(1, 6, &mut self.dice(StreamId::Encounters))?;
                caught_out.extend((throw.total() <= chance.into()).then_some(side));
                throws.push((side, throw));
            }
        }
        self.emit(FightEvent::Surprise {
            throws,
            surprised: caught_out.first().copied().filter(|_| caught_out.len() == 1),
        });

        let environment = self.state.environment();
        let throw = self.part(Game::exploration)?.roll_distance(
            environment,
            caught_out.len(),
            &mut self.dice(StreamId::Encounters),
        )?;
        let bounds = self.state.world.here().and_then(|here| here.area().bounds());
        let room = bounds.map_or(u32::MAX, |(low, high)| {
            low.0
                .abs_diff(high.0)
                .max(low.1.abs_diff(high.1))
                .saturating_add(1)
                .saturating_mul(FEET_PER_SQUARE)
        });
        let feet = throw
            .total()
            .unsigned_abs()
            .min(room)
            .min(self.state.sight().filter(|_| underground).unwrap_or(u32::MAX))
            .max(MELEE_FEET);
        self.emit(FightEvent::Distance { feet, throw: Some(throw) });
        if self.game.morale().is_some() {
            self.react(None, 0)?;
        }
        let mut kinds = HashSet::new();
        let firsts = self
            .state
            .present(Side::Foes)
            .filter(|foe| kinds.insert(foe.monster().map(|it| it.name.clone())));
        for who in firsts.map(|foe| foe.id).collect::<Vec<_>>() {
            self.trigger(Trigger::Sighting, who, None, Occasion::none())?;
        }
        Ok(())
    }

    pub(super) fn react(&mut self, speaker: Option<CreatureId>, modifier: i32) -> Decided {
        let morale = self.part(Game::morale)?;
        if let Some(own) =
            self.game.tables().iter().find(|it| it.name().eq_ignore_ascii_case("reaction"))
        {
            return self.draw(own.name(), How::default().modifier(modifier.into())).map(drop);
        }
        let charm = speaker
            .map(|who| self.creature(who))
            .transpose()?
            .map_or(0, |speaker| morale.reaction_modifier(&speaker));
        let terms = Terms::default()
            .with(Cause::Ability(Ability::Cha), charm)
            .with(Cause::Referee, modifier);
        let throw = terms.roll(2, 6, &mut self.dice(StreamId::Encounters))?;
        let reaction = morale.reactions()[reaction_row(throw.total() + terms.sum())];
        self.done(FightEvent::Reacted { throw, terms, reaction })
    }
}
