//! Telling a paste from typing where the terminal does not, as on Windows. A paste then comes as keys, Enter included.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

/// Nobody types two keys at once. The Windows console hands a paste over in slower pieces.
const BETWEEN_KEYS: Duration = Duration::from_millis(if cfg!(windows) { 15 } else { 0 });
/// Once it is known for a paste, a pause in it must not let the rest be played as commands.
const WITHIN_A_PASTE: Duration = Duration::from_millis(100);
/// Fewer keys may be typing that a slow link has bunched.
const SHORTEST_PASTE: usize = 10;

/// Keys of text that came with no pause between them.
#[derive(Default)]
pub(super) struct Burst {
    keys: Vec<KeyEvent>,
    text: String,
    has_second_line: bool,
}

fn letter(key: KeyEvent) -> Option<char> {
    let held = key.modifiers - KeyModifiers::SHIFT;
    match key.code {
        KeyCode::Char('j') if held == KeyModifiers::CONTROL => Some('\n'),
        // Windows reports AltGr as Ctrl and Alt together.
        KeyCode::Char(letter)
            if held.is_empty() || held == KeyModifiers::CONTROL | KeyModifiers::ALT =>
        {
            Some(letter)
        }
        KeyCode::Enter => Some('\r'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}

impl Burst {
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// How long to wait for another key before [`Self::finish`].
    pub fn patience(&self) -> Duration {
        if self.is_paste() { WITHIN_A_PASTE } else { BETWEEN_KEYS }
    }

    /// One line and its Enter do the same whether typed or pasted.
    fn is_paste(&self) -> bool {
        self.has_second_line && self.keys.len() >= SHORTEST_PASTE
    }

    /// Returns the events that are now ready. Anything but text ends the burst.
    pub fn add(&mut self, event: Event) -> Vec<Event> {
        let Some((key, letter)) = event.as_key_event().and_then(|key| Some((key, letter(key)?)))
        else {
            return [self.finish(), vec![event]].concat();
        };
        let follows_a_line =
            || self.text.trim_start().trim_end_matches([' ', '\t']).ends_with(['\r', '\n']);
        self.has_second_line = self.has_second_line || !letter.is_whitespace() && follows_a_line();
        self.keys.push(key);
        self.text.push(letter);
        Vec::new()
    }

    pub fn finish(&mut self) -> Vec<Event> {
        let is_paste = self.is_paste();
        let Self { keys, text, .. } = std::mem::take(self);
        if is_paste { vec![Event::Paste(text)] } else { keys.into_iter().map(Event::Key).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(letter: char) -> Event {
        Event::Key(
            match letter {
                '\r' => KeyCode::Enter,
                '\x1b' => KeyCode::Esc,
                letter => KeyCode::Char(letter),
            }
            .into(),
        )
    }

    fn after(keys: &str) -> Vec<Event> {
        let mut burst = Burst::default();
        let mut events: Vec<_> = keys.chars().flat_map(|letter| burst.add(key(letter))).collect();
        events.extend(burst.finish());
        events
    }

    #[test]
    fn several_lines_at_once_are_a_paste() {
        assert_eq!(
            after("The crypt\r\r  end\r\x1b"),
            [Event::Paste("The crypt\r\r  end\r".into()), key('\x1b')]
        );
    }

    #[test]
    fn one_line_or_a_few_keys_are_typing() {
        for keys in [
            "damage Hild 1d6\r",
            "\rdamage Hild 1d6\r\r",
            "n\rn\r",
            "pc Hild fighter\r\x1bsheet Hild\r",
        ] {
            assert_eq!(after(keys), keys.chars().map(key).collect::<Vec<_>>(), "{keys:?}");
        }
    }
}
