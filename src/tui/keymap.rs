//! The table of keys. Dispatch, the hints and help all come from these rows; a key that gives a command takes its
//! description and its availability from that verb's row.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::panes::PaneId;
use super::widgets::Move;
use crate::language::markup::{Line, Role};
use crate::language::verbs::{self, Verb};
use crate::rules::System;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(KeyCode, KeyModifiers);

const fn key(code: KeyCode) -> Key {
    Key(code, KeyModifiers::NONE)
}

const fn letter(letter: char) -> Key {
    key(KeyCode::Char(letter))
}

const fn ctrl(letter: char) -> Key {
    Key(KeyCode::Char(letter), KeyModifiers::CONTROL)
}

const fn alt(letter: char) -> Key {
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
            Self(KeyCode::Up, _) => f.write_str("↑"),
            Self(KeyCode::Down, _) => f.write_str("↓"),
            Self(KeyCode::Left, _) => f.write_str("←"),
            Self(KeyCode::Right, _) => f.write_str("→"),
            Self(KeyCode::Enter, _) => f.write_str("Enter"),
            Self(KeyCode::BackTab, _) => f.write_str("Shift-Tab"),
            Self(KeyCode::PageUp, _) => f.write_str("PgUp"),
            Self(KeyCode::PageDown, _) => f.write_str("PgDn"),
            Self(code, _) => code.fmt(f),
        }
    }
}

/// Where a key applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Everywhere,
    /// The prompt and the panes alike.
    Campaign,
    Prompt,
    Panes,
    Lists,
    Dice,
    Party,
    Encounter,
    /// The Party and Encounter panes alike.
    Fighters,
    Ground,
    Picker,
    Asking,
    Rules,
    Sheets,
    Library,
    Story,
    Tables,
    Odds,
    Journal,
    /// The inspector and the players' screen, which have no prompt.
    Reading,
    /// A pane in which typing searches.
    Browser,
    Editing,
    Search,
    Menu,
    Form,
    Popup,
}

impl Place {
    /// Those that help lists, with their headings.
    pub const DOCUMENTED: &[(Self, &str)] = &[
        (Self::Everywhere, "Keys: everywhere"),
        (Self::Campaign, "Keys: at the prompt and in panes"),
        (Self::Prompt, "Keys: at the prompt"),
        (Self::Panes, "Keys: in any pane"),
        (Self::Lists, "Keys: in any list"),
        (Self::Dice, "Keys: Dice pane"),
        (Self::Fighters, "Keys: Party and Encounter panes"),
        (Self::Encounter, "Keys: Encounter pane"),
        (Self::Ground, "Keys: Here pane"),
        (Self::Party, "Keys: Party pane"),
        (Self::Rules, "Keys: Rules pane"),
        (Self::Sheets, "Keys: Party tab"),
        (Self::Story, "Keys: Story pane"),
        (Self::Tables, "Keys: Tables tab"),
        (Self::Library, "Keys: Library tab"),
        (Self::Odds, "Keys: Odds tab"),
        (Self::Journal, "Keys: Journal tab"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Move(Move),
    /// To the next option (`true`) or the one before.
    Cycle(bool),
    Complete(bool),
    Focus(bool),
    ScrollHistory(Move),
    Confirm,
    Back,
    Search,
    Jump,
    Fork,
    /// To the next creature, or the next kind, in the filter.
    NextCreature,
    NextKind,
    Statistics,
    Luck,
    /// A long stride through a list, forward (`true`) or back.
    Scrub(bool),
    Again,
    Edit,
    /// Plays this line. `{}` stands for what is selected.
    Run(&'static str),
    /// Puts this line at the prompt, to be finished.
    Draft(&'static str),
    /// Plays this line once its next word is picked from a list.
    Pick(&'static str),
    /// Goes to a pane, taking the selection along.
    Show(PaneId),
    /// The digit that was pressed: a tab, or a row of a list.
    Number(usize),
    ToPrompt,
    Repaint,
    Quit,
}

pub(crate) struct Binding {
    pub place: Place,
    pub keys: &'static [Key],
    pub action: Action,
    /// Its word in the row of hints, if it earns a place there.
    pub hint: &'static str,
    help: &'static str,
}

const fn bind(
    place: Place,
    keys: &'static [Key],
    action: Action,
    hint: &'static str,
    help: &'static str,
) -> Binding {
    Binding { place, keys, action, hint, help }
}

const DIGITS: [Key; 9] = [
    letter('1'),
    letter('2'),
    letter('3'),
    letter('4'),
    letter('5'),
    letter('6'),
    letter('7'),
    letter('8'),
    letter('9'),
];

#[rustfmt::skip]
pub(crate) static BINDINGS: &[Binding] = {
    use {Action::*, KeyCode as Code, Place::*, super::widgets::Move as To};
    &[
        bind(Prompt, &[key(Code::Enter)], Confirm, "", "Play the line"),
        bind(Prompt, &[key(Code::Tab)], Complete(true), "complete", "Complete a command or a name; again for the next"),
        bind(Prompt, &[key(Code::BackTab)], Complete(false), "", "The completion before"),
        bind(Prompt, &[key(Code::Esc)], Back, "panes", "Clear the line; on an empty one, go to the panes"),
        bind(Prompt, &[key(Code::Up)], Move(To::Up), "", "An earlier line that begins with what is typed"),
        bind(Prompt, &[key(Code::Down)], Move(To::Down), "", "A later line"),
        bind(Prompt, &[key(Code::PageUp)], ScrollHistory(To::PageUp), "", "Scroll the Dice pane back"),
        bind(Prompt, &[key(Code::PageDown)], ScrollHistory(To::PageDown), "", "Scroll it forward"),

        bind(Dice, &[key(Code::Enter)], Confirm, "open", "Show the whole entry, die by die"),
        bind(Dice, &[letter('r')], Again, "again", "Roll the entry again"),
        bind(Dice, &[letter('p')], Pick("reroll "), "", ""),
        bind(Dice, &[letter('e')], Edit, "edit", "Copy its command to the prompt"),
        bind(Dice, &[letter('l')], Luck, "luck", "Show how lucky each roll was, or hide that"),
        bind(Dice, &[letter('/')], Action::Search, "search", "Show only the entries that hold some text"),

        bind(Party, &[key(Code::Enter)], Show(PaneId::Sheets), "", "Open their sheet"),
        bind(Party, &[letter('g')], Draft("give {} "), "", ""),
        bind(Party, &[letter('p')], Draft("pc "), "", ""),
        bind(Party, &[letter('u')], Pick("use {} "), "", ""),
        bind(Party, &[letter('K'), letter('<')], Run("order {} up"), "", "Move them forward in the marching order"),
        bind(Party, &[letter('J'), letter('>')], Run("order {} down"), "", "Move them back"),

        bind(Encounter, &[key(Code::Enter)], Run("sheet {}"), "", ""),
        bind(Encounter, &[letter('A')], Run("attack foes"), "all attack", "Have all the foes attack the front rank"),
        bind(Encounter, &[letter('m')], Run("morale {}"), "morale", ""),
        bind(Encounter, &[letter('w')], Pick("attack {} with "), "", "Attack with one blow, or with breath"),
        bind(Encounter, &[letter('f')], Run("flee {}"), "", ""),
        bind(Encounter, &[letter('F')], Run("forecast"), "", ""),
        bind(Encounter, &[letter('x')], Run("end"), "", ""),

        bind(Fighters, &[letter('a')], Pick("attack {} "), "attack", ""),
        bind(Fighters, &[letter('d'), letter('-')], Draft("damage {} "), "damage", ""),
        bind(Fighters, &[letter('h'), letter('+')], Draft("heal {} "), "heal", ""),
        bind(Fighters, &[letter('s')], Pick("save {} "), "save", ""),
        bind(Fighters, &[letter('n')], Run("next"), "next", ""),
        bind(Fighters, &[letter('c')], Pick("cast {} "), "cast", ""),
        bind(Fighters, &[letter('e')], Draft("set {} "), "", ""),
        bind(Fighters, &[letter('o')], Draft("condition {} "), "", ""),

        bind(Ground, &[key(Code::Enter)], Run("take {} {}"), "take", "Share out the selected thing"),
        bind(Ground, &[letter('a')], Run("take"), "take all", ""),
        bind(Ground, &[letter('x')], Run("leave"), "leave", ""),

        bind(Picker, &DIGITS, Number(0), "pick", ""),
        bind(Picker, &[key(Code::Tab)], Edit, "add to it", ""),

        bind(Asking, &[key(Code::Enter)], Confirm, "the face typed, or else roll it", ""),
        bind(Asking, &[key(Code::Tab)], Again, "roll the rest", ""),
        bind(Asking, &[key(Code::Esc)], Back, "cancel", ""),

        bind(Sheets, &[key(Code::Enter)], Confirm, "edit/equip", "Correct the figure in place; on an item, equip or stow it"),
        bind(Sheets, &[key(Code::Right)], Cycle(true), "next", "The next character"),
        bind(Sheets, &[key(Code::Left)], Cycle(false), "", "The character before"),
        bind(Sheets, &[key(Code::Tab)], Focus(true), "side", "The other side of the sheet"),
        bind(Sheets, &[letter('n')], Run("create"), "new", ""),
        bind(Sheets, &[letter('b')], Draft("buy {} "), "buy", ""),
        bind(Sheets, &[letter('g')], Draft("give {} "), "give", ""),
        bind(Sheets, &[letter('d')], Draft("drop {} {} "), "drop", ""),
        bind(Sheets, &[letter('s')], Draft("sell {} {} "), "sell", ""),
        bind(Sheets, &[letter('h')], Draft("hand {} "), "hand", ""),
        bind(Sheets, &[letter('e')], Draft("item {} {} "), "", ""),
        bind(Sheets, &[letter('m')], Draft("memorise {} "), "memorise", ""),

        bind(Library, &[key(Code::Tab)], Focus(true), "kind", "Show one kind only; `hd:3` and `level:2` in the search narrow it"),
        bind(Library, &[key(Code::Enter)], Confirm, "spawn", "Bring the selected monster into play"),
        bind(Story, &[key(Code::Enter), letter('+')], Run("tick {}"), "tick", ""),
        bind(Story, &[letter('x')], Run("close {}"), "close", ""),
        bind(Story, &[letter('a')], Draft("ask "), "ask", ""),

        bind(Tables, &[key(Code::Enter)], Run("table {}"), "roll", ""),
        bind(Tables, &[ctrl('e')], Run("table {} each"), "each column", "Roll each column by itself"),
        bind(Tables, &[ctrl('r')], Pick("reroll "), "reroll part", ""),
        bind(Odds, &[key(Code::Enter)], Confirm, "next roll", "The next of the four expressions"),
        bind(Odds, &[key(Code::Tab)], Focus(true), "exactly/at least/at most", "Chart the chance of exactly, at least or at most each total"),
        bind(Odds, &[key(Code::PageDown)], Move(To::PageDown), "scroll", "Scroll the chart"),
        bind(Browser, &[key(Code::PageDown)], Move(To::PageDown), "scroll", ""),

        bind(Journal, &[letter('/')], Action::Search, "search", "Show only the entries that hold some words, `who:NAME` or `kind:KIND`"),
        bind(Journal, &[letter('w')], NextCreature, "who", "Show only one character's entries; again for the next"),
        bind(Journal, &[letter('t')], NextKind, "kind", "Show only one kind of entry; again for the next"),
        bind(Journal, &[letter('g')], Jump, "go to", "Go to an entry, a game day or a date played"),
        bind(Journal, &[key(Code::Right)], Cycle(true), "more", "Scroll the right side down"),
        bind(Journal, &[key(Code::Left)], Cycle(false), "", "Scroll it up"),
        bind(Journal, &[letter('s')], Statistics, "dice", "Compare the campaign's dice with fair ones"),
        bind(Journal, &[letter('f')], Fork, "fork", "Make a new campaign from this entry"),
        bind(Journal, &[letter('<'), letter(',')], Scrub(false), "", "Back by a twentieth of the list"),
        bind(Journal, &[letter('>'), letter('.')], Scrub(true), "", "Forward by a twentieth"),
        bind(Journal, &[key(Code::Esc)], Back, "", "Clear the search, or go back"),
        bind(Reading, &[letter('q')], Quit, "quit", "Leave"),

        bind(Editing, &[key(Code::Enter)], Confirm, "keep", ""),
        bind(Editing, &[key(Code::Esc)], Back, "cancel", ""),

        bind(Rules, &[letter(' '), key(Code::Enter), key(Code::Right)], Confirm, "toggle", "Change the selected rule"),

        bind(Panes, &[key(Code::Tab)], Focus(true), "next pane", "The next pane"),
        bind(Panes, &[key(Code::BackTab)], Focus(false), "", "The pane before"),
        bind(Panes, &[key(Code::Esc)], Back, "prompt", "Back to the prompt, on the Table tab"),
        bind(Panes, &[letter(':')], ToPrompt, "", "To the prompt, staying on this tab"),
        bind(Panes, DIGITS.split_at(6).0, Number(0), "", "Go to that tab"),
        bind(Panes, &[letter('?')], Run("help"), "", ""),

        bind(Place::Search, &[key(Code::Enter)], Confirm, "keep", ""),
        bind(Place::Search, &[key(Code::Esc)], Back, "clear", ""),

        bind(Menu, &[key(Code::Enter)], Confirm, "choose", ""),
        bind(Menu, &[key(Code::Esc)], Back, "back", ""),

        bind(Form, &[key(Code::Enter)], Confirm, "done", ""),
        bind(Form, &[key(Code::Tab)], Move(To::Down), "next row", ""),
        bind(Form, &[key(Code::BackTab)], Move(To::Up), "", ""),
        bind(Form, &[key(Code::Right), letter(' ')], Cycle(true), "change", ""),
        bind(Form, &[key(Code::Left)], Cycle(false), "", ""),
        bind(Form, &[key(Code::Esc)], Back, "cancel", ""),

        bind(Popup, &[key(Code::Esc), key(Code::Enter), letter('q')], Back, "close", ""),

        bind(Lists, &[key(Code::Up), letter('k')], Move(To::Up), "", "Up"),
        bind(Lists, &[key(Code::Down), letter('j')], Move(To::Down), "", "Down"),
        bind(Lists, &[key(Code::PageUp)], Move(To::PageUp), "", "Up a page"),
        bind(Lists, &[key(Code::PageDown)], Move(To::PageDown), "", "Down a page"),
        bind(Lists, &[key(Code::Home)], Move(To::First), "", "To the first"),
        bind(Lists, &[key(Code::End)], Move(To::Last), "", "To the last"),

        bind(Campaign, &[ctrl('t')], Run("turn"), "turn", ""),
        bind(Campaign, &[ctrl('n')], Run("next"), "next", ""),
        bind(Campaign, &[ctrl('z')], Run("undo"), "undo", ""),
        bind(Campaign, &[alt('1'), alt('2'), alt('3'), alt('4'), alt('5'), alt('6')], Number(0), "", "Go to that tab"),
        bind(Campaign, &[ctrl('y')], Run("redo"), "", ""),
        bind(Campaign, &[ctrl('o')], Run("campaigns"), "", ""),
        bind(Campaign, &[alt('z')], Run("suspend"), "", ""),
        bind(Campaign, &[key(Code::F(1))], Run("help"), "help", ""),

        bind(Everywhere, &[ctrl('l')], Repaint, "", "Draw the screen afresh"),
        bind(Everywhere, &[ctrl('c')], Quit, "quit", "Leave; everything is already saved"),
    ]
};

impl Binding {
    /// The name of the verb that it plays or begins.
    fn verb_name(&self) -> Option<&'static str> {
        let (Action::Run(line) | Action::Draft(line) | Action::Pick(line)) = self.action else {
            return None;
        };
        line.split(' ').next()
    }

    pub fn verb(&self, system: System) -> Option<&'static Verb> {
        let name = self.verb_name()?;
        verbs::of(system).find(|verb| verb.name == name)
    }

    pub fn help(&self, system: System) -> &'static str {
        self.verb(system).filter(|_| self.help.is_empty()).map_or(self.help, |verb| verb.summary)
    }
}

/// The bindings of these places, innermost first.
pub(crate) fn bindings(places: &[Place], system: System) -> impl Iterator<Item = &'static Binding> {
    let usable =
        move |binding: &&Binding| binding.verb_name().is_none() || binding.verb(system).is_some();
    places
        .iter()
        .flat_map(|&place| BINDINGS.iter().filter(move |binding| binding.place == place))
        .filter(usable)
}

pub(super) fn action(places: &[Place], system: System, key: Key) -> Option<Action> {
    bindings(places, system).find(|binding| binding.keys.contains(&key)).map(
        |binding| match binding.action {
            Action::Number(_) => Action::Number(key.digit().unwrap_or(1)),
            action => action,
        },
    )
}

/// As many hints as fit. The way to help is the last to be left out, since it leads to all the others.
pub(super) fn hints(places: &[Place], system: System, width: usize) -> Line {
    let mut shown: Vec<&Binding> = Vec::new();
    for binding in bindings(places, system).filter(|binding| !binding.hint.is_empty()) {
        if shown.iter().all(|inner| inner.keys[0] != binding.keys[0] && inner.hint != binding.hint)
        {
            shown.push(binding);
        }
    }
    loop {
        let hint = |binding: &&Binding| {
            Line::of(Role::Key, binding.keys[0]).plain(" ").muted(binding.hint)
        };
        let line = Line::of(Role::Plain, " ").then(Line::join(shown.iter().map(hint), "  "));
        match shown.iter().rposition(|binding| binding.action != Action::Run("help")) {
            Some(last) if line.width() > width => shown.remove(last),
            _ => return line,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice_in_one_place() {
        let keys: Vec<_> = BINDINGS
            .iter()
            .flat_map(|binding| binding.keys.iter().map(|key| (binding.place, key)))
            .collect();
        for (index, key) in keys.iter().enumerate() {
            assert!(!keys[..index].contains(key), "{key:?}");
        }
    }

    #[test]
    fn every_command_key_names_a_verb_and_every_listed_key_has_help() {
        for binding in BINDINGS {
            let gives_command =
                matches!(binding.action, Action::Run(_) | Action::Draft(_) | Action::Pick(_));
            assert_eq!(binding.verb(System::Bx).is_some(), gives_command, "{:?}", binding.action);
            let listed = Place::DOCUMENTED.iter().any(|(place, _)| *place == binding.place);
            assert!(!listed || !binding.help(System::Bx).is_empty(), "{:?}", binding.action);
        }
    }
}
