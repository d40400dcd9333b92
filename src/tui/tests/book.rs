//! The editor, the Book tab and the Town pane.

use super::{PARTY, Screen};
use crate::store;

#[test]
fn a_page_is_written_in_the_editor_with_links_completed() {
    let mut screen = Screen::after("page \"Marlow Ferry\" A town.");
    screen.shows("recap says where").press("edit Sedge⏎Lives at [[mar").shows("Tab Marlow Ferry");
    screen.press("⇥.⏎⏎Lies.").paste("\r\nOften.\x1b").draw_at_every_size();
    screen.press("⎋").shows("Page Sedge is rewritten").press("⌥8sedge");
    insta::assert_snapshot!("book_tab", screen.text());
    screen.press("^g").shows("Revealed: Sedge").press("⏎x^q").lacks("x");
    screen.press("⌥1note See [[se⇥").shows("> note See [[Sedge]]");
}

#[test]
fn the_book_searches_pages_areas_and_the_journal_at_once() {
    Screen::after("page Abbot Lost a ring.\nsite Mill\narea 1 name=Yard text=\"A ring lies here.\"\nnote The ring hums.\nnote Other.")
        .press("⌥8ring")
        .shows("Abbot")
        .shows("1. Yard")
        .shows("The ring hums")
        .lacks("Other")
        .press("↓↓⏎ Loudly.⎋")
        .shows("hums. Loudly.")
        .press("^uInn⏎Dry.⎋")
        .shows("Dry.");
}

#[test]
fn a_refusal_or_quitting_loses_no_writing() {
    let mut screen = Screen::after("");
    screen
        .press("write⏎I see {2d1} crows.^s")
        .shows("I see 2 crows.")
        .press("And {⎋")
        .shows("never closed")
        .shows("And {");
    screen.press("⌫a dog.");
    screen.app.close();
    let campaign = store::read(&screen.folder.path().join("game.ron")).unwrap();
    assert_eq!(campaign.journal().get(2).unwrap().command, "write And a dog.");
}

#[test]
fn pasted_preparation_is_a_hidden_page_and_keeps_its_paragraphs() {
    let mut screen = Screen::after("");
    screen
        .paste("# The cult\n\nIt meets below.\n\nIt is small.")
        .shows("▸ Keep the text as a page")
        .press("⏎");
    screen
        .press("page the cult⏎")
        .shows("hidden")
        .press("⎋note ")
        .paste("One.\n\nTwo.")
        .press("⏎")
        .shows("Note: One. ")
        .shows(" Two.");
}

#[test]
fn the_town_pane_has_what_is_kept_owed_and_coming() {
    let mut screen = Screen::after(&format!(
        "{PARTY}\ndate 3 Harvest\nstash Hild 10 gp\nfund Osric 5 gp\nfollower Wat torchbearer\nfollower Dob mule\ntimer every Monday market"
    ));
    insta::assert_snapshot!("town", screen.press("⎋⇥").text());
    screen.press("Z2⏎").shows("5 Harvest").lacks("is owed");
}
