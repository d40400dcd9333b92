//! The groups of monsters that a table's result names, such as `2 bandits and 1 ogre`.

use std::ops::Range;
use std::sync::Arc;

use crate::content::Monster;
use crate::names::{fold, plurals, stem};

/// A number before one of these counts something other than heads.
const UNITS: &str = "cp sp ep gp pp gold silver copper coins hp hd xp feet ft foot yards miles rounds turns hours days in % '";
/// A number after one of these is a figure, and not a count.
const LABELS: &str = "level hp hd ac ml morale area room";
/// A monster after one of these is only spoken of.
const ABSENT: &str = "no dead slain";
/// So is one beside these, as in `ogre tracks` and `the tracks of an ogre`.
const TRACES: &str = "tracks track prints footprints spoor droppings corpse corpses carcass bones remains skull skulls statue statues signs";

pub(super) struct Group {
    pub monster: Arc<Monster>,
    /// `None` where the result gives no number.
    pub count: Option<i32>,
}

struct Mention {
    monster: Arc<Monster>,
    words: Range<usize>,
    is_singular: bool,
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Folded words, with each mark of punctuation but the hyphen as a word of its own.
fn words(text: &str) -> Vec<String> {
    let spaced = |c: char| match c {
        '-' => " ".to_owned(),
        _ if c.is_alphanumeric() => c.to_string(),
        _ => format!(" {c} "),
    };
    let text: String = fold(text).chars().map(spaced).collect();
    text.split_whitespace().map(str::to_owned).collect()
}

fn head_count(word: &str) -> Option<i32> {
    const WORDS: [&str; 12] = [
        "one lone single solitary",
        "two pair couple",
        "three trio",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "eleven",
        "twelve dozen",
    ];
    let spelt = || WORDS.iter().zip(1..).find(|(words, _)| is_among(word, words));
    word.parse().ok().or_else(|| Some(spelt()?.1))
}

/// Each monster named, in order. Of two names that share a word, the longer is meant.
fn mentions(text: &[String], monsters: Vec<Arc<Monster>>) -> Vec<Mention> {
    let mut found = Vec::new();
    for monster in monsters {
        let name = fold(stem(&monster.name).replace('-', " ").trim_start_matches("normal "));
        // An index puts the noun first: `Beetle, Fire`.
        let indexed = name.rsplit_once(' ').map(|(kind, noun)| format!("{noun}, {kind}"));
        let irregular = name.strip_suffix("fe").map(|start| format!("{start}ves"));
        let plural = plurals(&name).into_iter().chain(irregular).map(|form| (form, false));
        for (form, is_singular) in
            plural.chain(indexed.into_iter().chain([name]).map(|form| (form, true)))
        {
            let form = words(&form);
            let places = text.windows(form.len().max(1)).enumerate().filter(|(_, it)| *it == form);
            found.extend(places.map(|(start, _)| Mention {
                monster: monster.clone(),
                words: start..start + form.len(),
                is_singular,
            }));
        }
    }
    found.reverse();
    found.sort_by_key(|mention| (mention.words.start, usize::MAX - mention.words.end));
    let mut kept: Vec<Mention> = Vec::new();
    for mention in found {
        match kept.last_mut() {
            Some(last) if mention.words.end <= last.words.end => {}
            // In `3 goblin skeletons` the last name is the creature.
            Some(last) if mention.words.start <= last.words.end && last.is_singular => {
                *last = Mention { words: last.words.start..mention.words.end, ..mention };
            }
            _ => kept.push(mention),
        }
    }
    kept
}

/// The last of the words before a name, less whatever speaks of something else.
fn own_phrase(words: &[String]) -> &[String] {
    let ends_another = |&place: &usize| {
        // `and` or a comma may also join adjectives, as in `2 cold and hungry orcs`.
        let follows_noun = words[..place].last().is_some_and(|word| word.ends_with(['s', ')']));
        let begins_anew =
            words.get(place + 1).is_none_or(|word| is_among(word, "a an some the their"));
        is_among(&words[place], "with ; .")
            || is_among(&words[place], "and ,") && (follows_noun || begins_anew)
    };
    (0..words.len()).rfind(ends_another).map_or(words, |place| &words[place + 1..])
}

/// The nearest number in the words before a name.
fn count_before(words: &[String]) -> Option<i32> {
    let count = |place: usize| {
        let mut after = words[place + 1..].iter().filter(|word| *word != ")");
        let is_figure = after.next().is_some_and(|word| is_among(word, UNITS))
            || words[..place].last().is_some_and(|word| is_among(word, LABELS));
        head_count(&words[place]).filter(|_| !is_figure)
    };
    (0..words.len()).rev().find_map(count)
}

/// The number in `Bandit (1d8 (5))`, `Orc x 3` or `Orc; Number: 3`, and how many words it takes.
fn count_after(words: &[String]) -> Option<(i32, usize)> {
    let is_lead = |word: &&String| {
        let is_dice = word.contains('d') && word.contains(char::is_numeric);
        is_dice || is_among(word, "( x × ; : . # no number appearing count")
    };
    let lead = words.iter().take_while(is_lead).count();
    let is_marked = words[..lead].iter().any(|word| is_among(word, "( x × # no number count"));
    // In `1d4+4 (6)` the total comes after the bonus.
    let has_bonus = words.get(lead..).is_some_and(|rest| {
        let rest = rest.strip_prefix(&["+".to_owned()]).unwrap_or(rest);
        rest.get(1).is_some_and(|word| word == "(")
    });
    let place = match has_bonus {
        true => lead + words[lead..].iter().position(|word| word == "(")? + 1,
        false => lead,
    };
    let is_figure = words.get(place + 1).is_some_and(|word| {
        word.starts_with(char::is_alphabetic) && word != "and" || is_among(word, UNITS)
    });
    let count = words.get(place)?.parse().ok().filter(|_| is_marked && !is_figure)?;
    Some((count, place + 1))
}

pub(super) fn groups(text: &str, monsters: Vec<Arc<Monster>>) -> Vec<Group> {
    let text = words(text);
    let mut groups = Vec::new();
    let mut taken = 0;
    for Mention { monster, words, is_singular } in mentions(&text, monsters) {
        let before = own_phrase(&text[taken.min(words.start)..words.start]);
        let after = &text[words.end..];
        taken = words.end;
        let has_article =
            before.iter().any(|word| is_among(word, "a an")) && !before.contains(&"of".to_owned());
        let is_absent = before.last().is_some_and(|word| is_among(word, ABSENT))
            || before.windows(2).any(|pair| is_among(&pair[0], TRACES) && pair[1] == "of")
            || is_singular && after.first().is_some_and(|word| is_among(word, TRACES));
        let following = count_after(after).filter(|_| count_before(before).is_none());
        taken += following.map_or(0, |(_, length)| length);
        let count = count_before(before)
            .or(following.map(|(count, _)| count))
            .or((has_article && is_singular).then_some(1));
        // `2 orcs; the orcs are drunk` is one group.
        let is_repeated =
            count.is_none() && groups.iter().any(|it: &Group| it.monster.name == monster.name);
        if !is_absent && !is_repeated && count != Some(0) {
            groups.push(Group { monster, count });
        }
    }
    groups
}
