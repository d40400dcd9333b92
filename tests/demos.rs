//! Each demo save is what its script gives. `UPDATE_GENERATED=1 cargo test` writes them afresh.

use std::fs;

use hireling::campaign::Setup;
use hireling::random::Seed;
use hireling::rules::System;
use hireling::store::{self, Session};

/// The save's lines, less the times at which they were played.
fn timeless(save: &str) -> Vec<String> {
    let without_time = |line: &str| match line
        .split_once("time:\"")
        .and_then(|(start, rest)| Some((start, rest.split_once('"')?.1)))
    {
        Some((start, rest)) => format!("{start}{rest}"),
        None => line.to_owned(),
    };
    save.lines()
        .filter(|line| !line.trim_start().starts_with("created:"))
        .map(without_time)
        .collect()
}

fn check(file: &str, title: &str, system: System, seed: u128) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (built, kept) = (folder.path().join("demo.ron"), format!("saves/{file}.ron"));
    let mut setup = Setup::new(title, Seed::new(seed));
    setup.system = system;
    store::create(&built, setup).expect("it is made");
    let mut session = Session::open(&built).expect("it opens");
    let script = fs::read_to_string(format!("saves/{file}.txt")).expect("the script");
    for line in script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        session.run(line).unwrap_or_else(|error| panic!("`{line}`: {error}"));
    }
    session.close().expect("it is folded");
    let built = fs::read_to_string(built).expect("the new save");
    let is_current = timeless(&built) == timeless(&fs::read_to_string(&kept).unwrap_or_default());
    if !is_current && std::env::var_os("UPDATE_GENERATED").is_some() {
        return fs::write(kept, built).expect("it is written");
    }
    assert!(is_current, "{kept} is not what its script gives");
}

#[test]
fn the_bx_demo_is_built_by_its_script() {
    check("sunken-abbey", "The Sunken Abbey", System::Bx, 1981);
}

#[test]
fn the_solo_knave_demo_is_built_by_its_script() {
    check("salt-road", "The Salt Road", System::Knave, 2018);
}
