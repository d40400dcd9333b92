//! `hireling roll`

mod json;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Failure, Output, engine_parser};
use crate::dice::{self, Dialect, Expression, Kind, Options, Roll, RollError, Rounding};
use crate::language::diagnostic::Diagnostic;
use crate::language::markup::{Line, Role};
use crate::language::roll_text;
use crate::random::{DrawError, Engine, Seed, Source, Stream, TypedFaces};
use crate::store::home::Home;
use crate::store::{self, Settings};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// What to roll, such as 4d6kh3; put `--` before one that starts with a minus [default: d20]
    #[arg(value_name = "EXPR", allow_negative_numbers = true)]
    words: Vec<String>,
    #[command(flatten)]
    kind: KindFlags,
    /// The notation that EXPR is in
    #[arg(long, default_value = "pool", ignore_case = true)]
    #[arg(value_parser = one_of(Dialect::ALL, Dialect::name))]
    dialect: Dialect,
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
    /// How divisions round outside floor(), ceil() and round()
    #[arg(long, value_name = "MODE", default_value = "down", ignore_case = true)]
    #[arg(value_parser = one_of(Rounding::ALL, Rounding::name))]
    rounding: Rounding,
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

#[derive(clap::Args)]
#[group(multiple = false)]
struct KindFlags {
    /// Roll twice and keep the higher total
    #[arg(short, long)]
    advantage: bool,
    /// Roll twice and keep the lower total
    #[arg(short, long)]
    disadvantage: bool,
    /// Double the dice but not the modifiers
    #[arg(short, long)]
    critical: bool,
    /// Roll six ability scores, each the best three of 4d6
    #[arg(short, long)]
    scores: bool,
    /// Roll a Hope d12 and a Fear d12; EXPR may be a modifier such as +2
    #[arg(long)]
    duality: bool,
}

fn one_of<T: Copy + Default + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name)).map(move |chosen| {
        all.into_iter().find(|&it| name(it).eq_ignore_ascii_case(&chosen)).unwrap_or_default()
    })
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
        let given = !arguments.words.is_empty();
        let kind = match arguments.kind {
            KindFlags { scores: true, .. } if given => {
                return Err(Failure::saying("scores take no expression; use `--scores` alone"));
            }
            KindFlags { scores: true, .. } => return Ok(Self::Scores),
            KindFlags { duality: true, .. } => {
                let modifier = if given { parse_number(&text.replace(' ', "")) } else { Some(0) };
                let message = "duality takes only a modifier, as in `--duality +2`";
                return modifier.map(Self::Duality).ok_or_else(|| Failure::saying(message));
            }
            KindFlags { critical: true, .. } if !given => {
                return Err(Failure::saying("a critical needs dice to double, as in `-c 1d8+2`"));
            }
            KindFlags { critical: true, .. } => Kind::Critical,
            KindFlags { advantage: true, .. } => Kind::Advantage,
            KindFlags { disadvantage: true, .. } => Kind::Disadvantage,
            _ => Kind::Plain,
        };
        let text = match arguments.dialect {
            _ if given => &text,
            Dialect::Pool | Dialect::Bx => "d20",
            Dialect::FifthEdition | Dialect::Knave => "1d20",
        };
        let mut options =
            Options::default().dialect(arguments.dialect).rounding(arguments.rounding);
        // A roll that can name no macro or custom die works whatever state the settings are in.
        if text.contains(['$', '{']) {
            options = options.definitions(Settings::load(&Home::find()?)?.definitions);
        }
        match Expression::parse_with(text, &options) {
            Ok(expression) => Ok(Self::Dice(Box::new(expression), kind)),
            Err(error) => Err(Failure::Refused(Diagnostic::at(error.span(), error).lines(text))),
        }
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
        check_faces(&request, faces.clone(), arguments.times)?;
        return print_rolls(&request, &mut faces.clone(), &arguments, out);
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
        None => error.to_string(),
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
