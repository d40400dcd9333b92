//! The user's settings: one optional RON file.

use serde::Deserialize;

use super::error::Fault;
use super::home::Home;
use super::text::{self, USER_FILE_LIMIT};
use super::{StoreError, format};
use crate::dice::Definitions;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// Macros and custom dice for `hireling roll`.
    pub definitions: Definitions,
}

impl Settings {
    /// The defaults, where there is no file.
    pub fn load(home: &Home) -> Result<Self, StoreError> {
        let path = home.settings_file();
        let text = if path.exists() { text::read(&path, USER_FILE_LIMIT)? } else { String::new() };
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        format::parse(&text).map_err(|error| {
            let line = error.span.end.line;
            let problem = text::with_cause(error.code.to_string(), &text, line);
            Fault::Damaged {
                path,
                line,
                problem,
                advice: ", and until then none of it is used".into(),
            }
            .into()
        })
    }
}
