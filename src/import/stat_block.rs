//! Reading a monster from the one-line stat blocks that adventures print.

use std::ops::Range;

use crate::content::{
    Alignment, Blow, CLASSES, Condition, Delivery, Moment, Monster, Quantity, Rider, SaveKind,
    Saves, Special,
};
use crate::names::{Keyword, Name, fold};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StatBlockError {
    pub span: Range<usize>,
    pub problem: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Ac,
    Hd,
    Hp,
    Attacks,
    Damage,
    Thac0,
    Moves,
    Saves,
    Morale,
    Alignment,
    Xp,
    Appearing,
    Treasure,
}

const LABELS: [(Label, &[&str]); 13] = [
    (Label::Ac, &["armour class", "armor class", "ac"]),
    (Label::Hd, &["hit dice", "hd"]),
    (Label::Hp, &["hit points", "hp"]),
    (Label::Attacks, &["attacks", "attack", "#att", "#at", "att", "atk"]),
    (Label::Damage, &["damage", "dmg", "dam", "d"]),
    (Label::Thac0, &["thac0", "thaco"]),
    (Label::Moves, &["movement", "move", "mv"]),
    (Label::Saves, &["saving throws", "save as", "saves", "save", "sv"]),
    (Label::Morale, &["morale", "ml"]),
    (Label::Alignment, &["alignment", "al"]),
    (Label::Xp, &["xp"]),
    (Label::Appearing, &["number appearing", "no. appearing", "na"]),
    (Label::Treasure, &["treasure type", "tt"]),
];

/// Each label with the bytes that it and its value take. Labels count only outside brackets, and only once.
fn labels(text: &str) -> Vec<(Label, usize, usize)> {
    let mut found: Vec<(Label, usize, usize)> = Vec::new();
    for (start, _) in
        outside_brackets(text).filter(|&(start, _)| !text[..start].ends_with(char::is_alphanumeric))
    {
        let spelt = |word: &&&str| {
            let is_word = text
                .get(start..start + word.len())
                .is_some_and(|there| there.eq_ignore_ascii_case(word));
            is_word
                && text[start + word.len()..]
                    .starts_with(|c: char| c.is_whitespace() || matches!(c, ':' | '=' | '*'))
        };
        let Some((label, word)) =
            LABELS.iter().find_map(|(label, words)| Some((*label, words.iter().find(spelt)?)))
        else {
            continue;
        };
        let previous = found.last().map(|&(label, ..)| label);
        // `D` is damage only after the attacks; among the saves it is death. `3 hp` has its number before it.
        let is_other_word = (*word == "d" && previous != Some(Label::Attacks))
            || (label == Label::Hp
                && !text[start + word.len()..]
                    .trim_start_matches([' ', ':', '=', '*'])
                    .starts_with(char::is_numeric))
            || (previous.is_none() && !matches!(label, Label::Ac | Label::Hd));
        if !is_other_word && found.iter().all(|&(seen, _, end)| seen != label && end <= start) {
            found.push((label, start, start + word.len()));
        }
    }
    found
}

fn outside_brackets(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_usize;
    text.char_indices().filter(move |&(_, letter)| {
        depth = match letter {
            '(' | '[' => depth + 1,
            ')' | ']' => depth.saturating_sub(1),
            _ => depth,
        };
        depth == 0
    })
}

/// Where the figures of a stat block begin, if the text holds one.
pub(crate) fn start(text: &str) -> Option<usize> {
    let labels = labels(text);
    let has = |wanted| labels.iter().any(|&(label, ..)| label == wanted);
    (has(Label::Ac) && has(Label::Hd)).then(|| labels[0].1)
}

/// The name is whatever stands before the figures, up to a colon or a full stop.
pub(crate) fn read(text: &str) -> Result<Monster, StatBlockError> {
    let whole = |problem: &str| StatBlockError { span: 0..text.len(), problem: problem.into() };
    let figures = start(text).ok_or_else(|| whole("a stat block needs at least AC and HD, as in `Bog imp AC 6, HD 1-1, Att 1 × bite (1d4)`"))?;
    let (name, about) =
        text[..figures].split_once([':', '.', '(']).unwrap_or((&text[..figures], ""));
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    if name.is_empty() {
        return Err(StatBlockError {
            span: 0..0,
            problem: "put the monster's name before its figures".into(),
        });
    }
    let mut monster = Monster::bare(name.into());
    monster.about = Some(about.trim_matches(|c: char| !c.is_alphanumeric()))
        .filter(|about| about.contains(char::is_alphabetic))
        .unwrap_or_default()
        .into();
    let labels = labels(text);
    for (index, &(label, label_start, value_start)) in labels.iter().enumerate() {
        let end = labels.get(index + 1).map_or(text.len(), |next| next.1);
        let (value, remark) =
            text[value_start..end].split_once(". ").unwrap_or((&text[value_start..end], ""));
        let value =
            fold(&value.replace('½', "1/2").replace(
                "**",
                if label == Label::Hd && !value.starts_with('*') { "**" } else { "" },
            ));
        let value = value.trim_matches(|c: char| c.is_whitespace() || ",;:=.".contains(c));
        if let Err(example) = store(&mut monster, label, value) {
            let problem = format!(
                "`{}` cannot be read; write it like `{example}`",
                text[label_start..end].trim_end_matches([',', ';', ' '])
            );
            return Err(StatBlockError { span: label_start..end, problem });
        }
        if remark.contains(char::is_alphabetic) {
            monster.specials.push(Special(Moment::Meeting, "Note".into(), remark.trim().into()));
        }
    }
    Ok(monster)
}

/// The whole numbers of a text, in order. A comma joins thousands.
fn numbers<N: TryFrom<i64>>(text: &str) -> impl Iterator<Item = N> {
    let runs = text
        .split(|c: char| !c.is_ascii_digit() && !matches!(c, '-' | ','))
        .map(|run| run.trim_matches(','));
    runs.filter_map(|run| run.replace(',', "").parse::<i64>().ok())
        .map_while(|number| N::try_from(number).ok())
}

/// On failure, gives an example of what was wanted.
fn store(monster: &mut Monster, label: Label, value: &str) -> Result<(), &'static str> {
    match label {
        Label::Ac => monster.ac = Some(numbers(value).next().ok_or("AC 6")?),
        Label::Hd => {
            monster.hd =
                value.split(['(', ',']).next().unwrap_or(value).parse().map_err(|_| "HD 2+1*")?
        }
        // A list is the hit points of several, which are then better rolled.
        Label::Hp => {
            monster.hp =
                numbers(value).next().filter(|&hp| hp > 0 && numbers::<u16>(value).count() == 1)
        }
        Label::Attacks => {
            monster.attacks = routines(value, &mut monster.specials)
                .ok_or("Att 2 × claw (1d3), 1 × bite (1d6)")?
        }
        Label::Damage => {
            monster.attacks = vec![with_damage(value, monster).ok_or("Damage 1d4/1d4/1d8")?]
        }
        Label::Thac0 => monster.thac0 = Some(numbers(value).next().ok_or("THAC0 19")?),
        Label::Moves => {
            monster.moves =
                value.split('/').map(movement).collect::<Option<_>>().ok_or("MV 120' (40')")?
        }
        Label::Saves => {
            monster.saves = Some(saves(value).ok_or("SV D12 W13 P14 B15 S16` or `SV F1")?)
        }
        Label::Morale => {
            monster.morale =
                Some(numbers(value).next().filter(|score| (2..=12).contains(score)).ok_or("ML 7")?)
        }
        Label::Alignment => {
            let begins = |alignment: &Alignment| {
                value.get(..1).is_some_and(|letter| alignment.word().starts_with(letter))
            };
            monster.alignment = Alignment::ALL.iter().copied().filter(begins).collect();
        }
        Label::Xp => monster.xp = Some(numbers(value).next().ok_or("XP 25")?),
        Label::Appearing => {
            let (dungeon, lair) = value.split_once('(').unwrap_or((value, value));
            monster.appearing = Some(quantity(dungeon).zip(quantity(lair)).ok_or("NA 2d4 (6d10)")?);
        }
        Label::Treasure => {
            let letters = value
                .split(|c: char| !c.is_alphanumeric())
                .filter_map(|word| word.parse::<char>().ok());
            monster.treasure = letters
                .filter(|letter| ('a'..='v').contains(letter))
                .map(|letter| letter.to_ascii_uppercase())
                .collect();
        }
    }
    Ok(())
}

/// The dice or number that the text begins with. `2-8` is the older way to print 2d4.
fn quantity(text: &str) -> Option<Quantity> {
    let packed = text.replace(' ', "");
    let start = packed
        .split(|c: char| !c.is_ascii_digit() && !"d+-x".contains(c))
        .next()?
        .trim_end_matches(['d', '+', '-', 'x']);
    match start
        .split_once('-')
        .and_then(|(low, high)| Some((low.parse::<u32>().ok()?, high.parse::<u32>().ok()?)))
    {
        Some((low @ 1.., high)) if high % low == 0 => format!("{low}d{}", high / low).parse().ok(),
        Some((low @ 1.., high)) => {
            format!("1d{}+{}", high.checked_sub(low - 1)?, low - 1).parse().ok()
        }
        _ => start.parse().ok(),
    }
}

fn split_outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let cuts = outside_brackets(text)
        .filter(|&(start, _)| text[start..].starts_with(separator))
        .map(|(start, _)| start);
    let mut from = 0;
    cuts.chain([text.len()])
        .map(|cut| text[std::mem::replace(&mut from, cut + separator.len()).min(cut)..cut].trim())
        .collect()
}

fn routines(text: &str, specials: &mut Vec<Special>) -> Option<Vec<Vec<Blow>>> {
    let mut routine = |text: &str| {
        let blows = split_outside_brackets(text.trim_matches(['[', ']']), ",").into_iter();
        blows
            .flat_map(|part| {
                part.split('/')
                    .filter(|_| !part.contains('('))
                    .chain(part.contains('(').then_some(part))
            })
            .map(|part| blow(part, specials))
            .collect()
    };
    if text == "none" {
        Some(Vec::new())
    } else {
        split_outside_brackets(text, " or ").into_iter().map(&mut routine).collect()
    }
}

/// `2 x claw (1d3 + poison)`
fn blow(text: &str, specials: &mut Vec<Special>) -> Option<Blow> {
    let (head, effect) = text.trim().split_once('(').unwrap_or((text.trim(), ""));
    let name = head.trim_start_matches(char::is_numeric);
    let times = if name.len() < head.len() {
        head[..head.len() - name.len()].parse().ok().filter(|&times| times > 0)?
    } else {
        1
    };
    let name = name.trim().strip_prefix("x ").unwrap_or(name).trim();
    let mut blow =
        Blow { times, ..Blow::plain(if name.is_empty() { "attack" } else { name }.into(), None) };
    if name.contains("breath") {
        blow.by = Delivery::Breath { span: None, daily: None };
    }
    add_effect(&mut blow, effect.trim_end_matches(')'), specials)?;
    Some(blow)
}

fn add_effect(blow: &mut Blow, effect: &str, specials: &mut Vec<Special>) -> Option<()> {
    let begins_with_amount =
        effect.trim_start().trim_start_matches('d').starts_with(char::is_numeric);
    let mut words = effect;
    if begins_with_amount {
        let end = effect.char_indices().find(|&(at, c)| {
            c.is_alphabetic()
                && !effect[at + c.len_utf8()..].trim_start().starts_with(char::is_numeric)
        });
        let (amount, rest) = effect.split_at(end.map_or(effect.len(), |(at, _)| at));
        blow.damage = Some(quantity(amount)?);
        words = rest;
    }
    let inflict = |condition, lasts: &str| Rider::Inflict {
        condition,
        save: Some(SaveKind::Paralysis),
        modifier: 0,
        lasts: lasts.parse().ok(),
        spares: Vec::new(),
    };
    match words.trim() {
        "" => {}
        words if words.contains("weapon") => blow.damage = blow.damage.or("1d6".parse().ok()),
        "poison" => blow.riders.push(Rider::Poison { modifier: 0, onset: None }),
        "paralysis" => blow.riders.push(inflict(Condition::Paralysed, "2d4 turns")),
        "petrification" => blow.riders.push(inflict(Condition::Petrified, "")),
        "energy drain" => blow.riders.push(Rider::Drain { levels: 1, midway: false }),
        words => {
            blow.riders.push(Rider::See(words.into()));
            specials.push(Special(
                Moment::Lore,
                words.into(),
                "As the adventure describes.".into(),
            ));
        }
    }
    Some(())
}

/// The older form, in which damage is listed apart: one amount for each attack, or for each kind of attack.
fn with_damage(text: &str, monster: &mut Monster) -> Option<Vec<Blow>> {
    let listed = monster
        .attacks
        .first()
        .cloned()
        .unwrap_or_else(|| vec![Blow::plain("attack".into(), None)]);
    let amounts: Vec<_> = text.split('/').collect();
    let singly = |blow: &Blow| vec![Blow { times: 1, ..blow.clone() }; blow.times.into()];
    let mut blows = if amounts.len() > listed.len() {
        listed.iter().flat_map(singly).collect()
    } else {
        listed
    };
    for (index, blow) in blows.iter_mut().enumerate() {
        add_effect(blow, amounts.get(index).or(amounts.last())?, &mut monster.specials)?;
    }
    (amounts.len() <= blows.len()).then_some(blows)
}

fn movement(text: &str) -> Option<(u16, Name)> {
    let manner = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| word.len() > 2)
        .collect::<Vec<_>>()
        .join(" ");
    Some((numbers(text).next()?, manner.into()))
}

/// Five numbers, or a class and a level.
fn saves(text: &str) -> Option<Saves> {
    let figures: Vec<_> = numbers::<u8>(text).collect();
    if let Some(five) = figures.first_chunk() {
        return Some(Saves(*five));
    }
    if ["nh", "nm", "normal"].iter().any(|word| text.starts_with(word)) {
        return Some(Saves::NORMAL_HUMAN);
    }
    let class = CLASSES
        .iter()
        .find(|class| text.get(..1).is_some_and(|letter| fold(&class.name).starts_with(letter)))?;
    Some(class.band(*figures.first().filter(|_| figures.len() == 1)?).1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blows(monster: &Monster) -> Vec<Vec<String>> {
        let told = |blow: &Blow| {
            format!(
                "{}×{} {}",
                blow.times,
                blow.name,
                blow.damage.map(String::from).unwrap_or_default()
            )
        };
        monster.attacks.iter().map(|routine| routine.iter().map(told).collect()).collect()
    }

    #[test]
    fn the_modern_form() {
        let text = "Bog imp: AC 6 [13], HD 1-1 (3hp), Att 1 × weapon (1d6), THAC0 19 [0], MV 60’ (20’), SV D14 W15 P16 B17 S18, ML 7, XP 5";
        let imp = read(text).unwrap();
        assert_eq!(
            (&*imp.name, imp.ac, imp.hd.to_string(), imp.hp),
            ("Bog imp", Some(6), "1-1".into(), None)
        );
        assert_eq!(
            (imp.thac0, imp.morale, imp.xp, imp.saves),
            (Some(19), Some(7), Some(5), Some(Saves([14, 15, 16, 17, 18])))
        );
        assert_eq!(
            (blows(&imp), imp.moves),
            (vec![vec!["1×weapon 1d6".to_owned()]], vec![(60, "".into())])
        );
    }

    #[test]
    fn routines_riders_and_remarks() {
        let text = "Wyrm AC –1 [20], HD 10** (45hp), Att [2 × claw (1d8), 1 × bite (4d8 + poison)] or breath, \
                    MV 90’ (30’) / 240’ (80’) flying, XP 2,300, NA 1d4 (1d6), TT H. Sleeps by day.";
        let wyrm = read(text).unwrap();
        assert_eq!(
            (wyrm.ac, wyrm.hd.stars, wyrm.xp, &wyrm.treasure[..]),
            (Some(-1), 2, Some(2300), &['H'][..])
        );
        assert_eq!(blows(&wyrm), [vec!["2×claw 1d8", "1×bite 4d8"], vec!["1×breath "]]);
        assert_eq!(wyrm.attacks[0][1].riders, [Rider::Poison { modifier: 0, onset: None }]);
        assert_eq!(
            (wyrm.moves[1].clone(), &*wyrm.specials[0].2),
            ((240, "flying".into()), "Sleeps by day.")
        );
    }

    #[test]
    fn the_older_form() {
        let ape =
            read("Ape (3): AC 6; HD 4; hp 18; #AT 3; D 1-4/1-4/2-7; MV 120'; Save F2; ML 7; AL N")
                .unwrap();
        assert_eq!(blows(&ape), [["1×attack 1d4", "1×attack 1d4", "1×attack 1d6+1"]]);
        assert_eq!(
            (&*ape.name, ape.hp, ape.saves),
            ("Ape", Some(18), Some(Saves([12, 13, 14, 15, 16])))
        );
    }

    #[test]
    fn a_figure_that_cannot_be_read_is_pointed_at() {
        let text = "Imp AC 6, HD many, ML 7";
        assert_eq!(&text[read(text).unwrap_err().span], "HD many, ");
        assert!(read("AC 6, HD 1").unwrap_err().problem.contains("name"));
    }
}
