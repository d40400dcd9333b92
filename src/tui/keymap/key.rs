//! A key with its modifiers, as it is pressed, shown and written in the settings.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Key(KeyCode, KeyModifiers);

pub(super) const fn key(code: KeyCode) -> Key {
    Key(code, KeyModifiers::NONE)
}

pub(super) const fn letter(letter: char) -> Key {
    key(KeyCode::Char(letter))
}

pub(super) const fn ctrl(letter: char) -> Key {
    Key(KeyCode::Char(letter), KeyModifiers::CONTROL)
}

pub(super) const fn alt(letter: char) -> Key {
    Key(KeyCode::Char(letter), KeyModifiers::ALT)
}

impl From<KeyEvent> for Key {
    /// Shift is already in the letter, or in the key's name.
    fn from(event: KeyEvent) -> Self {
        Self(event.code, event.modifiers - KeyModifiers::SHIFT)
    }
}

impl Key {
    pub fn digit(self) -> Option<usize> {
        self.0.as_char()?.to_digit(10).map(|digit| digit as usize)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self(KeyCode::Char(_), KeyModifiers::NONE))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(KeyCode::Char(letter), KeyModifiers::CONTROL) => {
                write!(f, "^{}", letter.to_ascii_uppercase())
            }
            Self(code, KeyModifiers::ALT) => write!(f, "Alt-{code}"),
            Self(KeyCode::Enter, _) => f.write_str("Enter"),
            Self(KeyCode::BackTab, _) => f.write_str("Shift-Tab"),
            Self(KeyCode::PageUp, _) => f.write_str("PgUp"),
            Self(KeyCode::PageDown, _) => f.write_str("PgDn"),
            Self(code, _) => code.fmt(f),
        }
    }
}

const NAMED: [(&str, KeyCode); 14] = [
    ("enter", KeyCode::Enter),
    ("esc", KeyCode::Esc),
    ("tab", KeyCode::Tab),
    ("space", KeyCode::Char(' ')),
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("left", KeyCode::Left),
    ("right", KeyCode::Right),
    ("pgup", KeyCode::PageUp),
    ("pgdn", KeyCode::PageDown),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("insert", KeyCode::Insert),
    ("delete", KeyCode::Delete),
];

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (modifiers, name) = match text
            .split_once(['-', '+'])
            .filter(|(held, name)| !held.is_empty() && !name.is_empty())
        {
            Some((held, name)) if held.eq_ignore_ascii_case("ctrl") => {
                (KeyModifiers::CONTROL, name)
            }
            Some((held, name)) if held.eq_ignore_ascii_case("alt") => (KeyModifiers::ALT, name),
            _ => match text.strip_prefix('^').filter(|name| !name.is_empty()) {
                Some(name) => (KeyModifiers::CONTROL, name),
                None => (KeyModifiers::NONE, &*text),
            },
        };
        let function = name
            .strip_prefix(['f', 'F'])
            .and_then(|number| number.parse().ok())
            .filter(|number| (1..=24).contains(number));
        let named =
            NAMED.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, code)| code);
        // With Ctrl or Alt, people write a capital and mean no Shift.
        let letter = name
            .parse::<char>()
            .ok()
            .map(|letter| if modifiers.is_empty() { letter } else { letter.to_ascii_lowercase() });
        match function
            .map(KeyCode::F)
            .or(named)
            .or(letter.map(KeyCode::Char))
            .map(|code| Self(code, modifiers))
        {
            Some(key) if key == ctrl('c') => Err("Ctrl-C always quits; choose another key".into()),
            Some(key) if "hijm".chars().any(|letter| key == ctrl(letter)) => Err(format!(
                "terminals send `{text}` as Backspace, Tab or Enter; choose another key"
            )),
            Some(key) => Ok(key),
            None => Err(format!(
                "`{text}` is not a key; write one like `x`, `F2`, `ctrl-r`, `alt-r` or `pgup`"
            )),
        }
    }
}
