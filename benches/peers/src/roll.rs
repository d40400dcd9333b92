//! Parsing and rolling, against tyche. Both sides keep every die and work out the total.

use std::hint::black_box;

use hireling::dice::Expression;
use hireling::random::{Engine, Seed, Stream};
use tyche::dice::roller::FastRand;

use crate::Outcome;
use crate::timing::{self, Comparison};

/// Our spelling, tyche's, and the mean total.
const CASES: [(&str, &str, f64); 5] = [
    ("1d20+5", "1d20+5", 15.5),
    ("4d6kh3", "4d6kh3", 15_869.0 / 1_296.0),
    ("8d6", "8d6", 28.0),
    ("10d10!", "10d10x", 550.0 / 9.0),
    ("100d6", "100d6", 350.0),
];

pub fn compare() -> Outcome<Vec<Comparison>> {
    let mut stream = Stream::new(Seed::new(1), Engine::default(), "dice");
    let mut generator = FastRand::with_seed(1);
    let mut ours = |expression: &Expression| {
        let roll = expression.roll(&mut stream);
        black_box(&roll).as_ref().ok()?.total()
    };
    let mut theirs = |expression: &tyche::Expr| {
        let roll = expression.eval(&mut generator);
        black_box(&roll).as_ref().ok()?.calc().ok().map(i64::from)
    };

    let mut comparisons = Vec::new();
    for (our_text, their_text, mean) in CASES {
        let (our_parsed, their_parsed) = (our_text.parse()?, their_text.parse()?);
        check_mean(our_text, mean, || ours(&our_parsed))?;
        check_mean(their_text, mean, || theirs(&their_parsed))?;
        comparisons.push(timing::compare(
            format!("parse+roll {our_text}"),
            || ours(black_box(our_text).parse().as_ref().ok()?),
            "tyche",
            || theirs(black_box(their_text).parse().as_ref().ok()?),
        ));
        comparisons.push(timing::compare(
            format!("roll {our_text}"),
            || ours(black_box(&our_parsed)),
            "tyche",
            || theirs(black_box(&their_parsed)),
        ));
    }
    Ok(comparisons)
}

/// Makes sure that what is timed really rolls these dice.
fn check_mean(text: &str, wanted: f64, mut roll: impl FnMut() -> Option<i64>) -> Outcome<()> {
    const ROLLS: u32 = 50_000;
    let sum: Option<i64> = (0..ROLLS).map(|_| roll()).sum();
    let mean = sum.ok_or(format!("{text} did not roll"))? as f64 / f64::from(ROLLS);
    if (mean / wanted - 1.0).abs() > 0.01 {
        return Err(format!("{text} averaged {mean}, not {wanted}").into());
    }
    Ok(())
}
