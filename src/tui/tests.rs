//! The screen, driven by keys and read as text.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use tempfile::TempDir;

use super::screen::Screen as _;
use super::{App, Settings, screen};
use crate::campaign::Setup;
use crate::random::Seed;
use crate::rules::System;
use crate::store::home::Home;
use crate::store::{self, Session};

const PARTY: &str = "pc Hild fighter level=2 scores=16,9,9,13,12,8 hp=9/12 gp=20
pc Osric cleric scores=9,10,14,8,12,11 hp=5 gp=10
pc Pip halfling scores=9,10,9,15,11,12 hp=1/4 gp=3";

struct Screen {
    app: App,
    folder: TempDir,
}

impl Screen {
    fn at_start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { app: App::new(Home::at(folder.path()), Settings::default(), None), folder }
    }

    fn of(system: System, script: &str) -> Self {
        Self::set_up(system, script, "")
    }

    fn set_up(system: System, script: &str, settings: &str) -> Self {
        let Self { folder, .. } = Self::at_start();
        let (path, mut setup) =
            (folder.path().join("game.ron"), Setup::new("The Test", Seed::new(1)));
        setup.system = system;
        store::create(&path, setup).unwrap();
        let mut session = Session::open(&path).unwrap();
        script.lines().for_each(|line| _ = session.stage(line).expect(line));
        session.sync().unwrap();
        let home = Home::at(folder.path());
        std::fs::write(home.settings_file(), settings).unwrap();
        Self { app: App::new(home.clone(), Settings::load(&home), Some(session)), folder }
    }

    fn after(script: &str) -> Self {
        Self::of(System::Bx, script)
    }

    /// Letters as they are; `⏎ ⇥ ⇤ ⎋ ⌫ ↑ ↓ ← → ⇞` for those keys; `^` for Ctrl and `⌥` for Alt with the next.
    fn press(&mut self, keys: &str) -> &mut Self {
        let mut held = KeyModifiers::NONE;
        for letter in keys.chars() {
            let code = match letter {
                '^' | '⌥' => {
                    held |= if letter == '^' { KeyModifiers::CONTROL } else { KeyModifiers::ALT };
                    continue;
                }
                '⏎' => KeyCode::Enter,
                '⇥' => KeyCode::Tab,
                '⇤' => KeyCode::BackTab,
                '⎋' => KeyCode::Esc,
                '⌫' => KeyCode::Backspace,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '⇞' => KeyCode::PageUp,
                _ => KeyCode::Char(letter),
            };
            self.text();
            screen::deliver(
                &mut self.app,
                Event::Key(KeyEvent::new(code, std::mem::replace(&mut held, KeyModifiers::NONE))),
            );
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        screen::deliver(&mut self.app, Event::Paste(text.into()));
        self
    }

    fn sized(&mut self, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let (mut is_unfinished, theme) = (true, self.app.settings().theme);
        while is_unfinished {
            terminal
                .draw(|frame| is_unfinished = screen::paint(&mut self.app, frame, theme).is_some())
                .unwrap();
        }
        let rows = terminal.backend().buffer().content.chunks(width.max(1).into());
        rows.map(|row| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
        })
        .collect()
    }

    fn text(&mut self) -> String {
        self.sized(80, 24)
    }

    #[track_caller]
    fn shows(&mut self, expected: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(expected), "no `{expected}` in\n{text}");
        self
    }

    #[track_caller]
    fn lacks(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unwanted), "`{unwanted}` in\n{text}");
        self
    }

    fn draw_at_every_size(&mut self) {
        for (width, height) in [0, 1, 2, 3, 5, 9, 20, 41]
            .into_iter()
            .flat_map(|width| [0, 1, 2, 3, 4, 6, 9, 15].map(|height| (width, height)))
        {
            assert!(
                self.sized(width, height).lines().all(|row| row.chars().count() <= width.into())
            );
        }
    }
}

#[test]
fn the_first_screens() {
    insta::assert_snapshot!("start", Screen::at_start().text());
    insta::assert_snapshot!("new_campaign", Screen::at_start().press("⏎↓↓↓↓").text());
    insta::assert_snapshot!("empty_table", Screen::after("").text());
}

#[test]
fn the_table_in_play() {
    let mut screen = Screen::after(&format!(
        "{PARTY}\n4d6kh3\nrule weapon_reload on\ndamage Hild 1d6 rolled 2\nundo"
    ));
    insta::assert_snapshot!("table_100x30", screen.sized(100, 30));
    insta::assert_snapshot!("rules_80x24", screen.press("⎋⇥↓").text());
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
    Screen::after("").press("3d^⌥[0..9^⌥]⏎").shows(" 1 3d[0..9]");
}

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
fn the_dice_pane_scrolls_searches_and_rolls_again() {
    let notes: String = (1..=60).map(|number| format!("note line {number}.\n")).collect();
    let mut screen = Screen::after(&format!("2d6 rolled 6 6\n{notes}"));
    screen
        .lacks("line 30.")
        .press("⇞")
        .shows("line 30.")
        .lacks("line 60.")
        .press("⇞⇞⇞⇞")
        .shows(" 1 2d6")
        .shows("line 15.");
    screen
        .press("⎋⇤/2D6⏎")
        .lacks("line 1.")
        .press("r")
        .shows("62 2d6")
        .shows("line 60.")
        .lacks("✎");
    screen
        .press(&"↑".repeat(30))
        .shows("▸32 Note: line 31.")
        .press("⏎")
        .shows("Typed: note line 31.");
}

#[test]
fn a_long_roll_folds_but_keeps_its_total() {
    Screen::after("300d1").shows("more rows").shows("= 300");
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
fn a_pasted_table_is_kept_and_rolled_from_its_tab() {
    let mut screen = Screen::after("");
    screen.paste(
        "# Fen lights\n\n| d6 | Light |\n|---|---|\n| 1-4 | A lantern |\n| 5-6 | A wisp |\n",
    );
    screen.shows("Fen lights").press("⏎");
    screen.press("table fen rolled 5⏎").shows("A wisp");
    screen.press("⌥4").press("fen li").shows("A lantern").shows("66.7%");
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
fn the_start_screen_makes_resumes_and_opens() {
    let mut screen = Screen::at_start();
    screen
        .press("⏎Abbey⇥⇥x⏎")
        .shows("a seed is a whole number")
        .press("⌫⇥→⏎")
        .shows("Abbey · B/X")
        .shows("[x] Reroll");
    screen.press("^o").shows("Resume").press("↓↓↓⏎").shows("skeleton-1");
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
        .shows("STR 11  INT 16")
        .shows("Mab memorises Charm Person");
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

const FIGHT: &str = "give Hild sword\nwander off\ndelve\nspawn 3 goblin hp=3\nround rolled 5 2";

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
        "⎋⇤↑↑",
        "⎋⇤/h",
        "⎋⇤⏎",
        "?⏎",
        "help pc⏎",
        "⌥2⏎",
        "⌥3o",
        "create⏎a⏎",
        "⌥5",
        "odds d6 vs d8⏎",
        "⌥6",
        "⌥6s",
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

#[test]
fn the_journal_shows_the_past_and_forks_from_it() {
    let mut screen = Screen::after(&format!("{PARTY}\ndamage Hild 4\nd1000"));
    assert!(screen.press("⌥6").text().contains("5/12 hp"));
    assert!(screen.press("g3⏎").text().contains("9/12 hp"));
    assert!(screen.press("/damage⏎").text().contains("After entry 4"));
    let path = screen.folder.path().join("fork.ron");
    screen.press("f").paste(path.to_str().unwrap()).press("⏎");
    let mut fork = store::read(&path).unwrap();
    assert_eq!(crate::language::replay::verify(fork.clone(), |_| ()), Ok(()));
    crate::language::run(&mut fork, "d1000", std::time::SystemTime::now()).unwrap();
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
        .press("w")
        .shows("3 × who:hild")
        .lacks("pc Pip")
        .press("t")
        .shows("1 × who:hild kind:f")
        .press("⎋")
        .shows("pc Pip");
    screen.press("s").shows("Every d6, typed: 2 rolls").press("⎋").shows("After entry 9");
}

#[test]
fn a_day_leads_to_its_first_entry_whatever_was_undone() {
    let mut screen = Screen::after("day\nundo\nnote a\nnote b\nnote c\nday\nnote d");
    screen.press("⌥6gday 2⏎").shows("After entry 6").press("gday 3⏎").shows("No entry at `day 3`");
    screen.press("⎋g2001-01-01⏎").shows("After entry 1");
}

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
    screen.lacks("top").press("⎋⇤l").shows("▲ top 8.3%").shows("▼ bottom 2.8%").shows("middling");
}

#[test]
fn a_forecast_opens_over_the_table_and_the_rules_pane_tries_a_toggle() {
    let mut screen = Screen::after("pc Hild fighter scores=9,9,9,9,9,9 hp=1\nspawn goblin hp=1");
    screen
        .press("forecast 100⏎")
        .shows("They win")
        .shows("From 100 fights")
        .press("⎋")
        .lacks("They win");
    screen.press("⎋⇥⇥").shows("No change to this fight");
}

#[test]
fn the_settings_give_keys_favourites_and_ascending_armour() {
    let settings = r#"(armour_class: ascending, keys: {"ctrl-t": "undo", "z": "damage"}, favourites: {"alt-r": "2d1 # reaction"})"#;
    let mut screen = Screen::set_up(System::Bx, "pc Hild fighter aac=15\nspawn goblin", settings);
    screen.shows("AC15").shows("AC13").shows("Alt-r reaction").shows("^T undo").lacks("^T turn");
    screen.press("⌥r").shows("[1, 1] = 2").press("^t").shows("Undid 3");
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
    for keys in ["⎋⌥2", "⌥3", "⌥4", "⌥5d6", "⌥6", "s", "⌥1?⏎"] {
        assert!(screen.press(keys).text().is_ascii(), "{keys}");
    }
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
        .press("⎋⇤↑f")
        .shows("> fix 4 damage Hild 1")
        .press("⌫3⏎")
        .shows("Hild takes 3")
        .shows("6/12");
    screen.press("⎋fix 8⏎").shows("> fix 8 damage Hild 3");
}

#[test]
fn a_crowded_fight_shows_everyone_at_80_by_24() {
    let mut screen = Screen::after(&format!(
        "{PARTY}\npc \"Sister Mave\" cleric\nthread Why?\nspawn 6 goblin\nround"
    ));
    for keys in ["", "⎋⇥"] {
        screen.press(keys).shows("Sister Mave █").shows("goblin-6 █").shows("Pip  ").shows("Rules");
    }
}
