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
        .press("M")
        .shows("Goblin morale")
        .press("sb⏎")
        .shows("goblin-2 fails to save against");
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
        .shows("Hild kills goblin-1")
        .press("attack goblins⏎")
        .lacks("'s d20:");
}

#[test]
fn a_hoard_shows_until_it_is_taken() {
    let mut screen = Screen::after(&format!("{PARTY}\ntreasure S rolled 2 3"));
    screen.shows("┌ Here").press("⎋⇥⏎").shows("Pip picks up 5 gp").lacks("┌ Here");
}

const EIGHT: &str = "pc Hild fighter hp=9 gear=sword
pc Osric cleric hp=6 gear=mace
pc Pip halfling hp=4 gear=\"short sword, sling, sling stones\"
pc Mab magic-user hp=3 spells=sleep
pc Dorn dwarf hp=8
pc Elin elf hp=5
pc Tam thief hp=4
pc \"Sister Mave\" cleric hp=5";

#[test]
fn eight_characters_and_three_kinds_of_foe_are_in_sight_at_80_by_24() {
    let mut screen = Screen::after(&format!(
        "{EIGHT}\nthread Why?\nspawn 6 bandit hp=1,2,3,4,5,6\nspawn ogre hp=19\nspawn wight hp=13
condition bandits asleep\nround rolled 6 1"
    ));
    insta::assert_snapshot!("crowded_fight", screen.text());
    for keys in ["", "⎋⇥"] {
        screen
            .press(keys)
            .shows("1:1 2:2 3:3 4:4 5:5 6:6")
            .shows("19/19")
            .shows("13/13")
            .shows("Rules");
        for name in ["Hild", "Osric", "Pip", "Mab", "Dorn", "Elin", "Tam", "Sister Mave"] {
            screen.shows(&format!("»{name:11} "));
        }
    }
}

#[test]
fn like_foes_open_on_a_key_and_fold_again() {
    let mut screen = Screen::after(&format!("{PARTY}\nspawn 3 goblin hp=2,5,7"));
    screen.shows("1:2 2:5 3:7").press("⎋⇥ ").shows("goblin-2 ▇").press(" ").lacks("goblin-2");
}

#[test]
fn individual_initiative_is_one_list_with_who_is_up_and_next() {
    let mut screen = Screen::after(&format!(
        "{PARTY}\nrule individual_initiative on\nspawn ogre hp=19\nround rolled 1 6 3 5"
    ));
    let text = screen.text();
    let row = |sign: &str| text.lines().position(|line| line.contains(sign)).expect(&text);
    assert_eq!(["»ogre-1 ▇", "›Pip ", " Hild   ▇"].map(row), [4, 6, 7], "{text}");
}

/// The digits of the faces are not counted.
#[test]
fn real_dice_take_few_keys() {
    let four = EIGHT.lines().take(4).collect::<Vec<_>>().join("\n");
    let mut screen = Screen::after(&format!("{four}\nspawn 6 goblin hp=9 ml=12\ndice ask"));
    screen.press("⎋");
    let mut keys = 0;
    let mut play = |screen: &mut Screen, typed: &[&str], faces: &[&str]| {
        typed.iter().for_each(|key| _ = screen.press(key));
        faces.iter().for_each(|face| _ = screen.press(face).press("⏎"));
        keys += typed.len() + faces.len();
    };
    play(&mut screen, &["n"], &["6"]);
    screen.shows("Round 1");
    for (who, target) in ["Hild", "Osric", "Pip", "Mab"].into_iter().zip(["1", "2", "3", "4"]) {
        // An attack that hits is four keys.
        play(&mut screen, &["a", target], &["20", "1"]);
        screen.shows(&format!("{who} hits goblin-{target}"));
    }
    play(&mut screen, &["f"], &["6"]);
    screen.shows("Round 2");
    assert!(keys <= 20, "{keys}");
}

#[test]
fn a_refusal_comes_before_the_die_is_asked_for() {
    Screen::after(&format!("{PARTY}\n{FIGHT}\ndice ask"))
        .press("attack Pip g1⏎")
        .shows("not in the front rank")
        .lacks("Pip's d20");
}
