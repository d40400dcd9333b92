//! Names, and finding one from what a person typed.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

/// How many candidates a message lists.
const LISTED: usize = 8;
/// The most characters in the name of a creature.
pub(crate) const LONGEST_NAME: usize = 60;

/// What a creature, an item or a library entry is called. Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Name(Arc<str>);

/// The most characters of a name.
const LONGEST: usize = 60;

/// Such a character takes no room, or leaves a blank, and is not a space.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}')
        || !letter.is_ascii() && letter.width().unwrap_or(0) == 0 && !letter.is_alphanumeric()
}

impl Name {
    /// What would keep later commands from showing this name, or from picking it out.
    pub fn fault(text: &str) -> Option<&'static str> {
        if text.chars().all(|letter| letter.is_whitespace() || is_invisible(letter)) {
            Some("a name needs something that can be seen")
        } else if text.chars().count() > LONGEST {
            Some("a name may have at most 60 characters")
        } else if text.contains(char::is_control) {
            Some("a name cannot hold a control character")
        } else {
            None
        }
    }

    /// Whether a person would call the two the same: case, accents and curly quotes aside.
    pub fn is(&self, other: &str) -> bool {
        if self.is_ascii() && other.is_ascii() {
            self.eq_ignore_ascii_case(other)
        } else {
            fold(self) == fold(other)
        }
    }
}

impl<T: AsRef<str>> From<&T> for Name
where
    T: ?Sized,
{
    fn from(text: &T) -> Self {
        Self(text.as_ref().into())
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An enum whose values users type and saves store as one word each.
pub(crate) trait Keyword: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    /// Other words that mean it.
    fn synonyms(self) -> &'static [&'static str] {
        &[]
    }

    /// The one after it; after the last, the first.
    fn next(self) -> Self {
        Self::ALL.iter().copied().skip_while(|&each| each != self).nth(1).unwrap_or(Self::ALL[0])
    }

    /// The one before it; before the first, the last.
    fn previous(self) -> Self {
        Self::ALL.iter().copied().find(|each| each.next() == self).unwrap_or(self)
    }

    /// The one that `word` spells out in full.
    fn from_word(word: &str) -> Option<Self> {
        let spells = |keyword: &Self| {
            keyword
                .synonyms()
                .iter()
                .chain([&keyword.word()])
                .any(|own| own.eq_ignore_ascii_case(word))
        };
        Self::ALL.iter().copied().find(spells)
    }
}

/// Declares a [`Keyword`] enum. The first word of each variant is its name in saves; any others are synonyms.
macro_rules! keywords {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal $(| $synonym:literal)*),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        $vis enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant),+
        }

        impl $crate::names::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }

            fn synonyms(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &[$($synonym),*]),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::names::Keyword::word(*self))
            }
        }
    };
}
pub(crate) use keywords;

/// The form in which names are compared: lower case, and Latin letters and quotes as on a plain keyboard.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for letter in text.chars().flat_map(char::to_lowercase) {
        match letter {
            '\u{300}'..='\u{36f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2060}'..='\u{2064}'
            | '\u{feff}' => {}
            '\u{a0}'..='\u{24f}' | '\u{2010}'..='\u{2033}' | '−' => {
                folded.push_str(deunicode::deunicode_char(letter).unwrap_or_default());
            }
            _ => folded.push(letter),
        }
    }
    folded
}

/// How well typed text fits a name, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Exact,
    /// The same words in another order: `giant crab` for `Crab, Giant`.
    Reordered,
    Prefix,
    /// Each typed word begins a word of the name: `g2` for `goblin-2`, `bolts` for `Crossbow bolts`.
    Abbreviated,
    /// Close enough to suggest, but never to act on.
    Misspelt,
}

/// Both texts must be folded.
pub(crate) fn fit(typed: &str, name: &str) -> Option<Fit> {
    if typed == name {
        return Some(Fit::Exact);
    }
    let typed_words = words(typed);
    let mut unmatched = words(name);
    if !typed_words.is_empty() && typed_words.len() == unmatched.len() {
        let mut ours = typed_words.clone();
        let mut theirs = unmatched.clone();
        ours.sort_unstable();
        theirs.sort_unstable();
        if ours == theirs {
            return Some(Fit::Reordered);
        }
    }
    if !typed.is_empty() && name.starts_with(typed) {
        return Some(Fit::Prefix);
    }
    let is_number = |word: &str| word.ends_with(|c: char| c.is_ascii_digit());
    for word in &typed_words {
        let begun =
            |whole: &&str| if is_number(word) { whole == word } else { whole.starts_with(word) };
        unmatched.remove(unmatched.iter().position(begun)?);
    }
    typed_words.iter().any(|word| !is_number(word)).then_some(Fit::Abbreviated)
}

/// Runs of letters, and numbers. A sign after a space belongs to its number, so `+1` is not `-1`.
fn words(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut letters = text.char_indices().peekable();
    let mut after_word = false;
    while let Some((start, first)) = letters.next() {
        let digit_follows = letters.peek().is_some_and(|(_, next)| next.is_ascii_digit());
        let number = first.is_ascii_digit()
            || (digit_follows && (first == '+' || (first == '-' && !after_word)));
        after_word = number || first.is_alphabetic();
        if after_word {
            let continues = |&(_, c): &(usize, char)| {
                if number { c.is_ascii_digit() } else { c.is_alphabetic() }
            };
            while letters.next_if(continues).is_some() {}
            found.push(&text[start..letters.peek().map_or(text.len(), |&(end, _)| end)]);
        }
    }
    found
}

/// The ways that people write more than one, the likeliest first.
pub(crate) fn plurals(name: &str) -> Vec<String> {
    let irregular = [
        ("man", "men"),
        ("f", "ves"),
        ("y", "ies"),
        ("s", "ses"),
        ("ch", "ches"),
        ("sh", "shes"),
        ("x", "xes"),
    ];
    let special = irregular
        .iter()
        .filter_map(|(ending, plural)| Some(format!("{}{plural}", name.strip_suffix(ending)?)));
    special.chain([format!("{name}s")]).collect()
}

/// The candidate that `typed` is most likely a misspelling of.
pub(crate) fn nearest<T: AsRef<str>>(
    typed: &str,
    candidates: impl IntoIterator<Item = T>,
) -> Option<T> {
    let typed = fold(typed);
    let length = typed.chars().count();
    if length > 100 {
        return None;
    }
    let scored = candidates
        .into_iter()
        .map(|name| (strsim::osa_distance(&typed, &fold(name.as_ref())), name));
    scored
        .filter(|(slips, _)| *slips <= (length + 1) / 3)
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, name)| name)
}

/// The end of an error about an unknown name: the nearest spelling, and the candidates if they are few.
pub(crate) fn suggestion(typed: &str, candidates: &[impl AsRef<str>]) -> String {
    let guess =
        nearest(typed, candidates).map(|name| format!("; did you mean `{}`?", name.as_ref()));
    match (guess, candidates.len()) {
        (Some(guess), 2..=LISTED) => format!("{guess} Choose from {}", listing(candidates)),
        (Some(guess), _) => guess,
        (None, 1..=20) => format!(
            "; choose from {}",
            candidates.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", ")
        ),
        (None, _) => String::new(),
    }
}

/// The first few names, and how many more there are.
pub(crate) fn listing(names: &[impl AsRef<str>]) -> String {
    let shown: Vec<_> = names.iter().take(LISTED).map(AsRef::as_ref).collect();
    let separator = if shown.iter().any(|name| name.contains(',')) { "; " } else { ", " };
    match names.len() - shown.len() {
        0 => shown.join(separator),
        more => format!("{} and {more} more", shown.join(separator)),
    }
}

/// `Scorpion, Giant` is `giant-scorpion`, and `Hydra (5)` is `hydra`.
pub(crate) fn stem(name: &str) -> String {
    let name = name.split(" (").next().unwrap_or(name).to_lowercase();
    let ordered = name
        .split_once(", ")
        .map_or(name.clone(), |(noun, adjective)| format!("{adjective} {noun}"));
    ordered.split([' ', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_forgets_case_accents_and_curly_quotes() {
        assert_eq!(fold("Doppelgänger’s ÉPÉE"), "doppelganger's epee");
        assert_eq!(fold("Вера"), "вера");
    }

    #[test]
    fn typed_text_fits_by_degrees() {
        assert_eq!(fit("hild", "hild"), Some(Fit::Exact));
        assert_eq!(fit("giant crab", "crab, giant"), Some(Fit::Reordered));
        assert_eq!(fit("hi", "hild"), Some(Fit::Prefix));
        assert_eq!(fit("g2", "goblin-2"), Some(Fit::Abbreviated));
        assert_eq!(fit("g2", "goblin-21"), None);
        assert_eq!(fit("2", "goblin-2"), None);
        assert_eq!(fit("armour -1", "armour +1"), None);
        assert_eq!(fit("ild", "hild"), None);
    }

    #[test]
    fn keywords_go_round_at_both_ends() {
        keywords! { enum Size { Small = "small", Medium = "medium", Large = "large" } }
        assert_eq!([Size::Small, Size::Large].map(Size::next), [Size::Medium, Size::Small]);
        assert_eq!([Size::Small, Size::Large].map(Size::previous), [Size::Large, Size::Medium]);
    }

    #[test]
    fn only_a_near_miss_is_suggested() {
        assert_eq!(nearest("dmaage", ["heal", "damage"]), Some("damage"));
        assert_eq!(nearest("xyzzy", ["heal", "damage"]), None);
    }
}
