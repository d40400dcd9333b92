//! Keeping an open campaign's files whole, whatever other programs do to them.
//!
//! The bytes of the save and of the log are in memory. What goes missing is written again. What another program wrote
//! is never touched: our two files are written under a new name, and play goes on there.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::changes::{self, Check, Found};
use super::error::Fault;
use super::files::{self, Contents, Draft, Lock};
use super::log::Log;
use super::original::Original;
use super::{Extent, Loaded, StoreError, home, load};

pub(super) struct OpenFiles {
    path: PathBuf,
    /// `None` once its file is gone and it could not be taken again.
    lock: Option<Lock>,
    original: Original,
    log: Log,
    pub notices: Vec<String>,
    /// The latest notice of a move to another name.
    pub moved: Option<String>,
}

/// Why play cannot go on under the same name.
#[derive(Clone, Copy, thiserror::Error, Debug)]
enum Conflict {
    #[error("Another program changed the save")]
    Save,
    #[error("Another program changed the side log")]
    Log,
    #[error("Another program took the lock")]
    Lock,
}

impl OpenFiles {
    pub fn open(path: &Path, lock: Lock) -> Result<(Self, Loaded), StoreError> {
        let original = Original::read(path)?;
        let mut log = Log::find(path)?;
        let mut save = load(path, Extent::Lazy)?;
        if !original.looks_unchanged(path) || !log.looks_unchanged() {
            return Err(Fault::ChangedOnOpening(path.to_owned()).into());
        }
        log.resume(&save)?;
        let notices = std::mem::take(&mut save.notices);
        Ok((
            Self { path: path.to_owned(), lock: Some(lock), original, log, notices, moved: None },
            save,
        ))
    }

    /// Reads the save afresh after a fold, without letting go of the lock.
    pub fn reopen(mut self) -> Result<(Self, Loaded), StoreError> {
        let lock = self.lock.take().map_or_else(|| files::lock(&self.path), Ok)?;
        let (mut reopened, save) = Self::open(&self.path, lock)?;
        reopened.notices = std::mem::take(&mut self.notices);
        reopened.moved = self.moved.take();
        Ok((reopened, save))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn original_size(&self) -> u64 {
        self.original.size()
    }

    pub fn original(&self) -> Result<Cow<'_, [u8]>, StoreError> {
        self.original.bytes(&self.path)
    }

    /// When this returns `Ok`, a whole campaign on disk ends with these lines.
    pub fn append(&mut self, lines: &str) -> Result<(), StoreError> {
        // Wait until the save is in memory, since the log is useless without it.
        self.original.wait(&self.path)?;
        self.protect(Check::Stamps)?;
        self.log.append(lines)
    }

    /// Makes sure that the files at [`Self::path`] hold this game, moving to another name if need be.
    pub fn protect(&mut self, check: Check) -> Result<(), StoreError> {
        self.repair(check)?.map_or(Ok(()), |conflict| self.move_aside(conflict))
    }

    /// Like [`Self::protect`], but makes no copy if `holds_all` finds this whole game in the changed files.
    pub fn protect_on_closing(
        &mut self,
        holds_all: impl FnOnce(&Path) -> bool,
    ) -> Result<(), StoreError> {
        let check = if self.log.is_empty() { Check::Stamps } else { Check::Bytes };
        match self.repair(check)? {
            Some(_) if holds_all(&self.path) => self.log.forget(),
            Some(conflict) => self.move_aside(conflict)?,
            None => {}
        }
        Ok(())
    }

    /// Copies the save and its log to `NAME.ron.format-N`, which the release that wrote them can still open.
    pub fn keep_original(&self, format: u32) -> Result<(), StoreError> {
        let bytes = self.original()?;
        let mut path = files::beside(&self.path, &format!(".format-{format}"));
        // An older backup may have been restored since an earlier copy was kept.
        for number in 2.. {
            match changes::compare(&path, &bytes) {
                Found::Missing => self.original.write(&path)?,
                Found::Same => {}
                Found::CutShort | Found::Different => {
                    path = files::beside(&self.path, &format!(".format-{format}-{number}"));
                    continue;
                }
            }
            break;
        }
        self.log.copy_beside(&path).map(drop)
    }

    /// Replaces the save and its log, once their bytes have been checked. `write` is given the original.
    pub fn fold(
        &mut self,
        write: impl FnOnce(Contents, &[u8]) -> io::Result<()>,
    ) -> Result<(), StoreError> {
        let original = self.original.bytes(&self.path)?;
        let permissions = files::permissions(&self.path);
        let draft = Draft::write(&self.path, permissions, |out| write(out, &original))?;
        drop(original);
        // Writing a long save leaves another program time to act. A deleted save is not repaired here, since that
        // would write over the draft.
        if !self.path.exists() || self.repair(Check::Stamps)?.is_some() {
            return Err(Fault::ChangedOnFolding(self.path.clone()).into());
        }
        draft.replace_save()?;
        self.log.discard();
        Ok(())
    }

    /// Puts back what is missing, and finds what cannot be mended without overwriting another's work.
    fn repair(&mut self, check: Check) -> Result<Option<Conflict>, StoreError> {
        if !self.lock.as_ref().is_some_and(Lock::holds) {
            // Release the old lock first, in case it is on the same file after all.
            self.lock = None;
            self.lock = files::make_folder(&self.path).and_then(|()| files::lock(&self.path)).ok();
        }
        if self.lock.is_none() {
            return Ok(Some(Conflict::Lock));
        }
        match self.original.compare(&self.path, check)? {
            Found::Same => {}
            Found::Missing if self.original.write(&self.path).is_ok() => {
                self.notices.push(format!(
                    "The save was deleted or moved while open, and is written again at {}",
                    self.path.display()
                ))
            }
            // A save that is cut short may be another machine's, still arriving.
            _ => return Ok(Some(Conflict::Save)),
        }
        match self.log.compare(check) {
            Found::Same => {}
            Found::Missing | Found::CutShort if self.log.write_again().is_ok() => {
                self.notices.push(format!(
                    "The side log was deleted or cut short while open, and is written again at {}",
                    files::log(&self.path).display()
                ));
            }
            _ => return Ok(Some(Conflict::Log)),
        }
        Ok(None)
    }

    fn move_aside(&mut self, conflict: Conflict) -> Result<(), StoreError> {
        let (path, lock) = files::claim_beside(&self.path, "kept")?;
        // The log goes first, so that the new campaign never shows without its latest commands.
        let log = self.log.copy_beside(&path)?;
        self.original.write(&path).inspect_err(|_| _ = fs::remove_file(files::log(&path)))?;
        // Our log would stop the other save from opening. But if another writer has the lock, the log is now its own.
        if self.lock.is_some() && self.log.compare(Check::Bytes) != Found::Different {
            self.log.discard();
        }
        let notice = format!(
            "{conflict} while `{}` was open, and its files are left as they are. Nothing is lost: this game is now the campaign `{}`, at {}",
            home::name_of(&self.path),
            home::name_of(&path),
            path.display()
        );
        self.notices.push(notice.clone());
        self.moved = Some(notice);
        self.path = path;
        self.lock = Some(lock);
        self.log = log;
        Ok(())
    }
}

impl Drop for OpenFiles {
    /// Dropping a session must lose nothing, even if the files changed after its last command.
    fn drop(&mut self) {
        if !self.log.is_empty() {
            _ = self.protect(Check::Stamps);
        }
    }
}
