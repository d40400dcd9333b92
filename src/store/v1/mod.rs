//! Format 1, frozen. Its saves and side logs are read into these types, and converted from there to today's.
//!
//! The types never change. When one of today's does, the compiler points at the conversion to mend.

#[macro_use]
mod upgrade;

mod content;
mod creature;
mod event;
mod journal;
mod rules;
mod state;

pub(super) use journal::{Document, Entry};
