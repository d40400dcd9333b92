//! The wording of random tables, and of rolls on them.

use super::markup::{Line, Role};
use crate::tables::{Decks, Draw, Step, Table};

/// Past these, the dice would crowd out the result.
const ROLLS_SHOWN: usize = 8;
const FACES_SHOWN: usize = 12;
const WIDEST_WORKING: usize = 40;
const REMARKS_SHOWN: usize = 8;

/// The table and its dice, the result, and then the dice of the parts.
pub(crate) fn draw(draw: &Draw) -> Vec<Line> {
    let mut rolls = draw.rolls().peekable();
    let mut first = Line::of(Role::Name, draw.table());
    if draw.is_reroll() {
        first.push(Role::Rerolled, " ↻");
    } else if let Some((step, modifier)) = rolls.next_if(|(step, _)| !step.is_column()) {
        first =
            if step.is_certain() { first } else { first.plain("  ").then(dice(step, modifier)) };
    }
    let mut lines = vec![first, Line::new().plain("  ").with(Role::Total, draw.text())];
    let mut rolls = rolls.filter(|(step, _)| !step.is_certain());
    let part = |(step, modifier): (&Step, i64)| {
        let label =
            if step.total().is_some() { format!("{} ", step.label()) } else { String::new() };
        Line::of(Role::Muted, label).then(dice(step, modifier))
    };
    let mut parts: Vec<_> = rolls.by_ref().take(ROLLS_SHOWN).map(part).collect();
    if let more @ 1.. = rolls.count() {
        parts.push(Line::of(Role::Muted, format!("and {more} more")));
    }
    if !parts.is_empty() {
        lines.push(Line::new().plain("  ").then(Line::join(parts, ", ")).working());
    }
    lines
}

/// The same, less the dice of the parts where they would crowd out the story. The whole entry has them.
pub(super) fn told(drawn: &Draw) -> impl Iterator<Item = Line> {
    draw(drawn).into_iter().filter(|line| !line.is_working || line.width() <= WIDEST_WORKING)
}

/// The result alone, for when several draws make one description.
pub(super) fn brief(draw: &Draw) -> Line {
    Line::of(Role::Name, draw.table()).plain(format!(": {}", draw.text()))
}

fn dice(step: &Step, modifier: i64) -> Line {
    if step.is_card() && step.dice().is_empty() {
        return Line::of(Role::Muted, "drawn");
    }
    let faces = step.faces().take(FACES_SHOWN).map(|face| {
        Line::of(Role::Die, face.value).with(Role::Typed, if face.typed { "✎" } else { "" })
    });
    let count = step.faces().count();
    let mut line = Line::of(
        Role::Muted,
        format!("{}{} [", if step.is_card() { "drawn, " } else { "" }, step.dice()),
    )
    .then(Line::join(faces, ", "))
    .muted(if count > FACES_SHOWN { ", …]" } else { "]" });
    if modifier != 0 {
        line = line.muted(format!(
            " {} {}",
            if modifier < 0 { '-' } else { '+' },
            modifier.unsigned_abs()
        ));
    }
    match step.total() {
        Some(total) if !step.faces().map(|face| face.value).eq([total]) => {
            line.muted(" = ").plain(total)
        }
        _ => line,
    }
}

/// What can be rolled again, numbered from 1.
pub(crate) fn parts(draw: &Draw) -> Vec<Line> {
    let numbered = draw.parts().into_iter().zip(1..);
    numbered
        .map(|(part, number)| {
            Line::of(Role::Key, number).muted(format!(" {}: ", part.label)).plain(part.text)
        })
        .collect()
}

fn remark(text: &String) -> Line {
    Line::new().plain("  ").with(Role::Warning, text)
}

/// The first of a reader's remarks. `rest` says where the others can be read.
pub(crate) fn remarks(all: &[String], rest: &str) -> Vec<Line> {
    let more = all.len().saturating_sub(REMARKS_SHOWN);
    let more = (more > 0).then(|| Line::of(Role::Muted, format!("  and {more} more: {rest}")));
    all.iter().take(REMARKS_SHOWN).map(remark).chain(more).collect()
}

/// Those that [`remarks`] leaves out.
pub(super) fn further_remarks(all: &[String]) -> impl Iterator<Item = Line> {
    all.iter().skip(REMARKS_SHOWN).map(remark)
}

/// Its dice, or how many cards it has left if it is being used as a deck.
pub(crate) fn dice_or_cards(table: &Table, decks: &Decks) -> String {
    if table.is_deck() || decks.drawn(table.name()).is_some() {
        format!("{} left", decks.left(table))
    } else {
        table.dice()
    }
}

/// The heading, the columns if there are several, and each row with its chance.
pub(crate) fn page(table: &Table, decks: &Decks) -> Vec<Line> {
    let drawn = decks.drawn(table.name());
    let chances = if table.is_deck() { decks.chances(table) } else { table.chances() };
    let cards = match table.is_deck() || drawn.is_some() {
        true => format!("  deck, {}", dice_or_cards(table, decks)),
        false => String::new(),
    };
    let ranges: Vec<_> = table.rows().iter().map(|row| row.range()).collect();
    let width = ranges.iter().map(String::len).max().unwrap_or(0);
    let mut lines =
        vec![Line::of(Role::Heading, table.name()).muted(format!("  {}{cards}", table.dice()))];
    if table.columns().len() > 1 && table.columns().iter().any(|heading| !heading.is_empty()) {
        let margin = Line::of(Role::Plain, " ".repeat(width + 9)).unbreakable();
        lines.push(margin.with(Role::Name, table.columns().join(" | ")));
    }
    for (((row, range), chance), card) in table.rows().iter().zip(ranges).zip(chances).zip(1..) {
        let margin =
            Line::of(Role::Die, format!("{range:>width$}")).muted(format!(" {chance:>6} "));
        let note = match chance.ways {
            _ if drawn.is_some_and(|drawn| drawn.contains(&card)) => "  (drawn)",
            0 => "  (only with a modifier)",
            _ => "",
        };
        lines.push(margin.unbreakable().plain(" ").plain(row.text()).muted(note));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::narration::markup::plain_text;
    use crate::random::TypedFaces;
    use crate::tables::{How, read};

    const CAMP: &str = "2d6 Camp\n2-6 Quiet\n7-12 1d4 wolves in the [[Sky]]\n13+ A dragon\n\nd2 Sky\n1 rain\n2 snow";

    #[test]
    fn a_draw_shows_its_dice_its_parts_and_what_was_rerolled() {
        let tables = read(CAMP, "").unwrap();
        let shelf: Vec<_> = tables.iter().collect();
        let first = tables[0]
            .roll(How::default().modifier(-1), &shelf, &mut TypedFaces::new([4, 5, 3, 2]))
            .unwrap();
        assert_eq!(
            plain_text(&draw(&first)),
            "Camp  2d6 [4✎, 5✎] - 1 = 8\n  1d4 (3) wolves in the snow\n  1d4 [3✎], Sky 1d2 [2✎]"
        );
        assert_eq!(plain_text(&parts(&first)), "1 1d4: 3\n2 Sky: snow");
        let second = first.reroll(1, &shelf, &mut TypedFaces::new([1])).unwrap();
        assert_eq!(
            plain_text(&draw(&second)),
            "Camp ↻\n  1d4 (3) wolves in the rain\n  Sky 1d2 [1✎]"
        );
    }

    #[test]
    fn a_page_gives_each_rows_chance() {
        assert_eq!(
            plain_text(&page(&read(CAMP, "").unwrap()[0], &Decks::default())),
            "Camp  2d6\n 2-6  41.7%  Quiet\n7-12  58.3%  1d4 wolves in the [[Sky]]\n  13     0%  A dragon  (only with a modifier)"
        );
    }
}
