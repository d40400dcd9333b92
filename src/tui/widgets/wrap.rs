//! Fitting tagged text to a width.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::narration::markup::{Line, Role};

type Piece<'a> = (&'a str, Role);

fn pieces(line: &Line) -> Vec<Piece<'_>> {
    line.spans()
        .iter()
        .flat_map(|span| span.text().graphemes(true).map(|piece| (piece, span.role)))
        .collect()
}

/// How many of the pieces fit.
fn fitting(pieces: &[Piece], room: usize) -> usize {
    let mut used = 0;
    let overflows = |(piece, _): &Piece| {
        used += piece.width();
        used > room
    };
    pieces.iter().position(overflows).unwrap_or(pieces.len())
}

fn extended(line: Line, pieces: &[Piece]) -> Line {
    let runs = pieces.chunk_by(|left, right| left.1 == right.1);
    runs.fold(line, |line, run| {
        line.with(run[0].1, run.iter().map(|piece| piece.0).collect::<String>())
    })
}

/// Breaks at spaces where it can. Later rows keep the line's indent, and add `hang` to it.
pub(in crate::tui) fn wrap(line: &Line, width: usize, hang: usize) -> Vec<Line> {
    if line.width() <= width || width == 0 {
        return vec![line.clone()];
    }
    let pieces = pieces(line);
    let is_space = |piece: &Piece| piece.0 == " ";
    let later_indent =
        (pieces.iter().take_while(|piece| is_space(piece)).count() + hang).min(width / 2);
    let mut rows = Vec::new();
    let mut rest = &pieces[..];
    let mut indent = 0;
    while !rest.is_empty() {
        let most = fitting(rest, width - indent).max(1);
        let first_letter = rest.iter().position(|piece| !is_space(piece)).unwrap_or(0);
        let at_space = rest
            .get(..=most)
            .and_then(|row| row.iter().rposition(is_space))
            .filter(|&end| end > first_letter);
        let (row, after) = rest.split_at(at_space.unwrap_or(most));
        rows.push(extended(Line::of(Role::Plain, " ".repeat(indent)), row));
        rest = &after[after.iter().take_while(|piece| is_space(piece)).count()..];
        indent = later_indent;
    }
    rows
}

pub(in crate::tui) fn wrap_all(lines: &[Line], width: u16) -> Vec<Line> {
    lines.iter().flat_map(|line| wrap(line, width.into(), 0)).collect()
}

/// Exactly `width` columns: padded, or cut with an ellipsis.
pub(in crate::tui) fn fitted(line: Line, width: usize) -> Line {
    let line = if line.width() > width {
        let pieces = pieces(&line);
        extended(Line::new(), &pieces[..fitting(&pieces, width.saturating_sub(1))])
            .muted("…".repeat(width.min(1)))
    } else {
        line
    };
    let padding = " ".repeat(width.saturating_sub(line.width()));
    line.plain(padding)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str, width: usize) -> Vec<String> {
        wrap(&Line::of(Role::Plain, text), width, 1).iter().map(Line::to_string).collect()
    }

    #[test]
    fn rows_break_at_spaces_and_hang() {
        assert_eq!(rows("  one two three", 9), ["  one two", "   three"]);
    }

    #[test]
    fn a_long_word_is_split_by_columns() {
        assert_eq!(rows("竜竜竜竜", 5), ["竜竜", " 竜竜"]);
    }

    #[test]
    fn a_cut_leaves_an_ellipsis() {
        assert_eq!(fitted(Line::of(Role::Name, "Hildegard"), 5).to_string(), "Hild…");
        assert_eq!(fitted(Line::of(Role::Name, "Pip"), 5).to_string(), "Pip  ");
    }
}
