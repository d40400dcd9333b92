//! What is read has a canonical form that reads back, and its rolls survive being stored.
#![no_main]

use hireling::dice::{Dialect, Expression, Kind, Options, Roll};
use hireling::random::{Engine, Seed, Stream};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for dialect in [Dialect::Pool, Dialect::Bx, Dialect::Fifth, Dialect::Knave] {
        let expression = match Expression::parse_with(text, &Options::default().dialect(dialect)) {
            Ok(expression) => expression,
            Err(error) => {
                assert!(text.get(error.span()).is_some(), "the fault is not in the text");
                continue;
            }
        };
        let canonical = expression.to_string();
        assert_eq!(canonical.parse::<Expression>().map(|again| again.to_string()), Ok(canonical));
        let mut stream = Stream::new(Seed::new(1), Engine::default(), "dice");
        for kind in [Kind::Plain, Kind::Advantage, Kind::Critical] {
            let Ok(roll) = expression.roll_as(kind, &mut stream) else { continue };
            if roll.dice().count() < 200 {
                assert_eq!(ron::from_str::<Roll>(&ron::to_string(&roll).unwrap()), Ok(roll));
            }
        }
    }
});
