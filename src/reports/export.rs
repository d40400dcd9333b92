//! The ways in which a campaign can be written out.

use super::chronicle;
use super::vault::{self, VaultFile};
use crate::campaign::players::{PlayerEvent, PlayerView};
use crate::campaign::{Campaign, EntryNumber};
use crate::names::keywords;

keywords! {
    #[derive(Default)]
    pub(crate) enum Telling {
        #[default]
        Chronicle = "chronicle",
        /// Every entry, with its number and all its dice.
        Full = "full",
        /// Only what was written, with scenes and the oracle's answers.
        Story = "story",
        /// A folder of linked pages.
        Vault = "vault",
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Export {
    pub telling: Telling,
    pub for_players: bool,
}

pub(crate) enum Exported {
    Text(String),
    Pages(Vec<VaultFile>),
}

impl Export {
    /// `reach` hears of each entry.
    pub fn of(self, campaign: &Campaign, mut reach: impl FnMut(EntryNumber)) -> Exported {
        let view = self.for_players.then(|| PlayerView::of(campaign, &mut reach));
        Exported::Text(match (self.telling, view) {
            (Telling::Vault, Some(view)) => return Exported::Pages(vault::for_players(&view)),
            (Telling::Vault, None) => return Exported::Pages(vault::for_referee(campaign)),
            (Telling::Story, Some(view)) => {
                let entries = view.journal.iter().map(|entry| {
                    entry.events.iter().filter_map(PlayerEvent::event).cloned().collect()
                });
                chronicle::as_prose(&view.title, entries)
            }
            (Telling::Story, None) => {
                let standing = campaign.journal().standing();
                let entries = standing.map(|it| campaign.state().as_edited(it).events.to_vec());
                chronicle::as_prose(&campaign.setup().name, entries)
            }
            (_, Some(view)) => chronicle::for_players(&view),
            (Telling::Full, None) => chronicle::in_full(campaign, reach),
            (Telling::Chronicle, None) => chronicle::for_referee(campaign, reach),
        })
    }
}
