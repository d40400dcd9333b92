//! A campaign open for play.

use std::fs;
use std::io::{Seek, SeekFrom};
use std::path::Path;
use std::time::SystemTime;

use jiff::Timestamp;

use super::error::Fault;
use super::format::{self, EarlierLines};
use super::home::{self, Home};
use super::load;
use super::load::resolve;
use super::log::{Identity, Log};
use super::{Extent, Loaded, SessionError, StoreError, files, packs, text};
use crate::campaign::{Campaign, Refusal};
use crate::command::Query;
use crate::command::diagnostic::Diagnostic;
use crate::engine::{self, CommandError, Hands, Outcome, Reply, Step};
use crate::tables::Table;

/// The one writer of a save. Every command is on disk before it counts, so dropping this loses nothing;
/// [`close`](Self::close) only tidies up.
pub struct Session {
    save: Loaded,
    log: Log,
    /// Of the save when it was read.
    modified: Option<SystemTime>,
    /// Entries at the journal's end that [`Self::stage`] has not yet put on disk.
    staged: usize,
    _lock: files::Lock,
}

impl Session {
    /// Opens the save at `path`, unless another writer has it. What a crash left in its log is recovered.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let path = &resolve(path)?;
        let mut session = Self::read(path, files::lock(path)?)?;
        if session.log.is_empty() {
            session.log.discard();
            return Ok(session);
        }
        // The log is as safe as the save, so play can go on even where the disk has no room to fold it.
        if let Err(error) = session.fold() {
            session
                .save
                .notices
                .push(format!("The latest commands stay in the side log for now: {error}"));
            return Ok(session);
        }
        let mut folded = Self::read(path, session._lock)?;
        folded.save.notices = session.save.notices;
        Ok(folded)
    }

    fn read(path: &Path, lock: files::Lock) -> Result<Self, StoreError> {
        let modified = modified(path);
        let save = load(path, Extent::Tail)?;
        let identity = Identity { created: save.created, seed: save.campaign.setup().seed };
        let log =
            Log::new(path, save.log_length, identity, save.campaign.journal().loaded().last())?;
        Ok(Self { save, log, modified, staged: 0, _lock: lock })
    }

    /// The campaign as it stands.
    pub fn campaign(&self) -> &Campaign {
        &self.save.campaign
    }

    /// What the user should know about how the save was found, such as a half-written command that was dropped.
    pub fn notices(&self) -> &[String] {
        &self.save.notices
    }

    /// Plays one table command. On an error, nothing has changed.
    pub fn run(&mut self, line: &str) -> Result<Outcome, SessionError> {
        Ok(self.play(line, Hands::Away)?.outcome(self.campaign()))
    }

    /// Folds the side log into the save. On an error the log stays, and the next opening takes it in.
    pub fn close(mut self) -> Result<(), StoreError> {
        if self.log.is_empty() || self.staged > 0 { Ok(()) } else { self.fold() }
    }

    /// Lets commands use the user's packs. Their faults join the notices.
    pub(crate) fn use_packs(&mut self, home: &Home) {
        let (listings, complaints) = packs::load(home);
        self.save.campaign.use_packs(listings.into());
        self.save.notices.extend(complaints.iter().map(ToString::to_string));
    }

    pub(crate) fn path(&self) -> &Path {
        &self.save.path
    }

    pub(crate) fn play(&mut self, line: &str, hands: Hands) -> Result<Reply, SessionError> {
        match self.prepare(line, hands)? {
            Step::Reply(reply) => Ok(reply),
            Step::Play(steps) => {
                self.log
                    .append(&steps.iter().map(|step| step.entry.clone()).collect::<Vec<_>>())?;
                Ok(engine::commit(&mut self.save.campaign, steps))
            }
        }
    }

    /// Plays a line in memory only. Show nothing of it until [`Self::sync`] succeeds, and stop if that fails.
    pub(crate) fn stage(&mut self, line: &str) -> Result<Reply, SessionError> {
        match self.prepare(line, Hands::Away)? {
            Step::Reply(reply) => Ok(reply),
            Step::Play(steps) => {
                self.staged += steps.len();
                Ok(engine::commit(&mut self.save.campaign, steps))
            }
        }
    }

    pub(crate) fn sync(&mut self) -> Result<(), SessionError> {
        let entries = self.save.campaign.journal().loaded();
        if self.staged > 0 {
            self.log.append(&entries[entries.len() - self.staged..])?;
        }
        self.staged = 0;
        Ok(())
    }

    /// Reads the part of a long journal that opening passed over.
    pub(crate) fn load_whole_journal(&mut self) -> Result<(), StoreError> {
        let Some(first) =
            self.campaign().journal().loaded().first().map(|entry| entry.n).filter(|&n| n > 1)
        else {
            return Ok(());
        };
        self.check_unchanged()?;
        let mut earlier = load(self.path(), Extent::Whole)?.campaign.into_entries();
        earlier.truncate(earlier.partition_point(|entry| entry.n < first));
        self.save.campaign.complete_journal(earlier);
        self.save.unread = None;
        Ok(())
    }

    fn prepare(&mut self, line: &str, hands: Hands) -> Result<Step, SessionError> {
        let now = Timestamp::now();
        match engine::prepare(&mut self.save.campaign, line, now, hands) {
            Err(error) if matches!(error.refusal.as_deref(), Some(Refusal::BeyondJournal)) => {
                self.load_whole_journal()?
            }
            Ok(Step::Reply(Reply::Query(Query::NeedsFile(file)))) => {
                let tables = text::read_tables(&home::expand_tilde(&file))
                    .map_err(|message| CommandError::from(Diagnostic::new(message)))?;
                self.save.campaign.set_inbox(Some(tables));
            }
            step => return Ok(step?),
        }
        let step = engine::prepare(&mut self.save.campaign, line, now, hands);
        self.save.campaign.set_inbox(None);
        Ok(step?)
    }

    /// For tables that came from no file.
    pub(crate) fn with_tables<T>(
        &mut self,
        tables: Vec<Table>,
        play: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.save.campaign.set_inbox(Some(tables));
        let played = play(self);
        self.save.campaign.set_inbox(None);
        played
    }

    fn check_unchanged(&self) -> Result<(), StoreError> {
        if modified(self.path()) == self.modified {
            Ok(())
        } else {
            Err(Fault::ChangedUnderneath(self.path().into()).into())
        }
    }

    fn fold(&mut self) -> Result<(), StoreError> {
        if self.save.unread.is_some() {
            self.check_unchanged()?;
        }
        let Loaded { campaign, path, created, unread, .. } = &mut self.save;
        files::replace(path, |out| {
            let earlier = match unread {
                Some((file, range)) => {
                    file.seek(SeekFrom::Start(range.start))?;
                    Some(EarlierLines { source: file, bytes: range.end - range.start })
                }
                None => None,
            };
            format::write(out, *created, campaign, earlier)
        })?;
        self.log.discard();
        Ok(())
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}
