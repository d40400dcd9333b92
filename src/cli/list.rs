//! `hireling list`

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::{Failure, Output};
use crate::narration::markup::{Line, Role};
use crate::reports::summary;
use crate::store::home::{Home, local_time};
use crate::store::{self, Extent};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Print an array of objects
    #[arg(long)]
    json: bool,
    /// Print only the names, one to a line
    #[arg(long, conflicts_with = "json")]
    names: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let saves = Home::find()?.campaigns();
    if arguments.names {
        return out.lines(
            &saves.iter().map(|save| Line::of(Role::Plain, &save.name)).collect::<Vec<_>>(),
        );
    }
    let width = saves.iter().map(|save| save.name.width()).max().unwrap_or(0);
    let mut lines = Vec::new();
    let mut objects = Vec::new();
    for save in &saves {
        let name =
            Line::of(Role::Name, &save.name).plain(" ".repeat(width - save.name.width() + 2));
        let path = save.path.to_string_lossy();
        match store::load(&save.path, Extent::Lazy).map(|loaded| loaded.campaign) {
            Ok(campaign) => {
                let system = summary::system_name(campaign.game());
                let entries = campaign.entries();
                let about = format!("{:<5} {entries:>6} entries  ", campaign.game().title());
                lines.push(name.plain(about).muted(local_time(save.played)));
                objects.push(
                    json!({"name": save.name, "path": path, "system": system, "entries": entries}),
                );
            }
            Err(error) => {
                objects.push(json!({"name": save.name, "path": path, "error": error.to_string()}));
                lines.push(name.with(Role::Bad, error));
            }
        }
    }
    if saves.is_empty() {
        lines.push(Line::prose("No campaigns yet. `hireling new NAME` makes one."));
    }
    if arguments.json { out.json(&objects) } else { out.lines(&lines) }
}
