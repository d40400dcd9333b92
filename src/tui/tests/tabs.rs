//! The start screen, the tabs and the forms.

use super::{FIGHT, PARTY, Screen};

#[test]
fn the_first_screens() {
    insta::assert_snapshot!("start", Screen::at_start().text());
    insta::assert_snapshot!("new_campaign", Screen::at_start().press("⏎↓↓↓↓").text());
    insta::assert_snapshot!("empty_table", Screen::after("").text());
}

#[test]
fn a_pasted_table_is_kept_and_rolled_from_its_tab() {
    let mut screen = Screen::after("");
    screen.paste(
        "# Fen lights\n\n| d6 | Light |\n|---|---|\n| 1-4 | A lantern |\n| 5-6 | A wisp |\n",
    );
    screen.shows("Fen lights").press("⏎");
    screen.press("table fen rolled 5⏎").shows("A wisp");
    screen.press("⌥4").press("fen li").shows("A lantern").shows("66.7%");
    screen
        .paste("d4\tMoor weather\n1-3\tFog\n4\tSun")
        .press("⏎table moor weather rolled 4⏎")
        .shows("Sun");
}

#[test]
fn the_start_screen_makes_resumes_and_opens() {
    let mut screen = Screen::at_start();
    screen
        .press("⏎Abbey⇥⇥x⏎")
        .shows("a seed is a whole number")
        .press("⌫⇥⇥→⏎")
        .shows("Abbey · B/X")
        .shows("Rules · Reroll first");
    screen.press("^o").shows("Resume").press("↓↓↓⏎").shows("3. Cloister");
    screen
        .press("^o↓↓⏎abb")
        .shows("The Sunken Abbey demo")
        .press("x⏎")
        .shows("there is no campaign");
}

#[test]
fn the_party_tab_corrects_in_place_and_equips() {
    let mut screen = Screen::after(&format!("{PARTY}\ngive Osric chainmail, mace, 6 torches"));
    screen.press("⎋↓⏎↓↓↓⏎⌫250⏎").shows("1250 to go").press("⇥↓↓↓⏎").shows("Osric equips Chainmail");
    insta::assert_snapshot!("party_tab", screen.text());
    screen.press("→").shows("‹Pip›").press("⎋").shows("┌ Dice");
}

#[test]
fn the_library_tab_searches_as_one_types() {
    let mut screen = Screen::after("");
    insta::assert_snapshot!("library_tab", screen.press("⌥3gobiln").text());
    screen
        .press("^u⇥⇥level:6 dis")
        .shows("‹spell›")
        .shows("▸ Disintegrate")
        .press("^u1")
        .shows("┌ Dice");
}

#[test]
fn the_character_form_offers_what_the_scores_allow() {
    let mut screen = Screen::after("");
    screen
        .press("create⏎Mab⇥13 15 11 8 8 9⇥")
        .shows("These scores allow: Magic-User, Fighter, Cleric, Thief, Elf.");
    insta::assert_snapshot!("character_form", screen.press("⇥→⇥⇥⇥→").text());
    screen
        .press("⏎")
        .shows("Mab joins: Magic-User 1")
        .lacks("STR")
        .press("⎋⇥⏎")
        .shows("STR 11  INT 16")
        .shows("Mab memorises Charm Person")
        .press("⎋⎋");
    screen.press("create⏎Tam⏎").shows("These scores allow").press("⏎").shows("Tam joins");
}

#[test]
fn a_pasted_stat_block_becomes_a_monster() {
    Screen::after("")
        .paste("Imp: AC 6 [13], HD 1-1 (3hp),\nML 7")
        .press("⏎")
        .shows("Imp is now in");
    Screen::after("")
        .paste("AC 6 [13], HD 1-1")
        .press("⏎")
        .shows("name before")
        .press("Imp ⏎")
        .shows("Imp is now in");
}

#[test]
fn a_paste_shows_how_each_stat_block_reads_before_it_is_kept() {
    Screen::after("")
        .paste("Newt\nAC 15, HD 2, Att bite 1d4\nSmells of tar.\n\nEft: AC 6, HD many, ML 7\n\nOlm: AC 7, HD 1")
        .shows("Keep 2 of these 3 monsters")
        .shows("Line 5, Eft: `HD many` cannot be read")
        .shows("Assumed: AC 15 is ascending")
        .shows("Kept as text: Smells of tar.")
        .press("⏎")
        .shows("Olm is now in");
}

#[test]
fn every_screen_draws_down_to_nothing() {
    for keys in ["", "⏎", "↓⏎x"] {
        Screen::at_start().press(keys).draw_at_every_size();
    }
    for keys in [
        "",
        "heal ",
        "frob⏎",
        "⎋",
        "⎋⇥",
        "⎋⇤",
        "⎋⇥↑↑",
        "⎋⇥/h",
        "⎋⇥⏎",
        "?⏎",
        "help pc⏎",
        "⌥2⏎",
        "⌥3o",
        "create⏎a⏎",
        "⌥5",
        "odds d6 vs d8⏎",
        "⌥6",
        "⌥6%",
        "⌥6/x⏎",
    ] {
        Screen::after(PARTY).press(keys).draw_at_every_size();
    }
    for keys in ["", "⎋⇥", "⎋a", "⎋a1"] {
        Screen::after(&format!("{PARTY}\n{FIGHT}\ndice ask\ntreasure S"))
            .press(keys)
            .draw_at_every_size();
    }
    Screen::after("").paste("a\nb").draw_at_every_size();
}
