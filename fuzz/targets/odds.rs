//! Chances add up to 1, and exact odds allow what the roller gives.
#![no_main]

use hireling::dice::{Expression, Kind};
use hireling::odds::Odds;
use hireling::random::{Engine, Seed, Stream};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(expression) = text.parse::<Expression>() else { return };
    let Ok(odds) = Odds::of(&expression, Kind::Plain) else { return };
    assert!((odds.outcomes().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
    let rolled = expression.roll(&mut Stream::new(Seed::new(1), Engine::default(), "dice"));
    if let Some(total) = rolled.ok().and_then(|roll| roll.total()) {
        assert!(!odds.is_exact() || odds.exactly(total) > 0.0, "{total} was rolled, and has no chance");
    }
});
