//! Words in and words out.

pub(crate) mod diagnostic;
pub(crate) mod markup;
pub(crate) mod roll_text;
