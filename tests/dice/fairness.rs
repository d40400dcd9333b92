//! Pearson's chi-square test on both engines, from a fixed seed.

use hireling::random::{Engine, Seed, Stream};

use crate::parsed;

const ROLLS: u32 = 30_000;

/// The statistic for `input`, whose totals from `lowest` up should fall with these weights.
fn chi_square(engine: Engine, input: &str, lowest: i64, weights: &[u32]) -> f64 {
    let expression = parsed(input);
    let mut stream = Stream::new(Seed::new(2024), engine, input);
    let mut seen = vec![0; weights.len()];
    for _ in 0..ROLLS {
        let total = expression.roll(&mut stream).ok().and_then(|roll| roll.total());
        seen[(total.expect("a total") - lowest) as usize] += 1;
    }
    let whole = f64::from(weights.iter().sum::<u32>());
    let expected = weights.iter().map(|&weight| f64::from(ROLLS * weight) / whole);
    seen.into_iter().zip(expected).map(|(seen, due)| (f64::from(seen) - due).powi(2) / due).sum()
}

#[test]
fn both_engines_roll_fairly() {
    // The last figure is the one that fair dice pass once in a thousand tries.
    let cases: [(&str, i64, &[u32], f64); 6] = [
        ("1d6", 1, &[1; 6], 20.52),
        ("1d20", 1, &[1; 20], 43.82),
        ("d%", 1, &[1; 100], 148.23),
        ("dF.1", -1, &[1, 4, 1], 13.82),
        ("2d6", 2, &[1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], 29.59),
        ("2d4kh1", 1, &[1, 3, 5, 7], 16.27),
    ];
    for engine in [Engine::Xoshiro, Engine::Pcg64] {
        for (input, lowest, weights, bound) in cases {
            let statistic = chi_square(engine, input, lowest, weights);
            assert!(statistic < bound, "{input} on {engine}: {statistic}");
        }
    }
}

#[test]
fn the_test_catches_a_slightly_loaded_die() {
    assert!(chi_square(Engine::Xoshiro, "1d64%6", 0, &[1; 6]) > 20.52);
}
