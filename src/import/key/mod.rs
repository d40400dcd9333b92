//! Keyed adventures: Markdown, text copied from a PDF, or a folder of notes.

use super::Source;
use crate::content::adventure::Adventure;

pub(super) fn read(_sources: &[Source], _name: &str) -> Result<Adventure, String> {
    Err("it is not a map that hireling knows".into())
}
