//! Where a user's campaigns and settings live.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use directories::ProjectDirs;

use super::error::Fault;
use super::{StoreError, files, platform};
use crate::names::{fold, nearest};
use crate::reports::file_name::{avoid_device_name, portable};

#[derive(Clone, Debug)]
pub(crate) struct Home {
    data: PathBuf,
    settings: PathBuf,
}

/// A save in the data folder.
pub(crate) struct Listed {
    pub name: String,
    pub path: PathBuf,
    pub played: SystemTime,
}

impl Home {
    pub fn find() -> Result<Self, StoreError> {
        if let Some(folder) = std::env::var_os("HIRELING_HOME").filter(|folder| !folder.is_empty())
        {
            return Ok(Self::at(Path::new(&folder)));
        }
        let folders = ProjectDirs::from("", "", "hireling").ok_or(Fault::NoHome)?;
        Ok(Self { data: folders.data_dir().into(), settings: folders.config_dir().into() })
    }

    pub fn at(folder: &Path) -> Self {
        Self { data: folder.into(), settings: folder.into() }
    }

    pub fn settings_file(&self) -> PathBuf {
        self.settings.join("settings.ron")
    }

    pub fn packs_folder(&self) -> PathBuf {
        self.data.join("packs")
    }

    pub fn presets_folder(&self) -> PathBuf {
        self.data.join("presets")
    }

    fn campaigns_folder(&self) -> PathBuf {
        self.data.join("campaigns")
    }

    /// A path if `save` holds a separator or ends in `.ron`, else a campaign's name.
    pub fn locate(&self, save: &str) -> Result<PathBuf, StoreError> {
        if save.contains(std::path::is_separator) || save.to_lowercase().ends_with(".ron") {
            return Ok(save.into());
        }
        self.named(save)
    }

    /// The file of the campaign with this name, whatever its case.
    pub fn named(&self, name: &str) -> Result<PathBuf, StoreError> {
        let stem = portable(name, "_");
        if stem.is_empty() {
            return Err(Fault::NoName.into());
        }
        let safe = avoid_device_name(&stem);
        let exact = self.campaigns_folder().join(format!("{safe}.ron"));
        // A save may have been given a device's name on a system that allows it.
        let names = [fold(&stem), fold(&safe)];
        let same =
            || self.campaigns().into_iter().find(|listed| names.contains(&fold(&listed.name)));
        Ok(if exact.exists() { exact } else { same().map_or(exact, |listed| listed.path) })
    }

    /// The latest played first.
    pub fn campaigns(&self) -> Vec<Listed> {
        saves_in(&self.campaigns_folder())
    }

    pub fn last_played(&self) -> Option<PathBuf> {
        let remembered = fs::read_to_string(self.data.join("last-played")).ok().map(PathBuf::from);
        remembered
            .filter(|path| path.exists())
            .or_else(|| Some(self.campaigns().into_iter().next()?.path))
    }

    /// A convenience only, so a failure is not worth a message.
    pub fn remember(&self, save: &Path) {
        if let Some(path) = save.to_str() {
            _ = fs::create_dir_all(&self.data)
                .and_then(|()| fs::write(self.data.join("last-played"), path));
        }
    }
}

pub(super) fn file_stem(name: &str) -> String {
    avoid_device_name(&portable(name, "_"))
}

pub(crate) fn name_of(save: &Path) -> String {
    save.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn saves_in(folder: &Path) -> Vec<Listed> {
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    let mut saves: Vec<_> = paths
        .filter(|path| platform::is_ron_file(path))
        .filter_map(|path| {
            Some(Listed {
                name: name_of(&path),
                played: modified(&path).max(modified(&files::log(&path)))?,
                path,
            })
        })
        .collect();
    saves.sort_by_key(|save| (Reverse(save.played), save.name.clone()));
    saves
}

pub(super) fn advice_on_missing(save: &Path) -> String {
    let neighbours = saves_in(files::folder(save));
    match nearest(&name_of(save), neighbours.into_iter().map(|listed| listed.name)) {
        Some(name) => format!("; did you mean `{name}`?"),
        None => {
            "; `hireling list` shows your campaigns, and `hireling new NAME` makes one".to_owned()
        }
    }
}

/// `2026-03-14 19:05`, where the user is.
pub(crate) fn local_time(time: impl TryInto<jiff::Timestamp>) -> String {
    let zoned =
        jiff::ZonedDateTime::new(time.try_into().unwrap_or_default(), jiff::tz::TimeZone::system());
    zoned.strftime("%Y-%m-%d %H:%M").to_string()
}

/// A path typed where no shell has expanded it.
pub(crate) fn expand_tilde(path: &str) -> PathBuf {
    let in_home =
        path.strip_prefix('~').and_then(|rest| rest.strip_prefix(std::path::is_separator));
    let in_home = in_home.zip(directories::BaseDirs::new());
    in_home.map_or_else(|| path.into(), |(rest, folders)| folders.home_dir().join(rest))
}
