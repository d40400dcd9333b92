//! Reading the `pool` dialect as people type it: our notation first, and other spellings if that fails.

use std::borrow::Cow;

use super::definitions::leading_name;
use super::parse::{self, ParsedInput};
use super::remark::{self, Remark};
use super::spelling::draft::Draft;
use super::spelling::{self};
use super::syntax::Instruction;
use super::{Definition, Definitions, Limits, ParseError};

/// Reads an input that the parser refused as it stood.
#[cold]
pub(super) fn respelt_input(
    text: &str,
    limits: &Limits,
    known: &Definitions,
) -> Result<ParsedInput, ParseError> {
    let known = with_respelt_macros(text, known);
    let parse = |text: &str| parse::pool(text, limits, &known);
    parse(text).or_else(|_| spelling::read(text, parse))
}

/// Checks `text` as the macro `name` would be read.
pub(super) fn check_macro(name: &str, text: &str, known: &Definitions) -> Result<(), ParseError> {
    parse::check_length(text, &Limits::default())?;
    let known = with_respelt_macros(text, known);
    let check = |text: &str| parse::check_macro(name, text, &known);
    check(text).or_else(|_| spelling::read(text, check))
}

/// What `text`, which was read as `instructions`, may mean to someone used to another roller.
pub(super) fn remark(
    text: &str,
    instructions: &[Instruction],
    limits: &Limits,
    known: &Definitions,
) -> Option<Remark> {
    if remark::is_ordinary(text) {
        return None;
    }
    let respelt = with_respelt_macros(text, known);
    let is_ours = parse::pool(text, limits, &respelt).is_ok();
    let mut read = vec![if is_ours { Draft::new(text) } else { spelling::respelt(text) }];
    read.extend(macros_in(text, &respelt).iter().map(|it| Draft::new(it.text())));
    let mut typed = vec![text];
    typed.extend(macros_in(text, known).iter().map(|it| it.text()));
    remark::find(&typed, &read, instructions)
}

/// The definitions, with each macro that `text` uses put in our notation. A macro is stored as it was typed.
fn with_respelt_macros<'a>(text: &str, known: &'a Definitions) -> Cow<'a, Definitions> {
    let mut respelt = Cow::Borrowed(known);
    // The innermost come first, so that one is not respelt for a fault in another.
    for used in macros_in(text, known).into_iter().rev() {
        let fits = parse::check_length(used.text(), &Limits::default()).is_ok();
        if fits && parse::check_macro(used.name(), used.text(), &respelt).is_err() {
            respelt.to_mut().insert(used.with_text(spelling::respelt(used.text()).text()));
        }
    }
    respelt
}

/// The macros that `text` names, and those that they name, each once.
fn macros_in<'a>(text: &str, known: &'a Definitions) -> Vec<&'a Definition> {
    // More text than this is refused when the macros are written out.
    let mut room = Limits::default().characters as usize * 4;
    let mut found: Vec<&Definition> = Vec::new();
    let mut next = Some(text);
    let mut searched = 0;
    while let Some(text) = next {
        for name in text.split('$').skip(1).map(leading_name) {
            let is_new = |it: &&Definition| it.is_macro() && !found.contains(it);
            if let Some(used) = known.get(name).filter(is_new) {
                let Some(left) = room.checked_sub(used.text().len()) else { return found };
                room = left;
                found.push(used);
            }
        }
        next = found.get(searched).map(|it| it.text());
        searched += 1;
    }
    found
}
