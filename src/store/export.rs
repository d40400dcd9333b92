//! Writing an export to the disk. No file of the user's is overwritten.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::error::{Fault, while_trying};
use super::vault::{self, Theirs};
use super::{StoreError, files};
use crate::campaign::Campaign;
use crate::narration::counted;
use crate::narration::markup::{Line, Role};
use crate::reports::export::{Export, Exported};
use crate::reports::vault::VaultFile;

/// Without a path, it goes beside the save.
pub(super) fn write(
    campaign: &Campaign,
    export: Export,
    path: Option<PathBuf>,
    save: &Path,
) -> Result<Vec<Line>, StoreError> {
    let readers = if export.for_players { "-players" } else { "" };
    let beside = |end: &str| {
        files::beside(&save.with_extension(""), &format!("{readers}-{}{end}", export.telling))
    };
    let text = match export.of(campaign, |_| ()) {
        Exported::Text(text) => text,
        Exported::Pages(pages) => {
            return write_vault(&path.unwrap_or_else(|| beside("")), &pages, Theirs::Keep);
        }
    };
    let mut numbered = (1..).map(|number: u32| beside(&format!("-{number}.md")));
    let path = path.or_else(|| numbered.find(|path| !path.exists())).unwrap_or_default();
    if path.exists() {
        return Err(Fault::Exists(path).into());
    }
    let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(while_trying("write", &path))?;
    Ok(vec![Line::of(Role::Good, format!("Written to {}", path.display()))])
}

pub(crate) fn write_vault(
    folder: &Path,
    pages: &[VaultFile],
    theirs: Theirs,
) -> Result<Vec<Line>, StoreError> {
    let exported = vault::write(folder, pages, theirs)?;
    let mut done = format!("{} in {}", counted(exported.written as u64, "page"), folder.display());
    if exported.removed > 0 {
        done += &format!(", and {} that it no longer has removed", exported.removed);
    }
    let mut lines = vec![Line::of(Role::Good, done)];
    if !exported.kept.is_empty() {
        let kept = "These were changed there, or are links, and are left as they are. ";
        let mend = Line::prose("`hireling export --force` overwrites a changed page.");
        lines.push(Line::of(Role::Warning, kept).then(mend));
        lines.extend(
            exported.kept.iter().map(|path| Line::of(Role::Plain, format!("  {}", path.display()))),
        );
    }
    Ok(lines)
}
