//! The coins, valuables and items that an area's prose places in it.

use super::catalogue::Catalogue;
use std::sync::Arc;

use super::paragraphs::{Form, Paragraph, Topic};
use super::remarks::Remarks;
use super::words::{self, Word, follows, has, is_at};
use super::{bestiary, monsters};
use crate::content::adventure::{Group, Loot};
use crate::content::{Coin, Item, ItemClass, MagicItem, Quantity, enchanted, ordinary, with_bonus};
use crate::names::{Keyword, Name};

const DEALS: &str = "cost costs price priced pay pays paid paying reward rewards bribe bribed bribes offer offers sell sells buy buys \
    toll fee ransom bounty owes owe wager hire demand demands charge give per promises sale";
const CONTAINERS: &str = "chest pouch sack bag purse coffer box strongbox urn pot jar barrel crate treasure hoard loot coin casket";
const GEMS: &str = "gem gemstone jewel ruby rubie emerald sapphire diamond pearl opal garnet topaz amethyst agate onyx";
const JEWELLERY: &str = "ring necklace crown torc bracelet locket brooch amulet circlet earring pendant tiara jewellery jewelry";
const FINDING: &str = "holds hold contains contain containing stashed hidden hides hiding find finds found buried treasure";

fn loot(item: Item, count: Quantity) -> Loot {
    match count {
        Quantity::Fixed(count) => Loot { item: item.counted(count.into()), dice: None },
        dice => Loot { item, dice: Some(dice) },
    }
}

pub(super) fn of(
    catalogue: &Catalogue,
    key: &Name,
    paragraphs: &[Paragraph],
    groups: &[Group],
    remarks: &mut Remarks,
) -> Vec<Loot> {
    let mut found: Vec<Loot> = Vec::new();
    let is_read = |it: &&Paragraph| {
        !matches!(it.topic, Topic::Prices | Topic::Figure | Topic::Exits)
            && (it.form != Form::Quote
                || it.topic == Topic::Treasure
                || it.markdown.starts_with("[!"))
    };
    for paragraph in paragraphs.iter().filter(is_read) {
        for sentence in words::sentences(&paragraph.words) {
            let is_listed = paragraph.topic == Topic::Treasure;
            let is_elsewhere = sentence
                .windows(3)
                .any(|it| it[0].is("in") && it[1].is("area room") && it[2].number().is_some());
            let is_deal = has(sentence, DEALS)
                || (has(sentence, "charges") && !sentence.iter().any(|it| it.is("wand staff rod")));
            if is_elsewhere || (is_deal && !is_listed) {
                continue;
            }
            let mut items = Vec::new();
            let mut gear = Vec::new();
            let mut place = 0;
            while place < sentence.len() {
                place = if let Some((mut loot, end)) = money(catalogue, sentence, place) {
                    gear.pop_if(|(_, at): &mut (Loot, usize)| {
                        loot.as_ref().is_some_and(|it| it.item.coin.is_none()) && place <= *at + 2
                    });
                    if let Some(loot) =
                        loot.as_mut().filter(|it| it.item.coin.is_some() && has(sentence, "each"))
                    {
                        for_each_monster(loot, groups);
                    }
                    items.extend(loot);
                    end
                } else if let Some((item, end)) = magic(catalogue, sentence, place, key, remarks) {
                    let count = place
                        .checked_sub(1)
                        .and_then(|it| sentence[it].quantity())
                        .unwrap_or(Quantity::Fixed(1));
                    let is_again = found.iter().rev().take(20).any(|it| it.item.name == item.name)
                        && follows(sentence, place, "the");
                    items.extend(
                        (!is_again && !follows(sentence, place, "no"))
                            .then(|| loot(Item { unidentified: true, ..item }, count)),
                    );
                    end
                } else if let Some((item, end)) = equipment(catalogue, sentence, place) {
                    let count =
                        place.checked_sub(1).and_then(|it| monsters::count_at(sentence, it));
                    let is_whole = sentence.get(end).is_none_or(|next| {
                        !next.is_naming() && !next.is("with of holds")
                            || next.folded.ends_with("ed")
                            || next.is("left lies")
                    });
                    let is_item = count.is_some()
                        || (is_listed && (place == 0 || follows(sentence, place, ": , and of")));
                    gear.extend((is_whole && is_item).then(|| {
                        (loot(item.clone(), count.map_or(Quantity::Fixed(1), |it| it.0)), end)
                    }));
                    end
                } else {
                    place + 1
                };
            }
            let is_hoard = is_listed
                || has(sentence, FINDING)
                || (!items.is_empty() && !has(sentence, "wears wields armed"));
            found.extend(
                items.into_iter().chain(gear.into_iter().filter(|_| is_hoard).map(|it| it.0)),
            );
        }
    }
    found
}

/// `Each has 1d6 sp` is that many dice.
fn for_each_monster(loot: &mut Loot, groups: &[Group]) {
    let count =
        |group: &Group| if let Quantity::Fixed(count) = group.count { u32::from(count) } else { 1 };
    let heads = groups.iter().take(50).map(count).sum::<u32>().max(1);
    match loot.dice {
        Some(Quantity::Dice(dice)) if dice.modifier() == 0 && dice.multiplier() == 1 => {
            loot.dice = format!("{}d{}", dice.count().saturating_mul(heads), dice.sides())
                .parse()
                .ok()
                .or(loot.dice);
        }
        Some(_) => {}
        None => loot.item.count = loot.item.count.saturating_mul(heads),
    }
}

/// A sum at this place: coins, the worth of a valuable, or neither if it speaks of one already told.
fn money(catalogue: &Catalogue, words: &[Word], place: usize) -> Option<(Option<Loot>, usize)> {
    let is_multiplied = is_at(words, place + 1, "x *") && words.get(place + 2)?.number().is_some();
    let unit = place + if is_multiplied { 3 } else { 1 };
    let word = words.get(unit)?;
    let coin = Coin::from_word(&word.folded)
        .or_else(|| Coin::from_word(word.folded.strip_suffix('s')?))?;
    let has_noun = is_at(words, unit + 1, "pieces piece coins coin");
    let end = unit + 1 + usize::from(has_noun);
    let next = words.get(end).filter(|it| it.is_naming());
    if word.folded.len() > 3 && !has_noun && next.is_some() {
        return None;
    }
    let Some(amount) = words[place].number().filter(|_| !is_multiplied) else {
        let dice = words[place].quantity()?;
        let dice = if is_multiplied {
            format!("{dice}×{}", words[place + 2].number()?).parse().ok()?
        } else {
            dice
        };
        return Some((Some(loot(Item::coins(1, coin), dice)), end));
    };
    if follows(words, place, "its the this that those no") || amount == 0 {
        return Some((None, end));
    }
    let worth = (place.saturating_sub(3)..place).find(|&it| words[it].is("worth valued value"));
    let is_bracketed = follows(words, place, "(") && is_at(words, end, ") each value ea apiece");
    let is_before_noun =
        next.is_some_and(|it| it.is_any_number_of(GEMS) || it.is_any_number_of(JEWELLERY));
    let named = match worth.or(is_bracketed.then(|| place - 1)) {
        Some(at) => thing_before(words, at),
        None if is_before_noun => {
            Some((&words[end..=end], place.checked_sub(1).and_then(|it| words[it].quantity())))
        }
        None => None,
    };
    let is_container = |name: &[Word]| {
        worth.is_none() && name.last().is_some_and(|it| it.is_any_number_of(CONTAINERS))
    };
    let Some((name, count)) = named.filter(|(name, _)| !is_container(name)) else {
        return Some((Some(Loot { item: Item::coins(amount, coin), dice: None }), end));
    };
    let kind = |list, like| name.last().filter(|it| it.is_any_number_of(list)).and(ordinary(like));
    let base = kind(GEMS, "Gem")
        .or(kind(JEWELLERY, "Jewellery"))
        .or(catalogue.equipment(&words::spelt(name)));
    let near = &words[place.saturating_sub(3)..words.len().min(end + 2)];
    let value = u64::from(amount) * coin.in_copper();
    // A sum for several that is not for each is the worth of the lot.
    let count = count.filter(|&it| it != Quantity::Fixed(1));
    let each = count.filter(|_| has(near, "each ea apiece") || is_before_noun);
    let name = match (each, count) {
        (Some(_), _) => bestiary::singular(&words::spelt(name)),
        (None, Some(count)) => format!("{count} {}", words::spelt(name)),
        (None, None) => words::spelt(name),
    };
    let name: Name = words::capitalised(&name).chars().take(60).collect::<String>().into();
    let item = Item { name: name.clone(), value, ..base.cloned().unwrap_or(Item::named(name)) };
    Some((Some(loot(item, each.unwrap_or(Quantity::Fixed(1)))), end))
}

/// The name and the count of the thing whose worth is told at `end`.
fn thing_before(words: &[Word], end: usize) -> Option<(&[Word], Option<Quantity>)> {
    let end = words[..end].iter().rposition(|it| !it.is("( , each is are which -"))? + 1;
    // `guards the chalice` begins a new thing, and `a ring on the altar` does not.
    let is_object =
        |it: usize| it > 0 && words[it].is("the its his her their") && words[it - 1].is_naming();
    let opens = |&it: &usize| {
        words[it].is(", : - | ( and") || is_object(it) || monsters::count_at(words, it).is_some()
    };
    let opening = (end.saturating_sub(12)..end).rfind(opens);
    let count = opening.and_then(|it| monsters::count_at(words, it));
    let from = count
        .map(|it| it.1)
        .or(opening.map(|it| it + 1))
        .unwrap_or(end.saturating_sub(12))
        .min(end);
    let start = match count {
        Some(_) => from,
        None => words[from..end]
            .iter()
            .rposition(|it| !it.is_naming() && !it.is("of") || it.is(FINDING))
            .map_or(from, |it| from + it + 1),
    };
    let length =
        words[start..end].iter().take(6).take_while(|it| it.is_naming() || it.is("of")).count();
    let length = length - usize::from(length > 0 && words[start + length - 1].is("of"));
    (length > 0).then(|| (&words[start..start + length], count.map(|it| it.0)))
}

fn equipment(
    catalogue: &Catalogue,
    words: &[Word],
    place: usize,
) -> Option<(&'static Item, usize)> {
    let skipped = if words[place..].len() > 2
        && words[place].is_any_number_of("vial coil suit")
        && is_at(words, place + 1, "of")
    {
        2
    } else {
        0
    };
    let start = place + skipped;
    let ends = (start + 1..=words.len().min(start + 3))
        .rev()
        .filter(|&end| words[start].is_naming() && words[end - 1].is_naming());
    ends.into_iter()
        .find_map(|end| Some((catalogue.equipment(&words::spelt(&words[start..end]))?, end)))
}

fn magic(
    catalogue: &Catalogue,
    words: &[Word],
    place: usize,
    key: &Name,
    remarks: &mut Remarks,
) -> Option<(Item, usize)> {
    let bonus = |at: usize| {
        words
            .get(at)?
            .folded
            .strip_prefix('+')?
            .parse::<i8>()
            .ok()
            .filter(|it| (1..=5).contains(it))
    };
    if bonus(place).is_none() && !words[place].is_naming() {
        return None;
    }
    // The scroll that follows says more.
    if words[place].is("spell")
        && is_at(words, place + 1, "scroll scrolls")
        && is_at(words, place + 2, "of")
    {
        return None;
    }
    let first = bestiary::singular(&words[place].folded);
    let could_be =
        has(&words[place..words.len().min(place + 3)], "of ball carpet cloak bottle scroll")
            || bonus(place + 1).is_some();
    let mut ends = (place + 2..=words.len().min(place + 8))
        .rev()
        .filter(|&end| could_be && words[end - 1].folded.ends_with(char::is_alphanumeric));
    if let Some((magic, end)) = ends.find_map(|end| {
        Some((catalogue.magic(&format!("{first} {}", words::spelt(&words[place + 1..end])))?, end))
    }) {
        let charges = words[end..]
            .windows(2)
            .take(4)
            .find(|it| it[1].is("charges"))
            .and_then(|it| it[0].number());
        return Some((Item { charges, ..magic }, end));
    }
    if let Some(bonus) = bonus(place) {
        let (base, end) =
            words.get(place + 1).and_then(|_| equipment(catalogue, words, place + 1))?;
        return Some((with_bonus(base, bonus), end));
    }
    if words[place..].iter().take(4).any(|it| it.folded.starts_with('+'))
        && let Some((base, end)) = equipment(catalogue, words, place)
        && let Some(bonus) = bonus(end)
    {
        return Some((with_bonus(base, bonus), end + 1));
    }
    if words[place].is("healing") && is_at(words, place + 1, "potion potions") {
        return Some((catalogue.magic("potion of healing")?, place + 2));
    }
    let class = ItemClass::from_word(&first).filter(|_| is_at(words, place + 1, "of"))?;
    // A spell's name may hold any word, as `protection from evil` does.
    let ends =
        (place + 3..=words.len().min(place + 8)).rev().filter(|_| class == ItemClass::Scroll);
    let mut ends = ends.filter(|&end| words[end - 1].is_naming());
    let scroll = |end| Some((catalogue.scroll_of(&words::spelt(&words[place + 2..end]))?, end));
    if let Some(found) = ends.find_map(scroll) {
        return Some(found);
    }
    let length = words[place + 2..]
        .iter()
        .take(3)
        .take_while(|it| it.is_naming() && !it.is("lies sits rests hidden"))
        .count();
    let is_titled = words.get(place + 2)?.text.starts_with(char::is_uppercase)
        && words[place].text.starts_with(char::is_uppercase);
    if length == 0
        || !(matches!(class, ItemClass::Potion | ItemClass::Wand | ItemClass::Scroll)
            || (is_titled && class != ItemClass::Map))
    {
        return None;
    }
    let power = words::spelt(&words[place + 2..place + 2 + length]);
    let name = format!("{} of {power}", words::capitalised(&first));
    remarks.about(
        Some(key),
        format!("`{name}` is not in the library, so the referee rules on what it does"),
    );
    let magic = MagicItem {
        name: name.into(),
        class,
        about: "As the adventure describes.".into(),
        ..MagicItem::default()
    };
    Some((enchanted(Arc::new(magic), None), place + 2 + length))
}
