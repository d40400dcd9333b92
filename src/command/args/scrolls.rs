//! Scrolls and spell books as a paper sheet lists them: `scroll of web`, `web scroll`, `spell book (sleep)`.

use super::{Args, spell_choices};
use crate::content::{Equipment, Item, MagicItem, Spell, Supply, enchanted};
use crate::names::{Name, fold};

const SCROLLS: [&str; 5] = ["spell scroll", "magic scroll", "cleric scroll", "scrolls", "scroll"];
const BOOKS: [&str; 3] = ["spell book", "spellbook", "book"];

/// What is left of the text without one of these words, at its start or its end.
fn without<'t>(text: &'t str, nouns: &[&str]) -> Option<&'t str> {
    let rest = nouns
        .iter()
        .find_map(|noun| text.strip_prefix(noun).or(text.strip_suffix(noun)))?
        .trim_matches([' ', ':', '(', ')']);
    Some(rest.strip_prefix("of ").or(rest.strip_prefix("with ")).unwrap_or(rest))
}

/// Other names that pick a thing with spells written on it.
pub(super) fn names_of(item: &Item) -> Vec<String> {
    let noun = if item.supply == Some(Supply::SpellBook) { "spell book" } else { "scroll" };
    item.spells
        .iter()
        .flat_map(|spell| [format!("{noun} of {spell}"), format!("{spell} {noun}")])
        .collect()
}

impl Args<'_> {
    /// Takes the next words if they are a scroll or a book with spells that the library has.
    pub(super) fn written_spells(&mut self) -> Option<Item> {
        self.phrases().into_iter().find_map(|phrase| {
            let text = fold(phrase.text);
            let (list, blank) = match without(&text, &SCROLLS) {
                Some(list) => (list, None),
                None => (
                    without(&text, &BOOKS)?,
                    Some(
                        self.library
                            .find(|row: &Equipment| row.item.supply == Some(Supply::SpellBook))?,
                    ),
                ),
            };
            let spells = self.spells_called(list)?;
            let item = match blank {
                Some(book) => book.item.clone(),
                None => self.scroll_for(spells.len())?,
            };
            self.take(&phrase);
            Some(Item { spells, ..item })
        })
    }

    /// Every name must be whole, since what follows a comma may be the next thing in a list.
    fn spells_called(&mut self, list: &str) -> Option<Vec<Name>> {
        let choices = spell_choices(&self.library.all::<Spell>());
        let names = list.replace(" and ", ",");
        let spells = names.split([',', ';', '&', '/']).map(|name| {
            let called = |own: &String| fold(own) == name.trim();
            choices.iter().find(|choice| called(&choice.name) || choice.aliases.iter().any(called))
        });
        let spells: Vec<_> = spells.collect::<Option<_>>()?;
        Some(
            spells
                .into_iter()
                .map(|choice| self.library.borrow(choice.value.spell.clone()).name.clone())
                .collect(),
        )
    }

    fn scroll_for(&mut self, spells: usize) -> Option<Item> {
        let listed = self.library.find(|item: &MagicItem| usize::from(item.spells) >= spells)?;
        Some(enchanted(listed, None))
    }
}
