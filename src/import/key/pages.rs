//! Undoing a page's layout in text that was copied from a PDF.

use std::collections::{HashMap, HashSet};

use super::bestiary::Bestiary;
use super::label::{self, Mark};
use super::note::{self, Kind, Line};
use super::words::among;

/// Fewer lines than this between two numbers make them no page numbers.
const SHORTEST_PAGE: usize = 4;
/// In bytes. Longer lines were not wrapped by a page.
const WIDEST_PAGE: usize = 130;

/// Whether a line breaks off just before a number of its own sentence.
pub(super) fn awaits_number(text: &str) -> bool {
    let last = text.rsplit(' ').next().unwrap_or_default().trim_start_matches('(');
    among(last, "area areas Area room rooms Room # to see in and of or level XP HP hp AC HD ML")
}

fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches([')', '"', '”', '’']).ends_with(['.', '!', '?', ':'])
}

/// Marks page numbers and running heads.
pub(super) fn mark_margins(lines: &mut [Line]) {
    let filled: Vec<_> = (0..lines.len()).filter(|&place| !lines[place].is_blank()).collect();
    let is_number = |index: usize| {
        let text = lines[filled[index]].text.trim();
        let is_bare = text.len() < 24
            && pattern!(r"^(?:[-–—] ?)?\d{1,3}(?: ?[-–—]| (?:of|/) \d+)?$").is_match(text)
            && (index == 0
                || text.len() > 3
                || !pattern!(r"(?i)\b(area|room|xp|hp|ac|hd|ml)$")
                    .is_match(&lines[filled[index - 1]].text));
        let says_page = text.len() < 80
            && (text.contains("age ") || text.contains("AGE "))
            && pattern!(r"^(?:Page|PAGE|page) \d+( of \d+)?($| +[-–—|•·A-Z])|[ -](?:Page|PAGE) \d+( of \d+)?[ -]*$").is_match(text);
        is_bare || says_page
    };
    let numbers: Vec<_> = (0..filled.len()).filter(|&index| is_number(index)).collect();
    let is_apart = |nth: usize| {
        let near = [nth.checked_sub(1), Some(nth + 1)]
            .into_iter()
            .flatten()
            .filter_map(|it| numbers.get(it));
        near.into_iter().all(|other| other.abs_diff(numbers[nth]) >= SHORTEST_PAGE - 1)
    };
    let numbers: HashSet<_> =
        (0..numbers.len()).filter(|&nth| is_apart(nth)).map(|nth| numbers[nth]).collect();
    let mut repeats: HashMap<_, Vec<_>> = HashMap::new();
    for (index, &place) in filled.iter().enumerate() {
        if let Some((words, page)) = running_head(&lines[place].text) {
            repeats.entry(words).or_default().push((index, page));
        }
    }
    let is_by_number =
        |index: usize| numbers.contains(&(index + 1)) || numbers.contains(&index.wrapping_sub(1));
    let mut margins = numbers.clone();
    for found in repeats.values().filter(|found| found.len() > 1) {
        let pages: Vec<_> = found.iter().filter_map(|&(_, page)| page).collect();
        let is_title = found[0].0 == 0;
        let is_paged = pages.len() + usize::from(is_title) > 1
            && pages.windows(2).all(|pair| pair[1] > pair[0] && pair[1] - pair[0] <= 2);
        let by_numbers = found.iter().filter(|&&(index, _)| is_by_number(index)).count();
        let is_spread = found.windows(2).all(|pair| pair[1].0 - pair[0].0 >= SHORTEST_PAGE - 1);
        if is_spread && (is_paged || is_title || (by_numbers > 1 && by_numbers * 2 > found.len())) {
            // The first line stays as the title, unless it is two heads run together.
            let is_own_title = |index: usize| index == 0 && (pages.is_empty() || found.len() < 3);
            margins.extend(found.iter().map(|&(index, _)| index).filter(|&it| !is_own_title(it)));
        }
    }
    for index in margins {
        lines[filled[index]].kind = Kind::Margin;
    }
}

/// The words of what may be a running head, sorted since facing pages swap them, and its page.
fn running_head(text: &str) -> Option<(Vec<String>, Option<u32>)> {
    let text = text.trim();
    if text.len() > 80
        || ends_sentence(text)
        || text.contains([',', '☐', '('])
        || note::item(text).is_some()
    {
        return None;
    }
    let is_figure = |c: char| c.is_ascii_digit();
    let after = text.trim_start_matches(is_figure);
    let before = text.trim_end_matches(is_figure);
    let (words, page) = match after.len() < text.len() {
        true => (after, &text[..text.len() - after.len()]),
        false => (before, &text[before.len()..]),
    };
    let words = words.trim_matches(|c: char| !c.is_alphanumeric());
    let is_key = label::split(text).is_some_and(|(label, _)| {
        label.mark != Mark::None && !label.key.starts_with(char::is_alphabetic)
    });
    let is_head = words.starts_with(char::is_uppercase)
        && words.len() > 5
        && !is_key
        && label::level(text).is_none_or(|_| page.is_empty() || words.contains(is_figure))
        && !Bestiary::library().knows(words);
    let mut sorted: Vec<_> = words.split_whitespace().map(str::to_lowercase).collect();
    sorted.sort_unstable();
    is_head.then(|| (sorted, page.parse().ok()))
}

/// Marks the lines that a book would have set as the titles of its chapters.
pub(super) fn mark_chapters(lines: &mut [Line]) {
    mark_titles(lines, 1, |text| {
        let is_lettered = label::split(text)
            .is_some_and(|(label, name)| label.is_letter() && !name.contains(char::is_lowercase));
        let is_short = text.split(' ').count() <= 4;
        let is_in_area = pattern!(r"(?i)^(treasure|loot|exits|traps?|monsters?|notes?|tactics|description|creatures|secrets|encounter|developments?|features)\b").is_match(text);
        let is_level =
            label::level(text).is_some() && label::split(text).is_none() && !text.contains(',');
        let is_whole = text.split_once(':').is_none_or(|(before, after)| {
            after.is_empty() || before.to_lowercase().starts_with("appendix")
        });
        is_lettered
            || is_level
            || (label::split(text).is_none()
                && is_whole
                && !is_in_area
                && is_short
                && (label::is_about_the_adventure(text) || label::introduces_areas(text)))
    });
}

/// Marks every short line that stands as a title, for a key with no numbers.
pub(super) fn mark_names(lines: &mut [Line]) {
    mark_titles(lines, 2, |text| label::run_in_name(text).is_some_and(|(_, rest)| rest.is_empty()));
}

fn mark_titles(lines: &mut [Line], depth: usize, is_title: impl Fn(&str) -> bool) {
    for place in 0..lines.len() {
        let text = lines[place].text.trim();
        let is_after_break = place == 0 || {
            let above = &lines[place - 1];
            above.kind != Kind::Text
                || ends_sentence(&above.text)
                || !above.text.ends_with(char::is_lowercase)
                || place == 1
        };
        let goes_on = lines.get(place + 1).is_some_and(|it| {
            it.text.trim_start().starts_with(char::is_lowercase) && !it.text.starts_with('d')
        });
        if lines[place].kind == Kind::Text
            && text.len() <= 60
            && text.starts_with(char::is_uppercase)
            && !text.ends_with(['.', ','])
            && is_after_break
            && !goes_on
            && is_title(text)
        {
            lines[place].kind = Kind::Heading(depth);
        }
    }
}

/// How a text was wrapped.
pub(super) struct Wrapping {
    width: usize,
    /// The words that it has whole, which tell a broken word from a hyphenated one.
    words: HashSet<String>,
}

impl Wrapping {
    pub fn of(lines: &[Line]) -> Self {
        let mut widths: Vec<_> =
            lines.iter().filter(|it| !it.is_blank()).map(|it| it.text.len()).collect();
        widths.sort_unstable();
        let width = widths.get(widths.len() * 4 / 5).copied().unwrap_or(0);
        let mut words = HashSet::new();
        if lines.iter().any(|line| line.text.ends_with('-')) {
            let all = lines.iter().flat_map(|line| line.text.split(|c: char| !c.is_alphabetic()));
            words.extend(all.map(str::to_lowercase));
        }
        Self { width, words }
    }

    /// Puts each paragraph on one line. The first line has lost its key, and was `first_width` wide.
    pub fn undo(&self, lines: Vec<Line>, first_width: usize) -> Vec<Line> {
        let mut joined: Vec<Line> = Vec::new();
        let mut width = first_width;
        let mut blanks = 0;
        for line in lines {
            if line.is_blank() {
                blanks += 1;
                continue;
            }
            let text = line.text.trim();
            let own_width =
                if joined.is_empty() { first_width.max(text.len()) } else { text.len() };
            let is_in_list = matches!(line.kind, Kind::RandomTable | Kind::StatBlock)
                || note::item(text).is_some()
                || text.contains(['|', '☐', '\t'])
                || text.starts_with('>');
            match joined.last_mut() {
                Some(last)
                    if last.kind == Kind::Text
                        && line.kind == Kind::Text
                        && self.carries_on(&last.text, width, text)
                        && (blanks == 0
                            || (text.starts_with(char::is_lowercase)
                                && !ends_sentence(&last.text))) =>
                {
                    self.join(&mut last.text, text);
                }
                Some(_) if blanks > 0 || !is_in_list => {
                    joined.extend([Line::new(""), Line { text: text.into(), ..line }])
                }
                _ => joined.push(Line { text: text.into(), ..line }),
            }
            width = own_width;
            blanks = 0;
        }
        joined
    }

    fn carries_on(&self, above: &str, width: usize, text: &str) -> bool {
        let tail = &above[above.ceil_char_boundary(above.len().saturating_sub(20))..];
        if text.starts_with(['>', '|']) || text.contains(['☐', '\t']) || tail.contains(['☐', '|'])
        {
            return false;
        }
        if note::item(text).is_some() {
            return awaits_number(tail);
        }
        if text.starts_with(char::is_lowercase) || tail.ends_with(',') || awaits_number(tail) {
            return true;
        }
        let next_word = text.split(' ').next().map_or(0, str::len);
        let is_full =
            (30..=WIDEST_PAGE).contains(&self.width) && (width + next_word) * 10 >= self.width * 9;
        let is_headed = pattern!(r"^(?:HP \d|[A-Z\d][\w'’ /()-]{1,32}: )").is_match(text);
        is_full && !(is_headed && (ends_sentence(tail) || !tail.ends_with(char::is_lowercase)))
    }

    fn join(&self, above: &mut String, text: &str) {
        let is_broken = |it: &&str| it.ends_with(char::is_alphabetic);
        if let Some(start) = above.strip_suffix(['-', '\u{ad}']).filter(is_broken) {
            let first = start.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            let second = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            if above.ends_with('\u{ad}')
                || self.words.contains(&format!("{first}{second}").to_lowercase())
            {
                above.pop();
            }
        } else {
            above.push(' ');
        }
        above.push_str(text);
    }
}
