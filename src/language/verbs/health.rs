//! Verbs about hit points and conditions.

use super::{Reads, VERB, Verb, play};
use crate::campaign::health::HealthAction;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "damage",
        aliases: &["dmg", "wound", "hurt"],
        usage: "WHO AMOUNT",
        summary: "Take hit points away",
        details: "AMOUNT is a number or dice. WHO may be several, with commas, or `all`; the dice are rolled once.",
        example: "damage Hild 1d6",
        reads: Reads::Words(|args| {
            play(HealthAction::Damage {
                who: args.creatures("WHO")?,
                amount: args.amount("AMOUNT", &[])?,
            })
        }),
        ..VERB
    },
    Verb {
        name: "heal",
        usage: "WHO AMOUNT",
        summary: "Give hit points back, up to the maximum",
        example: "heal Hild 1d6+1",
        reads: Reads::Words(|args| {
            play(HealthAction::Heal {
                who: args.creatures("WHO")?,
                amount: args.amount("AMOUNT", &[])?,
            })
        }),
        ..VERB
    },
];
