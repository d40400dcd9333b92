//! A complaint about a line of input: what is wrong, where, and the mend.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::narration::markup::{Line, Role, printable};

/// Columns of the input shown on each side of the fault.
const CONTEXT: usize = 36;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub message: String,
    /// Bytes of the input.
    pub span: Option<Range<usize>>,
}

impl Diagnostic {
    pub fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), span: None }
    }

    pub fn at(span: Range<usize>, message: impl ToString) -> Self {
        Self { message: message.to_string(), span: Some(span) }
    }

    /// The message, then the input with carets under the fault.
    pub fn lines(&self, input: &str) -> Vec<Line> {
        let mut lines = vec![Line::of(Role::Bad, &self.message)];
        let parts = self.span.as_ref().and_then(|span| {
            Some((input.get(..span.start)?, input.get(span.clone())?, input.get(span.end..)?))
        });
        if let Some((before, fault, after)) = parts {
            let before = printable(ending(before));
            let fault = printable(beginning(fault));
            let carets = " ".repeat(before.width()) + &"^".repeat(fault.width().max(1));
            lines.push(
                Line::new()
                    .plain("  ")
                    .plain(before)
                    .with(Role::Bad, fault)
                    .plain(beginning(after)),
            );
            lines.push(Line::new().plain("  ").with(Role::Bad, carets));
        }
        lines
    }
}

fn beginning(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

fn ending(text: &str) -> String {
    match text.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("…{}", &text[cut..]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn carets_stand_under_the_fault_by_columns() {
        let lines = Diagnostic::at(7..9, "no").lines("竜 ×2d6");
        let text: Vec<_> = lines.iter().map(Line::to_string).collect();
        assert_eq!(text, ["no", "  竜 ×2d6", "       ^^"]);
    }
}
