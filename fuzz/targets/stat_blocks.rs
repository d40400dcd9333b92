//! Whatever is read as a monster can be looked up, and can fight.
#![no_main]

use std::time::UNIX_EPOCH;

use hireling::campaign::{Campaign, Setup};
use hireling::language::run;
use hireling::random::Seed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut campaign = Campaign::new(Setup::new("Fuzz", Seed::new(1)));
    // A command marks its line breaks with ¶, and so reaches the headings, lists and notes of a pasted block.
    let text = text.replace('\n', " ¶ ");
    if run(&mut campaign, &format!("monster Zed {text}"), UNIX_EPOCH).is_ok() {
        for line in ["look Zed", "pc Hild fighter", "encounter Zed", "foes", "attack Hild", "end", "treasure"] {
            _ = run(&mut campaign, line, UNIX_EPOCH);
        }
    }
});
