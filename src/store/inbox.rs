//! Reading the file or the folder that a command names.

use std::collections::HashSet;
use std::path::Path;

use super::text::{self, USER_FILE_LIMIT};
use super::{adventure, home, table_files};
use crate::campaign::event::PageFile;
use crate::campaign::{Campaign, Inbox};
use crate::command::FileKind;
use crate::import;
use crate::names::fold;

const MOST_PAGES: usize = 10_000;

/// The message of a fault names the file.
pub(super) fn read(kind: FileKind, path: &Path, campaign: &Campaign) -> Result<Inbox, String> {
    Ok(match kind {
        FileKind::Tables => {
            let mut reading = table_files::read(path)?;
            reading.check_links(&campaign.state().shelf());
            Inbox::Tables(reading)
        }
        FileKind::Adventure => Inbox::Adventure(adventure::read(path, campaign.lore())?.into()),
        FileKind::Game => Inbox::Game(super::game::read(path)?),
        FileKind::Pages => Inbox::Pages(pages(path)?),
        FileKind::Calendar => {
            let text = text::read(path, USER_FILE_LIMIT).map_err(|error| error.to_string())?;
            let calendar = import::calendar::read(&text)
                .map_err(|problem| format!("{}: {problem}", path.display()))?;
            Inbox::Calendar(calendar.into())
        }
    })
}

/// Of files with one name, the later have their folder's name too.
fn pages(path: &Path) -> Result<Vec<PageFile>, String> {
    let notes = adventure::notes(path).map_err(|error| error.to_string())?;
    if notes.is_empty() || notes.len() > MOST_PAGES {
        return Err(format!(
            "{} holds {} files of Markdown or text; give a folder with 1 to 10,000",
            path.display(),
            notes.len()
        ));
    }
    let mut taken = HashSet::new();
    let mut files = Vec::new();
    for (file, text) in notes {
        let own = home::name_of(&file);
        let folder = file.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let others = (2..).map(|number| format!("{own} ({folder} {number})"));
        let mut names = [own.clone(), format!("{own} ({folder})")].into_iter().chain(others);
        let name = names.find(|name| taken.insert(fold(name))).unwrap_or_default();
        let markdown = text.replace("\r\n", "\n").replace('\r', "\n");
        files.push(PageFile {
            name: name.into(),
            markdown: markdown.trim_start_matches('\n').into(),
        });
    }
    Ok(files)
}
