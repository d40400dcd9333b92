//! The `key=value` pairs that describe a creature.

use std::sync::Arc;

use crate::content::{Ability, CLASSES, Class, Coin};
use crate::language::args::{Args, Choice, LARGEST, Parsed, Word};
use crate::language::diagnostic::Diagnostic;
use crate::names::{Keyword, Name};
use crate::rules::creature::Field;

const LONGEST_NAME: usize = 60;
const MOST_HP: i32 = 1_000_000;

#[derive(Clone, Copy)]
enum Key {
    Hp,
    MaxHp,
    Ac,
    Level,
    Xp,
    Scores,
    Score(Ability),
    Coins(Coin),
    Class,
}

fn keys(args: &Args) -> Vec<Choice<Key>> {
    let mut keys = vec![
        Choice::new("hp", Key::Hp),
        Choice::new("max_hp", Key::MaxHp).also(["maxhp", "max"]),
        Choice::new("ac", Key::Ac),
        Choice::new("level", Key::Level).also(["lvl"]),
        Choice::new("xp", Key::Xp),
        Choice::new("scores", Key::Scores),
    ];
    keys.extend(
        Ability::ALL
            .iter()
            .map(|&ability| Choice::new(ability, Key::Score(ability)).also(ability.synonyms())),
    );
    keys.extend(
        Coin::ALL.iter().map(|&coin| Choice::new(coin, Key::Coins(coin)).also(coin.synonyms())),
    );
    if args.campaign.game().has_classes() {
        keys.push(Choice::new("class", Key::Class));
    }
    keys
}

pub(super) fn classes() -> Vec<Choice<Arc<Class>>> {
    CLASSES
        .iter()
        .map(|class| Choice::new(&class.name, class.clone()).also(&class.aliases))
        .collect()
}

/// A name for someone new. It must be one that later commands can pick out.
pub(super) fn new_name(args: &mut Args, placeholder: &'static str) -> Parsed<Name> {
    let word = args.word(placeholder)?;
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
    Err(Diagnostic::at(word.span, fault))
}

pub(super) fn read(args: &mut Args) -> Parsed<Vec<Field>> {
    let mut fields = Vec::new();
    while let Some((key, value)) = args.pair(keys(args))? {
        match key {
            Key::Hp => fields.extend(hit_points(&value)?),
            Key::MaxHp => fields.push(Field::MaxHp(value.number(1..=MOST_HP)?)),
            Key::Ac if value.text.eq_ignore_ascii_case("auto") => fields.push(Field::Ac(None)),
            Key::Ac => fields.push(Field::Ac(Some(value.number(-99..=99)?))),
            Key::Level => fields.push(Field::Level(value.number(1..=99)?)),
            Key::Xp => fields.push(Field::Xp(value.number(0..=LARGEST.unsigned_abs())?)),
            Key::Scores => fields.extend(scores(value)?),
            Key::Score(ability) => fields.push(Field::Score(ability, value.number(-99..=99)?)),
            Key::Coins(coin) => {
                fields.push(Field::Coins(coin, value.number(0..=LARGEST.unsigned_abs())?))
            }
            Key::Class => fields.push(Field::Class(Some(value.choose("class", classes())?))),
        }
    }
    Ok(fields)
}

/// `5`, or `5/8` for five of eight.
fn hit_points(value: &Word) -> Parsed<Vec<Field>> {
    let part = |text| Word { text, ..value.clone() };
    Ok(match value.text.split_once('/') {
        Some((now, most)) => vec![
            Field::MaxHp(part(most).number(1..=MOST_HP)?),
            Field::Hp(part(now).number(0..=MOST_HP)?),
        ],
        None => vec![Field::Hp(value.number(0..=MOST_HP)?)],
    })
}

fn scores(value: Word) -> Parsed<Vec<Field>> {
    let numbers = value.clone().split_at_commas();
    if numbers.len() != Ability::ALL.len() {
        let message = "give six scores with commas and no spaces: STR,INT,WIS,DEX,CON,CHA";
        return Err(Diagnostic::at(value.span, message));
    }
    Ability::ALL
        .iter()
        .zip(numbers)
        .map(|(&ability, score)| Ok(Field::Score(ability, score.number(-99..=99)?)))
        .collect()
}
