//! Verbs that only Knave has.

use super::{Reads, VERB, Verb, play};
use crate::campaign::action::{GearAction, PartyAction};
use crate::content::Ability;
use crate::rules::{Flag, System};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "swap",
        usage: "WHO ABILITY ABILITY",
        summary: "Swap two of a new knave's bonuses, once",
        example: "swap Hild str con",
        fits: |game| game.advancement().is_some_and(|rules| rules.raises_per_level() > 0),
        reads: Reads::Words(|args| {
            let who = args.creature("WHO")?;
            play(PartyAction::Swap {
                who,
                abilities: [
                    args.keyword("ABILITY", "ability")?,
                    args.keyword("ABILITY", "ability")?,
                ],
            })
        }),
        ..VERB
    },
    Verb {
        name: "raise",
        usage: "WHO ABILITY ABILITY ABILITY",
        summary: "Raise three different bonuses, for a level gained",
        example: "raise Hild str dex con",
        fits: |game| game.advancement().is_some_and(|rules| rules.raises_per_level() > 0),
        reads: Reads::Words(|args| {
            let who = args.creature("WHO")?;
            let mut abilities = Vec::new();
            while abilities.len() < 3 {
                abilities.extend(args.list(|args| args.keyword::<Ability>("ABILITY", "ability"))?);
            }
            play(PartyAction::Raise { who, abilities })
        }),
        ..VERB
    },
    Verb {
        name: "repair",
        usage: "WHO ITEM",
        summary: "Restore an item's quality, at a tenth of its price a point",
        example: "repair Hild sword",
        fits: |game| game.flags().contains(&Flag::GearQuality) || game.system() == System::Own,
        reads: Reads::Words(|args| {
            let who = args.creature("WHO")?;
            play(GearAction::Repair { item: args.stack("ITEM", args.belongings(who))?, who })
        }),
        ..VERB
    },
];
