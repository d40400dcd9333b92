//! Picking one of many by name.

use super::{Args, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::names::{Fit, Keyword, fit, fold, listing, suggestion};

/// No name that we look for is longer.
const MOST_WORDS: usize = 12;

pub(crate) struct Choice<T> {
    pub name: String,
    /// Other names that pick it, but are never offered.
    pub aliases: Vec<String>,
    pub value: T,
}

impl<T> Choice<T> {
    pub fn new(name: impl ToString, value: T) -> Self {
        Self { name: name.to_string(), aliases: Vec::new(), value }
    }

    /// Of those that are called the same, only the first is kept.
    pub fn distinct(choices: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut kept: Vec<Self> = Vec::new();
        for choice in choices {
            if kept.iter().all(|other| other.name != choice.name) {
                kept.push(choice);
            }
        }
        kept
    }

    pub fn also(mut self, aliases: impl IntoIterator<Item = impl ToString>) -> Self {
        self.aliases.extend(aliases.into_iter().map(|alias| alias.to_string()));
        self
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Choice<U> {
        Choice { name: self.name, aliases: self.aliases, value: change(self.value) }
    }

    /// An alias counts only when typed in full, so that it never makes a prefix ambiguous.
    fn fit(&self, typed: &str) -> Option<Fit> {
        let by_alias =
            self.aliases.iter().any(|alias| fold(alias) == typed).then_some(Fit::Reordered);
        let name = fold(&self.name);
        // Otherwise a comma is between two things in a list.
        fit(typed, &name)
            .filter(|_| !typed.contains(',') || name.starts_with(typed))
            .into_iter()
            .chain(by_alias)
            .min()
    }
}

impl<K: Keyword> Choice<K> {
    pub fn keywords(keywords: &[K]) -> Vec<Self> {
        keywords
            .iter()
            .map(|&keyword| Self::new(keyword.word(), keyword).also(keyword.synonyms()))
            .collect()
    }
}

/// The indices of the choices that fit best, and how well.
fn best<T>(typed: &str, choices: &[Choice<T>], worst: Fit) -> Vec<usize> {
    let typed = fold(typed);
    let fits: Vec<_> =
        choices.iter().map(|choice| choice.fit(&typed).filter(|&fit| fit <= worst)).collect();
    let best = fits.iter().flatten().min().copied();
    (0..choices.len()).filter(|&index| best.is_some() && fits[index] == best).collect()
}

fn only<T>(word: &Word, found: &[usize], mut choices: Vec<Choice<T>>) -> Parsed<T> {
    match *found {
        [index] => Ok(choices.swap_remove(index).value),
        _ => {
            let names: Vec<_> = found.iter().map(|&index| &choices[index].name).collect();
            Err(Diagnostic::at(
                word.span.clone(),
                format!("`{}` could be {}", word.text, listing(&names)),
            ))
        }
    }
}

fn unknown<T>(word: &Word, noun: &str, choices: &[Choice<T>]) -> Diagnostic {
    let names: Vec<_> = choices.iter().map(|choice| &choice.name).collect();
    Diagnostic::at(
        word.span.clone(),
        format!("there is no {noun} `{}`{}", word.text, suggestion(word.text, &names)),
    )
}

impl Word<'_> {
    pub fn choose<T>(&self, noun: &str, choices: Vec<Choice<T>>) -> Parsed<T> {
        match best(self.text, &choices, Fit::Abbreviated) {
            found if found.is_empty() => Err(unknown(self, noun, &choices)),
            found => only(self, &found, choices),
        }
    }

    pub fn names_exactly<T>(&self, choices: &[Choice<T>]) -> bool {
        !best(self.text, choices, Fit::Reordered).is_empty()
    }

    pub fn keyword<K: Keyword>(&self, noun: &str) -> Parsed<K> {
        self.choose(noun, Choice::keywords(K::ALL))
    }
}

impl<'a> Args<'a> {
    /// The runs of words that could be a name from here, longest first. A comma may end one.
    pub fn phrases(&self) -> Vec<Word<'a>> {
        let Some(first) = self.peek() else { return Vec::new() };
        if first.quoted {
            return vec![first];
        }
        let words =
            self.upcoming().take_while(|word| !word.quoted && word.key_and_value().is_none());
        let ends = words.flat_map(Word::split_at_commas).take(MOST_WORDS).map(|word| word.span.end);
        let phrase = |end| Word::verbatim(self.line, first.span.start..end);
        let mut phrases: Vec<_> = ends.map(phrase).collect();
        phrases.reverse();
        phrases
    }

    /// Takes the longest run of words that names a choice, if any does as well as `worst`.
    pub fn try_choose<T>(
        &mut self,
        placeholder: &'static str,
        choices: Vec<Choice<T>>,
        worst: Fit,
    ) -> Parsed<Result<T, Vec<Choice<T>>>> {
        self.offer(placeholder, || choices.iter().map(|choice| choice.name.clone()).collect());
        for phrase in self.phrases() {
            let found = best(phrase.text, &choices, worst);
            if !found.is_empty() {
                self.take(&phrase);
                return only(&phrase, &found, choices).map(Ok);
            }
        }
        Ok(Err(choices))
    }

    /// Whether the next words spell out one of these in full.
    pub fn names_exactly<T>(&self, choices: &[Choice<T>]) -> bool {
        self.phrases().iter().any(|phrase| phrase.names_exactly(choices))
    }

    pub fn maybe<T>(
        &mut self,
        placeholder: &'static str,
        choices: Vec<Choice<T>>,
    ) -> Parsed<Option<T>> {
        Ok(self.try_choose(placeholder, choices, Fit::Abbreviated)?.ok())
    }

    pub fn choose<T>(
        &mut self,
        placeholder: &'static str,
        noun: &str,
        choices: Vec<Choice<T>>,
    ) -> Parsed<T> {
        self.try_choose(placeholder, choices, Fit::Abbreviated)?.map_err(|choices| {
            let phrases = self.phrases();
            let misspelt = |phrase: &&Word| {
                crate::names::nearest(phrase.text, choices.iter().map(|c| &c.name)).is_some()
            };
            match phrases.iter().find(misspelt).or(phrases.last()) {
                Some(phrase) => unknown(phrase, noun, &choices),
                None => self.needs(placeholder),
            }
        })
    }

    pub fn keyword<K: Keyword>(&mut self, placeholder: &'static str, noun: &str) -> Parsed<K> {
        self.choose(placeholder, noun, Choice::keywords(K::ALL))
    }

    pub fn maybe_keyword<K: Keyword>(&mut self, placeholder: &'static str) -> Parsed<Option<K>> {
        self.maybe(placeholder, Choice::keywords(K::ALL))
    }

    /// The next `key=value`, with the key's choice. Anything else is left unread.
    pub fn pair<T>(&mut self, keys: Vec<Choice<T>>) -> Parsed<Option<(T, Word<'a>)>> {
        self.offer("KEY=VALUE", || keys.iter().map(|key| format!("{}=", key.name)).collect());
        let Some((key, value)) = self.peek().and_then(|word| word.key_and_value()) else {
            return Ok(None);
        };
        // Keys must be typed in full: a prefix would stop working on the day that a key is added.
        let found = best(key.text, &keys, Fit::Reordered);
        if found.is_empty() {
            return Err(unknown(&key, "key", &keys));
        }
        let chosen = only(&key, &found, keys)?;
        self.take(&value);
        Ok(Some((chosen, value)))
    }
}
