//! The dice language, through the library and through `hireling roll`.

mod command;
mod dialects;
mod fairness;
mod limits;
mod manual;
mod properties;
mod rules;
mod spellings;

use hireling::dice::{Definition, Definitions, Expression, Kind, Options, Roll};
use hireling::random::{Engine, Seed, Stream, TypedFaces};

/// The default options, with the macro and the dice that the manual uses.
fn options() -> Options {
    let mut known = Definitions::default();
    known.insert(Definition::parse_macro("attack", "1d20+5", &known).expect("a macro"));
    known.insert(Definition::parse_die("weather", "sun, rain, storm").expect("a die"));
    known.insert(Definition::parse_die("blow", "miss=0, hit=1, hit=1, crit=2").expect("a die"));
    Options::default().definitions(known)
}

#[track_caller]
fn parsed(input: &str) -> Expression {
    Expression::parse_with(input, &options()).unwrap_or_else(|error| panic!("{input}: {error}"))
}

/// A roll that uses exactly these faces.
#[track_caller]
fn rolled_as(kind: Kind, input: &str, faces: &[i64]) -> Roll {
    let mut faces = TypedFaces::new(faces.iter().copied());
    let roll = parsed(input).roll_as(kind, &mut faces);
    let roll = roll.unwrap_or_else(|error| panic!("{input}: {error}"));
    assert_eq!(faces.spare().count(), 0, "{input} left faces over");
    roll
}

/// The outputs, between semicolons.
#[track_caller]
fn outputs(input: &str, faces: &[i64]) -> String {
    let outputs = rolled_as(Kind::Plain, input, faces).outputs();
    outputs.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

fn stream(seed: u64) -> Stream {
    Stream::new(Seed::new(seed.into()), Engine::Xoshiro, "dice")
}
