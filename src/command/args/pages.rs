//! The names of pages, and text that may link to them.

use std::sync::Arc;

use super::{Args, Choice, Offer, Parsed, Word};
use crate::campaign::State;
use crate::campaign::state::Page;
use crate::content::markdown;
use crate::names::{Fit, Name, fit, fold};

/// Where the text ends inside a `[[link`: the byte after its brackets, and the names that fit, the best first.
pub(crate) fn link_completions(text: &str, state: &State) -> Option<(usize, Vec<(Fit, Name)>)> {
    let start = text.rfind("[[")? + 2;
    let typed = Some(fold(&text[start..])).filter(|typed| !typed.contains([']', '|', '\n']))?;
    let pages = state.pages().into_iter().map(|page| page.name.clone());
    let others = state
        .party
        .iter()
        .map(|member| &member.name)
        .chain(state.world.sites.iter().map(|site| &site.name));
    let fitting = |name: Name| {
        let folded = fold(&name);
        Some((if folded.starts_with(&typed) { Fit::Prefix } else { fit(&typed, &folded)? }, name))
    };
    let mut names: Vec<_> = pages.chain(others.cloned()).filter_map(fitting).collect();
    names.sort();
    names.dedup();
    Some((start, names))
}

impl<'a> Args<'a> {
    /// The rest of the line, in which links complete.
    pub fn writing(&mut self, placeholder: &'static str) -> Parsed<Word<'a>> {
        if let Some(probe) = &mut self.probe
            && let Some((start, names)) = link_completions(self.line, self.campaign.state())
        {
            probe.offers.extend(names.into_iter().map(|(fit, name)| Offer {
                start,
                text: format!("{name}]]"),
                fit,
            }));
        }
        self.rest(placeholder)
    }

    fn page_choices(&self) -> Vec<Choice<Arc<Page>>> {
        let choice = |page: Arc<Page>| {
            Choice::new(&page.name, page.clone())
                .also(&page.former_names)
                .also(markdown::aliases(&page.markdown))
        };
        self.state().pages().into_iter().map(choice).collect()
    }

    /// A page, by any name or the start of one.
    pub fn page(&mut self) -> Parsed<Arc<Page>> {
        if let Some(page) = self.page_in_full() {
            return Ok(page);
        }
        self.choose("NAME", "page", self.page_choices())
    }

    /// The page of whose name all the words that are left are a part.
    pub fn page_in_part(&mut self) -> Option<Arc<Page>> {
        let last = self.upcoming().last()?;
        let rest = self.phrases().into_iter().find(|phrase| phrase.span.end == last.span.end)?;
        let page = rest.choose("page", self.page_choices()).ok()?;
        self.take(&rest);
        Some(page)
    }

    /// Only a whole name picks a page, since other words may begin a new one.
    pub fn page_in_full(&mut self) -> Option<Arc<Page>> {
        let pages = self.state().pages();
        self.offer("NAME", || pages.iter().map(|page| page.name.to_string()).collect());
        // The text may begin on a line of its own, and then no word of it is part of the name.
        let phrases: Vec<_> =
            self.phrases().into_iter().filter(|phrase| !phrase.text.contains('\n')).collect();
        let by_name = |phrase: &Word| pages.iter().find(|page| page.name.is(phrase.text));
        let mut found = phrases.iter().find_map(|phrase| Some((phrase, by_name(phrase)?)));
        if found.is_none() {
            let typed: Vec<_> = phrases.iter().map(|phrase| fold(phrase.text)).collect();
            found = pages.iter().find_map(|page| {
                let names = page.names();
                Some((&phrases[typed.iter().position(|typed| names.contains(typed))?], page))
            });
        }
        found.map(|(phrase, page)| {
            self.take(phrase);
            page.clone()
        })
    }
}

impl Word<'_> {
    /// The name of a new page, which a link must be able to hold.
    pub fn page_name(&self) -> Parsed<Name> {
        let name = self.text.trim_start_matches("[[").trim_end_matches("]]").trim_end_matches(':');
        if name.contains(['[', ']', '|', '#', '/', '"']) {
            return Err(super::Diagnostic::at(
                self.span.clone(),
                "a page's name cannot hold `[ ] | # /` or a quote, since links use them",
            ));
        }
        Name::fault(name.trim()).map_or(Ok(name.trim().into()), |fault| {
            Err(super::Diagnostic::at(self.span.clone(), fault))
        })
    }
}
