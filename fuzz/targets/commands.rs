//! Lines played in each system, from the middle of a fight. A refusal points into its line.
#![no_main]

use std::sync::LazyLock;
use std::time::UNIX_EPOCH;

use hireling::campaign::{Campaign, Setup};
use hireling::language::run;
use hireling::random::Seed;
use hireling::rules::System;

const OPENINGS: [(System, &str); 3] = [
    (System::Bx, "pc Hild fighter gear=kit; pc Mab elf gear=kit spells=sleep; delve; spawn 2 goblin"),
    (System::Knave, "pc Hild; pc Mab; delve; spawn 2 goblin"),
    (System::Fifth, "pc Hild; pc Mab; spawn 2 goblin hp=7"),
];

static CAMPAIGNS: LazyLock<[Campaign; 3]> = LazyLock::new(|| {
    OPENINGS.map(|(system, opening)| {
        let mut setup = Setup::new("Fuzz", Seed::new(1));
        setup.system = system;
        let mut campaign = Campaign::new(setup);
        opening.split(';').for_each(|line| _ = run(&mut campaign, line, UNIX_EPOCH).unwrap());
        campaign
    })
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for mut campaign in CAMPAIGNS.clone() {
        // These two are slow by design, and the odds have a target of their own.
        for line in text.lines().filter(|line| !["odds", "forecast"].iter().any(|verb| line.to_lowercase().contains(verb))) {
            match run(&mut campaign, line, UNIX_EPOCH) {
                Ok(outcome) => assert!(!outcome.text.contains(|c: char| c.is_control() && c != '\n')),
                Err(error) => assert!(error.span().is_none_or(|span| line.get(span).is_some())),
            }
        }
        _ = run(&mut campaign, "forecast 1", UNIX_EPOCH);
    }
});
