//! Whatever is taken in as a key or a map can be entered and played, and its save opens again.
#![no_main]

use hireling::campaign::Setup;
use hireling::random::Seed;
use hireling::store::{self, Session};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("fuzz.ron");
    let key = folder.path().join("key.md");
    std::fs::write(&key, text).unwrap();
    store::create(&save, Setup::new("Fuzz", Seed::new(1))).unwrap();
    let mut session = Session::open(&save).unwrap();
    if session.run(&format!("adventure {} as Zed", key.display())).is_ok() {
        for line in ["pc Hild fighter", "enter Zed", "room", "treasure here", "meet", "end", "go 2", "go north", "go 0101"] {
            _ = session.run(line);
        }
    }
    session.close().unwrap();
    store::read(&save).unwrap();
});
