//! Why a command was not played, in words.

use std::fmt;

use super::counted;
use crate::campaign::state::Obstacle;
use crate::campaign::{Refusal, Violation};
use crate::content::Deed;

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forbidden(violation) => {
                write!(f, "{violation}; `force` before the command does it anyway")
            }
            Self::Draw(error) => error.fmt(f),
            Self::Roll(error) => error.fmt(f),
            Self::NotANumber => write!(f, "those dice give no number"),
            Self::NotOneRoll => {
                write!(f, "those are several rolls; give their faces with `rolled`")
            }
            Self::TooMuch => write!(
                f,
                "that comes to more than can be counted: about 2 billion hit points, or 4 billion of anything else"
            ),
            Self::Nowhere => write!(
                f,
                "the party is in no area; `enter` a site, or take one in with `adventure FILE`"
            ),
            Self::SiteFull => {
                write!(f, "a site may have at most 10,000 areas, and a region 100,000 hexes")
            }
            Self::UnknownMonster(name) => write!(
                f,
                "there is no stat block for {name}; give one with `monster`, or correct it with `area monsters=…`"
            ),
            Self::NobodyHere => write!(
                f,
                "no monsters are left here; `area monsters=…` adds some, and `encounter` rolls them"
            ),
            Self::NoTreasureHere => write!(
                f,
                "this area's treasure is found already, or it has none; `take` picks up what lies here"
            ),
            Self::LeadsNowhere => write!(
                f,
                "the key does not say where that leads; `go KEY` remembers it, and `go out` leaves the site"
            ),
            Self::OffTheMap => {
                write!(f, "that is off the edge of the map, or more than 100 hexes away")
            }
            Self::CannotMove => write!(f, "someone carries too much to move; `drop` something"),
            Self::BlankPage(name) => {
                write!(f, "nothing is written of {name} yet; `page NAME TEXT` begins a page")
            }
            Self::PageNameTaken(name) => {
                write!(f, "there is a page called {name} already; choose another name")
            }
            Self::AlreadyKept(name) => write!(f, "that is on the page {name} already"),
            Self::NoVessel => write!(
                f,
                "that course is for a vessel, on a river or the ocean; `follower NAME canoe` adds one"
            ),
            Self::TakesNoXp(name) => {
                write!(f, "{name} is a follower, and takes no XP; a `retainer` does")
            }
            Self::NothingToUndo => write!(f, "there is nothing to undo"),
            Self::NothingToRedo => write!(
                f,
                "there is nothing to redo: only an undo can be redone, and only straight after it"
            ),
            Self::BeyondJournal => write!(f, "the journal does not reach back that far"),
            Self::RulesLocked => write!(f, "this campaign was made with its rules locked"),
            Self::NotInThisGame => write!(f, "that is not part of this game"),
            Self::Gone => write!(f, "they are no longer here"),
            Self::Absent(name) => write!(f, "{name} is not here"),
            Self::NameTaken(name) => {
                write!(f, "there is already someone called {name}; choose another name")
            }
            Self::Limit(limit) => write!(f, "one command may take at most {limit}"),
            Self::NotACharacter(name) => write!(f, "{name} is not a character"),
            Self::Dead(name) => write!(f, "{name} is dead"),
            Self::NobodyAlive => write!(f, "nobody in the party is alive"),
            Self::NoSuchField(name) => write!(
                f,
                "one of those keys is not for {name}: loyalty, employer and wage are a retainer's, scores and coins a character's, and morale a monster's"
            ),
            Self::NoTrack(name) => write!(
                f,
                "`{name}` is no such track; begin one as in `track WHO {name} 3/3`, or with `d8` for a usage die"
            ),
            Self::RuleIsOff(flag) => {
                write!(f, "that is a house rule; `rule {flag} on` brings it in")
            }
            Self::NothingToSplinter(who) => write!(
                f,
                "a shield takes back only the last blow, and {who} has taken none with a shield in hand"
            ),
            Self::NotDying(who) => {
                write!(f, "{who} is not dying; for poison and the like, save with `con`")
            }
            Self::NoRetainer => write!(f, "only a retainer checks loyalty"),
            Self::Unskilled(skill) => {
                write!(f, "nobody named has the skill `{skill}`; try `check` with an ability")
            }
            Self::NeedsNoBook => write!(f, "divine spells need no book; `memorise` any of them"),
            Self::AlreadyKnown { who, spell } => write!(f, "{spell} is already in {who}'s book"),
            Self::NothingSpent => {
                write!(f, "no spent spell is waiting for a slot; name the spells to memorise")
            }
            Self::NoPrice(name) => {
                write!(f, "{name} has no usual price; add `price=` in gold pieces")
            }
            Self::UncountedPurchase => write!(f, "say how many to buy, with a number and not dice"),
            Self::TooFew { item, there } => write!(f, "{item}: there are only {there}"),
            Self::NotEquipment(name) => write!(f, "{name} cannot be equipped"),
            Self::NoKit(name) => write!(f, "{name} has no class kit, or no gold to buy it with"),
            Self::NeedsFace(question) => write!(f, "{}'s {} is needed", question.who, question.die),
            Self::NoEncounter => {
                write!(f, "there is no encounter; `spawn` or `encounter` begins one")
            }
            Self::NoFight => write!(
                f,
                "a forecast needs a character, and a foe who still fights; `pc` and `spawn` add them"
            ),
            Self::Crowded => {
                write!(f, "an encounter may hold at most 5,000 creatures; `end` it first")
            }
            Self::NoTarget => write!(f, "there is nobody left to aim that at"),
            Self::NoAttack(name) => write!(f, "{name} has no such attack"),
            Self::NoUndead => write!(
                f,
                "there are no undead here to turn; a stat block says `Undead` of those that are"
            ),
            Self::NotListed { by, name } => {
                write!(f, "{by} calls for `{name}`, which the library lacks; check its pack")
            }
            Self::Endless(name) => write!(f, "{name} sets off effects without end; check its pack"),
            Self::NotMagic(name) => write!(f, "{name} has no magic to use; `lose` strikes it off"),
            Self::NothingToLight => write!(f, "nobody has a torch, or a lantern and oil"),
            Self::NothingLit => write!(f, "no torch or lantern is burning"),
            Self::EncounterUnended => write!(f, "the encounter is not over; `end` it first"),
            Self::WhoseTreasure => write!(
                f,
                "whose treasure? Give a type such as `treasure C`, a monster, `unguarded` or `magic`"
            ),
            Self::NothingToTake => write!(
                f,
                "there is nothing here to take; `treasure here` lays out what an area holds"
            ),
            Self::Laden => write!(
                f,
                "nobody can carry more; name the thing, as in `take 100 gp`, to overload them"
            ),
            Self::NothingToLeave => {
                write!(f, "nothing lies here to be left; `return` goes back to town")
            }
            Self::NothingToSell => write!(f, "nobody has gems or other valuables to sell"),
            Self::NoHaul => write!(f, "the party has no more than it set out with"),
            Self::FullyStocked => {
                write!(f, "they still have all the supplies that they set out with")
            }
            Self::NoWagesDue => write!(f, "no retainer is owed wages"),
            Self::Table(error) => error.fmt(f),
            Self::NoDraw => write!(f, "no table has been rolled on yet"),
            Self::NotWorn(name) => write!(f, "{name} needs no repair"),
            Self::ThreeAbilities => write!(f, "name three different abilities"),
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Requirement { class, ability, least, score } => write!(
                f,
                "the {class} class needs {} {least} or more, not {score}",
                ability.to_string().to_uppercase()
            ),
            Self::LevelCap { class, most } => write!(f, "the {class} class stops at level {most}"),
            Self::ScoreRange { least, most, score } => {
                write!(f, "an ability here runs from {least} to {most}, not {score}")
            }
            Self::Dead(name) => write!(f, "{name} is dead"),
            Self::PlayedOtherwise { entry, command, cause } => write!(
                f,
                "entry {entry} (`{command}`) would be played again, and today's rules decide it differently ({cause})"
            ),
            Self::TooManyRetainers { employer, most } => {
                write!(f, "{employer}'s CHA allows {most} retainers")
            }
            Self::ClassBars { class, item } => write!(f, "the {class} class cannot use {item}"),
            Self::Cursed(name) => write!(f, "{name} is cursed, and cannot be put aside"),
            Self::CannotAfford { who, price, has, coin } => {
                write!(f, "that costs {}, and {who} has {}", coin.quote(*price), coin.quote(*has))
            }
            Self::Lacks { who, supply } => {
                write!(f, "{who} has no {}", supply.to_string().replace('_', " "))
            }
            Self::NotACaster { who, list } => write!(f, "{who} does not cast {list} spells"),
            Self::BookFull { who, level, most } => {
                write!(f, "{who}'s book holds {most} of level {level}")
            }
            Self::NotInBook { who, spell } => {
                write!(f, "{spell} is not in {who}'s book, which is full")
            }
            Self::SlotsFull { who, level, most } => {
                write!(f, "{who} can memorise {most} of level {level}; `forget` frees a slot")
            }
            Self::NeedsSleep(name) => {
                write!(f, "{name} has cast since last sleeping, and needs `rest night` first")
            }
            Self::NotMemorised { who, spell } => write!(f, "{who} has no {spell} memorised"),
            Self::Prevented { who, deed, by } => {
                let deed = match deed {
                    Deed::Attack => "make that attack",
                    Deed::Cast => "cast spells",
                    Deed::Use => "use magic items",
                    Deed::Move => "move",
                    Deed::Skill => "use class abilities",
                    Deed::Heal | Deed::Recover => "be healed",
                };
                write!(f, "{who} cannot {deed}: {by}")
            }
            Self::Barred { who, from } => write!(f, "a ward keeps {who} from melee with {from}"),
            Self::Unsuitable { what, why } => write!(f, "{what} {why}"),
            Self::Unready { who, what } => {
                write!(f, "{who} cannot use {what} as things stand")
            }
            Self::UsedUp { who, what, limit } => {
                let whom = if limit.each { "on" } else { "for" };
                let times = counted(limit.times, "time").replace("1 time", "once");
                write!(
                    f,
                    "{what} works {times} in {} {whom} {who}, and that is used up",
                    limit.every
                )
            }
            Self::SpellSpent { who, spell } => write!(f, "{who} has cast or lost its {spell}"),
            Self::TooManyRings(who) => {
                write!(f, "{who} would wear three rings, and then none works; `unequip` one")
            }
            Self::NoCharges(name) => write!(f, "{name} has no charges left"),
            Self::Hindered { who, condition } => write!(f, "{who} is {condition}"),
            Self::Departed { who, how } => write!(f, "{who} is out of the fight: {how}"),
            Self::Reloading(name) => write!(f, "{name} is still reloading (weapon_reload)"),
            Self::NotInFront { who, abreast } => write!(
                f,
                "{who} is not in the front rank, where {abreast} fight abreast (formation_width_limit; `width` changes that, and the rear can `shoot`)"
            ),
            Self::OutOfRange { with, feet } => write!(f, "{with} does not reach {feet}'"),
            Self::TooClose(name) => write!(f, "{name} needs more than 5' of range; add `range=`"),
            Self::Manoeuvre(manoeuvre) => write!(
                f,
                "`{manoeuvre}` takes the right class or weapon: a thief back-stabs, a spear or pole arm braces, a lance charges"
            ),
            Self::OutOfBreath(name) => write!(f, "{name} has no breath left today"),
            Self::CannotTurn(name) => write!(f, "{name} cannot turn undead"),
            Self::FoesPresent => write!(f, "foes are still here"),
            Self::SecretDoor => {
                write!(f, "the way there is a secret door, and nobody has found it with `search`")
            }
            Self::ReplacesTable(name) => {
                write!(f, "it has a table called {name}, which would replace the campaign's own")
            }
            Self::OnceADay => write!(f, "spells are memorised once a day"),
            Self::NoFlame => write!(f, "nobody has a flame or a tinder box"),
            Self::MustRest => write!(f, "after a forced march the party must `rest day`"),
            Self::NotInTheWild => write!(f, "there is game only in the wilderness"),
            Self::NoLevelGained(name) => {
                write!(f, "{name} has no level gained to raise bonuses for")
            }
            Self::TooLittle { track, left } => write!(f, "there is only {left} {track} left"),
            Self::NotOnList { class, spell } => {
                write!(f, "{spell} is not among the spells of the class {class}")
            }
            Self::RaceLimit { race, class, most: 0 } => {
                write!(f, "the class {class} is closed to the race {race}")
            }
            Self::RaceLimit { race, class, most } => {
                write!(f, "the race {race} rises only to level {most} in the class {class}")
            }
            Self::NoSlot { who, level } => write!(f, "{who} has no slot of level {level} left"),
            Self::SlotTooLow { spell, level } => {
                write!(f, "{spell} needs a slot of level {level} or higher")
            }
            Self::OneSwap => write!(f, "a knave swaps bonuses only once"),
            Self::NoBook { who, spell } => write!(
                f,
                "{who} has no book of {spell}; `give WHO spell book spells=NAME` adds one"
            ),
            Self::ReadToday(name) => write!(f, "that book of {name} has been read today"),
            Self::NotInTown => write!(f, "the party is not in town (`return` takes it there)"),
            Self::Vehicle(Obstacle::Team { needed, has }) => write!(
                f,
                "it takes {needed} mules to pull that load, and the party has the strength of {has} (a draft horse counts as two)"
            ),
            Self::Vehicle(Obstacle::NoRoad(cart)) => {
                write!(f, "{cart} cannot cross that country without a road")
            }
            Self::Vehicle(Obstacle::Crew(vessel)) => write!(
                f,
                "{vessel} lacks its crew (`look` gives the number, and `follower Crew sailor count=10` hires them)"
            ),
            Self::Vehicle(Obstacle::NoCaptain(vessel)) => {
                write!(f, "{vessel} needs a captain (`follower NAME captain`)")
            }
            Self::Vehicle(Obstacle::Unseaworthy(vessel)) => {
                write!(f, "{vessel} is not fit for the open sea")
            }
            Self::TooFewEngineers(needed) => write!(
                f,
                "that work needs {} (`follower NAME engineer`)",
                super::counted(*needed, "engineer")
            ),
            Self::BeyondTheCaster { who, level } => {
                write!(f, "{who} cannot cast spells of level {level}")
            }
            Self::MakesNoItems { who, least } => write!(
                f,
                "{who} cannot make that: it takes a caster of level {least}, or for a potion an alchemist"
            ),
            Self::BlankBook => write!(
                f,
                "that book would be blank; name its spell, as in `spell book spells=sleep`"
            ),
            Self::TooGreat { spell, level } => write!(f, "{spell} takes a caster of level {level}"),
        }
    }
}

impl std::error::Error for Refusal {}
