//! A cursor over a command's arguments. The same calls that read a line also learn how to complete it.

mod choice;
mod creatures;
mod pages;
mod scrolls;
mod things;
mod values;
mod words;

use std::fmt;
use std::ops::Range;

use super::diagnostic::Diagnostic;
use crate::campaign::{Campaign, State};
use crate::content::Library;
use crate::dice::{Expression, Kind};
use crate::names::{Fit, fit, fold, nearest};
use crate::rules::creature::CreatureId;

pub(crate) use choice::Choice;
pub(crate) use creatures::CROWD_WORDS;
pub(crate) use pages::link_completions;
pub(crate) use things::spell_choices;
pub(crate) use values::LARGEST;
pub(crate) use words::{Word, words};

pub(crate) type Parsed<T> = Result<T, Diagnostic>;

/// Something that could stand at the end of the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Offer {
    /// The byte from which it replaces the line.
    pub start: usize,
    pub text: String,
    pub fit: Fit,
}

/// A verb with the arguments that it takes.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub verb: &'static str,
    pub arguments: &'static str,
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.verb, self.arguments).trim_end())
    }
}

/// What reading an unfinished line found out.
#[derive(Default)]
pub(crate) struct Probe {
    pub usage: Option<Usage>,
    /// The placeholder, as in the verb's usage, of the argument being typed, and where that starts.
    pub placeholder: Option<(usize, &'static str)>,
    pub offers: Vec<Offer>,
    /// The last that were read.
    pub dice: Option<(Expression, Kind)>,
    /// The byte at which nothing more is to be offered.
    settled: Option<usize>,
}

pub(crate) struct Args<'a> {
    pub campaign: &'a Campaign,
    pub library: Library,
    /// Set by a verb whose roll only the referee may see.
    pub secret: bool,
    /// The creatures picked out so far, by name or by kind.
    pub named: Vec<CreatureId>,
    line: &'a str,
    unread: Range<usize>,
    usage: Option<Usage>,
    probe: Option<Probe>,
}

impl<'a> Args<'a> {
    pub fn new(line: &'a str, campaign: &'a Campaign) -> Self {
        Self {
            campaign,
            library: campaign.library(),
            secret: false,
            named: Vec::new(),
            line,
            unread: 0..line.len(),
            usage: None,
            probe: None,
        }
    }

    pub fn probing(line: &'a str, campaign: &'a Campaign) -> Self {
        Self { probe: Some(Probe::default()), ..Self::new(line, campaign) }
    }

    pub fn into_probe(self) -> Probe {
        Probe { usage: self.usage, ..self.probe.unwrap_or_default() }
    }

    pub fn line(&self) -> &'a str {
        self.line
    }

    pub fn state(&self) -> &'a State {
        self.campaign.state()
    }

    pub fn begin(&mut self, usage: Usage, word: &Word) {
        self.usage = Some(usage);
        self.take(word);
    }

    pub fn end(&self) -> usize {
        self.unread.end
    }

    pub fn end_at(&mut self, end: usize) {
        self.unread.end = end.max(self.unread.start);
    }

    /// Reads the inside of a word, such as a quoted list, as if it were the whole line.
    pub fn within<T>(
        &mut self,
        word: &Word,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.unread, word.inside());
        let value = read(self)?;
        self.finish()?;
        self.unread = outer;
        Ok(value)
    }

    /// One or more, with commas between.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut values = vec![read(self)?];
        while self.comma() {
            values.push(read(self)?);
        }
        Ok(values)
    }

    /// Takes a comma, if one comes next.
    fn comma(&mut self) -> bool {
        let rest = self.line[self.unread.clone()].trim_start().strip_prefix(',');
        rest.inspect(|rest| self.unread.start = self.unread.end - rest.len()).is_some()
    }

    pub fn upcoming(&self) -> impl Iterator<Item = Word<'a>> + use<'a> {
        words(&self.line[..self.unread.end], self.unread.start)
    }

    pub fn peek(&self) -> Option<Word<'a>> {
        self.upcoming().next()
    }

    /// Moves past `word`.
    pub fn take(&mut self, word: &Word) {
        self.unread.start = word.span.end.min(self.unread.end);
    }

    pub fn is_done(&self) -> bool {
        self.peek().is_none()
    }

    /// The next word, whatever it is.
    pub fn word(&mut self, placeholder: &'static str) -> Parsed<Word<'a>> {
        self.offer(placeholder, Vec::new);
        let word = self.peek().ok_or_else(|| self.needs(placeholder))?;
        self.take(&word);
        Ok(word)
    }

    /// Everything that is left, as typed.
    pub fn rest(&mut self, placeholder: &'static str) -> Parsed<Word<'a>> {
        self.phrase(placeholder, |_| false)
    }

    /// The words before the first that `stops`, as typed.
    pub fn phrase(
        &mut self,
        placeholder: &'static str,
        stops: impl Fn(&Word) -> bool,
    ) -> Parsed<Word<'a>> {
        self.expect(placeholder);
        let mut words = self.upcoming().take_while(|word| !stops(word));
        let first = words.next().ok_or_else(|| self.needs(placeholder))?;
        let span = first.span.start..words.last().unwrap_or(first).span.end;
        let phrase = Word::verbatim(self.line, span);
        self.take(&phrase);
        Ok(phrase)
    }

    /// Takes the next word if it is `keyword`.
    pub fn eat(&mut self, keyword: &'static str) -> bool {
        self.offer(keyword, || vec![keyword.to_owned()]);
        let found =
            self.peek().filter(|word| !word.quoted && word.text.eq_ignore_ascii_case(keyword));
        found.inspect(|word| self.take(word)).is_some()
    }

    pub fn eat_any(&mut self, keywords: &[&'static str]) -> Option<&'static str> {
        keywords.iter().copied().find(|keyword| self.eat(keyword))
    }

    /// An optional argument: it is absent at the line's end, before a `key=value`, and before any of the `stops`.
    pub fn unless_at<T>(
        &mut self,
        stops: &[&str],
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        match self.peek() {
            // Read all the same, so that the prompt can offer what might come.
            None => Ok(self.probe.is_some().then(|| read(self)).and(None)),
            Some(word)
                if word.key_and_value().is_some()
                    || stops.iter().any(|stop| stop.eq_ignore_ascii_case(word.text)) =>
            {
                Ok(None)
            }
            Some(_) => read(self).map(Some),
        }
    }

    pub fn finish(&mut self) -> Parsed<()> {
        match self.peek() {
            None => Ok(()),
            Some(word) => {
                let is_someone = self.state().creatures().any(|it| it.name.is(word.text));
                let hint = if is_someone { " (a list of names takes commas)" } else { "" };
                Err(Diagnostic::at(
                    word.span,
                    format!("`{}` is not expected here{hint}{}", word.text, self.usage()),
                ))
            }
        }
    }

    pub fn needs(&self, placeholder: &str) -> Diagnostic {
        self.missing(format!("{placeholder} is missing{}", self.usage()))
    }

    pub fn missing(&self, message: impl ToString) -> Diagnostic {
        let place = self.peek().map_or(self.unread.end..self.unread.end, |word| word.span);
        Diagnostic::at(place, message)
    }

    fn usage(&self) -> String {
        self.usage.map(|usage| format!(": {usage}")).unwrap_or_default()
    }

    /// Where the next argument starts, if the line has got that far.
    fn next_start(&self) -> Option<usize> {
        let unread = &self.line[self.unread.start..];
        let start = self.unread.start + unread.len() - unread.trim_start().len();
        let apart = start == 0
            || self.line[..start].ends_with(|c: char| c.is_whitespace() || matches!(c, ',' | '='));
        (apart && self.unread.end == self.line.len()).then_some(start)
    }

    fn expect(&mut self, placeholder: &'static str) {
        if let (Some(start), Some(probe)) = (self.next_start(), &mut self.probe) {
            // Of several arguments that could come next, the first asked for is the one to point at.
            if probe.placeholder.is_none_or(|(earlier, _)| earlier < start) {
                probe.placeholder = Some((start, placeholder));
            }
        }
    }

    /// The same, but where any of these fits, nothing else is offered at this place.
    pub fn offer_only(
        &mut self,
        placeholder: &'static str,
        candidates: impl FnOnce() -> Vec<String>,
    ) {
        let before = self.probe.as_ref().map_or(0, |probe| probe.offers.len());
        self.offer(placeholder, candidates);
        if let Some(probe) = self
            .probe
            .as_mut()
            .filter(|probe| probe.offers[before..].iter().any(|offer| offer.fit != Fit::Misspelt))
        {
            probe.settled = probe.offers.last().map(|offer| offer.start);
        }
    }

    /// While probing, notes the candidates that fit the rest of the line.
    pub fn offer(&mut self, placeholder: &'static str, candidates: impl FnOnce() -> Vec<String>) {
        self.expect(placeholder);
        let (Some(start), Some(probe)) = (self.next_start(), &mut self.probe) else { return };
        if probe.settled == Some(start) {
            return;
        }
        let typed = fold(self.line[start..].trim_start_matches('"'));
        let candidates = candidates();
        // Shorter words are too like one another, and like dice.
        let may_be_misspelt = typed.len() > 3 && !typed.ends_with(' ');
        let meant = if may_be_misspelt { nearest(&typed, &candidates) } else { None };
        probe.offers.extend(meant.map(|text| Offer {
            start,
            text: text.clone(),
            fit: Fit::Misspelt,
        }));
        for text in candidates {
            let name = fold(&text);
            let fitting =
                if name.starts_with(&typed) { Some(Fit::Prefix) } else { fit(&typed, &name) };
            if let Some(fit) = fitting.filter(|&fit| fit == Fit::Prefix || !typed.ends_with(' ')) {
                probe.offers.push(Offer { start, text, fit });
            }
        }
    }
}
