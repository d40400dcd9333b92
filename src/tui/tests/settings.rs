//! The user's settings on screen.

use super::{FIGHT, PARTY, Screen};
use crate::rules::System;

#[test]
fn the_settings_give_keys_favourites_and_ascending_armour() {
    let settings = r#"(armour_class: ascending, keys: {"ctrl-t": "undo", "z": "damage"}, favourites: {"alt-r": "2d1 # reaction"})"#;
    let mut screen = Screen::set_up(System::Bx, "pc Hild fighter aac=15\nspawn goblin", settings);
    screen.shows("AC15").shows("AC13").shows("Alt-r reaction").shows("^T undo").lacks("^T turn");
    screen.press("⌥r").shows("→ 2  2d1: [1, 1]").press("^t").shows("Undid 3");
    screen.press("z").shows("> z\n").press("⎋⎋z").shows("> damage Hild");
    Screen::after("pc Hild fighter aac=15").shows("AC 4");
}

#[test]
fn bad_settings_are_reported_by_line_and_the_defaults_serve() {
    for (fault, expected) in [
        ("theme: pink", "`light`"),
        ("theme: \"light\"", "has no quotes"),
        ("them: light", "`theme`"),
        (r#"keys: {"ctrl-rr": "undo"}"#, "`ctrl-rr` is not a key"),
        (r#"keys: {"x": "udno"}"#, "did you mean `undo`"),
        (r#"favourites: {"r": "2d6"}"#, "types text at the prompt"),
        (r#"favourites: {F2: "2d6"}"#, "go in quotes"),
    ] {
        let text = Screen::set_up(
            System::Bx,
            "pc Hild fighter ac=4",
            &format!("(\n armour_class: ascending,\n {fault},\n)"),
        )
        .sized(400, 24);
        assert!(
            ["line 3: ", expected, "AC 4"].iter().all(|part| text.contains(part)),
            "{fault}:\n{text}"
        );
    }
}

#[test]
fn the_ascii_theme_draws_nothing_else() {
    let mut screen = Screen::set_up(
        System::Bx,
        &format!("{PARTY}\n{FIGHT}\nnote Noël 竜 e\u{301} 🎲\n2d6r1 rolled 1 2 3"),
        "(theme: ascii)",
    );
    insta::assert_snapshot!("ascii", screen.press("3d6").text());
    for keys in ["⎋⌥2", "⌥3", "⌥4", "⌥5d6", "⌥6", "%", "⌥1?⏎"] {
        assert!(screen.press(keys).text().is_ascii(), "{keys}");
    }
}
