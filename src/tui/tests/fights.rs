//! Fights on screen.

use super::{FIGHT, PARTY, Screen};

#[test]
fn a_wound_takes_a_few_keys_and_returns_to_the_pane() {
    Screen::after(PARTY)
        .press("⎋↓d2⏎")
        .shows("Osric takes 2")
        .press("h1⏎")
        .shows("Osric heals 1")
        .shows("▸ Osric");
}

#[test]
fn a_round_is_fought_with_a_key_and_a_pick() {
    let mut screen = Screen::after(&format!("{PARTY}\n{FIGHT}\nattack Hild g1 rolled 14 6"));
    insta::assert_snapshot!("fight_80x24", screen.text());
    screen
        .press("⎋↓a")
        .shows("1 goblin-2")
        .lacks("2 Hild")
        .press("1")
        .shows("Osric misses goblin-2");
    screen
        .press("n⇥")
        .shows("morale due!")
        .press("m")
        .shows("Goblin morale")
        .press("sb⏎")
        .shows("against breath");
    screen.press("x^t").shows("Day 1, 06:20 · level 1 · dark · rest in 4");
}

#[test]
fn the_screen_asks_for_the_players_dice_only() {
    let mut screen = Screen::after(&format!("{PARTY}\n{FIGHT}\ndice ask"));
    screen
        .press("attack Hild g1⏎")
        .shows("Hild's d20:")
        .press("21⏎")
        .shows("A d20 shows 1 to 20")
        .press("17⏎");
    screen.shows("Hild hits goblin-1").shows("Hild's d8:").press("⎋").lacks("Hild hits");
    screen
        .press("↑⏎17⏎⏎")
        .shows("d20 [17✎]")
        .shows("and dies")
        .press("attack goblins⏎")
        .lacks("'s d20:");
}

#[test]
fn a_hoard_shows_until_it_is_taken() {
    let mut screen = Screen::after(&format!("{PARTY}\ntreasure S rolled 2 3"));
    screen.shows("┌ Here").press("⎋⇥⏎").shows("Pip picks up 5 gp").lacks("┌ Here");
}

#[test]
fn a_crowded_fight_shows_everyone_at_80_by_24() {
    let mut screen = Screen::after(&format!(
        "{PARTY}\npc \"Sister Mave\" cleric\nthread Why?\nspawn 6 goblin\nround"
    ));
    for keys in ["", "⎋⇥"] {
        screen.press(keys).shows("Sister Mave ▇").shows("goblin-6 ▇").shows("Pip  ").shows("Rules");
    }
}
