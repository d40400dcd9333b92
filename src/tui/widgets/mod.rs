//! What panes and overlays are made of.

mod canvas;
mod field;
mod form;
mod list;
mod wrap;

pub(super) use canvas::{Canvas, Focus, centred, split_bottom, split_top};
pub(super) use field::Field;
pub(super) use form::{Form, FormRow};
pub(crate) use list::Move;
pub(super) use list::{Direction, List, Scroll};
pub(super) use wrap::{fitted, wrap, wrap_all};
