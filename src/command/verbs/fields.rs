//! The `key=value` pairs that describe a creature.

use crate::command::args::{Args, CROWD_WORDS, Choice, LARGEST, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::content::{Ability, Class, Coin, Race, Saves};
use crate::names::{Keyword, Name};
use crate::narration::joined;
use crate::rules::Game;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::field::Field;
use crate::rules::track::Track;

pub(super) const MOST_HP: i32 = 1_000_000;

type Reader = fn(&mut Args, &Word) -> Parsed<Field>;

#[derive(Clone, Copy)]
enum Key<T> {
    One(Reader),
    Hp,
    /// In the order of the game's sheets.
    Scores(&'static [Ability]),
    Score(Ability),
    Coins(Coin),
    Stat(&'static Name),
    Several(super::training::Reader),
    /// One that the verb reads for itself.
    Extra(T),
}

/// `auto` leaves the figure to the rules again.
fn unless_auto<T>(value: &Word, read: impl FnOnce(&Word) -> Parsed<T>) -> Parsed<Option<T>> {
    if ["auto", "none", ""].iter().any(|word| word.eq_ignore_ascii_case(value.text)) {
        Ok(None)
    } else {
        read(value).map(Some)
    }
}

fn small(value: &Word) -> Parsed<i8> {
    value.number(-99..=99)
}

fn large(value: &Word) -> Parsed<u32> {
    value.number(0..=LARGEST.unsigned_abs())
}

const KEYS: &[(&[&str], Reader)] = &[
    (&["max_hp", "maxhp", "max"], |_, value| value.number(1..=MOST_HP).map(Field::MaxHp)),
    (&["ac"], |_, value| unless_auto(value, small).map(Field::Ac)),
    (&["level", "lvl"], |_, value| value.number(1..=99).map(Field::Level)),
    (&["xp"], |_, value| large(value).map(Field::Xp)),
    (&["move", "movement", "mv"], |_, value| {
        unless_auto(value, |value| value.number(0..=9999)).map(Field::Movement)
    }),
    (&["init", "initiative"], |_, value| unless_auto(value, small).map(Field::Initiative)),
    (&["notes", "note"], |_, value| Ok(Field::Notes(value.text.trim().into()))),
    (&["morale", "ml"], |_, value| {
        unless_auto(value, |value| value.number(2..=12)).map(Field::Morale)
    }),
    (&["loyalty"], |_, value| value.number(2..=12).map(Field::Loyalty)),
    (&["employer", "of"], |args, value| {
        unless_auto(value, |value| args.within(value, |args| args.creature("WHO")))
            .map(Field::Employer)
    }),
    (&["wage"], |_, value| large(value).map(Field::Wage)),
];

/// Those that a game has only if it lists them.
const OWN_KEYS: &[(&[&str], Reader)] = &[
    (&["temp", "temp_hp", "thp"], |_, value| value.number(0..=MOST_HP).map(Field::TempHp)),
    (&["bonus", "hit"], |_, value| unless_auto(value, small).map(Field::Attack)),
    (&["class"], |args, value| {
        Ok(Field::Class(Some(args.listed(value, "class", class_aliases)?)))
    }),
    (&["race"], |args, value| {
        unless_auto(value, |value| args.listed(value, "race in your packs called", |_: &Race| &[]))
            .map(Field::Race)
    }),
    (&["aac"], |_, value| {
        unless_auto(value, |value| value.number(-80..=99).map(|ascending: i8| 19 - ascending))
            .map(Field::Ac)
    }),
    (&["thac0"], |_, value| unless_auto(value, small).map(Field::Thac0)),
    (&["saves"], |_, value| unless_auto(value, saves).map(Field::Saves)),
    (&["alignment", "al"], |_, value| {
        unless_auto(value, |value| value.keyword("alignment")).map(Field::Alignment)
    }),
    (&["languages"], |_, value| {
        Ok(Field::Languages(
            value
                .text
                .split(',')
                .map(str::trim)
                .filter(|name| !name.is_empty())
                .map(Name::from)
                .collect(),
        ))
    }),
    (&["laden"], |_, value| value.yes_or_no().map(Field::Laden)),
];

pub(super) fn class_aliases(class: &Class) -> &[Name] {
    &class.aliases
}

fn keys<T: Copy>(args: &Args, extras: &[(&str, T)]) -> Vec<Choice<Key<T>>> {
    let sheets = args.campaign.game().sheets();
    let mut keys = vec![Choice::new("hp", Key::Hp)];
    let order = if sheets.has_training() { &Ability::BODY_FIRST } else { Ability::ALL };
    keys.extend(sheets.abilities().first().map(|_| Choice::new("scores", Key::Scores(order))));
    keys.extend(
        sheets.own_stats().iter().map(|stat| Choice::new(&stat.name, Key::Stat(&stat.name))),
    );
    let trained =
        super::training::KEYS.iter().filter(|_| args.campaign.game().sheets().has_training());
    keys.extend(trained.map(|&(name, read)| Choice::new(name, Key::Several(read))));
    let own = sheets.own_keys();
    let rows = KEYS.iter().chain(OWN_KEYS.iter().filter(|(names, _)| own.contains(&names[0])));
    keys.extend(rows.map(|(names, read)| Choice::new(names[0], Key::One(*read)).also(&names[1..])));
    keys.extend(
        sheets
            .abilities()
            .iter()
            .map(|&ability| Choice::new(ability, Key::Score(ability)).also(ability.synonyms())),
    );
    keys.extend(
        Coin::ALL.iter().map(|&coin| Choice::new(coin, Key::Coins(coin)).also(coin.synonyms())),
    );
    keys.retain(|key| extras.iter().all(|(name, _)| key.name != *name));
    keys.extend(extras.iter().map(|&(name, extra)| Choice::new(name, Key::Extra(extra))));
    keys
}

/// A name for someone new. It must be one that later commands can pick out.
pub(super) fn new_name(word: &Word) -> Parsed<Name> {
    let name = word.text.split_whitespace().collect::<Vec<_>>().join(" ");
    let fault = if name.is_empty() || word.key_and_value().is_some() {
        "the name comes first"
    } else if let Some(fault) = Name::fault(&name) {
        fault
    } else if name.contains(['"', '“', '”', '=']) {
        "a name cannot hold a double quote or `=`"
    } else {
        return Ok(name.into());
    };
    Err(Diagnostic::at(word.span.clone(), fault))
}

/// The same for one creature, who must not be mistaken for several.
pub(super) fn new_creature_name(word: &Word) -> Parsed<Name> {
    let name = new_name(word)?;
    if CROWD_WORDS.iter().any(|crowd| name.is(crowd)) {
        return Err(Diagnostic::at(
            word.span.clone(),
            format!("`{name}` means several creatures; choose another name"),
        ));
    }
    Ok(name)
}

type Extras<'a, T> = Vec<(T, Word<'a>)>;

/// What a key holds now, where a signed number changes it. Where a figure may be below 0, a sign is part of the figure.
fn present_value(key: &str, creature: &Creature, game: &dyn Game) -> Option<i64> {
    let sheet = creature.sheet();
    if let Some(coin) = Coin::from_word(key) {
        return Some(sheet?.coins.get(coin).into());
    }
    if let Some(ability) = Ability::from_word(key) {
        return Some(sheet?.scores[ability].into())
            .filter(|_| *game.sheets().score_range().start() > 0);
    }
    Some(match key {
        "hp" => creature.hp.into(),
        "max_hp" => creature.max_hp.into(),
        "temp" => creature.temp_hp.into(),
        "level" => sheet?.level.into(),
        "xp" => {
            sheet.map(|sheet| sheet.xp).or(creature.monster().map(|monster| monster.xp()))?.into()
        }
        "loyalty" => creature.retainer()?.loyalty.into(),
        "wage" => creature.retainer()?.wage.into(),
        "morale" => creature.monster()?.morale?.into(),
        _ => return None,
    })
}

/// The figure that a signed value such as `hp=+3` comes to.
fn changed(key: &str, value: &Word, creature: &Creature, game: &dyn Game) -> Parsed<Option<i64>> {
    let Some(change) = value.integer().filter(|_| value.text.starts_with(['+', '-', '−', '–']))
    else {
        return Ok(None);
    };
    if ["ac", "aac", "thac0", "move"].contains(&key) && value.text.starts_with('+') {
        return Err(Diagnostic::at(
            value.span.clone(),
            format!("give `{key}` its whole new figure; `condition` gives a bonus"),
        ));
    }
    let figure = present_value(key, creature, game).map(|present| present.saturating_add(change));
    Ok(figure
        .map(|figure| if key == "hp" { figure.clamp(0, creature.max_hp.into()) } else { figure }))
}

/// The fields of `set`, in which a signed value is a change.
pub(super) fn corrections(args: &mut Args, who: CreatureId) -> Parsed<Vec<Field>> {
    let mut creature = args
        .state()
        .creature(who)
        .map(|creature| Creature::clone(creature))
        .ok_or_else(|| args.needs("WHO"))?;
    let mut fields = Vec::new();
    let named = |args: &Args| {
        keys::<()>(args, &[])
            .into_iter()
            .map(|choice| {
                let name = choice.name.clone();
                choice.map(|key| (name, key))
            })
            .collect()
    };
    while let Some(((name, key), value)) = args.pair(named(args))? {
        if let Key::Stat(stat) = key {
            let present = creature.tracks.get(stat).copied();
            let by = value.integer().filter(|_| value.text.starts_with(['+', '-', '−']));
            let track = match by.zip(present) {
                Some((_, present)) => present.changed(value.number(-LARGEST..=LARGEST)?),
                None => super::house::figures(&value, present)?,
            };
            creature.tracks.insert(stat.clone(), track);
            fields.push(Field::Track(stat.clone(), Some(track)));
            continue;
        }
        let given = match changed(&name, &value, &creature, args.campaign.game())?
            .map(|figure| figure.to_string())
        {
            Some(figure) => {
                key.read(args, &Word::verbatim(&figure, 0..figure.len())).map_err(|fault| {
                    Diagnostic::at(value.span, format!("that comes to {figure}: {}", fault.message))
                })?
            }
            None => key.read(args, &value)?,
        };
        given.iter().for_each(|field| _ = creature.correct(field.clone()));
        fields.extend(given);
    }
    Ok(fields)
}

impl<T> Key<T> {
    fn read(self, args: &mut Args, value: &Word) -> Parsed<Vec<Field>> {
        Ok(match self {
            Self::One(read) => vec![read(args, value)?],
            Self::Several(read) => read(value)?,
            Self::Hp => hit_points(value)?,
            Self::Scores(order) => {
                let scores: [i8; 6] = several(
                    value,
                    small,
                    &format!(
                        "give six scores with commas and no spaces: {}",
                        joined(order, ",").to_uppercase()
                    ),
                )?;
                order
                    .iter()
                    .zip(scores)
                    .map(|(&ability, score)| Field::Score(ability, score))
                    .collect()
            }
            Self::Score(ability) => vec![Field::Score(ability, small(value)?)],
            Self::Coins(coin) => vec![Field::Coins(coin, large(value)?)],
            Self::Stat(name) => {
                let track = super::house::figures(value, None)?;
                vec![Field::Track(
                    name.clone(),
                    Some(Track { max: track.max.or(Some(track.value)), ..track }),
                )]
            }
            Self::Extra(_) => Vec::new(),
        })
    }
}

/// The fields, and the values of whichever `extras` were given.
pub(super) fn read<'a, T: Copy>(
    args: &mut Args<'a>,
    extras: &[(&str, T)],
) -> Parsed<(Vec<Field>, Extras<'a, T>)> {
    let mut fields = Vec::new();
    let mut others = Vec::new();
    while let Some((key, value)) = args.pair(keys(args, extras))? {
        match key {
            Key::Extra(extra) => others.push((extra, args.with_rest_of_list(value))),
            Key::Several(read) => fields.extend(read(&args.with_rest_of_list(value))?),
            key => fields.extend(key.read(args, &value)?),
        }
    }
    Ok((fields, others))
}

/// `5`, or `5/8` for five of eight.
pub(super) fn hit_points(value: &Word) -> Parsed<Vec<Field>> {
    let Some(slash) = value.text.find('/') else {
        return Ok(vec![Field::Hp(value.number(0..=MOST_HP)?)]);
    };
    let most = value.part(slash + 1..value.text.len()).number(1..=MOST_HP)?;
    Ok(vec![Field::MaxHp(most), Field::Hp(value.part(0..slash).number(0..=MOST_HP)?)])
}

fn saves(value: &Word) -> Parsed<Saves> {
    several(
        value,
        |number| number.number(1..=30),
        "give five saves with commas and no spaces: D,W,P,B,S",
    )
    .map(Saves)
}

fn several<T, const N: usize>(
    value: &Word,
    read: fn(&Word) -> Parsed<T>,
    mend: &str,
) -> Parsed<[T; N]> {
    let numbers = value
        .part(0..value.text.len())
        .split_at_commas()
        .iter()
        .map(read)
        .collect::<Parsed<Vec<_>>>()?;
    numbers.try_into().map_err(|_| Diagnostic::at(value.span.clone(), mend))
}
