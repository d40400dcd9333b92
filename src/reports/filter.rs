//! Picking entries out of a journal, by text, creature and kind.

use super::audit::{Override, overrides};
use crate::campaign::event::{BookEvent, HealthEvent, PartyEvent, dice_in};
use crate::campaign::{Entry, Event, Journal};
use crate::names::{Keyword, fold, keywords, suggestion};
use crate::narration;
use crate::narration::markup::plain_text;

keywords! {
    pub(crate) enum Kind {
        Fight = "fight",
        Wound = "wound" | "wounds",
        Death = "death" | "deaths",
        Effect = "effect" | "effects" | "condition",
        Check = "check" | "checks" | "save",
        Magic = "magic" | "spell",
        Gear = "gear",
        Party = "party",
        Time = "time", Place = "place" | "places",
        Roll = "roll" | "rolls",
        Story = "story" | "table",
        Note = "note" | "notes",
        Town = "town",
        Page = "page" | "pages",
        Session = "session" | "sessions",
        Rule = "rule" | "rules",
        Audit = "audit" | "override",
        Typed = "typed",
        Forced = "forced",
        Secret = "secret",
        Undone = "undone",
        Fix = "fix" | "mended",
    }
}

impl Kind {
    /// Those that say how an entry came about, rather than what it did.
    pub const MARKS: [Self; 5] = [Self::Fix, Self::Undone, Self::Secret, Self::Forced, Self::Typed];

    pub fn holds(self, entry: &Entry, journal: &Journal) -> bool {
        match self {
            Self::Typed => dice_in(&entry.events).iter().any(|thrown| thrown.face.typed),
            Self::Audit => !overrides(entry, journal).is_empty(),
            Self::Fix => entry.fix.is_some(),
            Self::Forced => entry.forced,
            Self::Secret => entry.secret,
            Self::Undone => journal.is_undone(entry.n),
            _ => entry.events.iter().any(|event| Self::of(event) == Some(self)),
        }
    }

    fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Fight(_) => Self::Fight,
            Event::Health(HealthEvent::Died { .. }) => Self::Death,
            Event::Health(HealthEvent::EffectBegan { .. } | HealthEvent::EffectEnded { .. }) => {
                Self::Effect
            }
            Event::Health(_) => Self::Wound,
            Event::Party(PartyEvent::Tested { .. }) => Self::Check,
            Event::Invoked(_) | Event::Party(PartyEvent::Spell { .. }) => Self::Magic,
            Event::Gear(_) => Self::Gear,
            Event::Party(_) => Self::Party,
            Event::World(_) => Self::Place,
            Event::Expedition(_) | Event::Almanac(_) => Self::Time,
            Event::Town(_) => Self::Town,
            Event::Rolled(_) => Self::Roll,
            Event::Solo(_) => Self::Story,
            Event::Noted(_) | Event::Book(BookEvent::Prose { .. } | BookEvent::Reworded { .. }) => {
                Self::Note
            }
            Event::Book(BookEvent::Session { .. }) => Self::Session,
            Event::Book(_) => Self::Page,
            Event::RuleSet { .. } | Event::GameUpdated(_) => Self::Rule,
            Event::Undone { .. }
            | Event::Redone { .. }
            | Event::Defined(_)
            | Event::Undefined(_)
            | Event::SpareFaces(_)
            | Event::Called(_)
            | Event::Threw(_)
            | Event::Catalogued(_)
            | Event::StatBlockRead(_)
            | Event::RuleMattered(..)
            | Event::RealDice(_)
            | Event::Updated(_) => return None,
        })
    }
}

/// What `kind:` can name.
#[derive(Clone, Copy)]
enum Sort {
    Kind(Kind),
    Override(Override),
}

impl Sort {
    fn read(word: &str) -> Result<Self, String> {
        let kind = Kind::from_word(word).map(Self::Kind);
        kind.or(Override::from_word(word).map(Self::Override)).ok_or_else(|| {
            let kinds: Vec<_> = Kind::ALL.iter().map(|kind| kind.word()).collect();
            format!("There is no kind `{word}`{}", suggestion(word, &kinds))
        })
    }

    fn holds(self, entry: &Entry, journal: &Journal) -> bool {
        match self {
            Self::Kind(kind) => kind.holds(entry, journal),
            Self::Override(kind) => overrides(entry, journal).contains(&kind),
        }
    }
}

/// Written as words, among which `who:NAME`, `kind:KIND` and `-kind:KIND` may stand. An entry must meet them all.
#[derive(Default)]
pub(crate) struct Filter {
    words: Vec<String>,
    who: Vec<String>,
    /// Each with whether an entry must be of it, or must not.
    kinds: Vec<(Sort, bool)>,
}

impl Filter {
    pub fn read(text: &str) -> Result<Self, String> {
        let mut filter = Self::default();
        for word in fold(text).split_whitespace() {
            match word.split_once(':') {
                Some(("who", name)) => filter.who.push(name.to_owned()),
                Some((key @ ("kind" | "-kind"), kind)) => {
                    filter.kinds.push((Sort::read(kind)?, key == "kind"))
                }
                _ => filter.words.push(word.to_owned()),
            }
        }
        Ok(filter)
    }

    /// How `who:` spells a name.
    pub fn spelling(name: &str) -> String {
        fold(name).replace(' ', "-")
    }

    pub fn admits(&self, entry: &Entry, journal: &Journal) -> bool {
        // `goblin` is every goblin, and `goblin-1` is not `goblin-10`.
        let is_called = |name: &str, sought: &str| {
            Self::spelling(name)
                .strip_prefix(sought)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        };
        let has_words = || {
            let text = searchable(entry);
            self.words.iter().all(|word| text.contains(word))
        };
        self.kinds.iter().all(|&(sort, is_wanted)| sort.holds(entry, journal) == is_wanted)
            && self
                .who
                .iter()
                .all(|sought| entry.participants().any(|name| is_called(name, sought)))
            && (self.words.is_empty() || has_words())
    }
}

/// What was typed and what was told, folded.
pub(crate) fn searchable(entry: &Entry) -> String {
    fold(&format!("{}\n{}", entry.command, plain_text(&narration::entry(entry))))
}
