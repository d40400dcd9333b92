//! Keys pressed at random, in every game.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{PARTY, Screen};
use crate::campaign::players::PlayerView;
use crate::engine::verify::verify;
use crate::reports::chronicle;
use crate::rules::System;
use crate::store;

/// None of these leaves the table or writes a file.
const KEYS: &str = "⏎ ⏎ ⏎ ⇥ ⇥ ⇤ ⎋ ⎋ ⌫ ↑ ↓ ↓ ← → ⇞ ⇟ ^y ^u ^r ⌥1 ⌥1 ⌥2 ⌥3 ⌥4 ⌥5 ⌥6 ⌥7 ⌥8 a b d g h m n r s t G 1 2 + - / ?";
const LINES: [&str; 8] = [
    "spawn 3 goblin",
    "round",
    "attack Hild",
    "go north",
    "damage Hild 1d4",
    "end",
    "dice real",
    "ask Is it?",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_keys_break_the_save_or_show_a_secret(
        system in prop::sample::select(&[System::Bx, System::Knave, System::Fifth, System::Own]),
        presses in prop::collection::vec((any::<prop::sample::Index>(), prop::bool::weighted(0.1)), 150),
    ) {
        let party = if system == System::Bx { PARTY } else { "pc Hild\npc Osric" };
        let mut screen = Screen::of(system, &format!("secret note canary\n{party}\nsite Mill\nway 2 north\narea 2 text=canary"));
        let keys: Vec<_> = KEYS.split(' ').collect();
        for (choice, is_line) in presses {
            screen.press(&if is_line { format!("⎋⌥1^u{}⏎", choice.get(&LINES)) } else { choice.get(&keys).to_string() });
        }
        let campaign = store::read(&screen.folder.path().join("game.ron")).unwrap();
        prop_assert!(!chronicle::for_players(&PlayerView::of(&campaign, |_| ())).contains("canary"));
        prop_assert_eq!(verify(campaign, |_| {}).err(), None);
    }
}
