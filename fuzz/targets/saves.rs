//! Whatever opens as a save can be shown, played on and undone.
#![no_main]

use std::sync::LazyLock;
use std::time::UNIX_EPOCH;

use hireling::language::run;
use tempfile::TempDir;

const PLAY: &str = "show; show 1; show 2; sheet Hild; next; foes; attack all; forecast 1; save all death; end; turn 7; day; \
    rest night; xp 5000; return; split; reroll 1; undo; undo";

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = FOLDER.path().join("fuzz.ron");
    std::fs::write(&path, bytes).unwrap();
    let Ok(campaign) = hireling::store::read(&path) else { return };
    let (mut onward, mut back) = (campaign.clone(), campaign);
    PLAY.split(';').for_each(|line| _ = run(&mut onward, line, UNIX_EPOCH));
    (0..3).for_each(|_| _ = run(&mut back, "undo", UNIX_EPOCH));
});
