//! Each demo save tells the same story as its script. The saves stay in format 1, so they try the migration too.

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
    assert_eq!(chronicle(Path::new(&format!("saves/{file}.ron"))), chronicle(&built));
}

#[test]
fn the_bx_demo_is_built_by_its_script() {
    check("sunken-abbey", "The Sunken Abbey", System::Bx, 1981);
}

#[test]
fn the_solo_knave_demo_is_built_by_its_script() {
    check("salt-road", "The Salt Road", System::Knave, 2018);
}
