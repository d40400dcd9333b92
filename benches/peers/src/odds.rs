//! A whole distribution from text, with nothing kept between runs, against xdy and eurydice_engine.

use std::collections::BTreeMap;
use std::hint::black_box;

use hireling::dice::Kind;
use hireling::odds::Odds;

use crate::Outcome;
use crate::timing::{self, Comparison};

type Chances = Vec<(i64, f64)>;

/// A peer's name, its method, and its spelling of a case.
type Peer = (&'static str, fn(&str) -> Outcome<Chances>, &'static str);

const fn x(text: &'static str) -> Peer {
    ("xdy", xdy, text)
}

const fn e(text: &'static str) -> Peer {
    ("eurydice_engine", eurydice, text)
}

/// xdy has no explosions or sets. Explosions go only as deep as chances within 1e-9 need.
#[rustfmt::skip]
const CASES: [(&str, &[Peer]); 13] = [
    ("3d6", &[x("3D6"), e("output 3d6")]),
    ("4d6kh3", &[x("4D6 drop lowest"), e("output [highest 3 of 4d6]")]),
    ("2d20kh1+5", &[x("2D20 drop lowest + 5"), e("output [highest 1 of 2d20] + 5")]),
    ("100d6", &[x("100D6"), e("output 100d6")]),
    // eurydice_engine takes many seconds over this one.
    ("100d100", &[x("100D100")]),
    ("20d10kh5", &[x("20D10 drop lowest 15"), e("output [highest 5 of 20d10]")]),
    ("50d20kh10", &[x("50D20 drop lowest 40"), e("output [highest 10 of 50d20]")]),
    ("100d20kh50", &[x("100D20 drop lowest 50"), e("output [highest 50 of 100d20]")]),
    ("30d10>=7f1", &[x("30D[-1,0,0,0,0,0,1,1,1,1]"), e("output 30d{-1,0,0,0,0,0,1,1,1,1}")]),
    ("10d6!", &[e("set \"explode depth\" to 12 output 10d[explode d6]")]),
    ("(1d8)d(1d12)", &[x("(1D8)D(1D12)"), e("function: roll N:n of S:n { result: NdS } output [roll d8 of d12]")]),
    ("10d10o", &[e("function: sets P:s { T: 0 loop F over {1..10} { T: T + ([count F in P] > 1) } result: T } output [sets 10d10]")]),
    ("10d10!!kh5", &[e("set \"explode depth\" to 10 output [highest 5 of 10d[explode d10]]")]),
];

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
    for (case, peers) in CASES {
        let mut against_each = Vec::new();
        for &(peer, theirs, text) in peers {
            check(case, &ours(case)?, &theirs(text)?)?;
            against_each.push(timing::compare(case.into(), || ours(black_box(case)), peer, || theirs(black_box(text))));
        }
        comparisons.extend(against_each.into_iter().min_by(|left, right| left.peer_ns.total_cmp(&right.peer_ns)));
    }
    Ok(comparisons)
}

/// Makes sure that both sides work out the same thing.
fn check(case: &str, ours: &Chances, theirs: &Chances) -> Outcome<()> {
    let mut gaps: BTreeMap<_, _> = ours.iter().copied().collect();
    theirs.iter().for_each(|&(total, chance)| *gaps.entry(total).or_default() -= chance);
    match gaps.into_iter().find(|(_, gap)| gap.abs() > 1e-9) {
        Some((total, _)) => Err(format!("{case}: the chances of {total} differ").into()),
        None => Ok(()),
    }
}
