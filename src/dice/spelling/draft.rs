//! An input that is being rewritten by patterns, and that remembers where each part was typed.

use std::ops::Range;

use regex_lite::{Captures, Regex};

/// Compiles one of our own patterns.
pub(in crate::dice) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a fixed pattern compiles")
}

#[derive(Clone)]
pub(in crate::dice) struct Draft {
    text: String,
    outline: String,
    /// For each byte of `text`, the typed bytes that it stands for.
    origins: Vec<Range<usize>>,
    typed_length: usize,
}

/// One match of a pattern.
pub(in crate::dice) struct Found<'a> {
    text: &'a str,
    groups: Captures<'a>,
}

impl Found<'_> {
    /// What the group holds, as written. Empty if it took no part in the match.
    pub fn group(&self, number: usize) -> &str {
        self.groups.get(number).and_then(|group| self.text.get(group.range())).unwrap_or_default()
    }

    pub fn number(&self, group: usize) -> Option<u32> {
        self.group(group).parse().ok()
    }

    /// The template, with each `$` and digit replaced by that group.
    pub fn fill(&self, template: &str) -> String {
        let mut parts = template.split('$');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for (digit, rest) in parts.filter_map(|part| part.split_at_checked(1)) {
            filled += digit.parse().map_or("", |number| self.group(number));
            filled += rest;
        }
        filled
    }
}

/// A pattern, and what takes the place of its first group.
pub(in crate::dice) struct Rewrite {
    pattern: Regex,
    replacement: Replacement,
}

enum Replacement {
    /// One for each of the first groups, which must not be nested.
    Templates(Vec<&'static str>),
    /// It gives `None` to leave a match as it is.
    Computed(fn(&Found) -> Option<String>),
}

impl Rewrite {
    pub fn new(source: &str, template: &'static str) -> Self {
        Self::of_pair(source, &[template])
    }

    /// Replaces the first two groups at once, as a pair of brackets needs.
    pub fn of_pair(source: &str, templates: &[&'static str]) -> Self {
        Self { pattern: pattern(source), replacement: Replacement::Templates(templates.to_vec()) }
    }

    pub fn computed(source: &str, replace: fn(&Found) -> Option<String>) -> Self {
        Self { pattern: pattern(source), replacement: Replacement::Computed(replace) }
    }
}

impl Draft {
    pub fn new(typed: &str) -> Self {
        let mut draft = Self {
            text: typed.to_owned(),
            outline: outline(typed),
            origins: (0..typed.len()).map(|byte| byte..byte + 1).collect(),
            typed_length: typed.len(),
        };
        // Patterns know only the plain space.
        let spaces = draft.outline.match_indices(|c: char| c.is_whitespace() && c != ' ');
        let edits = spaces.map(|(start, space)| (start..start + space.len(), " ".into())).collect();
        draft.edit(edits);
        draft
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// What patterns are matched against. See [`outline`].
    pub fn outline(&self) -> &str {
        &self.outline
    }

    /// The typed bytes that these bytes of the text stand for.
    pub fn origin(&self, span: Range<usize>) -> Range<usize> {
        let start = self.origins.get(span.start).map_or(self.typed_length, |first| first.start);
        let last = self.origins.get(span).and_then(<[_]>::last);
        start..last.map_or(start, |last| last.end)
    }

    /// Rewrites every match, and gives the place where the first was typed.
    pub fn apply(&mut self, rewrite: &Rewrite) -> Option<Range<usize>> {
        let mut edits = Vec::new();
        for groups in rewrite.pattern.captures_iter(&self.outline) {
            let found = Found { text: &self.text, groups };
            let span = |group| found.groups.get(group).map(|group| group.range());
            match &rewrite.replacement {
                Replacement::Computed(replace) => edits.extend(span(1).zip(replace(&found))),
                Replacement::Templates(templates) => {
                    for (group, template) in (1..).zip(templates) {
                        edits.extend(span(group).map(|span| (span, found.fill(template))));
                    }
                }
            }
        }
        let first = self.origin(edits.first()?.0.clone());
        self.edit(edits);
        Some(first)
    }

    /// The spans must be in order, and must not overlap.
    pub fn edit(&mut self, edits: Vec<(Range<usize>, String)>) {
        for (span, new) in edits.into_iter().rev() {
            // A hidden character is several `_` in the outline, and must not be split.
            if self.text.get(span.clone()).is_none() {
                continue;
            }
            let origin = self.origin(span.clone());
            self.origins.splice(span.clone(), std::iter::repeat_n(origin, new.len()));
            self.text.replace_range(span, &new);
        }
        self.outline = outline(&self.text);
    }
}

/// The notation in `text`, byte for byte, so that no pattern matches a user's own words.
///
/// It is in lower case. Texts, comments and brackets after an operand are filled with `_`.
/// The `[[` and `]]` of an inline roll are `«` and `»`, which are as long.
fn outline(text: &str) -> String {
    let mut outline = String::with_capacity(text.len());
    let mut open_inline_rolls = 0_usize;
    while let Some(next) = text[outline.len()..].chars().next() {
        let rest = &text[outline.len()..];
        let (opening, hidden, closing) = match next {
            '[' if rest.starts_with("[[") => {
                open_inline_rolls += 1;
                ("«", 0, "")
            }
            ']' if open_inline_rolls > 0 && rest.starts_with("]]") => {
                open_inline_rolls -= 1;
                ("»", 0, "")
            }
            '[' if follows_an_operand(&outline) => ("[", bracketed_length(&rest[1..]), "]"),
            '"' => ("\"", quoted_length(&rest[1..]), "\""),
            '#' | '/' if next == '#' || rest.starts_with("//") => {
                let sign = if next == '#' { "#" } else { "//" };
                let end = if open_inline_rolls > 0 { "]]" } else { "\n" };
                (sign, rest.find(end).unwrap_or(rest.len()) - sign.len(), "")
            }
            '\n' => (" ", 0, ""),
            _ => {
                outline.push(next.to_ascii_lowercase());
                continue;
            }
        };
        outline += opening;
        outline.extend(std::iter::repeat_n('_', hidden));
        if outline.len() < text.len() {
            outline += closing;
        }
    }
    outline
}

fn follows_an_operand(before: &str) -> bool {
    let last = before.trim_end().chars().next_back();
    last.is_some_and(|last| !"+-*/(,;{«".contains(last))
}

/// The bytes before the `]` that closes an open bracket, or all of them.
fn bracketed_length(inside: &str) -> usize {
    let mut depth = 1_usize;
    let closes = |byte| {
        match byte {
            b'[' => depth += 1,
            b']' => depth -= 1,
            _ => {}
        }
        depth == 0
    };
    inside.bytes().position(closes).unwrap_or(inside.len())
}

/// The bytes before the quote that closes a text, or all of them.
fn quoted_length(inside: &str) -> usize {
    let mut escaped = false;
    let closes = |byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    inside.bytes().position(closes).unwrap_or(inside.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_hides_a_users_words_and_keeps_each_byte_in_place() {
        for (text, wanted) in [
            ("2D6[Fé]+[1,2] # X\n+1", "2d6[___]+[1,2] #__ +1"),
            ("[[2d6[a]]] [[1 // b]]", "«2d6[_]» «1 //__»"),
            (r#"L[a[2]]; "x\"y" "é"#, r#"l[____]; "____" "__"#),
        ] {
            assert_eq!(outline(text), wanted);
        }
    }

    #[test]
    fn a_rewritten_part_knows_where_it_was_typed() {
        let mut draft = Draft::new("8÷2÷k");
        assert_eq!(draft.apply(&Rewrite::new("(÷)", " / ")), Some(1..3));
        assert_eq!(draft.text(), "8 / 2 / k");
        assert_eq!([6..7, 8..9, 9..9].map(|span| draft.origin(span)), [4..6, 6..7, 7..7]);
    }
}
