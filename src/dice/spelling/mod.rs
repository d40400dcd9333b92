//! Dice as books and other rollers write them. Only an input that the parser refused comes here.
//!
//! A spelling with one plain meaning is rewritten in our notation and parsed again. Any other is
//! refused, with our notation suggested.

pub(super) mod draft;
pub(super) mod foreign;
mod label;
pub(super) mod plain;

use super::ParseError;
use draft::Draft;

/// `text` in our notation, as far as its meaning is plain.
pub(super) fn respelt(text: &str) -> Draft {
    let draft = plain::respelt(text);
    label::as_comments(draft.clone()).unwrap_or(draft)
}

/// Reads `text` with `parse` once it is respelt. An error's span is in `text`.
#[cold]
pub(super) fn read<T>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    let draft = plain::respelt(text);
    read_with_labels(&draft, &parse).map_err(|error| {
        // A suggestion is made only if it would be accepted.
        let translation = foreign::translate(draft, |it| read_with_labels(it, &parse).is_ok());
        translation.map_or(error, |translation| translation.refusal())
    })
}

fn read_with_labels<T>(
    draft: &Draft,
    parse: &impl Fn(&str) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    let parse_draft = |draft: &Draft| {
        parse(draft.text()).map_err(|error| ParseError::new(draft.origin(error.span()), error))
    };
    match label::as_comments(draft.clone()) {
        Ok(labelled) => parse_draft(&labelled),
        // A fault in the dice comes before one in the words after them.
        Err(unclear) => parse_draft(&unclear.dice).and(Err(unclear.error)),
    }
}
