//! Tagged text as Markdown, in which nothing that a user wrote is markup.

use crate::narration::markup::{Line, Role, printable};

/// For anywhere in a line, a table's cell or a heading.
pub(super) fn escaped(text: &str) -> String {
    let text = printable(text.to_owned()).replace('\u{a0}', " ");
    let mut escaped = String::with_capacity(text.len());
    // What opens a block does so only at the start, or after the digits of a list's number.
    let mut at_start = true;
    for letter in text.chars() {
        if r"\`*_[]<>#|~&$".contains(letter) || (at_start && "-+=.):".contains(letter)) {
            escaped.push('\\');
        }
        at_start &= letter.is_ascii_digit() || letter == ' ';
        escaped.push(letter);
    }
    escaped
}

/// Without its indent, and with totals in bold.
pub(super) fn inline(line: &Line) -> String {
    let spans: Vec<_> = line.spans().iter().map(|span| (span.role, span.text())).collect();
    let mut written = String::new();
    let mut plain = String::new();
    for (index, &(role, text)) in spans.iter().enumerate() {
        // Stars make bold only where they hug a letter or a digit and stand clear of the next word.
        let hugged =
            text.starts_with(char::is_alphanumeric) && text.ends_with(char::is_alphanumeric);
        let follows_bold = index > 0 && plain.is_empty();
        if role == Role::Total && hugged && !follows_bold {
            written += &escaped(&std::mem::take(&mut plain));
            written += &format!("**{}**", escaped(text));
        } else {
            plain += text;
        }
    }
    written += &escaped(&plain);
    written.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::*;

    proptest! {
            #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

            #[test]
            fn any_text_reads_back_as_that_text(parts in prop::collection::vec("[ -~]{1,6}|[-1.#>*_` =a]{1,6}", 1..4)) {
                let line = parts.iter().zip([Role::Plain, Role::Total, Role::Name]).fold(Line::new(), |line, (part, role)| line.with(role, part));
    let markdown = inline(&line);
    let mut read = String::new();
                for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION - Options::ENABLE_SUPERSCRIPT) {
                    match event {
                        Event::Text(text) => read += &text,
                        Event::Start(Tag::Paragraph | Tag::Strong) | Event::End(TagEnd::Paragraph | TagEnd::Strong) => {}
                        markup => prop_assert!(false, "{markup:?} in {markdown}"),
                    }
                }
                prop_assert_eq!(read, line.to_string().split_whitespace().collect::<Vec<_>>().join(" "));
            }
        }
}
