//! Verbs that make a site by hand, or correct one.

use super::places::{area_of, here};
use super::{Meaning, Reads, VERB, Verb, encounter, play};
use crate::campaign::action::WorldAction;
use crate::campaign::state::{Amendment, Location};
use crate::command::args::{Args, Choice, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::content::adventure::{Exit, Group, Layout, Loot, Passage};
use crate::content::{Direction, Hex, Quantity};
use crate::names::{Keyword, Name};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "site",
        usage: "NAME [hexes]",
        summary: "Begin a site by hand, with the party in its area 1; with `hexes`, a region",
        example: "site The Old Mill",
        reads: Reads::Words(|args| {
            let name = args.phrase("NAME", |word| word.text.eq_ignore_ascii_case("hexes"))?;
            let name = name.part(0..name.text.len()).name()?;
            play(WorldAction::Found {
                name,
                layout: if args.eat("hexes") { Layout::Region } else { Layout::Site },
            })
        }),
        ..VERB
    },
    Verb {
        name: "area",
        usage: "[KEY] [KEY=VALUE…]",
        summary: "Add an area or a hex, or correct anything about one",
        details: "Keys: `name aloud text note level terrain monsters treasure`. A list replaces what is there, unless it \
                  begins with `+`: `monsters=\"+2 orc, ogre\"`, `treasure=none`. Without a key, it is this area.",
        example: "area 3 name=Cellar monsters=\"1d4 giant rat\" treasure=\"20 gp\"",
        reads: Reads::Words(area),
        ..VERB
    },
    Verb {
        name: "way",
        usage: "KEY [DIRECTION] [KIND] [secret] [from=KEY] [feet=N]",
        summary: "Add an exit or correct one, at both its ends",
        details: "KIND is `open door stuck locked portcullis stairs_up` or `stairs_down`, and `none` takes the way away.",
        example: "way 3 east stuck",
        reads: Reads::Words(way),
        ..VERB
    },
    Verb {
        name: "mark",
        usage: "TEXT",
        summary: "Leave a note in this area, to be seen whenever the party is here",
        example: "mark The north door is spiked shut.",
        reads: Reads::Text(|args| {
            let key = here(args)?.key().into();
            play(WorldAction::Amend {
                key,
                amendments: Vec::new(),
                notes: vec![args.rest("TEXT")?.text.to_owned()],
            })
        }),
        ..VERB
    },
];

/// That of an area of the party's site, or a new one. A new key has a digit in it, so that a slip in a name adds no area.
fn key(args: &mut Args) -> Parsed<Name> {
    let world = &args.state().world;
    let site = world.site(here(args)?.site).ok_or_else(|| args.needs("KEY"))?;
    let Some(word) = args.peek().filter(|word| {
        word.text.contains(char::is_numeric) && world.find(site.id, word.text).is_none()
    }) else {
        return Ok(area_of(args, site)?.key().into());
    };
    if site.layout == Layout::Region && Hex::from_key(word.text).is_none() {
        return Err(Diagnostic::at(
            word.span,
            "a hex is keyed by its column and row, as in `0203`",
        ));
    }
    args.take(&word);
    word.name()
}

/// `none`, a list, or `+` and a list to go after `present`.
fn list<T>(
    args: &mut Args,
    value: &Word,
    present: Vec<T>,
    read: fn(&mut Args) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    if value.text.eq_ignore_ascii_case("none") {
        return Ok(Vec::new());
    }
    let adds = value.text.starts_with('+');
    let given =
        args.within(&value.part(usize::from(adds)..value.text.len()), |args| args.list(read))?;
    Ok(present.into_iter().filter(|_| adds).chain(given).collect())
}

fn group(args: &mut Args) -> Parsed<Group> {
    let count = args.peek().and_then(|word| word.text.parse().ok().inspect(|_| args.take(&word)));
    let own = args.state().world.site_here().map(|site| site.monsters.clone()).unwrap_or_default();
    let names = own.iter().map(|monster| Choice::new(&monster.name, monster.clone())).chain(
        encounter::listed_monsters(args)
            .into_iter()
            .filter(|listed| own.iter().all(|it| !it.name.is(&listed.name))),
    );
    let monster = args.choose("MONSTER", "monster", Choice::distinct(names))?;
    Ok(Group {
        name: monster.name.clone(),
        count: count.unwrap_or(Quantity::Fixed(1)),
        hit_points: Vec::new(),
    })
}

fn area(args: &mut Args) -> Parsed<Meaning> {
    let key = match args.unless_at(&[], key)? {
        Some(key) => key,
        None => here(args)?.key().into(),
    };
    let place = args.state().world.find(here(args)?.site, &key);
    let unspent = |is_spent: fn(&Location) -> bool| {
        place.filter(|place| !is_spent(place)).map(|place| place.area()).unwrap_or_default()
    };
    let keys = || {
        ["name", "aloud", "text", "note", "level", "terrain", "monsters", "treasure"]
            .map(|key| Choice::new(key, key))
            .into()
    };
    let mut amendments = Vec::new();
    let mut notes = Vec::new();
    while let Some((key, value)) = args.pair(keys())? {
        amendments.push(match key {
            "name" => Amendment::Name(value.name()?),
            "aloud" => Amendment::ReadAloud(value.text.into()),
            "text" => Amendment::Text(value.text.into()),
            "level" => Amendment::Level(value.number(1..=99)?),
            "terrain" => Amendment::Terrain(value.keyword("terrain")?),
            "monsters" => Amendment::Monsters(list(
                args,
                &value,
                unspent(|place| place.record.met).monsters.clone(),
                group,
            )?),
            "treasure" => {
                let loot = |args: &mut Args| {
                    args.goods_brought().map(|goods| Loot { item: goods.item, dice: goods.dice })
                };
                Amendment::Treasure(list(
                    args,
                    &value,
                    unspent(|place| place.record.looted).treasure.clone(),
                    loot,
                )?)
            }
            _ => {
                notes.push(value.text.to_owned());
                continue;
            }
        });
    }
    if place.is_some() && amendments.is_empty() && notes.is_empty() {
        return Err(args.needs("KEY=VALUE"));
    }
    play(WorldAction::Amend { key, amendments, notes })
}

fn way(args: &mut Args) -> Parsed<Meaning> {
    let to = key(args)?;
    let mut from = Name::from(here(args)?.key());
    let mut given = Exit { to: Some(to.clone()), ..Exit::default() };
    let mut passage = None;
    let mut is_gone = false;
    loop {
        args.offer("DIRECTION", || {
            Direction::ALL
                .iter()
                .map(ToString::to_string)
                .chain(Passage::ALL.iter().map(ToString::to_string))
                .collect()
        });
        let word = args.peek();
        if let Some((word, direction)) =
            word.as_ref().and_then(|word| Some((word, Direction::from_word(word.text)?)))
        {
            args.take(word);
            given.direction = Some(direction);
        } else if let Some((word, kind)) =
            word.as_ref().and_then(|word| Some((word, Passage::from_word(word.text)?)))
        {
            args.take(word);
            passage = Some(kind);
        } else if args.eat("secret") {
            given.secret = true;
        } else if args.eat("none") {
            is_gone = true;
        } else {
            match args.pair(["from", "feet"].map(|key| Choice::new(key, key)).into())? {
                Some(("from", value)) => from = args.within(&value, key)?,
                Some((_, value)) => given.feet = Some(value.feet(1..=100_000)?),
                None => break,
            }
        }
    }
    if from.is(&to) {
        return Err(args.missing("a way joins two areas; `from=KEY` gives the other"));
    }
    if is_gone {
        return play(WorldAction::Part { from, to });
    }
    // What is not given stays as it was, but for being secret.
    let area = args
        .state()
        .world
        .find(here(args)?.site, &from)
        .map(|place| place.area())
        .unwrap_or_default();
    let old =
        area.exits.iter().find(|exit| exit.to.as_ref() == Some(&to)).cloned().unwrap_or_default();
    let exit = Exit {
        direction: given.direction.or(old.direction),
        passage: passage.unwrap_or(old.passage),
        feet: given.feet.or(old.feet),
        at: old.at,
        ..given
    };
    play(WorldAction::Join { from, exit })
}
