//! Text tagged by meaning. Only a front end's theme turns a meaning into a colour.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// What a piece of text is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Plain,
    /// Background detail: arithmetic, comments, remarks.
    Muted,
    /// A creature, a table or a library entry.
    Name,
    Heading,
    /// The number or text that was asked for.
    Total,
    Good,
    Bad,
    /// Something that the referee should act on.
    Warning,
    /// Something to type or press.
    Key,
    /// A die with nothing special about it.
    Die,
    Dropped,
    Rerolled,
    Exploded,
    CriticalSuccess,
    CriticalFailure,
    /// The mark after a face read from a real die.
    Typed,
    /// Where the party is, on a map.
    Party,
    /// The three kinds of country that a map has colours for.
    Vegetation,
    Highland,
    Water,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    text: String,
    pub role: Role,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// One line of output. It never holds a control character, whatever users wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    spans: Vec<Span>,
    /// Dice, arithmetic and reminders, which the story reads without.
    pub is_working: bool,
}

impl Line {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn of(role: Role, text: impl fmt::Display) -> Self {
        Self::new().with(role, text)
    }

    pub fn push(&mut self, role: Role, text: impl fmt::Display) {
        let text = printable(text.to_string());
        match self.spans.last_mut() {
            Some(last) if last.role == role => last.text.push_str(&text),
            _ if text.is_empty() => {}
            _ => self.spans.push(Span { text, role }),
        }
    }

    pub fn with(mut self, role: Role, text: impl fmt::Display) -> Self {
        self.push(role, text);
        self
    }

    pub fn plain(self, text: impl fmt::Display) -> Self {
        self.with(Role::Plain, text)
    }

    pub fn muted(self, text: impl fmt::Display) -> Self {
        self.with(Role::Muted, text)
    }

    pub fn then(mut self, rest: Self) -> Self {
        self.spans.extend(rest.spans);
        self
    }

    /// Our own text, in which backticks mark something to type.
    pub fn prose(text: &str) -> Self {
        let roles = [Role::Plain, Role::Key].into_iter().cycle();
        text.trim_end()
            .split('`')
            .zip(roles)
            .fold(Self::new(), |line, (part, role)| line.with(role, part))
    }

    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        parts.into_iter().reduce(|line, part| line.muted(separator).then(part)).unwrap_or_default()
    }

    /// Keeps it on one row when the line that holds it is wrapped.
    pub fn unbreakable(mut self) -> Self {
        self.spans.iter_mut().for_each(|span| span.text = span.text.replace(' ', "\u{a0}"));
        self
    }

    /// Without the spaces at its end.
    pub fn trimmed(mut self) -> Self {
        while self.spans.pop_if(|last| last.text.trim_end().is_empty()).is_some() {}
        self.spans
            .last_mut()
            .into_iter()
            .for_each(|last| last.text.truncate(last.text.trim_end().len()));
        self
    }

    pub fn working(self) -> Self {
        Self { is_working: true, ..self }
    }

    pub fn unindented(mut self) -> Self {
        if let Some(first) = self.spans.first_mut() {
            first.text = first.text.trim_start().to_owned();
        }
        self
    }

    pub fn without_first_span(&self) -> Self {
        Self { spans: self.spans.iter().skip(1).cloned().collect(), ..*self }
    }

    /// Two spaces set the dice apart from the words that they led to. This is the words alone.
    pub fn without_dice(mut self) -> Self {
        let last_total = self.spans.iter().rposition(|span| span.role == Role::Total).unwrap_or(0);
        let first_die = self.spans.iter().position(|span| span.role == Role::Die).unwrap_or(0);
        let gap = (last_total + 1..first_die)
            .find_map(|index| Some((index, self.spans[index].text.rfind("  ")?)));
        if let Some((index, byte)) = gap {
            self.spans.truncate(index + 1);
            self.spans[index].text.truncate(byte);
        }
        self
    }

    /// `2d6: [4, 2] = 6` as `→ 6  2d6: [4, 2]`.
    pub fn result_first(mut self) -> Self {
        let is_equals = |span: &Span| span.role == Role::Muted && span.text.ends_with(" = ");
        let Some(equals) = self.spans.iter().rposition(is_equals).filter(|_| !self.is_working)
        else {
            return self;
        };
        let length =
            self.spans[equals + 1..].iter().take_while(|span| span.role != Role::Muted).count();
        let mut result: Vec<_> = self.spans.drain(equals + 1..equals + 1 + length).collect();
        let before = &mut self.spans[equals].text;
        before.truncate(before.len() - " = ".len());
        // The arrow keeps it apart from the entry's number where there is no colour.
        result.insert(0, Span { text: "→\u{a0}".into(), role: Role::Muted });
        result.push(Span { text: "  ".into(), role: Role::Muted });
        // An indented line keeps its indent.
        let indent = usize::from(self.spans[0].text.trim().is_empty());
        self.spans.splice(indent..indent, result);
        self
    }

    pub fn has_dice(&self) -> bool {
        use Role::{CriticalFailure, CriticalSuccess, Die, Dropped, Exploded, Rerolled};
        self.spans.iter().any(|span| {
            matches!(
                span.role,
                Die | Dropped | Rerolled | Exploded | CriticalSuccess | CriticalFailure
            )
        })
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn width(&self) -> usize {
        self.spans.iter().map(|span| span.text.width()).sum()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans.iter().try_for_each(|span| f.write_str(&span.text.replace('\u{a0}', " ")))
    }
}

pub(crate) fn plain_text(lines: &[Line]) -> String {
    lines.iter().map(Line::to_string).collect::<Vec<_>>().join("\n")
}

/// Replaces what a terminal would obey rather than show, one character for one.
pub(crate) fn printable(text: String) -> String {
    let obeyed =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(obeyed) {
        return text;
    }
    let shown = |c: char| match c {
        c if !obeyed(c) => c,
        c if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(shown).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_never_pass() {
        let line = Line::of(Role::Name, "a\u{1b}[2J\tb\u{9b}\u{202e}");
        assert_eq!(line.to_string(), "a\u{fffd}[2J b\u{fffd}\u{fffd}");
    }
}
