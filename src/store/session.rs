//! A campaign open for play.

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
use super::{Extent, Loaded, SessionError, StoreError, files, format, inbox, packs};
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
                    .map_err(|message| CommandError::from(Diagnostic::new(message)))?;
                self.save.campaign.set_inbox(Some(inbox));
            }
            Ok(Step::Reply(Reply::Query(Query::KeepPreset(name)))) => {
                let campaign = self.campaign();
                let path =
                    presets::keep(&home::Home::find()?, &name, campaign.game(), campaign.ruleset())
                        .map_err(|message| CommandError::from(Diagnostic::new(message)))?;
                let lines = vec![Line::of(
                    Role::Plain,
                    format!(
                        "Kept in {}. The form for a new campaign offers it, and so does --preset.",
                        path.display()
                    ),
                )];
                return Ok(Step::Reply(Reply::Query(Query::Answer {
                    title: name.to_string(),
                    lines,
                })));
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

/// Whether the campaign on disk is this one, or has gone on from it.
fn holds_all(path: &Path, ours: &Loaded) -> bool {
    load(path, Extent::Whole).is_ok_and(|theirs| {
        let mut entries = ours.campaign.journal().loaded().iter();
        theirs.created == ours.created
            && theirs.campaign.setup() == ours.campaign.setup()
            && entries.all(|entry| theirs.campaign.journal().get(entry.n) == Some(entry))
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::campaign::Setup;
    use crate::random::Seed;
    use crate::store;

    fn open_new(path: &Path) -> Session {
        store::create(path, Setup::new("game", Seed::new(1))).unwrap();
        Session::open(path).unwrap()
    }

    /// Plays `line` on a copy of the save, and returns the size that it is folded to.
    fn size_after(path: &Path, line: &str) -> u64 {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("copy.ron");
        fs::copy(path, &copy).unwrap();
        let mut session = Session::open(&copy).unwrap();
        session.run(line).unwrap();
        session.close().unwrap();
        fs::metadata(copy).unwrap().len()
    }

    #[test]
    fn a_long_save_fills_to_its_limit_and_no_further() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        let note = format!("note {}", "x".repeat(200));
        let mut session = open_new(&path);
        (0..1000).for_each(|_| _ = session.stage(&note).unwrap());
        session.sync().unwrap();
        session.close().unwrap();
        let limit = fs::metadata(&path).unwrap().len() + 5000;

        let mut session = Session::open(&path).unwrap();
        assert!(session.save.unread.is_some());
        session.size.limit = limit;
        session.run(&note).unwrap();
        session.load_whole_journal().unwrap();
        let refusal = (0..20).find_map(|_| session.run(&note).err()).unwrap().to_string();
        assert!(refusal.starts_with("NOT SAVED") && refusal.contains("1 GiB"), "{refusal}");
        let entries = session.campaign().entries();
        session.close().unwrap();
        assert!(fs::metadata(&path).unwrap().len() <= limit && size_after(&path, &note) > limit);

        let mut session = Session::open(&path).unwrap();
        session.size.limit = limit;
        session.stage(&note).unwrap();
        assert!(session.sync().unwrap_err().to_string().contains("1 GiB"));
        session.close().unwrap();
        assert_eq!(store::read(&path).unwrap().entries(), entries);
    }

    #[test]
    fn a_short_command_that_brings_back_a_large_state_is_measured_to_the_byte() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        let mut session = open_new(&path);
        session.run(&format!("note {}", "x".repeat(60_000))).unwrap();
        session.run("spawn 50 goblin").unwrap();
        session.run("undo").unwrap();
        session.close().unwrap();
        let size = size_after(&path, "redo");
        assert!(size > fs::metadata(&path).unwrap().len() + 5000);

        let mut session = Session::open(&path).unwrap();
        session.size.limit = size - 1;
        assert!(session.run("redo").unwrap_err().to_string().contains("1 GiB"));
        session.size.limit = size;
        session.run("redo").unwrap();
    }

    #[test]
    fn a_checkpoint_does_not_repeat_the_book_and_undo_keeps_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        let mut session = open_new(&path);
        session.stage("page Sedge owes silver").unwrap();
        (0..1000).for_each(|_| _ = session.stage("1d6").unwrap());
        session.sync().unwrap();
        session.close().unwrap();
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(
            text.split(format::JOURNAL_OPENS).next().unwrap().matches("owes silver").count(),
            1
        );

        let mut session = Session::open(&path).unwrap();
        session.run("undo").unwrap();
        assert!(session.save.unread.is_some() && session.notices().is_empty());
        assert_eq!(session.campaign().state().book.pages.len(), 1);
    }

    /// With a table, a page and three areas, of which the last moves are after the checkpoint.
    fn long_and_rich(path: &Path) {
        let [key, table] = ["crypt.md", "sky.txt"].map(|name| path.with_file_name(name));
        let room =
            |n: u8| format!("## {n}. Vault\n\nDust.\n\n- East: passage to area {}\n\n", n % 3 + 1);
        fs::write(&key, [1, 2, 3].map(room).concat()).unwrap();
        fs::write(&table, "1 Storm\n2 Calm\n").unwrap();
        let mut session = open_new(path);
        let opening = format!(
            "pc Hild fighter|wander off|page Sedge owes silver|import {}|adventure {}|enter",
            table.display(),
            key.display()
        );
        let lines = opening.split('|').chain(["1d6"; 1000]).chain(["go 2", "go 3"]);
        lines.for_each(|line| _ = session.stage(line).unwrap());
        session.sync().unwrap();
        session.close().unwrap();
    }

    #[test]
    fn contents_that_are_parsed_late_are_the_same_through_undo_and_a_fold() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        long_and_rich(&path);
        for line in ["undo", "undo", "redo", "table sky"] {
            let mut session = Session::open(&path).unwrap();
            assert!(session.save.unparsed.is_some() && session.notices().is_empty());
            session.run(line).unwrap();
            let state = session.campaign().state().clone();
            session.close().unwrap();
            let whole = store::read(&path).unwrap();
            assert_eq!((whole.state(), state.world.places.len()), (&state, 3));
            engine::verify::verify(whole, |_| {}).unwrap();
        }
    }

    #[test]
    fn damage_that_is_found_late_is_named_and_never_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        long_and_rich(&path);
        let text = fs::read_to_string(&path).unwrap().replacen("Table((name", "Table((nome", 1);
        let line = text.lines().position(|line| line.contains("nome")).unwrap() + 1;
        fs::write(&path, &text).unwrap();
        assert!(load(&path, Extent::Tail).is_err());

        let mut session = Session::open(&path).unwrap();
        _ = session.run("note before it is found");
        let refusal = session.run("table sky").unwrap_err().to_string();
        assert!(
            refusal.contains(&format!("line {line}:")) && refusal.contains("nome"),
            "{refusal}"
        );
        _ = session.close();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }

    #[test]
    fn a_save_that_arrives_during_a_fold_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        let mut session = open_new(&path);
        session.run("note ours").unwrap();
        let folded = session.files.fold(|_, _| fs::write(&path, "theirs"));
        assert!(folded.unwrap_err().to_string().contains("just as it was being written"));
        drop(session);
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
        assert_eq!(store::read(&folder.path().join("game-kept-1.ron")).unwrap().entries(), 1);
    }

    #[test]
    fn a_save_deleted_during_a_fold_is_written_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        let mut session = open_new(&path);
        session.run("note ours").unwrap();
        let folded = session.files.fold(|_, _| fs::remove_file(&path));
        assert!(folded.unwrap_err().to_string().contains("just as it was being written"));
        drop(session);
        assert_eq!(store::read(&path).unwrap().entries(), 1);
    }
}
