//! Prose as sentences of words, with its Markdown taken off.

use std::rc::Rc;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::content::Quantity;
use crate::names::fold;

/// A word, a number or a mark of punctuation.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub text: String,
    /// As names are compared.
    pub folded: String,
    pub is_bold: bool,
    /// The target of the link that it is part of.
    pub link: Option<Rc<str>>,
}

/// Words that cannot be part of the name of a creature or a thing.
const SMALL_WORDS: &str = "a an the and or but of in on at to from with without by for into onto under over behind \
    beneath inside within near beside around through across against among between above below atop upon is are was \
    were be been has have had that which who whose it its they their them he his she her this these those there here \
    each per if when while as than then not no will can may would also plus worth named called about all some";

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen twenty";
const TENS: &str = "ten twenty thirty forty fifty sixty seventy eighty ninety";

/// Whether a list, with spaces between its words, has this one.
pub(super) fn among(word: &str, list: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

impl Word {
    pub fn is(&self, list: &str) -> bool {
        among(&self.folded, list)
    }

    /// Whether it is one of the list, or the plural of one.
    pub fn is_any_number_of(&self, list: &str) -> bool {
        let stems = [self.folded.strip_suffix('s'), self.folded.strip_suffix("es")];
        self.is(list) || stems.into_iter().flatten().any(|stem| among(stem, list))
    }

    /// Whether it could be a noun or an adjective.
    pub fn is_naming(&self) -> bool {
        self.folded.starts_with(char::is_alphabetic)
            && !self.is(SMALL_WORDS)
            && self.quantity().is_none()
    }

    pub fn is_plural(&self) -> bool {
        let word = &self.folded;
        let is_singular = ["ss", "us", "'s", "is"].iter().any(|ending| word.ends_with(ending));
        (word.ends_with('s') && !is_singular) || (word.ends_with("men") && word.len() > 4)
    }

    /// In figures or in words.
    pub fn number(&self) -> Option<u32> {
        if self.folded.starts_with(|c: char| c.is_ascii_digit()) {
            return self.folded.replace(',', "").parse().ok();
        }
        let place =
            |list: &str, word| list.split(' ').zip(1..).find(|it| it.0 == word).map(|it| it.1);
        match self.folded.split_once('-') {
            Some((tens, units)) => Some(place(TENS, tens)? * 10 + place(NUMBERS, units)?),
            None => place(NUMBERS, &self.folded).or(place(TENS, &self.folded).map(|it| it * 10)),
        }
    }

    /// A number, dice, or a range such as `2-8`.
    pub fn quantity(&self) -> Option<Quantity> {
        if let Some(number) = self.number() {
            return number.try_into().ok().map(Quantity::Fixed);
        }
        let word = &self.folded;
        if !word.trim_start_matches('d').starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        if word.contains('d') {
            return format!("{}{word}", if word.starts_with('d') { "1" } else { "" }).parse().ok();
        }
        let (low, high) = word.split_once('-')?;
        let low: u16 = low.parse().ok().filter(|&low| low > 0)?;
        let high: u16 = high.parse().ok().filter(|&high| high > low)?;
        let dice = match high / low {
            sides @ (4 | 6 | 8 | 10 | 12) if high.is_multiple_of(low) => format!("{low}d{sides}"),
            _ => format!("1d{}+{}", high - low + 1, low - 1),
        };
        dice.parse().ok()
    }
}

/// Whether there is a word at this place, and it is one of the list.
pub(super) fn is_at(words: &[Word], place: usize, list: &str) -> bool {
    words.get(place).is_some_and(|word| word.is(list))
}

pub(super) fn follows(words: &[Word], place: usize, list: &str) -> bool {
    place > 0 && is_at(words, place - 1, list)
}

pub(super) fn has(words: &[Word], list: &str) -> bool {
    words.iter().any(|word| word.is(list))
}

/// As written, with a space between each two.
pub(super) fn spelt(words: &[Word]) -> String {
    words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" ")
}

/// Letters and figures alone, so that `owl bear` is `Owlbear`.
pub(super) fn squashed(text: &str) -> String {
    fold(text).replace(|c: char| !c.is_alphanumeric(), "")
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A stretch of text in one style.
struct Span {
    text: String,
    is_bold: bool,
    link: Option<Rc<str>>,
}

fn spans(markdown: &str) -> Vec<Span> {
    if !markdown.contains(['*', '_', '[', '<', '`', '\\', '&', '~']) {
        return vec![Span { text: markdown.to_owned(), is_bold: false, link: None }];
    }
    let mut spans: Vec<Span> = Vec::new();
    let mut bold = 0_usize;
    let mut images = 0_usize;
    let mut link: Option<Rc<str>> = None;
    // The mark in front keeps a leading number from being read as a list.
    let inline = format!("¦ {}", markdown.replace('\n', " "));
    for event in Parser::new_ext(&inline, Options::ENABLE_WIKILINKS) {
        let mut text = "";
        match &event {
            Event::Start(Tag::Strong) => bold += 1,
            Event::End(TagEnd::Strong) => bold = bold.saturating_sub(1),
            Event::Start(Tag::Image { .. }) => images += 1,
            Event::End(TagEnd::Image) => images = images.saturating_sub(1),
            Event::Start(Tag::Link { dest_url, .. }) => link = Some(Rc::from(&**dest_url)),
            Event::End(TagEnd::Link) => link = None,
            Event::Text(words) | Event::Code(words) if images == 0 => text = words,
            Event::InlineHtml(tag) if tag.starts_with("<br") => text = " ",
            _ => {}
        }
        if link.as_deref() == Some(text) {
            text = text.rsplit(['#', '/']).next().unwrap_or(text);
        }
        match spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.is_bold == (bold > 0) && last.link == link => last.text += text,
            Some(_) => {
                spans.push(Span { text: text.into(), is_bold: bold > 0, link: link.clone() })
            }
            None => {
                let text = text.trim_start_matches('¦').into();
                spans.push(Span { text, is_bold: false, link: None });
            }
        }
    }
    spans
}

/// Without Markdown's marks, on one line.
pub(super) fn plain(markdown: &str) -> String {
    let text: String = spans(markdown).into_iter().map(|span| span.text).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The length of the word or the mark that a text begins with.
fn first_word(text: &str) -> usize {
    let mut letters = text.char_indices().peekable();
    let Some((_, first)) = letters.next() else { return 0 };
    let is_bonus = first == '+' && text[1..].starts_with(|c: char| c.is_ascii_digit());
    if !first.is_alphanumeric() && !is_bonus {
        return if text.starts_with("->") { 2 } else { first.len_utf8() };
    }
    let mut last = first;
    while let Some((at, letter)) = letters.next() {
        let next = letters.peek().map_or(' ', |&(_, next)| next);
        let is_in_number = last.is_ascii_digit() && next.is_ascii_digit();
        let goes_on = match letter {
            '\'' | '’' => last.is_alphabetic() && (next.is_alphabetic() || last == 's'),
            '-' | '‑' => next.is_alphanumeric(),
            ',' => {
                is_in_number && text[at + 1..].bytes().take_while(u8::is_ascii_digit).count() == 3
            }
            '.' | '+' | '–' | '×' | '*' => is_in_number,
            _ => letter.is_alphanumeric() || matches!(letter, '\u{300}'..='\u{36f}' | '\u{ad}'),
        };
        if !goes_on {
            return at;
        }
        last = letter;
    }
    text.len()
}

/// Parts a number from its unit, as in `43sp`, `x3` and `10-foot`.
fn pieces(word: &str) -> [&str; 2] {
    let number = word.trim_end_matches(char::is_alphabetic);
    let unit = word[number.len()..].to_lowercase();
    if !number.is_empty() && among(&unit, "cp sp ep gp pp hp hd ft foot feet x headed") {
        return [number.trim_end_matches('-'), &word[number.len()..]];
    }
    let mark = word.trim_end_matches(|c: char| c.is_ascii_digit());
    if among(&mark.to_lowercase(), "x hp hd") {
        return [mark, &word[mark.len()..]];
    }
    // In `sword+1`, the bonus is a word already.
    [word, ""]
}

pub(super) fn of(markdown: &str) -> Vec<Word> {
    let mut words = Vec::new();
    for span in spans(markdown) {
        let mut rest = span.text.trim_start();
        while !rest.is_empty() {
            let (word, after) = rest.split_at(first_word(rest));
            words.extend(pieces(word).into_iter().filter(|it| !it.is_empty()).map(|text| Word {
                text: text.to_owned(),
                folded: fold(text),
                is_bold: span.is_bold,
                link: span.link.clone(),
            }));
            rest = after.trim_start();
        }
    }
    words
}

/// The most words that are read as one sentence, which bounds the work of looking along one.
const LONGEST_SENTENCE: usize = 150;

/// A semicolon ends one too, but nothing does inside brackets or a link.
pub(super) fn sentences(words: &[Word]) -> Vec<&[Word]> {
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    for (place, word) in words.iter().enumerate() {
        match &*word.folded {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            _ => {}
        }
        let is_stop = word.is(". ! ? ;") && depth == 0 && word.link.is_none();
        let is_abbreviation =
            || word.is(".") && follows(words, place, "vs ft no rm st approx mr mrs");
        let is_long = place - start >= LONGEST_SENTENCE;
        if (is_stop && !is_abbreviation())
            || (is_long && word.is(","))
            || place - start >= 2 * LONGEST_SENTENCE
        {
            sentences.push(&words[start..=place]);
            start = place + 1;
            depth = 0;
        }
    }
    sentences.extend(Some(&words[start..]).filter(|rest| !rest.is_empty()));
    sentences
}
