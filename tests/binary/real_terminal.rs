//! The program as a person meets it.

use std::io::Read;

use portable_pty::native_pty_system;

use crate::home::Home;
use crate::pty::{Pty, command, eventually, size};

const DOWN: &str = "\x1b[B";

fn at_the_table(home: &Home) -> Pty {
    let mut pty = Pty::start(home, &[]);
    pty.send("", "F1 help");
    pty
}

/// From the start screen to a wound taken back, by keys alone.
fn first_evening(home: &Home) -> Pty {
    let mut pty = Pty::start(home, &[]);
    pty.send("", "New campaign");
    pty.send("\r", "Seed");
    pty.send("Abbey\t\t42\r", "Abbey · B/X");
    for (name, class) in
        [("Hild", "fighter"), ("Osric", "cleric"), ("Pip", "halfling"), ("Mab", "mu")]
    {
        pty.send(&format!("pc {name} {class} hp=6\r"), &format!("{name} joins"));
    }
    pty.send("4d6kh3\r", "  4d6kh3: [");
    pty.send("\x1b", "Tab next pane");
    pty.send("\x1b[Z ", "[x] Reroll first hit die");
    pty.send(&format!("\t{DOWN}d1d4+1\r"), "Osric takes");
    pty.send("\x1a", "Undid 7");
    pty.send(":", "Tab complete");
    pty
}

#[test]
fn a_killed_game_reopens_as_it_was_and_rolls_as_its_twin_does() {
    let home = Home::new();
    let twin_home = Home::new();
    let mut killed = first_evening(&home);
    let mut twin = first_evening(&twin_home);
    let before = killed.text();
    assert_eq!(before.matches("6/6").count(), 4, "{before}");
    killed.signal("KILL");
    assert!(!killed.child.wait().expect("it ends").success());

    let mut reopened = at_the_table(&home);
    reopened.send("", "recap says");
    reopened.send("\x7f", "");
    eventually(|| reopened.text() == before, || format!("{before}\nbecame\n{}", reopened.text()));
    for pty in [&mut reopened, &mut twin] {
        pty.send("5d100\r", "  5d100: [");
        pty.send("note done\r", "Note: done");
    }
    eventually(
        || reopened.text() == twin.text(),
        || format!("{}\nagainst\n{}", reopened.text(), twin.text()),
    );
    assert!(home.ok(&["verify", "Abbey"], "").contains("All 10 entries"));
}

#[test]
fn every_way_out_restores_the_terminal_and_folds_the_log() {
    for way in ["quit\r", "\x03", "TERM", "INT", "HUP"] {
        let home = Home::with_game("");
        let mut pty = at_the_table(&home);
        pty.send("note hello\r", "Note: hello");
        assert!(!pty.is_restored());
        if way.starts_with(char::is_uppercase) {
            pty.signal(way)
        } else {
            pty.send(way, "")
        }
        assert!(pty.child.wait().expect("it ends").success(), "{way:?}");
        eventually(|| pty.is_restored(), || format!("not restored after {way:?}"));
        assert!(!home.file("game.ron.log").exists());
        assert_eq!(home.inspect("game")["entries"], 1);
    }
}

#[test]
fn it_ends_when_its_terminal_disappears_even_without_a_hangup_signal() {
    for gets_signal in [true, false] {
        let home = Home::with_game("");
        let pair = native_pty_system().openpty(size(80, 24)).expect("a pty");
        let mut command = command(&home, &[]);
        command.set_controlling_tty(gets_signal);
        let mut child = pair.slave.spawn_command(command).expect("the binary starts");
        let mut drawn = [0; 200];
        pair.master
            .try_clone_reader()
            .expect("a reader")
            .read_exact(&mut drawn)
            .expect("a first frame");
        drop(pair);
        eventually(
            || child.try_wait().expect("a child").is_some(),
            || "it is still running".into(),
        );
    }
}

#[test]
fn suspending_gives_the_terminal_back_until_it_continues() {
    let home = Home::with_game("note before");
    let mut pty = at_the_table(&home);
    for by_signal in [false, true] {
        if by_signal {
            pty.signal("TSTP")
        } else {
            pty.send("suspend\r", "")
        }
        eventually(|| pty.is_restored(), || "not suspended".into());
        let continued = || {
            pty.signal("CONT");
            pty.screen().alternate_screen() && pty.text().contains("Note: before")
        };
        eventually(continued, || "not continued".into());
    }
    pty.send("note after\r", "Note: after");
}

#[test]
fn it_takes_clicks_pastes_and_a_new_size() {
    let home = Home::with_game("");
    let mut pty = at_the_table(&home);
    for (target, result) in
        [(" Rules · ", "[ ] Weapon reload"), ("Weapon reload", "[x] Weapon reload")]
    {
        let row = pty.text().lines().position(|row| row.contains(target)).expect("it is shown") + 1;
        pty.send(&format!("\x1b[<0;8;{row}M\x1b[<0;8;{row}m"), result);
    }
    pty.send("\x1b[200~note one\nnote two\x1b[201~", "Play these 2 lines");
    pty.send("\r", " 3 Note: two");
    pty.resize(80, 24);
    eventually(|| pty.text().lines().nth(22) == Some(">"), || pty.text());
}

#[test]
fn no_color_means_no_colour() {
    let home = Home::with_game("pc Hild fighter hp=8\ndamage Hild 7");
    let is_coloured = |no_color: &str| {
        let mut command = command(&home, &[]);
        command.env("NO_COLOR", no_color);
        let mut pty = Pty::spawn(command);
        pty.send("", "F1 help");
        let screen = pty.screen();
        let cells = (0..30)
            .flat_map(|row| (0..100).map(move |column| (row, column)))
            .filter_map(|(row, column)| screen.cell(row, column));
        let colours: Vec<_> = cells.map(|cell| (cell.fgcolor(), cell.bgcolor())).collect();
        assert!(colours.iter().all(|(_, background)| *background == vt100::Color::Default));
        colours.iter().any(|(text, _)| *text != vt100::Color::Default)
    };
    assert!(is_coloured(""));
    assert!(!is_coloured("1"));
}

#[cfg(target_os = "linux")]
#[test]
fn no_thread_wakes_while_it_is_idle() {
    let home = Home::with_game("");
    let pty = at_the_table(&home);
    let threads = format!("/proc/{}/task", pty.child.process_id().expect("a process"));
    let activity = || -> Vec<String> {
        let threads = std::fs::read_dir(&threads).expect("its threads").flatten();
        let status = threads.map(|thread| {
            std::fs::read_to_string(thread.path().join("status")).unwrap_or_default()
        });
        status
            .flat_map(|text| {
                text.lines()
                    .filter(|line| line.contains("ctxt") || line.starts_with("State"))
                    .map(str::to_owned)
                    .collect::<Vec<_>>()
            })
            .collect()
    };
    let asleep_for_a_second = || {
        let before = activity();
        std::thread::sleep(std::time::Duration::from_secs(1));
        before == activity() && !before.iter().any(|line| line.contains("running"))
    };
    eventually(asleep_for_a_second, || "it keeps waking".into());
}
