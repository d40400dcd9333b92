//! The frame of every table command.
//!
//! ```text
//! line = { "force" | "secret" } ( verb arguments | dice ) [ ( "rolled" | "total" ) number { number } ]
//! ```

use std::ops::Range;

use super::args::{Args, Parsed, Word, words};
use super::diagnostic::Diagnostic;
use super::verbs::{self, Meaning, Reads, Verb, help};
use super::{Fix, Request};
use crate::campaign::{Action, Asks, Campaign, Command};
use crate::import::stat_block;
use crate::names::{fold, nearest};
use crate::random::{Totals, TypedFaces};
use crate::reports::chart::Dice;

const LONGEST_LINE: usize = 65_536;

pub(crate) fn parse(line: &str, campaign: &Campaign) -> Parsed<Request> {
    read(&mut Args::new(line, campaign))
}

/// One expression as `odds` takes it.
pub(crate) fn dice(text: &str, campaign: &Campaign) -> Parsed<Dice> {
    let mut args = Args::new(text, campaign);
    let dice = verbs::chances::dice(&mut args)?;
    args.finish().map(|()| dice)
}

/// The line's verb, and the `force` and `secret` before it. It takes no notice of the arguments.
pub(crate) fn verbs_of(line: &str) -> Vec<&'static str> {
    let mut found = Vec::new();
    for word in words(line, 0) {
        let verb =
            verbs::all().find(|verb| verb.is_called(&fold(word.text))).unwrap_or(&verbs::ROLL);
        found.push(verb.name);
        if !matches!(verb.reads, Reads::Force | Reads::Secret) {
            break;
        }
    }
    found
}

pub(super) fn read(args: &mut Args) -> Parsed<Request> {
    let line = args.line();
    if line.len() > LONGEST_LINE && line.chars().count() > LONGEST_LINE {
        return Err(Diagnostic::new("a command may have at most 65,536 characters"));
    }
    let mut forced = false;
    let meaning = loop {
        let verb = read_verb(args)?;
        match verb.reads {
            Reads::Force => forced = true,
            Reads::Secret => args.secret = true,
            Reads::Text(read) => break (read(args)?, Vec::new()),
            Reads::Words(read) => {
                let faces = cut_faces(args)?;
                let meaning = read(args)?;
                args.finish()?;
                break (meaning, faces);
            }
        }
    };
    match meaning {
        (Meaning::Fix(fix), _) => {
            Ok(Request::Fix(Fix { forced, secret: fix.secret || args.secret, ..fix }))
        }
        (Meaning::Query(query), _) => Ok(Request::Query(query)),
        (Meaning::Play(Action::Undo | Action::Redo), faces) if !faces.is_empty() => {
            Err(Diagnostic {
                message: "undo and redo roll no dice".into(),
                span: face_span(line, 0),
            })
        }
        (Meaning::Play(action), faces) => Ok(Request::Play(Command {
            asks: Asks::None,
            named: args.named.clone(),
            library: args.library.clone(),
            text: line.trim().to_owned(),
            action,
            totals: (calls_totals(line) && !faces.is_empty()).then(|| Totals::new(faces.clone())),
            faces: TypedFaces::with_gaps(if calls_totals(line) { Vec::new() } else { faces }),
            forced,
            secret: args.secret,
        })),
    }
}

/// A line that begins with no verb is dice, unless it plainly begins with a word.
fn read_verb(args: &mut Args) -> Parsed<&'static Verb> {
    let game = args.campaign.game();
    args.offer("COMMAND", || verbs::of(game).map(|verb| verb.name.to_owned()).collect());
    let Some(word) = args.peek() else {
        return Err(
            args.missing("type a command, or dice such as `2d6+1`; `help` lists the commands")
        );
    };
    let name = fold(word.text);
    if let Some(verb) = verbs::of(game).find(|verb| verb.is_called(&name)).filter(|_| !word.quoted)
    {
        args.begin(verb.signature(), &word);
        return Ok(verb);
    }
    if verbs::all().any(|verb| verb.is_called(&name)) {
        return Err(Diagnostic::at(
            word.span,
            format!(
                "`{name}` is not part of {}; a `save`, or `ask`, can settle most things",
                game.title()
            ),
        ));
    }
    if stat_block::start(args.line()).is_some() {
        return Err(Diagnostic::at(
            word.span,
            "to keep a stat block, put `monster` and its name before it",
        ));
    }
    if let Some((.., about)) = help::ELSEWHERE
        .iter()
        .find(|(_, own, _)| *own == name && name.chars().all(char::is_alphabetic))
    {
        let lead = if about.starts_with("hireling") { "that is for a shell: " } else { "" };
        return Err(Diagnostic::at(word.span, format!("{lead}{about}")));
    }
    let is_word = name.chars().all(char::is_alphabetic) && !word.quoted;
    if is_word && !args.begins_with_dice() {
        let mend = match verbs::meant_by(&name, game)
            .or_else(|| nearest(&name, verbs::of(game).map(|verb| verb.name)))
        {
            Some(verb) => format!("did you mean `{verb}`?"),
            None if args.upcoming().count() > 3 => {
                "`write` keeps a sentence, and `help` searches the commands".to_owned()
            }
            None => "`help` searches them".to_owned(),
        };
        return Err(Diagnostic::at(
            word.span,
            format!("there is no command `{}`; {mend}", word.text),
        ));
    }
    Ok(&verbs::ROLL)
}

fn is_face(word: &Word) -> bool {
    word.text == "_" || word.text.replace('−', "-").parse::<i64>().is_ok()
}

/// The last such word of the line, and the words after it.
fn clause<'a>(line: &'a str, keyword: &str) -> Option<(Word<'a>, Vec<Word<'a>>)> {
    let keyword = words(line, 0)
        .filter(|word| !word.quoted && word.text.eq_ignore_ascii_case(keyword))
        .last()?;
    let numbers = words(line, keyword.span.end).flat_map(Word::split_at_commas).collect();
    Some((keyword, numbers))
}

fn is_in_comment(before: &str) -> bool {
    before.contains('#') || before.contains("//") || before.rfind('[') > before.rfind(']')
}

/// `total` is a common word, so it counts only outside a comment and with nothing but numbers after it.
fn total_clause(line: &str) -> Option<(Word<'_>, Vec<Word<'_>>)> {
    clause(line, "total").filter(|(keyword, numbers)| {
        !numbers.is_empty()
            && numbers.iter().all(is_face)
            && !is_in_comment(&line[..keyword.span.start])
    })
}

fn rolled_clause(line: &str) -> Option<(Word<'_>, Vec<Word<'_>>)> {
    total_clause(line).or_else(|| clause(line, "rolled"))
}

pub(crate) fn calls_totals(line: &str) -> bool {
    total_clause(line).is_some()
}

fn cut_faces(args: &mut Args) -> Parsed<Vec<Option<i64>>> {
    let line = args.line();
    let Some((keyword, words)) = rolled_clause(line) else { return Ok(Vec::new()) };
    if calls_totals(line) && args.state().creatures().any(|creature| creature.name.is("total")) {
        return Ok(Vec::new());
    }
    let before = &line[..keyword.span.start];
    if calls_totals(before)
        || clause(before, "rolled")
            .is_some_and(|(_, faces)| calls_totals(line) && faces.iter().all(is_face))
    {
        return Err(Diagnostic::at(
            keyword.span,
            "give faces with `rolled` or whole rolls with `total`, and not both",
        ));
    }
    let face = |word: &Word| match word.text {
        "_" => Ok(None),
        text => text.replace('−', "-").parse().map(Some).map_err(|_| {
            Diagnostic::at(
                word.span.clone(),
                "after `rolled` come the faces, as in `rolled 14 6`; `_` leaves one to hireling",
            )
        }),
    };
    let faces = match words.iter().map(face).collect::<Parsed<Vec<_>>>() {
        Ok(faces) if faces.is_empty() => {
            Err(Diagnostic::at(keyword.span.clone(), "give the faces, as in `rolled 14 6`"))
        }
        faces => faces,
    };
    if faces.is_err() && is_in_comment(before) {
        return Ok(Vec::new());
    }
    args.end_at(keyword.span.start);
    faces
}

pub(crate) fn face_span(line: &str, index: usize) -> Option<Range<usize>> {
    Some(rolled_clause(line)?.1.get(index)?.span.clone())
}

/// The line as it would be with no real dice, for rolling it afresh.
pub(crate) fn without_faces(line: &str) -> &str {
    match rolled_clause(line) {
        Some((keyword, faces)) if !faces.is_empty() && faces.iter().all(is_face) => {
            line[..keyword.span.start].trim_end()
        }
        _ => line,
    }
}

/// Whether a line of a script or a paste is to be played, rather than blank or a comment.
pub(crate) fn is_command(line: &str) -> bool {
    !matches!(line.trim_start().chars().next(), None | Some('#'))
}

/// The line with more faces, starting at the die of that index. The dice before it that have none are left to the streams.
pub(crate) fn with_faces(line: &str, index: usize, faces: &str) -> String {
    let given =
        rolled_clause(line).filter(|_| without_faces(line) != line).map(|(_, faces)| faces.len());
    let gaps = " _".repeat(index.saturating_sub(given.unwrap_or(0)));
    format!("{}{}{gaps} {faces}", line.trim_end(), if given.is_some() { "" } else { " rolled" })
}
