//! Verbs of random tables and of playing alone.

use super::{Meaning, Reads, VERB, Verb, answer, play};
use crate::campaign::Inbox;
use crate::campaign::action::{SoloAction, WorldAction};
use crate::campaign::event::Roster;
use crate::campaign::state::Clock;
use crate::command::args::{Args, Choice, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::command::{FileKind, Query};
use crate::names::{Keyword, Name};
use crate::narration::{self, solo};
use crate::rules::oracle::{Likelihood, Tension};
use crate::tables::How;

const USUAL_SEGMENTS: u8 = 4;

pub(super) const TABLE_VERBS: &[Verb] = &[
    Verb {
        name: "table",
        usage: "NAME [each] [mod=N] [column=NAME]",
        summary: "Roll on a random table",
        details: "Several columns share one roll, unless you say `each`.",
        example: "table rumour",
        reads: Reads::Words(|args| table(args, How::default())),
        ..VERB
    },
    Verb {
        name: "draw",
        usage: "NAME [each] [column=NAME]",
        summary: "Draw from a table as from a deck: the row stays out until `shuffle`",
        details: "The rows that are left keep their odds against one another.",
        example: "draw rumour",
        reads: Reads::Words(|args| table(args, How::default().without_replacement())),
        ..VERB
    },
    Verb {
        name: "shuffle",
        usage: "NAME",
        summary: "Put back the rows that were drawn from a table",
        example: "shuffle rumour",
        reads: Reads::Words(|args| play(SoloAction::Shuffle(table_name(args)?))),
        ..VERB
    },
    Verb {
        name: "reroll",
        usage: "[PART]",
        summary: "Roll one part of the last table's result again; alone, list its parts",
        example: "reroll",
        reads: Reads::Text(reroll),
        ..VERB
    },
    Verb {
        name: "import",
        usage: "FILE|FOLDER",
        summary: "Take the tables of a file or a folder into the campaign",
        details: "Markdown, HTML, CSV, TSV, RON, Foundry's JSON or plain text. A file updates its own tables, and replaces another's only with `force`. A table can also be pasted straight onto the screen.",
        example: "import rumours.md",
        reads: Reads::Text(|args| {
            let file = args.rest("FILE")?.text.trim_matches(['"', '\'']).to_owned();
            match args.campaign.inbox() {
                Some(Inbox::Tables(reading)) => play(SoloAction::Import(reading.clone())),
                _ => Ok(Meaning::Query(Query::NeedsFile(FileKind::Tables, file))),
            }
        }),
        ..VERB
    },
];

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "ask",
        usage: "[ODDS] QUESTION",
        summary: "Ask the oracle a question of yes or no",
        details: "ODDS is `remote`, `unlikely`, `even`, `likely` or `sure`: 10, 30, 50, 70 or 90 in 100. It may follow the question mark instead.",
        example: "ask likely Is the gate guarded?",
        reads: Reads::Words(ask),
        ..VERB
    },
    Verb {
        name: "scene",
        usage: "[TITLE]",
        summary: "Begin a scene, which a twist may break into; alone, roll an opening too",
        example: "scene At the ferry",
        reads: Reads::Words(|args| play(SoloAction::Scene(text(args, "TITLE")?))),
        ..VERB
    },
    Verb {
        name: "tension",
        usage: "N",
        summary: "Set the tension, from 1 to 6: the chance in 12 of a twist",
        example: "tension 4",
        reads: Reads::Words(|args| {
            play(SoloAction::Tension(Tension::new(
                args.word("N")?.number(1..=Tension::MOST.into())?,
            )))
        }),
        ..VERB
    },
    Verb {
        name: "thread",
        usage: "TEXT",
        summary: "List an open question or a goal, for twists to draw on",
        example: "thread Who rang the bell?",
        reads: Reads::Text(|args| {
            play(SoloAction::Note(Roster::Threads, listed_name(args.rest("TEXT")?.text)))
        }),
        ..VERB
    },
    Verb {
        name: "npc",
        aliases: &["character"],
        usage: "[NAME]",
        summary: "List a character, for twists to draw on; alone, roll one up",
        example: "npc Mother Sedge",
        details: "After rolling one up, Tab completes their name.",
        reads: Reads::Text(npc),
        ..VERB
    },
    Verb {
        name: "clock",
        usage: "[SEGMENTS] NAME",
        summary: "Start a progress clock, of 4 segments unless you say",
        example: "clock 6 The cult wakes",
        reads: Reads::Text(|args| {
            let before = args.maybe_number(1..=20)?;
            let name = args.rest("NAME")?.text;
            let after = || {
                name.rsplit_once(' ').and_then(|(name, last)| {
                    Some((last.parse().ok().filter(|n| (1..=20).contains(n))?, name))
                })
            };
            let (segments, name) = before
                .map(|segments| (segments, name))
                .or_else(after)
                .unwrap_or((USUAL_SEGMENTS, name));
            play(SoloAction::Clock(Clock { name: listed_name(name), filled: 0, segments }))
        }),
        ..VERB
    },
    Verb {
        name: "tick",
        usage: "[N] CLOCK",
        summary: "Fill segments of a clock, or with a minus empty them",
        example: "tick 2 alarm",
        reads: Reads::Words(|args| {
            let before: Option<i8> = args.maybe_number(-20..=20)?;
            let clocks = args
                .state()
                .story
                .clocks
                .iter()
                .map(|clock| Choice::new(&clock.name, clock.clone()));
            let clock = args.choose("CLOCK", "clock", clocks.collect())?;
            let ticks = match before {
                Some(ticks) => ticks,
                None => args.maybe_number(-20..=20)?.unwrap_or(1),
            };
            play(SoloAction::Clock(Clock {
                filled: clock.filled.saturating_add_signed(ticks).min(clock.segments),
                ..clock
            }))
        }),
        ..VERB
    },
    Verb {
        name: "close",
        usage: "NAME",
        summary: "Strike off a thread, a character or a clock",
        example: "close alarm",
        reads: Reads::Text(close),
        ..VERB
    },
    Verb {
        name: "explore",
        aliases: &["x"],
        usage: "[DIRECTION]",
        details: "The rooms are kept, with a map, and `go` walks back through them. Traps, secret doors and hidden \
                  treasure take a `search`.",
        summary: "Roll the next room of a dungeon: its shape, exits and contents",
        example: "explore",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|args| {
            play(WorldAction::Explore(super::places::exit_named(args, |exit| exit.to.is_none())?))
        }),
    },
    Verb {
        name: "foes",
        aliases: &["f"],
        summary: "Let the foes take their turn",
        details: "It ends the party's turn. The foes who are then up check morale, flee if broken, and else attack.",
        example: "foes",
        reads: Reads::Words(|_| play(SoloAction::FoesAct)),
        ..VERB
    },
];

fn npc(args: &mut Args) -> Parsed<Meaning> {
    const TABLE: &str = "NPC";
    let rolled = args.state().story.last_draw.as_ref().filter(|draw| draw.table() == TABLE);
    args.offer("NAME", || {
        rolled.iter().filter_map(|draw| Some(draw.text().split(',').next()?.to_owned())).collect()
    });
    match text(args, "NAME")? {
        name if name.is_empty() => {
            play(SoloAction::Draw { table: TABLE.into(), how: How::default() })
        }
        name => play(SoloAction::Note(Roster::Characters, listed_name(&name))),
    }
}

fn ask(args: &mut Args) -> Parsed<Meaning> {
    let (likelihood, question) = question(args)?;
    play(SoloAction::Ask { likelihood, question })
}

pub(super) fn question(args: &mut Args) -> Parsed<(Likelihood, String)> {
    args.offer("ODDS", || Likelihood::ALL.iter().map(ToString::to_string).collect());
    let leading = args.phrases().into_iter().find_map(|words| {
        let odds = Likelihood::from_word(words.text)
            .filter(|_| !begins_the_question(&words, args.line()))?;
        args.take(&words);
        Some(odds)
    });
    let question = text(args, "QUESTION")?;
    let trailing = question.rfind('?').and_then(|mark| {
        let (asked, after) = question.split_at(mark + 1);
        Some((Likelihood::from_word(after.trim_matches([' ', '(', ')']))?, asked))
    });
    let (likelihood, question) = leading
        .map(|odds| (odds, &*question))
        .or(trailing)
        .unwrap_or((Likelihood::Even, &question));
    Ok((likelihood, question.to_owned()))
}

/// In `Even the guards sleep?` the first word is no odds. Odds are followed by the start of a question.
fn begins_the_question(words: &Word, line: &str) -> bool {
    const OPENERS: &str = "am are aren't can can't could did didn't do does doesn't don't has have had is isn't may might must shall should was were will won't would";
    let next = line[words.span.end..].split_whitespace().next().unwrap_or_default();
    let goes_on =
        next.starts_with(char::is_lowercase) && !OPENERS.split(' ').any(|opener| opener == next);
    // Even odds are the usual ones, so nothing is lost by keeping that word.
    goes_on && (words.text.starts_with(char::is_uppercase) || words.text == "even")
}

/// Without quotes round the whole of it.
fn listed_name(text: &str) -> Name {
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|inside| !inside.trim().is_empty() && !inside.contains('"'))
        .unwrap_or(text)
        .into()
}

/// The rest of the line, which may be nothing.
pub(super) fn text(args: &mut Args, placeholder: &'static str) -> Parsed<String> {
    if args.is_done() { Ok(String::new()) } else { Ok(args.rest(placeholder)?.text.to_owned()) }
}

pub(super) fn table_name(args: &mut Args) -> Parsed<Name> {
    let tables = args
        .state()
        .shelf()
        .into_iter()
        .map(|table| Choice::new(table.name(), Name::from(table.name())));
    args.choose("NAME", "table", Choice::distinct(tables))
}

fn table(args: &mut Args, mut how: How) -> Parsed<Meaning> {
    let whole = args.phrases().into_iter().next();
    let table = table_name(args)?;
    loop {
        how = match args.pair(vec![Choice::new("mod", true), Choice::new("column", false)])? {
            Some((true, value)) => how.modifier(value.modifier()?.into()),
            Some((false, value)) => how.column(value.text),
            None if args.eat("each") => how.each_column(),
            None => match (args.peek(), whole) {
                (Some(stray), Some(whole)) if stray.span.start < whole.span.end => {
                    return Err(Diagnostic::at(
                        whole.span,
                        format!("there is no table `{}`; the Tables tab lists them", whole.text),
                    ));
                }
                _ => return play(SoloAction::Draw { table, how }),
            },
        };
    }
}

/// Words after the number are there only so that the prompt can say what each part is.
fn reroll(args: &mut Args) -> Parsed<Meaning> {
    let draw = args
        .state()
        .story
        .last_draw
        .as_ref()
        .ok_or_else(|| Diagnostic::new("no table has been rolled on yet"))?;
    let parts = draw.parts();
    args.offer("PART", || {
        parts
            .iter()
            .zip(1..)
            .map(|(part, number)| format!("{number} {}: {}", part.label, part.text))
            .collect()
    });
    if args.is_done() || parts.is_empty() {
        return answer(
            "Parts",
            if parts.is_empty() { solo::no_parts() } else { narration::tables::parts(draw) },
        );
    }
    let number = args.word("PART")?.number(1..=u32::try_from(parts.len()).unwrap_or(u32::MAX))?;
    play(SoloAction::Redraw(number as usize - 1))
}

fn close(args: &mut Args) -> Parsed<Meaning> {
    let story = &args.state().story;
    let names = || {
        story
            .threads
            .iter()
            .chain(&story.characters)
            .chain(story.clocks.iter().map(|clock| &clock.name))
    };
    args.offer("NAME", || names().map(ToString::to_string).collect());
    let typed = args.rest("NAME")?;
    let typed = if typed.text.starts_with('"') { typed.part(0..typed.text.len()) } else { typed };
    play(SoloAction::Close(typed.choose(
        "thread, character or clock",
        Choice::distinct(names().map(|name| Choice::new(name, name.clone()))),
    )?))
}
