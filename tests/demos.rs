//! Each demo save tells the same story as its script. `UPDATE_GENERATED=1 cargo test` writes them afresh.

use std::fs;
use std::path::Path;

use hireling::campaign::Setup;
use hireling::random::Seed;
use hireling::rules::System;
use hireling::store::{self, Session};

/// Every entry with its dice, and the sheets.
fn chronicle(save: &Path) -> String {
    let export = assert_cmd::cargo::cargo_bin_cmd!("hireling")
        .arg("export")
        .arg(save)
        .arg("--full")
        .assert()
        .success();
    String::from_utf8_lossy(&export.get_output().stdout).into_owned()
}

fn check(file: &str, title: &str, system: System, seed: u128) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let built = folder.path().join("demo.ron");
    let mut setup = Setup::new(title, Seed::new(seed));
    setup.system = system;
    store::create(&built, setup).expect("it is made");
    let mut session = Session::open(&built).expect("it opens");
    let script = fs::read_to_string(format!("saves/{file}.txt")).expect("the script");
    for line in script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        session.run(line).unwrap_or_else(|error| panic!("`{line}`: {error}"));
    }
    session.close().expect("it is folded");
    let kept = format!("saves/{file}.ron");
    if std::env::var_os("UPDATE_GENERATED").is_some()
        && chronicle(kept.as_ref()) != chronicle(&built)
    {
        fs::copy(&built, &kept).expect("it is written");
    }
    assert_eq!(chronicle(kept.as_ref()), chronicle(&built));
}

#[test]
fn the_bx_demo_is_built_by_its_script() {
    check("sunken-abbey", "The Sunken Abbey", System::Bx, 1981);
}

#[test]
fn the_solo_knave_demo_is_built_by_its_script() {
    check("salt-road", "The Salt Road", System::Knave, 2018);
}

#[test]
fn the_first_release_s_demos_verify_and_play_on() {
    for (file, line) in [("demo-abbey", "attack Hild skeleton-1"), ("demo-road", "explore")] {
        let folder = tempfile::tempdir().unwrap();
        let save = folder.path().join("demo.ron");
        fs::copy(format!("tests/first-demos/{file}.ron"), &save).unwrap();
        let before = chronicle(&save);
        let mut session = Session::open(&save).unwrap();
        session.run(&format!("force {line}")).unwrap();
        session.close().unwrap();
        assert!(chronicle(&save).len() > before.len());
        assert_cmd::cargo::cargo_bin_cmd!("hireling").arg("verify").arg(&save).assert().success();
    }
}
