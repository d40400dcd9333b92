//! A campaign open for play.

#[cfg(test)]
mod tests;

use std::io;
use std::ops::Range;
use std::path::Path;

use jiff::Timestamp;

use super::changes::Check;
use super::contents::Unparsed;
use super::error::{Fault, while_trying};
use super::home::{self, Home};
use super::load::{load, parse_whole, resolve};
use super::open_files::OpenFiles;
use super::presets;
use super::size::SaveSize;
use super::{Extent, Loaded, SessionError, StoreError, export, files, format, inbox, packs};
use crate::campaign::{Campaign, Inbox, Pending, Refusal};
use crate::command::Query;
use crate::command::diagnostic::Diagnostic;
use crate::engine::{self, CommandError, Hands, Outcome, Reply, Step};
use crate::narration::markup::{Line, Role};

/// The one writer of a save. Every command is on disk before it counts, so dropping this loses nothing;
/// [`close`](Self::close) only tidies up.
///
/// If another program deletes the campaign's files, they are written again. If it changes them, they are left to it,
/// and play goes on in a new campaign beside them. [`notices`](Self::notices) tells of both.
pub struct Session {
    save: Loaded,
    files: OpenFiles,
    size: SaveSize,
    /// Entries at the journal's end that [`Self::stage`] has not yet put on disk.
    staged: usize,
    /// How many of the notices a front end has shown.
    shown: usize,
}

impl Session {
    /// Opens the save at `path`, unless another writer has it. What a crash left in its log is recovered.
    ///
    /// A save in an older format is written again in the present one, and the original is kept beside it.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let path = &resolve(path)?;
        let mut session = Self::new(OpenFiles::open(path, files::lock(path)?)?);
        if session.save.is_outdated {
            return session.migrate();
        }
        if session.files.log().is_empty() {
            return Ok(session);
        }
        // The log is as safe as the save, so play can go on even where the disk has no room to fold it.
        if let Err(error) = session.files.protect(Check::Bytes).and_then(|()| session.fold()) {
            let notice = format!("The latest commands stay in the side log for now: {error}");
            session.files.notices.push(notice);
            return Ok(session);
        }
        session.files.reopen().map(Self::new)
    }

    /// Unlike a fold, this cannot be put off, since a log holds lines of one format only.
    fn migrate(mut self) -> Result<Self, StoreError> {
        let path = self.path().to_owned();
        if !self.size.fits(&self.save, &[], 0).map_err(while_trying("write", &path))? {
            return Err(Fault::SaveFull(path).into());
        }
        self.files.protect(Check::Bytes)?;
        if self.save.format < format::FORMAT {
            self.files.keep_original(self.save.format)?;
        }
        self.fold()?;
        self.files.reopen().map(Self::new)
    }

    fn new((files, save): (OpenFiles, Loaded)) -> Self {
        save.unparsed.iter().for_each(Unparsed::parse_in_background);
        Self { size: SaveSize::new(&save, files.original_size()), save, files, staged: 0, shown: 0 }
    }

    /// The campaign as it stands.
    pub fn campaign(&self) -> &Campaign {
        &self.save.campaign
    }

    /// What the user should know about the save, oldest first, such as a half-written command that was dropped.
    /// A command adds to them if it finds that another program has changed the files.
    pub fn notices(&self) -> &[String] {
        &self.files.notices
    }

    /// The notices since this was last called.
    pub(crate) fn new_notices(&mut self) -> &[String] {
        let shown = std::mem::replace(&mut self.shown, self.files.notices.len());
        &self.files.notices[shown..]
    }

    /// Plays one table command. On an error, nothing has changed.
    pub fn run(&mut self, line: &str) -> Result<Outcome, SessionError> {
        Ok(self.play(line, Hands::Away)?.outcome(self.campaign()))
    }

    /// Folds the side log into the save. If that fails the log stays, and the next opening takes it in.
    ///
    /// It is also an error if another program is only now found to have changed the files. The message then names the
    /// new campaign that holds this game.
    pub fn close(mut self) -> Result<(), StoreError> {
        self.files.moved = None;
        self.leave()?;
        self.files.moved.take().map_or(Ok(()), |notice| Err(Fault::Moved(notice).into()))
    }

    /// Closes for a front end, which then shows the new notices. It fails only if the game is not on disk.
    pub(crate) fn finish(&mut self) -> Result<(), StoreError> {
        match self.leave() {
            Err(error) if matches!(*error.0, Fault::NotFolded(_)) => {
                self.files.notices.push(error.to_string());
                Ok(())
            }
            left => left,
        }
    }

    /// The notice that names the new campaign, if play has moved to one.
    pub(crate) fn moved(&self) -> Option<&String> {
        self.files.moved.as_ref()
    }

    /// Lets commands use the user's packs. Their faults join the notices.
    pub(crate) fn use_packs(&mut self, home: &Home) {
        let (listings, complaints) = packs::load(home);
        self.save.campaign.use_packs(listings.into());
        self.files.notices.extend(complaints.iter().map(ToString::to_string));
    }

    /// The save's path, which changes if play has to go on under another name.
    pub(crate) fn path(&self) -> &Path {
        self.files.path()
    }

    pub(crate) fn play(&mut self, line: &str, hands: Hands) -> Result<Reply, SessionError> {
        match self.prepare(line, hands)? {
            Step::Reply(reply) => Ok(reply),
            Step::Play(steps) => {
                self.write(&steps)?;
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
        if self.staged > 0 {
            self.write(&[])?;
        }
        Ok(())
    }

    /// Puts the staged entries on disk, and then those of `steps`.
    fn write(&mut self, steps: &[Pending]) -> Result<(), StoreError> {
        let path = self.files.path();
        let loaded = self.save.campaign.journal().loaded();
        let staged = &loaded[loaded.len() - self.staged..];
        let mut lines = String::new();
        for entry in staged.iter().chain(steps.iter().map(|step| &step.entry)) {
            format::push_line(&mut lines, entry).map_err(while_trying("write", path))?;
        }
        let log_bytes = self.files.log().size_with(&lines);
        if !self.size.fits(&self.save, steps, log_bytes).map_err(while_trying("write", path))? {
            return Err(Fault::SaveFull(path.to_owned()).into());
        }
        self.files.append(&lines)?;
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
        let original = self.files.original()?.into_owned();
        let mut earlier = parse_whole(original, self.path())?.journal;
        earlier.truncate(earlier.partition_point(|entry| entry.n < first));
        self.save.campaign.complete_journal(earlier);
        self.save.unread = None;
        Ok(())
    }

    /// Damage that kept the file's length may be found only after opening. The whole parser then says where it is.
    fn require_sound(&self) -> Result<(), StoreError> {
        if !self.save.unparsed.as_ref().is_some_and(Unparsed::is_damaged) {
            return Ok(());
        }
        parse_whole(self.files.original()?.into_owned(), self.path())?;
        Err(Fault::ChangedOnOpening(self.path().to_owned()).into())
    }

    fn prepare(&mut self, line: &str, hands: Hands) -> Result<Step, SessionError> {
        let step = self.prepare_with_files(line, hands);
        self.require_sound()?;
        step
    }

    fn prepare_with_files(&mut self, line: &str, hands: Hands) -> Result<Step, SessionError> {
        let now = Timestamp::now();
        match engine::prepare(&mut self.save.campaign, line, now, hands) {
            Err(error) if matches!(error.refusal.as_deref(), Some(Refusal::BeyondJournal)) => {
                self.load_whole_journal()?
            }
            Ok(Step::Reply(Reply::Query(Query::NeedsFile(kind, file)))) => {
                let inbox = inbox::read(kind, &home::expand_tilde(&file), self.campaign())
                    .map_err(refused)?;
                self.save.campaign.set_inbox(Some(inbox));
            }
            Ok(Step::Reply(Reply::Query(Query::KeepPreset(name)))) => {
                let (game, ruleset) = (self.campaign().game(), self.campaign().ruleset());
                let path = presets::keep(&Home::find()?, &name, game, ruleset).map_err(refused)?;
                let kept = format!(
                    "Kept in {}. The form for a new campaign offers it, and so does --preset.",
                    path.display()
                );
                return Ok(answer(&name, vec![Line::of(Role::Plain, kept)]));
            }
            Ok(Step::Reply(Reply::Query(Query::Export(export, path)))) => {
                self.load_whole_journal()?;
                let path = path.as_deref().map(home::expand_tilde);
                let lines = export::write(self.campaign(), export, path, self.path());
                return Ok(answer("Export", lines.map_err(refused)?));
            }
            step => return Ok(step?),
        }
        let step = engine::prepare(&mut self.save.campaign, line, now, hands);
        self.save.campaign.set_inbox(None);

        Ok(step?)
    }

    /// For text that came from no file.
    pub(crate) fn with_inbox<T>(&mut self, inbox: Inbox, play: impl FnOnce(&mut Self) -> T) -> T {
        self.save.campaign.set_inbox(Some(inbox));
        let played = play(self);
        self.save.campaign.set_inbox(None);
        played
    }

    /// Folds the log, after making sure that the files are still ours.
    fn leave(&mut self) -> Result<(), StoreError> {
        let path = self.path().to_owned();
        let not_kept = |cause| Fault::NotKept { path: path.clone(), cause };
        self.files.protect_on_closing(|path| holds_all(path, &self.save)).map_err(not_kept)?;
        if self.files.log().is_empty() || self.staged > 0 {
            return Ok(());
        }
        self.fold().or_else(|error| {
            self.files.protect(Check::Bytes).map_err(not_kept)?;
            Err(Fault::NotFolded(error).into())
        })
    }

    fn fold(&mut self) -> Result<(), StoreError> {
        self.save.unparsed.iter().for_each(Unparsed::parse_all);
        self.require_sound()?;
        let Loaded { campaign, created, unread, .. } = &self.save;
        self.files.fold(|out, original| {
            let Range { start, end } = unread.clone().unwrap_or_default();
            let earlier = original.get(start as usize..end as usize);
            format::write(out, *created, campaign, earlier.ok_or(io::ErrorKind::UnexpectedEof)?)
        })
    }
}

fn refused(cause: impl std::fmt::Display) -> CommandError {
    Diagnostic::new(cause).into()
}

fn answer(title: &str, lines: Vec<Line>) -> Step {
    Step::Reply(Reply::Query(Query::Answer { title: title.into(), lines }))
}

/// Whether the campaign on disk is this one, or has gone on from it.
fn holds_all(path: &Path, ours: &Loaded) -> bool {
    load(path, Extent::Whole).is_ok_and(|theirs| {
        let mut entries = ours.campaign.journal().loaded().iter();
        theirs.created == ours.created
            && theirs.campaign.setup() == ours.campaign.setup()
            && entries.all(|entry| theirs.campaign.journal().get(entry.n) == Some(entry))
    })
}
