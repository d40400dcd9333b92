//! The prompt, the Dice pane and what opens over them.

use super::{PARTY, Screen};

#[test]
fn the_table_in_play() {
    let mut screen = Screen::after(&format!(
        "{PARTY}\n4d6kh3\nrule weapon_reload on\ndamage Hild 1d6 rolled 2\nundo"
    ));
    insta::assert_snapshot!("table_100x30", screen.sized(100, 30));
    insta::assert_snapshot!("rules_80x24", screen.press("⎋⇤↓").text());
}

#[test]
fn an_error_keeps_the_line_with_the_cursor_at_the_fault() {
    let mut screen = Screen::after(PARTY);
    screen
        .press("damage Hlid 3⏎")
        .shows("did you mean `Hild`?")
        .shows("> damage Hlid 3")
        .shows("\n         ^^^^\n");
    screen.press("⌫⌫⌫i⏎").shows("Hild takes 3");
}

#[test]
fn the_prompt_completes_hints_and_remembers() {
    let mut screen = Screen::after(PARTY);
    screen
        .press("hea⇥")
        .shows("heal WHO AMOUNT")
        .shows("Tab Hild  Osric  Pip")
        .press("⇥⇥⇥2⏎")
        .shows("Pip heals 2");
    screen
        .press("pc O↑")
        .shows("> pc Osric cleric")
        .press("↓")
        .lacks("> pc Os")
        .press("⎋↑")
        .shows("> pc O ");
}

#[test]
fn alt_gr_types_text() {
    Screen::after("").press("3d^⌥[0..9^⌥]⏎").shows("→ 12  3d[0..9]");
}

#[test]
fn the_dice_pane_scrolls_searches_and_rolls_again() {
    let notes: String = (1..=60).map(|number| format!("note line {number}.\n")).collect();
    let mut screen = Screen::after(&format!("2d6 rolled 6 6\n{notes}"));
    screen
        .lacks("line 40.")
        .press("⇞")
        .shows("line 40.")
        .lacks("line 60.")
        .press("⇞⇞⇞⇞")
        .shows(" 1 → 12")
        .shows("line 12.");
    screen.press("⎋⇥/2D6⏎").lacks("line 1.").press("r").shows("62 → ").shows("line 60.").lacks("✎");
    screen
        .press(&"↑".repeat(30))
        .shows("▸32 Note: line 31.")
        .press("⏎")
        .shows("Typed: note line 31.");
}

#[test]
fn a_long_roll_folds_but_keeps_its_total() {
    Screen::after("300d1").shows("more rows").shows("→ 300");
}

#[test]
fn help_is_searched_and_leads_to_the_prompt() {
    let mut screen = Screen::after("");
    screen
        .press("?⏎maximum")
        .shows("heal WHO AMOUNT")
        .lacks("Take back")
        .press("⏎")
        .shows("> heal");
}

#[test]
fn a_paste_is_never_played_unasked() {
    let mut screen = Screen::after("");
    screen.paste("note a\x1b[2Jb\n").shows("> note a\u{fffd}[2Jb").press("⎋");
    screen.paste("note one\r\nfrob\r\nnote two").lacks("Note: one").press("⏎");
    screen
        .shows("Note: one")
        .shows("> frob")
        .shows("The 1 after it were not played")
        .lacks("Note: two");
}

#[test]
fn a_refusing_disk_is_plain_to_see() {
    let mut screen = Screen::after("");
    std::fs::create_dir(screen.folder.path().join("game.ron.log")).unwrap();
    screen
        .press("note hello⏎")
        .shows("NOT SAVED, so not done")
        .lacks("Note: hello")
        .shows("> note hello");
    std::fs::remove_dir(screen.folder.path().join("game.ron.log")).unwrap();
    screen.press("⏎").shows("Note: hello").lacks("NOT SAVED");
}

#[test]
fn typing_over_an_answer_reaches_the_prompt() {
    Screen::after(PARTY)
        .press("sheet Pip⏎")
        .shows("THAC0")
        .press("damage Hild 1⏎")
        .shows("Hild takes 1");
}

#[test]
fn a_line_that_a_pane_began_and_that_was_wiped_keeps_the_focus_at_the_prompt() {
    Screen::after(PARTY).press("⎋d^ud6⏎note here⏎").shows("Note: here");
}

#[test]
fn an_entry_is_mended_from_the_dice_pane() {
    let mut screen = Screen::after(&format!("{PARTY}\ndamage Hild 1\nnote later"));
    screen
        .press("⎋⇥↑E")
        .shows("> fix 4 damage Hild 1")
        .press("⌫3⏎")
        .shows("Hild takes 3")
        .shows("6/12");
    screen.press("⎋fix 8⏎").shows("> fix 8 damage Hild 3");
}
