//! `hireling roll`

mod json;

use super::notation::Notation;
use super::{Failure, Output, engine_parser};
use crate::dice::{self, Dialect, Expression, Kind, Roll, RollError};
use crate::narration::markup::{Line, Role};
use crate::narration::roll_text;
use crate::random::{DrawError, Engine, Seed, Source, Stream, TypedFaces};
use crate::store;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// What to roll, such as 4d6kh3; put `--` before one that starts with a minus [default: d20]
    #[arg(value_name = "EXPR", allow_negative_numbers = true)]
    words: Vec<String>,
    #[command(flatten)]
    notation: Notation,
    /// Roll six ability scores, each the best three of 4d6
    #[arg(short, long, group = "way")]
    scores: bool,
    /// Roll a Hope d12 and a Fear d12; EXPR may be a modifier such as +2
    #[arg(long, group = "way")]
    duality: bool,
    /// The master seed, from 0 to 2^128 - 1 [default: one from the operating system]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// The seed's stream to draw from
    #[arg(long, value_name = "KEY", default_value = "dice")]
    stream: String,
    /// The generator behind the dice
    #[arg(long, default_value = "xoshiro", value_parser = engine_parser())]
    engine: Engine,
    /// Faces read from real dice, in the order needed; all must be used
    #[arg(long, value_name = "F,F…", allow_hyphen_values = true, value_parser = parse_faces)]
    faces: Option<TypedFaces>,
    /// Roll this many times from one stream, a line a roll
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    times: u64,
    /// Print the canonical form and roll nothing
    #[arg(long)]
    check: bool,
    /// Print the canonical form, the outputs and the whole result tree as JSON
    #[arg(long)]
    json: bool,
}

fn parse_number(text: &str) -> Option<i64> {
    text.replace(['−', '–'], "-").parse().ok()
}

pub(super) fn parse_faces(text: &str) -> Result<TypedFaces, &'static str> {
    let faces = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|it| !it.is_empty());
    let faces: Option<Vec<_>> = faces.map(parse_number).collect();
    faces.map(TypedFaces::new).ok_or("faces are whole numbers between commas, as in 4,2")
}

enum Request {
    Dice(Box<Expression>, Kind),
    Scores,
    Duality(i64),
}

impl Request {
    fn read(arguments: &Arguments) -> Result<Self, Failure> {
        let text = arguments.words.join(" ");
        let notation = &arguments.notation;
        let given = !arguments.words.is_empty();
        if arguments.scores {
            let message = "scores take no expression; use `--scores` alone";
            return if given { Err(Failure::saying(message)) } else { Ok(Self::Scores) };
        }
        if arguments.duality {
            let modifier = if given { parse_number(&text.replace(' ', "")) } else { Some(0) };
            let message = "duality takes only a modifier, as in `--duality +2`";
            return modifier.map(Self::Duality).ok_or_else(|| Failure::saying(message));
        }
        let text = match (notation.kind(), notation.dialect) {
            _ if given => &text,
            (Kind::Critical, _) => {
                return Err(Failure::saying("a critical needs dice to double, as in `-c 1d8+2`"));
            }
            (_, Dialect::Pool | Dialect::Bx) => "d20",
            (_, Dialect::Fifth | Dialect::Knave) => "1d20",
        };
        Ok(Self::Dice(Box::new(notation.read(text)?), notation.kind()))
    }

    fn canonical(&self) -> Result<String, RollError> {
        Ok(match self {
            Self::Dice(expression, kind) => {
                expression.check_kind(*kind).map(|()| expression)?.to_string()
            }
            Self::Scores => dice::scores_expression().to_string(),
            Self::Duality(modifier) => dice::duality_expression(*modifier)?.to_string(),
        })
    }

    fn roll(&self, source: &mut impl Source) -> Result<Roll, RollError> {
        match self {
            Self::Dice(expression, kind) => expression.roll_as(*kind, source),
            Self::Scores => dice::scores(source),
            Self::Duality(modifier) => dice::duality(*modifier, source),
        }
    }
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let request = Request::read(&arguments)?;
    if arguments.check {
        let canonical = request.canonical()?;
        return match arguments.json {
            true => out.json(&serde_json::json!({ "canonical": canonical })),
            false => out.lines(&[Line::of(Role::Plain, canonical)]),
        };
    }
    if let Some(faces) = &arguments.faces {
        // A trial first, so that nothing is printed unless the faces fit exactly.
        let fitting = |faces: TypedFaces| {
            check_faces(&request, faces.clone(), arguments.times).map(|()| faces)
        };
        let mut faces = fitting(faces.clone()).or_else(|misfit| {
            faces.as_percentile_dice().and_then(|paired| fitting(paired).ok()).ok_or(misfit)
        })?;
        return print_rolls(&request, &mut faces, &arguments, out);
    }
    let seed = arguments.seed.map_or_else(store::fresh_seed, Ok)?;
    let mut stream = Stream::new(seed, arguments.engine, &arguments.stream);
    print_rolls(&request, &mut stream, &arguments, out)
}

fn check_faces(request: &Request, mut faces: TypedFaces, times: u64) -> Result<(), Failure> {
    for _ in 0..times {
        request.roll(&mut faces).map_err(|error| misfit(&error, error.draw_error()))?;
    }
    refuse_spare(&faces)
}

/// The refusal of a roll with `--faces`, with the mend if they are the cause.
pub(super) fn misfit(error: &impl std::error::Error, cause: Option<&DrawError>) -> Failure {
    Failure::saying(match cause {
        Some(DrawError::Exhausted { .. }) => format!("{error}; add to --faces"),
        Some(DrawError::NoSuchFace { index, .. }) => {
            format!("{error}; correct number {} of --faces", index + 1)
        }
        Some(DrawError::NoSuchTotal { .. } | DrawError::Formula { .. }) | None => error.to_string(),
    })
}

pub(super) fn refuse_spare(faces: &TypedFaces) -> Result<(), Failure> {
    let spare: Vec<_> = faces.spare().map(|face| face.to_string()).collect();
    if !spare.is_empty() {
        let spare = spare.join(", ");
        return Err(Failure::saying(format!(
            "too many faces: no die took {spare}; shorten --faces"
        )));
    }
    Ok(())
}

fn print_rolls(
    request: &Request,
    source: &mut impl Source,
    arguments: &Arguments,
    out: &mut Output,
) -> Result<(), Failure> {
    for _ in 0..arguments.times {
        let roll = request.roll(source)?;
        if arguments.json {
            out.json(&json::report(&roll))?;
            continue;
        }
        let lines: Vec<_> = roll_text::lines(&roll).iter().map(without_typed_marks).collect();
        match arguments.times {
            1 => out.lines(&lines)?,
            _ => out.lines(&[in_one_line(lines)])?,
        }
    }
    Ok(())
}

/// Here either every face is typed or none is, so the marks would say nothing.
fn without_typed_marks(line: &Line) -> Line {
    let spans = line.spans().iter().filter(|span| span.role != Role::Typed);
    spans.fold(Line::new(), |line, span| line.with(span.role, span.text()))
}

fn in_one_line(lines: Vec<Line>) -> Line {
    let join = |all: Line, next: Line| {
        let indented = next.spans().first().is_some_and(|span| span.text().starts_with(' '));
        all.muted(if indented { "" } else { "; " }).then(next)
    };
    lines.into_iter().reduce(join).unwrap_or_default()
}
