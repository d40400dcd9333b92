//! Random tables from a file, or from every file of a folder.

use std::path::Path;

use walkdir::DirEntry;

use super::text::{self, USER_FILE_LIMIT};
use crate::tables::{self, Reading};

const EXTENSIONS: [&str; 10] =
    ["md", "markdown", "txt", "csv", "tsv", "ron", "json", "db", "html", "htm"];
const MOST_FILES: usize = 10_000;
const MOST_BYTES: u64 = 64 << 20;
/// A few bytes can fill out a wide table, so the cells of a whole folder are bounded as those of a file are.
const MOST_CELLS: usize = 8_000_000;

/// The message of a fault names the file.
pub(crate) fn read(path: &Path) -> Result<Reading, String> {
    if path.is_dir() { read_folder(path) } else { read_file(path, path) }
}

/// `shown` is what messages call it.
fn read_file(path: &Path, shown: &Path) -> Result<Reading, String> {
    let text = text::read(path, USER_FILE_LIMIT).map_err(|error| error.to_string())?;
    // The same file must be known again by whatever path it is given.
    let file = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let with_slashes = |path: &Path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let title = tables::title_of_file(&with_slashes(
        &file.with_file_name(path.file_name().unwrap_or_default()),
    ));
    let mut reading = tables::read_with_remarks(&text, &title)
        .map_err(|error| format!("{}, {error}", shown.display()))?;
    reading.set_file(&with_slashes(&file));
    Ok(reading)
}

/// A file that holds no sound table is named, and does not sink the rest.
fn read_folder(folder: &Path) -> Result<Reading, String> {
    let too_large = |limit| {
        format!("{} is too large: the limit is {limit}; give a folder inside it", folder.display())
    };

    let mut all = Reading::default();
    let mut files = Vec::new();
    let mut others = Vec::new();
    let mut bytes = 0;

    for (count, entry) in super::files::walk(folder).enumerate() {
        match entry {
            _ if count > MOST_FILES => return Err(too_large("10,000 files")),
            Err(error) => all.remarks.push(format!("passed over: {error}")),
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if may_hold_tables(&entry) => {
                bytes += entry.metadata().map_or(0, |it| it.len());
                files.push(entry.into_path());
            }
            Ok(entry) => others.push(entry.file_name().to_string_lossy().into_owned()),
        }
    }
    if bytes > MOST_BYTES {
        return Err(too_large("64 MiB of text"));
    }
    let mut cells = 0;
    for path in &files {
        let shown = path.strip_prefix(folder).unwrap_or(path);
        match read_file(path, shown) {
            Ok(Reading { tables, remarks, .. }) => {
                cells +=
                    tables.iter().map(|it| it.rows().len() * it.columns().len()).sum::<usize>();
                all.tables.extend(tables);
                all.remarks.extend(remarks.iter().map(|it| format!("{}, {it}", shown.display())));
            }
            Err(message) => all.remarks.push(format!("passed over {message}")),
        }
        if cells > MOST_CELLS {
            return Err(too_large("8,000,000 cells"));
        }
    }
    if !others.is_empty() {
        all.remarks
            .push(format!("passed over files of other kinds: {}", crate::names::listing(&others)));
    }
    if all.tables.is_empty() {
        let cause = all.remarks.first().map_or("it is empty", String::as_str);
        return Err(format!("no table found in the folder {}: {cause}", folder.display()));
    }
    Ok(all)
}

fn may_hold_tables(entry: &DirEntry) -> bool {
    let extension = entry.path().extension().unwrap_or_default();
    entry.file_type().is_file() && EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it))
}
