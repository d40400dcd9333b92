//! The key that a title begins with, and what else a title can say.

use super::words::{self, among};
use crate::content::Hex;
use crate::names::fold;

/// `3`, `A3`, `3b`, `2-1`, `C` or `0203`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Label {
    pub key: String,
    /// What stands before its last number: `A` in `A3`, and `2-` in `2-1`.
    pub series: String,
    /// For a lone letter, its place in the alphabet.
    pub number: u32,
    pub mark: Mark,
}

/// What sets a key off from the name after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// A word in front, such as `Area`.
    Word,
    Punctuation(char),
    /// Only a space, so that it may be a count.
    None,
}

impl Label {
    pub fn is_hex(&self) -> bool {
        Hex::from_key(&self.key).is_some()
    }

    pub fn is_letter(&self) -> bool {
        !self.key.contains(|c: char| c.is_ascii_digit())
    }

    /// Whether it is a part of an area, as `3b` is.
    pub fn is_part(&self) -> bool {
        !self.is_letter() && self.key.ends_with(char::is_alphabetic)
    }

    /// The first number of a range such as `16-17`.
    pub fn range_start(&self) -> Option<u32> {
        let start: u32 = self.series.strip_suffix('-')?.parse().ok()?;
        (start < self.number && self.number - start < 10).then_some(start)
    }
}

/// The label that a text begins with, and the words after it.
pub(super) fn split(text: &str) -> Option<(Label, &str)> {
    let head = &text[..text.floor_char_boundary(40)];
    let could_be = head.contains(|c: char| c.is_ascii_digit())
        || head.split(['.', ')', ':', ' ']).take(2).any(|word| word.len() == 1);
    let found = could_be.then(|| {
        pattern!(
            r"^((?i:area|room|location|chamber|cave|hex|rm\.?) *#?|#)?[(\[]?(\d\d[.,]\d\d\b|[A-Z]{0,2}-?(?:\d{1,3}[-–.])?\d{1,6}[A-Za-z]?\b|[A-Z]\b) *([.):\]–—|-]*)"
        )
        .captures(head)
    })??;
    let rest = &text[found[0].len()..];
    let is_spaced = rest.is_empty() || rest.starts_with([' ', '\t']) || found[0].ends_with(' ');
    let mark = match (found.get(1), found[3].chars().next()) {
        (Some(_), _) => Mark::Word,
        (None, Some(mark)) => Mark::Punctuation(mark),
        (None, None) => Mark::None,
    };
    let is_run_in =
        !found[3].is_empty() && rest.starts_with(|c: char| c.is_uppercase() || c == '*');
    if !is_spaced && !is_run_in {
        return None;
    }
    let label = of_key(&found[2], mark)?;
    let is_initial = label.is_letter() && mark == Mark::None;
    let is_die = label.series == "D" && mark == Mark::None;
    (!is_initial && !is_die)
        .then(|| (label, rest.trim_start_matches([' ', '\t', '-', '–', '—', ':'])))
}

fn of_key(written: &str, mark: Mark) -> Option<Label> {
    let key = written.replace('–', "-");
    if key.starts_with('-') {
        return None;
    }
    let digits = key.replace(['.', ','], "");
    let is_figure = |c: char| c.is_ascii_digit();
    if Hex::from_key(&digits).is_some()
        && (key == digits || key.find(['.', ',']) == Some(digits.len() / 2))
    {
        return Some(Label {
            number: digits.parse().ok()?,
            key: digits,
            series: String::new(),
            mark,
        });
    }
    if let [letter @ b'A'..=b'Z'] = key.as_bytes() {
        return Some(Label {
            number: (letter - b'A' + 1).into(),
            key,
            series: "letter".into(),
            mark,
        });
    }
    let stem = key.trim_end_matches(char::is_alphabetic);
    let series = stem.trim_end_matches(is_figure);
    let number = stem[series.len()..].parse().ok()?;
    let key = format!("{series}{number}{}", &key[stem.len()..]);
    Some(Label { key, series: series.to_owned(), number, mark })
}

/// A title's label and name. The label may come last, as in `Pit Hall (3)`.
pub(super) fn of_title(title: &str) -> Option<(Label, &str)> {
    let title =
        title.trim_start_matches(|c: char| !c.is_ascii() && !c.is_alphanumeric() || c == ' ');
    split(title).or_else(|| {
        let (name, last) = title.strip_suffix(')')?.rsplit_once('(')?;
        let (label, rest) = split(last)?;
        let mark = if label.mark == Mark::Word { Mark::Word } else { Mark::None };
        rest.is_empty().then(|| (Label { mark, ..label }, name.trim()))
    })
}

/// The level of the dungeon that a title names. That of the characters is not one.
pub(super) fn level(title: &str) -> Option<u8> {
    let words = words::of(title);
    let place = words.iter().position(|word| word.is("level floor lvl"))?;
    if words::has(&words, "for character characters pcs party adventure spell spells") {
        return None;
    }
    let ordinals = "first second third fourth fifth sixth seventh eighth ninth tenth";
    let roman = "i ii iii iv v vi vii viii ix x";
    let place_in =
        |list: &str, word: &str| list.split(' ').zip(1..).find(|it| it.0 == word).map(|it| it.1);
    let after =
        words.get(place + 1).and_then(|word| word.number().or(place_in(roman, &word.folded)));
    let before = place.checked_sub(1).map(|place| &*words[place].folded).and_then(|word| {
        let figures = ["st", "nd", "rd", "th"].iter().find_map(|it| word.strip_suffix(it));
        place_in(ordinals, word).or_else(|| figures?.parse().ok())
    });
    after.or(before)?.try_into().ok()
}

fn title_words(title: &str) -> Vec<String> {
    let title = fold(title.split([':', '(']).next().unwrap_or(title));
    let words = title.split(|c: char| !c.is_alphabetic()).filter(|it| it.len() > 1);
    words.filter(|word| !among(word, "the and of for to in an")).map(str::to_owned).collect()
}

/// Whether a title is of a part of a book, and not of a place.
pub(super) fn is_about_the_adventure(title: &str) -> bool {
    const SUBJECTS: &str = "introduction intro background overview summary synopsis history hook hooks rumour \
        rumours rumor rumors npc npcs faction factions appendix appendices credits licence license conclusion \
        concluding aftermath reward rewards note notes wandering encounters monsters bestiary treasure loot prices \
        contents adventure features clues tables table map maps items spells handouts readme index exits stats \
        statistics characters timeline goals development developments tactics description about comments glossary \
        trap traps monster secrets setup premise legend encounter creatures connections lore session";
    const FILLERS: &str = "new random general notable magic key referee gm dm running customizing customising \
        expanding this dungeon major minor important common special player players plot further brief wilderness";
    let words = title_words(title);
    let is_subject = |word: &String| among(word, SUBJECTS);
    words
        .first()
        .is_some_and(|first| among(first, "appendix wandering customizing customising running"))
        || words.last().is_some_and(|last| among(last, "encounters rumours rumors npcs"))
        || (words.iter().any(is_subject)
            && words.iter().all(|it| is_subject(it) || among(it, FILLERS)))
}

/// Whether a title stands over a key.
pub(super) fn introduces_areas(title: &str) -> bool {
    let words = title_words(title);
    let is_key = words.last().is_some_and(|last| among(last, "key dungeon"))
        && words.iter().all(|word| among(word, "key dungeon room map area encounter location"));
    is_key
        || words.iter().any(|it| among(it, "locations rooms areas keyed places"))
        || level(title).is_some()
}

/// The short name that a paragraph opens with, and the text after it.
pub(super) fn run_in_name(text: &str) -> Option<(&str, &str)> {
    let head = &text[..text.floor_char_boundary(70)];
    let stops =
        [". ", ":", " - ", " – ", "—", " (", "! ", "\t"].iter().filter_map(|stop| head.find(stop));
    let end = stops.min().or((head.len() == text.len()).then_some(text.len()))?;
    let name = text[..end].trim_end_matches(['.', ' ']);
    let words = words::of(name);
    let is_capitals = !name.contains(char::is_lowercase);
    let is_sentence =
        words::has(&words, "is are was were has have contains holds there this you it a an")
            || words::has(&words, "gp sp cp")
            || name.ends_with(',');
    let is_title_case =
        words.iter().all(|it| !it.is_naming() || it.text.starts_with(char::is_uppercase));
    let most_words = if is_title_case { 9 } else { 4 };
    let is_name = name.starts_with(char::is_uppercase)
        && words.len() <= most_words
        && (is_capitals || !is_sentence);
    is_name
        .then(|| (name, text[end..].trim_start_matches(['.', ':', ' ', '-', '–', '—', '!', '\t'])))
}
