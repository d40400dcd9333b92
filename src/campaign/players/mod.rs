//! What the players know. Their screen, their chronicle and their JSON are made from a [`PlayerView`] alone.
//!
//! A [`Witness`] follows the journal with two states: the true one, and one built only from what the players were
//! shown. Anything that is in the first and not in the second is a secret, and an event about it is withheld.

mod book;
mod creatures;
mod items;
mod places;
mod view;
mod witness;
mod world;

pub(crate) use view::{Figure, Handout, PlayerEntry, PlayerEvent, PlayerView};
pub(crate) use witness::Witness;
