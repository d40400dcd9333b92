//! Keeping up with a campaign that another process is playing. It takes no lock and writes nothing.

use super::{load::Loaded, log};
use crate::campaign::{Campaign, Entry, EntryNumber, Event};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::changes::Stamp;
use super::load::{load, resolve};
use super::{Extent, StoreError, files};
use crate::campaign::players::{PlayerView, Witness};

/// The stamps of the save and of its log.
type Stamps = [Option<Stamp>; 2];

/// So many undos in a row are followed without starting over.
const EARLIER_KEPT: usize = 64;

pub(crate) struct Follower {
    path: PathBuf,
    stamps: Stamps,
    /// How much of the log has been read.
    log_length: u64,
    campaign: Campaign,
    witness: Witness,
    /// The witness as it was before each of the latest entries that stand.
    earlier: VecDeque<(EntryNumber, Witness)>,
}

fn stamps(save: &Path) -> Stamps {
    [save, &files::log(save)].map(Stamp::of)
}

impl Follower {
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let path = resolve(path)?;
        let stamps = stamps(&path);
        let Loaded { campaign, log_length, .. } = load(&path, Extent::Whole)?;
        let mut follower = Self {
            stamps,
            log_length: log_length.unwrap_or(0),
            witness: Witness::new(campaign.setup()),
            earlier: VecDeque::new(),
            campaign,
            path,
        };
        follower.witness_after(0);
        Ok(follower)
    }

    /// All that it gives out of the campaign, with at most so many of the latest entries.
    pub fn view(&self, entries: usize) -> PlayerView {
        self.witness.view(entries)
    }

    /// What is undone must be unseen, so the witness goes back to before it.
    fn witness_after(&mut self, mut known: EntryNumber) {
        let journal = self.campaign.journal();
        let changed =
            journal.after(known).iter().filter_map(|entry| match entry.events.first()? {
                Event::Undone { entry, .. } | Event::Redone { entry, .. } => Some(*entry),
                _ => None,
            });
        if let Some(first) = changed.min().filter(|&first| first <= known) {
            let place = self.earlier.iter().rposition(|&(n, _)| n <= first);
            let restored =
                self.earlier.drain(place.unwrap_or(0)..).next().filter(|_| place.is_some());
            let (next, witness) =
                restored.unwrap_or_else(|| (1, Witness::new(self.campaign.setup())));
            (known, self.witness) = (next - 1, witness);
        }
        let newer: Vec<_> =
            journal.after(known).iter().filter(|entry| journal.stands(entry)).collect();
        for (place, entry) in newer.iter().enumerate() {
            if newer.len() - place <= EARLIER_KEPT {
                self.earlier.push_back((entry.n, self.witness.clone()));
            }
            self.witness.witness(entry);
        }
        self.earlier.drain(..self.earlier.len().saturating_sub(EARLIER_KEPT));
    }

    /// Says whether these go on from the last entry that is known, which they may repeat.
    fn take_in(&mut self, entries: &[Entry]) -> bool {
        let known = self.campaign.entries();
        let (old, new) = entries.split_at(entries.partition_point(|entry| entry.n <= known));
        old.last().is_none_or(|last| Some(last) == self.campaign.journal().get(known))
            && new
                .iter()
                .zip(known + 1..)
                .all(|(entry, n)| entry.n == n && self.campaign.replay(entry.clone()).is_ok())
    }

    /// Returns whether the files had changed.
    pub fn catch_up(&mut self) -> Result<bool, StoreError> {
        let stamps = stamps(&self.path);
        if stamps == self.stamps {
            return Ok(false);
        }
        let known = self.campaign.entries();
        // During play only the log grows, and the save need not be read again.
        let added = (stamps[0] == self.stamps[0])
            .then(|| log::read_after(&self.path, self.log_length))
            .flatten();
        if let Some((_, length)) = added.filter(|(entries, _)| self.take_in(entries)) {
            self.log_length = length;
        } else {
            let Loaded { campaign: tail, log_length, .. } = load(&self.path, Extent::Tail)?;
            let overlaps = tail.setup() == self.campaign.setup()
                && tail.journal().get(self.campaign.entries()).is_some();
            if !(overlaps && self.take_in(tail.journal().loaded())) {
                *self = Self::open(&self.path)?;
                return Ok(true);
            }
            self.log_length = log_length.unwrap_or(0);
        }
        self.stamps = stamps;
        self.witness_after(known);
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::Setup;
    use crate::content::ron_options;
    use crate::random::Seed;
    use crate::store::{self, Session};

    #[test]
    fn it_sees_what_a_newcomer_would_through_undo_redo_and_a_fold() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        store::create(&path, Setup::new("game", Seed::new(1))).unwrap();
        let mut follower = Follower::open(&path).unwrap();
        let seen =
            |follower: &Follower| ron_options().to_string(&follower.view(usize::MAX)).unwrap();
        let [rolls, undos] = ["1d6;", "undo;"].map(|line| line.repeat(EARLIER_KEPT + 2));
        let evenings = [
            "pc Hild fighter|damage Hild 1|undo|redo|undo;undo;redo|secret note x|undo;note y",
            &format!("undo|{rolls}|{undos}|redo"),
        ];
        for evening in evenings {
            let mut session = Session::open(&path).unwrap();
            for lines in evening.split('|') {
                lines.split_terminator(';').for_each(|line| _ = session.run(line).unwrap());
                assert!(follower.catch_up().unwrap());
                assert_eq!(seen(&follower), seen(&Follower::open(&path).unwrap()), "after {lines}");
            }
            session.close().unwrap();
        }
    }
}
