//! Format 1's events.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::content::{Item, Listing, Monster};
use super::creature::{Creature, Effect, Field, SpellCopy, Want};
use super::state::{Clock, Place, Stamina, Wandering};
use super::upgrade::Upgrade;
use crate::campaign::State;
use crate::campaign::event::{self as today, Escape, Hazard, How, Roster, SpellChange};
use crate::content::{Ability, Purse, SaveKind, Skill, Terrain};
use crate::dice::{Definition, Roll};
use crate::names::Name;
use crate::rules::creature::Departure;
use crate::rules::exploration::Task;
use crate::rules::health::Rest;
use crate::rules::initiative::Side;
use crate::rules::morale::{MoraleTrigger, OfferAnswer, Reaction};
use crate::rules::oracle::{Colour, Likelihood, Tension};
use crate::rules::throw::Throw;
use crate::rules::time::Time;
use crate::rules::treasure::Contents;
use crate::rules::{self, Critical, Flag, Setting, check};
use crate::tables::{Draw, Table};

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub(super) struct Terms(Vec<(Cause, i32)>);

impl Upgrade<check::Terms> for Terms {
    fn upgrade(self, state: &State) -> check::Terms {
        check::Terms(self.0.upgrade(state))
    }
}

frozen_enums! {
    Event => today::Event {
        Undone { entry: u64, command: String }, Redone { entry: u64, command: String },
        Rolled(roll: Box<Roll>), Noted(text: String), RuleSet { flag: Flag, from: Setting, to: Setting },
        Defined(definition: Definition), Undefined(name: String), SpareFaces(faces: Vec<i64>),
        Threw(throws: Vec<Throw>), Catalogued(listing: Listing), Party(event: PartyEvent),
        Health(event: HealthEvent), Gear(event: GearEvent), Fight(event: FightEvent),
        Invoked(invocation: Invocation), Solo(event: SoloEvent), Expedition(event: ExpeditionEvent),
        RuleMattered(flag: Flag, setting: Setting), RealDice(asks: bool),
    }
    PartyEvent => today::PartyEvent {
        Joined { who: Box<Creature>; rolls: Box<CreationRolls> },
        Corrected { who: Name, changes: Vec<(Field, Field)> }, Renamed { who: Name, to: Name },
        Ordered(order: Vec<Name>), Retired(who: Name), Recalled(who: Name),
        XpShared { total: u32, heads: u32 }, XpGained { who: Name, award: Award },
        Levelled(change: LevelChange), Drained(change: LevelChange), MayRaise(who: Name),
        Raised(who: Name), Swapped(who: Name), Spell { who: Name, copy: SpellCopy, change: SpellChange },
        Tested { who: Name, #[serde(rename = "trial")] kind: Trial, check: Box<Check> }, TheftNoticed,
    }
    Trial => today::CheckKind {
        Save(kind: SaveKind), SaveBy(ability: Ability), Ability(ability: Ability), Skill(skill: Skill),
        Loyalty, #[serde(rename = "Feat")] Task(task: Task), Item(name: Name),
    }
    HealthEvent => today::HealthEvent {
        Wounded(change: HpChange), Healed(change: HpChange), Died { who: Name; by: Option<Name> } + ends,
        Revived(who: Name), Absorbed { who: Name, left: i32 }, Fated(who: Name, fate: Box<Fate>),
        Unharmed(who: Name), Potency(throw: Throw),
        EffectBegan { who: Option<Name>, effect: Box<Effect>, at: Time },
        EffectEnded { who: Option<Name>, name: Name },
    }
    Fate => rules::health::Fate {
        Dead, Unconscious, Brush { table: Throw, scar: Option<(Ability, Throw)>, hp: Option<(i32, Throw)> },
    }
    GearEvent => today::GearEvent {
        Moved { item: Box<Item>, how: How; from: Holder, to: Holder },
        Paid { who: Name, price: u64, purse: Purse } + coin,
        Altered { who: Name, item: Box<Item>, change: Alteration },
    }
    #[derive(Default)]
    Holder => today::Holder { #[default] Nobody, Ground, Hoard, Someone(who: Name) }
    Alteration => today::Alteration {
        Equipped(is: bool), Identified(is: bool), Name(name: Name), Count(count: u32), Weight(coins: u32),
        Value(copper: u64), Charges(left: u32), Spells(names: Vec<Name>), Note(note: String),
        Slots(slots: u8), Quality(quality: u8), Read(day: u64),
    }
    FightEvent => today::FightEvent {
        Appearing { monster: Name, throw: Throw },
        Spawned { monster: Box<Monster>, side: Side, arrivals: Vec<Arrival> },
        Surprise { throws: Vec<(Side, Throw)>, surprised: Option<Side> },
        Distance { feet: u32; throw: Option<Throw> },
        Reacted { throw: Throw, terms: Terms, reaction: Reaction }, Width(feet: Option<u32>),
        RoundBegan { round: u32, standings: Vec<(Roller, Vec<Throw>)>, steps: Vec<Vec<Name>> },
        Up(step: usize, who: Vec<Name>), Declared { who: Name, spell: Option<Name> },
        Attacked { who: Name, target: Name, with: Name; check: Option<Box<Check>> },
        Caught { who: Vec<Name>; by: Option<(Name, Name)> },
        Special { who: Name, name: Name, text: String }, Marked(who: Name, mark: Mark),
        MoraleDue(alarm: MoraleTrigger), MoraleNow,
        Morale { group: Name, who: Vec<Name>, check: Option<Box<Check>>, holds: bool },
        Departed { who: Vec<Name>, how: Departure },
        Repelled { who: Name, throw: Throw, needs: Vec<(Name, Turning)>, hit_dice: Option<Throw> },
        Flight { check: Option<Box<Check>>, outcome: Escape }, Ran(rounds: u32),
        Ended { rounds: u32, defeated: Vec<(Name, u32)>, xp: u32 },
    }
    Mark => today::Mark { Acted, Fired, Breathed, Fell, Initiative(total: i32), Hurt(lasting: i32) }
    Roller => rules::initiative::Roller { Side(side: Side), One(who: Name) }
    Turning => rules::classes::Turning { Impossible, On(least: i32), Certain, Destroys }
    SoloEvent => today::SoloEvent {
        Imported(tables: Vec<Table>), Drew(draw: Box<Draw>),
        Asked { question: String, likelihood: Likelihood, answer: Box<Answer> },
        Twisted { draw: Box<Draw>, subject: Option<Name> },
        Scene { number: u32, title: String, throw: Throw }, Tension(tension: Tension),
        Listed(roster: Roster, name: Name), Closed(name: Name), Clock(clock: Clock),
    }
    ExpeditionEvent => today::ExpeditionEvent {
        Went(place: Place), Passed(passage: Passage), Rested(rest: Rest), Tired, Studied(day: u64),
        LightLow { who: Name, light: Name }, Darkness, Wandering(wandering: Wandering),
        Chanced { hazard: Hazard, check: Box<Check> },
        Travelled { terrain: Terrain, tenths_of_miles: u32, forced: bool }, Drought(dry: bool),
        DayEnded { ate: Vec<Name>, #[serde(rename = "wanting")] deprived: Vec<(Name, Want)> },
        Fed(who: Vec<Name>), NoMeal(who: Name), Stocked { throw: Throw, contents: Contents }, NoTreasure,
        Accounts { owed_for_treasure: i64, dropped: i64 }, Reckoned { monsters: u32, treasure: u32 },
        Split { haul: u64, purses: Vec<(Name, Purse)> },
        Offered { to: Name, throws: Vec<Throw>, terms: Terms, answer: OfferAnswer },
        WagesPaid { who: Name, days: u64 },
    }
    Cause => check::Cause {
        Ability(ability: Ability), Class, Attack, Magic, Effect, Range, Fatigue, Hunger, Backstab, Retreat,
        Referee,
    }
    Goal => check::Goal { AtLeast(least: i32), AtMost(most: i32) }
}

frozen_structs! {
    Check => check::Check {
        throw: Throw, goal: Goal, success: bool;
        unused: Option<Throw>, terms: Terms, critical: Option<Critical>
    } + grade + rolls
    #[derive(Default)]
    CreationRolls => rules::recipe::CreationRolls {
        ; scores: BTreeMap<Ability, Throw>, rerolled_hp: Vec<Throw>, hp: Vec<Throw>, gold: Option<Throw>
    } + formulas + stats
    Award => rules::advancement::Award {
        share: u32, gained: u32, xp: u32; halved: bool, percent: i8, capped: bool
    }
    LevelChange => today::LevelChange { who: Name, level: u8, xp: u32, throw: Throw, hp: i32, max_hp: i32 }
    HpChange => today::HpChange {
        who: Name, amount: i32, hp: i32; roll: Option<Box<Roll>>, working as damage: Option<Box<Damage>>
    }
    Damage => rules::strike::Damage {
        ; throws: Vec<Throw>, terms: Terms, doubled: bool, halved: bool, resisted: bool
    }
    Arrival => today::Arrival { name: Name, hp: i32; throw: Option<Throw> } + id
    Invocation => today::Invocation { who: Name, name: Name; is_item: bool, text: String }
    Answer => rules::oracle::Answer { yes: bool, colour: Option<Colour>, twist: bool, throws: [Throw; 3] }
    Passage => today::Passage { from: Time, to: Time; stamina: Stamina, quiet: Option<Throw> }
}
