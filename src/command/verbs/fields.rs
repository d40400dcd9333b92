//! The `key=value` pairs that describe a creature.

use crate::command::args::{Args, Choice, LARGEST, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::content::{Ability, Class, Coin, Saves};
use crate::names::{Keyword, LONGEST_NAME, Name};
use crate::rules::field::Field;

const MOST_HP: i32 = 1_000_000;

type Reader = fn(&mut Args, &Word) -> Parsed<Field>;

#[derive(Clone, Copy)]
enum Key<T> {
    One(Reader),
    Hp,
    Scores,
    Score(Ability),
    Coins(Coin),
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
    let mut keys = vec![Choice::new("hp", Key::Hp), Choice::new("scores", Key::Scores)];
    let own = args.campaign.game().sheets().own_keys();
    let rows = KEYS.iter().chain(OWN_KEYS.iter().filter(|(names, _)| own.contains(&names[0])));
    keys.extend(rows.map(|(names, read)| Choice::new(names[0], Key::One(*read)).also(&names[1..])));
    keys.extend(
        Ability::ALL
            .iter()
            .map(|&ability| Choice::new(ability, Key::Score(ability)).also(ability.synonyms())),
    );
    keys.extend(
        Coin::ALL.iter().map(|&coin| Choice::new(coin, Key::Coins(coin)).also(coin.synonyms())),
    );
    keys.extend(extras.iter().map(|&(name, extra)| Choice::new(name, Key::Extra(extra))));
    keys
}

/// A name for someone new. It must be one that later commands can pick out.
pub(super) fn new_name(word: &Word) -> Parsed<Name> {
    let name = word.text.split_whitespace().collect::<Vec<_>>().join(" ");
    let fault = if name.is_empty() || word.key_and_value().is_some() {
        "the name comes first"
    } else if name.chars().count() > LONGEST_NAME {
        "a name may have at most 60 characters"
    } else if name.contains(|c: char| c.is_control() || matches!(c, '"' | '“' | '”' | '=')) {
        "a name cannot hold a double quote, `=` or a control character"
    } else {
        return Ok(name.into());
    };
    Err(Diagnostic::at(word.span.clone(), fault))
}

type Extras<'a, T> = Vec<(T, Word<'a>)>;

/// The fields, and the values of whichever `extras` were given.
pub(super) fn read<'a, T: Copy>(
    args: &mut Args<'a>,
    extras: &[(&str, T)],
) -> Parsed<(Vec<Field>, Extras<'a, T>)> {
    let mut fields = Vec::new();
    let mut others = Vec::new();
    while let Some((key, value)) = args.pair(keys(args, extras))? {
        match key {
            Key::One(read) => fields.push(read(args, &value)?),
            Key::Hp => fields.extend(hit_points(&value)?),
            Key::Scores => {
                let scores: [i8; 6] = several(
                    &value,
                    small,
                    "give six scores with commas and no spaces: STR,INT,WIS,DEX,CON,CHA",
                )?;
                fields.extend(
                    Ability::ALL
                        .iter()
                        .zip(scores)
                        .map(|(&ability, score)| Field::Score(ability, score)),
                );
            }
            Key::Score(ability) => fields.push(Field::Score(ability, small(&value)?)),
            Key::Coins(coin) => fields.push(Field::Coins(coin, large(&value)?)),
            Key::Extra(extra) => others.push((extra, value)),
        }
    }
    Ok((fields, others))
}

/// `5`, or `5/8` for five of eight.
fn hit_points(value: &Word) -> Parsed<Vec<Field>> {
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
