//! Help, from the table of verbs.

use super::Verb;
use crate::command::verbs;
use crate::names::fold;
use crate::narration::joined;
use crate::narration::markup::{Line, Role};
use crate::rules::Game;

/// Where summaries start.
const COLUMN: usize = 34;

pub(crate) fn overview(game: &'static dyn Game) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut heading = "";
    for (topic, verb) in verbs::by_topic(game) {
        if std::mem::replace(&mut heading, topic) != topic {
            lines.push(Line::of(Role::Heading, topic));
        }
        lines.push(row(verb));
    }
    lines
}

fn row(verb: &Verb) -> Line {
    let call = Line::new().plain("  ").then(signature(verb));
    let gap = " ".repeat(COLUMN.saturating_sub(call.width()).max(2));
    call.plain(gap).plain(verb.summary)
}

pub(crate) fn signature(verb: &Verb) -> Line {
    Line::of(Role::Key, verb.name).muted(format!(" {}", verb.usage).trim_end())
}

pub(crate) fn explain(verb: &Verb) -> Vec<Line> {
    let Verb { summary, details, example, .. } = verb;
    let mut lines = vec![signature(verb), Line::prose(&format!("{summary}. {details}"))];
    if !verb.aliases.is_empty() {
        lines.push(Line::new().muted("Also: ").with(Role::Key, verb.aliases.join(", ")));
    }
    lines.push(Line::new().muted("Example: ").with(Role::Key, example));
    lines
}

/// Its help, and the other words that people use for it.
pub(crate) fn searchable(verb: &Verb) -> String {
    fold(&format!("{} {}", joined(explain(verb), " "), super::other_words::words_for(verb.name)))
}

/// A row for each command, and each other thing, whose help holds this word.
pub(super) fn mentions(word: &str, game: &'static dyn Game) -> Vec<Line> {
    let word = fold(word);
    let holds = |text: &str| text.split(|it: char| !it.is_alphabetic()).any(|it| it == word);
    let verbs = verbs::of(game).filter(|verb| holds(&searchable(verb))).map(row);
    let others = ELSEWHERE.iter().filter(|(_, name, _)| *name == word);
    verbs.chain(others.map(|(.., about)| Line::of(Role::Plain, about))).collect()
}

/// What a search of the help should find though it is no verb and no key: a heading, a name and what it is.
#[rustfmt::skip]
pub(crate) const ELSEWHERE: &[(&str, &str, &str)] = &[
    ("Marks on names", "»", "Is up in this round"),
    ("Marks on names", "✓", "Has acted in this round"),
    ("Marks on names", "·", "Stands behind the front rank, and cannot melee"),
    ("In the tabs", "find", "In the Book tab, / searches all that you wrote"),
    ("In a shell", "settings", "hireling settings: the file for theme, ASCII, keys, favourites"),
    ("In a shell", "watch", "hireling watch: a live screen for the players"),
    ("In a shell", "verify", "hireling verify SAVE, or v in the Journal tab"),
    ("In a shell", "fork", "hireling fork SAVE NEW, or Y in the Journal tab"),
    ("In a shell", "diff", "hireling diff A B: where two saves part"),
    ("In a shell", "inspect", "hireling inspect SAVE, or the Journal tab"),
    ("In a shell", "restore", "hireling restore SAVE: go back to a backup"),
];
