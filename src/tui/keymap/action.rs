//! What a key can do, and where.

use crate::content::Direction as Compass;
use crate::tui::widgets::{Direction, Move};

/// Where a key applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyContext {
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
    Place,
    Picker,
    Asking,
    Rules,
    Sheets,
    Library,
    Story,
    Tables,
    Odds,
    Journal,
    Map,
    /// The inspector and the players' screen, which have no prompt.
    Reading,
    /// A pane in which typing searches.
    Browser,
    Editing,
    /// The editor of several lines.
    Writing,
    Book,
    Town,
    Search,
    Menu,
    Form,
    Popup,
}

impl KeyContext {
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
        (Self::Place, "Keys: Place pane"),
        (Self::Ground, "Keys: Here pane"),
        (Self::Party, "Keys: Party pane"),
        (Self::Rules, "Keys: Rules pane"),
        (Self::Sheets, "Keys: Party tab"),
        (Self::Story, "Keys: Story pane"),
        (Self::Tables, "Keys: Tables tab"),
        (Self::Library, "Keys: Library tab"),
        (Self::Odds, "Keys: Odds tab"),
        (Self::Journal, "Keys: Journal tab"),
        (Self::Map, "Keys: Map tab"),
        (Self::Book, "Keys: Book tab"),
        (Self::Town, "Keys: Town pane"),
        (Self::Writing, "Keys: the editor"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Move(Move),
    /// To the next option (`true`) or the one before.
    Cycle(Direction),
    Complete(Direction),
    Focus(Direction),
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
    Verify,
    Luck,
    /// A long stride through a list.
    Scrub(Direction),
    /// Moves a map's window, and not its selection.
    Pan(Compass),
    /// To the next level of a map, or the one before.
    Level(Direction),
    Site(Direction),
    Zoom,
    /// Gives each of a kind a row, or folds them into one again.
    Unfold,
    Discard,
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
    /// Plays the favourite roll at this place in the settings.
    Favourite(usize),
    ToPrompt,
    Repaint,
    Quit,
}

impl Action {
    /// The line that it plays or begins.
    pub(super) fn line(self) -> Option<&'static str> {
        if let Self::Run(line) | Self::Draft(line) | Self::Pick(line) = self {
            Some(line)
        } else {
            None
        }
    }

    /// What the settings call it. Users' files hold these, so none is ever renamed.
    pub fn name(self) -> Option<String> {
        let name = match self {
            Self::Run(line) | Self::Draft(line) | Self::Pick(line) => {
                return Some(
                    line.split_whitespace()
                        .filter(|&word| word != "{}")
                        .collect::<Vec<_>>()
                        .join(" "),
                );
            }
            Self::Move(Move::Up) => "up",
            Self::Move(Move::Down) => "down",
            Self::Move(Move::PageUp) => "page up",
            Self::Move(Move::PageDown) => "page down",
            Self::Move(Move::First) => "first",
            Self::Move(Move::Last) => "last",
            Self::Cycle(Direction::Forward) => "right",
            Self::Cycle(Direction::Back) => "left",
            Self::Complete(Direction::Forward) => "complete",
            Self::Complete(Direction::Back) => "complete back",
            Self::Focus(Direction::Forward) => "switch",
            Self::Focus(Direction::Back) => "switch back",
            Self::ScrollHistory(Move::PageUp) => "history back",
            Self::ScrollHistory(_) => "history forward",
            Self::Scrub(Direction::Forward) => "scrub forward",
            Self::Scrub(Direction::Back) => "scrub back",
            Self::Pan(way) => return Some(format!("pan {way}")),
            Self::Level(Direction::Forward) => "level down",
            Self::Level(Direction::Back) => "level up",
            Self::Site(Direction::Forward) => "next site",
            Self::Site(Direction::Back) => "site before",
            Self::Zoom => "zoom",
            Self::Discard => "discard",
            Self::Unfold => "unfold",
            Self::Confirm => "confirm",
            Self::Back => "back",
            Self::Search => "find",
            Self::Jump => "go to",
            Self::Fork => "fork",
            Self::NextCreature => "who",
            Self::NextKind => "kind",
            Self::Statistics => "statistics",
            Self::Verify => "verify",
            Self::Luck => "luck",
            Self::Again => "again",
            Self::Edit => "edit",
            Self::Show(_) => "sheet",
            Self::ToPrompt => "prompt",
            Self::Repaint => "repaint",
            Self::Quit => "quit",
            Self::Number(_) | Self::Favourite(_) => return None,
        };
        Some(name.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PaneId {
    Place,
    Party,
    Encounter,
    Ground,
    Rules,
    Dice,
    Sheets,
    Library,
    Story,
    Tables,
    Odds,
    Journal,
    Map,
    SmallMap,
    Book,
    Town,
}
