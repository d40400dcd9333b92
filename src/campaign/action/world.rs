//! Commands of sites, areas and hexes.

use std::sync::Arc;

use crate::campaign::state::{Amendment, PlaceId};
use crate::content::Hex;
use crate::content::adventure::{Adventure, Exit, Layout};
use crate::names::Name;

#[derive(Clone, Debug)]
pub(crate) enum WorldAction {
    /// With a name, it is that site and no other.
    TakeIn {
        adventure: Arc<Adventure>,
        name: Option<Name>,
    },
    Found {
        name: Name,
        layout: Layout,
    },
    /// The area of this key, in the party's site, is added if there is none.
    Amend {
        key: Name,
        amendments: Vec<Amendment>,
        notes: Vec<String>,
    },
    /// From the area of this key. The other end gets the same way.
    Join {
        from: Name,
        exit: Exit,
    },
    Part {
        from: Name,
        to: Name,
    },
    /// Without walking there.
    Enter(PlaceId),
    Go(Destination),
    Meet,
    Treasure,
    /// By this one of the area's exits, or else by the nearest that leads nowhere yet.
    Explore(Option<usize>),
}

#[derive(Clone, Debug)]
pub(crate) enum Destination {
    Area(PlaceId),
    /// One of the exits of the area that the party is in.
    Exit(usize),
    Hex {
        hex: Hex,
        guided: bool,
    },
    Outside,
}
