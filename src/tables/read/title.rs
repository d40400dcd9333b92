//! The words over a table: its name, and often its dice.

use super::single_spaced;
use crate::tables::LONGEST_NAME;
use crate::tables::draft::Draft;
use crate::tables::table_dice::TableDice;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Title {
    pub name: Option<String>,
    pub dice: Option<TableDice>,
}

impl Title {
    /// `d6 Weather`, `Weather (d6)`, `Roll 1d6:` or `Weather`. Long prose is no title.
    pub fn of(text: &str) -> Self {
        if text.chars().nth(LONGEST_NAME - 10).is_some() {
            return Self::default();
        }
        let text = single_spaced(&super::obsidian::without_links(text));
        let text = text.strip_prefix("dice:").unwrap_or(&text);
        let text = text.trim_start_matches(['#', ' ']).trim_end_matches([':', ' ']);
        let bracketed = text.strip_suffix([')', ']']).and_then(|text| text.rsplit_once(['(', '[']));
        let (name, dice) = bracketed
            .and_then(|(name, dice)| Some((name, Some(TableDice::find(dice)?))))
            .or_else(|| dice_at_an_end(text).map(|(name, dice)| (name, Some(dice))))
            .unwrap_or((text, None));
        let name = if dice.is_some() { without_instruction(name) } else { name };
        let name = name.trim_matches([' ', ':', '-', '–', '—', ',', '|']);
        let says_nothing = ["", "roll", "result", "results", "roll result", "roll a", "die roll"];
        let is_stamp = ["Exported", "Generated", "Created", "Date", "Source", "Author"]
            .iter()
            .any(|it| name.strip_prefix(it).is_some_and(|rest| rest.starts_with(':')));
        let is_name = !is_stamp && !says_nothing.iter().any(|word| name.eq_ignore_ascii_case(word));
        Self { name: is_name.then(|| name.to_owned()), dice }
    }

    /// Gives `draft` this name and these dice, where it has none of its own.
    pub fn fill_in(&self, draft: &mut Draft) {
        draft.name = draft.name.take().or_else(|| self.name.clone());
        draft.dice = draft.dice.take().or_else(|| self.dice.clone());
    }
}

/// `Why did you leave?` from `Why did you leave? Roll`.
fn without_instruction(name: &str) -> &str {
    let name = name.trim_end();
    let before = ["Roll", "roll", "Roll a", "roll a"].iter().find_map(|it| name.strip_suffix(it));
    before
        .filter(|it| it.trim_end().ends_with(['?', '!', '.', ':', ',', '-', '–', '—']))
        .unwrap_or(name)
}

fn dice_at_an_end(text: &str) -> Option<(&str, TableDice)> {
    let start =
        ["Roll ", "roll ", "ROLL "].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text);
    let ends = start.match_indices([' ', ':', ',']).map(|(at, _)| at).chain([start.len()]).take(3);
    let leading =
        ends.filter_map(|at| Some((&start[at..], TableDice::parse(&start[..at])?))).last();
    leading.or_else(|| {
        text.rsplit_once(' ').and_then(|(name, dice)| Some((name, TableDice::parse(dice)?)))
    })
}

pub(super) fn is_capitals(text: &str) -> bool {
    text.contains(char::is_uppercase) && !text.contains(char::is_lowercase)
}

/// Whether a line is short and unpunctuated enough to be a name.
pub(super) fn could_be_title(text: &str) -> bool {
    text.split_whitespace().nth(10).is_none() && !text.trim_end().ends_with(['.', ',', ';'])
}
