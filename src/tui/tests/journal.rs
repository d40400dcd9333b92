//! The Journal tab.

use super::{FIGHT, PARTY, Screen};
use crate::store;

#[test]
fn the_journal_shows_the_past_and_forks_from_it() {
    let mut screen = Screen::after(&format!("{PARTY}\ndamage Hild 4\nd1000"));
    assert!(screen.press("⌥6").text().contains("5/12 hp"));
    assert!(screen.press("G3⏎").text().contains("9/12 hp"));
    assert!(screen.press("/damage⏎").text().contains("After entry 4"));
    let path = screen.folder.path().join("fork.ron");
    screen.press("Y").paste(path.to_str().unwrap()).press("⏎");
    let mut fork = store::read(&path).unwrap();
    assert_eq!(crate::engine::verify::verify(fork.clone(), |_| ()).err(), None);
    crate::engine::run(&mut fork, "d1000", std::time::SystemTime::now()).unwrap();
    let original = store::read(&screen.folder.path().join("game.ron")).unwrap();
    assert_eq!(fork.journal().get(5).unwrap().events, original.journal().get(5).unwrap().events);
}

#[test]
fn the_journal_shows_what_an_entry_changed_and_filters_by_keys() {
    let mut screen = Screen::after(&format!(
        "{PARTY}\n{FIGHT}\nattack Hild g1 rolled 14 6\nrule weapon_reload on\ndamage Pip 1\nundo"
    ));
    let shown = screen.press("⌥6↑↑↑").sized(100, 44);
    let played =
        store::read(&screen.folder.path().join("game.ron")).unwrap().journal().get(9).unwrap().time;
    insta::assert_snapshot!(
        "journal_tab",
        shown.replace(&store::home::local_time(played), "YYYY-MM-DD hh:mm")
    );
    screen
        .press("W")
        .shows("3 × who:hild")
        .lacks("pc Pip")
        .press("#")
        .shows("1 × who:hild kind:f")
        .press("⎋")
        .shows("pc Pip");
    screen.press("v").shows("die for die").shows("1 undone");
    screen.press("%").shows("Every d6, typed: 2 rolls").press("⎋").shows("After entry 9");
}

#[test]
fn a_day_leads_to_its_first_entry_whatever_was_undone() {
    let mut screen = Screen::after("day\nundo\nnote a\nnote b\nnote c\nday\nnote d");
    screen.press("⌥6Gday 2⏎").shows("After entry 6").press("Gday 3⏎").shows("No entry at `day 3`");
    screen.press("⎋G2001-01-01⏎").shows("After entry 1");
}

#[test]
fn a_long_journal_opens_on_its_tail_and_loads_the_rest_when_it_is_wanted() {
    for (keys, wanted) in
        [("G3⏎".to_owned(), "After entry 3"), ("↑".repeat(400), "After entry 600")]
    {
        let Screen { app, folder } = Screen::after(&"1d6\n".repeat(1000));
        drop(app);
        let session = crate::store::Session::open(&folder.path().join("game.ron")).unwrap();
        assert!(!session.campaign().journal().is_whole());
        let home = crate::store::home::Home::at(folder.path());
        let mut screen =
            Screen { app: crate::tui::App::new(home, Default::default(), Some(session)), folder };
        screen.press("⌥6").shows("After entry 1000");
        screen.press(&keys).shows(wanted).lacks("loaded");
    }
}
