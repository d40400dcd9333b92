//! Sets of rule flags under a name: those that come with the program, and the user's.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::home::{self, Home};
use super::text::{self, USER_FILE_LIMIT};
use super::{format, platform};
use crate::content::ron_options;
use crate::names::{Name, suggestion};
use crate::rules::{Flag, Game, Ruleset, Setting};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Preset {
    /// A file's is the file's own.
    #[serde(skip_serializing)]
    pub name: Name,
    pub about: String,
    /// The form for a new campaign begins with it.
    #[serde(skip_serializing)]
    pub is_usual: bool,
    pub rules: BTreeMap<Flag, Setting>,
}

impl Preset {
    /// Whether it has anything to say about that game.
    pub fn suits(&self, game: &dyn Game) -> bool {
        self.rules.keys().any(|flag| game.flags().contains(flag))
    }

    /// Flags that the game lacks are passed over.
    pub fn ruleset(&self, game: &dyn Game) -> Result<Ruleset, String> {
        let mut own = self.rules.iter().filter(|(flag, _)| game.flags().contains(flag));
        own.try_fold(Ruleset::default(), |ruleset, (&flag, &setting)| ruleset.with(flag, setting))
            .map_err(|error| format!("in the preset `{}`, {error}", self.name))
    }
}

/// The user's take the place of ours of the same name. A file that cannot be read is named among the complaints.
pub(crate) fn all(home: &Home) -> (Vec<Preset>, Vec<String>) {
    let mut presets: Vec<Preset> =
        format::parse(include_str!("../../assets/presets.ron")).unwrap_or_default();
    let files =
        fs::read_dir(home.presets_folder()).into_iter().flatten().flatten().map(|file| file.path());
    let mut files: Vec<_> = files.filter(|file| platform::is_ron_file(file)).collect();
    files.sort();
    let mut complaints = Vec::new();
    for file in files {
        let text = text::read(&file, USER_FILE_LIMIT).map_err(|error| error.to_string());
        let parse = |text: String| {
            format::parse(&text).map_err(|error| {
                format!("{}, line {}: {}", file.display(), error.span.end.line, error.code)
            })
        };
        match text.and_then(parse) {
            Ok(preset) => {
                let name = Name::from(home::name_of(&file));
                presets.retain(|other| !other.name.is(&name));
                presets.push(Preset { name, ..preset });
            }
            Err(complaint) => complaints.push(complaint),
        }
    }
    (presets, complaints)
}

pub(crate) fn named(home: &Home, name: &str) -> Result<Preset, String> {
    let (presets, complaints) = all(home);
    let names: Vec<_> = presets.iter().map(|preset| &*preset.name).collect();
    let absent = format!("there is no preset `{name}`{}", suggestion(name, &names));
    let own_file = format!("{name}.ron");
    match complaints.into_iter().find(|complaint| complaint.contains(&own_file)) {
        Some(complaint) => Err(complaint),
        None => presets.iter().find(|preset| preset.name.is(name)).cloned().ok_or(absent),
    }
}

/// One of that name is replaced, and kept beside it as `NAME.ron.old`.
pub(crate) fn keep(
    home: &Home,
    name: &str,
    game: &dyn Game,
    ruleset: Ruleset,
) -> Result<PathBuf, String> {
    let rules = game.flags().iter().map(|&flag| (flag, ruleset.get(flag))).collect();
    let preset = Preset {
        about: format!("A table's rules for {}.", game.title()),
        rules,
        ..Preset::default()
    };
    let text = ron_options()
        .to_string_pretty(&preset, Default::default())
        .map_err(|error| error.to_string())?;
    let path = home.presets_folder().join(format!("{}.ron", home::file_stem(name)));
    let write = || {
        fs::create_dir_all(home.presets_folder())?;
        if path.exists() {
            fs::rename(&path, path.with_extension("ron.old"))?;
        }
        fs::write(&path, text + "\n")
    };
    write().map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    Ok(path)
}
