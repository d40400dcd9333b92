//! Keeping up with a campaign that another process is playing. It takes no lock and writes nothing.

use std::path::{Path, PathBuf};

use super::changes::Stamp;
use super::load::resolve;
use super::{Extent, StoreError, files, load};
use crate::campaign::{Campaign, EntryNumber};

/// The stamps of the save and of its log.
type Stamps = [Option<Stamp>; 2];

pub(crate) struct Follower {
    path: PathBuf,
    stamps: Stamps,
    campaign: Campaign,
}

fn stamps(save: &Path) -> Stamps {
    [save, &files::log(save)].map(Stamp::of)
}

impl Follower {
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let path = resolve(path)?;
        Ok(Self { stamps: stamps(&path), campaign: load(&path, Extent::Whole)?.campaign, path })
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    /// Reads any changes. If there were some, returns how many of the entries already known are still valid.
    pub fn catch_up(&mut self) -> Result<Option<EntryNumber>, StoreError> {
        let stamps = stamps(&self.path);
        if stamps == self.stamps {
            return Ok(None);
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
        Ok(Some(if kept { known } else { 0 }))
    }
}
