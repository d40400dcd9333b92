//! Which key does what: the built-in table, with the user's own keys over it.

mod action;
mod key;
mod rows;

use std::collections::HashMap;

use crossterm::event::{KeyCode, KeyEvent};
use serde::Deserialize;

use crate::command::verbs::{self, Verb};
use crate::names::suggestion;
use crate::narration::markup::{Line, Role};
use crate::rules::Game;
use rows::{ROWS, Row};

pub(crate) use action::{Action, KeyContext, PaneId};
pub(crate) use key::Key;

const LONGEST_FAVOURITE_HINT: usize = 14;

/// The name of an [`Action`] that some row has.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct ActionName(String);

impl TryFrom<String> for ActionName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let names: Vec<_> = ROWS.iter().filter_map(|row| row.action.name()).collect();
        let name = text.trim().to_lowercase().replace(['_', '-'], " ");
        if names.contains(&name) {
            return Ok(Self(name));
        }
        let guess = suggestion(&name, &names);
        let mend = if guess.is_empty() {
            "; F1 gives each key's name, and `favourites` takes any command"
        } else {
            &guess
        };
        Err(format!("no key's action is called `{text}`{mend}"))
    }
}

/// A key that types nothing, and so works at the prompt.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Key")]
pub(super) struct Shortcut(Key);

impl TryFrom<Key> for Shortcut {
    type Error = String;

    fn try_from(key: Key) -> Result<Self, String> {
        if key.is_text() {
            Err(format!(
                "`{key}` types text at the prompt; give a favourite a key like `F2` or `alt-{key}`"
            ))
        } else {
            Ok(Self(key))
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Binding {
    context: KeyContext,
    /// At least one. The first is the one that hints show.
    pub keys: Vec<Key>,
    pub action: Action,
    hint: String,
    help: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Keymap {
    bindings: Vec<Binding>,
    favourites: Vec<String>,
}

impl Default for Keymap {
    fn default() -> Self {
        Self::new(HashMap::new(), HashMap::new())
    }
}

impl Binding {
    /// Its row, if it gives a command that the game has.
    pub fn verb(&self, game: &'static dyn Game) -> Option<&'static Verb> {
        let name = self.action.line()?.split(' ').next()?;
        verbs::of(game).find(|verb| verb.name == name)
    }

    pub fn help(&self, game: &'static dyn Game) -> &str {
        self.verb(game).filter(|_| self.help.is_empty()).map_or(&self.help, |verb| verb.summary)
    }
}

impl Keymap {
    /// A key that the user names loses its usual meanings. An action keeps its usual keys beside the new one.
    pub(super) fn new(
        keys: HashMap<Key, ActionName>,
        favourites: HashMap<Shortcut, String>,
    ) -> Self {
        let mut keys: Vec<_> = keys.into_iter().collect();
        let mut favourites: Vec<_> =
            favourites.into_iter().map(|(Shortcut(key), line)| (key, line)).collect();
        let order = |key: &Key| (key.to_string().len(), key.to_string());
        keys.sort_by_key(|(key, _)| order(key));
        favourites.sort_by_key(|(key, _)| order(key));
        let is_free = |key: &&Key| {
            keys.iter().all(|(own, _)| own != *key) && favourites.iter().all(|(own, _)| own != *key)
        };
        let favourite = |(index, (key, line)): (usize, &(Key, String))| Binding {
            context: KeyContext::Campaign,
            keys: vec![*key],
            action: Action::Favourite(index),
            hint: line
                .rsplit('#')
                .next()
                .unwrap_or(line)
                .trim()
                .chars()
                .take(LONGEST_FAVOURITE_HINT)
                .collect(),
            help: format!("Your favourite: {line}"),
        };
        let usual = |&Row { context, keys: usual, action, hint, help }: &Row| {
            let own = keys
                .iter()
                .filter(|(_, name)| action.name().as_ref() == Some(&name.0))
                .map(|(key, _)| key);
            let keys = own.chain(usual.iter().filter(is_free)).copied().collect();
            Binding { context, keys, action, hint: hint.into(), help: help.into() }
        };
        let all = favourites.iter().enumerate().map(favourite).chain(ROWS.iter().map(usual));
        let bindings = all.filter(|binding| !binding.keys.is_empty()).collect();
        Self { bindings, favourites: favourites.into_iter().map(|(_, line)| line).collect() }
    }

    pub fn favourite(&self, index: usize) -> &str {
        self.favourites.get(index).map_or("", String::as_str)
    }

    /// Those of these contexts, innermost first.
    pub fn bindings(
        &self,
        contexts: &[KeyContext],
        game: &'static dyn Game,
    ) -> impl Iterator<Item = &Binding> {
        let within = |&context: &KeyContext| {
            self.bindings.iter().filter(move |binding| binding.context == context)
        };
        contexts
            .iter()
            .flat_map(within)
            .filter(move |binding| binding.action.line().is_none() || binding.verb(game).is_some())
    }

    /// While text is being typed, the keys that edit it are not commands.
    pub fn action(
        &self,
        event: KeyEvent,
        contexts: &[KeyContext],
        game: &'static dyn Game,
        typing: bool,
    ) -> Option<Action> {
        let key = Key::from(event);
        if typing
            && (key.is_text()
                || matches!(
                    event.code,
                    KeyCode::Left | KeyCode::Right | KeyCode::Home | KeyCode::End
                ))
        {
            return None;
        }
        self.bindings(contexts, game).find(|binding| binding.keys.contains(&key)).map(|binding| {
            match binding.action {
                Action::Number(_) => Action::Number(key.digit().unwrap_or(1)),
                action => action,
            }
        })
    }

    /// As many hints as fit. The way to help is the last to be left out, since it leads to all the others.
    pub fn hints(&self, contexts: &[KeyContext], game: &'static dyn Game, width: usize) -> Line {
        let mut shown: Vec<&Binding> = Vec::new();
        for binding in self.bindings(contexts, game).filter(|binding| !binding.hint.is_empty()) {
            if shown
                .iter()
                .all(|inner| inner.keys[0] != binding.keys[0] && inner.hint != binding.hint)
            {
                shown.push(binding);
            }
        }
        loop {
            let hint = |binding: &&Binding| {
                Line::of(Role::Key, binding.keys[0]).plain(" ").muted(&binding.hint)
            };
            let line = Line::of(Role::Plain, " ").then(Line::join(shown.iter().map(hint), "  "));
            match shown.iter().rposition(|binding| binding.action != Action::Run("help")) {
                Some(last) if line.width() > width => shown.remove(last),
                _ => return line,
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::System;

    #[test]
    fn no_key_is_bound_twice_in_one_place() {
        let keys: Vec<_> =
            ROWS.iter().flat_map(|row| row.keys.iter().map(|key| (row.context, key))).collect();
        for (index, key) in keys.iter().enumerate() {
            assert!(!keys[..index].contains(key), "{key:?}");
        }
    }

    #[test]
    fn a_letter_has_one_meaning() {
        let meaning =
            |row: &rows::Row| match row.action.line().and_then(|line| line.split(' ').next()) {
                Some("end" | "leave" | "close") => "finish".to_owned(),
                Some("set" | "item" | "edit") => format!("{:?}", Action::Edit),
                Some("pc" | "create" | "mark") => "new".to_owned(),
                Some("room" | "page") => "read".to_owned(),
                Some("go") => format!("{:?}", Action::Jump),
                Some("roll") => format!("{:?}", Action::Again),
                Some(verb) => verb.to_owned(),
                None => format!("{:?}", row.action),
            };
        let mut meanings = std::collections::HashMap::new();
        for row in ROWS.iter().filter(|row| row.context != KeyContext::Popup) {
            let letters = row.keys.iter().map(Key::to_string);
            for key in letters.filter(|key| key.len() == 1 && key.contains(char::is_alphabetic)) {
                assert_eq!(
                    *meanings.entry(key.clone()).or_insert(meaning(row)),
                    meaning(row),
                    "{key}"
                );
            }
        }
        assert_eq!(meanings["f"], "foes");
    }

    #[test]
    fn every_command_key_names_a_verb_and_every_listed_key_has_help() {
        for binding in Keymap::default().bindings {
            assert_eq!(
                binding.verb(System::Bx.game()).is_some(),
                binding.action.line().is_some(),
                "{:?}",
                binding.action
            );
            let listed =
                KeyContext::DOCUMENTED.iter().any(|(context, _)| *context == binding.context);
            assert!(!listed || !binding.help(System::Bx.game()).is_empty(), "{:?}", binding.action);
        }
    }

    #[test]
    fn keys_are_read_as_people_write_them() {
        let read = |text: &str| Key::try_from(text.to_owned()).map(|key| key.to_string()).ok();
        let shown = ["ctrl-R", "Ctrl+r", "^r", "ALT-R", "f12", "f", "-", "alt--", "PgUp"]
            .map(|text| read(text).unwrap());
        assert_eq!(shown, ["^R", "^R", "^R", "Alt-r", "F12", "f", "-", "Alt--", "PgUp"]);
        assert_eq!(["", "ctrl-c", "ctrl-m", "f99", "shift-x", "xy"].map(read), [const { None }; 6]);
    }
}
