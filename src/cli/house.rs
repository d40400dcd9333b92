//! `hireling house` and `hireling presets`

use super::{Failure, Output, SaveArgument, warn};
use crate::narration::markup::{Line, Role};
use crate::reports::house;
use crate::store::home::Home;
use crate::store::{Extent, presets};

pub(super) fn page(save: SaveArgument, out: &mut Output) -> Result<(), Failure> {
    out.text(&house::markdown(&save.read(Extent::Whole)?))
}

pub(super) fn list_presets(out: &mut Output) -> Result<(), Failure> {
    let (presets, complaints) = presets::all(&Home::find()?);
    complaints.iter().for_each(warn);
    let row = |preset: &presets::Preset| {
        Line::of(Role::Name, format!("{:<12} ", preset.name)).plain(&preset.about)
    };
    out.lines(&presets.iter().map(row).collect::<Vec<_>>())
}
