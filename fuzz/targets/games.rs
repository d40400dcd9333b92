//! Whatever is taken in as a game can be played, and its save opens again.
#![no_main]

use hireling::campaign::Setup;
use hireling::random::Seed;
use hireling::rules::System;
use hireling::store::{self, Session};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("fuzz.ron");
    let game = folder.path().join("game.ron");
    std::fs::write(&game, text).unwrap();
    let mut setup = Setup::new("Fuzz", Seed::new(1));
    setup.system = System::Own;
    store::create(&save, setup).unwrap();
    let mut session = Session::open(&save).unwrap();
    if session.run(&format!("game {}", game.display())).is_ok() {
        let lines = "pc Ida|sheet Ida|save Ida death|spawn x hd=1|round|attack Ida|foes|damage Ida 9|end|rest|xp 9999|delve|turn 9|day";
        lines.split('|').for_each(|line| _ = session.run(line));
    }
    session.close().unwrap();
    store::read(&save).unwrap();
});
