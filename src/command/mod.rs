//! Reading a typed line into a command or a query: the verbs, their arguments, completion and help.

mod args;
pub(crate) mod assist;
pub(crate) mod diagnostic;
pub(crate) mod parse;
mod request;
pub(crate) mod verbs;

pub(crate) use args::link_completions;
pub(crate) use request::{FileKind, Fix, Query, Request, ScreenRequest};
