//! Verbs that roll dice for their own sake.

use super::{Meaning, Reads, VERB, Verb, answer, play};
use crate::campaign::{Action, RollRequest};
use crate::command::args::{Args, Choice, LARGEST, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::dice::{Definition, Kind, ParseError};
use crate::names::fold;
use crate::narration::markup::{Line, Role};
use crate::reports::place;

pub(in crate::command) const ROLL: Verb = Verb {
    name: "roll",
    aliases: &["r"],
    usage: "EXPR",
    summary: "Roll dice; the dice alone do the same",
    details: "End any command with `rolled` and the faces to use real dice: `2d6 rolled 4 2`. A `_` among the faces \
              leaves that die to hireling. With `total` instead, each number is a whole roll with its modifiers.",
    example: "roll 4d6kh3",
    reads: Reads::Words(|args| roll(args, Kind::Plain)),
    ..VERB
};

pub(super) const VERBS: &[Verb] = &[
    ROLL,
    Verb {
        name: "adv",
        usage: "[EXPR]",
        summary: "Roll twice and keep the higher",
        details: "Without dice it rolls a d20, and `adv +5` a d20+5.",
        example: "adv d20+5",
        reads: Reads::Words(|args| roll(args, Kind::Advantage)),
        ..VERB
    },
    Verb {
        name: "dis",
        usage: "[EXPR]",
        summary: "Roll twice and keep the lower",
        details: "Without dice it rolls a d20, and `dis +5` a d20+5.",
        example: "dis d20+3",
        reads: Reads::Words(|args| roll(args, Kind::Disadvantage)),
        ..VERB
    },
    Verb {
        name: "crit",
        usage: "EXPR",
        summary: "Roll with the dice doubled, but not the modifiers",
        example: "crit 1d8+2",
        reads: Reads::Words(|args| roll(args, Kind::Critical)),
        ..VERB
    },
    Verb {
        name: "scores",
        summary: "Roll six ability scores, each the best three of 4d6",
        example: "scores",
        reads: Reads::Words(|_| play(Action::Roll(RollRequest::Scores))),
        ..VERB
    },
    Verb {
        name: "duality",
        usage: "[+N]",
        summary: "Roll a Hope d12 and a Fear d12",
        example: "duality +2",
        reads: Reads::Words(duality),
        ..VERB
    },
    Verb {
        name: "macro",
        aliases: &["macros"],
        usage: "[NAME EXPR]",
        summary: "Name some dice, to roll them as $NAME; alone, list what is named",
        example: "macro axe 1d8+2",
        reads: Reads::Text(define_macro),
        ..VERB
    },
    Verb {
        name: "die",
        usage: "NAME FACES",
        summary: "Make a custom die, to roll it as d{NAME}",
        details: "Put commas between the faces. To give them values, write `miss=0, hit=1, crit=2`.",
        example: "die weather sun, sun, rain, storm",
        reads: Reads::Text(define_die),
        ..VERB
    },
    Verb {
        name: "undefine",
        usage: "NAME",
        summary: "Forget a macro or a custom die",
        example: "undefine axe",
        reads: Reads::Words(undefine),
        ..VERB
    },
];

fn roll(args: &mut Args, kind: Kind) -> Parsed<Meaning> {
    let here = args.state().world.here();
    args.offer("EXPR", || here.map(|here| place::dice(here)).unwrap_or_default());
    let twice = matches!(kind, Kind::Advantage | Kind::Disadvantage);
    let only_modifier =
        |text: &str| text.starts_with(['+', '-']) && text[1..].chars().all(|c| c.is_ascii_digit());
    let expression = match args.upcoming().take(2).collect::<Vec<_>>()[..] {
        [] if twice => "d20".parse().map_err(Diagnostic::new)?,
        [ref word] if twice && only_modifier(word.text) => {
            args.take(word);
            format!("d20{}", word.text)
                .parse()
                .map_err(|error| Diagnostic::at(word.span.clone(), error))?
        }
        _ => {
            let named = args.phrases().into_iter().next();
            let is_table = |name: &Word| {
                args.state().shelf().iter().any(|table| fold(table.name()) == fold(name.text))
            };
            // A table named `d6 weather` would otherwise be rolled as a d6 with a label.
            let is_name = |name: &Word| name.text.contains(' ') || !args.begins_with_dice();
            let table = named.filter(|name| is_name(name) && is_table(name));
            if let Some(name) = table {
                return Err(Diagnostic::at(
                    name.span,
                    format!("that is a table; roll it with `table {}`", name.text),
                ));
            }
            args.expression(kind)?
        }
    };
    play(Action::Roll(RollRequest::Expression(expression, kind)))
}

fn duality(args: &mut Args) -> Parsed<Meaning> {
    let modifier = if args.is_done() { 0 } else { args.word("+N")?.number(-LARGEST..=LARGEST)? };
    play(Action::Roll(RollRequest::Duality(modifier.into())))
}

fn define_macro(args: &mut Args) -> Parsed<Meaning> {
    let known = &args.state().definitions;
    if args.is_done() {
        let mut lines: Vec<_> =
            known.iter().map(|definition| Line::of(Role::Plain, definition)).collect();
        if lines.is_empty() {
            lines.push(Line::of(
                Role::Muted,
                "Nothing is named yet. Try `macro axe 1d8+2`, then `$axe`.",
            ));
        }
        return answer("Macros and custom dice", lines);
    }
    define(args, "EXPR", |name, body| Definition::parse_macro(name, body, known))
}

fn define_die(args: &mut Args) -> Parsed<Meaning> {
    define(args, "FACES", Definition::parse_die)
}

fn define(
    args: &mut Args,
    placeholder: &'static str,
    read: impl FnOnce(&str, &str) -> Result<Definition, ParseError>,
) -> Parsed<Meaning> {
    let name = args.word("NAME")?;
    args.eat("=");
    let body = args.rest(placeholder)?;
    let definition = read(name.text.trim_start_matches('$'), body.text);
    play(Action::Define(definition.map_err(|error| body.dice_fault(&error))?))
}

fn undefine(args: &mut Args) -> Parsed<Meaning> {
    let named = |definition: Definition| {
        Choice::new(definition.name(), definition.name().to_owned())
            .also([format!("${}", definition.name())])
    };
    let choices =
        args.state().definitions.iter().map(|definition| named(definition.clone())).collect();
    play(Action::Undefine(args.choose("NAME", "macro or die", choices)?))
}
