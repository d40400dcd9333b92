//! The telling of what happens to things.

use super::markup::{Line, Role};
use super::{continue_or_begin, counted, joined};
use crate::campaign::Names;
use crate::campaign::event::{Alteration, GearEvent, Holder, How};
use crate::content::{Item, Purse};

pub(super) fn event(event: &GearEvent, names: &Names, lines: &mut Vec<Line>) {
    let (start, rest) = match event {
        GearEvent::Moved { item, from, to, how } => {
            (moving(from, to, *how, names), Line::of(Role::Plain, label(item)))
        }
        GearEvent::Paid { who, price, coin, purse } => {
            let paid = Line::of(Role::Plain, coin.quote(*price));
            // In a run of purchases, each price stands by what it bought.
            match lines
                .pop_if(|last| last.to_string().starts_with(&format!("{} buys ", names.of(*who))))
            {
                Some(bought) => {
                    return lines.push(bought.muted(format!(" ({paid})").replace(' ', "\u{a0}")));
                }
                None => {
                    (names.line(*who).plain(" pays "), paid.muted(format!(", leaving {purse}")))
                }
            }
        }
        GearEvent::Altered { who, item, change: Alteration::Equipped(equipped) } => (
            names.line(*who).plain(if *equipped { " equips " } else { " stows " }),
            Line::of(Role::Plain, &item.name),
        ),
        GearEvent::Altered { who, item, change } => (
            names.line(*who).plain(format!("'s {}: ", item.name)),
            Line::of(Role::Plain, alteration(change)),
        ),
    };
    // Things shared out go round the party again and again; each bearer's make one line.
    let is_shared = |line: &&mut Line| line.to_string().contains(" picks up ");
    match lines
        .iter_mut()
        .rev()
        .take_while(is_shared)
        .find(|line| line.to_string().starts_with(&start.to_string()))
    {
        Some(line) => *line = std::mem::take(line).plain(", ").then(rest),
        None => continue_or_begin(lines, start, rest),
    }
}

fn moving(from: &Holder, to: &Holder, how: How, names: &Names) -> Line {
    match (how, from, to) {
        (_, Holder::Someone(who), Holder::Fund) => names.line(*who).plain(" puts in the fund "),
        (_, Holder::Fund, Holder::Someone(who)) => names.line(*who).plain(" takes from the fund "),
        (_, Holder::Stash(owner), Holder::Someone(who)) if owner != who => {
            names.line(*who).plain(format!(" takes from {}'s stash ", names.of(*owner)))
        }
        (_, Holder::Nobody, Holder::Stash(who)) => names.line(*who).plain("'s stash gains "),
        (How::Destroyed, ..) => Line::of(Role::Bad, "Destroyed: "),
        (_, Holder::Someone(giver), Holder::Someone(taker)) => {
            names.line(*giver).plain(" hands ").then(names.line(*taker)).plain(" ")
        }
        (_, Holder::Someone(who), _) | (_, _, Holder::Someone(who)) => {
            let verb = match how {
                How::Bought => " buys ",
                How::Sold => " sells ",
                How::Earned => " is paid ",
                How::Dropped => " drops ",
                How::Taken | How::Found | How::Recovered => " picks up ",
                How::Thrown => " throws ",
                How::Stored => " stashes ",
                How::Withdrawn => " withdraws ",
                How::Used => return Line::of(Role::Muted, format!("  {} uses ", names.of(*who))),
                How::Given | How::Handed | How::Destroyed => " gets ",
            };
            names.line(*who).plain(verb)
        }
        (_, _, Holder::Hoard) => Line::of(Role::Muted, "Treasure: "),
        _ => Line::of(Role::Muted, "Left behind: "),
    }
}

fn alteration(change: &Alteration) -> String {
    match change {
        Alteration::Equipped(true) => "equipped".into(),
        Alteration::Equipped(false) => "stowed".into(),
        Alteration::Identified(true) => "identified".into(),
        Alteration::Identified(false) => "unidentified".into(),
        Alteration::Name(name) => format!("now called {name}"),
        Alteration::Count(count) => format!("{count} in all"),
        Alteration::Weight(weight) => format!("weighs {weight}"),
        Alteration::Value(copper) => format!("worth {}", Purse::worth(*copper)),
        Alteration::Charges(charges) => format!("{} left", counted(*charges, "charge")),
        Alteration::Spells(spells) => format!("holds {}", joined(spells, ", ")),
        Alteration::Slots(slots) => counted(*slots, "slot"),
        Alteration::Quality(quality) => format!("quality {quality}"),
        Alteration::Bonus(..=0) => "no longer magic".into(),
        Alteration::Bonus(bonus) => format!("now {bonus:+}"),
        Alteration::Read(_) => "read for today".into(),
        Alteration::Note(note) => note.clone(),
    }
}

/// What tells one stack from another of the same name: `Gem (50 gp)`.
pub(crate) fn title(item: &Item) -> String {
    let mut marks = Vec::new();
    marks.extend(
        (item.value > 0 && item.coin.is_none()).then(|| Purse::worth(item.value).to_string()),
    );
    marks.extend(item.charges.map(|charges| counted(charges, "charge")));
    marks.extend(item.spells.iter().map(ToString::to_string));
    match &item.magic {
        _ if marks.is_empty() => item.name.to_string(),
        Some(magic) if magic.spells > 0 && magic.name == item.name => {
            format!("Spell Scroll ({})", marks.join(", "))
        }
        _ => format!("{} ({})", item.name, marks.join(", ")),
    }
}

/// `60 gp`, `Torch ×6`
pub(crate) fn label(item: &Item) -> String {
    let unknown = if item.unidentified { " [unidentified]" } else { "" };
    match (item.coin, item.count) {
        (Some(coin), count) => format!("{count}\u{a0}{coin}"),
        (None, 1) => format!("{}{unknown}", title(item)),
        (None, count) => format!("{}\u{a0}×{count}{unknown}", title(item)),
    }
}
