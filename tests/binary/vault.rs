//! Notes in from a folder, and out to one.

use std::fs;

use crate::home::Home;

const GAME: &str = r#"pc Hild fighter hp=8
npc Sedge
page Sedge A canary. Lives at [[Marlow Ferry]].
page "Marlow Ferry" A town. #place
thread Who rang ../../the bell?
reveal "Marlow Ferry"
session The barrow
note [[Sedge]] asks Hild for <b>help</b>."#;

fn read(home: &Home, file: &str) -> String {
    fs::read_to_string(home.path().join("out").join(file)).expect(file)
}

#[test]
fn a_vault_is_linked_and_spares_what_the_user_changed() {
    let home = Home::with_game(GAME);
    assert!(home.ok(&["export", "game", "--vault", "out"], "").starts_with("7 pages"));
    assert_eq!(read(&home, "People/Sedge.md"), "A canary. Lives at [[Marlow Ferry]].\n");
    let session = read(&home, "Sessions/Session 1 - The barrow.md");
    assert!(
        session.contains(r"> [[Sedge]] asks Hild for \<b\>help")
            && session.ends_with("In this session: [[Sedge]], [[Hild]]\n"),
        "{session}"
    );
    assert!(read(&home, "Index.md").contains("[[Who rang ..-..-the bell-]]"));

    fs::write(home.path().join("out/Places/Marlow Ferry.md"), "Mine").unwrap();
    home.ok(&["run", "game"], "page Sedge Lies.");
    assert!(home.ok(&["export", "game", "--vault", "out"], "").contains("Places/Marlow Ferry.md"));
    assert!(
        read(&home, "Places/Marlow Ferry.md") == "Mine"
            && read(&home, "People/Sedge.md").contains("Lies.")
    );
    home.ok(&["export", "game", "--vault", "out", "--force"], "");
    assert_eq!(read(&home, "Places/Marlow Ferry.md"), "A town. #place\n");

    home.ok(&["export", "game", "--vault", "out", "--players"], "");
    assert_eq!(read(&home, "Pages/Marlow Ferry.md"), "A town.\n");
    assert!(!home.path().join("out/People/Sedge.md").exists());
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let home = Home::with_game(GAME);
    let elsewhere = home.path().join("elsewhere");
    fs::create_dir(&elsewhere).and_then(|()| fs::create_dir(home.path().join("out"))).unwrap();
    std::os::unix::fs::symlink(&elsewhere, home.path().join("out/People")).unwrap();
    assert!(
        home.ok(&["export", "game", "--vault", "out", "--force"], "").contains("People/Sedge.md")
    );
    assert_eq!(fs::read_dir(elsewhere).unwrap().count(), 0);
}

#[test]
fn a_folder_of_notes_is_taken_in_and_not_needed_again() {
    let home = Home::with_game("");
    for (file, text) in [
        ("a/Inn.md", "\u{feff}Warm.\r\n\r\nDry."),
        ("b/Inn.md", "Cold."),
        (".obsidian/x.md", "No."),
    ] {
        let path = home.path().join("notes").join(file);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    assert!(home.ok(&["run", "game"], "pages notes").contains("New: Inn, Inn (b)"));
    fs::remove_dir_all(home.path().join("notes")).unwrap();
    assert_eq!(home.inspect("game")["pages"][0]["text"], "Warm.\n\nDry.");
    home.ok(&["verify", "game"], "");
}

#[cfg(unix)]
#[test]
fn the_user_s_editor_has_the_terminal_and_its_keys() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::with_game("page Inn Warm.");
    let editor = home.path().join("editor");
    fs::write(&editor, "#!/bin/sh\necho Say it\nread -r line\nprintf ' %s' \"$line\" >> \"$1\"\n")
        .unwrap();
    fs::set_permissions(&editor, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = crate::pty::command(&home, &["play", "game"]);
    command.env("VISUAL", &editor);
    let mut pty = crate::pty::Pty::spawn(command);
    pty.send("", "F1 help");
    pty.send("edit Inn\r", "$EDITOR");
    pty.send("\x0f", "Say it");
    pty.send("Dry.\r", "Warm. Dry.");
    pty.send("\x1b", "is rewritten");
}
