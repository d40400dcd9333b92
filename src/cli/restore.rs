//! `hireling restore`

use std::path::Path;

use super::{Failure, Output, SaveArgument};
use crate::narration::markup::{Line, Role};
use crate::store::backups::{self, Backup, Restored, Summary};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// The backup to go back to, 1 being the newest; without it, they are listed
    #[arg(value_name = "N")]
    backup: Option<usize>,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let path = arguments.save.path()?;
    let Some(age) = arguments.backup else { return list(&path, out) };
    let Restored { entries, replaced } = backups::restore(&path, age)?;
    out.lines(&[Line::of(Role::Good, format!("Restored backup {age}, at entry {entries}."))])?;
    replaced.map_or(Ok(()), |kept| {
        out.lines(&[Line::of(Role::Good, format!("What it replaced is now {}", kept.display()))])
    })
}

fn list(path: &Path, out: &mut Output) -> Result<(), Failure> {
    let lines: Vec<Line> = backups::list(path)?.into_iter().map(describe).collect();
    if lines.is_empty() {
        let none = "No backups yet: one is kept each time that play ends.";
        return out.lines(&[Line::of(Role::Warning, none.to_owned())]);
    }
    out.lines(&lines)
}

fn describe(Backup { age, summary }: Backup) -> Line {
    match summary {
        Ok(Summary { entries, last: Some((time, command)) }) => {
            let time = time.strftime("%Y-%m-%d %H:%M UTC");
            Line::of(Role::Good, format!("{age}  entry {entries}, {time}: {command}"))
        }
        Ok(Summary { last: None, .. }) => Line::of(Role::Good, format!("{age}  the beginning")),
        Err(error) => Line::of(Role::Bad, format!("{age}  unusable: {error}")),
    }
}
