//! Verbs of pages, prose and sessions.

use crate::content::markdown;
use crate::names::{Name, fold};
use std::sync::Arc;

use super::{Meaning, Reads, VERB, Verb, answer, play, solo};
use crate::campaign::action::{BookAction, Phrase};
use crate::campaign::state::Page;
use crate::campaign::{EntryNumber, Event, Inbox};
use crate::command::args::{Args, Choice, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::command::{FileKind, Query};
use crate::reports::book;
use crate::reports::report::Report;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "page",
        usage: "NAME [TEXT]",
        summary: "Add to a page, or read it with all that refers to it",
        details: "A page is Markdown, with `[[links]]` and `#tags`, and is hidden until revealed. Quote a new name of several words.",
        example: "page Sedge Owes the cult silver. Lives at [[Marlow Ferry]].",
        reads: Reads::Text(page),
        ..VERB
    },
    Verb {
        name: "pages",
        usage: "[FILE|FOLDER]",
        summary: "List the pages, or take in your notes as pages",
        details: "Given again, it updates those that were not changed at the table.",
        example: "pages",
        reads: Reads::Text(pages),
        ..VERB
    },
    Verb {
        name: "edit",
        usage: "NAME|ENTRY [TEXT|nothing]",
        summary: "Open a page or an earlier note in the editor",
        details: "With TEXT, that takes the place of what is there. `nothing` removes a page.",
        example: "edit Sedge Owes nobody.",
        reads: Reads::Text(edit),
        ..VERB
    },
    Verb {
        name: "reveal",
        aliases: &["handout"],
        usage: "NAME [TEXT]",
        summary: "Show a page to the players, or with TEXT only that much of it",
        details: "They never get `%%comments%%`, tags, or a callout or a section headed `Secret` or `GM`. What you write \
                  later stays hidden until you reveal it again.",
        example: "reveal Letter Meet me at the ferry.",
        reads: Reads::Text(reveal),
        ..VERB
    },
    Verb {
        name: "keep",
        usage: "[NAME]",
        summary: "Keep the last result of a table as a page; a character is listed too",
        example: "keep",
        reads: Reads::Text(|args| {
            let name = args.unless_at(&[], |args| whole_name(args)?.page_name())?;
            play(BookAction::Keep(name))
        }),
        ..VERB
    },
    Verb {
        name: "write",
        aliases: &["w"],
        usage: "[TEXT]",
        summary: "Write prose with rolls in it; alone, open the editor",
        details: "Braces hold dice, a table's name or a question for the oracle: `{2d6}`, `{rumour}`, `{likely Is it locked?}`.",
        example: "write I count {2d6} crows. {Do they see me?}",
        reads: Reads::Text(write),
        ..VERB
    },
    Verb {
        name: "session",
        usage: "[TITLE]",
        summary: "Mark the start of a session",
        example: "session The barrow",
        reads: Reads::Text(|args| play(BookAction::Session(solo::text(args, "TITLE")?))),
        ..VERB
    },
    Verb {
        name: "recap",
        usage: "[SESSION]",
        summary: "Say where the party is, what happened last session and what is open",
        example: "recap",
        reads: Reads::Words(|args| {
            report(Report::Recap(args.maybe_number(0..=args.state().book.session)?))
        }),
        ..VERB
    },
];

fn report(report: Report) -> Parsed<Meaning> {
    Ok(Meaning::Query(Query::Report(report)))
}

pub(super) fn show_page(page: Arc<Page>) -> Parsed<Meaning> {
    report(Report::Page(page))
}

/// The rest of the line, without any quotes round it.
pub(super) fn whole_name<'a>(args: &mut Args<'a>) -> Parsed<Word<'a>> {
    let name = args.rest("NAME")?;
    Ok(name.part(0..name.text.len()))
}

/// Of a page that is there, or else of a new one.
fn name(args: &mut Args) -> Parsed<Name> {
    let is_long = args.upcoming().count() > 1;
    match args.page_in_full().or_else(|| is_long.then(|| args.page_in_part())?) {
        Some(page) => Ok(page.name.clone()),
        None => args.word("NAME")?.page_name(),
    }
}

fn page(args: &mut Args) -> Parsed<Meaning> {
    if args.upcoming().count() == 1 && !args.line().ends_with(' ') {
        return show_page(args.page()?);
    }
    let known = args.page_in_full().or_else(|| args.page_in_part()).or_else(|| begun_name(args));
    if let Some(page) = known.clone().filter(|_| args.is_done()) {
        return show_page(page);
    }
    let page = match known {
        Some(page) => page.name.clone(),
        None if args.upcoming().count() == 1 => return show_page(args.page()?),
        None => linked_name(args).map_or_else(|| args.word("NAME"), Ok)?.page_name()?,
    };
    play(BookAction::Add { page, text: args.writing("TEXT")?.text.to_owned() })
}

/// The one page whose name begins with the next two words, or more.
fn begun_name(args: &mut Args) -> Option<Arc<Page>> {
    let pages = args.state().pages();
    let phrases =
        args.phrases().into_iter().filter(|it| it.text.contains(' ') && !it.text.contains('\n'));
    let (phrase, page) = phrases.into_iter().find_map(|phrase| {
        let start = fold(phrase.text) + " ";
        let mut fitting = pages.iter().filter(|page| fold(&page.name).starts_with(&start));
        Some((phrase, fitting.next().filter(|_| fitting.next().is_none())?))
    })?;
    args.take(&phrase);
    Some(page.clone())
}

/// Several words are one name if some page links to them.
fn linked_name<'a>(args: &mut Args<'a>) -> Option<Word<'a>> {
    let pages = args.state().pages();
    let links = pages.iter().flat_map(|page| markdown::links(&page.markdown));
    let linked: Vec<_> =
        links.filter(|link| link.target.contains(' ')).map(|link| fold(link.target)).collect();
    let phrase = args
        .phrases()
        .into_iter()
        .find(|phrase| !phrase.text.contains('\n') && linked.contains(&fold(phrase.text)))?;
    args.take(&phrase);
    Some(phrase)
}

fn pages(args: &mut Args) -> Parsed<Meaning> {
    let path = solo::text(args, "FILE|FOLDER")?;
    match args.campaign.inbox() {
        _ if path.is_empty() => answer("Pages", book::contents(args.state())),
        Some(Inbox::Pages(files)) => play(BookAction::TakeIn(files.clone())),
        _ => Ok(Meaning::Query(Query::NeedsFile(
            FileKind::Pages,
            path.trim_matches(['"', '\'']).into(),
        ))),
    }
}

/// A page's name may hold a quote only if a file gave it, and then its words pick it out.
pub(crate) fn spelt(name: &str) -> String {
    if name.contains(['"', '“', '”']) { name.to_owned() } else { format!("\"{name}\"") }
}

fn edit(args: &mut Args) -> Parsed<Meaning> {
    if let Some(word) = args.peek().filter(|word| !word.quoted)
        && let Ok(entry) = word.text.parse()
    {
        args.take(&word);
        return edit_note(args, entry, &word);
    }
    let page = name(args)?;
    if args.is_done() {
        let text = args
            .state()
            .book
            .named(&page)
            .map(|(_, page)| page.markdown.to_string())
            .unwrap_or_default();
        return Ok(Meaning::Query(Query::Compose {
            start: format!("edit {} ", spelt(&page)),
            title: page.to_string(),
            text,
        }));
    }
    match args.writing("TEXT")?.text {
        "nothing" => play(BookAction::Remove(page)),
        text => play(BookAction::Replace { page, text: text.to_owned() }),
    }
}

fn edit_note(args: &mut Args, number: EntryNumber, word: &Word) -> Parsed<Meaning> {
    let journal = args.campaign.journal();
    if !journal.is_whole() && journal.loaded().first().is_some_and(|first| number < first.n) {
        return Ok(Meaning::Query(Query::NeedsJournal));
    }
    let entry = journal
        .get(number)
        .filter(|entry| journal.stands(entry))
        .map(|entry| args.state().as_edited(entry));
    let Some(text) = entry.and_then(|entry| entry.events.iter().find_map(Event::writing).cloned())
    else {
        let problem = match journal.get(number) {
            Some(entry) if let Some(note) = entry.reworded() => {
                format!("that is an edit of entry {note}")
            }
            Some(entry) if let Some(now) = journal.played_again(entry) => {
                format!("a `fix` has made that entry {}", now.n)
            }
            _ if journal.is_undone(number) => format!("entry {number} was undone or mended"),
            _ => format!("entry {number} is no note; `fix` mends any other command"),
        };
        return Err(Diagnostic::at(word.span.clone(), problem));
    };
    if args.is_done() {
        return Ok(Meaning::Query(Query::Compose {
            title: format!("Entry {number}"),
            start: format!("edit {number} "),
            text,
        }));
    }
    let new = args.writing("TEXT")?;
    let is_prose =
        journal.get(number).is_some_and(|it| !matches!(it.events[..], [Event::Noted(_)]));
    if is_prose && new.text.matches('{').count() > text.matches('{').count() {
        return Err(Diagnostic::at(
            new.span,
            "an edit rolls nothing; put what is in braces in a new `write`",
        ));
    }
    play(BookAction::Reword { entry: number, text: new.text.to_owned() })
}

fn reveal(args: &mut Args) -> Parsed<Meaning> {
    let page = if args.upcoming().count() == 1 { args.page()?.name.clone() } else { name(args)? };
    let handout = if args.is_done() { None } else { Some(args.writing("TEXT")?.text.to_owned()) };
    play(BookAction::Reveal { page, handout })
}

fn write(args: &mut Args) -> Parsed<Meaning> {
    if args.is_done() {
        return Ok(Meaning::Query(Query::Compose {
            title: "Write".into(),
            start: "write ".into(),
            text: String::new(),
        }));
    }
    let whole = args.writing("TEXT")?;
    let mut phrases = Vec::new();
    let mut from = 0;
    while let Some(open) = whole.text[from..].find('{').map(|at| from + at) {
        // Dice may have braces of their own.
        let mut depth = 0;
        let length = whole.text[open..].find(|letter| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            depth == 0
        });
        let start = whole.span.start + open;
        let length =
            length.ok_or_else(|| Diagnostic::at(start..start + 1, "this brace is never closed"))?;
        phrases.push(Phrase::Words(whole.text[from..open].to_owned()));
        phrases.push(roll(args, &Word::verbatim(args.line(), start + 1..start + length))?);
        from = open + length + 1;
    }
    phrases.push(Phrase::Words(whole.text[from..].to_owned()));
    play(BookAction::Write(phrases))
}

/// What stands between two braces.
fn roll(args: &mut Args, inside: &Word) -> Parsed<Phrase> {
    if let Ok(dice) = args.dice_in(inside) {
        return Ok(Phrase::Dice(dice));
    }
    if inside.text.contains('?') {
        let (likelihood, question) = args.within(inside, solo::question)?;
        return Ok(Phrase::Question(likelihood, question));
    }
    let tables = args
        .state()
        .shelf()
        .into_iter()
        .map(|table| Choice::new(table.name(), Name::from(table.name())));
    inside.choose("table", Choice::distinct(tables)).map(Phrase::Table).map_err(|fault| {
        Diagnostic::at(
            inside.span.clone(),
            format!("braces hold dice, a question with its `?`, or a table, and {}", fault.message),
        )
    })
}
