//! The program is killed at random moments of play, of a migration and of an import.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::home::{BINARY, Home};
use crate::recorded::assert_holds;
use crate::saves::HILD;

fn start(home: &Home, script: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.args(["run", "game"]).env("HIRELING_HOME", home.path()).current_dir(home.path());
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("it starts");
    writeln!(child.stdin.take().expect("a pipe"), "{script}").expect("it is sent");
    child
}

/// The script is played in a new home each time. The first is let finish, to see how long it takes.
fn kill_during(script: &str, new_home: impl Fn() -> Home, check: impl Fn(&Home, &str)) {
    let mut random = Pcg32::new(22, 1);
    let mut lifetime = None;
    for _ in 0..15 {
        let home = new_home();
        let started = Instant::now();
        let mut child = start(&home, script);
        if let Some(lifetime) = lifetime {
            std::thread::sleep(lifetime * (random.next_u32() % 100) / 100);
            _ = child.kill();
        }
        let said = child.wait_with_output().expect("it ends").stdout;
        lifetime.get_or_insert(started.elapsed());
        home.ok(&["run", "game"], "");
        home.ok(&["verify", "game"], "");
        check(&home, &String::from_utf8_lossy(&said));
    }
}

#[test]
fn a_kill_during_a_migration_leaves_the_whole_game_and_its_original() {
    let frozen = |file: &str| fs::read(format!("saves/format-1/5e.{file}")).expect(file);
    let new_home = || {
        let home = Home::new();
        fs::create_dir_all(home.file("")).expect("the folder");
        for file in ["ron", "ron.log"] {
            fs::write(home.file(&format!("game.{file}")), frozen(file)).expect("a copy");
        }
        home
    };
    let mut then: serde_json::Value = serde_json::from_slice(&frozen("json")).expect("JSON");
    then["format"] = 2.into();
    kill_during("", new_home, |home, _| {
        assert_holds(&home.inspect("game"), &then, "game");
        assert_eq!(fs::read(home.file("game.ron.format-1")).ok(), Some(frozen("ron")));
    });
}

#[test]
fn a_kill_during_an_import_leaves_all_of_it_or_none() {
    let new_home = || {
        let home = Home::with_game(HILD);
        let rows: String = (1..=1000).map(|row| format!("{row},Stranger {row}\n")).collect();
        let key: String = (1..=40).map(|key| format!("## {key}. Vault\n\nDust.\n\n")).collect();
        fs::write(home.path().join("strangers.csv"), rows).expect("a table");
        fs::write(home.path().join("vaults.md"), key).expect("a key");
        home
    };
    kill_during("import strangers.csv\nadventure vaults.md", new_home, |home, said| {
        let state = home.inspect("game");
        let entries = state["entries"].as_u64().expect("a count");
        let acknowledged = ["strangers", "40 areas"].map(|sign| said.to_lowercase().contains(sign));
        assert!(entries > acknowledged.into_iter().map(u64::from).sum());
        if entries == 3 {
            assert!(home.ok(&["run", "game"], "enter\ngo 40").contains("40. Vault"));
        }
        if entries > 1 {
            assert!(
                home.ok(&["run", "game"], "table strangers rolled 1000").contains("Stranger 1000")
            );
        }
    });
}

#[test]
fn a_hundred_kills_lose_no_acknowledged_command() {
    let home = Home::with_game(HILD);
    let mut random = Pcg32::new(8, 1);
    let mut acknowledged = Vec::new();
    let mut lifetime = Duration::ZERO;
    for round in 0..=100 {
        let note = format!("mark-{round}-");
        let mut child = start(&home, &format!("note {note}"));
        let started = Instant::now();
        let mut output = BufReader::new(child.stdout.take().expect("a pipe"));
        let mut said = String::new();
        if round == 0 {
            assert!(child.wait().expect("it ends").success());
            lifetime = started.elapsed();
        } else if round % 2 == 0 {
            // The fold begins as soon as the result has shown.
            output.read_line(&mut said).expect("a result");
            std::thread::sleep(Duration::from_micros((random.next_u32() % 5000).into()));
        } else {
            std::thread::sleep(lifetime * (random.next_u32() % 100) / 100);
        }
        _ = child.kill();
        child.wait().expect("it ends");
        output.read_line(&mut said).expect("the rest");
        acknowledged.extend(said.contains(&note).then_some(note));
    }
    home.ok(&["run", "game"], "");
    let save = fs::read_to_string(home.file("game.ron")).expect("text");
    assert!(acknowledged.len() > 50);
    for note in acknowledged {
        assert_eq!(save.matches(&format!("note {note}")).count(), 1, "{note}");
    }
    home.ok(&["verify", "game"], "");
}
