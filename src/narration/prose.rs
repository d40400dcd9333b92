//! A user's Markdown, as lines to read on the screen.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::markup::{Line, Role};
use crate::content::markdown;

/// A line this long was broken by an editor, and not by its writer.
const WRAPPED_WIDTH: usize = 60;

/// A paragraph, an item of a list or a row of a table is one line. Blank lines are left out.
pub(crate) fn lines(markdown: &str) -> Vec<Line> {
    let is_rule = |line: &&String| line.chars().all(|mark| "|-: ".contains(mark));
    unwrapped(markdown)
        .iter()
        .filter(|line| !is_rule(line))
        .map(|line| without_marks(line))
        .collect()
}

fn unwrapped(markdown: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut runs_on = false;
    for line in markdown.lines().map(str::trim) {
        let first = line.split(' ').next().unwrap_or_default();
        let is_numbered =
            first.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok());
        let begins = line.is_empty()
            || line.starts_with(['-', '*', '+', '>', '|', '#'])
            || is_numbered
            || first.ends_with(':');
        match lines.last_mut().filter(|_| runs_on && !begins) {
            Some(last) => last.extend([" ", line]),
            None => lines.push(line.to_owned()),
        }
        runs_on = line.chars().count() >= WRAPPED_WIDTH && !line.starts_with(['|', '#']);
    }
    lines
}

/// Markdown's marks are left out, bold is picked out, and a link is its words.
fn without_marks(text: &str) -> Line {
    let plain = markdown::relinked(text.trim().trim_start_matches(['>', ' ']), |link| {
        Some(link.words().to_owned())
    });
    if plain.starts_with("# ") || plain.starts_with("##") {
        return Line::of(Role::Name, plain.trim_start_matches(['#', ' ']));
    }
    let callout = plain.strip_prefix("[!").and_then(|callout| callout.split_once(']'));
    let callout = callout.map(|(kind, words)| (kind, words.trim_start_matches(['-', '+', ' '])));
    if let Some((kind, "")) = callout.filter(|(kind, _)| !kind.starts_with("read")) {
        return Line::of(Role::Warning, format!("{kind}:"));
    }
    static ITALICS: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(^|[\s\u{a0}(])\*([^*\s][^*]*)\*").ok());
    let plain = callout.map_or(&*plain, |(_, words)| words);
    let plain = ITALICS.as_ref().map_or(plain.into(), |italics| italics.replace_all(plain, "$1$2"));
    plain
        .split("**")
        .zip([Role::Plain, Role::Name].into_iter().cycle())
        .fold(Line::new(), |line, (part, role)| line.with(role, part))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::narration::markup::plain_text;

    #[test]
    fn wrapped_lines_are_joined_and_short_ones_are_not() {
        let long = "The middle of the floor has fallen in, and whoever leaves the";
        let text = format!(
            "{long}\npillars sinks.\nAC 5\n\n{long}\n- [[Pit|hole]]\n|---|\n{long}\n2. Bones"
        );
        assert_eq!(
            plain_text(&lines(&text)),
            format!("{long} pillars sinks.\nAC 5\n{long}\n- hole\n{long}\n2. Bones")
        );
    }

    #[test]
    fn marks_are_left_out_and_a_monster_s_stars_are_not() {
        let text = "> [!secret]\n> A *thin* man, **AC** 5, HD 3* or 4*.";
        assert_eq!(plain_text(&lines(text)), "secret:\nA thin man, AC 5, HD 3* or 4*.");
    }
}
