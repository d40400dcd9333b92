//! Verbs of time, the dungeon and the wilderness.

use super::{Meaning, Reads, VERB, Verb, play};
use crate::campaign::action::ExpeditionAction;
use crate::campaign::state::{Flame, Wandering};
use crate::command::args::{Args, Choice, Parsed};
use crate::content::Supply;
use crate::content::adventure::Exit;
use crate::rules::creature::CreatureId;
use crate::rules::exploration::{Course, Journey, Task};
use crate::rules::health::Rest;

const MOST_AT_ONCE: u32 = 10_000;

/// Of a light of the table's own, unless they say.
const SMALL_FLAME_FEET: u16 = 10;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "delve",
        usage: "[LEVEL]",
        summary: "Enter a dungeon, or go to another of its levels",
        example: "delve 2",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|args| play(ExpeditionAction::Delve(args.maybe_number(1..=99)?))),
        ..VERB
    },
    Verb {
        name: "turn",
        aliases: &["t", "turns"],
        usage: "[N]",
        summary: "Pass turns of ten minutes: light burns, effects end, monsters wander",
        details: "It stops early at a monster, a death, or the end of a light or an effect.",
        example: "turn 3",
        reads: Reads::Words(|args| {
            if args.eat("undead")
                || (args.campaign.game().classes().is_some()
                    && args.is_at_whole_name()
                    && args.peek().is_some_and(|word| word.integer().is_none()))
            {
                super::fight::repel(args)
            } else {
                play(ExpeditionAction::Turns(how_many(args)?))
            }
        }),
        ..VERB
    },
    Verb {
        name: "day",
        aliases: &["days"],
        usage: "[N]",
        summary: "Pass whole days; outside town, each takes food and water",
        example: "day",
        reads: Reads::Words(|args| play(ExpeditionAction::Days(how_many(args)?))),
        ..VERB
    },
    Verb {
        name: "rest",
        usage: "[N] [turn|night|day]",
        summary: "Rest: a turn ends fatigue, a night readies spells, a day heals",
        details: "In B/X a whole day heals 1d3. In Knave a night and a meal heal 1d8 + CON, and `rest haven` heals all.",
        example: "rest night",
        fits: |game| game.exploration().is_some() || !game.health().rests().is_empty(),
        reads: Reads::Words(rest),
        ..VERB
    },
    Verb {
        name: "wander",
        usage: "on|off [mod=N]",
        summary: "Switch the checks for wandering monsters",
        details: "`mod=1` is for a noisy party. `wander table NAME` rolls them on a table of your own, and `wander \
                  table` alone on the usual one again.",
        example: "wander on mod=1",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(wander),
        ..VERB
    },
    Verb {
        name: "light",
        usage: "[WHO] [torch|lantern|ITEM] [N UNIT] [feet=N]",
        summary: "Light a lantern, a torch, or anything else that someone carries",
        details: "For a light of your own, say the first time how long it burns: `light Hild candle 6 turns feet=10`.",
        example: "light torch",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(light),
        ..VERB
    },
    Verb {
        name: "douse",
        summary: "Put out every flame; what was left is lost, unless `keep_doused_lights` is on",
        example: "douse",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|_| play(ExpeditionAction::Douse)),
        ..VERB
    },
    Verb {
        name: "door",
        usage: "[WHO] [DIRECTION|KEY] [mod=N]",
        summary: "Force a stuck door; a failure spoils any surprise",
        details: "Without a name the first in the marching order tries; several try in turn. In a site, the door \
                  stays open.",
        example: "door Hild",
        reads: Reads::Words(|args| {
            let first = args.state().living_ids().into_iter().take(1).collect();
            let mut door = super::places::exit_named(args, is_shut)?;
            let who = args.unless_at(&[], |args| args.creatures("WHO"))?.unwrap_or(first);
            if door.is_none() {
                door = super::places::exit_named(args, is_shut)?
                    .map_or_else(|| only_shut_door(args), |named| Ok(Some(named)))?;
            }
            play(ExpeditionAction::Try {
                who,
                task: Task::Forcing,
                door,
                modifier: args.modifier()?,
            })
        }),
        ..VERB
    },
    Verb {
        name: "listen",
        usage: "[WHO] [mod=N]",
        summary: "Listen at a door, in secret",
        example: "listen",
        reads: Reads::Words(|args| {
            args.secret = true;
            play(ExpeditionAction::Try {
                who: those_or_all(args, &[])?,
                task: Task::Listening,
                door: None,
                modifier: args.modifier()?,
            })
        }),
        ..VERB
    },
    Verb {
        name: "search",
        usage: "[WHO] [doors|traps] [mod=N]",
        summary: "Spend a turn searching for secret doors or room traps, in secret",
        example: "search all traps",
        reads: Reads::Words(|args| {
            args.secret = true;
            let who = those_or_all(args, &["doors", "traps"])?;
            let task = args
                .maybe("doors|traps", Choice::keywords(&[Task::SecretDoors, Task::RoomTraps]))?
                .unwrap_or(Task::SecretDoors);
            play(ExpeditionAction::Try { who, task, door: None, modifier: args.modifier()? })
        }),
        ..VERB
    },
    Verb {
        name: "trap",
        usage: "WHO [DAMAGE]",
        summary: "Walk over a trap: each springs it 2 times in 6, until one does",
        example: "trap all 1d6",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|args| {
            let who = args.creatures("WHO")?;
            let damage = args.unless_at(&[], |args| args.amount("DAMAGE", &[]))?;
            // With damage the players see what happens, and without it they must not.
            args.secret |= damage.is_none();
            play(ExpeditionAction::Trap { who, damage })
        }),
        ..VERB
    },
    Verb {
        name: "fall",
        usage: "WHO FEET",
        summary: "Fall, for 1d6 damage each 10'",
        example: "fall Hild 10",
        reads: Reads::Words(|args| {
            play(ExpeditionAction::Fall {
                who: args.creatures("WHO")?,
                feet: args.word("FEET")?.feet(0..=10_000)?,
            })
        }),
        ..VERB
    },
    Verb {
        name: "travel",
        usage: "TERRAIN [DAYS] [road] [guide] [forced] [forage]",
        summary: "March overland, with the checks for getting lost and for monsters",
        details: "TERRAIN is `clear settled city barren hills mountains forest jungle desert swamp river` or `ocean`. A \
                  `road` or a `guide` (a trail, a landmark) keeps the way. 0 days only sets the place. \
                  A party with a vessel takes it on a `river`, `upstream` or `downstream`, or on the `ocean`, where `open` is out of sight of land.",
        example: "travel forest 2 forage",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(travel),
        ..VERB
    },
    Verb {
        name: "hunt",
        summary: "Spend a day hunting: game is found 1 time in 6",
        example: "force hunt",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|_| play(ExpeditionAction::Hunt)),
        ..VERB
    },
    Verb {
        name: "water",
        usage: "dry|full",
        summary: "Declare the waterskins dry, or full again",
        example: "water dry",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|args| {
            let states = vec![
                Choice::new("dry", true).also(["off"]),
                Choice::new("full", false).also(["on"]),
            ];
            play(ExpeditionAction::Drought(args.choose("dry|full", "state", states)?))
        }),
        ..VERB
    },
    Verb {
        name: "feed",
        usage: "[WHO]",
        summary: "End their hunger and thirst, from a kill or a spring",
        example: "feed all",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|args| play(ExpeditionAction::Feed(those_or_all(args, &[])?))),
        ..VERB
    },
];

fn how_many(args: &mut Args) -> Parsed<u32> {
    Ok(args.maybe_number(1..=MOST_AT_ONCE)?.unwrap_or(1))
}

pub(super) fn those_or_all(args: &mut Args, stops: &[&str]) -> Parsed<Vec<CreatureId>> {
    match args
        .unless_at(stops, |args| args.creatures("WHO"))?
        .unwrap_or_else(|| args.state().living_ids())
    {
        nobody if nobody.is_empty() => Err(args.missing("nobody in the party is alive")),
        who => Ok(who),
    }
}

fn rest(args: &mut Args) -> Parsed<Meaning> {
    if let rules @ [first, ..] = args.campaign.game().health().rests() {
        let choices = rules.iter().map(|rule| Choice::new(&rule.name, rule)).collect();
        let named = args.unless_at(&[], |args| args.choose("KIND", "rest", choices))?;
        return play(ExpeditionAction::OwnRest(named.unwrap_or(first)));
    }
    let before = args.maybe_number(1..=MOST_AT_ONCE)?;
    let rest = args.maybe_keyword("turn|night|day")?.unwrap_or(Rest::Turn);
    play(ExpeditionAction::Rest(rest, before.map_or_else(|| how_many(args), Ok)?))
}

fn light(args: &mut Args) -> Parsed<Meaning> {
    let who = args.unless_at(&["torch", "lantern"], |args| args.creature("WHO"))?;
    let supply =
        args.maybe("torch|lantern|ITEM", Choice::keywords(&[Supply::Torch, Supply::Lantern]))?;
    let Some(who) = who.filter(|_| supply.is_none() && !args.is_done()) else {
        return play(ExpeditionAction::Light { who, supply });
    };
    let state = args.state();
    let stubs =
        state.creature(who).and_then(|bearer| bearer.sheet()).map_or(&[][..], |sheet| &sheet.stubs);
    let mut things = args.belongings(who);
    things.retain(|item| item.coin.is_none());
    let doused = stubs.iter().find(|stub| args.peek().is_some_and(|word| stub.name.is(word.text)));
    let (name, item) = match doused {
        Some(stub) => args.word("ITEM").map(|_| (stub.name.clone(), None))?,
        None => args
            .stack("torch|lantern|ITEM", things)
            .map(|item| (item.name.to_lowercase().into(), Some(item)))?,
    };
    let known = state.expedition.flames.get(&name);
    let rounds = super::calendar::interval(args)?
        .map(|length| state.now.until(state.almanac.next(state.now, length)));
    let rounds = rounds.or(known.map(|flame| flame.rounds)).ok_or_else(|| {
        args.missing(format!("say how long a {name} burns, as in `6 turns`; it is remembered"))
    })?;
    let feet = args.option("feet")?.map(|value| value.number(1..=1000)).transpose()?;
    let flame =
        Flame { rounds, feet: feet.or(known.map(|flame| flame.feet)).unwrap_or(SMALL_FLAME_FEET) };
    play(ExpeditionAction::LightOwn { who, name, item, flame })
}

fn wander(args: &mut Args) -> Parsed<Meaning> {
    let now = args.state().expedition.wandering.clone();
    if args.eat("table") {
        return play(ExpeditionAction::Wander(Wandering {
            table: args.unless_at(&[], super::solo::table_name)?,
            off: false,
            ..now
        }));
    }
    args.offer("on|off", || vec!["on".into(), "off".into()]);
    let off = !args.word("on|off")?.yes_or_no()?;
    play(ExpeditionAction::Wander(Wandering { off, modifier: args.modifier()?, ..now }))
}

fn travel(args: &mut Args) -> Parsed<Meaning> {
    let terrain = args.keyword("TERRAIN", "terrain")?;
    let days = args.maybe_number(0..=MOST_AT_ONCE)?.unwrap_or(1);
    let ways: Vec<_> = std::iter::from_fn(|| {
        args.eat_any(&[
            "days",
            "road",
            "guide",
            "forced",
            "forage",
            "open",
            "upstream",
            "downstream",
        ])
    })
    .collect();
    let [on_road, guided, forced, foraging] =
        ["road", "guide", "forced", "forage"].map(|way| ways.contains(&way));
    let courses = [
        ("open", Course::OpenSea),
        ("upstream", Course::Upstream),
        ("downstream", Course::Downstream),
    ];
    let course = courses
        .into_iter()
        .find(|(word, _)| ways.contains(word))
        .map_or(Course::Coast, |(_, course)| course);
    play(ExpeditionAction::Travel(Journey {
        terrain,
        days,
        on_road,
        guided,
        forced,
        foraging,
        course,
    }))
}

fn is_shut(exit: &Exit) -> bool {
    exit.passage.resists() && !exit.secret
}

fn only_shut_door(args: &Args) -> Parsed<Option<usize>> {
    let exits = args.state().world.here().map(|here| here.exits()).unwrap_or_default();
    let mut shut =
        exits.iter().enumerate().filter(|(_, (_, exit))| is_shut(exit)).map(|(index, _)| index);
    match (shut.next(), shut.next()) {
        (only, None) => Ok(only),
        _ => {
            Err(args.missing("several doors here are shut; say which, by its direction or its key"))
        }
    }
}
