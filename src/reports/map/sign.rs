//! The signs of a map, and what its legend calls them. No two look alike in ASCII.

use crate::content::adventure::{Exit, OUTSIDE, Passage};
use crate::content::{Direction, Terrain};
use crate::narration::markup::{Line, Role};

/// In the order of the legend. Where the two ends of a way differ, the later one is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    Party,
    Visited,
    Door,
    Stuck,
    Locked,
    Portcullis,
    Up,
    Down,
    Secret,
    /// A way that leads to nothing on the map.
    Unknown,
    Outside,
    /// A hex with a name or a link.
    Feature,
    Terrain(Terrain),
}

impl Sign {
    /// An open way has none.
    pub fn of(exit: &Exit) -> Option<Self> {
        Some(match (exit.passage, exit.direction) {
            _ if exit.secret => Self::Secret,
            (Passage::Up, _) | (Passage::Open, Some(Direction::Up)) => Self::Up,
            (Passage::Down, _) | (Passage::Open, Some(Direction::Down)) => Self::Down,
            (Passage::Open, _) => return None,
            (Passage::Door, _) => Self::Door,
            (Passage::Stuck, _) => Self::Stuck,
            (Passage::Locked, _) => Self::Locked,
            (Passage::Portcullis, _) => Self::Portcullis,
        })
    }

    /// What stands at the far end of an exit that leads to no area of the map.
    pub fn beyond(exit: &Exit) -> Self {
        if exit.to.as_ref().is_some_and(|key| key.is(OUTSIDE)) {
            Self::Outside
        } else {
            Self::Unknown
        }
    }

    pub fn is_stairs(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The sign of a way whose ends have these. Stairs are named as the first end sees them.
    pub fn of_both(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let are_stairs = [first, second].iter().all(|end| end.is_some_and(Self::is_stairs));
        if are_stairs { first } else { first.max(second) }
    }

    pub fn look(self) -> (char, Role) {
        match self {
            Self::Party => ('@', Role::Party),
            Self::Visited => ('•', Role::Good),
            Self::Door => ('□', Role::Key),
            Self::Stuck => ('×', Role::Key),
            Self::Locked => ('■', Role::Key),
            Self::Portcullis => ('#', Role::Key),
            Self::Up => ('▲', Role::Key),
            Self::Down => ('▼', Role::Key),
            Self::Secret => ('S', Role::Warning),
            Self::Unknown => ('?', Role::Key),
            Self::Outside => ('○', Role::Key),
            Self::Feature => ('◆', Role::Warning),
            Self::Terrain(Terrain::Clear) => (',', Role::Vegetation),
            Self::Terrain(Terrain::Settled) => ('=', Role::Plain),
            Self::Terrain(Terrain::City) => ('#', Role::Name),
            Self::Terrain(Terrain::Barren) => (':', Role::Plain),
            Self::Terrain(Terrain::Hills) => ('∩', Role::Highland),
            Self::Terrain(Terrain::Mountains) => ('▲', Role::Highland),
            Self::Terrain(Terrain::Forest) => ('♣', Role::Vegetation),
            Self::Terrain(Terrain::Jungle) => ('&', Role::Vegetation),
            Self::Terrain(Terrain::Desert) => ('.', Role::Highland),
            Self::Terrain(Terrain::Swamp) => ('"', Role::Water),
            Self::Terrain(Terrain::River) => ('~', Role::Water),
            Self::Terrain(Terrain::Ocean) => ('≈', Role::Water),
        }
    }

    pub fn meaning(self) -> String {
        let meaning = match self {
            Self::Party => "party",
            Self::Visited => "visited",
            Self::Door => "door",
            Self::Stuck => "stuck",
            Self::Locked => "locked",
            Self::Portcullis => "portcullis",
            Self::Up => "up",
            Self::Down => "down",
            Self::Secret => "secret",
            Self::Unknown => "leads on",
            Self::Outside => "way out",
            Self::Feature => "named",
            Self::Terrain(terrain) => return terrain.to_string(),
        };
        meaning.to_owned()
    }

    pub fn explained(self) -> Line {
        let (glyph, role) = self.look();
        Line::of(role, glyph).muted(format!(" {}", self.meaning())).unbreakable()
    }
}
