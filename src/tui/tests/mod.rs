//! The screen, driven by keys and read as text.

mod book;
mod chances;
mod fights;
mod journal;
mod maps;
mod random_keys;
mod settings;
mod tabs;
mod typing;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use tempfile::TempDir;

use super::screen::{self, Screen as _};
use super::{App, Settings};
use crate::campaign::Setup;
use crate::random::Seed;
use crate::rules::System;
use crate::store::home::Home;
use crate::store::{self, Session};

const PARTY: &str = "pc Hild fighter level=2 scores=16,9,9,13,12,8 hp=9/12 gp=20
pc Osric cleric scores=9,10,14,8,12,11 hp=5 gp=10
pc Pip halfling scores=9,10,9,15,11,12 hp=1/4 gp=3";

const FIGHT: &str = "give Hild sword\nwander off\ndelve\nspawn 3 goblin hp=3\nround rolled 5 2";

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
        let path = folder.path().join("game.ron");
        let mut setup = Setup::new("The Test", Seed::new(1));
        setup.system = system;
        if system == System::Own {
            setup = setup.playing(crate::rules::own::OwnGame::shipped("mausritter").unwrap());
        }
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

    /// Letters as they are; `⏎ ⇥ ⇤ ⎋ ⌫ ↑ ↓ ← → ⇞ ⇟` for those keys; `^` for Ctrl and `⌥` for Alt with the next.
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
                '⇟' => KeyCode::PageDown,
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
        let mut is_unfinished = true;
        let theme = self.app.settings().theme;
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
