//! A whole distribution from text, with nothing kept between runs, against xdy and eurydice_engine.

use std::hint::black_box;

use hireling::dice::Kind;
use hireling::odds::Odds;

use crate::Outcome;
use crate::timing::{self, Comparison};

/// Our spelling, xdy's where it has the rule, and eurydice's.
const CASES: [(&str, Option<&str>, &str); 13] = [
    ("3d6", Some("3D6"), "output 3d6"),
    ("4d6kh3", Some("4D6 drop lowest"), "output [highest 3 of 4d6]"),
    ("2d20kh1+5", Some("2D20 drop lowest + 5"), "output [highest 1 of 2d20] + 5"),
    ("100d6", Some("100D6"), "output 100d6"),
    ("100d100", Some("100D100"), "output 100d100"),
    ("20d10kh5", Some("20D10 drop lowest 15"), "output [highest 5 of 20d10]"),
    ("50d20kh10", Some("50D20 drop lowest 40"), "output [highest 10 of 50d20]"),
    ("100d20kh50", Some("100D20 drop lowest 50"), "output [highest 50 of 100d20]"),
    ("30d10>=7f1", Some("30D[-1,0,0,0,0,0,1,1,1,1]"), "output 30d{-1,0,0,0,0,0,1,1,1,1}"),
    ("10d6!", None, "set \"explode depth\" to 15 output 10d[explode d6]"),
    (
        "(1d8)d(1d12)",
        Some("(1D8)D(1D12)"),
        "function: roll N:n of S:n { result: NdS } output [roll d8 of d12]",
    ),
    (
        "10d10o",
        None,
        "function: matched P:s { T: 0 loop F over {1..10} { C: [count F in P] if C > 1 { T: T + C } } result: T } \
         output [matched 10d10]",
    ),
    ("10d10!!kh5", None, "set \"explode depth\" to 12 output [highest 5 of 10d[explode d10]]"),
];

type Chances = Vec<(i64, f64)>;

fn ours(text: &str) -> Outcome<Chances> {
    Ok(Odds::of(&text.parse()?, Kind::Plain)?.outcomes().collect())
}

fn xdy(text: &str) -> Outcome<Chances> {
    let evaluator = xdy::Evaluator::new(xdy::compile(text).map_err(|error| error.to_string())?);
    let plan = evaluator.plan_distribution([]).map_err(|error| error.to_string())?;
    let built =
        plan.build(xdy::Budget::UNLIMITED, &xdy::Unobserved).map_err(|error| error.to_string())?;
    Ok(built.to_f64().into_iter().map(|(total, chance)| (total.into(), chance)).collect())
}

fn eurydice(text: &str) -> Outcome<Chances> {
    let report = eurydice_engine::Engine::new().run_source(text);
    let output =
        report.outputs.first().ok_or_else(|| format!("{text}: {:?}", report.diagnostics))?;
    Ok(output.distribution.entries().map(|(totals, chance)| (totals[0].into(), chance)).collect())
}

pub fn compare() -> Outcome<Vec<Comparison>> {
    let mut comparisons = Vec::new();
    for (case, for_xdy, for_eurydice) in CASES {
        let wanted = ours(case)?;
        let ours = || ours(black_box(case));
        check(case, &wanted, &eurydice(for_eurydice)?)?;
        let mut best = timing::compare(case.into(), ours, "eurydice_engine", || {
            eurydice(black_box(for_eurydice))
        });
        if let Some(text) = for_xdy {
            check(case, &wanted, &xdy(text)?)?;
            let other = timing::compare(case.into(), ours, "xdy", || xdy(black_box(text)));
            best = if other.peer_ns < best.peer_ns { other } else { best };
        }
        comparisons.push(best);
    }
    Ok(comparisons)
}

/// Makes sure that both sides work out the same thing.
fn check(case: &str, ours: &Chances, theirs: &Chances) -> Outcome<()> {
    let chance = |chances: &Chances, total| {
        chances.iter().find(|(own, _)| *own == total).map_or(0.0, |found| found.1)
    };
    match ours
        .iter()
        .chain(theirs)
        .find(|(total, _)| (chance(ours, *total) - chance(theirs, *total)).abs() > 1e-9)
    {
        Some((total, _)) => Err(format!("{case}: the chances of {total} differ").into()),
        None => Ok(()),
    }
}
