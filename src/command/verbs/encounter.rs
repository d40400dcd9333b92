//! Verbs that begin, arrange and end an encounter.

use std::sync::Arc;

use super::fields::{self, new_name};
use super::{Meaning, Reads, VERB, Verb, play};
use crate::campaign::Amount;
use crate::campaign::action::{ExpeditionAction, FightAction, HitPoints, Meet, Spawn};
use crate::command::args::{Args, Choice, Parsed, Word, words};
use crate::command::diagnostic::Diagnostic;
use crate::content::{Band, Blow, Item, Monster};
use crate::import::stat_block;
use crate::names::plurals;
use crate::rules::creature::Departure;
use crate::rules::field::Field;
use crate::rules::initiative::Side;

const FARTHEST: u32 = 100_000;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "encounter",
        aliases: &["enc"],
        usage: "[N] [MONSTER] [lair] [ready] [expected]",
        summary: "Meet monsters: what, how many, surprise, distance and reaction",
        details: "Without a monster, the place's table chooses. `ready` spares the party its surprise roll, and \
                  `expected` the monsters theirs.",
        example: "encounter goblin",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(encounter),
    },
    Verb {
        name: "spawn",
        usage: "[N] MONSTER [as NAME] [KEY=VALUE…] [ally]",
        summary: "Add monsters, already in melee, at any time",
        details: "N may be dice. The keys are those of `set`, with `hd=` and `damage=`; a name that the library lacks \
                  is then a new monster: `spawn 2 automaton hd=2 ac=4 damage=1d6/1d6`. An `ally` fights for the party. \
                  `hp=2,5,7` is one each, and `hp=2d8+2` is rolled for each. `as sailor` lends the figures to another \
                  name; `gear=bow` and `spells=\"sleep, web\"` add to them.",
        example: "spawn 3 goblin",
        reads: Reads::Words(spawn),
        ..VERB
    },
    Verb {
        name: "adventurers",
        usage: "[KIND]",
        summary: "Meet a party of adventurers",
        details: "KIND is `basic` or `expert`, or `cleric`, `fighter` or `mage` for a great one with followers.",
        example: "adventurers expert",
        fits: |game| game.classes().is_some(),
        reads: Reads::Words(|args| {
            play(ExpeditionAction::Band(args.maybe_keyword("KIND")?.unwrap_or(Band::Basic)))
        }),
        ..VERB
    },
    Verb {
        name: "reaction",
        usage: "[WHO] [mod=N]",
        summary: "Roll how they take to the party, with the CHA of whoever speaks",
        example: "reaction Osric",
        fits: |game| game.morale().is_some(),
        reads: Reads::Words(|args| {
            let speaker = args.unless_at(&[], |args| args.creature("WHO"))?;
            play(FightAction::React { speaker, modifier: args.modifier()? })
        }),
        ..VERB
    },
    Verb {
        name: "width",
        usage: "FEET",
        summary: "Set the width of the passage, or `open`",
        example: "width 20",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|args| {
            play(FightAction::Width(if args.eat("open") {
                None
            } else {
                Some(args.word("FEET")?.feet(1..=FARTHEST)?)
            }))
        }),
        ..VERB
    },
    Verb {
        name: "distance",
        usage: "FEET",
        summary: "Set how far apart the sides are; 5 is melee",
        example: "distance 60",
        reads: Reads::Words(|args| {
            play(FightAction::Distance(args.word("FEET")?.feet(0..=FARTHEST)?))
        }),
        ..VERB
    },
    Verb {
        name: "morale",
        usage: "[WHO] [mod=N]",
        summary: "Check a group's morale; alone, that of whoever is due",
        details: "Those who fail are broken, and count as defeated. A retainer checks loyalty instead.",
        example: "morale goblins mod=1",
        fits: |game| game.morale().is_some(),
        reads: Reads::Words(|args| {
            let who = args.unless_at(&[], |args| args.groups("WHO"))?.unwrap_or_default();
            play(FightAction::Morale { who, modifier: args.modifier()? })
        }),
        ..VERB
    },
    Verb {
        name: "flee",
        usage: "WHO",
        summary: "Take creatures out of the fight: they have run",
        example: "flee goblins",
        reads: Reads::Words(|args| {
            play(FightAction::Depart { who: args.groups("WHO")?, how: Departure::Fled })
        }),
        ..VERB
    },
    Verb {
        name: "surrender",
        usage: "WHO",
        summary: "Take creatures out of the fight: they have yielded",
        example: "surrender goblin-1",
        reads: Reads::Words(|args| {
            play(FightAction::Depart { who: args.groups("WHO")?, how: Departure::Surrendered })
        }),
        ..VERB
    },
    Verb {
        name: "evade",
        usage: "[mod=N]",
        summary: "Have the party try to get away",
        details: "Underground it works only if the party is faster; otherwise `run`, `distract` or `end`. In the \
                  wilderness it is a chance in 100, by numbers and speed.",
        example: "evade",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|args| play(FightAction::Evade { modifier: args.modifier()? })),
        ..VERB
    },
    Verb {
        name: "run",
        aliases: &["pursue"],
        usage: "[ROUNDS]",
        summary: "Run from the foes, or after those who have broken",
        details: "The gap changes by the difference in speed. Thirty rounds exhaust the party until it rests three turns.",
        example: "run 5",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|args| {
            play(FightAction::Run(args.maybe_number(1..=1000)?.unwrap_or(1)))
        }),
    },
    Verb {
        name: "distract",
        summary: "Roll whether dropped food or treasure stops the pursuit",
        example: "distract",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|_| play(FightAction::Distract)),
        ..VERB
    },
    Verb {
        name: "end",
        summary: "End the encounter, and record the defeated",
        example: "end",
        reads: Reads::Words(|_| play(FightAction::End)),
        ..VERB
    },
];

fn monsters(args: &Args) -> Vec<Choice<Arc<Monster>>> {
    if args.campaign.game().library().is_some() { listed_monsters(args) } else { Vec::new() }
}

pub(super) fn listed_monsters(args: &Args) -> Vec<Choice<Arc<Monster>>> {
    let choice = |monster: Arc<Monster>| {
        let short = monster
            .name
            .trim_start_matches("Normal ")
            .trim_end_matches(" (Monster)")
            .trim_end_matches(" (Lesser)");
        let plain = short
            .split_once(", ")
            .map_or(short.to_owned(), |(noun, adjective)| format!("{adjective} {noun}"));
        Choice::new(&monster.name, monster.clone()).also(plurals(&plain)).also([plain])
    };
    args.library.all().into_iter().map(choice).collect()
}

pub(super) fn monster(args: &mut Args) -> Parsed<Arc<Monster>> {
    let monster = args.choose("MONSTER", "monster", monsters(args))?;
    Ok(args.library.borrow(monster))
}

/// A number or dice before a monster's name.
fn count(args: &mut Args) -> Parsed<Option<Amount>> {
    let Some(word) = args.peek().filter(|word| {
        !word.quoted && word.text.trim_start_matches('d').starts_with(char::is_numeric)
    }) else {
        return Ok(None);
    };
    args.take(&word);
    Ok(Some(if word.integer().is_some() {
        Amount::Fixed(word.number(1..=1000)?)
    } else {
        Amount::Dice(args.dice_in(&word)?)
    }))
}

fn encounter(args: &mut Args) -> Parsed<Meaning> {
    let mut meet = Meet { count: count(args)?, ..Meet::default() };
    meet.monster = args.unless_at(&["lair", "ready", "expected"], monster)?;
    while let Some(word) = args.eat_any(&["lair", "ready", "expected"]) {
        match word {
            "lair" => meet.in_lair = true,
            "ready" => meet.aware.push(Side::Party),
            _ => meet.aware.push(Side::Foes),
        }
    }
    play(FightAction::Meet(meet))
}

#[derive(Clone, Copy)]
enum Extra {
    HitPoints,
    HitDice,
    Damage,
    Gear,
    Spells,
}

/// The figures on the page that the next words name: a stat block, or a line such as `Stats: bandit`.
fn person(args: &mut Args) -> Parsed<Option<Monster>> {
    let book = &args.state().book;
    let Some((phrase, page)) = args
        .phrases()
        .into_iter()
        .find_map(|phrase| Some((phrase.clone(), book.named(phrase.text)?.1)))
    else {
        return Ok(None);
    };
    let fault = |problem: String| {
        Diagnostic::at(phrase.span.clone(), format!("on the page {}, {problem}", page.name))
    };
    let like = page.markdown.lines().find_map(|line| {
        let (label, kind) = line.split_once(':')?;
        label
            .trim_matches(['*', '-', ' '])
            .eq_ignore_ascii_case("stats")
            .then(|| kind.trim_matches(['*', '[', ']', '.', ' ']))
    });
    let figures = match (stat_block::find(&page.markdown).first(), like) {
        (Some(block), _) => {
            let named = if block.name.is_empty() {
                format!("{} {}", page.name, block.text)
            } else {
                block.text.clone()
            };
            let edition = args.campaign.game().stat_blocks().unwrap_or_default();
            stat_block::read_as(&named, edition).map_err(|error| fault(error.problem))?.monster
        }
        (None, Some(kind)) => {
            let kind = Word::verbatim(kind, 0..kind.len())
                .choose("monster", monsters(args))
                .map_err(|error| fault(error.message))?;
            Arc::unwrap_or_clone(args.library.borrow(kind))
        }
        (None, None) => return Ok(None),
    };
    args.take(&phrase);
    Ok(Some(Monster { name: page.name.clone(), ..figures }))
}

fn spawn(args: &mut Args) -> Parsed<Meaning> {
    let mut count = count(args)?;
    let person = person(args)?;
    let name = person.as_ref().filter(|_| count.is_none()).map(|person| person.name.clone());
    let known = monsters(args);
    let keys: Vec<_> = args
        .upcoming()
        .filter_map(|word| Some(word.key_and_value()?.0.text.to_lowercase()))
        .collect();
    let is_figure = |key: &str| {
        ["hd", "damage", "dmg"].contains(&key)
            || args.campaign.game().sheets().has_training() && ["ac", "bonus"].contains(&key)
    };
    let is_described = known.is_empty() || keys.iter().any(|key| is_figure(key));
    let is_name =
        |word: &Word| word.key_and_value().is_none() && !word.text.eq_ignore_ascii_case("ally");
    let own_name = args
        .upcoming()
        .take_while(|word| is_name(word) && word.text != "as")
        .map(|word| word.span)
        .reduce(|first, last| first.start..last.end);
    let own_name = own_name.map(|span| {
        args.peek().filter(|word| word.span == span).unwrap_or(Word::verbatim(args.line(), span))
    });
    let mut monster = match (person, own_name) {
        (Some(person), _) => person,
        (None, Some(name)) if is_described && !name.names_exactly(&known) => {
            args.take(&name);
            Monster::bare(new_name(&name)?)
        }
        _ => Arc::unwrap_or_clone(monster(args)?),
    };
    if args.eat("as") {
        let words = args.upcoming().take_while(is_name).map(|word| word.span);
        let span = words
            .reduce(|first, last| first.start..last.end)
            .ok_or_else(|| args.needs("a NAME after `as`"))?;
        let alias = args
            .peek()
            .filter(|word| word.span == span)
            .unwrap_or(Word::verbatim(args.line(), span));
        args.take(&alias);
        monster = monster.lent_to(new_name(&alias)?);
    }
    let mut is_ally = args.eat("ally");
    let (mut given, extras) = fields::read(
        args,
        &[
            ("hp", Extra::HitPoints),
            ("hd", Extra::HitDice),
            ("damage", Extra::Damage),
            ("dmg", Extra::Damage),
            ("gear", Extra::Gear),
            ("spells", Extra::Spells),
        ],
    )?;
    is_ally |= args.eat("ally");
    let mut hit_points = HitPoints::Usual;
    let mut gear = Vec::new();
    for (extra, value) in extras {
        match extra {
            Extra::Gear => {
                let goods = args.within(&value, |args| args.list(Args::goods))?;
                gear.extend(goods.into_iter().map(|goods| goods.item));
                if !gear.iter().all(Item::is_plain_arms) {
                    return Err(Diagnostic::at(
                        value.span,
                        "a monster takes only ordinary weapons; set its armour with `ac=`",
                    ));
                }
            }
            Extra::Spells => {
                let forms =
                    args.within(&value, |args| args.list(|args| args.spell(monster.casts)))?;
                monster.spells = forms.iter().map(|form| form.parts().0.clone()).collect();
            }
            Extra::HitPoints => match varied_hit_points(&value, &mut count)? {
                Some(varied) => hit_points = varied,
                None => given.extend(fields::hit_points(&value)?),
            },
            Extra::HitDice => {
                monster.hd = value.parsed()?;
                monster.hp = None;
                monster.thac0 = None;
                monster.saves = None;
                monster.xp = None;
            }
            Extra::Damage => {
                let blow = |dice| {
                    Ok(Blow::plain(
                        "attack".into(),
                        Some(Word::verbatim(dice, 0..dice.len()).parsed()?),
                    ))
                };
                let blows = value.text.split('/').map(blow).collect::<Parsed<_>>();
                monster.attacks =
                    vec![blows.map_err(|error| Diagnostic::at(value.span.clone(), error.message))?];
            }
        }
    }
    let mut fields = Vec::new();
    for field in given {
        match field {
            Field::Ac(Some(ac)) => {
                monster.ac = Some(args.campaign.game().sheets().stored_armour_class(ac))
            }
            Field::Thac0(thac0) => monster.thac0 = thac0,
            Field::Saves(saves) => monster.saves = saves,
            Field::Morale(morale) => monster.morale = morale,
            Field::Xp(xp) => monster.xp = Some(xp),
            Field::Movement(Some(feet)) => monster.moves = vec![(feet, "".into())],
            other => fields.push(other),
        }
    }
    play(FightAction::Spawn(Spawn {
        name,
        count: count.unwrap_or(Amount::Fixed(1)),
        hit_points,
        gear,
        monster: Arc::new(monster),
        fields,
        side: if is_ally { Side::Party } else { Side::Foes },
    }))
}

/// `2d8+2` is rolled for each, and `2,5,7` is one each, which also says how many there are.
fn varied_hit_points(value: &Word, count: &mut Option<Amount>) -> Parsed<Option<HitPoints>> {
    if value.text.contains(['d', 'D']) {
        return value.parsed().map(HitPoints::Rolled).map(Some);
    }
    let list: Vec<_> = words(value.text, 0).flat_map(Word::split_at_commas).collect();
    let is_one_each = matches!(count, Some(Amount::Fixed(count)) if *count as usize == list.len());
    // `1,000` is a thousand.
    if list.len() < 2 || value.integer().is_some() && (!is_one_each || value.text.contains(",0")) {
        return Ok(None);
    }
    if count.is_some() && !is_one_each {
        return Err(Diagnostic::at(
            value.span.clone(),
            format!(
                "those are hit points for {0}; spawn {0}, or give one figure for all",
                list.len()
            ),
        ));
    }
    *count = Some(Amount::Fixed(list.len() as i32));
    let each = list.iter().map(|hp| hp.number(1..=fields::MOST_HP)).collect::<Parsed<_>>();
    each.map(HitPoints::Each)
        .map(Some)
        .map_err(|fault| Diagnostic::at(value.span.clone(), fault.message))
}
