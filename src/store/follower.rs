//! Keeping up with a campaign that another process is playing. It takes no lock and writes nothing.

use std::path::{Path, PathBuf};

use super::changes::Stamp;
use super::load::{load, resolve};
use super::{Extent, StoreError, files};
use crate::campaign::players::{PlayerView, Witness};
use crate::campaign::{Campaign, EntryNumber};

/// The stamps of the save and of its log.
type Stamps = [Option<Stamp>; 2];

pub(crate) struct Follower {
    path: PathBuf,
    stamps: Stamps,
    campaign: Campaign,
    witness: Witness,
}

fn stamps(save: &Path) -> Stamps {
    [save, &files::log(save)].map(Stamp::of)
}

impl Follower {
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let path = resolve(path)?;
        let stamps = stamps(&path);
        let campaign = load(&path, Extent::Whole)?.campaign;
        let mut follower = Self { stamps, witness: Witness::new(campaign.setup()), campaign, path };
        follower.witness_after(0);
        Ok(follower)
    }

    /// All that it gives out of the campaign, with at most so many of the latest entries.
    pub fn view(&self, entries: usize) -> PlayerView {
        self.witness.view(entries)
    }

    /// What is undone must be unseen, so then it starts over.
    fn witness_after(&mut self, mut known: EntryNumber) {
        let journal = self.campaign.journal();
        let mut newer = journal.loaded().iter().rev().take_while(|entry| entry.n > known);
        if known == 0 || newer.any(|entry| entry.step_back().is_some()) {
            known = 0;
            self.witness = Witness::new(self.campaign.setup());
        }
        journal
            .standing()
            .filter(|entry| entry.n > known)
            .for_each(|entry| self.witness.witness(entry));
    }

    /// Returns whether the files had changed.
    pub fn catch_up(&mut self) -> Result<bool, StoreError> {
        let stamps = stamps(&self.path);
        if stamps == self.stamps {
            return Ok(false);
        }
        let tail = load(&self.path, Extent::Tail)?.campaign;
        let known = self.campaign.entries();
        let continues = tail.setup() == self.campaign.setup()
            && tail
                .journal()
                .get(known)
                .is_some_and(|last| Some(last) == self.campaign.journal().get(known));
        let mut newer = tail.journal().loaded().iter().skip_while(|entry| entry.n <= known);
        let kept = continues && newer.all(|entry| self.campaign.replay(entry.clone()).is_ok());
        if !kept {
            self.campaign = load(&self.path, Extent::Whole)?.campaign;
        }
        self.stamps = stamps;
        self.witness_after(if kept { known } else { 0 });
        Ok(true)
    }
}
