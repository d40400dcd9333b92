//! Writing a folder of pages that the user may also write in.
//!
//! A record there holds a digest of each file as we last wrote it. Any other file is the user's.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use sha2::{Digest, Sha256};

use super::StoreError;
use super::error::while_trying;
use super::files::Draft;
use crate::reports::vault::VaultFile;

const RECORD: &str = ".hireling-export.json";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Theirs {
    Keep,
    Overwrite,
}

#[derive(Default)]
pub(crate) struct Exported {
    pub written: usize,
    /// Files of ours for pages that the export no longer has.
    pub removed: usize,
    /// Files that the user made or changed, and links, which could lead out of the folder.
    pub kept: Vec<PathBuf>,
}

fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Whether the path stays in the folder. The record's paths are read from a file, and so are checked too.
fn is_inside(folder: &Path, relative: &Path) -> bool {
    relative.components().all(|part| matches!(part, Component::Normal(_)))
        && relative
            .ancestors()
            .all(|part| part.as_os_str().is_empty() || !folder.join(part).is_symlink())
}

fn digest_of(path: &Path) -> Result<Option<String>, StoreError> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(digest(&bytes))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(while_trying("read", path)(error)),
    }
}

fn put(path: &Path, text: &str) -> Result<(), StoreError> {
    super::files::make_folder(path)?;
    Draft::write(path, None, |out| out.write_all(text.as_bytes()))?.put_in_place()
}

pub(crate) fn write(
    folder: &Path,
    files: &[VaultFile],
    theirs: Theirs,
) -> Result<Exported, StoreError> {
    let record_path = folder.join(RECORD);
    // Without a record, every file there counts as the user's.
    let mut earlier: BTreeMap<String, String> = fs::read(&record_path)
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        .unwrap_or_default();
    let mut record = BTreeMap::new();
    let mut exported = Exported::default();
    let name_of = |file: &VaultFile| {
        format!("{}/{}.md", file.folder, file.stem).trim_start_matches('/').to_owned()
    };
    let names: Vec<_> = files.iter().map(name_of).collect();
    let wanted: std::collections::HashSet<_> = names.iter().collect();
    // These go first, since a file system may take a page's old name and its new one for the same.
    for (name, ours) in earlier.extract_if(.., |name, _| !wanted.contains(name)) {
        let path = folder.join(&name);
        match is_inside(folder, name.as_ref()).then(|| digest_of(&path)).transpose()?.flatten() {
            Some(found) if found == ours => {
                fs::remove_file(&path).map_err(while_trying("remove", &path))?;
                exported.removed += 1;
            }
            Some(_) => exported.kept.push(name.into()),
            None => {}
        }
    }
    for (file, name) in files.iter().zip(&names) {
        let path = folder.join(name);
        let new = digest(file.text.as_bytes());
        let ours = earlier.remove(name);
        let is_inside = is_inside(folder, name.as_ref());
        let found = is_inside.then(|| digest_of(&path)).transpose()?.flatten();
        let is_theirs = found.is_some() && found != ours && found.as_ref() != Some(&new);
        if !is_inside || is_theirs && theirs == Theirs::Keep {
            exported.kept.push(name.into());
            record.extend(ours.map(|ours| (name, ours)));
            continue;
        }
        if found.as_ref() != Some(&new) {
            put(&path, &file.text)?;
        }
        exported.written += 1;
        record.insert(name, new);
    }
    put(&record_path, &serde_json::json!(record).to_string())?;
    Ok(exported)
}
