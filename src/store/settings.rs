//! Reading the settings file. What it may hold is the front ends' business.

use ron::Error;
use serde::de::DeserializeOwned;

use super::error::Fault;
use super::home::Home;
use super::text::{self, USER_FILE_LIMIT};
use super::{StoreError, format};

/// The defaults, where there is no file or it holds only comments.
pub(crate) fn load<T: DeserializeOwned + Default>(home: &Home) -> Result<T, StoreError> {
    let path = home.settings_file();
    let text = if path.exists() { text::read(&path, USER_FILE_LIMIT)? } else { String::new() };
    if text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with("//")) {
        return Ok(T::default());
    }
    format::parse(&text).map_err(|error| {
        let line = error.span.end.line;
        let mend = match error.code {
            Error::ExpectedIdentifier => "; a name or a choice has no quotes, as in `theme: light`",
            Error::ExpectedString => {
                "; keys and their meanings go in quotes, as in `\"F2\": \"1d20\"`"
            }
            Error::ExpectedNamedStructLike(_) | Error::ExpectedDifferentStructName { .. } => {
                "; the whole file goes between `(` and `)`"
            }
            _ => "",
        };
        let problem = text::with_cause(format!("{}{mend}", error.code), &text, line);
        Fault::Damaged {
            path,
            line,
            problem,
            advice: ", and the default settings serve until it is mended".into(),
        }
        .into()
    })
}
