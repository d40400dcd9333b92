//! RON: one table, or a list of them.

use super::Lines;
use crate::tables::draft::Draft;
use crate::tables::error::{ReadError, ReadFault};
use crate::tables::stored::Stored;

/// Whether it opens as `(name:`, `[Table(rows:` and the like do.
pub(super) fn is_ron(text: &str) -> bool {
    let text = skip_comments(text);
    let text = skip_comments(text.strip_prefix('[').unwrap_or(text));
    let text = skip_comments(text.strip_prefix("Table").unwrap_or(text));
    let field = text.strip_prefix('(').map(skip_comments).unwrap_or_default();
    let after = field.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
    after.len() < field.len() && skip_comments(after).starts_with(':')
}

/// Skips leading spaces, comments and attributes.
fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let skipped = [("//", "\n"), ("/*", "*/"), ("#![", "]")]
            .into_iter()
            .find_map(|(open, close)| text.strip_prefix(open)?.split_once(close));
        match skipped {
            Some((_, rest)) => text = rest,
            None => return text,
        }
    }
}

pub(super) fn drafts(text: &str) -> Result<Vec<Draft>, ReadError> {
    let stored: Result<Vec<Stored>, _> = match skip_comments(text).starts_with('[') {
        true => ron::from_str(text),
        false => ron::from_str(text).map(|table| vec![table]),
    };
    let stored = stored
        .map_err(|error| ReadFault::Ron(error.code.to_string()).at(error.span.end.line.max(1)))?;
    // The RON parser keeps no line numbers, so search the source for each text, starting after the last one found.
    let lines = Lines::of(text);
    let mut reached = 0;
    let mut lost = false;
    let mut line_of = |wanted: &str| {
        let start = wanted.chars().take_while(|&c| c == ' ' || c.is_ascii_alphanumeric()).take(20);
        let quoted: String = std::iter::once('"').chain(start).collect();
        if !lost && !wanted.is_empty() {
            match text[reached..].find(&quoted) {
                Some(at) => reached += at + quoted.len(),
                None => lost = true,
            }
        }
        lines.at(reached)
    };
    stored.into_iter().map(|table| table.draft(&mut line_of)).collect()
}
