//! What can go wrong on disk, and what to do about it.

use std::io;
use std::path::{Path, PathBuf};

use crate::campaign::Refusal;
use crate::engine::CommandError;

/// A file could not be read or written. The message names it, the cause and the way out.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct StoreError(pub(super) Box<Fault>);

impl From<Fault> for StoreError {
    fn from(fault: Fault) -> Self {
        Self(Box::new(fault))
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot {doing} {path}: {source}{}", mend(source))]
    Io { doing: &'static str, path: PathBuf, source: io::Error },
    #[error("there is no campaign at {path}{advice}")]
    Missing { path: PathBuf, advice: String },
    #[error("{0} already exists, and is never overwritten; choose another name")]
    Exists(PathBuf),
    #[error("{0} is open in another hireling; quit that one, or look with `hireling inspect`")]
    Locked(PathBuf),
    #[error(
        "{path} is in save format {found}, and this hireling reads up to {known}; a newer hireling will open it"
    )]
    Newer { path: PathBuf, found: u64, known: u32 },
    #[error("{path}, line {line}: {problem}. The file is untouched{advice}")]
    Damaged { path: PathBuf, line: usize, problem: String, advice: String },
    #[error(
        "{log} is the log of another save, or of another copy of this one. Nothing was changed; move it away to open {save} as it is"
    )]
    ForeignLog { log: PathBuf, save: PathBuf },
    #[error("{save} has no backup {age}; `hireling restore` without a number lists those it has")]
    NoBackup { save: PathBuf, age: usize },
    #[error("there is no entry {wanted}: the journal ends at {last}")]
    NoEntry { wanted: u64, last: u64 },
    #[error(
        "{0} has NUL characters, so it is not text, or is UTF-16 without a byte order mark; save it as UTF-8"
    )]
    NotText(PathBuf),
    #[error("{path} is larger than the limit of {limit}")]
    TooLarge { path: PathBuf, limit: &'static str },
    #[error(
        "{0} would pass the limit of 1 GiB for a save, and could not be opened again; go on in a new campaign, or in a `hireling fork` from an earlier entry"
    )]
    SaveFull(PathBuf),
    #[error("another program changed {0} just as it was being opened; open it again")]
    ChangedOnOpening(PathBuf),
    #[error("another program changed {0} just as it was being written")]
    ChangedOnFolding(PathBuf),
    #[error("Every command shown is safe in the side log, but it is not folded in yet: {0}")]
    NotFolded(StoreError),
    #[error(
        "The files of {path} were changed or removed while it was open, and this game could NOT be written again: {cause}"
    )]
    NotKept { path: PathBuf, cause: StoreError },
    /// The notice that says where the game is now.
    #[error("{0}")]
    Moved(String),
    #[error("there is no home folder to keep campaigns in; set HIRELING_HOME to one")]
    NoHome,
    #[error("a campaign needs a name")]
    NoName,
    #[error("the system gave no random seed ({0}); pass one with --seed")]
    NoRandomness(String),
}

fn mend(error: &io::Error) -> &'static str {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "; free some space and try again"
        }
        io::ErrorKind::FileTooLarge => {
            "; free some space, or raise the limit on a file's size (`ulimit -f`), and try again"
        }
        io::ErrorKind::Unsupported => "; copy the campaign to a folder on this computer's own disk",
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            "; check its permissions, or copy the campaign to a folder of your own"
        }
        _ => "",
    }
}

/// For `map_err`.
pub(super) fn while_trying(
    doing: &'static str,
    path: &Path,
) -> impl FnOnce(io::Error) -> StoreError + use<> {
    let path = path.to_owned();
    move |source| Fault::Io { doing, path, source }.into()
}

/// A command was not played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SessionError {
    /// It was not understood, or the rules refused it.
    #[error(transparent)]
    Command(#[from] CommandError),
    /// It could not be put on disk.
    #[error("NOT SAVED, so not done: {0}")]
    Store(#[from] StoreError),
}

impl SessionError {
    /// Whether editing the line, or forcing it, could get it played.
    pub(crate) fn can_be_mended(&self) -> bool {
        self.span().is_some() || matches!(self.refusal(), Some(Refusal::Forbidden(_)))
    }

    pub(crate) fn refusal(&self) -> Option<&Refusal> {
        if let Self::Command(error) = self { error.refusal.as_deref() } else { None }
    }

    /// The bytes of the line that are at fault, where one place is.
    pub fn span(&self) -> Option<std::ops::Range<usize>> {
        match self {
            Self::Command(error) => error.span(),
            Self::Store(_) => None,
        }
    }
}
