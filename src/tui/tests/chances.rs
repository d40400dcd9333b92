//! Odds, luck and forecasts on screen.

use super::Screen;

#[test]
fn the_odds_tab_charts_what_is_typed_or_asked_for() {
    let mut screen = Screen::after("");
    screen.press("2d6+1").shows("3–13, mean 8").press("^uodds 3d6 vs 4d6kh3⏎").shows("[5 Odds]");
    insta::assert_snapshot!("odds_tab", screen.press("⇥").text());
    screen.press("⏎⏎2d").shows("C 2d").lacks("2–40").press("20").shows("2–40, mean 21");
}

#[test]
fn the_dice_pane_can_show_luck() {
    let mut screen = Screen::after("2d6 rolled 6 5\n2d6 rolled 1 1\n2d6 rolled 3 4");
    screen.lacks("top").press("⎋⇥%").shows("▲ top 8.3%").shows("▼ bottom 2.8%").shows("middling");
}

#[test]
fn a_forecast_opens_over_the_table_and_the_rules_pane_tries_a_toggle() {
    let mut screen =
        Screen::after("pc Hild fighter scores=18,9,9,9,9,9 hp=1\nspawn goblin hp=1 ac=-6");
    screen
        .press("forecast 100⏎")
        .shows("They win")
        .shows("From 100 fights")
        .press("⎋")
        .lacks("They win");
    screen.press("⎋⇤").shows("No change to this fight");
    // She hits on 17 by the matrix and only on 20 by arithmetic, and so wins 22.7% of duels, or 6.3%.
    screen.press("/arith⏎").lacks("Reroll first").shows("» Win 23").shows("%→6");
}
