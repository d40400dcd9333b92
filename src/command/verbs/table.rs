//! Verbs about the game itself: notes, rules, taking things back, and help.

use super::{Meaning, Reads, VERB, Verb, answer, help, play};
use crate::campaign::{Action, Entry};
use crate::command::args::{Args, Choice, Parsed};
use crate::command::diagnostic::Diagnostic;
use crate::command::parse::verbs_of;
use crate::command::request::MOST_LATER;
use crate::command::{Fix, Query, ScreenRequest, verbs};
use crate::names::Keyword;
use crate::narration;
use crate::reports::export::{Export, Telling};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "note",
        usage: "TEXT",
        summary: "Write in the journal",
        example: "note The abbot's ring is missing.",
        reads: Reads::Text(|args| play(Action::Note(args.writing("TEXT")?.text.to_owned()))),
        ..VERB
    },
    Verb {
        name: "undo",
        aliases: &["u"],
        summary: "Take back the last command, and its dice",
        details: "There is no limit, and quitting forgets nothing. The same command given again rolls the same dice.",
        example: "undo",
        reads: Reads::Words(|args| match args.peek().filter(|word| word.integer().is_some()) {
            Some(word) => Err(Diagnostic::at(
                word.span,
                format!("`undo` goes one step at a time; `fix {}` mends that entry", word.text),
            )),
            None => play(Action::Undo),
        }),
        ..VERB
    },
    Verb {
        name: "redo",
        summary: "Put back what was just undone",
        example: "redo",
        reads: Reads::Words(|_| play(Action::Redo)),
        ..VERB
    },
    Verb {
        name: "fix",
        usage: "ENTRY [public] [COMMAND|nothing]",
        summary: "Mend an earlier mistake, and play the later commands again",
        details: "With the number alone, it puts that entry's line at the prompt to be edited. Typed faces are kept; \
                  drawn ones change only if the mended line takes more or fewer dice. A `secret` entry stays so, unless \
                  you say `public`.",
        example: "fix 1",
        reads: Reads::Text(fix),
        ..VERB
    },
    Verb {
        name: "show",
        usage: "[ENTRY]",
        summary: "Show the whole of the last entry, or of another, die by die",
        example: "show 1",
        reads: Reads::Words(show),
        ..VERB
    },
    Verb {
        name: "rule",
        aliases: &["rules"],
        usage: "[FLAG VALUE]",
        summary: "Change a rule from here on; alone, list the rules",
        details: "VALUE is `on` or `off`, or the name of a mode.",
        example: "rule encumbrance detailed",
        fits: |game| !game.flags().is_empty(),
        reads: Reads::Words(rule),
    },
    Verb {
        name: "force",
        usage: "COMMAND",
        summary: "Do what a rule forbids; the journal marks it",
        example: "force pc Nori dwarf con=8",
        reads: Reads::Force,
        ..VERB
    },
    Verb {
        name: "secret",
        usage: "COMMAND",
        summary: "Keep an entry from the players",
        details: "Their screen is `hireling watch`, and their chronicle `export players`.",
        example: "secret 1d6",
        reads: Reads::Secret,
        ..VERB
    },
    Verb {
        name: "export",
        usage: "[players] [full|story|vault] [PATH]",
        summary: "Write the chronicle as Markdown, or a folder of linked pages",
        details: "`players` leaves out every secret, `full` shows every die, and `story` is only what was written. Without a \
                  path it goes beside the save. No file of yours is overwritten.",
        example: "export players",
        reads: Reads::Text(export),
        ..VERB
    },
    Verb {
        name: "help",
        aliases: &["?"],
        usage: "[VERB]",
        summary: "List the commands, or explain one",
        example: "help damage",
        reads: Reads::Words(help),
        ..VERB
    },
    Verb {
        name: "campaigns",
        summary: "Leave for the start screen, to open or make another campaign",
        example: "campaigns",
        reads: Reads::Words(|_| screen(ScreenRequest::Campaigns)),
        ..VERB
    },
    Verb {
        name: "suspend",
        summary: "Step out to the shell; `fg` comes back",
        example: "suspend",
        reads: Reads::Words(|_| screen(ScreenRequest::Suspend)),
        ..VERB
    },
    Verb {
        name: "quit",
        aliases: &["exit", "q"],
        summary: "Leave; everything is already saved",
        example: "quit",
        reads: Reads::Words(|_| screen(ScreenRequest::Quit)),
        ..VERB
    },
];

fn screen(request: ScreenRequest) -> Parsed<Meaning> {
    Ok(Meaning::Query(Query::Screen(request)))
}

fn fix(args: &mut Args) -> Parsed<Meaning> {
    let word = args.word("ENTRY")?;
    let mut within_reach = args.campaign.journal().standing().rev().take(MOST_LATER + 1);
    let Some(entry) = within_reach.find(|entry| i64::try_from(entry.n).ok() == word.integer())
    else {
        let message = format!(
            "give the number of one of the last {MOST_LATER} commands, as the Dice pane shows it, and not an undone one; `set` corrects an older mistake, and `Y` in the Journal tab forks from before it"
        );
        return Err(Diagnostic::at(word.span, message));
    };
    if args.is_done() {
        return Ok(Meaning::Query(Query::Draft(format!("fix {} {}", entry.n, entry.command))));
    }
    let is_public = args.eat("public");
    let line = args.rest("COMMAND")?;
    Ok(Meaning::Fix(Fix {
        entry: entry.n,
        secret: !is_public && verbs_of(&entry.command).contains(&"secret"),
        forced: false,
        line: Some(line.text.to_owned()).filter(|line| !line.eq_ignore_ascii_case("nothing")),
    }))
}

fn export(args: &mut Args) -> Parsed<Meaning> {
    let mut for_players = args.eat("players");
    let telling = args.eat_any(&["full", "story", "vault"]).and_then(Telling::from_word);
    for_players = for_players || args.eat("players");
    let export = Export { telling: telling.unwrap_or_default(), for_players };
    let path = if args.is_done() { None } else { Some(args.rest("PATH")?.text) };
    Ok(Meaning::Query(Query::Export(export, path.map(|it| it.trim_matches(['"', '\'']).into()))))
}

fn show(args: &mut Args) -> Parsed<Meaning> {
    let journal = args.campaign.journal();
    let (Some(first), Some(last)) = (journal.loaded().first(), journal.loaded().last()) else {
        return Err(args.missing("nothing has happened yet"));
    };
    if !journal.is_whole()
        && args.peek().and_then(|word| word.integer()).is_some_and(|n| n < first.n.cast_signed())
    {
        return Ok(Meaning::Query(Query::NeedsJournal));
    }
    let number = |entry: &Entry| u32::try_from(entry.n).unwrap_or(u32::MAX);
    let entry = args
        .maybe_number(number(first)..=number(last))?
        .and_then(|n| journal.get(n.into()))
        .unwrap_or(last);
    answer(format!("Entry {}", entry.n), narration::entry_in_full(entry))
}

fn rule(args: &mut Args) -> Parsed<Meaning> {
    let flags = args.campaign.game().flags();
    if args.is_done() {
        args.offer("FLAG", || flags.iter().map(ToString::to_string).collect());
        let lines = flags
            .iter()
            .flat_map(|&flag| narration::flags::describe(flag, args.state().ruleset.get(flag)));
        return answer("Rules", lines.collect());
    }
    if let Some((flag, value)) = args.peek().and_then(|word| word.key_and_value()) {
        args.take(&value);
        let flag = flag.choose("rule", Choice::keywords(flags))?;
        return play(Action::Rule(
            flag,
            value.choose("setting", Choice::keywords(flag.settings()))?,
        ));
    }
    let flag = args.choose("FLAG", "rule", Choice::keywords(flags))?;
    play(Action::Rule(flag, args.choose("VALUE", "setting", Choice::keywords(flag.settings()))?))
}

fn help(args: &mut Args) -> Parsed<Meaning> {
    let choices =
        verbs::of(args.campaign.game()).map(|verb| Choice::new(verb.name, verb).also(verb.aliases));
    if args.is_done() {
        args.maybe("VERB", choices.collect())?;
        return screen(ScreenRequest::Help);
    }
    let sought = args.peek().map(|word| word.text.to_owned()).unwrap_or_default();
    match args.choose("VERB", "command", choices.collect()) {
        Ok(verb) => answer(verb.name, help::explain(verb)),
        Err(unknown) => {
            let found = help::mentions(&sought, args.campaign.game());
            args.rest("VERB").ok();
            if found.is_empty() { Err(unknown) } else { answer(sought, found) }
        }
    }
}
