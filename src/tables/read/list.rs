//! Lists without ranges: one row a line.

use super::grid::{self, is_one_of};
use super::title::{Title, is_capitals};
use super::{TextLine, single_spaced};
use crate::tables::draft::{Draft, DraftRow};
use crate::tables::error::excerpt;
use crate::tables::remark::Remark;

const BULLETS: [char; 6] = ['•', '◦', '▪', '●', '‣', '·'];

pub(super) fn bare(lines: &[TextLine]) -> Option<Draft> {
    let filled: Vec<_> = lines.iter().filter(|line| !line.is_blank()).copied().collect();
    let is_bullet = |line: &TextLine| line.text.trim_start().starts_with(BULLETS);
    let first_bullet = filled.iter().position(is_bullet);
    let (titles, entries) = filled.split_at(first_bullet.unwrap_or_else(|| title_lines(&filled)));
    let mut draft =
        Draft { line: filled.first().map_or(1, |line| line.number), ..Draft::default() };
    for line in titles {
        let title = Title::of(line.text);
        if title.dice.is_none() && (draft.name.is_some() || title.name.is_none()) {
            draft.remarks.push((line.number, Remark::Note(excerpt(line.text.trim()))));
        }
        title.fill_in(&mut draft);
    }
    for entry in entries.chunk_by(|_, next| first_bullet.is_some() && !is_bullet(next)) {
        let text: Vec<_> =
            entry.iter().map(|line| line.text.trim_start().trim_start_matches(BULLETS)).collect();
        let texts = vec![unquoted(single_spaced(&text.join(" ")))];
        draft.rows.push(DraftRow { line: entry[0].number, range: None, texts });
    }
    (draft.rows.len() > 1).then_some(draft)
}

/// How many lines at the top are not rows.
fn title_lines(lines: &[TextLine]) -> usize {
    let [first, second, third, ..] = lines else { return 0 };
    let is_set_apart = second.number > first.number + 1 && third.number == second.number + 1;
    let is_title = first.text.trim_end().ends_with(':')
        || is_one_of(first.text.trim(), &["result", "results", "name", "names", "entry", "item"])
        || is_set_apart
        || is_capitals(first.text) && !lines[1..].iter().any(|line| is_capitals(line.text));
    // `2d6 goblins` is a row unless the count of rows says otherwise; `d6 Smells` is a header.
    let is_header = |place: usize| {
        let text = lines[place].text.trim();
        let rows = (lines.len() - place - 1) as u64;
        let Title { name, dice: Some(dice) } = Title::of(text) else { return false };
        let is_worded = name.is_none_or(|name| !name.starts_with(char::is_lowercase));
        let is_alone = || lines[place + 1..].iter().all(|line| Title::of(line.text).dice.is_none());
        (is_worded && !text.starts_with(char::is_numeric) || dice.total_count() == rows)
            && is_alone()
    };
    let place = usize::from(is_title);
    place + usize::from(is_header(place))
}

/// A spreadsheet quotes a lone column's cell if it holds a comma or a quote.
fn unquoted(text: String) -> String {
    grid::unquoted(&text).filter(|inner| inner.contains([',', ';', '"'])).unwrap_or(text)
}
