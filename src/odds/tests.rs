use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::budget::{Budget, MEMORY, Stop};
use super::{Odds, STEPS, enumerate, solve};
use crate::dice::{Expression, Kind};
use crate::random::{Die, DrawError, Face, Source};

static GOING: AtomicBool = AtomicBool::new(false);

fn odds(text: &str) -> Odds {
    Odds::of(&text.parse().expect(text), Kind::Plain).expect(text)
}

/// Shows the sides that it is given, and then asks for more.
struct Script<'a>(std::slice::Iter<'a, u64>);

impl Source for Script<'_> {
    fn draw(&mut self, die: Die) -> Result<Face, DrawError> {
        self.0
            .next()
            .map(|&side| Face::drawn(die.value_of_side(side)))
            .ok_or(DrawError::Exhausted { die })
    }
}

/// What the roller gives on every run of faces, likeliest first, and the chance of the runs that were not followed to
/// their end. `None` if it refuses one.
fn by_rolling(expression: &Expression, kind: Kind) -> Option<(BTreeMap<i64, f64>, f64)> {
    let mut chances = BTreeMap::new();
    let mut waiting = std::collections::VecDeque::from([(Vec::new(), 1.0)]);
    for _ in 0..3_000 {
        let Some((sides, chance)) = waiting.pop_front() else { break };
        match expression.roll_as(kind, &mut Script(sides.iter())) {
            Ok(roll) => *chances.entry(roll.total()?).or_default() += chance,
            Err(error) => {
                let DrawError::Exhausted { die } = error.draw_error()? else { return None };
                let count = die.sides().get();
                waiting.extend(
                    (0..count).map(|side| ([&sides[..], &[side]].concat(), chance / count as f64)),
                );
            }
        }
    }
    Some((chances, waiting.iter().map(|(_, chance)| chance).sum()))
}

fn set() -> impl Strategy<Value = String> {
    let maybe = |choices: &'static [&'static str]| prop_oneof![3 => Just(""), 2 => select(choices)];
    let parts = [
        select(&["1", "2", "2", "3", "3", "(1d2)"][..]).boxed(),
        select(&["d2", "d3", "d3", "d4", "d[-1..1]", "d(1d2+1)", "dF.1"][..]).boxed(),
        maybe(&["r1", "ro1", "ro>1", "u", "uo", "t"]).boxed(),
        maybe(&["!", "!!", "!p", "!!p", "!(1)", "!>1(2)", "!!>1(1)", "!p(1d2-1)"]).boxed(),
        maybe(&[" min2", " max2", " t[1:3]", " t[die:2:0]", " f[!=2]", " f[die:>1]", " f[any:1]"])
            .boxed(),
        maybe(&[" kh1", " kl1", " kh2", " dl1", " dh1"]).boxed(),
        maybe(&[
            " c[>=2]",
            " c[>=2]f1",
            " c[die:1]",
            " c[total:>3]",
            " c[all:>1]",
            " o",
            " o[>1]",
            " g3",
        ])
        .boxed(),
    ];
    parts.prop_map(|parts| parts.concat())
}

fn expression() -> impl Strategy<Value = String> {
    let frames = [
        "A",
        "A",
        "A",
        "A",
        "A",
        "A",
        "A+B",
        "A-B*2",
        "A*B",
        "ceil(A/2)%3",
        "abs(A-B)^2",
        "max(A, 2)-min(B, 1d2)",
        "{A, B, 2}kh2",
        "{A, B}dl1>=2",
        "{A, B}o",
        "(A)i[>2]{B}",
        "(A)S^[1]{5}[2..3]{B}{0}",
        "(A)i[any:2]{1}{0}",
        "A; $1*$1",
        "A; B; $1-$2+$1",
        "A; $1+1; $2*$1-$2",
        "A; (abs($1)+1)d2+$1",
        "repeat(A, 2); $1[0]*$1[1]-$1[0]",
        "A; @1kh1",
        "A-@=1",
        "A; B; b[1,2]kl1",
        "3d3; $1[0]-$1[2]+A",
    ];
    (select(frames.to_vec()), set(), set())
        .prop_map(|(frame, a, b)| frame.replace('A', &a).replace('B', &b))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(9), failure_persistence: None, max_global_rejects: 5_000, ..ProptestConfig::default() })]

    #[test]
    fn odds_are_what_the_roller_gives_over_every_face(
        text in expression(),
        kind in select(&[Kind::Plain, Kind::Plain, Kind::Plain, Kind::Plain, Kind::Advantage, Kind::Disadvantage, Kind::Critical][..]),
    ) {
        let expression = text.parse::<Expression>().map_err(|_| TestCaseError::reject("it does not parse"))?;
        let (rolled, unfollowed) = by_rolling(&expression, kind).ok_or(TestCaseError::reject("it can be refused"))?;
        prop_assume!(unfollowed < 0.01);
        let odds = Odds::exact(5_000_000, &expression, kind, &GOING).map_err(|stop| match stop {
            Stop::Refused(_) if unfollowed == 0.0 => TestCaseError::fail("it is never refused"),
            _ => TestCaseError::reject("it is too costly"),
        })?;
        for total in odds.outcomes().map(|(total, _)| total).chain(rolled.keys().copied()) {
            let over = odds.exactly(total) - rolled.get(&total).unwrap_or(&0.0);
            prop_assert!((-1e-12..=unfollowed + 1e-12).contains(&over), "{} is {} off at {}", text, over, total);
        }
        prop_assert!((odds.at_least(i64::MIN) - 1.0).abs() < 1e-12 && odds.outcomes().all(|(_, chance)| chance > 0.0));
    }
}

#[test]
fn large_and_endless_rolls_have_their_known_chances() {
    for (text, total, chance, mean) in [
        ("1d6!", 13, 1.0 / 216.0, 4.2),
        ("1d6!p", 6, 1.0 / 36.0, 4.0),
        ("2d6t", 3, 2.0 / 36.0, 8.4),
        ("1d6; $1*$1", 36, 1.0 / 6.0, 91.0 / 6.0),
        ("200d2", 201, 200.0 / 2_f64.powi(200), 300.0),
        ("100d1000", 99, 0.0, 50_050.0),
        ("1000d6kh1", 5, (5_f64 / 6.0).powi(1000) - (4_f64 / 6.0).powi(1000), 6.0),
        ("10d10o", 0, 3_628_800.0 / 1e10, 10.0 * (1.0 - 0.9_f64.powi(10) - 0.9_f64.powi(9))),
        ("8d10>=6-@=1", 8, 1.0 / 256.0, 3.2),
        ("6d6u", 21, 1.0, 21.0),
        ("d66", 17, 0.0, 38.5),
        ("3d6; 3d6; 3d6; 3d6; 3d6; 3d6; $1+$2+$3+$4+$5+$6", 18, 6_f64.powi(-18), 63.0),
    ] {
        let odds = odds(text);
        assert!(
            odds.is_exact() && (odds.exactly(total) - chance).abs() <= chance * 1e-9,
            "{text}: {}",
            odds.exactly(total)
        );
        assert!(
            (odds.mean() - mean).abs() < 1e-9 && (odds.at_most(i64::MAX) - 1.0).abs() < 1e-12,
            "{text}: {}",
            odds.mean()
        );
    }
}

#[test]
fn the_two_exact_methods_agree_on_larger_sets() {
    for text in [
        "8d6kh3",
        "7d8dl2>=5f1",
        "8d6o3",
        "7d6g10",
        "3d6!kh2",
        "6d6f[>2]dh1",
        "6d6t[6:1000000]kh4",
        "5d8t[3:20]kl4",
        "8d[-3..2]kh5",
        "8d6kh5o",
    ] {
        let expression = text.parse().unwrap();
        let budget = Budget::new(STEPS, &GOING);
        let [solved, listed] = [solve::pmf, enumerate::pmf].map(|method| Odds {
            pmf: method(&expression, Kind::Plain, &budget).expect(text),
            samples: None,
        });
        assert!(
            solved.outcomes().all(|(total, chance)| (listed.exactly(total) - chance).abs() < 1e-12),
            "{text}"
        );
    }
}

#[test]
fn a_range_is_open_only_where_it_is_endless() {
    for (text, range) in [
        ("1000d6", [Some(1000), Some(6000)]),
        ("30d6!", [Some(30), None]),
        ("5-1d6!", [None, Some(4)]),
        ("min(1d6!, 8)", [Some(1), Some(8)]),
        ("4d6!kh3", [Some(3), Some(18)]),
        ("1d6!(2)", [Some(1), Some(18)]),
        ("4d10!!kh2", [Some(2), None]),
    ] {
        assert_eq!(odds(text).range(), range, "{text}");
    }
}

#[test]
fn the_summary_of_two_dice() {
    let odds = odds("2d6");
    assert_eq!(
        [0.0, 25.0, 50.0, 75.0, 100.0].map(|percent| odds.percentile(percent)),
        [2, 5, 7, 9, 12]
    );
    assert!(
        (odds.deviation() - (35.0_f64 / 6.0).sqrt()).abs() < 1e-12
            && (odds.at_least(11) - 3.0 / 36.0).abs() < 1e-12
    );
}

#[test]
fn what_is_too_costly_is_sampled_and_says_so() {
    let odds =
        Odds::within(2_000_000, &"40d10>=6-@=1".parse().unwrap(), Kind::Plain, &GOING).unwrap();
    let samples = odds.samples().unwrap() as f64;
    assert!(!odds.is_exact() && (odds.margin() - 0.98 / samples.sqrt()).abs() < 1e-3);
    assert!((odds.mean() - 16.0).abs() < 4.0 * odds.deviation() / samples.sqrt());
}

#[test]
fn what_is_mixed_in_several_lots_is_still_exact() {
    for (text, total, chance, mean) in [
        ("1d(1d400)", 400, 1.0 / 160_000.0, 100.75),
        ("1d200*1d200", 12, 6.0 / 40_000.0, 100.5 * 100.5),
        ("1d500*1000+1d500*1000", 501_000, 1.0 / 500.0, 501_000.0),
    ] {
        let odds = odds(text);
        assert!(odds.is_exact(), "{text}");
        assert!((odds.exactly(total) / chance - 1.0).abs() < 1e-9, "{text}");
        assert!((odds.mean() / mean - 1.0).abs() < 1e-9, "{text}");
    }
}

#[test]
fn the_least_likely_totals_of_a_keep_are_not_lost() {
    for (text, totals) in [("2000d6kh5", 5..=30), ("300d4kl90", 90..=360)] {
        assert!(odds(text).outcomes().map(|(total, _)| total).eq(totals), "{text}");
    }
}

#[test]
fn memory_is_claimed_until_the_claim_is_dropped() {
    let budget = Budget::new(STEPS, &GOING);
    let wide = "1d100000".parse().unwrap();
    let claim = budget.claim(1, MEMORY - 1_000_000).unwrap();
    assert!(matches!(solve::pmf(&wide, Kind::Plain, &budget), Err(Stop::TooHard)));
    drop(claim);
    assert_eq!(solve::pmf(&wide, Kind::Plain, &budget).unwrap().points().len(), 100_000);
    assert!(budget.has_room(1, MEMORY) && !budget.has_room(1, MEMORY + 1));
}

#[test]
fn what_has_no_odds_says_why() {
    for (text, expected) in [
        ("6/(1d4-1)", "division by zero"),
        ("(1d4-1)d6", "the count came to 0"),
        ("repeat(1d6, 2)", "odds are of a number"),
        ("1d2i[1]{\"a\"}{1}", "odds are of a number"),
        ("(1d2*1000000000)^3", "does not fit"),
        ("(1d2*6000)d6", "too many dice"),
        ("9000d6; @1kh1+@1kh2", "too large"),
    ] {
        let message = Odds::of(&text.parse().unwrap(), Kind::Plain).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
    assert!(
        Odds::unless_cancelled(&"3d6".parse().unwrap(), Kind::Plain, &AtomicBool::new(true))
            .is_err()
    );
}
