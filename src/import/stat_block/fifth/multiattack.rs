//! The routines that a Multiattack allows. All texts here are folded.

use super::{Played, effects};
use crate::content::{Blow, Delivery};

const NUMBERS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

pub(super) fn number(word: &str) -> Option<u8> {
    let spelt = NUMBERS.iter().zip(1..).find(|(it, _)| **it == word).map(|(_, count)| count);
    let count = spelt.or(["a", "an"].contains(&word).then_some(1)).or(word.parse().ok());
    count.filter(|count| (1..=20).contains(count))
}

/// The blow that prose calls by this name, in the singular or the plural.
pub(super) fn named<'a>(name: &str, blows: &'a [Blow]) -> Option<&'a Blow> {
    let name = name.trim_end_matches('s');
    let own = |blow: &Blow| blow.name.trim_end_matches('s').to_owned();
    blows.iter().find(|blow| own(blow) == name).or_else(|| {
        let mut alike = blows.iter().filter(|blow| own(blow).ends_with(&format!(" {name}")));
        alike.next().filter(|_| alike.next().is_none())
    })
}

/// The first is the usual one. There are none if it cannot be told what that is.
pub(super) fn routines(text: &str, blows: &[Blow]) -> (Vec<Vec<Blow>>, Played) {
    let Some(found) = pattern!(r"^(.*?)\bmakes? (?:either )?([^.]*)(.*)$").captures(text) else {
        return (Vec::new(), Played::Part);
    };
    let is_alone = effects::is_spent(&found[3])
        && !pattern!(r"[.,]|\b(and|if|while|uses?)\b").is_match(&found[1]);
    let sentence = &found[2];
    let counted = pattern!(r"^(\w+) (?:melee |ranged |weapon )*attacks ?(?::|--|—|-) ?(.*)$");
    let (total, list) = match counted.captures(sentence) {
        Some(found) => (number(&found[1]), found.get(2).map_or("", |it| it.as_str())),
        None => (None, sentence),
    };
    let mut played = Played::whole_if(is_alone);
    let mut routines: Vec<Vec<Blow>> = Vec::new();
    if let Some((routine, own)) = of_any_attacks(list, blows) {
        return (vec![routine], played.and(own));
    }
    for choice in pattern!(r"(?:,|--|—| )+or ").split(list) {
        let (routine, own) = routine(choice, blows);
        let count: u32 = routine.iter().map(|blow| u32::from(blow.times)).sum();
        // Without a total, `a bite and a claw or a sting` does not say what the sting replaces.
        let is_clear = match total {
            Some(total) => count == u32::from(total),
            None => count > 0 && routines.first().is_none_or(|first| first.len() == 1),
        };
        if !is_clear {
            return (routines, Played::Part);
        }
        played = played.and(own);
        routines.push(routine);
    }
    (routines, played)
}

fn routine(choice: &str, blows: &[Blow]) -> (Vec<Blow>, Played) {
    let with = pattern!(
        r"^(?:makes )?(\w+) (?:(melee|ranged) )?(?:weapon )?(?:attacks? )?(?:with (?:its|his|her|their|a|the) |to )([\w' -]+?)( \(.*)?$"
    );
    let bare = pattern!(
        r"^(?:makes )?(\w+) (?:(melee|ranged) )?(?:weapon )?(?:([\w' -]+?) )?attacks?( .*)?$"
    );
    let mut routine = Vec::new();
    let mut played = Played::Whole;
    for part in pattern!(r",? and |, ").split(choice) {
        let read = with.captures(part).or_else(|| bare.captures(part)).and_then(|found| {
            let is_ranged = found.get(2).is_some_and(|it| it.as_str() == "ranged");
            let (blow, is_only) = match found.get(3).map(|it| it.as_str()) {
                Some(name) => {
                    let thrown = named(&format!("thrown {name}"), blows).filter(|_| is_ranged);
                    (thrown.or_else(|| named(name, blows))?, true)
                }
                None => {
                    let suits = |it: &&Blow| is_free_attack(it) && it.is_missile() == is_ranged;
                    let mut suited = blows.iter().filter(suits);
                    (suited.next()?, suited.next().is_none())
                }
            };
            let blow = Blow { times: number(&found[1])?, ..blow.clone() };
            Some((blow, is_only && found.get(4).is_none()))
        });
        played = played.and(Played::whole_if(read.as_ref().is_some_and(|it| it.1)));
        routine.extend(read.map(|it| it.0));
    }
    (routine, played)
}

fn is_free_attack(blow: &Blow) -> bool {
    matches!(blow.by, Delivery::Melee | Delivery::Missile(_)) && blow.limit().is_none()
}

/// A count and then a proviso, as in `two attacks, only one of which can be a bite`. It gives one lawful routine.
fn of_any_attacks(text: &str, blows: &[Blow]) -> Option<(Vec<Blow>, Played)> {
    let found =
        pattern!(r"^(\w+) (?:melee )?attacks,? ((?:only one|each|either|using|in any) .*)$")
            .captures(text)?;
    let times = number(&found[1])?;
    let proviso = &found[2];
    let place = |blow: &Blow| proviso.find(blow.name.trim_end_matches('s'));
    let attacks = || blows.iter().filter(|it| is_free_attack(it));
    let repeated = |blow: &Blow, times| Blow { times, ..blow.clone() };
    let routine = if proviso.starts_with("only one") {
        let once = attacks().find(|it| place(it).is_some())?;
        let other = attacks().find(|it| place(it).is_none())?;
        vec![repeated(other, times.checked_sub(1).filter(|&it| it > 0)?), repeated(once, 1)]
    } else if proviso.starts_with("each") && proviso.contains("different") {
        attacks().filter(|it| !it.is_missile()).take(times.into()).cloned().collect()
    } else {
        let first = attacks().filter(|it| place(it).is_some()).min_by_key(|it| place(it))?;
        vec![repeated(first, times)]
    };
    Some((routine, Played::Part)).filter(|it| !it.0.is_empty())
}
