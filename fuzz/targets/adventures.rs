//! Whatever is taken in as a key, a map, a page or a calendar can be played, and its save opens again.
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
    for line in [format!("pages {}", key.display()), "page key".into(), "reveal key".into(), format!("calendar {}", key.display()), "timer every month x".into(), "day 40".into(), "due".into()] {
        _ = session.run(&line);
    }
    session.close().unwrap();
    store::read(&save).unwrap();
});
