//! Campaigns and settings on disk.
//!
//! ```
//! use hireling::campaign::Setup;
//! use hireling::random::Seed;
//! use hireling::store::{self, Session};
//!
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("abbey.ron");
//! store::create(&path, Setup::new("The Sunken Abbey", Seed::new(7)))?;
//!
//! let mut session = Session::open(&path)?;
//! session.run("note We reach the gate at dusk.")?;
//! session.close()?;
//!
//! assert_eq!(store::read(&path)?.entries(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod adventure;
pub(crate) mod backups;
mod changes;
mod contents;
pub(crate) mod demo;
mod error;
pub(crate) mod export;
mod files;
mod follower;
mod format;
pub(crate) mod game;
pub(crate) mod home;
mod inbox;
mod load;
mod log;
mod open_files;
mod original;
pub(crate) mod packs;
mod platform;
pub(crate) mod presets;
mod session;
pub(crate) mod settings;
mod size;
pub(crate) mod table_files;
pub(crate) mod text;
mod v1;
pub(crate) mod vault;

use std::path::Path;

use jiff::Timestamp;

use crate::campaign::{Campaign, EntryNumber, Setup};
use crate::random::Seed;

pub use error::{SessionError, StoreError};
pub(crate) use follower::Follower;

pub(crate) use load::{Extent, Loaded, load};
pub use session::Session;

/// Writes a new campaign. It never overwrites.
pub fn create(path: &Path, setup: Setup) -> Result<(), StoreError> {
    write_new(path, &Campaign::new(setup))
}

/// Reads a whole campaign, with whatever its side log adds. It takes no lock and writes nothing.
pub fn read(path: &Path) -> Result<Campaign, StoreError> {
    Ok(load(path, Extent::Whole)?.campaign)
}

/// Writes a new campaign that is `campaign` up to entry `at`.
pub(crate) fn fork(campaign: &Campaign, at: EntryNumber, path: &Path) -> Result<(), StoreError> {
    write_new(path, &campaign.fork(home::name_of(path), at).map_err(|_| no_entry(campaign, at))?)
}

pub(crate) fn no_entry(campaign: &Campaign, wanted: EntryNumber) -> StoreError {
    error::Fault::NoEntry { wanted, last: campaign.entries() }.into()
}

fn write_new(path: &Path, campaign: &Campaign) -> Result<(), StoreError> {
    files::create(path, |file| format::write(file, Timestamp::now(), campaign, &[]))
}

/// A seed from the operating system.
pub(crate) fn fresh_seed() -> Result<Seed, StoreError> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| error::Fault::NoRandomness(error.to_string()))?;
    Ok(Seed::new(u128::from_be_bytes(bytes)))
}
