//! The table of keys. Dispatch, the hints and help all come from these rows; a key that gives a command takes its
//! description and its availability from that verb's row.

use crossterm::event::KeyCode;

use super::key::{Key, alt, ctrl, key, letter};
use super::{Action, KeyContext, PaneId};
use crate::content::Direction as Compass;
use crate::tui::widgets::Direction;

pub(super) struct Row {
    pub context: KeyContext,
    pub keys: &'static [Key],
    pub action: Action,
    /// Its word in the row of hints, if it earns a place there.
    pub hint: &'static str,
    pub help: &'static str,
}

const fn bind(
    context: KeyContext,
    keys: &'static [Key],
    action: Action,
    hint: &'static str,
    help: &'static str,
) -> Row {
    Row { context, keys, action, hint, help }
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
pub(super) static ROWS: &[Row] = {
    use {Action::*, KeyCode as Code, KeyContext::*, crate::tui::widgets::Move as To};
    &[
        bind(Prompt, &[key(Code::Enter)], Confirm, "", "Play the line"),
        bind(Prompt, &[key(Code::Tab)], Complete(Direction::Forward), "complete", "Complete a command or a name; again for the next"),
        bind(Prompt, &[key(Code::BackTab)], Complete(Direction::Back), "", "The completion before"),
        bind(Prompt, &[key(Code::Esc)], Back, "panes", "Clear the line; on an empty one, go to the panes"),
        bind(Prompt, &[key(Code::Up)], Move(To::Up), "", "An earlier line that begins with what is typed"),
        bind(Prompt, &[key(Code::Down)], Move(To::Down), "", "A later line"),
        bind(Prompt, &[key(Code::PageUp)], ScrollHistory(To::PageUp), "", "Scroll the Dice pane back"),
        bind(Prompt, &[key(Code::PageDown)], ScrollHistory(To::PageDown), "", "Scroll it forward"),

        bind(Dice, &[key(Code::Enter)], Confirm, "open", "Show the whole entry, die by die"),
        bind(Dice, &[letter('r')], Again, "again", "Roll the entry again"),
        bind(Dice, &[letter('E')], Run("fix {}"), "fix", ""),
        bind(Dice, &[ctrl('r')], Pick("reroll "), "", ""),
        bind(Dice, &[letter('e')], Edit, "edit", "Copy its command to the prompt"),
        bind(Dice, &[letter('%')], Luck, "luck", "Show how lucky each roll was, or hide that"),
        bind(Dice, &[letter('/')], Action::Search, "search", "Show only the entries that hold some text"),

        bind(Party, &[key(Code::Enter)], Show(PaneId::Sheets), "", "Open their sheet"),
        bind(Fighters, &[letter('T')], Pick("shoot {} "), "", ""),
        bind(Party, &[letter('g')], Draft("give {} "), "", ""),
        bind(Party, &[letter('N')], Draft("pc "), "", ""),
        bind(Fighters, &[letter('u')], Pick("use {} "), "", ""),
        bind(Party, &[letter('<')], Run("order {} up"), "", "Move them forward in the marching order"),
        bind(Party, &[letter('>')], Run("order {} down"), "", "Move them back"),

        bind(Encounter, &[letter(' ')], Unfold, "open", "Give each of this kind a row, or fold them again"),
        bind(Encounter, &[key(Code::Right)], Cycle(Direction::Forward), "", "The next of those who share a row"),
        bind(Encounter, &[key(Code::Left)], Cycle(Direction::Back), "", "The one before"),
        bind(Encounter, &[key(Code::Enter)], Run("sheet {}"), "", ""),
        bind(Fighters, &[letter('A')], Run("attack foes"), "", "Have all the foes attack the front rank"),
        bind(Encounter, &[letter('M')], Run("morale {}"), "morale", ""),
        bind(Fighters, &[letter('w')], Pick("attack {} with "), "", "Attack with one blow, or with breath"),
        bind(Encounter, &[letter('R')], Run("flee {}"), "", ""),
        bind(Fighters, &[letter('F')], Run("forecast"), "", ""),
        bind(Fighters, &[letter('x')], Run("end"), "end", ""),

        bind(Fighters, &[letter('a')], Pick("attack {} "), "attack", ""),
        bind(Fighters, &[letter('d'), letter('-')], Draft("damage {} "), "damage", ""),
        bind(Fighters, &[letter('h'), letter('+')], Draft("heal {} "), "heal", ""),
        bind(Fighters, &[letter('s')], Pick("save {} "), "save", ""),
        bind(Fighters, &[letter('f')], Run("foes"), "foes act", ""),
        bind(Fighters, &[letter('n')], Run("next"), "next", ""),
        bind(Fighters, &[letter('c')], Pick("cast {} "), "cast", ""),
        bind(Fighters, &[letter('e')], Draft("set {} "), "", ""),
        bind(Fighters, &[letter('o')], Draft("condition {} "), "", ""),

        bind(Ground, &[key(Code::Enter)], Run("take {} {}"), "take", "Share out the selected thing"),
        bind(Ground, &[letter('t')], Run("take"), "take all", ""),
        bind(Ground, &[letter('x')], Run("leave"), "leave", ""),

        bind(Place, &DIGITS, Number(0), "go", "Take the exit of that number"),
        bind(Place, &[key(Code::Enter)], Confirm, "", "Do the selected row"),
        bind(Place, &[letter('m')], Run("meet"), "meet", ""),
        bind(Place, &[letter('t')], Run("take"), "take", "Take the area's treasure, and whatever lies here"),
        bind(Place, &[letter('b')], Run("go back"), "back", "Go back to the last area"),
        bind(Place, &[letter('i')], Run("room"), "read", "Open the whole of its text"),
        bind(Place, &[letter('r')], Pick("roll "), "dice", "Roll dice that its text calls for"),
        bind(Place, &[letter('S')], Run("search"), "search", ""),
        bind(Place, &[letter('O')], Pick("door "), "door", ""),
        bind(Place, &[letter('l')], Run("listen"), "", ""),
        bind(Place, &[letter('G')], Draft("go "), "", ""),
        bind(Place, &[letter('N')], Draft("mark "), "", ""),
        bind(Place, &[letter('X')], Run("explore"), "", ""),

        bind(Picker, &DIGITS, Number(0), "pick", ""),
        bind(Picker, &[key(Code::Tab)], Edit, "add to it", ""),

        bind(Asking, &[key(Code::Enter)], Confirm, "the face typed, or else roll it", ""),
        bind(Asking, &[key(Code::Tab)], Again, "roll the rest", ""),
        bind(Asking, &[key(Code::Esc)], Back, "cancel", ""),

        bind(Sheets, &[key(Code::Enter)], Confirm, "edit/equip", "Correct the figure in place; on an item, equip or stow it"),
        bind(Sheets, &[key(Code::Right)], Cycle(Direction::Forward), "next", "The next character"),
        bind(Sheets, &[key(Code::Left)], Cycle(Direction::Back), "", "The character before"),
        bind(Sheets, &[key(Code::Tab)], Focus(Direction::Forward), "side", "The other side of the sheet"),
        bind(Sheets, &[letter('N')], Run("create"), "new", ""),
        bind(Sheets, &[letter('B')], Draft("buy {} "), "buy", ""),
        bind(Sheets, &[letter('g')], Draft("give {} "), "give", ""),
        bind(Sheets, &[letter('D')], Draft("drop {} {} "), "drop", ""),
        bind(Sheets, &[letter('$')], Draft("sell {} {} "), "sell", ""),
        bind(Sheets, &[letter('P')], Draft("hand {} "), "hand", ""),
        bind(Sheets, &[letter('e')], Draft("item {} {} "), "", ""),
        bind(Sheets, &[letter('p')], Draft("memorise {} "), "memorise", ""),

        bind(Library, &[key(Code::Tab)], Focus(Direction::Forward), "kind", "Show one kind only; `hd:3` and `level:2` in the search narrow it"),
        bind(Library, &[key(Code::Enter)], Confirm, "spawn", "Bring the selected monster into play"),
        bind(Story, &[key(Code::Enter)], Run("tick {}"), "tick", ""),
        bind(Story, &[letter('x')], Run("close {}"), "close", ""),
        bind(Story, &[letter('i')], Run("page {}"), "read", "Read its page"),
        bind(Story, &[letter('e')], Run("edit {}"), "edit", "Write on its page"),
        bind(Story, &[letter('y')], Draft("ask "), "ask", ""),

        bind(Tables, &[key(Code::Enter)], Run("table {}"), "roll", ""),
        bind(Tables, &[ctrl('p')], Run("keep"), "keep", ""),
        bind(Tables, &[ctrl('e')], Run("table {} each"), "each column", "Roll each column by itself"),
        bind(Tables, &[ctrl('r')], Pick("reroll "), "reroll part", ""),
        bind(Tables, &[ctrl('d')], Run("draw {}"), "draw", "Draw a row that stays out until a shuffle"),
        bind(Tables, &[ctrl('s')], Run("shuffle {}"), "shuffle", "Put back the rows that were drawn"),
        bind(Odds, &[key(Code::Enter)], Confirm, "next roll", "The next of the four expressions"),
        bind(Odds, &[key(Code::Tab)], Focus(Direction::Forward), "exactly/at least/at most", "Chart the chance of exactly, at least or at most each total"),
        bind(Odds, &[key(Code::PageDown)], Move(To::PageDown), "scroll", "Scroll the chart"),
        bind(Browser, &[key(Code::PageDown)], Move(To::PageDown), "scroll", ""),

        bind(Journal, &[letter('/')], Action::Search, "search", "Show only the entries that hold some words, `who:NAME` or `kind:KIND`"),
        bind(Journal, &[letter('W')], NextCreature, "who", "Show only one character's entries; again for the next"),
        bind(Journal, &[letter('#')], NextKind, "kind", "Show only one kind of entry; again for the next"),
        bind(Journal, &[letter('G')], Jump, "go to", "Go to an entry, a game day or a date played"),
        bind(Journal, &[key(Code::Right)], Cycle(Direction::Forward), "more", "Scroll the right side down"),
        bind(Journal, &[key(Code::Left)], Cycle(Direction::Back), "", "Scroll it up"),
        bind(Journal, &[letter('%')], Statistics, "dice", "Compare the campaign's dice with fair ones"),
        bind(Journal, &[letter('Y')], Fork, "fork", "Make a new campaign from this entry"),
        bind(Journal, &[letter('v')], Verify, "verify", "Replay it from the seed, to see whether the save was edited"),
        bind(Journal, &[letter(',')], Scrub(Direction::Back), "", "Back by a twentieth of the list"),
        bind(Journal, &[letter('.')], Scrub(Direction::Forward), "", "Forward by a twentieth"),
        bind(Journal, &[key(Code::Esc)], Back, "", "Clear the search, or go back"),
        bind(Reading, &[letter('q')], Quit, "quit", "Leave"),

        bind(Map, &[key(Code::Right)], Cycle(Direction::Forward), "select", "Select the nearest area to the east"),
        bind(Map, &[key(Code::Left)], Cycle(Direction::Back), "", "To the west"),
        bind(Map, &[key(Code::Up)], Move(To::Up), "", "To the north"),
        bind(Map, &[key(Code::Down)], Move(To::Down), "", "To the south"),
        bind(Map, &[key(Code::Enter)], Run("go {}"), "go", "Take the party to the selected area"),
        bind(Map, &[letter('i')], Run("room {}"), "read", "Read the selected area"),
        bind(Map, &[letter('H')], Pan(Compass::West), "J K L pan", "Pan west"),
        bind(Map, &[letter('J')], Pan(Compass::South), "", "Pan south"),
        bind(Map, &[letter('K')], Pan(Compass::North), "", "Pan north"),
        bind(Map, &[letter('L')], Pan(Compass::East), "", "Pan east"),
        bind(Map, &[letter('@'), key(Code::Home)], Move(To::First), "party", "Back to the party"),
        bind(Map, &[letter('z')], Zoom, "zoom", "Draw boxes and hexes small, without names, or large again"),
        bind(Map, &[key(Code::PageDown)], Level(Direction::Forward), "level", "The level below"),
        bind(Map, &[key(Code::PageUp)], Level(Direction::Back), "", "The level above"),
        bind(Map, &[letter(']')], Site(Direction::Forward), "site", "The next site or region"),
        bind(Map, &[letter('[')], Site(Direction::Back), "", "The one before"),
        bind(Map, &[key(Code::Tab)], Focus(Direction::Forward), "next key", "Select the area with the next key"),
        bind(Map, &[key(Code::BackTab)], Focus(Direction::Back), "", "The key before"),

        bind(Book, &[key(Code::Enter)], Confirm, "edit", "Edit the selected page or note, or begin a page of the name typed"),
        bind(Book, &[ctrl('g')], Run("reveal {}"), "reveal", "Show the selected page to the players"),
        bind(Book, &[key(Code::Tab)], Focus(Direction::Forward), "kind", "Search only pages, areas or the journal"),

        bind(Town, &[letter('Z')], Draft("downtime "), "downtime", ""),
        bind(Town, &[letter('U')], Run("wages"), "wages", ""),
        bind(Town, &[key(Code::Enter)], Run("due"), "due", ""),

        bind(Writing, &[key(Code::Esc)], Back, "keep and close", "Keep the text and close; `undo` takes it back"),
        bind(Writing, &[ctrl('s')], Confirm, "keep and go on", "Keep the text and go on; in prose, its rolls are made"),
        bind(Writing, &[ctrl('o')], Edit, "$EDITOR", "Hand the text to the program that `$VISUAL` or `$EDITOR` names"),
        bind(Writing, &[ctrl('q')], Discard, "discard", "Close without keeping the changes"),
        bind(Writing, &[key(Code::Tab)], Complete(Direction::Forward), "", "Complete a `[[link`"),
        bind(Writing, &[ctrl('z')], Run("undo"), "", "Take back the last change to the text"),
        bind(Writing, &[ctrl('y')], Run("redo"), "", "Make it again"),

        bind(Editing, &[key(Code::Enter)], Confirm, "keep", ""),
        bind(Editing, &[key(Code::Esc)], Back, "cancel", ""),

        bind(Rules, &[letter('/')], Action::Search, "search", "Show only the rules that mention some text"),
        bind(Rules, &[letter(' '), key(Code::Enter), key(Code::Right)], Confirm, "toggle", "Change the selected rule"),

        bind(Panes, &[key(Code::Tab)], Focus(Direction::Forward), "next pane", "The next pane"),
        bind(Panes, &[key(Code::BackTab)], Focus(Direction::Back), "", "The pane before"),
        bind(Panes, &[key(Code::Esc)], Back, "prompt", "Back to the prompt, on the Table tab"),
        bind(Panes, &[letter(':')], ToPrompt, "", "To the prompt, staying on this tab"),
        bind(Panes, DIGITS.split_at(8).0, Number(0), "", "Go to that tab"),
        bind(Panes, &[letter('?')], Run("help"), "", ""),

        bind(KeyContext::Search, &[key(Code::Enter)], Confirm, "keep", ""),
        bind(KeyContext::Search, &[key(Code::Esc)], Back, "clear", ""),

        bind(Menu, &[key(Code::Enter)], Confirm, "choose", ""),
        bind(Menu, &[key(Code::Esc)], Back, "back", ""),

        bind(Form, &[key(Code::Enter)], Confirm, "done", ""),
        bind(Form, &[key(Code::Tab)], Move(To::Down), "next row", ""),
        bind(Form, &[key(Code::BackTab)], Move(To::Up), "", ""),
        bind(Form, &[key(Code::Right), letter(' ')], Cycle(Direction::Forward), "change", ""),
        bind(Form, &[key(Code::Left)], Cycle(Direction::Back), "", ""),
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
        bind(Campaign, &[alt('1'), alt('2'), alt('3'), alt('4'), alt('5'), alt('6'), alt('7'), alt('8')], Number(0), "", "Go to that tab; so does the digit alone, after Esc"),
        bind(Campaign, &[ctrl('p')], Run("keep"), "", ""),
        bind(Campaign, &[ctrl('y')], Run("redo"), "", ""),
        bind(Campaign, &[ctrl('o')], Run("campaigns"), "", ""),
        bind(Campaign, &[alt('z'), key(Code::F(12))], Run("suspend"), "", ""),
        bind(Campaign, &[key(Code::F(1))], Run("help"), "help", ""),

        bind(Everywhere, &[ctrl('l')], Repaint, "", "Draw the screen afresh"),
        bind(Everywhere, &[ctrl('c')], Quit, "quit", "Leave; everything is already saved"),
    ]
};
