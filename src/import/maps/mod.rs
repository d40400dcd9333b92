//! Maps from other tools.

use crate::content::adventure::Adventure;

/// `None` if the text is in none of their formats.
pub(super) fn read(_text: &str, _name: &str) -> Option<Result<Adventure, String>> {
    None
}
